/* A list of findings about files. All zero is empty. */
#ifndef DODO_BASE_DIAGNOSTICS_H
#define DODO_BASE_DIAGNOSTICS_H

#include "runtime/base/error.h"
#include "runtime/dodo_tools.h"

typedef struct {
  dodo_diagnostic *items;
  size_t count, capacity;
  bool failed; /* one was lost for want of memory */
} diagnostics;

/* Starts a finding. Its other fields, such as `offset` and `subject`, can be set afterwards. */
void finding_set(dodo_diagnostic *finding, const char *file, int line, bool is_error,
                 const char *rule, const char *format, va_list values);
/* An error as a finding under this rule. `file` stands in if the error has no place. */
dodo_diagnostic finding_of_error(const dodo_error *error, const char *file, const char *rule);
/* For qsort: by offset, then by line, with findings about a whole file last. */
int findings_compare(const void *left, const void *right);

void diagnostics_add(diagnostics *list, const dodo_diagnostic *finding);
PRINTF(6)
void diagnose(diagnostics *list, const char *file, int line, bool is_error, const char *rule,
              const char *format, ...);
/* Adds all of `from` to `to` and empties it, or changes neither. */
bool diagnostics_move(diagnostics *to, diagnostics *from, dodo_error *error);
/* Fails with the first error from index `first` on, as "file:line: message". For `strict`. */
bool diagnostics_clean(const diagnostics *list, size_t first, dodo_error *error);
/* A reporter that adds what it hears to the list, and the reverse. `to` may be NULL. */
dodo_reporter diagnostics_reporter(diagnostics *list);
bool diagnostics_report(const diagnostics *list, const dodo_reporter *to, dodo_error *error);
void diagnostics_free(diagnostics *list);

#endif
