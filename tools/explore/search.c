/* The search keeps a checkpoint whenever a new edge is taken or a counter reaches a new value. It
 * resumes from one that is seldom tried, observes the conditions that the script tests, picks a
 * branch whose other edge is rare, and makes the moves that its conditions call for. */
#include "tools/explore/search.h"

bool search_is_stopped(const explorer *self) {
  return self->error.status || (self->plan->should_stop && *self->plan->should_stop);
}

bool search_has_work(const explorer *self) {
  return !search_is_stopped(self) && self->work < self->budget;
}

/* ---- One step ---- */

/* The edge to aim for is drawn at random, and this is the weight of a branch's other edge. */
uint32_t branch_weight(const explorer *self, const decision *it, bool to_win) {
  enum { NEVER_TAKEN = 600, NEW_TO_THIS_RUN = 200, TAKEN = 20, LOSING = 10 };
  const edge *aim = it->untaken;
  if (aim->loses && to_win) return 0;
  uint32_t weight = aim->hits ? TAKEN : NEW_TO_THIS_RUN;
  if (aim->loses) weight = LOSING;
  if (!aim->most_hits) weight = NEVER_TAKEN;
  if (to_win && aim->distance < other_edge(aim)->distance) weight *= 4;
  return weight * (uint32_t)goal_weight(self, it) * 2 / (2U + aim->failures);
}

/* Aims for a branch's other edge. Each failure makes it less likely to be chosen again. */
static void try_edge(explorer *self, const decision *it) {
  enum { MAX_FAILURES = 200 };
  edge *aim = it->untaken;
  int progress = self->run.progress;
  bool was_taken = aim->hits;
  self->is_retry = aim->failures;
  goal_reverse(self, *it);
  self->is_retry = false;
  play_wait(self, 100);
  if (self->run.progress == progress) await_progress(self, 500, 10000);
  bool is_reached = was_taken ? self->run.progress != progress : aim->hits;
  if (is_reached && !self->run.cannot_pass)
    aim->failures /= 2;
  else if (aim->failures < MAX_FAILURES)
    aim->failures++;
}

/* Observes the script, and then aims for an edge, follows a blip, or waits. */
static void step(explorer *self, bool to_win) {
  static const int observed_frames[] = {0, 0, 0, 0, 1, 1, 3, 8};
  static const int64_t wait_ms[] = {2000, 2000, 10000, 10000, 60000, 600000};
  int progress = self->run.progress;
  play_observe(self, observed_frames[play_random(self, COUNT(observed_frames))]);
  if (self->run.progress != progress && play_random(self, 4)) return;
  bool has_control = play_has_control(self);
  if (to_win && has_control && goal_keep_driving(self)) return;
  goals_find_blips(self);
  /* This is the weight of aiming for no edge. In a cutscene there is little to do but wait. */
  uint32_t total = has_control ? 500 : 20000;
  const decision *chosen = NULL;
  for (const decision *it = self->asked; it < self->asked + self->asked_count; it++)
    if (play_prefers(self, branch_weight(self, it, to_win), &total)) chosen = it;
  if (chosen) {
    try_edge(self, chosen);
  } else if (has_control && play_random(self, 2)) {
    goal_follow_blip(self);
    play_wait(self, 100);
  } else {
    await_progress(self, has_control ? wait_ms[play_random(self, COUNT(wait_ms))] : 600000, 300000);
  }
}

/* Once the ending is settled, the rest of the mission only needs time. The results are kept both
 * before and after that, since a fault at the very end would hide the ending. */
static void play_out(explorer *self, bool keeps_results) {
  if (keeps_results) keep_results(self);
  for (int ms = 100; ms <= 4000; ms += 100)
    if (!(self->run.cannot_pass || dodo_outcome(self->game)) || !play_wait(self, ms)) break;
  if (keeps_results) keep_results(self);
}

/* ---- One run ---- */

/* Once the list is full, the new start replaces the most tried of a random sample. The first is the
 * mission's start, and always stays. */
static void keep_start(explorer *self) {
  checkpoint *it = &self->starts[self->start_count];
  if (self->start_count < MAX_STARTS) {
    self->start_count++;
  } else {
    it = &self->starts[1 + play_random(self, MAX_STARTS - 1)];
    for (int i = 0; i < 8; i++) {
      checkpoint *other = &self->starts[1 + play_random(self, MAX_STARTS - 1)];
      if (other->tries > it->tries ||
          (other->tries == it->tries && other->run.progress < it->run.progress))
        it = other;
    }
  }
  it->tries = 0;
  play_save(self, it);
}

/* Whether this run has made its progress in fewer frames than any other. That matters in a mission
 * with a time limit. */
static bool is_quickest(explorer *self) {
  int64_t now = dodo_frame(self->game);
  int progress = self->run.progress < MAX_PROGRESS ? self->run.progress : MAX_PROGRESS - 1;
  int64_t *best = self->quickest;
  if (best[progress] && now >= best[progress] - best[progress] / 16) return false;
  for (int i = progress; i >= 0 && (!best[i] || best[i] > now); i--) best[i] = now;
  return true;
}

/* Picks the least tried start of a random sample. With `to_win`, progress counts for it too. */
static checkpoint *choose_start(explorer *self, bool to_win) {
  checkpoint *best = self->starts;
  int best_worth = INT32_MIN;
  for (uint32_t i = 1U << play_random(self, to_win ? 7 : 3); i > 0; i--) {
    checkpoint *it = &self->starts[play_random(self, (uint32_t)self->start_count)];
    int worth = (to_win ? it->run.progress : 0) - 3 * it->tries;
    if (worth <= best_worth) continue;
    best = it;
    best_worth = worth;
  }
  best->tries++;
  return best;
}

