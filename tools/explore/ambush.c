/* A script that tests something, waits, and then relies on it has a gap that random moves seldom
 * hit. So the best run is made once more, frame by frame. At each WAIT that the mission comes to,
 * the player spoils one thing at once, and sees what the script does on waking. */
#include "tools/explore/search.h"
#include "tools/explore/tactics.h"

#include <stdlib.h>

enum { WATCH_MS = 1000, LONGEST_SLEEP_MS = 60000 };

/* False if he can do nothing to it from here. */
static bool spoil(play *self, const dodo_entity *it) {
  if (it->is_player) return play_move(self, (move){MOVE_LEAVE});
  return it->id > self->last_setup_entity && can_be_harmed(self, it, 0) &&
         point_map_distance(it->position, play_player(self).position) <= WEAPON_REACH &&
         harm(self, it, 0);
}

/* Leaves the game as it was. */
static void spoil_each(search *job, int64_t wake) {
  play *self = &job->play;
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  dodo_entity it;
  size_t count = dodo_entities(self->game, ids), moves = self->moves.count;
  self->work += (int64_t)count;
  if (!play_save(self, &job->here)) return;
  for (size_t i = 0; i < count && self->work < job->budget; i++) {
    begin_goal(self, "a player may do this while the script waits");
    self->goal.is_unasked = true;
    if (dodo_get_entity(self->game, ids[i], &it, NULL) && spoil(self, &it)) {
      int64_t sleep = wake - dodo_time(self->game);
      play_wait(self, WATCH_MS + (sleep > 0 && sleep < LONGEST_SLEEP_MS ? sleep : 0));
      keep_results(job);
    }
    if (self->moves.count != moves) play_restore(self, &job->here);
  }
}

/* The first frame of a wait or a journey. */
static move first_frame(const play *self, move it) {
  if (it.kind == MOVE_WAIT) return (move){MOVE_WAIT, 1};
  dodo_point from = play_player(self).position;
  double stride = it.number * self->plan->options.frame_ms / 1000.0 - 0.1; /* it is rounded */
  it.to = part_way(from, it.to, stride);
  return it;
}

/* The one that passes the mission, or else the one that gets furthest. */
static const move_list *best_moves(const search *job) {
  const repro *pass = find_pass(job);
  if (pass) return &pass->moves;
  return &furthest_start(job)->moves;
}

void ambush_waits(search *job) {
  play *self = &job->play;
  move_list run = {0};
  checkpoint before = {0};
  bool *is_tried = calloc(self->map.count, sizeof *is_tried); /* for each site after a WAIT */
  if (!is_tried) play_out_of_memory(self);
  bool ok =
      is_tried && moves_copy(self, &run, best_moves(job)) && play_restore(self, &job->starts[0].at);
  job->budget = self->work + self->plan->budget / 8;
  for (size_t i = self->moves.count; ok && i < run.count; i++) {
    move it = run.items[i];
    ok = !search_is_stopped(job) && self->work < job->budget && play_save(self, &before);
    dodo_thread thread;
    for (int64_t frame = 0; ok && frame < it.frames && self->work < job->budget; frame++) {
      if (!play_move(self, first_frame(self, it)) ||
          !dodo_get_thread(self->game, self->thread, &thread, NULL))
        break;
      bool *tried = &is_tried[map_site_at(&self->map, thread.place.offset)];
      if (*tried || !play_can_harm(self)) continue;
      *tried = true;
      spoil_each(job, thread.wake);
    }
    ok = ok && play_restore(self, &before) && play_move(self, it);
  }
  checkpoint_free(&before);
  free(run.items);
  free(is_tried);
}
