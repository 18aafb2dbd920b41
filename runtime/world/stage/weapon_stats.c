#include "runtime/world/stage/weapon_stats.h"

#include <math.h>

enum { FIRE_MELEE, FIRE_INSTANT_HIT, FIRE_PROJECTILE, FIRE_AREA_EFFECT };

static const struct {
  uint8_t radius;
  uint16_t live_ms;
  bool quick;
} blasts[BLAST_KINDS] = {[BLAST_GRENADE] = {9, 750},       [BLAST_MOLOTOV] = {0, 3000},
                         [BLAST_ROCKET] = {10, 750, true}, [BLAST_CAR] = {9, 4250},
                         [BLAST_CAR_QUICK] = {9, 4250},    [BLAST_BOAT] = {9, 4250},
                         [BLAST_HELI] = {6, 750},          [BLAST_BIG_HELI] = {12, 750},
                         [BLAST_MINE] = {10, 750, true},   [BLAST_BARREL] = {7, 750, true},
                         [BLAST_TANK] = {10, 750, true},   [BLAST_HELI_BOMB] = {8, 750}};

blast_kind blast_of_number(dodo_edition game, int32_t number) {
  int64_t kind = number;
  if (game != DODO_VC && number >= BLAST_BOAT) kind += number == BLAST_BOAT ? 1 : 2;
  return kind >= 0 && kind < BLAST_KINDS ? (blast_kind)kind : BLAST_KINDS;
}

int blast_live_ms(blast_kind kind) {
  return blasts[kind].live_ms;
}

float blast_share(blast_kind kind, double distance) {
  double radius = blasts[kind].radius;
  return distance < radius ? (float)fmin(1, 2 * (radius - distance) / radius) : 0;
}

int blast_fuse_ms(blast_kind kind) {
  return blasts[kind].quick ? 200 : 2000;
}

const int16_t gta3_weapon_models[] = {0, 172, 173, 178, 176, 171, 180, 177, 175, 181, 174, 170};

/* What the games decide by a weapon's type, whatever its row says. */
static const struct {
  attack_kind projectile;
  uint8_t char_pellets, car_pellets;
  bool is_sniper, pierces;
} types[][37] = {[DODO_GTA3] = {[4] = {.char_pellets = 1, .car_pellets = 5},
                                [7] = {.is_sniper = true},
                                [8] = {ATTACK_ROCKET},
                                [10] = {ATTACK_MOLOTOV},
                                [11] = {ATTACK_GRENADE}},
                 [DODO_VC] = {[12] = {ATTACK_GRENADE},
                              [15] = {ATTACK_MOLOTOV},
                              [18] = {.pierces = true},
                              [19] = {.char_pellets = 3, .car_pellets = 3},
                              [20] = {.char_pellets = 3, .car_pellets = 3},
                              [21] = {.char_pellets = 5, .car_pellets = 5},
                              [28] = {.is_sniper = true},
                              [29] = {.is_sniper = true},
                              [30] = {ATTACK_ROCKET}}};

static double number(const weapon *row, weapon_field field) {
  dodo_field value;
  return weapon_get(row, field, &value) ? value.number : 0;
}

/* An animation that does not loop takes as long as it needs to reach its shot, except that the
 * reload alone paces a weapon with one round. */
static double gta3_interval(const weapon *row) {
  double start = number(row, FIELD_ANIM_LOOP_START), end = number(row, FIELD_ANIM_LOOP_END);
  if (end >= NO_LOOP) end = number(row, FIELD_CLIP) > 1 ? number(row, FIELD_ANIM_FIRE) : start;
  return (end - start) * 1000 / 30;
}

