/* Finds data files where the games and their modders keep them, in any letter case. */
#ifndef DODO_DATA_SEARCH_H
#define DODO_DATA_SEARCH_H

#include "runtime/base/folder.h"

#define SAMPLE_FOLDER "@sample"

/* All zero is empty. */
typedef struct {
  dodo_file file;
  enum { FROM_DISK, FROM_OPTION, FROM_SAMPLE } origin;
  buffer name, bytes; /* what `file` points to, where that needs storage */
} found_file;

bool found_file_read(found_file *out, const char *path, dodo_error *error);
void found_file_free(found_file *file);

/* These look in the `files` and `data` of `where`, and in the sample of its `game`. A missing
 * file is DODO_NO_FILE, and names the places tried. */
bool search_check_folders(const dodo_options *where, dodo_error *error);
bool search_file(const dodo_options *where, const char *name, found_file *out, dodo_error *error);
/* Leaves `out` empty if there is no such file beside `first`. */
bool search_beside(const dodo_options *where, const found_file *first, const char *name,
                   found_file *out, dodo_error *error);

/* Walks `inside`, such as "data/maps", if the folder has it in any letter case. */
bool search_walk_inside(const char *folder, const char *inside, const folder_visitor *visitor,
                        dodo_error *error);

#endif
