/* A repro is a result with the moves that reproduce it. It is shrunk, then written as a test. */
#ifndef DODO_EXPLORE_REPRO_H
#define DODO_EXPLORE_REPRO_H

#include "tools/explore/play.h"

typedef struct {
  explore_result result;
  move_list moves;
  int64_t tail; /* the frames to wait after the last move */
  bool died;
  uint32_t undoing_site; /* for a setting that is left behind: where another ending puts it back */
} repro;

static inline bool repro_is_stuck(const repro *it) {
  return !strcmp(it->result.finding.rule, "stuck");
}

/* Whether the game shows the result; if so, the repro takes its wording from this run. For `stuck`
 * that takes a search, which may change the game. */
typedef bool repro_test(void *user, repro *it);

/* What is needed to try other moves for a repro. */
typedef struct {
  play *play;
  const checkpoint *start; /* of the mission */
  repro *repro;
  repro_test *shows_result;
  void *user;
} trial;

/* ---- shrink.c ---- */

/* Makes these moves from the mission's start. If they lead to the result, the repro takes them. */
bool repro_replay(const trial *self, const move_list *moves);
/* These two change the moves for as long as the result stays, or until that has cost `work`. The
 * first takes moves out. The second puts fights in place of kills, and cues in place of waits. */
void repro_shrink(const trial *self, int64_t work);
void repro_polish(const trial *self, int64_t work);

/* ---- cues.c ---- */

/* Makes the repro's moves from the mission's start, with cues before the first `count` of them. For
 * the first `delayable` moves, a cue may come a little later than the move did. */
void cues_add(play *self, const repro *it, size_t count, size_t delayable);

/* ---- test_text.c ---- */

/* The game has to stand at the mission's start, since the moves are made as they are written. */
void repro_write(play *game, const explore_report *report, const repro *it, buffer *out);

#endif
