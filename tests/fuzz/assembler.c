/* Any text is assembled or refused, and what is assembled comes back through the disassembler. */
// seeds: tests/fuzz/seeds/assembler
#include "tests/c/round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  opcode_set set = {dodo_opcodes()};
  assembly code = {0};
  dodo_error error;
  if (!assemble(&set, &(dodo_file){"fuzz.sasm", bytes, size}, &code, &error)) return 0;
  const char *name = code.cleo ? "fuzz.cs" : "fuzz.scm";
  set.edition = code.edition;
  require_round_trip(&set, &(dodo_file){name, code.bytes.bytes, code.bytes.size});
  assembly_free(&code);
  return 0;
}
