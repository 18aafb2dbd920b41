/* Makes a repro's moves fewer and truer to play. A change stays only if the result still shows. */
#include "tools/explore/search.h"

/* For `stuck` this takes a search, which changes the game. */
static bool shows_result(explorer *self, repro *it) {
  int offset = it->result.finding.offset;
  if (it->is_stuck) return is_stuck(self) && (int)play_thread(self).place.offset == offset;
  return it->undoing ? is_setting_left(self, offset) : game_shows(self, &it->result.finding);
}

/* Makes the moves of a list that the game has not had yet. If they lead to the result, at most
 * `spare` frames later than the repro's own, the repro takes them. A move that has become
 * impossible is left out, as the test will leave it out. */
static bool try_moves(explorer *self, repro *it, const move_list *moves, int64_t spare) {
  enum { SPARE_MS = 5000 };
  size_t from = self->moves.count, end = moves->count;
  if (it->is_stuck) {
    checkpoint stuck = {0};
    for (size_t i = from; i < end; i++) play_move(self, moves->items[i]);
    bool shown = play_save(self, &stuck) && shows_result(self, it) &&
                 moves_copy(self, &it->moves, &stuck.moves);
    checkpoint_free(&stuck);
    return shown;
  }
  /* A last wait is replaced by the short ones below, which stop as soon as the result shows. */
  end -= end > from && moves->items[end - 1].kind == MOVE_WAIT;
  int64_t deadline = self->start_frame + it->tail + SPARE_MS / EXPLORE_FRAME_MS + spare;
  for (size_t i = 0; i < it->moves.count; i++) deadline += it->moves.items[i].frames;
  bool shown = shows_result(self, it);
  for (size_t i = from; i < end && !shown && !play_is_over(self); i++)
    shown = play_move(self, moves->items[i]) && shows_result(self, it);
  while (!shown && dodo_frame(self->game) < deadline && play_move(self, (move){MOVE_WAIT, 4}))
    shown = shows_result(self, it);
  move_list *kept = &it->moves;
  if (!shown || !moves_copy(self, kept, &self->moves)) return false;
  bool waits = kept->count && kept->items[kept->count - 1].kind == MOVE_WAIT;
  it->tail = waits ? kept->items[--kept->count].number : 0;
  return true;
}

/* ---- Passes ---- */

/* The moves that a pass tries to change. */
typedef enum { LEGS, WHOLE_GOAL, ASSUMPTION, KILL, WAIT, ANY_MOVE } pass_scope;

typedef enum {
  DROP,
  WAIT_INSTEAD,  /* for as long as the moves took, in case only their time mattered */
  ATTACK_INSTEAD /* with the weapon in his hand, or else one that he has brought */
} change;

/* How many moves from this one on are to be changed together; 0 if it is out of scope. */
static size_t span_of(pass_scope scope, const move *it, size_t left) {
  size_t count = 1;
  switch (scope) {
  case LEGS: /* all but the last of a journey */
    while (count < left && it[count].kind == MOVE_GO && it[count].goal.number == it->goal.number)
      count++;
    return it->kind == MOVE_GO ? count - 1 : 0;
  case WHOLE_GOAL:
    while (count < left &&
           (it[count].goal.number == it->goal.number || it[count].kind == MOVE_WAIT))
      count++;
    return it->kind == MOVE_WAIT ? 0 : count;
  case ASSUMPTION: return it->kind == MOVE_ASSUME;
  case KILL: return it->kind == MOVE_KILL;
  case WAIT: return it->kind == MOVE_WAIT;
  default: return 1;
  }
}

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
static void run_pass(explorer *self, repro *it, pass_scope scope, change how, int64_t until) {
  enum { FIGHT_FRAMES = 1200 };
  const move_list *moves = &it->moves;
  checkpoint settled = {0};
  move_list changed = {0};
  bool ok = self->work < until && play_restore(self, self->starts) && play_save(self, &settled);
  for (size_t at = self->moves.count; ok && at < moves->count && self->work < until;) {
    size_t count = span_of(scope, moves->items + at, moves->count - at);
    if (count && moves_copy(self, &changed, moves) && apply(&changed, at, count, how) &&
        play_restore(self, &settled) &&
        try_moves(self, it, &changed, how == ATTACK_INSTEAD ? FIGHT_FRAMES : 0))
      continue;
    at += count ? count : 1;
    /* Two waits in a row are one move, so what follows a wait is tried from before it. */
    if (at < moves->count && moves->items[at - 1].kind != MOVE_WAIT)
      ok = play_from(self, &settled, moves, at) && play_save(self, &settled);
  }
  checkpoint_free(&settled);
  free(changed.items);
}

