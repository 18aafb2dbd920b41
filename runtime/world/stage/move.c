/* Places and headings, seats, groups, and the orders that move things in straight lines. */
#include "runtime/world/stage/internal.h"

#define DEGREE (3.14159265358979323846 / 180)
#define ROUNDING 1e-6 /* a distance that only rounding can have left */

enum { EXIT_DISTANCE = 2, FOLLOW_DISTANCE = 2, LOST_DISTANCE = 30 };

/* ---- Headings. These use series, since libm's results differ between platforms. ---- */

/* Taylor series give the part of the angle within 45 degrees of an axis, and quarter turns the
 * rest. Subtracting from 0, unlike negating, never gives -0. */
dodo_point heading_direction(double heading) {
  if (!isfinite(heading)) heading = 0;
  heading = fmod(heading, 360);
  double quarters = round(heading / 90), x = (heading - 90 * quarters) * DEGREE;
  double sine = 1, cosine = 1;
  for (int n = 16; n > 0; n -= 2) {
    sine = 1 - sine * x * x / (n * (n + 1));
    cosine = 1 - cosine * x * x / (n * (n - 1));
  }
  dodo_point direction = {0 - sine * x, cosine, 0};
  for (int turn = ((int)quarters + 4) % 4; turn > 0; turn--)
    direction = (dodo_point){0 - direction.y, direction.x, 0};
  return direction;
}

static float wrap_heading(double heading, float lowest) {
  float wrapped = isfinite(heading) ? (float)fmod(heading, 360) : 0;
  if (wrapped < lowest) wrapped += 360;
  return wrapped >= lowest + 360 ? wrapped - 360 : wrapped + 0.0F; /* the sum turns -0 into 0 */
}

float heading_towards(double dx, double dy) {
  if (dx == 0) return dy < 0 ? 180 : 0;
  /* `t` is the tangent of half the angle from the nearer of north and south. The angle is halved
   * again, so that the series for the arc tangent converges quickly. */
  double t = -dx / (fabs(dy) + sqrt(dx * dx + dy * dy)), sum = 0;
  t /= 1 + sqrt(1 + t * t);
  for (int n = 29; n > 0; n -= 2) sum = 1.0 / n - sum * t * t;
  double angle = 4 * t * sum / DEGREE;
  return wrap_heading(dy < 0 ? 180 - angle : angle, 0);
}

/* ---- Places ---- */

/* The entity that has to move for this one to move: his vehicle, or else itself. */
static entity *carrier(game_stage *stage, entity *it) {
  return it->car == NO_HANDLE ? it : stage_car_of(stage, it);
}

static void copy_place(game_stage *stage, entity *who, const entity *car) {
  who->heading = car->heading;
  who->last_moved = car->last_moved;
  entity_set_flag(who, ANY_HEIGHT, car->flags & ANY_HEIGHT);
  move_to(stage, who, car->at);
}

void move_to(game_stage *stage, entity *it, dodo_point at) {
  it->at = at;
  if (it->kind == ENTITY_PICKUP) stage->pickups_idle.until = 0;
  if (it->kind == ENTITY_CAR)
    EACH_ENTITY(who, stage, ENTITY_CHAR)
      if (who->car == it->handle) copy_place(stage, who, it);
  EACH_ENTITY(blip, stage, ENTITY_BLIP)
    if (has_target(blip, it)) blip->at = at;
  stage_wake(stage);
}

static void end_travel(entity *it) {
  if (it->order.kind == ORDER_TRAVEL) it->order.kind = ORDER_NONE;
}

/* Ends its own travel and that of its occupants, any of whom may be steering it. */
static void end_all_travel(game_stage *stage, entity *it) {
  end_travel(it);
  if (it->kind == ENTITY_CAR)
    EACH_ENTITY(who, stage, ENTITY_CHAR)
      if (who->car == it->handle) end_travel(who);
}

void stage_place(game_stage *stage, entity *it, dodo_point at, bool any_height) {
  it = carrier(stage, it);
  end_all_travel(stage, it);
  entity_set_flag(it, ANY_HEIGHT, any_height);
  if (it->flags & IS_FALLING) { /* it starts its fall again from here */
    it->order.to = at;
    it->due = stage_frame(stage);
  }
  move_to(stage, it, at);
}

