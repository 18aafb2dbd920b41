/* Values that come from Lua, and tables that go to it. */
#ifndef DODO_LUA_VALUES_H
#define DODO_LUA_VALUES_H

#include "bindings/lua/raise.h"

/* ---- values.c ----
 * A check raises "bad WHAT: expected ..., got ..." at the caller's line, never converts between
 * text and numbers, and runs no metamethod. */

#define ENTITY "dodo.Entity" /* the name of their metatable */
#define EXPECTED_INT32 "an integer that fits in 32 bits"
#define EXPECTED_SINGLE "a finite number that fits in a 32-bit float"

/* False for a value of the wrong kind, or out of range. */
bool to_integer(lua_State *L, int at, int64_t min, int64_t max, int64_t *value);
bool to_int32(lua_State *L, int at, int32_t *value); /* 0xFFFFFFFF is -1 */
bool to_single(lua_State *L, int at, float *value);
const char *to_text(lua_State *L, int at); /* NULL also if it holds a zero byte */

_Noreturn void raise_expected(lua_State *L, int at, const char *what, const char *expected);
/* As such a message names a value; may push. */
const char *describe_value(lua_State *L, int at);

void check_count(lua_State *L, int first, int most); /* of the arguments from `first` on */
void check_type(lua_State *L, int at, int type, const char *what);
bool check_boolean(lua_State *L, int at, const char *what);
int64_t check_integer(lua_State *L, int at, int64_t min, int64_t max, const char *what);
double check_number(lua_State *L, int at, const char *what); /* a finite one */
const char *check_text(lua_State *L, int at, const char *what);
int check_choice(lua_State *L, int at, const char *const *names, const char *what);
/* A table, or a value whose metamethod __point gives one, as an entity's does. */
dodo_point check_point(lua_State *L, int at, const char *what);
/* A table that has no key but these; the list ends with NULL. */
void check_keys(lua_State *L, int at, const char *const *names, const char *what);

/* Pushes table[name], and says whether it is there. It may come from an __index table. */
bool push_field(lua_State *L, int table, const char *name);

/* ---- records.c ----
 * To read a field that no such table can have raises an error, since two misspelt fields would
 * otherwise be equal. */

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
