/* dodo run: one file, and its replay if that is asked for. */
#include "tools/cli/session_flags.h"
#include "tools/replay/replay.h"

static int run(const invocation *call) {
  const char *page = flag_value(call, "replay");
  if (!page) return session_main(call, &(session_observer){0});
  /* As in `--replay a.lua b.lua`, where the page's name has been left out. */
  if (name_ends_with(page, ".lua") || is_bytecode_file(page))
    return report_message(DODO_MISUSE,
                          "--replay writes a web page; give it a name that ends in .html");
  dodo_error error;
  output_file to = flag_output(call, "replay", OUTPUT_MARKUP);
  if (!flag_spares_input(call, "replay", &error) || !output_may_replace(&to, NULL, &error))
    return report_error(&error);
  replay *recorder = replay_new(&error);
  if (!recorder) return report_error(&error);
  int status = session_main(call, replay_observer(recorder, call->arguments[0], to));
  replay_free(recorder);
  return status;
}

static const command_flag flags[] = {
    BYTECODE_FLAGS,
    TRACE_FLAGS,
    {"replay", 0, "OUT.html", "write a web page that plays the run back, also if it fails"},
    FORCE_FLAG,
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
    .min_arguments = 1,
    .max_arguments = 1,
    .takes_rest = true,
    .run = run};
