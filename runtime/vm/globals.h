/* Global variables: the main script's, and those that the host has made by name. */
#ifndef DODO_VM_GLOBALS_H
#define DODO_VM_GLOBALS_H

#include "runtime/base/names.h"
#include "runtime/scm/primitive.h"
#include "runtime/scm/script.h"

#include <string.h>

enum { FIRST_MADE_GLOBAL = 1 << 24 }; /* past the end of any file */

typedef struct {
  uint8_t *segment; /* a copy of the script's first segment */
  uint32_t size;
  cell *made;
  size_t made_count, made_capacity;
  name_map names;
} global_store;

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
void *globals_find(const global_store *globals, uint32_t offset);
/* As globals_find, but says why not. */
void *globals_need(const global_store *globals, uint32_t offset, dodo_error *error);

/* Makes a store for a main script. It takes over what the host has made so far, and a name that
 * the script has too keeps the host's value. `old` is left as it was. */
bool globals_for_script(const global_store *old, const script *layout, const name_map *names,
                        global_store *out, dodo_error *error);
void globals_free(global_store *globals);

/* Where the global that had this offset in `old` is in a store made from it. 0 stays 0. */
uint32_t globals_moved(const global_store *old, const global_store *new, uint32_t offset);

#endif
