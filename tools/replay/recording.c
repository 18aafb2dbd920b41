#include "tools/replay/recording.h"

#include "runtime/base/file.h"
#include "runtime/base/number.h"
#include "runtime/base/platform.h"
#include "runtime/base/text.h"

#include <string.h>

enum { MAX_TEXT_NUMBERS = 24, MAX_DIGITS = 9 };

json_writer *record(recording *self, form_kind kind, uint64_t key, const int32_t *values,
                    int count) {
  static const char *const kinds[FORM_KINDS] = {"sky",      "aircraft", "rocket", "entity",
                                                "variable", "variable", "turn",   "instruction",
                                                "call",     "event"};
  if (self->failed || !tape_add(&self->records, key * FORM_KINDS + kind, values, count))
    return NULL;
  json_object(&self->forms.json, NULL);
  json_text(&self->forms.json, "is", kinds[kind]);
  return &self->forms.json;
}

json_writer *record_change(recording *self, form_kind kind, uint64_t key, const int32_t *values,
                           int count, int compared) {
  if (tape_repeats(&self->records, key * FORM_KINDS + kind, values, compared)) return NULL;
  return record(self, kind, key, values, count);
}

bool number_text_in(recording *self, name_map *map, uint32_t *number) {
  dodo_error ignored;
  map->keeps_case = true;
  const name_entry *known = name_map_find(map, buffer_string(&self->text));
  *number = known ? known->value : (uint32_t)map->count;
  self->failed |= self->text.failed;
  self->failed |= !known && !name_map_set(map, buffer_string(&self->text), *number, &ignored);
  buffer_clear(&self->text);
  return !known && !self->failed;
}

void record_turn(recording *self, const dodo_thread *thread) {
  if (thread->id == self->turn && strcmp(thread->name, self->turn_name) == 0) return;
  self->turn = (int32_t)thread->id;
  memcpy(self->turn_name, thread->name, sizeof self->turn_name);
  uint32_t name;
  buffer_text(&self->text, thread->name);
  number_text_in(self, &self->names, &name);
  json_writer *form = record(self, TURN_FORM, 2 * name + thread->is_mission, &self->turn, 1);
  if (!form) return;
  json_text(form, "name", thread->name);
  json_bool(form, "isMission", thread->is_mission);
  json_end(form);
}

/* ---- Files ---- */

/* Takes the file's text from `self->text`, which it empties. */
static void write_file(recording *self, const char *name) {
  json_writer *json = &self->files.json;
  json_object(json, NULL);
  json_text(json, "name", name);
  if (self->text.size) json_bytes(json, "text", self->text.bytes, self->text.size);
  json_end(json);
  self->failed |= self->text.failed;
  buffer_clear(&self->text);
}

/* A chunk that is no ordinary file, or cannot be read again, just has no text. */
uint32_t list_lua_file(recording *self, const char *path) {
  uint32_t number;
  buffer_printf(&self->text, "Lua %s", path);
  if (!number_text_in(self, &self->file_numbers, &number)) return number;
  dodo_error error = {DODO_OK};
  if (platform_kind(path) == ENTRY_FILE) text_read(path, &self->text, &error);
  self->failed |= error.status == DODO_NO_MEMORY;
  write_file(self, path);
  return number;
}

/* Scripts can share a name, with each other or with the Lua that holds their text. */
uint32_t list_script_file(recording *self, const dodo_script *script, const dodo_source *source) {
  uint32_t number;
  buffer_printf(&self->text, "%p %p", (const void *)script, (const void *)source);
  if (!number_text_in(self, &self->file_numbers, &number)) return number;
  for (int i = 0; source && i < source->line_count; i++)
    buffer_printf(&self->text, "%s\n", source->lines[i]);
  write_file(self, source ? source->name : dodo_script_layout(script).file.name);
  return number;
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
  int32_t values[EVENT_VALUES + MAX_TEXT_NUMBERS];
  memcpy(values, line.values, sizeof line.values);
  int count = line.kind == EVENT_FORM ? EVENT_VALUES : 1, number = 0;
  buffer pattern = {0};
  count += split_numbers(buffer_string(&self->text), &pattern, values + count);
  self->failed |= pattern.failed || self->text.failed;
  buffer_clear(&self->text);
  if (self->turn == NO_TURN) record_turn(self, &(dodo_thread){WORLD_TURN});
  const char *file = NULL;
  if (line.is_from_lua && self->L) host_where(self->L, self->game, &file, &number);
  uint32_t key;
  buffer_printf(&self->text, "%s\n%s %d %s", buffer_string(&pattern), line.name, number,
                file ? file : "");
  number_text_in(self, &self->names, &key);
  json_writer *form = record(self, line.kind, key, values, count);
  if (form) {
    json_text(form, "name", line.name);
    json_text(form, "text", buffer_string(&pattern));
    if (file) json_integer(form, "file", list_lua_file(self, file));
    if (file) json_integer(form, "line", number);
    json_end(form);
  }
  buffer_free(&pattern);
}
