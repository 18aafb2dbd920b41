/* Lua files, read as dodo reads any text: under any name, with any encoding and line ends. */
#ifndef DODO_RUNNER_LUA_FILE_H
#define DODO_RUNNER_LUA_FILE_H

#include <lua.h>

typedef struct {
  const char *const *words;
  int count;
} program_arguments;

/* Runs a program, as the lua command would: with `arg` set from the arguments, and with
 * `require` looking beside the file and in the current folder. Leaves its first result. `*status`
 * becomes the exit status that suits an error raised at that moment. */
void lua_file_run(lua_State *L, const char *path, program_arguments arguments, int *status);

#endif
