/* Prints a game's events as they happen: all that --trace asks for, or what the player sees. */
#ifndef DODO_REPORT_TRACER_H
#define DODO_REPORT_TRACER_H

#include "runtime/base/names.h"

typedef struct {
  bool on;            /* every opcode and event, not just what the player sees */
  bool json;          /* as JSON Lines, which then have stdout to themselves */
  const char *filter; /* words with commas between them, or NULL */
} trace_options;

/* What one write counts as, in bytes, beside those that it writes. */
enum { COST_OF_A_WRITE = 16 };

typedef struct tracer tracer;

/* `shows_screen` asks for texts and packages when there is no trace. The size of each line is added
 * to `*printed`. */
tracer *tracer_new(const trace_options *options, bool shows_screen, int64_t *printed,
                   dodo_error *error);
/* Warns if the filter let nothing through. */
void tracer_free(tracer *printer);

/* What is kept for each game. Set the first two fields, and free `texts` at the end. */
typedef struct {
  tracer *printer;
  dodo_game *game;
  name_map texts;
  int64_t frame, shown; /* the latest frame with a line, and how many it has had */
} traced_game;

/* `mission` may be NULL. */
bool tracer_begin(traced_game *listener, const char *mission, dodo_error *error);

#endif
