#include "runtime/vm/state.h"

static size_t made_index(uint32_t offset) {
  return (offset - FIRST_MADE_GLOBAL) / sizeof(cell);
}

static made_global *find_made(const dodo_game *game, uint32_t offset) {
  const state_block *made = &game->blocks[BLOCK_MADE_GLOBALS];
  if (offset < FIRST_MADE_GLOBAL || offset % sizeof(cell)) return NULL;
  if (made_index(offset) >= made->size / sizeof(made_global)) return NULL;
  return (made_global *)made->bytes + made_index(offset);
}

void *globals_find(const dodo_game *game, uint32_t offset) {
  const state_block *segment = &game->blocks[BLOCK_GLOBALS];
  if (offset >= SEGMENT_HEADER && (uint64_t)offset + sizeof(cell) <= segment->size)
    return (char *)segment->bytes + offset;
  made_global *made = find_made(game, offset);
  return made && made->exists ? &made->value : NULL;
}

void *globals_need(const dodo_game *game, uint32_t offset, dodo_error *error) {
  void *place = globals_find(game, offset);
  if (place) return place;
  size_t size = game->blocks[BLOCK_GLOBALS].size;
  error_set(error, DODO_MISUSE, "the global at offset %u is outside the globals segment",
            (unsigned)offset);
  error_set_rule(error, game->state.main_script ? "bad-global" : "no-main-script");
  if (!size)
    error_append(error, ": that belongs to the main script, and none is loaded");
  else if (size < SEGMENT_HEADER + sizeof(cell))
    error_append(error, ", which is empty");
  else
    error_append(error, "%s, which holds offsets 8 to %u",
                 game->state.main_script ? "" : " of the stand-in for a main script",
                 (unsigned)(size - sizeof(cell)));
  return NULL;
}

bool globals_make(dodo_game *game, const char *name, dodo_error *error) {
  name_map *names = &game->made_names;
  state_block *made = &game->blocks[BLOCK_MADE_GLOBALS];
  const name_entry *old = name_map_find(names, name);
  uint32_t offset = old ? old->value : (uint32_t)(FIRST_MADE_GLOBAL + names->count * sizeof(cell));
  size_t needed = (made_index(offset) + 1) * sizeof(made_global);
  if ((needed > made->size && !block_add(made, needed - made->size, error)) ||
      !name_map_set(names, name, offset, error))
    return false;
  *find_made(game, offset) = (made_global){.exists = true};
  return true;
}

const name_map *globals_names(const dodo_game *game, size_t index) {
  const dodo_script *main_file = dodo_main_script(game);
  if (main_file && !index--) return &main_file->names.globals;
  for (size_t i = 0; i < cleo_file_count(game); i++)
    if (!index--) return &cleo_file_at(game, i)->names.globals;
  return index ? NULL : &game->made_names;
}

const name_entry *globals_named(const dodo_game *game, const char *name) {
  const name_map *names;
  for (size_t i = 0; (names = globals_names(game, i)); i++) {
    const name_entry *entry = name_map_find(names, name);
    if (entry && globals_find(game, entry->value)) return entry;
  }
  return NULL;
}

void globals_adopt(dodo_game *game) {
  game_state *state = &game->state;
  for (size_t i = 0; i < game->made_names.count; i++) {
    const name_entry *own = &game->made_names.entries[i], *first = globals_named(game, own->name);
    made_global *made = find_made(game, own->value);
    if (!made || !made->exists || first == own) continue;
    cell_store(globals_find(game, first->value), made->value);
    made->exists = false;
    if (state->on_mission == own->value) state->on_mission = first->value;
    if (state->timer.global == own->value) state->timer.global = first->value;
  }
}
