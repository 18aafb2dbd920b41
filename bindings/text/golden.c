#include "bindings/text/golden.h"
#include "bindings/text/escape.h"

#define FORMAT "dodo trace " /* the first line, but for its version */

enum { CONTEXT_LINES = 3, MAX_SHOWN = 300 };

/* ---- Comparing ---- */

/* Walks the lines that are not blank, without the spaces around them. */
typedef struct {
  const char *rest, *line;
  size_t size; /* 0 past the last line */
  int number;
} line_walk;

static void advance(line_walk *walk) {
  do {
    walk->line = walk->rest + strspn(walk->rest, " \t");
    walk->size = strcspn(walk->line, "\n");
    walk->rest = walk->line + walk->size + (walk->line[walk->size] != 0);
    while (walk->size && strchr(" \t", walk->line[walk->size - 1])) walk->size--;
    walk->number++;
  } while (!walk->size && *walk->rest);
}

static line_walk first_line(const char *text) {
  line_walk walk = {.rest = text};
  advance(&walk);
  return walk;
}

static bool same_bytes(const char *a, size_t a_size, const char *b, size_t b_size) {
  return a_size == b_size && memcmp(a, b, a_size) == 0;
}

/* Floating packages were once numbered from 1. A pickup's real handle is far larger. */
static bool is_renumbered(const char *old, const char *now, const line_walk *actual) {
  enum { FIRST_REAL_HANDLE = 1 << 16 };
  char line[MAX_SHOWN];
  snprintf(line, sizeof line, "%.*s", (int)actual->size, actual->line);
  long number = strtol(old, NULL, 10);
  return number > 0 && number < FIRST_REAL_HANDLE && strtol(now, NULL, 10) >= FIRST_REAL_HANDLE &&
         old[strspn(old, "0123456789")] == ' ' &&
         (strstr(line, "  package ") || name_contains(line, "pickup"));
}

/* Versions 1 and 2 named a condition's variables, as in "$car=257", "0@=3" or, for an output,
 * "$x". Those names do not count. */
static bool same_old_line(const line_walk *expected, const line_walk *actual) {
  const char *a = expected->line, *b = actual->line;
  const char *a_end = a + expected->size, *b_end = b + actual->size;
  for (size_t a_size; a < a_end; a += a_size + (a[a_size] != 0)) {
    size_t b_size = strcspn(b, " \n"), name = strcspn(a, " =\n");
    a_size = strcspn(a, " \n");
    if (b >= b_end) return false;
    if (!same_bytes(a, a_size, b, b_size)) {
      bool is_variable = name && (*a == '$' || *a == '&' || a[name - 1] == '@');
      if (is_variable && name == a_size) continue;
      size_t skip = is_variable ? name + 1 : 0;
      if (!same_bytes(a + skip, a_size - skip, b, b_size) &&
          (b == actual->line || !is_renumbered(a + skip, b, actual)))
        return false;
    }
    b += b_size + 1;
  }
  return b >= b_end;
}

/* Compares two lines, but not their checksums. */
static bool same_line(const line_walk *expected, const line_walk *actual, bool is_old) {
  if (is_old) return same_old_line(expected, actual);
  size_t checksum = loops_checksum_size(actual->line, actual->size);
  return expected->size == actual->size &&
         memcmp(expected->line, actual->line, actual->size - checksum) == 0;
}

static void show_line(buffer *out, const char *label, const line_walk *walk) {
  buffer_printf(out, "  %-10s%s", label, walk->size ? "" : "(the end of the trace)");
  escape_bytes(out, FOR_LINE, walk->line, walk->size < MAX_SHOWN ? walk->size : MAX_SHOWN);
  buffer_char(out, '\n');
}

/* Two lines that differ in a character outside ASCII may look the same. */
static void show_hidden_difference(buffer *out, const line_walk *expected,
                                   const line_walk *actual) {
  size_t at = 0;
  while (at < expected->size && at < actual->size && expected->line[at] == actual->line[at]) at++;
  while (at && (expected->line[at] & 0xC0) == 0x80 && expected->line[at - 1] & 0x80) at--;
  if (at == expected->size || at == actual->size ||
      !((expected->line[at] | actual->line[at]) & 0x80))
    return;
  const char *pasted = pasted_character(expected->line + at, expected->size - at);
  buffer_printf(out, "  at byte %zu of the line, the file has %s\n", at + 1,
                pasted ? pasted : "another character, or the same in another encoding");
}

/* Shows the next lines of the trace that the rest of the file lacks. The search is bounded, since
 * each step of it may read the whole file. */
static void show_new_lines(line_walk expected, line_walk actual, bool is_old, buffer *out) {
  enum { MAX_SEARCHED = 200 };
  for (int searched = 0, shown = 0; searched < MAX_SEARCHED && shown < CONTEXT_LINES; searched++) {
    advance(&actual);
    line_walk match = expected;
    while (match.size && !same_line(&match, &actual, is_old)) advance(&match);
    if (actual.size && !match.size) show_line(out, shown++ ? "" : "then:", &actual);
  }
}

/* Shows the two lines that differ, after those from `context` on that agree. */
static void show_difference(const char *name, line_walk context, const line_walk *expected,
                            const line_walk *actual, buffer *out) {
  buffer_printf(out, "%s:%d: the trace differs from this golden file\n", name, expected->number);
  for (; context.number < actual->number; advance(&context)) show_line(out, "", &context);
  show_line(out, "expected:", expected);
  show_line(out, "actual:", actual);
}

