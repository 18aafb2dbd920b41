/* A script that tests something, waits, and then relies on it has a gap that random moves seldom
 * hit. So the best run is made once more, frame by frame. At each WAIT that the mission comes to,
 * the player spoils one thing at once, and sees what the script does on waking. */
#include "tools/explore/search.h"

enum { WATCH_MS = 1000, LONGEST_SLEEP_MS = 60000 };

/* False if he can do nothing to it from here. */
static bool spoil(explorer *self, dodo_entity it) {
  if (it.is_player) return play_move(self, (move){MOVE_LEAVE});
  return is_of_sort(self, &it, PICK_VICTIM, 0) &&
         point_map_distance(it.position, play_player(self).position) <= WEAPON_REACH &&
         harm(self, it, 0);
}

/* Does nothing at a WAIT that has had its turn. It leaves the game as it was. */
static void spoil_each(explorer *self) {
  dodo_thread thread = play_thread(self);
  site *at = site_at(&self->map, thread.place.offset);
  if (!thread.id || at->is_ambushed || !play_can_harm(self)) return;
  at->is_ambushed = true;
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  size_t count = dodo_entities(self->game, ids), moves = self->moves.count;
  self->work += (int64_t)count;
  if (!play_save(self, &self->here)) return;
  for (size_t i = 0; i < count && self->work < self->budget; i++) {
    begin_goal(self, "a player may do this while the script waits");
    self->goal.is_unasked = true;
    if (spoil(self, play_entity(self, ids[i]))) {
      int64_t sleep = thread.wake - dodo_time(self->game);
      play_wait(self, WATCH_MS + (sleep > 0 && sleep < LONGEST_SLEEP_MS ? sleep : 0));
      keep_results(self);
    }
    if (self->moves.count != moves) play_restore(self, &self->here);
  }
}

/* Makes only the first frame of a wait or a journey. */
static bool play_first_frame(explorer *self, move it) {
  double stride = it.number * EXPLORE_FRAME_MS / 1000.0 - 0.1; /* part_way rounds it */
  it.to = part_way(play_player(self).position, it.to, stride);
  return play_move(self, it.kind == MOVE_WAIT ? (move){MOVE_WAIT, 1} : it);
}

void ambush_waits(explorer *self) {
  move_list best = {0};
  checkpoint before = {0};
  const repro *pass = find_pass(self);
  bool ok = moves_copy(self, &best, pass ? &pass->moves : &furthest_start(self)->moves) &&
            play_restore(self, self->starts);
  self->budget = self->work + self->plan->budget / 8;
  for (size_t i = self->moves.count; ok && i < best.count; i++) {
    move it = best.items[i];
    if (!search_has_work(self) || !play_save(self, &before)) break;
    for (int64_t frame = 0;
         frame < it.frames && self->work < self->budget && play_first_frame(self, it); frame++)
      spoil_each(self);
    ok = play_restore(self, &before) && play_move(self, it);
  }
  checkpoint_free(&before);
  free(best.items);
}
