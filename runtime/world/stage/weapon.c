/* Weapons in use: what each char carries, his shots, and the projectiles on their way. */
#include "runtime/base/number.h"
#include "runtime/world/sky/aim.h"
#include "runtime/world/sky/sky.h"
#include "runtime/world/stage/rules.h"

enum {
  ENDLESS_AMMO = 25000,
  SNIPER_REACH = 400,
  FIRST_SHARED_SLOT = 4, /* Vice City's slots whose weapons all take the same rounds */
  LAST_SHARED_SLOT = 6,
  FIRST_GROUP_TYPE = 6, /* the ped types of the police and the gangs */
  LAST_GROUP_TYPE = 15
};

/* ---- Inventories ---- */

inventory *stage_inventory(game_stage *stage, const entity *who) {
  return &stage->inventories[who->slot];
}

static bool check_type(const game_stage *stage, const entity *who, int32_t type,
                       dodo_error *error) {
  if (type >= 0 && type < facts_of(stage)->weapon_types) return true;
  return FAIL_RULE(
      error, "bad-weapon", DODO_FAULT, "%s has no slot for weapon type %d: the types are 0 to %d",
      is_player(stage, who) ? "the player" : "a char", type, facts_of(stage)->weapon_types - 1);
}

bool weapon_facts(game_stage *stage, int type, arms *gun, dodo_error *error) {
  const weapon_table *table = data_weapons(stage->data, error);
  const weapon *row = table ? weapons_by_type(table, type, 1, error) : NULL;
  if (!row || !arms_read(table, row, gun)) return false;
  if (!is_vc(stage) || (gun->slot >= 0 && gun->slot < VC_SLOTS)) return true;
  return FAIL_RULE(error, "bad-weapon", DODO_FAULT,
                   "weapon.dat puts %s in slot %d, but the slots are 0 to %d", gun->name, gun->slot,
                   VC_SLOTS - 1);
}

static int32_t at_most(int64_t value, int32_t most) {
  return value < most ? (int32_t)value : most;
}

static void refill(inventory_slot *slot) {
  if (slot->total) slot->clip = at_most(slot->total, slot->clip_size);
}

static void take_in_hand(inventory *held) {
  if (held->selected == held->current || !inventory_owns(held, held->selected)) return;
  held->current = held->selected;
  held->reloaded = 0;
  inventory_slot *slot = &held->slots[held->current];
  slot->clip = at_most(slot->total, slot->clip_size);
}

static void select_slot(game_stage *stage, entity *who, int slot) {
  inventory *held = stage_inventory(stage, who);
  held->selected = slot;
  if (!is_player(stage, who)) take_in_hand(held);
  if (held->selected != held->current) stage_wake(stage);
}

/* The game adds to the total as an unsigned number, so a sum below 0 is far above the cap. */
static void give(const game_stage *stage, inventory_slot *slot, const arms *gun, int32_t rounds) {
  bool shared = is_vc(stage) && gun->slot >= FIRST_SHARED_SLOT && gun->slot <= LAST_SHARED_SLOT;
  bool has_it = slot->type == gun->type && (slot->owned || gun->type == 0);
  int64_t total = has_it   ? (uint32_t)slot->total + (uint32_t)rounds
                  : shared ? (int64_t)slot->total + rounds
                           : rounds;
  *slot = (inventory_slot){.owned = true,
                           .type = (uint8_t)gun->type,
                           .total = at_most(total < INT32_MIN ? INT32_MIN : total, MOST_AMMO),
                           .clip = has_it ? slot->clip : 0,
                           .clip_size = gun->clip};
  refill(slot);
}

bool stage_change_ammo(game_stage *stage, entity *who, ammo_change change, int32_t type,
                       int32_t rounds, dodo_error *error) {
  arms gun;
  if (!check_type(stage, who, type, error) || !weapon_facts(stage, type, &gun, error)) return false;
  inventory *held = stage_inventory(stage, who);
  inventory_slot *slot = &held->slots[gun.slot];
  if (change == AMMO_GIVE || (!is_vc(stage) && !inventory_owns(held, gun.slot))) {
    give(stage, slot, &gun, rounds);
    if (gun.slot == held->selected) stage_wake(stage);
  } else {
    slot->total = change == AMMO_SET ? rounds : (int32_t)((uint32_t)slot->total + (uint32_t)rounds);
    if (is_vc(stage)) slot->total = at_most(slot->total, MOST_AMMO);
    if (is_vc(stage) && change == AMMO_SET) slot->clip = at_most(slot->clip, slot->total);
  }
  if (change == AMMO_GIVE) select_slot(stage, who, gun.slot);
  return true;
}

