/* Bytecode to .sasm text. It first finds out which thread each stretch of code belongs to, since
 * labels are named after that. */
#include "runtime/scm/code_map.h"
#include "runtime/scm/sasm_spell.h"

enum { BYTES_PER_LINE = 16, MODELS_PER_LINE = 4, CELLS = GLOBALS_LIMIT / sizeof(cell) };

typedef struct {
  const dodo_script *source;
  const script *file;
  name_map labels;      /* to their offsets, and in the order of those */
  name_map counts;      /* how many labels each thread has so far */
  phrase thread;        /* whose labels are being named */
  uint32_t named_up_to; /* the labels before this offset have their names */
  const char *global_names[CELLS];
  bool is_used[CELLS];
  script_header header;
  bool shows_offsets;
  spelling how;
  buffer out;
} listing;

/* ---- Names ---- */

static bool has_label(const listing *list, uint32_t at) {
  return (list->source->marks[at] & (MARK_LABEL | MARK_INSIDE)) == MARK_LABEL;
}

/* Labels are numbered within their thread, so an edit renames none in any other. Threads of the
 * same name share one count. */
static bool name_labels(listing *list, uint32_t end, dodo_error *error) {
  for (const char *thread = list->thread.text; list->named_up_to < end; list->named_up_to++) {
    if (!has_label(list, list->named_up_to)) continue;
    const name_entry *last = name_map_find(&list->counts, thread);
    uint32_t number = last ? last->value + 1 : 1;
    phrase name = phrase_of("%.40s_%u", thread, (unsigned)number);
    if (!name_map_set(&list->counts, thread, number, error) ||
        !name_map_set(&list->labels, name.text, list->named_up_to, error))
      return false;
  }
  return true;
}

static bool suits_label(const char *name) {
  return is_name(name) && is_model_name(name);
}

/* What a part's thread is called until its code names it. */
static phrase part_name(code_part part) {
  if (part.mission >= 0) return phrase_of("mission%d", part.mission);
  return phrase_of(part.relative ? "cleo" : "main");
}

/* Names the labels, and notes which globals are used. A thread's name covers the straight run of
 * code that gives it, and all that follows. The first in a mission or a CLEO script covers that
 * from its start. */
static bool survey_part(listing *list, code_part part, dodo_error *error) {
  if (!name_labels(list, part.start, error)) return false;
  list->thread = part_name(part);
  uint32_t run_start = part.start;
  bool awaits_name = part.relative;
  for (uint32_t at = part.start; at < part.end; at++) {
    instruction in;
    if (!script_marked(list->source, at, &in)) continue;
    for (const operand *it = in.operands; it < in.operands + in.count; it++)
      if (it->tag == TAG_GLOBAL && it->value.u % sizeof(cell) == 0)
        list->is_used[it->value.u / sizeof(cell)] = true;
    at += in.size - 1U;
    if ((in.op->flags & OP_ENDS) && !awaits_name) run_start = at + 1;
    if (in.op->effect != DODO_DOES_NAME) continue;
    phrase name = {""};
    memcpy(name.text, in.bytes + in.operands->at, TEXT_SIZE);
    if (!suits_label(name.text)) continue;
    if (!name_labels(list, run_start, error)) return false;
    list->thread = name;
    awaits_name = false;
    run_start = at + 1;
  }
  return true;
}

static void listing_free(listing *list) {
  name_map_free(&list->labels);
  name_map_free(&list->counts);
  header_free(&list->header);
  buffer_free(&list->out);
  free(list);
}

static listing *survey(const dodo_script *source, dodo_error *error) {
  listing *list = calloc(1, sizeof *list);
  if (!list) return AS_NULL(FAIL_MEMORY(error));
  list->source = source;
  list->file = &source->layout;
  bool ok = script_marks(source, error);
  for (int mission = -1; ok && mission < (int)list->file->mission_count; mission++)
    ok = survey_part(list, script_part(list->file, mission), error);
  if (ok && name_labels(list, list->file->code_end + 1, error)) return list;
  listing_free(list);
  return NULL;
}

/* A trailer's names are in its author's code page, and may hold any byte. */
static bool assembler_takes(const char *name) {
  for (const char *at = name; *at; at++)
    if (pasted_in_word(name, at)) return false;
  return is_global_name(name);
}

/* Of two names for one global, the first stays. */
static void index_globals(listing *list) {
  const name_map *globals = &list->source->names.globals;
  for (size_t i = globals->count; i--;) {
    const name_entry *it = &globals->entries[i];
    if (it->value >= SEGMENT_HEADER && it->value % sizeof(cell) == 0 && assembler_takes(it->name))
      list->global_names[it->value / sizeof(cell)] = it->name;
  }
}

