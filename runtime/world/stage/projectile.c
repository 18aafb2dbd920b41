/* Grenades, Molotovs and rockets, from the shot to the blast. What is thrown lies at its target
 * until its fuse ends. A rocket is flown by the sky, and only watched from here. */
#include "runtime/world/sky/aim.h"
#include "runtime/world/stage/internal.h"

/* Where its rocket is, and how it moves. False for what is thrown, or if the rocket has gone. */
static bool find_rocket(const game_stage *stage, const projectile *it, dodo_point *at,
                        dodo_point *velocity) {
  return it->rocket >= 0 && world_find_rocket(stage->world, it->rocket, it->due, at, velocity);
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
    dodo_point at, velocity;
    bool rocket_gone = it->rocket >= 0 && !find_rocket(stage, it, &at, &velocity);
    any |= found;
    if ((found && remove) || rocket_gone) drop_projectile(stage, it);
  }
  return any;
}

void projectiles_remove_all(game_stage *stage) {
  dodo_point far = {INFINITY, INFINITY, INFINITY};
  stage_projectiles_in_box(stage, point_times(far, -1), far, true);
}

/* Whether a rocket goes off early, and where. The sky removes one that hits an aircraft. */
static bool strikes(game_stage *stage, const projectile *it, dodo_point *at, dodo_point velocity) {
  if (world_rocket_would_hit(stage->world, *at)) return true;
  dodo_point way = point_minus(it->at, *at);
  if (way.x * velocity.x + way.y * velocity.y + way.z * velocity.z > 0) return false;
  *at = it->at; /* it has reached or passed its target */
  world_remove_rocket(stage->world, it->rocket);
  return true;
}

static void fly(game_stage *stage, projectile *it) {
  dodo_point at = it->at, velocity;
  bool flies = find_rocket(stage, it, &at, &velocity);
  if (it->rocket >= 0 && !flies) {
    drop_projectile(stage, it);
  } else if (stage_frame(stage) >= it->due || (flies && strikes(stage, it, &at, velocity))) {
    drop_projectile(stage, it);
    const entity *shooter = stage_find(stage, ENTITY_CHAR, it->shooter);
    damage_blast(stage, it->kind, at,
                 (harm){shooter, it->weapon, .spares_player = it->spares_player});
  } else {
    stage_wake_at(stage, flies ? stage_frame(stage) : it->due);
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
  int slot;
  if (target.index &&
      !aim_at(stage->world, target.aircraft, target.index, who->at, &direction, &ms, error))
    return false;
  if (!world_launch_rocket(stage->world, who->at, direction, &slot, &it->due, error)) return false;
  if (target.index) it->at = point_along(who->at, direction, MAX_COORDINATE);
  it->rocket = (int16_t)slot;
  return true;
}

bool projectile_launch(game_stage *stage, const weapon_stats *gun, shot_target target, harm by,
                       dodo_error *error) {
  const entity *who = by.attacker;
  bool molotov = gun->attack == ATTACK_MOLOTOV, is_rocket = gun->attack == ATTACK_ROCKET;
  projectile *place = unused_projectile(stage, error);
  projectile it = {.at = target.at,
                   .due = frame_after(stage, molotov ? MOLOTOV_MS : GRENADE_MS),
                   .shooter = who->handle,
                   .weapon = (int16_t)gun->type,
                   .rocket = -1,
                   .spares_player = by.spares_player,
                   .kind = is_rocket ? BLAST_ROCKET
                           : molotov ? BLAST_MOLOTOV
                                     : BLAST_GRENADE};
  if (!place || (is_rocket && !launch_rocket(stage, who, target, &it, error))) return false;
  *place = it;
  stage->projectile_count++;
  return true;
}
