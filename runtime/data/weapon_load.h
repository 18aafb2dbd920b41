/* A weapon.dat together with the files around it: the limit adjuster's and the .ide files. */
#ifndef DODO_DATA_WEAPON_LOAD_H
#define DODO_DATA_WEAPON_LOAD_H

#include "runtime/data/reader.h"
#include "runtime/data/search.h"
#include "runtime/data/weapon.h"

/* Where to look for .ide files, besides the `files` and `data` of the options. */
typedef struct {
  bool is_named;            /* the weapon.dat was given by its path, so look in its folder */
  const char *folder;       /* if set, the whole game or mod that it is part of */
  LIST(const char *) paths; /* further files, which come after that folder's, or else first */
} ide_sources;

/* The table is the caller's to free. A thorough reading reports nothing of the other files, as
 * those are checked on their own. */
weapon_table *weapons_load_file(const dodo_options *where, const ide_sources *ides,
                                const found_file *weapons, const reading *how, dodo_error *error);
/* The same for a path, or if that is NULL for the weapon.dat that is found in `where`. */
weapon_table *weapons_load(const char *path, const dodo_options *where, const reading *how,
                           dodo_error *error);

#endif
