/* Making the stage, which a game goes without until something needs it. */
#include "runtime/vm/state.h"

game_stage *stage_of(dodo_game *game, dodo_error *error) {
  if (game->stage) return game->stage;
  if (game->options.game == DODO_SA)
    return AS_NULL(FAIL(error, DODO_MISUSE, "only GTA III and Vice City have a stage"));
  if (!game->stage_memory) game->stage_memory = malloc(sizeof *game->stage_memory);
  if (!game->stage_memory) return AS_NULL(FAIL_MEMORY(error));
  game->edition_open = false;
  game->update_stage = stage_update;
  stage_open(game->stage_memory, &game->options, game->data, game->world);
  game->stage_memory->variables = &game->entity_names;
  game->stage_memory->timeline = game->restores;
  return game->stage = game->stage_memory;
}
