/* dodo: run GTA mission scripts without the game.
 *
 * A dodo_game owns a clock, a sky, a stage and the scripts that you load. You step it frame by
 * frame, call or define opcodes, listen to what happens, and save and restore it. dodo_tools.h has
 * what needs no game: reading, checking and assembling files.
 *
 * Games share nothing, so each may run on a thread of its own. The library never prints, exits or
 * aborts: a function that can fail returns false, 0 or NULL and fills the dodo_error it is given.
 * A call refused for its arguments or data changes nothing. NULL where a pointer is needed is
 * DODO_MISUSE; a function that takes no error then gives zero. File names are UTF-8 everywhere.
 *
 * Later versions may add fields at the end of a struct that only the library makes, and values at
 * the end of an enum. No other struct changes. */
#ifndef DODO_H
#define DODO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DODO_VERSION "0.3.0"

#if defined(__GNUC__) && !defined(_WIN32)
#define DODO_API __attribute__((visibility("default")))
#else
#define DODO_API
#endif

/* The version of the library that is running, which may be later than DODO_VERSION. */
DODO_API const char *dodo_version(void);

/* ---- Errors ---- */

typedef enum {
  DODO_OK,
  DODO_MISUSE,   /* a wrong argument, or a call at the wrong time */
  DODO_ABSENT,   /* nothing is wrong, but there is no such weapon, aircraft or free slot */
  DODO_NO_FILE,  /* a file is missing, or cannot be read or written */
  DODO_BAD_DATA, /* a file is malformed, or past a limit */
  DODO_FAULT,    /* a script did something that crashes the game */
  DODO_NO_MEMORY
} dodo_status;

/* The one record for an error and for a finding. Read its fields: the wording of a message may
 * change. A function of yours that fails need only set `status` and `message`. */
typedef struct {
  dodo_status status; /* DODO_OK for a finding, which has stopped nothing */
  char message[1024]; /* for a person. An error's opens with its place, and a finding's does not */
  int cause_at;       /* where the message goes on after its place; 0 if it opens with none */
  int why_at;         /* where it goes on after the opcode, the thread and the like as well */
  bool is_error;      /* false for a finding that is only a warning */
  char rule[32];    /* a stable name such as "stale-handle", or "". docs/reference/c.md has more */
  char reason[24];  /* which case of its rule it is, such as "landed"; or "" */
  char remedy[8];   /* "boot" if DODO_LOAD_BOOT may prevent it; or "" */
  int line, column; /* from 1; 0 if unknown */
  int offset;       /* in a script's bytecode, or -1 */
  int opcode;       /* the id of the opcode that failed, or -1 */
  /* These two hold no offsets, lines or times, so they survive edits elsewhere in a script. */
  char script[64];  /* the name of the mission or script that it is in, or "" */
  char subject[64]; /* what it is about, such as a variable's name, or "" */
  char source[160]; /* the text of the line, or "". `column` counts within it */
  char file[640];   /* the source file if there is a line, else the script or data file; or "" */
} dodo_error;

/* A finding: something that the real game would misread, or that an author should know. */
typedef dodo_error dodo_diagnostic;

/* ---- Games ---- */

/* DODO_AUTO is GTA III, unless the first thing the game does is to load a Vice City script. */
typedef enum { DODO_AUTO, DODO_GTA3, DODO_VC, DODO_SA } dodo_edition;

typedef struct {
  double x, y, z; /* Z is up */
} dodo_point;

typedef struct {
  const char *name;
  const void *bytes;
  size_t size;
} dodo_file;

/* Returned by value, so that it can be an argument of printf. */
typedef struct {
  char text[64];
} dodo_name;

/* A ground height below every node. */
#define DODO_NO_GROUND (-1e30)

/* Start from dodo_defaults() and change what you need. dodo_new copies the strings and files. */
typedef struct {
  dodo_edition game;
  const char *const *data; /* folders, first match wins; "@sample", or none, is the built-in data */
  size_t data_count;
  const dodo_file *files; /* contents by file name, ahead of the folders */
  size_t file_count;
  bool strict;   /* data that the real game would misread is an error */
  int frame_ms;  /* 1 to 60 */
  double ground; /* flat ground under GTA III's flight.dat */
  /* If set, asked in place of `ground`, once for each node. It may not call into the game. */
  bool (*ground_at)(void *user, double x, double y, double *z, dodo_error *error);
  void *user;
  bool has_camera; /* aircraft far from `camera` move only every 8th frame */
  dodo_point camera;
  bool destroyable_airtrain;
  bool wiki_coordinates;     /* swap the numbers 035A and 03A6 */
  bool skip_unknown_opcodes; /* an opcode with no handler does nothing, and is reported */
  int64_t max_instructions;  /* a thread's budget for one turn */
  uint32_t seed;
  bool play_cutscenes;  /* a cutscene's time runs, instead of being skipped */
  bool enemy_fire_hits; /* an attack that a script ordered can hurt the player and his vehicle */
  /* If it is not 0, a step that would pass this game time, in ms, goes up to it and fails with the
   * rule "time-limit". Time that a restore has taken back counts too. */
  int64_t time_limit;
  /* dodo_new looks through the `data` folders for misplaced files, and warns of them. To save that
   * time, set this once an earlier game has found none. */
  bool data_is_checked;
  const char *const *defines; /* the names that #ifdef finds in a .sc file */
  size_t define_count;
} dodo_options;

typedef struct dodo_game dodo_game;
typedef struct dodo_opcode_table dodo_opcode_table;

DODO_API dodo_options dodo_defaults(void);

/* Every opcode that dodo knows. */
DODO_API const dodo_opcode_table *dodo_opcodes(void);

/* A game standing in frame 1. `options` may be NULL for the defaults. An engine with a VM of its
 * own passes NULL for `opcodes`, and uses the world and the data alone. */
DODO_API dodo_game *dodo_new(const dodo_opcode_table *opcodes, const dodo_options *options,
                             dodo_error *error);
/* Does nothing while the game is busy. */
DODO_API void dodo_close(dodo_game *game);

/* The options as they stand: `game` is never DODO_AUTO, and there is no `data` or `files`. */
DODO_API dodo_options dodo_game_options(const dodo_game *game);

