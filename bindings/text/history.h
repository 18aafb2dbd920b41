/* Watches a mission's game, to explain a failure. */
#ifndef DODO_REPORT_HISTORY_H
#define DODO_REPORT_HISTORY_H

#include "runtime/base/buffer.h"

typedef struct history history;

/* Starts listening. */
history *history_new(dodo_game *game, dodo_error *error);
/* Never touches the game, so close that first. */
void history_free(history *past);

/* Adds lines with the game time, the last opcodes with their results, and the planes. The game
 * must still be open. */
void history_report(history *past, buffer *out);

/* Adds a game's diagnostics, each after a line end. */
void list_findings(buffer *out, const dodo_game *game);

#endif
