// seeds: scripts/*.trace
#include "bindings/text/golden.h"
#include "runtime/base/text.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Any file either equals a trace, or gets a reason why not. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  golden_file file = {"fuzz.trace"};
  buffer reason = {0};
  dodo_error error;
  for (int i = 1; i < 20; i++)
    loops_add(&file.trace, 33 * i, "", i > 1 ? "0119 IS_CAR_DEAD 1 -> true" : "spawn drug_run");
  if (text_decode(&(dodo_file){file.path, bytes, size}, &file.text, &error)) {
    bool same = golden_choose_version(&file, &reason) && golden_check(&file, &reason);
    if ((same && file.version == GOLDEN_VERSION) != (reason.size == 0)) abort();
  }
  buffer_free(&reason);
  golden_free(&file);
  return 0;
}
