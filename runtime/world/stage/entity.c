/* An entity's life: its creation, who owns it, and its removal by a script or by the game. */
#include "runtime/world/stage/rules.h"

enum { POLICE_ROUNDS = 1000, FIRST_ACCURACY = 60 };
enum { CHAR_DISTANCE = 51 }; /* from the player, beyond which a released char goes */

/* ---- Creation ---- */

/* The vehicles of the stock default.ide files that are not cars. */
static vehicle_class vehicle_class_of(const game_stage *stage, int32_t model) {
  static const uint8_t models[][VEHICLE_BIKE + 1][11] = {
      [DODO_GTA3] = {[VEHICLE_BOAT] = {120, 142, 143, 150},
                     [VEHICLE_TRAIN] = {124},
                     [VEHICLE_HELI] = {125, 147},
                     [VEHICLE_PLANE] = {140, 141}},
      [DODO_VC] = {[VEHICLE_BOAT] = {136, 160, 176, 182, 183, 184, 190, 202, 203, 214, 223},
                   [VEHICLE_HELI] = {165},
                   [VEHICLE_PLANE] = {180, 181},
                   [VEHICLE_BIKE] = {166, 178, 191, 192, 193, 198}}};
  if (stage_model_class(stage, model) != MODEL_VEHICLE) return VEHICLE_CAR;
  for (vehicle_class it = VEHICLE_BOAT; it <= VEHICLE_BIKE; it++)
    if (memchr(models[stage->options->game][it], model, sizeof **models)) return it;
  return VEHICLE_CAR;
}

/* Police come with a pistol and, by their model, armour. Anyone else has only his fists. */
static void equip(game_stage *stage, entity *who) {
  static const float police_armour[] = {0, 50, 100, 100};
  inventory *held = stage_inventory(stage, who);
  if (who->type != PED_TYPE_POLICE || who->model < 1 || who->model > LAST_POLICE_MODEL) return;
  who->armour = police_armour[who->model - 1];
  held->current = held->selected = FACT(stage, pistol_slot);
  held->slots[held->current] =
      (inventory_slot){.owned = true, .type = (uint8_t)FACT(stage, pistol), .total = POLICE_ROUNDS};
}

/* dodo keeps what is released for longer than the game would, where it goes once it is off screen,
 * so that must not fill a pool. Removes one such, which has all of `flags`. */
static bool make_way(game_stage *stage, entity_kind kind, uint32_t flags) {
  EACH_ENTITY(it, stage, kind) {
    if ((it->flags & flags) != flags || !stage_is_removable(stage, stage_carrier(stage, it)))
      continue;
    stage_remove(stage, it, GONE_RELEASED);
    return true;
  }
  return false;
}

entity *stage_create(game_stage *stage, entity like, dodo_error *error) {
  entity_kind kind = like.kind;
  int slot = pool_free_slot(stage, kind, error);
  if (slot < 0 && kind <= ENTITY_CAR &&
      (make_way(stage, kind, IS_DEAD) || make_way(stage, kind, 0)))
    slot = pool_free_slot(stage, kind, error);
  entity *it = slot < 0 ? NULL : pool_take(stage, &like, slot, error);
  if (!it) return NULL;
  if (kind == ENTITY_CHAR) {
    it->health = 100;
    *stage_char(stage, it) = (char_state){.last_car = NO_HANDLE,
                                          .accuracy = is_player(stage, it) ? 100 : FIRST_ACCURACY};
    equip(stage, it);
  } else if (kind == ENTITY_CAR) {
    it->type = (uint8_t)vehicle_class_of(stage, it->model);
    it->health = 1000;
    *stage_car(stage, it) = (car_state){.cruise = it->type == VEHICLE_BOAT ? 20 : 9};
  }
  if (!is_player(stage, it)) stage_emit(stage, DODO_EVENT_CREATED, it, NULL, NO_WEAPON);
  return it;
}

entity *stage_summon(game_stage *stage, int32_t model, dodo_point at, dodo_error *error) {
  entity_kind kind = stage_model_class(stage, model) == MODEL_VEHICLE ? ENTITY_CAR : ENTITY_CHAR;
  entity *it = stage_create(
      stage, (entity){at, .model = model, .kind = kind, .type = PASSER_BY_TYPE}, error);
  if (it) it->flags = FROM_CITY | (stage_player(stage)->flags & ANY_HEIGHT);
  return it;
}

/* ---- Owners ---- */

static void remove_from_cleanup(game_stage *stage, const entity *it) {
  int kept = 0;
  for (int i = 0; i < stage->cleanup_count; i++)
    if (stage->cleanup[i] != it->id) stage->cleanup[kept++] = stage->cleanup[i];
  stage->cleanup_count = kept;
}

bool stage_own(game_stage *stage, entity *it, bool listed) {
  remove_from_cleanup(stage, it);
  if (it->kind == ENTITY_OBJECT) it->due = 0;
  it->flags |= IS_OWNED;
  if (!listed) return true;
  if (stage->cleanup_count == MAX_CLEANUP) return false;
  stage->cleanup[stage->cleanup_count++] = it->id;
  return true;
}

/* He forgets his order and his leader. A driver wanders off, and a car's passenger gets out. */
static void release_char(game_stage *stage, entity *who) {
  entity *car = stage_car_of(stage, who);
  stage_cancel_order(stage, who);
  stage_follow(stage, who, NULL);
  if (!car || who->flags & IS_DEAD) return;
  if (who->seat == DRIVER && car->type != VEHICLE_BOAT) stage_wander(stage, car);
  if (who->seat != DRIVER && car->type == VEHICLE_CAR)
    stage_order(stage, who, (entity_order){ORDER_LEAVE});
}

