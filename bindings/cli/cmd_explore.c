/* dodo explore: plays missions by search, side by side, and reports what it found. */
#define _DEFAULT_SOURCE
#include "bindings/cli/command.h"
#include "bindings/explore/explore.h"
#include "bindings/report/escape.h"
#include "bindings/report/json.h"
#include "runtime/base/edition.h"
#include "runtime/base/file.h"
#include "runtime/base/platform.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef _WIN32
#define core_count() pthread_num_processors_np()
#define realpath(path, full) _fullpath(full, path, 0)
#else
#define core_count() sysconf(_SC_NPROCESSORS_ONLN)
#endif

enum { MAX_JOBS = 64, MAX_BUDGET = 1000000, SHOWN_BRANCHES = 20 };

/* ---- Sharing out the missions ---- */

static atomic_bool interrupted;

static void interrupt(int number) {
  signal(number, SIG_DFL); /* a second Ctrl-C ends the program */
  interrupted = true;
}

static bool is_interrupted(void) {
  return interrupted;
}

typedef struct {
  explore_plan plan;
  explore_report *reports;
  int count;
  bool shows_progress;
  pthread_mutex_t lock; /* for the rest */
  int started, finished, won;
  dodo_error error;
} campaign;

static void *work(void *shared) {
  campaign *all = shared;
  pthread_mutex_lock(&all->lock);
  while (all->started < all->count && !all->error.status && !interrupted) {
    explore_report *report = &all->reports[all->started++];
    if (all->shows_progress)
      fprintf(stderr, "\rexploring mission %d: %d of %d done, %d won\033[K", report->mission,
              all->finished, all->count, all->won);
    pthread_mutex_unlock(&all->lock);
    dodo_error error;
    bool ok = explore_mission(&all->plan, report, &error);
    pthread_mutex_lock(&all->lock);
    if (!ok) all->error = error;
    all->finished++;
    all->won += report->passed;
  }
  pthread_mutex_unlock(&all->lock);
  return NULL;
}

static void explore_all(campaign *all, int64_t jobs) {
  pthread_t threads[MAX_JOBS];
  int count = 0;
  all->shows_progress = platform_is_terminal(stderr);
  all->plan.should_stop = is_interrupted;
  signal(SIGINT, interrupt);
  while (count + 1 < jobs && count + 1 < all->count && count < MAX_JOBS &&
         !pthread_create(&threads[count], NULL, work, all))
    count++;
  work(all);
  while (count) pthread_join(threads[--count], NULL);
  if (all->shows_progress) fputs("\r\033[K", stderr);
}

/* ---- Tests ---- */

/* Tests name files from their own folder, so that they can move with the project. */
static bool path_from(const char *folder, const char *path, buffer *out, dodo_error *error) {
  char *from = realpath(folder, NULL), *to = from ? realpath(path, NULL) : NULL;
  bool ok = to != NULL;
  if (!ok) platform_fail(from ? path : folder, "find it", error);
  size_t shared = 0;
  for (size_t i = 0; ok && (i == 0 || (from[i - 1] && from[i - 1] == to[i - 1])); i++)
    if ((!from[i] || platform_is_separator(from[i])) && platform_is_separator(to[i]))
      shared = i + 1;
  for (size_t i = shared - 1; shared && from[i]; i++)
    if (platform_is_separator(from[i]) && from[i + 1]) buffer_text(out, "../");
  for (size_t i = shared; ok && to[i]; i++)
    buffer_char(out, platform_is_separator(to[i]) ? '/' : to[i]);
  free(from);
  free(to);
  return ok && buffer_ok(out, error);
}

/* What every test file opens with: the options under which the moves were found. */
static bool write_opening(const dodo_options *options, const char *folder, buffer *out,
                          dodo_error *error) {
  buffer_printf(out,
                "-- Written by dodo explore. To watch it: dodo run FILE --replay replay.html\n"
                "local dodo = require \"dodo\"\n\n"
                "local options = { frame_ms = %d, max_instructions = %d",
                EXPLORE_FRAME_MS, EXPLORE_MAX_INSTRUCTIONS);
  if (options->seed != dodo_defaults().seed)
    buffer_printf(out, ", seed = %lu", (unsigned long)options->seed);
  if (options->game) buffer_printf(out, ", game = \"%s\"", edition_name(options->game));
  bool ok = true;
  for (size_t i = 0; ok && i < options->data_count; i++) {
    buffer path = {0};
    if (strcmp(options->data[i], DODO_SAMPLE) == 0)
      buffer_text(&path, DODO_SAMPLE);
    else
      ok = path_from(folder, options->data[i], &path, error);
    buffer_text(out, i ? ", " : ", data = { ");
    escape_lua(out, buffer_string(&path), path.size);
    buffer_free(&path);
  }
  buffer_text(out, options->data_count ? " } }\n" : " }\n");
  return ok && buffer_ok(out, error);
}

