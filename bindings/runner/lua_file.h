/* Lua files, read as dodo reads any text: under any name, with any encoding and line ends. */
#ifndef DODO_RUNNER_LUA_FILE_H
#define DODO_RUNNER_LUA_FILE_H

#include "bindings/cli/command.h"

#include <lua.h>

/* Runs a program, as the lua command would: with `arg` set from the words after --, and with
 * `require` looking beside the file and in the current folder. Leaves its first result. `*status`
 * becomes the exit status that suits an error raised at that moment. */
void lua_file_run(lua_State *L, const char *path, const invocation *call, int *status);

#endif
