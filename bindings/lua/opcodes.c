/* game.op and game:define: operands to and from Lua, by the opcode's declaration. */
#include "bindings/lua/game.h"
#include "bindings/report/trace.h"
#include "runtime/base/number.h"

#include <string.h>

/* The first upvalue of each function in game.op. Its name or number and its game follow. */
typedef struct {
  lua_game *owner;
  const opcode *op;
  dodo_edition edition; /* that `op` was found for */
  bool negated;
} bound_opcode;

static const char *kinds_of(const opcode *op) {
  return op->kinds ? op->kinds : "";
}

void push_operand(lua_State *L, const dodo_opcode_call *call, int index) {
  char kind = trace_operand_kind(call, index);
  const dodo_value *value = &call->values[index];
  if (kind == KIND_TEXT)
    lua_pushstring(L, value->text);
  else if (!kind_is_float(kind))
    lua_pushinteger(L, value->i);
  else
    lua_pushnumber(L, call->op->flags & OP_DECIMAL ? number_widen(value->f) : value->f);
}

/* ---- Wrong calls ---- */

static const char *push_operand_name(lua_State *L, const opcode *op, int index) {
  buffer *name = push_buffer(L);
  opcode_operand_name(name, op, index);
  return replace_buffer(L);
}

static _Noreturn void raise_operand(lua_State *L, int at, const opcode *op, int index,
                                    const char *expected) {
  const char *name = push_operand_name(L, op, index);
  raise_expected(L, at, lua_pushfstring(L, "operand '%s' of %s", name, op->name), expected);
}

/* The handler has returned, so no line of it is running. The game is at index 1. */
static _Noreturn void raise_result(lua_State *L, int at, const opcode *op, int index,
                                   const char *expected) {
  const char *name = push_operand_name(L, op, index);
  lua_Debug handler;
  push_slot(L, 1, SLOT_HANDLERS);
  lua_rawgeti(L, -1, op->id);
  lua_getinfo(L, ">S", &handler);
  const char *place = "";
  if (handler.linedefined > 0)
    place = lua_pushfstring(L, "%s:%d: ", frame_file(&handler), handler.linedefined);
  raise_text(L, "%sbad result '%s' of %s: expected %s, got %s", place, name, op->name, expected,
             describe_value(L, at));
}

static _Noreturn void raise_count(lua_State *L, const opcode *op) {
  int given = lua_gettop(L), wanted = 0;
  bool used_colon = lua_istable(L, 1) && luaL_getmetafield(L, 1, "__newindex") != LUA_TNIL;
  lua_pushliteral(L, "");
  for (int i = 0; kinds_of(op)[i]; i++) {
    if (!kind_is_read(op->kinds[i])) continue;
    lua_pushstring(L, wanted++ ? ", " : " (");
    push_operand_name(L, op, i);
    lua_concat(L, 3);
  }
  raise_text(L, "%s expected %d argument%s%s%s, got %d%s", op->name, wanted, wanted == 1 ? "" : "s",
             lua_tostring(L, -1), wanted ? ")" : "", given,
             used_colon ? "; call an opcode with a dot, not a colon" : "");
}

/* ---- Calling ---- */

/* Returns what was expected, if the value is not that; else NULL. */
static const char *read_operand(lua_State *L, int at, lua_game *self, dodo_opcode_call *call,
                                int index) {
  dodo_value *value = &call->values[index];
  char kind = call->op->kinds[index];
  const char *text = to_text(L, at);
  if (kind == KIND_TEXT) {
    if (!text || strlen(text) >= TEXT_SIZE) return "a string of at most 7 characters";
    memcpy(value->text, text, strlen(text) + 1);
  } else if (kind_is_float(kind)) {
    if (!to_single(L, at, &value->f)) return EXPECTED_SINGLE;
  } else if (kind == KIND_KEPT) {
    value->i = (int32_t)check_global(L, at, self, false);
  } else if (kind == KIND_FIELD && text) {
    value->i = check_choice(L, at, weapon_field_names, "weapon field");
  } else if (!to_int32(L, at, &value->i)) {
    return EXPECTED_INT32;
  }
  return NULL;
}

static void read_inputs(lua_State *L, lua_game *self, dodo_opcode_call *call) {
  const char *kinds = kinds_of(call->op);
  int given = lua_gettop(L), at = 0;
  for (call->count = 0; kinds[call->count]; call->count++) {
    call->values[call->count] = (dodo_value){.text = {0}};
    if (!kind_is_read(kinds[call->count]) || ++at > given) continue;
    const char *expected = read_operand(L, at, self, call, call->count);
    if (expected) raise_operand(L, at, call->op, call->count, expected);
  }
  if (at != given) raise_count(L, call->op);
}

