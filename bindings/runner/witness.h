/* Watches a mission's game, to explain a failure and to compare with a golden trace. */
#ifndef DODO_RUNNER_WITNESS_H
#define DODO_RUNNER_WITNESS_H

#include "bindings/runner/golden.h"

typedef struct witness witness;

/* Starts listening. `records` asks for a trace as well. */
witness *witness_new(dodo_game *game, bool records, dodo_error *error);
/* Never touches the game, so close that first. */
void witness_free(witness *watcher);

/* Adds lines with the game time, the last opcodes with their results, and the planes. The game
 * must still be open. */
void witness_report(witness *watcher, buffer *out);

/* Outlives the game. */
const golden_trace *witness_trace(const witness *watcher);

#endif
