/* The findings `stuck`, for a state from which no move but the player's death is found to end the
 * mission, and `not-won`. */
#include "runtime/base/names.h"
#include "tools/explore/search.h"
#include "tools/explore/solvers.h"

#include <stdlib.h>

enum { PROBES = 3, PROBE_PATIENCE = 20, LONG_SLEEP_MS = 60000 };

/* Whether the explorer's failure to change a condition shows that no player could. It does not for
 * other chars in a cutscene, since the game's AI may move them where the stage does not. */
static bool is_conclusive(const play *self, const observation *asked) {
  const site *at = &self->map.sites[asked->site];
  request it = request_for(self, asked, true);
  bool is_about_others = (it.first.id && !it.first.is_player && at->op->asks != DODO_ASKS_DEAD);
  return goal_is_understood(at) && !(is_about_others && !play_has_control(self));
}

static bool all_conclusive(const play *self) {
  for (const decision *it = self->asked; it < self->asked + self->asked_count; it++)
    for (int i = 0; i < it->count; i++)
      if (!is_conclusive(self, &it->conditions[i])) return false;
  return true;
}

/* Random probes can miss a plain way out, so each branch that the script is at gets one more try.
 * Without a way out, the game is left where it was, and observed. */
static bool has_way_out(play *self, checkpoint *here) {
  if (!play_save(self, here)) return true;
  for (size_t i = 0; play_restore(self, here); i++) {
    play_observe(self, 20);
    if (!all_conclusive(self)) return true;
    if (i >= self->asked_count) return false;
    goal_reverse(self, (decision[]){self->asked[i]});
    play_observe(self, 1);
    bool is_over = play_is_over(self) || dodo_outcome(self->game);
    if (!self->run.died && !self->is_discarded && (is_over || !all_conclusive(self))) return true;
  }
  return true;
}

/* Whether a further search, without the player's death, finds no ending from here. The explorer
 * does not blame the script while that asks anything which the explorer could not answer. */
bool is_stuck(search *job) {
  play *self = &job->play;
  if (play_is_over(self) || dodo_outcome(self->game)) return false;
  self->may_die = false;
  int64_t budget = job->budget;
  job->budget = self->work + self->plan->budget / 8;
  memset(job->failures, 0, self->map.edge_count * sizeof *job->failures);
  checkpoint start = {0};
  bool stuck = play_save(self, &start);
  bool can_only_wait = !play_has_control(self);
  /* The last probe comes after a long wait, in case the script was only asleep. */
  for (int i = 1; stuck && i <= PROBES; i++) {
    stuck = play_restore(self, &start);
    for (int j = 0; i == PROBES && j < 60; j++) play_wait(self, 15000);
    stuck = stuck && (can_only_wait || !search_on(job, false, PROBE_PATIENCE, true));
  }
  stuck = stuck && self->work < job->budget;
  /* A script may be waiting for a long clock: so wait for hours, if the work allows. */
  for (int i = 0; stuck && i < 180 && self->work < job->budget; i++) play_wait(self, 60000);
  stuck = stuck && !has_way_out(self, &start);
  dodo_thread thread;
  stuck = stuck && (!can_only_wait || !play_has_control(self));
  stuck = stuck && !search_is_stopped(job) && !play_is_over(self) && !dodo_outcome(self->game) &&
          dodo_get_thread(self->game, self->thread, &thread, NULL) &&
          thread.wake < dodo_time(self->game) + LONG_SLEEP_MS;
  job->budget = budget;
  checkpoint_free(&start);
  return stuck;
}

/* An edge that the script has yet to take. */
typedef struct {
  const site *branch;
  bool jumps;
} awaited;

static void keep_nearer(const play *self, awaited *best, awaited other) {
  const site *sites = self->map.sites;
  if (!best->branch || sites[other.branch->next[other.jumps]].distance <
                           sites[best->branch->next[best->jumps]].distance)
    *best = other;
}

static void add_awaited(const play *self, buffer *text, const char *opening, awaited it) {
  if (!it.branch) return;
  buffer_text(text, opening);
  add_conditions(text, self->map.script, it.branch->in->offset);
  buffer_text(text, it.jumps == !!(it.branch->op->flags & DODO_OP_IF_TRUE) ? " to be true"
                                                                           : " to be false");
}

static void set_message(play *self, dodo_diagnostic *finding, buffer *text) {
  SET_TEXT(finding->message, buffer_string(text));
  if (text->failed) play_out_of_memory(self);
  buffer_free(text);
}

/* Most CLEO scripts are meant to run for ever. */
static bool should_end(const play *self) {
  return self->map.has_pass || !dodo_script_layout(self->map.script).is_cleo ||
         name_ends_with(self->plan->file.name, ".cm");
}

