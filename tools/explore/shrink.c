#include "tools/explore/repro.h"

#include <stdlib.h>
#include <string.h>

enum { SPARE_MS = 5000 };

/* A move that has become impossible is left out, as the test will leave it out. */
bool repro_replay(play *self, repro *it, const move_list *moves, size_t from, int64_t frames,
                  repro_test *shows_result, void *user) {
  bool shown = false, at_once = strcmp(it->result.rule, "stuck") != 0;
  /* A last wait is replaced by the short ones below, which stop as soon as the result shows. */
  size_t end = moves->count -
               (at_once && moves->count > from && moves->items[moves->count - 1].kind == MOVE_WAIT);
  for (size_t i = from; i < end && !shown && !play_is_over(self); i++)
    shown = play_move(self, moves->items[i]) && at_once && shows_result(user, it);
  if (!at_once) {
    checkpoint stuck = {0};
    shown = play_save(self, &stuck) && shows_result(user, it) &&
            moves_copy(self, &it->moves, &stuck.moves);
    checkpoint_free(&stuck);
    return shown;
  }
  shown = shown || shows_result(user, it);
  while (!shown && dodo_frame(self->game) < frames && play_move(self, (move){MOVE_WAIT, 4}))
    shown = shows_result(user, it);
  if (!shown || !moves_copy(self, &it->moves, &self->moves)) return false;
  move_list *kept = &it->moves;
  bool waits = kept->count && kept->items[kept->count - 1].kind == MOVE_WAIT;
  it->tail = waits ? kept->items[--kept->count].number : 0;
  it->died = self->died;
  return true;
}

/* ---- What to take out. Each gives how many moves from this one on, or 0. ---- */

/* All but the last leg of a journey. */
static size_t legs(const move *it, size_t left) {
  size_t count = 0;
  while (count + 1 < left && it[count].kind == MOVE_GO && it[count + 1].kind == MOVE_GO &&
         it[count + 1].goal.number == it->goal.number)
    count++;
  return count;
}

static size_t assumption_made(const move *it, size_t left) {
  (void)left;
  return it->kind == MOVE_ASSUME;
}

static size_t whole_goal(const move *it, size_t left) {
  size_t count = 1;
  while (count < left && (it[count].goal.number == it->goal.number || it[count].kind == MOVE_WAIT))
    count++;
  return it->kind == MOVE_WAIT ? 0 : count;
}

static size_t one_move(const move *it, size_t left) {
  (void)it;
  (void)left;
  return 1;
}

typedef struct {
  size_t (*choose)(const move *it, size_t left);
  bool waits_instead; /* for as long as the moves took, in case only their time mattered */
} cut;

/* The passes, in order: the cuts that usually gain most come first. */
static const cut cuts[] = {{legs}, {assumption_made}, {whole_goal}, {whole_goal, true}, {one_move},
                           {legs}, {one_move, true},  {one_move}};

/* False if the moves would be no simpler. */
static bool cut_out(move_list *it, size_t at, size_t count, bool waits_instead) {
  move wait = {MOVE_WAIT};
  for (size_t i = at; i < at + count; i++) wait.number += (int32_t)it->items[i].frames;
  if (waits_instead && (!wait.number || it->items[at].kind == MOVE_WAIT)) return false;
  size_t kept = at + waits_instead;
  memmove(it->items + kept, it->items + at + count, (it->count - at - count) * sizeof *it->items);
  it->count -= count - waits_instead;
  if (waits_instead) it->items[at] = wait;
  return true;
}

/* Each pass goes from the first move to the last, and keeps a snapshot of the part that it has
 * settled, so that a trial replays only the rest. */
void repro_shrink(play *self, const checkpoint *start, repro *it, int64_t work,
                  repro_test *shows_result, void *user) {
  int64_t until = self->work + work;
  checkpoint settled = {0};
  move_list trial = {0};
  for (const cut *pass = cuts; pass < cuts + COUNT(cuts) && self->work < until; pass++) {
    if (!play_restore(self, start) || !play_save(self, &settled)) break;
    int64_t frames = dodo_frame(self->game) + it->tail + SPARE_MS / self->plan->options.frame_ms;
    for (size_t i = 0; i < it->moves.count; i++) frames += it->moves.items[i].frames;
    for (size_t at = start->moves.count;
         at < it->moves.count && self->work < until && !self->has_error;) {
      size_t count = pass->choose(it->moves.items + at, it->moves.count - at);
      /* Two waits in a row are one move, so what follows a wait is tried from before it. */
      size_t from = settled.moves.count;
      if (count && moves_copy(self, &trial, &it->moves) &&
          cut_out(&trial, at, count, pass->waits_instead) && play_restore(self, &settled) &&
          repro_replay(self, it, &trial, from, frames, shows_result, user))
        continue;
      at += count && pass->choose != one_move ? count : 1;
      if (at >= it->moves.count || it->moves.items[at - 1].kind == MOVE_WAIT) continue;
      play_restore(self, &settled);
      for (size_t i = from; i < at; i++) play_move(self, it->moves.items[i]);
      play_save(self, &settled);
    }
  }
  checkpoint_free(&settled);
  free(trial.items);
}
