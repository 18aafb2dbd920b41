#include "runtime/data/search.h"

const char *const data_names[DATA_NAMES + 1] = {
    "flight.dat", "flight2.dat", "flight3.dat", "flight4.dat", WEAPON_DAT, ADJUSTER_DAT, NULL};

const char *const data_places[] = {"data/paths/", "paths/", "data/", "", NULL};

const char *dodo_data_name(int index) {
  return index >= 0 && index < DATA_NAMES ? data_names[index] : NULL;
}

const dodo_file *dodo_sample_files(void) {
  return sample_files;
}

file_kind file_kind_by_name(const char *path) {
  if (path_number(path)) return PATH_FILE;
  if (name_equal(file_base_name(path), WEAPON_DAT)) return WEAPONS_FILE;
  if (name_equal(file_base_name(path), ADJUSTER_DAT)) return ADJUSTER_FILE;
  return name_ends_with(path, ".ide") ? IDE_FILE : OTHER_FILE;
}

int path_number(const char *file) {
  int number = name_index(data_names, file_base_name(file)) + 1;
  return number <= PATH_FILES ? number : 0;
}

bool found_file_read(found_file *out, const char *path, dodo_error *error) {
  buffer_text(&out->name, path);
  bool ok = buffer_ok(&out->name, error) && file_read(path, &out->bytes, error);
  out->file = (dodo_file){out->name.bytes, buffer_string(&out->bytes), out->bytes.size};
  if (!ok) found_file_free(out);
  return ok;
}

void found_file_free(found_file *file) {
  buffer_free(&file->name);
  buffer_free(&file->bytes);
  *file = (found_file){0};
}

static bool check_folder(const char *folder, dodo_error *error) {
  entry_kind kind = strcmp(folder, DODO_SAMPLE) ? platform_kind(folder) : ENTRY_FOLDER;
  if (kind == ENTRY_FOLDER) return true;
  error_set(error, DODO_NO_FILE, "%s", kind == ENTRY_MISSING ? "no such folder" : "not a folder");
  if (kind == ENTRY_MISSING) platform_explain_backslash(folder, error);
  error_append(error, "; data is a game folder, its data folder, or \"" DODO_SAMPLE "\"");
  error_at_line(error, folder, 0);
  return false;
}

bool search_take_options(const dodo_options *given, dodo_options *where, dodo_error *error) {
  *where = given ? *given : (dodo_options){.ground = DEFAULT_GROUND};
  if ((unsigned)where->game > DODO_SA)
    return FAIL(error, DODO_MISUSE, "game must be gta3, vc or sa");
  for (size_t i = 0; i < where->define_count; i++)
    if (!where->defines || !where->defines[i])
      return FAIL(error, DODO_MISUSE, "entry %zu of the option 'defines' is NULL", i);
  if ((where->data_count && !where->data) || (where->file_count && !where->files))
    return FAIL(error, DODO_MISUSE, "the option 'data' or 'files' has a count but no list");
  for (size_t i = 0; i < where->data_count; i++) {
    if (!where->data[i] || !*where->data[i])
      return FAIL(error, DODO_MISUSE, "folder %zu of the option 'data' has no name", i + 1);
    if (!check_folder(where->data[i], error)) return false;
  }
  for (size_t i = 0; i < where->file_count; i++) {
    const dodo_file *file = &where->files[i];
    if (!file->name || (file->size && !file->bytes))
      return FAIL(error, DODO_MISUSE, "entry %zu of the option 'files' is incomplete", i + 1);
    if (file->size > MAX_FILE_SIZE)
      return FAIL_AT(error, file->name, 0, DODO_BAD_DATA, "too large: the limit is %d bytes",
                     MAX_FILE_SIZE);
  }
  return true;
}

bool search_named(const dodo_options *where, const char *path, found_file *out, dodo_error *error) {
  for (size_t i = 0; i < where->file_count; i++) {
    if (strcmp(where->files[i].name, path) != 0) continue;
    *out = (found_file){where->files[i], FROM_OPTION};
    return true;
  }
  return found_file_read(out, path, error);
}

/* Moves `path` down to `inside`, such as "data/paths", and spells each step as it is on the disk.
 * `found` says whether it is there. A folder that cannot be listed has nothing in it. */
static bool descend(disk_path *path, const char *inside, bool *found, dodo_error *error) {
  for (*found = true; *found && *inside; inside += *inside == '/') {
    size_t size = strcspn(inside, "/");
    phrase name = phrase_of("%.*s", (int)size, inside);
    inside += size;
    const char *spelling = name.text;
    name_map list = {0};
    *found = platform_kind(path_in(path->text, name.text).text) != ENTRY_MISSING;
    if (!can_go_on(*found || platform_list(*path->text ? path->text : ".", &list, error), error))
      return false;
    for (size_t i = 0; !*found && i < list.count; i++) {
      spelling = list.entries[i].name;
      *found = name_equal(spelling, name.text);
    }
    *path = path_in(path->text, spelling);
    name_map_free(&list);
  }
  return true;
}

