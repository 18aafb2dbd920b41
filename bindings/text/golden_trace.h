/* What a mission has done, as the lines of a golden trace. */
#ifndef DODO_TEXT_GOLDEN_TRACE_H
#define DODO_TEXT_GOLDEN_TRACE_H

#include "bindings/text/loops.h"

enum { GOLDEN_VERSION = 3, MAX_GOLDEN_SIZE = 4 * 1024 * 1024 };

/* Set `version`; the rest starts as zero. */
typedef struct {
  int version; /* of the format. 1 and 2 have only events and the changes of conditions */
  loop_list lines;
  name_map answers; /* for those: the last result of each condition, alone and with its inputs */
  name_map texts;
} golden_trace;

/* The trace must outlive the game. */
bool golden_listen(golden_trace *trace, dodo_game *game, dodo_error *error);
/* Records the state of an entity that Lua has moved or harmed, since no opcode tells of that. */
void golden_note_entity(golden_trace *trace, const dodo_game *game, dodo_entity_id id);
/* Records the state in which the mission leaves each char, car and object. */
void golden_note_end(golden_trace *trace, const dodo_game *game);

#endif
