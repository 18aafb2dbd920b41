/* The table that `require "dodo"` gives, and the ways in for a host. */
#include "bindings/lua/game.h"

#include <string.h>

extern const dodo_file lua_files[];

void push_own_chunk(lua_State *L, const char *name) {
  const dodo_file *file = lua_files;
  while (strcmp(file->name, name) != 0) file++;
  if (luaL_loadbufferx(L, file->bytes, file->size, OWN_CHUNK, "t") != LUA_OK) raise_value(L);
}

static int module_new(lua_State *L) {
  check_count(L, 1, 1);
  lua_settop(L, 1);
  push_closed_game(L);
  open_game(L, 2, read_options(L, 1, 2, NULL), NULL);
  lua_settop(L, 2);
  return 1;
}

/* For assertions.lua, whose errors belong at the user's line. */
static int fail(lua_State *L) {
  push_place(L);
  lua_insert(L, 1);
  lua_concat(L, 2);
  raise_value(L);
}

int luaopen_dodo(lua_State *L) {
  static const luaL_Reg functions[] = {{"new", module_new},
                                       {"mission", module_mission},
                                       {"read_path", module_read_path},
                                       {"read_weapons", module_read_weapons},
                                       {0}};
  push_busted(L);
  luaL_newlib(L, functions);
  set_text(L, "version", DODO_VERSION);
  push_own_chunk(L, "assertions.lua");
  lua_pushvalue(L, -2);
  push_game_methods(L);
  lua_pushcfunction(L, fail);
  lua_call(L, 3, 0);
  return 1;
}

void host_install(lua_State *L, mission_host *host) {
  instance_of(L)->host = host;
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  lua_pushcfunction(L, luaopen_dodo);
  lua_setfield(L, -2, "dodo");
  lua_pop(L, 1);
}

dodo_game *host_new_game(lua_State *L) {
  luaL_requiref(L, "dodo", luaopen_dodo, false);
  lua_pop(L, 1);
  lua_pushcfunction(L, module_new);
  lua_call(L, 0, 1);
  return ((lua_game *)lua_touserdata(L, -1))->game;
}

static const lua_game *object_of(lua_State *L, const dodo_game *game) {
  host_push_game(L, game);
  const lua_game *object = lua_touserdata(L, -1);
  lua_pop(L, 1);
  return object;
}

static bool find_line(lua_State *L, const char **file, int *line) {
  lua_Debug frame;
  int level = 0;
  if (!next_user_frame(L, &level, &frame)) return false;
  *file = frame.source + (frame.source[0] == '@' || frame.source[0] == '=');
  *line = frame.currentline;
  return true;
}

lua_State *host_where(lua_State *L, const dodo_game *game, const char **file, int *line) {
  lua_State *main_thread = instance_of(L)->main;
  if (find_line(main_thread, file, line)) return main_thread;
  const lua_game *object = object_of(L, game);
  return object && object->running && find_line(object->running, file, line) ? object->running
                                                                             : NULL;
}

const char *host_failure(lua_State *L, const dodo_game *game) {
  const lua_game *object = object_of(L, game);
  return object ? object->failure : NULL;
}
