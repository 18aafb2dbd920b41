/* Stops Lua code that runs on and on while no game time passes. */
#include "bindings/lua/game.h"

enum { STEPS_PER_HOOK = 1000, STEPS_PER_BYTE_PRINTED = 64 };

static bool is_spent(const lua_budget *budget) {
  return budget->limit && budget->left < 0;
}

/* A loop that prints would fill the disk before it ran out of instructions. A budget that was made
 * small does not make this limit small too. */
static bool prints_too_much(const module_instance *instance) {
  int64_t limit = instance->budget.limit;
  if (limit && limit < DEFAULT_MAX_LUA_STEPS) limit = DEFAULT_MAX_LUA_STEPS;
  return limit && instance->host->printed > limit / STEPS_PER_BYTE_PRINTED;
}

void budget_renew(module_instance *instance, int64_t ms) {
  lua_budget *budget = &instance->budget;
  if (budget->has_verdict || budget->ms_left <= 0) return;
  budget->ms_left -= ms;
  budget->left = budget->limit;
  instance->host->printed = 0;
}

/* Hooks are off while one runs, so the handler of an xpcall that catches a hook's error could loop
 * for ever. The nearest xpcall is therefore given a handler that does nothing. */
static void replace_handler(lua_State *L) {
  enum { HANDLER = 2, MAX_LEVELS = 10000 /* to reach a level takes that many steps */ };
  lua_CFunction xpcall = instance_of(L)->xpcall;
  lua_Debug frame;
  for (int level = 0; xpcall && level < MAX_LEVELS && lua_getstack(L, level, &frame); level++) {
    lua_getinfo(L, "f", &frame);
    bool found = lua_tocfunction(L, -1) == xpcall;
    lua_pop(L, 1);
    if (!found) continue;
    lua_pushcfunction(L, lua_gettop); /* as a Lua function, it returns its arguments */
    if (!lua_setlocal(L, &frame, HANDLER)) lua_pop(L, 1);
    return;
  }
}

/* The message is made once, since later instructions raise it again from other lines. */
static void make_verdict(lua_State *L, module_instance *instance) {
  if (prints_too_much(instance))
    lua_pushliteral(L, "still printing after megabytes of output in which no game time passed");
  else
    lua_pushfstring(L, "still running after %I Lua instructions in which no game time passed",
                    (lua_Integer)instance->budget.limit);
  lua_pushliteral(L, "; does a loop lack a game:wait? "
                     "To allow more, raise the mission's max_lua_steps or --max-lua-steps");
  lua_concat(L, 2);
  locate_error(L, L);
  instance->verdict = instance->host->last_error;
  lua_rawsetp(L, LUA_REGISTRYINDEX, &instance->budget);
  instance->budget.has_verdict = true;
}

void budget_check(lua_State *L) {
  module_instance *instance = instance_of(L);
  if (instance->stop_reason) {
    lua_pushstring(L, instance->stop_reason);
  } else {
    if (!is_spent(&instance->budget)) return;
    if (!instance->budget.has_verdict) make_verdict(L, instance);
    push_verdict(L);
  }
  replace_handler(L);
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
  if (prints_too_much(instance)) instance->budget.left = -1;
  /* Once it is spent every instruction raises, so the one after a pcall does too. */
  int count = is_spent(&instance->budget) || instance->stop_reason ? 1 : STEPS_PER_HOOK;
  if (count != counted) lua_sethook(L, count_steps, lua_gethookmask(L), count);
  budget_check(L);
}

static lua_hook hook_of(lua_State *L) {
  return (lua_hook){lua_gethook(L), lua_gethookmask(L), lua_gethookcount(L)};
}

static void set_hook(lua_State *L, lua_hook hook) {
  if (!instance_of(L)->stop_reason) lua_sethook(L, hook.function, hook.mask, hook.count);
}

void budget_begin(lua_State *L, const settings *limits) {
  module_instance *instance = instance_of(L);
  if (lua_gethook(L) != count_steps) instance->foreign = hook_of(L);
  instance->budget = (lua_budget){limits->max_lua_steps, limits->max_lua_steps, limits->timeout_ms};
  instance->host->printed = 0;
  lua_hook counting = {count_steps, instance->foreign.mask | LUA_MASKCOUNT, STEPS_PER_HOOK};
  set_hook(L, counting);
  set_hook(instance->main, counting);
}

bool budget_call(lua_State *L, int count, protected_body *body, void *context) {
  module_instance *instance = instance_of(L);
  lua_budget outer = instance->budget;
  lua_hook own = hook_of(L), of_main = hook_of(instance->main), foreign = instance->foreign;
  bool ok = call_protected(L, count, body, context, true);
  instance->budget = outer;
  instance->foreign = foreign;
  instance->host->printed = 0;
  set_hook(L, own);
  set_hook(instance->main, of_main);
  return ok;
}

void host_limit_lua(lua_State *L) {
  budget_begin(L, &instance_of(L)->host->defaults);
}

void host_stop_lua(lua_State *L, const char *why) {
  module_instance *instance = instance_of(L);
  instance->stop_reason = why;
  lua_sethook(L, count_steps, LUA_MASKCOUNT, 1);
  lua_sethook(instance->main, count_steps, LUA_MASKCOUNT, 1);
}
