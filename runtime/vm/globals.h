/* Global variables: the main script's, and those that the host has made by name. */
#ifndef DODO_VM_GLOBALS_H
#define DODO_VM_GLOBALS_H

#include "runtime/scm/primitive.h"

enum { FIRST_MADE_GLOBAL = 1 << 24 }; /* the offset of the first, past the end of any file */

/* A global may lie at any byte offset, so variables are read and written as bytes. */
static inline cell cell_load(const void *from) {
  cell value;
  memcpy(&value, from, sizeof value);
  return value;
}

static inline void cell_store(void *to, cell value) {
  memcpy(to, &value, sizeof value);
}

/* Where a global lives, or NULL. */
void *globals_find(const dodo_game *game, uint32_t offset);
/* As globals_find, but says why not. */
void *globals_need(const dodo_game *game, uint32_t offset, dodo_error *error);
/* Gives the globals of a main script that has just been loaded the values that the host has set
 * under the same names. Those of the host are then gone. */
void globals_adopt(dodo_game *game);

#endif
