/* The tables that Lua is given. To read a field that no such table can have raises an error, since
 * two misspelt fields would otherwise be equal. */
#ifndef DODO_LUA_RECORDS_H
#define DODO_LUA_RECORDS_H

#include "bindings/lua/raise.h"

/* Its address names its metatable, so it must be static. */
typedef struct {
  const char *title;                     /* "a weapon" */
  int room;                              /* for this many fields */
  const char *const *optional;           /* the fields that may be nil, ended by NULL; or NULL */
  const char *(*optional_at)(int index); /* the same as a function, or NULL */
} record_kind;

void push_record(lua_State *L, const record_kind *kind);
/* Gives the table on top of the stack this __index. Its upvalue is the value at `context`. */
void set_lookup(lua_State *L, lua_CFunction index, int context);
/* Raises "TITLE has no field 'x'", with the nearest of the names. */
_Noreturn void raise_no_field(lua_State *L, const char *title, const char *name,
                              const char *const *names);
/* Adds the text keys of the table at `at` to a list with room for MAX_FIELD_NAMES and a NULL. */
enum { MAX_FIELD_NAMES = 128 };
void add_keys(lua_State *L, int at, const char **names);

/* These set a field of the table on top of the stack. */
void set_integer(lua_State *L, const char *name, int64_t value);
void set_number(lua_State *L, const char *name, double value);
void set_boolean(lua_State *L, const char *name, bool value);
void set_text(lua_State *L, const char *name, const char *value);
void set_coordinates(lua_State *L, dodo_point point);
void set_point(lua_State *L, const char *name, dodo_point point);
void set_place(lua_State *L, dodo_place place); /* its offset, and any file and line */

void push_point(lua_State *L, dodo_point point);
/* Pops a value onto the end of the list below it. */
void list_append(lua_State *L);

/* Pushes the fields of an error or a finding as a table. It takes a copy, as Lua may move the
 * original by running a finalizer. */
void push_finding(lua_State *L, dodo_diagnostic it);

#endif
