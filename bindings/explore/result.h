/* What a trail leads to: shrinking the trail, and writing it as a test. */
#ifndef DODO_EXPLORE_RESULT_H
#define DODO_EXPLORE_RESULT_H

#include "bindings/explore/play.h"

typedef struct {
  explore_result result;
  trail trail;
  bool died;
  int64_t tail; /* the frames to wait after the last move */
} outcome;

/* Whether the game shows the result. For `stuck` that takes a search, which may change the game. */
typedef bool outcome_test(void *user, const outcome *it);

/* ---- shrink.c ---- */

/* Makes the moves from the game's present state, and waits for at most `frames` in all, until
 * `shows`. If it does, the outcome takes the moves that were made. */
bool outcome_replay(play *self, outcome *it, const trail *moves, size_t from, int64_t frames,
                    outcome_test *shows, void *user);
/* Takes moves out for as long as the result stays, or until that has cost `work`. */
void outcome_shrink(play *self, const moment *start, outcome *it, int64_t work, outcome_test *shows,
                    void *user);

/* ---- test_file.c ---- */

void outcome_write(const play *self, const explore_report *report, const outcome *it, buffer *out);

#endif
