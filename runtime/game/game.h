/* What the bindings need of a game, beyond dodo.h. */
#ifndef DODO_GAME_GAME_H
#define DODO_GAME_GAME_H

#include "runtime/scm/sasm_assemble.h"
#include "runtime/scm/script.h"
#include "runtime/vm/thread.h"
#include "runtime/world/sky/world.h"
#include "runtime/world/stage/inventory.h"

/* ---- Parts ---- */

const dodo_options *game_options(const dodo_game *game); /* `game` is settled; no data or files */
const opcode_set *game_opcodes(const dodo_game *game);
game_data *game_files(dodo_game *game);
const inventory *game_inventory(const dodo_game *game);
game_world *
game_sky(dodo_game *game); /* to look at: change it through dodo.h, which tells listeners */

/* ---- Time ---- */

/* True inside a step, a call or a listener, when stepping and loading are refused and the game
 * must not be closed. */
bool game_is_busy(const dodo_game *game);
script_thread *game_current_thread(const dodo_game *game); /* or NULL */
const dodo_error *game_fault(const dodo_game *game);       /* NULL unless a step has failed */
script_thread *game_fault_thread(const dodo_game *game);   /* the one that failed, or NULL */

/* As dodo_step, but stops early once no thread is left. */
bool game_join(dodo_game *game, int64_t frames, dodo_error *error);
/* A step that would pass this time goes up to it and fails, naming timeout_ms. */
void game_set_deadline(dodo_game *game, int64_t time);
/* The player is wasted until every thread has had its next turn. */
void game_kill_player(dodo_game *game);

/* ---- Opcodes ---- */

/* Runs an opcode outside bytecode. Set `op`, `negated` and the inputs; the rest is filled in. The
 * message names the opcode. A failure leaves the game usable. */
bool game_call(dodo_game *game, opcode_call *call, dodo_error *error);

/* Supplies or replaces the handler of any opcode but a language one. On entry the outputs are 0
 * and the result false. While it runs, the same opcode reaches the built-in handler. */
typedef bool defined_handler(void *user, opcode_call *call, dodo_error *error);
bool game_define(dodo_game *game, const opcode *op, defined_handler *handler, void *user,
                 dodo_error *error);

/* Adds the line of Lua that would supply an opcode. */
void game_define_line(buffer *out, const opcode *op);

/* ---- Events ---- */

#define HEAR(kind) (1u << (kind))
enum {
  HEAR_WORLD = HEAR(EVENT_OPCODE) - 1, /* every kind before EVENT_OPCODE */
  /* EVENT_OPCODE for all but language opcodes. HEAR(EVENT_OPCODE) and HEAR(EVENT_BEFORE) give up
   * the fast interpreter, and HEAR(EVENT_FRAME) gives up skipping time; this gives up neither. */
  HEAR_CALLS = HEAR(EVENT_FRAME) << 1
};

/* What happens in a frame's update is heard once the next frame has opened, so a listener may
 * act as any script could, except to step. Opcodes that it runs are not heard. If it fails, so
 * does the step or call that it heard. */
typedef bool event_listener(void *user, const event *happened, dodo_error *error);

/* Sets what this listener and user hear; 0 removes them. */
bool game_listen(dodo_game *game, unsigned mask, event_listener *listener, void *user,
                 dodo_error *error);

/* ---- Code ---- */

/* As dodo_load, from memory; the bytes are copied. A name that ends in .sasm, or `is_source`,
 * means text. A game holds one main script and any number of CLEO scripts. */
bool game_load(dodo_game *game, const dodo_file *file, bool is_source, int mission,
               dodo_error *error);

typedef struct {
  const char *file;
  uint32_t offset;        /* in the file */
  int line;               /* in its .sasm, or 0 */
  const script *layout;   /* of the file */
  const name_map *labels; /* of its .sasm, to file offsets; or empty */
  uint32_t base;          /* the file offset that negative labels count from */
  const assembly *source; /* its lines; empty unless it is a .sasm */
} code_place;

/* Where a bytecode thread stands. While one of its opcodes is heard, that opcode's place. */
code_place game_place(const dodo_game *game, const script_thread *thread);
/* The instruction there; false if the bytes are not one. */
bool game_peek(const dodo_game *game, const script_thread *thread, instruction *out);

const script *game_main_script(const dodo_game *game); /* or NULL */
const name_map *game_global_names(const dodo_game *game);
/* The offset of a named global; a leading $ is optional, and $207 and &828 are offset 828. With
 * `create`, a new name makes one. */
bool game_find_global(dodo_game *game, const char *name, bool create, uint32_t *offset,
                      dodo_error *error);

#endif