/* ---- Time ---- */

/* Each step runs the threads that are due, updates the world and opens the next frame. After a
 * script fault the game can be inspected but not stepped. */
DODO_API bool dodo_step(dodo_game *game, int64_t frames, dodo_error *error);
/* As dodo_step, but stops early once no thread is left. */
DODO_API bool dodo_join(dodo_game *game, int64_t frames, dodo_error *error);
/* Steps until a frame in which a script runs an instruction that starts with these words, as .sasm
 * spells it but without NOT: "IS_CAR_DEAD $van". DODO_ABSENT if the mission ends first, and the
 * rule "not-reached" if `ms` pass first. Opcodes of the language class cannot be waited for. */
DODO_API bool dodo_wait_for(dodo_game *game, const char *words, int64_t ms, dodo_error *error);
DODO_API int64_t dodo_frame(const dodo_game *game);
DODO_API int64_t dodo_time(const dodo_game *game); /* frame * frame_ms */

/* True inside a handler, a listener or a host thread's turn. The game can then be inspected and
 * changed, but not stepped, loaded into, saved, restored or closed. */
DODO_API bool dodo_is_busy(const dodo_game *game);

/* The diagnostics so far, from index 0; NULL past the last. Valid until the game next changes.
 * They are about the data files, and about mistakes that scripts have made as they ran. */
DODO_API const dodo_diagnostic *dodo_diagnostic_at(const dodo_game *game, size_t index);

/* ---- Snapshots ---- */

/* All that changes as a game runs: time, threads, variables, sky, stage, warnings and any fault.
 * What you have defined, whom you have set to listen, and the options are not part of it. */
typedef struct dodo_snapshot dodo_snapshot;

/* Both are refused while a host thread lives, since its state is yours. A snapshot is good any
 * number of times, but only for the game that it was made of. After a save, a game made with
 * DODO_AUTO can no longer become Vice City. */
DODO_API dodo_snapshot *dodo_save(dodo_game *game, dodo_error *error);
DODO_API bool dodo_restore(dodo_game *game, const dodo_snapshot *saved, dodo_error *error);
/* Before or after the game is closed. */
DODO_API void dodo_free_snapshot(dodo_snapshot *saved);

/* ---- Scripts ---- */

/* Loads a .scm, .cs, .sc or .sasm file and starts its first thread, or only mission number
 * `mission` if that is not negative. A game holds one main script, and CLEO scripts beside it. */
DODO_API bool dodo_load(dodo_game *game, const char *path, int mission, dodo_error *error);

enum {
  DODO_LOAD_SOURCE = 1, /* it is .sasm text, unless its name ends in .sc */
  DODO_LOAD_BOOT = 2,   /* run the main script's set-up before the mission */
  DODO_LOAD_BY_PATH = 4 /* the name of these bytes is a path, beside which their other files lie */
};

/* As dodo_load, with any of those flags. A file whose `bytes` are NULL is read by its name.
 * `mission` is a SCRIPT_NAME or a source file in any letter case, or digits; or NULL. */
DODO_API bool dodo_load_script(dodo_game *game, const dodo_file *file, const char *mission,
                               unsigned flags, dodo_error *error);
/* The same with a mission's number, for a file on the disk or in memory. The bytes are copied. */
DODO_API bool dodo_load_file(dodo_game *game, const char *path, int mission, unsigned flags,
                             dodo_error *error);
DODO_API bool dodo_load_bytes(dodo_game *game, const dodo_file *file, int mission, unsigned flags,
                              dodo_error *error);

/* A file of code. dodo_tools.h can look into one. A game's scripts last until it is closed. */
typedef struct dodo_script dodo_script;

DODO_API const dodo_script *dodo_main_script(const dodo_game *game); /* or NULL */

/* Measures branch coverage, at little cost in speed. `counts` has a byte for each byte of the
 * script's file. From now on a conditional jump at an offset adds 1, up to 255, to counts[offset]
 * if the condition flag is false, and to counts[offset + 1] if it is true. NULL stops that. */
DODO_API bool dodo_count_branches(dodo_game *game, const dodo_script *script, uint8_t *counts,
                                  size_t size, dodo_error *error);

/* A place in the loaded code. All zero is none. */
typedef struct {
  const dodo_script *script;
  const char *file; /* the source file if there is a line, and else the script's own name */
  uint32_t offset;  /* in the bytecode */
  int line;         /* from 1, or 0 if the script has no source */
  uint32_t base;    /* the offset from which negative labels count */
} dodo_place;

/* ---- Variables ---- */

/* A variable has no type: the opcode decides whether its bits are an integer or a float. */
typedef union {
  int32_t i;
  float f;
  char text[12]; /* at most 7 characters and a zero */
} dodo_value;

/* A global variable, by its byte offset. */
DODO_API bool dodo_global(const dodo_game *game, uint32_t offset, dodo_value *value,
                          dodo_error *error);
DODO_API bool dodo_set_global(dodo_game *game, uint32_t offset, dodo_value value,
                              dodo_error *error);

/* The offset of a named global. Names come from .sasm and from Sanny Builder's trailers. A leading
 * $ is optional. Both $207 and &828 are offset 828. With `create`, a new name makes a global. */
DODO_API bool dodo_find_global(dodo_game *game, const char *name, bool create, uint32_t *offset,
                               dodo_error *error);
/* The name of the global at an offset, without the $; or NULL. */
DODO_API const char *dodo_global_name(const dodo_game *game, uint32_t offset);
/* The named globals from index 0: gives a name and its offset, or NULL past the last. */
DODO_API const char *dodo_global_at(const dodo_game *game, size_t index, uint32_t *offset);

/* ---- Threads ---- */

/* No two threads of a game have the same id, even long after one has ended. 0 is no thread. After
 * a restore the ids go on from where they were saved, so a run that is repeated gives the same. */
typedef int64_t dodo_thread_id;

enum { DODO_LOCALS = 18, DODO_RETURNS = 6, DODO_MAX_THREADS = 256 };

