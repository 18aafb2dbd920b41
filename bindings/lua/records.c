#include "bindings/lua/values.h"

_Noreturn void raise_no_field(lua_State *L, const char *title, const char *name,
                              const char *const *names) {
  suggestion nearest = {name};
  for (; *names; names++) suggestion_offer(&nearest, *names);
  dodo_error error;
  error_set(&error, DODO_MISUSE, "%s has no field or method '%.80s'", title, name);
  suggestion_append(&nearest, &error);
  raise_error(L, &error);
}

void add_keys(lua_State *L, int at, const char **names) {
  int count = 0;
  while (names[count]) count++;
  at = lua_absindex(L, at);
  for (lua_pushnil(L); lua_next(L, at); lua_pop(L, 1))
    if (count < MAX_FIELD_NAMES && lua_type(L, -2) == LUA_TSTRING)
      names[count++] = lua_tostring(L, -2);
}

/* Another spelling of a field, such as the wiki's, gives that field. So does any name that the
 * metatable maps to it. */
static int find_field(lua_State *L) {
  if (!lua_istable(L, 1) || lua_type(L, 2) != LUA_TSTRING) return 0;
  const record_kind *kind = lua_touserdata(L, lua_upvalueindex(1));
  const char *names[MAX_FIELD_NAMES + 1] = {0}, *name = lua_tostring(L, 2);
  if (*name != '_' && luaL_getmetafield(L, 1, name) == LUA_TSTRING) name = lua_tostring(L, -1);
  int count = 0;
  while (kind->optional && (names[count] = kind->optional[count])) count++;
  for (int i = 0; kind->optional_at && (names[count] = kind->optional_at(i)); i++) count++;
  add_keys(L, 1, names);
  int found = name_find(names, name);
  if (found < 0) raise_no_field(L, kind->title, name, names);
  lua_pushstring(L, names[found]);
  lua_rawget(L, 1);
  return 1;
}

void set_lookup(lua_State *L, lua_CFunction index, int context) {
  lua_pushvalue(L, context);
  lua_pushcclosure(L, index, 1);
  lua_createtable(L, 0, 1);
  lua_insert(L, -2);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
}

void push_record(lua_State *L, const record_kind *kind) {
  budget_charge(L, (int64_t)kind->room * COST_FIELD);
  lua_createtable(L, 0, kind->room);
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, kind) == LUA_TNIL) {
    lua_pop(L, 1);
    lua_createtable(L, 0, 1);
    lua_pushlightuserdata(L, (void *)kind);
    lua_pushcclosure(L, find_field, 1);
    lua_setfield(L, -2, "__index");
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, kind);
  }
  lua_setmetatable(L, -2);
}

void set_integer(lua_State *L, const char *name, int64_t value) {
  lua_pushinteger(L, value);
  lua_setfield(L, -2, name);
}

void set_number(lua_State *L, const char *name, double value) {
  lua_pushnumber(L, value);
  lua_setfield(L, -2, name);
}

void set_boolean(lua_State *L, const char *name, bool value) {
  lua_pushboolean(L, value);
  lua_setfield(L, -2, name);
}

void set_text(lua_State *L, const char *name, const char *value) {
  lua_pushstring(L, value);
  lua_setfield(L, -2, name);
}

void set_coordinates(lua_State *L, dodo_point point) {
  set_number(L, "x", point.x);
  set_number(L, "y", point.y);
  set_number(L, "z", point.z);
}

void push_point(lua_State *L, dodo_point point) {
  static const record_kind kind = {"a point", 3};
  push_record(L, &kind);
  set_coordinates(L, point);
}

void set_point(lua_State *L, const char *name, dodo_point point) {
  push_point(L, point);
  lua_setfield(L, -2, name);
}

void set_place(lua_State *L, dodo_place place) {
  set_integer(L, "offset", place.offset);
  if (place.line) set_text(L, "file", place.file);
  if (place.line) set_integer(L, "line", place.line);
}

void list_append(lua_State *L) {
  lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

void push_finding(lua_State *L, dodo_diagnostic it) {
  static const char *const optional[] = {"column", "offset", "opcode",  "source",
                                         "reason", "script", "subject", NULL};
  static const record_kind kind = {"a diagnostic", 8, optional};
  push_record(L, &kind);
  set_text(L, "file", it.file);
  set_integer(L, "line", it.line);
  set_text(L, "severity", it.is_error ? "error" : "warning");
  set_text(L, "rule", it.rule);
  set_text(L, "message", error_cause(&it));
  if (it.column) set_integer(L, "column", it.column);
  if (it.offset >= 0) set_integer(L, "offset", it.offset);
  if (it.opcode >= 0) set_integer(L, "opcode", it.opcode);
  if (*it.source) set_text(L, "source", it.source);
  if (*it.reason) set_text(L, "reason", it.reason);
  if (*it.script) set_text(L, "script", it.script);
  if (*it.subject) set_text(L, "subject", it.subject);
}
