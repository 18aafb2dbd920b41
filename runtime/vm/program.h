/* The code that a game has loaded.
 *
 * An address is an area's number in its top byte and an offset in that area below. The areas are
 * the main script, the one mission that is loaded, and then one for each CLEO script. */
#ifndef DODO_VM_PROGRAM_H
#define DODO_VM_PROGRAM_H

#include "runtime/scm/script_file.h"

/* CLEO scripts get the areas after AREA_MISSION, in the order in which they first start. */
enum { AREA_MAIN, AREA_MISSION, MAX_SCRIPTS = 250, AREA_SHIFT = 24 };

/* Decodes the instruction at an address. The value of a string is its own address. */
bool program_fetch(const dodo_game *game, uint32_t address, instruction *out, dodo_error *error);
bool program_string(const dodo_game *game, uint32_t address, char text[MAX_STRING + 1],
                    dodo_error *error);
/* True at the very end of code that came from .sasm, where a thread simply ends. */
bool program_ends_at(const dodo_game *game, uint32_t address);
/* Where a label leads from an instruction with this opcode at `from`. */
bool program_resolve(const dodo_game *game, uint32_t from, const opcode *op, int32_t label,
                     uint32_t *address, dodo_error *error);
dodo_place program_place(const dodo_game *game, uint32_t address);
/* An address in words, as seen from the running instruction: "on line 4", "at smuggle.sc:87" or
 * "at +0x5A". */
dodo_name program_where(const dodo_game *game, uint32_t address);

#endif
