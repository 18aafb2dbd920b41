/* Garages: their doors, and the kinds that take, keep or respray a car. Centres are tested. */
#include "runtime/world/stage/rules.h"

enum { DOOR_MS = 1500, WORK_MS = 2000 };
enum { TAKING_OPENS = 8, KEEPING_OPENS = 17, CLEAR_OF_DOOR = 2 }; /* distances from the floor */

/* A door that turns back has only as far to go as it has come. */
void garage_move_door(game_stage *stage, garage *it, bool opens) {
  if (it->opens == opens) return;
  int64_t frames_left = it->door_settles - stage_frame(stage);
  it->opens = opens;
  it->door_settles = frame_after(stage, DOOR_MS) - (frames_left > 0 ? frames_left : 0);
  stage_wake(stage);
}

/* How far a point is from the floor on the map; 0 above or below it. */
static double distance_outside(const garage *it, dodo_point at) {
  dodo_point way = point_minus(at, it->corner);
  double squares = 0;
  for (const dodo_point *side = it->sides; side < it->sides + 2; side++) {
    dodo_point unit = point_unit(*side);
    double along = way.x * unit.x + way.y * unit.y;
    double beyond = fmax(0, fmax(-along, along - point_length(*side)));
    squares += beyond * beyond;
  }
  return sqrt(squares);
}

bool garage_contains(const garage *it, const entity *thing) {
  bool is_level =
      thing->flags & ANY_HEIGHT || (thing->at.z - it->corner.z) * (thing->at.z - it->roof) <= 0;
  return is_level && distance_outside(it, thing->at) < 1e-6;
}

/* Whether it has been shut for 2 s, in which case it opens again. */
static bool has_done_work(game_stage *stage, garage *it) {
  int64_t done = it->door_settles + frame_after(stage, WORK_MS) - stage_frame(stage);
  if (stage_frame(stage) < done) {
    stage_wake_at(stage, done);
    return false;
  }
  garage_move_door(stage, it, true);
  return true;
}

/* ---- Mission garages ---- */

static bool is_parked(game_stage *stage, const garage *it, const entity *car) {
  const entity *player = stage_player(stage);
  if (!car || car->flags & IS_DEAD || !garage_contains(it, car)) return false;
  if (it->kind != GARAGE_TAKES_CAR) return player->car == car->handle && has_stopped(stage, car);
  return player->car == NO_HANDLE && distance_outside(it, player->at) >= CLEAR_OF_DOOR;
}

static void receive_car(game_stage *stage, garage *it, entity *car) {
  it->has_car = true;
  it->target = NO_HANDLE;
  if (it->kind == GARAGE_KEEPS_CAR) it->state = GARAGE_WORKING;
  if (it->kind != GARAGE_TAKES_CAR) return;
  EACH_ENTITY(who, stage, ENTITY_CHAR)
    if (who->car == car->handle) stage_remove(stage, who, GONE_IN_GARAGE);
  stage_remove(stage, car, GONE_IN_GARAGE);
}

static void run_mission_garage(game_stage *stage, garage *it) {
  const entity *player = stage_player(stage);
  entity *car = stage_find(stage, ENTITY_CAR, it->target);
  int reach = it->kind == GARAGE_TAKES_CAR ? TAKING_OPENS : KEEPING_OPENS;
  if (it->state == GARAGE_WORKING) {
    if (!has_done_work(stage, it)) return;
    it->state = GARAGE_IDLE;
    it->has_car = false;
  } else if (it->state == GARAGE_SHUTTING) {
    /* He may have driven the car out, or be in one that would be deleted. */
    bool takes_player = it->kind == GARAGE_TAKES_CAR && player->car == it->target;
    it->state = GARAGE_IDLE;
    if (car && !it->opens && garage_contains(it, car) && !takes_player) receive_car(stage, it, car);
    stage_wake(stage);
  } else if (it->opens && is_parked(stage, it, car)) {
    garage_move_door(stage, it, false);
    it->state = GARAGE_SHUTTING;
  } else if (car && player->car == it->target && distance_outside(it, car->at) <= reach) {
    garage_move_door(stage, it, true);
  }
}

/* ---- Resprays ---- */

static void respray(game_stage *stage, garage *it, entity *car, int fee) {
  stage_put_out(stage, car);
  stage_set_health(stage, car, 1000);
  for (int i = 0; i < 2 && !(car->flags & KEEPS_COLOURS); i++) car->extra.colours[i]++;
  stage->player.money = stage->player.money > fee ? stage->player.money - fee : 0;
  stage->player.wanted = 0;
  it->has_resprayed = true;
}

static void run_respray(game_stage *stage, garage *it) {
  entity *car = stage_car_of(stage, stage_player(stage));
  bool is_inside = car && !(car->flags & IS_DEAD) && garage_contains(it, car);
  int fee = stage->city.free_resprays ? 0 : FACT(stage, respray_fee);
  if (it->state == GARAGE_WORKING) {
    if (!has_done_work(stage, it)) return;
    if (is_inside) respray(stage, it, car, fee);
    it->state = GARAGE_SERVED;
  } else if (!is_inside) {
    it->state = GARAGE_IDLE;
  } else if (it->state == GARAGE_IDLE && it->opens && has_stopped(stage, car)) {
    stage_wake(stage); /* if he cannot pay now, he may in any later frame */
    if (fee && stage->player.money < fee) return;
    garage_move_door(stage, it, false);
    it->state = GARAGE_WORKING;
  }
}

/* A garage does nothing while its door moves. */
void garages_update(game_stage *stage) {
  for (garage *it = stage->garages; it < stage->garages + stage->garage_count; it++) {
    bool keeps = !is_vc(stage) && (it->kind == GARAGE_KEEPS_CAR || it->kind == GARAGE_KEEPS_SHUT);
    if (it->is_off) continue;
    if (it->door_settles > stage_frame(stage))
      stage_wake_at(stage, it->door_settles);
    else if (it->kind == GARAGE_RESPRAY)
      run_respray(stage, it);
    else if ((it->kind == GARAGE_TAKES_CAR || keeps) && (it->state || it->target != NO_HANDLE))
      run_mission_garage(stage, it);
  }
}