typedef enum {
  DODO_CHAIN_CLOSED, /* the next condition sets the flag */
  DODO_CHAIN_AND,
  DODO_CHAIN_OR,
  DODO_CHAIN_STUCK /* after ANDOR 8 or 28, no condition changes the flag */
} dodo_chain;

/* A thread as it was when you asked. */
typedef struct {
  dodo_thread_id id;
  char name[12];
  bool is_host, is_mission, is_cleo;
  bool flag; /* the condition flag */
  dodo_chain chain;
  int chain_left;                   /* the conditions that an open chain still takes */
  uint32_t wake;                    /* the game time until which it waits */
  int64_t first_frame;              /* that of its first turn */
  dodo_place place;                 /* of its next instruction, or of the one that is running */
  int depth;                        /* how many GOSUBs are open */
  dodo_place returns[DODO_RETURNS]; /* where each goes back to, oldest first */
  dodo_value locals[DODO_LOCALS];   /* the last two are the timers */
  int cleo_calls;                   /* how many CLEO_CALLs are open */
} dodo_thread;

/* Lists the threads in the order of their turns, and returns how many there are. */
DODO_API size_t dodo_threads(const dodo_game *game, dodo_thread_id ids[DODO_MAX_THREADS]);
/* The one whose turn it is, or 0. */
DODO_API dodo_thread_id dodo_current_thread(const dodo_game *game);

/* These three fail with DODO_ABSENT once the thread has ended. */
DODO_API bool dodo_get_thread(const dodo_game *game, dodo_thread_id id, dodo_thread *thread,
                              dodo_error *error);
DODO_API bool dodo_set_local(dodo_game *game, dodo_thread_id id, int index, dodo_value value,
                             dodo_error *error);
DODO_API bool dodo_set_flag(dodo_game *game, dodo_thread_id id, bool flag, dodo_error *error);

/* Runs a host thread's turn. It sets `*wait_ms` to sleep, or leaves it negative to end. */
typedef bool dodo_resume(void *user, int32_t *wait_ms, dodo_error *error);
/* Called once, when a host thread has ended or been stopped, or its game closes. It may not call
 * into the game. */
typedef void dodo_release(void *user);

/* Starts a thread whose turns your function runs. It first runs in this frame, or in the next if
 * another thread starts it. `release` may be NULL. */
DODO_API dodo_thread_id dodo_start_thread(dodo_game *game, const char *name, dodo_resume *resume,
                                          dodo_release *release, void *user, dodo_error *error);
/* A thread that stops itself runs on to its next wait. False if it had ended already. */
DODO_API bool dodo_stop_thread(dodo_game *game, dodo_thread_id id);

/* Why a step has failed, or NULL if none has. If `thread` is not NULL, it is set to the thread that
 * failed, which still stands at the failing instruction; or to 0. */
DODO_API const dodo_error *dodo_fault(const dodo_game *game, dodo_thread_id *thread);

/* ---- Opcodes ---- */

/* An opcode's signature lists its operands, in the order of their bytes. */
typedef enum {
  DODO_OPERAND_INT,
  DODO_OPERAND_FLOAT,
  DODO_OPERAND_LABEL,
  DODO_OPERAND_TEXT,   /* up to 7 characters */
  DODO_OPERAND_STRING, /* CLEO's: a text of any length, or its address */
  DODO_OPERAND_BUFFER, /* CLEO's: an address to write to */
  DODO_OPERAND_GLOBAL, /* a variable that the opcode keeps; its value is the byte offset */
  DODO_OPERAND_FIELD,  /* the number of a weapon's field */
  DODO_OPERAND_REST,   /* any number of further operands */
  DODO_OPERAND_MODEL,
  DODO_OPERAND_WEAPON,
  DODO_OPERAND_PLAYER, /* this and those below are handles */
  DODO_OPERAND_CHAR,
  DODO_OPERAND_CAR,
  DODO_OPERAND_OBJECT,
  DODO_OPERAND_PICKUP,
  DODO_OPERAND_BLIP,
  DODO_OPERAND_SPHERE,
  DODO_OPERAND_FIRE
} dodo_operand_type;

typedef struct {
  const char *name;
  dodo_operand_type type;
  bool is_read, is_written;
  bool crashes_if_stale; /* the game uses this handle without testing it */
  char place;            /* 'g' or 'l' if the opcode's name says that it is a global or a local */
} dodo_operand;

/* "a float", "a car's handle", "a variable for an integer result". */
DODO_API const char *dodo_describe_operand(const dodo_operand *operand);

/* How much of an opcode dodo simulates. docs/reference/opcodes.md explains each class. */
typedef enum {
  DODO_CLASS_NONE, /* the PC game does not have the opcode, and crashes on it */
  DODO_CLASS_LANGUAGE,
  DODO_CLASS_SIMULATED,
  DODO_CLASS_SCENERY,
  DODO_CLASS_OUTSIDE,
  DODO_CLASS_MEMORY
} dodo_class;

enum {
  DODO_OP_CONDITION = 1,    /* it reports true or false */
  DODO_OP_FLOW = 2,         /* it means something only in a bytecode thread */
  DODO_OP_ENDS = 4,         /* the next instruction does not follow it */
  DODO_OP_CLEO = 8,         /* the game has it only with the CLEO add-on */
  DODO_OP_DECLARED = 16,    /* it is a plug-in's: see dodo_declare */
  DODO_OP_EXTENSION = 32,   /* it is dodo's own, and no game has it */
  DODO_OP_DECIMAL = 64,     /* its float results are a data file's numbers, best shown as written */
  DODO_OP_READS = 128,      /* it changes nothing but its outputs and the condition flag */
  DODO_OP_IF_TRUE = 256,    /* it moves control only if the condition flag is true */
  DODO_OP_IF_FALSE = 512,   /* or only if it is false */
  DODO_OP_ON_FOOT = 1024,   /* a condition about a place or a touch that is true only on foot */
  DODO_OP_IN_CAR = 2048,    /* or only in a vehicle */
  DODO_OP_ASSUMABLE = 32768 /* it is simulated, but the city could change its answer */
};

