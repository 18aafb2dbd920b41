#include "runtime/check/check.h"

#include "runtime/data/ide.h"

/* Each pass makes at least one kind of mend on every line that still needs any. */
enum { MAX_MENDING_PASSES = 32 };

/* The folder of a file, or for a file in "paths" the folder above that. The current folder does
 * not show its name, but is taken for "paths" if the file is there by that name too. */
static disk_path data_folder_of(const char *file) {
  disk_path folder = path_beside(file, "");
  int number = path_number(file);
  bool is_current = !*folder.text || !strcmp(folder.text, "./") || !strcmp(folder.text, ".\\");
  if (name_ends_with(folder.text, "paths/") || name_ends_with(folder.text, "paths\\") ||
      (is_current && number &&
       platform_kind(path_in("../paths", data_names[number - 1]).text) == ENTRY_FILE))
    return path_beside(file, "..");
  return is_current ? (disk_path){"."} : folder;
}

/* Finding a file in any letter case means listing its folder, which would take quadratic time if
 * it were done for each file there. */
bool folder_traits(check_setting *setting, const char *folder, uint32_t *traits,
                   dodo_error *error) {
  setting->folders.keeps_case = true;
  const name_entry *known = folder ? name_map_find(&setting->folders, folder) : NULL;
  *traits = known ? known->value : 0;
  if (known || !folder) return true;
  found_file weapons = {0}, config = {0};
  dodo_edition detected = DODO_AUTO;
  dodo_options where = {.data = &folder, .data_count = 1};
  bool ok = search_file(&where, WEAPON_DAT, &weapons, error) &&
            weapons_detect(&weapons.file, &detected, error) &&
            search_below(&where, neighbour_of(&weapons), ADJUSTER_DAT, &config, error);
  *traits =
      detected | (weapons.file.name ? HAS_WEAPONS : 0U) | (config.file.name ? HAS_ADJUSTER : 0U);
  found_file_free(&weapons);
  found_file_free(&config);
  return can_go_on(ok, error) && name_map_set(&setting->folders, folder, *traits, error);
}

/* A path or .ide file belongs to the game of the weapon.dat nearest to it. */
static bool infer_edition(check_setting *it, const char *path, dodo_error *error) {
  uint32_t traits;
  bool ok = folder_traits(it, data_folder_of(path).text, &traits, error) &&
            (traits & HAS_WEAPONS || folder_traits(it, it->ides.folder, &traits, error));
  dodo_edition detected = (dodo_edition)(traits & EDITION_BITS);
  it->has_adjuster = traits & HAS_ADJUSTER;
  if (it->edition == DODO_AUTO && !(it->kind == PATH_FILE && detected == DODO_SA))
    it->edition = detected;
  return ok;
}

bool path_edition(const char *path, dodo_edition *edition, dodo_error *error) {
  check_setting it = {.kind = PATH_FILE, .edition = *edition};
  bool ok = *edition != DODO_AUTO || infer_edition(&it, path, error);
  *edition = it.edition;
  name_map_free(&it.folders);
  return ok;
}

/* Works out the kind of a file whose name no game uses, such as weapon_old.dat or mine.txt. Once
 * weapon rows are ruled out, a line that starts with three numbers makes it a path. */
static bool guess_kind(const dodo_file *file, file_kind *kind, dodo_error *error) {
  dodo_edition detected;
  if (!weapons_detect(file, &detected, error)) return false;
  const char *name = file_base_name(file->name);
  if (name_starts_with(name, "flight")) *kind = PATH_FILE;
  if (name_starts_with(name, "gtasa_weapon")) *kind = ADJUSTER_FILE;
  if (name_starts_with(name, "weapon") || detected != DODO_AUTO) *kind = WEAPONS_FILE;
  if (*kind != OTHER_FILE) return true;
  text_reader in;
  const word *words = in.line.words;
  if (!text_open(&in, file, &(reading){0}, error) && error->status == DODO_BAD_DATA)
    error_append(error, "; to check a compiled script, end its name in .scm or .cs");
  while (!in.refused && *kind == OTHER_FILE && text_next(&in)) {
    if (ide_opens_section(&in.line)) *kind = IDE_FILE;
    if (in.line.count >= 3 && word_is_number(words[0]) && word_is_number(words[1]) &&
        word_is_number(words[2]))
      *kind = PATH_FILE;
  }
  if (!text_close(&in)) return false;
  return *kind != OTHER_FILE ||
         FAIL_AT(error, file->name, 0, DODO_BAD_DATA,
                 "holds no path nodes, weapon rows or .ide sections; name a flight*.dat, "
                 "weapon.dat or .ide file (check also takes .scm, .cs and .sasm)");
}

