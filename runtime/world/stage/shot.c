/* A shot: whether a char can fire it, whether it reaches, and what it does to its target. What is
 * thrown lies at its target until its fuse ends. A rocket is flown by the sky, and only watched
 * from here. */
#include "runtime/world/stage/rules.h"

enum { SNIPER_RANGE = 400 }; /* the player's, whatever weapon.dat says */

/* ---- Projectiles ---- */

bool stage_projectiles_in_box(game_stage *stage, dodo_point a, dodo_point b, bool remove) {
  bool any = world_rockets_in_box(stage->world, a, b, remove);
  for (projectile *it = stage->projectiles; it < stage->projectiles + stage->projectiles_end;
       it++) {
    if (it->due && it->rocket >= 0) {
      if (stage->world->state.rockets[it->rocket].deadline != it->due) it->due = 0;
    } else if (it->due && point_in_box(it->at, a, b)) {
      any = true;
      if (remove) it->due = 0;
    }
  }
  return any;
}

void projectiles_remove_all(game_stage *stage) {
  dodo_point far = {INFINITY, INFINITY, INFINITY};
  stage_projectiles_in_box(stage, point_times(far, -1), far, true);
}

/* Whether a rocket goes off early, and where. The sky removes one that hits an aircraft. */
static bool strikes(game_stage *stage, const projectile *it, sky_rocket *shot, dodo_point *at) {
  if (world_rocket_would_hit(stage->world, *at)) return true;
  dodo_point way = point_minus(it->at, *at), velocity = shot->velocity;
  if (way.x * velocity.x + way.y * velocity.y + way.z * velocity.z > 0) return false;
  *at = it->at; /* it has reached or passed its target */
  world_remove_rocket(stage->world, shot);
  return true;
}

void projectiles_update(game_stage *stage) {
  for (projectile *it = stage->projectiles; it < stage->projectiles + stage->projectiles_end;
       it++) {
    bool flies = it->rocket >= 0;
    sky_rocket *shot = flies ? &stage->world->state.rockets[it->rocket] : NULL;
    if (flies && shot->deadline != it->due) it->due = 0; /* the sky has removed it */
    if (!it->due) continue;
    dodo_point at = flies ? shot->at : it->at;
    if (stage_frame(stage) < it->due && !(flies && strikes(stage, it, shot, &at))) {
      stage_wake_at(stage, flies ? stage_frame(stage) : it->due);
      continue;
    }
    it->due = 0;
    const entity *shooter = stage_find(stage, ENTITY_CHAR, it->shooter);
    damage_blast(stage, it->kind, at,
                 (harm){shooter, it->weapon, .spares_player = it->spares_player});
  }
}

/* The sky decides whether a rocket hits an aircraft, so such a rocket is given a target point that
 * it never reaches. */
static bool launch_rocket(game_stage *stage, const entity *who, shot_target target, projectile *it,
                          dodo_error *error) {
  dodo_point direction = point_unit(point_minus(target.at, who->at));
  int64_t ms;
  if (target.index &&
      !aim_at(stage->world, target.aircraft, target.index, who->at, &direction, &ms, error))
    return false;
  const sky_rocket *shot = world_fire_rocket(stage->world, who->at, direction, error);
  if (!shot) return false;
  it->due = shot->deadline;
  if (target.index) it->at = point_along(who->at, direction, MAX_COORDINATE);
  it->rocket = (int16_t)(shot - stage->world->state.rockets);
  it->kind = BLAST_ROCKET;
  return true;
}

/* Throws a grenade or a Molotov, or fires a rocket, at `target.at`. */
static bool launch(game_stage *stage, attack_kind attack, shot_target target, harm by,
                   dodo_error *error) {
  int place = 0;
  while (place < MAX_ROCKETS && stage->projectiles[place].due) place++;
  if (place == MAX_ROCKETS)
    return FAIL(error, DODO_ABSENT, "all %d projectile slots are taken", MAX_ROCKETS);
  bool is_molotov = attack == ATTACK_MOLOTOV;
  projectile it = {.at = target.at,
                   .due = frame_after(stage, is_molotov ? MOLOTOV_MS : GRENADE_MS),
                   .shooter = by.attacker->handle,
                   .weapon = (int16_t)by.weapon,
                   .rocket = -1,
                   .kind = is_molotov ? BLAST_MOLOTOV : BLAST_GRENADE,
                   .spares_player = by.spares_player};
  if (attack == ATTACK_ROCKET && !launch_rocket(stage, by.attacker, target, &it, error))
    return false;
  stage->projectiles[place] = it;
  if (place == stage->projectiles_end) stage->projectiles_end++;
  return true;
}

/* ---- Firing ---- */

