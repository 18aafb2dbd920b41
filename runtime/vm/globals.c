/* Global variables: the main script's, and those that the host has made by name. */
#include "runtime/vm/state.h"

/* A name keeps its number for good, but its global is gone after a restore to an earlier time. */
typedef struct {
  cell value;
  bool exists;
} made_global;

static made_global *find_made(const dodo_game *game, uint32_t offset) {
  const state_block *made = &game->blocks[BLOCK_MADE_GLOBALS];
  size_t index = (offset - FIRST_MADE_GLOBAL) / sizeof(cell);
  if (offset < FIRST_MADE_GLOBAL || offset % sizeof(cell)) return NULL;
  return index < made->size / sizeof(made_global) ? (made_global *)made->bytes + index : NULL;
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

bool dodo_global(const dodo_game *game, uint32_t offset, dodo_value *value, dodo_error *error) {
  CHECK_GAME(game, error, value);
  const void *place = globals_need(game, offset, error);
  if (place) value->i = cell_load(place).i;
  return place;
}

bool dodo_set_global(dodo_game *game, uint32_t offset, dodo_value value, dodo_error *error) {
  CHECK_GAME(game, error, true);
  void *place = globals_need(game, offset, error);
  if (place) cell_store(place, (cell){.i = value.i});
  return place;
}

/* ---- Names ---- */

static bool globals_make(dodo_game *game, const char *name, dodo_error *error) {
  name_map *names = &game->made_names;
  const name_entry *old = name_map_find(names, name);
  uint32_t offset = old ? old->value : (uint32_t)(FIRST_MADE_GLOBAL + names->count * sizeof(cell));
  while (!find_made(game, offset))
    if (!block_add(&game->blocks[BLOCK_MADE_GLOBALS], sizeof(made_global), error)) return false;
  if (!name_map_set(names, name, offset, error)) return false;
  *find_made(game, offset) = (made_global){.exists = true};
  return true;
}

/* The names of all globals, from index 0: the main script's, those in CLEO scripts, and the host's.
 * Some may name no global that exists. NULL past the last. */
static const name_map *globals_names(const dodo_game *game, size_t index) {
  const dodo_script *main_file = dodo_main_script(game);
  if (main_file && !index--) return &main_file->names.globals;
  for (size_t i = 0; i < cleo_file_count(game); i++)
    if (!index--) return &cleo_file_at(game, i)->names.globals;
  return index ? NULL : &game->made_names;
}

/* The first of those names that is this one, and whose global exists; or NULL. */
static const name_entry *globals_named(const dodo_game *game, const char *name) {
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

/* A main script's names come first, and may be thousands. They all exist and none is hidden, so
 * they need not be counted one by one. */
const char *dodo_global_at(const dodo_game *game, size_t index, uint32_t *offset) {
  const name_map *names;
  for (size_t i = 0; game && offset && (names = globals_names(game, i)); i++) {
    size_t skipped = 0;
    if (i == 0 && game->state.main_script) skipped = index < names->count ? index : names->count;
    index -= skipped;
    for (size_t at = skipped; at < names->count; at++) {
      const name_entry *it = &names->entries[at];
      if (globals_named(game, it->name) != it || index--) continue;
      *offset = it->value;
      return it->name;
    }
  }
  return NULL;
}

const char *dodo_global_name(const dodo_game *game, uint32_t offset) {
  const name_map *names;
  const char *name = NULL;
  if (!game || !globals_find(game, offset)) return NULL;
  for (size_t i = 0; !name && (names = globals_names(game, i)); i++)
    name = name_map_name(names, offset);
  return name;
}

/* As in a listing, $207 counts cells and &828 bytes. */
static bool is_numbered(const char *name, uint32_t *offset) {
  size_t digits = *name == '$' || *name == '&' ? strlen(name + 1) : 0;
  if (!digits || digits > 8 || !parse_digits(name + 1, digits, 10, offset)) return false;
  if (*name == '$') *offset *= sizeof(cell);
  return true;
}

static bool refuse_name(const dodo_game *game, const char *name, dodo_error *error) {
  suggestion nearest = {name};
  const name_map *names;
  for (size_t i = 0; (names = globals_names(game, i)); i++)
    for (size_t at = 0; at < names->count; at++)
      if (globals_find(game, names->entries[at].value))
        suggestion_offer(&nearest, names->entries[at].name);
  error_set(error, DODO_MISUSE, "there is no global named '%.80s'", name);
  const dodo_script *main_file = dodo_main_script(game);
  if (main_file && !main_file->names.sources.count && !main_file->names.globals.count)
    error_append(error, " (compiled scripts keep no names: give a byte offset)");
  suggestion_append(&nearest, error);
  return false;
}

bool dodo_find_global(dodo_game *game, const char *name, bool create, uint32_t *offset,
                      dodo_error *error) {
  CHECK_GAME(game, error, name && offset);
  if (is_numbered(name, offset)) return globals_need(game, *offset, error);
  name += *name == '$';
  if (!*name) return FAIL(error, DODO_MISUSE, "a global's name cannot be empty");
  if (create && !globals_named(game, name) && !globals_make(game, name, error)) return false;
  const name_entry *entry = globals_named(game, name);
  if (!entry) return refuse_name(game, name, error);
  *offset = entry->value;
  return true;
}