/* ---- Making a test of a repro ---- */

/* The passes that usually gain most come first. */
static void shrink(explorer *self, repro *it, int64_t work) {
  static const struct {
    pass_scope scope;
    change how;
  } passes[] = {{LEGS},
                {ASSUMPTION},
                {WHOLE_GOAL},
                {WHOLE_GOAL, WAIT_INSTEAD},
                {ANY_MOVE},
                {LEGS},
                {ANY_MOVE, WAIT_INSTEAD},
                {ANY_MOVE}};
  int64_t until = self->work + work;
  for (size_t i = 0; i < COUNT(passes); i++)
    run_pass(self, it, passes[i].scope, passes[i].how, until);
}

/* Puts fights in place of kills, and cues in place of waits. */
static void polish(explorer *self, repro *it, int64_t work) {
  run_pass(self, it, KILL, ATTACK_INSTEAD, self->work + work / 2);
  /* A cue that delays a move may lose the result, so ever fewer are allowed to. */
  size_t count = it->moves.count + 1;
  for (size_t delayable = count; play_with_cues(self, it, count, delayable); delayable /= 4)
    if (try_moves(self, it, &self->moves, dodo_frame(self->game) - self->start_frame) || !delayable)
      break;
  run_pass(self, it, WAIT, DROP, self->work + work / 4);
}

/* The test of a stuck mission ends with what a player would try, so that it passes once mended. */
static void add_attempt(explorer *self, repro *it) {
  size_t stuck_after = it->moves.count;
  play_from(self, self->starts, &it->moves, stuck_after);
  /* Making one condition of a chain true may undo another, so he tries twice before giving up. */
  for (int i = 0, in_vain = 0; i < PATIENCE && in_vain < 2; i++) {
    play_observe(self, 1);
    goals_find_blips(self);
    const decision *best = NULL;
    for (const decision *each = self->asked; each < self->asked + self->asked_count; each++)
      if (branch_weight(self, each, true) > (best ? branch_weight(self, best, true) : 0))
        best = each;
    int progress = self->run.progress;
    if (best) goal_reverse(self, *best);
    play_observe(self, 1);
    in_vain = self->run.progress == progress ? in_vain + 1 : 0;
  }
  /* The attempt is made once more, with each journey as one move. */
  move_list attempt = {0};
  if (moves_copy(self, &attempt, &self->moves) && play_restore(self, self->starts))
    for (size_t i = self->moves.count; i < attempt.count; i++)
      if (i < stuck_after || !attempt.items[i].is_leg) play_move(self, attempt.items[i]);
  free(attempt.items);
  if (!play_is_decided(self)) moves_copy(self, &it->moves, &self->moves);
  /* A mend may change the order of what the script asks, so no cue follows the last harm. */
  size_t cued = 1;
  for (size_t i = 0; i < stuck_after; i++)
    if (move_harms(it->moves.items[i].kind)) cued = i + 1;
  if ((play_with_cues(self, it, cued, SIZE_MAX) && !play_is_decided(self)) ||
      (play_with_cues(self, it, cued, 0) && !play_is_decided(self)))
    moves_copy(self, &it->moves, &self->moves);
}

bool repro_confirm(explorer *self, repro *it) {
  int64_t work = search_is_stopped(self) ? 0 : self->plan->budget / 32;
  dodo_listen(self->game, it->undoing ? DODO_HEAR_CALLS : 0, settings_hear, self, NULL);
  if (!it->is_stuck && !(play_restore(self, self->starts) && try_moves(self, it, &it->moves, 0)))
    return false;
  if (it->result.is_ending && !self->plan->test_folder) return true; /* nobody sees its moves */
  shrink(self, it, work);
  if (it->is_stuck)
    add_attempt(self, it);
  else
    polish(self, it, work);
  return true;
}
