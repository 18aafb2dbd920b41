/* What a game is made of. Only the VM and the opcodes look inside. */
#ifndef DODO_VM_STATE_H
#define DODO_VM_STATE_H

#include "runtime/vm/globals.h"
#include "runtime/vm/program.h"
#include "runtime/vm/step.h"

enum { MAX_LISTENERS = 16, MAX_NESTING = 32 };

typedef struct {
  unsigned mask; /* 0 for a free place */
  event_listener *hear;
  void *user;
} listener;

/* What the host has supplied for an opcode, or else how often it has been skipped. */
typedef struct {
  const opcode *op;
  defined_handler *handler;
  void *user;
  bool running;
  int64_t skips;
  dodo_diagnostic report;
  char message[160];
} opcode_hook;

/* The games have one timer on the screen. It changes a global after each frame's scripts. */
typedef struct {
  uint32_t global; /* its offset, or 0 while there is no timer */
  bool counts_up, frozen;
} onscreen_timer;

/* The part of the state whose size is fixed. It holds no pointers. */
typedef struct {
  uint32_t random;
  uint32_t on_mission; /* the offset of the on-mission flag, or 0 */
  onscreen_timer timer;
  int fail_countdown;
  int64_t dead_until; /* the last frame in which the player counts as wasted */
  inventory player;
  int32_t packages; /* how many have been dropped */
} game_state;

struct dodo_game {
  dodo_options options;
  bool edition_open; /* it was DODO_AUTO, and a script may still settle it */
  opcode_set opcodes;
  game_data *data;
  diagnostics found;
  game_world *world;
  game_state state;

  int64_t frame, deadline;
  float time_step;
  int32_t timer_gain; /* what a thread's timers gain each frame */

  loaded_program program;
  global_store globals;
  step_cache cache;

  script_thread *threads;
  int thread_count;

  /* The turn in progress. A bytecode thread's locals are moved here for it, so that the fast
   * interpreter can reach every variable by a fixed pointer. */
  script_thread *current;
  cell locals[LOCAL_COUNT];
  uint32_t address;  /* of the instruction that is running */
  bool turn_over;    /* the thread has waited or ended */
  bool threads_over; /* no further thread runs in this frame */

  opcode_hook *hooks; /* in order of id */
  size_t hook_count, hook_capacity;
  int handling; /* how deep in their handlers the game is */
  listener listeners[MAX_LISTENERS];
  unsigned heard; /* the union of their masks */
  int listening;  /* how deep in listeners the game is */
  int busy;
  dodo_error fault;
  script_thread *faulted;
};

static inline uint32_t game_clock(const dodo_game *game) {
  return (uint32_t)(game->frame * game->options.frame_ms);
}

/* The next of the generator's draws, from 0 to 32767. */
static inline int32_t game_random(dodo_game *game) {
  game->state.random = game->state.random * 1103515245U + 12345U;
  return (int32_t)(game->state.random >> 16 & 0x7FFF);
}

/* game.c */
bool game_has_opcodes(const dodo_game *game, dodo_error *error);
bool game_weapon_number(dodo_game *game, int type, int skill, int field, double *number,
                        dodo_error *error);
/* Makes a fresh DODO_AUTO game one of this edition, or says why it cannot be. */
bool game_settle_edition(dodo_game *game, dodo_edition edition, dodo_error *error);

/* listen.c */
bool announce(dodo_game *game, event_kind kind, const opcode_call *call, dodo_error *error);
bool announce_world(dodo_game *game, dodo_error *error); /* empties the world's queue */
/* An opcode that has run, and then what it made happen. */
bool announce_call(dodo_game *game, const opcode_call *call, dodo_error *error);

/* call.c: gives an opcode its effect on the call's values, and on the thread's condition flag. */
bool call_run(dodo_game *game, opcode_call *call, dodo_error *error);
const dodo_diagnostic *call_skip_report(const dodo_game *game, size_t index);

/* flow.c */
bool flow_run(dodo_game *game, const opcode_call *call, dodo_error *error);
void flow_condition(script_thread *thread, bool result);
/* The chain that ANDOR opens with this operand; false if the game has none such. */
bool flow_chain(int32_t operand_value, chain_mode *mode, int *conditions);

/* interpret.c */
bool interpret_turn(dodo_game *game, script_thread *thread, dodo_error *error);
bool interpret_one(dodo_game *game, const instruction *in, uint32_t address, dodo_error *error);
/* Puts the place, thread, frame and opcode before the message, and returns false. */
bool interpret_blame(const dodo_game *game, const script_thread *thread, uint32_t address,
                     dodo_error *error);

#endif
