/* How chars fight under orders, guard a spot, and react to threats. Nothing here is random: bursts
 * and pauses have fixed lengths, and the chances of a hit add up until they make one. */
#include "runtime/world/stage/internal.h"

#define FIST_DISTANCE 1.3
#define MARGIN 1e-4 /* what rounding may add to a distance, or take from a sum */

enum { BURST_MS = 1250, NEAR_PAUSE_MS = 300, FAR_PAUSE_MS = 2250, VEHICLE_PAUSE_MS = 3500 };
enum { LEAST_TO_VEHICLE = 3, NEAR_TO_DESTROY = 10 };
enum {
  PURSUIT_CRUISE = 36 /* 30 a second */,
  PURSUIT_ENDS = 20,
  PURSUIT_STARTS = 30,
  CAR_SEARCH = 25
};
enum { GUARD_RANGE = 10, THREAT_RANGE = 30, SIGHT = 40, THREAT_GUNFIRE = 1 << 20 };
enum { THREAT_FLIGHT_SECONDS = 10 };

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

order_progress attack_on_foot(game_stage *stage, entity *who, entity *target) {
  if (target->kind == ENTITY_CAR && target->health <= 0) return ORDER_PASSED;
  if (target == who || target->flags & IS_DEAD ||
      has_left_post(who, &stage_char(stage, who)->next_order))
    return ORDER_ENDED;
  if (!is_player(stage, target) || !is_player_ignored(stage)) close_in_and_fire(stage, who, target);
  return ORDER_GOES_ON;
}

/* His last vehicle if he can still take it, or else the nearest that he can. */
static entity *find_pursuit_car(game_stage *stage, const entity *who) {
  entity *found = NULL;
  double nearest = CAR_SEARCH;
  EACH_ENTITY(car, stage, ENTITY_CAR) {
    bool is_last = car->handle == stage_char(stage, who)->last_car;
    double distance = is_last ? 0 : point_map_distance(who->at, car->at);
    if (distance > nearest || car->flags & IS_DEAD || stage_is_locked(stage, car, who) ||
        stage_occupant(stage, car, DRIVER))
      continue;
    nearest = distance;
    found = car;
  }
  return found;
}

/* A passenger gets out when a driver would, or if there is none. */
static void pursue(game_stage *stage, entity *who, entity *car, const entity *target) {
  bool has_arrived =
      point_map_distance(car->at, target->at) <= PURSUIT_ENDS && has_stopped(stage, car);
  bool is_chasing = car->order.kind == ORDER_CHASE && refers_to(car->order.target, target);
  if (has_arrived || !stage_occupant(stage, car, DRIVER)) {
    stage_unseat(stage, who);
  } else if (who->seat == DRIVER && !is_chasing) {
    stage_order(stage, car, (entity_order){ORDER_CHASE, .target = ref_to(target)});
    stage_set_cruise(stage, car, PURSUIT_CRUISE);
  }
}

order_progress attack_by_any_means(game_stage *stage, entity *who, entity *target) {
  if (target->flags & IS_DEAD || (is_player(stage, target) && is_player_ignored(stage)))
    return attack_on_foot(stage, who, target);
  entity *car = stage_car_of(stage, who);
  bool wants_car = !(who->flags & (STAYS_PUT | IS_ATTACHED | IS_FROZEN)) &&
                   point_map_distance(who->at, target->at) > PURSUIT_STARTS;
  if (car)
    pursue(stage, who, car, target);
  else if (wants_car && (car = find_pursuit_car(stage, who)))
    walk_into(stage, who, car, true, RUN_SPEED);
  else
    return attack_on_foot(stage, who, target);
  return ORDER_GOES_ON;
}

/* ---- Guards and threats ---- */

order_progress attack_guard(game_stage *stage, entity *who, entity *target) {
  (void)target;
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
    if (is_player(stage, it) && is_player_ignored(stage)) continue;
    nearest = distance;
    found = it;
  }
  return found;
}

/* Nobody interrupts a flight, a fight, a trip of the host's, or getting into a car. */
static bool is_free_to_react(const entity *who) {
  order_kind kind = who->order.kind;
  if (who->flags & IS_DEAD || who->car != NO_HANDLE) return false;
  if (kind == ORDER_NONE || kind == ORDER_GUARD) return !kind || !who->order.goes_back;
  return who->flags & HEEDS_THREATS && kind != ORDER_TRAVEL && kind < ORDER_FLEE &&
         !is_entering(who);
}

void attack_threats(game_stage *stage, entity *who) {
  char_state *state = stage_char(stage, who);
  if (is_player(stage, who) || !is_free_to_react(who) || has_left_post(who, &who->order)) return;
  bool attacks = stage_weapon_in_hand(stage, who) || who->order.kind == ORDER_GUARD;
  if (!attacks && who->flags & (STAYS_PUT | IS_ATTACHED)) return;
  const entity *threat = nearest_threat(stage, who, state->threats);
  if (!threat) return;
  state->next_order = who->order;
  who->order = (entity_order){
      attacks ? ORDER_KILL : ORDER_FLEE,
      .is_objective = attacks || (who->order.kind && who->order.is_objective), .is_reaction = true,
      .target = ref_to(threat), .left = THREAT_FLIGHT_SECONDS * RUN_SPEED};
}
