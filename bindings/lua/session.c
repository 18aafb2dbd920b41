#include "bindings/lua/session.h"

#include "bindings/lua/raise.h"

#include <inttypes.h>

enum { STEPS_PER_HOOK = 1000 };

static const char session_key = 0;

lua_session *session_of(lua_State *L) {
  lua_rawgetp(L, LUA_REGISTRYINDEX, &session_key);
  lua_session *session = lua_touserdata(L, -1);
  lua_pop(L, 1);
  if (session) return session;
  session = lua_newuserdatauv(L, sizeof *session, 0);
  lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
  *session = (lua_session){&session->plain, {dodo_defaults()}, lua_tothread(L, -1)};
  lua_pop(L, 1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &session_key);
  return session;
}

static bool is_spent(const lua_budget *budget) {
  return budget->limit && budget->left < 0;
}

void budget_check(lua_State *L) {
  const lua_budget *budget = &session_of(L)->budget;
  if (!is_spent(budget)) return;
  raise_text(L,
             "still running after %" PRId64 " Lua instructions; does a loop lack a game:wait? "
             "To allow more, raise the mission's max_lua_steps or --max-lua-steps",
             budget->limit);
}

static void count_steps(lua_State *L, lua_Debug *call) {
  lua_session *session = session_of(L);
  if (call->event != LUA_HOOKCOUNT) {
    if (session->foreign.function) session->foreign.function(L, call);
    return;
  }
  int counted = lua_gethookcount(L);
  session->budget.left -= counted;
  /* Once it is spent every instruction raises, so the one after a pcall does too. */
  int count = is_spent(&session->budget) ? 1 : STEPS_PER_HOOK;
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
  lua_session *session = session_of(L);
  outer_budget outer = {session->budget, hook_of(L), hook_of(session->main), session->foreign};
  if (outer.own.function != count_steps) session->foreign = outer.own;
  session->budget = (lua_budget){limit, limit};
  lua_hook counting = {count_steps, session->foreign.mask | LUA_MASKCOUNT, STEPS_PER_HOOK};
  set_hook(L, counting);
  set_hook(session->main, counting);
  return outer;
}

void budget_restore(lua_State *L, const outer_budget *outer) {
  lua_session *session = session_of(L);
  session->budget = outer->budget;
  session->foreign = outer->foreign;
  set_hook(L, outer->own);
  set_hook(session->main, outer->main);
}

void budget_charge(lua_State *L, int64_t steps) {
  session_of(L)->budget.left -= steps;
}

void host_limit_lua(lua_State *L) {
  int64_t limit = session_of(L)->host->max_lua_steps;
  budget_begin(L, limit ? limit : DEFAULT_MAX_LUA_STEPS);
}
