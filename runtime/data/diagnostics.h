/* A list of findings about files. All zero is empty. */
#ifndef DODO_DATA_DIAGNOSTICS_H
#define DODO_DATA_DIAGNOSTICS_H

#include "runtime/base/error.h"

typedef struct {
  dodo_diagnostic *items;
  size_t count, capacity;
  bool failed; /* one was lost for want of memory */
} diagnostics;

/* `file` is copied; `rule` must be a literal. */
PRINTF(6)
void diagnose(diagnostics *list, const char *file, int line, bool is_error, const char *rule,
              const char *format, ...);
void diagnostics_free(diagnostics *list);

#endif
