/* One operand of .sasm text to its bytes. */
#include "runtime/base/number.h"
#include "runtime/data/weapon.h"
#include "runtime/scm/sasm_assembler.h"

#include <math.h>
#include <string.h>

static bool emit(assembler *as, operand_tag tag, uint32_t value, int size) {
  buffer_char(&as->code, (char)tag);
  write_little(&as->code, value, size);
  return true;
}

static bool mismatch(assembler *as, char kind) {
  const char *quote = as->word.quoted ? "\"" : "";
  return REFUSE(as, "expected %s, not %s%.40s%s",
                kind == KIND_REST ? "a number or a variable" : kind_description(kind), quote,
                as->word.text, quote);
}

/* ---- Numbers ---- */

/* TAG_END asks for the narrowest width. */
static bool emit_integer(assembler *as, cell value, operand_tag tag) {
  operand_tag least = narrowest_tag(value.i);
  if (tag == TAG_END) tag = least;
  if (integer_size(tag) < integer_size(least))
    return REFUSE(as, "%s does not fit in %d bits", as->word.text, 8 * integer_size(tag));
  return emit(as, tag, value.u, integer_size(tag));
}

/* GTA III stores a float as a 16-bit count of sixteenths. */
static bool emit_sixteenths(assembler *as, float value) {
  double count = round((double)value * 16);
  if (count >= INT16_MIN && count <= INT16_MAX && (count != 0 || value == 0))
    return emit(as, TAG_FLOAT, (uint32_t)(int32_t)count, 2);
  return REFUSE(as,
                "GTA III's float literals are sixteenths from -2048 to 2047.9375, so %s would %s; "
                "write %s:i32 to store its exact bits",
                as->word.text, count == 0 ? "become 0" : "not fit", float_text(value).text);
}

static bool emit_float(assembler *as, double wide, operand_tag tag) {
  cell value = {.f = (float)wide};
  if (isinf(value.f)) return REFUSE(as, "%s is too large for a float", as->word.text);
  if (tag != TAG_END && tag != TAG_FLOAT) return emit_integer(as, value, tag);
  if (as->set.edition != DODO_VC) return emit_sixteenths(as, value.f);
  return emit(as, TAG_FLOAT, value.u, 4);
}

/* The word without its width, if it has one; TAG_END if not. */
static bool split_width(assembler *as, char bare[MAX_WORD + 1], operand_tag *tag) {
  memcpy(bare, as->word.text, as->word.size + 1);
  char *colon = strchr(bare + 1, ':');
  *tag = TAG_END;
  if (!colon) return true;
  *colon = 0;
  for (*tag = TAG_INT32; *tag <= TAG_FLOAT; ++*tag)
    if (width_name(*tag) && name_equal(colon + 1, width_name(*tag))) return true;
  return REFUSE(as, "the width in %.40s must be :i8, :i16, :i32 or :f", as->word.text);
}

static bool assemble_hex(assembler *as, char kind, cell value, operand_tag tag) {
  if (tag == TAG_FLOAT && as->set.edition == DODO_VC) return emit(as, TAG_FLOAT, value.u, 4);
  if (tag == TAG_FLOAT || (tag == TAG_END && kind == KIND_FLOAT))
    return REFUSE(as, "write a float in decimal, or give its bits as 0x%X:i32", (unsigned)value.u);
  return emit_integer(as, value, tag);
}

