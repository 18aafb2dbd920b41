/* Script threads: bytecode ones, and those that the host runs (Lua functions). */
#ifndef DODO_VM_THREAD_H
#define DODO_VM_THREAD_H

#include "runtime/scm/decode.h"

enum { MAX_THREADS = 128, STACK_SIZE = 6, FIRST_TIMER = 16 };

/* Runs a host thread's turn. It sets `*wait_ms` to sleep, or leaves it negative to end. */
typedef bool thread_resume(void *user, int32_t *wait_ms, dodo_error *error);
/* Called once, when a host thread has ended or been stopped, or its game closes. */
typedef void thread_release(void *user);

/* A place in the loaded code (see program.h), and the fast interpreter's shortcut to it. */
typedef struct {
  uint32_t address;
  struct step *step;
} code_pointer;

typedef enum { CHAIN_CLOSED, CHAIN_AND, CHAIN_OR, CHAIN_STUCK } chain_mode;

typedef struct script_thread {
  struct script_thread *next; /* in running order */
  cell locals[LOCAL_COUNT];   /* use thread_local_value: a running thread's are elsewhere */
  code_pointer pc, stack[STACK_SIZE];
  int depth;
  uint32_t wake; /* clock time */
  int64_t first_frame;
  bool flag;
  uint8_t chain, chain_left; /* a chain_mode, and the conditions it still takes */
  bool ended;                /* it is only waiting to be freed: lists leave it out */
  bool mission, loaded, death_check, died;
  bool overwritten; /* another mission has been loaded over its code */
  char name[TEXT_SIZE + 1];
  bool hosted;           /* the host runs it, so it has no bytecode */
  thread_resume *resume; /* NULL for bytecode */
  thread_release *release;
  void *user;
} script_thread;

/* Puts a new thread at the front. It first runs in this frame, or in the next if a thread made
 * it. The pointer is good until `release` is called. */
script_thread *thread_start_host(dodo_game *game, const char *name, thread_resume *resume,
                                 thread_release *release, void *user, dodo_error *error);
script_thread *thread_start(dodo_game *game, uint32_t address, dodo_error *error);
void thread_set_name(script_thread *thread, const char *name); /* in lower case */
/* A thread that stops itself runs on to its next wait. */
void thread_stop(dodo_game *game, script_thread *thread);

/* The live threads in running order: pass NULL for the first. NULL after the last. */
script_thread *thread_next(const dodo_game *game, const script_thread *after);

/* Names a thread that may have ended since. Its address can be used again, so the frame of its
 * first turn is part of who it is. All zero is no thread. */
typedef struct {
  const script_thread *address;
  int64_t first_frame;
} thread_ref;

thread_ref thread_refer(const script_thread *thread);
bool thread_is(const script_thread *thread, thread_ref ref);
script_thread *thread_find(const dodo_game *game, thread_ref ref); /* NULL once it has ended */

cell thread_local_value(const dodo_game *game, const script_thread *thread, int index);
void thread_set_local(dodo_game *game, script_thread *thread, int index, cell value);

#endif
