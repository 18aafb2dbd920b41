#include "tools/explore/search.h"

enum { LEG_MS = 2000, MAX_LEGS = 120, WORTH_DRIVING = 35, TAIL_GAP = 40 };

/* The steps grow, so a long wait takes few of them and overshoots by little. Long waits are the
 * search's main cost. So one is seldom repeated at a WAIT where it has already been useless to a
 * run with at least as much progress. */
void await_progress(explorer *self, int64_t most_ms, int64_t most_work) {
  enum { SHORT_MS = 3000 };
  int progress = self->run.progress;
  int64_t start = self->work;
  site *at = site_at(&self->map, play_thread(self).place.offset);
  if (most_ms > SHORT_MS && most_ms <= at->vain_ms && progress <= at->vain_progress &&
      !one_in(self, 10))
    most_ms = SHORT_MS / 2;
  for (int64_t ms = 0, step = 100; ms < most_ms && self->work - start < most_work; ms += step) {
    step = ms < 1000 ? 100 : ms < 20000 ? 500 : 2000;
    if (!play_wait(self, step) || self->run.progress != progress) return;
  }
  if (most_ms < at->vain_ms) return;
  at->vain_ms = (int)most_ms;
  if (progress > at->vain_progress) at->vain_progress = progress;
}

/* A sixteenth is written exactly with four decimals, so Lua reads the same number back. */
static dodo_point to_sixteenths(dodo_point p) {
  return (dodo_point){round(p.x * 16) / 16, round(p.y * 16) / 16, round(p.z * 16) / 16};
}

dodo_point part_way(dodo_point from, dodo_point to, double most) {
  double gap = point_distance(from, to);
  return to_sixteenths(gap > most ? point_along(from, point_minus(to, from), most / gap) : to);
}

bool locate(const explorer *self, waypoint *it) {
  dodo_entity found = play_entity(self, it->entity);
  if (found.id != it->entity) return false;
  if (it->entity) it->at = found.position;
  if (it->at.z <= -100) it->at.z = play_player(self).position.z; /* -100 means the ground */
  it->at = to_sixteenths(it->at);
  return fabs(it->at.x) < 1e4 && fabs(it->at.y) < 1e4 && fabs(it->at.z) < 1e4;
}

/* Goes in legs, and aims afresh after each. He gives chase for as long as the gap keeps closing. */
bool approach(explorer *self, waypoint to, double within) {
  for (int leg = 0, lost = 0; leg < MAX_LEGS && lost < 4; leg++) {
    dodo_entity me = play_player(self);
    if (!locate(self, &to)) return false;
    double gap = point_distance(me.position, to.at);
    double reach = (me.car ? CAR_SPEED : FOOT_SPEED) * LEG_MS / 1000.0;
    if (gap <= within) return true;
    double length = within > DOOR_REACH ? gap - within / 2 : gap;
    move go = {MOVE_GO, .to = part_way(me.position, to.at, fmin(length, reach)),
               .is_leg = length > reach};
    if (!play_move(self, go) || !locate(self, &to)) return false;
    double left = point_distance(play_player(self).position, to.at);
    lost += left > (go.is_leg ? gap : gap * 0.9) - 1;
  }
  return false;
}

