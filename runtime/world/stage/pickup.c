/* Pickups: what each gives, who can take it, and what becomes of it then. */
#include "runtime/base/names.h"
#include "runtime/world/stage/rules.h"

enum { GENERAL_SLOTS = 320, ALL_SLOTS = 336, FALL = 25, VEHICLE_REACH = 4, BRIBE_MS = 300000 };
enum { GIFT_NOTHING = -1, GIFT_HEALTH = -2, GIFT_ARMOUR = -3, GIFT_BRIBE = -4, GIFT_CAMERA = -5 };

/* The types have GTA III's numbers, and then come those that only Vice City has. */
enum {
  SHOP = 1,
  STREET = 2,
  TIMED = 4,
  SEA_MINE = 10,
  ARMED_SEA_MINE = 11,
  SLOW_STREET = 14,
  FOR_SALE = 17,
  LONG_TIMED,
  TYPES
};

static const struct {
  bool can_take;
  int32_t returns_ms, lasts_ms;
} types[TYPES] = {[SHOP] = {true, .returns_ms = 5000},
                  [STREET] = {true, .returns_ms = 30000},
                  [PICKUP_ONCE] = {true},
                  [TIMED] = {true, .lasts_ms = 20000},
                  [PICKUP_HIDDEN_PACKAGE] = {true},
                  [PICKUP_MONEY] = {true, .lasts_ms = 30000},
                  [PICKUP_FLOATING] = {true},
                  [SLOW_STREET] = {true, .returns_ms = 720000},
                  [FOR_SALE] = {true},
                  [LONG_TIMED] = {true, .lasts_ms = 120000}};

int stage_pickup_type(const game_stage *stage, int gta3_type) {
  return gta3_type + (is_vc(stage) && gta3_type > TIMED);
}

/* Its row of `types`; 0 for a number that the game does not have. */
static int row_of(const game_stage *stage, int script_type) {
  if (!is_vc(stage)) return script_type > 0 && script_type <= SLOW_STREET ? script_type : 0;
  if (script_type == TIMED + 1) return LONG_TIMED;
  return script_type > 0 && script_type <= FOR_SALE + 1 ? script_type - (script_type > TIMED) : 0;
}

/* ---- Creation ---- */

static bool find_gift(game_stage *stage, int32_t model, const char *name, int *gift,
                      dodo_error *error) {
  static const struct {
    const char *name;
    int16_t gta3, vc, gift;
  } items[] = {{"health", 1362, 366, GIFT_HEALTH},
               {"bodyarmour", 1364, 368, GIFT_ARMOUR},
               {"bribe", 1383, 375, GIFT_BRIBE},
               {"camerapickup", INT16_MAX, 382, GIFT_CAMERA}};
  *gift = GIFT_NOTHING;
  for (size_t i = 0; i < COUNT(items); i++)
    if (name ? name_equal(name, items[i].name)
             : model == (is_vc(stage) ? items[i].vc : items[i].gta3))
      *gift = items[i].gift;
  if (!is_vc(stage)) {
    for (int type = 1; type < GTA3_ARMED_TYPES; type++)
      if (model == gta3_weapon_models[type]) *gift = type;
  } else if (model >= 258 && model <= 294) {
    const weapon_table *table = data_weapons(stage->data, error);
    if (!table) return false;
    *gift = weapons_type_for_model(table, model);
  }
  /* Whatever can go wrong with the weapon must do so now, and not when it is collected. */
  arms gun;
  return *gift < 0 || weapon_facts(stage, *gift, &gun, error);
}

static int32_t usual_rounds(const game_stage *stage, int type, int row) {
  static const int16_t rounds[][37] = {
      [DODO_GTA3] = {0, 1, 45, 125, 25, 150, 300, 25, 5, 250, 5, 5},
      [DODO_VC] = {0,  1,  1,  1,  1,  1,   1,   1,   1,   1,   1,   1,  8,  8, 8,   8,   8,
                   68, 24, 32, 28, 20, 200, 120, 120, 120, 120, 120, 40, 28, 8, 300, 200, 1000}};
  int32_t full = rounds[stage->options->game][type];
  bool on_street = row == STREET || row == SLOW_STREET;
  return on_street && full > 1 ? full / (is_vc(stage) ? 2 : 5) : full;
}

