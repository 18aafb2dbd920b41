/* The old way in for the bindings. Use dodo.h instead: this goes once nothing includes it. */
#ifndef DODO_GAME_GAME_H
#define DODO_GAME_GAME_H

#include "runtime/scm/sasm_assemble.h"
#include "runtime/scm/script.h"
#include "runtime/vm/thread.h"
#include "runtime/world/sky/world.h"
#include "runtime/world/stage/inventory.h"

const dodo_options *game_options(const dodo_game *game);
const opcode_set *game_opcodes(const dodo_game *game);
game_data *game_files(dodo_game *game);
const inventory *game_inventory(const dodo_game *game);
game_world *game_sky(dodo_game *game);

#define game_is_busy dodo_is_busy
#define game_fault(game) dodo_fault(game, NULL)
#define game_join dodo_join
#define game_set_deadline(game, time) dodo_set_option(game, "time_limit", time, NULL)
#define game_kill_player(game) dodo_kill_player(game, NULL)
#define game_define(game, op, ...) \
  dodo_define(game, opcodes_number(game_opcodes(game), op), __VA_ARGS__)
#define game_listen dodo_listen
static inline bool game_load(dodo_game *game, const dodo_file *file, bool is_source, int mission,
                             dodo_error *error) {
  return dodo_load_bytes(game, file, mission, is_source, error);
}
#define game_find_global dodo_find_global
#define HEAR DODO_HEAR
#define HEAR_WORLD (DODO_HEAR(DODO_EVENT_CREATED) - 1)
#define HEAR_CALLS DODO_HEAR_CALLS
typedef dodo_listener event_listener;
typedef dodo_handler defined_handler;
typedef dodo_thread_id thread_ref;
static inline thread_ref thread_refer(const script_thread *thread) {
  return thread ? thread->id : 0;
}
#define thread_is(thread, ref) ((thread)->id == (ref))
#define thread_local_value(game, thread, index) thread_locals(game, thread)[index]
#define thread_set_local(game, thread, index, value) (thread_locals(game, thread)[index] = (value))
#define thread_start_host(game, ...) thread_find(game, dodo_start_thread(game, __VA_ARGS__))

script_thread *game_current_thread(const dodo_game *game);
script_thread *game_fault_thread(const dodo_game *game);
bool game_call(dodo_game *game, opcode_call *call, dodo_error *error);

typedef struct {
  const char *file;
  uint32_t offset;
  int line;
  const script *layout;
  const name_map *labels;
  uint32_t base;
  const assembly *source;
} code_place;

code_place game_place(const dodo_game *game, const script_thread *thread);
bool game_peek(const dodo_game *game, const script_thread *thread, instruction *out);
const script *game_main_script(const dodo_game *game);
const name_map *game_global_names(const dodo_game *game);

#endif
