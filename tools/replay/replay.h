/* Records games, and writes them as one web page. */
#ifndef DODO_REPLAY_REPLAY_H
#define DODO_REPLAY_REPLAY_H

#include "tools/report/output_file.h"
#include "tools/runner/session.h"

/* Past either limit recording stops, and the page says so. The first keeps the page small enough
 * for dodo to read, as it does before it replaces one. The second bounds the browser's memory, as a
 * script that repeats itself takes almost no bytes. */
enum { MAX_REPLAY_BYTES = 15 * 1024 * 1024, MAX_REPLAY_NUMBERS = 50 * 1000 * 1000 };

typedef struct replay replay;

replay *replay_new(dodo_error *error);
void replay_free(replay *recorder); /* after its games have closed */

/* An observer that records a whole session of the file `path`. When the session finishes, however
 * it has gone, the page is written to the file `page`. */
session_observer *replay_observer(replay *recorder, const char *path, output_file page);

/* Without a session: begin just after a game is made, and end just before it closes. Recording
 * never changes what a game does. The page offers a choice among several games. */
bool replay_begin(replay *recorder, dodo_game *game, const char *title, dodo_error *error);
void replay_end(replay *recorder, dodo_game *game);
/* Shows why the game that has just ended failed; or, if none has, why the run did. */
void replay_fail(replay *recorder, const char *message);

/* Call it once. */
bool replay_page(replay *recorder, buffer *out, dodo_error *error);

#endif