static bool compare_lines(const char *name, line_walk expected, line_walk actual, bool is_old,
                          buffer *out) {
  line_walk context = actual;
  for (int agreed = 0; same_line(&expected, &actual, is_old); agreed++) {
    if (!actual.size) return true;
    if (agreed >= CONTEXT_LINES) advance(&context);
    advance(&expected);
    advance(&actual);
  }
  show_difference(name, context, &expected, &actual, out);
  show_hidden_difference(out, &expected, &actual);
  show_new_lines(expected, actual, is_old, out);
  return false;
}

/* Checksums are compared only once all else agrees, since a difference in one tells a reader
 * little. */
static bool compare_checksums(const loop_list *lines, const char *name, line_walk expected,
                              line_walk actual, buffer *out) {
  for (; memcmp(expected.line, actual.line, actual.size) == 0; advance(&actual)) {
    if (!actual.size) return true;
    advance(&expected);
  }
  show_difference(name, actual, &expected, &actual, out);
  char change[MAX_SHOWN] = "";
  if (loops_find_change(lines, (size_t)actual.number - 2, expected.line + expected.size,
                        BUFFER_OVER(change))) {
    line_walk now = first_line(change);
    buffer_text(out, "  one of those calls has another value, time or order, and is now\n");
    show_line(out, "", &now);
  } else {
    buffer_text(out, "  several calls between the first and the last have other values, times or "
                     "order; --trace lists them\n");
  }
  return false;
}

/* ---- Files ---- */

#define REFUSE(out, ...) (buffer_printf(out, __VA_ARGS__), false)

bool golden_choose_version(golden_file *file, buffer *out) {
  line_walk first = first_line(buffer_string(&file->text)), header = first_line(FORMAT "3");
  bool is_trace = strncmp(first.line, FORMAT, strlen(FORMAT)) == 0;
  int version = is_trace && first.size == header.size ? first.line[strlen(FORMAT)] - '0' : 0;
  file->version = file->updates || !first.size ? GOLDEN_VERSION : version;
  if (!first.size || (version >= 1 && version <= GOLDEN_VERSION)) return true;
  buffer_printf(out, "%s:%d: %s; name another file, or delete it and run dodo test --update\n",
                file->path, first.number,
                is_trace ? "this golden file has a format version that this dodo does not know"
                         : "this is not a golden trace");
  show_line(out, "expected:", &header);
  show_line(out, "actual:", &first);
  return false;
}

/* Elsewhere than on Windows, gold\a.trace would be a file with a backslash in its name. In a Lua
 * string, it would be one with a BEL. */
static bool check_new_name(const char *path, dodo_error *error) {
  const char *stray = platform_stray_backslash(path);
  char *folder = stray ? copy_bytes(path, (size_t)(stray - path) + strcspn(stray, "/")) : NULL;
  bool is_folder = folder && platform_kind(folder) == ENTRY_FOLDER;
  free(folder);
  if (!stray || is_folder) return true; /* the project may lie in a folder with such a name */
  error_set(error, DODO_NO_FILE, "%s: there is no such golden file", path);
  platform_explain_backslash(path, error);
  return false;
}

bool golden_read(golden_file *file, buffer *out) {
  dodo_error error;
  bool ok = platform_kind(file->path) == ENTRY_MISSING ? check_new_name(file->path, &error)
                                                       : text_read(file->path, &file->text, &error);
  return ok ? golden_choose_version(file, out) : REFUSE(out, "%s", error.message);
}

/* `lines` is the mission's trace as a file would hold it. */
static bool agrees(const golden_file *file, const char *lines, buffer *out) {
  line_walk expected = first_line(buffer_string(&file->text)), actual = first_line(lines);
  if (!expected.size)
    return REFUSE(out, "%s: the golden file is %s; dodo test --update writes it", file->path,
                  platform_kind(file->path) == ENTRY_MISSING ? "missing" : "empty");
  if (!same_line(&expected, &actual, false)) return false; /* an old file is being updated */
  advance(&expected);
  advance(&actual);
  bool is_old = file->version < GOLDEN_VERSION;
  return (compare_lines(file->path, expected, actual, is_old, out) &&
          (is_old || compare_checksums(&file->trace, file->path, expected, actual, out))) ||
         REFUSE(out, "if the change is meant, run dodo test --update");
}

static bool check_lines(golden_file *file, const buffer *lines, buffer *out) {
  if (lines->size > MAX_GOLDEN_SIZE)
    return REFUSE(out, "%s: the trace is longer than the limit of %d MiB; pin a shorter mission",
                  file->path, MAX_GOLDEN_SIZE >> 20);
  if (lines->failed) return REFUSE(out, "out of memory");
  bool is_same = agrees(file, lines->bytes, out);
  if (!is_same && !file->updates) return false;
  buffer_clear(out);
  if (file->version < GOLDEN_VERSION)
    buffer_printf(
        out,
        "note: %s is of version %d, which cannot see opcodes' results or most changes to the world; dodo test --update rewrites it\n",
        file->path, file->version);
  else if (!file->trace.lines.count) /* it would pass whatever became of the data */
    return REFUSE(
        out,
        "%s: the trace is empty, so it pins nothing: the mission ran no opcode and changed nothing. A lookup such as game:weapon is not traced, so assert its result",
        file->path);
  if (is_same) return true;
  dodo_error error;
  if (!save_file(file->path, lines->bytes, lines->size, &error))
    return REFUSE(out, "%s", error.message);
  escape_word(out, "wrote ", file->path);
  buffer_char(out, '\n');
  return true;
}

bool golden_check(golden_file *file, buffer *out) {
  buffer lines = {0};
  buffer_printf(&lines, FORMAT "%d\n", file->version);
  loops_write(&file->trace, &lines);
  bool ok = check_lines(file, &lines, out);
  buffer_free(&lines);
  return ok;
}

void golden_free(golden_file *file) {
  buffer_free(&file->text);
  loops_free(&file->trace);
  name_map_free(&file->answers);
  name_map_free(&file->texts);
}
