#include "tools/runner/scoreboard.h"
#include "bindings/text/escape.h"
#include "tools/report/output.h"

#include <sys/time.h>

/* Each adds to `now` what can be printed at once. */
struct scoreboard_format {
  void (*add)(scoreboard *board, const mission_result *result, buffer *now);
  void (*end)(scoreboard *board, buffer *now);
};

static size_t sum(score of) {
  return of.passed + of.failed + of.skipped;
}

static void add_count(buffer *out, score of) {
  buffer_printf(out, "%zu passed, %zu failed", of.passed, of.failed);
  if (of.skipped) buffer_printf(out, ", %zu skipped", of.skipped);
}

static size_t line_size(const char *text, size_t size) {
  const char *end = memchr(text, '\n', size);
  return end ? (size_t)(end - text) : size;
}

static void add_failure(buffer *out, const char *margin, const mission_result *result) {
  for (size_t at = 0; at < result->failure_size;) {
    buffer_text(out, margin);
    for (; at < result->failure_size && result->failure[at] == '\t'; at++) buffer_text(out, "  ");
    size_t size = line_size(result->failure + at, result->failure_size - at);
    escape_bytes(out, FOR_LINE, result->failure + at, size);
    buffer_char(out, '\n');
    at += size + 1;
  }
}

/* Ends the line of a test, with the reason why it is skipped if there is one. */
static void add_reason(buffer *out, const char *before, const mission_result *result) {
  if (result->skipped && *result->skipped) escape_word(out, before, result->skipped);
  buffer_char(out, '\n');
}

/* ---- Text: a line for each test, and its report under it if it failed ---- */

static void add_title(const scoreboard *board, const mission_result *result, buffer *out) {
  if (strcmp(result->name, board->path) != 0) {
    escape_word(out, ansi(board->to, ANSI_DIM), board->path);
    buffer_printf(out, ":%s ", ansi(board->to, ANSI_OFF));
  }
  escape_bytes(out, FOR_LINE, result->name, result->name_size);
  add_reason(out, ": ", result);
}

static void text_add(scoreboard *board, const mission_result *result, buffer *now) {
  ansi_style colour = result->failure ? ANSI_RED : result->skipped ? ANSI_DIM : ANSI_GREEN;
  const char *verdict = result->failure ? "FAIL" : result->skipped ? "skip" : "ok  ";
  buffer_printf(now, "%s%s%s  ", ansi(board->to, colour), verdict, ansi(board->to, ANSI_OFF));
  add_title(board, result, now);
  if (!result->failure) return;
  add_failure(now, "  ", result);
  buffer_text(&board->for_end, "  ");
  add_title(board, result, &board->for_end);
}

static void text_end(scoreboard *board, buffer *now) {
  enum { SCREENFUL = 20 }; /* of tests; after more, the failures may be out of sight */
  if (board->total.failed && sum(board->total) > SCREENFUL)
    buffer_printf(now, "\nFailed:\n%s", buffer_string(&board->for_end));
  bool fine = sum(board->total) && !board->total.failed;
  buffer_printf(now, "\n%s", ansi(board->to, fine ? ANSI_GREEN : ANSI_RED));
  add_count(now, board->total);
  buffer_printf(now, "%s\n", ansi(board->to, ANSI_OFF));
}

/* ---- TAP ---- */

static void tap_add(scoreboard *board, const mission_result *result, buffer *now) {
  if (sum(board->total) == 1) buffer_text(now, "TAP version 13\n");
  buffer name = {0};
  escape_bytes(&name, FOR_LINE, result->name, result->name_size);
  buffer_printf(now, "%s %zu - ", result->failure ? "not ok" : "ok", sum(board->total));
  for (const char *at = buffer_string(&name); *at; at++) {
    if (*at == '#' || *at == '\\') buffer_char(now, '\\'); /* or "# TODO" would excuse a failure */
    buffer_char(now, *at);
  }
  if (result->skipped) buffer_text(now, " # SKIP");
  add_reason(now, " ", result);
  buffer_free(&name);
  if (result->failure) add_failure(now, "# ", result);
}

static void tap_end(scoreboard *board, buffer *now) {
  if (sum(board->total))
    buffer_printf(now, "1..%zu\n# ", sum(board->total));
  else
    buffer_text(now, "Bail out! no tests found\n# "); /* 1..0 would mean skipped, and fine */
  add_count(now, board->total);
  buffer_char(now, '\n');
}

/* ---- JUnit: an element opens with its counts, so its content has to wait ---- */

static void add_attribute(buffer *out, const char *name, const char *value, size_t size) {
  buffer_printf(out, " %s=\"", name);
  escape_bytes(out, FOR_XML, value, size);
  buffer_char(out, '"');
}

static void add_time(buffer *out, int64_t microseconds) {
  buffer_printf(out, " time=\"%" PRId64 ".%06d\"", microseconds / 1000000,
                (int)(microseconds % 1000000));
}

/* GitLab shows only the first of the tests that share a class and a name, so the others are
 * numbered. */
