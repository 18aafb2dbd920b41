#include "tools/debugger/debugger.h"
#include "bindings/lua/instance.h"

#define LEAVING "the debugger has left this run"

/* Too large for the stack, and some hooks have no other way to reach it. */
static debugger the_debugger;

/* ---- Stopping ---- */

static void on_interrupt(lua_State *L, lua_Debug *where);

/* Starts to unwind the run if the state asks for that, and says whether it did. */
static bool leave_if_asked(debugger *self) {
  if (self->state != RESTARTING && self->state != REWINDING) return false;
  self->observer.quiet = true;
  if (self->state == REWINDING) return true;
  /* Every further instruction of Lua raises, so that no pcall can keep the file running. */
  dodo_place at;
  lua_State *L = self->observer.L;
  lua_State *running = self->game ? host_where(L, self->game, &at.file, &at.line) : NULL;
  host_stop_lua(running ? running : L, LEAVING);
  return true;
}

/* The three jumps over a script's header are in no source, so they are run without a stop. */
static bool is_in_header(const dodo_opcode_call *call) {
  dodo_place place = dodo_call_place(call);
  return place.script && place.offset < dodo_script_layout(place.script).code_start;
}

static bool starts_step(const dodo_opcode_call *call) {
  dodo_place place = dodo_call_place(call);
  return place.line ? dodo_script_origin(place.script, place.offset).starts_line
                    : !is_in_header(call);
}

/* The results of the step that is about to be taken are printed as it runs. */
static void show_next_step(debugger *self, const dodo_opcode_call *due) {
  if (self->until.kind == UNTIL_STEP || self->until.kind == UNTIL_NEXT)
    self->until.shown_step = self->past.now.steps + starts_step(due);
}

static void stop(debugger *self, const dodo_opcode_call *due) {
  self->due = due;
  if (!thread_of(self, self->thread).id) self->thread = thread_at(self, 0).id;
  show_changes(self);
  show_stop(self);
  self->listed = 0;
  for (self->state = AT_PROMPT; self->state == AT_PROMPT;) {
    await_interrupt(self->observer.L, on_interrupt);
    prompt(self);
  }
  await_interrupt(self->state == RESTARTING ? NULL : self->observer.L, on_interrupt);
  self->stop = STOP_MOMENT;
  if (due) show_next_step(self, due);
  bool is_early = self->game && is_in_bytecode(self) && !(due && due->thread_id == self->thread);
  self->shown_early = is_early ? self->thread : 0;
  self->due = NULL;
  if (!self->game) return;
  remember_values(self);
  rearm_watches(self);
}

static bool was_interrupted(debugger *self) {
  if (!take_interrupt()) return false;
  go_live(&self->past);
  puts("\nInterrupted.");
  return true;
}

/* Reached only while Lua runs and no game does anything. */
static void on_interrupt(UNUSED lua_State *L, UNUSED lua_Debug *where) {
  debugger *self = &the_debugger;
  if (!self->game || self->state != RUNNING || !was_interrupted(self)) return;
  self->stop = STOP_IN_LUA;
  stop(self, NULL);
  leave_if_asked(self);
}

/* `due` is the opcode that is about to run, or NULL at any other moment. */
static bool meets_stop_rule(debugger *self, const dodo_opcode_call *due) {
  stop_rule *until = &self->until;
  if (until->kind == UNTIL_NOW) return true;
  if (until->kind == UNTIL_FRAME) return dodo_frame(self->game) >= until->count;
  if (!due) return until->kind == UNTIL_ANYTHING;
  if (until->kind == UNTIL_BREAKPOINT || is_in_header(due)) return false;
  dodo_thread_id running = due->thread_id;
  if (running && running == self->shown_early) { /* the last stop has shown this place already */
    self->shown_early = 0;
    show_next_step(self, due);
    return false;
  }
  dodo_thread own = thread_of(self, until->kind == UNTIL_NEXT ? until->thread : 0);
  if (own.id && (own.id != running || own.depth + own.cleo_calls > until->depth)) return false;
  until->depth = own.depth + own.cleo_calls;
  return (until->by_opcode || starts_step(due)) && --until->count <= 0;
}

/* ---- Listening ---- */

/* The result of a call from Lua, or of a condition in a chain, changes no variable, so it is
 * printed. */
static void show_result(const dodo_event *happened) {
  const dodo_opcode_call *call = happened->call;
  if (!call->instruction)
    say_event("  ran ", happened, "");
  else if (call->op->flags & DODO_OP_CONDITION)
    printf("  the condition is %s\n", call->result ? "true" : "false");
}