/* Findings of one rule share a file. */
static bool write_tests(const explore_report *report, const char *folder, const buffer *opening,
                        dodo_error *error) {
  bool ok = true;
  const explore_result *results = report->results, *end = results + report->result_count;
  for (const explore_result *it = results; ok && it < end; it++) {
    buffer text = {0}, name = {0}, path = {0};
    const explore_result *first = results;
    while (strcmp(first->rule, it->rule) != 0) first++;
    if (first != it) continue;
    buffer_text(&text, buffer_string(opening));
    for (const explore_result *like = it; like < end; like++)
      if (!strcmp(like->rule, it->rule)) buffer_printf(&text, "\n%s", buffer_string(&like->test));
    buffer_printf(&name, "%d_%s_test.lua", report->mission, it->rule);
    file_join(&path, folder, buffer_string(&name));
    ok = buffer_ok(&text, error) && buffer_ok(&name, error) && buffer_ok(&path, error) &&
         file_write(path.bytes, text.bytes, text.size, error);
    buffer_free(&text);
    buffer_free(&name);
    buffer_free(&path);
  }
  return ok;
}

/* ---- The report ---- */

static void json_report(json_writer *json, const explore_report *report) {
  json_object(json, NULL);
  json_integer(json, "mission", report->mission);
  json_text(json, "name", report->name);
  json_bool(json, "passed", report->passed);
  json_bool(json, "failed", report->failed);
  json_integer(json, "branches", (int64_t)report->branches);
  json_integer(json, "branches_taken", (int64_t)report->branches_taken);
  json_array(json, "findings");
  for (const explore_result *it = report->results; it < report->results + report->result_count;
       it++) {
    if (it->is_ending) continue;
    json_object(json, NULL);
    json_text(json, "rule", it->rule);
    json_text(json, "severity", it->is_fault ? "error" : "warning");
    json_integer(json, "offset", it->offset);
    json_bool(json, "assumed", it->assumed);
    json_text(json, "message", it->message);
    json_end(json);
  }
  json_end(json);
  json_array(json, "never_taken");
  for (size_t i = 0; i < report->branches - report->branches_taken; i++) {
    json_object(json, NULL);
    json_integer(json, "offset", report->untaken[i].offset);
    json_bool(json, "jumps", report->untaken[i].jumps);
    json_end(json);
  }
  json_end(json);
  json_end(json);
}

static void text_ending(buffer *out, const explore_report *report, const char *ending,
                        const char *missing) {
  for (const explore_result *it = report->results; it < report->results + report->result_count;
       it++) {
    if (strcmp(it->rule, ending) != 0) continue;
    buffer_printf(out, "%s%s", ending, it->assumed ? " (with an assumption)" : "");
    return;
  }
  buffer_text(out, missing);
}

static void text_report(buffer *out, const char *file, const explore_report *report, bool in_full) {
  buffer_printf(out, "mission %d%s", report->mission, *report->name ? " " : "");
  escape_line(out, report->name, strlen(report->name));
  buffer_text(out, ": ");
  text_ending(out, report, "passed", "no pass found");
  buffer_text(out, ", ");
  text_ending(out, report, "failed", "no failure found");
  size_t taken = report->branches_taken, left = report->branches - taken;
  buffer_printf(out, "; %zu of %zu branches taken (%zu%%)\n", taken, report->branches,
                left ? taken * 100 / report->branches : 100);
  for (const explore_result *it = report->results; it < report->results + report->result_count;
       it++) {
    if (it->is_ending) continue;
    buffer_text(out, "  ");
    escape_line(out, file, strlen(file));
    buffer_printf(out, it->line ? ":%u" : "+0x%X",
                  it->line ? (unsigned)it->line : (unsigned)it->offset);
    buffer_printf(out, ": %s: ", it->is_fault ? "error" : "warning");
    escape_line(out, it->message, strlen(it->message));
    buffer_printf(out, "%s [%s]\n", it->assumed ? " (found with an assumption)" : "", it->rule);
  }
  for (size_t i = 0; in_full && i < left && i < SHOWN_BRANCHES; i++) {
    const untaken_branch *it = &report->untaken[i];
    buffer_printf(
        out, it->line ? "  never taken: the %s at line %u\n" : "  never taken: the %s at +0x%X\n",
        it->jumps ? "jump" : "way past the jump",
        it->line ? (unsigned)it->line : (unsigned)it->offset);
  }
  if (in_full && left > SHOWN_BRANCHES)
    buffer_printf(out, "  and %zu more, which --format json lists\n", left - SHOWN_BRANCHES);
}

