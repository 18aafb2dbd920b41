/* Values that come from Lua. A check raises "bad WHAT: expected ..., got ..." at the caller's line,
 * never converts between text and numbers, and runs no metamethod. */
#ifndef DODO_LUA_VALUES_H
#define DODO_LUA_VALUES_H

#include "bindings/lua/records.h"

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

#endif
