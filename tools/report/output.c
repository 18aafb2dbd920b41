#include "tools/report/output.h"
#include "bindings/text/advice.h"
#include "bindings/text/trace.h"
#include "runtime/base/words.h"

#include <errno.h>

/* Of the findings that share a file and a rule, the first few are shown in full, and the rest only
 * by their places. */
enum { SHOWN_IN_FULL = 3, MAX_FOLDED_RANGES = 50 };

const char *ansi(FILE *to, ansi_style style) {
  static const char *const codes[] = {"\033[0m",    "\033[1m",  "\033[2m",
                                      "\033[1;31m", "\033[32m", "\033[1;33m"};
  const char *no_colour = getenv("NO_COLOR"), *terminal = getenv("TERM");
  if ((no_colour && *no_colour) || (terminal && strcmp(terminal, "dumb") == 0)) return "";
  return platform_is_terminal(to) ? codes[style] : "";
}

void print_text(FILE *to, const char *text, size_t size) {
  buffer safe = {0};
  escape_bytes(&safe, FOR_TERMINAL, text, size);
  fputs(safe.failed ? "(out of memory)" : buffer_string(&safe), to);
  buffer_free(&safe);
}

void print_line(FILE *to, const char *format, ...) {
  buffer line = {0};
  va_list values;
  va_start(values, format);
  buffer_vprintf(&line, format, values);
  va_end(values);
  buffer_char(&line, '\n');
  print_text(to, buffer_string(&line), line.size);
  buffer_free(&line);
}

/* ---- Errors and warnings ---- */

/* Prints "PLACE: error: CAUSE", and leaves the line open. */
static void print_report(FILE *to, word place, bool is_error, const char *cause) {
  if (to != stdout) fflush(stdout); /* so that the two read in order when they share a file */
  print_text(to, place.text, place.size);
  fprintf(to, ": %s%s:%s ", ansi(to, is_error ? ANSI_RED : ANSI_YELLOW),
          is_error ? "error" : "warning", ansi(to, ANSI_OFF));
  print_text(to, cause, strlen(cause));
}

void report_placed(const char *text, size_t place_size) {
  word place = place_size ? (word){text, place_size - strlen(": ")} : word_of("dodo");
  print_report(stderr, place, true, text + place_size);
  if (!name_ends_with(text, "\n")) fputc('\n', stderr);
}

int report_message(dodo_status status, const char *message) {
  report_placed(message, 0);
  return status == DODO_FAULT ? EXIT_FAILED : EXIT_USAGE;
}

int report_game_error(const dodo_error *error, const dodo_game *game) {
  buffer text = {0};
  advice_add(&text, error, game);
  report_placed(text.failed ? error->message : buffer_string(&text), (size_t)error->cause_at);
  buffer_free(&text);
  return error->status == DODO_FAULT ? EXIT_FAILED : EXIT_USAGE;
}

int report_error(const dodo_error *error) {
  return report_game_error(error, NULL);
}

void report_warning(const char *place, const char *message) {
  print_report(stderr, word_of(place), false, message);
  fputc('\n', stderr);
}

/* ---- Findings ---- */

typedef const dodo_diagnostic *finding;

static void print_finding(FILE *to, finding item, const char *message) {
  char place[sizeof item->file + sizeof(phrase) + 16];
  snprintf(place, sizeof place, item->line && item->column ? "%s%s:%d" : "%s%s", item->file,
           place_phrase(item->line, item->offset).text, item->column);
  print_report(to, word_of(place), item->is_error, message);
  fprintf(to, " %s[%s]%s", ansi(to, ANSI_DIM), item->rule, ansi(to, ANSI_OFF));
  buffer source = {0};
  if (message == item->message) advice_add_source(&source, item); /* not for folded ones */
  print_text(to, buffer_string(&source), source.size);
  buffer_free(&source);
  fputc('\n', to);
}

/* The next finding before `end` with the same file, rule and severity; or NULL. */
static finding next_alike(finding item, finding end) {
  for (finding it = item + 1; it < end; it++)
    if (it->is_error == item->is_error && !strcmp(it->rule, item->rule) &&
        !strcmp(it->file, item->file))
      return it;
  return NULL;
}

