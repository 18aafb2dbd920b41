/* What `dodo explain`, the reference page and the editor annotations all say of an opcode. */
#ifndef DODO_REPORT_OPCODE_FACTS_H
#define DODO_REPORT_OPCODE_FACTS_H

#include "runtime/scm/opcode.h"

/* By name, or by number if that is NULL. Prefers the set's game, then one where dodo runs the
 * opcode, then one whose PC version has it; and changes the set's game to that. NULL if none. */
const opcode *find_in_any_game(opcode_set *set, const char *name, unsigned number);
/* The games in which this row stands for its number: a declaration hides the catalogue's row. */
uint8_t games_using(const opcode *op);

dodo_edition first_game(const opcode *op);
const char *games_title(const opcode *op); /* "GTA III and Vice City" */
const char *opcode_mark(const opcode *op); /* "dodo extension", "CLEO", "not on PC"; or NULL */

void add_lua_call(buffer *out, const opcode *op);  /* "x, y = game.op.name(a, b)" */
void add_sasm_form(buffer *out, const opcode *op); /* "NAME a b x y" */

/* Copies the next of the words that spaces separate, and moves past it. False after the last. */
bool take_name(const char **list, buffer *name);

#endif
