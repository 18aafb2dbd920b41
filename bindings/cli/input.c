#include "bindings/cli/input.h"

#include "runtime/base/file.h"
#include "runtime/base/platform.h"

#include <string.h>

/* Comparing the bytes sees through links and other spellings of a path, on every platform. */
static bool holds(const char *path, const buffer *bytes) {
  buffer other = {0};
  dodo_error ignored;
  bool same = platform_kind(path) == ENTRY_FILE && file_read(path, &other, &ignored) &&
              other.size == bytes->size && !memcmp(other.bytes, bytes->bytes, other.size);
  buffer_free(&other);
  return same;
}

bool input_read(const char *path, const char *output, buffer *bytes, dodo_error *error) {
  if (!file_read(path, bytes, error)) return false;
  if (!output || !bytes->size || !holds(output, bytes)) return true;
  return FAIL_AT(error, output, 0, DODO_MISUSE,
                 "this is the input, or a copy of it; give -o another file");
}
