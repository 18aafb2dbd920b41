/* Runs files for run, test and debug: each in a fresh Lua state, under the command's flags. */
#ifndef DODO_RUNNER_SESSION_H
#define DODO_RUNNER_SESSION_H

#include "bindings/runner/playback.h"

/* Rows for a command's flag table. A session obeys those that its command has. */
// clang-format off
#define LIMIT_FLAGS \
  {"timeout", 0, "TIME", "game time that a Lua mission may take, such as 90s " \
                         "(default " TEXT_OF(DEFAULT_TIMEOUT_HOURS) "h)"}, \
  {"max-lua-steps", 0, "N", "Lua instructions that a mission may take " \
                            "(default " TEXT_OF(DEFAULT_MAX_LUA_STEPS) ")"}
// clang-format on

/* Any callback may be NULL. They are those of mission_host. */
typedef struct session_observer {
  bool (*select)(struct session_observer *self, const char *name, size_t size);
  /* A bytecode game is opened before its script is loaded, and has no `mission`. */
  bool (*opened)(struct session_observer *self, dodo_game *game, const char *mission,
                 dodo_error *error);
  void (*closing)(struct session_observer *self, dodo_game *game);
  /* After each mission, and after any failure outside one, which is named after the file. */
  void (*finished)(struct session_observer *self, const mission_result *result);
  /* The last word on the exit status of session_main, also when a script calls os.exit. */
  int (*ended)(struct session_observer *self, int status);
  bool testing;   /* os.exit is an error, and Lua outside missions is limited too */
  bool unlimited; /* no limit on Lua instructions */
  bool quiet;     /* print no events or verdicts; set it at any time, such as when the user quits */
  lua_State *L;   /* the session sets this while a file runs */
  struct session *run; /* and this when it is made */
} session_observer;

typedef struct session session;

session *session_new(const invocation *call, session_observer *observer, dodo_error *error);
void session_free(session *run);
/* Returns the exit status that suits the outcome. */
int session_run(session *run, const char *path);
/* Ends the program in the middle of a run, with its diagnostics told and any failure counted. */
_Noreturn void session_exit(session *run, int status);

/* A whole session, for the command's first argument. */
int session_main(const invocation *call, session_observer *observer);

/* A result that is named after its file. `failure` may be NULL. */
mission_result whole_file_result(const char *path, const char *failure);

#endif