void find_stuck(search *job) {
  play *self = &job->play;
  if (!should_end(self)) return;
  /* With no pass to compare with, the likelier cause is something that the explorer cannot do. */
  for (const site *it = self->map.sites; !find_pass(job) && it < self->map.sites + self->map.count;
       it++)
    if (it->in >= self->map.code.first && it->in < self->map.code.end && !goal_is_understood(it))
      return;
  for (size_t i = 0; i < job->stalled_count && play_restore(self, &job->stalled[i]); i++) {
    /* Answers that were assumed at random may describe a city that cannot be. */
    if (count_assumptions(&self->moves) || !is_stuck(job)) continue;
    dodo_diagnostic it = new_warning(job, "stuck", play_place(self));
    buffer text = {0};
    buffer_text(&text, "no move but the player's death was found to end the mission from here");
    awaited nearest = {0};
    for (const decision *each = self->asked; each < self->asked + self->asked_count; each++)
      keep_nearer(self, &nearest, (awaited){&self->map.sites[each->site], !each->jumped});
    add_awaited(self, &text, "; it keeps waiting for ", nearest);
    set_message(self, &it, &text);
    keep_result(job, &it, &job->stalled[i].moves);
  }
}

bool find_no_win(search *job, dodo_diagnostic *finding) {
  play *self = &job->play;
  const explore_report *report = job->report;
  bool has_pass = self->map.has_pass;
  if (report->passed || (!has_pass && (job->has_ended_alive || !should_end(self)))) return false;
  /* Of the branches that have only ever gone one way, this is the nearest to a pass. */
  awaited nearest = {0};
  for (const site *at = self->map.sites; at < self->map.sites + self->map.count; at++) {
    const uint8_t *hits = &self->most_hits[at->first_edge];
    if (at->is_branch && !hits[0] != !hits[1]) keep_nearer(self, &nearest, (awaited){at, hits[0]});
  }
  const dodo_instruction *in = nearest.branch ? nearest.branch->in : self->map.code.first;
  bool can_try = !has_pass;
  for (; nearest.branch && in > self->map.code.first && in[-1].op->flags & DODO_OP_CONDITION; in--)
    can_try |= in[-1].op->opcode_class != DODO_CLASS_LANGUAGE;
  /* Where the player's moves were tried in vain, `stuck` has said all that there is to say. */
  for (size_t i = 0; can_try && i < report->result_count; i++)
    if (!strcmp(report->results[i].finding.rule, "stuck")) return false;
  buffer text = {0};
  buffer_text(&text, has_pass ? "the mission has a pass, but no run reached it"
                              : "no run ended the mission, except by the player's death");
  add_awaited(self, &text, "; the best run was waiting for ", nearest);
  *finding = new_warning(job, has_pass ? "not-won" : "stuck", self->map.count > 1 ? in->offset : 0);
  set_message(self, finding, &text);
  return true;
}

/* The test of a stuck mission ends with what a player would try, so that it passes once mended. */
void add_attempt(search *job, repro *it) {
  play *self = &job->play;
  play_restore(self, &job->starts[0].at);
  play_moves(self, &it->moves, it->moves.count);
  size_t stuck_after = it->moves.count;
  /* Making one condition of a chain true may undo another, so he tries twice before giving up. */
  for (int i = 0, in_vain = 0; i < PATIENCE && in_vain < 2; i++) {
    play_observe(self, 1);
    goals_find_blips(self);
    const decision *best = NULL;
    for (const decision *each = self->asked; each < self->asked + self->asked_count; each++)
      if (branch_weight(job, each, true) > (best ? branch_weight(job, best, true) : 0)) best = each;
    int progress = self->run.progress;
    if (best) goal_reverse(self, (decision[]){*best});
    play_observe(self, 1);
    in_vain = self->run.progress == progress ? in_vain + 1 : 0;
  }
  /* It is made once more with each journey as one move, and then with cues. A mend may change the
   * order of what the script asks, so there are none after the move that spoils it. */
  move_list attempt = {0};
  if (moves_copy(self, &attempt, &self->moves) && play_restore(self, &job->starts[0].at))
    for (size_t i = self->moves.count; i < attempt.count; i++)
      if (i < stuck_after || !attempt.items[i].is_leg) play_move(self, attempt.items[i]);
  if (!play_is_over(self) && !dodo_outcome(self->game)) moves_copy(self, &it->moves, &self->moves);
  free(attempt.items);
  size_t cued = 1;
  for (size_t i = 0; i < stuck_after; i++)
    if (move_harms(it->moves.items[i].kind)) cued = i + 1;
  for (size_t tries = 2; tries-- && play_restore(self, &job->starts[0].at);) {
    cues_add(self, it, cued, tries ? SIZE_MAX : 0);
    if (!play_is_over(self) && !dodo_outcome(self->game) &&
        moves_copy(self, &it->moves, &self->moves))
      break;
  }
}
