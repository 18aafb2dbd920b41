/* A game's weapons, and how strong each is. The rules are the stage's own, in weapon_stats.h. */
#include "runtime/vm/state.h"
#include "runtime/world/stage/weapon_stats.h"

#include <math.h>
#include <string.h>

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

static void add_kills(figures *list, const weapon_stats *gun) {
  static const char *const names[][2] = {[TARGET_CHAR] = {"char_shots", "char_ms"},
                                         [TARGET_ARMOURED] = {"armoured_shots", "armoured_ms"},
                                         [TARGET_CAR] = {"car_shots", "car_ms"}};
  for (size_t target = 0; target < COUNT(names); target++) {
    int64_t shots;
    double ms;
    if (!weapon_time_to_kill(gun, (balance_target)target, &shots, &ms)) continue;
    add(list, names[target][0], (double)shots, true);
    add(list, names[target][1], floor(ms + 0.5), true);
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
  if (has_pace) add(&list, "interval_ms", weapon_shot_time(&gun, 2), false);
  if (has_pace || is_sa) add(&list, "loop_ms", gun.interval_ms, false);
  if (gun.attack != ATTACK_MELEE) {
    add(&list, "clip", gun.clip, true);
    add(&list, "reload_ms", gun.reload_ms, true);
  }
  if (gun.attack && has_pace)
    add(&list, "damage_per_second", weapon_damage_per_second(&gun), false);
  if (!is_sa) add_kills(&list, &gun);
  if (index < list.count) *field = list.items[index];
  return index < list.count;
}