static int conclude(const campaign *all, bool as_json) {
  buffer out = {0};
  json_writer json = {&out, .spaced = true};
  size_t faults = 0, warnings = 0;
  if (as_json) json_lines(&json, NULL);
  for (const explore_report *it = all->reports; it < all->reports + all->started; it++) {
    if (as_json)
      json_report(&json, it);
    else
      text_report(&out, all->plan.file.name, it, all->count == 1);
    for (size_t i = 0; i < it->result_count; i++)
      if (!it->results[i].is_ending) ++*(it->results[i].is_fault ? &faults : &warnings);
  }
  if (as_json) json_end(&json);
  if (as_json) buffer_char(&out, '\n');
  int status = deliver(&out, NULL);
  fflush(stdout);
  fprintf(stderr, "%s%d of %d mission%s won; %zu fault%s and %zu warning%s found\n",
          interrupted ? "interrupted, so this is only part: " : "", all->won, all->count,
          all->count == 1 ? "" : "s", faults, faults == 1 ? "" : "s", warnings,
          warnings == 1 ? "" : "s");
  return status == EXIT_FINE && faults ? EXIT_FAILED : status;
}

/* ---- The command ---- */

static bool list_missions(campaign *all, const invocation *call, dodo_error *error) {
  const dodo_file *file = &all->plan.file;
  dodo_script *script =
      dodo_read_script(&(dodo_opcode_set){dodo_opcodes(), call->options.game}, file, 0, error);
  if (!script) return false;
  int count = dodo_script_layout(script).mission_count;
  dodo_free_script(script);
  if (!count)
    return FAIL_AT(error, file->name, 0, DODO_BAD_DATA,
                   "has no missions to explore; in .sasm, one starts with .mission 0");
  int64_t only = -1;
  if (!flag_integer(call, "mission", 0, count - 1, &only, error)) return false;
  all->reports = calloc(only < 0 ? (size_t)count : 1, sizeof *all->reports);
  if (!all->reports) return FAIL_MEMORY(error);
  all->count = only < 0 ? count : 1;
  for (int i = 0; i < all->count; i++) all->reports[i].mission = only < 0 ? i : (int)only;
  return true;
}

static int run(const invocation *call) {
  const char *path = call->arguments[0], *folder = flag_value(call, "output");
  const char *format = flag_value(call, "format");
  campaign all = {{.options = call->options, .budget = EXPLORE_BUDGET},
                  .lock = PTHREAD_MUTEX_INITIALIZER};
  all.plan.options.frame_ms = EXPLORE_FRAME_MS;
  all.plan.options.max_instructions = EXPLORE_MAX_INSTRUCTIONS;
  buffer bytes = {0}, test_path = {0}, opening = {0};
  dodo_error *error = &all.error;
  int64_t jobs = core_count();
  bool ok = flag_integer(call, "budget", 1, MAX_BUDGET, &all.plan.budget, error) &&
            flag_integer(call, "jobs", 1, MAX_JOBS, &jobs, error) && file_read(path, &bytes, error);
  all.plan.budget *= 1000000;
  all.plan.file = (dodo_file){path, buffer_string(&bytes), bytes.size};
  ok = ok && list_missions(&all, call, error) &&
       (!folder ||
        (platform_make_folder(folder, error) && path_from(folder, path, &test_path, error) &&
         write_opening(&call->options, folder, &opening, error)));
  all.plan.test_path = test_path.bytes;
  if (ok) {
    error->status = DODO_OK;
    explore_all(&all, jobs);
    ok = !error->status;
  }
  int status = ok ? conclude(&all, format && !strcmp(format, "json")) : EXIT_USAGE;
  for (int i = 0; i < all.count; i++) {
    ok = ok && (!folder || write_tests(&all.reports[i], folder, &opening, error));
    explore_report_free(&all.reports[i]);
  }
  free(all.reports);
  buffer_free(&bytes);
  buffer_free(&test_path);
  buffer_free(&opening);
  return ok ? status : report_error(error);
}

static const command_flag flags[] = {
    {"mission", 0, "N", "only this mission, and list the branches never taken"},
    {"output", 'o', "DIR", "write a Lua test for each ending and finding"},
    {"format", 0, "NAME", "text (default) or json", (const char *const[]){"text", "json", NULL}},
    {"budget", 0, "N",
     "millions of steps of work for each mission (default " TEXT_OF(EXPLORE_BUDGET) ")"},
    {"jobs", 'j', "N", "missions at a time (default: one for each core)"},
    {0}};

const command explore_command = {
    .name = "explore",
    .usage = "FILE",
    .summary = "Play a script's missions by search, to find their endings and crashes",
    .details =
        "FILE is a .scm or .sasm file with missions. Each is booted, and played with only the "
        "moves that a player has. The same seed and budget give the same result on any "
        "machine. Ctrl-C stops early and reports what was found. Exits 1 if there is a fault.",
    .example = "dodo explore main.scm\ndodo explore main.scm --mission 12 -o tests",
    .flags = flags,
    .game_flags = "game data seed",
    .min_arguments = 1,
    .max_arguments = 1,
    .run = run};
