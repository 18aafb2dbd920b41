/* game.op and game:define: operands to and from Lua, by the opcode's declaration. */
#include "bindings/lua/game.h"
#include "bindings/text/opcode_facts.h"

enum { MAX_TEXT_LENGTH = 7 };

/* The first upvalue of each function in game.op. Its name or number and its game follow. */
typedef struct {
  lua_game *owner;
  const dodo_opcode_set *set; /* the game's */
  dodo_opcode_set found_in;   /* what that was when `op` was looked up */
  const dodo_opcode *op;
  unsigned id; /* with bit 15 if it is negated */
} bound_opcode;

static void push_number(lua_State *L, const dodo_opcode *op, bool is_float,
                        const dodo_value *value) {
  if (is_float)
    lua_pushnumber(L, op->flags & DODO_OP_DECIMAL ? number_widen(value->f) : value->f);
  else
    lua_pushinteger(L, value->i);
}

void push_operand(lua_State *L, const dodo_opcode_call *call, int index) {
  call_operand it = operand_of(call, index);
  if (it.form == DODO_FORM_TEXT)
    lua_pushlstring(L, it.text, it.text_size);
  else
    push_number(L, call->op, it.form == DODO_FORM_FLOAT, &it.value);
}

/* ---- Wrong calls ---- */

static _Noreturn void raise_operand(lua_State *L, int at, const dodo_opcode *op, int index,
                                    const char *expected) {
  const char *name = declared_operand(op, index)->name;
  raise_expected(L, at, lua_pushfstring(L, "operand '%s' of %s", name, op->name), expected);
}

/* The handler has returned, so no line of it is running. The game is at index 1. */
static _Noreturn void raise_result(lua_State *L, int at, const dodo_opcode *op, int index,
                                   const char *expected) {
  const char *given = describe_value(L, at);
  lua_Debug handler;
  push_slot(L, 1, SLOT_HANDLERS);
  lua_rawgeti(L, -1, op->id);
  lua_getinfo(L, ">S", &handler);
  const char *text = lua_pushfstring(L, "bad result '%s' of %s: expected %s, got %s",
                                     op->operands[index].name, op->name, expected, given);
  if (handler.linedefined > 0) raise_at(L, frame_file(&handler), handler.linedefined, "%s", text);
  raise_value(L);
}

static _Noreturn void raise_count(lua_State *L, const dodo_opcode *op) {
  int given = lua_gettop(L);
  bool used_colon = lua_istable(L, 1) && luaL_getmetafield(L, 1, "__newindex") != LUA_TNIL;
  char names[sizeof(dodo_error)] = "";
  int wanted = add_lua_names(BUFFER_OVER(names), op, false, 0);
  raise_text(L, "%s expected %d argument%s%s%s%s, got %d%s", op->name, wanted,
             wanted == 1 ? "" : "s", wanted ? " (" : "", names, wanted ? ")" : "", given,
             used_colon ? "; call an opcode with a dot, not a colon" : "");
}

/* ---- Calling ---- */

/* Returns what was expected, if the value is not that; else NULL. */
static const char *read_operand(lua_State *L, int at, lua_game *self, const dodo_opcode *op,
                                int index, dodo_value *value) {
  const dodo_operand *operand = declared_operand(op, index);
  dodo_operand_type type = operand->type;
  if (type == DODO_OPERAND_FLOAT) return to_single(L, at, &value->f) ? NULL : EXPECTED_SINGLE;
  const char *text = to_text(L, at);
  if (type == DODO_OPERAND_TEXT) {
    if (!text || strlen(text) > MAX_TEXT_LENGTH) return "a string of at most 7 characters";
    memcpy(value->text, text, strlen(text) + 1);
  } else if (type == DODO_OPERAND_GLOBAL) {
    value->i = (int32_t)check_global(L, at, self, false);
  } else if (text && type < DODO_OPERAND_PLAYER && !lua_isnumber(L, at)) {
    value->i = check_constant(L, at, self, op, index);
  } else if (lua_isboolean(L, at) && (type == DODO_OPERAND_INT || type == DODO_OPERAND_REST)) {
    value->i = lua_toboolean(L, at);
  } else if (!to_int32(L, at, &value->i) && !to_handle(L, at, self, type, &value->i)) {
    return lua_isuserdata(L, at) ? dodo_describe_operand(operand) : EXPECTED_INT32;
  }
  return NULL;
}

/* Operands with the types that a signature leaves open: CLEO's long strings, and floats among any
 * further operands. */
typedef struct {
  dodo_value values[DODO_MAX_OPERANDS];
  const char *strings[DODO_MAX_OPERANDS];
  uint32_t floats;
  size_t count;
} operand_list;

