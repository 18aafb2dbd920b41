#include "tools/explore/map.h"

bool is_setting(const dodo_opcode *op) {
  return op->effect == DODO_DOES_SET || op->effect == DODO_DOES_SWITCH_ON ||
         op->effect == DODO_DOES_SWITCH_OFF;
}

bool is_assumable(const dodo_opcode *op) {
  return op->opcode_class == DODO_CLASS_OUTSIDE || op->flags & DODO_OP_ASSUMABLE;
}

/* ---- Sites and edges ---- */

static bool is_branch(const dodo_instruction *in) {
  return in->op->flow == DODO_FLOW_BRANCH && in->next != in->target;
}

/* Does nothing for NULL, or for an instruction that has a site already. */
static void add_site(mission_map *map, const dodo_instruction *in) {
  if (!in || map->site_index[in->offset]) return;
  const dodo_opcode *op = in->op;
  map->site_index[in->offset] = (uint32_t)(map->sites_end - map->sites);
  site *it = map->sites_end++;
  *it = map->sites[0];
  it->in = in;
  it->op = op;
  it->is_condition = op->flags & DODO_OP_CONDITION;
  it->is_negated = in->id & NOT_BIT_OF_ID;
  if (is_branch(in)) {
    it->edges = map->edges_end;
    map->edges_end += 2;
  }
  for (const dodo_argument *given = in->arguments; given < in->arguments + in->count; given++) {
    it->is_getter |=
        given->operand->is_written && !it->is_condition && op->opcode_class != DODO_CLASS_LANGUAGE;
    map->has_weapons |= given->operand->type == DODO_OPERAND_WEAPON;
  }
  map->has_pass |= op->effect == DODO_DOES_PASS;
  map->has_settings |= is_setting(op);
}

static edge edge_of(const mission_map *map, const site *branch, bool jumps) {
  enum { SETTING_WITHIN = 500, COUNTER_WITHIN = 50 }; /* instructions */
  const dodo_instruction *in = jumps ? branch->in->target : branch->in->next;
  bool flag = jumps == !!(branch->op->flags & DODO_OP_IF_TRUE);
  edge it = {branch, branch->in->offset + flag, site_of(map, in)->distance, flag};
  it.loses = it.distance == UNREACHABLE && branch->distance != UNREACHABLE;
  for (int i = 0; in && i < SETTING_WITHIN && !is_branch(in); i++) {
    it.leads_to_setting |= is_setting(in->op);
    it.leads_to_counter |= i < COUNTER_WITHIN && in->op->effect == DODO_DOES_COUNT;
    in = in->target && in->op->flow != DODO_FLOW_START ? in->target : in->next;
  }
  return it;
}

/* ---- Distances ---- */

static bool lower(int *distance, int to) {
  if (to >= *distance) return false;
  *distance = to;
  return true;
}

/* One step of a shortest-path search for one site; true if any distance fell. A RETURN leads to
 * wherever its subroutine is called from, which is why a site has three distances. */
static bool relax(const mission_map *map, site *it) {
  site *next = site_of(map, it->in->next), *target = site_of(map, it->in->target);
  dodo_flow flow = it->op->flow;
  bool calls = flow == DODO_FLOW_START || flow == DODO_FLOW_GOSUB || flow == DODO_FLOW_CALL;
  bool returns = flow == DODO_FLOW_RETURN || flow == DODO_FLOW_MAY_RETURN;
  bool passes = it->op->effect == DODO_DOES_PASS;
  bool fell = lower(&it->distance_within, passes ? 1 : next->distance_within + 1);
  fell |= lower(&it->distance_within, target->distance_within + 1);
  fell |= lower(&it->distance, it->distance_within + 1);
  fell |= lower(&it->distance, next->distance + 1);
  fell |= returns && lower(&it->distance, it->distance_after + 1);
  fell |= !calls && lower(&it->distance, target->distance + 1);
  fell |= next->in && lower(&next->distance_after, it->distance_after);
  if (target->in && flow != DODO_FLOW_START)
    fell |= lower(&target->distance_after, (calls ? next->distance : it->distance_after) + 1);
  return fell;
}

static void find_distances(mission_map *map) {
  enum { MAX_SWEEPS = 1000 };
  ptrdiff_t count = map->sites_end - map->sites;
  bool fell = true;
  for (int sweep = 0; fell && sweep < MAX_SWEEPS; sweep++) {
    fell = false;
    for (ptrdiff_t i = 1; i < count; i++)
      fell |= relax(map, &map->sites[sweep % 2 ? i : count - i]);
  }
  /* In a mission that is never passed, every edge is as good as another. */
  if (fell || (count > 1 && map->sites[1].distance == UNREACHABLE))
    for (ptrdiff_t i = 1; i < count; i++) map->sites[i].distance = 0;
}

/* ---- Where compared values come from ---- */