static bool assemble_number(assembler *as, char kind) {
  char bare[MAX_WORD + 1];
  operand_tag tag = TAG_END;
  if (!split_width(as, bare, &tag)) return false;
  const char *digits = bare + (*bare == '-' || *bare == '+');
  cell whole = {0};
  if (parse_unsigned(digits, &whole.u) && name_lower(digits[1]) == 'x')
    return assemble_hex(as, kind, (cell){.u = *bare == '-' ? 0 - whole.u : whole.u}, tag);

  double value = 0;
  if (number_parse(bare, strlen(bare), &value) != strlen(bare)) return mismatch(as, kind);
  bool has_point = strpbrk(bare, ".eE");
  if (has_point && tag == TAG_END && kind != KIND_FLOAT && kind != KIND_REST)
    return mismatch(as, kind);
  if (has_point || tag == TAG_FLOAT || (tag == TAG_END && kind == KIND_FLOAT))
    return emit_float(as, value, tag);
  if (value < INT32_MIN || value > INT32_MAX)
    return REFUSE(as, "%.40s is outside the integers, which run from -2147483648 to 2147483647",
                  bare);
  return emit_integer(as, (cell){.i = (int32_t)value}, tag);
}

/* ---- Names ---- */

static bool add_fixup(assembler *as, operand_tag tag, size_t index) {
  if (!ARRAY_GROW(as->fixups, as->fixup_capacity, as->fixup_count)) return FAIL_MEMORY(as->error);
  bool is_label = tag != TAG_GLOBAL;
  fixup use = {(uint32_t)as->code.size + 1,
               (uint32_t)as->mission_count,
               (uint32_t)index,
               is_label ? (uint8_t)integer_size(tag) : 2,
               is_label,
               as->word.place};
  as->fixups[as->fixup_count++] = use;
  return emit(as, tag, 0, use.size);
}

/* Until the text is linked, both of the assembly's maps give each name's own place in the map. */
static bool find_or_add(assembler *as, name_map *map, const char *name, uint32_t *index) {
  if (!is_name(name))
    return REFUSE(as, "the name in %.40s must be letters, digits and underscores", as->word.text);
  const name_entry *known = name_map_find(map, name);
  *index = known ? known->value : (uint32_t)map->count;
  return known || name_map_set(map, name, *index, as->error);
}

label *find_label(assembler *as, const char *name) {
  size_t count = as->out->labels.count;
  uint32_t index = 0;
  if (!ARRAY_GROW(as->labels, as->label_capacity, count)) {
    (void)FAIL_MEMORY(as->error);
    return NULL;
  }
  as->labels[count] = (label){0};
  return find_or_add(as, &as->out->labels, name, &index) ? &as->labels[index] : NULL;
}

static bool assemble_label(assembler *as) {
  char bare[MAX_WORD + 1];
  operand_tag tag = TAG_END;
  if (!split_width(as, bare, &tag)) return false;
  if (tag == TAG_FLOAT) return REFUSE(as, "a label is an integer: its width cannot be :f");
  const label *target = find_label(as, bare + 1);
  return target && add_fixup(as, tag == TAG_END ? TAG_INT32 : tag, (size_t)(target - as->labels));
}

static bool assemble_named_global(assembler *as) {
  if (as->out->cleo)
    return REFUSE(as, "a CLEO script has no globals of its own: use a local such as 0@, or the "
                      "number of one of the main script's, such as $2");
  uint32_t index = 0;
  return find_or_add(as, &as->out->globals, as->word.text + 1, &index) &&
         add_fixup(as, TAG_GLOBAL, index);
}

/* $2 counts cells and &8 counts bytes, both from the start of the file. */
static bool assemble_global(assembler *as) {
  const char *text = as->word.text;
  bool cells = *text == '$';
  if (cells && (!text[1] || text[1 + strspn(text + 1, "0123456789")]))
    return assemble_named_global(as);
  uint32_t number = 0, scale = cells ? sizeof(cell) : 1, least = cells ? SEGMENT_HEADER / scale : 0;
  if (!parse_unsigned(text + 1, &number) || number < least || number > UINT16_MAX / scale)
    return REFUSE(as, "%.40s is no global: they run from %c%u to %c%u", text, *text,
                  (unsigned)(SEGMENT_HEADER / scale), *text, (unsigned)(UINT16_MAX / scale));
  uint32_t end = (number * scale + 7) & ~3U;
  if (end > as->globals_end) as->globals_end = end;
  return emit(as, TAG_GLOBAL, number * scale, 2);
}

