/* A list of findings about files. All zero is empty. */
#ifndef DODO_BASE_DIAGNOSTICS_H
#define DODO_BASE_DIAGNOSTICS_H

#include "runtime/base/error.h"
#include "runtime/dodo_tools.h"

#include <stdarg.h>

typedef struct {
  dodo_diagnostic *items;
  size_t count, capacity;
  bool failed; /* one was lost for want of memory */
} diagnostics;

/* The texts are copied. */
PRINTF(6)
void diagnose(diagnostics *list, const char *file, int line, bool is_error, const char *rule,
              const char *format, ...);
void diagnose_with(diagnostics *list, dodo_diagnostic finding, const char *format, va_list values);
/* Adds all of `from` to `to` and empties it, or changes neither. */
bool diagnostics_move(diagnostics *to, diagnostics *from, dodo_error *error);
/* Fails with the first error from index `first` on, as "file:line: message". For `strict`. */
bool diagnostics_clean(const diagnostics *list, size_t first, dodo_error *error);
/* A reporter that adds what it hears to the list, and the reverse. `to` may be NULL. */
dodo_reporter diagnostics_reporter(diagnostics *list);
bool diagnostics_report(const diagnostics *list, const dodo_reporter *to, dodo_error *error);
void diagnostics_free(diagnostics *list);

#endif
