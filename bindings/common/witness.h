/* Watches a mission's game, to explain a failure and to compare with a golden trace. */
#ifndef DODO_COMMON_WITNESS_H
#define DODO_COMMON_WITNESS_H

#include "runtime/vm/game.h"

typedef struct witness witness;

/* Starts listening. `golden` is a path, which is copied, or NULL. */
witness *witness_new(dodo_game *game, const char *golden, dodo_error *error);
/* Never touches the game, so close that first. */
void witness_free(witness *watcher);

/* Adds lines with the game time, the last opcodes with their results, and the planes. The game
 * must still be open. */
void witness_report(witness *watcher, buffer *out);

/* True if there is no golden file to keep, or the trace equals it, or `update` rewrote it.
 * Otherwise adds the reason, or the first difference in context. The game may be closed. */
bool witness_check_golden(witness *watcher, bool update, buffer *out);

#endif
