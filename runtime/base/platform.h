/* All that differs between POSIX and Windows. Paths are UTF-8. */
#ifndef DODO_BASE_PLATFORM_H
#define DODO_BASE_PLATFORM_H

#include "runtime/base/buffer.h"
#include "runtime/base/names.h"

#include <stdio.h>

typedef enum { ENTRY_MISSING, ENTRY_FILE, ENTRY_FOLDER, ENTRY_DEVICE } entry_kind;

/* A path that does not fit is cut off, and is then still too long for the system to open. */
typedef struct {
  char text[4100];
} disk_path;

entry_kind platform_kind(const char *path); /* follows links */
FILE *platform_open(const char *path, const char *mode);
bool platform_make_folder(const char *path, dodo_error *error); /* true if it is there already */

/* Fills an empty map with the folder's names in byte order, without "." and "..". */
bool platform_list(const char *folder, name_map *list, dodo_error *error);
bool platform_is_link(const char *path);
bool platform_is_same_file(const char *a, const char *b); /* false unless both exist */
char *platform_full_path(const char *path); /* for the caller to free; or NULL, with errno set */

/* Adds a UTF-16 file to `out` as UTF-8. Half of a surrogate pair becomes U+FFFD. */
bool platform_from_utf16(const dodo_file *file, bool big_endian, buffer *out, dodo_error *error);

/* For a program's start. On Windows: the arguments in UTF-8, or NULL if there is no memory, and
 * standard streams that pass bytes unchanged. Elsewhere: `argv` itself. */
char **platform_arguments(int *argc, char **argv);
bool platform_is_terminal(FILE *stream); /* one that understands escape sequences */
/* Returns a new stream on the standard output, and sends all that is written to stdout from now
 * on, by child processes too, to stderr. NULL, with errno set, on failure. */
FILE *platform_divert_stdout(void);

/* What file.c is made of. Those that fail set errno. */
bool platform_is_separator(char c);
size_t platform_drive_size(const char *path);            /* 2 for "C:" on Windows, else 0 */
bool platform_link(const char *path, disk_path *target); /* false unless `path` is a link */
FILE *platform_create(const char *path);                 /* a new file; EEXIST if there is one */
bool platform_replace(const char *from, const char *to); /* `to` keeps its permissions */
void platform_remove(const char *path);
/* Fails with "PATH: cannot ACTION: " and what errno says. */
bool platform_fail(const char *path, const char *action, dodo_error *error);
/* For an error about a path that was not found: adds a word on its backslashes, if it has any and
 * they do not part folders on this system. */
void platform_explain_backslash(const char *path, dodo_error *error);
/* The last backslash that parts no folders, or control character such as "\a" gives; or NULL. */
const char *platform_stray_backslash(const char *path);

#endif
