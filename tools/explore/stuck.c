/* The findings `stuck`, for a state from which no move but the player's death is found to end the
 * mission, and `not-won`. */
#include "tools/explore/search.h"

enum { PROBES = 3, PROBE_PATIENCE = 20, LONG_SLEEP_MS = 60000 };

/* Whether the explorer's failure to change what the script asks shows that no player could. It does
 * not for other chars in a cutscene, since the game's AI may move them where the stage does not. */
static bool is_conclusive(const explorer *self) {
  for (const decision *it = self->asked; it < self->asked + self->asked_count; it++)
    for (const observation *asked = it->conditions; asked < it->conditions + it->count; asked++) {
      dodo_entity who = request_for(self, asked, true).first;
      bool is_about_others = who.id && !who.is_player && asked->at->op->asks != DODO_ASKS_DEAD;
      if (!goal_is_understood(asked->at) || (is_about_others && !play_has_control(self)))
        return false;
    }
  return true;
}

/* Random probes can miss a plain way out, so each branch that the script is at gets one more try.
 * Without a way out, the game is left where it was, and observed. */
static bool has_way_out(explorer *self, checkpoint *here) {
  if (!play_save(self, here)) return true;
  for (size_t i = 0; play_restore(self, here); i++) {
    play_observe(self, 20);
    if (!is_conclusive(self)) return true;
    if (i >= self->asked_count) return false;
    goal_reverse(self, self->asked[i]);
    play_observe(self, 1);
    if (self->run.died || self->is_discarded) continue;
    if (play_is_decided(self) || !is_conclusive(self)) return true;
  }
  return true;
}

/* Whether a further search, without the player's death, finds no ending from here. The explorer
 * does not blame the script while that asks anything which the explorer could not answer. */
bool is_stuck(explorer *self) {
  if (play_is_decided(self)) return false;
  self->may_die = false;
  self->budget = self->work + self->plan->budget / 8;
  for (edge *it = self->map.edges; it < self->map.edges_end; it++) it->failures = 0;
  checkpoint start = {0};
  bool stuck = play_save(self, &start);
  bool can_only_wait = !play_has_control(self);
  /* The last probe comes after a long wait, in case the script was only asleep. */
  for (int i = 1; stuck && i <= PROBES; i++) {
    stuck = play_restore(self, &start);
    for (int j = 0; i == PROBES && j < 60; j++) play_wait(self, 15000);
    stuck = stuck && (can_only_wait || !search_on(self, false, PROBE_PATIENCE, true));
  }
  stuck = stuck && self->work < self->budget;
  /* A script may be waiting for a long clock: so wait for hours, if the work allows. */
  for (int i = 0; stuck && i < 180 && self->work < self->budget; i++) play_wait(self, 60000);
  stuck = stuck && !has_way_out(self, &start);
  checkpoint_free(&start);
  if (can_only_wait && play_has_control(self)) return false; /* the cutscene has ended after all */
  return stuck && !search_is_stopped(self) && !play_is_decided(self) &&
         play_thread(self).wake < dodo_time(self->game) + LONG_SLEEP_MS;
}

/* Of two edges, the one that is nearer to a pass. `best` may be NULL. */
static const edge *nearer(const edge *best, const edge *other) {
  return !best || other->distance < best->distance ? other : best;
}

/* Adds to a finding's message what it would take for the script to follow an edge. */
static void add_awaited(dodo_diagnostic *finding, const char *opening, const edge *it) {
  buffer text = {finding->message, strlen(finding->message), sizeof finding->message,
                 .is_fixed = true};
  buffer_text(&text, opening);
  add_conditions(&text, it->branch->in->script, it->branch->in->offset);
  buffer_text(&text, it->flag ? " to be true" : " to be false");
}

/* Most CLEO scripts are meant to run for ever. */
static bool should_end(const explorer *self) {
  return self->map.has_pass || !self->map.layout.is_cleo || name_ends_with(self->plan->path, ".cm");
}

void find_stuck(explorer *self) {
  const mission_map *map = &self->map;
  if (!should_end(self)) return;
  /* If no run has won, the likelier cause is something that the explorer cannot do. */
  for (const site *it = map->sites + 1; !find_pass(self) && it < map->sites_end; it++)
    if (it->in >= map->code.first && it->in < map->code.end && !goal_is_understood(it)) return;
  for (size_t i = 0; i < self->stalled_count && play_restore(self, &self->stalled[i]); i++) {
    /* Answers that were assumed at random may contradict each other. */
    if (count_assumptions(&self->moves) || !is_stuck(self)) continue;
    dodo_diagnostic it = new_warning(self, "stuck", play_thread(self).place.offset);
    SET_TEXT(it.message, "no move but the player's death was found to end the mission from here");
    const edge *awaited = NULL;
    for (size_t j = 0; j < self->asked_count; j++)
      awaited = nearer(awaited, self->asked[j].untaken);
    if (awaited) add_awaited(&it, "; it keeps waiting for ", awaited);
    keep_result(self, &it, &self->stalled[i].moves);
  }
}

void report_no_win(explorer *self) {
  const mission_map *map = &self->map;
  if (explore_find(self->report, "passed")) return;
  if (!map->has_pass && (self->has_ended_alive || !should_end(self))) return;
  /* Of the branches that have only ever gone one way, this is the nearest to a pass. */
  const edge *awaited = NULL;
  for (const edge *it = map->edges; it < map->edges_end; it++)
    if (!it->most_hits && other_edge(it)->most_hits) awaited = nearer(awaited, it);
  const dodo_instruction *in = awaited ? awaited->branch->in : map->code.first;
  bool could_try = !map->has_pass;
  for (; awaited && in > map->code.first && in[-1].op->flags & DODO_OP_CONDITION; in--)
    could_try |= in[-1].op->opcode_class != DODO_CLASS_LANGUAGE;
  /* Where the player's moves were tried in vain, `stuck` has said all that there is to say. */
  if (could_try && explore_find(self->report, "stuck")) return;
  dodo_diagnostic it = new_warning(self, map->has_pass ? "not-won" : "stuck",
                                   in < map->code.end || awaited ? in->offset : 0);
  SET_TEXT(it.message, map->has_pass ? "the mission has a pass, but no run reached it"
                                     : "no run ended the mission, except by the player's death");
  if (awaited) add_awaited(&it, "; the best run was waiting for ", awaited);
  if (!APPEND(self->report->results, (explore_result){it})) (void)FAIL_MEMORY(&self->error);
}
