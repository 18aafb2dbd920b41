/* game:on. */
#include "bindings/text/events.h"
#include "bindings/lua/game.h"

static void push_list(lua_State *L, const event_field *field, const dodo_opcode_call *call) {
  int count = field->type == VALUE_NUMBERS ? (int)field->integer : call->count;
  lua_createtable(L, count, 0);
  for (int i = 0; i < count; i++) {
    if (field->type == VALUE_NUMBERS)
      lua_pushinteger(L, field->numbers[i]);
    else
      push_operand(L, call, i);
    list_append(L);
  }
}

/* The game is at index 1. */
static void set_entity(lua_State *L, const char *name, const dodo_entity *it) {
  if (!it->id) return;
  push_entity(L, 1, it);
  lua_setfield(L, -2, name);
}

static void push_event(lua_State *L, const dodo_event *happened) {
  static const char *const optional[] = {
      "kind",    "index", "x",        "y",        "z",       "direction", "handle", "style",
      "key",     "inner", "text",     "duration", "numbers", "entity",    "model",  "weapon",
      "cause",   "by",    "target",   "thread",   "offset",  "file",      "line",   "id",
      "negated", "name",  "operands", "result",   NULL};
  static const record_kind record = {"an event", 8, optional};
  event_description it;
  describe_event(happened, &it);
  push_record(L, &record);
  set_text(L, "event", dodo_event_name(happened->kind));
  set_integer(L, "time", happened->time);
  set_integer(L, "frame", happened->frame);
  for (const event_field *field = it.fields; field < it.fields + it.count; field++) {
    if (!(field->shown & IN_LUA)) continue;
    switch (field->type) {
    case VALUE_WORD: lua_pushstring(L, field->word); break;
    case VALUE_INTEGER: lua_pushinteger(L, field->integer); break;
    case VALUE_BOOLEAN: lua_pushboolean(L, field->integer != 0); break;
    case VALUE_POINT: push_point(L, field->point); break;
    case VALUE_PLACE: set_coordinates(L, field->point); continue;
    case VALUE_NUMBERS:
    case VALUE_OPERANDS: push_list(L, field, happened->call); break;
    }
    lua_setfield(L, -2, field->name);
  }
  set_entity(L, "entity", &happened->entity);
  set_entity(L, happened->kind == DODO_EVENT_SHOT ? "target" : "by", &happened->other);
}

static void tell_listeners(lua_State *L, void *context) {
  const dodo_event *happened = context;
  push_slot(L, 1, SLOT_LISTENERS);
  lua_rawgeti(L, -1, happened->kind);
  /* One that is added meanwhile starts with the next event. */
  lua_Integer count = (lua_Integer)lua_rawlen(L, -1);
  for (lua_Integer i = 1; i <= count; i++) {
    lua_rawgeti(L, -1, i);
    push_event(L, happened);
    lua_call(L, 1, 0);
  }
}

static bool hear(void *user, const dodo_event *happened, dodo_error *error) {
  return call_back(user, "a game:on handler", tell_listeners, (void *)happened, error);
}

static int method_on(lua_State *L) {
  lua_game *self = check_game(L, 2);
  event_name_list kinds = list_event_names();
  int kind = check_choice(L, 2, kinds.names, "event");
  check_type(L, 3, LUA_TFUNCTION, "handler");
  push_slot(L, 1, SLOT_LISTENERS);
  if (lua_rawgeti(L, 4, kind) == LUA_TNIL) {
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawseti(L, 4, kind);
  }
  dodo_error error;
  uint32_t hears = self->heard | DODO_HEAR(kind) | DODO_HEAR_ENDLESS;
  if (!dodo_listen(self->game, hears, hear, self, &error)) raise_failure(L, self, &error);
  self->heard = hears;
  lua_pushvalue(L, 3);
  list_append(L);
  return 0;
}

const luaL_Reg event_methods[] = {{"on", method_on}, {0}};