static void show_event(const dodo_event *happened) {
  /* The session prints texts and packages itself. */
  if (happened->kind == DODO_EVENT_TEXT || happened->kind == DODO_EVENT_PACKAGE) return;
  say_event(phrase_of(TRACE_TIME, happened->time).text, happened, "");
}

/* Whether the script can stop at this event. As in gdb, it stops before the next instruction, or as
 * the next frame opens. When Lua has caused the event, neither may come, so it stops at once. */
static bool is_moment(const debugger *self, const dodo_event *happened) {
  if (happened->kind >= DODO_EVENT_OPCODE) return happened->kind != DODO_EVENT_OPCODE;
  return happened->frame == dodo_frame(self->game) &&
         !thread_of(self, dodo_current_thread(self->game)).place.script;
}

static void switch_game(debugger *self, dodo_game *game) {
  if (self->game == game) return;
  self->game = game;
  self->thread = 0;
  self->events = 0;
  if (self->past.mode == LIVE) remember_values(self); /* else changes count from the last stop */
  rearm_watches(self);
}

static void report_difference(timeline *past) {
  go_live(past);
  report_message(DODO_MISUSE,
                 "cannot go back: the run turned out differently when it was repeated. "
                 "A file has changed, or Lua depends on the clock or the order of pairs");
}

/* A moment of a run that is being repeated. True if it is the one to stop at. */
static bool repeat_moment(debugger *self, const dodo_opcode_call *due) {
  for (const edit *done; (done = next_edit(&self->past));) {
    dodo_thread_id shown = self->thread;
    char *words = self->words = copy_text(done->words);
    mute(true);
    self->thread = done->thread;
    self->state = AT_PROMPT;
    if (words) done->action(self); /* any failure was reported the first time */
    free(words);
    self->state = RUNNING;
    self->thread = shown;
    await_interrupt(self->observer.L, on_interrupt);
    rearm_watches(self);
  }
  if (!reaches_target(self, due && starts_step(due))) return false;
  go_live(&self->past);
  return true;
}

static void check_breakpoints(debugger *self, const dodo_event *happened) {
  const timeline *past = &self->past;
  /* On the way back, only the breakpoint that is gone back to is named. */
  bool is_target = past->mode == TO_MOMENT && past->now.moments + 1 == past->target;
  if (is_target) mute(false);
  if (hits_breakpoint(self, happened, past->mode != LIVE && !is_target) &&
      (self->until.kind != UNTIL_BREAKPOINT || --self->until.count <= 0))
    self->until.kind = UNTIL_NOW;
}

static void follow(debugger *self, const dodo_event *happened) {
  timeline *past = &self->past;
  const dodo_opcode_call *due = happened->kind == DODO_EVENT_BEFORE ? happened->call : NULL;
  switch_game(self, happened->game);
  self->events++;
  add_to_hash(past, happened);
  if (due) self->thread = due->thread_id;
  if (happened->kind == DODO_EVENT_OPCODE) {
    past->now.steps += starts_step(happened->call);
    note_types(self, happened->call);
    if (past->now.steps && past->now.steps == self->until.shown_step) show_result(happened);
  }
  check_breakpoints(self, happened);
  if (!is_moment(self, happened)) return;
  bool differs = !pass_moment(past);
  if (differs) report_difference(past);
  if (differs || was_interrupted(self) ||
      (past->mode == LIVE ? meets_stop_rule(self, due) : repeat_moment(self, due)))
    stop(self, due);
}

static bool hear(void *user, const dodo_event *happened, dodo_error *error) {
  debugger *self = user;
  if (self->state == QUITTING) session_exit(self->observer.run, self->exit_status);
  if (self->state <= AT_PROMPT && happened->kind < DODO_EVENT_OPCODE) show_event(happened);
  if (self->state == RUNNING) follow(self, happened);
  return !leave_if_asked(self) || FAIL(error, DODO_MISUSE, LEAVING);
}

/* ---- The session ---- */

static bool opened(session_observer *observer, dodo_game *game, const char *mission,
                   dodo_error *error) {
  debugger *self = (debugger *)observer;
  uint32_t hears = DODO_HEAR_WORLD | DODO_HEAR(DODO_EVENT_BEFORE) | DODO_HEAR(DODO_EVENT_OPCODE) |
                   DODO_HEAR(DODO_EVENT_FRAME) | DODO_HEAR_NESTED;
  if (!dodo_listen(game, hears, hear, self, error)) return false;
  self->open_games++;
  if (self->state != RUNNING) return true;
  if (self->open_games == 1) await_interrupt(observer->L, on_interrupt);
  if (!self->game) switch_game(self, game);
  if (mission) SAY("Mission: %s", mission);
  return true;
}

