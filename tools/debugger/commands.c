/* The debugger's commands, and those of them that let the script run on. */
#include "tools/debugger/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *names; /* the first is shown, and any unambiguous start of it will do */
  const char *takes; /* for help; "" if nothing may follow */
  const char *help;
  debug_action *action;
  /* An empty line repeats a command that MOVES. Going back repeats one that CHANGES the game. */
  enum { PLAIN, MOVES, CHANGES } effect;
  int variant; /* for an action that several commands share */
} debug_verb;

/* ---- Running on ---- */

static bool run_until(debugger *self, stop_rule until, const char *count, dodo_error *error) {
  until.count = 1;
  if (*count && !parse_whole(count, 1, INT32_MAX, &until.count, error)) return false;
  self->until = until;
  self->state = RUNNING;
  return true;
}

static bool do_continue(debugger *self, char *words, dodo_error *error) {
  return run_until(self, (stop_rule){UNTIL_BREAKPOINT}, words, error);
}

/* The variant is what to run until. At the first stop `run` has nothing to undo, and what has been
 * set there stays. */
static bool do_run(debugger *self, char *words, dodo_error *error) {
  if (!run_until(self, (stop_rule){self->variant}, words, error)) return false;
  if (self->stop != STOP_FIRST || self->variant == UNTIL_ANYTHING) self->state = RESTARTING;
  return true;
}

/* Running off the end would take the prompt away from someone who holds Enter down. */
static bool can_step(const debugger *self, dodo_error *error) {
  return self->stop != STOP_GAME_OVER ||
         FAIL(error, DODO_MISUSE,
              "this game is over; run starts again, and continue or quit leaves it");
}

static bool do_until(debugger *self, char *words, dodo_error *error) {
  return can_step(self, error) && do_break(self, words, error) &&
         run_until(self, (stop_rule){UNTIL_BREAKPOINT}, "", error);
}

/* The variants of do_step are sets of these. */
enum { OWN_THREAD = 1, BY_OPCODE = 2, OUT_OF_GOSUB = 4 };

static bool do_step(debugger *self, char *words, dodo_error *error) {
  dodo_thread thread = {0};
  bool leaves = self->variant & OUT_OF_GOSUB;
  if (!can_step(self, error)) return false;
  find_thread(self, self->thread, &thread);
  if (leaves && !thread.depth) return FAIL(error, DODO_MISUSE, "this thread is not inside a GOSUB");
  stop_rule until = {self->variant & OWN_THREAD ? UNTIL_NEXT : UNTIL_STEP, 1,
                     self->variant & BY_OPCODE, self->thread, thread.depth - leaves};
  return run_until(self, until, words, error);
}

static bool do_frame(debugger *self, char *words, dodo_error *error) {
  if (!can_step(self, error)) return false;
  int64_t frames = 1;
  if (words[strspn(words, "-0123456789")]) {
    double ms = round(parse_duration(words));
    if (ms < 1 || ms > INT32_MAX)
      return FAIL(error, DODO_MISUSE, "expected a count of frames, or a time such as 500ms or 30s");
    frames = ((int64_t)ms - 1) / dodo_game_options(self->game).frame_ms + 1;
  } else if (*words && !parse_whole(words, 1, INT32_MAX, &frames, error)) {
    return false;
  }
  self->until = (stop_rule){UNTIL_FRAME, dodo_frame(self->game) + frames};
  self->state = RUNNING;
  return true;
}

/* This exits at once, since a Lua mission could catch an error and carry on. If the game is over,
 * an error may still have to be reported, so the session is left to finish by itself. */
static bool do_quit(debugger *self, char *words, dodo_error *error) {
  (void)words, (void)error;
  self->state = QUITTING;
  if (self->stop != STOP_GAME_OVER) session_exit(self->observer.run, self->exit_status);
  return true;
}

/* ---- The tables ---- */

static debug_action do_info, do_help;

