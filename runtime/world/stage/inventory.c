/* What each char carries: giving and selecting weapons, spending rounds, and reloading. */
#include "runtime/world/stage/rules.h"

enum { ENDLESS_AMMO = 25000 }; /* a total that never falls, except the player's */
enum { LENT_ROUNDS = 30000 };
enum { FIRST_SHARED_SLOT = 4, LAST_SHARED_SLOT = 6 };

bool stage_check_weapon_type(const game_stage *stage, const entity *who, int32_t type,
                             dodo_error *error) {
  if (type >= 0 && type < FACT(stage, weapon_types)) return true;
  return FAIL_RULE(error, "bad-weapon", DODO_FAULT,
                   "%s has no slot for weapon type %d: the types are 0 to %d",
                   stage_name(stage, who).text, type, FACT(stage, weapon_types) - 1);
}

const weapon_stats *stage_weapon(game_stage *stage, int32_t type, dodo_error *error) {
  if (stage->guns[type].name) return &stage->guns[type];
  const weapon_table *table = data_weapons(stage->data, error);
  const weapon *row = table ? dodo_row_by_type(table, type, 1, error) : NULL;
  weapon_stats gun;
  if (!row || !weapon_stats_read(table, row, &gun)) return NULL;
  if (is_vc(stage) && (gun.slot < 0 || gun.slot >= VC_SLOTS))
    return AS_NULL(FAIL_RULE(error, "bad-weapon", DODO_FAULT,
                             "weapon.dat puts %s in slot %d, but the slots are 0 to %d", gun.name,
                             gun.slot, VC_SLOTS - 1));
  stage->guns[type] = gun;
  return &stage->guns[type];
}

static int32_t at_most(int64_t value, int32_t most) {
  return value < most ? (int32_t)value : most;
}

static void refill(inventory_slot *slot) {
  if (slot->total) slot->clip = at_most(slot->total, slot->clip_size);
}

static bool is_switching(const inventory *held) {
  return held->selected != held->current && inventory_owns(held, held->selected);
}

void stage_draw_weapon(game_stage *stage, const entity *who) {
  inventory *held = stage_inventory(stage, who);
  if (!is_switching(held)) return;
  held->current = held->selected;
  held->reloaded = 0;
  inventory_slot *slot = &held->slots[held->current];
  slot->clip = at_most(slot->total, slot->clip_size);
}

void stage_select_slot(game_stage *stage, const entity *who, int slot) {
  stage_inventory(stage, who)->selected = slot;
  if (!is_player(stage, who)) stage_draw_weapon(stage, who);
  stage_wake(stage);
}

/* The game adds to the total as an unsigned number, so a sum below 0 is far above the cap. */
static void give(const game_stage *stage, inventory_slot *slot, const weapon_stats *gun,
                 int32_t rounds) {
  /* In Vice City, a new weapon in one of these slots keeps the rounds of the one it replaces. */
  bool shared = is_vc(stage) && gun->slot >= FIRST_SHARED_SLOT && gun->slot <= LAST_SHARED_SLOT;
  bool has_it = slot->type == gun->type && (slot->owned || gun->type == 0);
  int64_t total = has_it   ? (uint32_t)slot->total + (uint32_t)rounds
                  : shared ? (int64_t)slot->total + rounds
                           : rounds;
  *slot = (inventory_slot){.owned = true,
                           .type = (uint8_t)gun->type,
                           .total = at_most(total < INT32_MIN ? INT32_MIN : total, MAX_AMMO),
                           .clip = has_it ? slot->clip : 0,
                           .clip_size = gun->clip};
  refill(slot);
}

bool stage_change_ammo(game_stage *stage, entity *who, ammo_change change, int32_t type,
                       int32_t rounds, dodo_error *error) {
  if (!stage_check_weapon_type(stage, who, type, error)) return false;
  const weapon_stats *gun = stage_weapon(stage, type, error);
  if (!gun) return false;
  inventory *held = stage_inventory(stage, who);
  inventory_slot *slot = &held->slots[gun->slot];
  /* In GTA III, adding or setting the rounds of a weapon that he lacks gives him the weapon. */
  if (change == AMMO_GIVE || (!is_vc(stage) && !inventory_owns(held, gun->slot))) {
    give(stage, slot, gun, rounds);
  } else {
    slot->total = change == AMMO_SET ? rounds : (int32_t)((uint32_t)slot->total + (uint32_t)rounds);
    if (is_vc(stage)) slot->total = at_most(slot->total, MAX_AMMO);
    if (is_vc(stage) && change == AMMO_SET) slot->clip = at_most(slot->clip, slot->total);
  }
  if (change == AMMO_GIVE) stage_select_slot(stage, who, gun->slot);
  stage_wake(stage);
  return true;
}

