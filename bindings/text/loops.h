/* A list of timed lines in which each line of a loop stands once, with a count and a checksum:
 *
 *     33 ms  03A6 FIND_... -> 1, 2, 3 ... -> 7, 8, 9  (1000 times until 33000 ms) #5f0c1e77a2b9d403
 *
 * The checksum covers the text, the time and the place in its frame of every line that was folded,
 * so how lines are grouped affects only how well the list reads. */
#ifndef DODO_TEXT_LOOPS_H
#define DODO_TEXT_LOOPS_H

#include "runtime/base/base.h"

/* All zero is empty. */
typedef struct {
  LIST(struct loop_series) series;
  LIST(struct loop_line) lines;
  name_map newest; /* for each key, the number of its newest series */
  buffer texts;    /* of the lines, each with a zero after it */
  int64_t time;    /* of the latest line */
  uint32_t place;  /* of the latest line among those with that time */
  bool failed;     /* for want of memory */
} loop_list;

/* Only lines with the same key are folded together. */
void loops_add(loop_list *list, int64_t time, const char *key, const char *text);
void loops_write(const loop_list *list, buffer *out);
void loops_free(loop_list *list);

/* The size of the checksum that a written line ends with, with its " #"; 0 if it has none. */
size_t loops_checksum_size(const char *line, size_t size);
/* Takes the written line at `index`, and the end of a line that differs from it only in its
 * checksum. If a change to one of the folded lines explains that, adds that line and gives true. */
bool loops_find_change(const loop_list *list, size_t index, const char *other_end, buffer *out);

#endif
