#include "runtime/world/stage/inventory.h"

static int32_t at_most(int64_t value, int32_t most) {
  return value < most ? (int32_t)value : most;
}

static void refill(inventory_slot *slot) {
  if (slot->total) slot->clip = at_most(slot->total, slot->clip_size);
}

void inventory_change(inventory *player, ammo_change change, int type, int32_t rounds,
                      int32_t clip_size) {
  inventory_slot *slot = &player->slots[type];
  slot->clip_size = clip_size;
  if (change == AMMO_GIVE || !inventory_owns(player, type)) {
    slot->owned = true;
    slot->total = at_most((int64_t)slot->total + rounds, MOST_AMMO);
    refill(slot);
  } else {
    slot->total = change == AMMO_SET ? rounds : (int32_t)((uint32_t)slot->total + (uint32_t)rounds);
  }
  if (change == AMMO_GIVE) player->selected = type;
}

void inventory_select(inventory *player, int type) {
  /* The game takes the last slot that holds this type, and an empty slot holds type 0. */
  for (int slot = 0; slot < INVENTORY_SLOTS; slot++)
    if ((inventory_owns(player, slot) ? slot : 0) == type) player->selected = slot;
}

void inventory_empty(inventory *player) {
  *player = (inventory){.selected = player->selected};
}

void inventory_update(inventory *player) {
  if (player->selected == player->current || !inventory_owns(player, player->selected)) return;
  player->current = player->selected;
  inventory_slot *slot = &player->slots[player->current];
  slot->clip = at_most(slot->total, slot->clip_size);
}
