/* Going back. A game can be saved only between frames, so the debugger keeps a few snapshots, and
 * reaches any moment by running on from the last one before it. */
#include "tools/debugger/state.h"

#include <stdlib.h>

enum { FIRST_INTERVAL = 1000 };

static void truncate_checkpoints(timeline *past, size_t count) {
  while (past->checkpoint_count > count)
    dodo_free_snapshot(past->checkpoints[--past->checkpoint_count].saved);
}

/* Every other one goes, so a run of any length needs the same room. */
static void thin_out(timeline *past) {
  for (size_t i = 1; i < MAX_CHECKPOINTS; i++) {
    if (i % 2)
      dodo_free_snapshot(past->checkpoints[i].saved);
    else
      past->checkpoints[i / 2] = past->checkpoints[i];
  }
  past->checkpoint_count = MAX_CHECKPOINTS / 2;
  past->interval *= 2;
}

void add_checkpoint(timeline *past, dodo_game *game) {
  size_t count = past->checkpoint_count;
  if (!count) past->interval = FIRST_INTERVAL;
  if (count && past->now.moments < past->checkpoints[count - 1].at.moments + past->interval) return;
  if (count == MAX_CHECKPOINTS) thin_out(past);
  dodo_error ignored; /* without this one, going back just takes longer */
  dodo_snapshot *saved = dodo_save(game, &ignored);
  if (saved) past->checkpoints[past->checkpoint_count++] = (checkpoint){saved, past->now};
}

/* ---- What the user has changed ---- */

static void drop_edits_after(timeline *past, int64_t moment) {
  size_t *count = &past->edit_count;
  while (*count && past->edits[*count - 1].moment > moment) free(past->edits[--*count].command);
}

void add_edit(debugger *self, const char *command) {
  timeline *past = &self->past;
  if (!past->checkpoint_count) return;
  char *copy = copy_text(command);
  if (copy && ARRAY_GROW(past->edits, past->edit_capacity, past->edit_count)) {
    past->edits[past->edit_count++] = (edit){past->now.moments, self->thread, copy};
  } else {
    free(copy);
    forget_past(past); /* without this edit, a repeated run would differ */
  }
}

const edit *next_edit(timeline *past) {
  while (past->repeated < past->edit_count &&
         past->edits[past->repeated].moment <= past->now.moments) {
    const edit *next = &past->edits[past->repeated++];
    if (next->moment == past->now.moments) return next;
  }
  return NULL;
}

void forget_past(timeline *past) {
  truncate_checkpoints(past, 0);
  drop_edits_after(past, -1);
  free(past->edits);
  *past = (timeline){0};
}

/* ---- Going back ---- */

static bool can_go_back(const debugger *self, dodo_error *error) {
  const timeline *past = &self->past;
  if (self->is_lua || self->has_with)
    return FAIL(error, DODO_MISUSE,
                "this run was started %s, and what Lua has done cannot be undone. Type start to "
                "begin again; to go back, %s",
                self->is_lua ? "from Lua" : "with a --with file",
                self->is_lua ? "put the bytecode in a .sasm file of its own and debug that"
                             : "debug the script without --with");
  if (!past->checkpoint_count)
    return FAIL(error, DODO_MISUSE,
                "the set-up of --boot cannot be undone; type start to begin again");
  dodo_thread_id ids[DODO_MAX_THREADS];
  dodo_thread thread;
  for (size_t i = dodo_threads(self->game, ids); i--;)
    if (find_thread(self, ids[i], &thread) && thread.is_host)
      return FAIL(error, DODO_MISUSE, "the game cannot go back while a Lua thread lives");
  return (past->start.moments && past->now.opcodes > past->start.opcodes) ||
         FAIL(error, DODO_MISUSE, "this is the start; no opcode has run yet");
}

bool do_back(debugger *self, char *words, dodo_error *error) {
  timeline *past = &self->past;
  int64_t count = 1;
  if (*words && !parse_whole(words, 1, INT32_MAX, &count, error)) return false;
  if (!can_go_back(self, error)) return false;
  int64_t most = past->now.opcodes - past->start.opcodes;
  past->mode = TO_OPCODE;
  past->target = past->now.opcodes - (count < most ? count : most);
  past->must_restore = self->resumed = true;
  return true;
}

bool do_reverse_continue(debugger *self, char *words, dodo_error *error) {
  (void)words;
  timeline *past = &self->past;
  if (!can_go_back(self, error)) return false;
  past->mode = SEEKING_HIT;
  past->target = past->now.moments;
  past->last_hit = past->start.moments;
  past->must_restore = self->resumed = true;
  return true;
}

static bool is_past_target(const timeline *past, progress at) {
  return past->mode == TO_OPCODE ? at.opcodes > past->target : at.moments >= past->target;
}

bool restore_checkpoint(timeline *past, dodo_game *game, dodo_error *error) {
  size_t index = past->mode == SEEKING_HIT ? 0 : past->checkpoint_count - 1;
  while (index && is_past_target(past, past->checkpoints[index].at)) index--;
  past->must_restore = false;
  if (!dodo_restore(game, past->checkpoints[index].saved, error)) return false;
  if (past->mode != SEEKING_HIT) truncate_checkpoints(past, index + 1);
  past->now = past->checkpoints[index].at;
  past->repeated = 0;
  return true;
}

bool reaches_target(timeline *past, bool is_before_opcode, bool is_hit) {
  if (past->mode == SEEKING_HIT && past->now.moments >= past->target) {
    past->mode = TO_MOMENT;
    past->target = past->last_hit;
    past->must_restore = true;
    return false;
  }
  if (past->mode == SEEKING_HIT) {
    if (is_hit && past->now.moments > past->last_hit) past->last_hit = past->now.moments;
    return false;
  }
  if (past->mode == TO_OPCODE ? !is_before_opcode || past->now.opcodes < past->target
                              : past->now.moments < past->target)
    return false;
  past->mode = LIVE;
  drop_edits_after(past, past->now.moments);
  return true;
}
