/* game:on. */
#include "bindings/lua/game.h"
#include "bindings/report/trace.h"

static void describe_text(lua_State *L, const event_text *text) {
  set_text(L, "key", text->key);
  set_text(L, "style", text->style);
  if (text->inner[0]) set_text(L, "inner", text->inner);
  set_integer(L, "duration", text->duration);
  lua_newtable(L);
  for (int i = 0; i < text->number_count; i++) {
    lua_pushinteger(L, text->numbers[i]);
    list_append(L);
  }
  lua_setfield(L, -2, "numbers");
}

static void describe_call(lua_State *L, const dodo_game *game, const opcode_call *call) {
  set_text(L, "name", call->op->name);
  set_integer(L, "id", opcodes_number(game_opcodes(game), call->op));
  set_boolean(L, "negated", call->negated);
  if (call->op->flags & OP_CONDITION) set_boolean(L, "result", call->result);
  if (call->thread) set_text(L, "thread", call->thread->name);
  if (call->instruction) set_integer(L, "offset", game_place(game, call->thread).offset);
  lua_createtable(L, call->count, 0);
  for (int i = 0; i < call->count; i++) {
    push_operand(L, call, i, trace_operand_kind(call, i));
    list_append(L);
  }
  lua_setfield(L, -2, "operands");
}

static void push_event(lua_State *L, const dodo_game *game, const event *happened) {
  push_record(L, 8);
  set_text(L, "event", event_names[happened->kind]);
  set_integer(L, "time", happened->time);
  set_integer(L, "frame", happened->frame);
  switch (happened->kind) {
  case EVENT_OPCODE: describe_call(L, game, happened->call); break;
  case EVENT_TEXT: describe_text(L, &happened->text); break;
  case EVENT_PACKAGE:
    set_coordinates(L, happened->at);
    set_integer(L, "handle", happened->index);
    break;
  case EVENT_ROCKET:
    set_coordinates(L, happened->at);
    push_point(L, happened->direction);
    lua_setfield(L, -2, "direction");
    break;
  default:
    set_text(L, "kind", kind_names[happened->aircraft]);
    set_integer(L, "index", happened->index);
    if (happened->kind != EVENT_SPAWN) set_coordinates(L, happened->at);
  }
}

static void tell_listeners(lua_State *L, void *context) {
  const event *happened = context;
  const lua_game *self = lua_touserdata(L, 1);
  push_slot(L, 1, SLOT_LISTENERS);
  lua_rawgeti(L, -1, happened->kind);
  /* One that is added meanwhile starts with the next event. */
  lua_Integer count = (lua_Integer)lua_rawlen(L, -1);
  for (lua_Integer i = 1; i <= count; i++) {
    lua_rawgeti(L, -1, i);
    push_event(L, self->game, happened);
    lua_call(L, 1, 0);
  }
}

static bool hear(void *user, const event *happened, dodo_error *error) {
  return call_back(user, "a game:on handler", tell_listeners, (void *)happened, error);
}

static int method_on(lua_State *L) {
  lua_game *self = check_game(L, 2);
  int kind = check_choice(L, 2, event_names, "event");
  check_type(L, 3, LUA_TFUNCTION, "handler");
  push_slot(L, 1, SLOT_LISTENERS);
  if (lua_rawgeti(L, 4, kind) == LUA_TNIL) {
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawseti(L, 4, kind);
  }
  dodo_error error;
  if (!game_listen(self->game, self->heard | HEAR(kind), hear, self, &error))
    raise_failure(L, self, &error);
  self->heard |= HEAR(kind);
  lua_pushvalue(L, 3);
  list_append(L);
  return 0;
}

const luaL_Reg event_methods[] = {{"on", method_on}, {0}};
