/* dodo asm: .sasm text to bytecode. */
#include "runtime/base/edition.h"
#include "runtime/base/file.h"
#include "runtime/dodo_tools.h"
#include "tools/cli/command.h"

static bool check_game(const char *path, dodo_edition asked, dodo_edition declared,
                       dodo_error *error) {
  return asked == DODO_AUTO || asked == declared ||
         FAIL_AT(error, path, 0, DODO_MISUSE, "the text says .game %s, but --game says %s",
                 edition_name(declared), edition_name(asked));
}

/* The file is written all the same, since a fault may be just what its author wants to try. */
static void warn(void *unused, const dodo_diagnostic *finding) {
  (void)unused;
  dodo_diagnostic warning = *finding;
  warning.is_error = false;
  report_diagnostics(stderr, &warning, 1);
}

static int run(const invocation *call) {
  const char *path = call->arguments[0], *target = flag_value(call, "output");
  if (!target)
    return report_message(DODO_MISUSE, "name the file to write with -o, as in -o out.scm");
  if (name_ends_with(target, ".sasm"))
    return report_message(DODO_MISUSE,
                          "bytecode would replace a source; give -o a .scm or .cs file");
  unsigned flags = DODO_READ_SOURCE | (has_cleo_extension(target) ? DODO_READ_CLEO : 0);
  buffer text = {0};
  dodo_error error;
  dodo_script *script = NULL;
  if (flag_spares_input(call, "output", &error) && file_read(path, &text, &error))
    script =
        dodo_read_script(&call->opcodes, &(dodo_file){path, text.bytes, text.size}, flags, &error);
  dodo_layout layout = dodo_script_layout(script);
  bool done = script && check_game(path, call->options.game, layout.opcodes.edition, &error) &&
              dodo_check_script(script, &(dodo_reporter){warn}, &error);
  output_file to = flag_output(call, "output", OUTPUT_BYTECODE);
  int status = done ? output_write(&to, &layout.file) : report_error(&error);
  buffer_free(&text);
  dodo_free_script(script);
  return status;
}

const command asm_command = {
    .name = "asm",
    .usage = "FILE -o OUT",
    .summary = "Turn .sasm text into bytecode",
    .details =
        "The result is a main script, or a CLEO script if the text says .cleo or OUT ends "
        "in .cs. It warns of what dodo check would find. To run a .sasm file there is no need to assemble it first.",
    .example = "dodo asm plane.sasm -o plane.scm",
    .flags = (const command_flag[]){{"output", 'o', "OUT", "the .scm or .cs file to write"},
                                    FORCE_FLAG,
                                    {0}},
    .game_flags = "game wiki_coordinates opcodes",
    .min_arguments = 1,
    .max_arguments = 1,
    .run = run};
