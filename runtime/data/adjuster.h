/* The weapons that a limit adjuster adds to San Andreas, from its gtasa_weapon_config.dat. */
#ifndef DODO_DATA_ADJUSTER_H
#define DODO_DATA_ADJUSTER_H

#include "runtime/base/names.h"
#include "runtime/data/reader.h"

/* All zero is the unmodified game. */
typedef struct {
  bool is_present;
  name_map weapons;
} adjuster;

typedef struct {
  int32_t type; /* -1 where the adjuster chooses it */
  bool has_skills;
} added_weapon;

bool adjuster_read(const dodo_file *file, const reading *how, adjuster *added, dodo_error *error);
/* Leaves `found` alone if the name is not there. */
bool adjuster_find(const adjuster *added, const char *name, added_weapon *found);
void adjuster_free(adjuster *added);

#endif
