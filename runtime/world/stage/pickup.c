/* Pickups: what each gives, who can take it, and what becomes of it then. */
#include "runtime/world/stage/rules.h"

#define DROP_DISTANCE 1.5 /* from a dead char to his weapons */

enum { GENERAL_SLOTS = 320, ALL_SLOTS = 336 }; /* the last 16 are for what floats */
enum { GRAVITY = 25, VEHICLE_REACH = 4, SLOW_BRIBE_MS = 300000 };
enum { FIRST_VC_WEAPON_MODEL = 258, LAST_VC_WEAPON_MODEL = 294 };

/* The types that can be taken. Some come back after a time, and some expire if they are left. */
static const struct {
  bool can_take;
  int32_t returns_ms, lasts_ms;
} types[PICKUP_TYPES] = {[PICKUP_SHOP] = {true, .returns_ms = 5000},
                         [PICKUP_STREET] = {true, .returns_ms = 30000},
                         [PICKUP_ONCE] = {true},
                         [PICKUP_TIMED] = {true, .lasts_ms = 20000},
                         [PICKUP_LONG_TIMED] = {true, .lasts_ms = 120000},
                         [PICKUP_HIDDEN_PACKAGE] = {true},
                         [PICKUP_MONEY] = {true, .lasts_ms = 30000},
                         [PICKUP_FLOATING] = {true},
                         [PICKUP_SLOW_STREET] = {true, .returns_ms = 720000},
                         [PICKUP_FOR_SALE] = {true}};

/* ---- Creation ---- */

/* What a pickup gives is told by its model's name if it has one, and otherwise by the id. */
static bool find_item(game_stage *stage, entity *it, const char *name, dodo_error *error) {
  static const struct {
    const char *name;
    int16_t gta3, vc, item;
  } items[] = {{"health", 1362, 366, ITEM_HEALTH},
               {"bodyarmour", 1364, 368, ITEM_ARMOUR},
               {"bribe", 1383, 375, ITEM_BRIBE},
               {"camerapickup", INT16_MAX, 382, ITEM_CAMERA}};
  int32_t model = it->model;
  it->item = ITEM_NOTHING;
  for (size_t i = 0; i < COUNT(items); i++)
    if (name ? name_equal(name, items[i].name)
             : model == (is_vc(stage) ? items[i].vc : items[i].gta3))
      it->item = items[i].item;
  if (!is_vc(stage)) {
    for (int type = 1; type < GTA3_ARMED_TYPES; type++)
      if (model == gta3_weapon_models[type]) it->item = (int16_t)type;
  } else if (model >= FIRST_VC_WEAPON_MODEL && model <= LAST_VC_WEAPON_MODEL) {
    const weapon_table *table = data_weapons(stage->data, error);
    if (!table) return false;
    it->item = (int16_t)weapons_type_for_model(table, model);
  }
  /* Whatever can go wrong with the weapon must do so now, and not when it is collected. */
  return it->item < 0 || stage_weapon(stage, it->item, error);
}

int32_t stage_shop_rounds(const game_stage *stage, int weapon_type) {
  static const int16_t rounds[][MAX_WEAPON_TYPES] = {
      [DODO_GTA3] = {0, 1, 45, 125, 25, 150, 300, 25, 5, 250, 5, 5},
      [DODO_VC] = {0,  1,  1,  1,  1,  1,   1,   1,   1,   1,   1,   1,  8,  8, 8,   8,   8,
                   68, 24, 32, 28, 20, 200, 120, 120, 120, 120, 120, 40, 28, 8, 300, 200, 1000}};
  return rounds[stage->options->game][weapon_type];
}

static int32_t usual_rounds(const game_stage *stage, int weapon_type, pickup_type type) {
  int32_t full = stage_shop_rounds(stage, weapon_type);
  bool on_street = type == PICKUP_STREET || type == PICKUP_SLOW_STREET;
  return on_street && full > 1 ? full / FACT(stage, street_ammo_divisor) : full;
}

/* With no slot free, the game removes some money, or failing that any pickup that expires, and
 * takes its slot. -1 if there is none of those either. */
static int find_slot(game_stage *stage, pickup_type type) {
  bool at_sea = type == PICKUP_FLOATING || type == PICKUP_SEA_MINE || type == PICKUP_ARMED_SEA_MINE;
  int start = stage->pools[ENTITY_PICKUP].start;
  for (int i = 0; i < (at_sea ? ALL_SLOTS : GENERAL_SLOTS); i++) {
    int slot = at_sea ? ALL_SLOTS - 1 - i : i;
    if (!stage->slots[start + slot].record) return slot;
  }
  for (int pass = 0; pass < 2; pass++)
    EACH_ENTITY(it, stage, ENTITY_PICKUP) {
      if (pass == 0 ? it->type != PICKUP_MONEY : !types[it->type].lasts_ms) continue;
      stage_remove(stage, it, GONE_REPLACED);
      return it->slot - start;
    }
  return -1;
}

