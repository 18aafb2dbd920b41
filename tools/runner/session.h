/* Runs Lua and bytecode files, each in a fresh Lua state, and reports what becomes of them. */
#ifndef DODO_RUNNER_SESSION_H
#define DODO_RUNNER_SESSION_H

#include "bindings/lua/raise.h"
#include "tools/report/tracer.h"

/* ---- lua_file.c: Lua files under any name, with any encoding and line ends ---- */

typedef struct {
  const char *const *words;
  int count;
} program_arguments;

/* Runs a program, as the lua command would: with `arg` set from the arguments, and with
 * `require` looking beside the file and in the current folder. Leaves its first result. `*status`
 * becomes the exit status that suits an error raised at that moment. */
void lua_file_run(lua_State *L, const char *path, program_arguments arguments, int *status);

/* ---- bytecode_file.c: a script by itself, with no Lua mission around it ---- */

#define DEFAULT_RUN_HOURS 1

/* For a debugger. Both are called between frames, where a game can be saved and restored. */
typedef struct {
  void (*before_frame)(dodo_game *game);
  /* Called when the run has ended, or failed with that report. True if it has restored the game,
   * which then runs on. */
  bool (*rewinds)(dodo_game *game, const char *failure);
} bytecode_hooks;

typedef struct {
  int64_t duration;    /* in ms; 0 for the default, with a warning if it is reached */
  const char *mission; /* the name or number of the only one to start, or NULL */
  const char *with;    /* a Lua file that returns a function, which gets the game first; or NULL */
  const char *main_script; /* what a CLEO script runs beside, or NULL */
  bool boots;              /* the main script's set-up runs before the mission */
  bool fails_on_warning;
  bytecode_hooks *hooks; /* or NULL */
} bytecode_plan;

/* By the ending of its name, or else by its content. */
bool is_bytecode_file(const char *path);

/* Needs a state with a host. Prints a closing line, or raises; `status` is as for lua_file_run. */
void bytecode_file_run(lua_State *L, const bytecode_plan *plan, const char *path,
                       program_arguments arguments, int *status);

/* Runs a --with file, and gives its function the game that is on top of the stack. */
void bytecode_run_with(lua_State *L, const char *path, program_arguments arguments, int *status);

/* ---- session.c ---- */

/* How dodo test, the debugger and the replay follow a session. Any callback may be NULL. */
typedef struct session_observer {
  /* A file is about to run in `L`, which has its libraries. */
  void (*prepare)(struct session_observer *self);
  /* Whether to run a mission. */
  bool (*select)(struct session_observer *self, const mission_result *mission);
  /* A bytecode game is opened before its script is loaded, and has no `mission`. */
  bool (*opened)(struct session_observer *self, dodo_game *game, const char *mission,
                 dodo_error *error);
  void (*closing)(struct session_observer *self, dodo_game *game);
  /* After each mission, and after any failure outside one, which is named after the file. */
  void (*finished)(struct session_observer *self, const mission_result *result);
  /* The last word on the exit status, from session_finish, also when a script calls os.exit. */
  int (*ended)(struct session_observer *self, int status);
  /* After a file has run. True to run it again, in a fresh Lua state. */
  bool (*runs_again)(struct session_observer *self);
  bytecode_hooks *hooks; /* for bytecode that runs with no --with file; or NULL */
  bool testing;          /* os.exit is an error, and Lua outside missions is limited too */
  bool unlimited;        /* no limit on Lua instructions */
  bool quiet;   /* print no events or verdicts; set it at any time, such as when the user quits */
  lua_State *L; /* the session sets this while a file runs */
  struct session *run; /* and this when it is made */
} session_observer;

/* Set the fields as far as `limits_all_lua`; the rest starts as zero. */
typedef struct session {
  mission_host host; /* first, so that its callbacks can find the rest; set only its `defaults` */
  session_observer *observer;
  program_arguments arguments;
  bytecode_plan bytecode;
  tracer printer;
  bool updates_goldens;
  bool limits_all_lua; /* max_lua_steps holds outside missions too */

  name_map reported;  /* the diagnostics printed so far, as every game finds the same ones */
  name_map goldens;   /* those that --update has seen */
  traced_game *games; /* the newest first */
  const char *path;
  int error_status; /* what an error outside any mission would mean just now */
  bool failed;
  /* Sets of sample files, as dodo_samples_read gives them: those that this file's games have read,
   * that the last one read, that a warning or a failure rests on, and that the user has been told
   * of. */
  unsigned samples, last_samples, doubted_samples, told_samples;
} session;

bool session_open(session *run, dodo_error *error);
/* Returns the exit status that suits the outcome. */
int session_run(session *run, const char *path);
/* Frees what the session holds, and returns the status as the observer leaves it. */
int session_finish(session *run, int status);
/* Ends the program in the middle of a run, with its diagnostics told and any failure counted. */
_Noreturn void session_exit(session *run, int status);

/* Says that a result rests on these sample files, unless that has been said already. */
void session_tell_samples(session *run, unsigned samples);

bool session_is_lua(const char *path);

/* A result that is named after its file. `failure` may be NULL. */
mission_result whole_file_result(const char *path, const char *failure);

#endif
