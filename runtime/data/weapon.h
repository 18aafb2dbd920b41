/* The rows of a weapon.dat, for all three games. */
#ifndef DODO_DATA_WEAPON_H
#define DODO_DATA_WEAPON_H

#include "runtime/base/base.h"

/* Scripts use these numbers through 7D00 and 7D01, so they never change: add at the end. */
typedef enum {
  FIELD_TYPE,
  FIELD_FIRE_TYPE,
  FIELD_RANGE,
  FIELD_FIRING_RATE,
  FIELD_RELOAD_MS,
  FIELD_CLIP,
  FIELD_DAMAGE,
  FIELD_SPEED,
  FIELD_RADIUS,
  FIELD_LIFESPAN,
  FIELD_SPREAD,
  FIELD_OFFSET_X,
  FIELD_OFFSET_Y,
  FIELD_OFFSET_Z,
  FIELD_ANIM_LOOP_START,
  FIELD_ANIM_LOOP_END,
  FIELD_ANIM_FIRE,
  FIELD_ANIM2_LOOP_START,
  FIELD_ANIM2_LOOP_END,
  FIELD_ANIM2_FIRE,
  FIELD_ANIM_BREAKOUT,
  FIELD_MODEL,
  FIELD_MODEL2,
  FIELD_FLAGS,
  FIELD_SLOT,
  FIELD_EFFECTIVE_FIRING_RATE,
  FIELD_TARGET_RANGE,
  FIELD_NUM_COMBOS,
  FIELD_SKILL,
  FIELD_REQUIRED_SKILL,
  FIELD_ACCURACY,
  FIELD_MOVE_SPEED,
  FIELD_AIM_X,
  FIELD_AIM_Z,
  FIELD_DUCK_X,
  FIELD_DUCK_Z,
  FIELD_RELOAD_A,
  FIELD_RELOAD_B,
  FIELD_CROUCH_RELOAD_A,
  FIELD_CROUCH_RELOAD_B,
  FIELD_NAME,
  FIELD_ANIM,
  FIELD_ANIM2,
  FIELD_ANIM_GROUP,
  FIELD_BASE_COMBO,
  FIELD_MODEL_NAME,
  FIELD_SLOT_NAME,
  FIELD_COUNT
} weapon_field;

extern const char *const weapon_field_names[FIELD_COUNT + 1]; /* "type", ..., NULL */

enum { NO_LOOP = 98 }; /* an anim_loop_end of this or more means that there is no loop */

typedef dodo_row weapon; /* a weapon's row, or a San Andreas aim row */
typedef dodo_weapons weapon_table;

/* The game whose format the file has, or DODO_AUTO if it has no row to tell by. */
bool weapons_detect(const dodo_file *file, dodo_edition *edition, dodo_error *error);

/* False if the row has no such field. */
bool weapon_get(const weapon *row, weapon_field field, dodo_field *value);
const weapon_table *weapon_table_of(const weapon *row);
uint32_t weapon_flags(const weapon *row); /* 0 for an aim row */
/* What San Andreas works out for a gun, which has no columns for them. False for other rows. */
bool weapon_timing(const weapon *row, int *shot_delay_ms, int *reload_ms);

/* The type that claims a model in Vice City or San Andreas, or -1. */
int weapons_type_for_model(const weapon_table *table, int model);

#endif
