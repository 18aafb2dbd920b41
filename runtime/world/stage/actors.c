/* How chars and cars carry out their orders, and the turn that each gets in a frame. There are no
 * roads, and nothing is random: bursts and pauses have fixed lengths, and the chances of a hit add
 * up until they make one. */
#include "runtime/world/stage/rules.h"

#define FIST_DISTANCE 1.3
#define MARGIN 1e-4 /* what rounding may add to a distance, or take from a sum */

enum { REVERSE_SPEED = 5, PURSUIT_CRUISE = 36 }; /* that cruise speed is 30 a second */
enum { FOLLOW_DISTANCE = 2, LOST_DISTANCE = 30, SAFE_DISTANCE = 30 };
enum { ENTER_RANGE = 30, STEAL_RANGE = 15 };
enum { ROUTE_BACK_AND_FORTH = 2, ROUTE_LOOP = 3 }; /* the scripts' modes; any other stops */
enum { BURST_MS = 1250, NEAR_PAUSE_MS = 300, FAR_PAUSE_MS = 2250, VEHICLE_PAUSE_MS = 3500 };
enum { LEAST_TO_VEHICLE = 3, NEAR_TO_DESTROY = 10 };
enum { PURSUIT_ENDS = 20, PURSUIT_STARTS = 30, CAR_SEARCH = 25 };
enum { GUARD_RANGE = 10, THREAT_RANGE = 30, SIGHT = 40 };
enum { THREAT_GUNFIRE = 1 << 20, THREAT_FLIGHT_SECONDS = 10 };

/* An order can end without being passed, which is what scripts ask about: a char who gets out, or
 * whose target has gone, has not arrived anywhere. */
typedef enum { ORDER_GOES_ON, ORDER_ENDED, ORDER_PASSED } order_progress;

static bool is_ignored(game_stage *stage, const entity *it) {
  return is_player(stage, it) && (stage_in_safe_mode(stage) || stage->city.ignores_player);
}

/* ---- Driving ---- */

double cruise_speed(double cruise) {
  return fmin(cruise * 5.0 / 6, TOP_SPEED);
}

/* What is left of a push, which fades evenly. */
static double pushed_speed(game_stage *stage, const entity *car) {
  const car_state *state = stage_car(stage, car);
  int64_t ms_left = (state->push_ends - stage_frame(stage)) * stage->options->frame_ms;
  return ms_left > 0 ? state->push * fmin((double)ms_left / PUSH_MS, 1) : 0;
}

static double drive_speed(game_stage *stage, const entity *car) {
  return fmax(cruise_speed(stage_car(stage, car)->cruise), pushed_speed(stage, car));
}

/* Moves it along its heading for one frame, by at most `most`. Returns how far. */
static double go_ahead(game_stage *stage, entity *car, double speed, double most) {
  if (speed == 0 || car->flags & (IS_FROZEN | IS_DEAD)) return 0;
  double step = fmin(step_length(stage, speed), most);
  stage_car(stage, car)->speed = (float)fabs(speed);
  if (fabs(speed) > STOPPED_SPEED) car->last_moved = stage_frame(stage);
  car->flags |= ANY_HEIGHT;
  move_to(stage, car, point_along(car->at, heading_direction(car->heading), step));
  return step;
}

/* Moves it under a temporary action or a push. */
static void drive_roll(game_stage *stage, entity *car) {
  const car_state *state = stage_car(stage, car);
  if (stage_frame(stage) < state->action_ends) {
    if (state->action == ACTION_REVERSE) go_ahead(stage, car, -REVERSE_SPEED, INFINITY);
    if (state->action == ACTION_STRAIGHT_ON)
      go_ahead(stage, car, drive_speed(stage, car), INFINITY);
    stage_wake_at(stage, state->action_ends);
  } else if (stage_frame(stage) >= state->push_ends) {
    car->flags &= ~IS_ROLLING;
  } else if (!car->order.kind) {
    go_ahead(stage, car, pushed_speed(stage, car), INFINITY);
  }
}

static order_progress drive_wander(game_stage *stage, entity *car, UNUSED entity *target) {
  if (move_is_held(stage, car)) return ORDER_GOES_ON;
  car->order.left -= (float)go_ahead(stage, car, drive_speed(stage, car), car->order.left);
  if (car->order.left > 0) return ORDER_GOES_ON;
  car->order.left = BLOCK_LENGTH;
  stage_turn(stage, car, car->heading + 90);
  return ORDER_GOES_ON;
}

