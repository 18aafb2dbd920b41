/* Reads .sasm text a line at a time, then links it. No operand's size depends on a later line, so
 * one pass is enough. */
#include "runtime/scm/sasm_assemble.h"

#include "runtime/base/file.h"
#include "runtime/base/number.h"
#include "runtime/base/text.h"
#include "runtime/data/weapon.h"
#include "runtime/scm/sasm_spell.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_MISSIONS = 0xFFFF };

typedef struct {
  int line, column;
} text_place;

typedef struct {
  char text[MAX_WORD + 1]; /* of a quoted one, the bytes that it stands for */
  size_t size;
  char quoted; /* the quote that it stands in, or 0 */
  bool absent; /* the line has no more words */
  text_place place;
} token;

/* Parts count from 0 for the main code; mission n is part n + 1. */
typedef struct {
  uint32_t at, part;
  int line; /* 0 while it has only been used */
} label;

/* A use of a label or a named global, filled in once the header's size is known. */
typedef struct {
  uint32_t at, part;
  uint32_t index; /* in the map of labels or of globals */
  uint8_t size;
  bool is_label;
  text_place place;
} fixup;

typedef struct {
  uint32_t at;
  uint8_t byte;
  text_place place;
} patch;

/* Offsets here count from the end of the header. */
typedef struct {
  opcode_set set;
  assembly *out;
  dodo_error *error;
  const char *next, *end; /* the text still to read */
  text_place place;       /* of `next` */
  token word;             /* the one being looked at; a failure is reported at its place */
  buffer code, trailer, models;
  name_map model_numbers;
  name_map globals; /* those that the text names without giving them a place */
  name_map placed;  /* the globals that .name has given a place */
  const opcode *op; /* of the line that is being read */
  bool has_globals, has_models, has_trailer;
  uint32_t globals_size, globals_end; /* as declared; the offset past those used by number */
  char pad;
  uint32_t *missions;
  label *labels; /* in the order of their map */
  fixup *fixups;
  patch *patches;
  size_t mission_count, fixup_count, patch_count;
  size_t mission_capacity, label_capacity, fixup_capacity, patch_capacity;
} assembler;

#define REFUSE(as, ...) FAIL((as)->error, DODO_BAD_DATA, __VA_ARGS__)

/* ---- Words ---- */

static char peek(const assembler *as, size_t ahead) {
  if (ahead >= (size_t)(as->end - as->next)) return '\n';
  return as->next[ahead];
}

static char take(assembler *as) {
  char c = *as->next++;
  as->place.column += !(c & 0x80) || (peek(as, 0) & 0xC0) != 0x80; /* characters, not bytes */
  return c;
}

static bool at_gap(const assembler *as) {
  return peek(as, 0) == ' ' || peek(as, 0) == '\t' || peek(as, 0) == ',';
}

static bool at_line_end(const assembler *as) {
  char c = peek(as, 0);
  return c == '\n' || c == ';' || (c == '/' && peek(as, 1) == '/');
}

static bool keep(assembler *as, char c) {
  token *it = &as->word;
  if (it->size == MAX_WORD) return REFUSE(as, "a word may have at most %d characters", MAX_WORD);
  it->text[it->size++] = c;
  it->text[it->size] = 0;
  return true;
}

/* What follows a backslash. */
static bool read_escape(assembler *as, char *c) {
  const char digits[] = {peek(as, 1), peek(as, 2)};
  uint32_t byte = 0;
  *c = peek(as, 0);
  if (*c == 'x' && parse_digits(digits, 2, 16, &byte)) {
    *c = (char)byte;
    take(as);
    take(as);
  } else if (*c != '\\' && *c != '\'' && *c != '"') {
    return REFUSE(as, "a backslash goes before a quote, a backslash, or x and two hex digits");
  }
  take(as);
  return true;
}

static const char *pasted_here(const assembler *as) {
  return pasted_in_word(as->next, as->end, !as->word.size);
}

static bool refuse_pasted(assembler *as, text_place place, const char *what) {
  as->word.place = place;
  return REFUSE(as, "this is %s", what);
}

