/* A baseline has a line for each known finding and ending. Findings that read the same have a line
 * each, so a second one cannot hide behind the first.
 *
 *   dodo baseline 1
 *   check VAN: unchecked-handle van
 *   explore VAN: can be passed
 *   explore VAN: stale-handle (wreck) van in GET_CAR_COORDINATES */
#include "tools/cli/gate.h"
#include "bindings/text/escape.h"
#include "bindings/text/save.h"
#include "runtime/base/file.h"
#include "runtime/base/platform.h"
#include "runtime/base/text.h"
#include "tools/report/sarif.h"

#include <stdlib.h>
#include <string.h>

#define HEADING "dodo baseline 1"
#define ENDING ": can be "

const char *const gate_formats[] = {"text", "json", "sarif", NULL};

/* ---- Entries ---- */

/* Steps through lines that each have a zero after them. NULL gives the first, and follows the last.
 */
static const char *next_line(const buffer *lines, const char *line) {
  line = line ? line + strlen(line) + 1 : lines->bytes;
  return lines->size && line < lines->bytes + lines->size ? line : NULL;
}

static void add_word(buffer *out, const char *before, const char *word, const char *after) {
  if (!*word) return;
  buffer_text(out, before);
  escape_line(out, word, strlen(word));
  buffer_text(out, after);
}

void gate_add(gate *self, const dodo_diagnostic *finding, const char *mission) {
  buffer *out = &self->entries;
  dodo_error ignored;
  const dodo_opcode *op =
      finding->opcode < 0
          ? NULL
          : dodo_opcode_by_id(&self->call->opcodes, (unsigned)finding->opcode, &ignored);
  diagnostics_add(&self->found, finding);
  buffer_text(out, self->call->command->name);
  add_word(out, " ",
           mission            ? mission
           : *finding->script ? finding->script
                              : file_base_name(finding->file),
           "");
  buffer_printf(out, ": %s", finding->rule);
  add_word(out, " (", finding->reason, ")");
  add_word(out, " ", finding->subject, "");
  if (op) add_word(out, " in ", op->name, "");
  while (out->size && out->bytes[out->size - 1] == ' ') out->size--;
  buffer_char(out, 0);
}

void gate_add_ending(gate *self, const char *mission, const char *ending) {
  add_word(&self->endings, "explore ", mission, "");
  buffer_printf(&self->endings, ENDING "%s%c", ending, 0);
}

/* ---- Reading ---- */

static bool starts_with(const char *line, const char *start) {
  return strncmp(line, start, strlen(start)) == 0;
}

bool gate_open(gate *self, dodo_error *error) {
  const char *path = flag_value(self->call, "baseline");
  bool updates = flag_value(self->call, "update");
  if (!path)
    return !updates ||
           FAIL(error, DODO_MISUSE, "--update writes a baseline; name it with --baseline FILE");
  if (platform_kind(path) == ENTRY_MISSING)
    return updates || FAIL_AT(error, path, 0, DODO_NO_FILE,
                              "there is no such baseline; add --update to write it");
  buffer bytes = {0}, text = {0};
  bool ok = file_read(path, &bytes, error) &&
            text_decode(&(dodo_file){path, buffer_string(&bytes), bytes.size}, &text, error);
  int number = 0;
  for (const char *line = buffer_string(&text); ok && *line; line += *line == '\n') {
    line += strspn(line, " \t");
    size_t whole = strcspn(line, "\n"), size = whole;
    while (size && strchr(" \t", line[size - 1])) size--;
    if (!number++)
      ok = (size == strlen(HEADING) && starts_with(line, HEADING)) ||
           FAIL_AT(error, path, 1, DODO_BAD_DATA, "a baseline starts with the line '" HEADING "'");
    else if (size && *line != '#' &&
             !((starts_with(line, "check ") || starts_with(line, "explore ")) &&
               memchr(line, ':', size)))
      ok = FAIL_AT(
          error, path, number, DODO_BAD_DATA,
          "expected 'check NAME: ...', 'explore NAME: ...' or a comment that starts with #");
    buffer_add(&self->baseline, line, size);
    buffer_char(&self->baseline, 0);
    line += whole;
  }
  buffer_free(&bytes);
  buffer_free(&text);
  return ok && buffer_ok(&self->baseline, error);
}

/* ---- Comparing ---- */

/* How often each line occurs. Failing for want of memory marks `lines` as failed. */
static void count_lines(name_map *counts, buffer *lines) {
  dodo_error ignored;
  for (const char *line = NULL; (line = next_line(lines, line));) {
    const name_entry *known = name_map_find(counts, line);
    lines->failed |= !name_map_set(counts, line, known ? known->value + 1 : 1, &ignored);
  }
}

static uint32_t count_of(const name_map *counts, const char *line) {
  const name_entry *known = name_map_find(counts, line);
  return known ? known->value : 0;
}

/* Takes one off the count of a line. False if none was left. */
static bool take_one(name_map *counts, const char *line) {
  name_entry *known = name_map_find(counts, line);
  return known && known->value && known->value--;
}

