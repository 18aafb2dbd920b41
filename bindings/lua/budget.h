/* Stops Lua code that runs on and on while no game time passes. */
#ifndef DODO_LUA_BUDGET_H
#define DODO_LUA_BUDGET_H

#include "bindings/lua/instance.h"

typedef struct {
  lua_budget budget;
  lua_hook own, main, foreign;
} outer_budget;

/* Call this before any code of the user's has run, if that is possible. */
void budget_install(lua_State *L);
/* Limits L, the main thread and the coroutines they make, until the result is restored. */
outer_budget budget_begin(lua_State *L, int64_t limit, int64_t timeout_ms);
void budget_restore(lua_State *L, const outer_budget *outer);
/* Game time has passed, so the count starts again. That holds for `timeout_ms` in all, whatever the
 * game, or a loop that makes games or restores snapshots would never be stopped. */
void budget_renew(module_instance *instance, int64_t ms);
/* Raises if it is spent, or if the host has stopped Lua. */
void budget_check(lua_State *L);

#endif
