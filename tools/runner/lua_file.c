#include "tools/runner/session.h"

/* Leaves the pointer one past the last byte that it gave, or past the zero at the end. */
static const char *read_byte(UNUSED lua_State *L, void *context, size_t *size) {
  const char **next = context;
  *size = **next != 0;
  return (*next)++;
}

/* U+2018 to U+201F, in UTF-8. */
static bool is_curly_quote(const char *at) {
  return strncmp(at, "\xE2\x80", 2) == 0 && ((uint8_t)at[2] & 0xF8) == 0x98;
}

/* Lua shows a pasted character as a number, such as <\226>. `at` is the last byte it has taken. */
static const char *find_pasted(const char *source, const char *at, const char *cause) {
  /* The errors of Lua's parser have no fields, so only the text can tell this. */
  if (!strstr(cause, "unfinished string")) return pasted_character(at, strlen(at));
  for (; at > source && *at != '\n'; at--) { /* the quote that was meant to close it */
    const char *found = is_curly_quote(at) ? pasted_character(at, strlen(at)) : NULL;
    if (found) return found;
  }
  return NULL;
}

/* To learn where the parser stops, it is given the source again, a byte at a time and with no name.
 * It looks one byte past those that it takes. */
static bool fail_syntax(lua_State *L, const char *path, const char *source, dodo_error *error) {
  const char *end = source, *at = source;
  if (lua_load(L, read_byte, (void *)&end, "=", "t") == LUA_OK) lua_pop(L, 1);
  int line = 1;
  for (; at + 1 < end; at++) line += *at == '\n';
  const char *cause = lua_tostring(L, -1);
  cause += match_place(cause, "", line);
  const char *pasted = find_pasted(source, at > source ? at - 1 : at, cause);
  return FAIL_AT(error, path, line, DODO_BAD_DATA, "%s%s%s", cause, pasted ? ": this is " : "",
                 pasted ? pasted : "");
}

/* Raises nothing, since its caller holds both buffers. `name` is the path after an @. */
static bool load_chunk(lua_State *L, const char *name, const buffer *bytes, buffer *text,
                       dodo_error *error) {
  const char *path = name + 1;
  if (strncmp(buffer_string(bytes), LUA_SIGNATURE, strlen(LUA_SIGNATURE)) == 0)
    return FAIL_AT(error, path, 0, DODO_BAD_DATA,
                   "this is compiled Lua; dodo runs only its source");
  if (!text_decode(&(dodo_file){path, buffer_string(bytes), bytes->size}, text, error))
    return false;
  const char *source = buffer_string(text);
  if (*source == *LUA_SIGNATURE) /* Lua's own refusal would name no file */
    return FAIL_AT(error, path, 1, DODO_BAD_DATA,
                   "an escape character, as of a terminal's colours, is not Lua");
  if (*source == '#') source += strcspn(source, "\n");
  return luaL_loadbufferx(L, source, strlen(source), name, "t") == LUA_OK ||
         fail_syntax(L, path, source, error);
}

/* Pushes the file's function, and returns its size. */
static size_t push_chunk(lua_State *L, const char *path) {
  const char *name = lua_pushfstring(L, "@%s", path);
  dodo_error error;
  buffer bytes = {0}, text = {0};
  bool ok = file_read(path, &bytes, &error) && load_chunk(L, name, &bytes, &text, &error);
  size_t size = bytes.size;
  buffer_free(&bytes);
  buffer_free(&text);
  if (!ok) raise_at(L, path, error.line, "%s", error_cause(&error));
  return size;
}

static bool push_module(lua_State *L, const char *path) {
  if (platform_kind(path) != ENTRY_FILE) return false;
  push_chunk(L, path);
  lua_pushstring(L, path);
  return true;
}

/* In place of Lua's searcher for source files. Its upvalues are `package` and the program's
 * folder, whose name may hold the ; and ? that package.path cannot. */
static int search_module(lua_State *L) {
  const char *name = luaL_gsub(L, luaL_checkstring(L, 1), ".", "/");
  if (push_module(L, lua_pushfstring(L, "%s%s.lua", lua_tostring(L, lua_upvalueindex(2)), name)))
    return 2;
  if (lua_getfield(L, lua_upvalueindex(1), "path") != LUA_TSTRING)
    raise_text(L, "'package.path' must be a string");
  lua_getfield(L, lua_upvalueindex(1), "searchpath");
  lua_pushvalue(L, 1);
  lua_pushvalue(L, -3);
  lua_call(L, 2, 2); /* a path, or nil and those that it has tried */
  return lua_isstring(L, -2) && push_module(L, lua_tostring(L, -2)) ? 2 : 1;
}

static void set_search(lua_State *L, const char *path) {
  enum { SOURCE_SEARCHER = 2 };
  lua_getglobal(L, "package");
  int package = lua_gettop(L);
  lua_getfield(L, package, "searchers");
  lua_pushvalue(L, package);
  const char *folder = lua_pushlstring(L, path, (size_t)(file_base_name(path) - path));
  lua_getfield(L, package, "path");
  lua_pushfstring(L, "%s?.lua;%s?/init.lua;./?.lua;%s", folder, folder, lua_tostring(L, -1));
  lua_setfield(L, package, "path");
  lua_pop(L, 1);
  lua_pushcclosure(L, search_module, 2);
  lua_rawseti(L, -2, SOURCE_SEARCHER);
}

static void push_arguments(lua_State *L, const char *path, program_arguments arguments) {
  luaL_checkstack(L, arguments.count + 2, "too many arguments");
  lua_createtable(L, arguments.count, 1);
  for (int i = 0; i <= arguments.count; i++) {
    lua_pushstring(L, i ? arguments.words[i - 1] : path);
    lua_rawseti(L, -2, i);
  }
  lua_setglobal(L, "arg");
  for (int i = 0; i < arguments.count; i++) lua_pushstring(L, arguments.words[i]);
}

void lua_file_run(lua_State *L, const char *path, program_arguments arguments, int *status) {
  *status = EXIT_USAGE;
  set_search(L, path);
  if (!push_chunk(L, path)) raise_at(L, path, 0, "the file is empty");
  push_arguments(L, path, arguments);
  *status = EXIT_FAILED;
  lua_call(L, arguments.count, 1);
}
