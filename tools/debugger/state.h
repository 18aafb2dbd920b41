/* What the debugger's files share. They are listed from the bottom up, and each calls only those
 * before it. debugger.c, which decides when to stop, is on top of them all. */
#ifndef DODO_DEBUGGER_STATE_H
#define DODO_DEBUGGER_STATE_H

#include "runtime/base/names.h"
#include "runtime/dodo_tools.h"
#include "tools/report/output.h"
#include "tools/runner/session.h"

/* A slot for each global that an instruction can name, then as many for those that Lua makes. */
enum {
  SCRIPT_BYTES = UINT16_MAX + 1,
  SCRIPT_CELLS = SCRIPT_BYTES / 4,
  GLOBAL_CELLS = 2 * SCRIPT_CELLS
};

enum { MAX_CHECKPOINTS = 64 };

typedef union {
  int32_t i;
  uint32_t u;
  float f;
} bits;

typedef struct {
  enum { VARIABLE_GLOBAL, VARIABLE_LOCAL, VARIABLE_FLAG } kind;
  uint32_t index; /* a byte offset, or the number of a local */
  dodo_thread_id thread;
} variable;

/* Variables have no types, so each is shown as the last instruction to use its bits took them. */
typedef struct {
  bits value;
  dodo_operand_type type;
  bool has_type;
} typed_value;

/* The `if` of a breakpoint. All zero is none, which always holds. */
typedef struct {
  variable left;
  const char *relation;
  typed_value right;
} comparison;

/* Labels and lines are looked up as the script runs, so they still hold when a file has been edited
 * and run again. */
typedef struct {
  enum { AT_OFFSET, AT_LABEL, AT_LINE, AT_LUA_LINE, AT_OPCODE, AT_EVENT, ON_CHANGE } kind;
  uint32_t value; /* the offset, line, opcode id or event kind; or what `watched` last held */
  char *file;     /* of the offset, label or line; NULL for a label in any file */
  char *label;
  variable watched;
  comparison only_if;
  char *name;
  int number, hits;
  bool once, disabled;
} breakpoint;

/* What to run until, if no breakpoint comes first. */
typedef struct {
  enum { UNTIL_ANYTHING, UNTIL_END, UNTIL_STEP, UNTIL_NEXT, UNTIL_RETURN, UNTIL_FRAME } kind;
  int64_t count; /* of opcodes or breakpoints; or the number of the frame */
  dodo_thread_id thread;
  int depth;
} stop_rule;

/* How far a run has come. A moment is a place where it could stop: before an opcode, or as a frame
 * opens. */
typedef struct {
  int64_t moments, opcodes;
} progress;

typedef struct {
  dodo_snapshot *saved;
  progress at;
} checkpoint;

/* A command that may have changed the game, and so is given again when the run is repeated. */
typedef struct {
  int64_t moment;
  dodo_thread_id thread;
  char *command;
} edit;

/* To go back is to restore a checkpoint, and run on from it in silence. */
typedef struct {
  progress now, start; /* the start is the first stop that can be gone back to */
  checkpoint checkpoints[MAX_CHECKPOINTS];
  size_t checkpoint_count;
  int64_t interval; /* the least number of moments between checkpoints */
  edit *edits;
  size_t edit_count, edit_capacity;
  size_t repeated; /* how many of the edits this repeat of the run has passed */

  enum {
    LIVE,       /* not going back */
    TO_OPCODE,  /* for `back` */
    TO_MOMENT,  /* the second pass of reverse-continue, which stops at `last_hit` */
    SEEKING_HIT /* its first pass, which runs from the start and notes each breakpoint */
  } mode;
  int64_t target;    /* the opcode or moment to stop at, or the moment at which the search ends */
  int64_t last_hit;  /* the moment of the latest breakpoint that the search has passed */
  bool must_restore; /* the run is being unwound, so that a checkpoint can be restored */
} timeline;

typedef struct {
  session_observer observer;   /* first, so that its callbacks can find the rest */
  dodo_game *game;             /* the one that last did something; or NULL */
  const dodo_opcode_call *due; /* the opcode that this stop comes before; or NULL */
  dodo_thread_id thread;       /* whose locals and code are shown */
  stop_rule until;
  bool at_prompt;
  bool resumed;   /* a command has ended the prompt */
  bool failed;    /* a mission or the script has failed, which sets the exit status */
  bool game_over; /* the prompt is at a game that has ended or faulted */
  bool quitting, restarting;
  bool has_run;      /* `game` has done something since it was made, or since its last stop */
  bool has_stopped;  /* in this run of the file */
  bool must_stop;    /* a breakpoint has been hit, so stop at the next moment */
  bool wants_result; /* show the result of the opcode that is being stepped over */
  dodo_thread_id shown_early; /* its next instruction has been shown before its turn */
  uint32_t listed;            /* the offset or Lua line at which `list` goes on; or 0 */
  buffer last_command;
  int open_games;
  timeline past;
  bool is_lua, has_with; /* the file is Lua, or runs with a --with file: then no past is kept */

  breakpoint *breakpoints;
  size_t breakpoint_count, breakpoint_capacity;
  int breakpoints_made;

  struct {
    dodo_thread thread;
    bits globals[GLOBAL_CELLS];
  } before; /* as things stood when the last stop ended */
  struct {
    typed_value locals[DODO_LOCALS], globals[GLOBAL_CELLS];
  } hints; /* how each variable was last used */
} debugger;

