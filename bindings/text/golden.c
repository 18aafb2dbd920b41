#include "bindings/text/golden.h"
#include "bindings/text/escape.h"
#include "bindings/text/events.h"
#include "bindings/text/operands.h"
#include "bindings/text/save.h"
#include "bindings/text/trace.h"
#include "runtime/base/file.h"
#include "runtime/base/pasted.h"
#include "runtime/base/platform.h"
#include "runtime/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define FORMAT "dodo trace"

enum { MAX_ANSWERS = 4096, CONTEXT_LINES = 3, MAX_SHOWN = 200 };

/* ---- Recording ---- */

static void name_question(buffer *out, const dodo_opcode_call *call) {
  buffer_text(out, call->op->name);
  for (int i = 0; i < call->count; i++) {
    call_operand it = operand_of(call, i);
    if (it.form == DODO_FORM_TEXT)
      buffer_printf(out, " %.*s", (int)it.text_size, it.text);
    else if (!it.declared->is_written)
      buffer_printf(out, " %" PRId32, it.value.i);
  }
}

/* An answer is news if it differs from the last one for the same inputs. New inputs are compared
 * with the opcode's last answer, or a box that follows a plane would be news in every frame. */
static bool note_answer(name_map *answers, const dodo_opcode_call *call, bool *is_news,
                        dodo_error *error) {
  buffer question = {0};
  name_question(&question, call);
  bool answer = call->result != call->negated;
  answers->keeps_case = true;
  const name_entry *last = name_map_find(answers, buffer_string(&question));
  if (!last) last = name_map_find(answers, call->op->name);
  *is_news = !last || last->value != answer;
  if (answers->count >= MAX_ANSWERS) name_map_free(answers);
  bool ok = buffer_ok(&question, error) && name_map_set(answers, question.bytes, answer, error) &&
            name_map_set(answers, call->op->name, answer, error);
  buffer_free(&question);
  return ok;
}

bool golden_record(golden_trace *trace, const dodo_event *happened, dodo_error *error) {
  if (trace->lines[0].size > MAX_GOLDEN_SIZE) return true; /* golden_check says so */
  bool is_call = happened->kind == DODO_EVENT_OPCODE, is_news = false;
  if (is_call && !(happened->call->op->flags & DODO_OP_CONDITION)) return true;
  bool ok = is_call ? note_answer(&trace->answers, happened->call, &is_news, error)
                    : trace_note_text(&trace->texts, happened, &is_news, error);
  if (!ok || !is_news) return ok;
  for (int version = event_version(happened->kind); ok && version <= GOLDEN_VERSIONS; version++) {
    buffer *lines = &trace->lines[version - 1];
    if (lines->size > MAX_GOLDEN_SIZE) continue;
    trace_time(lines, happened->time);
    trace_describe(lines, happened->game, happened);
    buffer_char(lines, '\n');
    ok = buffer_ok(lines, error);
  }
  return ok;
}

void golden_free(golden_trace *trace) {
  for (int i = 0; i < GOLDEN_VERSIONS; i++) buffer_free(&trace->lines[i]);
  name_map_free(&trace->answers);
  name_map_free(&trace->texts);
}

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