bool stage_is_loaded(game_stage *stage, const entity *who, const weapon_stats *gun,
                     dodo_error *error) {
  const inventory *held = stage_inventory(stage, who);
  if (who->flags & IS_DEAD)
    return FAIL(error, DODO_ABSENT, "%s is dead", stage_name(stage, who).text);
  if (!gun->attack)
    return FAIL(error, DODO_ABSENT, "dodo does not simulate what the %s does", gun->name);
  if (gun->attack != ATTACK_MELEE && held->slots[held->current].total <= 0)
    return FAIL(error, DODO_ABSENT, "the %s has no ammunition", gun->name);
  if (gun->attack != ATTACK_MELEE && gun->clip <= 0)
    return FAIL(error, DODO_ABSENT, "the %s has no ammunition in its clip, whose size is %d",
                gun->name, gun->clip);
  return true;
}

double stage_weapon_range(game_stage *stage, const entity *who, const weapon_stats *gun) {
  if (gun->attack == ATTACK_ROCKET) return world_rocket_range(stage->world);
  return gun->is_sniper && is_player(stage, who) ? SNIPER_RANGE : gun->range;
}

double stage_shot_distance(const entity *who, const weapon_stats *gun, const entity *it) {
  return gun->attack == ATTACK_ROCKET ? point_distance(who->at, it->at)
                                      : point_length(offset_between(who, it));
}

/* A rocket may be fired towards any point, and its aim at an aircraft is worked out in full. */
static bool in_range(game_stage *stage, const entity *who, const weapon_stats *gun,
                     shot_target target, dodo_error *error) {
  if (gun->attack == ATTACK_ROCKET && !target.it) return true;
  double range = stage_weapon_range(stage, who, gun);
  double distance =
      target.it ? stage_shot_distance(who, gun, target.it) : point_distance(who->at, target.at);
  if (distance <= range) return true;
  return FAIL(error, DODO_ABSENT,
              "the target is out of range: it is %s away, and the %s reaches %s",
              number_fixed(distance, 1).text, gun->name, number_fixed(range, 1).text);
}

/* Some guns do not hurt chars of the shooter's ped type; in Vice City, only police and gangs. */
static bool is_spared(const game_stage *stage, const entity *who, const entity *it) {
  bool in_group = who->type >= PED_TYPE_POLICE && who->type <= LAST_GANG_TYPE;
  return it->kind == ENTITY_CHAR && it->type == who->type && (in_group || !is_vc(stage));
}

/* Only Vice City's bullets reach an occupant; anything else hits his vehicle. */
entity *stage_struck(game_stage *stage, const weapon_stats *gun, entity *it) {
  bool reaches = is_vc(stage) && gun->attack == ATTACK_BULLET && !(it->flags & SHIELDED_SEATED);
  return reaches ? it : stage_carrier(stage, it);
}

static void hit_target(game_stage *stage, const weapon_stats *gun, entity *it, harm by) {
  if (it->kind > ENTITY_CAR || (gun->spares_own && is_spared(stage, by.attacker, it))) return;
  if (gun->attack == ATTACK_FLAME) {
    damage_ignite(stage, it, by);
    return;
  }
  bool is_car = it->kind == ENTITY_CAR;
  by.proof = gun->attack == ATTACK_MELEE ? PROOF_MELEE : gun->pierces && !is_car ? 0 : PROOF_BULLET;
  for (int left = is_car ? gun->car_pellets : gun->char_pellets; left > 0; left--)
    damage_hit(stage, it, gun->damage, by);
}

bool stage_shoot(game_stage *stage, entity *who, shot_target target, dodo_error *error) {
  dodo_pose pose;
  const weapon_stats *gun = stage_weapon(stage, stage_weapon_in_hand(stage, who), error);
  if (!gun || !stage_is_loaded(stage, who, gun, error) ||
      (target.index && !world_aircraft(stage->world, target.aircraft, target.index, &pose, error)))
    return false;
  if (stage_frames_to_shot(stage, who))
    return FAIL(error, DODO_ABSENT, "the %s is not ready", gun->name);
  target.at = target.it ? target.it->at : target.index ? pose.position : target.at;
  bool is_projectile = gun->attack >= ATTACK_MOLOTOV;
  harm by = {who, gun->type,
             .spares_player = target.is_ordered && !stage->options->enemy_fire_hits};
  if (!in_range(stage, who, gun, target, error) ||
      (is_projectile && !launch(stage, gun->attack, target, by, error)))
    return false;
  inventory_spend_round(stage, who, gun);
  stage_emit(stage, DODO_EVENT_SHOT, who, target.it, gun->type);
  if (target.it && !is_projectile && !target.misses)
    hit_target(stage, gun, stage_struck(stage, gun, target.it), by);
  return true;
}
