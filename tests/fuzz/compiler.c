/* Any text is compiled or refused. What is compiled has a line for each instruction, and comes back
 * through the disassembler. */
// seeds: tests/conformance/source/errors tests/conformance/source/cleo_script.sc
// seeds: tests/conformance/source/control.sc tests/conformance/source/extensions.sc
// seeds: tests/conformance/source/names_vc.sc tests/fuzz/seeds/compiler
#include "runtime/dodo_tools.h"
#include "tests/c/round_trip.h"

static void require_lines(const dodo_script *made) {
  dodo_layout layout = dodo_script_layout(made);
  uint32_t at = layout.code_start;
  for (size_t i = 0; i < layout.line_count; i++) {
    if (layout.lines[i].offset < at || !dodo_script_origin(made, layout.lines[i].offset).line)
      abort();
    at = layout.lines[i].offset + 2;
  }
  if (at > layout.code_end) abort();
}

/* A form feed parts the main file from part.sc. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  const uint8_t *gap = size ? memchr(bytes, '\f', size) : NULL;
  size_t first = gap ? (size_t)(gap - bytes) : size;
  dodo_file files[] = {{"fuzz.sc", bytes, first}, {"part.sc", gap, size - first}};
  dodo_options options = {.files = files, .file_count = 2};
  options.defines = (const char *[]){"EXTRA"};
  options.define_count = 1;
  for (options.game = DODO_GTA3; options.game <= DODO_VC; options.game++) {
    dodo_error error;
    dodo_script *made = dodo_open_script(NULL, "fuzz.sc", 0, &options, NULL, &error);
    if (!made && error.status != DODO_BAD_DATA) abort();
    if (!made) continue;
    dodo_layout layout = dodo_script_layout(made);
    layout.file.name = layout.is_cleo ? "fuzz.cs" : "fuzz.scm";
    require_lines(made);
    require_round_trip(&layout.opcodes, &layout.file);
    dodo_free_script(made);
  }
  return 0;
}
