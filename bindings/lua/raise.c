#include "bindings/lua/raise.h"

#include "bindings/lua/instance.h"
#include "bindings/text/advice.h"
#include "runtime/base/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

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

void push_place(lua_State *L) {
  lua_Debug frame;
  int level = 0;
  if (next_user_frame(L, &level, &frame))
    lua_pushfstring(L, "%s:%d: ", frame_file(&frame), frame.currentline);
  else
    lua_pushliteral(L, "");
}

_Noreturn void raise_value(lua_State *L) {
  budget_charge(L, COST_ERROR);
  for (;;) lua_error(L); /* it never returns, but is not declared so */
}

_Noreturn void raise_text(lua_State *L, const char *format, ...) {
  char text[2 * sizeof(dodo_error)];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  push_place(L);
  lua_pushstring(L, text);
  lua_concat(L, 2);
  raise_value(L);
}

/* Its address is the registry's key for the text that the host's `last_error` belongs to. */
static const char raised_key = 0;

void keep_beside(lua_State *L, const dodo_error *error, size_t place_size) {
  mission_host *host = instance_of(L)->host;
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &raised_key);
  if (error != &host->last_error) host->last_error = *error;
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
  if (error_beside(L, at)) return instance_of(L)->host->last_place_size;
  /* Lua's own errors, such as one of syntax, have their place nowhere but in their text. */
  const char *text = lua_tostring(L, at);
  const char *end = strstr(text, ": "), *digits = end;
  if (!end || memchr(text, '\n', (size_t)(end - text))) return 0;
  while (digits > text && digits[-1] >= '0' && digits[-1] <= '9') digits--;
  return digits < end && digits > text && digits[-1] == ':' ? (size_t)(end - text) + 2 : 0;
}

void push_error(lua_State *L, const dodo_error *error, const dodo_game *game) {
  push_place(L);
  size_t place_size = lua_rawlen(L, -1);
  advice_add(push_buffer(L), error, game);
  replace_buffer(L);
  lua_concat(L, 2);
  keep_beside(L, error, place_size ? place_size : (size_t)error->cause_at);
}

_Noreturn void raise_error(lua_State *L, const dodo_error *error) {
  push_error(L, error, NULL);
  raise_value(L);
}

/* The length of "file:line: " at the start of the text, or 0. */
static size_t place_length(const char *text, const char *file, int line) {
  char number[24];
  size_t file_size = strlen(file);
  size_t number_size = (size_t)snprintf(number, sizeof number, ":%d: ", line);
  bool matches =
      strncmp(text, file, file_size) == 0 && strncmp(text + file_size, number, number_size) == 0;
  return matches ? file_size + number_size : 0;
}

/* Keeps the line at which a bare `assert` has failed, since its message says nothing. */
static void note_source(dodo_error *error, const lua_Debug *frame) {
  buffer text = {0};
  if (frame->source[0] == '@') text_read(frame_file(frame), &text, &(dodo_error){0});
  const char *at = buffer_string(&text);
  for (int line = 1; line < frame->currentline && *at; at++) line += *at == '\n';
  at += strspn(at, " \t");
  snprintf(error->source, sizeof error->source, "%.*s", (int)strcspn(at, "\n"), at);
  buffer_free(&text);
}

/* Takes the "file:line: " of an error whose line is not running, such as one of syntax. */
static void note_place(dodo_error *error, const char *place, size_t size) {
  char file[sizeof error->file];
  snprintf(file, sizeof file, "%.*s", (int)(size - strlen(": ")), place);
  char *colon = strrchr(file, ':');
  if (colon) *colon = 0;
  if (colon) error_at_line(error, file, (int)strtol(colon + 1, NULL, 10));
}

/* Lua cuts long file names, and `assert` names no place at all. So this pushes the place in full,
 * and returns how much of the text it replaces. It leaves `*level` at the first caller to show. */
