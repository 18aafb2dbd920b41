#include "bindings/explore/goals.h"

#include "runtime/base/point.h"

#include <string.h>

enum {
  LEG_MS = 2000,
  MAX_LEGS = 120,
  MAX_SHOTS = 25,
  WORTH_DRIVING = 60,
  ANY_MODEL = -1,
  BURNING_HEALTH = 240
};

static bool one_in(play *self, uint32_t odds) {
  return play_random(self, odds) == 0;
}

static void begin(play *self, const char *words) {
  self->goal++;
  self->why = (purpose){.words = words};
}

/* ---- Getting about ---- */

/* A place that may move: an entity, or else a point. */
typedef struct {
  dodo_entity_id entity;
  dodo_point at;
} spot;

typedef enum { AS_HE_IS, ON_FOOT, BY_CAR } means;

/* A sixteenth is written exactly with four decimals, so Lua reads the same number back. */
static dodo_point tidy(dodo_point p) {
  return (dodo_point){round(p.x * 16) / 16, round(p.y * 16) / 16, round(p.z * 16) / 16};
}

static bool locate(const play *self, spot *it) {
  dodo_entity found;
  if (it->entity && !dodo_get_entity(self->game, it->entity, &found, NULL)) return false;
  if (it->entity) it->at = found.position;
  if (it->at.z <= -100)
    it->at.z = play_player(self).position.z; /* scripts write this for the ground */
  it->at = tidy(it->at);
  return fabs(it->at.x) < 1e4 && fabs(it->at.y) < 1e4 && fabs(it->at.z) < 1e4;
}

/* Goes in legs, and aims afresh after each. He gives chase for as long as the gap keeps closing. */
static bool approach(play *self, spot to, double within) {
  for (int leg = 0, lost = 0; leg < MAX_LEGS && lost < 4; leg++) {
    dodo_entity me = play_player(self);
    if (!locate(self, &to)) return false;
    double gap = point_distance(me.position, to.at);
    double reach = (me.car ? CAR_SPEED : FOOT_SPEED) * LEG_MS / 1000.0;
    if (gap <= within) return true;
    double length = within > DOOR_REACH ? gap - within / 2 : gap;
    move go = {MOVE_GO, .to = to.at, .is_leg = length > reach};
    if (go.is_leg || length < gap)
      go.to = tidy(
          point_along(me.position, point_minus(to.at, me.position), fmin(length, reach) / gap));
    if (!play_move(self, go) || !locate(self, &to)) return false;
    lost += point_distance(play_player(self).position, to.at) > gap * 0.9 - 1 &&
            (!go.is_leg || point_distance(play_player(self).position, to.at) >= gap - 1);
  }
  return false;
}

/* A long way is driven, since a mission's clock may be running. */
static bool travel(play *self, spot to, means how, double within) {
  dodo_entity me = play_player(self);
  if (!locate(self, &to)) return false;
  bool is_far = point_distance(me.position, to.at) > within + WORTH_DRIVING;
  if (!me.car && (how == BY_CAR || (is_far && !one_in(self, 12))))
    play_move(self, (move){MOVE_TAKE_CAR, ANY_MODEL});
  if (how == ON_FOOT && play_player(self).car) {
    approach(self, to, fmax(within, 3));
    play_move(self, (move){MOVE_LEAVE});
  }
  return approach(self, to, within);
}

