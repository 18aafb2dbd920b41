/* A game's weapons, and how strong each is by the rules of the stage. */
#include "runtime/vm/state.h"

const dodo_weapons *dodo_game_weapons(dodo_game *game, dodo_error *error) {
  CHECK_GAME(game, error, true);
  return data_weapons(game->data, error);
}

enum { MAX_FIGURES = 12 };

typedef struct {
  dodo_field items[MAX_FIGURES];
  size_t count;
} figures;

/* Tenths are as much as a balance needs, and keep rounding noise out of a comparison. */
static void add(figures *list, const char *name, double value, bool is_integer) {
  list->items[list->count++] =
      (dodo_field){name, NULL, floor(value * 10 + 0.5) / 10, true, is_integer};
}

static bool burns(const weapon_stats *gun) {
  return gun->attack == ATTACK_FLAME || gun->attack == ATTACK_MOLOTOV;
}

/* When a shot is fired, counting from 1, if the first is at 0 and frames take no time. */
static double shot_time(const weapon_stats *gun, int64_t shot) {
  int64_t reloads = gun->attack != ATTACK_MELEE && gun->clip > 0 ? (shot - 1) / gun->clip : 0;
  return (double)(shot - 1 - reloads) * gun->interval_ms +
         (double)reloads * fmax(gun->interval_ms, gun->reload_ms);
}

/* Against a char, with reloads. 0 if it has no rate. */
static double damage_per_second(const weapon_stats *gun) {
  if (burns(gun)) return FLAME_DAMAGE;
  int64_t shots = gun->attack == ATTACK_MELEE ? 1 : gun->clip;
  double ms = shot_time(gun, shots + 1);
  return ms > 0 ? (double)shots * gun->damage * gun->char_pellets * 1000 / ms : 0;
}

/* The ms from the first shot at close range to a fresh target's death, and the shots until then. */
static double time_to_kill(const weapon_stats *gun, double health, bool is_car, int64_t *shots) {
  /* Flames last longer than any char does, but a car must be lit again and again. */
  if (burns(gun)) {
    double burning = (is_car ? health - CAR_BURN_HEALTH : health) * 1000 / FLAME_DAMAGE;
    *shots = (int64_t)ceil(burning / FLAME_MS);
    return (gun->attack == ATTACK_MOLOTOV ? MOLOTOV_MS : 0) + burning + (is_car ? CAR_BURN_MS : 0);
  }
  *shots = 1;
  if (gun->attack == ATTACK_GRENADE)
    return GRENADE_MS + (is_car ? blasts[BLAST_GRENADE].fuse_ms : 0);
  if (gun->attack == ATTACK_ROCKET) return is_car ? blasts[BLAST_ROCKET].fuse_ms : 0;
  double each = (double)gun->damage * (is_car ? gun->car_pellets : gun->char_pellets);
  *shots = (int64_t)ceil(health / each);
  double ms = shot_time(gun, *shots);
  if (!is_car) return ms;
  /* Only a bullet blows up a car at once, and under a slow gun the fire may do so first. */
  double burnt = shot_time(gun, (int64_t)((health - CAR_BURN_HEALTH) / each) + 1) + CAR_BURN_MS;
  if (gun->attack == ATTACK_BULLET && ms <= burnt) return ms;
  while (shot_time(gun, *shots) > burnt) --*shots;
  return burnt;
}

/* A char dies once he has 1 health left, and the armoured one has 100 armour. */
static void add_kills(figures *list, const weapon_stats *gun) {
  static const struct {
    const char *shots, *ms;
    double health;
    bool is_car;
  } targets[] = {{"char_shots", "char_ms", 99},
                 {"armoured_shots", "armoured_ms", 199},
                 {"car_shots", "car_ms", 1000, true}};
  for (size_t i = 0; i < COUNT(targets); i++) {
    int64_t shots;
    double ms = time_to_kill(gun, targets[i].health, targets[i].is_car, &shots);
    add(list, targets[i].shots, (double)shots, true);
    add(list, targets[i].ms, floor(ms + 0.5), true);
  }
}

/* The stage has no rules for San Andreas, so only the pace of its guns is known. Their damage
 * column means nothing for a projectile. */
static bool read_san_andreas(const weapon *row, weapon_stats *gun) {
  int interval, reload;
  dodo_field clip, damage, fire;
  if (!weapon_timing(row, &interval, &reload) || !weapon_get(row, FIELD_CLIP, &clip) ||
      !weapon_get(row, FIELD_DAMAGE, &damage) || !weapon_get(row, FIELD_FIRE_TYPE, &fire))
    return false;
  *gun = (weapon_stats){.attack = strcmp(fire.text, "INSTANT_HIT") ? ATTACK_NONE : ATTACK_BULLET,
                        .interval_ms = interval,
                        .reload_ms = reload,
                        .clip = (uint16_t)(int32_t)clip.number,
                        .damage = (uint16_t)(int32_t)damage.number,
                        .char_pellets = 1};
  return true;
}

/* Without a loop, a throw takes as long as its animation, which the file does not tell. So does any
 * shot in San Andreas. */
static bool has_known_pace(const weapon *row, const weapon_stats *gun, bool is_sa) {
  enum { THROW = 0x400 };
  dodo_field end;
  bool is_thrown = gun->attack == ATTACK_GRENADE || gun->attack == ATTACK_MOLOTOV ||
                   (gun->attack == ATTACK_NONE && weapon_flags(row) & THROW);
  if (!is_sa && !is_thrown) return true;
  return weapon_get(row, FIELD_ANIM_LOOP_END, &end) && end.number < NO_LOOP && gun->interval_ms > 0;
}

bool dodo_row_balance_at(const dodo_row *row, size_t index, dodo_field *field) {
  weapon_stats gun;
  if (!row || !field) return false;
  bool is_sa = read_san_andreas(row, &gun);
  if (!is_sa && !weapon_stats_read(weapon_table_of(row), row, &gun)) return false;
  figures list = {0};
  bool has_pace = has_known_pace(row, &gun, is_sa);
  bool can_hurt =
      gun.attack && (burns(&gun) || gun.damage > 0) && (gun.clip > 0 || gun.attack == ATTACK_MELEE);
  if (has_pace) add(&list, "interval_ms", shot_time(&gun, 2), false);
  if (has_pace || is_sa) add(&list, "loop_ms", gun.interval_ms, false);
  if (gun.attack != ATTACK_MELEE) {
    add(&list, "clip", gun.clip, true);
    add(&list, "reload_ms", gun.reload_ms, true);
  }
  if (gun.attack && has_pace)
    add(&list, "damage_per_second", can_hurt ? damage_per_second(&gun) : 0, false);
  if (!is_sa && can_hurt) add_kills(&list, &gun);
  if (index < list.count) *field = list.items[index];
  return index < list.count;
}
