/* dodo explore: plays missions by search, side by side, and reports what it found. */
#define _DEFAULT_SOURCE
#include "runtime/base/file.h"
#include "runtime/base/platform.h"
#include "tools/cli/command.h"
#include "tools/explore/explore.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef _WIN32
#define core_count() pthread_num_processors_np()
#else
#define core_count() sysconf(_SC_NPROCESSORS_ONLN)
#endif

enum { MAX_JOBS = 64, MAX_BUDGET = 1000000 };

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
  pthread_mutex_t lock; /* guards the fields below */
  int started, finished, won;
  dodo_error error;
} batch;

static void *work(void *shared) {
  batch *all = shared;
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

static void explore_all(batch *all, int64_t jobs) {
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

/* ---- The command ---- */

static int conclude(const batch *all, bool as_json) {
  buffer out = {0};
  json_writer json = {&out, .spaced = true};
  size_t faults = 0, warnings = 0;
  if (as_json) json_lines(&json, NULL);
  for (const explore_report *it = all->reports; it < all->reports + all->started; it++) {
    if (as_json)
      explore_report_json(&json, &all->plan, it);
    else
      explore_report_text(&out, &all->plan, it, all->count == 1);
    for (size_t i = 0; i < it->result_count; i++)
      if (!it->results[i].is_ending) ++*(it->results[i].is_fault ? &faults : &warnings);
  }
  if (as_json) json_end(&json);
  if (as_json) buffer_char(&out, '\n');
  int status = write_result(&out, NULL);
  fflush(stdout);
  fprintf(stderr, "%s%d of %d mission%s won; %zu fault%s and %zu warning%s found\n",
          interrupted ? "interrupted, so this is only part: " : "", all->won, all->count,
          all->count == 1 ? "" : "s", faults, faults == 1 ? "" : "s", warnings,
          warnings == 1 ? "" : "s");
  return status == EXIT_FINE && faults ? EXIT_FAILED : status;
}

static bool list_missions(batch *all, const invocation *call, dodo_error *error) {
  const dodo_file *file = &all->plan.file;
  dodo_script *script = dodo_read_script(&call->opcodes, file, 0, error);
  all->plan.script = script;
  if (!script || !dodo_script_code(script, error)) return false;
  int count = dodo_script_layout(script).mission_count;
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
  batch all = {{.options = call->options,
                .budget = EXPLORE_BUDGET,
                .signatures = call->chosen.signatures,
                .signature_count = call->chosen.signature_count},
               .lock = PTHREAD_MUTEX_INITIALIZER};
  all.plan.options.frame_ms = EXPLORE_FRAME_MS;
  all.plan.options.max_instructions = EXPLORE_MAX_INSTRUCTIONS;
  buffer bytes = {0};
  test_folder tests = {0};
  dodo_error *error = &all.error;
  int64_t jobs = core_count();
  bool ok = flag_integer(call, "budget", 1, MAX_BUDGET, &all.plan.budget, error) &&
            flag_integer(call, "jobs", 1, MAX_JOBS, &jobs, error) && file_read(path, &bytes, error);
  all.plan.budget *= 1000000;
  all.plan.file = (dodo_file){path, buffer_string(&bytes), bytes.size};
  ok = ok && list_missions(&all, call, error) &&
       (!folder || test_folder_open(&tests, folder, &all.plan, error));
  if (ok) {
    error->status = DODO_OK;
    explore_all(&all, jobs);
    ok = !error->status;
  }
  int status = ok ? conclude(&all, flag_is(call, "format", "json")) : EXIT_USAGE;
  for (int i = 0; i < all.count; i++) {
    ok = ok && (!folder || test_folder_write(&tests, &all.reports[i], error));
    explore_report_free(&all.reports[i]);
  }
  free(all.reports);
  dodo_free_script((dodo_script *)all.plan.script);
  buffer_free(&bytes);
  test_folder_free(&tests);
  return ok ? status : report_error(error);
}

static const command_flag flags[] = {
    {"mission", 0, "N", "only this mission, and list the branches never taken"},
    {"output", 'o', "DIR", "write a Lua test for each ending and finding"},
    {"format", 0, "NAME", "text (default) or json", text_or_json},
    {"budget", 0, "N",
     "millions of units of work for each mission (default " TEXT_OF(EXPLORE_BUDGET) ")"},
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
    .game_flags = "game data opcodes seed",
    .min_arguments = 1,
    .max_arguments = 1,
    .run = run};