/* How an opcode moves control. */
typedef enum {
  DODO_FLOW_NEXT,
  DODO_FLOW_WAIT,
  DODO_FLOW_LAUNCH, /* it loads a mission by its number, and starts it */
  DODO_FLOW_START,  /* it starts a thread at its label */
  DODO_FLOW_BRANCH,
  DODO_FLOW_GOSUB,
  DODO_FLOW_CALL, /* CLEO's, whose callee has locals of its own */
  DODO_FLOW_MAY_RETURN,
  DODO_FLOW_JUMP, /* this and those below have DODO_OP_ENDS */
  DODO_FLOW_RETURN,
  DODO_FLOW_END
} dodo_flow;

/* What a condition or a getter asks about. The subject is its first operand. */
typedef enum {
  DODO_ASKS_OTHER,
  DODO_ASKS_EQUAL, /* these three compare the first operand with the second */
  DODO_ASKS_GREATER,
  DODO_ASKS_AT_LEAST,
  DODO_ASKS_PLACE, /* whether the subject is in an area, or near a point or an entity */
  DODO_ASKS_TOUCHING,
  DODO_ASKS_IN_GROUP, /* the player's */
  DODO_ASKS_DEAD,
  DODO_ASKS_ALIVE,
  DODO_ASKS_EXISTS,
  DODO_ASKS_HEALTH,
  DODO_ASKS_ON_FIRE,
  DODO_ASKS_DAMAGED,
  DODO_ASKS_DAMAGED_BY_WEAPON,
  DODO_ASKS_ON_FOOT,
  DODO_ASKS_IN_CAR, /* any, unless a second operand gives the car or its model */
  DODO_ASKS_ON_BIKE,
  DODO_ASKS_IN_BOAT,
  DODO_ASKS_IN_HELI,          /* or anything else that flies */
  DODO_ASKS_IN_OTHER_VEHICLE, /* a taxi, a police vehicle or a plane */
  DODO_ASKS_COLLECTED,
  DODO_ASKS_WANTED,
  DODO_ASKS_SHOOTING, /* shots, projectiles or explosions */
  DODO_ASKS_GARAGE,
  DODO_ASKS_DRUG_RUN_DOWN,
  DODO_ASKS_DROP_OFF_DOWN,
  DODO_ASKS_FINISHED, /* it turns true with time: something has loaded, stopped or ended */
  DODO_ASKS_FADING,   /* it turns false with time */
  DODO_ASKS_DEATH_CHECK,
  DODO_ASKS_POSITION,
  DODO_ASKS_SPEED,
  DODO_ASKS_DISTANCE,
  DODO_ASKS_KILLS,
  DODO_ASKS_COP,   /* it gives a police officer from the city, or -1 */
  DODO_ASKS_ISLAND /* whether that is the one in memory, as some island always is */
} dodo_question;

/* Effects that matter to those who read a script. */
typedef enum {
  DODO_DOES_OTHER,
  DODO_DOES_CHAIN,      /* it opens a chain of conditions */
  DODO_DOES_NAME,       /* it names the thread */
  DODO_DOES_COUNT,      /* it adds a number to an integer, or takes one from it */
  DODO_DOES_RANDOM,     /* it gives a random number */
  DODO_DOES_CREATE,     /* it makes a player, a char, a car or an object */
  DODO_DOES_CLAIM,      /* it takes a char or a car from the city, or gives -1 */
  DODO_DOES_KEEP,       /* it spares an entity from the mission's clean-up */
  DODO_DOES_SHOW_KEY,   /* its texts are keys of the game's texts */
  DODO_DOES_FORMAT,     /* its last string is a format for the operands after it */
  DODO_DOES_ORDER,      /* it gives a char an objective */
  DODO_DOES_SET,        /* it sets a setting that outlasts the mission to its last operands */
  DODO_DOES_SWITCH_ON,  /* the same, with all operands to say which setting */
  DODO_DOES_SWITCH_OFF, /* it undoes the opcode whose id comes before its own */
  DODO_DOES_PROGRESS,   /* it counts towards 100% */
  DODO_DOES_PASS        /* it registers the mission as passed */
} dodo_effect;

/* What `dodo explain` says. All but the summary may be NULL. */
typedef struct {
  const char *summary;
  const char *traps;
  const char *related; /* opcodes' names, separated by spaces */
  const char *lua;     /* an example that uses `game` */
  const char *sasm;    /* an example that is a whole program */
} dodo_opcode_doc;

/* An opcode as one or more games have it. It lasts as long as its table. */
typedef struct dodo_opcode {
  uint16_t id;
  uint8_t games;  /* has the bit 1 << DODO_VC if it is Vice City's, and so on */
  unsigned flags; /* those above, among private ones */
  const char *name;
  const char *aliases; /* other names, such as Sanny Builder's, separated by spaces; or "" */
  const char *family; /* "flight", "maths", ...; like `doc`, NULL if it has no handler of its own */
  const dodo_opcode_doc *doc;
  dodo_class opcode_class;
  dodo_flow flow;
  dodo_question asks;
  dodo_effect effect;
  int operand_count; /* -1 if nobody knows its operands */
  const dodo_operand *operands;

  /* The rest is private. */
  const char *kinds;
  const struct opcode_behaviour *does;
  int primitive;
  int32_t answer;
} dodo_opcode;

/* The opcodes of one game. For DODO_AUTO they are GTA III's. */
typedef struct {
  const dodo_opcode_table *table;
  dodo_edition edition;
  bool wiki_coordinates;
} dodo_opcode_set;

DODO_API const dodo_opcode_set *dodo_game_opcodes(const dodo_game *game);

/* Bit 15 of an id is ignored, and so is the letter case of a name. The error has the nearest name,
 * or the game that does have the opcode. */
DODO_API const dodo_opcode *dodo_opcode_by_id(const dodo_opcode_set *set, unsigned id,
                                              dodo_error *error);
DODO_API const dodo_opcode *dodo_opcode_by_name(const dodo_opcode_set *set, const char *name,
                                                dodo_error *error);
/* The id that an opcode goes by: its own, unless wiki_coordinates has swapped it. */
DODO_API unsigned dodo_opcode_id(const dodo_opcode_set *set, const dodo_opcode *op);
/* Every game's opcodes from index 0, family by family and then by id; NULL past the last. Declared
 * ones are not listed. */
