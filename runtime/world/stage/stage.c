/* The stage as a whole: its snapshots, the order of its frame, and the player's death and restart.
 */
#include "runtime/world/stage/rules.h"

#include <string.h>

const stage_facts stage_facts_by_game[] = {
    [DODO_GTA3] = {.pool_ends = {140, 250, 700, 1036, 1068, 1084, 1124},
                   .first_cursor = 0,
                   .peds = 90,
                   .vehicles_end = 151,
                   .models = 5500,
                   .resident = {0, 1, 7, 8},
                   .weapon_types = 13,
                   .pistol = 2,
                   .pistol_slot = 2,
                   .lowest_heading = -180,
                   .boat_burns = 150,
                   .least_cruise = 6,
                   .wreck_distance = 7.5,
                   .car_distance = 130,
                   .object_distance = 80,
                   .corpse_ms = 60000,
                   .object_ms = 20000,
                   .death_fee = 1000,
                   .package_reward = 1000},
    [DODO_VC] = {.pool_ends = {140, 250, 710, 1046, 1121, 1137, MAX_ENTITIES},
                 .first_cursor = -1,
                 .peds = 130,
                 .vehicles_end = 237,
                 .models = MAX_MODEL_IDS,
                 .resident = {0, 1, 7, 28},
                 .weapon_types = 37,
                 .pistol = 17,
                 .pistol_slot = 3,
                 .lowest_heading = 0,
                 .boat_burns = 250,
                 .least_cruise = 1,
                 .wreck_distance = 6.5,
                 .car_distance = 120,
                 .object_distance = 51,
                 .corpse_ms = 30000,
                 .object_ms = 0,
                 .death_fee = 100,
                 .package_reward = 100}};

enum { NOON_MS = 12 * 60 * 1000, FADE_OUT_AFTER = 2048, RESTART_AFTER = 4096, SAFE_HEALTH = 300 };

void stage_open(game_stage *stage, const dodo_options *options, game_data *data,
                game_world *world) {
  memset(stage, 0, offsetof(game_stage, records));
  stage->options = options;
  stage->data = data;
  stage->world = world;
  stage->player.max_wanted = 6;
  stage->player.max_health = stage->player.max_armour = 100;
  stage->stored_car = NO_HANDLE;
  stage->clock = NOON_MS;
  const stage_facts *facts = facts_of(stage);
  for (int kind = 0; kind < ENTITY_KINDS; kind++) {
    stage->pools[kind].start = kind ? facts->pool_ends[kind - 1] : 0;
    stage->pools[kind].cursor = facts->first_cursor;
  }
  for (size_t i = 0; i < COUNT(facts->resident); i++)
    stage_request_model(stage, facts->resident[i]);
  stage_load_models(stage);
  stage_create(stage, ENTITY_CHAR, 0, 0, (dodo_point){0, 0, 0}, 0, NULL);
}

/* ---- Snapshots: everything from `busy` to the last record in use, and then the inventories ----
 */

#define STATE_START offsetof(game_stage, busy)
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

/* ---- Fades and safe mode ---- */

/* From 0 for a clear screen to 1 for a black one. */
static float darkness(const game_stage *stage) {
  if (!stage->fade.begun) return 0;
  float gone = (float)(stage_time(stage) - stage->fade.start);
  float change = stage->fade.ms > 0 ? gone / (float)stage->fade.ms : 1;
  return stage->fade.in ? fmaxf(stage->fade.from - change, 0) : fminf(stage->fade.from + change, 1);
}

void stage_fade(game_stage *stage, int32_t ms, bool in) {
  stage->fade.from = is_vc(stage) ? darkness(stage) : (float)in;
  stage->fade.start = stage_time(stage);
  stage->fade.ms = ms > 0 ? ms : 0;
  stage->fade.in = in;
  stage->fade.begun = true;
}

bool stage_is_fading(const game_stage *stage) {
  double length = (stage->fade.in ? stage->fade.from : 1.0 - stage->fade.from) * stage->fade.ms;
  int64_t by_last_frame = stage_time(stage) - stage->options->frame_ms - stage->fade.start;
  return stage->fade.begun && (double)by_last_frame < round(length);
}

