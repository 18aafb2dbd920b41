/* What a mission has done, as the lines of a golden trace. */
#ifndef DODO_TEXT_GOLDEN_TRACE_H
#define DODO_TEXT_GOLDEN_TRACE_H

#include "bindings/text/loops.h"

enum { GOLDEN_VERSION = 3, MAX_GOLDEN_SIZE = 4 * 1024 * 1024 };

/* All zero is empty. */
typedef struct {
  loop_list lines;
  bool failed; /* for want of memory, or because it has grown past any use */
  /* For files of versions 1 and 2, which have only events and the changes of conditions. */
  buffer old_lines[GOLDEN_VERSION - 1];
  name_map answers; /* the last result of each condition, alone and with its inputs */
  name_map texts;
} golden_trace;

/* The trace must outlive the game. */
bool golden_listen(golden_trace *trace, dodo_game *game, dodo_error *error);
/* Records the state of an entity that Lua has moved or harmed, since no opcode tells of that. */
void golden_note_entity(golden_trace *trace, const dodo_game *game, dodo_entity_id id);
/* Records the state in which the mission leaves each char, car and object. */
void golden_note_end(golden_trace *trace, const dodo_game *game);

/* Adds the lines as a version of the format has them, without the first line that names it. */
void golden_lines(const golden_trace *trace, int version, buffer *out);
void golden_free(golden_trace *trace);

#endif
