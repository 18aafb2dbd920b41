/* A baseline has a line for each known finding and ending. Findings that read the same have a line
 * each, so a second one cannot hide behind the first.
 *
 *   dodo baseline 1
 *   check VAN: unchecked-handle 'van' in GET_CAR_COORDINATES
 *   explore VAN: can be passed
 *   explore VAN: stale-handle (wreck) 'van' in GET_CAR_COORDINATES */
#include "tools/cli/gate.h"
#include "bindings/text/escape.h"
#include "tools/report/sarif.h"

#define HEADING "dodo baseline 1"
#define CAN_BE "can be "

const char *const gate_formats[] = {"text", "json", "sarif", NULL};

/* ---- Entries ---- */

static uint32_t count_of(const name_map *counts, const char *line) {
  const name_entry *known = name_map_find(counts, line);
  return known ? known->value : 0;
}

static void count_line(gate *self, name_map *counts, const char *line) {
  dodo_error ignored;
  self->found.failed |= !name_map_set(counts, line, count_of(counts, line) + 1, &ignored);
}

static void add_word(buffer *out, const char *before, const char *word, const char *after) {
  if (!*word) return;
  escape_word(out, before, word);
  buffer_text(out, after);
}

typedef struct {
  char text[2048];
} baseline_line;

static baseline_line line_of(const gate *self, const dodo_diagnostic *finding) {
  baseline_line line = {""};
  buffer *out = BUFFER_OVER(line.text);
  buffer_text(out, self->call->command->name);
  add_word(out, " ", *finding->script ? finding->script : file_base_name(finding->file), "");
  add_word(out, ": ", finding->rule, "");
  add_word(out, " (", finding->reason, ")");
  add_word(out, " '", finding->subject, "'");
  const dodo_opcode *op = dodo_opcode_by_id(&self->call->opcodes, (unsigned)finding->opcode, NULL);
  if (finding->opcode >= 0 && op) add_word(out, " in ", op->name, "");
  return line;
}

void gate_add(gate *self, const dodo_diagnostic *finding, const char *mission) {
  dodo_diagnostic kept = *finding;
  if (mission) SET_TEXT(kept.script, mission);
  diagnostics_add(&self->found, &kept);
  count_line(self, &self->now, line_of(self, &kept).text);
}

void gate_add_ending(gate *self, const char *mission, const char *ending) {
  dodo_diagnostic entry = {.opcode = -1};
  SET_TEXT(entry.script, mission);
  snprintf(entry.rule, sizeof entry.rule, CAN_BE "%s", ending);
  count_line(self, &self->now, line_of(self, &entry).text);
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
  if (is_stdout(path)) return FAIL(error, DODO_MISUSE, "a baseline is a file; name it");
  if (platform_kind(path) == ENTRY_MISSING)
    return updates || FAIL_AT(error, path, 0, DODO_NO_FILE,
                              "there is no such baseline; add --update to write it");
  buffer text = {0};
  bool ok = text_read(path, &text, error);
  char *line = text.bytes;
  for (int number = 1; ok && line && *line; number++) {
    char *end = line + strcspn(line, "\n"), *next = end + (*end != 0);
    while (end > line && strchr(" \t", end[-1])) end--;
    *end = 0;
    line += strspn(line, " \t");
    bool is_entry =
        (starts_with(line, "check ") || starts_with(line, "explore ")) && strchr(line, ':');
    if (number == 1 && strcmp(line, HEADING) != 0)
      ok = FAIL_AT(error, path, 1, DODO_BAD_DATA, "a baseline starts with the line '" HEADING "'");
    if (number > 1 && *line && *line != '#' && !is_entry)
      ok = FAIL_AT(error, path, number, DODO_BAD_DATA,
                   "expected 'check NAME: ...', 'explore NAME: ...' or '# ...'");
    buffer_add(&self->baseline, line, strlen(line) + 1);
    count_line(self, &self->known, line);
    line = next;
  }
  buffer_free(&text);
  return ok && buffer_ok(&self->baseline, error);
}

/* ---- Comparing ---- */

/* Whether this run could have found what a line of the baseline says. */
static bool is_in_scope(const gate *self, const char *line) {
  const char *name = self->call->command->name;
  return starts_with(
      line, phrase_of(self->only_mission ? "%s %s:" : "%s ", name, self->only_mission).text);
}

