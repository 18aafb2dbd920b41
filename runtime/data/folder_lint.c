/* Warns of data folders in which a file is misnamed, or lies where it will not be read. */
#include "runtime/data/game_text.h"
#include "runtime/data/search.h"

/* A folder that holds data may be a whole project, so only so many of its files are looked at. */
enum { MAX_FILES_SEARCHED = 5000, SHOWN_PATH_SIZE = 800 };

typedef struct {
  const dodo_options *where;
  const char *folder;
  diagnostics *found;
  size_t searched;
  bool has[DATA_NAMES], has_any;
  bool is_paths_folder;                       /* the folder in hand is searched for paths alone */
  char misnamed[DATA_NAMES][SHOWN_PATH_SIZE]; /* a file that may be meant for that name */
  char nearest[SHOWN_PATH_SIZE];              /* a data file that lies too deep, or an archive */
} folder_contents;

#define WARN_OF_FOLDER(seen, ...) diagnose((seen)->found, (seen)->folder, 0, false, __VA_ARGS__)

/* The data file that "flight3.dat.txt", "flight3 (1).dat" or "flight_3.dat" is meant for, or -1. */
static int meant_name(const char *name) {
  const char *dot = strchr(name, '.');
  if (dot && !name_ends_with(name, ".txt") && !name_ends_with(name, ".csv") &&
      !name_starts_with(dot, ".dat"))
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

static bool note_file(void *user, const char *path, entry_kind kind, UNUSED dodo_error *error) {
  folder_contents *seen = user;
  const char *name = file_base_name(path);
  int index = name_index(data_names, name), meant = -1;
  bool is_read = !seen->is_paths_folder || path_number(name);
  if (kind == ENTRY_FILE && is_read && file_kind_by_name(name) != OTHER_FILE) {
    seen->has_any = true;
    if (index >= 0) seen->has[index] = true;
  } else if (index < 0) {
    meant = meant_name(name);
  }
  if (meant >= 0 && !*seen->misnamed[meant]) SET_TEXT(seen->misnamed[meant], path);
  return true;
}

static bool note_ide_or_text(void *user, const char *path, entry_kind kind,
                             UNUSED dodo_error *error) {
  ((folder_contents *)user)->has_any |=
      kind == ENTRY_FILE && (file_kind_by_name(path) == IDE_FILE || is_text_file(path));
  return true;
}

static bool is_archive(const char *path) {
  return name_ends_with(path, ".zip") || name_ends_with(path, ".rar") ||
         name_ends_with(path, ".7z");
}

/* A visitor can end a walk only by failing, so this fails, with DODO_OK, at the first data file. */
static bool note_nearest(void *user, const char *path, entry_kind kind, dodo_error *error) {
  folder_contents *seen = user;
  if (kind != ENTRY_FILE) return true;
  bool is_data = file_kind_by_name(path) != OTHER_FILE || meant_name(file_base_name(path)) >= 0;
  if (is_data || (is_archive(path) && !*seen->nearest)) SET_TEXT(seen->nearest, path);
  return !is_data || FAIL(error, DODO_OK, "found");
}

/* A folder below the one in hand may be a data folder itself. */
static bool is_in_inner_folder(const folder_contents *seen, const char *path) {
  for (size_t i = 0; i < seen->where->data_count; i++) {
    const char *other = seen->where->data[i];
    if (strlen(other) > strlen(seen->folder) && !strncmp(path, other, strlen(other))) return true;
  }
  return false;
}

static bool warn_if_misplaced(void *user, const char *path, entry_kind kind, dodo_error *error) {
  folder_contents *seen = user;
  int index = kind == ENTRY_FILE ? name_index(data_names, file_base_name(path)) : -1;
  if (index >= 0 && !seen->has[index] && !is_in_inner_folder(seen, path)) {
    seen->has[index] = true;
    WARN_OF_FOLDER(seen, "misplaced-file",
                   "this data folder has no %s where the games keep it, so %s is not read; move "
                   "it, or name its folder too",
                   data_names[index], path);
  }
  return ++seen->searched < MAX_FILES_SEARCHED || FAIL(error, DODO_OK, "enough");
}

/* A folder that cannot be listed is reported when a file is looked for in it. */
static void skip_unlisted(void *user, UNUSED const char *folder, const dodo_error *error) {
  ((folder_contents *)user)->found->failed |= error->status == DODO_NO_MEMORY;
}

/* Looks where dodo reads files from. A mod may hold nothing but texts or .ide files. */
static bool note_usual_places(folder_contents *seen, dodo_error *error) {
  folder_visitor files = {note_file, seen, .is_shallow = true, .skip = skip_unlisted};
  folder_visitor texts = {note_ide_or_text, seen, .is_shallow = true, .skip = skip_unlisted};
  folder_visitor maps = {note_ide_or_text, seen, .skip = skip_unlisted};
  for (const char *const *place = data_places; *place; place++) {
    seen->is_paths_folder = name_ends_with(*place, "paths/");
    if (!search_walk_inside(seen->folder, *place, &files, error)) return false;
  }
  return seen->has_any || (search_walk_inside(seen->folder, "data/maps", &maps, error) &&
                           search_walk_inside(seen->folder, "maps", &maps, error) &&
                           texts_walk(seen->folder, &texts, error));
}

static bool warn_of_folder(folder_contents *seen, dodo_error *error) {
  if (!can_go_on(note_usual_places(seen, error), error)) return false;
  bool has_misnamed = false;
  for (int i = 0; i < DATA_NAMES; i++) {
    if (seen->has[i] || !*seen->misnamed[i]) continue;
    has_misnamed = true;
    WARN_OF_FOLDER(seen, seen->has_any ? "misnamed-file" : "no-data-files",
                   "this data folder has no %s%s; rename %s if it is meant for that", data_names[i],
                   seen->has_any ? "" : ", nor any other data file", seen->misnamed[i]);
  }
  if (has_misnamed && !seen->has_any) return true;
  folder_visitor below = {seen->has_any ? warn_if_misplaced : note_nearest, seen,
                          .skip = skip_unlisted};
  if (!can_go_on(folder_walk(seen->folder, &below, error), error)) return false;
  /* If the option `files` is given too, an empty folder gets no warning: naming one is how a user
   * keeps the sample from being used. */
  if (*seen->nearest)
    WARN_OF_FOLDER(seen, "no-data-files",
                   "this data folder holds no data file where the games keep them, so nothing is "
                   "read from it; the nearest is %s, so %s",
                   seen->nearest,
                   is_archive(seen->nearest) ? "unpack that" : "name the folder that holds it");
  else if (!seen->has_any && !seen->where->file_count)
    WARN_OF_FOLDER(seen, "no-data-files",
                   "this data folder holds no flight*.dat, weapon.dat or .ide file, so nothing is "
                   "read from it");
  return true;
}

bool search_warn_of_folders(const dodo_options *where, const dodo_reporter *to, dodo_error *error) {
  diagnostics found = {0};
  bool ok = true;
  for (size_t i = 0; ok && i < where->data_count; i++)
    ok = !strcmp(where->data[i], DODO_SAMPLE) ||
         warn_of_folder(&(folder_contents){where, where->data[i], &found}, error);
  ok = ok && diagnostics_report(&found, to, error);
  diagnostics_free(&found);
  return ok;
}
