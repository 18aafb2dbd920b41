/* Runs a .scm, .cs or .sasm file, as --for, --mission and --with ask. */
#ifndef DODO_RUNNER_PLAYBACK_H
#define DODO_RUNNER_PLAYBACK_H

#include "bindings/cli/command.h"
#include "bindings/lua/host.h"

#define DEFAULT_PLAYBACK_HOURS 1

// clang-format off
#define BYTECODE_FLAGS \
  {"for", 0, "TIME", "bytecode: stop after this much game time, such as 90s " \
                     "(default " TEXT_OF(DEFAULT_PLAYBACK_HOURS) "h)"}, \
  {"mission", 0, "N", "bytecode: run only mission N, counted from 0, until it ends"}, \
  {"with", 0, "FILE", "bytecode: a Lua file that returns a function, to be given the game first"}
// clang-format on

typedef struct {
  const invocation *call;
  int64_t duration; /* 0 if --for was not given */
  int64_t mission;  /* or -1 */
} playback;

bool playback_is_bytecode(const char *path);
bool playback_read_flags(playback *plan, const invocation *call, dodo_error *error);

/* Needs a state with a host. Prints a closing line, or raises; `status` is as for lua_file_run. */
void playback_run(lua_State *L, const playback *plan, const char *path, int *status);

#endif
