/* The one walk through a folder and those below it. */
#ifndef DODO_BASE_FOLDER_H
#define DODO_BASE_FOLDER_H

#include "runtime/base/platform.h"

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