/* Whether this run could have found what a line of the baseline says. */
static bool is_in_scope(const gate *self, const char *line) {
  char start[FILENAME_MAX];
  snprintf(start, sizeof start, self->only_mission ? "%s %s:" : "%s ", self->call->command->name,
           self->only_mission);
  return starts_with(line, start);
}

static int by_name(const void *a, const void *b) {
  return strcmp(((const name_entry *)a)->name, ((const name_entry *)b)->name);
}

/* Lines that still hold stay where they are, with any comments. New ones follow, in order. */
static bool update(gate *self, name_map *now, dodo_error *error) {
  buffer out = {0};
  size_t added = 0, removed = 0;
  if (!self->baseline.size) buffer_text(&out, HEADING "\n");
  for (const char *line = NULL; (line = next_line(&self->baseline, line));) {
    if (!is_in_scope(self, line) || take_one(now, line))
      buffer_printf(&out, "%s\n", line);
    else
      removed++;
  }
  if (now->count) qsort(now->entries, now->count, sizeof *now->entries, by_name);
  for (size_t i = 0; i < now->count; i++)
    for (uint32_t left = now->entries[i].value; left--; added++)
      buffer_printf(&out, "%s\n", now->entries[i].name);
  const char *path = flag_value(self->call, "baseline");
  bool ok = buffer_ok(&out, error) && save_file(path, out.bytes, out.size, error);
  if (ok) fprintf(stderr, "%s: %zu added, %zu removed\n", path, added, removed);
  buffer_free(&out);
  return ok;
}

/* An ending that the baseline has and this run has not becomes a finding, at its line. Returns how
 * many of the baseline's findings this run has not. */
static size_t find_losses(gate *self, name_map *now) {
  size_t gone = 0;
  int number = 0;
  for (const char *line = NULL; number++, (line = next_line(&self->baseline, line));) {
    if (!is_in_scope(self, line) || take_one(now, line)) continue;
    if (!strstr(line, ENDING)) {
      gone++;
      continue;
    }
    diagnose(&self->found, flag_value(self->call, "baseline"), number, true, "lost-ending",
             "this run did not reach the ending '%s'", line + strlen("explore "));
    buffer_printf(&self->entries, "lost %s%c", line, 0);
  }
  return gone;
}

/* Of findings that read the same, no baseline can tell which is the new one, so all count as new.
 */
static void print_results(gate *self, const name_map *known, const name_map *now, bool is_complete,
                          diagnostics *news) {
  buffer out = {0};
  json_writer json = {&out, .spaced = true};
  bool has_baseline = flag_value(self->call, "baseline"),
       as_sarif = flag_is(self->call, "format", "sarif");
  sarif_begin(&json, is_complete);
  const char *entry = NULL;
  for (size_t i = 0; i < self->found.count && (entry = next_line(&self->entries, entry)); i++) {
    bool is_new = count_of(now, entry) > count_of(known, entry);
    if (is_new) diagnostics_add(news, &self->found.items[i]);
    if (as_sarif)
      sarif_add(&json, &self->found.items[i], entry,
                !has_baseline ? NULL
                : is_new      ? "new"
                              : "unchanged");
  }
  sarif_end(&json);
  if (as_sarif) fputs(buffer_string(&out), stdout);
  news->failed |= out.failed;
  buffer_free(&out);
}

int gate_judge(gate *self, bool is_complete) {
  const invocation *call = self->call;
  bool has_baseline = flag_value(call, "baseline"), updates = flag_value(call, "update");
  name_map unmatched = {0}, known = {0}, now = {0};
  diagnostics news = {0};
  dodo_error error = {DODO_OK};
  count_lines(&unmatched, &self->entries);
  count_lines(&unmatched, &self->endings);
  size_t gone = is_complete && !updates ? find_losses(self, &unmatched) : 0;
  count_lines(&known, &self->baseline);
  count_lines(&now, &self->entries);
  print_results(self, &known, &now, is_complete, &news);
  if (self->found.failed || self->entries.failed || self->endings.failed || self->baseline.failed ||
      news.failed)
    (void)FAIL_MEMORY(&error);
  else if (updates && is_complete)
    update(self, &unmatched, &error);
  bool fails = false;
  for (size_t i = 0; i < news.count; i++)
    fails |= news.items[i].is_error || has_baseline || call->chosen.fail_on_warning;
  fflush(stdout);
  if (updates && !is_complete) {
    fputs("the baseline is not updated, as this run is not complete\n", stderr);
  } else if (has_baseline && !updates) {
    if (news.count) fputs("Not in the baseline:\n", stderr);
    report_diagnostics(stderr, news.items, news.count);
    fprintf(stderr, "baseline: %zu new, %zu known", news.count, self->found.count - news.count);
    fprintf(stderr, gone ? ", %zu no longer found, which --update removes\n" : "\n", gone);
  }
  name_map_free(&unmatched);
  name_map_free(&known);
  name_map_free(&now);
  diagnostics_free(&news);
  return error.status ? report_error(&error) : fails && !updates ? EXIT_FAILED : EXIT_FINE;
}

void gate_free(gate *self) {
  buffer_free(&self->baseline);
  buffer_free(&self->entries);
  buffer_free(&self->endings);
  diagnostics_free(&self->found);
}
