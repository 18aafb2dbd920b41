// seeds: scripts/*.trace
#include "bindings/text/golden.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Any file either equals a trace, or gets a reason why not. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  golden_trace trace = {0};
  buffer reason = {0};
  buffer_text(trace.lines, "      33 ms  spawn drug_run\n");
  for (int i = 0; i < 5; i++) buffer_printf(trace.lines, "%d\n", i);
  bool same = golden_compare(&trace, &(dodo_file){"fuzz.trace", bytes, size}, &reason);
  if (same != (reason.size == 0)) abort();
  buffer_free(&reason);
  golden_free(&trace);
  return 0;
}
