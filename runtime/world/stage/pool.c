/* The game's numbers for things: model ids, the slot that an entity gets, and the handle that names
 * it, even after its removal. */
#include "runtime/world/stage/rules.h"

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
    [GONE_WITH_TARGET] = "went with the thing that it marked",
    [GONE_IN_GARAGE] = "was taken by a garage"};

model_class stage_model_class(const game_stage *stage, int32_t model) {
  if (model < 0 || model >= FACT(stage, models_end)) return MODEL_UNDEFINED;
  return model < FACT(stage, peds_end)       ? MODEL_PED
         : model < FACT(stage, vehicles_end) ? MODEL_VEHICLE
                                             : MODEL_OTHER;
}

/* Chars, cars and objects take the next free slot after their pool's cursor. The other kinds take
 * the lowest, and have handles of another form. */
static bool has_cursor(entity_kind kind) {
  return kind <= ENTITY_OBJECT;
}

static int32_t handle_of(entity_kind kind, int slot, unsigned uses) {
  if (kind == ENTITY_FIRE) return slot;
  return has_cursor(kind) ? slot * 256 + (int)(uses % 128) : (int32_t)((uses + 1) << 16) + slot;
}

entity *stage_find(game_stage *stage, entity_kind kind, int32_t handle) {
  uint32_t slot = has_cursor(kind) ? (uint32_t)handle >> 8 : (uint32_t)handle & 0xFFFF;
  if (slot >= (uint32_t)stage->pools[kind].end) return NULL;
  entity *it = stage_in_slot(stage, kind, stage->pools[kind].start + (int)slot);
  return it && it->handle == handle ? it : NULL;
}

int pool_free_slot(const game_stage *stage, entity_kind kind, dodo_error *error) {
  int start = stage->pools[kind].start, size = FACT(stage, pool_ends)[kind] - start;
  int first = has_cursor(kind) ? stage->pools[kind].cursor + 1 : 0;
  for (int i = first; i < first + size; i++)
    if (!stage->slots[start + i % size].record) return i % size;
  (void)FAIL_RULE(error, "pool-full", DODO_FAULT,
                  "the game has room for only %d %ss%s; remove those that are no longer needed",
                  size, entity_kind_names[kind],
                  kind == ENTITY_OBJECT ? ", and each pickup uses one" : "");
  return -1;
}

/* Gives the slot to an entity, and returns its index in `slots`. */
static uint16_t occupy(game_stage *stage, entity_kind kind, int slot, const entity *it) {
  int index = stage->pools[kind].start + slot;
  if (slot >= stage->pools[kind].end) stage->pools[kind].end = slot + 1;
  stage->pools[kind].cursor = slot;
  stage->slots[index].uses++;
  stage->slots[index].record = (uint16_t)(it - stage->records + 1);
  return (uint16_t)index;
}

static void vacate(game_stage *stage, entity_kind kind, int index) {
  int slot = index - stage->pools[kind].start;
  if (slot < stage->pools[kind].cursor) stage->pools[kind].cursor = slot;
  stage->slots[index].record = 0;
}

entity *pool_take(game_stage *stage, const entity *like, int slot, dodo_error *error) {
  int object_slot = like->kind == ENTITY_PICKUP ? pool_free_slot(stage, ENTITY_OBJECT, error) : 0;
  if (object_slot < 0) return NULL;
  entity *it = stage->records, *end = it + stage->record_count;
  while (it < end && it->id) it++;
  if (it == end) stage->record_count++;
  *it = *like;
  it->slot = occupy(stage, it->kind, slot, it);
  if (it->kind == ENTITY_PICKUP) it->object_slot = occupy(stage, ENTITY_OBJECT, object_slot, it);
  it->handle = handle_of(it->kind, slot, stage->slots[it->slot].uses);
  stage->newest = (uint16_t)(it - stage->records);
  it->id = (int64_t)++stage->serial * MAX_ENTITIES + stage->newest;
  it->timeline = stage->timeline;
  it->flags |= IS_OWNED;
  it->hurt_by = it->hit_by = it->lit_by = NO_WEAPON;
  it->car = it->leader = NO_HANDLE;
  stage_wake(stage);
  return it;
}

void pool_free(game_stage *stage, entity *it, removal_cause cause) {
  stage->removals[stage->removal_count++ % MAX_REMOVALS] = (removal){
      stage_frame(stage), it->id, it->handle, it->origin, it->variable, it->kind, (uint8_t)cause};
  vacate(stage, it->kind, it->slot);
  if (it->kind == ENTITY_PICKUP) vacate(stage, ENTITY_OBJECT, it->object_slot);
  it->id = 0;
  stage_wake(stage);
}

const removal *stage_removal(const game_stage *stage, entity_kind kind, int32_t handle) {
  for (unsigned back = 1; back <= MAX_REMOVALS && back <= stage->removal_count; back++) {
    const removal *it = &stage->removals[(stage->removal_count - back) % MAX_REMOVALS];
    if (it->kind == kind && it->handle == handle) return it;
  }
  return NULL;
}