void stage_disarm(game_stage *stage, entity *who) {
  inventory *held = stage_inventory(stage, who);
  *held = (inventory){.selected = held->selected};
  stage_wake(stage);
}

int stage_slot_of(game_stage *stage, const entity *who, int32_t type) {
  const inventory *held = stage_inventory(stage, who);
  for (int slot = 0; slot < INVENTORY_SLOTS; slot++)
    if (held->slots[slot].type == type && inventory_owns(held, slot)) return slot;
  return -1;
}

int32_t stage_ammo(game_stage *stage, const entity *who, int32_t type) {
  int slot = stage_slot_of(stage, who, type);
  return slot < 0 ? 0 : stage_inventory(stage, who)->slots[slot].total;
}

int stage_weapon_in_hand(game_stage *stage, const entity *who) {
  const inventory *held = stage_inventory(stage, who);
  return held->slots[held->current].type;
}

/* ---- Loans ---- */

bool inventory_lend(game_stage *stage, const entity *who, int32_t type, weapon_loan *loan,
                    dodo_error *error) {
  if (!stage_check_weapon_type(stage, who, type, error)) return false;
  const weapon_stats *gun = stage_weapon(stage, type, error);
  if (!gun) return false;
  inventory *held = stage_inventory(stage, who);
  inventory_end_loan(stage, who, loan);
  stage_draw_weapon(stage, who);
  *loan = (weapon_loan){true, gun->slot, held->current, held->slots[gun->slot]};
  held->slots[gun->slot] = (inventory_slot){0};
  give(stage, &held->slots[gun->slot], gun, LENT_ROUNDS);
  held->selected = gun->slot;
  stage_draw_weapon(stage, who);
  return true;
}

/* He keeps a lent weapon that replaced no other, but it is empty. */
void inventory_end_loan(game_stage *stage, const entity *who, weapon_loan *loan) {
  if (!loan->is_out) return;
  inventory *held = stage_inventory(stage, who);
  inventory_slot *slot = &held->slots[loan->slot];
  slot->total = slot->clip = 0;
  if (loan->replaced.owned) *slot = loan->replaced;
  held->selected = loan->earlier_slot;
  stage_draw_weapon(stage, who);
  loan->is_out = false;
}

/* ---- Firing and reloading ---- */

bool stage_is_shooting(game_stage *stage, const entity *who) {
  int64_t fired = stage_inventory(stage, who)->fired;
  return fired && fired >= stage_frame(stage) - 1;
}

/* There is nothing to wait for if the weapon has no round to fire. */
int64_t stage_frames_to_shot(game_stage *stage, const entity *who) {
  const inventory *held = stage_inventory(stage, who);
  if (is_switching(held)) return 1;
  int64_t ready = held->reloaded > held->ready ? held->reloaded : held->ready;
  const inventory_slot *slot = &held->slots[held->current];
  bool is_empty = held->reloaded && slot->total <= 0;
  return ready > stage_frame(stage) && !is_empty ? ready - stage_frame(stage) : 0;
}

void inventory_spend_round(game_stage *stage, const entity *who, const weapon_stats *gun) {
  inventory *held = stage_inventory(stage, who);
  inventory_slot *slot = &held->slots[held->current];
  held->ready = frame_after(stage, (int64_t)fmax(ceil(gun->interval_ms), 1));
  stage_wake(stage);
  if (gun->attack == ATTACK_MELEE) return;
  held->fired = stage_frame(stage);
  slot->clip_size = gun->clip;
  if (slot->clip <= 0) refill(slot);
  if (slot->total < ENDLESS_AMMO || is_player(stage, who)) slot->total--;
  if (--slot->clip > 0 && slot->total > 0) return;
  bool fast = is_player(stage, who) && stage->player.fast_reload;
  held->reloaded = frame_after(stage, (int64_t)gun->reload_ms / (fast ? 4 : 1) + 1);
}

/* A clip is filled at the end of the frame before the one in which it counts as full. */
void inventories_update(game_stage *stage) {
  stage_draw_weapon(stage, stage_player(stage));
  EACH_ENTITY(who, stage, ENTITY_CHAR) {
    inventory *held = stage_inventory(stage, who);
    if (held->reloaded - 1 > stage_frame(stage)) {
      stage_wake_at(stage, held->reloaded - 1);
    } else if (held->reloaded) {
      refill(&held->slots[held->current]);
      held->reloaded = 0;
    }
  }
}