DODO_API const dodo_opcode *dodo_opcode_at(const dodo_opcode_table *table, size_t index);

/* Tells a game of an opcode that a plug-in adds, or gives a new meaning. A signature is an id, a
 * name, the word `condition` if it is one, and the operands as docs/reference/running.md describes
 * them:
 *
 *   "0124 IS_PAD_IN_HAND condition"     "0C50 GET_FOG car density:float >metres:float"
 *
 * The opcode's class is outside. Declare it before any script is loaded. */
DODO_API bool dodo_declare(dodo_game *game, const char *signature, dodo_error *error);

/* The same without a game: returns a table that is `table` and one more opcode. It takes `table`
 * over, so free only the last, after all that uses it. A failure leaves `table` yours. */
DODO_API const dodo_opcode_table *dodo_opcodes_with(const dodo_opcode_table *table,
                                                    const char *signature, dodo_error *error);
DODO_API void dodo_free_opcodes(const dodo_opcode_table *table);

/* Runs one opcode; bit 15 of `id` negates a condition. `values` holds one entry for each of its
 * operands, in order: inputs are read and outputs written. `result` may be NULL. A failure leaves
 * the game usable. */
DODO_API bool dodo_call(dodo_game *game, unsigned id, dodo_value *values, size_t count,
                        bool *result, dodo_error *error);

/* The same, for the operands whose type a signature leaves open. An entry of `strings` that is not
 * NULL is one of CLEO's long strings, and stands for that value. Of any further operands, those
 * whose bit is set in `floats` are floats. `strings` may be NULL. */
DODO_API bool dodo_call_with(dodo_game *game, unsigned id, dodo_value *values,
                             const char *const *strings, uint32_t floats, size_t count,
                             bool *result, dodo_error *error);

#define DODO_MAX_OPERANDS 32

/* One run of an opcode, as handlers and listeners see it. */
typedef struct {
  dodo_game *game;
  const dodo_opcode *op;
  bool negated;
  bool result; /* of a condition: a handler sets it before NOT, and a listener sees it after */
  int count;
  dodo_thread_id thread_id;              /* 0 outside a thread */
  struct script_thread *thread;          /* private */
  const struct instruction *instruction; /* NULL unless it comes from bytecode */
  dodo_value values[DODO_MAX_OPERANDS];  /* one for each operand */
  const char *const *strings; /* from dodo_call_with; these two are not set for bytecode */
  uint32_t floats;
} dodo_opcode_call;

/* Where in the bytecode the call comes from; none if it does not. */
DODO_API dodo_place dodo_call_place(const dodo_opcode_call *call);
/* The characters of an operand that is a text or one of CLEO's long strings, with no zero after
 * them; NULL if it is a number. */
DODO_API const char *dodo_call_text(const dodo_opcode_call *call, int index, size_t *size);

/* On entry the outputs are 0 and the result false. To fail, fill in the error and return false. */
typedef bool dodo_handler(void *user, dodo_opcode_call *call, dodo_error *error);

/* Supplies or replaces the handler of any opcode but those of the language class; NULL takes yours
 * away. While your handler runs, a call of the same opcode reaches the built-in one. */
DODO_API bool dodo_define(dodo_game *game, unsigned id, dodo_handler *handler, void *user,
                          dodo_error *error);

/* An opcode of the outside class needs the city or a person for its answer, and gives a quiet
 * default. One of the memory class stops the script. From now on, this one gives `result`, if it is
 * a condition, and these outputs; those that you leave out keep their defaults. That holds when its
 * inputs equal `inputs`, or for any if `inputs` is NULL. The newest assumption that fits wins, and
 * a snapshot keeps them all. `strings` may be NULL; an entry that is not stands for that input, and
 * is how to give one of CLEO's long strings. */
DODO_API bool dodo_assume(dodo_game *game, unsigned id, const dodo_value *inputs,
                          const char *const *strings, size_t input_count, bool result,
                          const dodo_value *outputs, size_t output_count, dodo_error *error);
/* The outside opcodes that have run in this game, in order of id from index 0; NULL past the last.
 * If `times` is not NULL, it is set to how often. A restore does not undo the count. */
DODO_API const dodo_opcode *dodo_asked_at(const dodo_game *game, size_t index, int64_t *times);

/* ---- The sky ---- */

typedef enum { DODO_AIRTRAIN, DODO_DODO, DODO_MAVERICK, DODO_DRUG_RUN, DODO_DROP_OFF } dodo_kind;
typedef enum { DODO_IDLE, DODO_FLYING, DODO_LANDED, DODO_SHOT_DOWN } dodo_flight_state;

typedef struct {
  dodo_kind kind;
  int index; /* from 1 */
  dodo_point position, forward;
  bool hit;
} dodo_pose;

/* The words that Lua and traces use, such as "drug_run" and "shot_down"; NULL past the last. */
DODO_API const char *dodo_kind_name(dodo_kind kind);
DODO_API const char *dodo_flight_name(dodo_flight_state state);

/* GTA III's two missions: `kind` is DODO_DRUG_RUN or DODO_DROP_OFF. Other kinds are always idle. */
DODO_API bool dodo_start_flight(dodo_game *game, dodo_kind kind, dodo_error *error);
DODO_API dodo_flight_state dodo_flight(const dodo_game *game, dodo_kind kind);

/* DODO_ABSENT if that aircraft is not in the sky. */
DODO_API bool dodo_aircraft(dodo_game *game, dodo_kind kind, int index, dodo_pose *pose,
                            dodo_error *error);

enum { DODO_MAX_AIRCRAFT = 32, DODO_MAX_ROCKETS = 32 };

/* All that are in the sky, by kind and index. A kind whose path file is missing is left out. */
DODO_API bool dodo_all_aircraft(dodo_game *game, dodo_pose poses[DODO_MAX_AIRCRAFT], size_t *count,
                                dodo_error *error);

/* The direction may have any length but zero. DODO_ABSENT if all 32 slots are taken. */
DODO_API bool dodo_fire_rocket(dodo_game *game, dodo_point from, dodo_point direction,
                               dodo_error *error);

