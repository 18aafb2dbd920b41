#include "bindings/lua/values.h"

enum { MAX_TEXT_SHOWN = 40, MAX_PARENTS = 100 };

bool to_integer(lua_State *L, int at, int64_t min, int64_t max, int64_t *value) {
  int is_whole;
  *value = lua_tointegerx(L, at, &is_whole);
  return is_whole && lua_type(L, at) == LUA_TNUMBER && *value >= min && *value <= max;
}

/* A bit pattern is an integer in Lua; a float that large comes of arithmetic gone wrong. */
bool to_int32(lua_State *L, int at, int32_t *value) {
  int64_t number;
  bool fits = to_integer(L, at, INT32_MIN, lua_isinteger(L, at) ? UINT32_MAX : INT32_MAX, &number);
  *value = (int32_t)(uint32_t)number;
  return fits;
}

bool to_single(lua_State *L, int at, float *value) {
  double number = lua_tonumber(L, at);
  if (lua_type(L, at) != LUA_TNUMBER || !(fabs(number) < 0x1.FFFFFFp127))
    return false; /* it would round to infinity */
  *value = (float)number;
  return true;
}

const char *to_text(lua_State *L, int at) {
  if (lua_type(L, at) != LUA_TSTRING) return NULL;
  size_t size;
  const char *text = lua_tolstring(L, at, &size);
  return strlen(text) == size ? text : NULL;
}

const char *describe_value(lua_State *L, int at) {
  switch (lua_type(L, at)) {
  case LUA_TNONE: return "nothing";
  case LUA_TNIL: {
    const char *reason = instance_of(L)->why_nil;
    return *reason ? lua_pushfstring(L, "nil (dodo last gave nil because: %s)", reason) : "nil";
  }
  case LUA_TBOOLEAN: return luaL_tolstring(L, at, NULL);
  case LUA_TNUMBER: return isnan(lua_tonumber(L, at)) ? "NaN" : luaL_tolstring(L, at, NULL);
  case LUA_TSTRING:
    if (!to_text(L, at)) return "a string with a zero byte";
    if (lua_rawlen(L, at) > MAX_TEXT_SHOWN) return "a long string";
    return lua_pushfstring(L, "the string '%s'", lua_tostring(L, at));
  default:
    if (luaL_testudata(L, at, ENTITY)) return luaL_tolstring(L, at, NULL);
    return lua_pushfstring(L, "a %s", luaL_typename(L, at));
  }
}

_Noreturn void raise_expected(lua_State *L, int at, const char *what, const char *expected) {
  raise_text(L, "bad %s: expected %s, got %s", what, expected, describe_value(L, at));
}

void check_count(lua_State *L, int first, int most) {
  int given = lua_gettop(L) - first + 1;
  if (given > most && given > 1 && lua_isnil(L, -2) && to_text(L, -1)) /* a nil and its reason */
    raise_text(L, "an argument is nil: %s", lua_tostring(L, -1));
  if (given > most) raise_text(L, "too many arguments: expected at most %d, got %d", most, given);
}

void check_type(lua_State *L, int at, int type, const char *what) {
  if (lua_type(L, at) != type)
    raise_expected(L, at, what, phrase_of("a %s", lua_typename(L, type)).text);
}

bool check_boolean(lua_State *L, int at, const char *what) {
  check_type(L, at, LUA_TBOOLEAN, what);
  return lua_toboolean(L, at);
}

int64_t check_integer(lua_State *L, int at, int64_t min, int64_t max, const char *what) {
  int64_t value;
  if (to_integer(L, at, min, max, &value)) return value;
  phrase expected = max == INT64_MAX
                        ? phrase_of("a whole number, %" PRId64 " or more", min)
                        : phrase_of("a whole number from %" PRId64 " to %" PRId64, min, max);
  raise_expected(L, at, what, expected.text);
}

static bool is_finite(lua_State *L, int at) {
  return lua_type(L, at) == LUA_TNUMBER && isfinite(lua_tonumber(L, at));
}

double check_number(lua_State *L, int at, const char *what) {
  if (!is_finite(L, at)) raise_expected(L, at, what, "a finite number");
  return lua_tonumber(L, at);
}

const char *check_text(lua_State *L, int at, const char *what) {
  const char *text = to_text(L, at);
  if (!text) raise_expected(L, at, what, "a string");
  return text;
}

int check_choice(lua_State *L, int at, const char *const *names, const char *what) {
  dodo_error error;
  int index;
  if (!name_choose(names, check_text(L, at, what), what, &index, &error)) raise_error(L, &error);
  return index;
}

dodo_point check_point(lua_State *L, int at, const char *what) {
  static const char *const axes[] = {"x", "y", "z"};
  at = lua_absindex(L, at);
  if (lua_isuserdata(L, at) && luaL_callmeta(L, at, "__point")) lua_replace(L, at);
  if (!lua_istable(L, at)) raise_expected(L, at, what, "a point, {x, y, z} or {x=, y=, z=}");
  lua_Integer length = (lua_Integer)lua_rawlen(L, at);
  if (length > 3) raise_text(L, "bad %s: expected 3 coordinates, got %lld", what, length);
  double values[3];
  for (int i = 0; i < 3; i++) {
    if (length > 0)
      lua_rawgeti(L, at, i + 1);
    else
      push_field(L, at, axes[i]);
    if (!is_finite(L, -1))
      raise_text(L, "bad %s: expected a finite number for %s, got %s", what, axes[i],
                 describe_value(L, -1));
    values[i] = lua_tonumber(L, -1);
    lua_pop(L, 1);
  }
  return (dodo_point){values[0], values[1], values[2]};
}

void check_keys(lua_State *L, int at, const char *const *names, const char *what) {
  check_type(L, at, LUA_TTABLE, what);
  for (lua_pushnil(L); lua_next(L, at); lua_pop(L, 1)) {
    if (!to_text(L, -2))
      raise_text(L, "bad %s: expected named fields, such as {%s = ...}", what, names[0]);
    const char *name = names[check_choice(L, -2, names, "option")];
    if (strcmp(name, lua_tostring(L, -2)) != 0)
      raise_text(L, "unknown option '%s'; did you mean '%s'?", lua_tostring(L, -2), name);
  }
}

bool push_field(lua_State *L, int table, const char *name) {
  lua_pushvalue(L, table);
  for (int parents = 0; parents <= MAX_PARENTS && lua_istable(L, -1); parents++) {
    lua_pushstring(L, name);
    if (lua_rawget(L, -2) != LUA_TNIL) {
      lua_remove(L, -2);
      return true;
    }
    lua_pop(L, 1);
    if (luaL_getmetafield(L, -1, "__index") == LUA_TNIL) break;
    lua_remove(L, -2);
  }
  lua_pop(L, 1);
  lua_pushnil(L);
  return false;
}
