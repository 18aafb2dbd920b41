/* dodo explore: plays missions by search, side by side, and reports what it found. */
#define _GNU_SOURCE
#include "runtime/base/file.h"
#include "runtime/base/platform.h"
#include "tools/cli/explore_job.h"
#include "tools/cli/gate.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

/* Those that this process may run on. */
static int64_t core_count(void) {
#if defined(_WIN32)
  return pthread_num_processors_np();
#elif defined(__linux__)
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) ? 1 : CPU_COUNT(&cores);
#else
  return sysconf(_SC_NPROCESSORS_ONLN);
#endif
}

enum { MAX_JOBS = 64, MAX_BUDGET = 1000000, EXIT_INTERRUPTED = 130 };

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
  explore_job job; /* but for its report */
  test_folder tests;
  gate verdict;
  explore_report *reports;
  int count;
  const char *line_end; /* of a line of progress, or NULL for none */
  pthread_mutex_t lock; /* guards the fields below */
  int started, finished, won;
  dodo_error error;
} batch;

static void *work(void *shared) {
  batch *all = shared;
  pthread_mutex_lock(&all->lock);
  while (all->started < all->count && !all->error.status && !interrupted) {
    explore_job job = all->job;
    job.report = &all->reports[all->started++];
    if (all->line_end)
      fprintf(stderr, "exploring mission %d: %d of %d done, %d won%s", job.report->mission,
              all->finished, all->count, all->won, all->line_end);
    pthread_mutex_unlock(&all->lock);
    dodo_error error;
    bool ok = explore_job_run(&job, &error);
    pthread_mutex_lock(&all->lock);
    if (!ok) all->error = error;
    all->finished++;
    all->won += job.report->passed;
  }
  pthread_mutex_unlock(&all->lock);
  return NULL;
}

static void explore_all(batch *all, int64_t jobs) {
  pthread_t threads[MAX_JOBS];
  int count = 0;
  bool overwrites = !all->line_end && platform_is_terminal(stderr);
  if (overwrites) all->line_end = "\033[K\r";
  all->plan.should_stop = is_interrupted;
  signal(SIGINT, interrupt);
  while (count + 1 < jobs && count + 1 < all->count && count < MAX_JOBS &&
         !pthread_create(&threads[count], NULL, work, all))
    count++;
  work(all);
  while (count) pthread_join(threads[--count], NULL);
  if (overwrites) fputs("\033[K", stderr);
}

/* ---- The command ---- */

static int print_reports(const batch *all, const invocation *call) {
  buffer out = {0};
  json_writer json = {&out, .spaced = true};
  bool as_json = flag_is(call, "format", "json");
  if (as_json) json_lines(&json, NULL);
  for (const explore_report *it = all->reports; it < all->reports + all->started; it++)
    if (as_json)
      explore_report_json(&json, &all->plan, &all->tests, it);
    else if (!flag_is(call, "format", "sarif"))
      explore_report_text(&out, &all->plan, it, all->count == 1);
  if (as_json) json_end(&json);
  if (as_json) buffer_char(&out, '\n');
  return output_write_buffer(&(output_file){0}, &out);
}

/* What a baseline calls a mission. */
static dodo_name label_of(const explore_report *report) {
  dodo_name label = report->name;
  if (!*label.text) snprintf(label.text, sizeof label.text, "mission %d", report->mission);
  return label;
}

static int conclude(batch *all, const invocation *call) {
  int status = print_reports(all, call);
  size_t faults = 0, warnings = 0;
  unsigned samples = 0;
  dodo_name label = {""};
  fflush(stdout);
  for (const explore_report *report = all->reports; report < all->reports + all->started;
       report++) {
    label = label_of(report);
    for (const explore_result *it = report->results; it < report->results + report->result_count;
         it++) {
      if (it->is_ending) {
        gate_add_ending(&all->verdict, label.text, it->finding.rule);
        continue;
      }
      gate_add(&all->verdict, &it->finding, label.text);
      ++*(it->finding.is_error ? &faults : &warnings);
      samples |= report->samples;
    }
    if (all->tests.path && test_folder_write(&all->tests, report) != EXIT_FINE) status = EXIT_USAGE;
  }
  report_sample(stderr, samples);
  fprintf(stderr, "%s%d of %d mission%s won; %zu fault%s and %zu warning%s found\n",
          interrupted ? "interrupted, so this is only part: " : "", all->won, all->count,
          all->count == 1 ? "" : "s", faults, faults == 1 ? "" : "s", warnings,
          warnings == 1 ? "" : "s");
  if (flag_value(call, "mission") || dodo_script_layout(all->plan.script).is_cleo)
    all->verdict.only_mission = label.text;
  int verdict = gate_judge(&all->verdict, !interrupted);
  return interrupted ? EXIT_INTERRUPTED : status != EXIT_FINE ? status : verdict;
}

