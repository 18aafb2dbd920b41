/* The host's way to the global variables, by offset and by name. */
#include "runtime/vm/state.h"

#include <stdlib.h>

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

/* A main script's names come first, and may be thousands. They all exist and none is hidden, so
 * only the others have to be counted one by one. */
static const name_entry *named_global_at(const dodo_game *game, size_t index) {
  bool has_main = dodo_main_script(game) != NULL;
  const name_map *names = globals_names(game, 0);
  if (has_main && index < names->count) return &names->entries[index];
  if (has_main) index -= names->count;
  for (size_t i = has_main; (names = globals_names(game, i)); i++)
    for (size_t at = 0; at < names->count; at++) {
      const name_entry *it = &names->entries[at];
      if (globals_named(game, it->name) == it && !index--) return it;
    }
  return NULL;
}

const char *dodo_global_at(const dodo_game *game, size_t index, uint32_t *offset) {
  if (!game || !offset) return NULL;
  const name_entry *found = named_global_at(game, index);
  if (found) *offset = found->value;
  return found ? found->name : NULL;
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
  size_t digits = *name == '$' || *name == '&' ? strspn(name + 1, "0123456789") : 0;
  if (!digits || digits > 8 || name[digits + 1]) return false;
  *offset = (uint32_t)strtoul(name + 1, NULL, 10) * (*name == '$' ? 4 : 1);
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
