/* Grenades, Molotovs and rockets, from the shot to the blast. What is thrown lies at its target
 * until its fuse ends. A rocket is flown by the sky, and only watched from here. */
#include "runtime/world/sky/aim.h"
#include "runtime/world/sky/sky.h"
#include "runtime/world/stage/internal.h"

/* The rocket in this slot of the sky, unless it has gone or another has taken its place. */
static const rocket *find_rocket(const game_world *world, int slot, int64_t deadline) {
  return world->state.deadlines[slot] == deadline ? &world->state.rockets[slot] : NULL;
}

static void remove_rocket(game_world *world, int slot) {
  world->state.deadlines[slot] = 0;
  world->state.rocket_count--;
}

static bool hits_aircraft(game_world *world, const rocket *flying) {
  rocket_target targets[MAX_AIRCRAFT];
  for (size_t i = rocket_targets(world, targets); i-- > 0;)
    if (point_distance(flying->at, targets[i].at) < HIT_RADIUS) return true;
  return false;
}

/* The probe is a rocket that is fired straight up from height 0. */
double projectile_rocket_range(const game_stage *stage) {
  const game_world *world = stage->world;
  rocket probe = rocket_probe(world);
  for (int left = rocket_tests(world); left > 0; left--) rocket_move(world, &probe);
  return probe.at.z;
}

static projectile *unused_projectile(game_stage *stage, dodo_error *error) {
  for (projectile *it = stage->projectiles; it < stage->projectiles + MAX_ROCKETS; it++)
    if (!it->due) return it;
  error_set(error, DODO_ABSENT, "all %d projectile slots are taken", MAX_ROCKETS);
  return NULL;
}

static void drop_projectile(game_stage *stage, projectile *it) {
  it->due = 0;
  stage->projectile_count--;
}

bool stage_projectiles_in_box(game_stage *stage, dodo_point a, dodo_point b, bool remove) {
  bool any = world_rockets_in_box(stage->world, a, b, remove);
  for (projectile *it = stage->projectiles; it < stage->projectiles + MAX_ROCKETS; it++) {
    if (!it->due) continue;
    bool found = it->rocket < 0 && point_in_box(it->at, a, b);
    bool rocket_gone = it->rocket >= 0 && !find_rocket(stage->world, it->rocket, it->due);
    any |= found;
    if ((found && remove) || rocket_gone) drop_projectile(stage, it);
  }
  return any;
}

void projectiles_remove_all(game_stage *stage) {
  dodo_point far = {INFINITY, INFINITY, INFINITY};
  stage_projectiles_in_box(stage, point_times(far, -1), far, true);
}

/* Whether it goes off in this frame, and where. The sky removes a rocket that hits or is spent. */
static bool goes_off(game_stage *stage, const projectile *it, const rocket *flying,
                     dodo_point *at) {
  *at = flying ? flying->at : it->at;
  if (stage_frame(stage) >= it->due) return true;
  if (!flying) return false;
  if (hits_aircraft(stage->world, flying)) return true;
  dodo_point way = point_minus(it->at, flying->at), speed = flying->velocity;
  if (way.x * speed.x + way.y * speed.y + way.z * speed.z > 0) return false;
  *at = it->at; /* it has reached or passed its target */
  remove_rocket(stage->world, it->rocket);
  return true;
}

static void fly(game_stage *stage, projectile *it) {
  const rocket *flying = it->rocket < 0 ? NULL : find_rocket(stage->world, it->rocket, it->due);
  dodo_point at;
  if (it->rocket >= 0 && !flying) {
    drop_projectile(stage, it);
  } else if (goes_off(stage, it, flying, &at)) {
    drop_projectile(stage, it);
    damage_blast(stage, it->kind, at, it->weapon, stage_find(stage, ENTITY_CHAR, it->shooter));
  } else {
    stage_wake_at(stage, flying ? stage_frame(stage) : it->due);
  }
}

void projectiles_update(game_stage *stage) {
  for (int i = 0; stage->projectile_count && i < MAX_ROCKETS; i++)
    if (stage->projectiles[i].due) fly(stage, &stage->projectiles[i]);
}

/* The sky decides whether a rocket hits an aircraft, so such a rocket is given a target point that
 * it never reaches. */
static bool launch_rocket(game_stage *stage, const entity *who, shot_target target, projectile *it,
                          dodo_error *error) {
  dodo_point direction = point_unit(point_minus(target.at, who->at));
  int64_t ms;
  size_t slot;
  if (target.index &&
      !aim_at(stage->world, target.aircraft, target.index, who->at, &direction, &ms, error))
    return false;
  if (!rocket_prepare(stage->world, &slot, error) ||
      !world_fire_rocket(stage->world, who->at, direction, error))
    return false;
  if (target.index) it->at = point_along(who->at, direction, MAX_COORDINATE);
  it->rocket = (int16_t)slot;
  it->due = stage_frame(stage) + rocket_tests(stage->world);
  return true;
}

bool projectile_launch(game_stage *stage, const entity *who, const weapon_stats *gun,
                       shot_target target, dodo_error *error) {
  bool molotov = gun->attack == ATTACK_MOLOTOV, is_rocket = gun->attack == ATTACK_ROCKET;
  projectile *place = unused_projectile(stage, error);
  projectile it = {.at = target.at,
                   .due = frame_after(stage, molotov ? MOLOTOV_MS : GRENADE_MS),
                   .shooter = who->handle,
                   .weapon = (int16_t)gun->type,
                   .rocket = -1,
                   .kind = is_rocket ? BLAST_ROCKET
                           : molotov ? BLAST_MOLOTOV
                                     : BLAST_GRENADE};
  if (!place || (is_rocket && !launch_rocket(stage, who, target, &it, error))) return false;
  *place = it;
  stage->projectile_count++;
  return true;
}
