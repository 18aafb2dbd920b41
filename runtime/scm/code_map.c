/* The marks are made in three passes. The first reads each part from front to back, and counts only
 * if it ends exactly at the end, since data among the code puts it out of step. The second follows
 * control. The third looks for code that nothing reaches in what is left. */
#include "runtime/scm/code_map.h"

#include <stdlib.h>
#include <string.h>

enum { CONVINCING_RUN = 3 }; /* instructions in a row that show that data has ended */
enum { MARK_CODE = MARK_START | MARK_INSIDE };

typedef struct {
  code_trial *trial;
  const script *file;
  uint8_t *marks;
  uint32_t *starts; /* of the paths that control can take */
  size_t start_count, start_capacity;
} mapper;

destination destination_of(const script *file, const uint8_t *marks, code_part part,
                           const instruction *in) {
  const opcode *op = in->op;
  if (op->flow == DODO_FLOW_NEXT || !in->count || !is_literal_label(in->operands))
    return (destination){-1};
  int32_t label = in->operands[0].value.i;
  if (part.relative && label == 0)
    return (destination){-1,
                         "goes to offset 0, which is the start of the main script and not of this "
                         "code, so the game would begin anew on top of itself; put a NOP before "
                         "the label"};
  if (label < 0 && (!part.relative || (op->flags & OP_MAIN_LABEL)))
    return (destination){-1,
                         "has a negative label, which only a jump or a GOSUB within a mission or a "
                         "CLEO script may have, so the game would run whatever lies there; use a "
                         "label in the main code"};
  if (label > 0 && file->cleo && op->flow != DODO_FLOW_START)
    return (destination){-1, "has a positive label, which leads into the main script, so the game "
                             "would run whatever lies there; compile this file as a CLEO script"};
  int64_t to = script_label(file, part, label);
  if (to < 0) return (destination){-1};
  if (label >= 0) part = script_part(file, -1);
  /* The header starts with a chain of jumps, which leads to the code. */
  if (label == 0 || label == (int64_t)file->models_at || label == (int64_t)file->missions_at)
    to = part.start;
  if (to < part.start || to >= part.end)
    return (destination){to, "goes outside the code, so the game would run whatever lies there; "
                             "aim it at an instruction"};
  if (marks[to] & MARK_INSIDE)
    return (destination){to, "goes to the middle of an instruction, so the game would run operands "
                             "as opcodes and crash; aim it at the start of one"};
  return (destination){to};
}

static bool read_at(const mapper *map, code_part part, uint32_t at, instruction *in) {
  code_trial *trial = map->trial;
  return at < part.end && decode_quietly(&trial->set, map->file->bytes + at, part.end - at, in) &&
         (!trial->accept || trial->accept(trial->user, in));
}

/* Whether any of an instruction's later bytes has one of these marks. */
static bool covers(const mapper *map, uint32_t at, const instruction *in, uint8_t marks) {
  for (uint32_t i = 1; i < in->size; i++)
    if (map->marks[at + i] & marks) return true;
  return false;
}

static void mark(mapper *map, code_part part, uint32_t at, const instruction *in) {
  map->marks[at] |= MARK_START;
  memset(map->marks + at + 1, MARK_INSIDE, in->size - 1U);
  for (const operand *it = in->operands; it < in->operands + in->count; it++) {
    int64_t to = is_literal_label(it) ? script_label_in_code(map->file, part, it->value.i) : -1;
    if (to >= 0) map->marks[to] |= MARK_LABEL;
  }
}

/* ---- From front to back ---- */

static bool sweep(mapper *map, code_part part) {
  uint32_t at = part.start;
  for (instruction in; read_at(map, part, at, &in); at += in.size) mark(map, part, at, &in);
  if (at == part.end) return true;
  map->marks[part.start] &= MARK_LABEL; /* that label is at the end of the part before */
  memset(map->marks + part.start + 1, 0, part.end - part.start);
  return false;
}

/* ---- Following control ---- */

static bool add_start(mapper *map, uint32_t at, dodo_error *error) {
  if (!ARRAY_GROW(map->starts, map->start_capacity, map->start_count)) return FAIL_MEMORY(error);
  map->starts[map->start_count++] = at;
  return true;
}