/* Lines that still hold stay where they are, with any comments. New ones follow, in order. */
static int update(gate *self, const char *path) {
  buffer out = {0};
  size_t added = 0, removed = 0;
  if (!self->baseline.size) buffer_text(&out, HEADING "\n");
  for (size_t at = 0; at < self->baseline.size; at += strlen(self->baseline.bytes + at) + 1) {
    const char *line = self->baseline.bytes + at;
    bool holds = count_of(&self->now, line) > 0;
    if (holds) name_map_find(&self->now, line)->value--;
    if (holds || !is_in_scope(self, line))
      buffer_printf(&out, "%s\n", line);
    else
      removed++;
  }
  name_map_sort(&self->now);
  for (size_t i = 0; i < self->now.count; i++)
    for (uint32_t left = self->now.entries[i].value; left--; added++)
      buffer_printf(&out, "%s\n", self->now.entries[i].name);
  dodo_error error;
  bool ok = buffer_ok(&out, &error) && save_file(path, out.bytes, out.size, &error);
  if (ok) fprintf(stderr, "%s: %zu added, %zu removed\n", path, added, removed);
  buffer_free(&out);
  return ok ? EXIT_FINE : report_error(&error);
}

/* An ending that the baseline has and this run has not becomes a finding. Returns how many of the
 * baseline's findings this run has not. */
static size_t find_losses(gate *self) {
  size_t gone = 0;
  for (size_t i = 0; i < self->known.count; i++) {
    const char *line = self->known.entries[i].name;
    uint32_t known = self->known.entries[i].value, now = count_of(&self->now, line);
    if (now >= known || !is_in_scope(self, line)) continue;
    if (strstr(line, ": " CAN_BE))
      diagnose(&self->found, self->call->arguments[0], 0, true, "lost-ending",
               "the baseline has '%s', and this run did not reach that ending", line);
    else
      gone += known - now;
  }
  return gone;
}

/* Lists the findings that the baseline lacks, and prints any SARIF. Of findings that read the same,
 * no baseline can tell which is the new one, so all of them count as new. */
static void compare(gate *self, bool is_complete, diagnostics *news) {
  buffer out = {0};
  json_writer json = {&out, .spaced = true};
  sarif_begin(&json, is_complete);
  for (size_t i = 0; i < self->found.count; i++) {
    const dodo_diagnostic *finding = &self->found.items[i];
    baseline_line line = line_of(self, finding);
    uint32_t known = count_of(&self->known, line.text);
    bool is_new = !known || count_of(&self->now, line.text) > known;
    const char *state = is_new ? "new" : "unchanged";
    if (is_new) diagnostics_add(news, finding);
    sarif_add(&json, finding, line.text, flag_value(self->call, "baseline") ? state : NULL);
  }
  sarif_end(&json);
  if (flag_is(self->call, "format", "sarif")) fputs(buffer_string(&out), stdout);
  fflush(stdout);
  self->found.failed |= out.failed || news->failed;
  buffer_free(&out);
}

int gate_judge(gate *self, bool is_complete) {
  const char *path = flag_value(self->call, "baseline");
  bool updates = flag_value(self->call, "update");
  size_t gone = is_complete && !updates ? find_losses(self) : 0;
  diagnostics news = {0};
  compare(self, is_complete, &news);
  int status = EXIT_FINE;
  for (size_t i = 0; i < news.count; i++)
    if (news.items[i].is_error || path || self->call->chosen.fail_on_warning) status = EXIT_FAILED;
  if (self->found.failed) {
    status = report_message(DODO_NO_MEMORY, "out of memory");
  } else if (updates) {
    status = is_complete
                 ? update(self, path)
                 : report_message(DODO_MISUSE,
                                  "the baseline is not updated, as this run is not complete");
  } else if (path) {
    if (news.count) fputs("Not in the baseline:\n", stderr);
    report_diagnostics(stderr, news.items, news.count);
    fprintf(stderr, "baseline: %zu new, %zu known", news.count, self->found.count - news.count);
    fprintf(stderr, gone ? ", %zu no longer found, which --update removes\n" : "\n", gone);
  }
  diagnostics_free(&news);
  return status;
}

void gate_free(gate *self) {
  buffer_free(&self->baseline);
  name_map_free(&self->known);
  name_map_free(&self->now);
  diagnostics_free(&self->found);
}
