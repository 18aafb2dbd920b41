#include "runtime/check/script_flow.h"

#include <stdlib.h>
#include <string.h>

enum { GOSUB_FILE = 0x02CD };

/* CLEO has had two numbers for some of its opcodes. */
static flow_kind flow_of(const opcode *op) {
  switch (op->id) {
  case 0x0001:                     /* WAIT */
  case 0x02A1: return FLOW_WAIT;   /* MESSAGE_WAIT */
  case 0x004F:                     /* START_NEW_SCRIPT */
  case 0x00D7: return FLOW_START;  /* LAUNCH_MISSION */
  case 0x004C:                     /* GOTO_IF_TRUE */
  case 0x004D: return FLOW_BRANCH; /* GOTO_IF_FALSE */
  case 0x0050:                     /* GOSUB */
  case GOSUB_FILE:
  case 0x0AA0: return FLOW_GOSUB;      /* GOSUB_IF_FALSE */
  case 0x05F5:                         /* CLEO_CALL */
  case 0x0AB1: return FLOW_CALL;       /* CLEO_CALL */
  case 0x0AA1: return FLOW_MAY_RETURN; /* RETURN_IF_FALSE */
  case 0x0002: return FLOW_JUMP;       /* GOTO */
  case 0x0051:                         /* RETURN */
  case 0x05F6:                         /* CLEO_RETURN */
  case 0x0AB2: return FLOW_RETURN;     /* CLEO_RETURN */
  case 0x004E:                         /* TERMINATE_THIS_SCRIPT */
  case 0x05DC:                         /* TERMINATE_THIS_CUSTOM_SCRIPT */
  case 0x0A93: return FLOW_END;        /* TERMINATE_THIS_CUSTOM_SCRIPT */
  default: return FLOW_NEXT;
  }
}

int flow_part(const flow_map *map, uint32_t at, uint32_t *start, uint32_t *end) {
  *start = map->file.code_at;
  *end = map->file.main_end;
  if (at < *end || !map->file.mission_count) return -1;
  uint32_t low = 0, high = map->file.mission_count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    script_mission(&map->file, middle, start, end);
    if (*start <= at)
      low = middle;
    else
      high = middle;
  }
  script_mission(&map->file, low, start, end);
  return (int)low;
}

/* Sets the step's target, or returns why its label has none. */
static const char *follow_label(const flow_map *map, flow_step *step) {
  const script *file = &map->file;
  uint32_t start = 0, end = 0;
  bool relative = flow_part(map, step->at, &start, &end) >= 0 || file->cleo;
  int64_t label = step->in.operands[0].value.i, to = label;
  if (relative && label == 0)
    return "goes to offset 0, which is the start of the main script and not of this code, so the "
           "game would begin anew on top of itself; put a NOP before the label";
  if (label < 0 && (!relative || step->kind == FLOW_START || step->in.op->id == GOSUB_FILE))
    return "has a negative label, which only a jump or a GOSUB within a mission or a CLEO script "
           "may have, so the game would run whatever lies there; use a label in the main code";
  if (label > 0 && file->cleo)
    return step->kind == FLOW_START
               ? NULL
               : "has a positive label, which leads into the main script, so the game would run "
                 "whatever lies there; compile this file as a CLEO script";
  if (label < 0) {
    to = start - label;
  } else {
    start = file->code_at;
    end = file->main_end;
  }
  /* The header starts with a chain of jumps, which leads to the code. */
  if (label == 0 || label == file->models_at || label == file->missions_at) to = start;
  if (to < start || to >= end)
    return "goes outside the code, so the game would run whatever lies there; aim it at an "
           "instruction";
  if (map->marks[to] & MARK_INSIDE) {
    step->stray = (uint32_t)to;
    return "goes to the middle of an instruction, so the game would run operands as opcodes and "
           "crash; aim it at the start of one";
  }
  step->target = (uint32_t)to;
  return NULL;
}

bool flow_read(const flow_map *map, uint32_t at, flow_step *step) {
  uint32_t start = 0, end = 0;
  flow_part(map, at, &start, &end);
  if (at >= end || !decode_quietly(&map->set, map->file.bytes + at, end - at, &step->in))
    return false;
  step->at = at;
  step->kind = flow_of(step->in.op);
  step->next = step->kind < FLOW_JUMP && at + step->in.size < end ? at + step->in.size : NOWHERE;
  step->target = step->stray = NOWHERE;
  step->bad_label = NULL;
  const operand *first = step->in.operands;
  if (step->kind != FLOW_NEXT && step->in.count && first->kind == KIND_LABEL &&
      is_integer_tag(first->tag))
    step->bad_label = follow_label(map, step);
  return true;
}

static void mark_inside(flow_map *map, const flow_step *step) {
  for (uint32_t i = 1; i < step->in.size; i++) map->marks[step->at + i] |= MARK_INSIDE;
}

/* Reads a part from front to back, to learn of instructions that nothing reaches. Data among the
 * code can put that reading out of step, so it counts only if it ends exactly at the end. */
static void sweep(flow_map *map, uint32_t start, uint32_t end) {
  uint32_t at = start;
  for (flow_step step; at < end && flow_read(map, at, &step); at += step.in.size)
    mark_inside(map, &step);
  if (at != end) memset(map->marks + start, 0, end - start);
}

typedef struct {
  uint32_t *offsets;
  size_t count, capacity;
} queue;

static bool enqueue(queue *todo, uint32_t at, dodo_error *error) {
  if (!ARRAY_GROW(todo->offsets, todo->capacity, todo->count)) return FAIL_MEMORY(error);
  todo->offsets[todo->count++] = at;
  return true;
}

/* Marks one straight run of code, and queues the labels in it. */
static bool reach(flow_map *map, uint32_t at, queue *todo, dodo_error *error) {
  flow_step step;
  for (; at != NOWHERE && !(map->marks[at] & (MARK_REACHED | MARK_INSIDE)); at = step.next) {
    map->marks[at] |= MARK_REACHED;
    if (!flow_read(map, at, &step)) break;
    mark_inside(map, &step);
    if (step.target == NOWHERE) continue;
    map->marks[step.target] |= MARK_TARGET;
    if (!enqueue(todo, step.target, error)) return false;
  }
  return true;
}

bool flow_build(flow_map *map, dodo_error *error) {
  map->marks = calloc((size_t)map->file.size + 1, 1);
  if (!map->marks) return FAIL_MEMORY(error);
  queue todo = {0};
  bool ok = true;
  for (uint32_t part = 0; ok && part <= map->file.mission_count; part++) {
    uint32_t start = map->file.code_at, end = map->file.main_end;
    if (part) script_mission(&map->file, part - 1, &start, &end);
    if (start == end) continue;
    sweep(map, start, end);
    map->marks[start] |= MARK_TARGET;
    ok = enqueue(&todo, start, error);
  }
  for (size_t i = 0; ok && i < todo.count; i++) ok = reach(map, todo.offsets[i], &todo, error);
  free(todo.offsets);
  return ok;
}
