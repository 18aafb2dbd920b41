/* The stage: game:player() and the other entities, with their fields and moves. */
#include "bindings/lua/game.h"
#include "runtime/base/names.h"
#include "runtime/dodo_tools.h"

#include <string.h>

/* It names an entity, and every field is looked up afresh. Its one user value is its game. */
typedef struct {
  lua_game *owner;
  dodo_entity_id id;
  dodo_entity_kind kind;
  int32_t handle;
} lua_entity;

static const char *const kinds[] = {"char", "car", "object", "pickup", "blip", NULL};

/* After a restore its id may have gone to another entity. */
static bool look_up(lua_State *L, const lua_entity *self, dodo_entity *it, dodo_error *error) {
  check_open(L, self->owner);
  if (!dodo_get_entity(self->owner->game, self->id, it, error)) return false;
  return (it->kind == self->kind && it->handle == self->handle) ||
         FAIL(error, DODO_ABSENT, "%s %d no longer exists", kinds[self->kind], self->handle);
}

static dodo_entity check_existing(lua_State *L, const lua_entity *self) {
  dodo_entity it;
  dodo_error error;
  if (!look_up(L, self, &it, &error)) raise_text(L, "%s", error.message);
  return it;
}

static int entity_point(lua_State *L) {
  push_point(L, check_existing(L, luaL_checkudata(L, 1, ENTITY)).position);
  return 1;
}

/* One that has gone gives its stale handle, as a script's variable would. */
bool to_handle(lua_State *L, int at, const lua_game *owner, dodo_operand_type type,
               int32_t *handle) {
  const lua_entity *self = luaL_testudata(L, at, ENTITY);
  if (!self) return false;
  if (self->owner != owner) raise_text(L, "that entity belongs to another game");
  dodo_entity it;
  dodo_error error;
  bool exists = look_up(L, self, &it, &error);
  if (!exists && dodo_find_entity(owner->game, self->kind, self->handle, NULL))
    raise_text(L, "%s, and another has its handle now", error.message);
  *handle = type == DODO_OPERAND_PLAYER ? 0 : self->handle;
  if (type == DODO_OPERAND_PLAYER) return exists && it.is_player;
  return type == DODO_OPERAND_INT || type == DODO_OPERAND_REST ||
         (int)type == DODO_OPERAND_CHAR + (int)self->kind;
}

/* ---- Moves ---- */

/* Puts the game before a method's arguments, so that the entity is at 2 and the others follow. */
static lua_entity *check_self(lua_State *L, int most) {
  lua_entity *self = luaL_testudata(L, 1, ENTITY);
  if (!self) raise_text(L, "expected an entity: call its methods with a colon, as in car:kill()");
  check_count(L, 2, most);
  lua_settop(L, most + 1);
  lua_getiuservalue(L, 1, 1);
  lua_insert(L, 1);
  check_existing(L, self);
  return self;
}

static const lua_entity *to_other(lua_State *L, int at, const lua_entity *self) {
  const lua_entity *other = luaL_testudata(L, at, ENTITY);
  if (other && other->owner != self->owner) raise_text(L, "that entity belongs to another game");
  return other;
}

static int push_result(lua_State *L, const lua_entity *self, bool ok, const dodo_error *error) {
  if (!ok) return absent_or_raise(L, self->owner, error);
  if (self->owner->trace) golden_note_entity(self->owner->trace, self->owner->game, self->id);
  lua_pushboolean(L, true);
  return 1;
}

static int method_place(lua_State *L) {
  const lua_entity *self = check_self(L, 1);
  dodo_point at = check_point(L, 3, "point");
  dodo_error error;
  return push_result(L, self, dodo_place_entity(self->owner->game, self->id, at, &error), &error);
}

static int method_enter(lua_State *L) {
  const lua_entity *self = check_self(L, 1), *car = to_other(L, 3, self);
  if (!car) raise_expected(L, 3, "car", "an entity, such as game:entity(\"car\", handle)");
  dodo_entity_id id = check_existing(L, car).id;
  dodo_error error;
  return push_result(L, self, dodo_enter(self->owner->game, self->id, id, &error), &error);
}

static int method_leave(lua_State *L) {
  const lua_entity *self = check_self(L, 0);
  dodo_error error;
  return push_result(L, self, dodo_leave(self->owner->game, self->id, &error), &error);
}

