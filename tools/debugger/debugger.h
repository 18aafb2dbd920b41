/* dodo debug. The script runs as it would under dodo run, and the prompt runs inside a listener.
 * The files are listed here from the bottom up, and each calls only those before it. */
#ifndef DODO_DEBUGGER_DEBUGGER_H
#define DODO_DEBUGGER_DEBUGGER_H

#include "bindings/text/trace.h"
#include "tools/runner/session.h"

/* A slot for each variable that an instruction can name, as the script model numbers them, and then
 * some for the globals that Lua makes. */
enum { SCRIPT_BYTES = UINT16_MAX + 1, LUA_SLOTS = 0x4000, SLOTS = DODO_VARIABLES + LUA_SLOTS };
enum { MAX_CHECKPOINTS = 64 };

typedef struct {
  enum { VARIABLE_GLOBAL, VARIABLE_LOCAL, VARIABLE_FLAG } kind;
  uint32_t index; /* a byte offset, or the number of a local */
  dodo_thread_id thread;
  dodo_value value; /* when it was last read */
  dodo_name name;   /* of a global that was found by its name; else empty */
} variable;

/* Variables have no types, so each is shown as the last instruction to use its bits took them. */
typedef struct {
  int32_t bits;
  dodo_operand_type type;
  bool has_type;
  uint16_t opcode, operand; /* which took them so; they tell the name of a constant */
} type_hint;

/* The `if` of a breakpoint. All zero is none, which always holds. */
typedef struct {
  variable left;
  const char *relation;
  double right;
} comparison;

/* Labels, lines and globals are looked up as the script runs, so they still hold when a file has
 * been edited and run again. */
typedef struct {
  enum { AT_OFFSET, AT_LABEL, AT_LINE, AT_OPCODE, AT_EVENT, ON_CHANGE } kind;
  uint32_t value;          /* the offset, line, opcode id or event kind */
  char file[FILENAME_MAX]; /* of the offset, label or line; empty for a label in any file */
  char label[128];
  const dodo_script *script; /* in which its names were last looked up; or NULL */
  variable watched;
  comparison only_if;
  buffer name;
  int number, hits;
  bool once, disabled;
} breakpoint;

/* When to stop next. A step is a line of source, or an opcode where there is no source. */
typedef struct {
  enum {
    UNTIL_ANYTHING,   /* the first step, frame or event */
    UNTIL_BREAKPOINT, /* `count` of them, or the end */
    UNTIL_STEP,       /* `count` steps of any thread */
    UNTIL_NEXT,       /* `count` steps of `thread`, at most `depth` calls deep */
    UNTIL_FRAME,      /* the frame numbered `count` */
    UNTIL_NOW         /* a breakpoint has been hit, so the very next moment */
  } kind;
  int64_t count;
  bool by_opcode; /* every opcode counts as a step */
  dodo_thread_id thread;
  int depth;
  int64_t shown_step; /* the number of the step whose results are printed; or 0 */
} stop_rule;

/* How far a run has come. A moment is a point where it could stop: before an opcode, or as a frame
 * opens. `hash` sums up all that has happened so far. */
typedef struct {
  int64_t moments, steps;
  uint64_t hash;
} progress;

typedef struct {
  dodo_snapshot *saved;
  progress at;
} checkpoint;

/* A command. What was typed is in the debugger, and so is the error if it fails. */
typedef struct debugger debugger;
typedef bool debug_action(debugger *self);

/* A command that may have changed the game, and so is given again when the run is repeated. */
typedef struct {
  int64_t moment;
  dodo_thread_id thread;
  debug_action *action;
  char *words;
} edit;

typedef struct {
  progress now;
  buffer trail; /* a byte of the hash for each moment, to tell whether a repeat is true */
  checkpoint checkpoints[MAX_CHECKPOINTS];
  size_t checkpoint_count;
  int64_t interval; /* the least number of moments between checkpoints; negative if none is kept */
  LIST(edit) edits;
  size_t repeated;      /* how many of the edits this repeat of the run has passed */
  const char *obstacle; /* why the run cannot be repeated; or NULL */

  enum {
    LIVE,        /* not going back */
    TO_STEP,     /* for `back` */
    SEEKING_HIT, /* the first pass of reverse-continue, which notes each breakpoint */
    TO_MOMENT    /* its second pass, which stops at `last_hit` */
  } mode;
  int64_t target;   /* the step or moment to stop at, or the last moment of the search */
  int64_t last_hit; /* the moment of the latest breakpoint that the search has passed; or 0 */
} timeline;

