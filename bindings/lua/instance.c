#include "bindings/lua/instance.h"

static const char instance_key = 0;

module_instance *instance_of(lua_State *L) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, &instance_key);
  module_instance *instance = lua_touserdata(L, -1);
  lua_pop(L, 1);
  if (instance) return instance;
  instance = lua_newuserdatauv(L, sizeof *instance, 0);
  lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
  *instance = (module_instance){&instance->plain, {default_settings()}, lua_tothread(L, -1)};
  lua_pop(L, 1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &instance_key);
  lua_getglobal(L, "xpcall");
  instance->xpcall = lua_tocfunction(L, -1);
  lua_pop(L, 1);
  return instance;
}

void budget_charge(lua_State *L, int64_t steps) {
  instance_of(L)->budget.left -= steps;
}
