/* A jump into the middle of an instruction makes a thread run operands as opcodes. The fault that
 * follows is then the jump's, and not that of whatever those bytes happen to spell. This is worked
 * out only after a fault, so that running costs nothing. */
#include "runtime/check/script_flow.h"
#include "runtime/game/game.h"

#include <stdlib.h>

/* Whether bytes that are no proper instructions lead straight from one offset to another. */
static bool strays_to(const flow_map *map, uint32_t at, uint32_t to) {
  flow_step it;
  while (at < to && (map->marks[at] & MARK_INSIDE) && flow_read(map, at, &it)) at = it.next;
  return at == to && (map->marks[at] & MARK_INSIDE);
}

/* Finds the address of a loaded jump that leads to where the thread has failed, at `offset`. */
static bool find_jump(const dodo_game *game, dodo_script *file, const flow_map *map,
                      uint32_t failed, uint32_t offset, uint32_t *address) {
  uint32_t start = 0, end = 0, mission = game->state.mission.start;
  int own_part = flow_part(map, offset, &start, &end);
  bool has_any = false;
  for (uint32_t at = map->file.code_at; at < map->file.code_end; at++) {
    flow_step it;
    if (!(map->marks[at] & MARK_REACHED) || !flow_read(map, at, &it) || it.stray == NOWHERE)
      continue;
    has_any = true;
    bool is_own = flow_part(map, at, &start, &end) == own_part;
    if (!(is_own || start == mission) || !strays_to(map, it.stray, offset)) continue;
    *address = is_own ? failed + at - offset : (uint32_t)AREA_MISSION << AREA_SHIFT | (at - start);
    return true;
  }
  file->has_no_stray_jump = !has_any;
  return false;
}

bool blame_stray_jump(dodo_game *game, const script_thread *thread, dodo_error *error) {
  dodo_place place = program_place(game, thread->pc);
  if (error->status != DODO_FAULT || !place.script || place.script->has_no_stray_jump ||
      place.offset >= place.script->layout.code_end)
    return false;
  dodo_script *file = game->scripts[place.script->number - 1];
  flow_map map = {game->opcodes, file->layout};
  uint32_t jump = 0;
  if (flow_build(&map, error) && find_jump(game, file, &map, thread->pc, place.offset, &jump)) {
    (void)FAIL_RULE(
        error, "bad-jump", DODO_FAULT,
        "it goes to the middle of an instruction, so the game runs operands as opcodes, "
        "as far as offset 0x%X; aim it at the start of one",
        (unsigned)place.offset);
    interpret_blame(game, thread, jump, error);
  }
  free(map.marks);
  return false;
}
