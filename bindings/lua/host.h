/* How a program that embeds Lua, such as the dodo command, runs missions. */
#ifndef DODO_LUA_HOST_H
#define DODO_LUA_HOST_H

#include "runtime/game/option_table.h"

#include <lua.h>

/* Before 5.4.4 there is no way to tell that a finalizer runs. */
#if LUA_VERSION_NUM != 504 || LUA_VERSION_RELEASE_NUM < 50404
#error "dodo needs Lua 5.4.4 or a later 5.4"
#endif

typedef struct {
  const char *name; /* any bytes */
  size_t name_size;
  const char *file;                /* of the call to dodo.mission */
  int line, last_line;             /* the last is that of its body, if that follows the call */
  const char *skipped;             /* the reason, which may be ""; NULL if the mission is to run */
  const char *failure;             /* the whole report, on several lines; NULL if it passed */
  size_t failure_size, place_size; /* the report opens with "place: " */
  const dodo_error *error; /* the failure as fields, without the rest of the report; or NULL */
} mission_result;

/* Any callback may be NULL. */
typedef struct mission_host {
  settings defaults; /* of every game; a mission's own options beat them */
  /* The host adds the bytes that it prints for Lua's sake, so that a loop that prints is stopped
   * sooner. The module sets this back to 0 whenever game time passes. */
  int64_t printed;
  /* The record of the latest error that was raised, and how much of its text is "place: ". */
  dodo_error last_error;
  size_t last_place_size;
  const char *failure; /* inside `closing`: the report of the game's failed mission, or NULL */
  /* Whether a golden file is to be written if it differs, which is told on stdout. */
  bool (*may_update)(struct mission_host *host, const char *golden);
  bool (*select)(struct mission_host *host, const mission_result *mission);
  /* Without this, a failed mission raises. */
  void (*finished)(struct mission_host *host, const mission_result *result);
  /* For every game, also those of dodo.new, whose `mission` is NULL. */
  bool (*opened)(struct mission_host *host, dodo_game *game, const char *mission,
                 dodo_error *error);
  void (*closing)(struct mission_host *host, dodo_game *game);
} mission_host;

/* Makes `require "dodo"` work in this state, under a host that must outlive it. May raise. */
void host_install(lua_State *L, mission_host *host);

/* Pushes a new Lua game with the host's options, and returns what it wraps. May raise. Drive it
 * through its Lua methods, so that its callbacks have a state to run in. */
dodo_game *host_new_game(lua_State *L);
/* Pushes the Lua object of an open game, or nil. */
void host_push_game(lua_State *L, const dodo_game *game);
/* The user's line that is running now, perhaps in one of the game's threads. Returns the coroutine
 * that runs it, or NULL if there is none. */
lua_State *host_where(lua_State *L, const dodo_game *game, const char **file, int *line);

/* Gives code outside any mission, such as a file's top level, the budget of max_lua_steps. */
void host_limit_lua(lua_State *L);

/* From now on every instruction in L and in the main thread raises `why`, which must outlive the
 * state. No pcall or xpcall can keep the code running. This call itself does not raise. */
void host_stop_lua(lua_State *L, const char *why);

DODO_API int luaopen_dodo(lua_State *L);

#endif
