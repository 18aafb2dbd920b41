/* What the city gives to a script: road nodes, passers-by, traffic and frenzies.
 * dodo has no map and no crowd, so most of this is by convention. */
#include "opcodes/world/shared.h"

DOES(SET_PED_DENSITY_MULTIPLIER, stage->city.char_density = v[0].f,
     "Scales the 25 passers-by that scripts can claim, until the mission ends.");
DOES(SET_CAR_DENSITY_MULTIPLIER, stage->city.car_density = v[0].f,
     "Scales the 12 cars of the traffic that scripts can claim, until the mission ends.");
SETS(SET_ENTER_CAR_RANGE_MULTIPLIER, stage->city.enter_range = v[0].f,
     "Scales the 30 within which a char sets off to enter a vehicle.");
SETS(SET_THREAT_REACTION_RANGE_MULTIPLIER, stage->city.threat_range = v[0].f,
     "Scales the 30 within which a char notices a threat.");

/* ---- Road nodes ---- */

enum { GRID = 20, GRID_REACH = 7, MOST_NODES = 80 }; /* that many lie within 7 cells of any point */

/* Takes the nearest node `nth` times over. Of two that are as near, the one to the south or west
 * comes first. */
static dodo_point nth_node(dodo_point from, int32_t nth) {
  int reach = nth < GRID_REACH ? nth : GRID_REACH, side = 2 * reach + 1;
  bool taken[(2 * GRID_REACH + 1) * (2 * GRID_REACH + 1)] = {false};
  dodo_point best = from;
  while (nth-- > 0) {
    double least = INFINITY;
    int chosen = 0;
    for (int i = 0; i < side * side; i++) {
      int column = i % side - reach, row = i / side - reach;
      dodo_point node = {GRID * (round(from.x / GRID) + column),
                         GRID * (round(from.y / GRID) + row)};
      double distance = fabs(node.x - from.x) + fabs(node.y - from.y);
      if (taken[i] || !(distance < least)) continue;
      least = distance;
      best = node;
      chosen = i;
    }
    taken[chosen] = true;
  }
  return best;
}

/* The variant is the index of the first output. */
static bool get_node(stage_call *c) {
  if (!call_outside(c->call, c->error)) return false;
  if (call_assumed(c->call)) return true;
  int32_t nth = c->call->op->kinds[3] == KIND_INT ? c->v[3].i : 1;
  dodo_point at = nth_node(point_at(c->v), nth < 1 ? 1 : nth > MOST_NODES ? MOST_NODES : nth);
  at.z = -INFINITY;
  return resolve_height(c, &at, 0) && give_point(c->v + c->variant, at);
}

#define NODE_TRAPS \
  "Unless others are assumed, dodo's nodes are a grid of 20 on the ground, with heading 0."

OPCODE(GET_CLOSEST_CAR_NODE, get_node, 3, "Gives the nearest node of the roads or the pavements.",
       .traps = NODE_TRAPS);
ALSO(GET_CLOSEST_CHAR_NODE, GET_CLOSEST_CAR_NODE_WITH_HEADING);
OPCODE(GET_NTH_CLOSEST_CAR_NODE, get_node, 4,
       "Gives the nth nearest node of the roads, from 1; in dodo, at most the 80th.",
       .traps = NODE_TRAPS);
OPCODE(GET_CLOSEST_CAR_NODE_WITH_HEADING_TOWARDS_POINT, get_node, 5,
       "Gives the nearest node of the roads, and a heading along the road.", .traps = NODE_TRAPS);
ALSO(GET_CLOSEST_CAR_NODE_WITH_HEADING_AWAY_POINT);

/* ---- Passers-by and traffic ---- */

enum { CITY_CHARS = 25, CITY_CARS = 12, CHAR_RANGE = 50, CAR_RANGE = 100, SAME_LEVEL = 5 };

/* One of the city's that no script owns. `model` is negative for any. */
static entity *find_in_city(stage_call *c, entity_kind kind, int32_t model,
                            const dodo_value box[4]) {
  const entity *player = stage_player(c->stage);
  EACH_ENTITY(it, c->stage, kind) {
    bool is_level =
        (it->flags | player->flags) & ANY_HEIGHT || fabs(it->at.z - player->at.z) <= SAME_LEVEL;
    bool is_free = kind == ENTITY_CAR
                       ? it != stage_car_of(c->stage, player) && (model < 0 || it->model == model)
                       : it->car == NO_HANDLE && it->leader == NO_HANDLE && is_level &&
                             it->id != c->stage->opcodes.last_passer_by;
    if (is_free && !(it->flags & (IS_OWNED | IS_DEAD)) && is_in_box(it, box, 2)) return it;
  }
  return NULL;
}

/* Whether the city would have one more, at the point of the box that is nearest to `*at`. */
static bool city_has_room(stage_call *c, entity_kind kind, const dodo_value box[4],
                          dodo_point *at) {
  const city_settings *city = &c->stage->city;
  float room = kind == ENTITY_CAR ? CITY_CARS * city->car_density : CITY_CHARS * city->char_density;
  EACH_ENTITY(it, c->stage, kind) room -= (it->flags & (FROM_CITY | IS_DEAD)) == FROM_CITY ? 1 : 0;
  dodo_point a = {box[0].f, box[1].f, at->z}, b = {box[2].f, box[3].f, at->z};
  *at = point_most(point_least(a, b), point_least(*at, point_most(a, b)));
  return room > 0 && point_map_distance(*at, stage_player(c->stage)->at) <=
                         (kind == ENTITY_CAR ? CAR_RANGE : CHAR_RANGE);
}

