/* Merges what several mods change in one weapon.dat. */
#ifndef DODO_CHECK_MERGE_H
#define DODO_CHECK_MERGE_H

#include "runtime/base/buffer.h"
#include "runtime/base/diagnostics.h"

/* Fills an empty buffer by the rules of dodo_merge. `files` is the base and then the mods. */
bool merge_weapons(const dodo_file *files, size_t count, dodo_edition edition, buffer *out,
                   diagnostics *found, dodo_error *error);

#endif
