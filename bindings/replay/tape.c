#include "bindings/replay/tape.h"

#include <stdlib.h>

enum { HALF = 32768, LEARNING_SHIFT = 5 };

/* A binary arithmetic coder: a bit that the odds expected takes almost no room. */
static void put_bit(tape *reel, int16_t *odds, bool bit) {
  uint32_t chance = (uint32_t)(*odds + HALF), low = reel->low, high = ~reel->headroom;
  uint32_t middle = low + (uint32_t)(((uint64_t)(high - low) * chance) >> 16);
  if (bit) {
    high = middle;
    chance += (UINT16_MAX - chance) >> LEARNING_SHIFT;
  } else {
    low = middle + 1;
    chance -= chance >> LEARNING_SHIFT;
  }
  *odds = (int16_t)((int)chance - HALF);
  for (; (low ^ high) >> 24 == 0; low <<= 8, high = high << 8 | 0xFF)
    buffer_char(&reel->bytes, (char)(low >> 24));
  reel->low = low;
  reel->headroom = ~high;
}

static void put_plain_bit(tape *reel, bool bit) {
  int16_t even = 0;
  put_bit(reel, &even, bit);
}

/* A width in bits, counted out in ones; then the bits after the first. */
static void put_size(tape *reel, tape_channel *channel, uint32_t size) {
  int more = 0;
  while (size >> more > 1) more++;
  for (int i = 0; i <= more; i++)
    put_bit(reel, &channel->width_odds[i < TAPE_WIDTHS ? i : TAPE_WIDTHS - 1], i < more);
  while (more--) put_plain_bit(reel, size >> more & 1);
}

/* How far it is from a straight line through the last two values. */
static void put_number(tape *reel, tape_channel *channel, uint32_t value) {
  uint32_t miss = value - channel->last - channel->slope;
  bool down = miss >> 31;
  put_bit(reel, &channel->miss_odds[channel->mood], miss);
  if (miss) {
    put_bit(reel, &channel->down_odds[channel->mood], down);
    put_size(reel, channel, down ? 0 - miss : miss);
  }
  channel->mood = miss ? MOOD_MISSED | (down ? MOOD_DOWN : 0) : channel->mood & MOOD_DOWN;
  channel->slope = value - channel->last;
  channel->last = value;
}

static bool add_form(tape *reel, const char *key, int size) {
  size_t number = reel->keys.count;
  if (!ARRAY_GROW(reel->forms, reel->form_capacity, number)) return false;
  /* New forms tend to come in a row, as a script runs down code that it has not run before. */
  reel->forms[number] = (tape_form){(uint32_t)number + 1, 0, size, reel->channel_count};
  for (int i = 0; i < size; i++) {
    if (!ARRAY_GROW(reel->channels, reel->channel_capacity, reel->channel_count)) return false;
    reel->channels[reel->channel_count++] = (tape_channel){0};
  }
  dodo_error ignored;
  return name_map_set(&reel->keys, key, (uint32_t)number, &ignored);
}

bool tape_add(tape *reel, const char *key, const int32_t *values, int count) {
  reel->keys.keeps_case = true;
  const name_entry *known = name_map_find(&reel->keys, key);
  if (!known && !add_form(reel, key, count)) {
    reel->bytes.failed = true;
    return false;
  }
  uint32_t number = known ? known->value : (uint32_t)reel->keys.count - 1;
  tape_form *before = &reel->forms[reel->previous];
  put_bit(reel, &before->same_odds, before->successor == number);
  if (before->successor != number) put_number(reel, &reel->surprises, number);
  reel->previous = before->successor = number;
  for (int i = 0; i < count; i++)
    put_number(reel, &reel->channels[reel->forms[number].first_channel + i], (uint32_t)values[i]);
  reel->length += (size_t)count + 1;
  return !known;
}

int32_t tape_latest(const tape *reel, uint32_t form) {
  return (int32_t)reel->channels[reel->forms[form].first_channel].last;
}

/* Zeros stand in for the padding: the reader knows how many numbers there are. */
static void add_base64(buffer *out, const buffer *in) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (size_t at = 0; at < in->size; at += 3) {
    uint32_t group = 0;
    for (size_t i = at; i < at + 3; i++)
      group = group << 8 | (i < in->size ? (uint8_t)in->bytes[i] : 0);
    for (int shift = 18; shift >= 0; shift -= 6) buffer_char(out, digits[group >> shift & 63]);
  }
}

void tape_finish(tape *reel, buffer *out) {
  for (int shift = 24; shift >= 0; shift -= 8)
    buffer_char(&reel->bytes, (char)(reel->low >> shift));
  buffer_printf(out, "{\"length\":%zu,\"sizes\":[", reel->length);
  for (size_t i = 0; i < reel->keys.count; i++)
    buffer_printf(out, "%s%d", i ? "," : "", reel->forms[i].size);
  buffer_text(out, "],\"bytes\":\"");
  add_base64(out, &reel->bytes);
  buffer_text(out, "\"}");
  out->failed |= reel->bytes.failed;
}

void tape_free(tape *reel) {
  name_map_free(&reel->keys);
  free(reel->forms);
  free(reel->channels);
  buffer_free(&reel->bytes);
}
