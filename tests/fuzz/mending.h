/* Any bytes, as a data file of a given name, can be checked; and a mended copy stays as it is. */
#ifndef DODO_TESTS_FUZZ_MENDING_H
#define DODO_TESTS_FUZZ_MENDING_H

#include "runtime/check/check.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static inline void check_and_mend(dodo_file file, dodo_options options) {
  check_setting setting = {options};
  found_file given = {file, FROM_OPTION};
  diagnostics found = {0};
  found_file once = {0}, twice = {0};
  dodo_error error;
  if (!check_file(&given, &setting, &found, &error)) abort();
  if (fix_file(&given, &setting, &once, &error) &&
      !(fix_file(&once, &setting, &twice, &error) && has_same_bytes(&once.file, &twice.file)))
    abort();
  name_map_free(&setting.folders);
  diagnostics_free(&found);
  found_file_free(&once);
  found_file_free(&twice);
}

#endif
