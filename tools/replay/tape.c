#include "tools/replay/tape.h"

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

/* The slot that has this key's form, or else the empty one that would. */
static uint32_t *find_slot(const tape *self, uint64_t key) {
  for (size_t at = (size_t)(key * HASH_STEP >> 32);; at++) {
    uint32_t *slot = &self->slots[at & (self->slot_count - 1)];
    if (!*slot || self->forms.items[*slot - 1].key == key) return slot;
  }
}

static bool grow_slots(tape *self) {
  size_t count = self->slot_count ? 2 * self->slot_count : 64;
  uint32_t *slots = calloc(count, sizeof *slots);
  if (!slots) return false;
  free(self->slots);
  self->slots = slots;
  self->slot_count = count;
  for (uint32_t i = 0; i < self->forms.count; i++)
    *find_slot(self, self->forms.items[i].key) = i + 1;
  return true;
}

static bool add_form(tape *self, uint64_t key, int size) {
  uint32_t number = (uint32_t)self->forms.count;
  if (2 * (size_t)number >= self->slot_count && !grow_slots(self)) return false;
  /* New forms tend to come in a row, as a script runs down code that it has not run before. */
  tape_form form = {key, number + 1, size, self->series.count};
  for (int i = 0; i < size; i++)
    if (!APPEND(self->series, (tape_series){0})) return false;
  if (!APPEND(self->forms, form)) return false;
  *find_slot(self, key) = number + 1;
  return true;
}

bool tape_add(tape *self, uint64_t key, const int32_t *values, int count, int compared) {
  uint32_t known = self->slots ? *find_slot(self, key) : 0;
  self->digits.failed |= !known && !add_form(self, key, count);
  if (self->digits.failed) return false;
  uint32_t form = (known ? known : (uint32_t)self->forms.count) - 1;
  tape_series *series = &self->series.items[self->forms.items[form].first_series];
  int same = 0;
  while (same < compared && series[same].last == (uint32_t)values[same]) same++;
  if (known && compared && same == compared) return false;
  put_difference(self, form, self->forms.items[self->previous].successor);
  self->forms.items[self->previous].successor = form;
  self->previous = form;
  for (int i = 0; i < count; i++) {
    uint32_t value = (uint32_t)values[i];
    put_difference(self, value, series[i].last + series[i].slope);
    series[i] = (tape_series){value, known ? value - series[i].last : 0};
  }
  self->length += (size_t)count + 1;
  return !known;
}

void tape_write(tape *self, json_writer *json, const char *key) {
  put_right_guesses(self);
  json_object(json, key);
  json_integer(json, "length", (int64_t)self->length);
  json_array(json, "sizes");
  for (size_t i = 0; i < self->forms.count; i++)
    json_integer(json, NULL, self->forms.items[i].size);
  json_end(json);
  json_text(json, "digits", buffer_string(&self->digits));
  json_end(json);
  json->out->failed |= self->digits.failed;
}

void tape_free(tape *self) {
  free(self->slots);
  free(self->forms.items);
  free(self->series.items);
  buffer_free(&self->digits);
}
