#include "runtime/data/search.h"

#include "runtime/base/edition.h"
#include "runtime/base/file.h"
#include "runtime/base/names.h"

#include <string.h>

const char *const data_names[DATA_NAMES + 1] = {
    "flight.dat", "flight2.dat", "flight3.dat", "flight4.dat", WEAPON_DAT, ADJUSTER_DAT, NULL};
static const file_kind data_kinds[] = {PATH_FILE, PATH_FILE,    PATH_FILE,
                                       PATH_FILE, WEAPONS_FILE, ADJUSTER_FILE};

const char *const data_places[] = {"data/paths/", "paths/", "data/", "", NULL};

const char *dodo_data_name(int index) {
  return index >= 0 && index < DATA_NAMES ? data_names[index] : NULL;
}

const dodo_file *dodo_sample_files(void) {
  return sample_files;
}

file_kind file_kind_by_name(const char *path) {
  int index = name_index(data_names, file_base_name(path));
  if (index >= 0) return data_kinds[index];
  return name_ends_with(path, ".ide") ? IDE_FILE : OTHER_FILE;
}

int path_number(const char *file) {
  int index = name_index(data_names, file_base_name(file));
  return index >= 0 && data_kinds[index] == PATH_FILE ? index + 1 : 0;
}

const char *path_file_name(int number) {
  return data_names[number - 1];
}

