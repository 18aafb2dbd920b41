/* The search keeps a checkpoint whenever a new edge is taken or a counter reaches a new value. It
 * resumes from one that is seldom tried, observes the conditions that the script tests, picks a
 * branch whose other edge is rare, and makes the moves that its conditions call for. */
#include "tools/explore/search.h"

#include "tools/explore/tactics.h"

/* The edge to aim for is drawn at random. These are the weights of each sort of edge, and of aiming
 * for none. Without control, as in a cutscene, there is little to do but wait. */
enum {
  WEIGHT_NEVER_TAKEN = 600,
  WEIGHT_NEW_TO_RUN = 200,
  WEIGHT_TAKEN = 20,
  WEIGHT_LOSING = 10,
  WEIGHT_NO_JUMP = 500,
  WEIGHT_NO_CONTROL = 20000
};

enum { MAX_FAILURES = 200 };

/* ---- One step ---- */

/* How much the search wants to take the other edge of a branch. */
uint32_t branch_weight(const search *job, const decision *it, bool to_win) {
  const play *self = &job->play;
  const site *sites = self->map.sites, *at = &sites[it->site];
  uint32_t edge_index = at->first_edge + !it->jumped;
  int there = sites[at->next[!it->jumped]].distance, here = sites[at->next[it->jumped]].distance;
  bool is_new = !self->most_hits[edge_index],
       loses = there == UNREACHABLE && at->distance != UNREACHABLE;
  if (loses && to_win) return 0;
  uint32_t weight = self->hits[edge_index] ? WEIGHT_TAKEN : WEIGHT_NEW_TO_RUN;
  if (loses) weight = WEIGHT_LOSING;
  if (is_new) weight = WEIGHT_NEVER_TAKEN;
  if (to_win && there < here) weight *= 4;
  return weight * (uint32_t)goal_weight(self, it) * 2 / (2 + job->failures[edge_index]);
}

/* Aims for a branch's other edge. Each failure makes it less likely to be chosen again. */
static void try_jump(search *job, decision it) {
  play *self = &job->play;
  uint32_t edge_index = self->map.sites[it.site].first_edge + !it.jumped;
  int progress = self->run.progress;
  bool was_taken = self->hits[edge_index];
  self->is_retry = job->failures[edge_index];
  goal_reverse(self, &it);
  self->is_retry = false;
  play_wait(self, 100);
  if (self->run.progress == progress) await_progress(self, 500, 10000);
  bool is_reached = was_taken ? self->run.progress != progress : self->hits[edge_index];
  uint16_t *failures = &job->failures[edge_index];
  if (is_reached && !self->run.cannot_pass)
    *failures /= 2;
  else if (*failures < MAX_FAILURES)
    ++*failures;
}

/* Observes the script, and then tries for a jump, follows a blip, or waits. */
static void step(search *job, bool to_win) {
  static const int observed_frames[] = {0, 0, 0, 0, 1, 1, 3, 8};
  static const int64_t wait_ms[] = {2000, 2000, 10000, 10000, 60000, 600000};
  play *self = &job->play;
  int progress = self->run.progress;
  play_observe(self, observed_frames[play_random(self, COUNT(observed_frames))]);
  if (self->run.progress != progress && play_random(self, 4)) return;
  bool has_control = play_has_control(self);
  if (to_win && has_control && goal_keep_driving(self)) return;
  goals_find_blips(self);
  uint32_t total = has_control ? WEIGHT_NO_JUMP : WEIGHT_NO_CONTROL;
  const decision *chosen = NULL;
  for (size_t i = 0; i < self->asked_count; i++) {
    uint32_t weight = branch_weight(job, &self->asked[i], to_win);
    if (weight && play_random(self, total += weight) < weight) chosen = &self->asked[i];
  }
  if (chosen) {
    try_jump(job, *chosen);
  } else if (has_control && play_random(self, 2)) {
    goal_follow_blip(self);
    play_wait(self, 100);
  } else {
    await_progress(self, has_control ? wait_ms[play_random(self, COUNT(wait_ms))] : 600000, 300000);
  }
}

/* Once the ending is settled, the rest of the mission only needs time. */
static void play_out(play *self) {
  for (int ms = 100; ms <= 4000; ms += 100)
    if (!(self->run.cannot_pass || dodo_outcome(self->game)) || !play_wait(self, ms)) return;
}

/* ---- One run ---- */

/* Once the list is full, the new start replaces the most tried of a random sample. The first is the
 * mission's start, and always stays. */
void keep_start(search *job) {
  play *self = &job->play;
  start_point *it = &job->starts[job->start_count];
  if (job->start_count < MAX_STARTS) {
    job->start_count++;
  } else {
    it = &job->starts[1 + play_random(self, MAX_STARTS - 1)];
    for (int i = 0; i < 8; i++) {
      start_point *other = &job->starts[1 + play_random(self, MAX_STARTS - 1)];
      if (other->tries > it->tries ||
          (other->tries == it->tries && other->at.run.progress < it->at.run.progress))
        it = other;
    }
  }
  it->tries = 0;
  play_save(self, &it->at);
}

/* Whether this run has made its progress in fewer frames than any other. That matters in a mission
 * with a time limit. */
static bool is_quickest(search *job) {
  int64_t now = dodo_frame(job->play.game);
  int progress = job->play.run.progress < MAX_PROGRESS ? job->play.run.progress : MAX_PROGRESS - 1;
  int64_t *best = job->quickest;
  if (best[progress] && now >= best[progress] - best[progress] / 16) return false;
  for (int i = progress; i >= 0 && (!best[i] || best[i] > now); i--) best[i] = now;
  return true;
}

