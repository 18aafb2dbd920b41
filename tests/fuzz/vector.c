// seeds: tests/conformance/flight/*.vec
#include "runtime/dodo_engine.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* A vector names a folder, and the fuzzer must stay among the conformance data. */
static bool leaves_the_tree(const uint8_t *bytes, size_t size) {
  for (size_t i = 1; i < size; i++)
    if (bytes[i] == '/' && (bytes[i - 1] < 'a' || bytes[i - 1] > 'z')) return true;
  for (size_t i = 1; i < size; i++)
    if (bytes[i] == '.' && bytes[i - 1] == '.') return true;
  return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  dodo_error error;
  if (!leaves_the_tree(bytes, size))
    dodo_run_vector(NULL, &(dodo_file){"tests/conformance/flight/fuzz.vec", bytes, size}, &error);
  return 0;
}
