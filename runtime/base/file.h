/* Whole files, and their names. Messages start with the path. */
#ifndef DODO_BASE_FILE_H
#define DODO_BASE_FILE_H

#include "runtime/base/buffer.h"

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
/* Both add to `out`. An absolute `name` stands as it is. */
void file_join(buffer *out, const char *folder, const char *name);
void file_beside(buffer *out, const char *file, const char *name);

/* The same by value, with nothing to check or free: `path_in(folder, name).text`. A path that does
 * not fit is cut off, and is then still too long for the system to open. */
typedef struct {
  char text[4100];
} disk_path;

disk_path path_in(const char *folder, const char *name);
disk_path path_beside(const char *file, const char *name);

#endif