static bool assemble_local(assembler *as) {
  uint32_t index = 0;
  if (!parse_digits(as->word.text, as->word.size - 1, 10, &index) || index >= LOCAL_COUNT)
    return REFUSE(as, "%.40s is no local: they run from 0@ to %d@", as->word.text, LOCAL_COUNT - 1);
  return emit(as, TAG_LOCAL, index, 2);
}

bool add_model(assembler *as, const char *name, size_t size) {
  if (size > MODEL_NAME_SIZE)
    return REFUSE(as, "a model's name may have at most %d characters", MODEL_NAME_SIZE);
  uint32_t number = (uint32_t)(as->models.size / MODEL_NAME_SIZE);
  char entry[MODEL_NAME_SIZE + 1] = "";
  memcpy(entry, name, size);
  buffer_add(&as->models, entry, MODEL_NAME_SIZE);
  if (!buffer_ok(&as->models, as->error)) return false;
  return !number || name_map_find(&as->model_numbers, entry) ||
         name_map_set(&as->model_numbers, entry, number, as->error);
}

static bool assemble_model(assembler *as) {
  const char *name = as->word.text + 1;
  if (as->out->cleo) return REFUSE(as, "a CLEO script has no model names: give the model's number");
  if (!*name) return REFUSE(as, "a model's name must follow the #; comments start with ; or //");
  if (!as->models.size && !add_model(as, "", 0)) return false;
  if (!name_map_find(&as->model_numbers, name) && !add_model(as, name, strlen(name))) return false;
  return emit_integer(as, (cell){.u = 0 - name_map_find(&as->model_numbers, name)->value}, TAG_END);
}

static bool assemble_field(assembler *as) {
  suggestion nearest = {as->word.text};
  for (int field = 0; field < FIELD_NAME; field++) {
    if (name_equal(weapon_field_names[field], as->word.text))
      return emit_integer(as, (cell){.i = field}, TAG_END);
    suggestion_offer(&nearest, weapon_field_names[field]);
  }
  error_set(as->error, DODO_BAD_DATA, "weapons have no numeric field '%.40s'", as->word.text);
  suggestion_append(&nearest, as->error);
  return false;
}

/* ---- Any operand ---- */

static bool assemble_text(assembler *as) {
  const token *it = &as->word;
  if (!it->quoted) return REFUSE(as, "expected a text in quotes, not %.40s", it->text);
  if (it->size > TEXT_SIZE || strlen(it->text) == TEXT_SIZE)
    return REFUSE(as, "a text may have at most %d characters", TEXT_SIZE - 1);
  char bytes[TEXT_SIZE + 1];
  memset(bytes, as->pad, sizeof bytes);
  memcpy(bytes, it->text, it->size + 1);
  buffer_add(&as->code, bytes, TEXT_SIZE);
  return true;
}

bool assemble_operand(assembler *as, char kind) {
  const token *it = &as->word;
  char first = it->text[0];
  if (kind == KIND_TEXT) return assemble_text(as);
  if (it->quoted) return mismatch(as, kind);
  if (first == '$' || first == '&') return assemble_global(as);
  if (kind == KIND_KEPT) return mismatch(as, kind);
  if (first != '#' && first != '@' && it->text[it->size - 1] == '@') return assemble_local(as);
  if (kind_is_written(kind)) return mismatch(as, kind);

  bool takes_integer = kind == KIND_INT || kind == KIND_REST;
  if (first == '@' && (takes_integer || kind == KIND_LABEL)) return assemble_label(as);
  if (first == '#' && takes_integer) return assemble_model(as);
  if (strchr("0123456789+-.", first)) return assemble_number(as, kind);
  if (kind == KIND_FIELD) return assemble_field(as);
  if (kind != KIND_LABEL) return mismatch(as, kind);
  return REFUSE(as, "expected a label, written @%.40s", it->text + (first == ':'));
}