const checkpoint *furthest_start(const explorer *self) {
  const checkpoint *furthest = self->starts;
  for (const checkpoint *it = furthest; it < self->starts + self->start_count; it++)
    if (it->run.progress > furthest->run.progress) furthest = it;
  return furthest;
}

/* Keeps a state in which a run has stalled, for find_stuck. */
static void keep_stalled(explorer *self) {
  uint32_t place = play_thread(self).place.offset;
  for (size_t i = 0; i < self->stalled_count; i++)
    if (self->stalled[i].place == place && one_in(self, 2)) return;
  size_t i =
      self->stalled_count < MAX_STALLED ? self->stalled_count++ : play_random(self, MAX_STALLED);
  self->stalled[i].place = place;
  play_save(self, &self->stalled[i]);
}

/* Takes steps from the present state until `patience` in a row make no progress. A step that ends
 * the mission is undone, and so are most that make no progress. Returns whether any step ended the
 * mission with the player alive. A probe only answers that, and keeps no result or start. */
bool search_on(explorer *self, bool to_win, int patience, bool is_probe) {
  bool can_end = false;
  play_save(self, &self->here);
  for (int stalls = 0; stalls < patience && search_has_work(self);) {
    int64_t discoveries = self->discoveries;
    step(self, to_win);
    play_out(self, !is_probe);
    bool is_over = play_is_decided(self), has_discovered = self->discoveries != discoveries;
    bool has_gained = !is_over && self->run.progress > self->here.run.progress;
    can_end = (can_end && !has_gained) || (is_over && !self->run.died);
    if (can_end && (is_probe || dodo_outcome(self->game) == DODO_PASSED)) break;
    if (!is_probe && has_gained && !self->run.cannot_pass && (is_quickest(self) || has_discovered))
      keep_start(self);
    /* For a run that is out for new edges, progress along known ones counts as a stall. */
    stalls = has_gained && (to_win || is_probe || has_discovered) ? 0 : stalls + 1;
    if (has_gained || (!is_over && one_in(self, is_probe ? 2 : 3)))
      play_save(self, &self->here);
    else
      play_restore(self, &self->here);
  }
  return can_end;
}

/* ---- The whole search ---- */

/* The most work that the search may do without a discovery. It is greater while many edges are
 * left, and greatest for a mission that is still to be won. */
static int64_t most_idle_work(const explorer *self, bool is_won) {
  int64_t share = self->budget / 16, untaken = 0;
  for (const edge *it = self->map.edges; it < self->map.edges_end; it++) untaken += !it->most_hits;
  return is_won ? share * (untaken < 220 ? untaken + 60 : 280) / 150 : share * 3;
}

void search_mission(explorer *self) {
  /* Crashes need no new edge, so every mission gets this many rounds, or this much work. */
  const int64_t least_rounds = 250,
                least_work = self->map.edges_end - self->map.edges < 40 ? 2000000 : 1000000;
  int64_t give_up_at = 0, discoveries = 0;
  unasked_move next_unasked = UNASKED_LONG_WAIT;
  begin_goal(self, "the main script starts this mission in a vehicle");
  if (self->map.starts_in_car) play_move(self, (move){MOVE_TAKE_CAR, self->map.start_model});
  keep_start(self);
  for (int round = 0; search_has_work(self); round++) {
    bool is_won = find_pass(self) || !self->map.has_pass;
    /* Each discovery earns the search a little more work, but it cannot save up much. */
    int64_t most = most_idle_work(self, is_won);
    give_up_at += round ? (self->discoveries - discoveries) * (self->budget / 16) / 80 : most;
    if (give_up_at > self->work + most) give_up_at = self->work + most;
    discoveries = self->discoveries;
    if (self->work > give_up_at && (round > least_rounds || self->work > least_work)) return;
    /* Until the mission is won, 13 rounds in 16 try to win it, and 1 starts with an unasked move.
     * After that it is 1 in 4, and 2 in 4. The others take any branch. */
    uint32_t draw = round ? play_random(self, is_won ? 4 : 16) : 3;
    bool to_win = draw > 2, starts_unasked = draw <= is_won;
    self->may_die = !to_win;
    /* Some missions only need time, more than a step waits for, so a few rounds try just that. */
    bool just_waits = !is_won && (round == 8 || round == 64);
    if (!play_restore(self, just_waits ? furthest_start(self) : choose_start(self, to_win))) return;
    for (int i = 0; just_waits && i < 3; i++) goal_unasked(self, UNASKED_LONG_WAIT);
    if (round > 8 && one_in(self, 4)) goal_anticipate(self);
    if (starts_unasked || round % 64 == 1) {
      goal_unasked(self, starts_unasked ? next_unasked : UNASKED_DIE);
      if (starts_unasked) next_unasked = (next_unasked + 7) % UNASKED_KINDS; /* each gets a turn */
      play_wait(self, 100);
      play_out(self, true);
      if (play_is_decided(self)) continue;
      to_win = true;
    }
    if (!search_on(self, to_win, to_win ? PATIENCE : PATIENCE * 3 / 4, false) && to_win &&
        !self->run.died && self->work < self->budget)
      keep_stalled(self);
  }
}