static int by_value(const void *offset, const void *entry) {
  return (int)*(const uint32_t *)offset - (int)((const name_entry *)entry)->value;
}

static const char *label_at(const listing *list, uint32_t at) {
  if (!has_label(list, at)) return NULL;
  const name_entry *found =
      bsearch(&at, list->labels.entries, list->labels.count, sizeof *found, by_value);
  return found->name;
}

static bool write_name(const spelling *how, buffer *out, const operand *it) {
  const listing *list = how->user;
  const char *name = NULL;
  if (it->tag != TAG_GLOBAL) {
    int64_t offset = script_label_in_code(list->file, how->part, it->value.i);
    if (offset >= 0) name = label_at(list, (uint32_t)offset);
  } else if (it->value.u % sizeof(cell) == 0) {
    name = list->global_names[it->value.u / sizeof(cell)];
  }
  if (!name) return false;
  buffer_char(out, it->tag == TAG_GLOBAL ? '$' : '@');
  buffer_text(out, name);
  return true;
}

/* ---- Code ---- */

static void write_hex(buffer *out, const uint8_t *bytes, uint32_t size) {
  for (uint32_t i = 0; i < size; i++) spell_digits(out, " ", bytes[i], 16, 2);
}

/* Writes one line of raw bytes, and returns where it stops. */
static uint32_t write_data(listing *list, const char *directive, uint32_t at, uint32_t end) {
  uint32_t stop = at + 1;
  while (stop < end && stop - at < BYTES_PER_LINE && !list->source->marks[stop]) stop++;
  buffer_text(&list->out, directive);
  write_hex(&list->out, list->file->bytes + at, stop - at);
  buffer_char(&list->out, '\n');
  return stop;
}

/* False for the few forms that the decoder takes, but that no compiler writes and .sasm has no
 * words for. Some compilers fill the rest of every text with one byte, such as CC, so this writes a
 * .pad line when that changes. */
static bool prepare_operands(listing *list, const instruction *in) {
  char pad = list->how.pad;
  for (const operand *it = in->operands; it < in->operands + in->count; it++) {
    const uint8_t *bytes = in->bytes + it->at;
    if (it->tag == TAG_STRING && !spells_long_string(in->op, it->kind, list->file->cleo))
      return false;
    if (it->tag != TAG_TEXT && *bytes != it->tag) return false;
    if (it->tag != TAG_TEXT) continue;
    const uint8_t *zero = memchr(bytes, 0, TEXT_SIZE);
    if (!zero) return false;
    size_t spare = (size_t)(bytes + TEXT_SIZE - (zero + 1));
    if (spare && !memcmp(zero + 1, zero + 2, spare - 1)) pad = (char)zero[1];
  }
  if (pad != list->how.pad) buffer_printf(&list->out, "  .pad %02X\n", (uint8_t)pad);
  list->how.pad = pad;
  return true;
}

static void write_comment(listing *list, const instruction *in) {
  const char *gap = " ; ";
  if (list->shows_offsets) {
    buffer_printf(&list->out, " ; +0x%X", (unsigned)(in->bytes - list->file->bytes));
    gap = ", ";
  }
  for (int i = 0; i < in->count; i++) {
    const operand *it = &in->operands[i];
    const char *name = is_integer_tag(it->tag)
                           ? dodo_constant_name(&list->source->set, in->op, i, it->value.i)
                           : NULL;
    if (!name) continue;
    buffer_printf(&list->out, "%s%s", gap, name);
    gap = ", ";
  }
}

