/* dodo's tools: read, check and mend the games' files, without a game.
 *
 * The rules of dodo.h hold here too. Nothing prints, exits or aborts, and a function that can fail
 * returns false or NULL and fills the dodo_error that it is given. */
#ifndef DODO_TOOLS_H
#define DODO_TOOLS_H

#include "dodo.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Data files ---- */

/* ---- Scripts ---- */

#ifdef __cplusplus
}
#endif
#endif
