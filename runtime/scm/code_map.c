/* The marks are made in three passes. The first reads each part from front to back, and counts only
 * if it ends exactly at the end, since data among the code puts it out of step. The second follows
 * control. The third looks for code that nothing reaches in what is left. */
#include "runtime/scm/code_map.h"

enum { CONVINCING_RUN = 3 }; /* instructions in a row that show that data has ended */
enum { MARK_CODE = MARK_START | MARK_INSIDE };

/* Read as the wrong game, real main scripts soon stop. So a first look, which keeps loading quick,
 * ends after this many instructions. */
enum { FIRST_LOOK = 200 };

typedef struct {
  code_trial *trial;
  const script *file;
  uint8_t *marks;
  uint32_t limit; /* on the instructions to follow */
  bool is_trial;
  size_t operands;       /* of all that was ever marked */
  LIST(uint32_t) starts; /* of the paths that control can take */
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

/* Notes what an instruction says about the game. False if one of its texts is no text. */
static bool weigh(code_trial *trial, const instruction *in) {
  const edition_facts *game = edition_of(trial->set.edition);
  if ((in->op->flags & OP_NOT_ON_PC) && trial->fit == FITS) trial->fit = FITS_WITH_PLUG_IN;
  for (const operand *it = in->operands; it < in->operands + in->count; it++) {
    uint32_t global = it->tag == TAG_GLOBAL ? it->value.u : 0;
    trial->stock |=
        global == game->player || global == game->player_char || global == game->on_mission;
    const uint8_t *text = in->bytes + it->at;
    for (int i = 0; it->tag == TAG_TEXT && i < TEXT_SIZE && text[i]; i++) {
      if (text[i] >= ' ') continue;
      trial->tagged_text |= *text == 0x09 || *text == TAG_STRING;
      return false;
    }
  }
  return true;
}

static bool read_at(const mapper *map, code_part part, uint32_t at, instruction *in) {
  return at < part.end &&
         decode_quietly(&map->trial->set, map->file->bytes + at, part.end - at, in) &&
         (!map->is_trial || weigh(map->trial, in));
}

/* Whether any of an instruction's later bytes has one of these marks. */
static bool covers(const mapper *map, uint32_t at, const instruction *in, uint8_t marks) {
  for (uint32_t i = 1; i < in->size; i++)
    if (map->marks[at + i] & marks) return true;
  return false;
}

static void mark(mapper *map, code_part part, uint32_t at, const instruction *in) {
  map->operands += in->count;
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

scan_result script_scan(const dodo_script *file, int mission, bool (*is_wanted)(const opcode *op),
                        instruction *out) {
  code_part part = script_part(&file->layout, mission);
  for (uint32_t at = part.start; at < part.end; at += out->size) {
    if (!decode_quietly(&file->set, file->layout.bytes + at, part.end - at, out))
      return SCAN_MET_DATA;
    if (is_wanted(out->op)) return SCAN_FOUND;
  }
  return SCAN_ABSENT;
}

/* ---- Following control ---- */

static void note_failure(code_trial *trial, int64_t at) {
  if (trial->fit != FITS_NOT) trial->stop = (uint32_t)at;
  trial->fit = FITS_NOT;
}

/* Marks one straight run of code, and adds the paths that start at its labels. */
static bool follow(mapper *map, uint32_t at) {
  code_trial *trial = map->trial;
  code_part part = script_part_at(map->file, at);
  for (instruction in; trial->reached < map->limit; at += in.size) {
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
    if (to.offset >= 0 && !to.fault && !APPEND(map->starts, (uint32_t)to.offset)) return false;
    if (in.op->flags & OP_ENDS) break;
  }
  return true;
}

/* Follows the main code and so many missions. If there is no memory, it frees the marks. */
static bool follow_all(mapper *map, int missions, dodo_error *error) {
  bool ok = map->marks;
  for (int mission = -1; ok && mission < missions; mission++) {
    code_part part = script_part(map->file, mission);
    if (part.start < part.end)
      ok = APPEND(map->starts, part.start);
    else
      note_failure(map->trial, part.start);
  }
  for (size_t i = 0; ok && i < map->starts.count; i++) ok = follow(map, map->starts.items[i]);
  free(map->starts.items);
  if (!ok) free(map->marks);
  return ok || FAIL_MEMORY(error);
}

bool code_try(code_trial *trial, bool whole, dodo_error *error) {
  const script *file = trial->file;
  int missions = whole ? (int)file->mission_count : 0;
  *trial = (code_trial){file, trial->set, FITS};
  mapper map = {trial, file, calloc((size_t)file->size + 1, 1), whole ? UINT32_MAX : FIRST_LOOK,
                true};
  if (!follow_all(&map, missions, error)) return false;
  bool in_sequence = trial->fit == FITS_NOT;
  for (int mission = -1; in_sequence && mission < missions; mission++)
    in_sequence = sweep(&map, script_part(file, mission));
  if (in_sequence) trial->fit = FITS_IN_SEQUENCE;
  free(map.marks);
  return true;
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
  mapper map = {&(code_trial){layout, file->set}, layout, calloc((size_t)layout->size + 1, 1),
                UINT32_MAX};
  for (int i = -1; map.marks && i < missions; i++) sweep(&map, script_part(layout, i));
  if (!follow_all(&map, missions, error)) return NULL;
  for (int i = -1; i < missions; i++) fill_gaps(&map, script_part(layout, i));
  ((dodo_script *)file)->most_operands = map.operands;
  return ((dodo_script *)file)->marks = map.marks;
}

bool script_marked(const dodo_script *file, uint32_t offset, instruction *out) {
  return (file->marks[offset] & MARK_START) &&
         decode_quietly(&file->set, file->layout.bytes + offset, file->layout.code_end - offset,
                        out);
}