/* `sources` says for each variable which getter its value came from. This passes that on through
 * one instruction, and gives it to a comparison as its source. */
static void follow_sources(value_source *sources, site *it) {
  const dodo_instruction *in = it->in;
  value_source from = {0};
  for (int i = 0; in->op->opcode_class == DODO_CLASS_LANGUAGE && i < in->count; i++) {
    const dodo_argument *given = &in->arguments[i];
    if (!given->operand->is_read || given->variable < 0 || !sources[given->variable].getter)
      continue;
    /* If a value comes from the player's place and an entity's, the entity is the target. */
    if (from.getter && from.getter->op->operands->type != DODO_OPERAND_PLAYER) continue;
    from = sources[given->variable];
    it->source_side = i;
  }
  if (it->is_condition && in->count == 2) it->source = from;
  for (int i = 0; i < in->count; i++) {
    const dodo_argument *given = &in->arguments[i];
    if (!given->operand->is_written || given->variable < 0) continue;
    if (it->is_getter) from = (value_source){it, i};
    /* A global keeps its source when it is reset to a number, while a local is soon reused. */
    if (from.getter || given->form == DODO_FORM_LOCAL) sources[given->variable] = from;
  }
}

/* Goes by the order of the code, twice, so that a getter further down counts too. */
static bool find_sources(mission_map *map, const dodo_code *all, dodo_error *error) {
  value_source *sources = calloc(DODO_VARIABLES, sizeof *sources);
  if (!sources) return FAIL_MEMORY(error);
  for (int round = 0; round < 2; round++)
    for (const dodo_instruction *in = all->first; in < all->end; in++)
      if (map->site_index[in->offset]) follow_sources(sources, site_of(map, in));
  free(sources);
  return true;
}

/* ---- The whole map ---- */

/* A mission starts in a vehicle if the main code asks for one before it launches the mission, and
 * has not since asked whether the player is on foot, or left the loop in which it asked. */
static void find_start(mission_map *map, int mission) {
  dodo_code main_code = dodo_mission_code(map->script, -1);
  const dodo_instruction *if_end = NULL; /* of the IF that has asked for the vehicle */
  for (const dodo_instruction *in = main_code.first; in < main_code.end; in++) {
    const dodo_opcode *op = in->op;
    const dodo_argument *first = in->arguments, *second = first + 1;
    if (op->flow == DODO_FLOW_LAUNCH && first->form == DODO_FORM_INT && first->value.i == mission)
      return;
    bool asks = in->count && op->operands->type == DODO_OPERAND_PLAYER && !(in->id & NOT_BIT_OF_ID);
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
  size_t most = (size_t)(all->end - all->first) + 1;
  map->script = script;
  map->layout = dodo_script_layout(script);
  map->code = map->layout.is_cleo ? *all : dodo_mission_code(script, mission);
  map->sites = map->sites_end = malloc(most * sizeof *map->sites);
  map->edges = map->edges_end = malloc(2 * most * sizeof *map->edges);
  map->site_index = calloc(map->layout.code_end + 1, sizeof *map->site_index);
  map->counts = calloc(map->layout.file.size + 1, 1);
  if (!map->sites || !map->edges || !map->site_index || !map->counts) return FAIL_MEMORY(error);
  *map->sites_end++ = (site){.distance = UNREACHABLE, UNREACHABLE, UNREACHABLE};
  if (map->code.first < map->code.end) add_site(map, map->code.first);
  for (site *it = map->sites + 1; it < map->sites_end; it++) {
    add_site(map, it->in->next);
    add_site(map, it->in->target);
  }
  /* A pass that an edit has cut off from the rest still counts. */
  for (const dodo_instruction *in = map->code.first; in < map->code.end; in++)
    map->has_pass |= in->op->effect == DODO_DOES_PASS;
  find_start(map, mission);
  find_distances(map);
  for (site *it = map->sites; it < map->sites_end; it++)
    for (int jumps = 0; it->edges && jumps < 2; jumps++) it->edges[jumps] = edge_of(map, it, jumps);
  return find_sources(map, all, error);
}

void map_free(mission_map *map) {
  free(map->sites);
  free(map->edges);
  free(map->site_index);
  free(map->counts);
}

/* ---- Instructions as text ---- */

/* Later operands, such as a radius, are left out, since they are often tuned. */
phrase cue_text(const dodo_instruction *in) {
  enum { OPERANDS = 3 };
  phrase it = phrase_of("%s", in->op->name);
  for (int i = 0; i < in->count && i < OPERANDS; i++) {
    char operand[64] = "";
    dodo_spell(in->script, in->offset, i, NULL, operand, sizeof operand, NULL);
    if (strlen(operand) + 1 == sizeof operand) break; /* it may have been cut off */
    it = phrase_of("%s %s", it.text, operand);
  }
  return it;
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