/* The slot that holds this type, or -1. */
static int slot_of(const inventory *held, int32_t type) {
  for (int slot = 0; slot < INVENTORY_SLOTS; slot++)
    if (held->slots[slot].type == type && inventory_owns(held, slot)) return slot;
  return -1;
}

bool stage_select_weapon(game_stage *stage, entity *who, int32_t type, dodo_error *error) {
  if (!check_type(stage, who, type, error)) return false;
  const inventory *held = stage_inventory(stage, who);
  int slot = slot_of(held, type);
  /* GTA III takes the player's last slot that holds this type, and an empty slot holds type 0. */
  if (type == 0 && is_player(stage, who) && !is_vc(stage))
    for (int i = 0; i < INVENTORY_SLOTS; i++)
      if (!inventory_owns(held, i)) slot = i;
  if (slot >= 0) select_slot(stage, who, slot);
  return true;
}

void stage_disarm(game_stage *stage, entity *who) {
  inventory *held = stage_inventory(stage, who);
  *held = (inventory){.selected = held->selected};
}

void stage_remove_weapon(game_stage *stage, entity *who, int32_t type) {
  inventory *held = stage_inventory(stage, who);
  int slot = slot_of(held, type);
  if (slot < 0) return;
  held->slots[slot] = (inventory_slot){0};
  if (held->current == slot) held->current = 0;
}

int32_t stage_ammo(game_stage *stage, const entity *who, int32_t type) {
  const inventory *held = stage_inventory(stage, who);
  int slot = slot_of(held, type);
  return slot < 0 ? 0 : held->slots[slot].total;
}

bool stage_has_weapon(game_stage *stage, const entity *who, int32_t type) {
  return slot_of(stage_inventory(stage, who), type) >= 0;
}

int stage_weapon_in_hand(game_stage *stage, const entity *who) {
  const inventory *held = stage_inventory(stage, who);
  return held->slots[held->current].type;
}

/* ---- Projectiles ---- */

/* The rocket in this slot of the sky, unless it has gone or another has taken its place. */
static const rocket *world_rocket(const game_world *world, int slot, int64_t deadline) {
  return world->state.deadlines[slot] == deadline ? &world->state.rockets[slot] : NULL;
}

static void world_remove_rocket(game_world *world, int slot) {
  world->state.deadlines[slot] = 0;
  world->state.rocket_count--;
}

static bool world_rocket_strikes(game_world *world, const rocket *flying) {
  rocket_target targets[MAX_AIRCRAFT];
  for (size_t i = rocket_targets(world, targets); i-- > 0;)
    if (point_distance(flying->at, targets[i].at) < HIT_RADIUS) return true;
  return false;
}

static double rocket_reach(const game_world *world) {
  rocket probe = rocket_probe(world);
  for (int left = rocket_tests(world); left > 0; left--) rocket_move(world, &probe);
  return probe.at.z;
}

static projectile *free_projectile(game_stage *stage, dodo_error *error) {
  for (projectile *it = stage->projectiles; it < stage->projectiles + MAX_ROCKETS; it++)
    if (!it->due) return it;
  error_set(error, DODO_ABSENT, "all %d projectile slots are taken", MAX_ROCKETS);
  return NULL;
}

static void drop_projectile(game_stage *stage, projectile *it) {
  it->due = 0;
  stage->projectile_count--;
}

bool stage_projectiles_in_box(game_stage *stage, dodo_point a, dodo_point b, bool remove) {
  bool any = world_rockets_in_box(stage->world, a, b, remove);
  for (projectile *it = stage->projectiles; it < stage->projectiles + MAX_ROCKETS; it++) {
    if (!it->due) continue;
    bool found = it->rocket < 0 && point_in_box(it->at, a, b);
    any |= found;
    if (found ? remove : it->rocket >= 0 && !world_rocket(stage->world, it->rocket, it->due))
      drop_projectile(stage, it);
  }
  return any;
}

