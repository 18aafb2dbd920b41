/* Runs Lua and bytecode files, each in a fresh Lua state, and reports what becomes of them. */
#ifndef DODO_RUNNER_SESSION_H
#define DODO_RUNNER_SESSION_H

#include "tools/report/tracer.h"
#include "tools/runner/bytecode_file.h"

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