/* ---- Going somewhere ---- */

static double pace(game_stage *stage, const entity *it) {
  if (it->kind == ENTITY_CAR) return drive_speed(stage, it);
  return it->order.speed > 0 ? it->order.speed : it->flags & RUNS ? RUN_SPEED : WALK_SPEED;
}

static order_progress travel(game_stage *stage, entity *it, UNUSED entity *target) {
  entity *moved = stage_carrier(stage, it);
  bool arrives = move_towards(stage, moved, it->order.to, it->order.speed, 0, true);
  return arrives ? ORDER_PASSED : ORDER_GOES_ON;
}

static order_progress walk_to_point(game_stage *stage, entity *it, UNUSED entity *target) {
  if (move_towards(stage, it, it->order.to, pace(stage, it), 0, false)) return ORDER_PASSED;
  if (point_map_distance(it->at, it->order.to) <= 0.5) it->flags |= ORDER_DONE;
  return ORDER_GOES_ON;
}

/* A char follows, or a car chases. The order is passed on arrival, but it goes on. */
static order_progress walk_after(game_stage *stage, entity *it, entity *target) {
  double gap = it->kind == ENTITY_CAR ? 4 : target->car == NO_HANDLE ? 2 : 3;
  if (it->kind == ENTITY_CAR && is_ignored(stage, target))
    stage_wander(stage, it);
  else if (move_towards(stage, it, target->at, pace(stage, it), gap, false))
    it->flags |= ORDER_DONE;
  return ORDER_GOES_ON;
}

/* ---- Getting in ---- */