static const opcode *check_opcode(lua_State *L, int at, const lua_game *self, bool *negated) {
  const opcode_set *set = game_opcodes(self->game);
  const char *name = to_text(L, at);
  int64_t id = 0;
  if (!name && !to_integer(L, at, 0, UINT16_MAX, &id))
    raise_expected(L, at, "opcode", "a name, or a number from 0x0000 to 0xFFFF");
  dodo_error error;
  const opcode *op =
      name ? opcodes_by_name(set, name, &error) : opcodes_by_id(set, (unsigned)id, &error);
  if (!op && name && strlen(name) == 4 && strspn(name, "0123456789ABCDEFabcdef") == 4)
    raise_text(L, "unknown opcode '%s'; write a number without quotes, as 0x%s", name, name);
  if (!op) raise_error(L, &error);
  *negated = id & NOT_BIT;
  return op;
}

static void bind(lua_State *L, int key, bound_opcode *bound) {
  bound->op = check_opcode(L, key, bound->owner, &bound->negated);
  bound->edition = game_opcodes(bound->owner->game)->edition;
}

static int call_opcode(lua_State *L) {
  bound_opcode *bound = lua_touserdata(L, lua_upvalueindex(1));
  lua_game *self = bound->owner;
  check_open(L, self);
  /* A game of no stated edition may have become Vice City, where the operands can differ. */
  if (bound->edition != game_opcodes(self->game)->edition) bind(L, lua_upvalueindex(2), bound);
  self->instance->budget.left -= COST_OPCODE;
  dodo_opcode_call call; /* zeroing all its values would add a tenth to the cost of a poll */
  call.op = bound->op;
  call.negated = bound->negated;
  call.count = 0;
  if (!(call.op->flags & OP_FLOW)) read_inputs(L, self, &call);
  dodo_error error;
  if (!game_call(self->game, &call, &error)) raise_failure(L, self, &error);
  int results = 0;
  if (call.op->flags & OP_CONDITION) {
    lua_pushboolean(L, call.result);
    results++;
  }
  for (int i = 0; i < call.count; i++) {
    if (!kind_is_written(call.op->kinds[i])) continue;
    push_operand(L, &call, i);
    results++;
  }
  return results;
}

static int find_opcode(lua_State *L) {
  lua_game *self = lua_touserdata(L, lua_upvalueindex(1));
  check_open(L, self);
  bound_opcode *bound = lua_newuserdatauv(L, sizeof *bound, 0);
  bound->owner = self;
  bind(L, 2, bound);
  lua_pushvalue(L, 2);
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_pushcclosure(L, call_opcode, 3);
  lua_pushvalue(L, 2);
  lua_pushvalue(L, -2);
  lua_rawset(L, 1);
  return 1;
}

static int refuse_assignment(lua_State *L) {
  raise_text(L, "game.op is read-only: supply an opcode with game:define");
}

/* An empty table in front of the functions made so far, so that none can be assigned to. */
void push_opcodes(lua_State *L, int game) {
  lua_newtable(L);
  lua_createtable(L, 0, 2);
  lua_pushcfunction(L, refuse_assignment);
  lua_setfield(L, -2, "__newindex");
  lua_createtable(L, 0, 4);
  lua_createtable(L, 0, 1);
  lua_pushvalue(L, game);
  lua_pushcclosure(L, find_opcode, 1);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
}

/* ---- Defining ---- */

static void run_handler(lua_State *L, void *context) {
  dodo_opcode_call *call = context;
  const char *kinds = kinds_of(call->op);
  bool is_condition = call->op->flags & OP_CONDITION;
  int inputs = 0, results = is_condition;
  luaL_checkstack(L, DODO_MAX_OPERANDS + LUA_MINSTACK, NULL);
  push_slot(L, 1, SLOT_HANDLERS);
  lua_rawgeti(L, -1, call->op->id);
  int at = lua_gettop(L);
  for (int i = 0; i < call->count; i++) {
    results += kind_is_written(kinds[i]);
    if (!kind_is_read(kinds[i])) continue;
    push_operand(L, call, i);
    inputs++;
  }
  lua_call(L, inputs, results);
  if (is_condition) call->result = lua_toboolean(L, at++);
  for (int i = 0; i < call->count; i++) {
    if (!kind_is_written(kinds[i]) || lua_isnil(L, at++)) continue;
    const char *expected = read_operand(L, at - 1, lua_touserdata(L, 1), call, i);
    if (expected) raise_result(L, at - 1, call->op, i, expected);
  }
}

static bool handle(void *user, dodo_opcode_call *call, dodo_error *error) {
  return call_back(user, "its Lua handler", run_handler, call, error);
}

static int method_define(lua_State *L) {
  lua_game *self = check_game(L, 2);
  bool negated;
  const opcode *op = check_opcode(L, 2, self, &negated);
  if (negated)
    raise_text(L, "define %s by its plain number: NOT is applied to the result", op->name);
  check_type(L, 3, LUA_TFUNCTION, "handler");
  push_slot(L, 1, SLOT_HANDLERS);
  dodo_error error;
  if (!game_define(self->game, op, handle, self, &error)) raise_failure(L, self, &error);
  lua_pushvalue(L, 3);
  lua_rawseti(L, -2, op->id);
  return 0;
}

const luaL_Reg opcode_methods[] = {{"define", method_define}, {0}};
