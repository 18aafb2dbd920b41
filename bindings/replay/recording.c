#include "bindings/replay/recording.h"

#include "bindings/report/escape.h"
#include "runtime/base/number.h"

#include <string.h>

enum { MAX_TEXT_NUMBERS = 24, MAX_DIGITS = 9 };

buffer *record(recording *take, const char *what, const int32_t *values, int count) {
  buffer_text(&take->key, what);
  take->forms.failed |= take->key.failed || take->text.failed;
  bool fresh = !take->forms.failed && tape_add(&take->reel, take->key.bytes, values, count);
  buffer_clear(&take->key);
  if (!fresh) return NULL;
  buffer_printf(&take->forms, "%s{\"is\":\"%s\"", take->forms.size ? ",\n" : "", what);
  return &take->forms;
}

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

void record_text(recording *take, const char *what, const char *name, int32_t value) {
  int32_t values[1 + MAX_TEXT_NUMBERS] = {value};
  buffer pattern = {0};
  int count = 1 + split_numbers(buffer_string(&take->text), &pattern, values + 1);
  take->key.failed |= pattern.failed;
  buffer_text(&take->key, name);
  buffer_text(&take->key, buffer_string(&pattern));
  buffer *form = record(take, what, values, count);
  if (form) {
    buffer_printf(form, ",\"name\":\"%s\",\"text\":", name);
    escape_json(form, buffer_string(&pattern), pattern.size);
    buffer_char(form, '}');
  }
  buffer_clear(&take->text);
  buffer_free(&pattern);
}
