/* Counts the lines, branches and opcodes that games run, and writes them in lcov's format. */
#ifndef DODO_REPORT_COVERAGE_H
#define DODO_REPORT_COVERAGE_H

#include "runtime/base/error.h"

typedef struct coverage coverage;

/* `path` is the file to write, and must outlive the result. */
coverage *coverage_new(const char *path, dodo_error *error);
/* Counts what a game runs from now on, which gives up its fast interpreter. Games may be on
 * different threads. These two do nothing if `all` is NULL. */
bool coverage_attach(coverage *all, dodo_game *game, dodo_error *error);
void coverage_detach(coverage *all, dodo_game *game); /* before the game is closed */
/* Writes the file, and a summary to stderr. */
bool coverage_write(coverage *all, dodo_error *error);
void coverage_free(coverage *all);

#endif
