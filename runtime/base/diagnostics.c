#include "runtime/base/base.h"

void finding_set(dodo_diagnostic *finding, const char *file, int line, bool is_error,
                 const char *rule, const char *format, va_list values) {
  error_set_with(finding, DODO_OK, format, values);
  SET_TEXT(finding->file, file);
  SET_TEXT(finding->rule, rule);
  finding->line = line;
  finding->is_error = is_error;
}

dodo_diagnostic finding_of_error(const dodo_error *error, const char *file, const char *rule) {
  dodo_diagnostic finding = *error;
  finding.status = DODO_OK;
  finding.cause_at = 0;
  SET_TEXT(finding.message, error_cause(error));
  SET_TEXT(finding.rule, rule);
  if (!*finding.file) SET_TEXT(finding.file, file);
  return finding;
}

void diagnostics_add(diagnostics *list, const dodo_diagnostic *finding) {
  if (!APPEND(*list, *finding)) list->failed = true;
}

void diagnose(diagnostics *list, const char *file, int line, bool is_error, const char *rule,
              const char *format, ...) {
  dodo_diagnostic finding;
  va_list values;
  va_start(values, format);
  finding_set(&finding, file, line, is_error, rule, format, values);
  va_end(values);
  diagnostics_add(list, &finding);
}

bool diagnostics_move(diagnostics *to, diagnostics *from, dodo_error *error) {
  if (from->failed) return FAIL_MEMORY(error);
  for (size_t i = 0; i < from->count; i++) {
    if (!ARRAY_GROW(to->items, to->capacity, to->count + i)) return FAIL_MEMORY(error);
    to->items[to->count + i] = from->items[i];
  }
  to->count += from->count;
  from->count = 0;
  return true;
}

bool diagnostics_clean(const diagnostics *list, size_t first, dodo_error *error) {
  if (list->failed) return FAIL_MEMORY(error);
  for (size_t i = first; i < list->count; i++) {
    const dodo_diagnostic *finding = &list->items[i];
    if (!finding->is_error) continue;
    *error = *finding;
    error->status = DODO_BAD_DATA;
    error_at_column(error, finding->file, finding->line, finding->column);
    SET_TEXT(error->source, finding->source);
    return false;
  }
  return true;
}

int findings_compare(const void *left, const void *right) {
  const dodo_diagnostic *a = left, *b = right;
  unsigned first = (unsigned)a->line - 1, second = (unsigned)b->line - 1;
  if (a->offset != b->offset) return a->offset - b->offset;
  if (first != second) return first < second ? -1 : 1;
  return strcmp(a->message, b->message);
}

static void collect(void *list, const dodo_diagnostic *finding) {
  diagnostics_add(list, finding);
}

dodo_reporter diagnostics_reporter(diagnostics *list) {
  return (dodo_reporter){collect, list};
}

bool diagnostics_report(const diagnostics *list, const dodo_reporter *to, dodo_error *error) {
  if (list->failed) return FAIL_MEMORY(error);
  for (size_t i = 0; to && to->hear && i < list->count; i++) to->hear(to->user, &list->items[i]);
  return true;
}

void diagnostics_free(diagnostics *list) {
  free(list->items);
  *list = (diagnostics){0};
}
