#include "runtime/scm/decode.h"

enum { READ_BEFORE = 0x80 }; /* CLEO sets this bit of a long string's tag, and ignores it */

void write_little(buffer *out, uint64_t value, int size) {
  uint8_t bytes[sizeof value];
  for (int i = 0; i < size; i++) bytes[i] = (uint8_t)(value >> 8 * i);
  buffer_add(out, bytes, (size_t)size);
}

operand_tag narrowest_tag(int32_t value) {
  if (value >= INT8_MIN && value <= INT8_MAX) return TAG_INT8;
  return value >= INT16_MIN && value <= INT16_MAX ? TAG_INT16 : TAG_INT32;
}

int payload_size(operand_tag tag, dodo_edition edition) {
  static const uint8_t sizes[] = {[TAG_INT32] = 4, [TAG_GLOBAL] = 2, [TAG_LOCAL] = 2,
                                  [TAG_INT8] = 1,  [TAG_INT16] = 2,  [TAG_STRING] = 1};
  return tag == TAG_FLOAT ? edition_of(edition)->float_size : sizes[tag];
}

void write_operand(buffer *out, operand_tag tag, uint32_t value, dodo_edition edition) {
  write_little(out, tag | (uint64_t)value << 8, 1 + payload_size(tag, edition));
}

bool takes_long_string(const opcode *op, char kind) {
  return kind == KIND_REST ? op->flags & OP_CLEO : !kind_is_written(kind) && kind != KIND_KEPT;
}

bool takes_raw_text(const opcode *op, char kind) {
  return kind == KIND_STRING || (kind == KIND_REST && (op->flags & OP_CLEO));
}

const char *operand_text(const instruction *in, int index, size_t *size) {
  const operand *it = &in->operands[index];
  const uint8_t *start = in->bytes + it->at;
  if (it->tag == TAG_STRING) {
    *size = it->size - 2U;
    return (const char *)start + (*start == TAG_STRING ? 2 : 1);
  }
  if (it->tag != TAG_TEXT) return NULL;
  const uint8_t *zero = memchr(start, 0, TEXT_SIZE);
  *size = zero ? (size_t)(zero - start) : TEXT_SIZE;
  return (const char *)start;
}

static bool cut_off(dodo_error *error) {
  return FAIL(error, DODO_BAD_DATA, "the code ends in the middle of this instruction");
}

static uint8_t tag_at(const opcode *op, char kind, uint8_t first) {
  if (kind == KIND_TEXT || (is_printable(first) && takes_raw_text(op, kind))) return TAG_TEXT;
  uint8_t tag = (op->flags & OP_CLEO) && !kind_is_written(kind) ? first & ~READ_BEFORE : first;
  return tag <= TAG_FLOAT || (tag == TAG_STRING && takes_long_string(op, kind)) ? tag : TAG_END;
}

/* With its tag. More than `left` if the bytes run out. */
static size_t operand_size(uint8_t tag, const uint8_t *at, size_t left, dodo_edition edition) {
  if (tag == TAG_TEXT) return TEXT_SIZE;
  if (tag != TAG_STRING) return 1 + (size_t)payload_size(tag, edition);
  if (*at == TAG_STRING) return left > 1 ? 2U + at[1] : 2;
  const uint8_t *zero = memchr(at, 0, left < MAX_STRING + 2 ? left : MAX_STRING + 2);
  return zero ? (size_t)(zero + 1 - at) : SIZE_MAX;
}

static cell payload(uint8_t tag, const uint8_t *bytes, size_t size) {
  if (size == 4) return (cell){.u = read_u32(bytes)};
  if (size == 1) return (cell){.i = (bytes[0] ^ 0x80) - 0x80};
  if (tag == TAG_GLOBAL || tag == TAG_LOCAL) return (cell){.u = read_u16(bytes)};
  int32_t value = (read_u16(bytes) ^ 0x8000) - 0x8000;
  return tag == TAG_FLOAT ? (cell){.f = (float)value / 16} : (cell){.i = value};
}

/* Adds the operand that starts where the instruction so far ends. */
static bool read_operand(const opcode_set *set, char kind, size_t available, instruction *out,
                         dodo_error *error) {
  if (out->size == available) return cut_off(error);
  const uint8_t *at = out->bytes + out->size;
  uint8_t tag = tag_at(out->op, kind, *at);
  if (tag == TAG_END)
    return FAIL(error, DODO_BAD_DATA, "operand %d has the tag %02X, which no operand of %s has%s",
                out->count + 1, *at, edition_title(set->edition),
                *at > TAG_FLOAT && *at < 0x14 && *at != TAG_STRING
                    ? " (San Andreas bytecode, which has it, is not supported)"
                    : "");
  size_t size = operand_size(tag, at, available - out->size, set->edition);
  if (size > available - out->size) return cut_off(error);
  operand *it = &out->operands[out->count++];
  *it = (operand){tag, kind, out->size, (uint16_t)size};
  if (tag <= TAG_FLOAT) it->value = payload(tag, at + 1, size - 1);
  out->size += it->size;
  if (tag == TAG_LOCAL && it->value.u >= LOCAL_COUNT)
    return FAIL(error, DODO_BAD_DATA, "operand %d is local %u@, but the last is %d@", out->count,
                (unsigned)it->value.u, LOCAL_COUNT - 1);
  return tag == TAG_GLOBAL || (kind != KIND_KEPT && (tag == TAG_LOCAL || !kind_is_written(kind))) ||
         FAIL_RULE(error, "not-a-variable", DODO_BAD_DATA, "operand %d must be %s", out->count,
                   kind_description(kind));
}

int most_arguments(const opcode *op) {
  return op->flags & OP_CLEO ? MAX_OPERANDS - (op->operand_count - 1) : MAX_ARGUMENTS;
}

static bool read_operands(const opcode_set *set, size_t available, instruction *out,
                          dodo_error *error) {
  const char *kind = out->op->kinds;
  if (!kind) return FAIL(error, DODO_BAD_DATA, "its operands are unknown");
  for (; *kind && *kind != KIND_REST; kind++)
    if (!read_operand(set, *kind, available, out, error)) return false;
  if (!*kind) return true;
  for (int count = 0; out->size == available || out->bytes[out->size] != TAG_END; count++) {
    if (count == most_arguments(out->op))
      return FAIL(error, DODO_BAD_DATA, "it has more than %d arguments", count);
    if (!read_operand(set, KIND_REST, available, out, error)) return false;
  }
  out->size++;
  return true;
}

bool decode(const opcode_set *set, const uint8_t *bytes, size_t available, instruction *out,
            dodo_error *error) {
  out->op = NULL;
  out->bytes = bytes;
  out->size = 2;
  out->count = 0;
  if (available < 2) return cut_off(error);
  unsigned number = read_u16(bytes);
  out->negated = number & NOT_BIT;
  out->op = dodo_opcode_by_id(set, number, error);
  if (out->op && read_operands(set, available, out, error)) return true;
  error->status = DODO_BAD_DATA;
  error->opcode = (int)(number & ~(unsigned)NOT_BIT);
  if (out->op) opcode_suggest_declaring(out->op, error);
  return false;
}

bool is_literal_result(const instruction *in, const dodo_error *why) {
  return !strcmp(why->rule, "not-a-variable") && !(in->op->flags & OP_NOT_ON_PC);
}

bool decode_quietly(const opcode_set *set, const uint8_t *bytes, size_t available,
                    instruction *out) {
  dodo_error ignored;
  return available >= 2 && opcodes_find(set, read_u16(bytes)) &&
         decode(set, bytes, available, out, &ignored);
}
