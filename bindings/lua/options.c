/* Reads a Lua table of options. */
#include "bindings/lua/game.h"

enum { MAX_OPTION_NAMES = 32 };

const char *push_path(lua_State *L, int game, const char *path) {
  lua_getiuservalue(L, game, SLOT_FILE);
  const char *file = lua_tostring(L, -1);
  lua_pop(L, 1);
  return lua_pushstring(L, file && *path ? path_beside(file, path).text : path);
}

/* Each reader finds its value on top of the stack, and leaves there what must stay alive. */

/* One text or a list of them. `expected` and `item` are for errors. */
static const char **read_texts(lua_State *L, const char *option, const char *expected,
                               const char *item, size_t *count) {
  int value = lua_gettop(L);
  bool is_list = lua_istable(L, value);
  *count = is_list ? lua_rawlen(L, value) : 1;
  lua_pushnil(L);
  if (is_list ? *count == 0 && lua_next(L, value) : !to_text(L, value))
    raise_expected(L, value, option, expected);
  /* Each text stays on the stack, and so may a path that is made of it. */
  luaL_checkstack(L, 2 * (int)*count + MAX_OPTION_NAMES + LUA_MINSTACK, option);
  const char **texts = lua_newuserdatauv(L, *count * sizeof *texts, 0);
  for (size_t i = 0; i < *count; i++) {
    if (is_list) lua_rawgeti(L, value, (lua_Integer)i + 1);
    texts[i] = check_text(L, is_list ? -1 : value, item);
  }
  return texts;
}

static void read_data(lua_State *L, int game, dodo_options *options) {
  static const char expected[] = "a folder, or a list of folders";
  int value = lua_gettop(L);
  const char **folders =
      read_texts(L, "option data", expected, "folder in option data", &options->data_count);
  if (!options->data_count) raise_expected(L, value, "option data", expected);
  for (size_t i = 0; i < options->data_count; i++)
    if (strcmp(folders[i], DODO_SAMPLE) != 0) folders[i] = push_path(L, game, folders[i]);
  options->data = folders;
}

/* A name that is nearly right would leave the game to take the file from `data`, without a word. */
static void check_file_name(lua_State *L, const char *path) {
  suggestion nearest = {file_base_name(path)};
  if (name_ends_with(path, ".ide") || name_ends_with(path, ".sc") || name_ends_with(path, ".fxt"))
    return;
  for (int i = 0; dodo_data_name(i); i++) suggestion_offer(&nearest, dodo_data_name(i));
  if (nearest.best && nearest.distance)
    raise_text(L, "bad name in option files: no game reads '%s'; did you mean '%s'?", path,
               nearest.best);
}

static void read_files(lua_State *L, dodo_options *options) {
  int value = lua_gettop(L);
  check_type(L, value, LUA_TTABLE, "option files");
  size_t count = 0;
  for (lua_pushnil(L); lua_next(L, value); lua_pop(L, 1)) count++;
  dodo_file *files = lua_newuserdatauv(L, count * sizeof *files, 0);
  size_t used = 0;
  for (lua_pushnil(L); used < count && lua_next(L, value); lua_pop(L, 1)) {
    dodo_file *file = &files[used++];
    file->name = check_text(L, -2, "name in option files");
    check_file_name(L, file->name);
    check_type(L, -1, LUA_TSTRING, "contents in option files");
    file->bytes = lua_tolstring(L, -1, &file->size);
  }
  options->files = files;
  options->file_count = used;
}

static void ask_ground(lua_State *L, void *context) {
  dodo_point *node = context;
  lua_getiuservalue(L, 1, SLOT_GROUND);
  lua_pushnumber(L, node->x);
  lua_pushnumber(L, node->y);
  lua_call(L, 2, 1);
  node->z =
      lua_toboolean(L, -1) ? check_number(L, -1, "result of the ground function") : DODO_NO_GROUND;
}

static bool ground_at(void *user, double x, double y, double *z, dodo_error *error) {
  lua_game *self = user;
  dodo_point node = {x, y, 0};
  self->in_ground = true;
  bool ok = call_back(self, "the ground function", ask_ground, &node, error);
  self->in_ground = false;
  *z = node.z;
  return ok;
}

static bool is_false(lua_State *L, int at) {
  return lua_isboolean(L, at) && !lua_toboolean(L, at);
}

static void read_ground(lua_State *L, int game, dodo_options *options) {
  if (lua_isfunction(L, -1)) {
    lua_setiuservalue(L, game, SLOT_GROUND);
    options->ground_at = ground_at;
    options->user = lua_touserdata(L, game);
  } else if (lua_type(L, -1) == LUA_TNUMBER) {
    options->ground = check_number(L, -1, "option ground");
  } else if (is_false(L, -1)) {
    options->ground = DODO_NO_GROUND;
  } else {
    raise_expected(L, -1, "option ground", "a number, a function(x, y) or false");
  }
}

static void read_option(lua_State *L, int game, const game_option *option, settings *into) {
  dodo_options *options = &into->options;
  char what[48];
  snprintf(what, sizeof what, "option %s", option->name);
  switch (option->type) {
  case OPTION_BOOLEAN: option_store(into, option, check_boolean(L, -1, what)); break;
  case OPTION_INTEGER:
  case OPTION_DURATION:
    option_store(into, option, check_integer(L, -1, option->least, option->most, what));
    break;
  case OPTION_CHOICE:
    option_store(into, option, option->least + check_choice(L, -1, option->choices, option->name));
    break;
  case OPTION_PATH:
    if (!*check_text(L, -1, what)) raise_expected(L, -1, what, "a file name");
    *(const char **)((char *)into + option->offset) = push_path(L, game, lua_tostring(L, -1));
    break;
  case OPTION_FILES: read_files(L, options); break;
  case OPTION_FOLDERS: read_data(L, game, options); break;
  case OPTION_SIGNATURES:
    into->signatures = read_texts(L, what, "a signature, or a list of signatures",
                                  "signature in option opcodes", &into->signature_count);
    break;
  case OPTION_DEFINES:
    options->defines = read_texts(L, what, "a name, or a list of names", "name in option defines",
                                  &options->define_count);
    break;
  case OPTION_GROUND: read_ground(L, game, options); break;
  case OPTION_CAMERA:
    options->has_camera = !is_false(L, -1);
    if (options->has_camera) options->camera = check_point(L, -1, what);
    break;
  }
}

settings read_options(lua_State *L, int table, int game, bool of_mission) {
  settings chosen = instance_of(L)->host->defaults;
  if (lua_isnil(L, table)) return chosen;
  const char *names[MAX_OPTION_NAMES] = {0};
  size_t count = 0;
  for (const game_option *option = game_option_table; option->name; option++)
    if (of_mission || option->places & IN_NEW_GAME) names[count++] = option->name;
  if (of_mission) names[count] = "skip"; /* module_mission has read it */
  check_keys(L, table, names, "options");
  luaL_checkstack(L, MAX_OPTION_NAMES + LUA_MINSTACK, NULL);
  for (const game_option *option = game_option_table; option->name; option++)
    if (push_field(L, table, option->name)) read_option(L, game, option, &chosen);
  return chosen;
}
