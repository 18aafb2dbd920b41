/* When to stop. */
#include "tools/debugger/debugger.h"
#include "bindings/text/trace.h"
#include "runtime/base/platform.h"
#include "tools/debugger/state.h"

#include <string.h>

/* Too large for the stack, and some hooks have no other way to reach it. */
static debugger the_debugger;

/* ---- Stopping ---- */

static void on_interrupt(lua_State *L, lua_Debug *where);

/* Lua takes an error with this text for a want of memory, and so calls no message handler that
 * could stop it. */
static void raise_always(lua_State *L, lua_Debug *where) {
  (void)where;
  lua_pushliteral(L, "not enough memory");
  lua_error(L);
}

/* Makes every further instruction of Lua raise, so that no pcall can keep the file running. */
static void abandon_file(debugger *self) {
  const char *file;
  int line;
  lua_State *L = self->observer.L;
  lua_State *running = self->game ? host_where(L, self->game, &file, &line) : NULL;
  lua_sethook(L, raise_always, LUA_MASKCOUNT, 1);
  if (running) lua_sethook(running, raise_always, LUA_MASKCOUNT, 1);
}

static void stop(debugger *self, const dodo_opcode_call *due) {
  timeline *past = &self->past;
  dodo_thread thread;
  dodo_thread_id ids[DODO_MAX_THREADS];
  self->due = due;
  if (!find_thread(self, self->thread, &thread))
    self->thread = dodo_threads(self->game, ids) ? ids[0] : 0;
  show_changes(self);
  show_stop(self);
  self->at_prompt = true;
  self->listed = 0;
  for (self->resumed = false; !self->resumed;) {
    await_interrupt(self->observer.L, on_interrupt);
    prompt(self);
  }
  await_interrupt(self->restarting ? NULL : self->observer.L, on_interrupt);
  self->at_prompt = self->must_stop = false;
  self->has_stopped = true;
  self->observer.quiet |= self->restarting || past->must_restore;
  bool is_stepping = self->until.kind == UNTIL_STEP || self->until.kind == UNTIL_NEXT;
  self->wants_result = due && is_stepping && !past->must_restore;
  bool is_early = self->game && is_in_bytecode(self) && !(due && due->thread_id == self->thread);
  self->shown_early = is_early ? self->thread : 0;
  self->due = NULL;
  if (self->restarting) abandon_file(self);
  if (!self->game) return;
  remember_values(self);
  rearm_watches(self);
}

static bool was_interrupted(void) {
  if (!take_interrupt()) return false;
  puts("\nInterrupted.");
  return true;
}

/* Reached only while Lua runs and no game does anything. */
static void on_interrupt(lua_State *L, lua_Debug *where) {
  (void)L;
  (void)where;
  if (the_debugger.game && !the_debugger.at_prompt && was_interrupted()) stop(&the_debugger, NULL);
}

/* The three jumps over a script's header are in no source, so they are run without a stop. */
static bool is_in_header(const dodo_opcode_call *call) {
  dodo_place place = dodo_call_place(call);
  return place.script && place.offset < dodo_script_layout(place.script).code_start;
}

/* `due` is the opcode that is about to run, or NULL at any other moment. */
static bool meets_stop_rule(debugger *self, const dodo_opcode_call *due) {
  stop_rule *until = &self->until;
  if (until->kind == UNTIL_FRAME) return dodo_frame(self->game) >= until->count;
  if (!due) return until->kind == UNTIL_ANYTHING;
  if (until->kind == UNTIL_END || is_in_header(due)) return false;
  dodo_thread_id running = due->thread_id;
  if (running && running == self->shown_early) { /* to stop here would be to stand still */
    self->shown_early = 0;
    self->wants_result = until->kind != UNTIL_RETURN;
    return false;
  }
  dodo_thread own;
  if ((until->kind == UNTIL_NEXT || until->kind == UNTIL_RETURN) &&
      find_thread(self, until->thread, &own)) {
    if (own.id != running || own.depth > until->depth) return false;
    until->depth = own.depth;
  }
  return --until->count <= 0;
}

/* ---- Listening ---- */

