/* dodo test: finds the tests, and runs each whatever became of the last. */
#include "bindings/cli/session_flags.h"
#include "bindings/runner/scoreboard.h"
#include "bindings/runner/vector.h"
#include "runtime/base/file.h"
#include "runtime/base/platform.h"
#include "runtime/data/search.h"

#include <string.h>

typedef struct {
  session_observer observer; /* first, so that its callbacks can find the rest */
  const invocation *call;
  session *lua;
  scoreboard board;
  size_t found; /* tests, whether or not the filter took them */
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

/* A file or folder as one test; `error` is NULL if it passed. */
static void score_whole(runner *self, const char *path, const dodo_error *error) {
  scoreboard_begin_file(&self->board, path);
  mission_result result = whole_file_result(path, error ? error->message : NULL);
  scoreboard_add(&self->board, &result);
  scoreboard_end_file(&self->board);
}

static void run_vector(runner *self, const char *path) {
  if (!select_test(&self->observer, path, strlen(path))) return;
  dodo_error error;
  buffer text = {0};
  bool passed = file_read(path, &text, &error) &&
                vector_run(&(dodo_file){path, buffer_string(&text), text.size}, &error);
  buffer_free(&text);
  score_whole(self, path, passed ? NULL : &error);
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

static bool is_test_name(const char *name) {
  return name_ends_with(name, "_test.lua") || name_ends_with(name, "_spec.lua") ||
         name_ends_with(name, ".vec");
}

static bool list_folder(const char *folder, int depth, folder_list *list, dodo_error *error) {
  if (depth <= MAX_FOLDER_DEPTH) return platform_list(folder, list, error);
  return FAIL(error, DODO_NO_FILE, "%s: more than %d folders deep", folder, MAX_FOLDER_DEPTH);
}

/* Links to folders are not followed, since they can form loops. */
static void run_folder(runner *self, const char *folder, int depth) {
  dodo_error error;
  folder_list list = {0};
  bool ok = list_folder(folder, depth, &list, &error);
  for (size_t i = 0; ok && i < list.count; i++) {
    if (list.names[i][0] == '.') continue;
    buffer path = {0};
    file_join(&path, strcmp(folder, ".") == 0 ? "" : folder, list.names[i]);
    ok = buffer_ok(&path, &error);
    entry_kind kind = ok ? platform_kind(path.bytes) : ENTRY_DEVICE;
    if (kind == ENTRY_FOLDER && !platform_is_link(path.bytes))
      run_folder(self, path.bytes, depth + 1);
    else if (kind != ENTRY_FOLDER && kind != ENTRY_DEVICE && is_test_name(path.bytes))
      run_file(self, path.bytes);
    buffer_free(&path);
  }
  folder_list_free(&list);
  if (!ok) score_whole(self, folder, &error);
}

static bool check_paths(const invocation *call, dodo_error *error) {
  for (int i = 0; i < call->argument_count; i++)
    if (platform_kind(call->arguments[i]) == ENTRY_MISSING)
      return FAIL(error, DODO_NO_FILE, "%s: there is no such file or folder", call->arguments[i]);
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
  runner self = {{.select = select_test, .finished = finish_test, .testing = true, .quiet = true},
                 call};
  if (check_paths(call, &error) && scoreboard_open(&self.board, flag_value(call, "format"), &error))
    self.lua = session_from_flags(call, &self.observer, &error);
  if (!self.lua) return report_error(&error);
  if (!call->argument_count) run_folder(&self, ".", 0);
  for (int i = 0; i < call->argument_count; i++) {
    if (platform_kind(call->arguments[i]) == ENTRY_FOLDER)
      run_folder(&self, call->arguments[i], 0);
    else
      run_file(&self, call->arguments[i]);
  }
  session_finish(self.lua, EXIT_FINE);
  if (!self.board.total.passed && !self.board.total.failed) report_nothing_run(&self);
  return scoreboard_close(&self.board);
}

static const command_flag flags[] = {
    {"filter", 0, "TEXT", "run only the tests whose name holds this text; repeats"},
    {"format", 0, "NAME", "text (default), tap or junit", scoreboard_formats},
    {"update", 0, NULL, "rewrite the golden trace of each mission that otherwise passes"},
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
