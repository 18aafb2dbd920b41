/* Says what each thread is waiting for, at the end of a run that leaves some. */
#ifndef DODO_REPORT_WAITING_H
#define DODO_REPORT_WAITING_H

#include "runtime/base/base.h"

enum { QUESTIONS_KEPT = 3, QUESTION_SIZE = 120 };

/* The conditions of a thread's latest turn that had any: the last few, and how many in all. */
typedef struct {
  dodo_thread_id thread;
  int64_t frame, count;
  bool repeated; /* it has asked in an earlier turn too */
  char texts[QUESTIONS_KEPT][QUESTION_SIZE];
  dodo_place places[QUESTIONS_KEPT];
} thread_questions;

/* All zero is a watch that has heard nothing. */
typedef struct {
  thread_questions threads[DODO_MAX_THREADS];
  int64_t heard; /* opcodes since it was last started */
} question_watch;

/* Hearing every opcode is slow, so start near the end. The watch must outlive the game. */
bool waiting_watch(question_watch *watch, dodo_game *game, dodo_error *error);

/* Adds a line for each thread: its name, its place, its wait and the conditions that it asks. */
void waiting_report(const question_watch *watch, const dodo_game *game, buffer *out);

#endif
