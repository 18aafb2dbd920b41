/* dodo test: finds the tests, and runs each whatever became of the last. */
#include "runtime/dodo_engine.h"
#include "tools/cli/command.h"
#include "tools/report/coverage.h"
#include "tools/runner/scoreboard.h"

typedef struct {
  session_observer observer; /* first, so that its callbacks can find the rest */
  const invocation *call;
  session lua;
  scoreboard board;
  coverage *covered;    /* or NULL */
  size_t found, chosen; /* tests; the first also counts those that were not asked for */
  int line;             /* of the one mission to run in the present file, or 0 */
} runner;

static bool passes_filter(const invocation *call, const char *name) {
  for (int i = 0; i < call->flag_count; i++)
    if (strcmp(call->flag_names[i], "filter") == 0 && name_contains(name, call->flag_values[i]))
      return true;
  return !flag_value(call, "filter");
}

static bool has_given_up(const runner *self) {
  return self->board.total.failed && flag_value(self->call, "fail-fast");
}

static bool select_test(session_observer *observer, const mission_result *test) {
  runner *self = (runner *)observer;
  self->found++;
  if (has_given_up(self) || !passes_filter(self->call, test->name) ||
      (self->line && (self->line < test->line || self->line > test->last_line)))
    return false;
  self->chosen++;
  if (!flag_value(self->call, "list")) return true;
  print_line(stdout, test->line ? "%s:%d: %s" : "%s", self->board.path, test->line, test->name);
  return false;
}

static void finish_test(session_observer *observer, const mission_result *result) {
  scoreboard_add(&((runner *)observer)->board, result);
}

static bool open_game(session_observer *observer, dodo_game *game, UNUSED const char *mission,
                      dodo_error *error) {
  return coverage_attach(((runner *)observer)->covered, game, error);
}

static void close_game(session_observer *observer, dodo_game *game) {
  coverage_detach(((runner *)observer)->covered, game);
}

/* A file or folder as one test; `error` is NULL if it passed. */
static void score_whole(runner *self, const dodo_error *error) {
  mission_result result = whole_file_result(self->board.path, error ? error->message : NULL);
  scoreboard_add(&self->board, &result);
}

static void run_file(runner *self, const char *path) {
  if (has_given_up(self)) return;
  size_t found = self->found, tried = self->chosen + self->board.total.failed;
  mission_result whole = whole_file_result(path, NULL);
  dodo_error error;
  scoreboard_begin_file(&self->board, path);
  if (!dodo_is_vector(path)) {
    if (session_run(&self->lua, path) == EXIT_FINE && self->found == found)
      report_warning(path, "the file has no test; each call of dodo.mission is one");
  } else if (select_test(&self->observer, &whole)) {
    buffer text = {0};
    bool passed =
        file_read(path, &text, &error) &&
        dodo_run_vector(NULL, &(dodo_file){path, buffer_string(&text), text.size}, &error);
    buffer_free(&text);
    score_whole(self, passed ? NULL : &error);
  }
  if (self->line && self->chosen + self->board.total.failed == tried) {
    (void)FAIL_AT(&error, path, self->line, DODO_MISUSE,
                  "no mission is at this line; --list shows where they are");
    score_whole(self, &error);
  }
  scoreboard_end_file(&self->board);
}

static bool run_if_test(void *user, const char *path, UNUSED entry_kind kind,
                        UNUSED dodo_error *error) {
  if (name_ends_with(path, "_test.lua") || name_ends_with(path, "_spec.lua") ||
      dodo_is_vector(path))
    run_file(user, path);
  return true;
}

static void fail_folder(void *user, const char *folder, const dodo_error *error) {
  runner *self = user;
  scoreboard_begin_file(&self->board, *folder ? folder : ".");
  score_whole(self, error);
  scoreboard_end_file(&self->board);
}

