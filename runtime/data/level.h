/* default.dat, gta3.dat and gta_vc.dat, which list the files that make up the game's level. */
#ifndef DODO_DATA_LEVEL_H
#define DODO_DATA_LEVEL_H

#include "runtime/base/base.h"

/* Adds the name and id of each model in the .ide files of default.dat to `defaults`, and of each
 * object in those of the game's own list to `objects`. A list that is missing adds nothing. */
bool level_read_models(const dodo_options *where, dodo_edition game, name_map *defaults,
                       name_map *objects, dodo_error *error);

#endif
