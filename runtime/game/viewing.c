/* A game's routes, and ways to look at its sky without making it read a file. */
#include "runtime/dodo_tools.h"
#include "runtime/vm/state.h"
#include "runtime/world/sky/sky.h"

const dodo_route *dodo_game_route(dodo_game *game, dodo_kind kind, dodo_error *error) {
  CHECK_GAME(game, error, true);
  if (!fleet_find(game->world, kind, DODO_ABSENT, error) || !fleet_load(game->world, kind, error))
    return NULL;
  return &game->world->routes[kind];
}

const dodo_route *dodo_loaded_route(const dodo_game *game, dodo_kind kind) {
  bool is_loaded = game && (unsigned)kind < KIND_COUNT && sky_has_route(game->world, kind);
  return is_loaded ? &game->world->routes[kind] : NULL;
}

dodo_game *dodo_new_like(const dodo_game *game, dodo_error *error) {
  CHECK_GIVEN(error, game);
  dodo_options options = dodo_game_options(game);
  options.ground_at = NULL;
  data_sources(game->data, &options);
  return dodo_new(NULL, &options, error);
}
