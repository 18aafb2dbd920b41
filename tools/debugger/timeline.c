/* Going back. Runs are deterministic, so the debugger reaches an earlier moment by repeating the
 * run in silence. A script that runs by itself is repeated from the last snapshot before that
 * moment. No snapshot holds Lua's state, so a run with Lua in it is repeated from the start of its
 * file. */
#include "tools/debugger/state.h"

#include <stdlib.h>

enum { FIRST_INTERVAL = 1000 };

static void truncate_checkpoints(timeline *past, size_t count) {
  while (past->checkpoint_count > count)
    dodo_free_snapshot(past->checkpoints[--past->checkpoint_count].saved);
}

/* Frees every second checkpoint, so that a run of any length needs the same number. */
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
  if (past->interval < 0) return;
  if (!count) past->interval = FIRST_INTERVAL;
  if (count && past->now.moments < past->checkpoints[count - 1].at.moments + past->interval) return;
  if (count == MAX_CHECKPOINTS) thin_out(past);
  dodo_snapshot *saved = dodo_save(game, NULL); /* without it, going back only takes longer */
  if (saved) past->checkpoints[past->checkpoint_count++] = (checkpoint){saved, past->now};
}

void give_up_checkpoints(timeline *past) {
  truncate_checkpoints(past, 0);
  past->interval = -1;
}

bool restore_checkpoint(timeline *past, dodo_game *game, dodo_error *error) {
  const checkpoint *last = &past->checkpoints[past->checkpoint_count - 1];
  past->now = last->at;
  past->repeated = 0;
  while (next_edit(past)) continue; /* the snapshot holds what these did */
  return dodo_restore(game, last->saved, error);
}

/* ---- What has happened ---- */

void add_edit(debugger *self, const char *command) {
  timeline *past = &self->past;
  if (self->stop == STOP_GAME_OVER) return;
  if (self->stop == STOP_IN_LUA)
    past->obstacle = "a command may have changed the game while Ctrl-C had stopped Lua";
  char *copy = copy_text(command);
  if (copy && ARRAY_GROW(past->edits, past->edit_capacity, past->edit_count)) {
    past->edits[past->edit_count++] = (edit){past->now.moments, self->thread, copy};
  } else {
    free(copy);
    past->obstacle = "there was no memory to record a command";
  }
}

const edit *next_edit(timeline *past) {
  bool is_due =
      past->repeated < past->edit_count && past->edits[past->repeated].moment <= past->now.moments;
  return is_due ? &past->edits[past->repeated++] : NULL;
}

void add_to_hash(timeline *past, const dodo_event *happened) {
  enum { PRIME = 16777619 };
  uint32_t hash = (past->now.hash + happened->kind + (uint32_t)happened->frame) * PRIME;
  if (happened->kind == DODO_EVENT_OPCODE) {
    const dodo_opcode_call *call = happened->call;
    size_t size;
    hash = (hash + 2U * call->op->id + call->result) * PRIME;
    for (int i = 0; i < call->count; i++)
      if (!dodo_call_text(call, i, &size)) hash = (hash + (uint32_t)call->values[i].i) * PRIME;
  }
  past->now.hash = hash ^ hash >> 16;
}

bool pass_moment(timeline *past) {
  size_t index = (size_t)past->now.moments++;
  char mark = (char)past->now.hash;
  if (past->mode != LIVE) return index < past->trail.size && past->trail.bytes[index] == mark;
  buffer_char(&past->trail, mark);
  if (past->trail.failed) past->obstacle = "there was no memory to record the run";
  return true;
}

void go_live(timeline *past) {
  if (past->mode == LIVE) return;
  past->mode = LIVE;
  mute(false);
  if (past->trail.size > (size_t)past->now.moments) past->trail.size = (size_t)past->now.moments;
  size_t *count = &past->edit_count;
  while (*count > past->repeated) free(past->edits[--*count].command);
}

void restart_timeline(timeline *past) {
  truncate_checkpoints(past, 0);
  past->now = (progress){0};
  past->interval = 0;
  past->repeated = 0;
  if (past->mode != LIVE) return;
  while (past->edit_count) free(past->edits[--past->edit_count].command);
  free(past->edits);
  buffer_free(&past->trail);
  *past = (timeline){0};
}

/* ---- Going back ---- */

static bool is_too_late(const timeline *past, progress at) {
  if (past->mode == TO_STEP) return at.steps > past->target;
  return at.moments >= (past->mode == TO_MOMENT ? past->target : 1);
}

/* Leaves this run, for the last checkpoint before the target or else for the start. */
static void start_repeat(debugger *self, int mode, int64_t target) {
  timeline *past = &self->past;
  past->mode = mode;
  past->target = target;
  size_t count = past->checkpoint_count;
  while (count && is_too_late(past, past->checkpoints[count - 1].at)) count--;
  truncate_checkpoints(past, count);
  self->until = (stop_rule){UNTIL_BREAKPOINT};
  self->state = count ? REWINDING : RESTARTING;
}

static bool can_go_back(const debugger *self, dodo_error *error) {
  const char *action = outside_action(self), *obstacle = self->past.obstacle;
  if (!self->past.now.steps)
    return FAIL(error, DODO_MISUSE, "this is the start; no opcode has run yet");
  if (action)
    return FAIL(error, DODO_MISUSE,
                "cannot go back: Lua has called %s, which would have to be done again. Type start "
                "to begin anew",
                action);
  return !obstacle ||
         FAIL(error, DODO_MISUSE, "cannot go back: %s. Type start to begin anew", obstacle);
}

bool do_back(debugger *self, char *words, dodo_error *error) {
  int64_t count = 1, steps = self->past.now.steps;
  if (*words && !parse_whole(words, 1, INT32_MAX, &count, error)) return false;
  if (!can_go_back(self, error)) return false;
  start_repeat(self, TO_STEP, count < steps ? steps - count : 0);
  return true;
}

bool do_reverse_continue(debugger *self, char *words, dodo_error *error) {
  (void)words;
  if (!can_go_back(self, error)) return false;
  self->past.last_hit = 0;
  start_repeat(self, SEEKING_HIT, self->past.now.moments - (self->stop <= STOP_MOMENT));
  return true;
}

bool reaches_target(debugger *self, bool starts_step) {
  timeline *past = &self->past;
  if (past->mode == TO_STEP) return starts_step && past->now.steps >= past->target;
  if (past->mode == TO_MOMENT) return past->now.moments >= past->target;
  if (self->until.kind == UNTIL_NOW) past->last_hit = past->now.moments;
  self->until.kind = UNTIL_BREAKPOINT;
  if (past->now.moments >= past->target)
    start_repeat(self, past->last_hit ? TO_MOMENT : TO_STEP, past->last_hit);
  return false;
}
