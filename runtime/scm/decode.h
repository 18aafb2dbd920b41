/* The bytes of one instruction: how to read them, and how to write an operand. */
#ifndef DODO_SCM_DECODE_H
#define DODO_SCM_DECODE_H

#include "runtime/scm/opcode.h"

enum { LOCAL_COUNT = 18, MAX_ARGUMENTS = 16, TEXT_SIZE = 8, MAX_STRING = 255 };

typedef enum {
  TAG_END,
  TAG_INT32,
  TAG_GLOBAL,
  TAG_LOCAL,
  TAG_INT8,
  TAG_INT16,
  TAG_FLOAT,
  TAG_TEXT,         /* not a byte in the file: text has no tag */
  TAG_STRING = 0x0E /* CLEO's long string: a length, and that many bytes */
} operand_tag;

typedef struct {
  uint8_t tag;
  char kind;         /* from the declaration; KIND_REST for each variadic argument */
  uint16_t at, size; /* its bytes within the instruction, the tag included */
  cell value;        /* a literal (GTA III's fixed point made a single), an offset or an index */
} operand;

typedef struct instruction {
  const opcode *op;
  const uint8_t *bytes;
  bool negated;
  uint8_t count;
  uint16_t size; /* the zero that ends a variadic list is in `size` but not in `count` */
  operand operands[MAX_OPERANDS];
} instruction;

/* Fails, without naming a place, on an unknown opcode or tag, a literal where a variable belongs,
 * a local past the last, or too few bytes. `out->op` is set if the opcode was known, else NULL. */
bool decode(const opcode_set *set, const uint8_t *bytes, size_t available, instruction *out,
            dodo_error *error);
/* Whether decode has failed on a literal in place of a variable, which no plug-in could explain. */
bool is_literal_result(const instruction *in, const dodo_error *why);
/* For bytes that may well be no code: it spends no time on saying that an id is unknown. */
bool decode_quietly(const opcode_set *set, const uint8_t *bytes, size_t available,
                    instruction *out);

/* The characters of a text or a long string, with no zero after them. NULL for any other operand.
 */
const char *operand_text(const instruction *in, int index, size_t *size);

/* Whether an operand of this kind may be a long string, or 8 bytes of text without a tag. */
bool takes_long_string(const opcode *op, char kind);
bool takes_raw_text(const opcode *op, char kind);
int most_arguments(const opcode *op); /* in the place of its KIND_REST */

static inline bool is_integer_tag(uint8_t tag) {
  return tag == TAG_INT32 || tag == TAG_INT16 || tag == TAG_INT8;
}

static inline bool is_variable(const operand *it) {
  return it->tag == TAG_GLOBAL || it->tag == TAG_LOCAL;
}

static inline bool is_literal_label(const operand *it) {
  return it->kind == KIND_LABEL && is_integer_tag(it->tag);
}

static inline bool is_printable(uint8_t byte) {
  return byte >= ' ' && byte <= '~';
}

void write_little(buffer *out, uint64_t value, int size); /* with its low byte first */

operand_tag narrowest_tag(int32_t value);
/* The bytes of the number after a tag, and both together. A long string's number is its length. */
int payload_size(operand_tag tag, dodo_edition edition);
void write_operand(buffer *out, operand_tag tag, uint32_t value, dodo_edition edition);

#endif
