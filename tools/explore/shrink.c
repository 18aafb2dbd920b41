/* Makes a repro's moves fewer and truer to play. A change is kept only if the result still shows.
 */
#include "tools/explore/repro.h"

#include <stdlib.h>

enum { SPARE_MS = 5000 };

/* The frame by which the repro's result has to show. */
static int64_t deadline(const trial *self) {
  const repro *it = self->repro;
  int64_t frames = self->start->frame + it->tail + SPARE_MS / self->play->plan->options.frame_ms;
  for (size_t i = 0; i < it->moves.count; i++) frames += it->moves.items[i].frames;
  return frames;
}

/* Makes the rest of the moves from the game's present state. A move that has become impossible is
 * left out, as the test will leave it out. `moves` may be the game's own, with none left to make.
 */
static bool replay_rest(const trial *self, const move_list *moves, size_t from, int64_t spare) {
  play *game = self->play;
  repro *it = self->repro;
  if (repro_is_stuck(it)) {
    checkpoint stuck = {0};
    for (size_t i = from; i < moves->count; i++) play_move(game, moves->items[i]);
    bool shown = play_save(game, &stuck) && self->shows_result(self->user, it) &&
                 moves_copy(game, &it->moves, &stuck.moves);
    checkpoint_free(&stuck);
    return shown;
  }
  /* A last wait is replaced by the short ones below, which stop as soon as the result shows. */
  size_t end = moves->count;
  end -= end > from && moves->items[end - 1].kind == MOVE_WAIT;
  int64_t last_frame = deadline(self) + spare;
  bool shown = self->shows_result(self->user, it);
  for (size_t i = from; i < end && !shown && !play_is_over(game); i++)
    shown = play_move(game, moves->items[i]) && self->shows_result(self->user, it);
  while (!shown && dodo_frame(game->game) < last_frame && play_move(game, (move){MOVE_WAIT, 4}))
    shown = self->shows_result(self->user, it);
  if (!shown || !moves_copy(game, &it->moves, &game->moves)) return false;
  move_list *kept = &it->moves;
  bool waits = kept->count && kept->items[kept->count - 1].kind == MOVE_WAIT;
  it->tail = waits ? kept->items[--kept->count].number : 0;
  return true;
}

bool repro_replay(const trial *self, const move_list *moves) {
  return play_restore(self->play, self->start) &&
         replay_rest(self, moves, self->start->moves.count, 0);
}

/* ---- What to change. Each gives how many moves from this one on, or 0. ---- */

/* All but the last leg of a journey. */
static size_t legs(const move *it, size_t left) {
  size_t count = 0;
  while (count + 1 < left && it[count].kind == MOVE_GO && it[count + 1].kind == MOVE_GO &&
         it[count + 1].goal.number == it->goal.number)
    count++;
  return count;
}

static size_t whole_goal(const move *it, size_t left) {
  size_t count = 1;
  while (count < left && (it[count].goal.number == it->goal.number || it[count].kind == MOVE_WAIT))
    count++;
  return it->kind == MOVE_WAIT ? 0 : count;
}

typedef enum {
  DROP,
  WAIT_INSTEAD,  /* for as long as the moves took, in case only their time mattered */
  ATTACK_INSTEAD /* with the weapon in his hand, or else one that he has brought */
} change;

typedef struct {
  size_t (*choose)(const move *it, size_t left); /* NULL for single moves */
  change change;
  unsigned kinds; /* of single moves: a bit for each kind that is tried, or 0 for all */
} pass;

/* False if the moves would be no simpler. */
static bool apply(move_list *it, size_t at, size_t count, change how) {
  move other = it->items[at];
  if (how == ATTACK_INSTEAD) other.kind = MOVE_ATTACK;
  if (how == WAIT_INSTEAD) {
    other = (move){MOVE_WAIT};
    for (size_t i = at; i < at + count; i++) other.number += (int32_t)it->items[i].frames;
    if (!other.number || it->items[at].kind == MOVE_WAIT) return false;
  }
  size_t kept = how != DROP;
  memmove(it->items + at + kept, it->items + at + count,
          (it->count - at - count) * sizeof *it->items);
  it->count -= count - kept;
  if (kept) it->items[at] = other;
  return true;
}

/* A pass goes from the first move to the last, and keeps a checkpoint of the part that it has
 * settled, so that a trial replays only the rest. */
static void run_pass(const trial *self, pass how, int64_t until) {
  enum { FIGHT_FRAMES = 1200 };
  play *game = self->play;
  const move_list *moves = &self->repro->moves;
  checkpoint settled = {0};
  move_list changed = {0};
  bool ok = game->work < until && play_restore(game, self->start) && play_save(game, &settled);
  for (size_t at = self->start->moves.count; ok && at < moves->count && game->work < until;) {
    size_t count = how.choose ? how.choose(moves->items + at, moves->count - at)
                              : !how.kinds || how.kinds >> moves->items[at].kind & 1;
    /* Two waits in a row are one move, so what follows a wait is tried from before it. */
    if (count && moves_copy(game, &changed, moves) && apply(&changed, at, count, how.change) &&
        play_restore(game, &settled) &&
        replay_rest(self, &changed, settled.moves.count,
                    how.change == ATTACK_INSTEAD ? FIGHT_FRAMES : 0))
      continue;
    at += count ? count : 1;
    if (at >= moves->count || moves->items[at - 1].kind == MOVE_WAIT) continue;
    ok = play_restore(game, &settled);
    play_moves(game, moves, at);
    play_save(game, &settled);
  }
  checkpoint_free(&settled);
  free(changed.items);
}

void repro_shrink(const trial *self, int64_t work) {
  /* Those that usually gain most come first. */
  static const pass passes[] = {
      {legs}, {.kinds = 1U << MOVE_ASSUME}, {whole_goal}, {whole_goal, WAIT_INSTEAD}, {0},
      {legs}, {NULL, WAIT_INSTEAD},         {0}};
  int64_t until = self->play->work + work;
  for (size_t i = 0; i < COUNT(passes); i++) run_pass(self, passes[i], until);
}

void repro_polish(const trial *self, int64_t work) {
  play *game = self->play;
  repro *it = self->repro;
  run_pass(self, (pass){NULL, ATTACK_INSTEAD, 1U << MOVE_KILL}, game->work + work / 2);
  /* A cue that delays a move may lose the result, so ever fewer are allowed to. */
  size_t count = it->moves.count + 1, delayable = count;
  for (bool is_done = false; !is_done && play_restore(game, self->start); delayable /= 4) {
    cues_add(game, it, count, delayable);
    int64_t spare = dodo_frame(game->game) - self->start->frame;
    is_done = replay_rest(self, &game->moves, game->moves.count, spare) || !delayable;
  }
  run_pass(self, (pass){.kinds = 1U << MOVE_WAIT}, game->work + work / 4);
}
