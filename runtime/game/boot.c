/* Booting: the main script's set-up, before a mission that starts without the rest of it. */
#include "runtime/game/game.h"

enum { LONGEST_SET_UP_MS = 10000 };

/* Stops the main script's threads from the id `first` on, but for one. */
static void drop_threads(dodo_game *game, dodo_thread_id first, dodo_thread_id spared) {
  for (script_thread *it = thread_next(game, NULL), *next; it; it = next) {
    next = thread_next(game, it);
    if (it->id >= first && it->id != spared && !it->hosted && !it->cleo) thread_stop(game, it);
  }
}

static bool waits(const opcode *op) {
  return op->flow == DODO_FLOW_WAIT;
}

/* Some mods of GTA III move set-up into mission 0, as Vice City does. Such a mission is launched
 * before the main thread first waits, and does not wait itself. */
static bool has_launched_set_up(const dodo_game *game) {
  const dodo_script *file = dodo_main_script(game);
  return game->state.mission.start == script_part(&file->layout, 0).start &&
         script_scan(file, 0, waits, &(instruction){0}) == SCAN_ABSENT;
}

static bool run_set_up_mission(dodo_game *game, dodo_error *error) {
  script_thread *thread = start_mission(game, 0, error);
  if (!thread) return false;
  thread->finished = true; /* the games' own do without MISSION_HAS_FINISHED */
  dodo_thread_id id = thread->id;
  int64_t deadline = dodo_time(game) + LONGEST_SET_UP_MS;
  while (thread_find(game, id) && dodo_time(game) < deadline) {
    if (!dodo_step(game, 1, error)) return false;
    drop_threads(game, id, id);
  }
  if (!thread_find(game, id)) return true;
  drop_threads(game, id, 0);
  return game_warn(game, error, "set-up-stopped",
                   "mission 0 is taken for more set-up, but had not ended after %d s, so it was "
                   "stopped",
                   LONGEST_SET_UP_MS / 1000);
}

bool boot_mission(dodo_game *game, int32_t mission, dodo_error *error) {
  dodo_thread_id main_thread = game->state.last_thread_id;
  if (!dodo_step(game, 1, error)) return false;
  drop_threads(game, main_thread, 0);
  bool has_set_up = mission != 0 && (game->options.game == DODO_VC || has_launched_set_up(game));
  return (!has_set_up || run_set_up_mission(game, error)) && start_mission(game, mission, error);
}
