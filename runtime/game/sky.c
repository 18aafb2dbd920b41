/* The host's way to the sky. What changes it is told to the listeners at once. */
#include "runtime/world/sky/sky.h"
#include "runtime/vm/state.h"

const char *dodo_kind_name(dodo_kind kind) {
  return (unsigned)kind <= DODO_DROP_OFF ? kind_names[kind] : NULL;
}

const char *dodo_flight_name(dodo_flight_state state) {
  static const char *const names[] = {"idle", "flying", "landed", "shot_down"};
  return (unsigned)state < COUNT(names) ? names[state] : NULL;
}

bool dodo_start_flight(dodo_game *game, dodo_kind kind, dodo_error *error) {
  CHECK_GAME(game, error, true);
  return world_start_flight(game->world, kind, error) && announce_world(game, NULL, error);
}

dodo_flight_state dodo_flight(const dodo_game *game, dodo_kind kind) {
  return game ? world_flight(game->world, kind) : DODO_IDLE;
}

bool dodo_aircraft(dodo_game *game, dodo_kind kind, int index, dodo_pose *pose, dodo_error *error) {
  CHECK_GAME(game, error, pose);
  return world_aircraft(game->world, kind, index, pose, error);
}

bool dodo_all_aircraft(dodo_game *game, dodo_pose poses[DODO_MAX_AIRCRAFT], size_t *count,
                       dodo_error *error) {
  CHECK_GAME(game, error, poses && count);
  return world_all_aircraft(game->world, poses, count, error);
}

/* Reads a route for a viewer alone. Only the Airtrains' depends on the ground, so theirs is left
 * out if the host would have to be asked. */
static bool preview(game_world *world, dodo_kind kind, dodo_error *error) {
  if (world->in_use[kind] || world->previewed[kind]) return true;
  if (kind == DODO_AIRTRAIN && world->options->ground_at) return true;
  dodo_options options = *world->options;
  options.ground_at = NULL;
  bool ok = data_preview_route(world->data, world->fleets[kind], &options, &world->routes[kind],
                               &world->previewed_samples[kind], error);
  return world->previewed[kind] = ok || error->status != DODO_NO_MEMORY;
}

bool dodo_view_fleet(const dodo_game *game, dodo_kind kind, dodo_fleet_view *view,
                     dodo_error *error) {
  CHECK_GAME(game, error, view);
  game_world *world = game->world;
  view->route = NULL; /* and the many poses are left unset */
  view->count = view->samples = 0;
  view->is_in_use = false;
  if ((unsigned)kind >= KIND_COUNT || !world->fleets[kind]) return true;
  for (int index = 1; index <= world->fleets[kind]->count; index++) {
    const aircraft *plane = aircraft_find(world, kind, index);
    if (plane && !preview(world, kind, error)) return false;
    if (plane && world->routes[kind].points) view->poses[view->count++] = pose_of(world, plane);
  }
  view->is_in_use = world->in_use[kind];
  if (!view->is_in_use && view->count) view->samples = world->previewed_samples[kind];
  if (world->routes[kind].points) view->route = &world->routes[kind];
  return true;
}

const dodo_route *dodo_game_route(dodo_game *game, dodo_kind kind, dodo_error *error) {
  CHECK_GAME(game, error, true);
  if (!fleet_find(game->world, kind, DODO_ABSENT, error) || !fleet_load(game->world, kind, error))
    return NULL;
  return &game->world->routes[kind];
}

bool dodo_fire_rocket(dodo_game *game, dodo_point from, dodo_point direction, dodo_error *error) {
  CHECK_GAME(game, error, true);
  return world_fire_rocket(game->world, from, direction, error) &&
         announce_world(game, NULL, error);
}

size_t dodo_rockets(const dodo_game *game, dodo_point positions[DODO_MAX_ROCKETS]) {
  return game && positions ? world_rockets(game->world, positions) : 0;
}

bool dodo_aim(dodo_game *game, dodo_kind kind, int index, dodo_point from, dodo_point *direction,
              int64_t *ms, dodo_error *error) {
  CHECK_GAME(game, error, direction && ms);
  return aim_at(game->world, kind, index, from, direction, ms, error);
}

bool dodo_firing_windows(dodo_game *game, dodo_kind kind, dodo_point from, dodo_window **windows,
                         size_t *count, dodo_error *error) {
  CHECK_GAME(game, error, windows && count);
  return aim_windows(game->world, kind, from, windows, count, error);
}

void dodo_free(void *memory) {
  free(memory);
}

bool dodo_set_player_flying(dodo_game *game, bool flying, dodo_error *error) {
  CHECK_GAME(game, error, true);
  return world_set_player_flying(game->world, flying, error);
}
