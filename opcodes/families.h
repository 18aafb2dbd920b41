/* How a family's file gives behaviour to opcodes whose signatures are in catalogue.tsv.
 *
 *   OPCODE(OPEN_GARAGE, change, OPEN, "Opens a garage's door.");
 *
 * That is the opcode's name, its handler, a constant that the handler can read with variant_of, and
 * a summary. `.traps`, `.related`, `.lua` and `.sasm` may follow, as in dodo_opcode_doc. It holds
 * in every game that has the opcode, and for every id with that name.
 *
 * A handler is an opcode_handler, or a stage_handler, which is given the stage and finds its
 * handles checked. Scenery, outside and memory opcodes need no declaration.
 *
 * tools/build/catalogue.awk reads these declarations and checks their names, so each starts a line
 * and none can come from another macro. The file's name is the family's. */
#ifndef DODO_OPCODES_FAMILIES_H
#define DODO_OPCODES_FAMILIES_H

#include "runtime/game/game.h"

#define AS_PLAIN(handler) _Generic((handler), opcode_handler * : (handler), default : NULL)
#define AS_STAGED(handler) _Generic((handler), stage_handler * : (handler), default : NULL)

#define OPCODE(name, handler, variant, ...) \
  const opcode_behaviour opcode_##name = { \
      AS_PLAIN(handler), AS_STAGED(handler), variant, {__VA_ARGS__}}

/* For one game, GTA3, VC or SA, ahead of any OPCODE with the same name. */
#define OPCODE_IN(game, name, ...) OPCODE(game##_##name, __VA_ARGS__)

/* An opcode with an opcode_handler of its own. The body follows, has `game`, `call` and `error`,
 * and returns false if the opcode fails. */
#define GAME_OPCODE(name, ...) \
  static opcode_handler run_##name; \
  OPCODE(name, run_##name, 0, __VA_ARGS__); \
  static bool run_##name(UNUSED dodo_game *game, UNUSED opcode_call *call, UNUSED dodo_error *error)

/* An opcode that the interpreter runs itself, as one of the operations of primitive.h. */
#define PRIMITIVE(name, operation, ...) OPCODE(name, NULL, 0, __VA_ARGS__)

/* More opcodes that are in every way like the one declared before. */
#define ALSO(...) extern const opcode_behaviour opcode_above

static inline int variant_of(const opcode_call *call) {
  return call->op->does->variant;
}

#endif
