#include "runtime/data/data.h"
#include "runtime/data/weapon_table.h"

typedef struct {
  reading how;
  model_list models;
  name_map seen; /* file names: a mod's default.ide hides the game's */
} model_search;

static bool is_new_ide(const model_search *search, const char *path) {
  return name_ends_with(path, ".ide") && !name_map_find(&search->seen, file_base_name(path));
}

/* An .ide file that is no text is a finding, and does not keep the weapons from being read. */
static bool add_models(model_search *search, const dodo_file *file, dodo_error *error) {
  return name_map_set(&search->seen, file_base_name(file->name), 0, error) &&
         can_go_on(ide_read(file, &search->how, &search->models, error), error);
}

static bool add_models_at(model_search *search, const char *path, dodo_error *error) {
  found_file ide = {0};
  bool ok = found_file_read(&ide, path, error) && add_models(search, &ide.file, error);
  found_file_free(&ide);
  return ok;
}

static bool visit(void *search, const char *path, entry_kind kind, dodo_error *error) {
  return kind != ENTRY_FILE || !is_new_ide(search, path) || add_models_at(search, path, error);
}

/* Where the games keep .ide files, in a game folder or in its data folder. */
static bool search_folder(model_search *search, const char *folder, dodo_error *error) {
  folder_visitor shallow = {visit, search, .is_shallow = true}, deep = {visit, search};
  return search_walk_inside(folder, "data", &shallow, error) &&
         folder_walk(folder, &shallow, error) &&
         search_walk_inside(folder, "data/maps", &deep, error) &&
         search_walk_inside(folder, "maps", &deep, error);
}

/* The sample's default.ide gives model names to any weapon.dat. But only the sample's own
 * weapon.dat is blamed for a model that is not in it. */
static bool search_sample(model_search *search, const found_file *weapons, dodo_error *error) {
  if (!is_new_ide(search, "default.ide")) return true;
  dodo_options sample = {search->how.edition, (const char *[]){DODO_SAMPLE}, 1};
  found_file ide = {0};
  bool ok =
      search_file(&sample, "default.ide", &ide, error) && add_models(search, &ide.file, error);
  search->models.saw_default = weapons->origin == FROM_SAMPLE;
  found_file_free(&ide);
  return ok;
}

static bool find_models(model_search *search, const dodo_options *where, const ide_sources *ides,
                        const found_file *weapons, dodo_error *error) {
  bool ok = true;
  for (size_t i = 0; ok && !ides->folder && i < ides->paths.count; i++)
    ok = add_models_at(search, ides->paths.items[i], error);
  for (size_t i = 0; ok && i < where->file_count; i++)
    if (name_ends_with(where->files[i].name, ".ide"))
      ok = add_models(search, &where->files[i], error);
  if (ok && ides->is_named && weapons->origin == FROM_DISK)
    ok = search_folder(search, path_beside(weapons->file.name, "").text, error);
  if (ok && ides->folder) ok = folder_walk(ides->folder, &(folder_visitor){visit, search}, error);
  for (size_t i = 0; ok && ides->folder && i < ides->paths.count; i++)
    ok = visit(search, ides->paths.items[i], ENTRY_FILE, error);
  for (size_t i = 0; ok && i < where->data_count; i++)
    ok = strcmp(where->data[i], DODO_SAMPLE) ? search_folder(search, where->data[i], error)
                                             : search_sample(search, weapons, error);
  models_sort(&search->models);
  return ok;
}

weapon_table *weapons_load_file(const dodo_options *where, const ide_sources *ides,
                                const found_file *weapons, const reading *how, dodo_error *error) {
  dodo_edition detected;
  if (!weapons_detect(&weapons->file, &detected, error)) return NULL;
  reading settled = *how;
  if (settled.edition == DODO_AUTO) settled.edition = detected == DODO_AUTO ? DODO_GTA3 : detected;
  model_search search = {.how = {settled.edition, how->thorough ? NULL : how->found}};
  found_file config = {0};
  weapon_table *table = NULL;
  bool ok = settled.edition != DODO_SA ||
            search_below(where, neighbour_of(weapons), ADJUSTER_DAT, &config, error);
  if (config.file.name)
    ok = can_go_on(adjuster_read(&config.file, &search.how, &search.models, error), error);
  if (ok && find_models(&search, where, ides, weapons, error))
    table = weapons_read(&weapons->file, &settled, detected, &search.models, error);
  if (table) table->is_sample = weapons->origin == FROM_SAMPLE;
  found_file_free(&config);
  models_free(&search.models);
  name_map_free(&search.seen);
  return table;
}

weapon_table *weapons_load(const char *path, const dodo_options *where, const reading *how,
                           dodo_error *error) {
  found_file weapons = {0};
  bool ok = path ? search_named(where, path, &weapons, error)
                 : search_file(where, WEAPON_DAT, &weapons, error);
  ide_sources ides = {.is_named = path != NULL};
  weapon_table *table = ok ? weapons_load_file(where, &ides, &weapons, how, error) : NULL;
  found_file_free(&weapons);
  return table;
}
