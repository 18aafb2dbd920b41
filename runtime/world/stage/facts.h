/* The numbers in which the stages of GTA III and Vice City differ. */
#ifndef DODO_STAGE_FACTS_H
#define DODO_STAGE_FACTS_H

#include "runtime/world/stage/stage.h"

typedef struct {
  int pool_ends[ENTITY_KINDS]; /* where each pool ends in `slots`, and the next begins */
  int first_cursor;            /* the search for a free slot starts after this one */

  int peds_end, vehicles_end, models_end; /* model ids are the peds, the vehicles, and the rest */
  int first_special_model, special_models, first_cutscene_model;
  int16_t resident_models[4]; /* the peds that are always loaded */
  int16_t taxi_models[4], buggy_model;

  int weapon_types, pistol, pistol_slot, uzi;
  int blast_weapon, drive_by_weapon; /* the types that scripts have for those ways to be hurt */
  float lowest_heading;              /* headings read back from this to 360 more */
  float boat_burn_health;            /* a boat burns below this */
  int least_cruise;                  /* a go-to raises a car's cruise speed to this */
  int stuck_checks;                  /* how many cars IS_CAR_STUCK can watch */

  /* The game removes wrecks, released cars and released objects beyond these from the player. */
  double wreck_distance, car_distance, object_distance;
  int corpse_ms, object_ms; /* how long released ones last; 0 for no limit */

  int death_fee, respray_fee, package_reward;
  int street_ammo_divisor; /* a street pickup gives this part of a shop's rounds */
  float full_margin;       /* health or armour within this of its maximum refuses a pickup */
} stage_facts;

extern const stage_facts stage_facts_by_game[];

static inline const stage_facts *facts_of(const game_stage *stage) {
  return &stage_facts_by_game[stage->options->game];
}

#endif
