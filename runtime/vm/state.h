/* What a game is made of: assets, state and host. Only the library looks inside.
 *
 * Assets are files, routes and code, and never change once they have been read. State is all that
 * changes as the game runs. It holds no pointers, so a copy of it is a snapshot. The host's part is
 * its options, handlers and listeners. */
#ifndef DODO_VM_STATE_H
#define DODO_VM_STATE_H

#include "runtime/data/zone.h"
#include "runtime/scm/primitive.h"
#include "runtime/scm/script_file.h"
#include "runtime/vm/step.h"
#include "runtime/world/stage/stage.h"

enum { MAX_LISTENERS = 16, MAX_LISTENER_DEPTH = 32, MAX_WARNINGS = 256 };

/* An address is an area's number in its top byte and an offset in that area below. The areas are
 * the main script, the one mission that is loaded, and then one for each CLEO script, in the order
 * in which they first start. */
enum { AREA_MAIN, AREA_MISSION, MAX_SCRIPTS = 250, AREA_SHIFT = 24 };
/* The offset of the first global that the host makes by name: past the end of any file. */
enum { FIRST_MADE_GLOBAL = 1 << 24 };

/* ---- State ---- */

/* The games have one timer on the screen. It changes a global after each frame's scripts. */
typedef struct {
  uint32_t global; /* its offset, or 0 while there is no timer */
  bool counts_up, frozen;
  int32_t mission; /* the id of the mission thread that started it, or 0 */
} onscreen_timer;

/* The part of the state whose size is fixed. */
typedef struct {
  uint32_t random;
  int main_script;       /* its number, or 0 while none is loaded */
  code_part mission;     /* the part of it that is in the mission area */
  uint64_t code_version; /* two states with the same one have the same code loaded */
  uint32_t on_mission;   /* the offset of the on-mission flag, or 0 */
  onscreen_timer timer;
  char text_table[TEXT_SIZE + 1]; /* the table of texts that Vice City has loaded, or "" */
  dodo_thread_id last_thread_id;
  int thread_counts[2]; /* the game's, and CLEO's */
  int fail_countdown;
  uint32_t assumption_order;
  int64_t dead_until; /* the last frame in which the player counts as wasted */
  bool has_fault;
  dodo_thread_id faulted;
} game_state;

/* A part whose size varies. All zero is empty. Its storage never shrinks, so whatever was saved
 * fits when it is restored. */
typedef struct {
  void *bytes;
  size_t size, capacity;
} state_block;

enum {
  BLOCK_GLOBALS,      /* a copy of the main script's first segment */
  BLOCK_MADE_GLOBALS, /* see globals.c */
  BLOCK_CLEO_CALLS,   /* of cleo_call, the latest last */
  BLOCK_CLEO_ARRAYS,  /* of cleo_array */
  BLOCK_CLEO_SHARED,  /* of cell, up to the last that has been written */
  BLOCK_WARNINGS,     /* of dodo_diagnostic */
  BLOCK_SKIPS,        /* see warning.c */
  BLOCK_CLEO_FILES,   /* of int: the number of the script in each of CLEO's code areas */
  BLOCK_ASSUMPTIONS,  /* see outside.c */
  BLOCK_FAULT,        /* a dodo_error, once a step has failed */
  BLOCK_COUNT
};

/* What CLEO keeps for a thread. Each starts with the thread's id, and goes when that ends. */
typedef struct {
  dodo_thread_id thread;
  uint32_t address; /* of the CLEO_CALL, whose last operands take the results */
  int argument_count;
  cell locals[FIRST_TIMER]; /* the caller's */
} cleo_call;

enum { CLEO_ARRAY_SIZE = 255 };

typedef struct {
  dodo_thread_id thread;
  cell cells[CLEO_ARRAY_SIZE];
} cleo_array;

/* ---- Host ---- */

typedef struct {
  uint32_t hears; /* 0 for a free place */
  dodo_listener *hear;
  void *user;
} listener;

/* What a game keeps for one opcode: the handler that the host has defined, or how often it ran. */
typedef struct {
  const opcode *op;
  dodo_handler *handler;
  void *user;
  bool running;
  int64_t times;
} opcode_entry;

typedef LIST(opcode_entry) opcode_entries; /* in order of id */

struct dodo_game {
  /* Assets. */
  opcode_set opcodes;
  const dodo_opcode_table *given_opcodes; /* the host's: those declared since are the game's own */
  game_data *data;
  diagnostics found;           /* about the files */
  LIST(dodo_script *) scripts; /* numbered from 1, in the order in which they were loaded */
  zone_file zones[2]; /* those with names on the screen, and Vice City's information zones */
  name_map made_names;
  name_map entity_names;
  name_map started_files; /* what scripts have asked to start, to its number; 0 if it is missing */
  step_cache cache;
  uint64_t code_versions; /* how many there have been */
  uint8_t *branch_counts; /* the host's, for dodo_count_branches */
  size_t branch_count_size;
  const dodo_script *counted_script;

