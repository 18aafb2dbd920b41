/* The stage: game:player() and the other entities, with their fields and moves. */
#include "bindings/lua/game.h"

/* An entity in Lua holds only its id, and looks up every field afresh. Its one user value is its
 * game. */
typedef struct {
  lua_game *owner;
  dodo_entity_id id;
  dodo_entity_kind kind;
  int32_t handle;
  uint32_t timeline;
} lua_entity;

static const char *const kinds[] = {"char", "car", "object", "pickup", "blip", NULL};

/* After a restore its id may have gone to another entity. */
static bool look_up(lua_State *L, const lua_entity *self, dodo_entity *it, dodo_error *error) {
  check_open(L, self->owner);
  if (!dodo_get_entity(self->owner->game, self->id, it, error)) return false;
  return it->timeline == self->timeline ||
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

/* An entity that has gone gives its stale handle, as a script's variable would. */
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

/* The game is at `game`. An id of 0 is a failure. */
static int push_by_id(lua_State *L, int game, dodo_entity_id id) {
  const lua_game *owner = lua_touserdata(L, game);
  dodo_entity it;
  if (dodo_get_entity(owner->game, id, &it, NULL))
    push_entity(L, game, &it);
  else
    lua_pushnil(L); /* a listener has removed it already */
  return id ? 1 : FAILED_OR_ABSENT;
}

/* ---- Moves ---- */

/* The last three take time. */
enum { PLACE, ENTER, LEAVE, DAMAGE, KILL, ARREST, ARM, TAKE_CAR, SUMMON, SHOOT, GO_TO, ATTACK };

// clang-format off
static const struct {
  const char *name;
  int arguments;
  const char *player_only; /* ends the sentence "only the player can", or is NULL */
} moves[] = {
    {"place", 1}, {"enter", 1}, {"leave", 0}, {"damage", 1}, {"kill", 0},
    {"arrest", 0, "be arrested"}, {"arm", 2, "bring a weapon"}, {"take_car", 1, "take a car"},
    {"summon", 1, "summon somebody"}, {"shoot", 1}, {"go_to", 2}, {"attack", 1}};
// clang-format on

/* The stack of a move. Its state is there too, so that it outlasts a yield. */
enum { GAME = 1, SELF, FIRST, SECOND, STATE };

typedef struct {
  dodo_target target;
  double speed;
  bool waiting;
} move_state;

/* For a target that is no entity. An aircraft is what game:aircraft gives: a point with a kind and
 * an index. */
static void read_target(lua_State *L, int move, dodo_target *target) {
  if (move == ATTACK) raise_expected(L, FIRST, "target", "a char or a car");
  if (move == ENTER)
    raise_expected(L, FIRST, "car", "an entity, such as game:entity(\"car\", handle)");
  if (!lua_istable(L, FIRST))
    raise_expected(L, FIRST, "target", "an entity, an aircraft or a point");
  if (push_field(L, FIRST, "kind") && push_field(L, FIRST, "index")) {
    target->aircraft = check_kind(L, -2);
    target->index = (int)check_integer(L, -1, 1, INT32_MAX, "index");
    budget_charge(L, COST_AIM);
  } else {
    target->at = check_point(L, FIRST, "target");
  }
}

static bool arm(lua_State *L, lua_game *owner, dodo_error *error) {
  int weapon = check_named(L, FIRST, owner, DODO_OPERAND_WEAPON);
  int64_t rounds = lua_isnil(L, SECOND) ? -1 : check_integer(L, SECOND, 0, INT32_MAX, "rounds");
  return dodo_arm(owner->game, weapon, (int32_t)rounds, error);
}

/* Gives 0 on failure. The two moves that make an entity give its id. */
static dodo_entity_id try_move(lua_State *L, const lua_entity *self, int move, move_state *it,
                               dodo_error *error) {
  dodo_game *game = self->owner->game;
  bool has_model = move == SUMMON || (move == TAKE_CAR && !lua_isnil(L, FIRST));
  int32_t model = has_model ? check_named(L, FIRST, self->owner, DODO_OPERAND_MODEL) : -1;
  switch (move) {
  case PLACE: return dodo_place_entity(game, self->id, it->target.at, error);
  case ENTER: return dodo_enter(game, self->id, it->target.entity, error);
  case LEAVE: return dodo_leave(game, self->id, error);
  case DAMAGE: return dodo_damage(game, self->id, check_number(L, FIRST, "damage"), error);
  case KILL: return dodo_kill(game, self->id, error);
  case ARREST: return dodo_arrest(game, error);
  case ARM: return arm(L, self->owner, error);
  case TAKE_CAR: return dodo_take_car(game, model, error);
  case SUMMON: return dodo_summon(game, model, error);
  case SHOOT: return dodo_shoot(game, self->id, it->target, &it->waiting, error);
  case GO_TO: return dodo_go_to(game, self->id, it->target.at, it->speed, &it->waiting, error);
  default: return dodo_attack(game, self->id, it->target.entity, &it->waiting, error);
  }
}

static int carry_on(lua_State *L, UNUSED int status, lua_KContext move) {
  const lua_entity *self = lua_touserdata(L, SELF);
  lua_game *owner = self->owner;
  lua_settop(L, STATE);
  move_state *it = lua_touserdata(L, STATE);
  for (;; step_frame(L, owner)) {
    check_open(L, owner);
    dodo_error error;
    dodo_entity_id done = try_move(L, self, (int)move, it, &error);
    if (!done) return absent_or_raise(L, owner, &error);
    if (move == TAKE_CAR || move == SUMMON) return push_by_id(L, GAME, done);
    if (!it->waiting) break;
    if (must_yield(L, owner)) return yield_thread(L, 0, move, carry_on);
  }
  if (owner->golden) golden_note_entity(owner->golden, owner->game, self->id);
  lua_pushboolean(L, true);
  return 1;
}

/* Every method of an entity. Its upvalue says which. */
static int make_move(lua_State *L) {
  int move = (int)lua_tointeger(L, lua_upvalueindex(1));
  const lua_entity *self = luaL_testudata(L, 1, ENTITY);
  if (!self) raise_text(L, "expected an entity: call its methods with a colon, as in car:kill()");
  check_count(L, 2, moves[move].arguments);
  lua_getiuservalue(L, 1, 1);
  lua_insert(L, GAME);
  lua_settop(L, SECOND);
  if (!check_existing(L, self).is_player && moves[move].player_only)
    raise_text(L, "only the player can %s", moves[move].player_only);
  move_state *it = lua_newuserdatauv(L, sizeof *it, 0);
  *it = (move_state){0};
  const lua_entity *other = luaL_testudata(L, FIRST, ENTITY);
  bool has_target = move == ENTER || move == SHOOT || move == ATTACK;
  if (has_target && other) {
    if (other->owner != self->owner) raise_text(L, "that entity belongs to another game");
    dodo_error error;
    if (move != ENTER && !look_up(L, other, &(dodo_entity){0}, &error))
      return absent_or_raise(L, self->owner, &error);
    it->target.entity = check_existing(L, other).id;
  }
  if (has_target && !other) read_target(L, move, &it->target);
  if (move == PLACE || move == GO_TO) it->target.at = check_point(L, FIRST, "point");
  if (move == GO_TO && !lua_isnil(L, SECOND) && (it->speed = check_number(L, SECOND, "speed")) <= 0)
    raise_expected(L, SECOND, "speed", "a number of units a second, above 0");
  if (move >= GO_TO) must_yield(L, self->owner);
  return carry_on(L, LUA_OK, move);
}

/* ---- Fields ---- */

enum { KIND, HANDLE, EXISTS, DEAD, MODEL, X, Y, Z, HEADING, HEALTH, ARMOUR, BURNING, CAR, MONEY };

static const char *const fields[] = {"kind", "handle", "exists",  "dead",   "model",  "x",
                                     "y",    "z",      "heading", "health", "armour", "burning",
                                     "car",  "money",  "wanted",  NULL};

/* An entity that has gone keeps its kind and handle, and counts as dead, as it does for scripts. */
static int push_entity_field(lua_State *L, const lua_entity *self, int field) {
  dodo_entity it = {0};
  dodo_error error;
  bool exists = field > HANDLE && look_up(L, self, &it, &error);
  const double numbers[] = {[X] = it.position.x,    [Y] = it.position.y,  [Z] = it.position.z,
                            [HEADING] = it.heading, [HEALTH] = it.health, [ARMOUR] = it.armour};
  if (field == CAR) lua_getiuservalue(L, 1, 1);
  if (field == KIND)
    lua_pushstring(L, kinds[self->kind]);
  else if (field == HANDLE)
    lua_pushinteger(L, self->handle);
  else if (field == EXISTS || field == DEAD)
    lua_pushboolean(L, field == EXISTS ? exists : !exists || it.dead);
  else if (exists && field >= X && field <= ARMOUR)
    lua_pushnumber(L, numbers[field]);
  else if (exists && field == BURNING)
    lua_pushboolean(L, it.burning);
  else if (exists && field == MODEL && it.model != -1)
    lua_pushinteger(L, it.model);
  else if (exists && field == CAR && it.car)
    push_by_id(L, lua_gettop(L), it.car);
  else if (exists && field >= MONEY && it.is_player)
    lua_pushinteger(L, field == MONEY ? it.money : it.wanted);
  else
    return 0;
  return 1;
}

static int index_entity(lua_State *L) {
  const lua_entity *self = luaL_checkudata(L, 1, ENTITY);
  if (lua_type(L, 2) == LUA_TNUMBER) return 0;
  const char *name = check_text(L, 2, "field of an entity"), *names[COUNT(moves) + COUNT(fields)];
  for (size_t i = 0; i < COUNT(moves); i++) names[i] = moves[i].name;
  memcpy((void *)(names + COUNT(moves)), (const void *)fields, sizeof fields);
  int found = name_find(names, name), field = found - (int)COUNT(moves);
  if (found < 0) raise_no_field(L, "an entity", name, names);
  if (field >= 0) return push_entity_field(L, self, field);
  lua_pushinteger(L, found);
  lua_pushcclosure(L, make_move, 1);
  return 1;
}

static int refuse_assignment(lua_State *L) {
  raise_text(L, "an entity's fields are read-only: use place, damage and its other methods, or an "
                "opcode");
}

static int to_string(lua_State *L) {
  const lua_entity *self = luaL_checkudata(L, 1, ENTITY);
  dodo_entity it;
  dodo_error error;
  if (self->owner->game && !self->owner->in_ground && look_up(L, self, &it, &error))
    lua_pushstring(L, dodo_entity_name(&it).text);
  else
    lua_pushfstring(L, "%s %d", kinds[self->kind], (int)self->handle);
  return 1;
}

/* The game remembers the values that are in use, so that an entity is equal to itself and can be a
 * table's key. */
void push_entity(lua_State *L, int game, const dodo_entity *it) {
  static const luaL_Reg events[] = {{"__point", entity_point},
                                    {"__index", index_entity},
                                    {"__newindex", refuse_assignment},
                                    {"__tostring", to_string},
                                    {0}};
  push_slot(L, game, SLOT_ENTITIES);
  lua_Integer key = (lua_Integer)((uint64_t)it->timeline << 32 ^ (uint64_t)it->id);
  if (lua_rawgeti(L, -1, key) == LUA_TNIL) {
    lua_pop(L, 1);
    make_weak(L);
    lua_entity *self = push_object(L, sizeof *self, 1, ENTITY, events);
    *self = (lua_entity){lua_touserdata(L, game), it->id, it->kind, it->handle, it->timeline};
    lua_pushvalue(L, game);
    lua_setiuservalue(L, -2, 1);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, key);
  }
  lua_remove(L, -2);
}

