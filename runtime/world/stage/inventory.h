/* The weapons that a char carries. All zero is a char with only his fists. */
#ifndef DODO_STAGE_INVENTORY_H
#define DODO_STAGE_INVENTORY_H

#include "runtime/base/base.h"

/* GTA III has a slot for each type, and Vice City ten for all its types. */
enum { INVENTORY_SLOTS = 13, VC_SLOTS = 10, MAX_AMMO = 99999 };

typedef struct {
  bool owned;
  uint8_t type;        /* 0 in an empty slot */
  int32_t total, clip; /* the total includes the clip */
  int32_t clip_size;
} inventory_slot;

typedef struct {
  inventory_slot slots[INVENTORY_SLOTS];
  int current, selected; /* the slot in his hand, and the one that he is changing to */
  int64_t fired;         /* the frame of his last shot, or 0; a melee blow is none */
  int64_t ready;         /* the first frame in which he can fire again */
  int64_t reloaded;      /* the first frame in which an emptied clip is full again, or 0 */
} inventory;

/* A weapon that an attachment or a frenzy has lent, and what he gets back afterwards. */
typedef struct {
  bool is_out;
  int slot, earlier_slot;
  inventory_slot replaced;
} weapon_loan;

typedef enum { AMMO_GIVE, AMMO_ADD, AMMO_SET } ammo_change;

static inline bool inventory_owns(const inventory *held, int slot) {
  return slot == 0 || held->slots[slot].owned;
}

#endif
