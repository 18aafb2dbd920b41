/* The debugger's commands, and those of them that let the script run on. */
#include "tools/debugger/debugger.h"

typedef struct {
  const char *name, *aliases; /* any unambiguous start of one will do */
  const char *takes;          /* "" if nothing may follow; "[N]" is read into `count` */
  const char *help;
  debug_action *action;
  unsigned traits;
} debug_verb;

/* ---- Running on ---- */

static bool run_until(debugger *self, stop_rule until) {
  self->until = until;
  self->state = RUNNING;
  return true;
}

static bool do_continue(debugger *self) {
  return run_until(self, (stop_rule){UNTIL_BREAKPOINT, self->count});
}

static bool do_until(debugger *self) {
  return do_break(self) && do_continue(self);
}

/* At the first stop `run` has nothing to undo, and what has been set there stays. */
static bool do_run(debugger *self) {
  bool pauses = self->traits & PAUSES;
  self->until = (stop_rule){pauses ? UNTIL_ANYTHING : UNTIL_BREAKPOINT, self->count};
  self->state = pauses || self->stop != STOP_FIRST ? RESTARTING : RUNNING;
  return true;
}

static bool do_step(debugger *self) {
  dodo_thread thread = thread_of(self, self->thread);
  int depth = thread.depth + thread.cleo_calls - (self->traits & OUT_OF_CALL ? 1 : 0);
  if (depth < 0) return REFUSE(self, "this thread is not inside a GOSUB or a CLEO_CALL");
  return run_until(self, (stop_rule){self->traits & OWN_THREAD ? UNTIL_NEXT : UNTIL_STEP,
                                     self->count, self->traits & BY_OPCODE, self->thread, depth});
}

static bool do_frame(debugger *self) {
  int64_t frames = 1;
  if (self->words[strspn(self->words, "-0123456789")]) {
    double ms = round(parse_duration(self->words));
    if (ms < 1 || ms > INT32_MAX)
      return REFUSE(self, "expected a count of frames, or a time such as 500ms or 30s");
    frames = ((int64_t)ms - 1) / dodo_game_options(self->game).frame_ms + 1;
  } else if (*self->words && !parse_whole(self, self->words, 1, INT32_MAX, &frames)) {
    return false;
  }
  return run_until(self, (stop_rule){UNTIL_FRAME, dodo_frame(self->game) + frames});
}

/* This exits at once, since a Lua mission could catch an error and carry on. If the game is over,
 * an error may still have to be reported, so the session is left to finish by itself. */
static bool do_quit(debugger *self) {
  self->state = QUITTING;
  if (self->stop != STOP_GAME_OVER) session_exit(self->observer.run, self->exit_status);
  return true;
}

/* ---- The tables ---- */

static debug_action do_info, do_help;

enum { STEP = REPEATS | STEPS, NEXT = STEP | OWN_THREAD };

