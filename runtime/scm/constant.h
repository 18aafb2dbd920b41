/* The named integers of GTA3script, and the operands that take them. The tables are made from
 * opcodes/constants.tsv and opcodes/operand_groups.tsv. */
#ifndef DODO_SCM_CONSTANT_H
#define DODO_SCM_CONSTANT_H

#include "runtime/scm/opcode.h"

typedef struct {
  const dodo_constant *rows;
  size_t count;
} constant_group;

typedef struct {
  uint16_t id;
  uint8_t index;
  bool takes_level_models;
  const constant_group *group;
} grouped_operand;

/* One game's constants. */
typedef struct constant_table {
  constant_group all;
  const uint16_t *by_name; /* of equal names the default model comes first, then by group */
  const grouped_operand *operands;
  size_t operand_count;
  const constant_group *models, *weapons;
} constant_table;

extern const constant_table constant_tables[]; /* only the table of opcodes refers to these */

const constant_table *constants_of(const opcode_set *set); /* NULL for San Andreas */

/* NULL if the language gives this operand no group. */
const grouped_operand *constants_operand(const constant_table *table, const opcode *op, int index);
/* The operand's group, or else the one that its type in the catalogue implies; or NULL. */
const constant_group *constants_for(const constant_table *table, const opcode *op, int index);

/* The constant with this whole name, in any letter case; or NULL. A NULL group stands for those
 * that any integer input takes, such as TRUE and OFF. */
const dodo_constant *constants_find(const constant_table *table, const constant_group *group,
                                    const char *name);

#endif
