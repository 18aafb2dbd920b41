/* dodo compile, asm and disasm: a script from text to bytecode, and back. */
#include "tools/cli/command.h"

static const command_flag bytecode_flags[] = {
    {"output", 'o', "OUT", "the .scm, .cs or .cm file to write", .writes = OUTPUT_BYTECODE}, {0}};

static void print_and_count(void *errors, const dodo_diagnostic *finding) {
  report_diagnostics(stderr, finding, 1);
  *(int *)errors += finding->is_error;
}

static int compile(const invocation *call) {
  const char *path = call->arguments[0];
  output_file to = flag_output(call, "output");
  if (name_ends_with(path, ".sasm"))
    return report_message(DODO_MISUSE,
                          "dodo compile takes a .sc file; dodo asm takes a .sasm file");
  unsigned flags = name_ends_with(to.path, ".cm")    ? DODO_READ_CLEO_MISSION
                   : has_cleo_extension(to.path)     ? DODO_READ_CLEO
                   : name_ends_with(to.path, ".scm") ? DODO_READ_MAIN
                                                     : 0;
  if (!flags && !is_stdout(to.path) && platform_kind(to.path) != ENTRY_DEVICE)
    return report_message(DODO_MISUSE, "give -o a file that ends in .scm, .cs or .cm");
  dodo_error error;
  int errors = 0;
  dodo_script *script =
      dodo_open_script(&call->opcodes, path, flags | DODO_READ_GTA3SCRIPT, &call->options,
                       &(dodo_reporter){print_and_count, &errors}, &error);
  if (!script) return errors ? EXIT_FAILED : report_error(&error);
  dodo_layout layout = dodo_script_layout(script);
  int status = output_write(&to, &layout.file);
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
    .flags = bytecode_flags,
    .game_flags = "game data defines wiki_coordinates opcodes",
    .run = compile};

/* The file is written all the same, since a fault may be just what its author wants to try. */
static void warn(UNUSED void *user, const dodo_diagnostic *finding) {
  dodo_diagnostic warning = *finding;
  warning.is_error = false;
  report_diagnostics(stderr, &warning, 1);
}

static int assemble(const invocation *call) {
  const char *path = call->arguments[0];
  output_file to = flag_output(call, "output");
  unsigned flags = DODO_READ_SOURCE | (has_cleo_extension(to.path) ? DODO_READ_CLEO : 0);
  dodo_error error;
  dodo_script *script = dodo_open_script(&call->opcodes, path, flags, &call->options, NULL, &error);
  dodo_layout layout = dodo_script_layout(script);
  dodo_edition asked = call->options.game, declared = layout.opcodes.edition;
  bool ok = script && dodo_check_script(script, &(dodo_reporter){warn}, &error);
  if (ok && asked != DODO_AUTO && asked != declared)
    ok = FAIL_AT(&error, path, 0, DODO_MISUSE, "the text says .game %s, but --game says %s",
                 edition_name(declared), edition_name(asked));
  int status = ok ? output_write(&to, &layout.file) : report_error(&error);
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
    .flags = bytecode_flags,
    .game_flags = "game wiki_coordinates opcodes",
    .run = assemble};

static int disassemble(const invocation *call) {
  const char *path = call->arguments[0], *name = flag_value(call, "mission");
  if (name_ends_with(path, ".sasm"))
    return report_message(DODO_MISUSE, "a .sasm file is text already; dodo asm makes it bytecode");
  int mission = -1;
  dodo_error error;
  dodo_script *script =
      dodo_open_script(&call->opcodes, path, DODO_READ_AS_ASKED, &call->options, NULL, &error);
  dodo_file *listing = NULL;
  if (script && (!name || dodo_find_mission(script, name, &mission, &error)))
    listing = flag_value(call, "offsets") ? dodo_disassemble_offsets(script, mission, &error)
                                          : dodo_disassemble(script, mission, &error);
  output_file to = flag_output(call, "output");
  int status = listing ? output_write(&to, listing) : report_error(&error);
  dodo_free_file(listing);
  dodo_free_script(script);
  return status;
}

static const command_flag listing_flags[] = {
    {"mission", 0, "NAME", "show only this mission (or number, from 0)"},
    {"offsets", 0, NULL, "give each instruction's offset, as messages do"},
    {"output", 'o', "OUT", "write to this file", .writes = OUTPUT_SASM},
    {0}};

const command disasm_command = {
    .name = "disasm",
    .usage = "FILE",
    .summary = "Show a .scm, .cs or .sc file as .sasm text",
    .details = "dodo asm turns the text back into the same bytes. A label is named after its "
               "thread, and numbered within it.",
    .example = "dodo disasm main.scm -o main.sasm\ndodo disasm main.scm --mission 73",
    .flags = listing_flags,
    .game_flags = "game data defines wiki_coordinates opcodes",
    .run = disassemble};
