/* Finds data files where the games and their modders keep them, in any letter case. */
#ifndef DODO_DATA_SEARCH_H
#define DODO_DATA_SEARCH_H

#include "runtime/base/base.h"

#define WEAPON_DAT "weapon.dat"
#define ADJUSTER_DAT "gtasa_weapon_config.dat"

/* The files that a game reads, and where in a folder they may be. Both lists end with NULL. */
enum { PATH_FILES = 4, DATA_NAMES = 6 };
extern const char *const data_names[DATA_NAMES + 1], *const data_places[];

typedef enum { OTHER_FILE, PATH_FILE, WEAPONS_FILE, IDE_FILE, ADJUSTER_FILE } file_kind;

/* Both go by the name alone, in any folder and letter case. */
file_kind file_kind_by_name(const char *path);
int path_number(const char *file); /* 1 for "flight.dat" to 4 for "flight4.dat"; else 0 */

/* For a step whose failure is a finding, or does not matter: only a lack of memory stops the work.
 */
static inline bool can_go_on(bool ok, const dodo_error *error) {
  return ok || error->status != DODO_NO_MEMORY;
}

/* scripts/data, compiled in. */
extern const dodo_file sample_files[];

/* All zero is empty, and a search that fails leaves it so. */
typedef struct {
  dodo_file file;
  enum { FROM_DISK, FROM_OPTION, FROM_SAMPLE } origin;
  buffer name, bytes; /* what `file` points to, where that needs storage */
} found_file;

bool found_file_read(found_file *out, const char *path, dodo_error *error);
void found_file_free(found_file *file);

enum { DEFAULT_GROUND = 10 };

/* Copies a caller's options, which may be NULL. Refuses an unknown `game`, incomplete `files` and
 * `data`, and folders that do not exist. */
bool search_take_options(const dodo_options *given, dodo_options *where, dodo_error *error);

/* Warns of each folder of `data` that holds no data file, and of a file that its folder lacks but
 * has deeper down or under nearly that name. A later folder or the sample would silently stand in.
 */
bool search_warn_of_folders(const dodo_options *where, const dodo_reporter *to, dodo_error *error);

/* The entry of `files` that has exactly this name, or else the file on the disk. */
bool search_named(const dodo_options *where, const char *path, found_file *out, dodo_error *error);
/* Looks in the `files` and `data` of `where`, and in the sample of its `game`. A missing file is
 * DODO_NO_FILE, and names the places tried. */
bool search_file(const dodo_options *where, const char *name, found_file *out, dodo_error *error);

/* The entry of `files` with this name, or else the plain file at this path, which has slashes,
 * below the folder of `neighbour` if that is not NULL. Leaves `out` empty if there is none. */
bool search_below(const dodo_options *where, const char *neighbour, const char *path,
                  found_file *out, dodo_error *error);

/* The `neighbour` for files beside one that has been found. It has neighbours only on the disk. */
static inline const char *neighbour_of(const found_file *found) {
  return found->origin == FROM_DISK ? found->file.name : NULL;
}

/* Walks `inside`, such as "data/maps", if the folder has it in any letter case. */
bool search_walk_inside(const char *folder, const char *inside, const folder_visitor *visitor,
                        dodo_error *error);

/* The folders whose data goes with a script, nearest first: the script's own, and those above it
 * that are laid out as a game or a mod is. All zero is empty. */
enum { MAX_SCRIPT_FOLDERS = 4 };
typedef struct {
  const char *list[MAX_SCRIPT_FOLDERS + 1]; /* with room for the sample after them */
  buffer names;                             /* what the list points to; the caller frees it */
} script_folders;

/* Makes them the `data` of `where`. */
bool search_script_folders(const char *script, script_folders *out, dodo_options *where,
                           dodo_error *error);

#endif
