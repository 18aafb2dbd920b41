/* Any text is assembled or refused, and what is assembled comes back through the disassembler. */
// seeds: tests/fuzz/seeds/assembler
#include "tests/c/round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  dodo_script *code = dodo_read_script(NULL, &(dodo_file){"fuzz.sasm", bytes, size}, 0, NULL);
  if (!code) return 0;
  const char *name = code->layout.cleo ? "fuzz.cs" : "fuzz.scm";
  require_round_trip(&code->set, &(dodo_file){name, code->bytes.bytes, code->bytes.size});
  dodo_free_script(code);
  return 0;
}
