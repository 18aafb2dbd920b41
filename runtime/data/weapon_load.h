/* A weapon.dat together with the files around it: the limit adjuster's and the .ide files. */
#ifndef DODO_DATA_WEAPON_LOAD_H
#define DODO_DATA_WEAPON_LOAD_H

#include "runtime/data/reader.h"
#include "runtime/data/search.h"
#include "runtime/data/weapon.h"

/* Where to look for the files around a weapon.dat. */
typedef struct {
  const dodo_options *where;
  bool is_named;                /* it was given by its path, so its own folder is searched too */
  const char *const *ide_paths; /* further .ide files */
  size_t ide_count;
  const char *ide_folder; /* if set, a whole mod, whose .ide files come before those */
} weapon_sources;

/* The table is the caller's to free. A thorough reading reports nothing of the other files, as
 * those are checked on their own. */
weapon_table *weapons_load_file(const weapon_sources *files, const found_file *weapons,
                                const reading *how, dodo_error *error);
/* The same for a path, or if that is NULL for the weapon.dat that is found in `where`. */
weapon_table *weapons_load(const char *path, const dodo_options *where, const reading *how,
                           dodo_error *error);

#endif
