/* .sasm text to bytecode. The text is read twice. No operand's size depends on a later line, so the
 * first reading finds where each label lies and all that goes into the header. Its code is thrown
 * away. The second writes the code after that header. */
#include "runtime/scm/sasm_spell.h"
#include "runtime/scm/script_file.h"

enum { MAX_MISSIONS = 0xFFFF, NOT_PLACED = INT32_MAX };

typedef struct {
  const char *start;       /* in its line */
  char text[MAX_WORD + 1]; /* of a quoted one, the bytes that it stands for */
  size_t size;
  char quoted; /* the quote that it stands in, or 0 */
  bool absent; /* the line has no more words */
} token;

typedef struct {
  size_t part; /* 0 for the main code, and n + 1 for mission n */
  int line;
} label;

typedef struct {
  dodo_script *out;
  dodo_error *error;
  bool is_final; /* this is the second reading */
  int line;
  uint32_t offset;  /* where that line's code starts */
  const char *next; /* the rest of the line */
  token word;       /* the one being looked at; a failure is reported at its start */
  const opcode *op; /* of the instruction that is being read */
  char pad;
  buffer trailer;
  script_header header; /* its missions are those so far */
  name_map globals;     /* to byte offsets; in the first reading most are NOT_PLACED */
  LIST(label) labels;   /* in the order of the script's map of labels */
  bool has_content, has_header, has_globals, has_models, has_trailer;
  uint32_t globals_end; /* the offset past those that are used by number */
  uint32_t code_at;
} assembler;

#define REFUSE(as, ...) FAIL((as)->error, DODO_BAD_DATA, __VA_ARGS__)

/* ---- Words ---- */

static bool at_line_end(const char *at) {
  return !*at || *at == ';' || (at[0] == '/' && at[1] == '/');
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
  uint32_t byte = (uint8_t)*as->next;
  bool is_hex = byte == 'x' && parse_digits(as->next + 1, 2, 16, &byte);
  if (!is_hex && byte != '\\' && byte != '\'' && byte != '"')
    return REFUSE(as, "a backslash goes before a quote, a backslash, or x and two hex digits");
  *c = (char)byte;
  as->next += is_hex ? 3 : 1;
  return true;
}

static bool refuse_pasted(assembler *as, const char *at) {
  as->word.start = at;
  return REFUSE(as, "this is %s", pasted_in_word(at, at));
}

static bool read_quoted(assembler *as) {
  const char *pasted = NULL; /* it may have been meant as the closing quote */
  char quote = as->word.quoted = *as->next++;
  while (*as->next && *as->next != quote) {
    if (pasted_in_word(as->word.start, as->next)) pasted = as->next;
    char c = *as->next++;
    if ((c == '\\' && !read_escape(as, &c)) || !keep(as, c)) return false;
  }
  if (*as->next++) return true;
  return pasted ? refuse_pasted(as, pasted) : REFUSE(as, "this text has no closing %c", quote);
}

/* Whether the word is an opcode's number and its colon, as in 033A:. */
static bool is_opcode_number(const token *it, uint32_t *number) {
  return it->size == 5 && it->text[4] == ':' && parse_digits(it->text, 4, 16, number);
}

/* In 1000:i16 the colon starts a width, and does not end an opcode's number. */
static bool is_width(const char *at) {
  return name_lower(*at) == 'i' ? is_digit(at[1])
                                : name_lower(*at) == 'f' && !is_name((const char[]){at[1], 0});
}

static bool next_word(assembler *as) {
  token *it = &as->word;
  it->start = as->next += strspn(as->next, " \t,");
  it->text[0] = it->quoted = 0;
  it->size = 0;
  it->absent = at_line_end(as->next);
  if (*as->next == '\'' || *as->next == '"') return read_quoted(as);
  for (const char *gap = as->next + strcspn(as->next, " \t,");
       as->next < gap && !at_line_end(as->next); as->next++) {
    if (is_opcode_number(it, &(uint32_t){0}) && !is_width(as->next)) break; /* it needs no gap */
    if (pasted_in_word(it->start, as->next)) return refuse_pasted(as, as->next);
    if ((uint8_t)*as->next < ' ') return REFUSE(as, "the byte %02X is not text", *as->next);
    if (!keep(as, *as->next)) return false;
  }
  return true;
}

