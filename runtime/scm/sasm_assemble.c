/* Reads .sasm text a line at a time, then links it. No operand's size depends on a later line, so
 * one pass is enough. */
#include "runtime/base/file.h"
#include "runtime/data/text.h"
#include "runtime/scm/sasm_assembler.h"

#include <stdlib.h>
#include <string.h>

/* ---- Lines ---- */

static bool at_bare(const assembler *as, char first) {
  return !as->word.quoted && as->word.text[0] == first;
}

/* Neither a number nor anything with a sign before it. */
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

/* This comes before the search, since the catalogue has an IF, on which the games crash. */
static bool check_not_sanny(assembler *as) {
  static const char *const sanny[][2] = {{"jump", "GOTO"},
                                         {"jf", "GOTO_IF_FALSE"},
                                         {"else_jump", "GOTO_IF_FALSE"},
                                         {"jump_if_false", "GOTO_IF_FALSE"},
                                         {"if", "ANDOR"},
                                         {"create_thread", "START_NEW_SCRIPT"},
                                         {"end_thread", "TERMINATE_THIS_SCRIPT"},
                                         {"end_custom_thread", "TERMINATE_THIS_CUSTOM_SCRIPT"},
                                         {"thread", "SCRIPT_NAME"},
                                         {"name_thread", "SCRIPT_NAME"},
                                         {"hex", ".bytes"},
                                         {"{$CLEO", ".cleo"}};
  for (size_t i = 0; i < COUNT(sanny); i++)
    if (name_equal(as->word.text, sanny[i][0]))
      return REFUSE(as, "Sanny Builder's %s is written %s here", as->word.text, sanny[i][1]);
  return true;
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
  if (!check_not_sanny(as)) return NULL;
  const opcode *op = is_name(name) ? opcodes_by_name(&as->set, name, as->error) : NULL;
  if (!op) explain_unknown(as);
  return op;
}

/* A name after the number is a check on it. */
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
    return REFUSE(as, "NOT goes only with a condition, and %s is not one", (*op)->name);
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
  for (int count = 0; *kinds && count < MAX_ARGUMENTS && !as->word.absent; count++)
    if (!assemble_operand(as, KIND_REST) || !next_word(as)) return false;
  if (*kinds) buffer_char(&as->code, TAG_END);
  return as->word.absent || REFUSE(as, "too many operands, from %.40s on", as->word.text);
}

/* As the ms of "0001: wait 0 ms", or the = of "0004: $n = 5". */
static bool is_filler(const token *it) {
  return is_word(it) || (!it->quoted && it->size && strspn(it->text, "=+-*/<>") == it->size);
}

static bool assemble_instruction(assembler *as) {
  assembly *out = as->out;
  if (!ARRAY_GROW(out->lines, out->line_capacity, out->line_count)) return FAIL_MEMORY(as->error);
  out->lines[out->line_count++] = (source_line){(uint32_t)as->code.size, as->word.place.line};
  const opcode *op = NULL;
  if (!assemble_opcode(as, &op)) return false;
  if (assemble_operands(as, op->kinds)) return true;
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
  name_map *named = &as->out->globals;
  if (as->has_globals && !named->count) return as->globals_size;
  uint32_t end = (SEGMENT_HEADER + as->globals_size + 3) & ~3U;
  if (end < as->globals_end) end = as->globals_end;
  for (size_t i = 0; i < named->count; i++, end += sizeof(cell)) named->entries[i].value = end;
  return end - SEGMENT_HEADER;
}

static bool refuse_unknown_label(assembler *as, const char *name) {
  suggestion nearest = {name};
  for (size_t i = 0; i < as->out->labels.count; i++)
    if (as->labels[i].line) suggestion_offer(&nearest, as->out->labels.entries[i].name);
  error_set(as->error, DODO_BAD_DATA, "no line defines the label :%s", name);
  suggestion_append(&nearest, as->error);
  return false;
}

/* A label in the main code is its file offset. Any other is minus its offset in its own part. */
static bool label_value(assembler *as, const fixup *use, uint32_t code_at, cell *value) {
  const label *it = &as->labels[use->index];
  const char *name = as->out->labels.entries[use->index].name;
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
    const name_entry *global = &as->out->globals.entries[use->index];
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
  header_write(bytes, &(header){as->set.edition, place_globals(as), buffer_string(&as->models),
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

static bool link_program(assembler *as) {
  assembly *out = as->out;
  if (!out->cleo && !write_header(as)) return false;
  uint32_t code_at = (uint32_t)out->bytes.size;
  for (size_t i = 0; i < as->fixup_count; i++)
    if (!fill_in(as, &as->fixups[i], code_at)) return false;
  for (size_t i = 0; i < out->labels.count; i++)
    out->labels.entries[i].value = code_at + as->labels[i].at;
  for (size_t i = 0; i < out->line_count; i++) out->lines[i].offset += code_at;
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
  free(as->missions);
  free(as->labels);
  free(as->fixups);
  free(as->patches);
}

static bool assemble_text(const opcode_set *set, const char *name, const buffer *text,
                          assembly *out, dodo_error *error) {
  assembler as = {{set->table, set->edition == DODO_AUTO ? DODO_GTA3 : set->edition, set->swap},
                  out,
                  error,
                  buffer_string(text),
                  buffer_string(text) + text->size,
                  {1, 1}};
  bool done = assemble_lines(&as) && link_program(&as);
  if (!done && error->status != DODO_NO_MEMORY) {
    error->status = DODO_BAD_DATA;
    error_prepend(error, "%s:%d:%d: ", name, as.word.place.line, as.word.place.column);
  }
  assembler_free(&as);
  return done;
}

bool assemble(const opcode_set *set, const dodo_file *source, assembly *out, dodo_error *error) {
  buffer text = {0};
  bool done =
      text_decode(source, &text, error) && assemble_text(set, source->name, &text, out, error);
  buffer_free(&text);
  if (!done) assembly_free(out);
  return done;
}

void assembly_free(assembly *code) {
  buffer_free(&code->bytes);
  name_map_free(&code->globals);
  name_map_free(&code->labels);
  free(code->lines);
  *code = (assembly){0};
}
