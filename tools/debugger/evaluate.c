/* The debugger's reach into Lua, by way of evaluate.lua. */
#include "tools/debugger/debugger.h"

#include <lauxlib.h>

extern const dodo_file debugger_files[];

typedef struct {
  const dodo_game *game;
  const char *task, *words;
  dodo_place place;
} request;

dodo_place lua_place(const debugger *self) {
  dodo_place place = {0};
  bool is_found = self->game && self->stop != STOP_GAME_OVER &&
                  host_where(self->observer.L, self->game, &place.file, &place.line);
  return is_found ? place : (dodo_place){0};
}

static void abandon(lua_State *L, UNUSED lua_Debug *where) {
  if (!take_interrupt()) return;
  lua_pushliteral(L, "interrupted");
  lua_error(L);
}

/* The task runs on a Lua thread of its own, since the prompt may be inside a hook, and Lua would
 * then call no hook for Ctrl-C. */
static int evaluate(lua_State *L) {
  enum { ARGUMENTS = 6 };
  const request *asked = lua_touserdata(L, 1);
  lua_State *own_thread = lua_newthread(L);
  if (luaL_loadbufferx(L, debugger_files->bytes, debugger_files->size, "=dodo debug", "t") !=
      LUA_OK)
    return lua_error(L);
  lua_pushstring(L, asked->task);
  lua_pushstring(L, asked->words);
  host_push_game(L, asked->game);
  lua_pushthread(L);
  lua_pushstring(L, asked->place.file);
  lua_pushinteger(L, asked->place.line);
  lua_xmove(L, own_thread, 1 + ARGUMENTS);
  await_interrupt(own_thread, abandon);
  int status = lua_pcall(own_thread, ARGUMENTS, 1, 0);
  await_interrupt(NULL, NULL);
  lua_xmove(own_thread, L, 1);
  if (status != LUA_OK) return lua_error(L);
  size_t size;
  const char *text = luaL_checklstring(L, -1, &size);
  print_text(stdout, text, size);
  return 0;
}

bool run_lua_task(debugger *self, const char *task, const char *words) {
  lua_State *L = self->observer.L;
  if (!lua_checkstack(L, LUA_MINSTACK)) return FAIL_MEMORY(&self->error);
  request asked = {self->game, task, words, lua_place(self)};
  lua_pushcfunction(L, evaluate);
  lua_pushlightuserdata(L, &asked);
  if (lua_pcall(L, 1, 0, 0) == LUA_OK) return true;
  error_set(&self->error, DODO_MISUSE, "%s",
            lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "the error is not a string");
  lua_pop(L, 1);
  return false;
}

void prepare_lua(session_observer *observer) {
  debugger *self = (debugger *)observer;
  if (!run_lua_task(self, "prepare", "")) session_exit(observer->run, report_error(&self->error));
}

const char *outside_action(const debugger *self) {
  lua_State *L = self->observer.L;
  lua_getfield(L, LUA_REGISTRYINDEX, "dodo.outside_action");
  const char *name = lua_tostring(L, -1); /* the registry keeps it alive */
  lua_pop(L, 1);
  return name;
}
