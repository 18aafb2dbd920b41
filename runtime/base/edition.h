/* The three games, by name. */
#ifndef DODO_BASE_EDITION_H
#define DODO_BASE_EDITION_H

#include "runtime/base/error.h"

enum { IN_GTA3 = 1 << DODO_GTA3, IN_VC = 1 << DODO_VC, IN_SA = 1 << DODO_SA };

const char *edition_name(dodo_edition edition);  /* "gta3", "vc", "sa" */
const char *edition_title(dodo_edition edition); /* "GTA III", "Vice City", "San Andreas" */
bool edition_parse(const char *name, dodo_edition *edition, dodo_error *error);

#endif
