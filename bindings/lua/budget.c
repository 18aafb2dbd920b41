#include "bindings/lua/budget.h"
#include "bindings/lua/raise.h"

enum { STEPS_PER_HOOK = 1000 };

static bool is_spent(const lua_budget *budget) {
  return budget->limit && budget->left < 0;
}

/* Hooks are off while one runs, so an xpcall's handler that it set off could loop for ever. Lua
 * calls no handler for want of memory, which it knows by this text. So that is raised, and the true
 * message waits for call_protected. */
void budget_check(lua_State *L) {
  lua_budget *budget = &instance_of(L)->budget;
  if (!is_spent(budget)) return;
  if (!budget->has_verdict) {
    lua_pushfstring(L,
                    "still running after %I Lua instructions; does a loop lack a game:wait? "
                    "To allow more, raise the mission's max_lua_steps or --max-lua-steps",
                    (lua_Integer)budget->limit);
    locate_error(L, L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, budget);
    budget->has_verdict = true;
  }
  lua_pushliteral(L, "not enough memory");
  raise_value(L);
}

static void count_steps(lua_State *L, lua_Debug *call) {
  module_instance *instance = instance_of(L);
  if (call->event != LUA_HOOKCOUNT) {
    if (instance->foreign.function) instance->foreign.function(L, call);
    return;
  }
  int counted = lua_gethookcount(L);
  instance->budget.left -= counted;
  /* Once it is spent every instruction raises, so the one after a pcall does too. */
  int count = is_spent(&instance->budget) ? 1 : STEPS_PER_HOOK;
  if (count != counted) lua_sethook(L, count_steps, lua_gethookmask(L), count);
  budget_check(L);
}

static lua_hook hook_of(lua_State *L) {
  return (lua_hook){lua_gethook(L), lua_gethookmask(L), lua_gethookcount(L)};
}

static void set_hook(lua_State *L, lua_hook hook) {
  lua_sethook(L, hook.function, hook.mask, hook.count);
}

outer_budget budget_begin(lua_State *L, int64_t limit) {
  module_instance *instance = instance_of(L);
  outer_budget outer = {instance->budget, hook_of(L), hook_of(instance->main), instance->foreign};
  if (outer.own.function != count_steps) instance->foreign = outer.own;
  instance->budget = (lua_budget){limit, limit};
  lua_hook counting = {count_steps, instance->foreign.mask | LUA_MASKCOUNT, STEPS_PER_HOOK};
  set_hook(L, counting);
  set_hook(instance->main, counting);
  return outer;
}

void budget_restore(lua_State *L, const outer_budget *outer) {
  module_instance *instance = instance_of(L);
  instance->budget = outer->budget;
  instance->foreign = outer->foreign;
  set_hook(L, outer->own);
  set_hook(instance->main, outer->main);
}

void host_limit_lua(lua_State *L) {
  budget_begin(L, instance_of(L)->host->defaults.max_lua_steps);
}
