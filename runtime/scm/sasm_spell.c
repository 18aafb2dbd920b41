#include "runtime/scm/sasm_spell.h"

#include "runtime/data/weapon.h"

const char *width_name(operand_tag tag) {
  static const char *const names[TAG_FLOAT + 1] = {
      [TAG_INT8] = "i8", [TAG_INT16] = "i16", [TAG_INT32] = "i32", [TAG_FLOAT] = "f"};
  return tag <= TAG_FLOAT ? names[tag] : NULL;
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

const char *pasted_in_word(const char *word, const char *at) {
  bool starts_character = (*at & 0x80) && (at == word || (*at & 0x40) || !(at[-1] & 0x80));
  size_t size = at[0] && at[1] ? 2 + (at[2] != 0) : 1; /* none has more than three bytes */
  return starts_character ? pasted_character(at, size) : NULL;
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

void offer_names(suggestion *nearest, const name_map *names) {
  for (size_t i = 0; i < names->count; i++) suggestion_offer(nearest, names->entries[i].name);
}

bool field_named(const char *name, uint32_t *field, dodo_error *error) {
  suggestion nearest = {name};
  for (*field = 0; *field < FIELD_NAME; ++*field) {
    if (name_equal(weapon_field_names[*field], name)) return true;
    suggestion_offer(&nearest, weapon_field_names[*field]);
  }
  error_set(error, DODO_BAD_DATA, "weapons have no numeric field '%.40s'", name);
  suggestion_append(&nearest, error);
  return false;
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

static void spell_global(buffer *out, uint32_t offset) {
  bool is_cell = offset >= SEGMENT_HEADER && offset % sizeof(cell) == 0;
  spell_digits(out, is_cell ? "$" : "&", is_cell ? offset / sizeof(cell) : offset, 10, 1);
}

static void spell_float(buffer *out, const operand *it) {
  if (!isfinite(it->value.f)) {
    buffer_printf(out, "0x%08X:f", (unsigned)it->value.u);
    return;
  }
  buffer_text(out, float_text(it->value.f).text);
  if (it->kind != KIND_FLOAT && it->kind != KIND_REST) buffer_text(out, ":f");
}

/* Adds the name of a weapon's field or of one of the script's models, if the operand is one. */
static bool spell_by_name(buffer *out, const spelling *how, const instruction *in, int index) {
  const operand *it = &in->operands[index];
  if (how->exact && it->tag != narrowest_tag(it->value.i)) return false;
  if (it->kind == KIND_FIELD && it->value.u < FIELD_NAME) {
    buffer_text(out, weapon_field_names[it->value.u]);
    return true;
  }
  char name[MODEL_NAME_SIZE + 1];
  uint32_t number = 0 - it->value.u;
  if (it->kind != KIND_INT || in->op->operands[index].type != DODO_OPERAND_MODEL || !how->models ||
      !script_model_name(how->models, number, name) || !is_model_name(name) ||
      (how->exact && name_map_find(how->model_numbers, name)->value != number))
    return false;
  buffer_printf(out, "#%s", name);
  return true;
}

static void spell_integer(buffer *out, const spelling *how, const instruction *in, int index) {
  const operand *it = &in->operands[index];
  operand_tag usual = narrowest_tag(it->value.i);
  if (it->kind == KIND_LABEL && how->name && how->name(how, out, it))
    usual = TAG_INT32;
  else if (!spell_by_name(out, how, in, index))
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
  for (size_t i = size + 1; it->tag == TAG_TEXT && how->exact && i < TEXT_SIZE; i++)
    if (text[i] != how->pad) size = TEXT_SIZE;
  if (text)
    spell_bytes(out, text, size, it->tag == TAG_TEXT ? '\'' : '"');
  else if (it->tag == TAG_LOCAL)
    buffer_printf(out, "%u@", (unsigned)it->value.u);
  else if (it->tag == TAG_FLOAT)
    spell_float(out, it);
  else if (it->tag != TAG_GLOBAL)
    spell_integer(out, how, in, index);
  else if (!how->name || !how->name(how, out, it))
    spell_global(out, it->value.u);
}

void spell_operands(buffer *out, const spelling *how, const instruction *in) {
  for (int i = 0; i < in->count; i++) {
    buffer_char(out, ' ');
    spell_operand(out, how, in, i);
  }
}
