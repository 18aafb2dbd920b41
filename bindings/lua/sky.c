/* Aircraft, rockets and the player. */
#include "bindings/lua/game.h"

/* One of the kinds from `first` on, or the name of its path file. The game is at index 1. */
static dodo_kind check_kind_from(lua_State *L, int at, dodo_kind first, const char *what) {
  const char *names[DODO_DROP_OFF + 2] = {0};
  for (int kind = first; kind <= DODO_DROP_OFF; kind++) names[kind - first] = dodo_kind_name(kind);
  dodo_kind kind = (dodo_kind)(first + check_choice(L, at, names, what));
  const lua_game *self = lua_touserdata(L, 1);
  bool is_vice_city = dodo_game_options(self->game).game == DODO_VC;
  bool is_flight3 = kind == DODO_DRUG_RUN && strchr(lua_tostring(L, at), '3');
  return is_vice_city && is_flight3 && first <= DODO_MAVERICK ? DODO_MAVERICK : kind;
}

dodo_kind check_kind(lua_State *L, int at) {
  return check_kind_from(L, at, DODO_AIRTRAIN, "kind of aircraft");
}

static dodo_kind check_mission_kind(lua_State *L, int at) {
  return check_kind_from(L, at, DODO_DRUG_RUN, "flight");
}

static int check_index(lua_State *L, int at) {
  return lua_isnoneornil(L, at) ? 1 : (int)check_integer(L, at, 1, INT32_MAX, "index");
}

static int method_flight(lua_State *L, method_call *call) {
  lua_pushstring(L, dodo_flight_name(dodo_flight(call->game, check_mission_kind(L, 2))));
  return 1;
}

static void push_pose(lua_State *L, const dodo_pose *pose) {
  static const record_kind record = {"an aircraft", 7};
  push_record(L, &record);
  set_text(L, "kind", dodo_kind_name(pose->kind));
  set_integer(L, "index", pose->index);
  set_coordinates(L, pose->position);
  set_point(L, "forward", pose->forward);
  set_boolean(L, "hit", pose->hit);
}

static int push_all_aircraft(lua_State *L, method_call *call) {
  dodo_pose poses[DODO_MAX_AIRCRAFT];
  size_t count;
  if (!dodo_all_aircraft(call->game, poses, &count, &call->error)) return FAILED;
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    push_pose(L, &poses[i]);
    list_append(L);
  }
  return 1;
}

static int method_aircraft(lua_State *L, method_call *call) {
  if (lua_isnoneornil(L, 2) && lua_isnoneornil(L, 3)) return push_all_aircraft(L, call);
  dodo_kind kind = check_kind(L, 2);
  dodo_pose pose;
  if (!dodo_aircraft(call->game, kind, check_index(L, 3), &pose, &call->error))
    return FAILED_OR_ABSENT;
  push_pose(L, &pose);
  return 1;
}

static int method_route(lua_State *L, method_call *call) {
  static const record_kind record = {"a route", 3};
  const dodo_route *route = dodo_game_route(call->game, check_kind(L, 2), &call->error);
  if (!route) return FAILED_OR_ABSENT;
  push_record(L, &record);
  set_number(L, "length", route->length);
  set_integer(L, "period", route->fleet->period);
  set_boolean(L, "closed", route->fleet->closed);
  for (size_t i = 0; i < route->count; i++) {
    push_point(L, route->points[i]);
    set_number(L, "distance", route->distances[i]);
    list_append(L);
  }
  return 1;
}

static int method_fire_rocket(lua_State *L, method_call *call) {
  static const char *const keys[] = {"from", "at", "direction", NULL};
  check_keys(L, 2, keys, "rocket");
  push_field(L, 2, "from");
  dodo_point from = check_point(L, -1, "'from'");
  bool has_target = push_field(L, 2, "at");
  bool has_direction = push_field(L, 2, "direction");
  if (!has_target && !has_direction && *call->object->instance->why_nil)
    raise_expected(L, -1, "rocket", "either 'at' or 'direction'");
  if (has_target == has_direction)
    raise_text(L, "bad rocket: expected either 'at' or 'direction', got %s",
               has_target ? "both" : "neither");
  dodo_point to = has_target ? check_point(L, -2, "'at'") : check_point(L, -1, "'direction'");
  if (has_target) to = point_minus(to, from);
  if (has_target && to.x == 0 && to.y == 0 && to.z == 0)
    raise_text(L, "bad rocket: 'at' is the same point as 'from', so its direction is zero");
  if (!dodo_fire_rocket(call->game, from, to, &call->error)) return FAILED_OR_ABSENT;
  lua_pushboolean(L, true);
  return 1;
}

static int method_rockets(lua_State *L, method_call *call) {
  dodo_point positions[DODO_MAX_ROCKETS];
  size_t count = dodo_rockets(call->game, positions);
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    push_point(L, positions[i]);
    list_append(L);
  }
  return 1;
}

static int method_aim(lua_State *L, method_call *call) {
  dodo_kind kind = check_kind(L, 2);
  dodo_point from = check_point(L, 3, "'from'"), direction;
  int64_t ms;
  budget_charge(L, COST_AIM);
  if (!dodo_aim(call->game, kind, check_index(L, 4), from, &direction, &ms, &call->error))
    return FAILED_OR_ABSENT;
  push_point(L, direction);
  lua_pushinteger(L, ms);
  return 2;
}

static void release_windows(void *memory) {
  dodo_free(*(dodo_window **)memory);
}

static int method_firing_windows(lua_State *L, method_call *call) {
  static const record_kind record = {"a firing window", 2};
  dodo_kind kind = check_mission_kind(L, 2);
  dodo_point from = check_point(L, 3, "'from'");
  dodo_window **windows = push_guard(L, sizeof(dodo_window *), release_windows);
  size_t count;
  budget_charge(L, COST_WINDOWS);
  if (!dodo_firing_windows(call->game, kind, from, windows, &count, &call->error)) return FAILED;
  lua_newtable(L);
  for (size_t i = 0; i < count; i++) {
    push_record(L, &record);
    set_integer(L, "first", (*windows)[i].first);
    set_integer(L, "last", (*windows)[i].last);
    list_append(L);
  }
  return 1;
}

static int method_set_player_flying(lua_State *L, method_call *call) {
  bool flying = check_boolean(L, 2, "'flying'");
  return dodo_set_player_flying(call->game, flying, &call->error) ? 0 : FAILED;
}

static int method_kill_player(UNUSED lua_State *L, method_call *call) {
  return dodo_kill_player(call->game, &call->error) ? 0 : FAILED;
}

const game_method sky_methods[] = {METHOD(flight, 1),         METHOD(aircraft, 2),
                                   METHOD(route, 1),          METHOD(fire_rocket, 1),
                                   METHOD(rockets, 0),        METHOD(aim, 3),
                                   METHOD(firing_windows, 2), METHOD(set_player_flying, 1),
                                   METHOD(kill_player, 0),    {0}};
