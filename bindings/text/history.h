/* Watches a mission's game, to explain a failure. */
#ifndef DODO_REPORT_HISTORY_H
#define DODO_REPORT_HISTORY_H

#include "runtime/base/base.h"

enum { CALLS_REMEMBERED = 8 };

/* Calls with the same inputs and result count as one, so that polling crowds nothing else out. */
typedef struct {
  dodo_opcode_call call; /* the latest */
  dodo_place place;
  int64_t first_time, last_time, count;
  int64_t turn; /* larger is more recent; 0 if the slot is unused */
} past_call;

/* All zero is empty. */
typedef struct {
  int64_t turns;
  past_call calls[CALLS_REMEMBERED];
} history;

/* Listen with DODO_HEAR_CALLS, and a history as the user. */
dodo_listener history_hear;

/* Adds lines with the game time, the last opcodes with their results, and the planes. */
void history_report(history *past, dodo_game *game, buffer *out);

#endif
