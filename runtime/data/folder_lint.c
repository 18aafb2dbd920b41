/* Warns of data folders in which a file is misnamed, or lies where it will not be read. */
#include "runtime/base/file.h"
#include "runtime/base/names.h"
#include "runtime/base/number.h"
#include "runtime/base/words.h"
#include "runtime/data/game_text.h"
#include "runtime/data/search.h"

#include <string.h>

/* A folder that holds data may be a whole project, so only so many of its files are looked at. */
enum { MAX_FILES_SEARCHED = 5000 };

typedef struct {
  const dodo_options *where;
  size_t folder_size, searched;
  bool has[DATA_NAMES], has_any;
  bool is_paths_folder;        /* the folder in hand is searched for paths alone */
  buffer misnamed[DATA_NAMES]; /* a file that may be meant for that name */
  buffer deeper[DATA_NAMES];   /* a file of that name which lies where it is not read */
  buffer misplaced;            /* a data file that lies too deep, or else an archive */
  bool misplaced_is_archive;
} folder_contents;

/* The data file that "flight3.dat.txt", "flight3 (1).dat" or "flight_3.dat" is meant for, or -1. */
static int meant_name(const char *name) {
  const char *dot = strchr(name, '.');
  if (dot && !name_ends_with(name, ".txt") && !name_ends_with(name, ".csv") &&
      !(strlen(dot) >= 4 && word_is((word){dot, 4}, ".dat")))
    return -1;
  suggestion nearest = {name};
  int meant = -1;
  for (int i = 0; i < DATA_NAMES; i++) {
    size_t stem = strcspn(data_names[i], ".");
    size_t same = 0;
    while (same < stem && name_lower(name[same]) == data_names[i][same]) same++;
    if (same == stem && !is_digit(name[stem])) meant = i;
    suggestion_offer(&nearest, data_names[i]);
  }
  return nearest.best && nearest.distance <= 1 ? name_index(data_names, nearest.best) : meant;
}

static bool note_file(void *user, const char *path, entry_kind kind, dodo_error *error) {
  folder_contents *seen = user;
  const char *name = file_base_name(path);
  int index = name_index(data_names, name);
  bool is_read = !seen->is_paths_folder || path_number(name);
  if (kind == ENTRY_FILE && is_read && file_kind_by_name(name) != OTHER_FILE) {
    seen->has_any = true;
    if (index >= 0) seen->has[index] = true;
    return true;
  }
  index = index < 0 ? meant_name(name) : -1;
  if (index < 0 || seen->misnamed[index].size) return true;
  buffer_text(&seen->misnamed[index], path);
  return buffer_ok(&seen->misnamed[index], error);
}

static bool note_ide_or_text(void *user, const char *path, entry_kind kind, dodo_error *error) {
  (void)error;
  ((folder_contents *)user)->has_any |=
      kind == ENTRY_FILE && (file_kind_by_name(path) == IDE_FILE || is_text_file(path));
  return true;
}

/* A visitor can end a walk only by failing, so this fails, with DODO_OK, at the first data file. */
static bool note_misplaced(void *user, const char *path, entry_kind kind, dodo_error *error) {
  folder_contents *seen = user;
  bool is_data = file_kind_by_name(path) != OTHER_FILE || meant_name(file_base_name(path)) >= 0;
  bool is_archive =
      name_ends_with(path, ".zip") || name_ends_with(path, ".rar") || name_ends_with(path, ".7z");
  if (kind != ENTRY_FILE || !(is_data || (is_archive && !seen->misplaced.size))) return true;
  buffer_clear(&seen->misplaced);
  buffer_text(&seen->misplaced, path);
  seen->misplaced_is_archive = !is_data;
  return !is_data || FAIL(error, DODO_OK, "found");
}

/* A folder below the one in hand may be a data folder itself. */
static bool is_in_inner_folder(const folder_contents *seen, const char *path) {
  for (size_t i = 0; i < seen->where->data_count; i++) {
    const char *other = seen->where->data[i];
    size_t size = strlen(other);
    if (size > seen->folder_size && !strncmp(path, other, size)) return true;
  }
  return false;
}

