/* What `dodo explain`, the reference page and the editor annotations all say of an opcode. */
#ifndef DODO_REPORT_OPCODE_FACTS_H
#define DODO_REPORT_OPCODE_FACTS_H

#include "runtime/base/base.h"

/* By name, or by number if that is NULL. Prefers the set's game, then one where dodo runs the
 * opcode, then one whose PC version has it; and changes the set's game to that. NULL if none. */
const dodo_opcode *find_in_any_game(dodo_opcode_set *set, const char *name, unsigned number);

dodo_edition first_game(const dodo_opcode *op);
const char *opcode_mark(const dodo_opcode *op); /* "dodo extension", "CLEO", "not on PC"; or NULL */

typedef struct {
  const char *name;    /* "scenery" */
  const char *meaning; /* a sentence or two on what dodo does with such an opcode */
} class_facts;

const class_facts *class_of(dodo_class opcode_class);

/* Whether one text in the reference or in `dodo explain` can serve for both. */
bool same_summary(const dodo_opcode *a, const dodo_opcode *b);

phrase name_in_lua(const dodo_opcode *op);
/* Adds the names of the inputs or of the outputs, after `count` others. Returns how many in all. */
int add_lua_names(buffer *out, const dodo_opcode *op, bool outputs, int count);
/* The line of Lua that would supply the opcode. */
void add_define_line(buffer *out, const dodo_opcode *op);
void add_operand_names(buffer *out, const dodo_opcode *op); /* " a b x y" */

#endif
