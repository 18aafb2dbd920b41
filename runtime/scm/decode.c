#include "runtime/scm/decode.h"

uint16_t read_u16(const uint8_t *bytes) {
  return (uint16_t)(bytes[0] | bytes[1] << 8);
}

uint32_t read_u32(const uint8_t *bytes) {
  return read_u16(bytes) | (uint32_t)read_u16(bytes + 2) << 16;
}

static bool cut_off(dodo_error *error) {
  return FAIL(error, DODO_BAD_DATA, "the code ends in the middle of this instruction");
}

static size_t operand_size(uint8_t tag, dodo_edition edition) {
  static const uint8_t sizes[] = {
      [TAG_INT32] = 5, [TAG_GLOBAL] = 3, [TAG_LOCAL] = 3, [TAG_INT8] = 2, [TAG_INT16] = 3};
  if (tag == TAG_FLOAT) return edition == DODO_VC ? 5 : 3;
  return tag < COUNT(sizes) ? sizes[tag] : 0;
}

static cell payload(uint8_t tag, const uint8_t *bytes, size_t size) {
  if (size == 4) return (cell){.u = read_u32(bytes)};
  if (size == 1) return (cell){.i = (bytes[0] ^ 0x80) - 0x80};
  if (tag == TAG_GLOBAL || tag == TAG_LOCAL) return (cell){.u = read_u16(bytes)};
  int32_t value = (read_u16(bytes) ^ 0x8000) - 0x8000;
  return tag == TAG_FLOAT ? (cell){.f = (float)value / 16} : (cell){.i = value};
}

static bool check_operand(const operand *it, int number, dodo_error *error) {
  if (it->tag == TAG_LOCAL && it->value.u >= LOCAL_COUNT)
    return FAIL(error, DODO_BAD_DATA, "operand %d is local %u@, but the last is %d@", number,
                (unsigned)it->value.u, LOCAL_COUNT - 1);
  bool fits = it->tag == TAG_GLOBAL ||
              (it->kind != KIND_KEPT && (it->tag == TAG_LOCAL || !kind_is_written(it->kind)));
  return fits ||
         FAIL(error, DODO_BAD_DATA, "operand %d must be %s", number, kind_description(it->kind));
}

/* Adds the operand that starts where the instruction so far ends. */
static bool read_operand(const opcode_set *set, char kind, size_t available, instruction *out,
                         dodo_error *error) {
  if (out->size == available) return cut_off(error);
  const uint8_t *at = out->bytes + out->size;
  bool text = kind == KIND_TEXT;
  size_t size = text ? TEXT_SIZE : operand_size(*at, set->edition);
  if (!size)
    return FAIL(error, DODO_BAD_DATA, "operand %d has the tag %02X, which no operand of %s has%s",
                out->count + 1, *at, edition_title(set->edition),
                *at > TAG_FLOAT && *at < 0x14
                    ? " (San Andreas bytecode, which has it, is not supported)"
                    : "");
  if (size > available - out->size) return cut_off(error);
  operand *it = &out->operands[out->count++];
  *it = (operand){text ? TAG_TEXT : *at, kind, out->size, (uint8_t)size};
  if (!text) it->value = payload(*at, at + 1, size - 1);
  out->size += it->size;
  return check_operand(it, out->count, error);
}

static bool read_rest(const opcode_set *set, size_t available, instruction *out,
                      dodo_error *error) {
  for (int count = 0; out->size == available || out->bytes[out->size] != TAG_END; count++) {
    if (count == MAX_ARGUMENTS || out->count == MAX_OPERANDS)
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
  out->negated = read_u16(bytes) & NOT_BIT;
  out->op = opcodes_by_id(set, read_u16(bytes), error);
  if (!out->op) {
    error->status = DODO_BAD_DATA;
    return false;
  }
  if (!out->op->kinds)
    return FAIL(error, DODO_BAD_DATA, "the game does not have it, and its operands are unknown");
  for (const char *kind = out->op->kinds; *kind; kind++) {
    bool read = *kind == KIND_REST ? read_rest(set, available, out, error)
                                   : read_operand(set, *kind, available, out, error);
    if (!read) return false;
  }
  return true;
}