static bool read_quoted(assembler *as) {
  const char *pasted = NULL;
  text_place pasted_at = {0};
  char quote = take(as);
  as->word.quoted = quote;
  while (peek(as, 0) != quote) {
    if (peek(as, 0) == '\n')
      return pasted ? refuse_pasted(as, pasted_at, pasted)
                    : REFUSE(as, "this text has no closing %c", quote);
    if (pasted_here(as)) {
      pasted = pasted_here(as);
      pasted_at = as->place;
    }
    char c = take(as);
    if ((c == '\\' && !read_escape(as, &c)) || !keep(as, c)) return false;
  }
  take(as);
  return true;
}

/* Whether the word so far is an opcode's number and its colon, as in 033A:, which needs no space
 * after it. In 1000:i16 the colon starts a width instead. */
static bool ends_number(const assembler *as) {
  const token *it = &as->word;
  uint32_t number = 0;
  bool width = name_lower(peek(as, 0)) == 'i' && peek(as, 1) >= '0' && peek(as, 1) <= '9';
  width |= name_lower(peek(as, 0)) == 'f' && !is_name((const char[]){peek(as, 1), 0});
  return it->size == 5 && it->text[4] == ':' && parse_digits(it->text, 4, 16, &number) && !width;
}

static bool next_word(assembler *as) {
  while (at_gap(as)) take(as);
  token *it = &as->word;
  it->text[0] = 0;
  it->size = 0;
  it->quoted = 0;
  it->absent = at_line_end(as);
  it->place = as->place;
  if (peek(as, 0) == '\'' || peek(as, 0) == '"') return read_quoted(as);
  while (!at_gap(as) && !at_line_end(as) && !ends_number(as)) {
    if (pasted_here(as)) return refuse_pasted(as, as->place, pasted_here(as));
    char c = take(as);
    if ((uint8_t)c < ' ') return REFUSE(as, "the byte %02X is not text", (unsigned)c);
    if (!keep(as, c)) return false;
  }
  return true;
}

static bool next_line(assembler *as) {
  while (peek(as, 0) != '\n') as->next++;
  if (as->next == as->end) return false;
  as->next++;
  as->place = (text_place){as->place.line + 1, 1};
  return true;
}

static bool parse_unsigned(const char *text, uint32_t *value) {
  bool hex = text[0] == '0' && name_lower(text[1]) == 'x';
  return hex ? parse_digits(text + 2, strlen(text + 2), 16, value)
             : parse_digits(text, strlen(text), 10, value);
}

/* ---- Operands. Each function takes the current word, and leaves it current. ---- */

static bool emit(assembler *as, operand_tag tag, uint32_t value, int size) {
  buffer_char(&as->code, (char)tag);
  write_little(&as->code, value, size);
  return true;
}

static bool mismatch(assembler *as, char kind) {
  const char *quote = as->word.quoted ? "\"" : "";
  (void)REFUSE(as, "expected %s, not %s%.40s%s",
               kind == KIND_REST ? "a number or a variable" : kind_description(kind), quote,
               as->word.text, quote);
  if (!as->word.quoted && name_map_find(&as->globals, as->word.text))
    error_append(as->error, "; did you mean $%.40s?", as->word.text);
  return false;
}

/* TAG_END asks for the narrowest width. */
static bool emit_integer(assembler *as, cell value, operand_tag tag) {
  operand_tag least = narrowest_tag(value.i);
  if (tag == TAG_END) tag = least;
  if (integer_size(tag) < integer_size(least))
    return REFUSE(as, "%s does not fit in %d bits", as->word.text, 8 * integer_size(tag));
  return emit(as, tag, value.u, integer_size(tag));
}

static bool has_short_floats(const assembler *as) {
  return edition_of(as->set.edition)->float_size < sizeof(float);
}

static bool note_rounding(assembler *as, float written, float stored) {
  assembly *out = as->out;
  if (written == stored) return true;
  if (!ARRAY_GROW(out->rounded, out->rounded_capacity, out->rounded_count))
    return FAIL_MEMORY(as->error);
  out->rounded[out->rounded_count++] =
      (rounded_float){out->names.lines[out->names.line_count - 1].offset, written, stored};
  return true;
}

/* GTA III stores a float as a 16-bit count of sixteenths. */
static bool emit_sixteenths(assembler *as, float value) {
  double count = round((double)value * 16);
  if (count >= INT16_MIN && count <= INT16_MAX && (count != 0 || value == 0))
    return note_rounding(as, value, (float)count / 16) &&
           emit(as, TAG_FLOAT, (uint32_t)(int32_t)count, 2);
  return REFUSE(as,
                "GTA III's float literals are sixteenths from -2048 to 2047.9375, so %s would %s; "
                "write %s:i32 to store its exact bits",
                as->word.text, count == 0 ? "become 0" : "not fit", float_text(value).text);
}