/* One line for the first finding and all like it that follow. */
static void print_folded(FILE *to, finding first, finding end) {
  size_t count = 0, ranges = 0;
  for (finding it = first; it; it = next_alike(it, end)) count++;
  buffer text = {0};
  buffer_printf(&text, "%zu more like this", count);
  for (finding it = first, next; it && (first->line || it->offset >= 0); it = next) {
    int from = it->line;
    while ((next = next_alike(it, end)) && from && (unsigned)(next->line - it->line) <= 1)
      it = next;
    if (ranges++ == MAX_FOLDED_RANGES) {
      buffer_text(&text, ", ...");
      break;
    }
    if (first->line)
      buffer_printf(&text, ranges > 1 ? ", %d" : ", on lines %d", from);
    else
      buffer_printf(&text, ranges > 1 ? ", +0x%X" : ", at +0x%X", (unsigned)it->offset);
    if (it->line > from) buffer_printf(&text, "-%d", it->line);
  }
  /* Findings with no place are told apart by their subjects. */
  for (finding it = first; !ranges && it && *it->subject; it = next_alike(it, end))
    buffer_printf(&text, "%s%s", it == first ? ": " : ", ", it->subject);
  print_finding(to, first, count == 1 ? first->message : buffer_string(&text));
  buffer_free(&text);
}

/* Counts a finding, and returns how many like it came before. */
static uint32_t count_alike(name_map *seen, finding item) {
  /* The compiler's errors, which have columns, share a rule without being alike. */
  if (item->column && item->is_error) return 0;
  char key[sizeof item->rule + sizeof item->file + 4];
  snprintf(key, sizeof key, "%d %s %s", item->is_error, item->rule, item->file);
  name_entry *entry = name_map_find(seen, key);
  if (!entry) name_map_set(seen, key, 0, &(dodo_error){0}); /* without memory, none is folded */
  return entry ? ++entry->value : 0;
}

void report_diagnostics(FILE *to, const dodo_diagnostic *items, size_t count) {
  name_map seen = {.keeps_case = true};
  for (int errors = 1; errors >= 0; errors--) {
    for (size_t i = 0; i < count; i++) {
      if (items[i].is_error != errors) continue;
      uint32_t before = count_alike(&seen, &items[i]);
      if (before < SHOWN_IN_FULL) print_finding(to, &items[i], items[i].message);
      if (before == SHOWN_IN_FULL) print_folded(to, &items[i], items + count);
    }
  }
  name_map_free(&seen);
}

/* ---- Results ---- */

void report_sample(FILE *to, unsigned samples) {
  buffer note = {0};
  advice_add_sample(&note, samples);
  if (samples) fflush(stdout);
  fputs(buffer_string(&note), to);
  buffer_free(&note);
}

bool is_stdout(const char *path) {
  return path && strcmp(path, "-") == 0;
}

static FILE *reserved;

FILE *reserve_stdout(dodo_error *error) {
  if (reserved) return stdout;
  reserved = platform_divert_stdout();
  if (!reserved) error_set(error, DODO_NO_FILE, "cannot write the output: %s", strerror(errno));
  return reserved;
}

int finish_output(int status) {
  FILE *results = reserved ? reserved : stdout;
  const char *reason = fflush(results) != 0 ? strerror(errno)
                       : ferror(results)    ? "a write failed; is the disk full?"
                                            : NULL;
  if (reason) fprintf(stderr, "dodo: error: cannot write the output: %s\n", reason);
  return reason ? EXIT_USAGE : status;
}

/* ---- Help and explanations ---- */

void print_heading(FILE *to, const char *title) {
  fprintf(to, "\n%s%s:%s\n", ansi(to, ANSI_BOLD), title, ansi(to, ANSI_OFF));
}

void print_wrapped(FILE *to, const char *text, int column, int margin) {
  enum { WIDTH = 80 };
  while (*text) {
    int size = (int)strcspn(text, " \n");
    if (column > margin && column + 1 + size > WIDTH) {
      fputc('\n', to);
      column = 0;
    }
    int gap = column < margin ? margin - column : column > 0;
    column += fprintf(to, "%*s%.*s", gap, "", size, text);
    text += size;
    for (; *text == ' ' || *text == '\n'; text++) {
      if (*text == ' ' || !text[1]) continue;
      fputc('\n', to);
      column = 0;
    }
  }
  fputc('\n', to);
}

void print_indented(FILE *to, const char *lines) {
  while (*lines) {
    int size = (int)strcspn(lines, "\n");
    fprintf(to, "%s%.*s\n", size ? "  " : "", size, lines);
    lines += size + (lines[size] != 0);
  }
}