  /* State. The sky's is inside `world`, and has the frame counter. */
  game_state state;
  state_block blocks[BLOCK_COUNT];
  game_world *world;
  game_stage *stage;        /* NULL until something needs it */
  game_stage *stage_memory; /* which outlasts a restore to a time before that */
  thread_slot *threads, *spare_slots;

  /* Host. */
  dodo_options given;   /* as dodo_game_options shows them */
  dodo_options options; /* the same, with ask_ground in place of the host's ground_at */
  bool edition_open;    /* it was DODO_AUTO, and a script may still settle it */
  opcode_entries hooks; /* the opcodes that it has defined */
  opcode_entries asked; /* the outside opcodes that have run */
  listener listeners[MAX_LISTENERS];
  uint32_t heard;   /* the events that any of them listens for */
  size_t *identity; /* see snapshot.c */
  uint32_t restores;
  bool lost_warning;     /* for want of memory; the step, call or load that gave it then fails */
  int64_t frames_undone; /* by restores; they still count towards the time limit */

  /* A frame reaches the interpreter and the stage through these, which are set when each is first
   * needed. So a program that uses only the sky links neither. */
  bool (*bytecode_turn)(dodo_game *game, script_thread *thread, dodo_error *error);
  void (*update_stage)(game_stage *stage);

  /* Worked out from the options and the frame. */
  float time_step;
  int32_t timer_gain; /* what a timer gains each frame */
  uint32_t clock;     /* the game time, as scripts see it */

  /* The turn in progress. A bytecode thread's locals are moved here for it, so that the fast
   * interpreter can reach every variable by a fixed pointer. */
  script_thread *current;
  cell locals[LOCAL_COUNT];
  uint32_t address;        /* of the instruction that is running */
  bool turn_over;          /* the thread has waited or ended */
  bool threads_over;       /* no further thread runs in this frame */
  int busy;                /* how deep in steps, calls and listeners the game is */
  int handling, listening; /* and how deep in the host's handlers, and in its listeners */
  bool asking_ground;
  int64_t told;       /* the events that listeners have heard in this turn */
  bool looking_ahead; /* the turn is only being tried, and will perhaps be undone: see fast.c */
};

/* The first line of a public function that takes a game: see CHECK_GIVEN. */
#define CHECK_GAME(game, error, given) \
  CHECK_GIVEN(error, (game) && (given)); \
  if ((game)->asking_ground) { \
    error_set(error, DODO_MISUSE, "%s cannot be called from inside ground_at", __func__); \
    return 0; \
  } \
  (void)0

/* A script has done what crashes the game. */
#define FAULT(error, rule, ...) FAIL_RULE(error, rule, DODO_FAULT, __VA_ARGS__)

/* A global may lie at any byte offset, so variables are read and written as bytes. */
static inline cell cell_load(const void *from) {
  cell value;
  memcpy(&value, from, sizeof value);
  return value;
}

static inline void cell_store(void *to, cell value) {
  memcpy(to, &value, sizeof value);
}

static inline size_t cleo_file_count(const dodo_game *game) {
  return game->blocks[BLOCK_CLEO_FILES].size / sizeof(int);
}

static inline const dodo_script *cleo_file_at(const dodo_game *game, size_t index) {
  return game->scripts.items[((const int *)game->blocks[BLOCK_CLEO_FILES].bytes)[index] - 1];
}

/* Call it when code is loaded, or the globals move: translated code points at both. */
static inline void game_change_code(dodo_game *game) {
  game->state.code_version = ++game->code_versions;
  game->cache.stale = true;
}

/* Call it whenever the frame has changed. */
static inline void game_set_clock(dodo_game *game) {
  game->clock = (uint32_t)(world_frame(game->world) * game->options.frame_ms);
}

/* The next of the generator's draws, from 0 to 32767. */
static inline int32_t game_random(dodo_game *game) {
  game->state.random = game->state.random * 1103515245U + 12345U;
  return (int32_t)(game->state.random >> 16 & 0x7FFF);
}

static inline float game_fraction(dodo_game *game) {
  return (float)game_random(game) / 32768;
}

static inline bool game_has_opcodes(const dodo_game *game, dodo_error *error) {
  return game->opcodes.table ||
         FAIL(error, DODO_MISUSE, "this game has no opcodes: pass dodo_opcodes() to dodo_new");
}

/* state.c: the stage, which is made when it is first needed. */
game_stage *stage_of(dodo_game *game, dodo_error *error);
/* Makes room for this many bytes in a block, which may move those that it has. */
bool block_reserve(state_block *block, size_t capacity, dodo_error *error);
/* Adds this many bytes at the end, all zero, and returns them; NULL if there is no memory. */
void *block_add(state_block *block, size_t size, dodo_error *error);
/* Takes out the `size` bytes at `item`, and closes the gap. */
void block_remove(state_block *block, void *item, size_t size);

/* globals.c: where a global lives, or NULL. */
void *globals_find(const dodo_game *game, uint32_t offset);
/* As globals_find, but says why not. */
void *globals_need(const dodo_game *game, uint32_t offset, dodo_error *error);
/* Gives the globals of a main script that has just been loaded the values that the host has set
 * under the same names. Those of the host are then gone. */