/* Gives where the rockets in flight are, and returns how many there are. */
DODO_API size_t dodo_rockets(const dodo_game *game, dodo_point positions[DODO_MAX_ROCKETS]);

/* A direction in which a rocket fired now hits the aircraft, and the ms until the frame of the hit.
 * DODO_ABSENT, with the reason, if there is none. */
DODO_API bool dodo_aim(dodo_game *game, dodo_kind kind, int index, dodo_point from,
                       dodo_point *direction, int64_t *ms, dodo_error *error);

typedef struct {
  int64_t first, last; /* ms after the flight's start, both included */
} dodo_window;

/* When a rocket from this spot brings a mission Dodo down before it lands, whenever the flight
 * starts and with no other aircraft in the way. Pass the list to dodo_free afterwards. */
DODO_API bool dodo_firing_windows(dodo_game *game, dodo_kind kind, dodo_point from,
                                  dodo_window **windows, size_t *count, dodo_error *error);
DODO_API void dodo_free(void *memory);

/* The player counts as wasted until every thread has had its next turn, which sets off the death
 * check of a mission. */
DODO_API bool dodo_kill_player(dodo_game *game, dodo_error *error);

/* Vice City's Dodos and Mavericks appear only while the player flies. */
DODO_API bool dodo_set_player_flying(dodo_game *game, bool flying, dodo_error *error);

/* ---- Routes ---- */

/* What a game flies on one of its path files. */
typedef struct {
  dodo_edition game;
  dodo_kind kind;
  int number;        /* of the file: 1 for flight.dat, 2 for flight2.dat, ... */
  const char *title; /* of one aircraft */
  int count;
  int spacing;   /* ms by which each aircraft is ahead of the one before */
  int period;    /* ms for the whole path, whatever its length */
  int limit;     /* ms after which a mission Dodo has landed; 0 for the others */
  bool closed;   /* the last node leads back to the first */
  double runway; /* the length of the take-off run; 0 for all but Airtrains */
} dodo_fleet;

/* NULL if the game has no such aircraft. */
DODO_API const dodo_fleet *dodo_fleet_of(dodo_edition game, dodo_kind kind);

/* A path as the game flies it: raised to the ground, measured, and given a timetable. Distances
 * are those on the map, so height does not count. */
typedef struct {
  const dodo_fleet *fleet;  /* NULL for a file that no fleet flies */
  const dodo_point *points; /* `count` nodes, and then the first again */
  const double *distances;  /* of each of those from the start */
  size_t count;
  double length;

  /* The rest is for Airtrains only. */
  size_t ground_nodes, takeoffs;
  size_t takeoff_node, landing_node; /* indexes into `points` */
  double takeoff, landing;           /* their distances; -1 if there is none */
  double taxi_speed, cruise_speed;   /* in units a second; 0 if they never cruise */
  struct dodo_timetable *timetable;  /* private */
} dodo_route;

/* The route that a kind of aircraft flies in this game, which is read on the first call and lasts
 * until the game is closed. DODO_ABSENT if the game has no such aircraft. */
DODO_API const dodo_route *dodo_game_route(dodo_game *game, dodo_kind kind, dodo_error *error);

/* How far an aircraft has come `ms` into its fleet's period; 0 on a route with no fleet. */
DODO_API double dodo_route_distance(const dodo_route *route, int64_t ms);
/* The point at a distance from 0 to the route's length. */
DODO_API dodo_point dodo_route_point(const dodo_route *route, double distance);

/* One kind of aircraft, as a viewer draws it. */
typedef struct {
  const dodo_route *route; /* NULL if there is none to draw; valid until the game next changes */
  bool is_in_use;          /* the game has needed this route itself */
  size_t count;
  dodo_pose poses[DODO_MAX_AIRCRAFT];
  unsigned samples; /* as for dodo_samples_read, if only this view has read a sample */
} dodo_fleet_view;

/* Looks at the sky and changes nothing: it adds no diagnostic, does not call `ground_at`, and
 * leaves out a fleet whose path file is missing or wrong. Fails only for want of memory. */
DODO_API bool dodo_view_fleet(const dodo_game *game, dodo_kind kind, dodo_fleet_view *view,
                              dodo_error *error);

/* ---- Weapons ---- */

/* A numeric field of a weapon, such as "range". Only San Andreas has skills other than 1.
 * DODO_ABSENT if the weapon has no row, or the row no such field. */
DODO_API bool dodo_weapon(dodo_game *game, int type, int skill, const char *field, double *value,
                          dodo_error *error);

/* The rows of a weapon.dat. A row is a weapon at one skill, or one of San Andreas's aim rows, which
 * have no "name". Rows and their texts last as long as the table. */
typedef struct dodo_weapons dodo_weapons;
typedef struct dodo_row dodo_row;

typedef struct {
  const char *name; /* "range", "fire_type", ...; docs/reference/weapons.md lists them */
  const char *text; /* NULL for a plain number */
  double number;
  bool is_number; /* "fire_type" is both a text and the game's number for it */
  bool is_integer;
} dodo_field;

/* The game's own table, which is read on the first call and lasts until the game is closed. */
DODO_API const dodo_weapons *dodo_game_weapons(dodo_game *game, dodo_error *error);
DODO_API dodo_edition dodo_weapons_game(const dodo_weapons *weapons);

/* The rows from index 0, by type and skill and with aim rows last; NULL past the last. */
DODO_API const dodo_row *dodo_row_at(const dodo_weapons *weapons, size_t index);

/* DODO_ABSENT, with the nearest name or the reason why the row was left out, if there is none.
 * Letter case does not matter. A weapon without skill levels has one row for every skill. */
DODO_API const dodo_row *dodo_row_by_name(const dodo_weapons *weapons, const char *name, int skill,
                                          dodo_error *error);
DODO_API const dodo_row *dodo_row_by_type(const dodo_weapons *weapons, int type, int skill,
                                          dodo_error *error);
DODO_API bool dodo_row_has_skills(const dodo_row *row);

/* One field by its name, or each in turn from index 0: the type, the file's columns, and then what
 * follows from them. Both give false if the row has no such field. */
DODO_API bool dodo_row_field(const dodo_row *row, const char *name, dodo_field *field);
DODO_API bool dodo_row_field_at(const dodo_row *row, size_t index, dodo_field *field);

