/* Any bytes come back through the assembler, as a CLEO script and, if they are one, as a main one.
 */
// seeds: tests/conformance/vm/*.scm tests/fuzz/seeds/scripts
#include "tests/c/round_trip.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  opcode_set set = {dodo_opcodes(), (dodo_edition)(size % 3), size % 2};
  require_round_trip(&set, &(dodo_file){"fuzz.scm", bytes, size});
  require_round_trip(&set, &(dodo_file){"fuzz.cs", bytes, size});
  return 0;
}
