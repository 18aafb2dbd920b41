/* All that differs between POSIX and Windows. Paths are UTF-8. */
#ifndef DODO_BASE_PLATFORM_H
#define DODO_BASE_PLATFORM_H

#include "runtime/base/error.h"

#include <stdio.h>

typedef enum { ENTRY_MISSING, ENTRY_FILE, ENTRY_FOLDER, ENTRY_DEVICE } entry_kind;

entry_kind platform_kind(const char *path); /* follows links */
FILE *platform_open(const char *path, const char *mode);
bool platform_make_folder(const char *path, dodo_error *error); /* true if it is there already */

typedef struct {
  char **names; /* in byte order, without "." and ".." */
  size_t count, capacity;
} folder_list;

bool platform_list(const char *folder, folder_list *list, dodo_error *error);
void folder_list_free(folder_list *list);

#endif