/* Picks the least tried start of a random sample. With `to_win`, progress counts for it too. */
static start_point *choose_start(search *job, bool to_win) {
  start_point *best = job->starts;
  int best_worth = INT32_MIN;
  for (uint32_t i = 1U << play_random(&job->play, to_win ? 7 : 3); i > 0; i--) {
    start_point *it = &job->starts[play_random(&job->play, (uint32_t)job->start_count)];
    int worth = (to_win ? it->at.run.progress : 0) - 3 * it->tries;
    if (worth <= best_worth) continue;
    best = it;
    best_worth = worth;
  }
  best->tries++;
  return best;
}

/* Keeps a state in which a run has stalled, for find_stuck. */
static void keep_stalled(search *job) {
  uint32_t place = play_place(&job->play);
  for (size_t i = 0; i < job->stalled_count; i++)
    if (job->stalled_places[i] == place && !play_random(&job->play, 2)) return;
  size_t i = job->stalled_count < MAX_STALLED ? job->stalled_count++
                                              : play_random(&job->play, MAX_STALLED);
  job->stalled_places[i] = place;
  play_save(&job->play, &job->stalled[i]);
}

/* Takes steps from the present state until `patience` in a row make no progress. A step that ends
 * the mission is undone, and so are most that make no progress. Returns whether any step ended the
 * mission with the player alive. A probe only answers that, and keeps no result or start. */
bool search_on(search *job, bool to_win, int patience, bool is_probe) {
  play *self = &job->play;
  bool can_end = false;
  play_save(self, &job->here);
  for (int stalls = 0; stalls < patience && !search_is_stopped(job) && self->work < job->budget;) {
    int64_t discoveries = self->discoveries;
    step(job, to_win);
    if (!is_probe) keep_results(job);
    play_out(self);
    if (!is_probe) keep_results(job);
    bool is_over = play_is_over(self) || dodo_outcome(self->game);
    bool has_gained = !is_over && self->run.progress > job->here.run.progress;
    can_end = (can_end && !has_gained) || (is_over && !self->run.died);
    if (can_end && (is_probe || dodo_outcome(self->game) == DODO_PASSED)) break;
    if (!is_probe && has_gained && !self->run.cannot_pass &&
        (is_quickest(job) || self->discoveries != discoveries))
      keep_start(job);
    /* A run that is out for new edges soon gives way to another, if it only follows old ones. */
    stalls =
        has_gained && (to_win || is_probe || self->discoveries != discoveries) ? 0 : stalls + 1;
    if (has_gained || (!is_over && !play_random(self, is_probe ? 2 : 3)))
      play_save(self, &job->here);
    else
      play_restore(self, &job->here);
  }
  return can_end;
}

/* Each discovery earns the search a little more work, but it cannot save up much: more while many
 * edges are left, and most for one that is still to be won. */
static bool has_stopped_finding(search *job, bool is_won, int round) {
  /* Crashes need no new edge, so every mission gets this many rounds, or this much work. */
  enum { LEAST_ROUNDS = 250, LEAST_WORK = 2000000, SMALL = 40 };
  const play *self = &job->play;
  int64_t share = job->budget / 16, untaken = 0;
  for (size_t i = 0; i < self->map.edge_count; i++) untaken += !self->most_hits[i];
  int64_t most = is_won ? share * (untaken < 220 ? untaken + 60 : 280) / 150 : share * 3;
  job->give_up_at += round ? (self->discoveries - job->discoveries) * share / 80 : most;
  job->discoveries = self->discoveries;
  if (job->give_up_at > self->work + most) job->give_up_at = self->work + most;
  return self->work > job->give_up_at &&
         (round > LEAST_ROUNDS ||
          self->work > (self->map.edge_count < SMALL ? LEAST_WORK : LEAST_WORK / 2));
}

void search_mission(search *job) {
  unsigned unasked = UNASKED_KINDS + UNASKED_LONG_WAIT - 7; /* each kind in turn, this one first */
  play *self = &job->play;
  for (int round = 0; !search_is_stopped(job) && self->work < job->budget; round++) {
    bool is_won = find_pass(job) || !self->map.has_pass;
    if (has_stopped_finding(job, is_won, round)) break;
    /* Until the mission is won, 13 rounds in 16 try to win it, and 1 starts with an unasked move.
     * After that it is 1 in 4, and 2 in 4. The others take any branch. */
    uint32_t draw = round ? play_random(self, is_won ? 4 : 16) : 3;
    bool to_win = draw > 2, starts_unasked = draw <= is_won;
    self->may_die = !to_win;
    /* Some missions only need time, more than a step waits for, so a few rounds try just that. */
    bool just_waits = !is_won && (round == 8 || round == 64);
    if (!play_restore(self, just_waits ? furthest_start(job) : &choose_start(job, to_win)->at))
      return;
    for (int i = 0; just_waits && i < 3; i++) goal_unasked(self, UNASKED_LONG_WAIT);
    if (round > 8 && !play_random(self, 4)) goal_anticipate(self);
    if (starts_unasked || round % 64 == 1) {
      goal_unasked(self,
                   starts_unasked ? (unasked_move)((unasked += 7) % UNASKED_KINDS) : UNASKED_DIE);
      play_wait(self, 100);
      keep_results(job);
      play_out(self);
      keep_results(job);
      if (play_is_over(self) || dodo_outcome(self->game)) continue;
      to_win = true;
    }
    if (!search_on(job, to_win, to_win ? PATIENCE : PATIENCE * 3 / 4, false) && to_win &&
        !self->run.died && self->work < job->budget)
      keep_stalled(job);
  }
}
