/* Stops Lua code that has spent its budget of instructions. */
#ifndef DODO_LUA_BUDGET_H
#define DODO_LUA_BUDGET_H

#include "bindings/lua/instance.h"

typedef struct {
  lua_budget budget;
  lua_hook own, main, foreign;
} outer_budget;

/* Limits L, the main thread and the coroutines they make, until the result is restored. */
outer_budget budget_begin(lua_State *L, int64_t limit);
void budget_restore(lua_State *L, const outer_budget *outer);
/* Raises if it is spent. */
void budget_check(lua_State *L);

#endif
