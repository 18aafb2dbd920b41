#include "tools/explore/search.h"

request request_for(const explorer *self, const observation *asked, bool wanted) {
  request it = {asked->at->op, asked, wanted};
  for (int i = 0; i < it.op->operand_count && i < 2; i++) {
    const dodo_operand *operand = &it.op->operands[i];
    dodo_entity *found = i ? &it.second : &it.first;
    if (operand->is_read) *found = play_operand(self, operand, asked->values[i].i);
    if (operand->type == DODO_OPERAND_PLAYER) *found = play_player(self);
  }
  return it;
}

static double number_at(const request *it, int index) {
  const dodo_value *value = &it->asked->values[index];
  return it->op->operands[index].type == DODO_OPERAND_FLOAT ? (double)value->f : value->i;
}

/* The value of the operand that has this name, if the opcode has one. */
static double named(const request *it, const char *name, double otherwise) {
  for (int i = 0; i < it->op->operand_count && i < MAX_VALUES; i++)
    if (!strcmp(it->op->operands[i].name, name)) return number_at(it, i);
  return otherwise;
}

waypoint place_of(const explorer *self, const request *it, double *size) {
  double z = play_player(self).position.z;
  *size = fmax(named(it, "radius_x", 0), named(it, "radius_y", 0));
  if (it->second.id) return (waypoint){it->second.id, it->second.position};
  if (!isnan(named(it, "x", NAN)))
    return (waypoint){0, {named(it, "x", 0), named(it, "y", 0), named(it, "z", z)}};
  dodo_point a = {named(it, "x1", 0), named(it, "y1", 0), named(it, "z1", z)};
  dodo_point b = {named(it, "x2", 0), named(it, "y2", 0), named(it, "z2", z)};
  dodo_point side = point_minus(b, a), middle = point_along(a, side, 0.5);
  double width = named(it, "width", 0);
  *size = point_map_distance(a, b) / 2 + fabs(width);
  return (waypoint){0,
                    point_along(middle, point_unit((dodo_point){-side.y, side.x, 0}), width / 2)};
}

/* The point of a box that is nearest to the player. Going there, he stays inside any other box that
 * he is in now and that overlaps this one. */
static dodo_point nearest_inside(const explorer *self, const request *it, dodo_point middle) {
  dodo_point me = play_player(self).position;
  dodo_point half = {fmax(named(it, "radius_x", fabs(named(it, "x2", 0) - middle.x)) - 0.25, 0),
                     fmax(named(it, "radius_y", fabs(named(it, "y2", 0) - middle.y)) - 0.25, 0)};
  return point_least(point_most(me, point_minus(middle, half)), point_along(middle, half, 1));
}

/* The player can bring another char to a place only in his car or in his group. Otherwise he waits
 * for the char to get there, or tails him. */
void solve_place(explorer *self, const request *it) {
  const dodo_entity *who = &it->first;
  dodo_entity me = play_player(self);
  double size = 0;
  waypoint to = place_of(self, it, &size);
  travel_mode how = it->op->flags & DODO_OP_ON_FOOT  ? ON_FOOT
                    : it->op->flags & DODO_OP_IN_CAR ? BY_CAR
                                                     : it->how;
  if (it->second.is_player) to = (waypoint){who->id, who->position};
  bool is_led = who->is_player || it->second.is_player || who->target == me.id ||
                (me.car && (who->car == me.car || who->id == me.car));
  if (!is_led) {
    dodo_entity car = play_entity(self, who->kind == DODO_CAR ? who->id : who->car);
    if (!car.id || !one_in(self, 2) || !board(self, car)) {
      if (!one_in(self, 2) || !tail(self, who->id)) await_progress(self, 60000, 300000);
      return;
    }
  }
  if (how == AS_HE_IS && !me.car && is_led && one_in(self, 2)) how = ON_FOOT;
  /* His car, or he himself, may have to stay in the place that another condition asks about. */
  if (self->is_retry && who->is_player && how != BY_CAR && one_in(self, 4))
    play_move(self, (move){MOVE_LEAVE});
  if (self->is_retry && it->wanted && !to.entity && !named(it, "width", 0) && one_in(self, 3))
    to.at = nearest_inside(self, it, to.at);
  if (it->wanted)
    travel(self, to, how, to.entity ? fmin(size / 2, 2) + 0.1 : 0.1);
  else
    go_away(self, to.at, fmin(size, 2000) + 5);
}

static void kill_subject(explorer *self, const request *it) {
  if (!it->first.is_player || self->may_die) harm(self, it->first, 0);
}

static void lose_health(explorer *self, const request *it) {
  double left = it->detail ? it->detail : number_at(it, 1);
  harm(self, it->first, left < 1 ? 0 : fmax(it->first.health + it->first.armour - left, 1));
}

