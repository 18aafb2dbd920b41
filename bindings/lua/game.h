/* The Lua object of a game, and the files that give it its methods. */
#ifndef DODO_LUA_GAME_H
#define DODO_LUA_GAME_H

#include "bindings/lua/values.h"
#include "bindings/text/golden.h"
#include "bindings/text/trace.h"

/* The object's user values. Callbacks live here, so that they do not pin their own game. */
enum {
  SLOT_HANDLERS = 1, /* by opcode id */
  SLOT_LISTENERS,    /* a list for each event_kind */
  SLOT_THREADS,      /* a set of handles */
  SLOT_ENTITIES,     /* by id, weakly */
  SLOT_GROUND,
  SLOT_RAISED, /* what a callback last raised */
  SLOT_FAULT,  /* the first error of a step, once `faulted` */
  SLOT_FILE,   /* the mission's, where relative paths start */
  SLOT_LOADED, /* that of the latest game:load, or nil */
  SLOT_COUNT = SLOT_LOADED
};

/* The metatable of the table that holds a game's fields and methods. module.c fills it in. */
#define GAME_FIELDS "dodo.Fields"

typedef struct {
  const void *mark; /* tells it from any other userdata */
  dodo_game *game;  /* NULL once closed */
  module_instance *instance;
  lua_State *running;  /* the coroutine of the Lua thread whose turn it is */
  buffer *warnings;    /* where note_warnings lists them, if its mission is to fail on any */
  golden_file *golden; /* of its mission, or NULL */
  int64_t time_seen;   /* by note_time */
  int frame_ms;
  unsigned heard;
  int callbacks;  /* how many are running */
  int64_t ms_due; /* that must still pass for the latest script loaded to have had a turn */
  int load_line;  /* of the latest game:load */
  size_t fault_place_size; /* how much of SLOT_FAULT is "place: " */
  bool in_ground;
  bool raised; /* SLOT_RAISED is on its way out to the caller */
  bool faulted;
} lua_game;

/* One call of a game's method. */
typedef struct {
  lua_game *object;
  dodo_game *game;
  dodo_error error;
} method_call;

/* What a method returns once it has filled in its error: the first raises that, and the second
 * gives nil and the message instead if the status is DODO_ABSENT. */
enum { FAILED = -1, FAILED_OR_ABSENT = -2 };

