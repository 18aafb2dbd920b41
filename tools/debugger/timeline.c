/* Going back. Runs are deterministic, so the debugger reaches an earlier moment by repeating the
 * run in silence. A script that runs by itself is repeated from the last snapshot before that
 * moment. No snapshot holds Lua's state, so a run with Lua in it is repeated from the start of its
 * file. */
#include "tools/debugger/debugger.h"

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

bool restore_checkpoint(timeline *past, dodo_game *game, dodo_error *error) {
  const checkpoint *last = &past->checkpoints[past->checkpoint_count - 1];
  past->now = last->at;
  past->repeated = 0;
  while (next_edit(past)) continue; /* the snapshot holds what these did */
  return dodo_restore(game, last->saved, error);
}

/* ---- What has happened ---- */

/* No snapshot holds what Lua has done, so this run gives up its checkpoints. */
static bool run_lua(debugger *self) {
  truncate_checkpoints(&self->past, 0);
  self->past.interval = -1;
  return run_lua_task(self, "run", self->words);
}

bool make_edit(debugger *self, debug_action *action) {
  timeline *past = &self->past;
  edit done = {past->now.moments, self->thread, action, copy_text(self->words)};
  bool ok = action(self);
  /* Lua that fails may have changed something first. */
  if ((ok || action == run_lua) && self->stop != STOP_GAME_OVER) {
    if (self->stop == STOP_IN_LUA)
      past->obstacle = "a command may have changed the game while Ctrl-C had stopped Lua";
    if (done.words && APPEND(past->edits, done)) return ok;
    past->obstacle = "there was no memory to record a command";
  }
  free(done.words);
  return ok;
}

bool do_lua(debugger *self) {
  return make_edit(self, run_lua);
}

const edit *next_edit(timeline *past) {
  bool is_due = past->repeated < past->edits.count &&
                past->edits.items[past->repeated].moment <= past->now.moments;
  return is_due ? &past->edits.items[past->repeated++] : NULL;
}

void add_to_hash(timeline *past, const dodo_event *happened) {
  uint64_t *hash = &past->now.hash;
  *hash = hash_add(hash_add(*hash, happened->kind), (uint64_t)happened->frame);
  if (happened->kind != DODO_EVENT_OPCODE) return;
  const dodo_opcode_call *call = happened->call;
  *hash = hash_add(*hash, 2U * call->op->id + call->result);
  for (int i = 0; i < call->count; i++)
    if (!dodo_call_text(call, i, &(size_t){0}))
      *hash = hash_add(*hash, (uint32_t)call->values[i].i);
}

bool pass_moment(timeline *past) {
  size_t index = (size_t)past->now.moments++;
  char mark = (char)hash_mix(past->now.hash);
  if (past->mode != LIVE) return index < past->trail.size && past->trail.bytes[index] == mark;
  buffer_char(&past->trail, mark);
  if (past->trail.failed) past->obstacle = "there was no memory to record the run";
  return true;
}

static void forget_future(timeline *past) {
  if (past->trail.size > (size_t)past->now.moments) past->trail.size = (size_t)past->now.moments;
  while (past->edits.count > past->repeated) free(past->edits.items[--past->edits.count].words);
}

void go_live(timeline *past) {
  if (past->mode == LIVE) return;
  past->mode = LIVE;
  mute(false);
  forget_future(past);
}

void restart_timeline(timeline *past) {
  truncate_checkpoints(past, 0);
  past->now = (progress){0};
  past->interval = 0;
  past->repeated = 0;
  if (past->mode != LIVE) return;
  forget_future(past);
  past->obstacle = NULL;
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

static bool go_back(debugger *self, int mode, int64_t target) {
  const char *action = outside_action(self), *obstacle = self->past.obstacle;
  if (!self->past.now.steps) return REFUSE(self, "this is the start; no opcode has run yet");
  if (action)
    return REFUSE(self,
                  "cannot go back: Lua has called %s, which would have to be done again. Type "
                  "start to begin anew",
                  action);
  if (obstacle) return REFUSE(self, "cannot go back: %s. Type start to begin anew", obstacle);
  self->past.last_hit = 0;
  start_repeat(self, mode, target > 0 ? target : 0);
  return true;
}

bool do_back(debugger *self) {
  return go_back(self, TO_STEP, self->past.now.steps - self->count);
}

bool do_reverse_continue(debugger *self) {
  return go_back(self, SEEKING_HIT, self->past.now.moments - (self->stop <= STOP_MOMENT));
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