static int push_by_id(lua_State *L, int game, dodo_entity_id id, const dodo_error *error) {
  lua_game *owner = lua_touserdata(L, game);
  dodo_entity it;
  if (!id) return absent_or_raise(L, owner, error);
  if (dodo_get_entity(owner->game, id, &it, NULL))
    push_entity(L, game, &it);
  else
    lua_pushnil(L); /* a listener has removed it already */
  return 1;
}

static const lua_entity *check_player(lua_State *L, int most, const char *verb) {
  const lua_entity *self = check_self(L, most);
  if (!check_existing(L, self).is_player) raise_text(L, "only the player can %s", verb);
  return self;
}

static int method_take_car(lua_State *L) {
  const lua_entity *self = check_player(L, 1, "take a car");
  int32_t model = lua_isnil(L, 3) ? -1 : check_named(L, 3, self->owner, DODO_OPERAND_MODEL);
  dodo_error error;
  return push_by_id(L, 1, dodo_take_car(self->owner->game, model, &error), &error);
}

static int method_summon(lua_State *L) {
  const lua_entity *self = check_player(L, 1, "summon somebody");
  int32_t model = check_named(L, 3, self->owner, DODO_OPERAND_MODEL);
  dodo_error error;
  return push_by_id(L, 1, dodo_summon(self->owner->game, model, &error), &error);
}

static int method_arm(lua_State *L) {
  const lua_entity *self = check_player(L, 2, "bring a weapon");
  int32_t weapon = check_named(L, 3, self->owner, DODO_OPERAND_WEAPON);
  int32_t rounds = lua_isnil(L, 4) ? -1 : (int32_t)check_integer(L, 4, 0, INT32_MAX, "rounds");
  dodo_error error;
  return push_result(L, self, dodo_arm(self->owner->game, weapon, rounds, &error), &error);
}

static int method_damage(lua_State *L) {
  const lua_entity *self = check_self(L, 1);
  double amount = check_number(L, 3, "damage");
  dodo_error error;
  return push_result(L, self, dodo_damage(self->owner->game, self->id, amount, &error), &error);
}

static int method_kill(lua_State *L) {
  const lua_entity *self = check_self(L, 0);
  dodo_error error;
  return push_result(L, self, dodo_kill(self->owner->game, self->id, &error), &error);
}

static int method_arrest(lua_State *L) {
  const lua_entity *self = check_player(L, 0, "be arrested");
  dodo_error error;
  return push_result(L, self, dodo_arrest(self->owner->game, &error), &error);
}

/* ---- Moves that take time. The move is on top of the stack, where it outlasts a yield. ---- */

typedef struct {
  enum { GO_TO, SHOOT, ATTACK } kind;
  bool waiting;
  dodo_target target; /* a trip's is a point */
  double speed;
} slow_move;

static int carry_on(lua_State *L, int status, lua_KContext context) {
  (void)status;
  const lua_entity *self = lua_touserdata(L, 2);
  lua_settop(L, (int)context);
  slow_move *move = lua_touserdata(L, -1);
  for (;;) {
    check_open(L, self->owner);
    dodo_game *game = self->owner->game;
    dodo_error error;
    bool *waiting = &move->waiting;
    bool ok = move->kind == SHOOT ? dodo_shoot(game, self->id, move->target, waiting, &error)
              : move->kind == ATTACK
                  ? dodo_attack(game, self->id, move->target.entity, waiting, &error)
                  : dodo_go_to(game, self->id, move->target.at, move->speed, waiting, &error);
    if (!ok || !move->waiting) return push_result(L, self, ok, &error);
    if (must_yield(L, self->owner)) return yield_thread(L, 0, context, carry_on);
    step_frame(L, self->owner);
  }
}

static int begin(lua_State *L, slow_move move) {
  *(slow_move *)lua_newuserdatauv(L, sizeof move, 0) = move;
  return carry_on(L, LUA_OK, lua_gettop(L));
}

static int method_go_to(lua_State *L) {
  const lua_entity *self = check_self(L, 2);
  slow_move move = {.target.at = check_point(L, 3, "point")};
  if (!lua_isnil(L, 4) && (move.speed = check_number(L, 4, "speed")) <= 0)
    raise_expected(L, 4, "speed", "a number of units a second, above 0");
  must_yield(L, self->owner);
  return begin(L, move);
}