/* Whether it goes off in this frame, and where. The sky removes a rocket that hits or is spent. */
static bool goes_off(game_stage *stage, const projectile *it, const rocket *flying,
                     dodo_point *at) {
  *at = flying ? flying->at : it->at;
  if (stage_frame(stage) >= it->due) return true;
  if (!flying) return false;
  if (world_rocket_strikes(stage->world, flying)) return true;
  dodo_point way = point_minus(it->at, flying->at), speed = flying->velocity;
  if (way.x * speed.x + way.y * speed.y + way.z * speed.z > 0) return false;
  *at = it->at;
  world_remove_rocket(stage->world, it->rocket);
  return true;
}

static void fly(game_stage *stage, projectile *it) {
  const rocket *flying = it->rocket < 0 ? NULL : world_rocket(stage->world, it->rocket, it->due);
  dodo_point at;
  if (it->rocket >= 0 && !flying) {
    drop_projectile(stage, it);
  } else if (goes_off(stage, it, flying, &at)) {
    drop_projectile(stage, it);
    damage_blast(stage, it->kind, at, it->weapon, stage_find(stage, ENTITY_CHAR, it->shooter));
  } else {
    stage_wake_at(stage, flying ? stage_frame(stage) : it->due);
  }
}

/* A rocket at an aircraft is given a target that it never reaches. */
static bool launch_rocket(game_stage *stage, const entity *who, shot_target target, projectile *it,
                          dodo_error *error) {
  dodo_point direction = point_unit(point_minus(target.at, who->at));
  int64_t ms;
  size_t slot;
  if (target.index &&
      !aim_at(stage->world, target.aircraft, target.index, who->at, &direction, &ms, error))
    return false;
  if (!rocket_prepare(stage->world, &slot, error) ||
      !world_fire_rocket(stage->world, who->at, direction, error))
    return false;
  if (target.index) it->at = point_along(who->at, direction, MAX_COORDINATE);
  it->rocket = (int16_t)slot;
  it->due = stage_frame(stage) + rocket_tests(stage->world);
  return true;
}

static bool launch(game_stage *stage, const entity *who, const arms *gun, shot_target target,
                   dodo_error *error) {
  bool molotov = gun->attack == ATTACK_MOLOTOV, is_rocket = gun->attack == ATTACK_ROCKET;
  projectile *place = free_projectile(stage, error);
  projectile it = {.at = target.at,
                   .due = frame_after(stage, molotov ? MOLOTOV_MS : GRENADE_MS),
                   .shooter = who->handle,
                   .weapon = (int16_t)gun->type,
                   .rocket = -1,
                   .kind = is_rocket ? BLAST_ROCKET
                           : molotov ? BLAST_MOLOTOV
                                     : BLAST_GRENADE};
  if (!place || (is_rocket && !launch_rocket(stage, who, target, &it, error))) return false;
  *place = it;
  stage->projectile_count++;
  return true;
}

/* ---- Shots ---- */

