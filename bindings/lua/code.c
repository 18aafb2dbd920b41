/* Loading bytecode, and its global variables. */
#include "bindings/lua/game.h"

enum { SCRIPT_KIB = 64 };

/* The stack of game:load. */
enum { SCRIPT = 2, OPTIONS };

typedef struct {
  const char *mission; /* its name or number, which stays on the stack; or NULL */
  bool boots, is_source;
} load_options;

/* Changes those that the value at `at` has, if it is a table. */
static void read_load_options(lua_State *L, int at, load_options *options) {
  if (push_field(L, at, "boot")) options->boots = check_boolean(L, -1, "boot");
  if (!push_field(L, at, "mission")) return;
  if (lua_type(L, -1) != LUA_TSTRING)
    lua_pushfstring(L, "%d", (int)check_integer(L, -1, 0, INT32_MAX, "mission"));
  options->mission = check_text(L, -1, "mission");
}

static dodo_file read_script(lua_State *L, load_options *options) {
  static const char *const keys[] = {"source", "bytes", "name", "mission", "boot", NULL};
  if (to_text(L, SCRIPT)) return (dodo_file){push_path(L, 1, lua_tostring(L, SCRIPT))};
  if (!lua_istable(L, SCRIPT))
    raise_expected(L, SCRIPT, "script", "a file name, {source = text} or {bytes = string}");
  check_keys(L, SCRIPT, keys, "script");
  bool is_source = options->is_source = push_field(L, SCRIPT, "source");
  if (is_source == push_field(L, SCRIPT, "bytes"))
    raise_text(L, "bad script: expected either 'source' or 'bytes', got %s",
               is_source ? "both" : "neither");
  int at = is_source ? -2 : -1;
  dodo_file file = {is_source ? "source" : "bytes"};
  check_type(L, at, LUA_TSTRING, file.name);
  file.bytes = lua_tolstring(L, at, &file.size);
  if (push_field(L, SCRIPT, "name")) file.name = check_text(L, -1, "name of a script");
  return file;
}

/* A mission has its first turn a frame later than a script. */
static int64_t frames_until_all_run(const dodo_game *game) {
  dodo_thread_id ids[DODO_MAX_THREADS];
  dodo_thread it;
  int64_t last = 0;
  for (size_t i = dodo_threads(game, ids); i-- > 0;)
    if (dodo_get_thread(game, ids[i], &it, NULL) && it.first_frame > last) last = it.first_frame;
  return last - dodo_frame(game) + 1;
}

static int method_load(lua_State *L, method_call *call) {
  static const char *const keys[] = {"mission", "boot", NULL};
  lua_settop(L, OPTIONS);
  load_options how = {0};
  dodo_file file = read_script(L, &how);
  if (!lua_isnil(L, OPTIONS)) check_keys(L, OPTIONS, keys, "options");
  read_load_options(L, OPTIONS, &how);
  read_load_options(L, SCRIPT, &how); /* the script's own table may have them too, and wins */
  unsigned flags = (how.boots ? DODO_LOAD_BOOT : 0) | (how.is_source ? DODO_LOAD_SOURCE : 0);
  budget_charge(L, COST_FILE);
  if (!dodo_load_script(call->game, &file, how.mission, flags, &call->error)) return FAILED;
  note_time(call->object); /* a boot has let time pass */
  call->object->ms_due = frames_until_all_run(call->game) * call->object->frame_ms;
  call->object->load_line = push_caller(L);
  lua_setiuservalue(L, 1, SLOT_LOADED);
  weigh_on_collector(L, SCRIPT_KIB);
  return 0;
}

uint32_t check_global(lua_State *L, int at, lua_game *self, bool create) {
  const char *name = to_text(L, at);
  int64_t number;
  if (!name && !to_integer(L, at, 0, INT32_MAX, &number))
    raise_expected(L, at, "global", "a name or a byte offset");
  if (!name) return (uint32_t)number;
  uint32_t offset;
  dodo_error error;
  if (!dodo_find_global(self->game, name, create, &offset, &error)) raise_failure(L, self, &error);
  return offset;
}

/* Whether the main script's source declares this global as a float. */
static bool is_declared_float(const dodo_game *game, uint32_t offset) {
  const dodo_variable *it = dodo_script_variable(dodo_main_script(game), 0, false, offset);
  return it && it->is_float;
}

static int method_global(lua_State *L, method_call *call) {
  static const char *const types[] = {"int", "float", NULL};
  uint32_t offset = check_global(L, 2, call->object, false);
  bool is_float = lua_isnoneornil(L, 3) ? is_declared_float(call->game, offset)
                                        : check_choice(L, 3, types, "type") == 1;
  dodo_value value;
  if (!dodo_global(call->game, offset, &value, &call->error)) return FAILED;
  if (is_float)
    lua_pushnumber(L, value.f);
  else
    lua_pushinteger(L, value.i);
  return 1;
}

static dodo_value check_cell(lua_State *L, int at, const lua_game *self) {
  dodo_value value = {0};
  if (to_handle(L, at, self, DODO_OPERAND_INT, &value.i)) return value;
  if (lua_isboolean(L, at)) {
    value.i = lua_toboolean(L, at);
  } else if (lua_isinteger(L, at)) {
    if (!to_int32(L, at, &value.i)) raise_expected(L, at, "value", EXPECTED_INT32);
  } else if (!to_single(L, at, &value.f)) {
    raise_expected(L, at, "value", "an integer, or " EXPECTED_SINGLE);
  }
  return value;
}

/* A new name makes a new global, which the script would never read. */
static void refuse_misspelt_global(lua_State *L, dodo_game *game, const char *name) {
  suggestion nearest = {name + (*name == '$')};
  uint32_t offset;
  if (strlen(name) < 5 || dodo_find_global(game, name, false, &offset, NULL)) return;
  for (size_t i = 0; (name = dodo_script_global_at(dodo_main_script(game), i, &offset)); i++)
    suggestion_offer(&nearest, name);
  if (nearest.best && nearest.distance <= 2)
    raise_text(L, "the script has no global '%s'; did you mean '%s'?", nearest.typo, nearest.best);
}

static int method_set_global(lua_State *L, method_call *call) {
  dodo_value value = check_cell(L, 3, call->object);
  if (to_text(L, 2)) refuse_misspelt_global(L, call->game, lua_tostring(L, 2));
  uint32_t offset = check_global(L, 2, call->object, true);
  if (lua_isinteger(L, 3) && is_declared_float(call->game, offset)) value.f = (float)value.i;
  return dodo_set_global(call->game, offset, value, &call->error) ? 0 : FAILED;
}

static int method_declare(lua_State *L, method_call *call) {
  return dodo_declare(call->game, check_text(L, 2, "signature"), &call->error) ? 0 : FAILED;
}

const game_method code_methods[] = {METHOD(declare, 1),
                                    METHOD(load, 2, "load a script into"),
                                    METHOD(global, 2),
                                    METHOD(set_global, 2),
                                    {0}};
