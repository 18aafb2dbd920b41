/* Counts the lines, branches and opcodes that games run, and writes them in lcov's format. */
#ifndef DODO_REPORT_COVERAGE_H
#define DODO_REPORT_COVERAGE_H

#include "tools/report/output.h"

typedef struct coverage coverage;

/* A row for a command's flag table. */
#define COVERAGE_FLAG \
  { \
    "coverage", 0, "FILE", "write the lines and branches that ran, in lcov's format", \
        .writes = OUTPUT_COVERAGE \
  }

/* Sets `*all`, to NULL if `to` has no path. Fails at once if that file may not be replaced. */
bool coverage_open(coverage **all, output_file to, dodo_error *error);
/* Counts what a game runs from now on, which gives up its fast interpreter. Each game may stay on a
 * thread of its own. These two do nothing if `all` is NULL. */
bool coverage_attach(coverage *all, dodo_game *game, dodo_error *error);
void coverage_detach(coverage *all, dodo_game *game); /* before the game is closed */
/* Writes the file and a summary, and frees `all`, which may be NULL. Returns `status`, or the exit
 * status of a failure that it has reported. */
int coverage_finish(coverage *all, int status);

#endif
