/* Errors, in both directions. Nothing that owns C memory may be live when one is raised, unless a
 * guard holds it. */
#ifndef DODO_LUA_RAISE_H
#define DODO_LUA_RAISE_H

#include "bindings/lua/instance.h"

#include <lauxlib.h>

/* The chunk name of the module's own Lua code, whose lines mean nothing to a user. */
#define OWN_CHUNK "=dodo"

/* Raises the value on top of the stack, as it is. */
_Noreturn void raise_value(lua_State *L);
/* These raise at the line of the nearest Lua caller. The first takes the text from the stack. */
_Noreturn int raise_at_caller(lua_State *L);
PRINTF(2) _Noreturn void raise_text(lua_State *L, const char *format, ...);
/* Raises at a line that is not running, or in a whole file if the line is 0. */
PRINTF(4)
_Noreturn void raise_at(lua_State *L, const char *file, int line, const char *format, ...);

/* Pushes or raises the text of a library error, after its caller's line and with advice. `game` may
 * be NULL. */
void push_error(lua_State *L, const dodo_error *error, const dodo_game *game);
_Noreturn void raise_error(lua_State *L, const dodo_error *error);

/* Finds the user's next Lua function from `*level` up, and leaves `*level` past it. The search
 * ends at the nearest call_protected. */
bool next_user_frame(lua_State *L, int *level, lua_Debug *frame);
const char *frame_file(const lua_Debug *frame);
/* Pushes the file of the nearest such function and returns its line; or "?" and 0. */
int push_caller(lua_State *L);

/* A Lua error is a text, so its fields are kept beside it, for the latest one only. The first
 * function does that for the text on top of the stack, whose first `place_size` bytes are its place
 * and ": "; with no `error`, the record is made of the text. The others give the record and that
 * size for the value at an index, or NULL and 0. */
void keep_beside(lua_State *L, const dodo_error *error, size_t place_size);
const dodo_error *error_beside(lua_State *L, int at);
size_t place_size_of(lua_State *L, int at);

/* The size of "file:line: " if the text starts with just that, and else 0. */
size_t match_place(const char *text, const char *file, int line);
/* Replaces the text on top of L with one that starts with the file and line at which `failed`
 * stands, and ends with the lines that led there. */
void locate_error(lua_State *L, lua_State *failed);
/* Pushes the message of a budget that has run out. */
void push_verdict(lua_State *L);

/* Runs `body`, whose stack is the top `count` values; there must be room for three more. On
 * failure the error takes their place, and text starts with its file and line. With `as_text`, any
 * other value is spelled out, unless it comes from busted's `pending`. */
typedef void protected_body(lua_State *L, void *context);
bool call_protected(lua_State *L, int count, protected_body *body, void *context, bool as_text);

/* Pushes a userdata of zeros with this many user values. Its metatable is made on first use. */
void *push_object(lua_State *L, size_t size, int slots, const char *name, const luaL_Reg *events);
/* Pushes zeroed memory, which is released when the calling C function returns or raises. */
void *push_guard(lua_State *L, size_t size, void (*release)(void *memory));

#endif