bool stage_add_pickup(game_stage *stage, entity like, const char *name, int32_t *handle,
                      dodo_error *error) {
  if (!find_item(stage, &like, name, error)) return false;
  int slot = find_slot(stage, like.type);
  entity *it = slot < 0 ? NULL : pool_take(stage, &like, slot, error);
  *handle = it ? it->handle : NO_HANDLE;
  if (!it) return slot < 0;
  stage->pickups_idle.until = 0;
  if (it->item >= 0 && (!it->amount || it->type == PICKUP_SHOP))
    it->amount = usual_rounds(stage, it->item, it->type);
  if (types[it->type].lasts_ms) it->due = frame_after(stage, types[it->type].lasts_ms);
  if (it->type == PICKUP_FLOATING) {
    it->flags |= IS_FALLING;
    stage_place(stage, it, it->at, it->flags & ANY_HEIGHT);
  }
  stage_emit(stage, DODO_EVENT_CREATED, it, NULL, NO_WEAPON);
  return true;
}

/* Each lies to another side of him. One that finds no room in the pools is lost. */
static void drop_weapons(game_stage *stage, entity *who) {
  const inventory *held = stage_inventory(stage, who);
  float heading = who->heading;
  for (const inventory_slot *slot = held->slots; slot < held->slots + INVENTORY_SLOTS; slot++) {
    dodo_error unused;
    const weapon_stats *gun = slot->total > 0 ? stage_weapon(stage, slot->type, &unused) : NULL;
    int32_t most = gun ? usual_rounds(stage, gun->type, PICKUP_STREET) : 0, handle;
    if (!most || gun->model <= 0) continue;
    if (is_vc(stage) && most > 1) most /= 2;
    entity drop = {point_along(who->at, heading_direction(heading), DROP_DISTANCE),
                   .model = gun->model,
                   .flags = who->flags & ANY_HEIGHT,
                   .kind = ENTITY_PICKUP,
                   .type = PICKUP_TIMED,
                   .amount = slot->total < most ? slot->total : most};
    if (stage_add_pickup(stage, drop, NULL, &handle, &unused)) heading += 100;
  }
  stage_disarm(stage, who);
}

void pickups_drop_weapons(game_stage *stage) {
  if (!stage->has_drops) return;
  stage->has_drops = false;
  EACH_ENTITY(who, stage, ENTITY_CHAR)
    if ((who->flags & (IS_DEAD | TO_BE_REMOVED)) == IS_DEAD && !is_player(stage, who))
      drop_weapons(stage, who);
}

/* ---- Collection ---- */

static bool is_in_reach(const entity *player, const entity *it) {
  dodo_point way = offset_between(player, it);
  if (player->car == NO_HANDLE)
    return it->type != PICKUP_FLOATING && way.x * way.x + way.y * way.y < 1.8 && fabs(way.z) < 2;
  return (it->type == PICKUP_FLOATING || it->item == ITEM_BRIBE || it->item == ITEM_CAMERA) &&
         fmax(fabs(way.x), fmax(fabs(way.y), fabs(way.z))) <= VEHICLE_REACH;
}

/* He selects it only if he is unarmed. In Vice City he does not swap another weapon for it. */
static bool give_weapon(game_stage *stage, entity *player, const entity *it) {
  inventory *held = stage_inventory(stage, player);
  int selected = held->selected;
  bool is_armed = selected && inventory_owns(held, selected);
  dodo_error unused;
  const weapon_stats *gun = stage_weapon(stage, it->item, &unused);
  if (!gun) return false;
  int other = held->slots[gun->slot].type;
  if (other && other != it->item) return false;
  stage_change_ammo(stage, player, AMMO_GIVE, it->item, it->amount, &unused);
  if (is_armed) held->selected = selected;
  return true;
}

static bool top_up(const game_stage *stage, float *value, float most) {
  if (*value > most - FACT(stage, full_margin)) return false;
  *value = most;
  return true;
}

static void add_money(game_stage *stage, int64_t amount) {
  stage->player.money = (int32_t)(uint32_t)(stage->player.money + amount);
}

