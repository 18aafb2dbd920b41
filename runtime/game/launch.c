/* Loading one of the main script's missions into the mission area, and starting it. */
#include "runtime/game/game.h"

uint32_t area_end(const dodo_script *file, file_range part, uint32_t room) {
  uint32_t full = part.start + room, last = file->layout.code_end;
  if (file->is_sasm || part.end >= full) return part.end;
  return full < last ? full : last;
}

void enter_mission(dodo_game *game, script_thread *thread, int32_t mission) {
  const dodo_script *file = dodo_main_script(game);
  code_part code = script_part(&file->layout, mission);
  file_range part = {code.start, code.end}, *old = &game->state.mission;
  part.end = area_end(file, part, edition_of(game->options.game)->mission_room);
  if (part.start != old->start || part.end != old->end) {
    game_change_code(game);
    for (script_thread *it = NULL; (it = thread_next(game, it));) it->overwritten = it->loaded;
  }
  *old = part;
  thread->pc = (uint32_t)AREA_MISSION << AREA_SHIFT;
  mission_begin(game, thread);
  thread->loaded = true;
  thread->first_frame = world_frame(game->world) + 1;
}

static bool warn_of_other_mission(dodo_game *game, int32_t mission, dodo_error *error) {
  for (const script_thread *it = NULL; (it = thread_next(game, it));)
    if (it->loaded)
      return game_warn(game, error, "two-missions",
                       "mission %d is loaded while the mission '%s' still runs. The game has room "
                       "for one, so that thread goes on in the new mission's code; wait until the "
                       "on-mission flag is 0 first",
                       (int)mission, it->name);
  return true;
}

bool load_and_launch(dodo_game *game, int32_t mission, dodo_error *error) {
  const dodo_script *file = dodo_main_script(game);
  const script *layout = file ? &file->layout : NULL;
  if (layout && layout->exclusive_count && game->options.game == DODO_VC && mission >= 0)
    return true; /* such a script ignores ordinary missions */
  if (!check_mission(layout, mission, error) || !warn_of_other_mission(game, mission, error))
    return false;
  script_thread *thread = thread_start(game, 0, false, error);
  if (thread) enter_mission(game, thread, mission);
  return thread;
}

script_thread *start_mission(dodo_game *game, int32_t mission, dodo_error *error) {
  script_thread *thread = thread_start(game, 0, false, error);
  if (!thread) return NULL;
  enter_mission(game, thread, mission);
  thread->first_frame--;
  return thread;
}
