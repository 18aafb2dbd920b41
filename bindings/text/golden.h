/* Golden files: recording what a mission does, comparing that with a file, and writing it. */
#ifndef DODO_TEXT_GOLDEN_H
#define DODO_TEXT_GOLDEN_H

#include "bindings/text/loops.h"

enum { GOLDEN_VERSION = 3, MAX_GOLDEN_SIZE = 4 * 1024 * 1024 };

/* Set the first two fields; the rest starts as zero. */
typedef struct {
  const char *path;
  bool updates;    /* the file is to be written if it differs, or is of an earlier version */
  buffer text;     /* of the file */
  loop_list trace; /* of the mission */
  int version;     /* of that. Versions 1 and 2 have only events and the changes of conditions */
  name_map answers, texts; /* for those: each condition's last result and each text's last frame */
} golden_file;

/* ---- golden_trace.c ---- */

/* The file must outlive the game. */
bool golden_listen(golden_file *file, dodo_game *game, dodo_error *error);
/* Records the state of an entity that Lua has moved or harmed, since no opcode tells of that. */
void golden_note_entity(golden_file *file, const dodo_game *game, dodo_entity_id id);
/* Records the state in which the mission leaves each char, car and object. */
void golden_note_end(golden_file *file, const dodo_game *game);

/* ---- golden.c, whose functions add the reason for a failure to `out` ---- */

/* Reads the file before the mission, and chooses the version of the trace that is to be compared
 * with it. Refuses all but a golden trace of a known version and a blank or missing file, since
 * nothing else may be replaced. The second function is that choice alone, once `text` is set. */
bool golden_read(golden_file *file, buffer *out);
bool golden_choose_version(golden_file *file, buffer *out);
/* After the mission. Adds a line also if it writes the file, or if one of an earlier version
 * agrees. */
bool golden_check(golden_file *file, buffer *out);
void golden_free(golden_file *file);

#endif