static const debug_verb verbs[] = {
    {"step s", "[N]", "run N lines, of whichever thread", do_step, MOVES},
    {"next n", "[N]", "run N of this thread's, over a GOSUB", do_step, MOVES, OWN_THREAD},
    {"stepi si", "[N]", "step by opcodes, not lines", do_step, MOVES, BY_OPCODE},
    {"nexti ni", "[N]", "next by opcodes, not lines", do_step, MOVES, OWN_THREAD | BY_OPCODE},
    {"finish", "", "run until this GOSUB returns", do_step, MOVES,
     OWN_THREAD | BY_OPCODE | OUT_OF_GOSUB},
    {"frame f", "[N|TIME]", "run N frames, or a time such as 30s", do_frame, MOVES},
    {"continue c", "[N]", "run until the Nth breakpoint, or the end", do_continue, MOVES},
    {"until u advance", "WHERE", "run until there: tbreak, then continue", do_until, PLAIN,
     BREAK_ONCE},
    {"back rs reverse-step", "[N]", "undo N steps", do_back, MOVES},
    {"reverse-continue rc", "", "go back to the last breakpoint or change", do_reverse_continue,
     MOVES},
    {"run r", "[N]", "read the file again, start it, and continue", do_run, PLAIN,
     UNTIL_BREAKPOINT},
    {"start starti", "", "the same, but stop before the first opcode", do_run, PLAIN,
     UNTIL_ANYTHING},
    {"break b catch", "[WHERE] [if TEST]", "stop at a label, line, 0xOFFSET, opcode or event",
     do_break},
    {"tbreak", "[WHERE] [if TEST]", "stop there once", do_break, PLAIN, BREAK_ONCE},
    {"watch", "VARIABLE [if TEST]", "stop when name, $2, &8, 0@ or flag changes", do_break, PLAIN,
     WATCH},
    {"delete d", "[N...]", "remove these breakpoints, or all", do_change, PLAIN, REMOVE},
    {"disable dis", "[N...]", "ignore these breakpoints, or all", do_change, PLAIN, DISABLE},
    {"enable", "[N...]", "heed them again", do_change, PLAIN, ENABLE},
    {"print p", "VARIABLE", "show a variable and its bits, or a Lua expression", do_print},
    {"set", "VARIABLE = VALUE", "change a variable", do_set, CHANGES},
    {"list l", "[WHERE]", "show the code, here or elsewhere; again for more", do_list},
    {"disassemble x", "[WHERE]", "show the bytecode, here or elsewhere", do_disassemble},
    {"explain", "[OPCODE]", "say what this opcode does, or another", do_explain},
    {"backtrace bt where", "", "show where each GOSUB will return", do_backtrace},
    {"thread t", "[N]", "look at another thread", do_thread},
    {"fire", "[X,Y,Z] [at TARGET]", "fire a rocket at a point or an aircraft", do_fire, CHANGES},
    {"lua eval", "CODE", "run Lua, with the game as `game`", do_lua},
    {"info i show", "TOPIC", "show one of the topics below", do_info},
    {"help h ?", "[COMMAND]", "show this list, or one line of it", do_help},
    {"quit q exit kill", "", "leave the debugger", do_quit},
    {0}};

static const debug_verb topics[] = {
    {"threads", "", "the threads, in running order", info_threads},
    {"flag registers", "", "this thread's condition flag, and its ANDOR", info_flag},
    {"locals", "", "this thread's locals and timers", info_locals},
    {"globals variables", "", "the globals that have a name or are not 0", info_globals},
    {"planes aircraft rockets", "", "the flights, the aircraft and the rockets", info_planes},
    {"entities stage", "[KIND]", "the chars, cars, objects, pickups and blips", info_entities},
    {"bytes", "", "what each byte of this instruction means", info_bytes},
    {"breakpoints b watchpoints", "", "the breakpoints and watchpoints", info_breakpoints},
    {0}};

/* What to do in place of gdb's commands that are not here. */
static const struct {
  const char *names, *advice;
} absent[] = {{"record reverse-next rn reverse-finish",
               "back and reverse-continue go back, and need no record"},
              {"display", "every stop shows the variables that have changed"},
              {"clear", "delete takes a number from info breakpoints"},
              {"condition ignore", "use break WHERE if TEST, or continue N"},
              {"up down", "backtrace shows each GOSUB, and they all share their locals"}};

static int name_size(const char *names) {
  return (int)strcspn(names, " ");
}

/* With `in_part`, the start of a name will do. */
static bool has_name(const char *names, const char *typed, bool in_part) {
  for (const char *at = names; *at; at += name_size(at), at += *at == ' ')
    if (strncmp(at, typed, strlen(typed)) == 0 && (in_part || (int)strlen(typed) == name_size(at)))
      return true;
  return false;
}

static void suggest_verb(const debug_verb *table, const char *typed, dodo_error *error) {
  char names[COUNT(verbs)][24];
  suggestion nearest = {typed};
  for (const debug_verb *verb = table; verb->names; verb++) {
    snprintf(names[verb - table], sizeof *names, "%.*s", name_size(verb->names), verb->names);
    suggestion_offer(&nearest, names[verb - table]);
  }
  suggestion_append(&nearest, error);
}

