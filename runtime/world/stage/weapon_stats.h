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

typedef struct {
  int radius;
  int live_ms; /* for how long scripts can find it */
  int fuse_ms; /* of a car that it takes to 0 */
} blast_stats;

extern const blast_stats blasts[BLAST_KINDS];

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

#endif