/* ---- The game's methods ---- */

static int method_player(lua_State *L, method_call *call) {
  return push_by_id(L, 1, dodo_player(call->game, &call->error));
}

static int method_entity(lua_State *L, method_call *call) {
  const char *variable = lua_gettop(L) < 3 ? check_text(L, 2, "name of a variable") : NULL;
  if (variable) return push_by_id(L, 1, dodo_find_named_entity(call->game, variable, &call->error));
  dodo_entity_kind kind = check_choice(L, 2, kinds, "kind of entity");
  int32_t handle;
  if (!to_int32(L, 3, &handle)) raise_expected(L, 3, "handle", EXPECTED_INT32);
  return push_by_id(L, 1, dodo_find_entity(call->game, kind, handle, &call->error));
}

/* The ids are copied first, since any allocation may run a finalizer that changes the stage. */
static int method_entities(lua_State *L, method_call *call) {
  int kind = lua_isnoneornil(L, 2) ? -1 : check_choice(L, 2, kinds, "kind of entity");
  if (!dodo_player(call->game, &call->error)) return FAILED;
  dodo_entity_id ids[DODO_MAX_ENTITIES];
  size_t count = dodo_entities(call->game, ids);
  lua_newtable(L);
  for (size_t i = 0; i < count; i++) {
    dodo_entity it;
    if (!dodo_get_entity(call->game, ids[i], &it, NULL) || (kind >= 0 && kind != (int)it.kind))
      continue;
    push_entity(L, 1, &it);
    list_append(L);
  }
  return 1;
}

static int method_outcome(lua_State *L, method_call *call) {
  static const char *const names[] = {[DODO_PASSED] = "passed", [DODO_FAILED] = "failed"};
  lua_pushstring(L, names[dodo_outcome(call->game)]);
  return 1;
}

const game_method stage_methods[] = {
    METHOD(player, 0), METHOD(entity, 2), METHOD(entities, 1), METHOD(outcome, 0), {0}};
