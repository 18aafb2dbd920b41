/* Which game a compiled script is for. No header says so reliably, so its code is read as each.
 * Also tells the text that Sanny Builder compiles from a script that dodo can read. */
#ifndef DODO_SCM_DETECT_H
#define DODO_SCM_DETECT_H

#include "runtime/scm/script.h"

/* Sets the set's game. The one that it has wins if the script can be read that way, or can be read
 * no other way. It stays DODO_AUTO if either will do. `named` is the game of the script's trailer.
 * Fails on a CLEO script that is for neither, and says where the reading stopped. */
bool detect_game(const script *file, opcode_set *set, dodo_edition named, dodo_error *error);

#define SANNY_BUILDER_TEXT \
  "this is Sanny Builder's language, which dodo does not compile; compile it in Sanny Builder " \
  "first, and give dodo the .scm or .cs file"

bool looks_like_sanny_builder(const dodo_file *file);

#endif
