#include "runtime/world/stage/weapon_stats.h"

enum { FIRE_MELEE, FIRE_INSTANT_HIT, FIRE_PROJECTILE, FIRE_AREA_EFFECT };
static const attack_kind attacks[] = {ATTACK_MELEE, ATTACK_BULLET, ATTACK_NONE, ATTACK_FLAME};

const blast_stats blasts[] = {
    [BLAST_GRENADE] = {9, 750, 2000},    [BLAST_MOLOTOV] = {0, 3000, 2000},
    [BLAST_ROCKET] = {10, 750, 200},     [BLAST_CAR] = {9, 4250, 2000},
    [BLAST_CAR_QUICK] = {9, 4250, 2000}, [BLAST_BOAT] = {9, 4250, 2000},
    [BLAST_HELI] = {6, 750, 2000},       [BLAST_BIG_HELI] = {12, 750, 2000},
    [BLAST_MINE] = {10, 750, 200},       [BLAST_BARREL] = {7, 750, 200},
    [BLAST_TANK] = {10, 750, 200},       [BLAST_HELI_BOMB] = {8, 750, 2000}};

const int16_t gta3_weapon_models[] = {0, 172, 173, 178, 176, 171, 180, 177, 175, 181, 174, 170};

/* What the games decide by a weapon's type. An attack here holds if the row fires a projectile, and
 * pellets if it hits at once. */
static const weapon_stats types[][37] = {[DODO_GTA3] = {[4] = {.char_pellets = 1, .car_pellets = 5},
                                                        [7] = {.is_sniper = true},
                                                        [8] = {.attack = ATTACK_ROCKET},
                                                        [10] = {.attack = ATTACK_MOLOTOV},
                                                        [11] = {.attack = ATTACK_GRENADE}},
                                         [DODO_VC] = {[12] = {.attack = ATTACK_GRENADE},
                                                      [15] = {.attack = ATTACK_MOLOTOV},
                                                      [18] = {.pierces = true},
                                                      [19] = {.char_pellets = 3, .car_pellets = 3},
                                                      [20] = {.char_pellets = 3, .car_pellets = 3},
                                                      [21] = {.char_pellets = 5, .car_pellets = 5},
                                                      [28] = {.is_sniper = true},
                                                      [29] = {.is_sniper = true},
                                                      [30] = {.attack = ATTACK_ROCKET}}};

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
  *gun = types[game][type];
  gun->name = name.text;
  gun->type = type;
  gun->slot = game == DODO_VC ? (int)number(row, FIELD_SLOT) : type;
  if (game == DODO_VC) gun->model = (int32_t)number(row, FIELD_MODEL);
  if (game != DODO_VC && type < GTA3_ARMED_TYPES) gun->model = gta3_weapon_models[type];
  if (fire != FIRE_PROJECTILE)
    gun->attack = (size_t)fire < COUNT(attacks) ? attacks[fire] : ATTACK_NONE;
  gun->range = number(row, FIELD_RANGE);
  gun->interval_ms = fmin(fmax(interval, 0), INT32_MAX);
  gun->reload_ms = (int32_t)fmax(number(row, FIELD_RELOAD_MS), 0);
  gun->clip = (int32_t)number(row, FIELD_CLIP);
  gun->damage = gun->attack >= ATTACK_GRENADE ? BLAST_ON_CHAR : (float)number(row, FIELD_DAMAGE);
  gun->spares_own = fire == FIRE_INSTANT_HIT && !gun->car_pellets && !gun->is_sniper;
  if (fire != FIRE_INSTANT_HIT || !gun->car_pellets) gun->char_pellets = gun->car_pellets = 1;
  return true;
}