/* A command leaves the prompt by choosing another state. In the last three, the debugger fails the
 * step that it is listening to, and so returns to the session. */
typedef enum {
  RUNNING,
  AT_PROMPT,
  REWINDING,  /* a checkpoint is to be restored */
  RESTARTING, /* the file is to be run again */
  QUITTING
} debugger_state;

typedef enum {
  STOP_FIRST,    /* the first of this run of the file */
  STOP_MOMENT,   /* any later one at a moment */
  STOP_IN_LUA,   /* Ctrl-C has stopped Lua between two moments */
  STOP_GAME_OVER /* the game has ended or faulted */
} stop_kind;

/* What tells apart the commands that share an action, and what is true of several. */
enum {
  REPEATS = 1,      /* an empty line gives it again */
  STEPS = 2,        /* it needs a game that is not over */
  OWN_THREAD = 4,   /* next */
  BY_OPCODE = 8,    /* stepi */
  OUT_OF_CALL = 16, /* finish */
  PAUSES = 32,      /* start */
  ONCE = 64,        /* tbreak */
  WATCHES = 128,
  DISABLES = 256,
  REMOVES = 512,
  EDITS = 1024 /* it changes the game, unless it fails */
};

struct debugger {
  session_observer observer; /* first, so that its callbacks can find the rest */
  debugger_state state;
  stop_kind stop; /* of this stop, or while running, of the next */
  stop_rule until;
  int exit_status, open_games;
  dodo_game *game;             /* the one that last did something; or NULL */
  int64_t events;              /* how many it has sent since it became that one */
  const dodo_opcode_call *due; /* the opcode that this stop comes before; or NULL */
  dodo_thread_id thread;       /* whose locals and code are shown */
  dodo_thread_id shown_early;  /* a thread whose next instruction was shown before its turn came */
  uint32_t listed;             /* the offset or line at which `list` goes on; or 0 */
  const char *listed_file;     /* the source file of that line */
  timeline past;
  LIST(breakpoint) breakpoints;
  int breakpoints_made;

  /* The command that is running. */
  unsigned traits; /* a set of the bits above */
  char *words;     /* the rest of its line, trimmed; it may write in them */
  int64_t count;   /* its N, or else 1 */
  dodo_error error;
  phrase last_line; /* what an empty line repeats */

  dodo_thread thread_before; /* these two are as they stood when the last stop ended */
  int32_t globals_before[SLOTS];
  type_hint hints[SLOTS];
};

#define REFUSE(self, ...) FAIL(&(self)->error, DODO_MISUSE, __VA_ARGS__)

/* ---- terminal.c: lines in and out, their words, and Ctrl-C ---- */

char *read_command(void); /* trimmed, and valid until the next is read; NULL at the input's end */
#define SAY(...) print_line(stdout, __VA_ARGS__)
void say_event(const char *before, const dodo_event *happened, const char *after);
void mute(bool is_muted);      /* discards all that is written to stdout and stderr */
char *take_word(char **words); /* "" if there is none */
bool skip_word(char **words, const char *filler); /* if it is next, and more follows */
bool parse_whole(debugger *self, const char *typed, int64_t least, int64_t most, int64_t *value);
/* Makes the next Ctrl-C call `hook` in that state, if any. Otherwise, and at a second one before
 * the first is taken, the program ends. */
void await_interrupt(lua_State *L, lua_Hook hook);
bool take_interrupt(void);

/* ---- evaluate.c: Lua ---- */

/* Before a file runs: makes its Lua repeatable, and starts to note what it does outside. */
void prepare_lua(session_observer *observer);
/* The first function, such as "os.remove", by which Lua has acted outside the program; or NULL. */
const char *outside_action(const debugger *self);
dodo_place lua_place(const debugger *self); /* only its file and line; or none */
/* Prints what that function of evaluate.lua makes of the words. */
bool run_lua_task(debugger *self, const char *task, const char *words);

