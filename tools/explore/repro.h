/* A repro is a result with the moves that reproduce it. It is shrunk, then written as a test. */
#ifndef DODO_EXPLORE_REPRO_H
#define DODO_EXPLORE_REPRO_H

#include "tools/explore/play.h"

typedef struct {
  explore_result result;
  move_list moves;
  bool died;
  char thread_name[12]; /* that of the mission's thread, if it still ran */
  int64_t tail;         /* the frames to wait after the last move */
} repro;

/* Whether the game shows the result. For `stuck` that takes a search, which may change the game. */
typedef bool repro_test(void *user, const repro *it);

/* ---- shrink.c ---- */

/* Makes the moves from the game's present state, and waits for at most `frames` in all, until
 * `shows_result`. If it does, the repro takes the moves that were made. */
bool repro_replay(play *self, repro *it, const move_list *moves, size_t from, int64_t frames,
                  repro_test *shows_result, void *user);
/* Takes moves out for as long as the result stays, or until that has cost `work`. */
void repro_shrink(play *self, const checkpoint *start, repro *it, int64_t work,
                  repro_test *shows_result, void *user);

/* ---- test_file.c ---- */

void repro_write(const play *self, const explore_report *report, const repro *it, buffer *out);

#endif
