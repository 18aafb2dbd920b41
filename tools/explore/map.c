#include "tools/explore/map.h"
#include "bindings/text/trace.h"

#include <stdlib.h>
#include <string.h>

static bool writes(const dodo_opcode *op) {
  for (int i = 0; i < op->operand_count; i++)
    if (op->operands[i].is_written) return true;
  return false;
}

/* ---- The sites ---- */

/* Gives the site of an instruction, or 0 for NULL, and adds the site if it is new. */
static uint32_t site_of(mission_map *map, const dodo_instruction *in) {
  if (!in || map->site_at[in->offset]) return in ? map->site_at[in->offset] : 0;
  site *it = &map->sites[map->count];
  *it = (site){in,
               in->op,
               in->op->flow == DODO_FLOW_BRANCH && in->next != in->target,
               in->op->flags & DODO_OP_CONDITION,
               .distance = UNREACHABLE,
               .first_edge = (uint32_t)map->edge_count};
  it->is_getter =
      !it->is_condition && in->op->opcode_class != DODO_CLASS_LANGUAGE && writes(in->op);
  map->edge_count += it->is_branch ? 2 : 0;
  map->has_pass |= in->op->effect == DODO_DOES_PASS;
  for (int i = 0; i < in->count; i++)
    map->has_weapons |= in->arguments[i].operand->type == DODO_OPERAND_WEAPON;
  map->has_settings |= is_setting(in->op);
  return map->site_at[in->offset] = (uint32_t)map->count++;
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
  bool calls = it->op->flow >= DODO_FLOW_START && it->op->flow <= DODO_FLOW_CALL &&
               it->op->flow != DODO_FLOW_BRANCH;
  bool returns = it->op->flow == DODO_FLOW_RETURN || it->op->flow == DODO_FLOW_MAY_RETURN;
  bool changed =
      lower(&partial[i].within, it->op->effect == DODO_DOES_PASS ? 0 : partial[next].within);
  changed |= lower(&partial[i].within, partial[target].within);
  changed |= lower(&it->distance, partial[i].within);
  changed |= lower(&it->distance, sites[next].distance);
  changed |= returns && lower(&it->distance, partial[i].after);
  changed |= !calls && lower(&it->distance, sites[target].distance);
  changed |=
      next && lower(&partial[next].after, partial[i].after - 1 + (partial[i].after == UNREACHABLE));
  if (target && it->op->flow != DODO_FLOW_START)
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

static bool is_counter(const dodo_opcode *op) {
  return op->effect == DODO_DOES_COUNT;
}

/* Whether such an opcode comes within `most` instructions, and before the next branch. */
static bool leads_to(const site *sites, uint32_t index, bool (*is_sought)(const dodo_opcode *),
                     int most) {
  for (int i = 0; index && i < most && !sites[index].is_branch; i++) {
    if (is_sought(sites[index].op)) return true;
    index = sites[index].next[sites[index].next[1] && sites[index].op->flow != DODO_FLOW_START];
  }
  return false;
}

static bool list_edges(mission_map *map, dodo_error *error) {
  map->edges = calloc(map->edge_count + 1, sizeof *map->edges);
  if (!map->edges) return FAIL_MEMORY(error);
  for (const site *it = map->sites; it < map->sites + map->count; it++) {
    for (int jumps = 0; it->is_branch && jumps < 2; jumps++) {
      bool flag = jumps == !!(it->op->flags & DODO_OP_IF_TRUE);
      bool can_win = map->sites[it->next[jumps]].distance != UNREACHABLE;
      map->edges[it->first_edge + jumps] =
          (edge){it->in->offset + flag, can_win, !can_win && it->distance != UNREACHABLE,
                 leads_to(map->sites, it->next[jumps], is_setting, 500),
                 leads_to(map->sites, it->next[jumps], is_counter, 50)};
    }
  }
  return true;
}

/* ---- Where compared values come from ---- */

typedef struct {
  uint32_t getter;
  uint8_t output;
} origin;

static origin *origin_of(origin *origins, const dodo_argument *it) {
  return it->variable < 0 ? NULL : &origins[it->variable];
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
  const dodo_instruction in = *it->in;
  bool is_language = in.op->opcode_class == DODO_CLASS_LANGUAGE;
  origin from = {0};
  for (int i = 0; is_language && i < in.count; i++) {
    const origin *read = origin_of(origins, &in.arguments[i]);
    if (!in.arguments[i].operand->is_read || !is_better(map, read, from)) continue;
    from = *read;
    it->source_side = (uint8_t)i;
  }
  if (it->is_condition && in.count == 2) {
    it->source = from.getter;
    it->source_output = from.output;
  }
  for (int i = 0; i < in.count; i++) {
    origin *written =
        in.arguments[i].operand->is_written ? origin_of(origins, &in.arguments[i]) : NULL;
    if (it->is_getter) from = (origin){index, (uint8_t)i};
    /* A global that is given a first value keeps its meaning, while a local is soon reused. */
    if (written && (from.getter || in.arguments[i].form == DODO_FORM_LOCAL)) *written = from;
  }
}

/* Goes by the order of the code, twice, so that a getter further down counts too. */
static bool find_sources(mission_map *map, const dodo_code *all, dodo_error *error) {
  origin *origins = calloc(DODO_VARIABLES, sizeof *origins);
  if (!origins) return FAIL_MEMORY(error);
  for (int round = 0; round < 2; round++)
    for (const dodo_instruction *in = all->first; in < all->end; in++)
      if (map->site_at[in->offset]) follow_origins(map, origins, map->site_at[in->offset]);
  free(origins);
  return true;
}

/* ---- How the main script starts it ---- */

/* Goes by the last thing that the main code asks about the player's vehicle or place, in the same
 * loop, before it launches the mission. */
static void find_start(mission_map *map, int mission) {
  dodo_code main_code = dodo_mission_code(map->script, -1);
  const dodo_instruction *if_end = NULL; /* of the IF that has asked for the vehicle */
  for (const dodo_instruction *in = main_code.first; in < main_code.end; in++) {
    const dodo_opcode *op = in->op;
    const dodo_argument *first = in->arguments, *second = first + 1;
    if (op->flow == DODO_FLOW_LAUNCH && first->form == DODO_FORM_INT && first->value.i == mission)
      return;
    bool asks = in->count && op->operands->type == DODO_OPERAND_PLAYER && !(in->id & 0x8000);
    bool names_model = in->count == 2 && second->operand->type == DODO_OPERAND_MODEL;
    if (asks && (op->flags & DODO_OP_IN_CAR ||
                 (op->asks == DODO_ASKS_IN_CAR && (in->count == 1 || names_model)))) {
      map->starts_in_car = true;
      map->start_model = names_model && second->form == DODO_FORM_INT ? second->value.i : -1;
      if_end = NULL;
    } else if (!if_end && op->flow == DODO_FLOW_BRANCH) {
      if_end = in->target;
    } else if ((asks && (op->flags & DODO_OP_ON_FOOT || op->asks == DODO_ASKS_ON_FOOT)) ||
               (op->flow == DODO_FLOW_JUMP && in->target && in->target < in &&
                (!if_end || in >= if_end))) {
      map->starts_in_car = false;
    }
  }
  map->starts_in_car = false;
}

bool map_build(mission_map *map, const dodo_script *script, int mission, dodo_error *error) {
  const dodo_code *all = dodo_script_code(script, error);
  if (!all) return false;
  map->script = script;
  map->code = dodo_script_layout(script).is_cleo ? *all : dodo_mission_code(script, mission);
  /* A pass that an edit has cut off from the rest still counts. */
  for (const dodo_instruction *in = map->code.first; in < map->code.end; in++)
    map->has_pass |= in->op->effect == DODO_DOES_PASS;
  map->code_end = dodo_script_layout(script).code_end;
  map->site_at = calloc(map->code_end + 1, sizeof *map->site_at);
  map->sites = malloc((size_t)(all->end - all->first + 1) * sizeof *map->sites);
  if (!map->site_at || !map->sites) return FAIL_MEMORY(error);
  map->sites[map->count++] = (site){.distance = UNREACHABLE};
  if (map->code.first < map->code.end) site_of(map, map->code.first);
  for (site *it = map->sites + 1; it < map->sites + map->count; it++) {
    it->next[0] = site_of(map, it->in->next);
    it->next[1] = site_of(map, it->in->target);
  }
  find_start(map, mission);
  return find_distances(map, error) && list_edges(map, error) && find_sources(map, all, error);
}

/* Later operands, such as a radius, are left out, since they are often tuned. */
cue_text map_cue_text(const mission_map *map, uint32_t index) {
  enum { OPERANDS = 3 };
  const dodo_instruction *in = map->sites[index].in;
  cue_text it;
  SET_TEXT(it.text, in->op->name);
  for (int i = 0; i < in->count && i < OPERANDS; i++) {
    char operand[64];
    size_t size = strlen(it.text);
    dodo_spell(map->script, in->offset, i, NULL, operand, sizeof operand, NULL);
    if (strlen(operand) + 1 == sizeof operand || size + 1 + strlen(operand) >= sizeof it.text)
      break;
    it.text[size] = ' ';
    memcpy(it.text + size + 1, operand, strlen(operand) + 1);
  }
  return it;
}

void add_instruction(buffer *out, const mission_map *map, uint32_t index) {
  const dodo_instruction *in = map->sites[index].in;
  char text[256] = "";
  out->failed |= !dodo_spell(map->script, in->offset, -1, NULL, text, sizeof text, NULL);
  buffer_printf(out, "%s (", text + (in->id & 0x8000 ? strlen("NOT ") : 0));
  trace_line_or_offset(out, dodo_script_line(map->script, in->offset), in->offset);
  buffer_char(out, ')');
}

/* Adds a line of GTA3script without its comment, and without the keyword before its condition. */
static void add_source_condition(buffer *out, const char *line) {
  line += strcspn(line, " \t");
  line += strspn(line, " \t");
  const char *comment = strstr(line, "//");
  size_t size = comment ? (size_t)(comment - line) : strlen(line);
  while (size && strchr(" \t", line[size - 1])) size--;
  for (size_t i = 0; i < size; i++) buffer_char(out, (uint8_t)line[i] < ' ' ? ' ' : line[i]);
}

void add_conditions(buffer *out, const dodo_script *script, uint32_t offset) {
  const dodo_instruction *jump = dodo_instruction_at(script, offset, NULL), *first = jump;
  const dodo_instruction *start = dodo_script_code(script, NULL)->first;
  while (first > start && first[-1].op->flags & DODO_OP_CONDITION) first--;
  bool is_or =
      first > start && first[-1].op->effect == DODO_DOES_CHAIN && first[-1].arguments->value.i > 20;
  char text[256];
  for (const dodo_instruction *in = first; in < jump; in++) {
    dodo_origin from = dodo_script_origin(script, in->offset);
    buffer_text(out, in == first ? "" : is_or ? " or " : " and ");
    if (from.file && name_ends_with(from.file, ".sc"))
      add_source_condition(out, from.text);
    else if (dodo_spell(script, in->offset, -1, NULL, text, sizeof text, NULL))
      buffer_text(out, text);
  }
}

void map_free(mission_map *map) {
  free(map->sites);
  free(map->edges);
  free(map->site_at);
}
