#include "tools/replay/tape.h"

#include <stdlib.h>

/* As in a source map: five bits to a digit, lowest first, and a sixth if more digits follow. */
static void put_number(tape *self, uint64_t number) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (; number >= 32; number /= 32) buffer_char(&self->digits, digits[32 + number % 32]);
  buffer_char(&self->digits, digits[number]);
}

/* An odd number, 2n - 1, stands for n right guesses. */
static void put_right_guesses(tape *self) {
  if (self->right_guesses) put_number(self, 2 * self->right_guesses - 1);
  self->right_guesses = 0;
}

/* The even numbers 0, 2, 4, 6, ... stand for the differences 1, -1, 2, -2, ... */
static void put_difference(tape *self, uint32_t value, uint32_t guess) {
  if (value == guess) {
    self->right_guesses++;
    return;
  }
  put_right_guesses(self);
  uint64_t above = (uint32_t)(value - guess), below = (uint32_t)(guess - value);
  put_number(self, above < below ? 4 * above - 4 : 4 * below - 2);
}

static bool add_form(tape *self, const char *key, int size) {
  size_t number = self->keys.count;
  if (!ARRAY_GROW(self->forms, self->form_capacity, number)) return false;
  /* New forms tend to come in a row, as a script runs down code that it has not run before. */
  self->forms[number] = (tape_form){(uint32_t)number + 1, size, self->series_count};
  for (int i = 0; i < size; i++) {
    if (!ARRAY_GROW(self->series, self->series_capacity, self->series_count)) return false;
    self->series[self->series_count++] = (tape_series){0};
  }
  dodo_error ignored;
  return name_map_set(&self->keys, key, (uint32_t)number, &ignored);
}

bool tape_add(tape *self, const char *key, const int32_t *values, int count) {
  self->keys.keeps_case = true;
  const name_entry *known = name_map_find(&self->keys, key);
  if (!known && !add_form(self, key, count)) {
    self->digits.failed = true;
    return false;
  }
  uint32_t form = known ? known->value : (uint32_t)self->keys.count - 1;
  put_difference(self, form, self->forms[self->previous].successor);
  self->forms[self->previous].successor = form;
  self->previous = form;
  for (int i = 0; i < count; i++) {
    tape_series *series = &self->series[self->forms[form].first_series + i];
    uint32_t value = (uint32_t)values[i];
    put_difference(self, value, series->last + series->slope);
    *series = (tape_series){value, known ? value - series->last : 0};
  }
  self->length += (size_t)count + 1;
  return !known;
}

bool tape_repeats(const tape *self, const char *key, const int32_t *values, int count) {
  const name_entry *known = name_map_find(&self->keys, key);
  for (int i = 0; known && i < count; i++)
    if (self->series[self->forms[known->value].first_series + i].last != (uint32_t)values[i])
      return false;
  return known;
}

void tape_write(tape *self, json_writer *json, const char *key) {
  put_right_guesses(self);
  json_object(json, key);
  json_integer(json, "length", (int64_t)self->length);
  json_array(json, "sizes");
  for (size_t i = 0; i < self->keys.count; i++) json_integer(json, NULL, self->forms[i].size);
  json_end(json);
  json_text(json, "digits", buffer_string(&self->digits));
  json_end(json);
  json->out->failed |= self->digits.failed;
}

void tape_free(tape *self) {
  name_map_free(&self->keys);
  free(self->forms);
  free(self->series);
  buffer_free(&self->digits);
}
