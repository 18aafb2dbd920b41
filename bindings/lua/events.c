/* game:on. */
#include "bindings/lua/game.h"

static void set_call_fields(lua_State *L, const dodo_opcode_call *call) {
  dodo_place place = dodo_call_place(call);
  if (place.script) set_place(L, place);
  set_integer(L, "id", id_of_call(call) & ~NOT_BIT_OF_ID);
  set_boolean(L, "negated", call->negated);
  set_text(L, "name", call->op->name);
  if (call->op->flags & DODO_OP_CONDITION) set_boolean(L, "result", call->result);
  lua_createtable(L, call->count, 0);
  for (int i = 0; i < call->count; i++) {
    push_operand(L, call, i);
    list_append(L);
  }
  lua_setfield(L, -2, "operands");
}

static void set_text_fields(lua_State *L, const dodo_text *text) {
  set_text(L, "style", text->style);
  set_text(L, "key", text->key);
  if (*text->inner) set_text(L, "inner", text->inner);
  set_text(L, "text", text->text);
  set_integer(L, "duration", text->duration);
  lua_newtable(L);
  for (int i = 0; i < text->number_count; i++) {
    lua_pushinteger(L, text->numbers[i]);
    list_append(L);
  }
  lua_setfield(L, -2, "numbers");
}

/* The game is at index 1. */
static void set_entity_fields(lua_State *L, const dodo_event *happened) {
  const dodo_entity *it = &happened->entity;
  set_text(L, "kind", dodo_entity_kind_name(it->kind));
  set_integer(L, "handle", it->handle);
  if (it->model != -1) set_integer(L, "model", it->model);
  if (happened->weapon >= 0) set_integer(L, "weapon", happened->weapon);
  set_text(L, "cause", happened->cause);
  push_entity(L, 1, it);
  lua_setfield(L, -2, "entity");
  if (!happened->other.id) return;
  push_entity(L, 1, &happened->other);
  lua_setfield(L, -2, happened->kind == DODO_EVENT_SHOT ? "target" : "by");
}

static void push_event(lua_State *L, const dodo_event *happened) {
  static const char *const optional[] = {
      "kind",    "index", "x",        "y",        "z",       "direction", "handle", "style",
      "key",     "inner", "text",     "duration", "numbers", "entity",    "model",  "weapon",
      "cause",   "by",    "target",   "thread",   "offset",  "file",      "line",   "id",
      "negated", "name",  "operands", "result",   NULL};
  static const record_kind record = {"an event", 8, optional};
  dodo_event_kind kind = happened->kind;
  dodo_thread thread;
  push_record(L, &record);
  set_text(L, "event", dodo_event_name(kind));
  set_integer(L, "time", happened->time);
  set_integer(L, "frame", happened->frame);
  if (trace_has_thread(happened, &thread)) set_text(L, "thread", thread.name);
  if (trace_has_place(happened)) set_coordinates(L, happened->at);
  if (trace_has_aircraft(happened)) {
    set_text(L, "kind", dodo_kind_name(happened->aircraft));
    set_integer(L, "index", happened->index);
  }
  if (happened->entity.id) set_entity_fields(L, happened);
  if (kind == DODO_EVENT_OPCODE) set_call_fields(L, happened->call);
  if (kind == DODO_EVENT_TEXT) set_text_fields(L, &happened->text);
  if (kind == DODO_EVENT_PACKAGE) set_integer(L, "handle", happened->index);
  if (kind == DODO_EVENT_ROCKET) set_point(L, "direction", happened->direction);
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

static int method_on(lua_State *L, method_call *call) {
  const char *kinds[DODO_EVENT_OPCODE + 2] = {0};
  for (int i = 0; i <= DODO_EVENT_OPCODE; i++) kinds[i] = dodo_event_name(i);
  int kind = check_choice(L, 2, kinds, "event");
  check_type(L, 3, LUA_TFUNCTION, "handler");
  push_slot(L, 1, SLOT_LISTENERS);
  if (lua_rawgeti(L, 4, kind) == LUA_TNIL) {
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawseti(L, 4, kind);
  }
  uint32_t hears = call->object->heard | DODO_HEAR(kind) | DODO_HEAR_ENDLESS;
  if (!dodo_listen(call->game, hears, hear, call->object, &call->error)) return FAILED;
  call->object->heard = hears;
  lua_pushvalue(L, 3);
  list_append(L);
  return 0;
}

const game_method event_methods[] = {METHOD(on, 2), {0}};