static void add_operand(lua_State *L, int at, lua_game *self, const dodo_opcode *op, int index,
                        operand_list *list) {
  dodo_operand_type type = declared_operand(op, index)->type;
  bool is_rest = type == DODO_OPERAND_REST;
  size_t place = list->count++;
  dodo_value *value = &list->values[place];
  *value = (dodo_value){.text = {0}};
  list->strings[place] = is_rest || type == DODO_OPERAND_STRING ? to_text(L, at) : NULL;
  const char *expected = NULL;
  if (is_rest && lua_type(L, at) == LUA_TNUMBER && !lua_isinteger(L, at)) {
    list->floats |= UINT32_C(1) << place;
    expected = to_single(L, at, &value->f) ? NULL : EXPECTED_SINGLE;
  } else if (!list->strings[place]) {
    expected = read_operand(L, at, self, op, index, value);
  }
  if (expected) raise_operand(L, at, op, index, expected);
}

/* A flow opcode gets no inputs, since the library will refuse it with the better reason. */
static void read_inputs(lua_State *L, lua_game *self, const dodo_opcode *op, operand_list *list) {
  int given = lua_gettop(L), at = 0;
  bool is_flow = op->flags & DODO_OP_FLOW;
  for (int i = 0, count = op->operand_count; i < count; i++) {
    const dodo_operand *it = &op->operands[i];
    if (is_flow || !it->is_read)
      list->strings[list->count++] = NULL;
    else if (it->type == DODO_OPERAND_REST)
      while (at < given && list->count < DODO_MAX_OPERANDS) add_operand(L, ++at, self, op, i, list);
    else if (++at <= given)
      add_operand(L, at, self, op, i, list);
  }
  if (at != given && !is_flow) raise_count(L, op);
}

static const dodo_opcode *check_opcode(lua_State *L, int at, const lua_game *self, unsigned *id) {
  const dodo_opcode_set *set = dodo_game_opcodes(self->game);
  const char *name = to_text(L, at);
  int64_t number = 0;
  if (!name && !to_integer(L, at, 0, UINT16_MAX, &number))
    raise_expected(L, at, "opcode", "a name, or a number from 0x0000 to 0xFFFF");
  dodo_error error;
  const dodo_opcode *op = name ? dodo_opcode_by_name(set, name, &error)
                               : dodo_opcode_by_id(set, (unsigned)number, &error);
  if (!op && name && strlen(name) == 4 && strspn(name, "0123456789ABCDEFabcdef") == 4)
    raise_text(L, "unknown opcode '%s'; write a number without quotes, as 0x%s", name, name);
  if (!op && name && (name_contains(name, "dodo") || name_contains(name, "plane")))
    error_append(
        &error,
        "\n  start_drug_run and start_drug_drop_off start GTA III's Dodos; dodo explain flight lists their opcodes");
  if (!op) raise_error(L, &error);
  *id = name ? dodo_opcode_id(set, op) : (unsigned)number;
  return op;
}

static void bind(lua_State *L, int key, bound_opcode *bound) {
  bound->op = check_opcode(L, key, bound->owner, &bound->id);
  bound->set = dodo_game_opcodes(bound->owner->game);
  bound->found_in = *bound->set;
}