void stage_turn(game_stage *stage, entity *it, float heading) {
  if (it->car != NO_HANDLE) return;
  it->heading = wrap_heading(heading, facts_of(stage)->lowest_heading);
  if (it->kind == ENTITY_CAR) move_to(stage, it, it->at);
}

bool stage_is_stopped(const game_stage *stage, const entity *it) {
  return !it->last_moved || it->last_moved < stage_frame(stage) - 1;
}

/* ---- Seats and groups ---- */

entity *stage_occupant(game_stage *stage, const entity *car, int seat) {
  EACH_ENTITY(who, stage, ENTITY_CHAR)
    if (who->car == car->handle && who->seat == seat) return who;
  return NULL;
}

int stage_free_seat(game_stage *stage, const entity *car) {
  int seat = 0;
  while (seat < PASSENGER_SEATS && stage_occupant(stage, car, seat)) seat++;
  return seat;
}

void stage_seat(game_stage *stage, entity *who, entity *car, int seat) {
  end_travel(who);
  who->car = car->handle;
  who->seat = (int8_t)seat;
  copy_place(stage, who, car);
}

void stage_unseat(game_stage *stage, entity *who) {
  if (who->car == NO_HANDLE) return;
  end_travel(who);
  who->car = NO_HANDLE;
  move_to(stage, who, point_along(who->at, heading_direction(who->heading + 90.0), EXIT_DISTANCE));
}

void stage_follow(game_stage *stage, entity *who, const entity *leader) {
  who->target = leader && leader != who ? leader->handle : NO_HANDLE;
  who->target_kind = ENTITY_CHAR;
  who->flags &= ~IS_WAITING;
  stage_wake(stage);
}

/* ---- Orders ---- */

void stage_order(game_stage *stage, entity *it, entity_order order) {
  if (it->flags & IS_DEAD) return;
  /* A vehicle goes one way at a time, so the latest order for it is the only one. */
  if (order.kind == ORDER_TRAVEL || (order.kind && it->kind == ENTITY_CAR)) {
    end_all_travel(stage, carrier(stage, it));
    carrier(stage, it)->order.kind = ORDER_NONE;
  }
  it->order = order;
  stage->has_active_objects |= it->kind == ENTITY_OBJECT;
  it->flags &= ~ORDER_DONE;
  bool sent = order.kind == ORDER_GO_TO || order.kind == ORDER_GO_TO_CHAR;
  if (it->kind == ENTITY_CAR && sent && it->cruise < facts_of(stage)->least_cruise)
    it->cruise = (uint8_t)facts_of(stage)->least_cruise;
  stage_wake(stage);
}

void stage_set_cruise(game_stage *stage, entity *car, float speed) {
  car->cruise = (uint8_t)(speed > 0 ? fminf(speed, UINT8_MAX) : 0);
  stage_wake(stage);
}

double cruise_speed(int cruise) {
  return fmin(cruise * 5.0 / 6, TOP_SPEED);
}

static double step_length(const game_stage *stage, double speed) {
  return speed * stage->options->frame_ms / 1000;
}

/* Moves it for one frame towards a point, stopping `short_by` before it. True once it is there.
 * Scripts give heights loosely, so unless `exact` is set only the horizontal distance takes time.
 */
static bool advance(game_stage *stage, entity *it, dodo_point to, double speed, double short_by,
                    bool exact) {
  double whole = exact ? point_distance(it->at, to) : point_map_distance(it->at, to);
  double left = whole - short_by, step = step_length(stage, speed);
  bool arrives = !(left > step + ROUNDING);
  if (!(left > ROUNDING) && short_by > 0) return true;
  if (!arrives && !(step > 0)) return false;
  dodo_point way = point_minus(to, it->at);
  if (way.x != 0 || way.y != 0)
    it->heading = wrap_heading(heading_towards(way.x, way.y), facts_of(stage)->lowest_heading);
  /* The game counts a vehicle as stopped up to a speed of 0.5. */
  if (left > ROUNDING && (it->kind != ENTITY_CAR || speed > 0.5))
    it->last_moved = stage_frame(stage);
  entity_set_flag(it, ANY_HEIGHT, !exact);
  move_to(stage, it,
          arrives && short_by == 0 ? to : point_along(it->at, way, fmin(left, step) / whole));
  return arrives;
}