/* He goes to the car, and takes the wheel or else a free seat. */
static order_progress walk_into(game_stage *stage, entity *who, entity *car, bool drives,
                                double speed) {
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
static order_progress walk_to_car(game_stage *stage, entity *who, entity *car) {
  if (who->car == car->handle) return ORDER_PASSED;
  if (car->flags & IS_DEAD) return ORDER_ENDED;
  bool is_far = point_map_distance(who->at, car->at) > ENTER_RANGE * stage->city.enter_range;
  if (who->car != NO_HANDLE)
    stage_unseat(stage, who);
  else if (!is_far || !stage_occupant(stage, car, DRIVER))
    return walk_into(stage, who, car, who->order.kind == ORDER_DRIVE, RUN_SPEED);
  return ORDER_GOES_ON;
}

/* The nearest car that he can take. A thief wants one that has stopped and that no script owns. A
 * pursuer wants one without a driver, and his last before any other. */
static entity *find_car(game_stage *stage, const entity *who, bool is_thief) {
  entity *found = NULL;
  double nearest = is_thief ? STEAL_RANGE : CAR_SEARCH;
  EACH_ENTITY(car, stage, ENTITY_CAR) {
    bool is_last = !is_thief && car->handle == stage_char(stage, who)->last_car;
    double distance = is_last ? 0 : point_map_distance(who->at, car->at);
    if (distance > nearest || car->flags & IS_DEAD || stage_is_locked(stage, car, who)) continue;
    if (is_thief && (car->flags & IS_OWNED || !has_stopped(stage, car))) continue;
    if (!is_thief && stage_occupant(stage, car, DRIVER)) continue;
    nearest = distance;
    found = car;
  }
  return found;
}

/* He waits until there is a car to steal. */
static order_progress walk_to_steal(game_stage *stage, entity *who, UNUSED entity *target) {
  if (who->car != NO_HANDLE) return ORDER_PASSED;
  const entity *car = find_car(stage, who, true);
  if (car) stage_order(stage, who, (entity_order){ORDER_DRIVE, true, .target = car->id});
  return ORDER_GOES_ON;
}

/* ---- Routes and flight ---- */

static order_progress walk_route(game_stage *stage, entity *who, UNUSED entity *target) {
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
static order_progress walk_away(game_stage *stage, entity *who, entity *target) {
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
static void walk_with_leader(game_stage *stage, entity *who) {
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

/* ---- Firing ---- */

/* The weapon in his hand, or his fists once he cannot use that. NULL without a weapon.dat. */
static const weapon_stats *choose_weapon(game_stage *stage, entity *who) {
  dodo_error unused;
  const weapon_stats *gun = stage_weapon(stage, stage_weapon_in_hand(stage, who), &unused);
  if (!gun || stage_is_loaded(stage, who, gun, &unused)) return gun;
  stage_inventory(stage, who)->selected = 0;
  stage_draw_weapon(stage, who);
  return stage_weapon(stage, stage_weapon_in_hand(stage, who), &unused);
}

/* Whether he is in a burst now. One that has just ended is followed by a pause of `pause_ms`. */
static bool is_in_burst(game_stage *stage, char_state *state, int pause_ms) {
  if (state->burst_ends && stage_frame(stage) >= state->burst_ends) {
    int64_t pause_ends = state->burst_ends + frame_after(stage, pause_ms) - stage_frame(stage);
    if (pause_ends > state->pause_ends) state->pause_ends = pause_ends;
    state->burst_ends = 0;
  }
  bool pauses = stage_frame(stage) < state->pause_ends;
  if (!pauses && !state->burst_ends) state->burst_ends = frame_after(stage, BURST_MS);
  if (state->burst_ends) stage_wake_at(stage, state->burst_ends);
  if (pauses) stage_wake_at(stage, state->pause_ends);
  return !pauses;
}

/* The game scatters a bullet over a width that grows with the distance. */
static bool bullet_hits(char_state *state, const entity *aim, double share_of_range) {
  double scatter = 0.2 * (100.0 - state->accuracy) * share_of_range;
  double width = aim->kind == ENTITY_CHAR ? 0.35 : 1.5;
  state->hits += scatter > width ? width / scatter : 1;
  if (state->hits < 1 - MARGIN) return false;
  state->hits -= 1;
  return true;
}

static void fire(game_stage *stage, entity *who, const weapon_stats *gun, entity *aim,
                 double distance) {
  int64_t wait = stage_frames_to_shot(stage, who);
  stage_wake_at(stage, stage_frame(stage) + wait);
  if (wait) return;
  bool misses = gun->attack == ATTACK_BULLET &&
                !bullet_hits(stage_char(stage, who), aim, distance / gun->range);
  dodo_error unused;
  stage_shoot(stage, who, (shot_target){aim, .misses = misses, .is_ordered = true}, &unused);
}

/* ---- Orders to kill and destroy ---- */

static int pause_ms(const entity *who, const entity *target, double distance, double range) {
  if (who->order.kind == ORDER_DESTROY)
    return distance <= NEAR_TO_DESTROY || who->flags & STAYS_PUT ? NEAR_PAUSE_MS : VEHICLE_PAUSE_MS;
  if (target->car != NO_HANDLE) return VEHICLE_PAUSE_MS;
  return distance <= range / 3 + MARGIN ? NEAR_PAUSE_MS : FAR_PAUSE_MS;
}

/* He fires as soon as he is in range, while he is still closing in. */
static void close_in_and_fire(game_stage *stage, entity *who, entity *target) {
  const weapon_stats *gun = choose_weapon(stage, who);
  if (!gun) return;
  bool is_seated = target->car != NO_HANDLE;
  double gap = !gun->type ? FIST_DISTANCE : gun->range / (who->order.kind == ORDER_DESTROY ? 4 : 3);
  if (is_seated && gun->attack != ATTACK_MELEE) gap = fmax(gap, LEAST_TO_VEHICLE + 1);
  if (!(who->flags & STAYS_PUT))
    move_towards(stage, who, target->at, RUN_SPEED, fmax(gap, MARGIN), false);
  entity *aim = stage_carrier(stage, target);
  double distance = point_length(offset_between(who, aim));
  if (distance > gun->range || (is_seated && distance <= LEAST_TO_VEHICLE)) return;
  if (move_face(stage, who, aim->at) &&
      is_in_burst(stage, stage_char(stage, who), pause_ms(who, target, distance, gun->range)))
    fire(stage, who, gun, aim, distance);
}

static bool has_left_post(const entity *who, const entity_order *order) {
  return order->kind == ORDER_GUARD && point_map_distance(who->at, order->to) > GUARD_RANGE;
}

static order_progress attack_on_foot(game_stage *stage, entity *who, entity *target) {
  if (target->kind == ENTITY_CAR && target->health <= 0) return ORDER_PASSED;
  if (target == who || target->flags & IS_DEAD ||
      has_left_post(who, &stage_char(stage, who)->next_order))
    return ORDER_ENDED;
  if (!is_ignored(stage, target)) close_in_and_fire(stage, who, target);
  return ORDER_GOES_ON;
}

/* A passenger gets out when a driver would, or if there is none. */
static void pursue(game_stage *stage, entity *who, entity *car, const entity *target) {
  bool has_arrived =
      point_map_distance(car->at, target->at) <= PURSUIT_ENDS && has_stopped(stage, car);
  bool is_chasing = car->order.kind == ORDER_CHASE && car->order.target == target->id;
  if (has_arrived || !stage_occupant(stage, car, DRIVER)) {
    stage_unseat(stage, who);
  } else if (who->seat == DRIVER && !is_chasing) {
    stage_order(stage, car, (entity_order){ORDER_CHASE, .target = target->id});
    stage_car(stage, car)->cruise = PURSUIT_CRUISE;
  }
}

static order_progress attack_by_any_means(game_stage *stage, entity *who, entity *target) {
  if (target->flags & IS_DEAD || is_ignored(stage, target))
    return attack_on_foot(stage, who, target);
  entity *car = stage_car_of(stage, who);
  bool wants_car = !(who->flags & (STAYS_PUT | IS_ATTACHED | IS_FROZEN)) &&
                   point_map_distance(who->at, target->at) > PURSUIT_STARTS;
  if (car)
    pursue(stage, who, car, target);
  else if (wants_car && (car = find_car(stage, who, false)))
    walk_into(stage, who, car, true, RUN_SPEED);
  else
    return attack_on_foot(stage, who, target);
  return ORDER_GOES_ON;
}

/* ---- Guards and threats ---- */

static order_progress attack_guard(game_stage *stage, entity *who, UNUSED entity *target) {
  if (who->order.goes_back || has_left_post(who, &who->order))
    who->order.goes_back = !move_towards(stage, who, who->order.to, RUN_SPEED, 0, false);
  return ORDER_GOES_ON;
}

bool stage_sees(const entity *who, const entity *it) {
  dodo_point way = offset_between(who, it), ahead = heading_direction(who->heading);
  return point_length(way) < SIGHT && way.x * ahead.x + way.y * ahead.y > 0;
}

/* He hears gunfire from any side, and has to see any other threat. */
static entity *nearest_threat(game_stage *stage, const entity *who, uint32_t threats) {
  entity *found = NULL;
  double nearest = THREAT_RANGE * stage->city.threat_range;
  EACH_ENTITY(it, stage, ENTITY_CHAR) {
    bool is_feared = it->type < PED_TYPES && threats >> it->type & 1;
    bool is_heard = threats & THREAT_GUNFIRE && stage_is_shooting(stage, it);
    if (!(is_feared || is_heard) || it == who || it->flags & IS_DEAD) continue;
    double distance = point_length(offset_between(who, it));
    if (!(distance <= nearest) || !(is_heard || stage_sees(who, it))) continue;
    if (is_ignored(stage, it)) continue;
    nearest = distance;
    found = it;
  }
  return found;
}

/* Nobody interrupts a flight, a fight, a trip of the host's, or getting into a car. */
static bool is_free_to_react(game_stage *stage, const entity *who) {
  order_kind kind = who->order.kind;
  if (who->flags & IS_DEAD || who->car != NO_HANDLE) return false;
  if (kind == ORDER_NONE || kind == ORDER_GUARD) return !kind || !who->order.goes_back;
  return who->flags & HEEDS_THREATS && kind != ORDER_TRAVEL && kind < ORDER_FLEE &&
         !is_entering(stage, who);
}

/* He reacts to the nearest threat that he notices. */
static void attack_threats(game_stage *stage, entity *who) {
  char_state *state = stage_char(stage, who);
  if (is_player(stage, who) || !is_free_to_react(stage, who) || has_left_post(who, &who->order))
    return;
  bool attacks = stage_weapon_in_hand(stage, who) || who->order.kind == ORDER_GUARD;
  if (!attacks && who->flags & (STAYS_PUT | IS_ATTACHED)) return;
  const entity *threat = nearest_threat(stage, who, state->threats);
  if (!threat) return;
  state->next_order = who->order;
  who->order = (entity_order){
      attacks ? ORDER_KILL : ORDER_FLEE,
      .is_objective = attacks || (who->order.kind && who->order.is_objective), .is_reaction = true,
      .target = threat->id, .left = THREAT_FLIGHT_SECONDS * RUN_SPEED};
}

/* ---- A frame ---- */

/* `step` carries an order out for a frame. One that has none lasts, unless it `ends_at_once`. An
 * order that `needs_target` ends when that has gone. For one that is `on_foot`, he first takes a
 * frame to get out. */
static const struct {
  order_progress (*step)(game_stage *stage, entity *it, entity *target);
  bool needs_target, on_foot, ends_at_once;
} orders[ORDER_KINDS] = {[ORDER_TRAVEL] = {travel},
                         [ORDER_GO_TO] = {walk_to_point, .on_foot = true},
                         [ORDER_WANDER] = {drive_wander},
                         [ORDER_CHASE] = {walk_after, .needs_target = true, .on_foot = true},
                         [ORDER_WAIT] = {.ends_at_once = true},
                         [ORDER_STAND] = {NULL},
                         [ORDER_DRIVE] = {walk_to_car, .needs_target = true},
                         [ORDER_RIDE] = {walk_to_car, .needs_target = true},
                         [ORDER_STEAL] = {walk_to_steal},
                         [ORDER_LEAVE] = {.on_foot = true, .ends_at_once = true},
                         [ORDER_ROUTE] = {walk_route, .on_foot = true},
                         [ORDER_GUARD] = {attack_guard, .on_foot = true},
                         [ORDER_FLEE] = {walk_away, .on_foot = true},
                         [ORDER_FLEE_FAR] = {walk_away, .on_foot = true},
                         [ORDER_FLEE_ALWAYS] = {walk_away, .needs_target = true, .on_foot = true},
                         [ORDER_KILL] = {attack_on_foot, .needs_target = true, .on_foot = true},
                         [ORDER_KILL_ANY_MEANS] = {attack_by_any_means, .needs_target = true},
                         [ORDER_DESTROY] = {attack_on_foot, .needs_target = true, .on_foot = true}};

/* Once its order is over, any that has waited starts. */
static void carry_out(game_stage *stage, entity *it) {
  order_kind kind = it->order.kind;
  entity *target = stage_entity(stage, it->order.target);
  order_progress progress = orders[kind].ends_at_once ? ORDER_ENDED : ORDER_GOES_ON;
  if (it->order.resumes > stage_frame(stage)) {
    stage_wake_at(stage, it->order.resumes);
    return;
  }
  if (orders[kind].needs_target && !target)
    progress = ORDER_ENDED;
  else if (orders[kind].on_foot && it->car != NO_HANDLE)
    stage_unseat(stage, it);
  else if (orders[kind].step)
    progress = orders[kind].step(stage, it, target);
  if (progress == ORDER_GOES_ON) return;
  entity_order next = {ORDER_NONE};
  if (it->kind == ENTITY_CHAR) next = stage_char(stage, it)->next_order;
  if (progress == ORDER_PASSED && !next.kind) it->flags |= ORDER_DONE;
  stage_cancel_order(stage, it);
  if (next.kind) it->order = next;
}

/* A leader who has no order from a script overrides his follower's, once that one has got in or
 * out. */
static bool is_overridden(game_stage *stage, const entity *who) {
  const entity *leader = stage_find(stage, ENTITY_CHAR, who->leader);
  return leader && leader->order.kind <= ORDER_TRAVEL && !(who->flags & IS_WAITING) &&
         who->order.kind > ORDER_TRAVEL && who->order.kind != ORDER_LEAVE &&
         !is_entering(stage, who) && !who->order.is_reaction;
}

void actors_update(game_stage *stage) {
  EACH_ENTITY(who, stage, ENTITY_CHAR) {
    if (who->order.kind && is_overridden(stage, who)) stage_cancel_order(stage, who);
    if (stage_char(stage, who)->threats) attack_threats(stage, who);
    if (who->order.kind) carry_out(stage, who);
  }
  entity_kind last = stage->has_active_objects ? ENTITY_OBJECT : ENTITY_CAR;
  for (entity_kind kind = ENTITY_CAR; kind <= last; kind++)
    EACH_ENTITY(it, stage, kind) {
      if (it->flags & IS_ROLLING) drive_roll(stage, it);
      if (it->order.kind) carry_out(stage, it);
    }
  EACH_ENTITY(who, stage, ENTITY_CHAR) {
    if (who->flags & IS_ATTACHED) move_with_holder(stage, who);
    if (who->leader != NO_HANDLE) walk_with_leader(stage, who);
  }
}
