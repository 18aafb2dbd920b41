/* The parts of a game's state that get their memory only when something needs them. */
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

bool block_reserve(state_block *block, size_t capacity, dodo_error *error) {
  return capacity <= block->capacity ||
         array_grow(&block->bytes, &block->capacity, capacity - 1, 1) || FAIL_MEMORY(error);
}

void *block_add(state_block *block, size_t size, dodo_error *error) {
  if (!block_reserve(block, block->size + size, error)) return NULL;
  block->size += size;
  return memset((char *)block->bytes + block->size - size, 0, size);
}

void block_remove(state_block *block, void *item, size_t size) {
  block->size -= size;
  memmove(item, (char *)item + size, (size_t)((char *)block->bytes + block->size - (char *)item));
}