static int call_opcode(lua_State *L) {
  bound_opcode *bound = lua_touserdata(L, lua_upvalueindex(1));
  lua_game *self = bound->owner;
  check_open(L, self);
  /* The game may since have become Vice City or been told of an opcode, which changes operands. */
  if (bound->found_in.edition != bound->set->edition || bound->found_in.table != bound->set->table)
    bind(L, lua_upvalueindex(2), bound);
  self->instance->budget.left -= COST_OPCODE;
  const dodo_opcode *op = bound->op;
  operand_list list; /* no initialiser, which would clear all of it */
  list.count = list.floats = 0;
  if (op->operand_count || lua_gettop(L)) read_inputs(L, self, op, &list);
  bool result;
  dodo_error error;
  size_t count = list.count;
  if (!dodo_call_with(self->game, bound->id, list.values, list.strings, list.floats, count, &result,
                      &error))
    raise_failure(L, self, &error);
  if (count >= LUA_MINSTACK) luaL_checkstack(L, DODO_MAX_OPERANDS + 1, NULL);
  int results = (op->flags & DODO_OP_CONDITION) != 0;
  if (results) lua_pushboolean(L, result);
  for (size_t i = 0; i < count; i++) {
    const dodo_operand *it = declared_operand(op, (int)i);
    if (!it->is_written) continue;
    push_number(L, op, it->type == DODO_OPERAND_FLOAT, &list.values[i]);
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
  set_lookup(L, find_opcode, game);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
}

/* ---- Defining ---- */

#define WITHOUT_NOT " by its plain number: NOT is applied to the result"

static void run_handler(lua_State *L, void *context) {
  dodo_opcode_call *call = context;
  bool is_condition = call->op->flags & DODO_OP_CONDITION;
  int inputs = 0, results = is_condition;
  luaL_checkstack(L, DODO_MAX_OPERANDS + LUA_MINSTACK, NULL);
  push_slot(L, 1, SLOT_HANDLERS);
  lua_rawgeti(L, -1, call->op->id);
  int at = lua_gettop(L);
  for (int i = 0; i < call->count; i++) {
    const dodo_operand *declared = declared_operand(call->op, i);
    results += declared->is_written;
    if (!declared->is_read) continue;
    push_operand(L, call, i);
    inputs++;
  }
  lua_call(L, inputs, results);
  if (is_condition) call->result = lua_toboolean(L, at++);
  for (int i = 0; i < call->count; i++) {
    const dodo_operand *declared = declared_operand(call->op, i);
    if (!declared->is_written || lua_isnil(L, at++)) continue;
    const char *expected =
        read_operand(L, at - 1, lua_touserdata(L, 1), call->op, i, &call->values[i]);
    if (expected) raise_result(L, at - 1, call->op, i, expected);
  }
}

static bool handle(void *user, dodo_opcode_call *call, dodo_error *error) {
  return call_back(user, "its Lua handler", run_handler, call, error);
}

static int method_define(lua_State *L, method_call *call) {
  unsigned id;
  const dodo_opcode *op = check_opcode(L, 2, call->object, &id);
  if (id & NOT_BIT_OF_ID) raise_text(L, "define %s" WITHOUT_NOT, op->name);
  check_type(L, 3, LUA_TFUNCTION, "handler");
  push_slot(L, 1, SLOT_HANDLERS);
  if (!dodo_define(call->game, id, handle, call->object, &call->error)) return FAILED;
  lua_pushvalue(L, 3);
  lua_rawseti(L, -2, op->id);
  return 0;
}

/* ---- Assuming ---- */

/* Takes the values from `at` to the top of the stack for an opcode's inputs, or for its outputs. */
static void read_list(lua_State *L, int at, lua_game *self, const dodo_opcode *op, bool outputs,
                      operand_list *list) {
  for (int i = 0; at <= lua_gettop(L); i++) {
    const dodo_operand *it = op->operand_count > 0 ? declared_operand(op, i) : NULL;
    bool is_rest = it && it->type == DODO_OPERAND_REST;
    if (!it || i == DODO_MAX_OPERANDS || (i >= op->operand_count && !is_rest))
      raise_text(L, "too many %s for %s", outputs ? "results" : "inputs", op->name);
    if (!is_rest && !(outputs ? it->is_written : it->is_read)) continue;
    if (outputs && is_rest && to_text(L, at)) raise_operand(L, at, op, i, "a number");
    add_operand(L, at++, self, op, i, list);
  }
}

static int method_assume(lua_State *L, method_call *call) {
  unsigned id;
  const dodo_opcode *op = check_opcode(L, 2, call->object, &id);
  if (id & NOT_BIT_OF_ID) raise_text(L, "assume %s" WITHOUT_NOT, op->name);
  bool has_inputs = !lua_isnoneornil(L, 3), is_condition = op->flags & DODO_OP_CONDITION;
  if (has_inputs && !lua_istable(L, 3)) raise_expected(L, 3, "inputs", "a list, or nil for any");
  bool result = is_condition && check_boolean(L, 4, "result");
  operand_list inputs = {0}, outputs = {0};
  read_list(L, 4 + is_condition, call->object, op, true, &outputs);
  int first = lua_gettop(L) + 1;
  luaL_checkstack(L, DODO_MAX_OPERANDS + LUA_MINSTACK, NULL);
  for (int i = 1; has_inputs && i <= DODO_MAX_OPERANDS + 1 && (size_t)i <= lua_rawlen(L, 3); i++)
    lua_rawgeti(L, 3, i);
  read_list(L, first, call->object, op, false, &inputs);
  if (!dodo_assume(call->game, id, has_inputs ? inputs.values : NULL, inputs.strings, inputs.count,
                   result, outputs.values, outputs.count, &call->error))
    return FAILED;
  return 0;
}

/* The __index of the result of game:asked, for any other way to name an opcode. */
static int find_asked(lua_State *L) {
  const lua_game *self = lua_touserdata(L, lua_upvalueindex(1));
  if (!self->game || !lua_istable(L, 1) || !to_text(L, 2)) return 0;
  lua_pushstring(L, name_in_lua(check_opcode(L, 2, self, &(unsigned){0})).text);
  lua_rawget(L, 1);
  return 1;
}

static int method_asked(lua_State *L, method_call *call) {
  lua_newtable(L);
  int64_t times;
  const dodo_opcode *op;
  for (size_t i = 0; (op = dodo_asked_at(call->game, i, &times)); i++)
    set_integer(L, name_in_lua(op).text, times);
  set_lookup(L, find_asked, 1);
  return 1;
}

const game_method opcode_methods[] = {
    METHOD(define, 2), METHOD(assume, DODO_MAX_OPERANDS), METHOD(asked, 0), {0}};
