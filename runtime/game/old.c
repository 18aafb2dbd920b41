/* See game.h. */
#include "runtime/game/game.h"
#include "runtime/vm/state.h"

const dodo_options *game_options(const dodo_game *game) {
  return &game->options;
}

const opcode_set *game_opcodes(const dodo_game *game) {
  return &game->opcodes;
}

game_data *game_files(dodo_game *game) {
  return game->data;
}

const inventory *game_inventory(const dodo_game *game) {
  static const inventory fists;
  return game->stage ? game->stage->inventories + game->stage->records[0].slot : &fists;
}

game_world *game_sky(dodo_game *game) {
  return game->world;
}

script_thread *game_current_thread(const dodo_game *game) {
  return game->current;
}

script_thread *game_fault_thread(const dodo_game *game) {
  return thread_find(game, game->state.faulted);
}

code_place game_place(const dodo_game *game, const script_thread *thread) {
  if (thread->hosted) return (code_place){0};
  dodo_place at = program_place(game, thread_address(game, thread));
  return (code_place){
      at.file, at.offset,       at.line, &at.script->layout, &at.script->code.labels,
      at.base, &at.script->code};
}

bool game_peek(const dodo_game *game, const script_thread *thread, instruction *out) {
  dodo_error ignored;
  return !thread->hosted && program_fetch(game, thread_address(game, thread), out, &ignored);
}

const script *game_main_script(const dodo_game *game) {
  const dodo_script *file = dodo_main_script(game);
  return file ? &file->layout : NULL;
}

const name_map *game_global_names(const dodo_game *game) {
  return globals_names(game, 0);
}