/* An aircraft is what game:aircraft gives: a point with a kind and an index. */
static int method_shoot(lua_State *L) {
  const lua_entity *self = check_self(L, 1), *other = to_other(L, 3, self);
  slow_move move = {SHOOT};
  dodo_entity it;
  dodo_error error;
  if (other) {
    if (!look_up(L, other, &it, &error)) return absent_or_raise(L, self->owner, &error);
    move.target.entity = it.id;
  } else if (!lua_istable(L, 3)) {
    raise_expected(L, 3, "target", "an entity, an aircraft or a point");
  } else if (push_field(L, 3, "kind") && push_field(L, 3, "index")) {
    move.target.aircraft = check_kind(L, -2);
    move.target.index = (int)check_integer(L, -1, 1, INT32_MAX, "index");
    budget_charge(L, COST_AIM);
  } else {
    move.target.at = check_point(L, 3, "target");
  }
  return begin(L, move);
}

static int method_attack(lua_State *L) {
  const lua_entity *self = check_self(L, 1), *other = to_other(L, 3, self);
  if (!other) raise_expected(L, 3, "target", "a char or a car");
  dodo_entity it;
  dodo_error error;
  if (!look_up(L, other, &it, &error)) return absent_or_raise(L, self->owner, &error);
  must_yield(L, self->owner);
  return begin(L, (slow_move){ATTACK, .target.entity = it.id});
}

/* ---- Fields ---- */

static const luaL_Reg methods[] = {{"place", method_place},
                                   {"go_to", method_go_to},
                                   {"enter", method_enter},
                                   {"leave", method_leave},
                                   {"damage", method_damage},
                                   {"kill", method_kill},
                                   {"take_car", method_take_car},
                                   {"shoot", method_shoot},
                                   {"arrest", method_arrest},
                                   {"attack", method_attack},
                                   {"arm", method_arm},
                                   {"summon", method_summon},
                                   {0}};

enum { KIND, HANDLE, EXISTS, DEAD, MODEL, X, Y, Z, HEADING, HEALTH, ARMOUR, BURNING, CAR, MONEY };

static const char *const fields[] = {"kind", "handle", "exists",  "dead",   "model",  "x",
                                     "y",    "z",      "heading", "health", "armour", "burning",
                                     "car",  "money",  "wanted",  NULL};

static void push_live_field(lua_State *L, const dodo_entity *it, int field) {
  const double numbers[] = {[X] = it->position.x,    [Y] = it->position.y,  [Z] = it->position.z,
                            [HEADING] = it->heading, [HEALTH] = it->health, [ARMOUR] = it->armour};
  if (field >= X && field <= ARMOUR) {
    lua_pushnumber(L, numbers[field]);
  } else if (field == BURNING) {
    lua_pushboolean(L, it->burning);
  } else if (field == MODEL && it->model != -1) {
    lua_pushinteger(L, it->model);
  } else if (field == CAR && it->car) {
    lua_getiuservalue(L, 1, 1);
    push_by_id(L, lua_gettop(L), it->car, NULL);
  } else if (field >= MONEY && it->is_player) {
    lua_pushinteger(L, field == MONEY ? it->money : it->wanted);
  } else {
    lua_pushnil(L);
  }
}

/* One that has gone keeps its kind and handle, and counts as dead, as it does for scripts. */
static int index_entity(lua_State *L) {
  const lua_entity *self = luaL_checkudata(L, 1, ENTITY);
  const char *name = to_text(L, 2);
  for (const luaL_Reg *method = methods; name && method->name; method++)
    if (strcmp(name, method->name) == 0) return lua_pushcfunction(L, method->func), 1;
  if (lua_type(L, 2) == LUA_TNUMBER) return 0;
  int field = name_find(fields, check_text(L, 2, "field of an entity"));
  if (field < 0) {
    const char *names[COUNT(methods) + COUNT(fields)];
    for (size_t i = 0; i < COUNT(methods); i++) names[i] = methods[i].name;
    memcpy((void *)(names + COUNT(methods) - 1), (const void *)fields, sizeof fields);
    raise_no_field(L, "an entity", name, names);
  }
  dodo_entity it;
  dodo_error error;
  bool exists = field > HANDLE && look_up(L, self, &it, &error);
  if (field == KIND)
    lua_pushstring(L, kinds[self->kind]);
  else if (field == HANDLE)
    lua_pushinteger(L, self->handle);
  else if (field == EXISTS || field == DEAD)
    lua_pushboolean(L, field == EXISTS ? exists : !exists || it.dead);
  else if (exists)
    push_live_field(L, &it, field);
  else
    lua_pushnil(L);
  return 1;
}

