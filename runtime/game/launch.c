/* Loading one of the main script's missions into the mission area, and starting it. */
#include "runtime/game/game.h"

code_part loaded_part(const dodo_game *game, int mission) {
  const dodo_script *file = dodo_main_script(game);
  const edition_facts *facts = edition_of(game->options.game);
  code_part part = script_part(&file->layout, mission);
  uint32_t full = mission < 0 ? facts->main_room : part.start + facts->mission_room;
  if (!file->is_sasm && part.end < full)
    part.end = full < file->layout.code_end ? full : file->layout.code_end;
  return part;
}

void enter_mission(dodo_game *game, script_thread *thread, int32_t mission, int delay) {
  code_part part = loaded_part(game, mission), *old = &game->state.mission;
  if (part.start != old->start || part.end != old->end) {
    game_change_code(game);
    for (script_thread *it = NULL; (it = thread_next(game, it));) it->overwritten = it->loaded;
  }
  *old = part;
  thread->pc = (uint32_t)AREA_MISSION << AREA_SHIFT;
  mission_begin(game, thread);
  thread->loaded = true;
  thread->first_frame = world_frame(game->world) + delay;
}

/* Starts a mission that exists in a new thread, which first runs so many frames from now. */
static script_thread *start_mission(dodo_game *game, int32_t mission, int delay,
                                    dodo_error *error) {
  script_thread *thread = thread_start(game, 0, false, error);
  if (thread) enter_mission(game, thread, mission, delay);
  return thread;
}

bool load_and_launch(dodo_game *game, int32_t mission, dodo_error *error) {
  const dodo_script *file = dodo_main_script(game);
  const script *layout = file ? &file->layout : NULL;
  if (layout && layout->exclusive_count && game->options.game == DODO_VC && mission >= 0)
    return true; /* such a script ignores ordinary missions */
  if (!check_mission(layout, mission, error)) return false;
  const script_thread *other = thread_next(game, NULL);
  while (other && !other->loaded) other = thread_next(game, other);
  if (other)
    game_warn(game, "two-missions",
              "mission %d is loaded while the mission '%s' still runs. The game has room for one, "
              "so that thread goes on in the new mission's code; wait until the on-mission flag "
              "is 0 first",
              (int)mission, other->name);
  return start_mission(game, mission, 1, error);
}

/* ---- Booting: the main script's set-up, for a mission that starts without the rest ---- */

enum { LONGEST_SET_UP_MS = 10000 };

/* Stops the main script's threads from the id `first` on, but for one. */
static void drop_threads(dodo_game *game, dodo_thread_id first, dodo_thread_id spared) {
  for (script_thread *it = NULL; (it = thread_next(game, it));)
    if (it->id >= first && it->id != spared && !it->hosted && !it->cleo) thread_stop(game, it);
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
  script_thread *thread = start_mission(game, 0, 0, error);
  if (!thread) return false;
  thread->finished = true; /* the games' own do without MISSION_HAS_FINISHED */
  dodo_thread_id id = thread->id;
  int64_t deadline = dodo_time(game) + LONGEST_SET_UP_MS;
  while (thread_find(game, id) && dodo_time(game) < deadline) {
    if (!dodo_step(game, 1, error)) return false;
    drop_threads(game, id, id);
  }
  if (thread_find(game, id))
    game_warn(game, "set-up-stopped",
              "mission 0 is taken for more set-up, but had not ended after %d s, so it was stopped",
              LONGEST_SET_UP_MS / 1000);
  drop_threads(game, id, 0);
  return true;
}

bool boot_mission(dodo_game *game, int32_t mission, dodo_error *error) {
  dodo_thread_id main_thread = game->state.last_thread_id;
  if (!dodo_step(game, 1, error)) return false;
  drop_threads(game, main_thread, 0);
  bool has_set_up = mission != 0 && (game->options.game == DODO_VC || has_launched_set_up(game));
  return (!has_set_up || run_set_up_mission(game, error)) && start_mission(game, mission, 0, error);
}
