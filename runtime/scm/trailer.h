/* The notes that Sanny Builder leaves after the code of a script. The game never reads them. */
#ifndef DODO_SCM_TRAILER_H
#define DODO_SCM_TRAILER_H

#include "runtime/scm/script.h"
#include "runtime/scm/symbols.h"

/* The game that the trailer names, or else the one whose on-mission flag it has; or DODO_AUTO. */
dodo_edition trailer_game(const script *file);

/* Adds the names of globals, with their byte offsets. Left out are those that .sasm could not
 * spell, those that are taken already, and those outside a main script's globals. */
bool trailer_names(const script *file, symbols *names, dodo_error *error);

#endif
