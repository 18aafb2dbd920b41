/* dodo compile: GTA3script to bytecode. */
#include "runtime/base/file.h"
#include "runtime/base/platform.h"
#include "runtime/dodo_tools.h"
#include "tools/cli/command.h"

static void print(void *errors, const dodo_diagnostic *finding) {
  report_diagnostics(stderr, finding, 1);
  *(int *)errors += finding->is_error;
}

static int run(const invocation *call) {
  const char *path = call->arguments[0];
  output_file to = flag_output(call, "output", OUTPUT_BYTECODE);
  if (name_ends_with(path, ".sasm"))
    return report_message(DODO_MISUSE,
                          "dodo compile takes a .sc file; dodo asm takes a .sasm file");
  if (!to.path)
    return report_message(DODO_MISUSE, "name the file to write with -o, as in -o main.scm");
  unsigned flags = name_ends_with(to.path, ".cm")    ? DODO_READ_CLEO_MISSION
                   : has_cleo_extension(to.path)     ? DODO_READ_CLEO
                   : name_ends_with(to.path, ".scm") ? DODO_READ_MAIN
                                                     : 0;
  if (!flags && !is_stdout(to.path) && platform_kind(to.path) != ENTRY_DEVICE)
    return report_message(DODO_MISUSE, "give -o a file that ends in .scm, .cs or .cm");
  dodo_error error;
  int errors = 0;
  dodo_script *script = dodo_open_script(&call->opcodes, path, flags | DODO_READ_GTA3SCRIPT,
                                         &call->options, &(dodo_reporter){print, &errors}, &error);
  dodo_layout layout = dodo_script_layout(script);
  int status = script   ? output_write(&to, &layout.file)
               : errors ? EXIT_FAILED
                        : report_error(&error);
  dodo_free_script(script);
  return status;
}

const command compile_command = {
    .name = "compile",
    .usage = "FILE.sc -o OUT",
    .summary = "Compile GTA3script to a .scm, .cs or .cm file",
    .details = "The ending of OUT chooses between a main script, a CLEO script and a CLEO mission. "
               "The other files of main.sc are found in the folder main beside it. Models are "
               "those of the stock game, or of the default.dat in --data. To run or check a .sc "
               "file there is no need to compile it first.",
    .example =
        "dodo compile main.sc -o main.scm -D DEBUG\ndodo compile taxi.sc -o taxi.cs --game vc",
    .flags = (const command_flag[]){{"output", 'o', "OUT", "the .scm, .cs or .cm file to write"},
                                    FORCE_FLAG,
                                    {0}},
    .game_flags = "game data defines wiki_coordinates opcodes",
    .min_arguments = 1,
    .max_arguments = 1,
    .run = run};
