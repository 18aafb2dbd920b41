#include "runtime/scm/sasm_disassemble.h"

#include "runtime/scm/sasm_header.h"
#include "runtime/scm/sasm_spell.h"
#include "runtime/scm/sasm_survey.h"

#include <stdlib.h>
#include <string.h>

enum { BYTES_PER_LINE = 16, MODELS_PER_LINE = 4 };

typedef struct {
  survey map;
  name_map model_numbers; /* the first entry with each name, which is the one that #NAME means */
  code_part part;         /* the one being written */
  spelling how;
  buffer *out;
} listing;

/* ---- Names ---- */

static void write_label(const listing *list, buffer *out, char sign, uint32_t offset) {
  buffer_printf(out, "%c%s_%X", sign, survey_name(&list->map, offset), (unsigned)offset);
}

static bool name_label(const spelling *how, buffer *out, int32_t value) {
  const listing *list = how->user;
  uint32_t offset = 0;
  if (!survey_target(&list->map, list->part, value, &offset)) return false;
  write_label(list, out, '@', offset);
  return true;
}

static bool name_model(const spelling *how, buffer *out, uint32_t number) {
  const listing *list = how->user;
  char name[MODEL_NAME_SIZE + 1];
  if (!script_model_name(&list->map.file, number, name) || !is_model_name(name)) return false;
  if (name_map_find(&list->model_numbers, name)->value != number) return false;
  buffer_printf(out, "#%s", name);
  return true;
}

static bool index_models(listing *list, dodo_error *error) {
  char name[MODEL_NAME_SIZE + 1];
  for (uint32_t number = 1; script_model_name(&list->map.file, number, name); number++)
    if (!name_map_find(&list->model_numbers, name) &&
        !name_map_set(&list->model_numbers, name, number, error))
      return false;
  return true;
}

/* ---- Code ---- */

static void write_hex(buffer *out, const uint8_t *bytes, uint32_t size) {
  for (uint32_t i = 0; i < size; i++) buffer_printf(out, " %02X", bytes[i]);
}

/* Where a run of raw bytes that starts at `at` must stop. */
static uint32_t data_end(const listing *list, uint32_t at, uint32_t end) {
  uint32_t stop = at + 1;
  while (stop < end && stop - at < BYTES_PER_LINE && !list->map.marks[stop]) stop++;
  return stop;
}

static uint32_t write_data(listing *list, const char *directive, uint32_t at, uint32_t end) {
  uint32_t stop = data_end(list, at, end);
  buffer_text(list->out, directive);
  write_hex(list->out, list->map.file.bytes + at, stop - at);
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

static void write_instruction(listing *list, const instruction *in) {
  buffer *out = list->out;
  if (!prepare_texts(list, in)) {
    buffer_text(out, "  .bytes");
    write_hex(out, in->bytes, in->size);
    buffer_text(out, " ;");
  }
  bool says_not = in->negated && (in->op->flags & OP_CONDITION);
  buffer_printf(out, "  %04X:%s", read_u16(in->bytes), says_not ? " NOT" : "");
  if (is_name(in->op->name)) buffer_printf(out, " %s", in->op->name);
  spell_operands(out, &list->how, in);
  buffer_char(out, '\n');
}

static void define_label(listing *list, uint32_t at) {
  if (!(list->map.marks[at] & BYTE_TARGET)) return;
  buffer_char(list->out, '\n');
  write_label(list, list->out, ':', at);
  buffer_char(list->out, '\n');
}

/* A mission cannot jump to its first byte, so a label there is the end of the part before. */
static void write_part(listing *list, int mission) {
  code_part part = list->part = survey_part(&list->map, mission);
  if (mission >= 0)
    buffer_printf(list->out, ".mission %d ; %s, at 0x%X\n", mission,
                  survey_name(&list->map, part.start), (unsigned)part.start);
  if (!part.relative) define_label(list, part.start);
  for (uint32_t at = part.start; at < part.end; define_label(list, at)) {
    instruction in;
    if ((list->map.marks[at] & BYTE_STARTS) && survey_decode(&list->map, at, part.end, &in)) {
      write_instruction(list, &in);
      at += in.size;
    } else {
      at = write_data(list, "  .bytes", at, part.end);
    }
  }
}

/* ---- The header ---- */

static void write_models(buffer *out, const header *plan) {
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
      spell_bytes(out, name, size);
  }
  buffer_char(out, '\n');
}