static bool identify(const found_file *file, check_setting *it, dodo_error *error) {
  it->kind = file_kind_by_name(file->file.name);
  it->edition = it->options.game;
  it->has_adjuster = false;
  it->ides.is_named = true;
  if (it->kind == OTHER_FILE && !guess_kind(&file->file, &it->kind, error)) return false;
  if (file->origin != FROM_DISK || (it->kind != PATH_FILE && it->kind != IDE_FILE)) return true;
  return infer_edition(it, file->file.name, error);
}

/* Reads the file for its findings or its mends alone. */
static bool scan(const check_setting *it, const found_file *file, reading how, dodo_error *error) {
  how.edition = it->edition;
  if (it->kind == WEAPONS_FILE) {
    weapon_table *table = weapons_load_file(&it->options, &it->ides, file, &how, error);
    bool ok = table || error->status == DODO_BAD_DATA;
    dodo_free_weapons(table);
    return ok;
  }
  flight_path path = {0};
  model_list models = {.has_adjuster = it->has_adjuster};
  bool ok = it->kind != IDE_FILE || ide_read(&file->file, &how, &models, error);
  if (it->kind == ADJUSTER_FILE) ok = adjuster_read(&file->file, &how, &models, error);
  if (it->kind == PATH_FILE) ok = path_read(&file->file, &how, &path, error);
  if (it->kind == PATH_FILE && ok && how.found)
    route_check(&path, it->edition, &it->options, how.found);
  path_free(&path);
  models_free(&models);
  return can_go_on(ok, error);
}

bool check_file(const found_file *file, check_setting *setting, diagnostics *found,
                dodo_error *error) {
  size_t first = found->count;
  if (!identify(file, setting, error) ||
      !scan(setting, file, (reading){.found = found, .thorough = true}, error))
    return false;
  if (found->count > first)
    qsort(found->items + first, found->count - first, sizeof *found->items, findings_compare);
  return !found->failed || FAIL_MEMORY(error);
}

bool fix_file(const found_file *file, check_setting *setting, found_file *copy, dodo_error *error) {
  *copy = (found_file){file->file, file->origin};
  bool ok = text_decode(&file->file, &copy->bytes, error) && identify(file, setting, error);
  bool is_settled = false;
  for (int pass = 0; ok && !is_settled && pass < MAX_MENDING_PASSES; pass++) {
    buffer text = {0};
    ok = scan(setting, copy, (reading){.mended = &text}, error) && buffer_ok(&text, error);
    dodo_file mended = {file->file.name, buffer_string(&text), text.size};
    is_settled = has_same_bytes(&mended, &copy->file);
    found_file_free(copy);
    *copy = (found_file){mended, file->origin, .bytes = text};
  }
  return ok;
}

/* Refuses to mend a file with no data, which is most likely the wrong file, and one that is past a
 * limit and so was not read whole. */
static bool holds_data(const diagnostics *found, dodo_error *error) {
  static const char *const rules[] = {"no-nodes",    "no-weapon-rows", "wrong-game",
                                      "no-sections", "too-many-rows",  "too-many-nodes",
                                      NULL};
  for (size_t i = 0; i < found->count; i++)
    if (name_index(rules, found->items[i].rule) >= 0) return diagnostics_clean(found, i, error);
  return true;
}

dodo_file *dodo_fix(const char *path, const dodo_options *options, const dodo_reporter *before,
                    const dodo_reporter *after, bool *changed, dodo_error *error) {
  CHECK_GIVEN(error, path);
  check_setting setting = {0};
  found_file file = {0}, copy = {0};
  diagnostics had = {0}, left = {0};
  bool ok = search_take_options(options, &setting.options, error) &&
            search_named(&setting.options, path, &file, error) &&
            check_file(&file, &setting, &had, error) && holds_data(&had, error) &&
            fix_file(&file, &setting, &copy, error) && check_file(&copy, &setting, &left, error) &&
            diagnostics_report(&had, before, error) && diagnostics_report(&left, after, error);
  if (ok && changed) *changed = !has_same_bytes(&copy.file, &file.file);
  dodo_file *result = ok ? file_copy(path, copy.file.bytes, copy.file.size, error) : NULL;
  diagnostics_free(&had);
  diagnostics_free(&left);
  found_file_free(&copy);
  found_file_free(&file);
  name_map_free(&setting.folders);
  return result;
}