static const debug_verb verbs[] = {
    {"step", "s", "[N]", "run N lines, of whichever thread", do_step, STEP},
    {"next", "n", "[N]", "run N of this thread's, over a call", do_step, NEXT},
    {"stepi", "si", "[N]", "step by opcodes, not lines", do_step, STEP | BY_OPCODE},
    {"nexti", "ni", "[N]", "next by opcodes, not lines", do_step, NEXT | BY_OPCODE},
    {"finish", "", "", "run until this call returns", do_step, NEXT | BY_OPCODE | OUT_OF_CALL},
    {"frame", "f", "[N|TIME]", "run N frames, or a time such as 30s", do_frame, STEP},
    {"continue", "c", "[N]", "run until the Nth breakpoint, or the end", do_continue, REPEATS},
    {"until", "u advance", "WHERE", "run until there: tbreak, then continue", do_until,
     STEPS | ONCE},
    {"back", "rs reverse-step", "[N]", "undo N steps", do_back, REPEATS},
    {"reverse-continue", "rc", "", "go back to the last breakpoint or change", do_reverse_continue,
     REPEATS},
    {"run", "r", "[N]", "read the file again, start it, and continue", do_run},
    {"start", "starti", "", "the same, but stop before the first opcode", do_run, PAUSES},
    {"break", "b catch", "[WHERE] [if TEST]", "stop at a label, line, 0xOFFSET, opcode or event",
     do_break},
    {"tbreak", "", "[WHERE] [if TEST]", "stop there once", do_break, ONCE},
    {"watch", "", "VARIABLE [if TEST]", "stop when name, $2, &8, 0@ or flag changes", do_break,
     WATCHES},
    {"delete", "d", "[N...]", "remove these breakpoints, or all", do_change, REMOVES},
    {"disable", "dis", "[N...]", "ignore these breakpoints, or all", do_change, DISABLES},
    {"enable", "", "[N...]", "heed them again", do_change},
    {"print", "p", "VARIABLE", "show a variable and its bits, or a Lua expression", do_print},
    {"set", "", "VARIABLE = VALUE", "change a variable", do_set, EDITS},
    {"list", "l", "[WHERE]", "show the code, here or elsewhere; again for more", do_list},
    {"disassemble", "x", "[WHERE]", "show the bytecode, here or elsewhere", do_disassemble},
    {"explain", "", "[OPCODE]", "say what this opcode does, or another", do_explain},
    {"backtrace", "bt where", "", "show where each GOSUB will return", do_backtrace},
    {"thread", "t", "[N|NAME]", "look at another thread", do_thread},
    {"fire", "", "[X,Y,Z] [at TARGET]", "fire a rocket at a point or an aircraft", do_fire, EDITS},
    {"lua", "eval", "CODE", "run Lua, with the game as `game`", do_lua},
    {"info", "i show", "TOPIC", "show one of the topics below", do_info},
    {"help", "h ?", "[COMMAND]", "show this list, or one line of it", do_help},
    {"quit", "q exit kill", "", "leave the debugger", do_quit},
    {0}};

static const debug_verb topics[] = {
    {"threads", "", "", "the threads, in running order", info_threads},
    {"flag", "registers", "", "this thread's condition flag, and its ANDOR", info_flag},
    {"locals", "", "", "this thread's locals and timers", info_locals},
    {"globals", "variables", "", "the globals that have a name or are not 0", info_globals},
    {"planes", "aircraft rockets", "", "the flights, the aircraft and the rockets", info_planes},
    {"entities", "stage", "[KIND]", "the chars, cars, objects, pickups and blips", info_entities},
    {"bytes", "", "", "what each byte of this instruction means", info_bytes},
    {"breakpoints", "b watchpoints", "", "the breakpoints and watchpoints", info_breakpoints},
    {0}};

/* Some of gdb's commands that are not here, and what to do in their place. */
static const char *const absent[][2] = {
    {"record reverse-next rn reverse-finish",
     "back and reverse-continue go back, and need no record"},
    {"display", "every stop shows the variables that have changed"},
    {"clear", "delete takes a number from info breakpoints"},
    {"condition ignore", "use break WHERE if TEST, or continue N"},
    {"up down", "backtrace shows each GOSUB, and they all share their locals"}};

/* Spaces separate the names. With `in_part`, the start of one will do. */
static bool has_name(const char *names, const char *typed, bool in_part) {
  for (const char *at = names; *at; at += strcspn(at, " "), at += *at == ' ')
    if (!strncmp(at, typed, strlen(typed)) && (in_part || strlen(typed) == strcspn(at, " ")))
      return true;
  return false;
}

static bool is_called(const debug_verb *verb, const char *typed, bool in_part) {
  return has_name(verb->name, typed, in_part) || has_name(verb->aliases, typed, in_part);
}

