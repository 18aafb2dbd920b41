/* Prints a game's events as they happen: all that --trace asks for, or what the player sees. */
#ifndef DODO_REPORT_TRACER_H
#define DODO_REPORT_TRACER_H

#include "tools/report/output.h"

/* What one write counts as, in bytes, beside those that it writes. */
enum { COST_OF_A_WRITE = 16 };

/* Set the first four fields; the rest starts as zero. */
typedef struct {
  bool traces;       /* print every opcode and event */
  bool json;         /* as JSON Lines, which then have stdout to themselves */
  bool shows_screen; /* without a trace, print the texts and packages that the player sees */
  int64_t *printed;  /* the size of each line is added to this */
  FILE *to;
  buffer terms; /* of the filter, each with a zero after it */
  bool matched; /* something has passed the filter */
  buffer line;
} tracer;

void tracer_add_filter(tracer *printer, const char *list); /* words with commas between them */
bool tracer_open(tracer *printer, dodo_error *error);
void tracer_free(tracer *printer);

/* What is kept for each game. Set the first two fields, and free `texts` at the end. */
typedef struct traced_game {
  tracer *printer;
  dodo_game *game;
  struct traced_game *older; /* for a list of the open games */
  name_map texts;
  int64_t frame, shown; /* the latest frame with a line, and how many it has had */
} traced_game;

/* `mission` may be NULL. */
bool tracer_begin(traced_game *listener, const char *mission, dodo_error *error);

#endif
