/* Runs a file of bytecode or .sasm by itself, with no Lua mission around it. */
#ifndef DODO_RUNNER_BYTECODE_FILE_H
#define DODO_RUNNER_BYTECODE_FILE_H

#include "bindings/lua/host.h"
#include "tools/runner/lua_file.h"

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

#endif
