/* Records games, and writes them as one web page. */
#ifndef DODO_REPLAY_REPLAY_H
#define DODO_REPLAY_REPLAY_H

#include "runtime/game/game.h"

/* Past either limit recording stops, and the page says so. The second bounds the browser's memory,
 * as a script that repeats itself takes almost no bytes. */
enum { MAX_REPLAY_BYTES = 16 * 1024 * 1024, MAX_REPLAY_NUMBERS = 50 * 1000 * 1000 };

typedef struct replay replay;

replay *replay_new(dodo_error *error);
void replay_free(replay *recorder); /* after its games have closed */

/* Begin just after a game is made, and end just before it closes. Recording never changes what
 * a game does. The page offers a choice among several games. */
bool replay_begin(replay *recorder, dodo_game *game, const char *title, dodo_error *error);
void replay_end(replay *recorder, dodo_game *game);
/* Shows why the game that ended last failed. */
void replay_fail(replay *recorder, const char *message);

bool replay_page(replay *recorder, buffer *out, dodo_error *error);

#endif