bool weapon_stats_read(const weapon_table *table, const weapon *row, weapon_stats *gun) {
  dodo_edition game = dodo_weapons_game(table);
  int type = (int)number(row, FIELD_TYPE), fire = (int)number(row, FIELD_FIRE_TYPE);
  dodo_field name;
  if (game == DODO_SA || !weapon_get(row, FIELD_NAME, &name)) return false;
  double interval = game == DODO_VC ? number(row, FIELD_EFFECTIVE_FIRING_RATE) : gta3_interval(row);
  bool has_pellets = fire == FIRE_INSTANT_HIT && types[game][type].car_pellets;
  *gun = (weapon_stats){.name = name.text,
                        .type = type,
                        .slot = game == DODO_VC ? (int)number(row, FIELD_SLOT) : type,
                        .attack = fire == FIRE_MELEE         ? ATTACK_MELEE
                                  : fire == FIRE_INSTANT_HIT ? ATTACK_BULLET
                                  : fire == FIRE_PROJECTILE  ? types[game][type].projectile
                                  : fire == FIRE_AREA_EFFECT ? ATTACK_FLAME
                                                             : ATTACK_NONE,
                        .range = number(row, FIELD_RANGE),
                        .interval_ms = fmin(fmax(interval, 0), INT32_MAX),
                        .reload_ms = (int32_t)fmax(number(row, FIELD_RELOAD_MS), 0),
                        .clip = (int32_t)number(row, FIELD_CLIP),
                        .damage = (float)number(row, FIELD_DAMAGE),
                        .char_pellets = has_pellets ? types[game][type].char_pellets : 1,
                        .car_pellets = has_pellets ? types[game][type].car_pellets : 1,
                        .is_sniper = types[game][type].is_sniper,
                        .spares_own = fire == FIRE_INSTANT_HIT && !has_pellets &&
                                      !types[game][type].is_sniper,
                        .pierces = types[game][type].pierces};
  if (game == DODO_VC) gun->model = (int32_t)number(row, FIELD_MODEL);
  if (game != DODO_VC && type < GTA3_ARMED_TYPES) gun->model = gta3_weapon_models[type];
  if (gun->attack >= ATTACK_GRENADE) gun->damage = BLAST_ON_CHAR;
  return true;
}

static bool has_clip(const weapon_stats *gun) {
  return gun->attack != ATTACK_MELEE;
}

static bool burns(const weapon_stats *gun) {
  return gun->attack == ATTACK_FLAME || gun->attack == ATTACK_MOLOTOV;
}

static bool can_hurt(const weapon_stats *gun) {
  return gun->attack && (burns(gun) || gun->damage > 0) && (gun->clip > 0 || !has_clip(gun));
}

double weapon_shot_time(const weapon_stats *gun, int64_t shot) {
  int64_t reloads = has_clip(gun) && gun->clip > 0 ? (shot - 1) / gun->clip : 0;
  return (double)(shot - 1 - reloads) * gun->interval_ms +
         (double)reloads * fmax(gun->interval_ms, gun->reload_ms);
}

double weapon_damage_per_second(const weapon_stats *gun) {
  if (!can_hurt(gun)) return 0;
  if (burns(gun)) return FLAME_DAMAGE;
  int64_t shots = has_clip(gun) ? gun->clip : 1;
  double ms = weapon_shot_time(gun, shots + 1);
  return ms > 0 ? (double)shots * gun->damage * gun->char_pellets * 1000 / ms : 0;
}

/* Flames last longer than any char does, but a car must be lit again and again. */
static void burn_to_death(const weapon_stats *gun, balance_target target, double health,
                          int64_t *shots, double *ms) {
  bool car = target == TARGET_CAR;
  double burning = (car ? health - CAR_BURN_HEALTH : health) * 1000 / FLAME_DAMAGE;
  *shots = (int64_t)ceil(burning / FLAME_MS);
  *ms = (gun->attack == ATTACK_MOLOTOV ? MOLOTOV_MS : 0) + burning + (car ? CAR_BURN_MS : 0);
}

bool weapon_time_to_kill(const weapon_stats *gun, balance_target target, int64_t *shots,
                         double *ms) {
  /* A char dies once he has 1 left. */
  static const double healths[] = {
      [TARGET_CHAR] = 99, [TARGET_ARMOURED] = 199, [TARGET_CAR] = 1000};
  if (!can_hurt(gun)) return false;
  bool car = target == TARGET_CAR;
  if (burns(gun)) {
    burn_to_death(gun, target, healths[target], shots, ms);
  } else if (gun->attack >= ATTACK_GRENADE) {
    bool thrown = gun->attack == ATTACK_GRENADE;
    *shots = 1;
    *ms = (thrown ? GRENADE_MS : 0) +
          (car ? blast_fuse_ms(thrown ? BLAST_GRENADE : BLAST_ROCKET) : 0);
  } else {
    double each = (double)gun->damage * (car ? gun->car_pellets : gun->char_pellets);
    *shots = (int64_t)ceil(healths[target] / each);
    *ms = weapon_shot_time(gun, *shots);
    if (!car) return true;
    /* Only a bullet blows up a car at once, and under a slow gun the fire may do so first. */
    int64_t lighting = (int64_t)((healths[target] - CAR_BURN_HEALTH) / each) + 1;
    double burnt = weapon_shot_time(gun, lighting) + CAR_BURN_MS;
    if (gun->attack == ATTACK_BULLET && *ms <= burnt) return true;
    *ms = burnt;
    while (weapon_shot_time(gun, *shots) > burnt) --*shots;
  }
  return true;
}
