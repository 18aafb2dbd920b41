/* Where things are and where they are told to go: headings, places, steps in a straight line,
 * seats, attachments and orders. */
#include "runtime/world/stage/rules.h"

#define DEGREE (3.14159265358979323846 / 180)
#define ROUNDING 1e-6 /* a distance that only rounding can have left */

enum { EXIT_DISTANCE = 2 };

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

/* He has the movement and the kind of height of the vehicle or object that carries him. */
static void carry(game_stage *stage, entity *who, const entity *by, dodo_point at, float heading) {
  who->heading = heading;
  who->last_moved = by->last_moved;
  entity_set_flag(who, ANY_HEIGHT, by->flags & ANY_HEIGHT);
  move_to(stage, who, at);
}

void move_to(game_stage *stage, entity *it, dodo_point at) {
  it->at = at;
  if (it->kind == ENTITY_PICKUP) stage->pickups_idle.until = 0;
  if (it->kind == ENTITY_CAR)
    EACH_ENTITY(who, stage, ENTITY_CHAR)
      if (who->car == it->handle) carry(stage, who, it, at, it->heading);
  EACH_ENTITY(blip, stage, ENTITY_BLIP)
    if (blip->marks == it->id) blip->at = at;
  stage_wake(stage);
}

static void end_travel(entity *it) {
  if (it->order.kind == ORDER_TRAVEL) it->order.kind = ORDER_NONE;
}

void move_end_travel(game_stage *stage, entity *it) {
  end_travel(it);
  if (it->kind == ENTITY_CAR)
    EACH_ENTITY(who, stage, ENTITY_CHAR)
      if (who->car == it->handle) end_travel(who);
}

void stage_place(game_stage *stage, entity *it, dodo_point at, bool any_height) {
  it = stage_carrier(stage, it);
  move_end_travel(stage, it);
  entity_set_flag(it, ANY_HEIGHT, any_height);
  if (it->flags & IS_FALLING) { /* it starts its fall again from here */
    it->order.to = at;
    it->due = stage_frame(stage);
  }
  move_to(stage, it, at);
}

void stage_turn(game_stage *stage, entity *it, float heading) {
  if (it->car != NO_HANDLE) return;
  const entity *holder = stage_holder(stage, it);
  if (holder) {
    attachment *fixed = &stage_char(stage, it)->attached;
    float ahead = holder->heading + fixed->facing;
    fixed->turned = fmaxf(-fixed->arc, fminf(wrap_heading(heading - ahead, -180), fixed->arc));
    heading = ahead + fixed->turned;
  }
  it->heading = wrap_heading(heading, FACT(stage, lowest_heading));
  if (it->kind == ENTITY_CAR) move_to(stage, it, it->at);
  stage_wake(stage);
}

bool move_face(game_stage *stage, entity *who, dodo_point at) {
  float heading = heading_towards(at.x - who->at.x, at.y - who->at.y);
  const entity *holder = stage_holder(stage, who);
  const attachment *fixed = &stage_char(stage, who)->attached;
  if (holder && fabsf(wrap_heading(heading - holder->heading - fixed->facing, -180)) > fixed->arc)
    return false;
  if (fabsf(wrap_heading(heading - who->heading, -180)) > 0.01F) stage_turn(stage, who, heading);
  return true;
}

dodo_point offset_from(const entity *it, dodo_point by) {
  dodo_point ahead = heading_direction(it->heading);
  return (dodo_point){it->at.x + by.x * ahead.y + by.y * ahead.x,
                      it->at.y - by.x * ahead.x + by.y * ahead.y, it->at.z + by.z};
}

/* ---- Steps ---- */

bool move_is_held(game_stage *stage, const entity *it) {
  return it->flags & (IS_FROZEN | IS_ATTACHED) ||
         (it->flags & IS_ROLLING && stage_frame(stage) < stage_car(stage, it)->action_ends);
}

