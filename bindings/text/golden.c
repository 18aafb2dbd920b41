#include "bindings/text/golden.h"
#include "bindings/text/escape.h"
#include "runtime/base/file.h"
#include "runtime/base/pasted.h"
#include "runtime/base/platform.h"
#include "runtime/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT "dodo trace"
#define HEADER FORMAT " 3"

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
  escape_line(out, walk->line, walk->size < MAX_SHOWN ? walk->size : MAX_SHOWN);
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
  buffer change = {0};
  if (loops_find_change(lines, (size_t)actual.number - 1, expected.line + expected.size, &change)) {
    line_walk now = first_line(buffer_string(&change));
    buffer_text(out, "  one of those calls has another value, time or order, and is now\n");
    show_line(out, "", &now);
  } else {
    buffer_text(out, "  several calls between the first and the last have other values, times or "
                     "order; --trace lists them\n");
  }
  buffer_free(&change);
  return false;
}

/* ---- Files ---- */

/* The version that a first line names, or 0. */
static int version_of(const line_walk *first) {
  size_t size = strlen(FORMAT " ");
  int version = first->size == size + 1 && !strncmp(first->line, FORMAT " ", size)
                    ? first->line[size] - '0'
                    : 0;
  return version >= 1 && version <= GOLDEN_VERSION ? version : 0;
}

/* A blank file counts as a trace, since --update loses nothing by writing it. */
static bool check_header(const char *name, const line_walk *first, buffer *out) {
  line_walk header = first_line(HEADER);
  if (!first->size || version_of(first)) return true;
  bool is_trace = strncmp(first->line, FORMAT " ", strlen(FORMAT " ")) == 0;
  buffer_printf(out, "%s:%d: %s; name another file, or delete it and run dodo test --update\n",
                name, first->number,
                is_trace ? "this golden file has a format version that this dodo does not know"
                         : "this is not a golden trace");
  show_line(out, "expected:", &header);
  show_line(out, "actual:", first);
  return false;
}

static bool refuse(const dodo_error *error, buffer *out) {
  buffer_printf(out, "%s\n", error->message);
  return false;
}

static bool add_lines(const golden_trace *trace, int version, const char *path, buffer *lines,
                      buffer *out) {
  golden_lines(trace, version, lines);
  if (lines->size > MAX_GOLDEN_SIZE)
    buffer_printf(out, "%s: the trace is longer than the limit of %d MiB; pin a shorter mission\n",
                  path, MAX_GOLDEN_SIZE >> 20);
  else if (lines->failed)
    buffer_text(out, "out of memory\n");
  return lines->size <= MAX_GOLDEN_SIZE && !lines->failed;
}

/* A golden file with no lines would pass whatever became of the data. */
static bool check_not_empty(const golden_trace *trace, const char *path, buffer *out) {
  if (trace->lines.line_count) return true;
  buffer_printf(
      out,
      "%s: the trace is empty, so it pins nothing: the mission ran no opcode and changed nothing. A lookup such as game:weapon is not traced, so assert its result\n",
      path);
  return false;
}

golden_outcome golden_compare(const golden_trace *trace, const char *name, const char *text,
                              buffer *out) {
  line_walk expected = first_line(text);
  if (!check_header(name, &expected, out)) return GOLDEN_REFUSED;
  if (!expected.size) {
    buffer_printf(out, "%s: the golden file is %s; dodo test --update writes it\n", name,
                  platform_kind(name) == ENTRY_MISSING ? "missing" : "empty");
    return GOLDEN_DIFFERENT;
  }
  int version = version_of(&expected);
  bool is_old = version < GOLDEN_VERSION;
  advance(&expected);
  buffer lines = {0};
  bool same = add_lines(trace, version, name, &lines, out);
  line_walk actual = first_line(buffer_string(&lines));
  if (same && !(compare_lines(name, expected, actual, is_old, out) &&
                (is_old || compare_checksums(&trace->lines, name, expected, actual, out)))) {
    buffer_text(out, "if the change is meant, run dodo test --update\n");
    same = false;
  }
  buffer_free(&lines);
  if (same && !is_old && !check_not_empty(trace, name, out)) return GOLDEN_REFUSED;
  if (same && is_old)
    buffer_printf(
        out,
        "note: %s is of version %d, which cannot see opcodes' results or most changes to the world; dodo test --update rewrites it\n",
        name, version);
  return !same ? GOLDEN_DIFFERENT : is_old ? GOLDEN_SAME_BUT_OLD : GOLDEN_SAME;
}

/* Elsewhere than on Windows, gold\a.trace would be a file with a backslash in its name. In a Lua
 * string, it would be one with a BEL. */
static bool check_name(const char *path, buffer *out) {
  const char *stray = platform_stray_backslash(path);
  if (!stray || platform_kind(path) != ENTRY_MISSING) return true;
  char *folder = copy_bytes(path, (size_t)(stray - path) + strcspn(stray, "/"));
  bool is_folder = folder && platform_kind(folder) == ENTRY_FOLDER;
  free(folder);
  if (is_folder) return true; /* the project itself lies in a folder with such a name */
  dodo_error error;
  error_set(&error, DODO_NO_FILE, "%s: there is no such golden file", path);
  platform_explain_backslash(path, &error);
  return refuse(&error, out);
}

static bool write_golden(const golden_trace *trace, const char *path, buffer *out) {
  dodo_error error;
  buffer text = {0};
  buffer_text(&text, HEADER "\n");
  bool ok = check_not_empty(trace, path, out) &&
            add_lines(trace, GOLDEN_VERSION, path, &text, out) &&
            (save_file(path, text.bytes, text.size, &error) || refuse(&error, out));
  buffer_free(&text);
  return ok;
}

/* A missing file reads as an empty one. */
golden_outcome golden_check(const golden_trace *trace, const char *path, bool update, buffer *out) {
  buffer text = {0};
  dodo_error error;
  golden_outcome outcome = GOLDEN_REFUSED;
  size_t start = out->size;
  if (check_name(path, out) && (platform_kind(path) == ENTRY_MISSING ||
                                text_read(path, &text, &error) || refuse(&error, out)))
    outcome = golden_compare(trace, path, buffer_string(&text), out);
  buffer_free(&text);
  if (!update || outcome == GOLDEN_REFUSED || outcome == GOLDEN_SAME) return outcome;
  out->size = start;
  return write_golden(trace, path, out) ? GOLDEN_WRITTEN : GOLDEN_REFUSED;
}
