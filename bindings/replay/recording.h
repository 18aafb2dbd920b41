/* One game on its way to the page. recording.js describes the forms on its tape. */
#ifndef DODO_REPLAY_RECORDING_H
#define DODO_REPLAY_RECORDING_H

#include "bindings/replay/tape.h"
#include "runtime/game/game.h"

typedef struct {
  thread_ref thread;
  int32_t number;
} thread_mark;

typedef struct {
  uint32_t offset, form;
} watched_global;

typedef struct {
  dodo_game *game; /* NULL once it has ended */
  tape reel;
  buffer forms;     /* a JSON object for each form on the tape, with commas between */
  buffer key, text; /* scratch */
  name_map texts;   /* for trace_note_text */

  dodo_game *twin; /* flies the fleets that the game itself has not asked for */

  thread_mark threads[MAX_THREADS];
  int32_t thread_count;
  watched_global *globals; /* those that an instruction has used, or Lua has made */
  size_t global_count, global_capacity;
  uint32_t made_bytes; /* how far Lua's have been taken */
} recording;

/* Adds a record whose key is in `take->key`. If its form is new, returns where the caller must
 * add the rest of its JSON object, after `{"is":"WHAT"`; else NULL. */
buffer *record(recording *take, const char *what, const int32_t *values, int count);
/* Adds a record of a value and of `take->text`, which it empties. The numbers in the text become
 * further values, so that lines which differ only in those share a form. */
void record_text(recording *take, const char *what, const char *name, int32_t value);

/* record_sky.c */
void record_sky(recording *take);
void describe_routes(recording *take, buffer *out);

/* record_script.c */
void record_opcode(recording *take, const event *happened);
void record_fault(recording *take);   /* the instruction at which the game has stopped, if any */
void record_globals(recording *take); /* those that have changed with no instruction naming them */
void describe_global_names(const recording *take, buffer *out);

#endif