static bool same_line(const line_walk *a, const line_walk *b) {
  return a->size == b->size && memcmp(a->line, b->line, a->size) == 0;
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

static bool compare_lines(const char *name, line_walk expected, line_walk actual, buffer *out) {
  line_walk context = actual;
  for (int agreed = 0; same_line(&expected, &actual); agreed++) {
    if (!actual.size) return true;
    if (agreed >= CONTEXT_LINES) advance(&context);
    advance(&expected);
    advance(&actual);
  }
  buffer_printf(out, "%s:%d: the trace differs from this golden file\n", name, expected.number);
  for (; context.number < actual.number; advance(&context)) show_line(out, "", &context);
  show_line(out, "expected:", &expected);
  show_line(out, "actual:", &actual);
  show_hidden_difference(out, &expected, &actual);
  for (int i = 0; i < CONTEXT_LINES; i++) {
    advance(&actual);
    if (actual.size) show_line(out, i ? "" : "then:", &actual);
  }
  buffer_text(out, "if the change is meant, run dodo test --update\n");
  return false;
}

/* The version that a first line names, or 0. */
static int version_of(const line_walk *first) {
  size_t size = strlen(FORMAT " ");
  int version = first->size == size + 1 && !strncmp(first->line, FORMAT " ", size)
                    ? first->line[size] - '0'
                    : 0;
  return version >= 1 && version <= GOLDEN_VERSIONS ? version : 0;
}

/* The earliest version that has all of the trace, so that older releases can read the file too. */
static int version_needed(const golden_trace *trace) {
  int version = GOLDEN_VERSIONS;
  while (version > 1 && trace->lines[version - 2].size == trace->lines[version - 1].size) version--;
  return version;
}

/* A blank file counts as a trace, since --update loses nothing by writing it. */
static bool check_header(const char *name, const line_walk *first, buffer *out) {
  line_walk header = first_line(FORMAT " 1");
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

static bool decode_golden(const dodo_file *golden, buffer *text, buffer *out) {
  dodo_error error;
  if (!text_decode(golden, text, &error)) return refuse(&error, out);
  line_walk first = first_line(buffer_string(text));
  return check_header(golden->name, &first, out);
}

/* A missing file reads as an empty one. */
static bool read_golden(const char *path, buffer *text, buffer *out) {
  if (platform_kind(path) == ENTRY_MISSING) return true;
  dodo_error error;
  buffer bytes = {0};
  if (!file_read(path, &bytes, &error)) return refuse(&error, out);
  bool ok = decode_golden(&(dodo_file){path, buffer_string(&bytes), bytes.size}, text, out);
  buffer_free(&bytes);
  return ok;
}

static bool check_size(const buffer *lines, const char *path, buffer *out) {
  if (lines->size <= MAX_GOLDEN_SIZE) return true;
  buffer_printf(out, "%s: the trace is longer than the limit of %d MiB; pin a shorter mission\n",
                path, MAX_GOLDEN_SIZE >> 20);
  return false;
}

static bool compare_text(const golden_trace *trace, const char *name, const buffer *text,
                         buffer *out) {
  line_walk expected = first_line(buffer_string(text));
  if (!expected.size) {
    buffer_printf(out, "%s: the golden file is %s; dodo test --update writes it\n", name,
                  platform_kind(name) == ENTRY_MISSING ? "missing" : "empty");
    return false;
  }
  const buffer *lines = &trace->lines[version_of(&expected) - 1];
  advance(&expected);
  return check_size(lines, name, out) &&
         compare_lines(name, expected, first_line(buffer_string(lines)), out);
}

bool golden_compare(const golden_trace *trace, const dodo_file *golden, buffer *out) {
  buffer text = {0};
  bool same = decode_golden(golden, &text, out) && compare_text(trace, golden->name, &text, out);
  buffer_free(&text);
  return same;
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
  int version = version_needed(trace);
  if (!check_size(&trace->lines[version - 1], path, out)) return false;
  buffer_printf(&text, FORMAT " %d\n%s", version, buffer_string(&trace->lines[version - 1]));
  bool ok = buffer_ok(&text, &error) && save_file(path, text.bytes, text.size, &error);
  buffer_free(&text);
  return ok || refuse(&error, out);
}

golden_outcome golden_check(const golden_trace *trace, const char *path, bool update, buffer *out) {
  buffer text = {0};
  golden_outcome outcome = GOLDEN_FAILED;
  if (check_name(path, out) && check_size(trace->lines, path, out) &&
      read_golden(path, &text, out)) {
    buffer difference = {0};
    line_walk first = first_line(buffer_string(&text));
    bool is_outdated = update && version_of(&first) < version_needed(trace);
    if (!is_outdated && compare_text(trace, path, &text, update ? &difference : out))
      outcome = GOLDEN_SAME;
    else if (update && write_golden(trace, path, out))
      outcome = GOLDEN_WRITTEN;
    buffer_free(&difference);
  }
  buffer_free(&text);
  return outcome;
}
