/* What the benchmarks need and Lua lacks: a fine clock, the size of the heap, and a way to start a
 * program without a shell. */
#define _POSIX_C_SOURCE 200809L

#include "runtime/base/error.h"

#include <fcntl.h>
#include <lauxlib.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

static double seconds_in(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* The CPU time of this process, and of the programs that it has run. */
static int probe_seconds(lua_State *L) {
  struct rusage children;
  struct timespec own;
  getrusage(RUSAGE_CHILDREN, &children);
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &own);
  lua_pushnumber(L, (double)own.tv_sec + (double)own.tv_nsec / 1e9 + seconds_in(children.ru_utime) +
                        seconds_in(children.ru_stime));
  return 1;
}

/* Bytes in use, with the allocator's own overhead. Lua's objects count too. */
static int probe_heap(lua_State *L) {
  struct mallinfo2 heap = mallinfo2();
  lua_pushinteger(L, (lua_Integer)heap.uordblks + (lua_Integer)heap.hblkhd);
  return 1;
}

/* probe.run(program, argument...) discards what it prints, and returns its exit status, or -1. */
static int probe_run(lua_State *L) {
  char *words[16] = {(char *)luaL_checkstring(L, 1)};
  luaL_argcheck(L, lua_gettop(L) < (int)COUNT(words), COUNT(words), "too many words");
  for (int i = 1; i < lua_gettop(L); i++) words[i] = (char *)luaL_checkstring(L, i + 1);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, 1, 2);
  pid_t child;
  int status = -1;
  if (!posix_spawn(&child, words[0], &actions, NULL, words, environ)) waitpid(child, &status, 0);
  posix_spawn_file_actions_destroy(&actions);
  lua_pushinteger(L, WIFEXITED(status) ? WEXITSTATUS(status) : -1);
  return 1;
}

DODO_API int luaopen_probe(lua_State *L);

int luaopen_probe(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"seconds", probe_seconds}, {"heap", probe_heap}, {"run", probe_run}, {NULL, NULL}};
  lua_newtable(L);
  luaL_setfuncs(L, functions, 0);
  return 1;
}