static bool is_switching(const inventory *held) {
  return held->selected != held->current && inventory_owns(held, held->selected);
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

static bool can_fire(game_stage *stage, const entity *who, const arms *gun, dodo_error *error) {
  const inventory *held = stage_inventory(stage, who);
  if (who->flags & IS_DEAD) return FAIL(error, DODO_ABSENT, "char %d is dead", who->handle);
  if (!gun->attack)
    return FAIL(error, DODO_ABSENT, "dodo does not simulate what the %s does", gun->name);
  if (gun->attack != ATTACK_MELEE && held->slots[held->current].total <= 0)
    return FAIL(error, DODO_ABSENT, "the %s has no ammunition", gun->name);
  if (gun->attack != ATTACK_MELEE && gun->clip <= 0)
    return FAIL(error, DODO_ABSENT, "the %s has no ammunition in its clip, whose size is %d",
                gun->name, gun->clip);
  if (stage_frames_to_shot(stage, who))
    return FAIL(error, DODO_ABSENT, "the %s is not ready", gun->name);
  return true;
}

/* A rocket may be fired towards any point, and its aim at an aircraft is worked out in full. */
static bool in_range(game_stage *stage, const entity *who, const arms *gun, shot_target target,
                     dodo_error *error) {
  bool is_rocket = gun->attack == ATTACK_ROCKET;
  if (is_rocket && !target.it) return true;
  double range = is_rocket                                 ? rocket_reach(stage->world)
                 : gun->is_sniper && is_player(stage, who) ? SNIPER_REACH
                                                           : gun->range;
  double distance = target.it && !is_rocket ? point_length(offset_between(who, target.it))
                                            : point_distance(who->at, target.at);
  if (distance <= range) return true;
  return FAIL(error, DODO_ABSENT,
              "the target is out of range: it is %s away, and the %s reaches %s",
              number_fixed(distance, 1).text, gun->name, number_fixed(range, 1).text);
}

static void spend_round(game_stage *stage, const entity *who, const arms *gun) {
  inventory *held = stage_inventory(stage, who);
  inventory_slot *slot = &held->slots[held->current];
  held->fired = stage_frame(stage);
  held->ready = frame_after(stage, (int64_t)fmax(ceil(gun->interval_ms), 1));
  stage_wake(stage);
  if (gun->attack == ATTACK_MELEE) return;
  slot->clip_size = gun->clip;
  if (slot->clip <= 0) refill(slot);
  if (slot->total < ENDLESS_AMMO || is_player(stage, who)) slot->total--;
  if (--slot->clip > 0 && slot->total > 0) return;
  bool fast = is_player(stage, who) && stage->player.fast_reload;
  held->reloaded = frame_after(stage, (int64_t)gun->reload_ms / (fast ? 4 : 1) + 1);
}

static bool is_spared(const game_stage *stage, const entity *who, const entity *it) {
  bool in_group = who->type >= FIRST_GROUP_TYPE && who->type <= LAST_GROUP_TYPE;
  return it->kind == ENTITY_CHAR && it->type == who->type && (in_group || !is_vc(stage));
}

/* Only Vice City's bullets reach an occupant; anything else hits his vehicle. */
static void strike(game_stage *stage, const entity *who, const arms *gun, entity *it) {
  if (it->car != NO_HANDLE && !(is_vc(stage) && gun->attack == ATTACK_BULLET))
    it = stage_car_of(stage, it);
  if (it->kind > ENTITY_CAR || (gun->spares_own && is_spared(stage, who, it))) return;
  if (gun->attack == ATTACK_FLAME) {
    damage_ignite(stage, it, gun->type, who);
    return;
  }
  bool is_car = it->kind == ENTITY_CAR;
  unsigned proof = gun->attack == ATTACK_MELEE ? PROOF_MELEE
                   : gun->pierces && !is_car   ? 0
                                               : PROOF_BULLET;
  for (int left = is_car ? gun->car_pellets : gun->char_pellets; left > 0; left--)
    damage_hit(stage, it, gun->damage, proof, gun->type, who);
}

bool stage_shoot(game_stage *stage, entity *who, shot_target target, dodo_error *error) {
  arms gun;
  dodo_pose pose;
  if (!weapon_facts(stage, stage_weapon_in_hand(stage, who), &gun, error) ||
      !can_fire(stage, who, &gun, error) ||
      (target.index && !world_aircraft(stage->world, target.aircraft, target.index, &pose, error)))
    return false;
  target.at = target.it ? target.it->at : target.index ? pose.position : target.at;
  bool flies = gun.attack >= ATTACK_MOLOTOV;
  if (!in_range(stage, who, &gun, target, error) ||
      (flies && !launch(stage, who, &gun, target, error)))
    return false;
  spend_round(stage, who, &gun);
  stage_announce(stage, DODO_EVENT_SHOT, who, target.it, gun.type);
  if (target.it && !flies) strike(stage, who, &gun, target.it);
  return true;
}

/* ---- A frame ---- */

/* A clip is filled at the end of the frame before the one in which it counts as full. */
void weapons_update(game_stage *stage) {
  take_in_hand(stage_inventory(stage, stage_player(stage)));
  EACH_ENTITY(who, stage, ENTITY_CHAR) {
    inventory *held = stage_inventory(stage, who);
    if (held->reloaded - 1 > stage_frame(stage)) {
      stage_wake_at(stage, held->reloaded - 1);
    } else if (held->reloaded) {
      refill(&held->slots[held->current]);
      held->reloaded = 0;
    }
  }
  for (int i = 0; stage->projectile_count && i < MAX_ROCKETS; i++)
    if (stage->projectiles[i].due) fly(stage, &stage->projectiles[i]);
}
