/* The finding `stuck`: a state from which no move but the player's death is found to end the
 * mission. */
#include "tools/explore/search.h"
#include "tools/explore/solvers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PROBES = 3, PROBE_PATIENCE = 20, LONG_SLEEP_MS = 60000 };

/* Whether the explorer's failure to change a condition shows that no player could. It does not for
 * other chars in a cutscene, since the game's AI may move them where the stage does not. */
static bool is_conclusive(const play *self, const observation *asked) {
  const site *at = &self->map.sites[asked->site];
  request it = request_for(self, asked, true);
  bool is_about_others = (it.first.id && !it.first.is_player && at->op->asks != DODO_ASKS_DEAD);
  return goal_is_understood(at) && !(is_about_others && play_player(self).is_safe);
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
  bool can_only_wait = play_player(self).is_safe;
  for (int i = 0; stuck && !can_only_wait && i < PROBES; i++)
    stuck = play_restore(self, &start) && !search_on(job, false, PROBE_PATIENCE, true);
  for (int i = 0; stuck && i < 60; i++) play_wait(self, 15000);
  stuck = stuck && self->work < job->budget;
  /* A script may be waiting for a long clock: so wait for hours, if the work allows. */
  for (int i = 0; stuck && i < 180 && self->work < job->budget; i++) play_wait(self, 60000);
  play_observe(self, 20);
  dodo_thread thread;
  stuck = stuck && (!can_only_wait || play_player(self).is_safe);
  stuck = stuck && !search_is_stopped(job) && !play_is_over(self) && !dodo_outcome(self->game) &&
          dodo_get_thread(self->game, self->thread, &thread, NULL) &&
          thread.wake < dodo_time(self->game) + LONG_SLEEP_MS;
  for (const decision *it = self->asked; it < self->asked + self->asked_count; it++)
    for (int i = 0; i < it->count; i++) stuck = stuck && is_conclusive(self, &it->conditions[i]);
  job->budget = budget;
  checkpoint_free(&start);
  return stuck;
}

void find_stuck(search *job) {
  play *self = &job->play;
  /* With no pass to compare with, the likelier cause is something that the explorer cannot do. */
  for (const site *it = self->map.sites; !find_pass(job) && it < self->map.sites + self->map.count;
       it++)
    if (it->in && it->in->mission == job->report->mission && !goal_is_understood(it)) return;
  for (size_t i = 0; i < job->stalled_count && play_restore(self, &job->stalled[i]); i++) {
    /* Answers that were assumed at random may describe a city that cannot be. */
    if (count_assumptions(&self->moves) || !is_stuck(job)) continue;
    explore_result it = new_finding("stuck", thread_place(self), "");
    buffer text = {0};
    buffer_text(&text, "no move but the player's death was found to end the mission from here");
    for (size_t j = 0, named = 0; j < self->asked_count; j++)
      for (int k = 0; k < self->asked[j].count && named < 4; k++) {
        const char *name = self->map.sites[self->asked[j].conditions[k].site].op->name;
        if (!strstr(buffer_string(&text), name))
          buffer_printf(&text, "%s%s", named++ ? ", " : "; it keeps asking ", name);
      }
    snprintf(it.message, sizeof it.message, "%s", buffer_string(&text));
    if (text.failed) play_out_of_memory(self);
    buffer_free(&text);
    if (play_restore(self, &job->stalled[i])) keep_result(job, &it);
  }
}

/* The test of a stuck mission ends with what a player would try, so that it passes once mended. */
void add_attempt(search *job, repro *it) {
  play *self = &job->play;
  play_restore(self, &job->starts[0].at);
  for (size_t i = self->moves.count; i < it->moves.count; i++) play_move(self, it->moves.items[i]);
  /* Making one condition of a chain true may undo another, so he tries twice before giving up. */
  for (int i = 0, in_vain = 0; i < PATIENCE && in_vain < 2; i++) {
    play_observe(self, 1);
    goals_find_blips(self);
    const decision *best = NULL;
    for (const decision *each = self->asked; each < self->asked + self->asked_count; each++)
      if (branch_weight(job, each, true) > (best ? branch_weight(job, best, true) : 0)) best = each;
    int progress = self->progress;
    if (best) goal_reverse(self, (decision[]){*best});
    play_observe(self, 1);
    in_vain = self->progress == progress ? in_vain + 1 : 0;
  }
  /* It is made once more, with each journey as one move. */
  move_list attempt = {0};
  if (moves_copy(self, &attempt, &self->moves) && play_restore(self, &job->starts[0].at))
    for (size_t i = self->moves.count; i < attempt.count; i++)
      if (i < it->moves.count || !attempt.items[i].is_leg) play_move(self, attempt.items[i]);
  free(attempt.items);
  if (!play_is_over(self) && !dodo_outcome(self->game)) moves_copy(self, &it->moves, &self->moves);
}
