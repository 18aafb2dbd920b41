#include "bindings/lua/raise.h"
#include "bindings/text/advice.h"

enum { MAX_CALLERS_SHOWN = 8 };

typedef struct {
  protected_body *body;
  void *context;
} protected_call;

static int enter_protected(lua_State *L) {
  const protected_call *call = lua_touserdata(L, -1);
  lua_pop(L, 1);
  call->body(L, call->context);
  return 0;
}

bool next_user_frame(lua_State *L, int *level, lua_Debug *frame) {
  for (; lua_getstack(L, *level, frame) && lua_checkstack(L, 1); ++*level) {
    lua_getinfo(L, "Slf", frame);
    bool is_boundary = lua_tocfunction(L, -1) == enter_protected;
    lua_pop(L, 1);
    if (is_boundary) break;
    if (frame->currentline <= 0 || strcmp(frame->source, OWN_CHUNK) == 0) continue;
    ++*level;
    return true;
  }
  return false;
}

const char *frame_file(const lua_Debug *frame) {
  return frame->source[0] == '@' ? frame->source + 1 : frame->short_src;
}

int push_caller(lua_State *L) {
  lua_Debug frame;
  bool is_known = next_user_frame(L, &(int){0}, &frame);
  lua_pushstring(L, is_known ? frame_file(&frame) : "?");
  return is_known ? frame.currentline : 0;
}

/* Puts that caller's "file:line: ", if there is one, before the text on top. Returns its size. */
static size_t add_caller(lua_State *L) {
  lua_Debug frame;
  if (!next_user_frame(L, &(int){0}, &frame)) return 0;
  size_t size = strlen(lua_pushfstring(L, "%s:%d: ", frame_file(&frame), frame.currentline));
  lua_insert(L, -2);
  lua_concat(L, 2);
  return size;
}

_Noreturn void raise_value(lua_State *L) {
  budget_charge(L, COST_ERROR);
  for (;;) lua_error(L); /* it never returns, but is not declared so */
}

_Noreturn int raise_at_caller(lua_State *L) {
  add_caller(L);
  raise_value(L);
}

_Noreturn void raise_text(lua_State *L, const char *format, ...) {
  char text[2 * sizeof(dodo_error)];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  lua_pushstring(L, text);
  raise_at_caller(L);
}

_Noreturn void raise_at(lua_State *L, const char *file, int line, const char *format, ...) {
  dodo_error error;
  va_list arguments;
  va_start(arguments, format);
  error_set_with(&error, DODO_MISUSE, format, arguments);
  va_end(arguments);
  error_at_line(&error, file, line);
  lua_pushstring(L, error.message);
  keep_beside(L, &error, (size_t)error.cause_at);
  raise_value(L);
}

/* Its address is the registry's key for the text that the host's `last_error` belongs to. */
static const char raised_key = 0;

void keep_beside(lua_State *L, const dodo_error *error, size_t place_size) {
  mission_host *host = instance_of(L)->host;
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &raised_key);
  if (error)
    host->last_error = *error;
  else
    error_set(&host->last_error, DODO_FAULT, "%s", lua_tostring(L, -1) + place_size);
  host->last_place_size = place_size;
}

const dodo_error *error_beside(lua_State *L, int at) {
  at = lua_absindex(L, at);
  bool is_kept =
      lua_rawgetp(L, LUA_REGISTRYINDEX, &raised_key) == LUA_TSTRING && lua_rawequal(L, at, -1);
  lua_pop(L, 1);
  return is_kept ? &instance_of(L)->host->last_error : NULL;
}

size_t place_size_of(lua_State *L, int at) {
  return error_beside(L, at) ? instance_of(L)->host->last_place_size : 0;
}

void push_error(lua_State *L, const dodo_error *error, const dodo_game *game) {
  char text[2 * sizeof *error] = "";
  advice_add(BUFFER_OVER(text), error, game);
  lua_pushstring(L, text);
  size_t place_size = add_caller(L);
  keep_beside(L, error, place_size ? place_size : (size_t)error->cause_at);
}

_Noreturn void raise_error(lua_State *L, const dodo_error *error) {
  push_error(L, error, NULL);
  raise_value(L);
}

size_t match_place(const char *text, const char *file, int line) {
  disk_path place;
  size_t size = (size_t)snprintf(place.text, sizeof place.text, "%s:%d: ", file, line);
  return strncmp(text, place.text, size) == 0 ? size : 0;
}

/* Lua code may write a place of its own, as in error("a.lua:7: why", 0). No frame and no record has
 * that place, so this is the one text that has to be read. */
static void keep_written_place(lua_State *L, const char *text) {
  const char *end = strstr(text, ": "), *digits = end;
  if (!end || memchr(text, '\n', (size_t)(end - text))) return;
  while (digits > text && is_digit(digits[-1])) digits--;
  uint32_t line;
  if (digits == text || digits[-1] != ':' ||
      !parse_digits(digits, (size_t)(end - digits), 10, &line))
    return;
  dodo_error error;
  error_set(&error, DODO_MISUSE, "%s", end + 2);
  error_at_line(&error, lua_pushlstring(L, text, (size_t)(digits - 1 - text)), (int)line);
  lua_pop(L, 1);
  keep_beside(L, &error, (size_t)(end + 2 - text));
}

/* Finds the frame that an error belongs to. `error` and Lua's own errors have put a running line
 * before their text, with a long file name cut short; `*skip` gets the size of that. A text with no
 * such line, as from `assert`, belongs to the nearest frame, unless it has a place of its own. */