static bool list_missions(batch *all, const invocation *call, dodo_error *error) {
  const char *path = all->plan.file.name, *chosen = flag_value(call, "mission");
  dodo_layout layout = dodo_script_layout(all->plan.script);
  int count = layout.is_cleo ? 1 : layout.mission_count, only = 0;
  if (!count)
    return FAIL_AT(
        error, path, 0, DODO_BAD_DATA,
        "has no missions to explore; a main script starts them with LOAD_AND_LAUNCH_MISSION, "
        "and in .sasm one starts with .mission 0");
  if (all->plan.main_path && !layout.is_cleo)
    return FAIL_AT(error, path, 0, DODO_MISUSE,
                   "--main is for a CLEO script, and this is a main script");
  if (chosen && !dodo_find_mission(all->plan.script, chosen, &only, error)) return false;
  if (only >= count)
    return FAIL_AT(error, path, 0, DODO_MISUSE, "there is no mission %d: they go from 0 to %d",
                   only, count - 1);
  all->reports = calloc(chosen ? 1 : (size_t)count, sizeof *all->reports);
  if (!all->reports) return FAIL_MEMORY(error);
  all->count = chosen ? 1 : count;
  for (int i = 0; i < all->count; i++) all->reports[i].mission = only + i;
  return true;
}

static int run(const invocation *call) {
  settings chosen = call->chosen;
  chosen.options.frame_ms = EXPLORE_FRAME_MS;
  chosen.options.max_instructions = EXPLORE_MAX_INSTRUCTIONS;
  const char *path = call->arguments[0], *with = flag_value(call, "with");
  batch all = {{.options = chosen.options,
                .budget = EXPLORE_BUDGET,
                .main_path = flag_value(call, "main"),
                .has_with = with},
               {&all.plan, &chosen, with},
               {flag_value(call, "output"), flag_value(call, "force")},
               {call},
               .line_end = flag_value(call, "progress") ? "\n" : NULL,
               .lock = PTHREAD_MUTEX_INITIALIZER};
  buffer bytes = {0};
  dodo_error *error = &all.error;
  int64_t jobs = core_count();
  bool ok = flag_integer(call, "budget", 1, MAX_BUDGET, &all.plan.budget, error) &&
            flag_integer(call, "jobs", 1, MAX_JOBS, &jobs, error) && file_read(path, &bytes, error);
  all.plan.budget *= 1000000;
  all.plan.file = (dodo_file){path, buffer_string(&bytes), bytes.size};
  dodo_script *script =
      ok ? dodo_open_script(&call->opcodes, path, 0, &call->options, NULL, error) : NULL;
  all.plan.script = script;
  ok = script && dodo_script_code(script, error) && list_missions(&all, call, error) &&
       gate_open(&all.verdict, error) &&
       (!all.tests.path || test_folder_open(&all.tests, &all.plan, with, chosen.signatures,
                                            chosen.signature_count, error)) &&
       coverage_open(&all.job.covered, flag_output(call, "coverage"), error);
  if (ok) {
    error->status = DODO_OK;
    explore_all(&all, jobs);
    ok = !error->status;
  }
  int status = coverage_finish(all.job.covered, ok ? conclude(&all, call) : report_error(error));
  for (int i = 0; i < all.count; i++) explore_report_free(&all.reports[i]);
  free(all.reports);
  dodo_free_script(script);
  buffer_free(&bytes);
  test_folder_free(&all.tests);
  gate_free(&all.verdict);
  return status;
}

static const command_flag flags[] = {
    {"mission", 0, "NAME",
     "only this mission, by name or number, and list the branches never taken"},
    {"output", 'o', "DIR", "write a Lua test for each ending and finding"},
    GATE_FLAGS,
    COVERAGE_FLAG,
    {"main", 0, "FILE", "the main script beside which a CLEO script runs"},
    {"with", 0, "FILE", "a Lua file that returns a function, to be given each game first"},
    {"budget", 0, "N",
     "millions of units of work for each mission (default " TEXT_OF(EXPLORE_BUDGET) ")"},
    {"jobs", 'j', "N", "missions at a time (default: one for each core)"},
    {"progress", 0, NULL, "print a line as each mission starts"},
    {0}};

const command explore_command = {
    .name = "explore",
    .usage = "FILE",
    .summary = "Play a script's missions by search, to find their endings and crashes",
    .details =
        "FILE is a .sc, .scm or .sasm file with missions, or a CLEO script. Each mission is booted, and played with only the "
        "moves that a player has. The same seed and budget give the same result on any "
        "machine. Ctrl-C stops early and reports what was found. Exits 1 if there is a fault.",
    .example = "dodo explore main.sc\ndodo explore main.sc --mission smuggle -o tests\n"
               "dodo explore main.sc --baseline baseline.txt",
    .flags = flags,
    .game_flags = "game data defines opcodes seed enemy_fire fail_on_warning",
    .run = run};
