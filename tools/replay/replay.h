/* Records the games of a session, and writes them as one web page. */
#ifndef DODO_REPLAY_REPLAY_H
#define DODO_REPLAY_REPLAY_H

#include "tools/report/output.h"
#include "tools/runner/session.h"

/* An observer for a session of the file `path`. When the session finishes, however it has gone, it
 * writes the page. NULL if there is no memory. */
session_observer *replay_new(const char *path, output_file page, dodo_error *error);
/* Adds that page to a buffer. It can be made only once, and after all games have closed. */
void replay_page(session_observer *recorder, buffer *out);
void replay_free(session_observer *recorder);

#endif
