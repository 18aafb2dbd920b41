/* How chars and cars go somewhere, and how chars get in, walk routes, flee and follow. */
#include "runtime/world/stage/internal.h"

enum { FOLLOW_DISTANCE = 2, LOST_DISTANCE = 30, SAFE_DISTANCE = 30 };
enum { ENTER_RANGE = 30, STEAL_RANGE = 15 };
enum { ROUTE_BACK_AND_FORTH = 2, ROUTE_LOOP = 3 }; /* the scripts' modes; any other stops */

static double pace(game_stage *stage, const entity *it) {
  if (it->kind == ENTITY_CAR) return drive_speed(stage, it);
  return it->order.speed > 0 ? it->order.speed : it->flags & RUNS ? RUN_SPEED : WALK_SPEED;
}

order_progress walk_to_point(game_stage *stage, entity *it, entity *target) {
  (void)target;
  if (move_towards(stage, it, it->order.to, pace(stage, it), 0, false)) return ORDER_PASSED;
  if (point_map_distance(it->at, it->order.to) <= 0.5) it->flags |= ORDER_DONE;
  return ORDER_GOES_ON;
}

/* A char follows, or a car chases. The order is passed on arrival, but it goes on. */
order_progress walk_after(game_stage *stage, entity *it, entity *target) {
  double gap = it->kind == ENTITY_CAR ? 4 : target->car == NO_HANDLE ? 2 : 3;
  if (it->kind == ENTITY_CAR && is_player(stage, target) && is_player_ignored(stage))
    stage_wander(stage, it);
  else if (move_towards(stage, it, target->at, pace(stage, it), gap, false))
    it->flags |= ORDER_DONE;
  return ORDER_GOES_ON;
}

/* ---- Getting in ---- */

order_progress walk_into(game_stage *stage, entity *who, entity *car, bool drives, double speed) {
  if (!move_towards(stage, who, car->at, speed, 0, false)) return ORDER_GOES_ON;
  entity *driver = stage_occupant(stage, car, DRIVER);
  if (driver && driver->type == who->type) drives = false;
  int seat = drives ? DRIVER : stage_free_seat(stage, car);
  if (seat == PASSENGER_SEATS || stage_is_locked(stage, car, who)) return ORDER_ENDED;
  if (drives && driver && driver->flags & KEEPS_WHEEL) return ORDER_ENDED;
  if (drives && driver) stage_unseat(stage, driver);
  stage_seat(stage, who, car, seat);
  return ORDER_PASSED;
}

/* Nothing is on screen in dodo, so he sets off for a car without a driver however far it is. */
order_progress walk_to_car(game_stage *stage, entity *who, entity *car) {
  if (who->car == car->handle) return ORDER_PASSED;
  if (car->flags & IS_DEAD) return ORDER_ENDED;
  bool is_far = point_map_distance(who->at, car->at) > ENTER_RANGE * stage->city.enter_range;
  if (who->car != NO_HANDLE)
    stage_unseat(stage, who);
  else if (!is_far || !stage_occupant(stage, car, DRIVER))
    return walk_into(stage, who, car, who->order.kind == ORDER_DRIVE, RUN_SPEED);
  return ORDER_GOES_ON;
}

/* He waits until there is a car to steal. */
order_progress walk_to_steal(game_stage *stage, entity *who, entity *target) {
  if (who->car != NO_HANDLE) return ORDER_PASSED;
  double nearest = STEAL_RANGE;
  EACH_ENTITY(car, stage, ENTITY_CAR) {
    double distance = point_map_distance(who->at, car->at);
    if (distance > nearest || car->flags & (IS_OWNED | IS_DEAD) ||
        stage_is_locked(stage, car, who) || !has_stopped(stage, car))
      continue;
    nearest = distance;
    target = car;
  }
  if (target) stage_order(stage, who, (entity_order){ORDER_DRIVE, true, .target = ref_to(target)});
  return ORDER_GOES_ON;
}

/* ---- Routes and flight ---- */

order_progress walk_route(game_stage *stage, entity *who, entity *target) {
  (void)target;
  entity_order *order = &who->order;
  dodo_point to = who->at;
  int count = 0;
  for (const waypoint *it = stage->route_points;
       it < stage->route_points + stage->route_point_count; it++)
    if (it->route == order->route && count++ == order->point) to = (dodo_point){it->x, it->y, to.z};
  if (order->point >= count) return ORDER_ENDED; /* there is no such route, or no longer */
  if (point_map_distance(who->at, to) > 1) {
    move_towards(stage, who, to, pace(stage, who), 0, false);
    return ORDER_GOES_ON;
  }
  bool at_end = order->point == (order->goes_back ? 0 : count - 1);
  if (at_end && order->mode != ROUTE_BACK_AND_FORTH && order->mode != ROUTE_LOOP)
    return ORDER_PASSED;
  if (at_end && order->mode == ROUTE_BACK_AND_FORTH) order->goes_back = !order->goes_back;
  order->point = (uint8_t)((order->point + (order->goes_back ? count - 1 : 1)) % count);
  stage_wake(stage);
  return ORDER_GOES_ON;
}

/* From the very place where he stands, he flees straight ahead. */
order_progress walk_away(game_stage *stage, entity *who, entity *target) {
  entity_order *order = &who->order;
  if (target) order->to = target->at;
  dodo_point away = {who->at.x - order->to.x, who->at.y - order->to.y, 0};
  double distance = point_length(away);
  bool is_safe =
      order->kind == ORDER_FLEE || (order->kind == ORDER_FLEE_FAR && distance >= SAFE_DISTANCE);
  if (order->left <= 0 && is_safe) return ORDER_ENDED;
  if (who->flags & (STAYS_PUT | IS_FROZEN)) return ORDER_GOES_ON;
  away = distance > 0 ? point_unit(away) : heading_direction(who->heading);
  move_towards(stage, who, point_along(who->at, away, SAFE_DISTANCE), RUN_SPEED, 0, false);
  order->left -= (float)step_length(stage, RUN_SPEED);
  return ORDER_GOES_ON;
}

/* ---- Groups ---- */

/* A follower keeps up with a leader who runs faster than he would. */
void walk_with_leader(game_stage *stage, entity *who) {
  const entity *leader = stage_find(stage, ENTITY_CHAR, who->leader);
  bool lost = point_map_distance(who->at, leader->at) > LOST_DISTANCE;
  if (lost != (bool)(who->flags & IS_WAITING)) stage_wake(stage);
  entity_set_flag(who, IS_WAITING, lost);
  if (leader->flags & IS_DEAD || (lost && !is_vc(stage))) stage_follow(stage, who, NULL);
  if (lost || who->leader == NO_HANDLE || who->order.kind) return;
  entity *car = stage_car_of(stage, leader);
  double speed = leader->order.kind && !car ? fmaxf(leader->order.speed, RUN_SPEED) : RUN_SPEED;
  if (who->car != NO_HANDLE) {
    if (who->car != leader->car) stage_unseat(stage, who);
  } else if (car && stage_free_seat(stage, car) != PASSENGER_SEATS &&
             !stage_is_locked(stage, car, who)) {
    walk_into(stage, who, car, false, speed);
  } else {
    move_towards(stage, who, leader->at, fmin(speed, SPRINT_SPEED), FOLLOW_DISTANCE, false);
  }
}