void stage_set_safe_mode(game_stage *stage, bool on) {
  set_flag(stage_player(stage), IS_SAFE, on);
  EACH_ENTITY(car, stage, ENTITY_CAR) {
    set_flag(car, IS_SAFE, on);
    if (on && !(car->flags & IS_DEAD) && car->health < SAFE_HEALTH)
      stage_set_health(stage, car, SAFE_HEALTH);
  }
  stage_wake(stage);
  if (!on) return;
  entity_order *order = &stage_player(stage)->order;
  if (order->kind == ORDER_TRAVEL) order->kind = ORDER_NONE; /* he is no longer in control */
  for (size_t i = 0; i < stage->record_count; i++) stage->records[i].alight = 0;
  EACH_ENTITY(fire, stage, ENTITY_FIRE) fire->flags |= IS_DEAD;
  memset(stage->explosions, 0, sizeof stage->explosions);
  stage_clear_area(stage, stage_player(stage)->at, 0, true);
}

/* ---- The player ---- */

void stage_stop_player(game_stage *stage, player_state state) {
  if (stage->player.state != PLAYER_PLAYING) return;
  stage->player.state = state;
  stage->player.since = stage_frame(stage);
  stage_player(stage)->order.kind = ORDER_NONE;
  stage_wake(stage);
}

/* The point that a script has asked for, or else the nearest, or else where he is. */
static restart_point choose_restart(game_stage *stage) {
  stage_player_facts *facts = &stage->player;
  const entity *player = stage_player(stage);
  restart_point best = {player->at, player->heading};
  const restart_point *points = facts->restarts[facts->state == PLAYER_BUSTED];
  for (int i = 0; i < facts->restart_count[facts->state == PLAYER_BUSTED]; i++)
    if (!i || point_distance(points[i].at, player->at) < point_distance(best.at, player->at))
      best = points[i];
  if (facts->has_next_restart) best = facts->next_restart;
  facts->has_next_restart = false;
  return best;
}

static void pay_for_restart(game_stage *stage) {
  static const int bail[] = {100, 100, 200, 400, 600, 900, 1500};
  stage_player_facts *facts = &stage->player;
  bool busted = facts->state == PLAYER_BUSTED;
  bool *is_free = busted ? &facts->free_bail : &facts->free_care;
  int level = facts->wanted < 0 ? 0 : facts->wanted > 6 ? 6 : facts->wanted;
  int fee = busted ? bail[level] : facts_of(stage)->death_fee;
  if (!*is_free) facts->money = facts->money > fee ? facts->money - fee : 0;
  *is_free = false;
  stage->clock += NOON_MS;
  stage_disarm(stage, stage_player(stage));
}

static void restart_player(game_stage *stage) {
  entity *player = stage_player(stage);
  restart_point point = choose_restart(stage);
  if (stage->player.state != PLAYER_FAILED) pay_for_restart(stage);
  stage->player.state = PLAYER_PLAYING;
  stage->player.wanted = 0;
  player->flags &= ~IS_DEAD;
  player->health = stage->player.max_health;
  player->armour = 0;
  player->alight = player->due = 0;
  player->car = NO_HANDLE;
  stage_place(stage, player, point.at, false);
  stage_turn(stage, player, point.heading);
  stage_clear_area(stage, point.at, INFINITY, true);
  stage_fade(stage, 4000, true);
}

/* The scripts' death check looks at him in every frame until he plays again. */
static void player_update(game_stage *stage) {
  bool dead = stage_player(stage)->flags & IS_DEAD;
  if (dead && !stage->in_cutscene) stage_stop_player(stage, PLAYER_WASTED);
  if (dead) stage_wake(stage);
  if (stage->player.state == PLAYER_PLAYING) return;
  int64_t ms = (stage_frame(stage) - stage->player.since) * stage->options->frame_ms;
  if (ms >= FADE_OUT_AFTER && ms < FADE_OUT_AFTER + stage->options->frame_ms)
    stage_fade(stage, 2000, false);
  if (ms >= RESTART_AFTER) restart_player(stage);
  stage_wake(stage);
}

void stage_update(game_stage *stage) {
  stage->busy = INT64_MAX;
  stage_load_models(stage);
  move_update(stage);
  pickups_update(stage);
  weapons_update(stage);
  damage_update(stage);
  tidy_update(stage);
  player_update(stage);
  if (stage->busy <= stage_frame(stage)) stage->busy = stage_frame(stage) + 1;
}