/* He goes to the car, and takes the wheel from whoever has it, or else a free seat. True once he is
 * seated, or has found no seat. */
static bool board(game_stage *stage, entity *who, entity *car, bool drives, double speed) {
  if (who->car == car->handle) return true;
  if (!advance(stage, who, car->at, speed, 0, false)) return false;
  int seat = drives ? DRIVER : stage_free_seat(stage, car);
  entity *driver = drives ? stage_occupant(stage, car, DRIVER) : NULL;
  if (driver) stage_unseat(stage, driver);
  if (seat != PASSENGER_SEATS) stage_seat(stage, who, car, seat);
  return true;
}

/* An order can end without being passed, which is what scripts ask about: a char who gets out, or
 * whose target has gone, has not arrived anywhere. */
static void run_order(game_stage *stage, entity *it) {
  entity_order order = it->order;
  bool boards = order.kind == ORDER_DRIVE || order.kind == ORDER_RIDE;
  bool ended = true, passed = false;
  entity *target = stage_find(stage, boards ? ENTITY_CAR : ENTITY_CHAR, order.target);
  double speed = it->kind == ENTITY_CAR ? cruise_speed(it->cruise) : order.speed;
  if (order.kind == ORDER_TRAVEL) {
    passed = ended = advance(stage, carrier(stage, it), order.to, order.speed, 0, true);
  } else if (it->car != NO_HANDLE && !(boards && it->car == order.target)) {
    stage_unseat(stage, it);
    ended = order.kind == ORDER_LEAVE;
  } else if (order.kind == ORDER_GO_TO) {
    ended = advance(stage, it, order.to, speed, 0, it->kind == ENTITY_OBJECT);
    passed = point_map_distance(it->at, order.to) <= 0.5;
  } else if (order.kind == ORDER_GO_TO_CHAR && target) {
    passed = ended = advance(stage, it, target->at, speed, target->car == NO_HANDLE ? 2 : 3, false);
  } else if (boards && target && !(target->flags & IS_DEAD)) {
    ended = board(stage, it, target, order.kind == ORDER_DRIVE, RUN_SPEED);
    passed = it->car == order.target;
  }
  if (passed) it->flags |= ORDER_DONE;
  if (!ended) return;
  it->order.kind = ORDER_NONE;
  stage_wake(stage);
}

/* A follower keeps up with a leader who runs faster than he would. */
static void follow(game_stage *stage, entity *who, const entity *leader) {
  bool lost = point_map_distance(who->at, leader->at) > LOST_DISTANCE;
  entity_set_flag(who, IS_WAITING, lost);
  if (leader->flags & IS_DEAD || (lost && !is_vc(stage))) stage_follow(stage, who, NULL);
  if (lost || who->target == NO_HANDLE || who->order.kind) return;
  entity *car = stage_car_of(stage, leader);
  double speed = leader->order.kind && !car ? fmaxf(leader->order.speed, RUN_SPEED) : RUN_SPEED;
  if (who->car != NO_HANDLE) {
    if (who->car != leader->car) stage_unseat(stage, who);
  } else if (car && stage_free_seat(stage, car) != PASSENGER_SEATS) {
    board(stage, who, car, false, speed);
  } else {
    advance(stage, who, leader->at, fmin(speed, SPRINT_SPEED), FOLLOW_DISTANCE, false);
  }
}

void move_update(game_stage *stage) {
  entity_kind last = stage->has_active_objects ? ENTITY_OBJECT : ENTITY_CAR;
  for (entity_kind kind = ENTITY_CHAR; kind <= last; kind++)
    EACH_ENTITY(it, stage, kind)
      if (it->order.kind) run_order(stage, it);
  EACH_ENTITY(who, stage, ENTITY_CHAR) {
    const entity *leader = stage_find(stage, ENTITY_CHAR, who->target);
    if (leader) follow(stage, who, leader);
  }
}
