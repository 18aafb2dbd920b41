/* dodo explore: plays missions by search, side by side, and reports what it found. */
#define _GNU_SOURCE
#include "bindings/lua/game.h"
#include "bindings/lua/raise.h"
#include "tools/cli/gate.h"
#include "tools/explore/explore.h"
#include "tools/report/coverage.h"

#include <lualib.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <unistd.h>

#define EXPLORE_BUDGET 16
enum { MAX_JOBS = 64, MAX_BUDGET = 1000000, EXIT_INTERRUPTED = 130 };

typedef struct {
  explore_plan plan;
  coverage *covered; /* or NULL */
  gate verdict;
  explore_report *reports;
  int count;
  const char *line_end; /* of a line of progress, or NULL for none */
  pthread_mutex_t lock; /* guards the fields below */
  int started, finished, won;
  dodo_error error;
} batch;

/* ---- One mission, in a game and a Lua state of its own ---- */

typedef struct {
  const batch *all;
  explore_report *report;
  mission_host host;
  dodo_error error;
} explore_job;

/* Only what goes wrong in Lua is raised. Any other failure is left in the job. */
static int play(lua_State *L) {
  explore_job *job = lua_touserdata(L, 1);
  const explore_plan *plan = &job->all->plan;
  luaL_openlibs(L);
  host_install(L, &job->host);
  host_limit_lua(L);
  dodo_game *game = host_new_game(L);
  lua_game *object = lua_touserdata(L, -1);
  if (!coverage_attach(job->all->covered, game, &job->error) ||
      !explore_load(plan, game, job->report->mission, &job->error))
    return 0;
  if (plan->with_path) bytecode_run_with(L, plan->with_path, (program_arguments){0}, &(int){0});
  check_open(L, object);
  object->callbacks++; /* so that a handler cannot close the game */
  explore_mission(plan, game, job->report, &job->error);
  object->callbacks--;
  coverage_detach(job->all->covered, game);
  if (!object->raised) return 0;
  /* An error in a handler stops only one run, so the search has gone on without failing. */
  error_set(&job->error, DODO_MISUSE, "while exploring mission %d", job->report->mission);
  raise_failure(L, object, &job->error);
}

static bool run_job(explore_job *job) {
  lua_State *L = luaL_newstate();
  if (!L) return FAIL_MEMORY(&job->error);
  lua_pushcfunction(L, play);
  lua_pushlightuserdata(L, job);
  if (lua_pcall(L, 1, 0, 0) != LUA_OK)
    error_set(&job->error, DODO_MISUSE, "%s",
              lua_isstring(L, -1) ? lua_tostring(L, -1) : "the --with file raised an error");
  lua_close(L);
  return !job->error.status;
}

/* ---- Sharing out the missions ---- */

static atomic_bool interrupted;

static void interrupt(int number) {
  signal(number, SIG_DFL); /* a second Ctrl-C ends the program */
  interrupted = true;
}

/* How many cores this process may run on. */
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

static void *work(void *shared) {
  batch *all = shared;
  pthread_mutex_lock(&all->lock);
  while (all->started < all->count && !all->error.status && !interrupted) {
    explore_job job = {all, &all->reports[all->started++], {all->plan.chosen}};
    if (all->line_end)
      fprintf(stderr, "exploring mission %d: %d of %d done, %d won%s", job.report->mission,
              all->finished, all->count, all->won, all->line_end);
    pthread_mutex_unlock(&all->lock);
    bool ok = run_job(&job);
    pthread_mutex_lock(&all->lock);
    if (!ok) all->error = job.error;
    all->finished++;
    all->won += explore_find(job.report, "passed") != NULL;
  }
  pthread_mutex_unlock(&all->lock);
  return NULL;
}

