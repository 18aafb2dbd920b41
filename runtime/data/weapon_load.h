/* A weapon.dat together with the files around it: the limit adjuster's and the .ide files. */
#ifndef DODO_DATA_WEAPON_LOAD_H
#define DODO_DATA_WEAPON_LOAD_H

#include "runtime/data/reader.h"
#include "runtime/data/search.h"
#include "runtime/data/weapon.h"

typedef struct {
  const char *path; /* the weapon.dat; NULL to look for one in `where` */
  const dodo_options *where;
  const char *const *ide_paths; /* further .ide files */
  size_t ide_count;
  const char *ide_folder; /* if set, a whole mod, whose .ide files come before those */
  bool only_own_findings; /* leave out those about the files around it */
} weapon_sources;

/* The table is the caller's to free. */
weapon_table *weapons_load(const weapon_sources *files, const reading *how, dodo_error *error);
/* The same, for a weapon.dat that is in memory already. */
weapon_table *weapons_load_file(const weapon_sources *files, const found_file *weapons,
                                const reading *how, dodo_error *error);

#endif
