// seeds: scripts/data/*/default.ide
#include "tests/fuzz/mending.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  dodo_options options = dodo_defaults();
  options.game = (dodo_edition)(size % (DODO_SA + 1));
  check_and_mend((dodo_file){"default.ide", bytes, size}, options);
  return 0;
}