bool found_file_read(found_file *out, const char *path, dodo_error *error) {
  buffer_text(&out->name, path);
  if (!buffer_ok(&out->name, error) || !file_read(path, &out->bytes, error)) return false;
  out->file = (dodo_file){out->name.bytes, buffer_string(&out->bytes), out->bytes.size};
  return true;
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

bool search_check_folders(const dodo_options *where, dodo_error *error) {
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

/* Moves `path` down to its entry of this name, spelt as it is on the disk. If there is none,
 * `found` becomes false. A folder that cannot be listed has none. */
static bool descend(buffer *path, const char *name, bool *found, dodo_error *error) {
  buffer next = {0};
  folder_list list = {0};
  const char *folder = buffer_string(path);
  bool ok = true;
  file_join(&next, folder, name);
  *found = !next.failed && platform_kind(next.bytes) != ENTRY_MISSING;
  if (!*found && !platform_list(*folder ? folder : ".", &list, error))
    ok = error->status != DODO_NO_MEMORY;
  for (size_t i = 0; !*found && i < list.count; i++) {
    if (!name_equal(list.names[i], name)) continue;
    buffer_clear(&next);
    file_join(&next, folder, list.names[i]);
    *found = true;
  }
  folder_list_free(&list);
  ok = ok && buffer_ok(path, error) && buffer_ok(&next, error);
  buffer_free(path);
  *path = next;
  return ok;
}

/* The same for each folder of `place`, which is like "data/paths/". */
static bool descend_all(buffer *path, const char *place, bool *found, dodo_error *error) {
  *found = true;
  while (*found && *place) {
    char name[256];
    size_t size = strcspn(place, "/");
    snprintf(name, sizeof name, "%.*s", (int)size, place);
    if (!descend(path, name, found, error)) return false;
    place += size + (place[size] == '/');
  }
  return buffer_ok(path, error);
}

static bool read_if_there(const char *folder, const char *place, const char *name, found_file *out,
                          dodo_error *error) {
  buffer path = {0};
  bool found;
  buffer_text(&path, folder);
  bool ok = descend_all(&path, place, &found, error) &&
            (!found || descend(&path, name, &found, error)) &&
            (!found || found_file_read(out, path.bytes, error));
  buffer_free(&path);
  return ok;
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
    if (strncmp(file->name, game, strlen(game)) != 0 || !name_ends_with(file->name, name)) continue;
    buffer_text(&out->name, DODO_SAMPLE "/");
    buffer_text(&out->name, file->name);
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
  error_set(error, DODO_NO_FILE, "not found; tried ");
  error_at_line(error, name, 0);
  if (where->file_count) error_append(error, "the option 'files', ");
  for (size_t i = 0; i < where->data_count; i++, separator = ", ") {
    const char *folder = where->data[i];
    if (!strcmp(folder, DODO_SAMPLE)) {
      error_append(error, "%s" DODO_SAMPLE "/%s", separator, edition_name(where->game));
      continue;
    }
    const char *slash = *file_base_name(folder) ? "/" : "";
    for (const char *const *place = places_for(name); *place; place++, separator = ", ")
      error_append(error, "%s%s%s%s%s", separator, folder, slash, *place, name);
  }
  if (strcmp(where->data[where->data_count - 1], DODO_SAMPLE) != 0)
    error_append(error,
                 "; to fall back on the sample, add " DODO_SAMPLE " as the last data folder");
  return false;
}

bool search_file(const dodo_options *where, const char *name, found_file *out, dodo_error *error) {
  find_in_option(where, name, out);
  for (size_t i = 0; i < where->data_count && !out->file.name; i++) {
    if (!strcmp(where->data[i], DODO_SAMPLE)) {
      if (!find_in_sample(where, name, out, error)) return false;
      continue;
    }
    for (const char *const *place = places_for(name); *place && !out->file.name; place++)
      if (!read_if_there(where->data[i], *place, name, out, error)) return false;
  }
  return out->file.name || fail_missing(where, name, error);
}

bool search_below(const dodo_options *where, const char *neighbour, const char *path,
                  found_file *out, dodo_error *error) {
  find_in_option(where, path, out);
  if (out->file.name || !neighbour) return true;
  buffer full = {0};
  bool found;
  file_beside(&full, neighbour, "");
  bool ok = descend_all(&full, path, &found, error) &&
            (!found || platform_kind(buffer_string(&full)) != ENTRY_FILE ||
             found_file_read(out, full.bytes, error));
  buffer_free(&full);
  return ok;
}

bool search_walk_inside(const char *folder, const char *inside, const folder_visitor *visitor,
                        dodo_error *error) {
  buffer path = {0};
  bool found;
  buffer_text(&path, folder);
  bool ok = descend_all(&path, inside, &found, error);
  if (ok && found && platform_kind(path.bytes) == ENTRY_FOLDER)
    ok = folder_walk(buffer_string(&path), visitor, error);
  buffer_free(&path);
  return ok;
}

/* Whether the folder has a data folder like a game's or a mod's. */
static bool has_game_layout(const char *folder, bool *found, dodo_error *error) {
  static const char *const signs[] = {"paths", WEAPON_DAT, "main.scm"};
  buffer data = {0}, path = {0};
  bool has_data = false;
  buffer_text(&data, folder);
  bool ok = descend(&data, "data", &has_data, error);
  *found = false;
  for (size_t i = 0; ok && has_data && !*found && i < COUNT(signs); i++) {
    buffer_clear(&path);
    buffer_text(&path, data.bytes);
    ok = descend(&path, signs[i], found, error);
  }
  buffer_free(&data);
  buffer_free(&path);
  return ok;
}

bool search_script_folders(const char *script, script_folders *out, dodo_error *error) {
  buffer folder = {0}, *names = &out->names;
  file_beside(&folder, script, "");
  bool ok = true, is_wanted = true;
  for (int level = 0; ok && level < MAX_SCRIPT_FOLDERS; level++) {
    ok = buffer_ok(&folder, error) &&
         (!level || has_game_layout(buffer_string(&folder), &is_wanted, error));
    if (ok && is_wanted)
      buffer_add(names, folder.size ? folder.bytes : ".", folder.size ? folder.size + 1 : 2);
    buffer_text(&folder, "../");
  }
  buffer_free(&folder);
  ok = ok && buffer_ok(names, error);
  if (!ok) buffer_free(names);
  for (size_t at = 0; at < names->size; at += strlen(names->bytes + at) + 1)
    out->list[out->count++] = names->bytes + at;
  return ok;
}
