/* Names as people type them: in any letter case, and sometimes wrongly. */
#ifndef DODO_BASE_NAMES_H
#define DODO_BASE_NAMES_H

#include "runtime/base/error.h"

/* ASCII only, whatever the locale. */
char name_lower(char c);
char name_upper(char c);
bool name_equal(const char *a, const char *b);
int name_compare(const char *a, const char *b); /* as strcmp would, in lower case */
bool name_starts_with(const char *name, const char *prefix);
bool name_ends_with(const char *name, const char *suffix);
bool name_contains(const char *name, const char *part);

/* The place of `name` in a list ended by NULL, or -1. */
int name_index(const char *const *list, const char *name);
/* The same for what people type. It also takes "Firing Rate" for "firing_rate", and the wiki's
 * words for dodo's: "Vice City" for "vc", "DeadDodo" for "dodo", "Reload" for "reload_ms". */
int name_find(const char *const *list, const char *name);
/* As name_find, but fails with "unknown WHAT 'x'", the nearest name and the choices. */
bool name_choose(const char *const *list, const char *name, const char *what, int *index,
                 dodo_error *error);

/* San Andreas's skill levels from 0, ended by NULL. */
extern const char *const skill_names[];

/* Finds the name nearest to a typo: set `typo` alone, and offer each candidate. */
typedef struct {
  const char *typo;
  const char *best; /* NULL while none is near enough */
  size_t distance;
} suggestion;

void suggestion_offer(suggestion *nearest, const char *candidate);
/* Adds "; did you mean 'best'?" to the message, if there is a best. */
void suggestion_append(const suggestion *nearest, dodo_error *error);

/* A hash table from names to numbers, which keeps its entries in order. All zero is empty. */
typedef struct {
  char *name;
  uint32_t value;
} name_entry;

typedef struct {
  name_entry *entries;
  size_t count, capacity;
  uint32_t *slots;
  size_t slot_count;
  bool keeps_case; /* set before the first name, to tell "a" from "A" */
} name_map;

name_entry *name_map_find(const name_map *map, const char *name);
bool name_map_set(name_map *map, const char *name, uint32_t value, dodo_error *error);
const char *name_map_name(const name_map *map, uint32_t value); /* a linear search; or NULL */
/* Puts the entries in byte order. After that the map can be read and freed, but not searched. */
void name_map_sort(name_map *map);
void name_map_free(name_map *map);

#endif