static void hurt_subject(explorer *self, const request *it) {
  if (it->op->asks != DODO_ASKS_DAMAGED_BY_WEAPON ||
      !shoot(self, it->first, one_in(self, 2) ? 1 : MAX_SHOTS))
    harm(self, it->first, it->first.kind == DODO_CAR ? 150 : 10);
}

/* The second operand may name the car, or its model. Another char can only be given a lift. */
void solve_in_car(explorer *self, const request *it) {
  dodo_entity car = it->second;
  int model = (int)named(it, "model", it->detail ? it->detail : ANY_MODEL);
  if (!it->wanted) {
    if (it->first.is_player || it->first.car == play_player(self).car)
      play_move(self, (move){MOVE_LEAVE});
  } else if (car.id || (one_in(self, 2) && pick_entity(self, PICK_CAR_TO_DRIVE, model, &car))) {
    if (it->first.is_player || one_in(self, 2)) board(self, car);
  } else {
    play_move(self, (move){MOVE_LEAVE});
    play_move(self, (move){MOVE_TAKE_CAR, model});
  }
  if (it->first.is_player) return;
  if (it->wanted && car.id == play_player(self).car) approach(self, (waypoint){it->first.id}, 4);
  await_progress(self, 20000, 200000);
}

/* A collected pickup comes back only while the player is away, and a healthy player cannot take
 * health. Some pickups need a vehicle, so he may drive over it first. */
static void collect(explorer *self, const request *it) {
  waypoint at = {it->first.id};
  dodo_entity now = it->first, me = play_player(self);
  if (now.dead) go_away(self, now.position, 15);
  for (int i = 0; i < 150 && now.dead && play_wait(self, 5000); i++)
    dodo_get_entity(self->game, at.entity, &now, NULL);
  if (self->is_retry && me.health >= 99 && one_in(self, 2)) harm(self, me, me.armour + 10);
  if (one_in(self, 3) && travel(self, at, BY_CAR, 0.5)) play_wait(self, 100);
  travel(self, at, ON_FOOT, 0.5);
}

static void meet(explorer *self, const request *it) {
  const dodo_entity *other = it->first.is_player ? &it->second : &it->first;
  if (it->wanted)
    travel(self, (waypoint){other->id}, it->op->flags & DODO_OP_ON_FOOT ? ON_FOOT : it->how, 0.5);
  else
    go_away(self, other->position, 60);
}

static void down_plane(explorer *self, const request *it) {
  shoot_down(self, (dodo_kind)it->detail);
}

/* The condition has the level to get down to. For a comparison with the wanted level, that is 0. */
static void bribe_police(explorer *self, const request *it) {
  int32_t level = it->op->asks == DODO_ASKS_WANTED ? it->asked->values[1].i : 0;
  for (int i = 0; i < 6 && play_player(self).wanted > level; i++) {
    dodo_entity bribe, nearest = {0};
    dodo_point me = play_player(self).position;
    for (int j = 0; j < 8 && pick_entity(self, PICK_BRIBE, 0, &bribe); j++)
      if (!nearest.id || point_distance(me, bribe.position) < point_distance(me, nearest.position))
        nearest = bribe;
    if (!nearest.id || !travel(self, (waypoint){nearest.id}, AS_HE_IS, 0.5)) return;
  }
}

static void open_fire(explorer *self, const request *it) {
  double size = 0;
  waypoint at = {0, point_along(play_player(self).position, (dodo_point){1, 0, 0}, 15)};
  if (!isnan(named(it, "x1", NAN))) {
    at = place_of(self, it, &size);
    travel(self, at, ON_FOOT, it->first.is_player ? 0.1 : 30);
    if (it->first.is_player) at.at.x += 15;
  }
  if (locate(self, &at)) play_move(self, (move){MOVE_FIRE, .to = at.at});
  await_progress(self, 3000, INT32_MAX);
}

static void just_wait(explorer *self, UNUSED const request *it) {
  await_progress(self, 30000, 300000);
}

/* What is assumed is often brief, such as a button's press, so the goal may take it back. */
void assume_answer(explorer *self, const request *it) {
  observation made = *it->asked;
  made.for_any = made.is_predicted || one_in(self, 4);
  made.result = it->wanted;
  if (play_assume(self, made) && !made.is_predicted) self->revocable = made;
}

/* ---- Comparisons ---- */

static bool summon(explorer *self, int32_t model, dodo_entity *found) {
  return play_move(self, (move){MOVE_SUMMON, model}) &&
         dodo_get_entity(self->game, self->moves.items[self->moves.count - 1].taken, found, NULL);
}

/* An assumed handle must be that of a real entity: a car that the player has brought, a char whom
 * no script owns, or one from the street. */