static void add_distinct_name(scoreboard *board, const mission_result *result, buffer *out) {
  dodo_error error;
  buffer key = {0};
  escape_text(&key, FOR_XML, board->path);
  buffer_char(&key, '"');
  size_t name_at = key.size;
  escape_bytes(&key, FOR_XML, result->name, result->name_size);
  size_t plain_size = key.size;
  board->names.keeps_case = true;
  name_entry *first = name_map_find(&board->names, buffer_string(&key));
  while (!key.failed && first && name_map_find(&board->names, key.bytes)) {
    key.size = plain_size;
    buffer_printf(&key, " (%" PRIu32 ")", ++first->value);
  }
  if (!key.failed && name_map_set(&board->names, key.bytes, 1, &error))
    buffer_printf(out, " name=\"%s\"", key.bytes + name_at);
  else
    out->failed = true;
  buffer_free(&key);
}

static void junit_add(scoreboard *board, const mission_result *result, UNUSED buffer *now) {
  buffer *out = &board->for_file;
  buffer_text(out, "    <testcase");
  add_distinct_name(board, result, out);
  add_attribute(out, "classname", board->path, strlen(board->path));
  add_attribute(out, "file", result->file, strlen(result->file));
  if (result->line) buffer_printf(out, " line=\"%d\"", result->line);
  add_time(out, board->last_test);
  if (result->skipped) {
    buffer_text(out, ">\n      <skipped");
    add_attribute(out, "message", result->skipped, strlen(result->skipped));
    buffer_text(out, "/>\n    </testcase>\n");
    return;
  }
  buffer_text(out, result->failure ? ">\n      <failure" : "/>\n");
  if (!result->failure) return;
  add_attribute(out, "message", result->failure, line_size(result->failure, result->failure_size));
  buffer_char(out, '>');
  escape_bytes(out, FOR_XML, result->failure, result->failure_size);
  buffer_text(out, "</failure>\n    </testcase>\n");
}

static void add_content(buffer *out, score of, const buffer *content) {
  buffer_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\"", sum(of), of.failed);
  if (of.skipped) buffer_printf(out, " skipped=\"%zu\"", of.skipped);
  add_time(out, of.microseconds);
  buffer_text(out, ">\n");
  buffer_text(out, buffer_string(content));
  out->failed |= content->failed;
}

/* Only JUnit holds anything back until the end of a file. */
void scoreboard_end_file(scoreboard *board) {
  if (!board->for_file.size && !board->for_file.failed) return;
  buffer_text(&board->for_end, "  <testsuite");
  add_attribute(&board->for_end, "name", board->path, strlen(board->path));
  add_content(&board->for_end, board->file, &board->for_file);
  buffer_text(&board->for_end, "  </testsuite>\n");
  buffer_clear(&board->for_file);
}

static void junit_end(scoreboard *board, buffer *now) {
  buffer_text(now, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
  add_content(now, board->total, &board->for_end);
  buffer_text(now, "</testsuites>\n<!-- ");
  add_count(now, board->total);
  buffer_text(now, " -->\n");
}

/* ---- Any format ---- */

const char *const scoreboard_formats[] = {"text", "tap", "junit", NULL};
static const struct scoreboard_format formats[] = {
    {text_add, text_end}, {tap_add, tap_end}, {junit_add, junit_end}};

static void print_now(scoreboard *board, buffer *now) {
  fflush(stdout);
  fputs(buffer_string(now), board->to);
  fflush(board->to);
  board->for_end.failed |= now->failed;
  buffer_free(now);
}

bool scoreboard_open(scoreboard *board, const char *format, dodo_error *error) {
  int index = format ? name_index(scoreboard_formats, format) : 0;
  *board = (scoreboard){&formats[index], index ? reserve_stdout(error) : stdout};
  return board->to != NULL;
}

/* The time since the last call. A clock that has been set back gives 0. */
static int64_t time_since_last(scoreboard *board) {
  struct timeval now;
  gettimeofday(&now, NULL);
  int64_t before = board->clock;
  board->clock = (int64_t)now.tv_sec * 1000000 + now.tv_usec;
  return board->clock > before ? board->clock - before : 0;
}

void scoreboard_begin_file(scoreboard *board, const char *path) {
  time_since_last(board);
  board->path = path;
  board->file = (score){0};
}

static void count(score *of, const mission_result *result, int64_t microseconds) {
  ++*(result->failure ? &of->failed : result->skipped ? &of->skipped : &of->passed);
  of->microseconds += microseconds;
}

void scoreboard_add(scoreboard *board, const mission_result *result) {
  buffer now = {0};
  board->last_test = time_since_last(board);
  count(&board->total, result, board->last_test);
  count(&board->file, result, board->last_test);
  board->format->add(board, result, &now);
  print_now(board, &now);
}

int scoreboard_close(scoreboard *board) {
  buffer now = {0};
  board->format->end(board, &now);
  print_now(board, &now);
  dodo_error error;
  bool whole = buffer_ok(&board->for_end, &error);
  name_map_free(&board->names);
  buffer_free(&board->for_file);
  buffer_free(&board->for_end);
  if (!whole) return report_error(&error);
  return sum(board->total) && !board->total.failed ? EXIT_FINE : EXIT_FAILED;
}
