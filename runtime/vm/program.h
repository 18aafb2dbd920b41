/* The code that a game has loaded.
 *
 * An address is an area's number in its top byte and an offset in that area below. The areas are
 * the main script, the one mission that is loaded, and then one for each CLEO script. */
#ifndef DODO_VM_PROGRAM_H
#define DODO_VM_PROGRAM_H

#include "runtime/game/game.h"

enum { AREA_MAIN, AREA_MISSION, AREA_CLEO, MAX_CLEO_SCRIPTS = 128, AREA_SHIFT = 24 };

typedef struct {
  char *name;
  assembly code; /* a file that was never text has only its bytes */
  script layout;
  bool from_source;
} script_file;

typedef struct {
  script_file *file;   /* NULL if nothing is loaded here; the mission area borrows the main file */
  uint32_t start, end; /* in the file */
} code_area;

typedef struct {
  code_area areas[AREA_CLEO + MAX_CLEO_SCRIPTS];
  uint32_t cleo_count;
} loaded_program;

void program_free(loaded_program *program);

/* Decodes the instruction at an address. */
bool program_fetch(const dodo_game *game, uint32_t address, instruction *out, dodo_error *error);
/* True at the very end of code that came from .sasm, where a thread simply ends. */
bool program_ends_at(const dodo_game *game, uint32_t address);
/* Where a label leads from the instruction at `from`. Most opcodes take no negative label. */
bool program_resolve(const dodo_game *game, uint32_t from, int32_t label, bool may_be_negative,
                     uint32_t *address, dodo_error *error);
code_place program_place(const dodo_game *game, uint32_t address);

/* Loads a mission into the mission area, and starts a thread on it in the next frame. */
bool program_launch(dodo_game *game, int32_t mission, dodo_error *error);

#endif
