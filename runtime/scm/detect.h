/* Which game a compiled script is for. No header says so reliably, so its code is read as each.
 * Also tells the text that Sanny Builder compiles from a script that dodo can read. */
#ifndef DODO_SCM_DETECT_H
#define DODO_SCM_DETECT_H

#include "runtime/scm/script.h"

/* The set's game wins if the script can be read that way, or can be read no other way. DODO_AUTO
 * means that none was asked for and either will do. Fails on a CLEO script that is for neither,
 * and says where the reading stopped. */
bool detect_game(const script *file, const opcode_set *set, dodo_edition *game, dodo_error *error);

#define SANNY_BUILDER_TEXT \
  "this is Sanny Builder's language, which dodo does not compile; compile it in Sanny Builder " \
  "first, and give dodo the .scm or .cs file"

bool looks_like_sanny_builder(const dodo_file *file);

#endif
