/* Bytecode to .sasm text. It first finds out which thread each stretch of code belongs to, since
 * labels are named after that. */
#include "runtime/base/file.h"
#include "runtime/scm/code_map.h"
#include "runtime/scm/sasm_spell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BYTES_PER_LINE = 16, MODELS_PER_LINE = 4 };

typedef struct {
  uint32_t start;
  char name[sizeof "mission-2147483648"];
} stretch;

typedef struct {
  opcode_set set;
  script file;
  const uint8_t *marks;
  stretch *stretches;
  uint32_t *label_numbers; /* for each byte that has a label */
  size_t stretch_count, stretch_capacity;
  struct {
    const char *name;
    bool used;
  } * cells;              /* for each global that an operand can reach */
  name_map model_numbers; /* the first entry with each name, which is the one that #NAME means */
  bool shows_offsets;
  code_part part; /* the one being written */
  spelling how;
  buffer *out;
} listing;

/* ---- Finding the threads and the globals ---- */

/* False if no instruction starts there. */
static bool decode_at(const listing *list, uint32_t at, uint32_t end, instruction *out) {
  return (list->marks[at] & MARK_START) &&
         decode_quietly(&list->set, list->file.bytes + at, end - at, out);
}

static bool has_label(const listing *list, uint32_t at) {
  return (list->marks[at] & (MARK_LABEL | MARK_INSIDE)) == MARK_LABEL;
}

static const char *stretch_name(const listing *list, uint32_t offset) {
  size_t low = 0, high = list->stretch_count;
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    *(list->stretches[middle].start <= offset ? &low : &high) = middle;
  }
  return list->stretches[low].name;
}

static bool add_stretch(listing *list, uint32_t start, const char *name, dodo_error *error) {
  if (!ARRAY_GROW(list->stretches, list->stretch_capacity, list->stretch_count))
    return FAIL_MEMORY(error);
  stretch *it = &list->stretches[list->stretch_count++];
  it->start = start;
  snprintf(it->name, sizeof it->name, "%s", name);
  return true;
}

static bool names_thread(const instruction *in, char name[TEXT_SIZE + 1]) {
  if (in->op->effect != DODO_DOES_NAME) return false;
  for (int i = 0; i < TEXT_SIZE; i++) name[i] = (char)in->bytes[in->operands[0].at + i];
  name[TEXT_SIZE] = 0;
  return is_name(name) && is_model_name(name);
}

static void note_globals(listing *list, const instruction *in) {
  for (const operand *it = in->operands; it < in->operands + in->count; it++)
    if (it->tag == TAG_GLOBAL)
      list->cells[it->value.u / sizeof(cell)].used |= it->value.u % sizeof(cell) == 0;
}

/* A thread's name covers the straight run of code that gives it, and all that follows. The first
 * in a mission or a CLEO script covers that from its start. */
static bool survey_part(listing *list, code_part part, dodo_error *error) {
  uint32_t named_from = part.start;
  bool named = false;
  for (uint32_t at = part.start; at < part.end;) {
    instruction in;
    if (!decode_at(list, at, part.end, &in)) {
      at++;
      continue;
    }
    note_globals(list, &in);
    at += in.size;
    if ((in.op->flags & OP_ENDS) && (named || !part.relative)) named_from = at;
    char name[TEXT_SIZE + 1];
    if (!names_thread(&in, name)) continue;
    if (!add_stretch(list, named_from, name, error)) return false;
    named = true;
    named_from = at;
  }
  return true;
}

/* Labels are numbered within their thread, so an edit renames none in any other. Threads of the
 * same name share one count. */
static bool number_labels(listing *list, dodo_error *error) {
  name_map counts = {0};
  bool ok = true;
  for (uint32_t at = list->file.code_at; ok && at <= list->file.code_end; at++) {
    if (!has_label(list, at)) continue;
    const char *name = stretch_name(list, at);
    const name_entry *last = name_map_find(&counts, name);
    list->label_numbers[at] = last ? last->value + 1 : 1;
    ok = name_map_set(&counts, name, list->label_numbers[at], error);
  }
  name_map_free(&counts);
  return ok;
}

/* A trailer's names are in its author's code page, and may hold any byte. */
static bool assembler_takes(const char *name) {
  for (const char *at = name, *end = name + strlen(name); at < end; at++)
    if (pasted_in_word(at, end, at == name)) return false;
  return is_global_name(name);
}

