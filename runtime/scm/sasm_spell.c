#include "runtime/scm/sasm_spell.h"

#include "runtime/base/pasted.h"
#include "runtime/data/weapon.h"

#include <math.h>
#include <string.h>

operand_tag narrowest_tag(int32_t value) {
  if (value >= INT8_MIN && value <= INT8_MAX) return TAG_INT8;
  return value >= INT16_MIN && value <= INT16_MAX ? TAG_INT16 : TAG_INT32;
}

int integer_size(operand_tag tag) {
  return tag == TAG_INT8 ? 1 : tag == TAG_INT16 ? 2 : 4;
}

const char *width_name(operand_tag tag) {
  static const char *const names[TAG_FLOAT + 1] = {
      [TAG_INT8] = "i8", [TAG_INT16] = "i16", [TAG_INT32] = "i32", [TAG_FLOAT] = "f"};
  return names[tag];
}

number_text float_text(float value) {
  /* GTA III's sixteenths are shown in full: 1000.0625, though 1000.06 reads back the same. */
  bool sixteenths = fabsf(value) <= 2048 && value != 0 && value * 16 == floorf(value * 16);
  number_text out = sixteenths ? number_fixed(value, 4) : number_shortest(value);
  size_t size = strlen(out.text);
  while (sixteenths && out.text[size - 1] == '0' && out.text[size - 2] != '.') out.text[--size] = 0;
  if (isfinite(value) && !strpbrk(out.text, ".e")) memcpy(out.text + size, ".0", sizeof ".0");
  return out;
}

bool is_name(const char *text) {
  for (const char *at = text; *at; at++) {
    char c = name_lower(*at);
    bool foreign = (uint8_t)c >= 0x80;
    if (!(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9') && c != '_' && !foreign) return false;
  }
  return *text;
}

const char *pasted_in_word(const char *at, const char *end, bool is_first) {
  bool inside_character = !is_first && at < end && (*at & 0xC0) == 0x80 && (at[-1] & 0x80);
  return inside_character ? NULL : pasted_character(at, (size_t)(end - at));
}

bool is_global_name(const char *text) {
  return is_name(text) && text[strspn(text, "0123456789")] && strlen(text) < MAX_WORD;
}

bool spells_long_string(const opcode *op, char kind, bool in_cleo_script) {
  bool fits = kind == KIND_STRING || kind == KIND_BUFFER || kind == KIND_INT || kind == KIND_REST;
  return fits && takes_long_string(op, kind) && (in_cleo_script || (op->flags & OP_CLEO));
}

bool is_model_name(const char *text) {
  for (const char *at = text; *at; at++)
    if (*at <= ' ' || *at > '~' || strchr(",;/:", *at)) return false;
  return *text;
}

/* A listing is mostly numbers, and printf would take half of its time. */
void spell_digits(buffer *out, const char *before, uint32_t value, unsigned base, int least) {
  char digits[10], *first = digits + sizeof digits;
  for (; value || least > 0; value /= base, least--) *--first = "0123456789ABCDEF"[value % base];
  buffer_text(out, before);
  buffer_add(out, first, (size_t)(digits + sizeof digits - first));
}

void spell_bytes(buffer *out, const void *bytes, size_t size, char quote) {
  buffer_char(out, quote);
  for (const uint8_t *at = bytes; size--; at++) {
    if (*at == (uint8_t)quote || *at == '\\') buffer_char(out, '\\');
    if (is_printable(*at))
      buffer_char(out, (char)*at);
    else
      spell_digits(out, "\\x", *at, 16, 2);
  }
  buffer_char(out, quote);
}

static void spell_text(buffer *out, const spelling *how, const uint8_t *bytes) {
  const uint8_t *zero = memchr(bytes, 0, TEXT_SIZE);
  size_t size = zero ? (size_t)(zero - bytes) : TEXT_SIZE;
  for (size_t i = size + 1; how->exact && i < TEXT_SIZE; i++)
    if (bytes[i] != (uint8_t)how->pad) size = TEXT_SIZE;
  spell_bytes(out, bytes, size, '\'');
}

static void spell_global(buffer *out, const spelling *how, uint32_t offset) {
  const char *name = how->global ? how->global(how, offset) : NULL;
  if (name)
    buffer_printf(out, "$%s", name);
  else if (offset >= SEGMENT_HEADER && offset % sizeof(cell) == 0)
    spell_digits(out, "$", offset / sizeof(cell), 10, 1);
  else
    buffer_printf(out, "&%u", (unsigned)offset);
}

static void spell_float(buffer *out, const operand *it) {
  if (!isfinite(it->value.f)) {
    buffer_printf(out, "0x%08X:f", (unsigned)it->value.u);
    return;
  }
  buffer_text(out, float_text(it->value.f).text);
  if (it->kind != KIND_FLOAT && it->kind != KIND_REST) buffer_text(out, ":f");
}

static bool spell_by_name(buffer *out, const spelling *how, const instruction *in,
                          const operand *it) {
  int32_t value = it->value.i;
  if (it->tag != narrowest_tag(value) && how->exact) return false;
  if (it->kind == KIND_FIELD && value >= 0 && value < FIELD_NAME) {
    buffer_text(out, weapon_field_names[value]);
    return true;
  }
  return it->kind == KIND_INT && value < 0 && how->model &&
         in->op->operands[it - in->operands].type == DODO_OPERAND_MODEL &&
         how->model(how, out, 0 - it->value.u);
}

static void spell_integer(buffer *out, const spelling *how, const instruction *in,
                          const operand *it) {
  operand_tag usual = narrowest_tag(it->value.i);
  if (it->kind == KIND_LABEL && how->label && how->label(how, out, it->value.i))
    usual = TAG_INT32;
  else if (!spell_by_name(out, how, in, it))
    spell_digits(out, it->value.i < 0 ? "-" : "", it->value.i < 0 ? 0 - it->value.u : it->value.u,
                 10, 1);
  /* Without its width, an integer in a float's place would read as that float. */
  if (it->kind == KIND_FLOAT || (how->exact && it->tag != usual))
    buffer_printf(out, ":%s", width_name(it->tag));
}

void spell_operand(buffer *out, const spelling *how, const instruction *in, int index) {
  const operand *it = &in->operands[index];
  size_t size = 0;
  const char *text = operand_text(in, index, &size);
  switch (it->tag) {
  case TAG_STRING: spell_bytes(out, text, size, '"'); break;
  case TAG_TEXT: spell_text(out, how, in->bytes + it->at); break;
  case TAG_GLOBAL: spell_global(out, how, it->value.u); break;
  case TAG_LOCAL: buffer_printf(out, "%u@", (unsigned)it->value.u); break;
  case TAG_FLOAT: spell_float(out, it); break;
  default: spell_integer(out, how, in, it);
  }
}

void spell_operands(buffer *out, const spelling *how, const instruction *in) {
  for (int i = 0; i < in->count; i++) {
    buffer_char(out, ' ');
    spell_operand(out, how, in, i);
  }
}

void spell_expected(buffer *out, const opcode *op) {
  const char *kinds = op->kinds;
  if (!*kinds) buffer_text(out, "no operands");
  for (int i = 0; kinds[i]; i++) {
    if (i) buffer_text(out, ", ");
    buffer_text(out, op->operands[i].name);
    if (kinds[i + 1] == kinds[i]) continue;
    const char *each = i && kinds[i - 1] == kinds[i] ? "each " : "";
    buffer_printf(out, " (%s%s)", each, kind_description(kinds[i]));
  }
}
