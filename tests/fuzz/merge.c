// seeds: scripts/data/*/weapon.dat tests/conformance/checks/*/weapon.dat
#include "runtime/dodo_tools.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* The input is cut into a base and two mods. A base with no mods stays as it is. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  const dodo_file files[] = {
      {"a", bytes, size / 2}, {"b", bytes + size / 3, size - size / 3}, {"c", bytes, size}};
  dodo_options options = dodo_defaults();
  options.files = files;
  options.file_count = 3;
  dodo_free_file(dodo_merge((const char *[]){"a", "b", "c"}, 3, &options, NULL, NULL));
  dodo_file *alone = dodo_merge((const char *[]){"c"}, 1, &options, NULL, NULL);
  if (alone && !memchr(bytes, 0, size) && bytes[0] < 0xFE &&
      (alone->size != size || memcmp(alone->bytes, bytes, size) != 0))
    abort();
  dodo_free_file(alone);
  return 0;
}