static void note_failure(code_trial *trial, int64_t at) {
  if (!trial->failed) trial->stop = (uint32_t)at;
  trial->failed = true;
}

/* Marks one straight run of code, and adds the paths that start at its labels. */
static bool follow(mapper *map, uint32_t at, dodo_error *error) {
  code_trial *trial = map->trial;
  code_part part = script_part_at(map->file, at);
  for (instruction in; trial->reached < trial->limit; at += in.size) {
    bool is_free = at < part.end && !(map->marks[at] & MARK_INSIDE);
    if (is_free && (map->marks[at] & MARK_REACHED)) break;
    if (is_free) map->marks[at] |= MARK_REACHED;
    if (!is_free || !read_at(map, part, at, &in) || covers(map, at, &in, MARK_START)) {
      note_failure(trial, at);
      break;
    }
    if (!(map->marks[at] & MARK_START)) mark(map, part, at, &in);
    trial->reached++;
    destination to = destination_of(map->file, map->marks, part, &in);
    if (to.offset >= 0 && to.fault) note_failure(trial, to.offset);
    if (to.offset >= 0 && !to.fault && !add_start(map, (uint32_t)to.offset, error)) return false;
    if (in.op->flags & OP_ENDS) break;
  }
  return true;
}

static bool follow_all(mapper *map, int missions, dodo_error *error) {
  bool ok = true;
  for (int mission = -1; ok && mission < missions; mission++) {
    code_part part = script_part(map->file, mission);
    if (part.start < part.end)
      ok = add_start(map, part.start, error);
    else
      note_failure(map->trial, part.start);
  }
  for (size_t i = 0; ok && i < map->start_count; i++) ok = follow(map, map->starts[i], error);
  free(map->starts);
  return ok;
}

bool code_try(code_trial *trial, int missions, dodo_error *error) {
  mapper map = {trial, trial->file, calloc((size_t)trial->file->size + 1, 1)};
  bool ok = map.marks ? follow_all(&map, missions, error) : FAIL_MEMORY(error);
  trial->in_sequence = ok && trial->failed;
  for (int mission = -1; trial->in_sequence && mission < missions; mission++)
    trial->in_sequence = sweep(&map, script_part(map.file, mission));
  free(map.marks);
  return ok;
}

/* ---- Code among data ---- */

/* A label that leads into these bytes is better evidence than that they read as an instruction. */
static bool read_in_gap(const mapper *map, code_part part, uint32_t at, instruction *in) {
  return read_at(map, part, at, in) && !covers(map, at, in, MARK_CODE | MARK_LABEL | MARK_REACHED);
}

/* Zero bytes decode as NOP, so they are no evidence that this is code. */
static bool code_resumes(const mapper *map, code_part part, uint32_t at) {
  instruction in;
  for (int run = 0; run < CONVINCING_RUN && at < part.end && !map->marks[at]; run++) {
    if (!read_in_gap(map, part, at, &in) || (!run && !in.op->id)) return false;
    at += in.size;
  }
  return true;
}

static void fill_gaps(mapper *map, code_part part) {
  for (uint32_t at = part.start; at < part.end;) {
    instruction in;
    if (map->marks[at] & MARK_CODE)
      at++;
    else if (read_in_gap(map, part, at, &in))
      mark(map, part, at, &in);
    else
      for (at++; !code_resumes(map, part, at);) at++;
  }
}

const uint8_t *script_marks(const dodo_script *file, dodo_error *error) {
  if (file->marks) return file->marks;
  const script *layout = &file->layout;
  int missions = (int)layout->mission_count;
  mapper map = {&(code_trial){layout, file->set, UINT32_MAX}, layout,
                calloc((size_t)layout->size + 1, 1)};
  for (int i = -1; map.marks && i < missions; i++) sweep(&map, script_part(layout, i));
  if (!(map.marks ? follow_all(&map, missions, error) : FAIL_MEMORY(error))) {
    free(map.marks);
    return NULL;
  }
  for (int i = -1; i < missions; i++) fill_gaps(&map, script_part(layout, i));
  return ((dodo_script *)file)->marks = map.marks;
}