static bool emit_float(assembler *as, double wide, operand_tag tag) {
  cell value = {.f = (float)wide};
  if (isinf(value.f)) return REFUSE(as, "%s is too large for a float", as->word.text);
  if (tag != TAG_END && tag != TAG_FLOAT) return emit_integer(as, value, tag);
  if (has_short_floats(as)) return emit_sixteenths(as, value.f);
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
  if (tag == TAG_FLOAT && !has_short_floats(as)) return emit(as, TAG_FLOAT, value.u, 4);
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

/* Until the text is linked, the maps of labels and of globals give each name's own place in the
 * map. */
static bool find_or_add(assembler *as, name_map *map, const char *name, uint32_t *index) {
  if (!is_name(name))
    return REFUSE(as, "the name in %.40s must be letters, digits and underscores", as->word.text);
  const name_entry *known = name_map_find(map, name);
  *index = known ? known->value : (uint32_t)map->count;
  return known || name_map_set(map, name, *index, as->error);
}

static label *find_label(assembler *as, const char *name) {
  size_t count = as->out->names.labels.count;
  uint32_t index = 0;
  if (!ARRAY_GROW(as->labels, as->label_capacity, count)) return AS_NULL(FAIL_MEMORY(as->error));
  as->labels[count] = (label){0};
  return find_or_add(as, &as->out->names.labels, name, &index) ? &as->labels[index] : NULL;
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
  const name_entry *placed = name_map_find(&as->placed, as->word.text + 1);
  if (placed) return emit(as, TAG_GLOBAL, placed->value, 2);
  if (as->out->cleo)
    return REFUSE(as, "a CLEO script has no globals of its own: use a local such as 0@, or the "
                      "number of one of the main script's, such as $2, which .name can name");
  uint32_t index = 0;
  return find_or_add(as, &as->globals, as->word.text + 1, &index) &&
         add_fixup(as, TAG_GLOBAL, index);
}

/* $2 counts cells and &8 counts bytes, both from the start of the file. */
static bool read_numbered_global(assembler *as, uint32_t *offset) {
  const char *text = as->word.text;
  bool cells = *text == '$';
  uint32_t number = 0, scale = cells ? sizeof(cell) : 1, least = cells ? SEGMENT_HEADER / scale : 0;
  if (!parse_unsigned(text + 1, &number) || number < least || number > UINT16_MAX / scale)
    return REFUSE(as, "%.40s is no global: they run from %c%u to %c%u", text, *text,
                  (unsigned)(SEGMENT_HEADER / scale), *text, (unsigned)(UINT16_MAX / scale));
  uint32_t end = (number * scale + 7) & ~3U;
  if (end > as->globals_end) as->globals_end = end;
  *offset = number * scale;
  return true;
}

static bool assemble_global(assembler *as) {
  const char *text = as->word.text;
  if (*text == '$' && (!text[1] || text[1 + strspn(text + 1, "0123456789")]))
    return assemble_named_global(as);
  uint32_t offset = 0;
  return read_numbered_global(as, &offset) && emit(as, TAG_GLOBAL, offset, 2);
}

static bool assemble_local(assembler *as) {
  uint32_t index = 0;
  if (!parse_digits(as->word.text, as->word.size - 1, 10, &index) || index >= LOCAL_COUNT)
    return REFUSE(as, "%.40s is no local: they run from 0@ to %d@", as->word.text, LOCAL_COUNT - 1);
  return emit(as, TAG_LOCAL, index, 2);
}

static bool add_model(assembler *as, const char *name, size_t size) {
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

static bool assemble_raw_text(assembler *as) {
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

/* Where an operand may be either, "text" is a long string and 'text' is 8 bytes. */
static bool assemble_string(assembler *as, char kind) {
  const token *it = &as->word;
  if (it->quoted == '"' && spells_long_string(as->op, kind, as->out->cleo)) {
    emit(as, TAG_STRING, (uint32_t)it->size, 1);
    buffer_add(&as->code, it->text, it->size);
    return true;
  }
  if (!takes_raw_text(as->op, kind)) return mismatch(as, kind);
  if (is_printable((uint8_t)*it->text) && it->size <= TEXT_SIZE) return assemble_raw_text(as);
  return REFUSE(as,
                "write this in double quotes, as a long string: single quotes hold 1 to %d "
                "plain characters",
                TEXT_SIZE - 1);
}

static bool assemble_operand(assembler *as, char kind) {
  const token *it = &as->word;
  char first = it->text[0];
  if (kind == KIND_TEXT) return assemble_raw_text(as);
  if (it->quoted) return assemble_string(as, kind);
  if (first == '$' || first == '&') return assemble_global(as);
  if (kind == KIND_KEPT) return mismatch(as, kind);
  if (first != '#' && first != '@' && it->text[it->size - 1] == '@') return assemble_local(as);
  if (kind_is_written(kind)) return mismatch(as, kind);

  bool takes_integer = kind == KIND_INT || kind == KIND_REST || kind == KIND_STRING;
  if (first == '@' && (takes_integer || kind == KIND_LABEL)) return assemble_label(as);
  if (first == '#' && takes_integer) return assemble_model(as);
  if (strchr("0123456789+-.", first)) return assemble_number(as, kind);
  if (kind == KIND_FIELD) return assemble_field(as);
  if (kind != KIND_LABEL) return mismatch(as, kind);
  return REFUSE(as, "expected a label, written @%.40s", it->text + (first == ':'));
}

/* ---- Directives. Each function starts at the first operand. ---- */

static bool read_number(assembler *as, const char *what, uint32_t most, uint32_t *value) {
  if (as->word.quoted || !parse_unsigned(as->word.text, value) || *value > most)
    return REFUSE(as, "expected %s, from 0 to %u", what, (unsigned)most);
  return next_word(as);
}

static bool word_as_byte(assembler *as, char *byte) {
  uint32_t value = 0;
  if (as->word.quoted || as->word.size != 2 || !parse_digits(as->word.text, 2, 16, &value))
    return REFUSE(as, "expected a byte as two hex digits, such as 3A");
  *byte = (char)value;
  return true;
}

static bool read_bytes(assembler *as, buffer *to) {
  while (!as->word.absent) {
    char byte = 0;
    if (!word_as_byte(as, &byte) || !next_word(as)) return false;
    buffer_char(to, byte);
  }
  return true;
}

static bool do_game(assembler *as) {
  if (as->word.absent) return REFUSE(as, "expected gta3 or vc");
  if (!edition_parse(as->word.text, &as->set.edition, as->error)) return false;
  return as->set.edition == DODO_SA ? REFUSE(as, NO_SAN_ANDREAS) : next_word(as);
}

static bool do_cleo(assembler *as) {
  as->out->cleo = true;
  if (!as->has_globals && !as->has_models && !as->mission_count && !as->patch_count) return true;
  return REFUSE(as, "a CLEO script has no header, but the lines above describe one");
}

static bool do_globals(assembler *as) {
  as->has_globals = true;
  return read_number(as, "their size in bytes", MAX_FILE_SIZE, &as->globals_size);
}

static bool do_models(assembler *as) {
  as->has_models = true;
  while (!as->word.absent) {
    size_t mark = !as->word.quoted;
    if (mark && as->word.text[0] != '#') return REFUSE(as, "expected #NAME, or a name in quotes");
    if (!add_model(as, as->word.text + mark, as->word.size - mark) || !next_word(as)) return false;
  }
  return true;
}

static bool do_name(assembler *as) {
  token name = as->word;
  if (name.quoted || *name.text != '$' || !is_global_name(name.text + 1))
    return REFUSE(as, "expected a name and then a global, as in .name $player $2");
  if (name_map_find(&as->placed, name.text + 1) || name_map_find(&as->globals, name.text + 1))
    return REFUSE(as, "%s has a place already: .name must come before its first use", name.text);
  if (!next_word(as)) return false;
  if (as->word.quoted || (*as->word.text != '$' && *as->word.text != '&'))
    return REFUSE(as, "expected a global by its number, such as $2 or &8");
  uint32_t offset = 0;
  return read_numbered_global(as, &offset) &&
         name_map_set(&as->placed, name.text + 1, offset, as->error) && next_word(as);
}

static bool do_patch(assembler *as) {
  uint32_t at = 0;
  if (!read_number(as, "an offset in the header", MAX_FILE_SIZE, &at)) return false;
  do {
    char byte = 0;
    if (!word_as_byte(as, &byte)) return false;
    if (!ARRAY_GROW(as->patches, as->patch_capacity, as->patch_count))
      return FAIL_MEMORY(as->error);
    as->patches[as->patch_count++] = (patch){at++, (uint8_t)byte, as->word.place};
    if (!next_word(as)) return false;
  } while (!as->word.absent);
  return true;
}

static bool do_mission(assembler *as) {
  uint32_t number = 0;
  bool numbered = !as->word.absent;
  if (numbered && (!parse_unsigned(as->word.text, &number) || number != as->mission_count))
    return REFUSE(as, "missions are numbered in order from 0, and this one is %u",
                  (unsigned)as->mission_count);
  if (as->mission_count == MAX_MISSIONS)
    return REFUSE(as, "a script may have at most %d missions", MAX_MISSIONS);
  if (!ARRAY_GROW(as->missions, as->mission_capacity, as->mission_count))
    return FAIL_MEMORY(as->error);
  as->missions[as->mission_count++] = (uint32_t)as->code.size;
  return next_word(as);
}

static bool do_bytes(assembler *as) {
  return read_bytes(as, &as->code);
}

static bool do_pad(assembler *as) {
  return word_as_byte(as, &as->pad) && next_word(as);
}

static bool do_trailer(assembler *as) {
  as->has_trailer = true;
  return read_bytes(as, &as->trailer);
}

enum { BEFORE_CODE = 1, NEEDS_HEADER = 2 };

static const struct {
  const char *name;
  bool (*run)(assembler *as);
  unsigned rules;
} directives[] = {{".game", do_game, BEFORE_CODE},
                  {".cleo", do_cleo, BEFORE_CODE},
                  {".globals", do_globals, BEFORE_CODE | NEEDS_HEADER},
                  {".models", do_models, BEFORE_CODE | NEEDS_HEADER},
                  {".name", do_name},
                  {".patch", do_patch, NEEDS_HEADER},
                  {".mission", do_mission, NEEDS_HEADER},
                  {".bytes", do_bytes},
                  {".pad", do_pad},
                  {".trailer", do_trailer}};

static bool assemble_directive(assembler *as) {
  const char *names[COUNT(directives) + 1] = {0};
  for (size_t i = 0; i < COUNT(directives); i++) names[i] = directives[i].name;
  int found = 0;
  if (!name_choose(names, as->word.text, "directive", &found, as->error)) return false;
  if ((directives[found].rules & BEFORE_CODE) && as->code.size)
    return REFUSE(as, "%s must come before the first instruction", names[found]);
  if ((directives[found].rules & NEEDS_HEADER) && as->out->cleo)
    return REFUSE(as, "a CLEO script has no header, so it cannot use %s", names[found]);
  if (!next_word(as) || !directives[found].run(as)) return false;
  return as->word.absent || REFUSE(as, "%s takes nothing more", names[found]);
}

/* ---- Lines ---- */

static bool at_bare(const assembler *as, char first) {
  return !as->word.quoted && as->word.text[0] == first;
}

/* Whether it is a plain name: not a number, and with no $, @ or the like before it. */
static bool is_word(const token *it) {
  return !it->quoted && is_name(it->text) && (uint8_t)it->text[0] > '9';
}

static bool define_label(assembler *as) {
  label *it = find_label(as, as->word.text + 1);
  if (!it) return false;
  if (it->line)
    return REFUSE(as, "the label %s is already defined on line %d", as->word.text, it->line);
  *it = (label){(uint32_t)as->code.size, (uint32_t)as->mission_count, as->word.place.line};
  return next_word(as);
}

/* Why the word that opens a line is no opcode, where there is more to say than the nearest name. */
static void explain_unknown(assembler *as) {
  const char *name = as->word.text;
  uint32_t number = 0;
  if (as->word.size == 4 && parse_digits(name, 4, 16, &number))
    error_set(as->error, DODO_BAD_DATA, "an opcode's number needs a colon, as in %s:", name);
  else if (as->word.size > 1 && name[as->word.size - 1] == ':')
    error_set(as->error, DODO_BAD_DATA,
              "%.40s is neither an opcode's number, such as 033A:, nor a label, such as :loop",
              name);
  else if (name_equal(name, "hex") || name_equal(name, "{$CLEO"))
    error_set(as->error, DODO_BAD_DATA, "Sanny Builder's %s is written %s here", name,
              *name == '{' ? ".cleo" : ".bytes");
  else if (!strncmp(name, "NOT_", 4) || !strncmp(name, "not_", 4))
    error_set(as->error, DODO_BAD_DATA, "NOT is a word of its own, as in NOT %.60s", name + 4);
  else if (name[0] == '{' || (name[0] == '/' && name[1] == '*'))
    error_set(as->error, DODO_BAD_DATA, "a comment starts with ; or //, and ends with its line");
  else if (!is_name(name))
    error_set(as->error, DODO_BAD_DATA,
              "a line starts with an opcode's name or number, not %.40s; Sanny Builder and "
              "GTA3script source must go through their own compilers",
              name);
}

/* Two opcodes are named { and }, and go by number alone. */
static const opcode *opcode_named(assembler *as) {
  const char *name = as->word.text;
  const opcode *op = is_name(name) ? opcodes_by_name(&as->set, name, as->error) : NULL;
  if (!op) explain_unknown(as);
  return op;
}

/* A name after an opcode's number must be that opcode's. */
static bool confirm_name(assembler *as, const opcode *op) {
  dodo_error ignored;
  const opcode *named = opcodes_by_name(&as->set, as->word.text, &ignored);
  if (name_equal(as->word.text, op->name) || (named && name_equal(named->name, op->name)))
    return next_word(as);
  error_set(as->error, DODO_BAD_DATA, "%04X is %s, not %.60s", opcodes_number(&as->set, op),
            op->name, as->word.text);
  if (op->id == WIKI_FIRST || op->id == WIKI_SECOND)
    error_append(as->error, " (the option wiki_coordinates swaps %04X and %04X)", WIKI_FIRST,
                 WIKI_SECOND);
  error_append(as->error, "; after a number, give that name or none");
  return false;
}

static bool read_not(assembler *as, bool *negated) {
  if (as->word.quoted || !name_equal(as->word.text, "not")) return true;
  *negated = true;
  return next_word(as);
}

/* Reads "[NOT] NAME" or "[NOT] 033A: [NOT] [NAME]", and writes the opcode's two bytes. */
static bool assemble_opcode(assembler *as, const opcode **op) {
  const token *it = &as->word;
  text_place start = it->place;
  bool negated = false;
  uint32_t number = 0;
  if (!read_not(as, &negated)) return false;
  if (it->absent) return REFUSE(as, "a condition must follow NOT");
  bool numbered = it->size == 5 && it->text[4] == ':' && parse_digits(it->text, 4, 16, &number);
  *op = numbered ? opcodes_by_id(&as->set, number, as->error) : opcode_named(as);
  if (!*op) return false;
  if (!(*op)->kinds)
    return REFUSE(as, "the operands of %s are not known; write it with .bytes", (*op)->name);
  if (!next_word(as) || (numbered && !read_not(as, &negated))) return false;
  if (numbered && is_word(it) && !confirm_name(as, *op)) return false;
  if (negated && !((*op)->flags & OP_CONDITION)) {
    as->word.place = start;
    (void)REFUSE(as, "NOT goes only with a condition, and %s is not one", (*op)->name);
    opcode_suggest_declaring(*op, as->error);
    return false;
  }
  number = opcodes_number(&as->set, *op) | (negated ? NOT_BIT : number & NOT_BIT);
  write_little(&as->code, number, 2);
  return true;
}

static bool assemble_operands(assembler *as, const char *kinds) {
  for (; *kinds && *kinds != KIND_REST; kinds++) {
    if (as->word.absent)
      return REFUSE(as, "too few operands: expected %s", kind_description(*kinds));
    if (!assemble_operand(as, *kinds) || !next_word(as)) return false;
  }
  for (int count = 0; *kinds && count < most_arguments(as->op) && !as->word.absent; count++)
    if (!assemble_operand(as, KIND_REST) || !next_word(as)) return false;
  if (*kinds) buffer_char(&as->code, TAG_END);
  return as->word.absent || REFUSE(as, "too many operands, from %.40s on", as->word.text);
}

/* Sanny Builder allows words and signs among the operands, as in "0001: wait 0 ms". */
static bool is_filler(const token *it) {
  return is_word(it) || (!it->quoted && it->size && strspn(it->text, "=+-*/<>") == it->size);
}

static bool assemble_instruction(assembler *as) {
  dodo_line line = {(uint32_t)as->code.size, as->word.place.line};
  if (!symbols_add_line(&as->out->names, line, as->error)) return false;
  const opcode *op = NULL;
  if (!assemble_opcode(as, &op)) return false;
  as->op = op;
  if (assemble_operands(as, op->kinds)) return true;
  opcode_suggest_declaring(op, as->error);
  buffer expected = {0};
  spell_expected(&expected, op);
  error_append(as->error, "\n  %s takes %s", op->name, buffer_string(&expected));
  if (is_filler(&as->word))
    error_append(as->error, "\n  Write the operands alone, with no words or signs between them.");
  buffer_free(&expected);
  return false;
}

static bool assemble_lines(assembler *as) {
  bool empty = true;
  do {
    if (!next_word(as)) return false;
    while (at_bare(as, ':'))
      if (!define_label(as)) return false;
    if (as->word.absent || at_bare(as, '#')) continue;
    empty = false;
    if (as->set.edition == DODO_SA) return REFUSE(as, NO_SAN_ANDREAS);
    if (!(at_bare(as, '.') ? assemble_directive(as) : assemble_instruction(as))) return false;
  } while (next_line(as));
  if (!buffer_ok(&as->code, as->error) || !buffer_ok(&as->trailer, as->error)) return false;
  if (!empty && (!as->out->cleo || as->code.size || as->has_trailer)) return true;
  as->word.place = (text_place){1, 1};
  return REFUSE(as, "there are no instructions");
}

/* ---- Linking ---- */

/* Named globals follow all that the text reserves, or uses by number. Returns the total size. */
static uint32_t place_globals(assembler *as) {
  name_map *named = &as->globals;
  if (as->has_globals && !named->count) return as->globals_size;
  uint32_t end = (SEGMENT_HEADER + as->globals_size + 3) & ~3U;
  if (end < as->globals_end) end = as->globals_end;
  for (size_t i = 0; i < named->count; i++, end += sizeof(cell)) named->entries[i].value = end;
  return end - SEGMENT_HEADER;
}

static bool refuse_unknown_label(assembler *as, const char *name) {
  suggestion nearest = {name};
  for (size_t i = 0; i < as->out->names.labels.count; i++)
    if (as->labels[i].line) suggestion_offer(&nearest, as->out->names.labels.entries[i].name);
  error_set(as->error, DODO_BAD_DATA, "no line defines the label :%s", name);
  suggestion_append(&nearest, as->error);
  return false;
}

/* A label in the main code is its file offset. Any other is minus its offset in its own part. */
static bool label_value(assembler *as, const fixup *use, uint32_t code_at, cell *value) {
  const label *it = &as->labels[use->index];
  const char *name = as->out->names.labels.entries[use->index].name;
  if (!it->line) return refuse_unknown_label(as, name);
  if (it->part && it->part != use->part)
    return REFUSE(as, "the label :%s is in mission %u, and only that mission can use it", name,
                  (unsigned)it->part - 1);
  uint32_t start = it->part ? as->missions[it->part - 1] : 0;
  value->u = it->part || as->out->cleo ? start - it->at : code_at + it->at;
  if (!value->u)
    return REFUSE(as, "nothing can jump to the first byte of a %s: put a NOP before :%s",
                  it->part ? "mission" : "CLEO script", name);
  return integer_size(narrowest_tag(value->i)) <= use->size ||
         REFUSE(as, "the label :%s is too far away for %d bits", name, 8 * use->size);
}

static bool fill_in(assembler *as, const fixup *use, uint32_t code_at) {
  as->word.place = use->place;
  cell value = {0};
  if (use->is_label) {
    if (!label_value(as, use, code_at, &value)) return false;
  } else {
    const name_entry *global = &as->globals.entries[use->index];
    value.u = global->value;
    if (value.u > UINT16_MAX)
      return REFUSE(as, "no room is left for $%s: globals end at $%d", global->name,
                    UINT16_MAX / 4);
  }
  for (uint32_t i = 0; i < use->size; i++) as->code.bytes[use->at + i] = (char)(value.u >> 8 * i);
  return true;
}

static bool write_header(assembler *as) {
  if (!as->has_models && !as->models.size && !add_model(as, "", 0)) return false;
  buffer *bytes = &as->out->bytes;
  header_write(bytes, &(header_plan){as->set.edition, place_globals(as), buffer_string(&as->models),
                                     (uint32_t)(as->models.size / MODEL_NAME_SIZE), as->missions,
                                     (uint32_t)as->mission_count, (uint32_t)as->code.size});
  if (!buffer_ok(bytes, as->error)) return false;
  for (size_t i = 0; i < as->patch_count; i++) {
    const patch *it = &as->patches[i];
    as->word.place = it->place;
    if (it->at >= bytes->size)
      return REFUSE(as, "this byte lies past the header, which ends at 0x%X",
                    (unsigned)bytes->size);
    bytes->bytes[it->at] = (char)it->byte;
  }
  return true;
}

static bool name_globals(assembler *as, const name_map *globals) {
  for (size_t i = 0; i < globals->count; i++) {
    dodo_variable global = {globals->entries[i].name, .number = globals->entries[i].value};
    if (!symbols_add_variable(&as->out->names, global, as->error)) return false;
  }
  return true;
}

static bool link_program(assembler *as) {
  assembly *out = as->out;
  if (!out->cleo && !write_header(as)) return false;
  uint32_t code_at = (uint32_t)out->bytes.size;
  for (size_t i = 0; i < as->fixup_count; i++)
    if (!fill_in(as, &as->fixups[i], code_at)) return false;
  for (size_t i = 0; i < out->names.labels.count; i++)
    out->names.labels.entries[i].value = code_at + as->labels[i].at;
  for (size_t i = 0; i < out->names.line_count; i++) out->names.lines[i].offset += code_at;
  for (size_t i = 0; i < out->rounded_count; i++) out->rounded[i].offset += code_at;
  if (!name_globals(as, &as->globals) || !name_globals(as, &as->placed)) return false;
  buffer_add(&out->bytes, buffer_string(&as->code), as->code.size);
  if (as->has_trailer) {
    buffer_add(&out->bytes, buffer_string(&as->trailer), as->trailer.size);
    write_little(&out->bytes, code_at + (uint32_t)as->code.size, 4);
    buffer_add(&out->bytes, TRAILER_MARK, sizeof TRAILER_MARK);
  }
  out->edition = as->set.edition;
  as->word.place = as->place;
  if (out->bytes.size > MAX_FILE_SIZE)
    return REFUSE(as, "a script may have at most %d bytes", MAX_FILE_SIZE);
  return buffer_ok(&out->bytes, as->error);
}

static void assembler_free(assembler *as) {
  buffer_free(&as->code);
  buffer_free(&as->trailer);
  buffer_free(&as->models);
  name_map_free(&as->model_numbers);
  name_map_free(&as->globals);
  name_map_free(&as->placed);
  free(as->missions);
  free(as->labels);
  free(as->fixups);
  free(as->patches);
}

static bool assemble_text(const opcode_set *set, const char *name, const buffer *text,
                          assembly *out, dodo_error *error) {
  assembler as = {
      {set->table, set->edition == DODO_AUTO ? DODO_GTA3 : set->edition, set->wiki_coordinates},
      out,
      error,
      buffer_string(text),
      buffer_string(text) + text->size,
      {1, 1}};
  bool done = assemble_lines(&as) && link_program(&as);
  if (!done && error->status != DODO_NO_MEMORY) {
    error->status = DODO_BAD_DATA;
    if (!*error->rule) error_set_rule(error, "bad-script");
    error_at_column(error, name, as.word.place.line, as.word.place.column);
  }
  assembler_free(&as);
  return done;
}

bool assemble(const opcode_set *set, const dodo_file *source, assembly *out, dodo_error *error) {
  buffer text = {0};
  bool done =
      text_decode(source, &text, error) && assemble_text(set, source->name, &text, out, error) &&
      symbols_add_source(&out->names, &(dodo_file){source->name, text.bytes, text.size}, error);
  buffer_free(&text);
  if (!done) assembly_free(out);
  return done;
}

void assembly_free(assembly *code) {
  buffer_free(&code->bytes);
  symbols_free(&code->names);
  free(code->rounded);
  *code = (assembly){0};
}
