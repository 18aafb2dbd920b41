#include "bindings/text/save.h"
#include "runtime/base/file.h"
#include "runtime/base/platform.h"

#include <stdlib.h>

static bool make_parents(char *path, dodo_error *error) {
  for (char *at = path + platform_drive_size(path), *start = at; *at; at++) {
    char separator = *at;
    if (!platform_is_separator(separator) || at == start || platform_is_separator(at[-1])) continue;
    *at = 0;
    bool made = platform_make_folder(path, error);
    *at = separator;
    if (!made) return false;
  }
  return true;
}

bool save_file(const char *path, const void *bytes, size_t size, dodo_error *error) {
  char *copy = copy_text(path);
  bool made = copy ? make_parents(copy, error) : FAIL_MEMORY(error);
  free(copy);
  return made && file_write(path, bytes, size, error);
}
