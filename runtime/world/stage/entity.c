/* The game's pools and handles, who owns what, what the game tidies away, and models. */
#include "runtime/world/stage/rules.h"

#include <string.h>

const char *const entity_kind_names[] = {"char", "car",    "object", "pickup",
                                         "blip", "sphere", "fire",   NULL};

const char *const removal_phrases[] = {
    [GONE_DELETED] = "was deleted",
    [GONE_WRECK] = "was a wreck that the game removed",
    [GONE_DIED_SEATED] = "died in a vehicle, so the game removed him",
    [GONE_WITH_VEHICLE] = "went with his vehicle",
    [GONE_RELEASED] = "was no longer needed, so the game removed it",
    [GONE_CLEARED] = "was no longer needed, and was cleared away",
    [GONE_COLLECTED] = "was collected",
    [GONE_EXPIRED] = "expired",
    [GONE_REPLACED] = "made room for another pickup",
    [GONE_WITH_TARGET] = "went with the thing that it marked"};

enum { POLICE = 6, POLICE_ROUNDS = 1000, CHAR_DISTANCE = 51, ROOM_RADIUS = 2, GROUND_ASKED = -100 };

/* ---- Pools ---- */

static int pool_size(const game_stage *stage, entity_kind kind) {
  return facts_of(stage)->pool_ends[kind] - stage->pools[kind].start;
}

static bool has_cursor(entity_kind kind) {
  return kind <= ENTITY_OBJECT;
}

static int32_t handle_of(entity_kind kind, int slot, unsigned uses) {
  if (kind == ENTITY_FIRE) return slot;
  return has_cursor(kind) ? slot * 256 + (int)(uses % 128) : (int32_t)((uses + 1) << 16) + slot;
}

entity *stage_find(game_stage *stage, entity_kind kind, int32_t handle) {
  if (kind == ENTITY_PICKUP && handle > 0 && handle <= UINT16_MAX) /* a package that was counted */
    EACH_ENTITY(it, stage, kind)
      if (it->handle == handle) return it;
  uint32_t slot = has_cursor(kind) ? (uint32_t)handle >> 8 : (uint32_t)handle & 0xFFFF;
  if (slot >= (uint32_t)stage->pools[kind].end) return NULL;
  entity *it = stage_in_slot(stage, kind, stage->pools[kind].start + (int)slot);
  return it && it->handle == handle ? it : NULL;
}

int pool_free_slot(const game_stage *stage, entity_kind kind) {
  int size = pool_size(stage, kind), first = has_cursor(kind) ? stage->pools[kind].cursor + 1 : 0;
  for (int i = 0; i < size; i++)
    if (!stage->slots[stage->pools[kind].start + (first + i) % size].record)
      return (first + i) % size;
  return -1;
}

/* Counts a use of the slot, and gives its index in `slots`. */
static int occupy(game_stage *stage, entity_kind kind, int slot) {
  int *end = &stage->pools[kind].end, index = stage->pools[kind].start + slot;
  for (; *end <= slot; ++*end)
    if (kind == ENTITY_CHAR) stage->inventories[*end] = (inventory){0};
  stage->pools[kind].cursor = slot;
  stage->pools[kind].count++;
  stage->slots[index].uses++;
  return index;
}

static void vacate(game_stage *stage, entity_kind kind, int index) {
  int slot = index - stage->pools[kind].start;
  if (slot < stage->pools[kind].cursor) stage->pools[kind].cursor = slot;
  stage->pools[kind].count--;
  stage->slots[index].record = 0;
}

entity *pool_take(game_stage *stage, entity_kind kind, int slot, int32_t model, dodo_point at,
                  uint32_t origin) {
  size_t record = 0;
  while (record < stage->record_count && stage->records[record].serial) record++;
  if (record == stage->record_count) stage->record_count++;
  int index = occupy(stage, kind, slot);
  stage->slots[index].record = (uint16_t)(record + 1);
  stage->records[record] = (entity){.at = at,
                                    .handle = handle_of(kind, slot, stage->slots[index].uses),
                                    .model = model,
                                    .serial = ++stage->serial,
                                    .origin = origin,
                                    .flags = IS_OWNED,
                                    .kind = (uint8_t)kind,
                                    .hurt_by = -1,
                                    .car = NO_HANDLE,
                                    .target = NO_HANDLE,
                                    .slot = (uint16_t)index};
  stage_wake(stage);
  return &stage->records[record];
}

