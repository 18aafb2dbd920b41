/* The numbers in which the stages differ: each has GTA III's value, and then Vice City's. */
#ifndef DODO_STAGE_FACTS_H
#define DODO_STAGE_FACTS_H

#include "runtime/world/stage/stage.h"

#define FACT(stage, name) (fact_##name[(stage)->options->game == DODO_VC])

/* Where each pool ends in `slots`, and the next begins. */
static const int fact_pool_ends[][ENTITY_KINDS] = {{140, 250, 700, 1036, 1068, 1084, 1124},
                                                   {140, 250, 710, 1046, 1121, 1137, MAX_ENTITIES}};
static const int fact_first_cursor[] = {0, -1}; /* the search for a slot starts after this one */

/* Model ids are the peds, the vehicles, and the rest. The resident peds are always loaded. */
static const int fact_peds_end[] = {90, 130};
static const int fact_vehicles_end[] = {151, 237};
static const int fact_models_end[] = {5500, MAX_MODEL_IDS};
static const int fact_first_special_model[] = {26, 109};
static const int fact_special_models[] = {4, 21};
static const int fact_first_cutscene_model[] = {185, 295};
enum { CUTSCENE_MODELS = 5 };
static const int fact_resident_models[][4] = {{0, 1, 7, 8}, {0, 1, 7, 28}};
static const int fact_taxi_models[][4] = {{110, 128, 148, 148}, {150, 168, 188, 216}};
static const int fact_buggy_model[] = {131, 171};

static const int fact_weapon_types[] = {13, 37};
static const int fact_pistol[] = {2, 17};
static const int fact_pistol_slot[] = {2, 3};
static const int fact_uzi[] = {3, 23};
static const int fact_blast_weapon[] = {18, 41}; /* scripts take these two for weapon types */
static const int fact_drive_by_weapon[] = {19, 42};

static const float fact_lowest_heading[] = {-180, 0};    /* headings run from this to 360 more */
static const float fact_boat_burn_health[] = {150, 250}; /* a boat burns below this */
static const int fact_least_cruise[] = {6, 1};           /* a go-to raises a cruise speed to this */
static const int fact_stuck_checks[] = {6, 16};          /* the cars IS_CAR_STUCK can watch */

/* The game removes wrecks, released cars and released objects beyond these from the player. */
static const double fact_wreck_distance[] = {7.5, 6.5};
static const double fact_car_distance[] = {130, 120};
static const double fact_object_distance[] = {80, 51};
static const int fact_corpse_ms[] = {60000, 30000}; /* how long released ones last */
static const int fact_object_ms[] = {20000, 0};     /* 0 is no limit */

static const int fact_death_fee[] = {1000, 100};
static const int fact_respray_fee[] = {1000, 100};
static const int fact_package_reward[] = {1000, 100};
static const int fact_street_ammo_divisor[] = {5, 2}; /* a street pickup's part of a shop's */
/* Health or armour within this of its maximum refuses a pickup. */
static const float fact_full_margin[] = {0.5F, 0.2F};

#endif
