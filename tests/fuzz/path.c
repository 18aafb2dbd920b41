// seeds: scripts/data/*/paths tests/conformance/checks/*/flight*.dat
#include "tests/fuzz/mending.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  check_and_mend((dodo_file){size % 2 ? "flight.dat" : "flight3.dat", bytes, size},
                 dodo_defaults());
  return 0;
}
