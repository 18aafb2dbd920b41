/* The stage as a whole: how it starts, its snapshots, and the order of its frame. */
#include "runtime/world/stage/internal.h"

#include <string.h>

void stage_open(game_stage *stage, const dodo_options *options, game_data *data,
                game_world *world) {
  memset(stage, 0, offsetof(game_stage, records));
  stage->options = options;
  stage->data = data;
  stage->world = world;
  stage->player.max_wanted = 6;
  stage->player.max_health = stage->player.max_armour = 100;
  stage->opcodes.stored_car = stage->toy.car = NO_HANDLE;
  stage->city = (city_settings){1, 1, 1, 1};
  stage->clock = HALF_DAY_MS; /* noon */
  const stage_facts *facts = facts_of(stage);
  for (int kind = 0; kind < ENTITY_KINDS; kind++) {
    stage->pools[kind].start = kind ? facts->pool_ends[kind - 1] : 0;
    stage->pools[kind].cursor = facts->first_cursor;
  }
  for (size_t i = 0; i < COUNT(facts->resident_models); i++)
    stage_request_model(stage, facts->resident_models[i]);
  stage_load_models(stage);
  stage_create(stage, ENTITY_CHAR, 0, 0, (dodo_point){0, 0, 0}, 0, NULL);
}

/* A snapshot is these parts of the stage, one after another. The first says how much of the others
 * is in use. */
typedef struct {
  size_t offset, size;
} state_part;

enum { STATE_PARTS = 6 };

static state_part part_of(const game_stage *stage, int index) {
  const size_t start = offsetof(game_stage, next_update);
  const state_part parts[STATE_PARTS] = {
      {start, offsetof(game_stage, records) - start},
      {offsetof(game_stage, records), stage->record_count * sizeof(entity)},
      {offsetof(game_stage, chars), (size_t)stage->pools[ENTITY_CHAR].end * sizeof(char_state)},
      {offsetof(game_stage, cars), (size_t)stage->pools[ENTITY_CAR].end * sizeof(car_state)},
      {offsetof(game_stage, garages), (size_t)stage->garage_count * sizeof(garage)},
      {offsetof(game_stage, route_points), (size_t)stage->route_point_count * sizeof(waypoint)}};
  return parts[index];
}

size_t stage_size(const game_stage *stage) {
  size_t size = 0;
  for (int i = 0; i < STATE_PARTS; i++) size += part_of(stage, i).size;
  return size;
}

void stage_save(const game_stage *stage, void *bytes) {
  for (size_t i = 0, at = 0; i < STATE_PARTS; i++) {
    state_part part = part_of(stage, (int)i);
    memcpy((char *)bytes + at, (const char *)stage + part.offset, part.size);
    at += part.size;
  }
}

void stage_restore(game_stage *stage, const void *bytes) {
  for (size_t i = 0, at = 0; i < STATE_PARTS; i++) {
    state_part part = part_of(stage, (int)i);
    memcpy((char *)stage + part.offset, (const char *)bytes + at, part.size);
    at += part.size;
  }
}

void stage_update(game_stage *stage) {
  stage->next_update = INT64_MAX;
  stage_load_models(stage);
  object_paths_update(stage);
  actors_update(stage);
  garages_update(stage);
  pickups_update(stage);
  inventories_update(stage);
  projectiles_update(stage);
  damage_update(stage);
  side_games_update(stage);
  pickups_drop_weapons(stage);
  despawn_update(stage);
  player_update(stage);
  if (stage->next_update <= stage_frame(stage)) stage->next_update = stage_frame(stage) + 1;
}
