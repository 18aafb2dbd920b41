/* A list of records stored as differences, which tape.js reads back.
 *
 * A record is a form and a few integers. Frame after frame, the same forms come in the same order
 * and their numbers change at a steady rate. So the tape guesses that, and stores only how far each
 * guess was out. All zero is empty. */
#ifndef DODO_REPLAY_TAPE_H
#define DODO_REPLAY_TAPE_H

#include "bindings/text/json.h"

/* One of a form's values, from record to record. */
typedef struct {
  uint32_t last, slope;
} tape_series;

typedef struct {
  uint64_t key;
  uint32_t successor; /* the form that followed this one last time */
  int size;
  size_t first_series;
} tape_form;

typedef struct {
  LIST(tape_form) forms;
  LIST(tape_series) series;
  uint32_t *slots; /* a hash table by key, of each form's number plus 1 */
  size_t slot_count;
  uint32_t previous;      /* the form of the latest record */
  uint64_t right_guesses; /* in a row, and not yet written */
  buffer digits;
  size_t length; /* in numbers, one for each record's form included */
} tape;

/* Adds a record whose form is named by `key`; a key always has the same count. Forms are numbered
 * in order of first use, and the result is true if this one is new. If `compared` is not 0, the
 * record is left out when the form's latest one starts with that many of the same values. */
bool tape_add(tape *self, uint64_t key, const int32_t *values, int count, int compared);

/* Writes the tape as an object, or marks the output as failed if memory ran out. Call it once. */
void tape_write(tape *self, json_writer *json, const char *key);
void tape_free(tape *self);

#endif