static bool survey(listing *list, const dodo_script *file, dodo_error *error) {
  *list = (listing){file->set, file->layout, script_marks(file, error)};
  if (!list->marks) return false;
  list->label_numbers = calloc((size_t)list->file.size + 1, sizeof *list->label_numbers);
  list->cells = calloc(GLOBALS_LIMIT / sizeof(cell), sizeof *list->cells);
  if (!list->label_numbers || !list->cells) return FAIL_MEMORY(error);
  const name_map *globals = &file->code.names.globals;
  for (size_t i = globals->count; i--;) { /* of two names for one global, the first stays */
    const name_entry *global = &globals->entries[i];
    if (global->value >= SEGMENT_HEADER && global->value % sizeof(cell) == 0 &&
        assembler_takes(global->name))
      list->cells[global->value / sizeof(cell)].name = global->name;
  }
  for (int mission = -1; mission < (int)list->file.mission_count; mission++) {
    char name[sizeof list->stretches->name];
    snprintf(name, sizeof name, "mission%d", mission);
    code_part part = script_part(&list->file, mission);
    const char *first = list->file.cleo ? "cleo" : "main";
    if (!add_stretch(list, part.start, mission < 0 ? first : name, error) ||
        !survey_part(list, part, error))
      return false;
  }
  return number_labels(list, error);
}

static void listing_free(listing *list) {
  free(list->label_numbers);
  free(list->cells);
  free(list->stretches);
  name_map_free(&list->model_numbers);
}

/* ---- Names ---- */

static dodo_name label_name(const listing *list, uint32_t offset) {
  dodo_name out;
  snprintf(out.text, sizeof out.text, "%s_%u", stretch_name(list, offset),
           (unsigned)list->label_numbers[offset]);
  return out;
}

static bool name_label(const spelling *how, buffer *out, int32_t value) {
  const listing *list = how->user;
  int64_t offset = script_label_in_code(&list->file, list->part, value);
  if (offset < 0 || !has_label(list, (uint32_t)offset)) return false;
  buffer_printf(out, "@%s", label_name(list, (uint32_t)offset).text);
  return true;
}

static const char *name_global(const spelling *how, uint32_t offset) {
  const listing *list = how->user;
  return offset % sizeof(cell) ? NULL : list->cells[offset / sizeof(cell)].name;
}

static void write_global_names(const listing *list) {
  for (unsigned i = 0; i < GLOBALS_LIMIT / sizeof(cell); i++)
    if (list->cells[i].name && list->cells[i].used)
      buffer_printf(list->out, ".name $%s $%u\n", list->cells[i].name, i);
}

static bool name_model(const spelling *how, buffer *out, uint32_t number) {
  const listing *list = how->user;
  char name[MODEL_NAME_SIZE + 1];
  if (!script_model_name(&list->file, number, name) || !is_model_name(name)) return false;
  if (name_map_find(&list->model_numbers, name)->value != number) return false;
  buffer_printf(out, "#%s", name);
  return true;
}

static bool index_models(listing *list, dodo_error *error) {
  char name[MODEL_NAME_SIZE + 1];
  for (uint32_t number = 1; script_model_name(&list->file, number, name); number++)
    if (!name_map_find(&list->model_numbers, name) &&
        !name_map_set(&list->model_numbers, name, number, error))
      return false;
  return true;
}

/* ---- Code ---- */

static void write_hex(buffer *out, const uint8_t *bytes, uint32_t size) {
  for (uint32_t i = 0; i < size; i++) spell_digits(out, " ", bytes[i], 16, 2);
}

/* Where a run of raw bytes that starts at `at` must stop. */
static uint32_t data_end(const listing *list, uint32_t at, uint32_t end) {
  uint32_t stop = at + 1;
  while (stop < end && stop - at < BYTES_PER_LINE && !list->marks[stop]) stop++;
  return stop;
}

static uint32_t write_data(listing *list, const char *directive, uint32_t at, uint32_t end) {
  uint32_t stop = data_end(list, at, end);
  buffer_text(list->out, directive);
  write_hex(list->out, list->file.bytes + at, stop - at);
  buffer_char(list->out, '\n');
  return stop;
}

/* Some compilers fill the rest of every text with one byte, such as CC. One .pad says so for all.
 * False if a text has no zero at all, which the assembler would refuse. */