/* A free slot; or else that of some money, or of a timed pickup, which goes; or else -1. */
static int find_slot(game_stage *stage, int row) {
  bool at_sea = row == PICKUP_FLOATING || row == SEA_MINE || row == ARMED_SEA_MINE;
  int start = stage->pools[ENTITY_PICKUP].start;
  for (int i = 0; i < (at_sea ? ALL_SLOTS : GENERAL_SLOTS); i++) {
    int slot = at_sea ? ALL_SLOTS - 1 - i : i;
    if (!stage->slots[start + slot].record) return slot;
  }
  for (int pass = 0; pass < 2; pass++)
    EACH_ENTITY(it, stage, ENTITY_PICKUP) {
      int old = row_of(stage, it->type);
      if (pass ? !types[old].lasts_ms : old != PICKUP_MONEY) continue;
      stage_remove(stage, it, GONE_REPLACED);
      return it->slot - start;
    }
  return -1;
}

bool stage_add_pickup(game_stage *stage, int32_t model, const char *name, int type, int32_t amount,
                      dodo_point at, uint32_t origin, entity **made, dodo_error *error) {
  int gift, row = row_of(stage, type);
  *made = NULL;
  if (!find_gift(stage, model, name, &gift, error)) return false;
  int slot = find_slot(stage, row);
  if (slot < 0) return true;
  int object = pool_reserve_object(stage, error);
  if (object < 0) return false;
  entity *it = *made = pool_take(stage, ENTITY_PICKUP, slot, model, at, origin);
  stage->slots[object].record = stage->slots[it->slot].record;
  stage->pickups_rest.until = 0;
  it->target = object;
  it->type = (uint8_t)(row ? type : 0);
  it->gift = (int16_t)gift;
  it->amount = gift >= 0 && (!amount || row == SHOP) ? usual_rounds(stage, gift, row) : amount;
  if (types[row].lasts_ms) it->due = frame_after(stage, types[row].lasts_ms);
  if (row == PICKUP_FLOATING) {
    it->flags |= IS_FALLING;
    stage_place(stage, it, at, false);
  }
  stage_announce(stage, DODO_EVENT_CREATED, it, NULL, -1);
  return true;
}

/* ---- Collection ---- */

bool stage_is_bribe(const entity *it) {
  return it->kind == ENTITY_PICKUP && it->gift == GIFT_BRIBE;
}

bool stage_take_collected(game_stage *stage, int32_t handle) {
  for (int i = 0; i < MAX_COLLECTED; i++) {
    if (stage->collected[i] != handle) continue;
    stage->collected[i] = 0;
    return true;
  }
  return false;
}

static bool is_in_reach(const entity *player, const entity *it, int row) {
  dodo_point way = offset_between(player, it);
  if (player->car == NO_HANDLE)
    return row != PICKUP_FLOATING && way.x * way.x + way.y * way.y < 1.8 && fabs(way.z) < 2;
  return (row == PICKUP_FLOATING || it->gift == GIFT_BRIBE || it->gift == GIFT_CAMERA) &&
         fmax(fabs(way.x), fmax(fabs(way.y), fabs(way.z))) <= VEHICLE_REACH;
}

/* He draws it only if his hands are empty. In Vice City he does not swap another weapon for it. */
static bool take_weapon(game_stage *stage, entity *player, const entity *it) {
  inventory *held = stage_inventory(stage, player);
  int selected = held->selected;
  bool is_armed = selected && inventory_owns(held, selected);
  arms gun;
  dodo_error unused;
  if (!weapon_facts(stage, it->gift, &gun, &unused)) return false;
  int other = held->slots[gun.slot].type;
  if (other && other != it->gift) return false;
  stage_change_ammo(stage, player, AMMO_GIVE, it->gift, it->amount, &unused);
  if (is_armed) held->selected = selected;
  return true;
}

static bool top_up(const game_stage *stage, float *value, float most) {
  if (*value > most - (is_vc(stage) ? 0.2F : 0.5F)) return false;
  *value = most;
  return true;
}

static void pay(game_stage *stage, int64_t amount) {
  stage->player.money = (int32_t)(uint32_t)(stage->player.money + amount);
}

