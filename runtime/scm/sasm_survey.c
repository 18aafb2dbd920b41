#include "runtime/scm/sasm_survey.h"

#include "runtime/scm/sasm_spell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CONVINCING_RUN = 3 }; /* instructions in a row that show that data has ended */

code_part survey_part(const survey *map, int mission) {
  const script *file = &map->file;
  code_part part = {file->code_at, file->main_end, file->cleo || mission >= 0};
  if (mission >= 0) script_mission(file, (uint32_t)mission, &part.start, &part.end);
  return part;
}

bool survey_decode(const survey *map, uint32_t at, uint32_t end, instruction *out) {
  const uint8_t *bytes = map->file.bytes + at;
  dodo_error ignored;
  return end - at >= 2 && opcodes_find(&map->set, read_u16(bytes)) &&
         decode(&map->set, bytes, end - at, out, &ignored);
}

bool survey_target(const survey *map, code_part from, int32_t label, uint32_t *offset) {
  if (label < 0 ? !from.relative : map->file.cleo) return false;
  code_part to = label < 0 ? from : survey_part(map, -1);
  int64_t at = label < 0 ? (int64_t)from.start - label : label;
  if (at < to.start || at > to.end) return false;
  *offset = (uint32_t)at;
  return !(map->marks[at] & BYTE_INSIDE);
}

const char *survey_name(const survey *map, uint32_t offset) {
  size_t low = 0, high = map->stretch_count;
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    *(map->stretches[middle].start <= offset ? &low : &high) = middle;
  }
  return map->stretches[low].name;
}

static bool add_stretch(survey *map, uint32_t start, const char *name, dodo_error *error) {
  if (!ARRAY_GROW(map->stretches, map->stretch_capacity, map->stretch_count))
    return FAIL_MEMORY(error);
  stretch *it = &map->stretches[map->stretch_count++];
  it->start = start;
  snprintf(it->name, sizeof it->name, "%s", name);
  return true;
}

static bool names_thread(const instruction *in, char name[TEXT_SIZE + 1]) {
  if (strcmp(in->op->name, "SCRIPT_NAME") != 0) return false;
  for (int i = 0; i < TEXT_SIZE; i++) name[i] = (char)in->bytes[in->operands[0].at + i];
  name[TEXT_SIZE] = 0;
  return is_name(name) && is_model_name(name);
}

/* A jump already seen is better evidence than bytes that merely read as an instruction. */
static bool covers_target(const survey *map, uint32_t at, const instruction *in) {
  for (uint32_t i = 1; i < in->size; i++)
    if (map->marks[at + i] & BYTE_TARGET) return true;
  return false;
}

/* Zeros read as NOP, so they convince nobody. */
static bool code_resumes(const survey *map, uint32_t at, uint32_t end) {
  instruction in;
  for (int run = 0; run < CONVINCING_RUN && at < end && !(map->marks[at] & BYTE_TARGET); run++) {
    if (!survey_decode(map, at, end, &in) || (!run && !in.op->id) || covers_target(map, at, &in))
      return false;
    at += in.size;
  }
  return true;
}

static void mark_instruction(survey *map, code_part part, uint32_t at, const instruction *in) {
  map->marks[at] |= BYTE_STARTS;
  memset(map->marks + at + 1, BYTE_INSIDE, in->size - 1U);
  for (const operand *it = in->operands; it < in->operands + in->count; it++) {
    uint32_t target = 0;
    bool literal = it->tag == TAG_INT32 || it->tag == TAG_INT16 || it->tag == TAG_INT8;
    if (it->kind == KIND_LABEL && literal && survey_target(map, part, it->value.i, &target))
      map->marks[target] |= BYTE_TARGET;
  }
}

/* A thread's name covers the straight run of code that gives it, and all that follows. The first
 * in a mission or a CLEO script covers that from its start. */
static bool survey_code(survey *map, code_part part, dodo_error *error) {
  uint32_t named_from = part.start;
  bool named = false;
  for (uint32_t at = part.start; at < part.end;) {
    instruction in;
    if (!survey_decode(map, at, part.end, &in) || covers_target(map, at, &in)) {
      for (at++; !code_resumes(map, at, part.end);) at++;
      continue;
    }
    if ((map->marks[at] & BYTE_TARGET) && (named || !part.relative)) named_from = at;
    mark_instruction(map, part, at, &in);
    at += in.size;
    bool leaves = in.op->primitive == PRIM_JUMP || in.op->primitive == PRIM_RETURN;
    if (leaves && (named || !part.relative)) named_from = at;
    char name[TEXT_SIZE + 1];
    if (!names_thread(&in, name)) continue;
    if (!add_stretch(map, named_from, name, error)) return false;
    named = true;
    named_from = at;
  }
  return true;
}

bool survey_file(survey *map, dodo_error *error) {
  map->marks = calloc((size_t)map->file.size + 1, 1);
  if (!map->marks) return FAIL_MEMORY(error);
  for (int mission = -1; mission < (int)map->file.mission_count; mission++) {
    char name[sizeof map->stretches->name];
    snprintf(name, sizeof name, "mission%d", mission);
    code_part part = survey_part(map, mission);
    const char *first = map->file.cleo ? "cleo" : "main";
    if (!add_stretch(map, part.start, mission < 0 ? first : name, error) ||
        !survey_code(map, part, error))
      return false;
  }
  return true;
}

void survey_free(survey *map) {
  free(map->marks);
  free(map->stretches);
}