static size_t push_full_place(lua_State *L, lua_State *failed, int *level, dodo_error *error) {
  const char *text = lua_tostring(L, -1);
  lua_Debug frame;
  size_t skip = 0;
  for (int n = 0; !skip && n < MAX_CALLERS_SHOWN && next_user_frame(failed, level, &frame); n++) {
    skip = place_length(text, frame.short_src, frame.currentline);
    if (!skip) skip = place_length(text, frame_file(&frame), frame.currentline);
  }
  if (!skip) *level = 0;
  if (skip || (!place_size_of(L, -1) && next_user_frame(failed, level, &frame))) {
    lua_pushfstring(L, "%s:%d: ", frame_file(&frame), frame.currentline);
    if (!*error->file) error_at_line(error, frame_file(&frame), frame.currentline);
    if (strcmp(text + skip, "assertion failed!") == 0) note_source(error, &frame);
    return skip;
  }
  skip = place_size_of(L, -1);
  lua_pushlstring(L, text, skip);
  if (skip && !*error->file) note_place(error, text, skip);
  return skip;
}

void locate_error(lua_State *L, lua_State *failed) {
  size_t size;
  const char *text = lua_tolstring(L, -1, &size);
  const dodo_error *kept = error_beside(L, -1);
  dodo_error error;
  if (kept)
    error = *kept;
  else
    error_set(&error, DODO_MISUSE, "%s", text + place_size_of(L, -1));
  int level = 0;
  size_t skip = push_full_place(L, failed, &level, &error), place_size = lua_rawlen(L, -1);
  luaL_Buffer out;
  luaL_buffinit(L, &out);
  luaL_addlstring(&out, text + skip, size - skip);
  if (!kept && *error.source) {
    char quoted[sizeof error.source + 24];
    snprintf(quoted, sizeof quoted, "\n%6d | %s", error.line, error.source);
    luaL_addstring(&out, quoted);
  }
  lua_Debug frame, last = {.source = ""};
  for (int n = 0; n < MAX_CALLERS_SHOWN && next_user_frame(failed, &level, &frame); n++) {
    if (frame.source == last.source && frame.currentline == last.currentline) continue;
    last = frame;
    lua_pushfstring(L, "\n  called from %s:%d", frame_file(&frame), frame.currentline);
    luaL_addvalue(&out);
  }
  luaL_pushresult(&out);
  lua_concat(L, 2);
  lua_remove(L, -2);
  keep_beside(L, &error, place_size);
}

static int locate_text(lua_State *L) {
  if (lua_type(L, 1) == LUA_TSTRING) locate_error(L, L);
  return 1;
}

static int locate_any(lua_State *L) {
  if (lua_isstring(L, 1) || luaL_getmetafield(L, 1, "__tostring") != LUA_TNIL)
    luaL_tolstring(L, 1, NULL);
  else
    lua_pushfstring(L, "(error object is a %s value)", luaL_typename(L, 1));
  locate_error(L, L);
  return 1;
}

static int locate_unless_pending(lua_State *L) {
  bool pending = luaL_getmetafield(L, 1, "__type") == LUA_TSTRING &&
                 strcmp(lua_tostring(L, -1), "pending") == 0;
  lua_settop(L, 1);
  return pending ? 1 : locate_any(L);
}

bool call_protected(lua_State *L, int count, protected_body *body, void *context,
                    kept_errors kept) {
  static const lua_CFunction handlers[] = {locate_text, locate_unless_pending, locate_any};
  protected_call call = {body, context};
  int base = lua_gettop(L) - count + 1;
  lua_pushcfunction(L, handlers[kept]);
  lua_pushcfunction(L, enter_protected);
  lua_rotate(L, base, 2);
  lua_pushlightuserdata(L, &call);
  int status = lua_pcall(L, count + 1, 0, base);
  lua_remove(L, base);
  if (status == LUA_OK) return true;
  const lua_budget *budget = &instance_of(L)->budget;
  if (budget->has_verdict) {
    lua_pop(L, 1);
    lua_rawgetp(L, LUA_REGISTRYINDEX, budget);
  }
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

static void release_buffer(void *memory) {
  buffer_free(memory);
}

buffer *push_buffer(lua_State *L) {
  return push_guard(L, sizeof(buffer), release_buffer);
}

const char *replace_buffer(lua_State *L) {
  guard *held = lua_touserdata(L, -1);
  const buffer *text = (const void *)held->memory;
  if (text->failed) raise_text(L, "out of memory");
  lua_pushlstring(L, buffer_string(text), text->size);
  lua_closeslot(L, -2);
  lua_remove(L, -2);
  return lua_tostring(L, -1);
}
