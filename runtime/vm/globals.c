#include "runtime/vm/globals.h"

#include "runtime/vm/state.h"

#include <stdlib.h>

void *globals_find(const global_store *globals, uint32_t offset) {
  if (offset >= SEGMENT_HEADER && (uint64_t)offset + sizeof(cell) <= globals->size)
    return globals->segment + offset;
  size_t index = (offset - FIRST_MADE_GLOBAL) / sizeof(cell);
  bool made = offset >= FIRST_MADE_GLOBAL && offset % sizeof(cell) == 0;
  return made && index < globals->made_count ? &globals->made[index] : NULL;
}

void *globals_need(const global_store *globals, uint32_t offset, dodo_error *error) {
  void *place = globals_find(globals, offset);
  if (place) return place;
  error_set(error, DODO_MISUSE, "the global at offset %u is outside the globals segment",
            (unsigned)offset);
  if (!globals->segment)
    error_append(error, ": that belongs to the main script, and none is loaded");
  else if (globals->size < SEGMENT_HEADER + sizeof(cell))
    error_append(error, ", which is empty");
  else
    error_append(error, ", which holds offsets 8 to %u", (unsigned)(globals->size - sizeof(cell)));
  return NULL;
}

static bool make_global(global_store *globals, const char *name, dodo_error *error) {
  if (!ARRAY_GROW(globals->made, globals->made_capacity, globals->made_count))
    return FAIL_MEMORY(error);
  uint32_t offset = (uint32_t)(FIRST_MADE_GLOBAL + globals->made_count * sizeof(cell));
  if (!name_map_set(&globals->names, name, offset, error)) return false;
  globals->made[globals->made_count++].u = 0;
  return true;
}

/* Gives one of the host's globals its place in a new store. */
static bool carry_over(const global_store *old, const name_entry *entry, global_store *out,
                       dodo_error *error) {
  const name_entry *same = name_map_find(&out->names, entry->name);
  bool shared = same && globals_find(out, same->value);
  if (!shared && !make_global(out, entry->name, error)) return false;
  uint32_t offset = name_map_find(&out->names, entry->name)->value;
  cell_store(globals_find(out, offset), cell_load(globals_find(old, entry->value)));
  return true;
}

bool globals_for_script(const global_store *old, const script *layout, const name_map *names,
                        global_store *out, dodo_error *error) {
  *out = (global_store){(uint8_t *)copy_bytes(layout->bytes, layout->models_at), layout->models_at};
  bool ok = out->segment || FAIL_MEMORY(error);
  for (size_t i = 0; ok && i < names->count; i++)
    ok = name_map_set(&out->names, names->entries[i].name, names->entries[i].value, error);
  for (size_t i = 0; ok && i < old->names.count; i++)
    ok = carry_over(old, &old->names.entries[i], out, error);
  if (!ok) globals_free(out);
  return ok;
}

void globals_free(global_store *globals) {
  free(globals->segment);
  free(globals->made);
  name_map_free(&globals->names);
}

uint32_t globals_moved(const global_store *old, const global_store *new, uint32_t offset) {
  const char *name = name_map_name(&old->names, offset);
  return name ? name_map_find(&new->names, name)->value : 0;
}

const name_map *game_global_names(const dodo_game *game) {
  return &game->globals.names;
}

/* As in a listing, $207 counts cells and &828 bytes. */
static bool is_numbered(const char *name, uint32_t *offset) {
  size_t digits = *name == '$' || *name == '&' ? strspn(name + 1, "0123456789") : 0;
  if (!digits || digits > 8 || name[digits + 1]) return false;
  *offset = (uint32_t)strtoul(name + 1, NULL, 10) * (*name == '$' ? 4 : 1);
  return true;
}

bool game_find_global(dodo_game *game, const char *name, bool create, uint32_t *offset,
                      dodo_error *error) {
  name_map *names = &game->globals.names;
  if (is_numbered(name, offset)) return globals_need(&game->globals, *offset, error);
  name += *name == '$';
  if (!*name) return FAIL(error, DODO_MISUSE, "a global's name cannot be empty");
  if (create && !name_map_find(names, name) && !make_global(&game->globals, name, error))
    return false;
  const name_entry *entry = name_map_find(names, name);
  if (entry) {
    *offset = entry->value;
    return true;
  }
  suggestion nearest = {name};
  for (size_t i = 0; i < names->count; i++) suggestion_offer(&nearest, names->entries[i].name);
  error_set(error, DODO_MISUSE, "there is no global named '%.80s'", name);
  const script_file *main_file = game->program.areas[AREA_MAIN].file;
  if (main_file && !main_file->from_source)
    error_append(error, " (compiled scripts keep no names: give a byte offset)");
  suggestion_append(&nearest, error);
  return false;
}

bool dodo_global(const dodo_game *game, uint32_t offset, dodo_value *value, dodo_error *error) {
  const void *place = globals_need(&game->globals, offset, error);
  if (place) value->i = cell_load(place).i;
  return place;
}

bool dodo_set_global(dodo_game *game, uint32_t offset, dodo_value value, dodo_error *error) {
  void *place = globals_need(&game->globals, offset, error);
  if (place) cell_store(place, (cell){.i = value.i});
  return place;
}