/* He drives long distances, since a mission's clock may be running. */
bool travel(explorer *self, waypoint to, travel_mode how, double within) {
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

bool go_away(explorer *self, dodo_point from, double distance) {
  static const dodo_point directions[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
  from.z = play_player(self).position.z;
  waypoint to = {0, point_along(from, directions[play_random(self, 4)], distance)};
  return travel(self, to, AS_HE_IS, 1);
}

bool tail(explorer *self, dodo_entity_id id) {
  int progress = self->run.progress;
  waypoint it = {id};
  for (int leg = 0; leg < MAX_LEGS && locate(self, &it); leg++) {
    dodo_point before = it.at;
    await_progress(self, 500, INT32_MAX);
    if (self->run.progress != progress || !locate(self, &it) ||
        point_distance(before, it.at) == 0 || !travel(self, it, AS_HE_IS, TAIL_GAP))
      break;
  }
  return self->run.progress != progress;
}

/* He tries as he is, and takes a car if the entity gets away from him. */
static void close_in(explorer *self, dodo_entity_id id, double within) {
  if (!travel(self, (waypoint){id}, AS_HE_IS, within)) travel(self, (waypoint){id}, BY_CAR, within);
}

bool board(explorer *self, dodo_entity car) {
  if (play_player(self).car == car.id) return true;
  if (car.dead) return false;
  close_in(self, car.id, DOOR_REACH - 2);
  play_move(self, (move){MOVE_LEAVE});
  return play_move(self, (move){MOVE_ENTER, 0, car.kind, car.handle});
}

/* With the weapon in his hand, for scripts that ask which it was. */
bool shoot(explorer *self, dodo_entity it, int most) {
  int shots = 0;
  if (it.kind == DODO_CHAR) travel(self, (waypoint){it.id}, ON_FOOT, 1);
  while (shots < most && dodo_get_entity(self->game, it.id, &it, NULL) && !it.dead &&
         play_move(self, (move){MOVE_SHOOT, 0, it.kind, it.handle}))
    shots++;
  return shots;
}

bool harm(explorer *self, dodo_entity it, double amount) {
  /* In GTA III, someone who is seated can be harmed only through his vehicle. */
  if (it.car && !it.is_player && dodo_game_options(self->game).game == DODO_GTA3)
    dodo_get_entity(self->game, it.car, &it, NULL);
  if (it.dead || dodo_facts_for_play(self->game, it.id).is_proof) return false;
  if (it.is_player && !amount) return play_move(self, (move){MOVE_DIE});
  if (it.kind == DODO_CAR && !amount &&
      point_distance(play_player(self).position, it.position) < DOOR_REACH + 2) {
    if (play_player(self).car == it.id) play_move(self, (move){MOVE_LEAVE});
    go_away(self, it.position, DOOR_REACH + 5); /* out of the blast */
  }
  close_in(self, it.id, WEAPON_REACH - 5);
  if (!it.is_player && one_in(self, 8) && shoot(self, it, amount ? 1 : MAX_SHOTS)) return true;
  int32_t whole = (int32_t)ceil(fmin(amount, 1e6));
  return play_move(self, (move){amount ? MOVE_DAMAGE : MOVE_KILL, whole, it.kind, it.handle});
}

/* He closes in on the ground at first, and climbs only if that gives him no shot. */
void shoot_down(explorer *self, dodo_kind kind) {
  dodo_pose pose;
  for (int leg = 0; leg < MAX_LEGS && dodo_aircraft(self->game, kind, 1, &pose, NULL); leg++) {
    self->work += 2000; /* aiming flies the rocket */
    if (pose.hit || play_move(self, (move){MOVE_ROCKET, (int32_t)kind})) break;
    play_move(self, (move){MOVE_TAKE_CAR, ANY_MODEL});
    dodo_point me = play_player(self).position, to = point_along(pose.position, pose.forward, 80);
    to.z = leg < MAX_LEGS / 4 ? me.z : pose.position.z - 30;
    to = part_way(me, to, CAR_SPEED * LEG_MS / 1000.0);
    if (!play_move(self, (move){MOVE_GO, .to = to, .is_leg = true})) return;
  }
  await_progress(self, 10000, INT32_MAX);
}

bool is_of_sort(const explorer *self, const dodo_entity *it, entity_sort sort, int model) {
  if (it->id <= self->last_setup_entity && sort != PICK_BRIBE) return false;
  if (it->dead && sort != PICK_BLIP && sort != PICK_CAR) return false;
  bool is_car = it->kind == DODO_CAR;
  dodo_play_facts facts = dodo_facts_for_play(self->game, it->id);
  bool is_victim = it->kind <= DODO_CAR && !it->released && !facts.is_proof;
  switch (sort) {
  case PICK_BLIP: return it->kind == DODO_BLIP;
  case PICK_CAR: return is_car;
  case PICK_CAR_TO_DRIVE:
    return is_car && (model == ANY_MODEL ? !it->released : it->model == model);
  case PICK_CAR_TO_BURN: return is_car && is_victim && it->health > BURNING_HEALTH;
  case PICK_VICTIM: return is_victim;
  case PICK_PASSER_BY: return it->kind == DODO_CHAR && it->released;
  default: return it->kind == DODO_PICKUP && facts.is_bribe == (sort == PICK_BRIBE);
  }
}

bool pick_entity(explorer *self, entity_sort sort, int model, dodo_entity *picked) {
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  uint32_t found = 0;
  size_t count = dodo_entities(self->game, ids);
  self->work += (int64_t)count * 2;
  for (size_t i = 0; i < count; i++) {
    dodo_entity it = play_entity(self, ids[i]);
    if (play_prefers(self, is_of_sort(self, &it, sort, model), &found)) *picked = it;
  }
  return found;
}