static bool prepare_texts(listing *list, const instruction *in) {
  char pad = list->how.pad;
  for (const operand *it = in->operands; it < in->operands + in->count; it++) {
    if (it->tag != TAG_TEXT) continue;
    const uint8_t *text = in->bytes + it->at, *zero = memchr(text, 0, TEXT_SIZE);
    if (!zero) return false;
    size_t spare = (size_t)(text + TEXT_SIZE - (zero + 1));
    if (spare && !memcmp(zero + 1, zero + 2, spare - 1)) pad = (char)zero[1];
  }
  if (pad != list->how.pad) buffer_printf(list->out, "  .pad %02X\n", (uint8_t)pad);
  list->how.pad = pad;
  return true;
}

/* The decoder takes a few forms that no compiler writes, and that .sasm has no words for. */
static bool can_be_spelled(const listing *list, const instruction *in) {
  for (const operand *it = in->operands; it < in->operands + in->count; it++)
    if ((it->tag != TAG_TEXT && in->bytes[it->at] != it->tag) ||
        (it->tag == TAG_STRING && !spells_long_string(in->op, it->kind, list->file.cleo)))
      return false;
  return true;
}

static void write_comment(const listing *list, const instruction *in) {
  const char *gap = " ; ";
  if (list->shows_offsets) {
    buffer_printf(list->out, " ; +0x%X", (unsigned)(in->bytes - list->file.bytes));
    gap = ", ";
  }
  for (int i = 0; i < in->count; i++) {
    const operand *it = &in->operands[i];
    const char *name =
        is_integer_tag(it->tag) ? dodo_constant_name(&list->set, in->op, i, it->value.i) : NULL;
    if (!name) continue;
    buffer_printf(list->out, "%s%s", gap, name);
    gap = ", ";
  }
}

static void write_instruction(listing *list, const instruction *in) {
  buffer *out = list->out;
  if (!can_be_spelled(list, in) || !prepare_texts(list, in)) {
    buffer_text(out, "  .bytes");
    write_hex(out, in->bytes, in->size);
    buffer_text(out, " ;");
  }
  bool says_not = in->negated && (in->op->flags & OP_CONDITION);
  spell_digits(out, "  ", read_u16(in->bytes), 16, 4);
  bool is_named = !strchr("{}", *in->op->name); /* two opcodes go by their numbers alone */
  buffer_text(out, says_not ? ": NOT " : is_named ? ": " : ":");
  if (is_named) buffer_text(out, in->op->name);
  spell_operands(out, &list->how, in);
  write_comment(list, in);
  buffer_char(out, '\n');
}

static void define_label(listing *list, uint32_t at) {
  if (has_label(list, at)) buffer_printf(list->out, "\n:%s\n", label_name(list, at).text);
}

/* A mission cannot jump to its first byte, so a label there is the end of the part before. */
static void write_part(listing *list, int mission) {
  code_part part = list->part = script_part(&list->file, mission);
  if (mission >= 0)
    buffer_printf(list->out, ".mission %d ; %s\n", mission, stretch_name(list, part.start));
  if (!part.relative) define_label(list, part.start);
  for (uint32_t at = part.start; at < part.end; define_label(list, at)) {
    instruction in;
    if (decode_at(list, at, part.end, &in)) {
      write_instruction(list, &in);
      at += in.size;
    } else {
      at = write_data(list, "  .bytes", at, part.end);
    }
  }
}

/* ---- The header ---- */

static void write_models(buffer *out, const header_plan *plan) {
  static const char unused[MODEL_NAME_SIZE] = "";
  if (plan->model_count == 1 && !memcmp(plan->models, unused, MODEL_NAME_SIZE)) return;
  buffer_text(out, ".models");
  for (size_t i = 0; i < plan->model_count; i++) {
    char name[MODEL_NAME_SIZE + 1] = "";
    memcpy(name, (const char *)plan->models + i * MODEL_NAME_SIZE, MODEL_NAME_SIZE);
    size_t size = MODEL_NAME_SIZE;
    while (size && !name[size - 1]) size--;
    buffer_text(out, i && i % MODELS_PER_LINE == 0 ? "\n.models " : " ");
    if (size == strlen(name) && is_model_name(name))
      buffer_printf(out, "#%s", name);
    else
      spell_bytes(out, name, size, '\'');
  }
  buffer_char(out, '\n');
}

static const char *header_area(const script *file, uint32_t at) {
  if (at == SEGMENT_HEADER - 1) return "the compiler's mark for the game";
  if (at >= SEGMENT_HEADER && at < file->models_at) return "initial values of globals";
  return at < file->missions_at ? "the head of a segment" : "the table of missions";
}