static bool go_away(play *self, dodo_point from, double distance) {
  static const dodo_point ways[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
  from.z = play_player(self).position.z;
  return travel(self, (spot){0, point_along(from, ways[play_random(self, 4)], distance)}, AS_HE_IS,
                1);
}

static entity_name name_of(const dodo_entity *it) {
  return (entity_name){it->kind, it->handle};
}

static bool board(play *self, const dodo_entity *car) {
  if (play_player(self).car == car->id) return true;
  if (car->dead) return false;
  spot door = {car->id};
  if (!travel(self, door, AS_HE_IS, DOOR_REACH - 2)) travel(self, door, BY_CAR, DOOR_REACH - 2);
  play_move(self, (move){MOVE_LEAVE});
  return play_move(self, (move){MOVE_ENTER, .whom = name_of(car)});
}

/* With the weapon in his hand, for scripts that ask which it was. */
static bool shoot(play *self, const dodo_entity *it, int most) {
  dodo_entity now;
  int shots = 0;
  if (it->kind == DODO_CHAR) travel(self, (spot){it->id}, ON_FOOT, 1);
  while (shots < most && dodo_get_entity(self->game, it->id, &now, NULL) && !now.dead &&
         play_move(self, (move){MOVE_SHOOT, .whom = name_of(it)}))
    shots++;
  return shots;
}

/* An amount of 0 kills. */
static bool harm(play *self, const dodo_entity *it, double amount) {
  if (it->dead || it->is_proof) return false;
  if (it->is_player && !amount) return play_move(self, (move){MOVE_DIE});
  if (it->kind == DODO_CAR && !amount &&
      point_distance(play_player(self).position, it->position) < DOOR_REACH + 2) {
    if (play_player(self).car == it->id) play_move(self, (move){MOVE_LEAVE});
    go_away(self, it->position, DOOR_REACH + 5);
  }
  if (!travel(self, (spot){it->id}, AS_HE_IS, WEAPON_REACH - 5))
    travel(self, (spot){it->id}, BY_CAR, WEAPON_REACH - 5);
  if (!it->is_player && one_in(self, 8) && shoot(self, it, amount ? 1 : MAX_SHOTS)) return true;
  int32_t whole = (int32_t)ceil(fmin(amount, 1e6));
  return play_move(self, (move){amount ? MOVE_DAMAGE : MOVE_KILL, whole, name_of(it)});
}

/* He closes in on the ground at first, and climbs only if that gives him no shot. */
static void shoot_down(play *self, dodo_kind kind) {
  dodo_pose pose;
  for (int leg = 0; leg < MAX_LEGS && dodo_aircraft(self->game, kind, 1, &pose, NULL); leg++) {
    self->work += 2000; /* aiming flies the rocket */
    if (pose.hit || play_move(self, (move){MOVE_ROCKET, (int32_t)kind})) break;
    play_move(self, (move){MOVE_TAKE_CAR, ANY_MODEL});
    dodo_point me = play_player(self).position, to = point_along(pose.position, pose.forward, 80);
    to.z = leg < MAX_LEGS / 4 ? me.z : pose.position.z - 30;
    double gap = point_distance(me, to), reach = CAR_SPEED * LEG_MS / 1000.0;
    if (gap > reach) to = point_along(me, point_minus(to, me), reach / gap);
    if (!play_move(self, (move){MOVE_GO, .to = tidy(to), .is_leg = true})) return;
  }
  goal_wait(self, 10000, INT32_MAX);
}

static bool is_bribe(const dodo_entity *it, int unused) {
  (void)unused;
  return it->is_bribe && !it->dead;
}

/* A random one of those that pass the test; false if there is none. */
static bool pick_entity(play *self, bool (*suits)(const dodo_entity *, int), int detail,
                        dodo_entity *picked) {
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  uint32_t found = 0;
  dodo_entity it;
  size_t count = dodo_entities(self->game, ids);
  self->work += (int64_t)count * 2;
  for (size_t i = 0; i < count; i++)
    if ((ids[i] > self->scenery || suits == is_bribe) &&
        dodo_get_entity(self->game, ids[i], &it, NULL) && suits(&it, detail) &&
        one_in(self, ++found))
      *picked = it;
  return found;
}

static bool is_car_of_model(const dodo_entity *it, int model) {
  return it->kind == DODO_CAR && !it->dead &&
         (model == ANY_MODEL ? !it->released : it->model == model);
}

static bool is_passer_by(const dodo_entity *it, int unused) {
  (void)unused;
  return it->kind == DODO_CHAR && it->released && !it->dead;
}

static bool is_of_kind(const dodo_entity *it, int kind) {
  return (int)it->kind == kind;
}

static bool can_be_harmed(const dodo_entity *it, int unused) {
  (void)unused;
  return it->kind <= DODO_CAR && !it->dead && !it->released && !it->is_proof;
}

/* ---- Remedies: each tries to give a condition the wanted answer ---- */

typedef struct {
  const dodo_opcode *op;
  const dodo_value *values;
  const question *asked;
  bool wanted;
  means how;                 /* what the chain's other conditions ask of the player */
  dodo_entity first, second; /* those that its operands name; an id of 0 if there is none */
  int detail;                /* from the table */
} request;

static double number_at(const request *it, int index) {
  const dodo_value *value = &it->values[index];
  return it->op->operands[index].type == DODO_OPERAND_FLOAT ? (double)value->f : value->i;
}

static double named(const request *it, const char *name, double otherwise) {
  for (int i = 0; i < it->op->operand_count && i < MAX_VALUES; i++)
    if (!strcmp(it->op->operands[i].name, name)) return number_at(it, i);
  return otherwise;
}

/* The middle of a LOCATE's box or of an area, and how far from there is surely outside. */
static spot place_of(const play *self, const request *it, double *size) {
  double z = play_player(self).position.z;
  *size = fmax(named(it, "radius_x", 0), named(it, "radius_y", 0));
  if (it->second.id) return (spot){it->second.id, it->second.position};
  if (!isnan(named(it, "x", NAN)))
    return (spot){0, {named(it, "x", 0), named(it, "y", 0), named(it, "z", z)}};
  dodo_point a = {named(it, "x1", 0), named(it, "y1", 0), named(it, "z1", z)};
  dodo_point b = {named(it, "x2", 0), named(it, "y2", 0), named(it, "z2", z)};
  dodo_point side = point_minus(b, a), middle = point_along(a, side, 0.5);
  double width = named(it, "width", 0);
  *size = point_map_distance(a, b) / 2 + fabs(width);
  return (spot){0, point_along(middle, point_unit((dodo_point){-side.y, side.x, 0}), width / 2)};
}

/* Someone else comes only in the player's car or in his group; otherwise the player waits. */
static void be_in_place(play *self, const request *it) {
  const dodo_entity *who = &it->first;
  dodo_entity me = play_player(self), car;
  double size = 0;
  spot to = place_of(self, it, &size);
  means how = strstr(it->op->name, "ON_FOOT")   ? ON_FOOT
              : strstr(it->op->name, "_IN_CAR") ? BY_CAR
                                                : it->how;
  if (it->second.is_player) to = (spot){who->id, who->position};
  bool is_led = who->is_player || it->second.is_player || who->target == me.id ||
                (me.car && (who->car == me.car || who->id == me.car));
  if (!is_led) {
    bool drivable =
        dodo_get_entity(self->game, who->kind == DODO_CAR ? who->id : who->car, &car, NULL);
    if (!drivable || !one_in(self, 2) || !board(self, &car)) {
      goal_wait(self, 60000, 300000);
      return;
    }
  }
  if (how == AS_HE_IS && !me.car && is_led && one_in(self, 2)) how = ON_FOOT;
  if (it->wanted)
    travel(self, to, how, to.entity ? fmin(size / 2, 2) + 0.1 : 0.1);
  else
    go_away(self, to.at, fmin(size, 2000) + 5);
}

static void be_dead(play *self, const request *it) {
  if (!it->first.is_player || self->may_die) harm(self, &it->first, 0);
}

static void lose_health(play *self, const request *it) {
  double left = it->detail ? it->detail : number_at(it, 1);
  harm(self, &it->first, left < 1 ? 0 : fmax(it->first.health + it->first.armour - left, 1));
}

static void be_hurt(play *self, const request *it) {
  if (!strstr(it->op->name, "_BY_WEAPON") ||
      !shoot(self, &it->first, one_in(self, 2) ? 1 : MAX_SHOTS))
    harm(self, &it->first, it->first.kind == DODO_CAR ? 150 : 10);
}

/* The second operand may name the car, or its model. A char gets in where the player takes him. */
static void be_in_car(play *self, const request *it) {
  dodo_entity car = it->second;
  int model = (int)named(it, "model", it->detail ? it->detail : ANY_MODEL);
  if (!it->wanted) {
    if (it->first.is_player || it->first.car == play_player(self).car)
      play_move(self, (move){MOVE_LEAVE});
  } else if (car.id || (one_in(self, 2) && pick_entity(self, is_car_of_model, model, &car))) {
    if (it->first.is_player || one_in(self, 2)) board(self, &car);
  } else {
    play_move(self, (move){MOVE_LEAVE});
    play_move(self, (move){MOVE_TAKE_CAR, model});
  }
  if (it->first.is_player) return;
  if (it->wanted && car.id == play_player(self).car) approach(self, (spot){it->first.id}, 4);
  goal_wait(self, 20000, 200000);
}

/* He drives over it first, since some are taken only by a vehicle. */
static void collect(play *self, const request *it) {
  spot at = {it->first.id};
  if (one_in(self, 3) && travel(self, at, BY_CAR, 0.5)) play_wait(self, 100);
  travel(self, at, ON_FOOT, 0.5);
}

static void meet(play *self, const request *it) {
  const dodo_entity *other = it->first.is_player ? &it->second : &it->first;
  if (it->wanted)
    travel(self, (spot){other->id}, it->how, 0.5);
  else
    go_away(self, other->position, 60);
}

static void down_plane(play *self, const request *it) {
  shoot_down(self, (dodo_kind)it->detail);
}

static void bribe_police(play *self, const request *it) {
  for (int i = 0; i < 6 && play_player(self).wanted > it->values[1].i; i++) {
    dodo_entity bribe, nearest = {0};
    dodo_point me = play_player(self).position;
    for (int j = 0; j < 8 && pick_entity(self, is_bribe, 0, &bribe); j++)
      if (!nearest.id || point_distance(me, bribe.position) < point_distance(me, nearest.position))
        nearest = bribe;
    if (!nearest.id || !travel(self, (spot){nearest.id}, AS_HE_IS, 0.5)) return;
  }
}

static void open_fire(play *self, const request *it) {
  double size = 0;
  spot at = {0, point_along(play_player(self).position, (dodo_point){1, 0, 0}, 15)};
  if (!isnan(named(it, "x1", NAN))) {
    at = place_of(self, it, &size);
    travel(self, at, ON_FOOT, it->first.is_player ? 0.1 : 30);
    if (it->first.is_player) at.at.x += 15;
  }
  if (locate(self, &at)) play_move(self, (move){MOVE_FIRE, .to = at.at});
  goal_wait(self, 3000, INT32_MAX);
}

static void bide(play *self, const request *it) {
  (void)it;
  goal_wait(self, 30000, 300000);
}

/* An answer is often an event, such as a button's press, so it may be taken back soon after. */
static void assume_answer(play *self, const request *it) {
  assumption made = {*it->asked, it->asked->is_foreseen || one_in(self, 4)};
  made.answer.result = it->wanted;
  if (play_assume(self, &made) && !it->asked->is_foreseen) self->fleeting = made;
}

/* ---- Which remedy a condition has ---- */

enum { MAKES_TRUE = 1, MAKES_FALSE = 2, EITHER = 3, OPPOSITE = 4, FIRST = 8 };

typedef struct remedy {
  const char *name; /* a part of the opcode's; the first row that fits is taken */
  void (*apply)(play *self, const request *it);
  int traits; /* OPPOSITE: `apply` gets the opposite wish. FIRST: before the chain's others. */
  int detail;
} remedy;

static void sway_comparison(play *self, const request *it);

// clang-format off
static const remedy remedies[] = {
    {"SHOOTING_IN_AREA",       open_fire,     MAKES_TRUE},
    {"IS_PLAYER_SHOOTING",     open_fire,     MAKES_TRUE},
    {"EXPLOSION_IN_AREA",      open_fire,     MAKES_TRUE},
    {"PROJECTILE",             open_fire,     MAKES_TRUE},
    {"LOCATE_",                be_in_place,   EITHER},
    {"_IN_AREA",               be_in_place,   EITHER},
    {"_IN_ANGLED_AREA",        be_in_place,   EITHER},
    {"IS_CHAR_DEAD",           be_dead,       MAKES_TRUE},
    {"IS_CAR_DEAD",            be_dead,       MAKES_TRUE},
    {"IS_PLAYER_DEAD",         be_dead,       MAKES_TRUE},
    {"IS_PLAYER_PLAYING",      be_dead,       MAKES_FALSE},
    {"STILL_ALIVE",            be_dead,       MAKES_FALSE},
    {"HEALTH_GREATER",         lose_health,   MAKES_FALSE},
    {"IS_CAR_ON_FIRE",         lose_health,   MAKES_TRUE, BURNING_HEALTH},
    {"DAMAGED",                be_hurt,       MAKES_TRUE},
    {"_IN_CAR",                be_in_car,     EITHER | FIRST},
    {"_IN_ANY_CAR",            be_in_car,     EITHER | FIRST},
    {"_IN_MODEL",              be_in_car,     EITHER | FIRST},
    {"_ON_FOOT",               be_in_car,     EITHER | FIRST | OPPOSITE},
    {"_ON_ANY_BIKE",           be_in_car,     EITHER | FIRST, 191}, /* Vice City's models */
    {"_IN_ANY_BOAT",           be_in_car,     EITHER | FIRST, 183},
    {"_IN_ANY_HELI",           be_in_car,     EITHER | FIRST, 217},
    {"_IN_FLYING_VEHICLE",     be_in_car,     EITHER | FIRST, 217},
    {"PICKUP_BEEN_COLLECTED",  collect,       MAKES_TRUE},
    {"TOUCHING",               meet,          EITHER},
    {"_IN_PLAYERS_GROUP",      meet,          EITHER},
    {"DRUG_PLANE_BEEN_SHOT",   down_plane,    MAKES_TRUE, DODO_DRUG_RUN},
    {"DROP_OFF_PLANE_BEEN",    down_plane,    MAKES_TRUE, DODO_DROP_OFF},
    {"WANTED_LEVEL_GREATER",   bribe_police,  MAKES_FALSE | FIRST},
    {"_STOPPED",               bide,          MAKES_TRUE},
    {"OBJECTIVE_PASSED",       bide,          MAKES_TRUE},
    {"BEEN_COMPLETED",         bide,          MAKES_TRUE},
    {"_LOADED",                bide,          MAKES_TRUE},
    {"_FINISHED",              bide,          MAKES_TRUE},
    {"FADING_STATUS",          bide,          MAKES_FALSE},
};
// clang-format on

static const remedy *remedy_for(const site *at) {
  static const remedy assumed = {"", assume_answer, EITHER | FIRST};
  static const remedy compared = {"", sway_comparison, EITHER}, none = {"", NULL, 0};
  if (at->op->opcode_class == DODO_CLASS_OUTSIDE) return &assumed;
  if (at->op->opcode_class == DODO_CLASS_LANGUAGE) return at->source ? &compared : &none;
  for (const remedy *it = remedies; it < remedies + COUNT(remedies); it++)
    if (strstr(at->op->name, it->name)) return it;
  return &none;
}

void goals_prepare(play *self) {
  for (site *it = self->map.sites; it < self->map.sites + self->map.count; it++)
    if (it->kind == SITE_CONDITION) it->remedy = remedy_for(it);
  if (!self->map.starts_in_car) return;
  begin(self, "the main script starts this mission in a vehicle");
  if (play_move(self, (move){MOVE_TAKE_CAR, self->map.start_model})) play_wait(self, 500);
  self->opening = self->trail.count;
}

/* What an instruction would be given if it ran now. */
static question foresee(const play *self, uint32_t index) {
  dodo_instruction in;
  dodo_thread thread = {0};
  dodo_decode(self->map.script, self->map.sites[index].offset, &in, NULL);
  dodo_get_thread(self->game, self->thread, &thread, NULL);
  question it = {index, .negated = in.id & 0x8000, .is_foreseen = true};
  for (int i = 0; i < in.count && i < MAX_VALUES; i++) {
    const dodo_argument *given = &in.arguments[i];
    if (given->form == DODO_FORM_GLOBAL)
      dodo_global(self->game, (uint32_t)given->value.i, &it.values[i], NULL);
    else if (given->form == DODO_FORM_LOCAL)
      it.values[i] = thread.locals[given->value.i];
    else if (given->form != DODO_FORM_TEXT)
      it.values[i].i = given->value.i;
  }
  return it;
}

static request request_for(const play *self, const question *asked, bool wanted) {
  request it = {self->map.sites[asked->site].op, asked->values, asked, wanted};
  for (int i = 0; i < it.op->operand_count && i < 2; i++) {
    const dodo_operand *operand = &it.op->operands[i];
    dodo_entity *found = i ? &it.second : &it.first;
    if (operand->type == DODO_OPERAND_PLAYER) *found = play_player(self);
    if (operand->is_read && operand->type >= DODO_OPERAND_CHAR &&
        operand->type <= DODO_OPERAND_BLIP)
      play_find(
          self,
          (entity_name){(dodo_entity_kind)(operand->type - DODO_OPERAND_CHAR), asked->values[i].i},
          found);
  }
  return it;
}

/* The city can hand the script only what is on the stage: a car that the player has brought, or
 * someone whom no script owns. */
static bool find_stray(play *self, dodo_operand_type type, dodo_value *handle) {
  dodo_entity it;
  if (type == DODO_OPERAND_CAR) {
    bool drove = play_player(self).car;
    play_move(self, (move){MOVE_LEAVE});
    if (!play_move(self, (move){MOVE_TAKE_CAR, ANY_MODEL}) ||
        !dodo_get_entity(self->game, play_player(self).car, &it, NULL))
      return false;
    play_move(self, (move){MOVE_LEAVE});
    if (drove) play_move(self, (move){MOVE_TAKE_CAR, ANY_MODEL});
  } else if (type != DODO_OPERAND_CHAR || !pick_entity(self, is_passer_by, 0, &it)) {
    return false;
  }
  handle->i = it.handle;
  return true;
}

static void assume_output(play *self, const request *it, question got, double limit) {
  const site *at = &self->map.sites[it->asked->site];
  dodo_operand_type type = self->map.sites[at->source].op->operands[at->source_output].type;
  bool is_equality = strstr(it->op->name, "_EQUAL_TO") && !strstr(it->op->name, "_OR_EQUAL");
  double number = limit + (is_equality ? !it->wanted : it->wanted == !at->source_side ? 1 : -1);
  dodo_value *value = &got.values[at->source_output];
  if (!(fabs(number) < INT32_MAX)) return;
  if (type == DODO_OPERAND_FLOAT)
    value->f = (float)number;
  else if (type < DODO_OPERAND_PLAYER || number < 0)
    value->i = (int32_t)number;
  else if (!find_stray(self, type, value))
    return;
  play_assume(self, &(assumption){got, true});
  if (type < DODO_OPERAND_PLAYER || number < 0) return;
  play_look(self, 1);
  value->i = -1;
  play_assume(self, &(assumption){got, true});
}

/* A comparison is swayed through the getter that its variable came from. */
static void sway_comparison(play *self, const request *it) {
  const site *at = &self->map.sites[it->asked->site];
  question got = foresee(self, at->source);
  for (size_t i = 0, found = 0; i < self->got_count; i++)
    if (self->got[i].site == at->source && one_in(self, (uint32_t)++found)) got = self->got[i];
  request source = request_for(self, &got, true);
  double limit = number_at(it, !at->source_side);
  if (source.op->opcode_class == DODO_CLASS_OUTSIDE && at->source_output < MAX_VALUES) {
    assume_output(self, it, got, limit);
  } else if (strstr(source.op->name, "MODELS_KILLED")) {
    play_move(self, (move){MOVE_LEAVE});
    if (play_move(self, (move){MOVE_TAKE_CAR, got.values[0].i}) &&
        dodo_get_entity(self->game, play_player(self).car, &source.first, NULL))
      harm(self, &source.first, 0);
  } else if (strstr(source.op->name, "WANTED_LEVEL")) {
    dodo_value none[2] = {{0}};
    bribe_police(self, &(request){.values = none});
  } else if (strstr(source.op->name, "HEALTH") && source.first.id) {
    harm(self, &source.first, limit < 2 ? 0 : fmax(source.first.health - limit + 1, 10));
  } else if (strstr(source.op->name, "COORDINATES") && source.first.id && !source.first.is_player) {
    travel(self, (spot){source.first.id}, it->how, 1);
  } else {
    bide(self, it);
  }
}

/* ---- Goals ---- */

/* The answer that a condition must give, before NOT, for its jump to go the other way. */
static bool wish(const play *self, const decision *it, const question *asked) {
  bool jumps_if = self->map.sites[it->site].op->id != GOTO_IF_FALSE;
  return (jumps_if != it->jumped) != asked->negated;
}

static bool needs_all(const play *self, const decision *it) {
  return (wish(self, it, it->conditions) != it->conditions->negated) != it->is_or;
}

static bool can_change(const play *self, const question *asked) {
  return self->map.sites[asked->site].remedy->traits & (asked->result ? MAKES_FALSE : MAKES_TRUE);
}

void goals_see_blips(play *self) {
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  dodo_entity it;
  self->blip_count = 0;
  for (size_t i = dodo_entities(self->game, ids); i-- && ids[i] > self->scenery; self->work++)
    if (dodo_get_entity(self->game, ids[i], &it, NULL) && it.kind == DODO_BLIP &&
        self->blip_count < MAX_BLIPS)
      self->blips[self->blip_count++] = it.position;
}

/* Missions mark what they want of the player. */
static bool is_marked(const play *self, const question *asked) {
  request it = request_for(self, asked, true);
  double size = 0;
  dodo_point at = it.second.id ? it.second.position : it.first.position;
  if (self->map.sites[asked->site].remedy->apply == be_in_place)
    at = place_of(self, &it, &size).at;
  else if (!it.second.id && (!it.first.id || it.first.is_player))
    return false;
  for (size_t i = 0; i < self->blip_count; i++)
    if (point_map_distance(at, self->blips[i]) <= fmin(size * 1.5, 20) + 1) return true;
  return false;
}

int goal_prospect(const play *self, const decision *it) {
  int wrong = 0, changeable = 0;
  bool marked = false;
  for (const question *asked = it->conditions; asked < it->conditions + it->count; asked++) {
    if (asked->result == wish(self, it, asked)) continue;
    wrong++;
    changeable += can_change(self, asked);
    marked = marked || (!asked->result && can_change(self, asked) && is_marked(self, asked));
  }
  return !changeable                                 ? 0
         : changeable < wrong && needs_all(self, it) ? 1
         : marked                                    ? 8 * FAIR_PROSPECT
                                                     : FAIR_PROSPECT;
}

bool goal_is_understood(const site *at) {
  return at->op->opcode_class != DODO_CLASS_OUTSIDE &&
         (at->kind != SITE_CONDITION || at->op->opcode_class == DODO_CLASS_LANGUAGE ||
          at->remedy->apply);
}

static void remedy_one(play *self, const question *asked, bool wanted, means how) {
  const remedy *cure = self->map.sites[asked->site].remedy;
  request it = request_for(self, asked, wanted != !!(cure->traits & OPPOSITE));
  it.how = how;
  it.detail = cure->detail;
  self->why = (purpose){asked->site, wanted};
  bool is_gone =
      !it.first.id && it.op->operand_count && it.op->operands->type >= DODO_OPERAND_PLAYER;
  if (!is_gone || cure->apply == assume_answer) cure->apply(self, &it);
}

/* If the chain needs the player in a car, or out of one, he must arrive so. */
static means means_for(const play *self, const decision *it) {
  for (const question *asked = it->conditions; asked < it->conditions + it->count; asked++) {
    const site *at = &self->map.sites[asked->site];
    const remedy *cure = at->remedy;
    if (cure->apply != be_in_car || at->op->operands->type != DODO_OPERAND_PLAYER) continue;
    bool inside = wish(self, it, asked) != !!(cure->traits & OPPOSITE);
    if (inside || at->op->operand_count == 1) return inside ? BY_CAR : ON_FOOT;
  }
  return AS_HE_IS;
}

void goal_reverse(play *self, const decision *it) {
  begin(self, NULL);
  self->fleeting.answer.site = 0;
  bool all = needs_all(self, it);
  const question *chosen = NULL, *end = it->conditions + it->count;
  uint32_t found = 0;
  for (const question *asked = it->conditions; !all && asked < end; asked++)
    if (can_change(self, asked) && one_in(self, ++found)) chosen = asked;
  for (int turn = FIRST; turn >= 0; turn -= FIRST) {
    for (const question *asked = it->conditions; asked < end; asked++) {
      bool wanted = wish(self, it, asked);
      const remedy *cure = self->map.sites[asked->site].remedy;
      if ((cure->traits & FIRST) == turn && (all || asked == chosen) && asked->result != wanted &&
          can_change(self, asked))
        remedy_one(self, asked, wanted, all ? means_for(self, it) : AS_HE_IS);
    }
  }
  if (!self->fleeting.answer.site || !one_in(self, 2)) return;
  play_look(self, 1);
  self->fleeting.answer.result ^= true;
  self->why = (purpose){self->fleeting.answer.site, self->fleeting.answer.result};
  play_assume(self, &self->fleeting);
}

/* Some questions are asked only once, and never while the explorer looks. So it picks a jump that
 * has always gone one way and that this trail has yet to meet, and prepares for the other. */
void goal_anticipate(play *self) {
  const site *sites = self->map.sites;
  decision chosen = {0};
  uint32_t found = 0;
  self->work += (int64_t)self->map.count / 16;
  for (uint32_t first = 1; first < self->map.count; first++) {
    if (sites[first].kind != SITE_CONDITION || !sites[first].remedy->apply) continue;
    uint32_t jump = first;
    for (int i = 0; i < MAX_CHAIN && sites[jump].kind == SITE_CONDITION; i++)
      jump = sites[jump].ways[0];
    uint32_t tally = sites[jump].tally;
    if (sites[jump].kind != SITE_BRANCH || !self->records[tally] == !self->records[tally + 1] ||
        self->tallies[tally] || self->tallies[tally + 1])
      continue;
    bool jumped = self->records[tally + 1];
    uint32_t weight =
        self->map.ways[tally + jumped].loses ? 40 : !self->map.ways[tally + !jumped].loses;
    if (weight && play_random(self, found += weight) < weight)
      chosen = (decision){jump, jumped, .count = 1, {{first}}};
  }
  if (!chosen.site) return;
  question *asked = chosen.conditions;
  *asked = foresee(self, asked->site);
  asked->result = !wish(self, &chosen, asked);
  goal_reverse(self, &chosen);
}

void goal_follow_blip(play *self) {
  begin(self, "to follow a blip");
  dodo_entity blip, marked = {.kind = DODO_BLIP};
  if (!pick_entity(self, is_of_kind, DODO_BLIP, &blip)) return;
  dodo_get_entity(self->game, blip.target, &marked, NULL);
  if (marked.kind <= DODO_CAR && one_in(self, 3))
    harm(self, &marked, 0);
  else if (marked.kind == DODO_CAR && one_in(self, 2))
    board(self, &marked);
  else
    travel(self, (spot){blip.id}, (means)play_random(self, 3), 0.5);
}

/* The waits grow, so a long one takes few steps and overshoots by little. */
void goal_wait(play *self, int64_t most_ms, int64_t most_work) {
  int progress = self->progress;
  int64_t start = self->work;
  for (int64_t ms = 0, step = 100; ms < most_ms && self->work - start < most_work; ms += step) {
    step = ms < 1000 ? 100 : ms < 20000 ? 500 : 2000;
    if (!play_wait(self, step) || self->progress != progress) return;
  }
}

void goal_mischief(play *self, mischief kind) {
  dodo_entity it;
  begin(self, "a player may do this unasked");
  if (one_in(self, 3)) play_wait(self, 1 + play_random(self, 8000));
  for (int i = 0; i < 120 && play_player(self).is_safe && play_wait(self, 500);) i++;
  dodo_kind plane =
      dodo_flight(self->game, DODO_DRUG_RUN) == DODO_FLYING ? DODO_DRUG_RUN : DODO_DROP_OFF;
  int64_t start = self->work;
  switch (kind) {
  case MISCHIEF_DIE: play_move(self, (move){MOVE_DIE}); break;
  case MISCHIEF_STRAY: go_away(self, play_player(self).position, 300); break;
  case MISCHIEF_SWAP:
    play_move(self, (move){play_player(self).car ? MOVE_LEAVE : MOVE_TAKE_CAR, ANY_MODEL});
    break;
  case MISCHIEF_PLANE:
    if (dodo_flight(self->game, plane) == DODO_FLYING) shoot_down(self, plane);
    break;
  case MISCHIEF_DAWDLE:
    for (int i = 0; i < 60 && self->work - start < 300000 && play_wait(self, 15000);) i++;
    break;
  default:
    if (pick_entity(self, can_be_harmed, 0, &it) && harm(self, &it, 0) && it.kind == DODO_CAR &&
        one_in(self, 2))
      play_wait(self, 62000); /* a wreck goes after a minute */
  }
}