static bool find_origin(lua_State *L, lua_State *failed, int *level, lua_Debug *frame,
                        size_t *skip) {
  const char *text = lua_tostring(L, -1);
  for (int n = 0; n < MAX_CALLERS_SHOWN && next_user_frame(failed, level, frame); n++) {
    *skip = match_place(text, frame->short_src, frame->currentline);
    if (!*skip) *skip = match_place(text, frame_file(frame), frame->currentline);
    if (*skip) return true;
  }
  *level = 0;
  if (!error_beside(L, -1)) keep_written_place(L, text);
  *skip = place_size_of(L, -1);
  return !*skip && next_user_frame(failed, level, frame);
}

/* Pushes the line at which a bare `assert` has failed, since its message says nothing. */
static void push_source(lua_State *L, dodo_error *error) {
  buffer text = {0};
  text_read(error->file, &text, &(dodo_error){0});
  const char *at = buffer_string(&text);
  for (int line = 1; line < error->line && *at; at++) line += *at == '\n';
  at += strspn(at, " \t");
  snprintf(error->source, sizeof error->source, "%.*s", (int)strcspn(at, "\n"), at);
  buffer_free(&text);
  char quoted[sizeof error->source + 24] = "";
  advice_add_source(BUFFER_OVER(quoted), error);
  lua_pushstring(L, quoted);
}

void locate_error(lua_State *L, lua_State *failed) {
  int level = 0, at = lua_gettop(L);
  size_t size, skip;
  const char *text = lua_tolstring(L, at, &size);
  lua_Debug frame;
  bool has_frame = find_origin(L, failed, &level, &frame, &skip);
  const dodo_error *kept = error_beside(L, at);
  dodo_error error;
  if (kept)
    error = *kept;
  else
    error_set(&error, DODO_MISUSE, "%s", text + skip);
  if (has_frame && !*error.file) error_at_line(&error, frame_file(&frame), frame.currentline);
  if (has_frame)
    lua_pushfstring(L, "%s:%d: ", frame_file(&frame), frame.currentline);
  else
    lua_pushlstring(L, text, skip);
  size_t place_size = lua_rawlen(L, -1);
  lua_pushlstring(L, text + skip, size - skip);
  if (has_frame && *frame.source == '@' && strcmp(text + skip, "assertion failed!") == 0)
    push_source(L, &error);
  lua_Debug last = {.source = ""};
  for (int n = 0; n < MAX_CALLERS_SHOWN && next_user_frame(failed, &level, &frame); n++) {
    if (frame.source != last.source || frame.currentline != last.currentline)
      lua_pushfstring(L, "\n  called from %s:%d", frame_file(&frame), frame.currentline);
    last = frame;
  }
  lua_concat(L, lua_gettop(L) - at);
  lua_replace(L, at);
  keep_beside(L, &error, place_size);
}

static int locate_text(lua_State *L) {
  if (lua_type(L, 1) == LUA_TSTRING) locate_error(L, L);
  return 1;
}

static int locate_any(lua_State *L) {
  bool is_pending = luaL_getmetafield(L, 1, "__type") == LUA_TSTRING &&
                    strcmp(lua_tostring(L, -1), "pending") == 0;
  lua_settop(L, 1);
  if (is_pending && !instance_of(L)->host->finished) return 1;
  if (lua_isstring(L, 1) || luaL_getmetafield(L, 1, "__tostring") != LUA_TNIL)
    luaL_tolstring(L, 1, NULL);
  else
    lua_pushfstring(L, "(error object is a %s value)", luaL_typename(L, 1));
  locate_error(L, L);
  return 1;
}

void push_verdict(lua_State *L) {
  const module_instance *instance = instance_of(L);
  lua_rawgetp(L, LUA_REGISTRYINDEX, &instance->budget);
  keep_beside(L, &instance->verdict, (size_t)instance->verdict.cause_at);
}

bool call_protected(lua_State *L, int count, protected_body *body, void *context, bool as_text) {
  protected_call call = {body, context};
  int base = lua_gettop(L) - count + 1;
  lua_pushcfunction(L, as_text ? locate_any : locate_text);
  lua_pushcfunction(L, enter_protected);
  lua_rotate(L, base, 2);
  lua_pushlightuserdata(L, &call);
  bool ok = lua_pcall(L, count + 1, 0, base) == LUA_OK;
  lua_remove(L, base);
  if (ok || !instance_of(L)->budget.has_verdict) return ok;
  lua_pop(L, 1); /* once the budget is spent, that is why anything fails */
  push_verdict(L);
  return false;
}

void *push_object(lua_State *L, size_t size, int slots, const char *name, const luaL_Reg *events) {
  void *object = memset(lua_newuserdatauv(L, size, slots), 0, size);
  if (luaL_newmetatable(L, name)) luaL_setfuncs(L, events, 0);
  lua_setmetatable(L, -2);
  return object;
}

typedef struct {
  void (*release)(void *memory);
  int64_t memory[];
} guard;

static int release_guard(lua_State *L) {
  guard *held = luaL_checkudata(L, 1, "dodo.Guard");
  if (held->release) held->release(held->memory);
  held->release = NULL;
  return 0;
}

void *push_guard(lua_State *L, size_t size, void (*release)(void *memory)) {
  /* A coroutine that dies closes nothing, so the collector releases it too. */
  static const luaL_Reg events[] = {{"__close", release_guard}, {"__gc", release_guard}, {0}};
  guard *held = push_object(L, sizeof *held + size, 0, "dodo.Guard", events);
  held->release = release;
  lua_toclose(L, -1);
  return held->memory;
}
