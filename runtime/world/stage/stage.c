/* The stage as a whole: its models, how it starts, its snapshots, and the order of its frame. */
#include "runtime/world/stage/rules.h"

void stage_want_model(game_stage *stage, int32_t model, bool is_wanted) {
  uint8_t *requested = &stage->requested[model / 8], *loaded = &stage->loaded[model / 8];
  unsigned bit = 1U << model % 8;
  *requested = (uint8_t)(is_wanted ? *requested | bit : *requested & ~bit);
  *loaded &= *requested;
  stage->loading |= *loaded != *requested;
  if (stage->loading) stage_wake(stage);
}

void stage_load_models(game_stage *stage) {
  if (stage->loading) memcpy(stage->loaded, stage->requested, sizeof stage->loaded);
  stage->loading = false;
}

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
  for (int kind = 0; kind < ENTITY_KINDS; kind++) {
    stage->pools[kind].start = kind ? FACT(stage, pool_ends)[kind - 1] : 0;
    stage->pools[kind].cursor = FACT(stage, first_cursor);
  }
  for (size_t i = 0; i < COUNT(FACT(stage, resident_models)); i++)
    stage_want_model(stage, FACT(stage, resident_models)[i], true);
  stage_load_models(stage);
  stage->chars[0] = (char_state){0}; /* GTA III skips these slots, but a snapshot copies them */
  stage->cars[0] = (car_state){0};
  stage_create(stage, (entity){.kind = ENTITY_CHAR}, NULL);
}

/* A snapshot is these parts of the stage, one after another, and the first says how much of each
 * other is in use. */
size_t stage_copy(game_stage *stage, char *saved, const char *restored) {
  size_t size = 0, fixed = offsetof(game_stage, records) - offsetof(game_stage, next_update);
  if (restored) memcpy((char *)stage + offsetof(game_stage, next_update), restored, fixed);
  const struct {
    void *start;
    size_t size;
  } parts[] = {{(char *)stage + offsetof(game_stage, next_update), fixed},
               {stage->records, stage->record_count * sizeof(entity)},
               {stage->chars, (size_t)stage->pools[ENTITY_CHAR].end * sizeof(char_state)},
               {stage->cars, (size_t)stage->pools[ENTITY_CAR].end * sizeof(car_state)},
               {stage->garages, (size_t)stage->garage_count * sizeof(garage)},
               {stage->route_points, (size_t)stage->route_point_count * sizeof(waypoint)}};
  for (size_t i = 0; i < COUNT(parts); size += parts[i++].size) {
    if (saved) memcpy(saved + size, parts[i].start, parts[i].size);
    if (restored && i > 0) memcpy(parts[i].start, restored + size, parts[i].size);
  }
  return size;
}

void stage_update(game_stage *stage) {
  stage->next_update = INT64_MAX;
  stage_load_models(stage);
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
