/* The table that `require "dodo"` gives, and the ways in for a host. */
#include "bindings/lua/game.h"

#define GAME_METHODS "dodo.methods"  /* their table in the registry */
#define ASSERTIONS "dodo.assertions" /* and theirs */

/* ---- Assertions ---- */

static int return_all(lua_State *L, UNUSED int status, UNUSED lua_KContext context) {
  return lua_gettop(L);
}

/* Calls the function of assertions.lua whose name is the upvalue. That file is compiled at the
 * first such call, as it would be a fifth of the time that dodo needs to start. */
static int call_assertion(lua_State *L) {
  int count = lua_gettop(L);
  if (lua_getfield(L, LUA_REGISTRYINDEX, ASSERTIONS) == LUA_TNIL) {
    push_own_chunk(L, "assertions.lua");
    lua_pushcfunction(L, raise_at_caller);
    lua_call(L, 1, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, ASSERTIONS);
  }
  lua_getfield(L, -1, lua_tostring(L, lua_upvalueindex(1)));
  lua_insert(L, 1);
  lua_settop(L, count + 1);
  lua_callk(L, count, LUA_MULTRET, 0, return_all);
  return lua_gettop(L);
}

static void set_assertion(lua_State *L, const char *name) {
  lua_pushstring(L, name);
  lua_pushcclosure(L, call_assertion, 1);
  lua_setfield(L, -2, name);
}

/* ---- The fields of a game ---- */

/* The __index of a game's table of known fields, which also holds the game. Whatever cannot
 * change is kept in that table, so that a polling loop reaches it without a call. */
static int find_field(lua_State *L) {
  const char *name = check_text(L, 2, "field of a game");
  const lua_game *self = push_owner(L, 1);
  bool is_frame = strcmp(name, "frame") == 0;
  if (is_frame || strcmp(name, "time") == 0) {
    check_open(L, self);
    lua_pushinteger(L, is_frame ? dodo_frame(self->game) : dodo_time(self->game));
    return 1;
  }
  lua_getfield(L, LUA_REGISTRYINDEX, GAME_METHODS);
  if (strcmp(name, "op") == 0) {
    push_opcodes(L, 3);
  } else if (!push_field(L, -1, name)) {
    const char *names[MAX_FIELD_NAMES + 1] = {"op", "frame", "time"};
    add_keys(L, -2, names);
    raise_no_field(L, "a game", name, names);
  }
  lua_pushvalue(L, -1);
  lua_setfield(L, 1, name);
  return 1;
}

/* Registers what all games share. */
static void register_games(lua_State *L) {
  static const game_method *const lists[] = {clock_methods,  code_methods,  data_methods,
                                             event_methods,  sky_methods,   stage_methods,
                                             opcode_methods, thread_methods};
  luaL_newmetatable(L, GAME_FIELDS);
  lua_pushcfunction(L, find_field);
  lua_setfield(L, -2, "__index");
  lua_pop(L, 1);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, GAME_METHODS);
  lua_pushcfunction(L, method_close);
  lua_setfield(L, -2, "close");
  for (size_t i = 0; i < COUNT(lists); i++) {
    for (const game_method *method = lists[i]; method->name; method++) {
      lua_pushlightuserdata(L, (void *)method);
      lua_pushcclosure(L, run_method, 1);
      lua_setfield(L, -2, method->name);
    }
  }
  set_assertion(L, "assert_within");
  lua_pop(L, 1);
}

/* ---- The module ---- */

static int module_new(lua_State *L) {
  enum { GAME_KIB = 8 };
  check_count(L, 1, 1);
  weigh_on_collector(L, GAME_KIB);
  lua_settop(L, 1);
  push_closed_game(L);
  open_game(L, 2, read_options(L, 1, 2, false), NULL);
  lua_settop(L, 2);
  return 1;
}

static int module_error_fields(lua_State *L) {
  check_count(L, 1, 1);
  const dodo_error *error = error_beside(L, 1);
  lua_pushnil(L);
  if (error) push_finding(L, *error);
  return 1;
}

/* The __index of the module. Tools look for names such as _VERSION in any module. */
static int refuse_function(lua_State *L) {
  const char *name = to_text(L, 2), *names[MAX_FIELD_NAMES + 1] = {0};
  if (!name || *name == '_' || !lua_istable(L, 1)) return 0;
  if (name_contains(name, "weapon"))
    raise_text(L,
               "dodo has no '%.80s'; did you mean dodo.read_weapons(file), or game:weapon(name)?",
               name);
  if (name_contains(name, "flight") || name_contains(name, "path"))
    raise_text(L, "dodo has no '%.80s'; did you mean dodo.read_path(file), or game:route(kind)?",
               name);
  add_keys(L, 1, names);
  raise_no_field(L, "dodo", name, names);
}

int luaopen_dodo(lua_State *L) {
  static const luaL_Reg functions[] = {{"new", module_new},
                                       {"mission", module_mission},
                                       {"error_fields", module_error_fields},
                                       {"read_path", module_read_path},
                                       {"read_weapons", module_read_weapons},
                                       {0}};
  push_busted(L);
  luaL_newlib(L, functions);
  set_text(L, "version", DODO_VERSION);
  lua_pushboolean(L, instance_of(L)->host->defaults.options.data_count > 0);
  lua_setfield(L, -2, "data_given");
  set_assertion(L, "assert_equal");
  set_assertion(L, "assert_near");
  set_assertion(L, "assert_fails");
  register_games(L);
  set_lookup(L, refuse_function, -1);
  return 1;
}

/* ---- For a host ---- */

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

/* `dodo init --lessons` writes this file, which runs an exercise. Its lines are dodo's and not the
 * learner's, so the place is that of the line which called it, even from outside the mission. */
static bool is_marker(const lua_Debug *frame) {
  return strcmp(file_base_name(frame_file(frame)), "marks.lua") == 0;
}

lua_State *host_where(lua_State *L, const dodo_game *game, const char **file, int *line) {
  lua_State *main_thread = instance_of(L)->main, *found = main_thread;
  lua_Debug frame, outer;
  if (!next_user_frame(found, &(int){0}, &frame)) {
    host_push_game(L, game);
    const lua_game *object = lua_touserdata(L, -1);
    lua_pop(L, 1);
    found = object ? object->running : NULL;
    if (!found || !next_user_frame(found, &(int){0}, &frame)) return NULL;
  }
  for (int level = 0; is_marker(&frame) && lua_getstack(main_thread, level, &outer); level++) {
    lua_getinfo(main_thread, "Sl", &outer);
    if (*outer.source != '@' || is_marker(&outer)) continue;
    frame = outer;
    found = main_thread;
  }
  *file = frame.source + (*frame.source == '@' || *frame.source == '=');
  *line = frame.currentline;
  return found;
}
