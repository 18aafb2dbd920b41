/* dodo test: finds the tests, and runs each whatever became of the last. */
#include "runtime/base/file.h"
#include "runtime/base/folder.h"
#include "runtime/dodo_engine.h"
#include "tools/cli/session_flags.h"
#include "tools/report/coverage.h"
#include "tools/runner/scoreboard.h"

#include <string.h>

typedef struct {
  session_observer observer; /* first, so that its callbacks can find the rest */
  const invocation *call;
  session *lua;
  scoreboard board;
  coverage *covered; /* or NULL */
  size_t found;      /* tests, whether or not the filter took them */
} runner;

static bool select_test(session_observer *observer, const char *name, size_t size) {
  (void)size;
  runner *self = (runner *)observer;
  const invocation *call = self->call;
  self->found++;
  for (int i = 0; i < call->flag_count; i++)
    if (strcmp(call->flag_names[i], "filter") == 0 && name_contains(name, call->flag_values[i]))
      return true;
  return !flag_value(call, "filter");
}

static void finish_test(session_observer *observer, const mission_result *result) {
  scoreboard_add(&((runner *)observer)->board, result);
}

static bool open_game(session_observer *observer, dodo_game *game, const char *mission,
                      dodo_error *error) {
  (void)mission;
  return coverage_attach(((runner *)observer)->covered, game, error);
}

static void close_game(session_observer *observer, dodo_game *game) {
  coverage_detach(((runner *)observer)->covered, game);
}

/* A file or folder as one test; `error` is NULL if it passed. */
static void score_whole(runner *self, const dodo_error *error) {
  mission_result result = whole_file_result(self->board.path, error ? error->message : NULL);
  scoreboard_add(&self->board, &result);
  scoreboard_end_file(&self->board);
}

static void run_vector(runner *self, const char *path) {
  if (!select_test(&self->observer, path, strlen(path))) return;
  dodo_error error;
  buffer text = {0};
  scoreboard_begin_file(&self->board, path);
  bool passed = file_read(path, &text, &error) &&
                dodo_run_vector(NULL, &(dodo_file){path, buffer_string(&text), text.size}, &error);
  buffer_free(&text);
  score_whole(self, passed ? NULL : &error);
}

static void run_missions(runner *self, const char *path) {
  size_t before = self->found;
  scoreboard_begin_file(&self->board, path);
  if (session_run(self->lua, path) == EXIT_FINE && self->found == before)
    report_warning(path, "the file has no test; each call of dodo.mission is one");
  scoreboard_end_file(&self->board);
}

static void run_file(runner *self, const char *path) {
  (name_ends_with(path, ".vec") ? run_vector : run_missions)(self, path);
}

static bool run_if_test(void *user, const char *path, entry_kind kind, dodo_error *error) {
  (void)kind, (void)error;
  if (name_ends_with(path, "_test.lua") || name_ends_with(path, "_spec.lua") ||
      name_ends_with(path, ".vec"))
    run_file(user, path);
  return true;
}

static void fail_folder(void *user, const char *folder, const dodo_error *error) {
  runner *self = user;
  scoreboard_begin_file(&self->board, *folder ? folder : ".");
  score_whole(self, error);
}

static void run_folder(runner *self, const char *folder) {
  dodo_error error;
  folder_visitor visitor = {run_if_test, self, .skip = fail_folder};
  if (!folder_walk(strcmp(folder, ".") == 0 ? "" : folder, &visitor, &error))
    fail_folder(self, folder, &error);
}

static bool check_paths(const invocation *call, dodo_error *error) {
  for (int i = 0; i < call->argument_count; i++) {
    if (platform_kind(call->arguments[i]) != ENTRY_MISSING) continue;
    error_set(error, DODO_NO_FILE, "there is no such file or folder");
    error_at_line(error, call->arguments[i], 0);
    platform_explain_backslash(call->arguments[i], error);
    return false;
  }
  return true;
}

static void report_nothing_run(const runner *self) {
  dodo_error error;
  error_set(&error, DODO_FAULT, "no tests found");
  if (self->found)
    error_append(&error, " whose name holds '%s', out of %zu", flag_value(self->call, "filter"),
                 self->found);
  else
    error_append(&error, "; in a folder, test files are named *_test.lua, *_spec.lua or *.vec");
  report_error(&error);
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
  if (check_paths(call, &error) && scoreboard_open(&self.board, flag_value(call, "format"), &error))
    self.lua = session_from_flags(call, &self.observer, &error);
  if (!self.lua) return report_error(&error);
  if (!coverage_open(&self.covered, flag_output(call, "coverage", OUTPUT_COVERAGE), &error))
    return session_finish(self.lua, report_error(&error));
  if (!call->argument_count) run_folder(&self, ".");
  for (int i = 0; i < call->argument_count; i++) {
    if (platform_kind(call->arguments[i]) == ENTRY_FOLDER)
      run_folder(&self, call->arguments[i]);
    else
      run_file(&self, call->arguments[i]);
  }
  session_finish(self.lua, EXIT_FINE);
  if (!self.board.total.passed && !self.board.total.failed) report_nothing_run(&self);
  int written = coverage_finish(self.covered, EXIT_FINE), status = scoreboard_close(&self.board);
  return written ? written : status;
}

static const command_flag flags[] = {
    {"filter", 0, "TEXT", "run only the tests whose name holds this text; repeats"},
    {"format", 0, "NAME", "text (default), tap or junit", scoreboard_formats},
    {"update", 0, NULL, "rewrite the golden trace of each mission that otherwise passes"},
    COVERAGE_FLAG,
    FORCE_FLAG,
    TRACE_FLAGS,
    {0}};

const command test_command = {
    .name = "test",
    .usage = "[PATH...]",
    .summary = "Run missions and flight vectors as tests",
    .details = "Runs the files named, and in a folder (the current one by default) every "
               "*_test.lua, *_spec.lua and *.vec. Each dodo.mission is one test, and so is each "
               ".vec file. Finding no test is a failure.",
    .example = "dodo test\n"
               "dodo test scripts --filter rocket --trace\n"
               "dodo test --format junit > results.xml",
    .flags = flags,
    .game_flags = "*",
    .max_arguments = -1,
    .run = run};
