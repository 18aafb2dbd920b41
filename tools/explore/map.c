#include "tools/explore/map.h"

#include "runtime/base/buffer.h"

#include <stdlib.h>
#include <string.h>

static bool writes(const dodo_opcode *op) {
  for (int i = 0; i < op->operand_count; i++)
    if (op->operands[i].is_written) return true;
  return false;
}

static const struct {
  unsigned id;
  site_kind kind;
} known_opcodes[] = {
    {0x0002, SITE_JUMP},    /* GOTO */
    {0x0008, SITE_COUNTER}, /* ADD_VAL_TO_INT_VAR */
    {0x000A, SITE_COUNTER}, /* ADD_VAL_TO_INT_LVAR */
    {0x000C, SITE_COUNTER}, /* SUB_VAL_FROM_INT_VAR */
    {0x000E, SITE_COUNTER}, /* SUB_VAL_FROM_INT_LVAR */
    {0x004C, SITE_BRANCH},  /* GOTO_IF_TRUE */
    {0x004D, SITE_BRANCH},  /* GOTO_IF_FALSE */
    {0x004F, SITE_START},   /* START_NEW_SCRIPT */
    {0x0050, SITE_GOSUB},   /* GOSUB */
    {0x0051, SITE_RETURN},  /* RETURN */
    {0x00D6, SITE_ANDOR},   /* ANDOR */
    {0x02CD, SITE_GOSUB},   /* GOSUB_FILE */
    {0x0318, SITE_PASS},    /* REGISTER_MISSION_PASSED */
    {0x0595, SITE_PASS},    /* REGISTER_ODDJOB_MISSION_PASSED */
};

static site_kind kind_of(const dodo_opcode *op) {
  /* A plug-in may give one of those ids another meaning. */
  for (size_t i = 0; i < COUNT(known_opcodes) && !(op->flags & DODO_OP_DECLARED); i++)
    if (op->id == known_opcodes[i].id) return known_opcodes[i].kind;
  if (op->flags & DODO_OP_CONDITION) return SITE_CONDITION;
  return op->opcode_class != DODO_CLASS_LANGUAGE && writes(op) ? SITE_GETTER : SITE_OTHER;
}

/* ---- The sites ---- */

/* Gives the site at an offset, and adds it if it is new; or 0 if there is no instruction. */
static bool find_or_add_site(mission_map *map, int64_t offset, uint32_t *index, dodo_error *error) {
  dodo_instruction in;
  *index = 0;
  if (offset < 0 || offset >= dodo_script_layout(map->script).code_end) return true;
  if (!map->site_at[offset] && dodo_decode(map->script, (uint32_t)offset, &in, NULL)) {
    if (!ARRAY_GROW(map->sites, map->capacity, map->count)) return FAIL_MEMORY(error);
    map->site_at[offset] = (uint32_t)map->count;
    map->sites[map->count++] = (site){in.op, in.offset, kind_of(in.op), .distance = UNREACHABLE};
  }
  *index = map->site_at[offset];
  return true;
}

static bool find_sites(mission_map *map, uint32_t start, uint32_t end, dodo_error *error) {
  uint32_t edges[2];
  if (!find_or_add_site(map, start, edges, error)) return false;
  for (size_t i = 1; i < map->count; i++) {
    dodo_instruction in;
    dodo_decode(map->script, map->sites[i].offset, &in, NULL);
    int64_t next = in.op->flags & DODO_OP_ENDS ? -1 : (int64_t)in.offset + in.size;
    if (!find_or_add_site(map, next, &edges[0], error) ||
        !find_or_add_site(map, in.count ? in.arguments[0].target : -1, &edges[1], error))
      return false;
    site *it = &map->sites[i];
    memcpy(it->next, edges, sizeof edges);
    map->can_pass |= it->kind == SITE_PASS;
    it->is_own = it->offset >= start && it->offset < end;
    if (it->kind == SITE_BRANCH && edges[0] == edges[1]) it->kind = SITE_OTHER;
    it->first_edge = (uint32_t)map->edge_count;
    map->edge_count += it->kind == SITE_BRANCH ? 2 : 0;
  }
  return true;
}

/* ---- Distances ---- */