/* The name of each field from number 0; NULL past the last. Those below DODO_NUMBER_FIELDS are
 * numbers, and opcodes 7D00 and 7D01 take their number. */
#define DODO_NUMBER_FIELDS 40
DODO_API const char *dodo_field_name(int number);

typedef struct {
  const char *name;   /* "HEAVY" */
  const char *effect; /* NULL if no source says what it does */
  const char *caveat; /* what can go wrong with it, or NULL */
} dodo_flag;

/* What a bit of the field "flags" means, from bit 0; NULL if the game ignores it. */
DODO_API const dodo_flag *dodo_weapon_flag(dodo_edition game, int bit);

/* ---- The stage ---- */

/* GTA III and Vice City have a player, characters, cars, objects, pickups and blips. They carry out
 * the orders of scripts and of these calls, without physics or a map. docs/reference/stage.md has
 * the rules.
 *
 * Scripts name an entity by a handle, which the game uses again. An id is never used again, except
 * as a thread's is after a restore, and an older entity has a lower id. 0 is no entity. */
typedef int64_t dodo_entity_id;

typedef enum { DODO_CHAR, DODO_CAR, DODO_OBJECT, DODO_PICKUP, DODO_BLIP } dodo_entity_kind;

/* "char", "car" and so on; NULL past the last. */
DODO_API const char *dodo_entity_kind_name(dodo_entity_kind kind);

/* An entity as it was when you asked. */
typedef struct {
  dodo_entity_id id;
  dodo_entity_kind kind;
  int32_t handle;
  int32_t model; /* -1 for a blip */
  dodo_point position;
  float heading, health, armour;
  bool is_player;
  bool dead; /* a corpse, a wreck, or a collected pickup that will come back */
  bool burning;
  bool released;         /* no script owns it, so the game may remove it */
  dodo_entity_id car;    /* the one that a char sits in */
  dodo_entity_id target; /* a char's leader, or what a blip marks */
  int32_t money, wanted; /* the player's */
  /* The variable that first received its handle, as in "smug_van" or "$van"; NULL if that has no
   * name. It lasts until the game is closed. */
  const char *variable;
  /* How many restores came before it was made. Two entities with one id differ in this. */
  uint32_t timeline;
} dodo_entity;

/* The player's char. Asking for him makes the stage, and a game made with DODO_AUTO can then no
 * longer become Vice City. */
DODO_API dodo_entity_id dodo_player(dodo_game *game, dodo_error *error);
/* DODO_ABSENT for a stale handle, with what became of its entity. */
DODO_API dodo_entity_id dodo_find_entity(dodo_game *game, dodo_entity_kind kind, int32_t handle,
                                         dodo_error *error);
/* The entity whose handle a global, or a local of a living thread, holds now. DODO_ABSENT with the
 * reason if there is none, and DODO_MISUSE if no variable has that name. */
DODO_API dodo_entity_id dodo_find_named_entity(dodo_game *game, const char *variable,
                                               dodo_error *error);
/* What people call it: "the player", or its variable, or else "car 257". */
DODO_API dodo_name dodo_entity_name(const dodo_entity *entity);
/* DODO_ABSENT once it has been removed. */
DODO_API bool dodo_get_entity(const dodo_game *game, dodo_entity_id id, dodo_entity *found,
                              dodo_error *error);

enum { DODO_MAX_ENTITIES = 1200, DODO_MAX_WEAPONS = 13 };

/* Lists the entities, oldest first, and returns how many there are. That is 0 until something has
 * made the stage, which a game that never uses it goes without. */
DODO_API size_t dodo_entities(const dodo_game *game, dodo_entity_id ids[DODO_MAX_ENTITIES]);

typedef struct {
  int type;
  int32_t total, clip; /* the total includes the clip */
  bool current;
} dodo_held_weapon;

/* Lists a char's weapons by slot, fists first, and returns how many. 0 stands for the player. */
DODO_API size_t dodo_inventory(const dodo_game *game, dodo_entity_id id,
                               dodo_held_weapon weapons[DODO_MAX_WEAPONS]);

typedef enum { DODO_UNDECIDED, DODO_PASSED, DODO_FAILED } dodo_mission_outcome;

/* That of the last mission started. */
DODO_API dodo_mission_outcome dodo_outcome(const dodo_game *game);

/* In the calls below, an entity that has gone, or is of the wrong kind, is DODO_MISUSE. What the
 * game would not allow just now is DODO_ABSENT: a wreck or a locked car to enter, a dead man to
 * move, harm in safe mode, no ammunition, a target out of range. */

/* Puts it exactly there, at once, with its vehicle or occupants. */
DODO_API bool dodo_place_entity(dodo_game *game, dodo_entity_id id, dodo_point at,
                                dodo_error *error);
/* At once, and his followers come along. The player takes the wheel from whoever has it, and anyone
 * else takes the first free seat. */
DODO_API bool dodo_enter(dodo_game *game, dodo_entity_id id, dodo_entity_id car, dodo_error *error);
DODO_API bool dodo_leave(dodo_game *game, dodo_entity_id id, dodo_error *error);
/* A car from the street appears where the player stands, with him driving. A negative model is the
 * game's first. */
DODO_API dodo_entity_id dodo_take_car(dodo_game *game, int32_t model, dodo_error *error);
/* A passer-by or a car of this model appears 5 ahead of the player. No script owns it. */
DODO_API dodo_entity_id dodo_summon(dodo_game *game, int32_t model, dodo_error *error);
/* The player has brought this weapon, and holds it. Negative rounds are what a shop sells. */
DODO_API bool dodo_arm(dodo_game *game, int weapon_type, int32_t rounds, dodo_error *error);
/* Both count as the player's doing. `amount` is after the multipliers, and no proof stops it. */
DODO_API bool dodo_damage(dodo_game *game, dodo_entity_id id, double amount, dodo_error *error);
DODO_API bool dodo_kill(dodo_game *game, dodo_entity_id id, dodo_error *error);
/* The player is busted, and restarts at a police station. */
DODO_API bool dodo_arrest(dodo_game *game, dodo_error *error);