void stage_release(game_stage *stage, entity *it) {
  remove_from_cleanup(stage, it);
  if (is_player(stage, it) || !(it->flags & IS_OWNED)) return;
  it->flags &= ~IS_OWNED;
  stage->has_active_objects |= it->kind == ENTITY_OBJECT;
  if (it->kind == ENTITY_OBJECT && FACT(stage, object_ms))
    it->due = frame_after(stage, FACT(stage, object_ms));
  if (it->kind == ENTITY_CHAR) release_char(stage, it);
  stage_wake(stage);
}

/* ---- Removal ---- */

void remove_blips_on(game_stage *stage, const entity *it) {
  EACH_ENTITY(blip, stage, ENTITY_BLIP)
    if (blip->marks == it->id) stage_remove(stage, blip, GONE_WITH_TARGET);
}

/* Nothing may go on using the handle of a removed entity, since it will one day name another. */
static void drop_references(game_stage *stage, const entity *it) {
  remove_blips_on(stage, it);
  move_give_up_wheel(stage, it);
  EACH_ENTITY(fire, stage, ENTITY_FIRE)
    if (fire->burns == it->id) fire->flags |= IS_DEAD;
  EACH_ENTITY(who, stage, ENTITY_CHAR) {
    if (it->kind == ENTITY_CHAR && who->leader == it->handle) stage_follow(stage, who, NULL);
    if (stage_holder(stage, who) == it) stage_detach(stage, who);
    if (it->kind != ENTITY_CAR || who->car != it->handle) continue;
    if (who->flags & IS_OWNED) damage_die(stage, who, NULL);
    who->car = NO_HANDLE;
    if (!is_player(stage, who)) who->flags |= TO_BE_REMOVED;
  }
}

void stage_remove(game_stage *stage, entity *it, removal_cause cause) {
  if (is_player(stage, it)) return;
  if (it->kind < ENTITY_BLIP) drop_references(stage, it);
  remove_from_cleanup(stage, it);
  stage_emit(stage, DODO_EVENT_REMOVED, it, NULL, (int)cause);
  pool_free(stage, it, cause);
}

bool stage_is_removable(game_stage *stage, const entity *it) {
  if (it->flags & IS_OWNED || it->car != NO_HANDLE) return false;
  if (it->kind == ENTITY_CAR)
    EACH_ENTITY(who, stage, ENTITY_CHAR)
      if (who->car == it->handle && who->flags & IS_OWNED) return false;
  return true;
}

/* Vice City also removes what the dead have dropped. */
void stage_clear_area(game_stage *stage, dodo_point centre, double radius, bool projectiles) {
  for (explosion *it = stage->explosions; it < stage->explosions + MAX_EXPLOSIONS; it++)
    if (point_map_distance(it->at, centre) < radius) it->until = 0;
  for (entity *it = stage->records; it < stage->records + stage->record_count; it++) {
    if (!it->id || !(point_map_distance(it->at, centre) < radius)) continue;
    if (it->kind <= ENTITY_CAR) stage_put_out(stage, it);
    if (it->kind == ENTITY_FIRE) it->flags |= IS_DEAD;
    if (it->kind == ENTITY_PICKUP && is_vc(stage) &&
        (it->type == PICKUP_MONEY || it->type == PICKUP_TIMED))
      stage_remove(stage, it, GONE_CLEARED);
  }
  for (entity_kind kind = ENTITY_CHAR; kind <= ENTITY_OBJECT; kind++)
    EACH_ENTITY(it, stage, kind)
      if (stage_is_removable(stage, it) && point_map_distance(it->at, centre) < radius)
        stage_remove(stage, it, GONE_CLEARED);
  if (projectiles) projectiles_remove_all(stage);
}

/* ---- What the game removes by itself ---- */

/* `limit` is how far from the player a released one may be. A car's `due` is the time of its
 * explosion until it is a wreck, so only a wreck's counts here. */
static void despawn(game_stage *stage, entity *it, double limit) {
  bool wreck = it->kind == ENTITY_CAR && it->flags & IS_DEAD;
  if (it->flags & TO_BE_REMOVED) {
    stage_remove(stage, it, it->car == NO_HANDLE ? GONE_WITH_VEHICLE : GONE_DIED_SEATED);
  } else if (wreck || !(it->flags & IS_OWNED)) {
    double distance = point_map_distance(it->at, stage_player(stage)->at);
    if (wreck && is_due(stage, it) && distance > FACT(stage, wreck_distance))
      stage_remove(stage, it, GONE_WRECK);
    else if ((distance > limit || (it->kind != ENTITY_CAR && is_due(stage, it))) &&
             stage_is_removable(stage, it))
      stage_remove(stage, it, GONE_RELEASED);
  }
}

/* Cars go first, so that their occupants go in the same frame. */
void despawn_update(game_stage *stage) {
  EACH_ENTITY(it, stage, ENTITY_CAR) despawn(stage, it, FACT(stage, car_distance));
  EACH_ENTITY(it, stage, ENTITY_CHAR) despawn(stage, it, CHAR_DISTANCE);
  if (!stage->has_active_objects) return;
  stage->has_active_objects = false; /* unless this pass finds one that still is */
  EACH_ENTITY(it, stage, ENTITY_OBJECT) {
    stage->has_active_objects |= it->order.kind || !(it->flags & IS_OWNED);
    despawn(stage, it, FACT(stage, object_distance));
  }
}