typedef struct {
  int within; /* to a pass, without returning from the subroutine that the site is in */
  int after;  /* from where that subroutine returns to */
} partial_distance;

static bool lower(int *distance, int from) {
  if (from + 1 >= *distance) return false;
  *distance = from + 1;
  return true;
}

/* One step of a shortest-path search for one site; true if any distance fell. A RETURN leads to
 * wherever its subroutine is called from, which is why `partial` is carried along. */
static bool relax(site *sites, partial_distance *partial, size_t i) {
  site *it = &sites[i];
  uint32_t next = it->next[0], target = it->next[1];
  bool calls = it->kind == SITE_GOSUB || it->kind == SITE_START;
  bool changed = lower(&partial[i].within, it->kind == SITE_PASS ? 0 : partial[next].within);
  changed |= lower(&partial[i].within, partial[target].within);
  changed |= lower(&it->distance, partial[i].within);
  changed |=
      lower(&it->distance, it->kind == SITE_RETURN ? partial[i].after : sites[next].distance);
  changed |= !calls && lower(&it->distance, sites[target].distance);
  changed |=
      next && lower(&partial[next].after, partial[i].after - 1 + (partial[i].after == UNREACHABLE));
  if (target && it->kind != SITE_START)
    changed |= lower(&partial[target].after, calls ? sites[next].distance : partial[i].after);
  return changed;
}

static bool find_distances(mission_map *map, dodo_error *error) {
  enum { MAX_SWEEPS = 1000 };
  partial_distance *partial = calloc(map->count, sizeof *partial);
  if (!partial) return FAIL_MEMORY(error);
  for (size_t i = 0; i < map->count; i++) partial[i] = (partial_distance){UNREACHABLE, UNREACHABLE};
  bool changed = true;
  for (int sweep = 0; changed && sweep < MAX_SWEEPS; sweep++) {
    changed = false;
    for (size_t i = 1; i < map->count; i++)
      changed |= relax(map->sites, partial, sweep % 2 ? i : map->count - i);
  }
  free(partial);
  /* In a mission that is never passed, every edge is as good as another. */
  if (changed || (map->count > 1 && map->sites[1].distance == UNREACHABLE))
    for (size_t i = 1; i < map->count; i++) map->sites[i].distance = 0;
  return true;
}

static bool leads_to_counter(const site *sites, uint32_t index) {
  for (int i = 0; index && i < 50 && sites[index].kind != SITE_BRANCH; i++) {
    if (sites[index].kind == SITE_COUNTER) return true;
    index = sites[index].next[sites[index].kind == SITE_JUMP || sites[index].kind == SITE_GOSUB];
  }
  return false;
}

static bool list_edges(mission_map *map, dodo_error *error) {
  map->edges = calloc(map->edge_count + 1, sizeof *map->edges);
  if (!map->edges) return FAIL_MEMORY(error);
  for (const site *it = map->sites; it < map->sites + map->count; it++) {
    for (int jumps = 0; it->kind == SITE_BRANCH && jumps < 2; jumps++) {
      bool flag = jumps == (it->op->id != GOTO_IF_FALSE);
      bool can_win = map->sites[it->next[jumps]].distance != UNREACHABLE;
      map->edges[it->first_edge + jumps] =
          (edge){it->offset + flag, can_win, !can_win && it->distance != UNREACHABLE,
                 leads_to_counter(map->sites, it->next[jumps])};
    }
  }
  return true;
}

/* ---- Where compared values come from ---- */

enum { GLOBAL_CELLS = 0x4000 };

typedef struct {
  uint32_t getter;
  uint8_t output;
} origin;

static origin *origin_of(origin *origins, const dodo_argument *it) {
  if (it->form == DODO_FORM_GLOBAL) return &origins[(uint32_t)it->value.i / 4 % GLOBAL_CELLS];
  return it->form == DODO_FORM_LOCAL ? &origins[GLOBAL_CELLS + it->value.i] : NULL;
}

/* For a distance between the player and an entity, the entity is the target. */
static bool is_better(const mission_map *map, const origin *it, origin than) {
  return it && it->getter &&
         (!than.getter || map->sites[than.getter].op->operands->type == DODO_OPERAND_PLAYER);
}