/* Lua's results, and a condition's within a chain, show in no variable. */
static void show_result(const dodo_event *happened) {
  const dodo_opcode_call *call = happened->call;
  buffer line = {0};
  if (!call->instruction) {
    buffer_text(&line, "  ran ");
    trace_describe(&line, happened->game, happened);
    print_line(&line);
  } else if (call->op->flags & DODO_OP_CONDITION) {
    printf("  the condition is %s\n", call->result ? "true" : "false");
  }
}

static void show_event(const dodo_event *happened) {
  /* The session prints texts and packages itself. */
  if (happened->kind == DODO_EVENT_TEXT || happened->kind == DODO_EVENT_PACKAGE) return;
  buffer line = {0};
  trace_time(&line, happened->time);
  trace_describe(&line, happened->game, happened);
  print_line(&line);
}

/* As in gdb, what an instruction does stops the script before the next one; and what the world
 * does, as the next frame opens. Only Lua may have neither to come. */
static bool is_moment(const debugger *self, const dodo_event *happened) {
  if (happened->kind >= DODO_EVENT_OPCODE) return happened->kind != DODO_EVENT_OPCODE;
  dodo_thread running;
  return happened->frame == dodo_frame(self->game) &&
         (!find_thread(self, dodo_current_thread(self->game), &running) || running.is_host);
}

static void switch_game(debugger *self, dodo_game *game) {
  if (self->game == game) return;
  self->game = game;
  self->thread = 0;
  self->has_run = false;
  remember_values(self);
  rearm_watches(self);
}

/* A moment of a run that is being repeated. True if it is the one to stop at. */
static bool repeat_moment(debugger *self, const dodo_event *happened) {
  for (const edit *done; (done = next_edit(&self->past));) {
    repeat_edit(self, done);
    rearm_watches(self);
  }
  bool is_there = reaches_target(&self->past, happened->kind == DODO_EVENT_BEFORE, self->must_stop);
  self->must_stop = false;
  self->observer.quiet = !is_there;
  return is_there;
}

static void follow(debugger *self, const dodo_event *happened) {
  timeline *past = &self->past;
  const dodo_opcode_call *due = happened->kind == DODO_EVENT_BEFORE ? happened->call : NULL;
  switch_game(self, happened->game);
  self->has_run = true;
  if (due) self->thread = due->thread_id;
  if (happened->kind == DODO_EVENT_OPCODE) {
    past->now.opcodes++;
    note_types(self, happened->call);
    if (self->wants_result) show_result(happened);
    self->wants_result = false;
  }
  /* On the way back, only the breakpoint that is gone back to is named. */
  bool is_repeat = past->mode != LIVE;
  bool is_silent = is_repeat && !(past->mode == TO_MOMENT && past->now.moments + 1 == past->target);
  if (hits_breakpoint(self, happened, is_silent))
    self->must_stop |= is_repeat || self->until.kind != UNTIL_END || --self->until.count <= 0;
  if (!is_moment(self, happened)) return;
  past->now.moments++;
  if (!past->start.moments && past->checkpoint_count && due && !is_in_header(due))
    past->start = past->now;
  if (is_repeat ? repeat_moment(self, happened)
                : was_interrupted() || self->must_stop || meets_stop_rule(self, due))
    stop(self, due);
}

static bool hear(void *user, const dodo_event *happened, dodo_error *error) {
  debugger *self = user;
  if (self->quitting) session_exit(self->observer.run, self->failed ? EXIT_FAILED : EXIT_FINE);
  if (!self->restarting && !self->past.must_restore) {
    if (happened->kind < DODO_EVENT_OPCODE && self->past.mode == LIVE) show_event(happened);
    if (self->at_prompt) return true;
    follow(self, happened);
  }
  return (!self->restarting && !self->past.must_restore) ||
         FAIL(error, DODO_MISUSE, "the debugger has left this run");
}

/* ---- The session ---- */

static bool opened(session_observer *observer, dodo_game *game, const char *mission,
                   dodo_error *error) {
  debugger *self = (debugger *)observer;
  uint32_t hears = DODO_HEAR_WORLD | DODO_HEAR(DODO_EVENT_BEFORE) | DODO_HEAR(DODO_EVENT_OPCODE) |
                   DODO_HEAR(DODO_EVENT_FRAME);
  if (!dodo_listen(game, hears, hear, self, error)) return false;
  self->open_games++;
  if (self->at_prompt || self->restarting) return true;
  if (self->open_games == 1) await_interrupt(observer->L, on_interrupt);
  if (!self->game) switch_game(self, game);
  if (!mission) return true;
  buffer line = {0};
  buffer_printf(&line, "Mission: %s", mission);
  print_line(&line);
  return true;
}