static bool note_deeper(void *user, const char *path, entry_kind kind, dodo_error *error) {
  folder_contents *seen = user;
  int index = kind == ENTRY_FILE ? name_index(data_names, file_base_name(path)) : -1;
  if (index >= 0 && !seen->has[index] && !seen->deeper[index].size &&
      !is_in_inner_folder(seen, path)) {
    buffer_text(&seen->deeper[index], path);
    if (!buffer_ok(&seen->deeper[index], error)) return false;
  }
  return ++seen->searched < MAX_FILES_SEARCHED || FAIL(error, DODO_OK, "enough");
}

/* A folder that cannot be listed is reported when a file is looked for in it. */
static void skip_unlisted(void *user, const char *folder, const dodo_error *error) {
  (void)folder;
  ((folder_contents *)user)->misplaced.failed |= error->status == DODO_NO_MEMORY;
}

static bool scan_folder(const char *folder, folder_contents *seen, dodo_error *error) {
  folder_visitor visitor = {note_file, seen, .is_shallow = true, .skip = skip_unlisted};
  bool ok = true;
  for (const char *const *place = data_places; ok && *place; place++) {
    seen->is_paths_folder = name_ends_with(*place, "paths/");
    ok = search_walk_inside(folder, *place, &visitor, error);
  }
  /* A mod may hold nothing but texts, or .ide files, which are read from below its maps folder too.
   */
  folder_visitor maps = {note_ide_or_text, seen, .skip = skip_unlisted};
  if (ok && !seen->has_any)
    ok = search_walk_inside(folder, "data/maps", &maps, error) &&
         search_walk_inside(folder, "maps", &maps, error) &&
         texts_walk(folder, &(folder_visitor){note_ide_or_text, seen, true, skip_unlisted}, error);
  folder_visitor below = {seen->has_any ? note_deeper : note_misplaced, seen,
                          .skip = skip_unlisted};
  ok = ok && folder_walk(folder, &below, error);
  return (ok || error->status != DODO_NO_MEMORY) && buffer_ok(&seen->misplaced, error);
}

/* If the option `files` is given too, an empty folder gets no warning: naming one is how a user
 * keeps the sample from being used. */
static void warn_of_folder(const char *folder, const folder_contents *seen, bool has_files,
                           diagnostics *found) {
  const char *misplaced = buffer_string(&seen->misplaced);
  bool has_misnamed = false;
  for (int i = 0; i < DATA_NAMES; i++) {
    if (seen->deeper[i].size)
      diagnose(
          found, folder, 0, false, "misplaced-file",
          "this data folder has no %s where the games keep it, so %s is not read; move it, or name its folder too",
          data_names[i], seen->deeper[i].bytes);
    if (seen->has[i] || !seen->misnamed[i].size) continue;
    has_misnamed = true;
    diagnose(found, folder, 0, false, seen->has_any ? "misnamed-file" : "no-data-files",
             "this data folder has no %s%s; rename %s if it is meant for that", data_names[i],
             seen->has_any ? "" : ", nor any other data file", seen->misnamed[i].bytes);
  }
  if (seen->has_any || has_misnamed || (has_files && !*misplaced)) return;
  if (!*misplaced)
    diagnose(found, folder, 0, false, "no-data-files",
             "this data folder holds no flight*.dat, weapon.dat or .ide file, so nothing is read "
             "from it");
  else
    diagnose(found, folder, 0, false, "no-data-files",
             "this data folder holds no data file where the games keep them, so nothing is read "
             "from it; the nearest is %s, so %s",
             misplaced,
             seen->misplaced_is_archive ? "unpack that" : "name the folder that holds it");
}

bool search_warn_of_folders(const dodo_options *where, diagnostics *found, dodo_error *error) {
  bool ok = true;
  for (size_t i = 0; ok && i < where->data_count; i++) {
    if (!strcmp(where->data[i], DODO_SAMPLE)) continue;
    folder_contents seen = {where, strlen(where->data[i])};
    ok = scan_folder(where->data[i], &seen, error);
    if (ok) warn_of_folder(where->data[i], &seen, where->file_count > 0, found);
    for (int j = 0; j < DATA_NAMES; j++) {
      buffer_free(&seen.misnamed[j]);
      buffer_free(&seen.deeper[j]);
    }
    buffer_free(&seen.misplaced);
  }
  return ok && (!found->failed || FAIL_MEMORY(error));
}
