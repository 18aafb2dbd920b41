/* One shot: whether a char can fire it, whether it reaches, and what it does to its target. */
#include "runtime/base/number.h"
#include "runtime/world/stage/internal.h"

enum { SNIPER_RANGE = 400 };  /* the player's, whatever weapon.dat says */
enum { LAST_GANG_TYPE = 15 }; /* the gangs' ped types follow that of the police */

static bool can_fire(game_stage *stage, const entity *who, const weapon_stats *gun,
                     dodo_error *error) {
  const inventory *held = stage_inventory(stage, who);
  if (who->flags & IS_DEAD) return FAIL(error, DODO_ABSENT, "char %d is dead", who->handle);
  if (!gun->attack)
    return FAIL(error, DODO_ABSENT, "dodo does not simulate what the %s does", gun->name);
  if (gun->attack != ATTACK_MELEE && held->slots[held->current].total <= 0)
    return FAIL(error, DODO_ABSENT, "the %s has no ammunition", gun->name);
  if (gun->attack != ATTACK_MELEE && gun->clip <= 0)
    return FAIL(error, DODO_ABSENT, "the %s has no ammunition in its clip, whose size is %d",
                gun->name, gun->clip);
  if (stage_frames_to_shot(stage, who))
    return FAIL(error, DODO_ABSENT, "the %s is not ready", gun->name);
  return true;
}

/* A rocket may be fired towards any point, and its aim at an aircraft is worked out in full. */
static bool in_range(game_stage *stage, const entity *who, const weapon_stats *gun,
                     shot_target target, dodo_error *error) {
  bool is_rocket = gun->attack == ATTACK_ROCKET;
  if (is_rocket && !target.it) return true;
  double range = is_rocket                                 ? projectile_rocket_range(stage)
                 : gun->is_sniper && is_player(stage, who) ? SNIPER_RANGE
                                                           : gun->range;
  double distance = target.it && !is_rocket ? point_length(offset_between(who, target.it))
                                            : point_distance(who->at, target.at);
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
static void hit_target(game_stage *stage, const entity *who, const weapon_stats *gun, entity *it) {
  if (it->car != NO_HANDLE && !(is_vc(stage) && gun->attack == ATTACK_BULLET))
    it = stage_car_of(stage, it);
  if (it->kind > ENTITY_CAR || (gun->spares_own && is_spared(stage, who, it))) return;
  if (gun->attack == ATTACK_FLAME) {
    damage_ignite(stage, it, gun->type, who);
    return;
  }
  bool is_car = it->kind == ENTITY_CAR;
  unsigned proof = gun->attack == ATTACK_MELEE ? PROOF_MELEE
                   : gun->pierces && !is_car   ? 0
                                               : PROOF_BULLET;
  for (int left = is_car ? gun->car_pellets : gun->char_pellets; left > 0; left--)
    damage_hit(stage, it, gun->damage, proof, gun->type, who);
}

bool stage_shoot(game_stage *stage, entity *who, shot_target target, dodo_error *error) {
  weapon_stats gun;
  dodo_pose pose;
  if (!stage_weapon_stats(stage, stage_weapon_in_hand(stage, who), &gun, error) ||
      !can_fire(stage, who, &gun, error) ||
      (target.index && !world_aircraft(stage->world, target.aircraft, target.index, &pose, error)))
    return false;
  target.at = target.it ? target.it->at : target.index ? pose.position : target.at;
  bool is_projectile = gun.attack >= ATTACK_MOLOTOV;
  if (!in_range(stage, who, &gun, target, error) ||
      (is_projectile && !projectile_launch(stage, who, &gun, target, error)))
    return false;
  inventory_spend_round(stage, who, &gun);
  stage_emit(stage, DODO_EVENT_SHOT, who, target.it, gun.type);
  if (target.it && !is_projectile) hit_target(stage, who, &gun, target.it);
  return true;
}