/* A method is run with its game open and at index 1, and returns the number of its results. */
typedef struct {
  const char *name;
  int (*run)(lua_State *L, method_call *call);
  int most;           /* arguments */
  const char *action; /* if a callback or a finalizer may not call it: what it does to a game */
} game_method;
#define METHOD(name, ...) \
  { #name, method_##name, __VA_ARGS__ }

/* ---- game.c ---- */

/* Pushes a game that is closed until open_game, which takes its index and may push more. */
lua_game *push_closed_game(lua_State *L);
void open_game(lua_State *L, int at, settings chosen, const char *mission);
/* The collector cannot see what the library allocates, so it is told of about this many KiB. */
void weigh_on_collector(lua_State *L, int kib);
void note_warnings(lua_game *self);
void close_game(lua_game *self);
/* Pushes the game that owns the table of fields at `at`. */
lua_game *push_owner(lua_State *L, int at);

/* Runs the game_method that is its upvalue. */
int run_method(lua_State *L);
int method_close(lua_State *L); /* this one alone takes a closed game */
void check_open(lua_State *L, const lua_game *self);
/* Renews the budget if game time has passed since the last call. */
void note_time(lua_game *self);
/* A finalizer can run in the middle of any method, so it must free nothing. */
void check_no_finalizer(lua_State *L, const char *action);
void check_idle(lua_State *L, const lua_game *self, const char *action);

/* Pushes the table in a slot of the game at `at`, which is made on first use. */
void push_slot(lua_State *L, int at, int slot);
void make_weak(lua_State *L); /* the table on top of the stack keeps no value alive */

/* Runs Lua code from inside the library. The game is at index 1 of the body's stack. If it raises,
 * `who` goes into the error, and raise_failure passes on what was raised. */
bool call_back(lua_game *self, const char *who, protected_body *body, void *context,
               dodo_error *error);
/* Also keeps a game's first fault or time limit, which fails a mission even if it is caught. */
_Noreturn void raise_failure(lua_State *L, lua_game *self, const dodo_error *error);
/* Returns nil and the message for DODO_ABSENT, and raises anything else. */
int absent_or_raise(lua_State *L, lua_game *self, const dodo_error *error);

/* ---- budget.c ---- */

/* Limits L, the main thread and the coroutines that they make. */
void budget_begin(lua_State *L, const settings *limits);
/* As call_protected with `as_text`. Any budget that the body begins ends with it. */
bool budget_call(lua_State *L, int count, protected_body *body, void *context);
/* Game time has passed, so the count starts again. That holds for `timeout_ms` in all, whatever the
 * game, or a loop that makes games or restores snapshots would never be stopped. */
void budget_renew(module_instance *instance, int64_t ms);
/* Raises if it is spent, or if the host has stopped Lua. */
void budget_check(lua_State *L);

/* ---- options.c ---- */

/* Reads the table at `table`, if that is not nil, over the host's defaults, for the game at `game`.
 * The result points into values left on the stack. */
settings read_options(lua_State *L, int table, int game, bool of_mission);
/* Pushes a path as the game at `game` means it. */
const char *push_path(lua_State *L, int game, const char *path);

/* ---- opcodes.c ---- */

void push_opcodes(lua_State *L, int game);
void push_operand(lua_State *L, const dodo_opcode_call *call, int index);

/* ---- data.c ---- */

/* The value of the name at `at`, as that operand of an opcode. */
int32_t check_constant(lua_State *L, int at, lua_game *self, const dodo_opcode *op, int index);
/* A number or a name; `type` is DODO_OPERAND_MODEL or DODO_OPERAND_WEAPON. */
int32_t check_named(lua_State *L, int at, lua_game *self, dodo_operand_type type);

/* ---- code.c ---- */

/* The offset of a global, given as one or by name. */
uint32_t check_global(lua_State *L, int at, lua_game *self, bool create);

/* ---- clock.c ---- */

/* True in the game's own Lua thread, which yields where other code steps; raises where neither can
 * be done. */
bool must_yield(lua_State *L, const lua_game *self);
size_t count_threads(const dodo_game *game);
void step_frame(lua_State *L, lua_game *self);
/* Rounds up to whole frames. With `joining` it stops early once no thread is left. */
void pass_time(lua_State *L, lua_game *self, int64_t ms, bool joining);

/* ---- sky.c ---- */

dodo_kind check_kind(lua_State *L, int at);

/* ---- entity.c ---- */

/* `game` is the absolute index of its game. */
void push_entity(lua_State *L, int game, const dodo_entity *it);
/* False unless the value is an entity that an operand of this type can take. */
bool to_handle(lua_State *L, int at, const lua_game *owner, dodo_operand_type type,
               int32_t *handle);

/* ---- threads.c ---- */

/* Gives up a Lua thread's turn; `then`, if any, goes on afterwards. */
int yield_thread(lua_State *L, int32_t ms, lua_KContext context, lua_KFunction then);
#define NEVER_RAN \
  " never ran: let time pass before the mission returns, with game:join or game:wait"
/* Raises if the game at `game` has a Lua thread that never had a turn. */
void check_threads_ran(lua_State *L, int game);

/* ---- The module's functions ---- */

int module_mission(lua_State *L);
int module_read_path(lua_State *L);
int module_read_weapons(lua_State *L);

/* If busted is running, leaves busted.lua's function on top of the stack, perhaps over others. */
bool push_busted(lua_State *L);
/* Pushes the compiled form of an embedded file. */
void push_own_chunk(lua_State *L, const char *name);

extern const game_method clock_methods[], code_methods[], data_methods[], event_methods[],
    opcode_methods[], sky_methods[], stage_methods[], thread_methods[];

#endif