/* The line of an argument like "pier_test.lua:12", or 0. A file with that very name comes first. */
static int line_of(const char *argument) {
  const char *colon = strrchr(argument, ':');
  uint32_t line = 0;
  if (!colon || !parse_digits(colon + 1, strlen(colon + 1), 10, &line)) return 0;
  return line <= INT32_MAX && platform_kind(argument) == ENTRY_MISSING ? (int)line : 0;
}

static void run_argument(runner *self, const char *argument) {
  disk_path path = path_in("", argument);
  self->line = line_of(path.text);
  if (self->line) *strrchr(path.text, ':') = 0;
  dodo_error error;
  folder_visitor visitor = {run_if_test, self, .skip = fail_folder};
  if (platform_kind(argument) != ENTRY_FOLDER)
    run_file(self, path.text);
  else if (!folder_walk(strcmp(argument, ".") == 0 ? "" : argument, &visitor, &error))
    fail_folder(self, argument, &error);
}

static bool check_paths(const invocation *call, dodo_error *error) {
  for (int i = 0; i < call->argument_count; i++) {
    if (platform_kind(call->arguments[i]) != ENTRY_MISSING || line_of(call->arguments[i])) continue;
    (void)FAIL_AT(error, call->arguments[i], 0, DODO_NO_FILE, "there is no such file or folder");
    platform_explain_backslash(call->arguments[i], error);
    return false;
  }
  return true;
}

static int run(const invocation *call) {
  dodo_error error;
  runner self = {{.select = select_test,
                  .opened = open_game,
                  .closing = close_game,
                  .finished = finish_test,
                  .testing = true,
                  .quiet = true},
                 call};
  if (!check_paths(call, &error) ||
      !scoreboard_open(&self.board, flag_value(call, "format"), &error) ||
      !session_from_flags(&self.lua, call, &self.observer, &error))
    return report_error(&error);
  if (!flag_value(call, "list") &&
      !coverage_open(&self.covered, flag_output(call, "coverage"), &error))
    return session_finish(&self.lua, report_error(&error));
  if (!call->argument_count) run_argument(&self, ".");
  for (int i = 0; i < call->argument_count; i++) run_argument(&self, call->arguments[i]);
  session_finish(&self.lua, EXIT_FINE);
  if (!self.chosen && !self.board.total.failed) {
    error_set(&error, DODO_FAULT, "no tests found");
    if (self.found)
      error_append(&error, " whose name holds '%s', out of %zu", flag_value(call, "filter"),
                   self.found);
    else
      error_append(&error, "; in a folder, test files are named *_test.lua, *_spec.lua or *.vec");
    report_error(&error);
  }
  if (flag_value(call, "list") && !self.board.total.failed)
    return self.chosen ? EXIT_FINE : EXIT_FAILED;
  int written = coverage_finish(self.covered, EXIT_FINE), status = scoreboard_close(&self.board);
  return written ? written : status;
}

static const command_flag flags[] = {
    {"filter", 0, "TEXT", "run only the tests whose name holds this text; repeats"},
    {"list", 0, NULL, "print each test's FILE:LINE and name, and run none"},
    {"fail-fast", 0, NULL, "stop after the first test that fails"},
    {"format", 0, "NAME", "text (default), tap or junit", scoreboard_formats},
    {"update", 0, NULL, "rewrite the golden trace of each mission that otherwise passes"},
    COVERAGE_FLAG,
    TRACE_FLAGS,
    {0}};

const command test_command = {
    .name = "test",
    .usage = "[PATH...]",
    .summary = "Run missions and vectors as tests",
    .details =
        "Runs the files named, and in a folder (the current one by default) every "
        "*_test.lua, *_spec.lua, *.vec and *.GAME.expect. Each dodo.mission is one test, and so is each "
        "vector. FILE:LINE runs the mission at that line. Finding no test is a failure.",
    .example = "dodo test\n"
               "dodo test scripts --filter rocket --trace\n"
               "dodo test --format junit > results.xml",
    .flags = flags,
    .game_flags = "*",
    .run = run};