/* Writes a .patch line for the header's bytes that the assembler would write differently. */
static void write_patches(buffer *out, const script *file, const buffer *usual) {
  const uint8_t *expected = (const uint8_t *)usual->bytes;
  for (uint32_t at = 0; at < usual->size; at++) {
    uint32_t size = 0;
    while (at + size < usual->size && size < BYTES_PER_LINE &&
           expected[at + size] != file->bytes[at + size])
      size++;
    if (!size) continue;
    buffer_printf(out, ".patch 0x%X", (unsigned)at);
    write_hex(out, file->bytes + at, size);
    buffer_printf(out, " ; %s\n", header_area(file, at));
    at += size - 1;
  }
}

/* A header with spare room is longer than the assembler's, so its tail is written as raw code. */
static bool write_header(listing *list, dodo_error *error) {
  const script *file = &list->file;
  uint32_t *missions = calloc((size_t)file->mission_count + 1, sizeof *missions);
  if (!missions) return FAIL_MEMORY(error);
  header_plan plan = {list->set.edition,
                      file->models_at - SEGMENT_HEADER,
                      file->bytes + file->models_at + SEGMENT_HEADER + 4,
                      file->model_count,
                      missions,
                      file->mission_count};
  uint32_t size = header_size(&plan);
  plan.code_size = file->code_end - size;
  for (uint32_t i = 0; i < file->mission_count; i++)
    missions[i] = script_part(&list->file, (int)i).start - size;
  buffer usual = {0};
  header_write(&usual, &plan);
  free(missions);

  buffer_printf(list->out, ".globals %u\n", (unsigned)plan.globals_size);
  write_models(list->out, &plan);
  write_patches(list->out, file, &usual);
  for (uint32_t at = size; at < file->code_at;) at = write_data(list, ".bytes", at, file->code_at);
  bool built = buffer_ok(&usual, error);
  buffer_free(&usual);
  return built;
}

/* ---- The file ---- */

static bool write_file(listing *list, dodo_error *error) {
  const script *file = &list->file;
  buffer_printf(list->out, ".game %s%s\n%s", edition_name(list->set.edition),
                file->cleo && !list->set.edition ? " ; or vc: the code fits both" : "",
                file->cleo ? ".cleo\n" : "");
  if (!file->cleo && !write_header(list, error)) return false;
  write_global_names(list);
  for (int mission = -1; mission < (int)file->mission_count; mission++) {
    buffer_char(list->out, '\n');
    write_part(list, mission);
  }
  if (file->code_end == file->size) return true;
  buffer_text(list->out, "\n.trailer ; Sanny Builder's notes, which the game never reads\n");
  uint32_t end = file->size - TRAILER_END_SIZE;
  for (uint32_t at = file->code_end; at < end;) at = write_data(list, ".trailer", at, end);
  return true;
}

static dodo_file *disassemble(const dodo_script *file, int mission, bool shows_offsets,
                              dodo_error *error) {
  buffer out = {0};
  listing list = {0};
  if (mission >= 0 && !check_mission(&file->layout, mission, error)) {
    error_at_line(error, file->name, 0);
    return NULL;
  }
  bool done = survey(&list, file, error) && index_models(&list, error);
  list.out = &out;
  list.shows_offsets = shows_offsets;
  list.how = (spelling){name_label, name_model, name_global, &list, .exact = true};
  if (done && mission >= 0) write_part(&list, mission);
  if (done && mission < 0) done = write_file(&list, error);
  listing_free(&list);
  dodo_file *text =
      done && buffer_ok(&out, error) ? file_copy(file->name, out.bytes, out.size, error) : NULL;
  buffer_free(&out);
  return text;
}

bool dodo_find_listed_label(const dodo_script *file, const char *name, uint32_t *offset,
                            dodo_error *error) {
  CHECK_GIVEN(error, file && name && offset);
  listing list;
  bool ok = survey(&list, file, error);
  uint32_t at = list.file.code_at;
  while (ok && at <= list.file.code_end &&
         !(has_label(&list, at) && name_equal(label_name(&list, at).text, name)))
    at++;
  listing_free(&list);
  if (ok && at > list.file.code_end)
    return FAIL(error, DODO_ABSENT, "%s has no label '%.40s'", file->name, name);
  *offset = at;
  return ok;
}

dodo_file *dodo_disassemble(const dodo_script *file, int mission, dodo_error *error) {
  CHECK_GIVEN(error, file);
  return disassemble(file, mission, false, error);
}

dodo_file *dodo_disassemble_offsets(const dodo_script *file, int mission, dodo_error *error) {
  CHECK_GIVEN(error, file);
  return disassemble(file, mission, true, error);
}
