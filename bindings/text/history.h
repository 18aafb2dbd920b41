/* Watches a mission's game, to explain a failure and to compare with a golden trace. */
#ifndef DODO_REPORT_HISTORY_H
#define DODO_REPORT_HISTORY_H

#include "bindings/text/golden.h"

typedef struct history history;

/* Starts listening. `records` asks for a trace as well. */
history *history_new(dodo_game *game, bool records, dodo_error *error);
/* Never touches the game, so close that first. */
void history_free(history *past);

/* Adds lines with the game time, the last opcodes with their results, and the planes. The game
 * must still be open. */
void history_report(history *past, buffer *out);

/* Adds a game's diagnostics, each after a line end. */
void list_findings(buffer *out, const dodo_game *game);

/* Outlives the game. */
const golden_trace *history_trace(const history *past);

#endif
