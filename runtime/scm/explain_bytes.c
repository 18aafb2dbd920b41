/* What each byte of an instruction means, for those who are learning the format. */
#include "runtime/scm/sasm_spell.h"
#include "runtime/scm/script_file.h"

typedef struct {
  dodo_byte_run *next;
  int at;
  buffer meaning;
} explainer;

/* Starts a run of the next so many bytes, and returns where to write what they mean. */
static buffer *add_run(explainer *it, int size) {
  dodo_byte_run *run = it->next++;
  *run = (dodo_byte_run){it->at, size};
  it->at += size;
  it->meaning = (buffer){run->meaning, .capacity = sizeof run->meaning, .is_fixed = true};
  return &it->meaning;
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
  buffer_printf(out, "%s: ", it->kind == KIND_REST ? "argument" : in->op->operands[index].name);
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
  else if (is_literal_label(it))
    buffer_text(out, it->value.i < 0 ? ", minus an offset in this mission or CLEO script"
                                     : ", an offset in the main script");
}

size_t dodo_explain_bytes(const dodo_script *file, uint32_t offset,
                          dodo_byte_run runs[DODO_MAX_BYTE_RUNS], dodo_error *error) {
  CHECK_GIVEN(error, file && runs);
  instruction in;
  if (!script_fetch(file, offset, &in, error)) return 0;
  explainer out = {runs};
  buffer_printf(add_run(&out, 2), "opcode %04X%s, low byte first", read_u16(in.bytes) & ~NOT_BIT,
                in.negated ? " plus 8000 for NOT" : "");
  for (int i = 0; i < in.count; i++) {
    const operand *it = &in.operands[i];
    if (it->tag != TAG_TEXT)
      buffer_printf(add_run(&out, 1), "tag %d: %s follows", it->tag, tag_meaning(it));
    if (it->tag == TAG_STRING && in.bytes[it->at] == TAG_STRING)
      buffer_printf(add_run(&out, 1), "its length: %d", it->size - 2);
    if (out.at < it->at + it->size)
      describe_value(add_run(&out, it->at + it->size - out.at), &in, i);
  }
  if (out.at < in.size) buffer_text(add_run(&out, 1), "tag 0: no more arguments");
  return (size_t)(out.next - runs);
}
