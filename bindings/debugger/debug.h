/* dodo debug. The script runs as it would under dodo run, and the prompt runs inside a listener. */
#ifndef DODO_DEBUGGER_DEBUG_H
#define DODO_DEBUGGER_DEBUG_H

#include "bindings/report/output.h"
#include "bindings/runner/session.h"

/* A slot for each global that an instruction can name, then as many for those that Lua makes. */
enum { SCRIPT_CELLS = (UINT16_MAX + 1) / sizeof(cell), GLOBAL_CELLS = 2 * SCRIPT_CELLS };

typedef struct {
  enum { VARIABLE_GLOBAL, VARIABLE_LOCAL, VARIABLE_FLAG } kind;
  uint32_t index; /* a byte offset, or the number of a local */
  thread_ref thread;
} variable;

/* Cells have no types, so each is shown as the last instruction to use these bits took them. */
typedef struct {
  cell bits;
  char kind;
} type_hint;

/* The `if` of a breakpoint. All zero is none, which always holds. */
typedef struct {
  variable left;
  const char *relation;
  type_hint right;
} condition;

typedef enum { AT_OFFSET, AT_LABEL, AT_LUA_LINE, AT_OPCODE, AT_EVENT, ON_CHANGE } breakpoint_kind;

typedef struct {
  breakpoint_kind kind;
  uint32_t value; /* the offset, line, opcode id or event kind; or what `watched` last held */
  char *within;   /* the file of the offset or the line; or the label */
  variable watched;
  condition only_if;
  char *name;
  int number, hits;
  bool once, disabled;
} breakpoint;

/* What to run until, if no breakpoint comes first. */
typedef struct {
  enum { UNTIL_ANYTHING, UNTIL_END, UNTIL_STEP, UNTIL_NEXT, UNTIL_RETURN, UNTIL_FRAME } kind;
  int64_t count; /* of opcodes or breakpoints; or the number of the frame */
  thread_ref thread;
  int depth;
} goal;

typedef struct {
  session_observer observer; /* first, so that its callbacks can find the rest */
  bool is_bytecode;          /* the file that is run */
  dodo_game *game;           /* the one that last did something; or NULL */
  const opcode_call *due;    /* the opcode that this stop comes before; or NULL */
  thread_ref thread;         /* whose locals and code are shown */
  goal until;
  bool at_prompt, resumed, failed, game_over, leaving;
  bool must_stop, wants_result;
  thread_ref shown_early; /* its next instruction has been shown before its turn */
  uint32_t listed;        /* the offset or Lua line at which `list` goes on; or 0 */
  buffer last_command;
  struct debugged_game *games;

  breakpoint *breakpoints;
  size_t breakpoint_count, breakpoint_capacity;
  int breakpoints_made;

  struct {
    thread_ref thread;
    bool flag;
    cell locals[LOCAL_COUNT], globals[GLOBAL_CELLS];
  } before; /* as things stood when the last stop ended */
  type_hint local_hints[LOCAL_COUNT], global_hints[GLOBAL_CELLS];
} debugger;

/* `words` is the rest of the line, trimmed; a command may write in it. */
typedef bool debug_action(debugger *self, char *words, dodo_error *error);

/* debug_input.c. A line stays valid until the next is read; NULL is the end of the input. */
char *read_command(void);
/* Makes the next Ctrl-C call `hook` in that state, if any. Otherwise, and at a second one before
 * the first is taken, the program ends. */
void await_interrupt(lua_State *L, lua_Hook hook);
bool take_interrupt(void);

/* debug_prompt.c */
void prompt(debugger *self);                      /* returns once a command has set a goal */
char *take_word(char **words);                    /* "" if there is none */
bool skip_word(char **words, const char *filler); /* if it is next, and more follows */
bool parse_whole(const char *typed, int64_t least, int64_t most, int64_t *value, dodo_error *error);
void say(buffer *line); /* prints and frees it */

/* debug_place.c */
bool find_offset(const debugger *self, const char *typed, uint32_t *offset, dodo_error *error);
/* Sets the kind, `value` and `within`, and adds to `name`. With no words, it is this place. */
bool aim_breakpoint(const debugger *self, char *words, breakpoint *point, buffer *name,
                    dodo_error *error);
bool is_reached(const debugger *self, const breakpoint *point, const event *happened);

/* debug_break.c */
debug_action do_break, do_tbreak, do_watch, do_delete, do_disable, do_enable, info_breakpoints;
bool hits_breakpoint(debugger *self, const event *happened); /* and says which */
void rearm_watches(debugger *self);

/* debug_variables.c */
debug_action do_print, do_set, info_flag, info_locals, info_globals;
script_thread *chosen_thread(const debugger *self, dodo_error *error);
bool parse_variable(const debugger *self, const char *typed, variable *out, dodo_error *error);
bool parse_condition(const debugger *self, char *words, condition *out, dodo_error *error);
bool holds(const debugger *self, const condition *test);
bool read_variable(const debugger *self, const variable *it, cell *value);
void add_variable_name(buffer *out, const debugger *self, const variable *it);
void add_change(buffer *out, const debugger *self, const variable *it, cell old, cell now);
void note_types(debugger *self, const opcode_call *call);
void remember_values(debugger *self);
void show_changes(const debugger *self);

/* debug_code.c */
debug_action do_list, do_disassemble, do_backtrace, do_thread, info_threads, info_bytes;
const script_thread *shown_code(const debugger *self); /* NULL at a stop in Lua */
void show_stop(const debugger *self);

/* debug_world.c */
debug_action do_fire, info_planes;

/* debug_lua.c */
debug_action do_lua;
bool lua_place(const debugger *self, const char **file, int *line); /* false if none */
/* Prints what that function of files/evaluate.lua makes of the words. */
bool ask_lua(debugger *self, const char *task, const char *words, dodo_error *error);

#endif
