/* The weapons that a limit adjuster adds to San Andreas, from its gtasa_weapon_config.dat. */
#ifndef DODO_DATA_ADJUSTER_H
#define DODO_DATA_ADJUSTER_H

#include "runtime/base/names.h"
#include "runtime/data/reader.h"

typedef struct {
  int32_t type; /* -1 where the adjuster chooses it */
  bool has_skills;
} added_weapon;

/* Fills a map that only adjuster_find can read. That leaves `found` alone if the name is absent. */
bool adjuster_read(const dodo_file *file, const reading *how, name_map *added, dodo_error *error);
bool adjuster_find(const name_map *added, const char *name, added_weapon *found);

#endif
