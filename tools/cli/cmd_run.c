/* dodo run and dodo debug: one file, in the session that the flags ask for. */
#include "tools/cli/command.h"
#include "tools/debugger/debugger.h"
#include "tools/replay/replay.h"

// clang-format off
#define BYTECODE_FLAGS \
  {"for", 0, "TIME", "bytecode: stop after this much game time, such as 90s " \
                     "(default " TEXT_OF(DEFAULT_RUN_HOURS) "h)"}, \
  {"mission", 0, "NAME", "bytecode: run only this mission (or number), until it ends"}, \
  {"boot", 0, NULL, "bytecode: first run the main script's set-up, for --mission"}, \
  {"main", 0, "FILE", "bytecode: the main script beside which a CLEO script runs"}, \
  {"with", 0, "FILE", "bytecode: a Lua file that returns a function, to be given the game first"}
// clang-format on

const char *const text_or_json[] = {"text", "json", NULL};

bool session_from_flags(session *run, const invocation *call, session_observer *observer,
                        dodo_error *error) {
  *run = (session){.host.defaults = call->chosen,
                   .observer = observer,
                   .arguments = {call->rest, call->rest_count},
                   .bytecode = {.mission = flag_value(call, "mission"),
                                .with = flag_value(call, "with"),
                                .main_script = flag_value(call, "main"),
                                .boots = flag_value(call, "boot"),
                                .fails_on_warning = call->chosen.fail_on_warning},
                   .printer = {flag_value(call, "trace") || flag_value(call, "trace-format") ||
                                   flag_value(call, "trace-filter"),
                               flag_is(call, "trace-format", "json")},
                   .updates_goldens = flag_value(call, "update"),
                   .limits_all_lua = flag_value(call, "max_lua_steps")};
  if (run->bytecode.boots && !run->bytecode.mission)
    return FAIL(error, DODO_MISUSE, "--boot prepares for one mission; name it with --mission NAME");
  const char *duration = flag_value(call, "for");
  if (duration && !parse_time("--for", duration, &run->bytecode.duration, error)) return false;
  for (int i = 0; i < call->flag_count; i++)
    if (strcmp(call->flag_names[i], "trace-filter") == 0)
      tracer_add_filter(&run->printer, call->flag_values[i]);
  return session_open(run, error);
}

static const command_flag bytecode_flags[] = {BYTECODE_FLAGS, {0}};

static int run_session(const invocation *call, session_observer *observer) {
  const char *path = call->arguments[0];
  dodo_error error;
  session run;
  bool ok = true;
  for (const command_flag *it = bytecode_flags; ok && it->name && session_is_lua(path); it++)
    ok = !flag_value(call, it->name) ||
         FAIL_AT(&error, path, 0, DODO_MISUSE, "--%s is for a .scm, .cs or .sasm file, not for Lua",
                 it->name);
  if (!ok || !session_from_flags(&run, call, observer, &error)) return report_error(&error);
  return session_finish(&run, session_run(&run, path));
}

static int run(const invocation *call) {
  output_file page = flag_output(call, "replay");
  if (!page.path) return run_session(call, &(session_observer){0});
  dodo_error error;
  if (!output_may_replace(&page, NULL, &error)) return report_error(&error);
  session_observer *recorder = replay_new(call->arguments[0], page, &error);
  if (!recorder) return report_error(&error);
  int status = run_session(call, recorder);
  replay_free(recorder);
  return status;
}

static const command_flag flags[] = {BYTECODE_FLAGS,
                                     TRACE_FLAGS,
                                     {"replay", 0, "OUT.html",
                                      "write a web page that plays the run back, also if it fails",
                                      .writes = OUTPUT_HTML},
                                     {0}};

const command run_command = {
    .name = "run",
    .usage = "FILE [-- ARG...]",
    .summary = "Run a Lua mission, or a .scm, .cs or .sasm script",
    .details = "Bytecode runs until no thread is left. Texts and packages are printed with their "
               "game time. Lua finds the words after -- in the table arg.",
    .example = "dodo run scripts/sam.lua --trace\n"
               "dodo run scripts/sam.lua --data mymod --data @sample --replay sam.html\n"
               "dodo run mod.cs --main main.scm --for 1m\n"
               "dodo run main.scm --mission 73 --with world.lua --for 5m",
    .flags = flags,
    .game_flags = "*",
    .run = run};

static int debug(const invocation *call) {
  return run_session(call, debugger_observer());
}

const command debug_command = {
    .name = "debug",
    .usage = "FILE [-- ARG...]",
    .summary = "Step through a script, with breakpoints",
    .details = "FILE is a script or a Lua test. The commands have gdb's names: type help at "
               "the prompt. They can also come from a pipe.",
    .example = "dodo debug scripts/lessons/4-conditions.sasm\n"
               "printf 'break hit\\ncontinue\\ninfo planes\\n' | dodo debug scripts/sam.lua",
    .flags = bytecode_flags,
    .game_flags = "*",
    .run = debug};
