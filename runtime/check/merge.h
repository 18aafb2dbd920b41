/* Merges what several mods change in one weapon.dat. */
#ifndef DODO_CHECK_MERGE_H
#define DODO_CHECK_MERGE_H

#include "runtime/base/buffer.h"
#include "runtime/base/diagnostics.h"

/* `files` is the base and then the mods. Fills an empty buffer, or fails; dodo_merge has the rules.
 */
bool merge_weapons(const dodo_file *files, size_t count, dodo_edition edition, buffer *out,
                   diagnostics *found, dodo_error *error);

#endif
