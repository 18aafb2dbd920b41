/* Events as text. No line end is added. */
#ifndef DODO_COMMON_TRACE_H
#define DODO_COMMON_TRACE_H

#include "runtime/vm/game.h"

/* What happened, without time or thread: "hit drug_run at ...", "033C HAS_... -> true". */
void trace_describe(buffer *out, const dodo_game *game, const event *happened);
/* A whole line of --trace, as text or as JSON. */
void trace_text(buffer *out, const dodo_game *game, const event *happened);
void trace_json(buffer *out, const dodo_game *game, const event *happened);

#endif
