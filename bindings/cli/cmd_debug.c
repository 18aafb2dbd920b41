/* dodo debug: when to stop. */
#include "bindings/cli/session_flags.h"
#include "bindings/debugger/debug.h"
#include "bindings/report/trace.h"
#include "bindings/runner/playback.h"
#include "runtime/base/platform.h"

#include <stdlib.h>

typedef struct debugged_game {
  debugger *self;
  dodo_game *game;
  struct debugged_game *next;
} debugged_game;

/* Too large for the stack, and the hook for Ctrl-C has no other way to reach it. */
static debugger the_debugger;

static void on_interrupt(lua_State *L, lua_Debug *where);

static void stop(debugger *self, const opcode_call *due) {
  self->due = due;
  if (!thread_find(self->game, self->thread))
    self->thread = thread_refer(thread_next(self->game, NULL));
  show_changes(self);
  show_stop(self);
  self->at_prompt = true;
  self->listed = 0;
  for (self->resumed = false; !self->resumed;) {
    await_interrupt(self->observer.L, on_interrupt);
    prompt(self);
  }
  await_interrupt(self->observer.L, on_interrupt);
  self->at_prompt = self->must_stop = false;
  bool is_stepping = self->until.kind == UNTIL_STEP || self->until.kind == UNTIL_NEXT;
  self->wants_result = due && is_stepping;
  const script_thread *shown = self->game ? shown_code(self) : NULL;
  self->shown_early = thread_refer(due && due->thread == shown ? NULL : shown);
  self->due = NULL;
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
static bool is_in_header(const debugger *self, const opcode_call *call) {
  if (!call->instruction) return false;
  code_place place = game_place(self->game, call->thread);
  return place.offset < place.layout->code_at;
}

static bool reaches_goal(debugger *self, const event *happened) {
  goal *until = &self->until;
  if (until->kind == UNTIL_FRAME) return dodo_frame(self->game) >= until->count;
  if (happened->kind != EVENT_BEFORE) return until->kind == UNTIL_ANYTHING;
  if (until->kind == UNTIL_END || is_in_header(self, happened->call)) return false;
  const script_thread *shown = thread_find(self->game, self->shown_early);
  if (shown && shown == happened->call->thread) { /* to stop here would be to stand still */
    self->shown_early = thread_refer(NULL);
    self->wants_result = until->kind != UNTIL_RETURN;
    return false;
  }
  bool is_tied = until->kind == UNTIL_NEXT || until->kind == UNTIL_RETURN;
  const script_thread *own = is_tied ? thread_find(self->game, until->thread) : NULL;
  if (own && (own != happened->call->thread || own->depth > until->depth)) return false;
  if (own) until->depth = own->depth;
  return --until->count <= 0;
}

/* Lua's results, and a condition's within a chain, show in no variable. */
static void show_result(const debugger *self, const event *happened) {
  const opcode_call *call = happened->call;
  buffer line = {0};
  if (!call->instruction) {
    buffer_text(&line, "  ran ");
    trace_describe(&line, self->game, happened);
    say(&line);
  } else if (call->op->flags & OP_CONDITION) {
    printf("  the condition is %s\n", call->result ? "true" : "false");
  }
}

/* As in gdb, what an instruction does stops the script before the next one; and what the world
 * does, as the next frame opens. Only Lua may have neither to come. */
static bool is_resting_place(const debugger *self, const event *happened) {
  if (happened->kind >= EVENT_OPCODE) return happened->kind != EVENT_OPCODE;
  const script_thread *running = game_current_thread(self->game);
  return happened->frame == dodo_frame(self->game) && (!running || running->resume);
}

static void turn_to(debugger *self, dodo_game *game) {
  if (self->game == game) return;
  self->game = game;
  self->thread = thread_refer(NULL);
  remember_values(self);
  rearm_watches(self);
}

static bool hear(void *user, const event *happened, dodo_error *error) {
  (void)error;
  const debugged_game *heard = user;
  debugger *self = heard->self;
  if (self->leaving) session_exit(self->observer.run, self->failed ? EXIT_FAILED : EXIT_FINE);
  /* The session prints texts and packages itself. */
  if (happened->kind < EVENT_TEXT) {
    buffer line = {0};
    trace_time(&line, happened->time);
    trace_describe(&line, heard->game, happened);
    say(&line);
  }
  if (self->at_prompt) return true;
  turn_to(self, heard->game);
  const opcode_call *call = happened->kind == EVENT_BEFORE ? happened->call : NULL;
  if (happened->kind == EVENT_BEFORE) self->thread = thread_refer(happened->call->thread);
  if (happened->kind == EVENT_OPCODE) {
    note_types(self, happened->call);
    if (self->wants_result) show_result(self, happened);
    self->wants_result = false;
  }
  if (hits_breakpoint(self, happened))
    self->must_stop |= self->until.kind != UNTIL_END || --self->until.count <= 0;
  if (!is_resting_place(self, happened)) return true;
  if (was_interrupted() || self->must_stop || reaches_goal(self, happened)) stop(self, call);
  return true;
}

static bool opened(session_observer *observer, dodo_game *game, const char *mission,
                   dodo_error *error) {
  debugger *self = (debugger *)observer;
  debugged_game *heard = malloc(sizeof *heard);
  if (!heard) return FAIL_MEMORY(error);
  unsigned mask = HEAR_WORLD | HEAR(EVENT_BEFORE) | HEAR(EVENT_OPCODE) | HEAR(EVENT_FRAME);
  if (!game_listen(game, mask, hear, heard, error)) {
    free(heard);
    return false;
  }
  *heard = (debugged_game){self, game, self->games};
  self->games = heard;
  if (self->at_prompt) return true;
  if (!heard->next) await_interrupt(observer->L, on_interrupt);
  if (!self->game) turn_to(self, game);
  if (!mission) return true;
  buffer line = {0};
  buffer_printf(&line, "Mission: %s", mission);
  say(&line);
  return true;
}

/* A game that is over can still be looked at, which matters most after a fault. */
static void stop_at_end(debugger *self) {
  const dodo_error *fault = game_fault(self->game);
  /* Nothing has happened to look at, as when the file could not be loaded. */
  if (self->until.kind == UNTIL_ANYTHING && !fault) return;
  const char *failure = host_failure(self->observer.L, self->game);
  /* In these two cases the session is sure to tell the same again. */
  self->observer.quiet = failure || (fault && self->is_bytecode);
  if (failure)
    report_lua_error(failure);
  else if (fault)
    report_game_error(fault, self->game);
  self->failed |= failure || fault;
  printf("The game has %s. You can still look at it.\n", failure || fault ? "stopped" : "ended");
  if (game_fault_thread(self->game)) self->thread = thread_refer(game_fault_thread(self->game));
  self->game_over = true;
  stop(self, NULL);
  self->game_over = false;
  if (!self->breakpoint_count) self->until = (goal){UNTIL_ANYTHING};
}

static void closing(session_observer *observer, dodo_game *game) {
  debugger *self = (debugger *)observer;
  if (game == self->game && !self->at_prompt && !self->leaving) stop_at_end(self);
  if (game == self->game) self->game = NULL;
  debugged_game **link = &self->games;
  while ((*link)->game != game) link = &(*link)->next;
  debugged_game *heard = *link;
  *link = heard->next;
  dodo_error ignored;
  game_listen(game, 0, hear, heard, &ignored);
  free(heard);
  if (!self->games) await_interrupt(NULL, NULL);
}

static void finished(session_observer *observer, const mission_result *result) {
  ((debugger *)observer)->failed |= result->failure != NULL;
  observer->quiet = false;
}

static bool is_wanted(session_observer *observer, const char *name, size_t size) {
  (void)name;
  (void)size;
  return !((debugger *)observer)->leaving;
}

static int run(const invocation *call) {
  debugger *self = &the_debugger;
  /* With nobody there to press Ctrl-C, an endless loop in Lua must still end. */
  self->observer = (session_observer){.select = is_wanted,
                                      .opened = opened,
                                      .closing = closing,
                                      .finished = finished,
                                      .unlimited = platform_is_terminal(stdin)};
  self->is_bytecode = playback_is_bytecode(call->arguments[0]);
  return session_main(call, &self->observer);
}

static const command_flag flags[] = {BYTECODE_FLAGS, {0}};

const command debug_command = {
    .name = "debug",
    .usage = "FILE [-- ARG...]",
    .summary = "Step through a script, with breakpoints",
    .details = "FILE is a .lua, .scm, .cs or .sasm. The commands have gdb's names: type help at "
               "the prompt. They can also come from a pipe.",
    .example = "dodo debug scripts/lessons/4-conditions.sasm\n"
               "printf 'break hit\\ncontinue\\ninfo planes\\n' | dodo debug scripts/sam.lua",
    .flags = flags,
    .game_flags = "*",
    .min_arguments = 1,
    .max_arguments = 1,
    .takes_rest = true,
    .run = run};