static bool explore_all(batch *all, int64_t jobs) {
  pthread_t threads[MAX_JOBS];
  int count = 0;
  bool overwrites = !all->line_end && platform_is_terminal(stderr);
  if (overwrites) all->line_end = "\033[K\r";
  all->error.status = DODO_OK;
  signal(SIGINT, interrupt);
  while (count + 1 < jobs && count + 1 < all->count && count < MAX_JOBS &&
         !pthread_create(&threads[count], NULL, work, all))
    count++;
  work(all);
  while (count) pthread_join(threads[--count], NULL);
  if (overwrites) fputs("\033[K", stderr);
  return !all->error.status;
}

/* ---- The command ---- */

static int print_reports(const batch *all, const invocation *call) {
  buffer out = {0};
  json_writer json = {&out, .spaced = true};
  bool as_json = flag_is(call, "format", "json");
  if (as_json) json_lines(&json, NULL);
  for (const explore_report *it = all->reports; it < all->reports + all->started; it++)
    if (as_json)
      explore_report_json(&json, &all->plan, it);
    else if (!flag_is(call, "format", "sarif"))
      explore_report_text(&out, &all->plan, it, all->count == 1);
  if (as_json) json_end(&json);
  if (as_json) buffer_char(&out, '\n');
  return write_result(&out);
}

static int conclude(batch *all, const invocation *call) {
  int status = print_reports(all, call);
  size_t faults = 0, warnings = 0;
  unsigned samples = 0;
  dodo_name label = {""}; /* what a baseline calls the mission */
  fflush(stdout);
  for (int i = 0; i < all->started; i++) {
    const explore_report *report = &all->reports[i];
    label = report->name;
    if (!*label.text) snprintf(label.text, sizeof label.text, "mission %d", report->mission);
    for (size_t j = 0; j < report->results.count; j++) {
      const explore_result *it = &report->results.items[j];
      if (it->is_ending) {
        gate_add_ending(&all->verdict, label.text, it->finding.rule);
        continue;
      }
      gate_add(&all->verdict, &it->finding, label.text);
      ++*(it->finding.is_error ? &faults : &warnings);
      samples |= report->samples;
    }
    if (!test_folder_write(&all->plan, report)) status = EXIT_USAGE;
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
  const char *path = all->plan.path, *chosen = flag_value(call, "mission");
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
  batch all = {.plan = {.path = call->arguments[0],
                        .chosen = call->chosen,
                        .budget = EXPLORE_BUDGET,
                        .test_folder = flag_value(call, "output"),
                        .main_path = flag_value(call, "main"),
                        .with_path = flag_value(call, "with"),
                        .force = flag_value(call, "force"),
                        .should_stop = &interrupted},
               .verdict = {call},
               .line_end = flag_value(call, "progress") ? "\n" : NULL,
               .lock = PTHREAD_MUTEX_INITIALIZER};
  explore_plan *plan = &all.plan;
  plan->chosen.options.frame_ms = EXPLORE_FRAME_MS;
  plan->chosen.options.max_instructions = EXPLORE_MAX_INSTRUCTIONS;
  dodo_error *error = &all.error;
  int64_t jobs = core_count();
  bool ok = flag_integer(call, "budget", 1, MAX_BUDGET, &plan->budget, error) &&
            flag_integer(call, "jobs", 1, MAX_JOBS, &jobs, error);
  plan->budget *= 1000000;
  dodo_script *script =
      ok ? dodo_open_script(&call->opcodes, plan->path, 0, &call->options, NULL, error) : NULL;
  plan->script = script;
  /* The instructions are built now, before threads share the script. */
  ok = script && dodo_script_code(script, error) && list_missions(&all, call, error) &&
       gate_open(&all.verdict, error) && (!plan->test_folder || test_folder_open(plan, error)) &&
       coverage_open(&all.covered, flag_output(call, "coverage"), error) && explore_all(&all, jobs);
  int status = coverage_finish(all.covered, ok ? conclude(&all, call) : report_error(error));
  for (int i = 0; i < all.count; i++) explore_report_free(&all.reports[i]);
  free(all.reports);
  dodo_free_script(script);
  buffer_free(&plan->test_opening);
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
