/* Whole files, their names, and folders. Messages start with the path. */
#ifndef DODO_BASE_FILE_H
#define DODO_BASE_FILE_H

#include "runtime/base/platform.h"

enum { MAX_FILE_SIZE = 16 * 1024 * 1024 - 1 };

/* Fills an empty buffer. A folder, or more than MAX_FILE_SIZE bytes, is an error. */
bool file_read(const char *path, buffer *out, dodo_error *error);

/* Replaces the file in one step, or leaves it as it was. A device is written in place. */
bool file_write(const char *path, const void *bytes, size_t size, dodo_error *error);
/* The same, but first makes the folders on the way. */
bool save_file(const char *path, const void *bytes, size_t size, dodo_error *error);

/* A file in memory for a user of the library, who frees it with dodo_free_file. */
dodo_file *file_copy(const char *name, const void *bytes, size_t size, dodo_error *error);

const char *file_base_name(const char *path); /* what follows the last separator */
bool has_cleo_extension(const char *name);    /* .cs, .cm or .s */

/* An absolute `name` stands as it is. The result has nothing to check or free, and is used as in
 * `path_in(folder, name).text`. */
disk_path path_in(const char *folder, const char *name);
disk_path path_beside(const char *file, const char *name);

/* ---- folder.c: the one walk through a folder and those below it ---- */

enum { MAX_FOLDER_DEPTH = 64, MAX_FOLDER_ENTRIES = 200000 };

typedef struct {
  /* Is given each file in the order of the names, and ends the walk by failing. `kind` is
   * ENTRY_FILE, or ENTRY_MISSING for a link that leads nowhere. */
  bool (*visit)(void *user, const char *path, entry_kind kind, dodo_error *error);
  void *user;
  bool is_shallow; /* the folders below are left out */
  /* If set, is told of a folder that cannot be listed or lies too deep, and the walk goes on. */
  void (*skip)(void *user, const char *folder, const dodo_error *error);
} folder_visitor;

/* Passes over names that start with a dot, and over links to folders, which may lead in a circle
 * or out to the whole disk. The folder "" is the current one, and gives paths without "./". */
bool folder_walk(const char *folder, const folder_visitor *visitor, dodo_error *error);

#endif
