/* The operands of an opcode's call, each with the type in which people should see it. */
#ifndef DODO_REPORT_OPERANDS_H
#define DODO_REPORT_OPERANDS_H

#include "runtime/dodo_tools.h"

enum { NOT_BIT_OF_ID = 0x8000 };

typedef struct {
  const dodo_operand *declared;
  dodo_form form; /* DODO_FORM_INT, DODO_FORM_FLOAT or DODO_FORM_TEXT */
  dodo_value value;
  const char *text; /* with no zero after it */
  size_t text_size;
} call_operand;

/* All the operands at the end of a call with any number of them share the last declaration. */
static inline const dodo_operand *declared_operand(const dodo_opcode *op, int index) {
  return &op->operands[index < op->operand_count ? index : op->operand_count - 1];
}

/* Where the signature leaves the type open, the bytes decide; a variable is then an integer. */
call_operand operand_of(const dodo_opcode_call *call, int index);

/* The id that the call's opcode goes by in its game, with bit 15 if it is negated. */
unsigned id_of_call(const dodo_opcode_call *call);

#endif
