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
  for (int i = 0; stuck && !can_only_wait && i < PROBES; i++)
    stuck = play_restore(self, &start) && !search_on(job, false, PROBE_PATIENCE, true);
  for (int i = 0; stuck && i < 60; i++) play_wait(self, 15000);
  stuck = stuck && self->work < job->budget;
  /* A script may be waiting for a long clock: so wait for hours, if the work allows. */
  for (int i = 0; stuck && i < 180 && self->work < job->budget; i++) play_wait(self, 60000);
  play_observe(self, 20);
  dodo_thread thread;
  stuck = stuck && (!can_only_wait || !play_has_control(self));
  stuck = stuck && !search_is_stopped(job) && !play_is_over(self) && !dodo_outcome(self->game) &&
          dodo_get_thread(self->game, self->thread, &thread, NULL) &&
          thread.wake < dodo_time(self->game) + LONG_SLEEP_MS;
  for (const decision *it = self->asked; it < self->asked + self->asked_count; it++)
    for (int i = 0; i < it->count; i++) stuck = stuck && is_conclusive(self, &it->conditions[i]);
  job->budget = budget;
  checkpoint_free(&start);
  return stuck;
}

/* Ends a message with the conditions that the script has just been seen to wait for, those that
 * lead nearest to a pass first. Returns the site of the first, or 0. */
static uint32_t add_awaited(play *self, buffer *text, const char *opening) {
  enum { SHOWN = 3 };
  const site *sites = self->map.sites;
  uint32_t first = 0;
  for (int shown = 0; shown < SHOWN && self->asked_count;) {
    decision *best = self->asked;
    for (decision *it = best; it < self->asked + self->asked_count; it++)
      if (sites[sites[it->site].next[!it->jumped]].distance <
          sites[sites[best->site].next[!best->jumped]].distance)
        best = it;
    if (first && self->map.edges[sites[best->site].first_edge + !best->jumped].loses) break;
    for (const observation *it = best->conditions; it < best->conditions + best->count; it++) {
      if (it->result == goal_answer(self, best, it)) continue;
      buffer_text(text, shown++ ? ", or " : opening);
      add_instruction(text, &self->map, it->site);
      buffer_text(text, it->result ? " to be false" : " to be true");
      if (!first) first = it->site;
    }
    *best = self->asked[--self->asked_count];
  }
  return first;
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
    dodo_diagnostic it = new_warning(job, "stuck", thread_place(self));
    buffer text = {0};
    buffer_text(&text, "no move but the player's death was found to end the mission from here");
    add_awaited(self, &text, "; it keeps waiting for ");
    set_message(self, &it, &text);
    keep_result(job, &it, &job->stalled[i].moves);
  }
}

bool find_no_win(search *job, dodo_diagnostic *finding) {
  play *self = &job->play;
  const explore_report *report = job->report;
  bool has_pass = self->map.has_pass;
  if (report->passed || (!has_pass && (job->has_ended_alive || !should_end(self))) ||
      !play_restore(self, furthest_start(job)))
    return false;
  await_progress(self, 5000, INT32_MAX);
  play_observe(self, 20);
  /* Where the player's moves were tried in vain, `stuck` has said all that there is to say. */
  bool can_try = !has_pass;
  for (size_t i = 0; i < self->asked_count; i++) can_try |= goal_weight(self, &self->asked[i]) > 0;
  for (size_t i = 0; can_try && i < report->result_count; i++)
    if (!strcmp(report->results[i].finding.rule, "stuck")) return false;
  buffer text = {0};
  buffer_text(&text, has_pass ? "the mission has a pass, but no run reached it"
                              : "no run ended the mission, except by the player's death");
  uint32_t awaited = add_awaited(self, &text, "; the best run was waiting for ");
  if (!awaited) awaited = map_site_at(&self->map, thread_place(self));
  const dodo_instruction *at = awaited ? self->map.sites[awaited].in : self->map.code.first;
  *finding = new_warning(job, has_pass ? "not-won" : "stuck",
                         awaited || at < self->map.code.end ? at->offset : 0);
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
   * order of what the script asks, so only the first move of the attempt gets one. */
  move_list attempt = {0};
  if (moves_copy(self, &attempt, &self->moves) && play_restore(self, &job->starts[0].at))
    for (size_t i = self->moves.count; i < attempt.count; i++)
      if (i < stuck_after || !attempt.items[i].is_leg) play_move(self, attempt.items[i]);
  if (!play_is_over(self) && !dodo_outcome(self->game)) moves_copy(self, &it->moves, &self->moves);
  free(attempt.items);
  for (size_t tries = 2; tries-- && play_restore(self, &job->starts[0].at);) {
    cues_add(self, it, stuck_after + 1, tries ? SIZE_MAX : 0);
    if (!play_is_over(self) && !dodo_outcome(self->game) &&
        moves_copy(self, &it->moves, &self->moves))
      break;
  }
}