/* A game that is over can still be looked at, which matters most after a fault. `failure` is what
 * the session is about to report, if it is known. */
static void stop_at_end(debugger *self, const char *failure) {
  dodo_thread_id faulted;
  const dodo_error *fault = dodo_fault(self->game, &faulted);
  /* Nothing has happened to look at, as when the file could not be loaded. */
  if ((!self->events && !fault) || self->past.mode != LIVE) return;
  self->observer.quiet = failure != NULL;
  if (failure)
    report_placed(failure, self->observer.run->host.last_place_size);
  else if (fault)
    report_game_error(fault, self->game);
  /* A mission's report names the sample itself. */
  if (fault && !self->observer.run->host.failure)
    session_tell_samples(self->observer.run, dodo_samples_read(self->game));
  if (failure || fault) self->exit_status = EXIT_FAILED;
  printf("The game has %s. You can still look at it.\n", failure || fault ? "stopped" : "ended");
  if (faulted) self->thread = faulted;
  self->stop = STOP_GAME_OVER;
  stop(self, NULL);
  if (!leave_if_asked(self) && !self->breakpoints.count) self->until = (stop_rule){UNTIL_ANYTHING};
}

static void before_frame(dodo_game *game) {
  add_checkpoint(&the_debugger.past, game);
}

/* The run has been unwound, and now goes on from a checkpoint or from the start. */
static void resume(debugger *self) {
  self->state = RUNNING;
  self->exit_status = EXIT_FINE;
  self->observer.quiet = false;
  self->shown_early = 0;
  mute(self->past.mode != LIVE);
}

static bool rewinds(dodo_game *game, const char *failure) {
  debugger *self = &the_debugger;
  if (self->state == RUNNING) {
    switch_game(self, game);
    stop_at_end(self, failure);
  }
  if (self->state != REWINDING) {
    self->game = NULL; /* so that its closing is no second stop */
    return false;
  }
  if (!restore_checkpoint(&self->past, game, &self->error))
    session_exit(self->observer.run, report_error(&self->error));
  resume(self);
  rearm_watches(self);
  return true;
}

static void closing(session_observer *observer, dodo_game *game) {
  debugger *self = (debugger *)observer;
  if (game == self->game && self->state == RUNNING) stop_at_end(self, observer->run->host.failure);
  if (game == self->game) self->game = NULL;
  dodo_listen(game, 0, hear, self, NULL);
  if (!--self->open_games) await_interrupt(NULL, NULL);
}

static void finished(session_observer *observer, const mission_result *result) {
  debugger *self = (debugger *)observer;
  if (result->failure) self->exit_status = EXIT_FAILED;
  observer->quiet = self->state == RESTARTING;
}

static bool is_wanted(session_observer *observer, UNUSED const mission_result *mission) {
  return ((debugger *)observer)->state <= AT_PROMPT;
}

static bool runs_again(session_observer *observer) {
  debugger *self = (debugger *)observer;
  if (self->state == RUNNING && self->past.mode != LIVE) { /* it ended short of the target */
    report_difference(&self->past);
    self->until = (stop_rule){UNTIL_ANYTHING};
    self->state = RESTARTING;
  }
  restart_timeline(&self->past);
  if (self->state != RESTARTING) return false;
  resume(self);
  if (self->past.mode != LIVE) return true;
  self->stop = STOP_FIRST;
  memset(&self->hints, 0, sizeof self->hints);
  for (size_t i = 0; i < self->breakpoints.count; i++) self->breakpoints.items[i].hits = 0;
  puts("Starting again.");
  return true;
}

session_observer *debugger_observer(void) {
  static bytecode_hooks hooks = {before_frame, rewinds};
  /* With nobody there to press Ctrl-C, an endless loop in Lua must still end. */
  the_debugger.observer = (session_observer){.prepare = prepare_lua,
                                             .select = is_wanted,
                                             .opened = opened,
                                             .closing = closing,
                                             .finished = finished,
                                             .hooks = &hooks,
                                             .runs_again = runs_again,
                                             .unlimited = platform_is_terminal(stdin)};
  return &the_debugger.observer;
}
