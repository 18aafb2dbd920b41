/* One instruction in words, for traces, the debugger and explanations. */
#include "runtime/game/game.h"
#include "runtime/scm/sasm_disassemble.h"
#include "runtime/scm/sasm_spell.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct {
  code_place place;
  const script *main; /* or NULL */
} surroundings;

static bool name_label(const spelling *how, buffer *out, int32_t value) {
  const code_place *place = &((const surroundings *)how->user)->place;
  uint32_t offset = value < 0 ? place->base - (uint32_t)value : (uint32_t)value;
  bool same_file = value < 0 || !place->layout->cleo;
  const char *name = same_file && place->labels ? name_map_name(place->labels, offset) : NULL;
  if (name)
    buffer_printf(out, "@%s", name);
  else
    buffer_printf(out, "@at_%X", (unsigned)offset);
  return true;
}

static bool name_model(const spelling *how, buffer *out, uint32_t number) {
  const script *main = ((const surroundings *)how->user)->main;
  char name[MODEL_NAME_SIZE + 1];
  if (!main || !script_model_name(main, number, name) || !is_model_name(name)) return false;
  buffer_printf(out, "#%s", name);
  return true;
}

void instruction_text(buffer *out, const dodo_game *game, const script_thread *thread,
                      const instruction *in) {
  surroundings around = {game_place(game, thread), game_main_script(game)};
  buffer_printf(out, "%s%s", in->negated ? "NOT " : "", in->op->name);
  spell_operands(out, &(spelling){name_label, name_model, &around, game_global_names(game)}, in);
}

PRINTF(4)
static void label_part(instruction_part *part, int at, int size, const char *format, ...) {
  part->at = (uint8_t)at;
  part->size = (uint8_t)size;
  va_list values;
  va_start(values, format);
  vsnprintf(part->meaning, sizeof part->meaning, format, values);
  va_end(values);
}

static const char *tag_meaning(const operand *it) {
  static const char *const meanings[] = {
      [TAG_INT32] = "a 4-byte integer", [TAG_GLOBAL] = "a global variable",
      [TAG_LOCAL] = "a local variable", [TAG_INT8] = "a 1-byte integer",
      [TAG_INT16] = "a 2-byte integer", [TAG_FLOAT] = "a 4-byte float"};
  return it->tag == TAG_FLOAT && it->size == 3 ? "a 2-byte float" : meanings[it->tag];
}

static void describe_value(buffer *out, const instruction *in, int index) {
  const operand *it = &in->operands[index];
  if (it->kind == KIND_REST)
    buffer_text(out, "argument");
  else
    opcode_operand_name(out, in->op, index);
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
  else if (it->kind == KIND_LABEL && it->tag != TAG_LOCAL)
    buffer_text(out, it->value.i < 0 ? ", minus an offset in this mission or CLEO script"
                                     : ", an offset in the main script");
}

size_t instruction_parts(const instruction *in, instruction_part parts[MAX_PARTS]) {
  instruction_part *part = parts;
  label_part(part++, 0, 2, "opcode %04X%s, low byte first", read_u16(in->bytes) & ~NOT_BIT,
             in->negated ? " plus 8000 for NOT" : "");
  int end = 2;
  buffer value = {0};
  for (int i = 0; i < in->count; i++) {
    const operand *it = &in->operands[i];
    int tagged = it->tag != TAG_TEXT;
    if (tagged) label_part(part++, it->at, 1, "tag %d: %s follows", it->tag, tag_meaning(it));
    buffer_clear(&value);
    describe_value(&value, in, i);
    label_part(part++, it->at + tagged, it->size - tagged, "%s", buffer_string(&value));
    end += it->size;
  }
  buffer_free(&value);
  if (end < in->size) label_part(part++, end, 1, "tag 0: no more arguments");
  return (size_t)(part - parts);
}
