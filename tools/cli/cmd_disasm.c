/* dodo disasm: bytecode to .sasm text. */
#include "runtime/base/file.h"
#include "runtime/dodo_tools.h"
#include "tools/cli/command.h"

static int run(const invocation *call) {
  const char *path = call->arguments[0], *target = flag_value(call, "output");
  if (target && (name_ends_with(target, ".scm") || has_cleo_extension(target)))
    return report_message(DODO_MISUSE, "text would replace a script; give -o a .sasm file");
  if (name_ends_with(path, ".sasm"))
    return report_message(DODO_MISUSE, "a .sasm file is text already; dodo asm makes it bytecode");
  const char *name = flag_value(call, "mission");
  int mission = -1;
  dodo_error error;
  dodo_script *script = NULL;
  if (flag_spares_input(call, "output", &error))
    script =
        dodo_open_script(&call->opcodes, path, DODO_READ_AS_ASKED, &call->options, NULL, &error);
  dodo_file *listing =
      script && (!name || dodo_find_mission(script, name, &mission, &error))
          ? (flag_value(call, "offsets") ? dodo_disassemble_offsets
                                         : dodo_disassemble)(script, mission, &error)
          : NULL;
  output_file to = flag_output(call, "output", OUTPUT_SASM);
  int status = listing ? output_write(&to, listing) : report_error(&error);
  dodo_free_file(listing);
  dodo_free_script(script);
  return status;
}

const command disasm_command = {
    .name = "disasm",
    .usage = "FILE",
    .summary = "Show a .scm, .cs or .sc file as .sasm text",
    .details = "dodo asm turns the text back into the same bytes. A label is named after its "
               "thread, and numbered within it.",
    .example = "dodo disasm main.scm -o main.sasm\ndodo disasm main.scm --mission 73",
    .flags =
        (const command_flag[]){
            {"mission", 0, "NAME", "show only this mission (or number, from 0)"},
            {"offsets", 0, NULL, "give each instruction's offset, as messages do"},
            {"output", 'o', "OUT", "write to this file"},
            FORCE_FLAG,
            {0}},
    .game_flags = "game data defines wiki_coordinates opcodes",
    .min_arguments = 1,
    .max_arguments = 1,
    .run = run};