/* False if he has no use for it now. */
static bool give_item(game_stage *stage, entity *player, const entity *it) {
  player_status *status = &stage->player;
  if (it->type == PICKUP_FOR_SALE && status->money < it->amount) return false;
  if (it->type == PICKUP_FOR_SALE || it->type == PICKUP_MONEY) {
    add_money(stage, it->type == PICKUP_FOR_SALE ? -(int64_t)it->amount : it->amount);
  } else if (it->type == PICKUP_HIDDEN_PACKAGE) {
    add_money(stage, FACT(stage, package_reward));
    status->packages += status->packages < INT32_MAX;
  } else if (it->item == ITEM_BRIBE) {
    if (status->wanted <= 0) return false;
    status->wanted--;
  } else if (it->item == ITEM_HEALTH) {
    return top_up(stage, &player->health, status->max_health);
  } else if (it->item == ITEM_ARMOUR) {
    return top_up(stage, &player->armour, status->max_armour);
  } else if (it->item >= 0) {
    return give_weapon(stage, player, it);
  }
  return true;
}

/* How long it takes to come back after it is collected, or 0 if it does not. */
static int32_t return_delay(const game_stage *stage, const entity *it) {
  if (it->type == PICKUP_SHOP && is_vc(stage)) return 0;
  if (it->type == PICKUP_SLOW_STREET && it->item == ITEM_BRIBE) return SLOW_BRIBE_MS;
  return types[it->type].returns_ms;
}

static void collect(game_stage *stage, entity *it) {
  int32_t returns_ms = return_delay(stage, it);
  stage->collected[stage->collected_count++ % MAX_COLLECTED] = it->handle;
  stage_emit(stage, DODO_EVENT_COLLECTED, it, stage_player(stage),
             it->item < 0 ? NO_WEAPON : it->item);
  remove_blips_on(stage, it);
  it->flags |= IS_DEAD;
  it->due = frame_after(stage, returns_ms);
  if (!returns_ms) stage_remove(stage, it, GONE_COLLECTED);
}

/* ---- A frame ---- */

/* A package began its fall from `order.to` in frame `due`, and stops at the water, at height 0. */
static void fall(game_stage *stage, entity *it) {
  double seconds = (double)((stage_frame(stage) + 1 - it->due) * stage->options->frame_ms) / 1000;
  dodo_point at = {it->at.x, it->at.y, it->order.to.z - GRAVITY * seconds * seconds / 2};
  if (!(at.z > 0)) {
    at.z = 0;
    it->flags &= ~IS_FALLING;
    it->due = 0;
  }
  move_to(stage, it, at);
}

static void pickup_update(game_stage *stage, entity *it, entity *player) {
  if (it->flags & IS_FALLING) {
    fall(stage, it);
  } else if (it->flags & IS_DEAD) {
    if (!is_due(stage, it) ||
        point_map_distance(it->at, player->at) <= (it->type == PICKUP_SHOP ? 1.55 : 10))
      return;
    it->flags &= ~IS_DEAD;
    it->due = 0;
  } else if (is_due(stage, it)) {
    stage_remove(stage, it, GONE_EXPIRED);
  } else if (types[it->type].can_take && !(player->flags & IS_DEAD) && is_in_reach(player, it)) {
    /* What he refuses now he may want in any later frame. */
    if (give_item(stage, player, it)) collect(stage, it);
    stage_wake(stage);
  }
}

/* The horizontal distance along the axis on which they are further apart. */
static double axis_distance(dodo_point a, dodo_point b) {
  double x = fabs(a.x - b.x), y = fabs(a.y - b.y);
  return x > y ? x : y;
}

/* Each pass over the pickups works out how long the next can be put off: until one is due, or the
 * player could be within reach of one. A `due` that is past belongs to a package that is falling,
 * or to a pickup that waits for him to go away, and then there is a pass in every update. */
void pickups_update(game_stage *stage) {
  entity *player = stage_player(stage);
  if (stage_frame(stage) < stage->pickups_idle.until &&
      axis_distance(player->at, stage->pickups_idle.from) < stage->pickups_idle.clearance) {
    stage_wake_at(stage, stage->pickups_idle.until);
    return;
  }
  double nearest = INFINITY;
  int64_t until = INT64_MAX;
  EACH_ENTITY(it, stage, ENTITY_PICKUP) {
    double distance = axis_distance(player->at, it->at);
    if (it->due || distance <= VEHICLE_REACH) pickup_update(stage, it, player);
    if (distance < nearest) nearest = distance;
    if (it->due && it->due < until) until = it->due;
  }
  stage->pickups_idle.from = player->at;
  stage->pickups_idle.clearance = nearest - VEHICLE_REACH;
  stage->pickups_idle.until = until;
}
