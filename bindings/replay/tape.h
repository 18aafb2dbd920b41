/* A compressed list of records, which tape.js reads back.
 *
 * A record is a form and a few integers. Frame after frame, the same forms come in the same order
 * and their numbers change at a steady rate. So the tape guesses that, and spends bits only on
 * where the guess was wrong. All zero is empty. */
#ifndef DODO_REPLAY_TAPE_H
#define DODO_REPLAY_TAPE_H

#include "runtime/base/buffer.h"
#include "runtime/base/names.h"

/* Rounding makes a smooth series miss its guess by one, up and down by turns. So there are odds
 * for each mood: whether the latest guess missed, and whether the latest miss was downwards. */
enum { MOOD_MISSED = 1, MOOD_DOWN = 2, MOODS = 4, TAPE_WIDTHS = 12 };

/* One series of numbers. Each of the odds is the chance of a 1, out of 65536, less a half. */
typedef struct {
  uint32_t last, slope;
  int16_t miss_odds[MOODS], down_odds[MOODS], width_odds[TAPE_WIDTHS];
  uint8_t mood;
} tape_channel;

typedef struct {
  uint32_t successor; /* the form that followed this one last time */
  int16_t same_odds;
  int size;
  size_t first_channel;
} tape_form;

typedef struct {
  name_map keys;
  tape_form *forms;
  tape_channel *channels, surprises;
  size_t form_capacity, channel_count, channel_capacity;
  uint32_t previous;      /* the form of the latest record */
  uint32_t low, headroom; /* the arithmetic coder's interval runs from low to ~headroom */
  buffer bytes;
  size_t length; /* in numbers, one for each record's form included */
} tape;

/* Adds a record whose form is named by `key`; a key always has the same count. Forms are numbered
 * in order of first use, and the result is true if this one is new. */
bool tape_add(tape *reel, const char *key, const int32_t *values, int count);

int32_t tape_latest(const tape *reel, uint32_t form); /* the first value of its latest record */

/* Adds the tape as a JSON object, or marks `out` as failed if memory ran out. Call it once. */
void tape_finish(tape *reel, buffer *out);
void tape_free(tape *reel);

#endif
