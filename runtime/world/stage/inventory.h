/* The weapons that GTA III's player carries. All zero is a player with only fists. */
#ifndef DODO_STAGE_INVENTORY_H
#define DODO_STAGE_INVENTORY_H

#include "runtime/dodo.h"

enum { INVENTORY_SLOTS = 13, MOST_AMMO = 99999 };

typedef struct {
  bool owned;
  int32_t total, clip; /* the total includes the clip */
  int32_t clip_size;
} inventory_slot;

typedef struct {
  inventory_slot slots[INVENTORY_SLOTS]; /* by weapon type */
  int current, selected;
} inventory;

typedef enum { AMMO_GIVE, AMMO_ADD, AMMO_SET } ammo_change;

bool inventory_owns(const inventory *player, int type);
/* A weapon that is not yet owned is acquired with these rounds, whatever the change. */
void inventory_change(inventory *player, ammo_change change, int type, int32_t rounds,
                      int32_t clip_size);
void inventory_select(inventory *player, int type);
void inventory_empty(inventory *player);
/* The player's update, after a frame's scripts: the selection becomes current. */
void inventory_update(inventory *player);

#endif