/* `origins` says for each variable which getter its value came from. This passes that on through
 * one instruction, and gives it to a comparison as its source. */
static void follow_origins(mission_map *map, origin *origins, uint32_t index) {
  site *it = &map->sites[index];
  dodo_instruction in;
  dodo_decode(map->script, it->offset, &in, NULL);
  bool is_language = in.op->opcode_class == DODO_CLASS_LANGUAGE;
  origin from = {0};
  for (int i = 0; is_language && i < in.count; i++) {
    const origin *read = origin_of(origins, &in.arguments[i]);
    if (!in.arguments[i].operand->is_read || !is_better(map, read, from)) continue;
    from = *read;
    it->source_side = (uint8_t)i;
  }
  if (it->kind == SITE_CONDITION && in.count == 2) {
    it->source = from.getter;
    it->source_output = from.output;
  }
  for (int i = 0; i < in.count; i++) {
    origin *written =
        in.arguments[i].operand->is_written ? origin_of(origins, &in.arguments[i]) : NULL;
    if (it->kind == SITE_GETTER) from = (origin){index, (uint8_t)i};
    /* A global that is given a first value keeps its meaning, while a local is soon reused. */
    if (written && (from.getter || in.arguments[i].form == DODO_FORM_LOCAL)) *written = from;
  }
}

/* Goes by the order of the code, twice, so that a getter further down counts too. */
static bool find_sources(mission_map *map, dodo_error *error) {
  origin *origins = calloc(GLOBAL_CELLS + DODO_LOCALS, sizeof *origins);
  if (!origins) return FAIL_MEMORY(error);
  uint32_t end = dodo_script_layout(map->script).code_end;
  for (int round = 0; round < 2; round++)
    for (uint32_t at = 0; at < end; at++)
      if (map->site_at[at]) follow_origins(map, origins, map->site_at[at]);
  free(origins);
  return true;
}

/* ---- How the main script starts it ---- */

/* Goes by the last thing that the main code asks about the player's vehicle or place, in the same
 * loop, before it launches the mission. */
static void find_start(mission_map *map, int mission) {
  enum { LAUNCH = 0x0417 };
  uint32_t at = 0, end = 0;
  dodo_script_part(map->script, -1, &at, &end);
  for (dodo_instruction in; at < end && dodo_decode(map->script, at, &in, NULL); at += in.size) {
    const char *name = in.op->name;
    const dodo_argument *first = in.arguments, *second = first + 1;
    if (in.op->flags & DODO_OP_DECLARED) continue;
    bool asks = in.op->flags & DODO_OP_CONDITION && strstr(name, "_PLAYER_") && !(in.id & 0x8000);
    if (in.op->id == LAUNCH && first->form == DODO_FORM_INT && first->value.i == mission) return;
    if (asks && (strstr(name, "_IN_MODEL") || strstr(name, "_IN_ANY_CAR") ||
                 (strstr(name, "LOCATE_") && strstr(name, "_IN_CAR_")))) {
      map->starts_in_car = true;
      map->start_model =
          strstr(name, "_IN_MODEL") && second->form == DODO_FORM_INT ? second->value.i : -1;
    } else if ((asks && strstr(name, "_ON_FOOT")) ||
               (in.op->flags & DODO_OP_ENDS && in.count && first->target < at)) {
      map->starts_in_car = false;
    }
  }
  map->starts_in_car = false;
}

bool map_build(mission_map *map, const dodo_script *script, int mission, dodo_error *error) {
  uint32_t start = 0, end = 0;
  dodo_script_part(script, mission, &start, &end);
  map->script = script;
  map->site_at = calloc(dodo_script_layout(script).file.size + 1, sizeof *map->site_at);
  if (!map->site_at || !ARRAY_GROW(map->sites, map->capacity, 0)) return FAIL_MEMORY(error);
  map->sites[map->count++] = (site){.distance = UNREACHABLE};
  find_start(map, mission);
  return find_sites(map, start, end, error) && find_distances(map, error) &&
         list_edges(map, error) && find_sources(map, error);
}

void map_free(mission_map *map) {
  free(map->sites);
  free(map->edges);
  free(map->site_at);
}