/* False if he has no use for it now. */
static bool take(game_stage *stage, entity *player, const entity *it, int row) {
  stage_player_facts *facts = &stage->player;
  if (row == FOR_SALE && facts->money < it->amount) return false;
  if (row == FOR_SALE || row == PICKUP_MONEY) {
    pay(stage, row == FOR_SALE ? -(int64_t)it->amount : it->amount);
  } else if (row == PICKUP_HIDDEN_PACKAGE) {
    pay(stage, facts_of(stage)->package_reward);
    facts->packages += facts->packages < INT32_MAX;
  } else if (it->gift == GIFT_BRIBE) {
    if (facts->wanted <= 0) return false;
    facts->wanted--;
  } else if (it->gift == GIFT_HEALTH) {
    return top_up(stage, &player->health, facts->max_health);
  } else if (it->gift == GIFT_ARMOUR) {
    return top_up(stage, &player->armour, facts->max_armour);
  } else if (it->gift >= 0) {
    return take_weapon(stage, player, it);
  }
  return true;
}

static void collect(game_stage *stage, entity *it, int row) {
  int32_t returns_ms = row == SHOP && is_vc(stage)                    ? 0
                       : row == SLOW_STREET && it->gift == GIFT_BRIBE ? BRIBE_MS
                                                                      : types[row].returns_ms;
  stage->collected[stage->collections++ % MAX_COLLECTED] = it->handle;
  stage_announce(stage, DODO_EVENT_COLLECTED, it, stage_player(stage),
                 it->gift < 0 ? -1 : it->gift);
  remove_blips_on(stage, it);
  it->flags |= IS_DEAD;
  it->due = frame_after(stage, returns_ms);
  if (!returns_ms) stage_remove(stage, it, GONE_COLLECTED);
}

/* ---- A frame ---- */

/* It was at `order.to` in frame `due`. */
static void fall(game_stage *stage, entity *it) {
  double seconds = (double)((stage_frame(stage) + 1 - it->due) * stage->options->frame_ms) / 1000;
  dodo_point at = {it->at.x, it->at.y, it->order.to.z - FALL * seconds * seconds / 2};
  if (!(at.z > 0)) {
    at.z = 0;
    it->flags &= ~IS_FALLING;
    it->due = 0;
  }
  move_to(stage, it, at);
}

static void pickup_update(game_stage *stage, entity *it, entity *player) {
  int row = row_of(stage, it->type);
  if (it->flags & IS_FALLING) {
    fall(stage, it);
  } else if (it->flags & IS_DEAD) {
    if (!is_due(stage, it) || point_map_distance(it->at, player->at) <= (row == SHOP ? 1.55 : 10))
      return;
    it->flags &= ~IS_DEAD;
    it->due = 0;
  } else if (is_due(stage, it)) {
    stage_remove(stage, it, GONE_EXPIRED);
  } else if (types[row].can_take && !(player->flags & IS_DEAD) && is_in_reach(player, it, row)) {
    /* What he refuses now he may want in any later frame. */
    if (take(stage, player, it, row)) collect(stage, it, row);
    stage_wake(stage);
  }
}

/* On the map, along the axis on which they are further apart. */
static double gap(dodo_point a, dodo_point b) {
  double x = fabs(a.x - b.x), y = fabs(a.y - b.y);
  return x > y ? x : y;
}

/* One that is overdue is falling, or waits for the player to go away, so it allows no rest. */
void pickups_update(game_stage *stage) {
  entity *player = stage_player(stage);
  if (stage_frame(stage) < stage->pickups_rest.until &&
      gap(player->at, stage->pickups_rest.from) < stage->pickups_rest.clearance) {
    stage_wake_at(stage, stage->pickups_rest.until);
    return;
  }
  double nearest = INFINITY;
  int64_t until = INT64_MAX;
  EACH_ENTITY(it, stage, ENTITY_PICKUP) {
    double distance = gap(player->at, it->at);
    if (it->due || distance <= VEHICLE_REACH) pickup_update(stage, it, player);
    if (distance < nearest) nearest = distance;
    if (it->due && it->due < until) until = it->due;
  }
  stage->pickups_rest.from = player->at;
  stage->pickups_rest.clearance = nearest - VEHICLE_REACH;
  stage->pickups_rest.until = until;
}
