/* Checks or mends one data file of any kind. */
#ifndef DODO_CHECK_CHECK_H
#define DODO_CHECK_CHECK_H

#include "runtime/data/armoury.h"

typedef enum { OTHER_FILE, PATH_FILE, WEAPONS_FILE, IDE_FILE, ADJUSTER_FILE } file_kind;

file_kind file_kind_by_name(const char *path);

/* What a file is judged by. */
typedef struct {
  dodo_options options; /* game, ground and data */
  const char *const *ide_paths;
  size_t ide_count;
  const char *folder; /* the game or mod folder that the file is part of, or NULL */
} check_setting;

/* Adds the findings in the order of their lines. A malformed file is a finding, not a failure.
 * A file whose name tells nothing is known by its content, or else refused. */
bool check_file(const found_file *file, const check_setting *setting, diagnostics *found,
                dodo_error *error);

/* Replaces DODO_AUTO with the game of the weapon.dat nearest to a path file, if there is one. */
bool path_edition(const char *path, dodo_edition *edition, dodo_error *error);

/* Fills an empty buffer with a copy that is mended wherever the meaning is certain, and that
 * mending again would not change. Fails for a file that is not text. */
bool fix_file(const found_file *file, const check_setting *setting, buffer *out, dodo_error *error);

#endif
