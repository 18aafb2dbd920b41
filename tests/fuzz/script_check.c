/* Checks any bytes as a main script, as a CLEO script and as .sasm text. */
// seeds: tests/conformance/vm/*.scm tests/conformance/*/*/case.sasm
#include "runtime/check/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  static const char *const names[] = {"fuzz.scm", "fuzz.cs", "fuzz.sasm"};
  dodo_opcode_set set = {dodo_opcodes(), (dodo_edition)(size % 3)};
  dodo_error error;
  for (size_t i = 0; i < COUNT(names); i++) {
    dodo_script *read = dodo_read_script(&set, &(dodo_file){names[i], bytes, size}, 0, &error);
    if (read) dodo_check_script(read, NULL, &error);
    dodo_free_script(read);
  }
  return 0;
}
