/* Bytes to one instruction. */
#ifndef DODO_SCM_DECODE_H
#define DODO_SCM_DECODE_H

#include "runtime/scm/opcode.h"

enum { LOCAL_COUNT = 18, MAX_ARGUMENTS = 16, TEXT_SIZE = 8 };

typedef enum {
  TAG_END,
  TAG_INT32,
  TAG_GLOBAL,
  TAG_LOCAL,
  TAG_INT8,
  TAG_INT16,
  TAG_FLOAT,
  TAG_TEXT /* not a byte in the file: text has no tag */
} operand_tag;

typedef struct {
  uint8_t tag;
  char kind;        /* from the declaration; KIND_REST for each variadic argument */
  uint8_t at, size; /* its bytes within the instruction, the tag included */
  cell value;       /* a literal (GTA III's fixed point made a single), an offset or an index */
} operand;

typedef struct instruction {
  const opcode *op;
  const uint8_t *bytes;
  bool negated;
  uint8_t size, count; /* the zero that ends a variadic list is in `size` but not in `count` */
  operand operands[MAX_OPERANDS];
} instruction;

/* Fails, without naming a place, on an unknown opcode or tag, a literal where a variable belongs,
 * a local past the last, or too few bytes. `out->op` is set if the opcode was known, else NULL. */
bool decode(const opcode_set *set, const uint8_t *bytes, size_t available, instruction *out,
            dodo_error *error);

uint16_t read_u16(const uint8_t *bytes); /* little-endian */
uint32_t read_u32(const uint8_t *bytes);

#endif