static const char *header_area(const script *file, uint32_t at) {
  if (at == SEGMENT_HEADER - 1) return "the compiler's mark for the game";
  if (at >= SEGMENT_HEADER && at < file->models_at) return "initial values of globals";
  return at < file->missions_at ? "the head of a segment" : "the table of missions";
}

/* Whatever the assembler would write differently. */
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
  const script *file = &list->map.file;
  uint32_t *missions = calloc((size_t)file->mission_count + 1, sizeof *missions);
  if (!missions) return FAIL_MEMORY(error);
  header plan = {list->map.set.edition,
                 file->models_at - SEGMENT_HEADER,
                 file->bytes + file->models_at + SEGMENT_HEADER + 4,
                 file->model_count,
                 missions,
                 file->mission_count};
  uint32_t size = header_size(&plan);
  plan.code_size = file->code_end - size;
  for (uint32_t i = 0; i < file->mission_count; i++)
    missions[i] = survey_part(&list->map, (int)i).start - size;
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
  const script *file = &list->map.file;
  buffer_printf(list->out, ".game %s\n%s", edition_name(list->map.set.edition),
                file->cleo ? ".cleo\n" : "");
  if (!file->cleo && !write_header(list, error)) return false;
  for (int mission = -1; mission < (int)file->mission_count; mission++) {
    buffer_char(list->out, '\n');
    write_part(list, mission);
  }
  if (file->code_end == file->size) return true;
  buffer_text(list->out, "\n.trailer ; Sanny Builder's notes, which the game never reads\n");
  uint32_t end = file->size - 4 - (uint32_t)sizeof TRAILER_MARK;
  for (uint32_t at = file->code_end; at < end;) at = write_data(list, ".trailer", at, end);
  return true;
}

static bool check_request(const listing *list, const char *name, int mission, dodo_error *error) {
  unsigned count = list->map.file.mission_count;
  if (list->map.set.edition == DODO_SA)
    return FAIL(error, DODO_MISUSE, "%s: " NO_SAN_ANDREAS, name);
  if (mission < (int)count) return true;
  if (!count) return FAIL(error, DODO_MISUSE, "%s: the script has no missions", name);
  return FAIL(error, DODO_MISUSE, "%s: there is no mission %d; they run from 0 to %u", name,
              mission, count - 1);
}

/* Any file without a header would pass for a CLEO script, so without the name it must look it. */
static bool check_is_code(const survey *map, const char *name, dodo_error *error) {
  if (!map->file.cleo || name_ends_with(name, ".cs")) return true;
  uint32_t code = 0;
  for (uint32_t at = 0; at < map->file.code_end; at++)
    code += (map->marks[at] & (BYTE_STARTS | BYTE_INSIDE)) != 0;
  return code > map->file.code_end / 2 ||
         FAIL(error, DODO_BAD_DATA,
              "%s: not a compiled script: it has no header, and most of it is not code (a CLEO "
              "script needs the extension .cs)",
              name);
}

bool disassemble(const opcode_set *set, const dodo_file *file, int mission, buffer *out,
                 dodo_error *error) {
  listing list = {.map.set = {set->table, set->edition, set->swap}, .out = out};
  list.how = (spelling){name_label, name_model, &list, .exact = true};
  if (!script_read(file, &list.map.file, error)) return false;
  dodo_edition edition =
      set->edition == DODO_AUTO ? script_detect(&list.map.file, set) : set->edition;
  list.map.set.edition = edition == DODO_AUTO ? DODO_GTA3 : edition;
  bool done = check_request(&list, file->name, mission, error) && survey_file(&list.map, error) &&
              check_is_code(&list.map, file->name, error) && index_models(&list, error);
  if (done && mission >= 0) write_part(&list, mission);
  if (done && mission < 0) done = write_file(&list, error);
  survey_free(&list.map);
  name_map_free(&list.model_numbers);
  return done && buffer_ok(out, error);
}