bool move_towards(game_stage *stage, entity *it, dodo_point to, double speed, double short_by,
                  bool exact) {
  double whole = exact ? point_distance(it->at, to) : point_map_distance(it->at, to);
  double left = whole - short_by, step = step_length(stage, speed);
  bool arrives = !(left > step + ROUNDING);
  if (!(left > ROUNDING) && short_by > 0) return true;
  if ((!arrives && !(step > 0)) || move_is_held(stage, it)) return false;
  dodo_point way = point_minus(to, it->at);
  if ((way.x != 0 || way.y != 0) && !(it->flags & KEEPS_HEADING))
    it->heading = wrap_heading(heading_towards(way.x, way.y), FACT(stage, lowest_heading));
  if (it->kind == ENTITY_CAR) stage_car(stage, it)->speed = arrives && !short_by ? 0 : (float)speed;
  if (left > ROUNDING && (it->kind != ENTITY_CAR || speed > STOPPED_SPEED))
    it->last_moved = stage_frame(stage);
  entity_set_flag(it, ANY_HEIGHT, !exact);
  move_to(stage, it,
          arrives && short_by == 0 ? to : point_along(it->at, way, fmin(left, step) / whole));
  return arrives;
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

bool stage_is_locked(game_stage *stage, const entity *car, const entity *who) {
  enum { LOCKED = 2, PLAYER_ONLY, PLAYER_INSIDE, AT_FIRST, BUT_DAMAGEABLE = 7 };
  int32_t lock = stage_car(stage, car)->lock;
  if (lock == PLAYER_ONLY) return is_player(stage, who);
  return (lock >= LOCKED && lock <= AT_FIRST) || (lock == BUT_DAMAGEABLE && is_vc(stage));
}

void move_give_up_wheel(game_stage *stage, const entity *who) {
  entity *car = stage_car_of(stage, who);
  if (!car || who->seat != DRIVER) return;
  car->order.kind = ORDER_NONE;
  stage_car(stage, car)->action_ends = stage_car(stage, car)->push_ends = 0;
}

void stage_seat(game_stage *stage, entity *who, entity *car, int seat) {
  end_travel(who);
  stage_detach(stage, who);
  if (who->car != car->handle) move_give_up_wheel(stage, who);
  who->car = stage_char(stage, who)->last_car = car->handle;
  who->seat = (int8_t)seat;
  carry(stage, who, car, car->at, car->heading);
}

void stage_unseat(game_stage *stage, entity *who) {
  if (who->car == NO_HANDLE) return;
  end_travel(who);
  move_give_up_wheel(stage, who);
  who->car = NO_HANDLE;
  move_to(stage, who, point_along(who->at, heading_direction(who->heading + 90.0), EXIT_DISTANCE));
}

void stage_follow(game_stage *stage, entity *who, const entity *leader) {
  who->leader = leader && leader != who ? leader->handle : NO_HANDLE;
  who->flags &= ~IS_WAITING;
  stage_wake(stage);
}

/* ---- Attachments ---- */

entity *stage_holder(game_stage *stage, const entity *who) {
  if (!(who->flags & IS_ATTACHED)) return NULL;
  return stage_entity(stage, stage_char(stage, who)->attached.holder);
}

void move_with_holder(game_stage *stage, entity *who) {
  const entity *holder = stage_holder(stage, who);
  const attachment *fixed = &stage_char(stage, who)->attached;
  dodo_point at = offset_from(holder, fixed->offset);
  float heading =
      wrap_heading(holder->heading + fixed->facing + fixed->turned, FACT(stage, lowest_heading));
  if (heading != who->heading || point_distance(at, who->at) != 0)
    carry(stage, who, holder, at, heading);
}

void stage_detach(game_stage *stage, entity *who) {
  who->flags &= ~IS_ATTACHED;
  inventory_end_loan(stage, who, &stage_char(stage, who)->attached.loan);
  stage_wake(stage);
}

/* ---- Orders. An entity has one at a time, and a char one more that waits. ---- */

/* Scripts often give an order again in every frame, which must not start these afresh. */
static bool is_repeated(const entity_order *old, const entity_order *order) {
  return order->kind >= ORDER_DRIVE && order->kind != ORDER_GUARD && !old->is_reaction &&
         old->kind == order->kind && old->target == order->target && old->route == order->route &&
         old->mode == order->mode;
}

void stage_cancel_order(game_stage *stage, entity *it) {
  it->order.kind = ORDER_NONE;
  if (it->kind == ENTITY_CHAR) stage_char(stage, it)->next_order.kind = ORDER_NONE;
  stage_wake(stage);
}

void stage_order(game_stage *stage, entity *it, entity_order order) {
  if (it->flags & IS_DEAD) return;
  if (it->flags & IS_ATTACHED && order.kind && order.kind < ORDER_KILL) return;
  it->flags &= ~ORDER_DONE;
  stage_wake(stage);
  if (is_repeated(&it->order, &order)) return;
  bool is_leaving = it->order.kind == ORDER_LEAVE && it->car != NO_HANDLE;
  if (order.kind != ORDER_TRAVEL && (is_leaving || is_entering(stage, it))) {
    stage_char(stage, it)->next_order = order;
    return;
  }
  /* A vehicle goes one way at a time, so the latest order for it is the only one. */
  if (order.kind == ORDER_TRAVEL || (order.kind && it->kind == ENTITY_CAR)) {
    move_end_travel(stage, stage_carrier(stage, it));
    stage_carrier(stage, it)->order.kind = ORDER_NONE;
  }
  stage_cancel_order(stage, it);
  it->order = order;
  stage->has_active_objects |= it->kind == ENTITY_OBJECT;
}

void stage_wander(game_stage *stage, entity *car) {
  if (car->order.kind != ORDER_WANDER)
    stage_order(stage, car, (entity_order){ORDER_WANDER, .left = BLOCK_LENGTH});
}
