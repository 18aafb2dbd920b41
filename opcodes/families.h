/* The families of opcodes. A row is laid out as `struct opcode` in runtime/scm/opcode.h:
 *
 *   {id, name, games, operand kinds, flags, handler, explanation [, primitive, places]}
 *
 * It hides the catalogue's row for the same id, so adding an opcode touches only its family. */
#ifndef DODO_OPCODES_FAMILIES_H
#define DODO_OPCODES_FAMILIES_H

#include "runtime/vm/state.h"

enum {
  IN_BOTH = IN_GTA3 | IN_VC,
  FLOW = OP_LANGUAGE | OP_FLOW,
  TEST = OP_LANGUAGE | OP_CONDITION,
};

extern const opcode_family flight_family, weapons_family, inventory_family, screen_family,
    flow_family, threads_family, maths_family, compare_family, random_family, catalogue;

#endif