static int slot_or_fault(const game_stage *stage, entity_kind kind, dodo_error *error) {
  int slot = pool_free_slot(stage, kind);
  if (slot < 0)
    (void)FAIL_RULE(error, "pool-full", DODO_FAULT,
                    "the game has room for only %d %ss%s; remove those that are no longer needed",
                    pool_size(stage, kind), entity_kind_names[kind],
                    kind == ENTITY_OBJECT ? ", and each pickup uses one" : "");
  return slot;
}

int pool_reserve_object(game_stage *stage, dodo_error *error) {
  int slot = slot_or_fault(stage, ENTITY_OBJECT, error);
  return slot < 0 ? -1 : occupy(stage, ENTITY_OBJECT, slot);
}

/* ---- Creation ---- */

/* The vehicles of the stock default.ide files that are not cars. */
static vehicle_class class_of_vehicle(const game_stage *stage, int32_t model) {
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

static void equip(game_stage *stage, entity *who) {
  static const float police_armour[] = {0, 50, 100, 100};
  const stage_facts *facts = facts_of(stage);
  inventory *held = stage_inventory(stage, who);
  *held = (inventory){0};
  if (who->type != POLICE || who->model < 1 || who->model > 4) return;
  who->armour = police_armour[who->model - 1];
  held->current = held->selected = facts->pistol_slot;
  held->slots[held->current] =
      (inventory_slot){.owned = true, .type = (uint8_t)facts->pistol, .total = POLICE_ROUNDS};
}

entity *stage_create(game_stage *stage, entity_kind kind, int32_t model, int type, dodo_point at,
                     uint32_t origin, dodo_error *error) {
  int slot = slot_or_fault(stage, kind, error);
  if (slot < 0) return NULL;
  entity *it = pool_take(stage, kind, slot, model, at, origin);
  it->type = (uint8_t)(kind == ENTITY_CAR ? (int)class_of_vehicle(stage, model) : type);
  it->health = kind == ENTITY_CHAR ? 100 : kind == ENTITY_CAR ? 1000 : 0;
  if (kind == ENTITY_CAR) it->cruise = it->type == VEHICLE_BOAT ? 20 : 9;
  if (kind == ENTITY_CHAR) equip(stage, it);
  if (!is_player(stage, it)) stage_announce(stage, DODO_EVENT_CREATED, it, NULL, -1);
  return it;
}

entity *stage_create_on(game_stage *stage, entity_kind kind, const entity *target, uint32_t origin,
                        dodo_error *error) {
  entity *it = stage_create(stage, kind, -1, 0, target->at, origin, error);
  if (!it) return NULL;
  it->target = target->handle;
  it->target_kind = target->kind;
  return it;
}

bool stage_spot(game_stage *stage, dodo_point *at, double lift, bool *on_ground,
                dodo_error *error) {
  const dodo_options *options = stage->options;
  *on_ground = at->z <= GROUND_ASKED;
  if (*on_ground) {
    at->z = options->ground;
    if (options->ground_at && !options->ground_at(options->user, at->x, at->y, &at->z, error))
      return false;
    if (!(fabs(at->z) <= MAX_COORDINATE)) at->z = 0;
  }
  at->z += lift;
  return true;
}

/* ---- Owners ---- */

static void unlist(game_stage *stage, const entity *it) {
  int kept = 0;
  for (int i = 0; i < stage->cleanup_count; i++)
    if (stage->cleanup[i].kind != it->kind || stage->cleanup[i].handle != it->handle)
      stage->cleanup[kept++] = stage->cleanup[i];
  stage->cleanup_count = kept;
}

bool stage_own(game_stage *stage, entity *it, bool listed) {
  unlist(stage, it);
  if (it->kind == ENTITY_OBJECT) it->due = 0;
  it->flags |= IS_OWNED;
  if (!listed) return true;
  if (stage->cleanup_count == MAX_CLEANUP) return false;
  stage->cleanup[stage->cleanup_count].kind = it->kind;
  stage->cleanup[stage->cleanup_count++].handle = it->handle;
  return true;
}

void stage_release(game_stage *stage, entity *it) {
  unlist(stage, it);
  if (is_player(stage, it) || !(it->flags & IS_OWNED)) return;
  it->flags &= ~IS_OWNED;
  stage->objects_matter |= it->kind == ENTITY_OBJECT;
  if (it->kind == ENTITY_OBJECT && facts_of(stage)->object_ms)
    it->due = frame_after(stage, facts_of(stage)->object_ms);
  if (it->kind == ENTITY_CHAR) {
    it->order.kind = ORDER_NONE;
    stage_follow(stage, it, NULL);
  }
  stage_wake(stage);
}

void stage_clean_up(game_stage *stage) {
  while (stage->cleanup_count) {
    int last = stage->cleanup_count - 1;
    stage_release(stage, stage_find(stage, stage->cleanup[last].kind, stage->cleanup[last].handle));
  }
  stage->stored_car = NO_HANDLE;
  stage->stored_car_claimed = false;
  stage_set_safe_mode(stage, false);
}

/* ---- Removal ---- */

static bool is_on(const entity *marker, const entity *it) {
  return marker->target == it->handle && marker->target_kind == it->kind;
}

void remove_blips_on(game_stage *stage, const entity *it) {
  EACH_ENTITY(blip, stage, ENTITY_BLIP)
    if (is_on(blip, it)) stage_remove(stage, blip, GONE_WITH_TARGET);
}

/* Nothing may go on naming it, since its handle will one day name another. */
static void forget(game_stage *stage, const entity *it) {
  remove_blips_on(stage, it);
  EACH_ENTITY(fire, stage, ENTITY_FIRE) {
    if (!is_on(fire, it)) continue;
    fire->flags |= IS_DEAD;
    fire->target = NO_HANDLE;
  }
  EACH_ENTITY(who, stage, ENTITY_CHAR) {
    if (is_on(who, it)) stage_follow(stage, who, NULL);
    if (it->kind != ENTITY_CAR || who->car != it->handle) continue;
    if (who->flags & IS_OWNED) damage_die(stage, who, NULL);
    who->car = NO_HANDLE;
    if (!is_player(stage, who)) who->flags |= IS_LEAVING;
  }
}

void stage_remove(game_stage *stage, entity *it, removal_cause cause) {
  if (is_player(stage, it)) return;
  if (it->kind < ENTITY_BLIP) forget(stage, it);
  unlist(stage, it);
  stage->removals[stage->removal_count++ % MAX_REMOVALS] = (removal){
      stage_frame(stage), it->handle, it->model, it->origin, it->serial, it->kind, (uint8_t)cause};
  stage_announce(stage, DODO_EVENT_REMOVED, it, NULL, (int)cause);
  vacate(stage, it->kind, it->slot);
  if (it->kind == ENTITY_PICKUP) vacate(stage, ENTITY_OBJECT, it->target);
  it->serial = 0;
  stage_wake(stage);
}

const removal *stage_removal(const game_stage *stage, entity_kind kind, int32_t handle) {
  for (unsigned back = 1; back <= MAX_REMOVALS && back <= stage->removal_count; back++) {
    const removal *it = &stage->removals[(stage->removal_count - back) % MAX_REMOVALS];
    if (it->kind == kind && it->handle == handle) return it;
  }
  return NULL;
}

/* Whether the game may remove it: no script owns it or anyone in it, and it sits in nothing. */
static bool is_litter(game_stage *stage, const entity *it) {
  if (it->flags & IS_OWNED || it->car != NO_HANDLE) return false;
  if (it->kind == ENTITY_CAR)
    EACH_ENTITY(who, stage, ENTITY_CHAR)
      if (who->car == it->handle && who->flags & IS_OWNED) return false;
  return true;
}

static void clear_litter(game_stage *stage, entity_kind last, dodo_point centre, double radius,
                         const entity *spared) {
  for (entity_kind kind = ENTITY_CHAR; kind <= last; kind++)
    EACH_ENTITY(it, stage, kind)
      if (it != spared && !(spared && it == stage_car_of(stage, spared)) && is_litter(stage, it) &&
          point_map_distance(it->at, centre) < radius)
        stage_remove(stage, it, GONE_CLEARED);
}

void stage_clear_area(game_stage *stage, dodo_point centre, double radius, bool projectiles) {
  clear_litter(stage, ENTITY_OBJECT, centre, radius, NULL);
  dodo_point far = {INFINITY, INFINITY, INFINITY};
  if (projectiles) stage_projectiles_in_box(stage, point_times(far, -1), far, true);
}

void stage_make_room(game_stage *stage, const entity *it) {
  clear_litter(stage, ENTITY_CAR, it->at, ROOM_RADIUS, it);
}

static void tidy(game_stage *stage, entity *it, double limit) {
  bool wreck = it->kind == ENTITY_CAR && it->flags & IS_DEAD;
  if (it->flags & IS_LEAVING) {
    stage_remove(stage, it, it->car == NO_HANDLE ? GONE_WITH_VEHICLE : GONE_DIED_SEATED);
  } else if (wreck || !(it->flags & IS_OWNED)) {
    double distance = point_map_distance(it->at, stage_player(stage)->at);
    if (wreck && is_due(stage, it) && distance > facts_of(stage)->wreck_distance)
      stage_remove(stage, it, GONE_WRECK);
    else if ((distance > limit || (it->kind != ENTITY_CAR && is_due(stage, it))) &&
             is_litter(stage, it))
      stage_remove(stage, it, GONE_RELEASED);
  }
}

/* Cars go first, so that their occupants go in the same frame. */
void tidy_update(game_stage *stage) {
  EACH_ENTITY(it, stage, ENTITY_CAR) tidy(stage, it, facts_of(stage)->car_distance);
  EACH_ENTITY(it, stage, ENTITY_CHAR) tidy(stage, it, CHAR_DISTANCE);
  if (!stage->objects_matter) return;
  stage->objects_matter = false;
  EACH_ENTITY(it, stage, ENTITY_OBJECT) {
    stage->objects_matter |= it->order.kind || !(it->flags & IS_OWNED);
    tidy(stage, it, facts_of(stage)->object_distance);
  }
}

/* ---- Models ---- */

model_class stage_model_class(const game_stage *stage, int32_t model) {
  const stage_facts *facts = facts_of(stage);
  if (model < 0 || model >= facts->models) return MODEL_UNDEFINED;
  return model < facts->peds           ? MODEL_PED
         : model < facts->vehicles_end ? MODEL_VEHICLE
                                       : MODEL_OTHER;
}

void stage_request_model(game_stage *stage, int32_t model) {
  if (!stage_model_class(stage, model) || stage_model_loaded(stage, model)) return;
  stage->requested[model / 8] |= (uint8_t)(1U << model % 8);
  stage->loading = true;
  stage_wake(stage);
}

void stage_unload_model(game_stage *stage, int32_t model) {
  if (!stage_model_class(stage, model)) return;
  stage->requested[model / 8] &= (uint8_t) ~(1U << model % 8);
  stage->loaded[model / 8] &= (uint8_t) ~(1U << model % 8);
}

void stage_load_models(game_stage *stage) {
  if (stage->loading) memcpy(stage->loaded, stage->requested, sizeof stage->loaded);
  stage->loading = false;
}

bool stage_model_loaded(const game_stage *stage, int32_t model) {
  return stage_model_class(stage, model) && stage->loaded[model / 8] >> model % 8 & 1;
}