static bool parse_unsigned(const char *text, uint32_t *value) {
  bool hex = text[0] == '0' && name_lower(text[1]) == 'x';
  return hex ? parse_digits(text + 2, strlen(text + 2), 16, value)
             : parse_digits(text, strlen(text), 10, value);
}

static bool check_name(assembler *as, const char *name) {
  return is_name(name) ||
         REFUSE(as, "the name in %.40s must be letters, digits and underscores", as->word.text);
}

/* ---- Operands. Each function takes the current word, and leaves it current. ---- */

static bool emit(assembler *as, operand_tag tag, uint32_t value) {
  write_operand(&as->out->bytes, tag, value, as->out->set.edition);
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

static int bits_of(operand_tag tag) {
  return 8 * payload_size(tag, DODO_VC);
}

static bool emit_integer(assembler *as, cell value, operand_tag tag) {
  if (bits_of(tag) < bits_of(narrowest_tag(value.i)))
    return REFUSE(as, "%s does not fit in %d bits", as->word.text, bits_of(tag));
  return emit(as, tag, value.u);
}

/* GTA III stores a float as a 16-bit count of sixteenths. */
static bool emit_sixteenths(assembler *as, float value) {
  dodo_script *out = as->out;
  double count = round((double)value * 16);
  if (count < INT16_MIN || count > INT16_MAX || (count == 0 && value != 0))
    return REFUSE(as,
                  "GTA III's float literals are sixteenths from -2048 to 2047.9375, so %s would "
                  "%s; write %s:i32 to store its exact bits",
                  as->word.text, count == 0 ? "become 0" : "not fit", float_text(value).text);
  rounded_float it = {as->offset, value, (float)count / 16};
  if (as->is_final && it.stored != value && !APPEND(out->rounded, it))
    return FAIL_MEMORY(as->error);
  return emit(as, TAG_FLOAT, (uint32_t)(int32_t)count);
}

/* `bare` is the word without its width, and `width` is TAG_END if it has none. */
static bool assemble_number(assembler *as, char kind, const char *bare, operand_tag width) {
  bool has_short_floats = as->out->set.edition == DODO_GTA3;
  bool is_float = width ? width == TAG_FLOAT : kind == KIND_FLOAT;
  const char *digits = bare + (*bare == '-' || *bare == '+');
  cell value = {0};
  double wide = 0;
  if (parse_unsigned(digits, &value.u) && name_lower(digits[1]) == 'x') {
    if (*bare == '-') value.u = 0 - value.u;
    if (is_float && (!width || has_short_floats))
      return REFUSE(as, "write a float in decimal, or give its bits as 0x%X:i32",
                    (unsigned)value.u);
  } else if (number_parse(bare, strlen(bare), &wide) != strlen(bare)) {
    return mismatch(as, kind);
  } else if (is_float || strpbrk(bare, ".eE")) {
    if (!is_float && !width && kind != KIND_REST) return mismatch(as, kind);
    value.f = (float)wide;
    if (isinf(value.f)) return REFUSE(as, "%s is too large for a float", as->word.text);
    if (!width) width = TAG_FLOAT;
    if (width == TAG_FLOAT && has_short_floats) return emit_sixteenths(as, value.f);
  } else if (wide < INT32_MIN || wide > INT32_MAX) {
    return REFUSE(as, "%.40s is outside the integers, which run from -2147483648 to 2147483647",
                  bare);
  } else {
    value.i = (int32_t)wide;
  }
  return emit_integer(as, value, width ? width : narrowest_tag(value.i));
}

/* A label in the main code is its file offset. Any other is minus its offset in its own part. */
static bool assemble_label(assembler *as, const char *name, operand_tag width) {
  if (width == TAG_FLOAT) return REFUSE(as, "a label is an integer: its width cannot be :f");
  if (!as->is_final) return check_name(as, name) && emit(as, width, 0);
  const name_map *labels = &as->out->names.labels;
  const name_entry *found = name_map_find(labels, name);
  if (!found) {
    suggestion nearest = {name};
    offer_names(&nearest, labels);
    error_set(as->error, DODO_BAD_DATA, "no line defines the label :%s", name);
    suggestion_append(&nearest, as->error);
    return false;
  }
  size_t part = as->labels.items[found - labels->entries].part;
  if (part && part != as->header.missions.count)
    return REFUSE(as, "the label :%s is in mission %zu, and only that mission can use it", name,
                  part - 1);
  uint32_t start = part ? as->header.missions.items[part - 1] : 0;
  cell value = {.u = part || as->out->layout.cleo ? start - found->value : found->value};
  if (!value.u)
    return REFUSE(as, "nothing can jump to the first byte of a %s: put a NOP before :%s",
                  part ? "mission" : "CLEO script", name);
  return emit_integer(as, value, width) ||
         REFUSE(as, "the label :%s is too far away for %d bits", name, bits_of(width));
}

static bool assemble_number_or_label(assembler *as, char kind) {
  char bare[MAX_WORD + 1];
  memcpy(bare, as->word.text, as->word.size + 1);
  char *colon = strchr(bare + 1, ':');
  operand_tag width = TAG_END;
  for (operand_tag tag = TAG_INT32; colon && tag <= TAG_FLOAT; tag++)
    if (width_name(tag) && name_equal(colon + 1, width_name(tag))) width = tag;
  if (colon && !width)
    return REFUSE(as, "the width in %.40s must be :i8, :i16, :i32 or :f", as->word.text);
  if (colon) *colon = 0;
  return *bare == '@' ? assemble_label(as, bare + 1, width ? width : TAG_INT32)
                      : assemble_number(as, kind, bare, width);
}

static bool assemble_named_global(assembler *as, const char *name) {
  const name_entry *known = name_map_find(&as->globals, name);
  if (known && as->is_final && known->value > UINT16_MAX)
    return REFUSE(as, "no room is left for $%s: globals end at $%d", name, UINT16_MAX / 4);
  if (known) return emit(as, TAG_GLOBAL, known->value);
  if (as->out->layout.cleo)
    return REFUSE(as, "a CLEO script has no globals of its own: use a local such as 0@, or the "
                      "number of one of the main script's, such as $2, which .name can name");
  return check_name(as, name) && name_map_set(&as->globals, name, NOT_PLACED, as->error) &&
         emit(as, TAG_GLOBAL, 0);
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
    return assemble_named_global(as, text + 1);
  uint32_t offset = 0;
  return read_numbered_global(as, &offset) && emit(as, TAG_GLOBAL, offset);
}

static bool assemble_local(assembler *as) {
  uint32_t index = 0;
  if (!parse_digits(as->word.text, as->word.size - 1, 10, &index) || index >= LOCAL_COUNT)
    return REFUSE(as, "%.40s is no local: they run from 0@ to %d@", as->word.text, LOCAL_COUNT - 1);
  return emit(as, TAG_LOCAL, index);
}

static bool assemble_model(assembler *as, const char *name) {
  script_header *header = &as->header;
  if (as->out->layout.cleo)
    return REFUSE(as, "a CLEO script has no model names: give the model's number");
  if (!*name) return REFUSE(as, "a model's name must follow the #; comments start with ; or //");
  if (!header->models.size && !header_add_model(header, "", 0, as->error)) return false;
  if (!name_map_find(&header->model_numbers, name) &&
      !header_add_model(header, name, strlen(name), as->error))
    return false;
  cell value = {.u = 0 - name_map_find(&header->model_numbers, name)->value};
  return emit(as, narrowest_tag(value.i), value.u);
}

static bool assemble_raw_text(assembler *as) {
  const token *it = &as->word;
  if (!it->quoted) return REFUSE(as, "expected a text in quotes, not %.40s", it->text);
  if (it->size > TEXT_SIZE || strlen(it->text) == TEXT_SIZE)
    return REFUSE(as, "a text may have at most %d characters", TEXT_SIZE - 1);
  char bytes[TEXT_SIZE + 1];
  memset(bytes, as->pad, sizeof bytes);
  memcpy(bytes, it->text, it->size + 1);
  buffer_add(&as->out->bytes, bytes, TEXT_SIZE);
  return true;
}

/* Where an operand may be either, "text" is a long string and 'text' is 8 bytes. */
static bool assemble_string(assembler *as, char kind) {
  const token *it = &as->word;
  if (it->quoted == '"' && spells_long_string(as->op, kind, as->out->layout.cleo)) {
    emit(as, TAG_STRING, (uint32_t)it->size);
    buffer_add(&as->out->bytes, it->text, it->size);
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
  if (first == '@' && (takes_integer || kind == KIND_LABEL))
    return assemble_number_or_label(as, kind);
  if (first == '#' && takes_integer) return assemble_model(as, it->text + 1);
  if (strchr("0123456789+-.", first)) return assemble_number_or_label(as, kind);
  uint32_t field = 0;
  if (kind == KIND_FIELD)
    return field_named(it->text, &field, as->error) && emit(as, TAG_INT8, field);
  if (kind != KIND_LABEL) return mismatch(as, kind);
  return REFUSE(as, "expected a label, written @%.40s", it->text + (first == ':'));
}

/* ---- Directives. Each function starts at the first operand. ---- */

static bool read_number(assembler *as, const char *what, uint32_t most, uint32_t *value) {
  if (as->word.quoted || !parse_unsigned(as->word.text, value) || *value > most)
    return REFUSE(as, "expected %s, from 0 to %u", what, (unsigned)most);
  return next_word(as);
}

static bool read_byte(assembler *as, char *byte) {
  uint32_t value = 0;
  if (as->word.quoted || as->word.size != 2 || !parse_digits(as->word.text, 2, 16, &value))
    return REFUSE(as, "expected a byte as two hex digits, such as 3A");
  *byte = (char)value;
  return next_word(as);
}

static bool read_bytes(assembler *as, buffer *to) {
  for (char byte = 0; !as->word.absent; buffer_char(to, byte))
    if (!read_byte(as, &byte)) return false;
  return true;
}

static bool read_game(assembler *as, dodo_edition *game) {
  if (as->word.absent) return REFUSE(as, "expected gta3 or vc");
  if (!edition_parse(as->word.text, game, as->error)) return false;
  return *game == DODO_SA ? REFUSE(as, NO_SAN_ANDREAS) : next_word(as);
}

static bool read_models(assembler *as) {
  while (!as->word.absent) {
    size_t mark = !as->word.quoted;
    if (mark && as->word.text[0] != '#') return REFUSE(as, "expected #NAME, or a name in quotes");
    if (!header_add_model(&as->header, as->word.text + mark, as->word.size - mark, as->error) ||
        !next_word(as))
      return false;
  }
  return true;
}

static bool read_name(assembler *as) {
  token name = as->word;
  if (name.quoted || *name.text != '$' || !is_global_name(name.text + 1))
    return REFUSE(as, "expected a name and then a global, as in .name $player $2");
  if (name_map_find(&as->globals, name.text + 1))
    return REFUSE(as, "%s has a place already: .name must come before its first use", name.text);
  if (!next_word(as)) return false;
  if (as->word.quoted || (*as->word.text != '$' && *as->word.text != '&'))
    return REFUSE(as, "expected a global by its number, such as $2 or &8");
  uint32_t offset = 0;
  return read_numbered_global(as, &offset) &&
         name_map_set(&as->globals, name.text + 1, offset, as->error) && next_word(as);
}

static bool read_patch(assembler *as) {
  uint32_t at = 0;
  if (!read_number(as, "an offset in the header", MAX_FILE_SIZE, &at)) return false;
  do {
    if (as->is_final && at >= as->code_at)
      return REFUSE(as, "this byte lies past the header, which ends at 0x%X",
                    (unsigned)as->code_at);
    if (!read_byte(as, as->is_final ? &as->out->bytes.bytes[at++] : &(char){0})) return false;
  } while (!as->word.absent);
  return true;
}

static bool read_mission(assembler *as) {
  uint32_t number = 0, count = (uint32_t)as->header.missions.count;
  if (!as->word.absent && (!parse_unsigned(as->word.text, &number) || number != count))
    return REFUSE(as, "missions are numbered in order from 0, and this one is %u", (unsigned)count);
  if (count == MAX_MISSIONS)
    return REFUSE(as, "a script may have at most %d missions", MAX_MISSIONS);
  return APPEND(as->header.missions, as->offset) ? next_word(as) : FAIL_MEMORY(as->error);
}

/* Those up to MODELS must come before the code, and those up to NAME are read only once. */
typedef enum { GAME, CLEO, GLOBALS, MODELS, NAME, PATCH, MISSION, BYTES, PAD, TRAILER } directive;
static const char *const directives[] = {".game", ".cleo",    ".globals", ".models",
                                         ".name", ".patch",   ".mission", ".bytes",
                                         ".pad",  ".trailer", NULL};

static bool read_directive(assembler *as, directive which) {
  as->out->layout.cleo |= which == CLEO;
  as->has_globals |= which == GLOBALS;
  as->has_models |= which == MODELS;
  as->has_trailer |= which == TRAILER;
  switch (which) {
  case GAME: return read_game(as, &as->out->set.edition);
  case CLEO:
    return !as->has_header ||
           REFUSE(as, "a CLEO script has no header, but the lines above describe one");
  case GLOBALS:
    return read_number(as, "their size in bytes", MAX_FILE_SIZE, &as->header.globals_size);
  case MODELS: return read_models(as);
  case NAME: return read_name(as);
  case PATCH: return read_patch(as);
  case MISSION: return read_mission(as);
  case PAD: return read_byte(as, &as->pad);
  default: return read_bytes(as, which == TRAILER ? &as->trailer : &as->out->bytes);
  }
}

static bool assemble_directive(assembler *as) {
  int which = 0;
  if (!name_choose(directives, as->word.text, "directive", &which, as->error)) return false;
  if (which <= NAME && as->is_final) return true;
  if (which <= MODELS && as->offset)
    return REFUSE(as, "%s must come before the first instruction", directives[which]);
  as->has_header |= which >= GLOBALS && which <= MISSION && which != NAME;
  if (as->has_header && as->out->layout.cleo)
    return REFUSE(as, "a CLEO script has no header, so it cannot use %s", directives[which]);
  if (!next_word(as) || !read_directive(as, (directive)which)) return false;
  return as->word.absent || REFUSE(as, "%s takes nothing more", directives[which]);
}

/* ---- Lines ---- */

/* Whether it is a plain name: not a number, and with no $, @ or the like before it. */
static bool is_word(const token *it) {
  return !it->quoted && is_name(it->text) && (uint8_t)it->text[0] > '9';
}

static bool define_label(assembler *as, const char *name) {
  name_map *labels = &as->out->names.labels;
  const name_entry *known = name_map_find(labels, name);
  if (known)
    return REFUSE(as, "the label :%s is already defined on line %d", name,
                  as->labels.items[known - labels->entries].line);
  if (!APPEND(as->labels, (label){as->header.missions.count, as->line}))
    return FAIL_MEMORY(as->error);
  return check_name(as, name) && name_map_set(labels, name, as->offset, as->error);
}

/* Two opcodes are named { and }, and go by number alone. For a word that is no opcode, there is
 * often more to say than the nearest name. */
static const opcode *opcode_named(assembler *as) {
  const char *name = as->word.text;
  const opcode *op = is_name(name) ? dodo_opcode_by_name(&as->out->set, name, as->error) : NULL;
  if (op) return op;
  if (as->word.size == 4 && parse_digits(name, 4, 16, &(uint32_t){0}))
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
  return NULL;
}

/* A name after an opcode's number must be that opcode's. */
static bool confirm_name(assembler *as, const opcode *op) {
  if (name_equal(as->word.text, op->name)) return next_word(as);
  const opcode *named = opcodes_named(&as->out->set, as->word.text);
  if (named && name_equal(named->name, op->name)) return next_word(as);
  error_set(as->error, DODO_BAD_DATA, "%04X is %s, not %.60s", dodo_opcode_id(&as->out->set, op),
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
static bool assemble_opcode(assembler *as) {
  const opcode_set *set = &as->out->set;
  const char *start = as->word.start;
  bool negated = false;
  uint32_t number = 0;
  if (!read_not(as, &negated)) return false;
  if (as->word.absent) return REFUSE(as, "a condition must follow NOT");
  bool numbered = is_opcode_number(&as->word, &number);
  const opcode *op = as->op =
      numbered ? dodo_opcode_by_id(set, number, as->error) : opcode_named(as);
  if (!op) return false;
  if (!op->kinds)
    return REFUSE(as, "the operands of %s are not known; write it with .bytes", op->name);
  if (!next_word(as) || (numbered && !read_not(as, &negated))) return false;
  if (numbered && is_word(&as->word) && !confirm_name(as, op)) return false;
  if (negated && !(op->flags & OP_CONDITION)) {
    as->word.start = start;
    (void)REFUSE(as, "NOT goes only with a condition, and %s is not one", op->name);
    opcode_suggest_declaring(op, as->error);
    return false;
  }
  number = dodo_opcode_id(set, op) | (negated ? NOT_BIT : number & NOT_BIT);
  write_little(&as->out->bytes, number, 2);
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
  if (*kinds) buffer_char(&as->out->bytes, TAG_END);
  return as->word.absent || REFUSE(as, "too many operands, from %.40s on", as->word.text);
}

/* Adds "WAIT takes time (an integer)", or "... x, y (each a float)", to the error. */
static void explain_operands(assembler *as, const opcode *op) {
  const char *kinds = op->kinds;
  opcode_suggest_declaring(op, as->error);
  error_append(as->error, "\n  %s takes %s", op->name, *kinds ? "" : "no operands");
  for (int i = 0; kinds[i]; i++) {
    error_append(as->error, "%s%s", i ? ", " : "", op->operands[i].name);
    if (kinds[i + 1] != kinds[i])
      error_append(as->error, " (%s%s)", i && kinds[i - 1] == kinds[i] ? "each " : "",
                   kind_description(kinds[i]));
  }
  /* Sanny Builder allows words and signs among the operands, as in "0001: wait 0 ms". */
  const token *it = &as->word;
  if (is_word(it) || (!it->quoted && it->size && strspn(it->text, "=+-*/<>") == it->size))
    error_append(as->error, "\n  Write the operands alone, with no words or signs between them.");
}

static bool assemble_line(assembler *as) {
  as->offset = (uint32_t)as->out->bytes.size;
  if (!next_word(as)) return false;
  while (*as->word.start == ':')
    if ((!as->is_final && !define_label(as, as->word.text + 1)) || !next_word(as)) return false;
  if (as->word.absent || *as->word.start == '#') return true;
  as->has_content = true;
  if (as->out->set.edition == DODO_SA) return REFUSE(as, NO_SAN_ANDREAS);
  if (*as->word.start == '.') return assemble_directive(as);
  if (as->is_final && !APPEND(as->out->names.lines, (dodo_line){as->offset, as->line}))
    return FAIL_MEMORY(as->error);
  if (!assemble_opcode(as)) return false;
  if (assemble_operands(as, as->op->kinds)) return true;
  if (!as->is_final) explain_operands(as, as->op); /* later failures are not about their form */
  return false;
}

/* ---- The file ---- */

static bool assemble_lines(assembler *as, const dodo_source *source) {
  as->header.missions.count = 0;
  as->pad = 0;
  buffer_clear(&as->trailer);
  for (int i = 0; i < source->line_count; i++) {
    as->line = i + 1;
    as->next = source->lines[i];
    if (!assemble_line(as)) return false;
  }
  if (!buffer_ok(&as->out->bytes, as->error) || !buffer_ok(&as->trailer, as->error)) return false;
  if (as->has_content && (!as->out->layout.cleo || as->out->bytes.size || as->has_trailer))
    return true;
  as->line = 1;
  as->word.start = source->lines[0];
  return REFUSE(as, "there are no instructions");
}

/* Named globals follow all that the text reserves, or uses by number. */
static bool place_globals(assembler *as) {
  uint32_t end = (SEGMENT_HEADER + as->header.globals_size + 3) & ~3U;
  if (end < as->globals_end) end = as->globals_end;
  if (!as->has_globals) as->header.globals_size = end - SEGMENT_HEADER;
  for (size_t i = 0; i < as->globals.count; i++) {
    name_entry *it = &as->globals.entries[i];
    if (it->value == NOT_PLACED) {
      it->value = end;
      end += sizeof(cell);
      as->header.globals_size = end - SEGMENT_HEADER;
    }
    dodo_variable global = {it->name, .number = it->value};
    if (!symbols_add_variable(&as->out->names, global, as->error)) return false;
  }
  return true;
}

/* The header takes the place of the first reading's code, and the labels move past it. */
static bool assemble_source(assembler *as, const dodo_source *source) {
  buffer *bytes = &as->out->bytes;
  if (!assemble_lines(as, source) || !place_globals(as)) return false;
  if (!as->has_models && !as->header.models.size &&
      !header_add_model(&as->header, "", 0, as->error))
    return false;
  uint32_t code_end = (uint32_t)bytes->size;
  buffer_clear(bytes);
  if (!as->out->layout.cleo) header_write(bytes, &as->header, as->out->set.edition, code_end);
  as->code_at = (uint32_t)bytes->size;
  for (size_t i = 0; i < as->labels.count; i++)
    as->out->names.labels.entries[i].value += as->code_at;
  as->is_final = true;
  if (!buffer_ok(bytes, as->error) || !assemble_lines(as, source)) return false;
  if (as->has_trailer) {
    write_little(&as->trailer, (uint32_t)bytes->size, 4);
    buffer_add(&as->trailer, TRAILER_MARK, sizeof TRAILER_MARK);
    buffer_add(bytes, as->trailer.bytes, as->trailer.size);
  }
  if (bytes->size > MAX_FILE_SIZE)
    return REFUSE(as, "a script may have at most %d bytes", MAX_FILE_SIZE);
  return buffer_ok(&as->trailer, as->error) && buffer_ok(bytes, as->error);
}

/* Counts the characters before a place in a line, some of which may have several bytes. */
static int column_of(const char *line, const char *place) {
  int column = 1;
  for (; line < place; line++) column += !(line[0] & 0x80) || (line[1] & 0xC0) != 0x80;
  return column;
}

bool assemble(const dodo_file *file, dodo_script *out, dodo_error *error) {
  if (!symbols_add_source(&out->names, file, error)) return false;
  if (out->set.edition == DODO_AUTO) out->set.edition = DODO_GTA3;
  const dodo_source *source = out->names.sources.items;
  assembler as = {out, error};
  bool done = assemble_source(&as, source);
  if (!done && error->status != DODO_NO_MEMORY) {
    error->status = DODO_BAD_DATA;
    if (!*error->rule) error_set_rule(error, "bad-script");
    int column = column_of(source->lines[as.line - 1], as.word.start);
    error_at_column(error, file->name, as.line, column);
  }
  buffer_free(&as.trailer);
  header_free(&as.header);
  name_map_free(&as.globals);
  free(as.labels.items);
  return done;
}