static void write_instruction(listing *list, const instruction *in) {
  buffer *out = &list->out;
  if (!prepare_operands(list, in)) {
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

/* A mission cannot jump to its first byte, so a label there is the end of the part before. */
static void write_part(listing *list, int mission) {
  code_part part = list->how.part = script_part(list->file, mission);
  if (mission >= 0) {
    dodo_name name = dodo_mission_name(list->source, mission);
    buffer_printf(&list->out, ".mission %d ; %s\n", mission,
                  suits_label(name.text) ? name.text : part_name(part).text);
  }
  for (uint32_t at = part.start; at <= part.end;) {
    if (has_label(list, at) && (at > part.start || !part.relative))
      buffer_printf(&list->out, "\n:%s\n", label_at(list, at));
    if (at == part.end) break;
    instruction in;
    bool is_code = script_marked(list->source, at, &in);
    if (is_code) write_instruction(list, &in);
    at = is_code ? at + in.size : write_data(list, "  .bytes", at, part.end);
  }
}

/* ---- The header ---- */

static bool gather_header(script_header *it, const script *file, dodo_error *error) {
  *it = (script_header){file->models_at - SEGMENT_HEADER, .is_placed = true};
  for (uint32_t i = 0; i < file->model_count; i++)
    if (!header_add_model(it, script_model(file, i), MODEL_NAME_SIZE, error)) return false;
  for (int i = 0; i < (int)file->mission_count; i++)
    if (!APPEND(it->missions, script_part(file, i).start)) return FAIL_MEMORY(error);
  return true;
}

static void write_models(buffer *out, const script *file) {
  static const char unused[MODEL_NAME_SIZE] = "";
  if (file->model_count == 1 && !memcmp(script_model(file, 0), unused, MODEL_NAME_SIZE)) return;
  buffer_text(out, ".models");
  for (uint32_t i = 0; i < file->model_count; i++) {
    char name[MODEL_NAME_SIZE + 1] = "";
    memcpy(name, script_model(file, i), MODEL_NAME_SIZE);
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

/* Bytes that the assembler would write differently become .patch lines. A header with spare room is
 * longer than the assembler's, so its tail is written as raw code. */
static void write_header(listing *list) {
  const script *file = list->file;
  buffer *out = &list->out, usual = {0};
  header_write(&usual, &list->header, list->source->set.edition, file->code_end);
  buffer_printf(out, ".globals %u\n", (unsigned)list->header.globals_size);
  write_models(out, file);
  uint32_t at = 0;
  for (uint32_t size = 0; at < usual.size; at += size ? size : 1) {
    for (size = 0; at + size < usual.size && size < BYTES_PER_LINE; size++)
      if ((uint8_t)usual.bytes[at + size] == file->bytes[at + size]) break;
    if (!size) continue;
    buffer_printf(out, ".patch 0x%X", (unsigned)at);
    write_hex(out, file->bytes + at, size);
    buffer_printf(out, " ; %s\n", header_area(file, at));
  }
  while (at < file->code_at) at = write_data(list, ".bytes", at, file->code_at);
  out->failed |= usual.failed;
  buffer_free(&usual);
}

/* ---- The file ---- */

static void write_file(listing *list) {
  const script *file = list->file;
  buffer_printf(&list->out, ".game %s%s\n%s", edition_name(list->source->set.edition),
                file->cleo && !list->source->set.edition ? " ; or vc: the code fits both" : "",
                file->cleo ? ".cleo\n" : "");
  if (!file->cleo) write_header(list);
  for (unsigned i = 0; i < CELLS; i++)
    if (list->global_names[i] && list->is_used[i])
      buffer_printf(&list->out, ".name $%s $%u\n", list->global_names[i], i);
  for (int mission = -1; mission < (int)file->mission_count; mission++) {
    buffer_char(&list->out, '\n');
    write_part(list, mission);
  }
  if (file->code_end == file->size) return;
  buffer_text(&list->out, "\n.trailer ; Sanny Builder's notes, which the game never reads\n");
  uint32_t end = file->size - TRAILER_END_SIZE;
  for (uint32_t at = file->code_end; at < end;) at = write_data(list, ".trailer", at, end);
}

static dodo_file *disassemble(const dodo_script *file, int mission, bool shows_offsets,
                              dodo_error *error) {
  if (mission >= 0 && !check_mission(&file->layout, mission, error)) {
    error_at_line(error, file->name, 0);
    return NULL;
  }
  listing *list = survey(file, error);
  if (!list) return NULL;
  list->shows_offsets = shows_offsets;
  list->how =
      (spelling){write_name, list, file, {0}, &file->layout, true, &list->header.model_numbers};
  index_globals(list);
  bool ok = gather_header(&list->header, &file->layout, error);
  if (ok && mission >= 0) write_part(list, mission);
  if (ok && mission < 0) write_file(list);
  ok = ok && buffer_ok(&list->out, error);
  dodo_file *text = ok ? file_copy(file->name, list->out.bytes, list->out.size, error) : NULL;
  listing_free(list);
  return text;
}

bool dodo_find_listed_label(const dodo_script *file, const char *name, uint32_t *offset,
                            dodo_error *error) {
  CHECK_GIVEN(error, file && name && offset);
  listing *list = survey(file, error);
  if (!list) return false;
  const name_entry *found = name_map_find(&list->labels, name);
  if (found) *offset = found->value;
  bool ok = found || FAIL(error, DODO_ABSENT, "%s has no label '%.40s'", file->name, name);
  listing_free(list);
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