static void find_in_option(const dodo_options *where, const char *name, found_file *out) {
  for (size_t i = 0; i < where->file_count && !out->file.name; i++)
    if (name_equal(file_base_name(where->files[i].name), name))
      *out = (found_file){where->files[i], FROM_OPTION};
}

static bool find_in_sample(const dodo_options *where, const char *name, found_file *out,
                           dodo_error *error) {
  const char *game = edition_name(where->game);
  for (const dodo_file *file = sample_files; file->name; file++) {
    if (!name_starts_with(file->name, game) || !name_ends_with(file->name, name)) continue;
    buffer_text(&out->name, path_in(DODO_SAMPLE, file->name).text);
    out->file = (dodo_file){out->name.bytes, file->bytes, file->size};
    out->origin = FROM_SAMPLE;
    break;
  }
  return buffer_ok(&out->name, error);
}

/* Where in a folder a file of this name may be, ending with NULL. Only paths lie in "paths". */
static const char *const *places_for(const char *name) {
  return path_number(name) ? data_places : data_places + 2;
}

static bool fail_missing(const dodo_options *where, const char *name, dodo_error *error) {
  const char *separator = "";
  bool ends_with_sample = false;
  error_set(error, DODO_NO_FILE, "not found; tried ");
  error_at_line(error, name, 0);
  if (where->file_count) error_append(error, "the option 'files', ");
  for (size_t i = 0; i < where->data_count; i++, separator = ", ") {
    ends_with_sample = !strcmp(where->data[i], DODO_SAMPLE);
    if (ends_with_sample)
      error_append(error, "%s" DODO_SAMPLE "/%s", separator, edition_name(where->game));
    else
      for (const char *const *place = places_for(name); *place; place++, separator = ", ")
        error_append(error, "%s%s%s", separator, path_in(where->data[i], *place).text, name);
  }
  if (!ends_with_sample)
    error_append(error,
                 "; to fall back on the sample, add " DODO_SAMPLE " as the last data folder");
  return false;
}

static bool find_in_folder(const char *folder, const char *name, found_file *out,
                           dodo_error *error) {
  for (const char *const *place = places_for(name); *place; place++) {
    disk_path path = path_in("", folder);
    bool found;
    if (!descend(&path, path_in(*place, name).text, &found, error)) return false;
    if (found) return found_file_read(out, path.text, error);
  }
  return true;
}

bool search_file(const dodo_options *where, const char *name, found_file *out, dodo_error *error) {
  bool ok = true;
  find_in_option(where, name, out);
  for (size_t i = 0; ok && i < where->data_count && !out->file.name; i++)
    ok = strcmp(where->data[i], DODO_SAMPLE) ? find_in_folder(where->data[i], name, out, error)
                                             : find_in_sample(where, name, out, error);
  return ok && (out->file.name || fail_missing(where, name, error));
}

bool search_below(const dodo_options *where, const char *neighbour, const char *path,
                  found_file *out, dodo_error *error) {
  find_in_option(where, path, out);
  if (out->file.name || !neighbour) return true;
  disk_path full = path_beside(neighbour, "");
  bool found;
  if (!descend(&full, path, &found, error)) return false;
  return !found || platform_kind(full.text) != ENTRY_FILE || found_file_read(out, full.text, error);
}

bool search_walk_inside(const char *folder, const char *inside, const folder_visitor *visitor,
                        dodo_error *error) {
  disk_path path = path_in("", folder);
  bool found;
  if (!descend(&path, inside, &found, error)) return false;
  return !found || platform_kind(path.text) != ENTRY_FOLDER ||
         folder_walk(path.text, visitor, error);
}

/* Whether the folder has a data folder like a game's or a mod's. */
static bool has_game_layout(disk_path folder, bool *found, dodo_error *error) {
  static const char *const signs[] = {"paths", WEAPON_DAT, "main.scm"};
  bool has_data, ok = descend(&folder, "data", &has_data, error);
  *found = false;
  for (size_t i = 0; ok && has_data && !*found && i < COUNT(signs); i++) {
    disk_path path = folder;
    ok = descend(&path, signs[i], found, error);
  }
  return ok;
}

bool search_script_folders(const char *script, script_folders *out, dodo_options *where,
                           dodo_error *error) {
  disk_path folder = path_beside(script, "");
  buffer *names = &out->names;
  buffer_free(names);
  bool ok = true, is_wanted = true;
  for (int level = 0; ok && level < MAX_SCRIPT_FOLDERS; level++) {
    const char *name = *folder.text ? folder.text : ".";
    ok = !level || has_game_layout(folder, &is_wanted, error);
    if (is_wanted) buffer_add(names, name, strlen(name) + 1);
    folder = path_in(folder.text, "../");
  }
  if (!ok || !buffer_ok(names, error)) return false;
  where->data = out->list;
  where->data_count = 0;
  for (size_t at = 0; at < names->size; at += strlen(names->bytes + at) + 1)
    out->list[where->data_count++] = names->bytes + at;
  return true;
}
