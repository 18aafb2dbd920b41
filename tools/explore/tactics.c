#include "tools/explore/tactics.h"

enum { LEG_MS = 2000, MAX_LEGS = 120, WORTH_DRIVING = 35, TAIL_GAP = 40 };

void begin_goal(play *self, const char *words) {
  self->goal = (goal){self->goal.number + 1, .words = words};
}

/* The waits grow, so a long one takes few steps and overshoots by little. Long waits cost most of
 * the search, so they become rarer at a WAIT where as long a one has been in vain, in a run that
 * had come as far. */
void await_progress(play *self, int64_t most_ms, int64_t most_work) {
  enum { SHORT_MS = 3000 };
  int progress = self->run.progress;
  int64_t start = self->work;
  site *at = &self->map.sites[map_site_at(&self->map, play_place(self))];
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

bool locate(const play *self, destination *it) {
  dodo_entity found;
  if (it->entity && !dodo_get_entity(self->game, it->entity, &found, NULL)) return false;
  if (it->entity) it->at = found.position;
  if (it->at.z <= -100)
    it->at.z = play_player(self).position.z; /* scripts write this for the ground */
  it->at = to_sixteenths(it->at);
  return fabs(it->at.x) < 1e4 && fabs(it->at.y) < 1e4 && fabs(it->at.z) < 1e4;
}

/* Goes in legs, and aims afresh after each. He gives chase for as long as the gap keeps closing. */
bool approach(play *self, destination to, double within) {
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
bool travel(play *self, destination to, travel_mode how, double within) {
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

bool go_away(play *self, dodo_point from, double distance) {
  static const dodo_point directions[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
  from.z = play_player(self).position.z;
  return travel(self,
                (destination){0, point_along(from, directions[play_random(self, 4)], distance)},
                AS_HE_IS, 1);
}

bool tail(play *self, dodo_entity_id id) {
  int progress = self->run.progress;
  destination it = {id};
  for (int leg = 0; leg < MAX_LEGS && locate(self, &it); leg++) {
    dodo_point before = it.at;
    await_progress(self, 500, INT32_MAX);
    if (self->run.progress != progress || !locate(self, &it) ||
        point_distance(before, it.at) == 0 || !travel(self, it, AS_HE_IS, TAIL_GAP))
      break;
  }
  return self->run.progress != progress;
}

static entity_name name_of(const dodo_entity *it) {
  return (entity_name){it->kind, it->handle};
}

bool board(play *self, const dodo_entity *car) {
  if (play_player(self).car == car->id) return true;
  if (car->dead) return false;
  destination door = {car->id};
  if (!travel(self, door, AS_HE_IS, DOOR_REACH - 2)) travel(self, door, BY_CAR, DOOR_REACH - 2);
  play_move(self, (move){MOVE_LEAVE});
  return play_move(self, (move){MOVE_ENTER, .subject = name_of(car)});
}

/* With the weapon in his hand, for scripts that ask which it was. */
bool shoot(play *self, const dodo_entity *it, int most) {
  dodo_entity now;
  int shots = 0;
  if (it->kind == DODO_CHAR) travel(self, (destination){it->id}, ON_FOOT, 1);
  while (shots < most && dodo_get_entity(self->game, it->id, &now, NULL) && !now.dead &&
         play_move(self, (move){MOVE_SHOOT, .subject = name_of(it)}))
    shots++;
  return shots;
}

bool harm(play *self, const dodo_entity *it, double amount) {
  dodo_entity car;
  if (!it->is_player && dodo_game_options(self->game).game == DODO_GTA3 &&
      dodo_get_entity(self->game, it->car, &car, NULL))
    it = &car;
  if (it->dead || facts_about(self, it).is_proof) return false;
  if (it->is_player && !amount) return play_move(self, (move){MOVE_DIE});
  if (it->kind == DODO_CAR && !amount &&
      point_distance(play_player(self).position, it->position) < DOOR_REACH + 2) {
    if (play_player(self).car == it->id) play_move(self, (move){MOVE_LEAVE});
    go_away(self, it->position, DOOR_REACH + 5);
  }
  if (!travel(self, (destination){it->id}, AS_HE_IS, WEAPON_REACH - 5))
    travel(self, (destination){it->id}, BY_CAR, WEAPON_REACH - 5);
  if (!it->is_player && one_in(self, 8) && shoot(self, it, amount ? 1 : MAX_SHOTS)) return true;
  int32_t whole = (int32_t)ceil(fmin(amount, 1e6));
  return play_move(self, (move){amount ? MOVE_DAMAGE : MOVE_KILL, whole, name_of(it)});
}

/* He closes in on the ground at first, and climbs only if that gives him no shot. */
void shoot_down(play *self, dodo_kind kind) {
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

bool can_be_harmed(const play *self, const dodo_entity *it, int unused) {
  (void)unused;
  return it->kind <= DODO_CAR && !it->dead && !it->released && !facts_about(self, it).is_proof;
}

bool pick_entity(play *self, entity_test *suits, int detail, dodo_entity *picked) {
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  uint32_t found = 0;
  dodo_entity it;
  size_t count = dodo_entities(self->game, ids);
  self->work += (int64_t)count * 2;
  for (size_t i = 0; i < count; i++)
    if (dodo_get_entity(self->game, ids[i], &it, NULL) &&
        (ids[i] > self->last_setup_entity ||
         (it.kind == DODO_PICKUP && facts_about(self, &it).is_bribe)) &&
        suits(self, &it, detail) && one_in(self, ++found))
      *picked = it;
  return found;
}
