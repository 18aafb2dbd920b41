/* What each byte of an instruction means, for those who are learning the format. */
#include "runtime/scm/sasm_spell.h"
#include "runtime/scm/script_file.h"

#include <stdarg.h>
#include <stdio.h>

PRINTF(4)
static void label_part(dodo_byte_run *part, int at, int size, const char *format, ...) {
  part->at = at;
  part->size = size;
  va_list values;
  va_start(values, format);
  vsnprintf(part->meaning, sizeof part->meaning, format, values);
  va_end(values);
}

static const char *tag_meaning(const operand *it) {
  static const char *const meanings[] = {
      [TAG_INT32] = "a 4-byte integer", [TAG_GLOBAL] = "a global variable",
      [TAG_LOCAL] = "a local variable", [TAG_INT8] = "a 1-byte integer",
      [TAG_INT16] = "a 2-byte integer", [TAG_FLOAT] = "a 4-byte float",
      [TAG_STRING] = "a long string"};
  return it->tag == TAG_FLOAT && it->size == 3 ? "a 2-byte float" : meanings[it->tag];
}

static void describe_value(buffer *out, const instruction *in, int index) {
  const operand *it = &in->operands[index];
  if (it->kind == KIND_REST)
    buffer_text(out, "argument");
  else
    buffer_text(out, in->op->operands[index].name);
  buffer_text(out, ": ");
  if (it->tag == TAG_GLOBAL) {
    buffer_printf(out, "the global at byte offset %u", (unsigned)it->value.u);
    return;
  }
  spell_operand(out, &(spelling){0}, in, index);
  if (it->tag == TAG_TEXT)
    buffer_text(out, ", always 8 bytes and no tag");
  else if (it->tag == TAG_FLOAT && it->size == 3)
    buffer_printf(out, ", as %d sixteenths", (int)(it->value.f * 16));
  else if (it->kind == KIND_FIELD && it->tag == TAG_INT8)
    buffer_printf(out, ", which is field %d", (int)it->value.i);
  else if (it->kind == KIND_LABEL && is_integer_tag(it->tag))
    buffer_text(out, it->value.i < 0 ? ", minus an offset in this mission or CLEO script"
                                     : ", an offset in the main script");
}

static size_t label_parts(const instruction *in, dodo_byte_run *parts) {
  dodo_byte_run *part = parts;
  label_part(part++, 0, 2, "opcode %04X%s, low byte first", read_u16(in->bytes) & ~NOT_BIT,
             in->negated ? " plus 8000 for NOT" : "");
  int end = 2;
  buffer value = {0};
  for (int i = 0; i < in->count; i++) {
    const operand *it = &in->operands[i];
    int tagged = it->tag != TAG_TEXT;
    if (tagged) label_part(part++, it->at, 1, "tag %d: %s follows", it->tag, tag_meaning(it));
    if (in->bytes[it->at] == TAG_STRING && tagged)
      label_part(part++, it->at + tagged++, 1, "its length: %d", it->size - 2);
    buffer_clear(&value);
    describe_value(&value, in, i);
    if (it->size > tagged)
      label_part(part++, it->at + tagged, it->size - tagged, "%s", buffer_string(&value));
    end += it->size;
  }
  buffer_free(&value);
  if (end < in->size) label_part(part++, end, 1, "tag 0: no more arguments");
  return (size_t)(part - parts);
}

size_t dodo_explain_bytes(const dodo_script *file, uint32_t offset,
                          dodo_byte_run runs[DODO_MAX_BYTE_RUNS], dodo_error *error) {
  CHECK_GIVEN(error, file && runs);
  instruction in;
  return script_fetch(file, offset, &in, error) ? label_parts(&in, runs) : 0;
}