static bool find_unowned(explorer *self, dodo_operand_type type, bool is_cop, dodo_value *handle) {
  enum { COP_MODEL = 1, CIVILIAN_MODEL = 7 }; /* in both games */
  dodo_entity it;
  if (type == DODO_OPERAND_CAR) {
    bool drove = play_player(self).car;
    play_move(self, (move){MOVE_LEAVE});
    if (!play_move(self, (move){MOVE_TAKE_CAR, ANY_MODEL}) ||
        !dodo_get_entity(self->game, play_player(self).car, &it, NULL))
      return false;
    play_move(self, (move){MOVE_LEAVE});
    if (drove) play_move(self, (move){MOVE_TAKE_CAR, ANY_MODEL});
  } else if (type != DODO_OPERAND_CHAR ||
             !((one_in(self, 2) && pick_entity(self, PICK_PASSER_BY, 0, &it)) ||
               summon(self, is_cop ? COP_MODEL : CIVILIAN_MODEL, &it))) {
    return false;
  }
  handle->i = it.handle;
  return true;
}

/* Whether the script's number has to grow for a comparison to give the wanted answer. */
static bool must_grow(const request *it) {
  return it->wanted == !it->asked->at->source_side;
}

/* Assumes that an outside getter gives a number just on the wanted side of `limit`. If that number
 * is a handle, the getter gives a real entity, and only once. */
static void assume_output(explorer *self, const request *it, observation got, double limit) {
  const site *at = it->asked->at;
  const dodo_operand *output = &got.at->op->operands[at->source.output];
  dodo_operand_type type = output->type;
  bool is_equality = it->op->asks == DODO_ASKS_EQUAL;
  double number = limit + (is_equality ? !it->wanted : must_grow(it) ? 1 : -1);
  dodo_value *value = &got.values[at->source.output];
  got.for_any = true;
  /* Scripts use an impossible heading, such as 919.9, to mean none. The city never gives one. */
  if (!(fabs(number) <= (strcmp(output->name, "heading") ? INT32_MAX - 1 : 360))) return;
  if (type == DODO_OPERAND_FLOAT)
    value->f = (float)number;
  else if (type < DODO_OPERAND_PLAYER || number < 0)
    value->i = (int32_t)number;
  else if (!find_unowned(self, type, got.at->op->asks == DODO_ASKS_COP, value))
    return;
  play_assume(self, got);
  if (type < DODO_OPERAND_PLAYER || number < 0) return;
  play_observe(self, 1);
  value->i = -1;
  play_assume(self, got);
}

/* Takes the player, or a car, a little past `limit` on one axis: 0 for X, or 1 for Y. */
static void cross_line(explorer *self, const request *it, const dodo_entity *who, int axis,
                       double limit) {
  if (!who->is_player && !board(self, *who)) return;
  dodo_point to = play_player(self).position;
  *(axis ? &to.y : &to.x) = limit + (must_grow(it) ? 2 : -2);
  travel(self, (waypoint){0, to}, it->how, 0.5);
}

/* If the player is at one end of a measured distance, he goes to the other end or away from it. */
static void change_distance(explorer *self, const request *it, const request *measure,
                            double limit) {
  dodo_point me = play_player(self).position;
  dodo_point a = {named(measure, "x1", 0), named(measure, "y1", 0), named(measure, "z1", me.z)};
  dodo_point b = {named(measure, "x2", 0), named(measure, "y2", 0), named(measure, "z2", me.z)};
  dodo_point other = point_map_distance(a, me) < 5 ? b : a;
  if (fmin(point_map_distance(a, me), point_map_distance(b, me)) >= 5)
    just_wait(self, it);
  else if (must_grow(it))
    go_away(self, other, fmin(limit, 2000) + 5);
  else
    travel(self, (waypoint){0, other}, it->how, 0.5);
}

/* He finds that many of a model in the city, one after another, and kills them. */
static void kill_model(explorer *self, const request *test, int32_t model, double count) {
  dodo_entity it;
  for (int i = 0; i < 60 && !play_can_harm(self) && play_wait(self, 500);) i++;
  if (play_toy(self)) go_away(self, play_player(self).position, 22); /* for his own safety */
  for (int i = 0; i < fmin(fmax(count, 1), 50) && summon(self, model, &it); i++)
    if (!(play_toy(self) ? play_move(self, (move){MOVE_KILL, 0, it.kind, it.handle})
                         : harm(self, it, 0)))
      break;
  /* A script that has yet to look at the count does so when its time is up. */
  for (int i = 0; test->asked->is_predicted && i < 20 && play_wait(self, 15000);) i++;
}