/* ---- timeline.c: going back ---- */

debug_action do_lua, do_back, do_reverse_continue;
void add_checkpoint(timeline *past, dodo_game *game); /* between frames, if one is due */
bool restore_checkpoint(timeline *past, dodo_game *game, dodo_error *error); /* the last one */
/* Runs an action that changes the game, and records it as an edit. */
bool make_edit(debugger *self, debug_action *action);
const edit *next_edit(timeline *past); /* of those made by this moment; NULL after the last */
void add_to_hash(timeline *past, const dodo_event *happened);
/* Counts a moment. False if the run is being repeated, and has turned out differently. */
bool pass_moment(timeline *past);
/* Whether a run that is being repeated is to stop at this moment. */
bool reaches_target(debugger *self, bool starts_step);
void go_live(timeline *past); /* ends a repeat, and forgets what came after this moment */
void restart_timeline(timeline *past);

/* ---- code.c: the threads, and the code where they stand ---- */

/* A place in the code, as it is typed. A bare number is a line if there is source. */
typedef struct {
  enum { TYPED_NOTHING, TYPED_NUMBER, TYPED_LINE, TYPED_OFFSET, TYPED_LABEL } kind;
  const char *text;        /* without its file, or its sign */
  char file[FILENAME_MAX]; /* of FILE:LINE; else empty */
} location;

debug_action do_list, do_disassemble, do_backtrace, do_thread, do_explain, info_threads, info_bytes;
/* These two give all zeros if there is no such thread. `index` is in running order. */
dodo_thread thread_of(const debugger *self, dodo_thread_id id);
dodo_thread thread_at(const debugger *self, size_t index);
bool is_in_bytecode(const debugger *self); /* false at a stop in Lua */
bool is_compiled(dodo_place place);        /* its script was compiled here, from GTA3script */
/* Prints `before` and the line of GTA3script at a place, or else the instruction there. */
void say_code(const debugger *self, const char *before, dodo_place place);
void show_stop(const debugger *self);
location parse_location(const char *typed);
/* Where this thread stands, or else where the first thread of bytecode does, or else the start of
 * the main script; or none. If `file` is not empty, the script must have that source file. */
dodo_place find_code(const debugger *self, const char *file);
bool find_label(debugger *self, dodo_place *place, const char *name);
bool find_place(debugger *self, const char *typed, dodo_place *place); /* for "", this place */

/* ---- world.c: the sky and the stage ---- */

debug_action do_fire, info_planes, info_entities;
/* Adds what a handle stands for, or why it is stale; nothing for an operand of another type. */
void add_handle(buffer *out, const debugger *self, dodo_operand_type type, int32_t handle);

/* ---- variables.c: globals, locals and the flag ---- */

debug_action do_print, do_set, info_flag, info_locals, info_globals;
bool parse_variable(debugger *self, const char *typed, variable *out);
bool parse_comparison(debugger *self, char *words, comparison *out);
bool comparison_holds(const debugger *self, const comparison *test);
bool read_variable(const debugger *self, variable *it); /* false if it does not exist just now */
phrase variable_name(const debugger *self, const variable *it);
phrase change_phrase(const debugger *self, const variable *it, int32_t old); /* "$n: 1 -> 2" */
void note_types(debugger *self, const dodo_opcode_call *call);
void remember_values(debugger *self);
void show_changes(const debugger *self);

/* ---- breakpoints.c ---- */

debug_action do_break, do_change, info_breakpoints;
/* Unless it is `silent`, it counts each hit and says which. */
bool hits_breakpoint(debugger *self, const dodo_event *happened, bool silent);
void rearm_watches(debugger *self);

/* ---- commands.c ---- */

void prompt(debugger *self); /* reads and runs one command */

/* ---- debugger.c: when to stop ---- */

/* An observer that debugs a session, with commands from stdin. A program can have only one. */
session_observer *debugger_observer(void);

#endif