/* A game that is over can still be looked at, which matters most after a fault. `failure` is what
 * the session is about to report, if it is known. */
static void stop_at_end(debugger *self, const char *failure) {
  dodo_thread_id faulted;
  const dodo_error *fault = dodo_fault(self->game, &faulted);
  /* Nothing has happened to look at, as when the file could not be loaded. */
  if (!self->has_run && !fault) return;
  self->observer.quiet = failure != NULL;
  if (failure)
    report_lua_error(failure);
  else if (fault)
    report_game_error(fault, self->game);
  self->failed |= failure || fault;
  printf("The game has %s. You can still look at it.\n", failure || fault ? "stopped" : "ended");
  if (faulted) self->thread = faulted;
  self->game_over = true;
  stop(self, NULL);
  self->game_over = false;
  if (!self->breakpoint_count && !self->restarting) self->until = (stop_rule){UNTIL_ANYTHING};
}

static void before_frame(dodo_game *game) {
  add_checkpoint(&the_debugger.past, game);
}

/* Bytecode has come to its end, which is a moment like any other. */
static void reach_end(debugger *self, dodo_game *game, const char *failure) {
  timeline *past = &self->past;
  past->now.moments++;
  if (past->mode == SEEKING_HIT) { /* the search can go no further, so its second pass starts */
    past->target = past->now.moments;
    reaches_target(past, false, false);
    return;
  }
  past->mode = LIVE;
  switch_game(self, game);
  stop_at_end(self, failure);
}

static bool rewinds(dodo_game *game, const char *failure) {
  debugger *self = &the_debugger;
  if (self->restarting) return false;
  if (!self->past.must_restore) reach_end(self, game, failure);
  if (!self->past.must_restore) {
    self->game = NULL; /* so that its closing is no second stop */
    return false;
  }
  dodo_error error;
  if (!restore_checkpoint(&self->past, game, &error))
    session_exit(self->observer.run, report_error(&error));
  self->failed = false;
  rearm_watches(self);
  return true;
}

static void closing(session_observer *observer, dodo_game *game) {
  debugger *self = (debugger *)observer;
  if (game == self->game && !self->at_prompt && !self->quitting && !self->restarting)
    stop_at_end(self, host_failure(observer->L, game));
  if (game == self->game) self->game = NULL;
  dodo_error ignored;
  dodo_listen(game, 0, hear, self, &ignored);
  if (!--self->open_games) await_interrupt(NULL, NULL);
}

static void finished(session_observer *observer, const mission_result *result) {
  debugger *self = (debugger *)observer;
  self->failed |= result->failure != NULL;
  observer->quiet = self->restarting;
  if (self->restarting && observer->L) abandon_file(self); /* a mission's end resets the hook */
}

static bool is_wanted(session_observer *observer, const char *name, size_t size) {
  (void)name;
  (void)size;
  return !((debugger *)observer)->quitting && !((debugger *)observer)->restarting;
}

static bool runs_again(session_observer *observer) {
  debugger *self = (debugger *)observer;
  forget_past(&self->past);
  if (!self->restarting) return false;
  self->restarting = self->failed = self->has_stopped = observer->quiet = false;
  self->shown_early = 0;
  memset(&self->hints, 0, sizeof self->hints);
  for (size_t i = 0; i < self->breakpoint_count; i++) self->breakpoints[i].hits = 0;
  puts("Starting again.");
  return true;
}

session_observer *debugger_observer(bool is_lua, bool has_with) {
  static bytecode_hooks hooks = {before_frame, rewinds};
  the_debugger.is_lua = is_lua;
  the_debugger.has_with = has_with;
  /* With nobody there to press Ctrl-C, an endless loop in Lua must still end. */
  the_debugger.observer = (session_observer){.select = is_wanted,
                                             .opened = opened,
                                             .closing = closing,
                                             .finished = finished,
                                             .hooks = &hooks,
                                             .runs_again = runs_again,
                                             .unlimited = platform_is_terminal(stdin)};
  return &the_debugger.observer;
}