/* Takes the first of the words. */
static const debug_verb *take_verb(debugger *self, const debug_verb *table) {
  char *typed = take_word(&self->words);
  if (*typed != '/') typed[strcspn(typed, "/")] = 0; /* gdb's formats, as in p/x, change nothing */
  for (char *at = typed; *at; at++) *at = name_lower(*at);
  const debug_verb *started = NULL;
  suggestion nearest = {typed};
  int starts = 0;
  for (const debug_verb *verb = table; verb->name; verb++) {
    if (is_called(verb, typed, false)) return verb;
    suggestion_offer(&nearest, verb->name);
    if (verb->traits & BY_OPCODE && *verb->takes) continue; /* `ste` is step, and not stepi */
    if (is_called(verb, typed, true) && !starts++) started = verb;
  }
  if (starts == 1) return started;
  for (const debug_verb *topic = topics; topic->name && !starts; topic++)
    if (is_called(topic, typed, false)) return topic; /* so `info` can be left out */
  error_set(&self->error, DODO_MISUSE, "%s %s '%.40s' (help lists them)",
            starts ? "ambiguous" : "unknown", table == verbs ? "command" : "topic", typed);
  size_t i = 0;
  while (i < COUNT(absent) && !has_name(absent[i][0], typed, false)) i++;
  if (i < COUNT(absent))
    error_append(&self->error, "; %s", absent[i][1]);
  else
    suggestion_append(&nearest, &self->error);
  return NULL;
}

static bool run_verb(debugger *self, const debug_verb *table) {
  const debug_verb *verb = take_verb(self, table);
  if (!verb) return false;
  bool needs_words = *verb->takes && *verb->takes != '[';
  if (!*self->words && verb->action == do_info)
    return REFUSE(self, "info takes a topic: see help info");
  if (*self->words ? !*verb->takes : needs_words)
    return REFUSE(self, "%s takes %s: %s", verb->name, needs_words ? verb->takes : "nothing more",
                  verb->help);
  /* Running off the end would take the prompt away from someone who holds Enter down. */
  if (verb->traits & STEPS && self->stop == STOP_GAME_OVER)
    return REFUSE(self, "this game is over; run starts again, and continue or quit leaves it");
  self->traits = verb->traits;
  self->count = 1;
  bool has_count = *self->words && !strcmp(verb->takes, "[N]");
  if (has_count && !parse_whole(self, self->words, 1, INT32_MAX, &self->count)) return false;
  return verb->traits & EDITS ? make_edit(self, verb->action) : verb->action(self);
}

static bool do_info(debugger *self) {
  return run_verb(self, topics);
}

static void show_help(const debug_verb *verb, const char *prefix) {
  int width = printf("%s%s %s", prefix, verb->name, verb->takes);
  printf("%*s %s", width < 26 ? 26 - width : 0, "", verb->help);
  printf(*verb->aliases && !*prefix ? " (%s)\n" : "\n", verb->aliases);
}

static bool do_help(debugger *self) {
  const debug_verb *only = NULL;
  if (*self->words && !(only = take_verb(self, verbs))) return false;
  for (const debug_verb *verb = verbs; verb->name; verb++)
    if (!only || verb == only) show_help(verb, "");
  for (const debug_verb *topic = topics; topic->name; topic++)
    if (!only || only == topic || only->action == do_info) show_help(topic, "info ");
  if (only) return true;
  puts("A TEST is a comparison, such as $count >= 3 or flag == true.\n"
       "An empty line repeats a command that runs the script. Ctrl-C stops the script.");
  return true;
}

void prompt(debugger *self) {
  char *line = read_command();
  if (!take_interrupt() && !line) do_quit(self);
  if (!line || *line == '#' || (!*line && !*self->last_line.text)) return;
  phrase again = self->last_line;
  if (*line) SET_TEXT(self->last_line.text, line);
  self->words = *line ? line : again.text;
  bool ok = run_verb(self, verbs);
  self->words = NULL;
  if (!ok || !(self->traits & REPEATS)) *self->last_line.text = 0;
  fflush(stdout);
  if (!ok) report_error(&self->error);
  /* Lua can close the game from under the prompt. */
  if (!self->game && self->state == AT_PROMPT) self->state = RUNNING;
}