static int refuse_assignment(lua_State *L) {
  raise_text(L, "an entity's fields are read-only: use place, damage and its other methods, or an "
                "opcode");
}

static int equal(lua_State *L) {
  const lua_entity *a = luaL_testudata(L, 1, ENTITY), *b = luaL_testudata(L, 2, ENTITY);
  lua_pushboolean(L, a && b && a->owner == b->owner && a->id == b->id && a->kind == b->kind &&
                         a->handle == b->handle);
  return 1;
}

static int to_string(lua_State *L) {
  const lua_entity *self = luaL_checkudata(L, 1, ENTITY);
  lua_pushfstring(L, "%s %d", kinds[self->kind], (int)self->handle);
  return 1;
}

/* The game remembers the values that are in use, so that an entity can be a table's key. */
void push_entity(lua_State *L, int game, const dodo_entity *it) {
  static const luaL_Reg events[] = {{"__point", entity_point},         {"__index", index_entity},
                                    {"__newindex", refuse_assignment}, {"__eq", equal},
                                    {"__tostring", to_string},         {0}};
  push_slot(L, game, SLOT_ENTITIES);
  lua_rawgeti(L, -1, it->id);
  const lua_entity *known = lua_touserdata(L, -1);
  if (!known || known->kind != it->kind || known->handle != it->handle) {
    lua_pop(L, 1);
    if (luaL_newmetatable(L, "dodo.Entities")) set_text(L, "__mode", "v");
    lua_setmetatable(L, -2);
    lua_entity *self = lua_newuserdatauv(L, sizeof *self, 1);
    *self = (lua_entity){lua_touserdata(L, game), it->id, it->kind, it->handle};
    if (luaL_newmetatable(L, ENTITY)) luaL_setfuncs(L, events, 0);
    lua_setmetatable(L, -2);
    lua_pushvalue(L, game);
    lua_setiuservalue(L, -2, 1);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, it->id);
  }
  lua_remove(L, -2);
}

/* ---- The game's methods ---- */

static int method_player(lua_State *L) {
  dodo_error error;
  return push_by_id(L, 1, dodo_player(check_game(L, 0)->game, &error), &error);
}

static int method_entity(lua_State *L) {
  const lua_game *self = check_game(L, 2);
  int kind = check_choice(L, 2, kinds, "kind of entity");
  int32_t handle;
  if (!to_int32(L, 3, &handle)) raise_expected(L, 3, "handle", EXPECTED_INT32);
  dodo_error error;
  return push_by_id(L, 1, dodo_find_entity(self->game, (dodo_entity_kind)kind, handle, &error),
                    &error);
}

/* The ids are copied first, since any allocation may run a finalizer that changes the stage. */
static int method_entities(lua_State *L) {
  lua_game *self = check_game(L, 1);
  int kind = lua_isnoneornil(L, 2) ? -1 : check_choice(L, 2, kinds, "kind of entity");
  dodo_error error;
  if (!dodo_player(self->game, &error)) raise_failure(L, self, &error);
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  size_t count = dodo_entities(self->game, ids);
  lua_newtable(L);
  for (size_t i = 0; i < count; i++) {
    dodo_entity it;
    if (!dodo_get_entity(self->game, ids[i], &it, NULL) || (kind >= 0 && kind != (int)it.kind))
      continue;
    push_entity(L, 1, &it);
    list_append(L);
  }
  return 1;
}

static int method_outcome(lua_State *L) {
  static const char *const names[] = {[DODO_PASSED] = "passed", [DODO_FAILED] = "failed"};
  lua_pushstring(L, names[dodo_outcome(check_game(L, 0)->game)]);
  return 1;
}

const luaL_Reg stage_methods[] = {{"player", method_player},
                                  {"entity", method_entity},
                                  {"entities", method_entities},
                                  {"outcome", method_outcome},
                                  {0}};
