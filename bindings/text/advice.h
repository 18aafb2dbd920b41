/* What users of Lua and of the command can do about an error. The library's own messages name no
 * flag and no line of Lua, since a C program gets them too. */
#ifndef DODO_REPORT_ADVICE_H
#define DODO_REPORT_ADVICE_H

#include "runtime/base/base.h"

/* Adds the error's message, with the advice for its rule if there is any. A fault's first line ends
 * with its rule, as a warning's does. `game` may be NULL. */
void advice_add(buffer *out, const dodo_error *error, const dodo_game *game);
/* Adds the line of source, if the record has it, on a new line, and a caret under its column. */
void advice_add_source(buffer *out, const dodo_error *error);

/* Adds a line which says that a result rests on invented data, unless `samples` is 0. Its bits are
 * those of dodo_samples_read. */
void advice_add_sample(buffer *out, unsigned samples);

#endif