/* A comparison is solved through the getter that its variable came from. */
static void solve_comparison(explorer *self, const request *it) {
  const site *at = it->asked->at;
  observation got = play_predict(self, at->source.getter);
  for (uint32_t i = 0, found = 0; i < self->getter_count; i++)
    if (play_prefers(self, self->getters[i].at == got.at, &found)) got = self->getters[i];
  request source = request_for(self, &got, true);
  double limit = number_at(it, !at->source_side);
  /* It is an entity's X or Y as the getter gave it, and not something worked out from that. */
  bool is_own_coordinate = source.op->asks == DODO_ASKS_POSITION && source.first.id &&
                           at->source.output <= 2 &&
                           it->asked->values[at->source_side].i == got.values[at->source.output].i;
  if (is_assumable(source.op) && at->source.output < MAX_VALUES) {
    assume_output(self, it, got, limit);
  } else if (source.op->asks == DODO_ASKS_KILLS) {
    kill_model(self, it, got.values[0].i, limit - number_at(it, at->source_side) + 1);
  } else if (source.op->asks == DODO_ASKS_WANTED) {
    bribe_police(self, it);
  } else if (source.op->asks == DODO_ASKS_HEALTH && source.first.id) {
    harm(self, source.first, limit < 2 ? 0 : fmax(source.first.health - limit + 1, 10));
  } else if (source.op->asks == DODO_ASKS_SPEED && source.first.id && must_grow(it)) {
    if (board(self, source.first)) go_away(self, source.first.position, 2000);
  } else if (source.op->asks == DODO_ASKS_DISTANCE) {
    change_distance(self, it, &source, limit);
  } else if (is_own_coordinate &&
             (source.first.is_player || (source.first.kind == DODO_CAR && one_in(self, 2)))) {
    cross_line(self, it, &source.first, at->source.output - 1, limit);
  } else if (source.op->asks == DODO_ASKS_POSITION && source.first.id && !source.first.is_player) {
    travel(self, (waypoint){source.first.id}, it->how, 1);
  } else {
    just_wait(self, it);
  }
}

/* ---- Which solver a condition has ---- */

// clang-format off
static const solver solvers[] = {
    [DODO_ASKS_SHOOTING] =          {open_fire,    MAKES_TRUE | INCOMPLETE},
    [DODO_ASKS_PLACE] =             {solve_place,  MAKES_EITHER},
    [DODO_ASKS_DEAD] =              {kill_subject, MAKES_TRUE},
    [DODO_ASKS_ALIVE] =             {kill_subject, MAKES_FALSE},
    [DODO_ASKS_HEALTH] =            {lose_health,  MAKES_FALSE | INCOMPLETE},
    [DODO_ASKS_ON_FIRE] =           {lose_health,  MAKES_TRUE, BURNING_HEALTH},
    [DODO_ASKS_DAMAGED] =           {hurt_subject, MAKES_TRUE},
    [DODO_ASKS_DAMAGED_BY_WEAPON] = {hurt_subject, MAKES_TRUE},
    [DODO_ASKS_IN_CAR] =            {solve_in_car, MAKES_EITHER | GOES_FIRST},
    [DODO_ASKS_ON_FOOT] =           {solve_in_car, MAKES_EITHER | GOES_FIRST | OPPOSITE},
    [DODO_ASKS_ON_BIKE] =           {solve_in_car, MAKES_EITHER | GOES_FIRST, 191}, /* Vice City's models */
    [DODO_ASKS_IN_BOAT] =           {solve_in_car, MAKES_EITHER | GOES_FIRST, 183},
    [DODO_ASKS_IN_HELI] =           {solve_in_car, MAKES_EITHER | GOES_FIRST, 217},
    [DODO_ASKS_COLLECTED] =         {collect,      MAKES_TRUE},
    [DODO_ASKS_TOUCHING] =          {meet,         MAKES_EITHER},
    [DODO_ASKS_IN_GROUP] =          {meet,         MAKES_EITHER},
    [DODO_ASKS_DRUG_RUN_DOWN] =     {down_plane,   MAKES_TRUE, DODO_DRUG_RUN},
    [DODO_ASKS_DROP_OFF_DOWN] =     {down_plane,   MAKES_TRUE, DODO_DROP_OFF},
    [DODO_ASKS_WANTED] =            {bribe_police, MAKES_FALSE | GOES_FIRST | INCOMPLETE},
    [DODO_ASKS_FINISHED] =          {just_wait,    MAKES_TRUE},
    [DODO_ASKS_FADING] =            {just_wait,    MAKES_FALSE},
};
// clang-format on

solver solver_for(const site *at) {
  if (is_assumable(at->op)) return (solver){assume_answer, MAKES_EITHER | GOES_FIRST};
  if (at->source.getter) return (solver){solve_comparison, MAKES_EITHER};
  bool is_listed = at->op->opcode_class != DODO_CLASS_LANGUAGE && at->op->asks < COUNT(solvers);
  return is_listed ? solvers[at->op->asks] : (solver){0};
}