void globals_adopt(dodo_game *game);

/* program.c: decodes the instruction at an address. The value of a string is its own address. */
bool program_fetch(const dodo_game *game, uint32_t address, instruction *out, dodo_error *error);
bool program_string(const dodo_game *game, uint32_t address, char text[MAX_STRING + 1],
                    dodo_error *error);
/* True at the very end of code that came from .sasm, where a thread simply ends. */
bool program_ends_at(const dodo_game *game, uint32_t address);
/* Where a label leads from an instruction with this opcode at `from`. */
bool program_resolve(const dodo_game *game, uint32_t from, const opcode *op, int32_t label,
                     uint32_t *address, dodo_error *error);
dodo_place program_place(const dodo_game *game, uint32_t address);
/* An address in words, as seen from the running instruction: "on line 4", "at smuggle.sc:87" or
 * "at +0x5A". */
dodo_name program_where(const dodo_game *game, uint32_t address);

/* listen.c: tells the listeners of an event, of which the frame and the time are filled in. */
bool announce(dodo_game *game, dodo_event happened, dodo_error *error);
/* Tells them what is in the world's queue, and empties it. `cause` is the opcode that filled it,
 * or NULL. */
bool announce_world(dodo_game *game, const opcode_call *cause, dodo_error *error);
/* An opcode that has run, and then what it made happen. */
bool announce_call(dodo_game *game, const opcode_call *call, dodo_error *error);
void announce_refusal(dodo_game *game, const opcode_call *call, const dodo_error *why);

/* warning.c: reports a mistake of the running instruction, once for each place and rule. */
PRINTF(3) void game_warn(dodo_game *game, const char *rule, const char *format, ...);
/* Counts an opcode that did not run, under one warning for each opcode. */
bool game_note_skip(dodo_game *game, const opcode *op, dodo_error *error);
/* Puts the opcode's number and name, and then `gap`, before the message. */
void call_blame(const dodo_game *game, const opcode *op, const char *gap, dodo_error *error);
/* Puts the place, thread, frame and opcode before the message, and returns false. */
bool interpret_blame(const dodo_game *game, const script_thread *thread, uint32_t address,
                     dodo_error *error);

/* call.c: gives an opcode its effect on the call's values, and on the thread's condition flag. */
bool call_run(dodo_game *game, opcode_call *call, dodo_error *error);
/* Helpers of the primitives. */
float game_random_float(dodo_game *game);
float sine_of(float degrees, unsigned quarters);

/* mission.c */
void mission_begin(dodo_game *game, script_thread *thread);
/* Makes the current thread a mission's if it is the host's, with all that it has made. False if it
 * is not the host's, or is a mission's already. */
bool mission_adopt(dodo_game *game);
/* Warns of what a mission has left on the screen. It is named by its thread's id, or HOST_MISSION
 * for what the host has run outside any thread. */
enum { HOST_MISSION = -1 };
void mission_check_screen(dodo_game *game, int32_t mission, const char *name);
bool mission_decide(dodo_game *game, dodo_mission_outcome outcome, dodo_error *error);
/* Before each turn of a mission's thread: throws it out of its body if the player is wasted or
 * busted, or FAIL_CURRENT_MISSION has run. */
bool mission_interrupt(dodo_game *game, script_thread *thread, dodo_error *error);
/* The current thread ends itself. A mission's is warned of what it has left undone. */
void thread_end(dodo_game *game);

/* flow.c */
bool flow_run(dodo_game *game, const opcode_call *call, dodo_error *error);
void flow_condition(script_thread *thread, bool result);
/* ANDOR: sets the thread's flag and chain. False if the game has no chain with this operand. */
bool flow_chain(script_thread *thread, int32_t value);
/* GOTO and GOSUB to the call's first operand. CLEO has a GOSUB that may not jump. */
bool flow_jump(dodo_game *game, const opcode_call *call, dodo_error *error);
bool flow_gosub(dodo_game *game, const opcode_call *call, bool jumps, dodo_error *error);
bool flow_return(script_thread *thread, dodo_error *error);

/* interpret.c: runs an instruction that has been decoded, or the current thread's next. */
bool interpret_one(dodo_game *game, const instruction *in, uint32_t address, dodo_error *error);
bool interpret_next(dodo_game *game, int64_t budget, dodo_error *error);
/* Where the variable that an operand names lives; NULL, with the reason, if there is none. */
void *interpret_variable(dodo_game *game, const operand *it, dodo_error *error);

/* stray_jump.c: after a thread's fault, blames a jump into an instruction if that led there. */
void blame_stray_jump(dodo_game *game, const script_thread *thread, dodo_error *error);

/* snapshot.c: these also work in the middle of a turn. A rewind needs the same threads as the
 * snapshot has. */
dodo_snapshot *snapshot_take(dodo_game *game, dodo_error *error);
void snapshot_rewind(dodo_game *game, const dodo_snapshot *saved);
void identity_release(size_t *identity);

#endif