/* The next three take time. If `waiting` is NULL they step the game until they are done. A host
 * thread, which cannot step, passes a flag that is false at first, and repeats the call in each
 * later frame for as long as that sets it. */

/* Travels in a straight line, and is done once the frame of arrival is over. A speed of 0 is
 * running, or 20 in a vehicle. DODO_ABSENT if he dies or is put elsewhere on the way. A player
 * who has a remote-controlled toy steers that instead, and his shot blows it up. */
DODO_API bool dodo_go_to(dodo_game *game, dodo_entity_id id, dodo_point to, double speed,
                         bool *waiting, dodo_error *error);

/* An entity; or else an aircraft, if `index` is not 0; or else a point. */
typedef struct {
  dodo_entity_id entity;
  dodo_kind aircraft;
  int index;
  dodo_point at;
} dodo_target;

/* Waits until the weapon that a char has chosen is in hand and ready, and fires it once. */
DODO_API bool dodo_shoot(dodo_game *game, dodo_entity_id id, dodo_target target, bool *waiting,
                         dodo_error *error);
/* Closes in on a char or a car, and shoots until it is dead. DODO_ABSENT once he has no ammunition,
 * or has for 20 s come no nearer and done no harm. */
DODO_API bool dodo_attack(dodo_game *game, dodo_entity_id id, dodo_entity_id target, bool *waiting,
                          dodo_error *error);

/* ---- Events ---- */

/* The comments name the fields of dodo_event that each kind sets. */
typedef enum {
  DODO_EVENT_SPAWN,       /* aircraft, index: a mission Dodo starts, or Vice City's group appears */
  DODO_EVENT_ROCKET,      /* at, direction */
  DODO_EVENT_HIT,         /* aircraft, index, at */
  DODO_EVENT_SHOT_DOWN,   /* aircraft, index, at: the fall has ended */
  DODO_EVENT_LANDED,      /* aircraft, index, at */
  DODO_EVENT_TEXT,        /* text */
  DODO_EVENT_PACKAGE,     /* at, index: the handle */
  DODO_EVENT_CREATED,     /* entity, at */
  DODO_EVENT_REMOVED,     /* entity, at, cause */
  DODO_EVENT_DIED,        /* entity, at, weapon, other: the killer */
  DODO_EVENT_COLLECTED,   /* entity, at, weapon, other: the player */
  DODO_EVENT_SHOT,        /* entity, at, weapon, other: the target */
  DODO_EVENT_PASSED,      /* the mission's outcome has changed */
  DODO_EVENT_FAILED,      /* the same */
  DODO_EVENT_DEATH_CHECK, /* thread: it has been thrown out of its mission's body */
  DODO_EVENT_OPCODE,      /* call: it has run, and holds its results */
  DODO_EVENT_BEFORE,      /* call: it is about to run */
  DODO_EVENT_FRAME,       /* a frame has opened */
  DODO_EVENT_REFUSED      /* call, error: it has failed */
} dodo_event_kind;

/* "spawn", "shot_down" and so on; NULL past the last. */
DODO_API const char *dodo_event_name(dodo_event_kind kind);

typedef struct {
  const char *style; /* "big", "small", "help" or "passed" */
  char key[9];
  char inner[9]; /* a second key, shown inside the first; or empty */
  int32_t duration, numbers[6];
  int number_count;
  const char *text; /* as a player reads it, numbers included; NULL if the data has no such key */
} dodo_text;

/* A key's text in the data's american.gxt or .fxt files, in UTF-8 and with its ~codes~; or NULL,
 * with DODO_ABSENT. It lasts until a script is loaded. */
DODO_API const char *dodo_game_text(dodo_game *game, const char *key, dodo_error *error);

typedef struct {
  dodo_event_kind kind;
  int64_t frame, time; /* when it happened */
  dodo_game *game;
  const dodo_opcode_call *call; /* for other kinds too, if an opcode made it happen; or NULL */
  const dodo_error *error;
  dodo_thread_id thread;
  dodo_kind aircraft;
  int index;
  dodo_point at, direction;
  dodo_text text;
  dodo_entity entity, other; /* as they were then; `other` has the id 0 if there is none */
  int weapon;                /* its type, or -1 */
  const char *cause;         /* words that follow the entity's name: "was deleted" */
} dodo_event;

/* What a listener hears is a set of these bits. To hear every opcode, before or after it runs,
 * gives up the fast interpreter, and to hear every frame gives up skipping time. DODO_HEAR_CALLS
 * gives up neither: it is DODO_EVENT_OPCODE for all opcodes but those of the language class. */
#define DODO_HEAR(kind) (UINT32_C(1) << (kind))
/* Everything that happens in the world, including kinds of event that a later version adds. */
#define DODO_HEAR_WORLD \
  (~(DODO_HEAR(DODO_EVENT_OPCODE) | DODO_HEAR(DODO_EVENT_BEFORE) | DODO_HEAR(DODO_EVENT_FRAME) | \
     DODO_HEAR(DODO_EVENT_REFUSED) | DODO_HEAR_CALLS | DODO_HEAR_ENDLESS | DODO_HEAR_NESTED))
#define DODO_HEAR_CALLS DODO_HEAR(31)
/* A loop that lacks its WAIT is reported after 10,000 events, and the rest of it is not heard. Add
 * this bit for a listener that may end such a loop itself, for example by setting a variable. */
#define DODO_HEAR_ENDLESS DODO_HEAR(30)
/* As DODO_HEAR_CALLS, for the opcodes that listeners run. A listener that has it must run none. */
#define DODO_HEAR_NESTED DODO_HEAR(29)

/* What happens in a frame's update is heard once the next frame has opened, so a listener may do
 * whatever a script could. Opcodes that it runs are not heard. If it fails, so does the step or the
 * call that it heard. The event lasts for this call only. */
typedef bool dodo_listener(void *user, const dodo_event *event, dodo_error *error);

/* Sets what this listener hears with this user; 0 removes it. A game has room for 16. */
DODO_API bool dodo_listen(dodo_game *game, uint32_t hears, dodo_listener *listener, void *user,
                          dodo_error *error);

#ifdef __cplusplus
}
#endif
#endif
