/* The game's pools: which slot an entity gets, the handle that names it, and a log of removals. */
#include "runtime/world/stage/internal.h"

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

static int pool_size(const game_stage *stage, entity_kind kind) {
  return FACT(stage, pool_ends)[kind] - stage->pools[kind].start;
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
  int size = pool_size(stage, kind), first = has_cursor(kind) ? stage->pools[kind].cursor + 1 : 0;
  for (int i = 0; i < size; i++)
    if (!stage->slots[stage->pools[kind].start + (first + i) % size].record)
      return (first + i) % size;
  (void)FAIL_RULE(error, "pool-full", DODO_FAULT,
                  "the game has room for only %d %ss%s; remove those that are no longer needed",
                  size, entity_kind_names[kind],
                  kind == ENTITY_OBJECT ? ", and each pickup uses one" : "");
  return -1;
}

/* Counts a use of the slot, and gives its index in `slots`. */
static int occupy(game_stage *stage, entity_kind kind, int slot) {
  int *end = &stage->pools[kind].end, index = stage->pools[kind].start + slot;
  /* A snapshot copies `chars` and `cars` up to `end`, so none of those may be uninitialised. */
  for (; *end <= slot; ++*end) {
    if (kind == ENTITY_CHAR) stage->chars[*end] = (char_state){0};
    if (kind == ENTITY_CAR) stage->cars[*end] = (car_state){0};
  }
  stage->pools[kind].cursor = slot;
  stage->slots[index].uses++;
  return index;
}

static void vacate(game_stage *stage, entity_kind kind, int index) {
  int slot = index - stage->pools[kind].start;
  if (slot < stage->pools[kind].cursor) stage->pools[kind].cursor = slot;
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
                                    .timeline = stage->timeline,
                                    .flags = IS_OWNED,
                                    .kind = (uint8_t)kind,
                                    .hurt_by = NO_WEAPON,
                                    .hit_by = NO_WEAPON,
                                    .lit_by = NO_WEAPON,
                                    .car = NO_HANDLE,
                                    .leader = NO_HANDLE,
                                    .slot = (uint16_t)index};
  stage_wake(stage);
  return &stage->records[record];
}

void pool_take_object_slot(game_stage *stage, entity *pickup, int slot) {
  pickup->object_slot = (uint16_t)occupy(stage, ENTITY_OBJECT, slot);
  stage->slots[pickup->object_slot].record = stage->slots[pickup->slot].record;
}

void pool_free(game_stage *stage, entity *it, removal_cause cause) {
  stage->removals[stage->removal_count++ % MAX_REMOVALS] =
      (removal){stage_frame(stage), it->handle,   it->model, it->origin,
                it->serial,         it->variable, it->kind,  (uint8_t)cause};
  vacate(stage, it->kind, it->slot);
  if (it->kind == ENTITY_PICKUP) vacate(stage, ENTITY_OBJECT, it->object_slot);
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