static const debug_verb *find_verb(const debug_verb *table, char *typed, dodo_error *error) {
  if (*typed != '/') typed[strcspn(typed, "/")] = 0; /* gdb's formats, as in p/x, change nothing */
  for (char *at = typed; *at; at++) *at = name_lower(*at);
  const debug_verb *started = NULL;
  int starts = 0;
  for (const debug_verb *verb = table; verb->names; verb++) {
    if (has_name(verb->names, typed, false)) return verb;
    /* `ste` is step, although stepi starts so too. */
    if (verb->effect == MOVES && verb->variant & BY_OPCODE && *verb->takes) continue;
    if (has_name(verb->names, typed, true) && !starts++) started = verb;
  }
  if (starts == 1) return started;
  for (const debug_verb *topic = topics; topic->names && !starts; topic++)
    if (has_name(topic->names, typed, false)) return topic; /* so `info` can be left out */
  error_set(error, DODO_MISUSE, "%s %s '%.40s' (help lists them)", starts ? "ambiguous" : "unknown",
            table == verbs ? "command" : "topic", typed);
  size_t i = 0;
  while (i < COUNT(absent) && !has_name(absent[i].names, typed, false)) i++;
  if (i < COUNT(absent))
    error_append(error, "; %s", absent[i].advice);
  else
    suggest_verb(table, typed, error);
  return NULL;
}

static const debug_verb *run_command(debugger *self, const debug_verb *table, char *words,
                                     dodo_error *error) {
  const debug_verb *verb = find_verb(table, take_word(&words), error);
  if (!verb) return NULL;
  self->variant = verb->variant;
  bool needs_words = *verb->takes && *verb->takes != '[';
  if (*words ? *verb->takes : !needs_words) return verb->action(self, words, error) ? verb : NULL;
  error_set(error, DODO_MISUSE, "%.*s takes %s: %s", name_size(verb->names), verb->names,
            needs_words ? verb->takes : "nothing more", verb->help);
  if (verb->action == do_info) error_set(error, DODO_MISUSE, "info takes a topic: see help info");
  return NULL;
}

static bool do_info(debugger *self, char *words, dodo_error *error) {
  return run_command(self, topics, words, error);
}

static void show_help(const debug_verb *verb, const char *prefix) {
  char usage[48];
  int size = name_size(verb->names);
  snprintf(usage, sizeof usage, "%s%.*s %s", prefix, size, verb->names, verb->takes);
  printf("%-26s %s", usage, verb->help);
  if (verb->names[size] && !*prefix) printf(" (%s)", verb->names + size + 1);
  putchar('\n');
}

static bool do_help(debugger *self, char *words, dodo_error *error) {
  (void)self;
  const debug_verb *only = NULL;
  if (*words && !(only = find_verb(verbs, take_word(&words), error))) return false;
  for (const debug_verb *verb = verbs; verb->names; verb++)
    if (!only || verb == only) show_help(verb, "");
  for (const debug_verb *topic = topics; topic->names; topic++)
    if (!only || only == topic || only->action == do_info) show_help(topic, "info ");
  if (only) return true;
  puts("A TEST is a comparison, such as $count >= 3 or flag == true.\n"
       "An empty line repeats a command that runs the script. Ctrl-C stops the script.");
  return true;
}

void repeat_edit(debugger *self, const edit *done) {
  dodo_thread_id shown = self->thread;
  dodo_error ignored; /* any failure was reported the first time */
  char *words = copy_text(done->command);
  self->thread = done->thread;
  self->state = AT_PROMPT;
  if (words) run_command(self, verbs, words, &ignored);
  self->state = RUNNING;
  self->thread = shown;
  free(words);
}

void prompt(debugger *self) {
  char *line = read_command();
  bool was_interrupted = take_interrupt();
  if (!line && !was_interrupted) do_quit(self, NULL, NULL);
  if (!line) return;
  line += strspn(line, BLANKS);
  for (size_t size = strlen(line); size && strchr(BLANKS, line[size - 1]);) line[--size] = 0;
  if (*line == '#' || (!*line && !self->last_command.size)) return;
  if (*line) buffer_clear(&self->last_command);
  buffer_text(&self->last_command, line);
  dodo_error error = {DODO_NO_MEMORY, "out of memory"};
  char *words = copy_text(buffer_string(&self->last_command));
  const debug_verb *verb = words ? run_command(self, verbs, words, &error) : NULL;
  free(words);
  if (verb && verb->effect == CHANGES) add_edit(self, buffer_string(&self->last_command));
  if (!verb || verb->effect != MOVES) buffer_clear(&self->last_command);
  fflush(stdout);
  if (!verb) report_error(&error);
  /* Lua can close the game from under the prompt. */
  if (!self->game && self->state == AT_PROMPT) self->state = RUNNING;
}