/* A command. `words` is the rest of its line, trimmed, and it may write in them. */
typedef bool debug_action(debugger *self, char *words, dodo_error *error);

/* ---- terminal.c: lines in and out, their words, and Ctrl-C ---- */

#define BLANKS " \t"

char *read_command(void);      /* valid until the next is read; NULL at the end of the input */
void print_line(buffer *line); /* prints and frees it */
void mute(bool is_muted);      /* makes `print_line` print nothing */
char *take_word(char **words); /* "" if there is none */
bool skip_word(char **words, const char *filler); /* if it is next, and more follows */
bool parse_whole(const char *typed, int64_t least, int64_t most, int64_t *value, dodo_error *error);
/* Makes the next Ctrl-C call `hook` in that state, if any. Otherwise, and at a second one before
 * the first is taken, the program ends. */
void await_interrupt(lua_State *L, lua_Hook hook);
bool take_interrupt(void);

/* ---- evaluate.c: Lua ---- */

debug_action do_lua;
bool lua_place(const debugger *self, const char **file, int *line); /* false if none */
/* Prints what that function of evaluate.lua makes of the words. */
bool run_lua_task(debugger *self, const char *task, const char *words, dodo_error *error);

/* ---- code.c: the threads, and the code where they stand ---- */

debug_action do_list, do_disassemble, do_backtrace, do_thread, do_explain, info_threads, info_bytes;
bool find_thread(const debugger *self, dodo_thread_id id, dodo_thread *thread);
bool chosen_thread(const debugger *self, dodo_thread *thread, dodo_error *error);
bool is_in_bytecode(const debugger *self); /* false at a stop in Lua */
void add_instruction(buffer *out, const debugger *self, dodo_place place);
void show_stop(const debugger *self);
/* If the words are FILE:LINE, fills in `file` and returns the LINE; else NULL. */
const char *split_line(const char *typed, char file[FILENAME_MAX]);
bool is_same_file(const char *a, const char *b);
/* Whether the words are a line or an offset, rather than a label. */
bool is_numbered_place(const char *typed);
bool has_label(dodo_place place, const char *name);
/* Finds a label, line or offset; with no words, this place. */
bool find_place(const debugger *self, const char *typed, dodo_place *place, dodo_error *error);
const dodo_opcode *find_opcode(const debugger *self, const char *typed, dodo_error *error);

/* ---- world.c: the sky and the stage ---- */

debug_action do_fire, info_planes, info_entities;
/* Adds what a handle stands for, or why it is stale; nothing for an operand of another type. */
void add_handle(buffer *out, const debugger *self, dodo_operand_type type, int32_t handle);

/* ---- variables.c: globals, locals and the flag ---- */

debug_action do_print, do_set, info_flag, info_locals, info_globals;
bool parse_variable(const debugger *self, const char *typed, variable *out, dodo_error *error);
bool parse_comparison(const debugger *self, char *words, comparison *out, dodo_error *error);
bool comparison_holds(const debugger *self, const comparison *test);
bool read_variable(const debugger *self, const variable *it, bits *value);
void add_variable_name(buffer *out, const debugger *self, const variable *it);
void add_change(buffer *out, const debugger *self, const variable *it, bits old, bits now);
void note_types(debugger *self, const dodo_opcode_call *call);
void remember_values(debugger *self);
void show_changes(const debugger *self);

/* ---- breakpoints.c ---- */

debug_action do_break, do_tbreak, do_watch, do_delete, do_disable, do_enable, info_breakpoints;
/* Unless it is `silent`, it counts each hit and says which. */
bool hits_breakpoint(debugger *self, const dodo_event *happened, bool silent);
void rearm_watches(debugger *self);

/* ---- timeline.c: going back ---- */

debug_action do_back, do_reverse_continue;
void add_checkpoint(timeline *past, dodo_game *game); /* between frames, if one is due */
void add_edit(debugger *self, const char *command);
/* The next one that was made at this moment, or NULL. */
const edit *next_edit(timeline *past);
/* Goes to the last checkpoint before the target. */
bool restore_checkpoint(timeline *past, dodo_game *game, dodo_error *error);
/* Tells a run that is being repeated of a moment. True if it is the one to stop at. */
bool reaches_target(timeline *past, bool is_before_opcode, bool is_hit);
void forget_past(timeline *past);

/* ---- commands.c ---- */

void prompt(debugger *self); /* reads and runs one command */
void repeat_edit(debugger *self, const edit *done);

#endif
