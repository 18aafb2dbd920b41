/* What a row of weapon.dat means in use, in GTA III and Vice City. The stage fights by these rules,
 * and they need no stage, so a table of weapons can be worked out from them too. */
#ifndef DODO_STAGE_WEAPON_STATS_H
#define DODO_STAGE_WEAPON_STATS_H

#include "runtime/data/weapon.h"

/* The numbers are Vice City's. GTA III has no boat and no big helicopter. */
typedef enum {
  BLAST_GRENADE,
  BLAST_MOLOTOV,
  BLAST_ROCKET,
  BLAST_CAR,
  BLAST_CAR_QUICK,
  BLAST_BOAT,
  BLAST_HELI,
  BLAST_BIG_HELI,
  BLAST_MINE,
  BLAST_BARREL,
  BLAST_TANK,
  BLAST_HELI_BOMB,
  BLAST_KINDS
} blast_kind;

enum {
  BLAST_ON_CHAR = 250,
  BLAST_ON_CAR = 1100,
  CAR_BURN_HEALTH = 250, /* a car burns below this */
  CAR_BURN_MS = 5000,    /* and explodes after so long */
  FLAME_DAMAGE = 60,     /* a second */
  FLAME_MS = 4000,
  GRENADE_MS = 2000,
  MOLOTOV_MS = 1000
};

blast_kind blast_of_number(dodo_edition game, int32_t number); /* BLAST_KINDS if there is none */
float blast_share(blast_kind kind, double distance);           /* of its full damage, from 0 to 1 */
int blast_fuse_ms(blast_kind kind);                            /* of a car that it takes to 0 */
int blast_live_ms(blast_kind kind); /* for how long scripts can find it */

typedef enum {
  ATTACK_NONE, /* detonators, cameras and tear gas, which dodo does not simulate */
  ATTACK_MELEE,
  ATTACK_BULLET,
  ATTACK_FLAME,
  ATTACK_MOLOTOV,
  ATTACK_GRENADE,
  ATTACK_ROCKET
} attack_kind;

typedef struct {
  const char *name;
  int type, slot;
  int32_t model; /* 0 or less for none */
  attack_kind attack;
  double range, interval_ms;
  int32_t reload_ms, clip;
  float damage;                  /* of one pellet, or of a blast on a char */
  int char_pellets, car_pellets; /* how many of one shot hit each */
  bool is_sniper;
  bool spares_own; /* it does not hurt the shooter's own ped type */
  bool pierces;    /* it hurts a char who is bullet proof */
} weapon_stats;

/* GTA III's models by type, whatever weapon.dat says. */
enum { GTA3_ARMED_TYPES = 12 };
extern const int16_t gta3_weapon_models[GTA3_ARMED_TYPES];

/* False for a San Andreas row. */
bool weapon_stats_read(const weapon_table *table, const weapon *row, weapon_stats *gun);
/* When a shot is fired, counting from 1, if the first is at 0 and frames take no time. */
double weapon_shot_time(const weapon_stats *gun, int64_t shot);
/* Against a char, with reloads. 0 if it does no damage or has no rate. */
double weapon_damage_per_second(const weapon_stats *gun);

typedef enum { TARGET_CHAR, TARGET_ARMOURED, TARGET_CAR } balance_target;

/* The shots that a fresh target takes at close range until it is dead, and the ms from the first to
 * its death. The armoured char has 100 armour. False if it never dies. */
bool weapon_time_to_kill(const weapon_stats *gun, balance_target target, int64_t *shots,
                         double *ms);

#endif
