#include "runtime/base/diagnostics.h"

#include "runtime/base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The three texts share one allocation, which `file` owns. */
void diagnose_with(diagnostics *list, dodo_diagnostic finding, const char *format, va_list values) {
  char message[sizeof((dodo_error){0}).message];
  vsnprintf(message, sizeof message, format, values);
  size_t name_size = strlen(finding.file) + 1, message_size = strlen(message) + 1;
  size_t rule_size = strlen(finding.rule) + 1;
  char *block = malloc(name_size + message_size + rule_size);
  if (!block || !ARRAY_GROW(list->items, list->capacity, list->count)) {
    free(block);
    list->failed = true;
    return;
  }
  finding.file = memcpy(block, finding.file, name_size);
  finding.message = memcpy(block + name_size, message, message_size);
  finding.rule = memcpy(block + name_size + message_size, finding.rule, rule_size);
  list->items[list->count++] = finding;
}

void diagnose(diagnostics *list, const char *file, int line, bool is_error, const char *rule,
              const char *format, ...) {
  va_list values;
  va_start(values, format);
  diagnose_with(list, (dodo_diagnostic){file, line, is_error, rule}, format, values);
  va_end(values);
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
    error_set(error, DODO_BAD_DATA, "%s", finding->message);
    error_set_rule(error, finding->rule);
    error_at_line(error, finding->file, finding->line);
    return false;
  }
  return true;
}

static void collect(void *list, const dodo_diagnostic *it, int64_t offset) {
  (void)offset;
  diagnose(list, it->file, it->line, it->is_error, it->rule, "%s", it->message);
}

dodo_reporter diagnostics_reporter(diagnostics *list) {
  return (dodo_reporter){collect, list};
}

bool diagnostics_report(const diagnostics *list, const dodo_reporter *to, dodo_error *error) {
  if (list->failed) return FAIL_MEMORY(error);
  for (size_t i = 0; to && to->hear && i < list->count; i++)
    to->hear(to->user, &list->items[i], -1);
  return true;
}

void diagnostics_free(diagnostics *list) {
  for (size_t i = 0; i < list->count; i++) free((char *)list->items[i].file);
  free(list->items);
  *list = (diagnostics){0};
}
