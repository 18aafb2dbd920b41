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
  stage->opcodes.stored_car = stage->opcodes.remote_car = NO_HANDLE;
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

/* A snapshot is everything from `next_update` to the last record in use, then the inventories. */
#define STATE_START offsetof(game_stage, next_update)
#define FIXED_SIZE (offsetof(game_stage, records) - STATE_START)

static size_t main_size(const game_stage *stage) {
  return FIXED_SIZE + stage->record_count * sizeof(entity);
}

static size_t inventories_size(const game_stage *stage) {
  return (size_t)stage->pools[ENTITY_CHAR].end * sizeof(inventory);
}

size_t stage_size(const game_stage *stage) {
  return main_size(stage) + inventories_size(stage);
}

void stage_save(const game_stage *stage, void *bytes) {
  memcpy(bytes, (const char *)stage + STATE_START, main_size(stage));
  memcpy((char *)bytes + main_size(stage), stage->inventories, inventories_size(stage));
}

void stage_restore(game_stage *stage, const void *bytes) {
  const char *from = bytes;
  memcpy((char *)stage + STATE_START, from, FIXED_SIZE);
  memcpy(stage->records, from + FIXED_SIZE, main_size(stage) - FIXED_SIZE);
  memcpy(stage->inventories, from + main_size(stage), inventories_size(stage));
}

void stage_update(game_stage *stage) {
  stage->next_update = INT64_MAX;
  stage_load_models(stage);
  move_update(stage);
  pickups_update(stage);
  inventories_update(stage);
  projectiles_update(stage);
  damage_update(stage);
  despawn_update(stage);
  player_update(stage);
  if (stage->next_update <= stage_frame(stage)) stage->next_update = stage_frame(stage) + 1;
}
