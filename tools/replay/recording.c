#include "tools/replay/recording.h"

#include "runtime/base/file.h"
#include "runtime/base/number.h"
#include "runtime/base/platform.h"
#include "runtime/base/text.h"

#include <stdio.h>
#include <string.h>

enum { MAX_TEXT_NUMBERS = 24, MAX_DIGITS = 9, MAX_LUA_LINES = 5000 };

/* False if memory has run out. */
static bool finish_key(recording *self, const char *what) {
  buffer_text(&self->key, what);
  self->form_text.failed |= self->key.failed || self->text.failed;
  return !self->form_text.failed;
}

json_writer *record(recording *self, const char *what, const int32_t *values, int count) {
  bool is_new = finish_key(self, what) && tape_add(&self->records, self->key.bytes, values, count);
  buffer_clear(&self->key);
  if (!is_new) return NULL;
  json_object(&self->forms, NULL);
  json_text(&self->forms, "is", what);
  return &self->forms;
}

bool record_repeats(recording *self, const char *what, const int32_t *values, int count) {
  size_t size = self->key.size;
  bool repeats =
      !finish_key(self, what) || tape_repeats(&self->records, self->key.bytes, values, count);
  self->key.size = repeats ? 0 : size;
  return repeats;
}

void record_turn(recording *self, int32_t number, const char *name) {
  if (number == self->turn && strcmp(name, self->turn_name) == 0) return;
  self->turn = number;
  snprintf(self->turn_name, sizeof self->turn_name, "%s", name);
  buffer_text(&self->key, name);
  json_writer *form = record(self, "turn", &number, 1);
  if (!form) return;
  json_text(form, "name", name);
  json_end(form);
}

/* ---- Code ---- */

static bool is_unlisted(recording *self, const char *file, uint32_t place) {
  dodo_error ignored;
  buffer_printf(&self->key, "%u %s", place, file);
  bool is_new = finish_key(self, "") && !name_map_find(&self->listed, self->key.bytes);
  if (is_new && !name_map_set(&self->listed, self->key.bytes, 0, &ignored))
    self->form_text.failed = true;
  buffer_clear(&self->key);
  return is_new;
}

json_writer *add_code(recording *self, const char *file, uint32_t place) {
  if (!is_unlisted(self, file, place)) return NULL;
  json_object(&self->code, NULL);
  json_text(&self->code, "file", file);
  json_integer(&self->code, "place", place);
  return &self->code;
}

/* A chunk that is no ordinary file, or cannot be read again, just has no listing. */
static void list_lua_file(recording *self, const char *path) {
  buffer source = {0};
  dodo_error error = {DODO_OK};
  if (is_unlisted(self, path, 0) && platform_kind(path) == ENTRY_FILE)
    file_read(path, &source, &error);
  self->form_text.failed |= error.status == DODO_NO_MEMORY;
  const char *at = buffer_string(&source), *end = at + source.size, *next;
  for (uint32_t number = 1; at < end && number <= MAX_LUA_LINES; number++, at = next) {
    size_t size = (size_t)(text_line_end(at, end, &next) - at);
    json_writer *line = add_code(self, path, number);
    if (!line) break;
    json_bytes(line, "text", at, size);
    json_end(line);
  }
  buffer_free(&source);
}

/* ---- Texts ---- */

/* Reads a number such as -12.50 as -1250 with 2 decimals, and returns its length; or 0 for one
 * that would not be written back the same, such as 0358. */
static size_t read_decimal(const char *text, int32_t *value, int *decimals) {
  const char *first = text + (*text == '-'), *at = first, *point = NULL;
  if (!is_digit(*first) || (*first == '0' && is_digit(first[1]))) return 0;
  int32_t size = 0;
  for (int digits = 0; is_digit(*at); at++) {
    if (++digits > MAX_DIGITS) return 0;
    size = size * 10 + (*at - '0');
    if (!point && at[1] == '.' && is_digit(at[2])) point = ++at;
  }
  if (first > text && size == 0) return 0;
  *value = first > text ? -size : size;
  *decimals = point ? (int)(at - point - 1) : 0;
  return (size_t)(at - text);
}

/* "at 12.50, 100%" becomes "at %2, %0%%", with the values 1250 and 100. */
static int split_numbers(const char *text, buffer *pattern, int32_t *values) {
  int count = 0;
  for (const char *at = text; *at;) {
    int decimals = 0;
    bool starts_word = at > text && strchr(" (", at[-1]);
    size_t size =
        starts_word && count < MAX_TEXT_NUMBERS ? read_decimal(at, &values[count], &decimals) : 0;
    if (size || *at == '%') buffer_char(pattern, '%');
    buffer_char(pattern, size ? (char)('0' + decimals) : *at);
    count += size > 0;
    at += size ? size : 1;
  }
  return count;
}

void record_text(recording *self, text_record line) {
  int32_t values[1 + MAX_TEXT_NUMBERS] = {line.value};
  buffer pattern = {0};
  if (self->turn == NO_TURN) record_turn(self, WORLD_TURN, "");
  int count = 1 + split_numbers(buffer_string(&self->text), &pattern, values + 1);
  const char *file = NULL;
  int number = 0;
  if (line.is_from_lua && self->L) host_where(self->L, self->game, &file, &number);
  self->key.failed |= pattern.failed;
  buffer_printf(&self->key, "%s\n%s\n%d %s\n", buffer_string(&pattern),
                line.label ? line.label : "", number, file ? file : "");
  json_writer *form = record(self, line.what, values, count);
  if (form) {
    if (line.name) json_text(form, "name", line.name);
    if (line.label) json_text(form, "label", line.label);
    json_text(form, "text", buffer_string(&pattern));
    if (file) json_text(form, "file", file);
    if (file) json_integer(form, "place", number);
    json_end(form);
    if (file) list_lua_file(self, file);
  }
  buffer_clear(&self->text);
  buffer_free(&pattern);
}