enum { CHARS = ENTITY_CHAR, CARS = ENTITY_CAR, CARS_UNCLAIMED };

/* The area is a zone or a rectangle, and a car's model comes after it. A zone that dodo does not
 * know is everywhere. */
static bool choose_from_city(stage_call *c, entity_kind kind, entity **it) {
  const zone *named = NULL;
  dodo_value area[] = {{.f = -INFINITY}, {.f = -INFINITY}, {.f = INFINITY}, {.f = INFINITY}};
  const dodo_value *box = c->call->op->kinds[0] == KIND_TEXT ? area : c->v;
  if (box == area && !find_zone(c, NAMED_ZONES, c->v[0].text, &named)) return false;
  for (int i = 0; named && i < 4; i++) area[i].f = named->corners[i + i / 2]; /* without heights */
  int32_t model = kind == ENTITY_CAR ? c->v[c->call->count - 2].i : PASSER_BY_MODEL;
  dodo_point at = offset_from(stage_player(c->stage), STREET_OFFSET);
  *it = find_in_city(c, kind, model, box);
  if (model < 0) model = FACT(c->stage, peds_end);
  if (*it || c->variant == CARS_UNCLAIMED || !city_has_room(c, kind, box, &at) ||
      (kind == ENTITY_CAR && stage_model_class(c->stage, model) != MODEL_VEHICLE))
    return true;
  return (*it = stage_summon(c->stage, model, at, c->error));
}

/* The script owns what it is given, also if that was assumed. */
static bool claim(stage_call *c) {
  entity_kind kind = c->variant == CHARS ? ENTITY_CHAR : ENTITY_CAR;
  entity *it = NULL;
  if (!call_outside(c->call, c->error)) return false;
  if (call_assumed(c->call) || c->call->op->opcode_class == DODO_CLASS_OUTSIDE)
    it = stage_find(c->stage, kind, c->v[c->call->count - 1].i);
  else if (!choose_from_city(c, kind, &it))
    return false;
  if (!it) return true;
  if (kind == ENTITY_CHAR) c->stage->opcodes.last_passer_by = it->id;
  if (!(it->flags & IS_OWNED) && c->variant != CARS_UNCLAIMED) claim_entity(c, it);
  return give_handle(c, it);
}

#define CLAIM_TRAPS "If there is none, dodo makes one near the player, unless the density is 0."

OPCODE(GET_RANDOM_CHAR_IN_ZONE, claim, CHARS,
       "Claims a passer-by for the script, never the same twice running; or gives -1.",
       .traps = CLAIM_TRAPS);
ALSO(GET_RANDOM_CHAR_IN_AREA);
OPCODE(GET_RANDOM_COP_IN_AREA, claim, CHARS,
       "Claims one of the city's people. dodo has none such, unless one is assumed.");
ALSO(GET_RANDOM_COP_IN_ZONE, GET_RANDOM_ICE_CREAM_CUSTOMER_IN_AREA);
OPCODE(GET_RANDOM_CAR_OF_TYPE_IN_AREA, claim, CARS,
       "Claims a car from the traffic, of any model if that is negative; or gives -1.",
       .traps = CLAIM_TRAPS);
ALSO(GET_RANDOM_CAR_OF_TYPE_IN_ZONE);
OPCODE(GET_RANDOM_CAR_OF_TYPE_IN_AREA_NO_SAVE, claim, CARS_UNCLAIMED,
       "Gives a car that no script owns, without claiming it; or -1.");

/* ---- Frenzies ---- */

/* A type that nobody can carry, such as that of a blast, lends nothing. */
static bool start_frenzy(stage_call *c) {
  game_stage *stage = c->stage;
  kill_frenzy rules = {FRENZY_RUNNING, c->v[1].i, c->v[3].i, .loan = stage->frenzy.loan};
  for (int i = 0; i < FRENZY_MODELS; i++) rules.models[i] = c->v[4 + i].i;
  rules.ends = c->v[2].i < 0 ? INT64_MAX : frame_after(stage, c->v[2].i);
  if (rules.weapon == FACT(stage, drive_by_weapon)) rules.weapon = FACT(stage, uzi);
  if (rules.weapon < FACT(stage, weapon_types) &&
      !inventory_lend(stage, stage_player(stage), rules.weapon, &rules.loan, c->error))
    return false;
  stage->frenzy = rules;
  stage_wake(stage);
  return true;
}

OPCODE(START_KILL_FRENZY, start_frenzy, 0,
       "Lends the player a weapon, and counts his kills of four models with it or by a blast.",
       .traps = "A first model of -1 is any char, and -2 any vehicle.",
       .related = "READ_KILL_FRENZY_STATUS");
OPCODE(START_KILL_FRENZY_HEADSHOT, start_frenzy, 0,
       "Starts a frenzy of head shots. In dodo every kill with the weapon counts as one.");

GIVES(READ_KILL_FRENZY_STATUS, stage->frenzy.status,
      "Gives 0 before any frenzy, 1 during one, 2 once it is passed, and 3 once it is lost.");
