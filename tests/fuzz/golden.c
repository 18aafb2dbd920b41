// seeds: scripts/*.trace
#include "bindings/text/golden.h"
#include "runtime/base/text.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Any file either equals a trace, or gets a reason why not. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  golden_trace trace = {0};
  buffer reason = {0};
  dodo_error error;
  buffer_text(trace.old_lines,
              "      33 ms  spawn drug_run\n      33 ms  0119 IS_CAR_DEAD 1 -> true\n");
  for (int i = 1; i < 20; i++)
    if (!loops_add(&trace.lines, 33 * i, "", i > 1 ? "poll" : "spawn drug_run", &error)) abort();
  buffer text = {0};
  if (text_decode(&(dodo_file){"fuzz.trace", bytes, size}, &text, &error)) {
    bool same = golden_compare(&trace, "fuzz.trace", buffer_string(&text), &reason) == GOLDEN_SAME;
    if (same != (reason.size == 0)) abort();
  }
  buffer_free(&text);
  buffer_free(&reason);
  golden_free(&trace);
  return 0;
}
