/* The results of a test run: as text for people, as TAP, or as JUnit XML. */
#ifndef DODO_RUNNER_SCOREBOARD_H
#define DODO_RUNNER_SCOREBOARD_H

#include "bindings/lua/host.h"

extern const char *const scoreboard_formats[];

typedef struct {
  size_t passed, failed, skipped;
  int64_t microseconds; /* by the wall clock */
} score;

typedef struct {
  const struct scoreboard_format *format;
  FILE *to;
  const char *path; /* of the file being run */
  score total, file;
  int64_t last_test, clock; /* what the latest test took, and when it ended, in microseconds */
  name_map names;           /* how often each test's name has come, for JUnit */
  buffer for_file, for_end; /* text that is held back until the end of the file, or of the run */
} scoreboard;

/* `format` is one of scoreboard_formats, or NULL for text. */
bool scoreboard_open(scoreboard *board, const char *format, dodo_error *error);
void scoreboard_begin_file(scoreboard *board, const char *path);
void scoreboard_add(scoreboard *board, const mission_result *result);
void scoreboard_end_file(scoreboard *board);
/* Prints the ending, whose last line is the count, and returns the exit status. */
int scoreboard_close(scoreboard *board);

#endif
