/* A list of records stored as differences, which tape.js reads back.
 *
 * A record is a form and a few integers. Frame after frame, the same forms come in the same order
 * and their numbers change at a steady rate. So the tape guesses that, and stores only how far each
 * guess was out. All zero is empty. */
#ifndef DODO_REPLAY_TAPE_H
#define DODO_REPLAY_TAPE_H

#include "bindings/text/json.h"
#include "runtime/base/names.h"

/* One of a form's values, from record to record. */
typedef struct {
  uint32_t last, slope;
} tape_series;

typedef struct {
  uint32_t successor; /* the form that followed this one last time */
  int size;
  size_t first_series;
} tape_form;

typedef struct {
  name_map keys;
  tape_form *forms;
  tape_series *series;
  size_t form_capacity, series_count, series_capacity;
  uint32_t previous;      /* the form of the latest record */
  uint64_t right_guesses; /* in a row, and not yet written */
  buffer digits;
  size_t length; /* in numbers, one for each record's form included */
} tape;

/* Adds a record whose form is named by `key`; a key always has the same count. Forms are numbered
 * in order of first use, and the result is true if this one is new. */
bool tape_add(tape *self, const char *key, const int32_t *values, int count);

/* Whether these are the first `count` values of the form's latest record. */
bool tape_repeats(const tape *self, const char *key, const int32_t *values, int count);

/* Writes the tape as an object, or marks the output as failed if memory ran out. Call it once. */
void tape_write(tape *self, json_writer *json, const char *key);
void tape_free(tape *self);

#endif
