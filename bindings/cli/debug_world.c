/* The debugger's reach into the sky, and into Lua. */
#include "bindings/cli/debug.h"
#include "bindings/common/trace.h"
#include "runtime/world/aim.h"

#include <lauxlib.h>
#include <string.h>

extern const dodo_file cli_files[];

enum { BELOW_TARGET = 30 };

static void say_at(buffer *line, dodo_point at, const char *note) {
  buffer_text(line, " at ");
  trace_point(line, at);
  buffer_text(line, note);
  say(line);
}

bool info_planes(debugger *self, char *words, dodo_error *error) {
  (void)words;
  game_world *sky = game_sky(self->game);
  dodo_pose poses[MAX_AIRCRAFT];
  size_t count;
  bool ok = world_all_aircraft(sky, poses, &count, error);
  if (!ok) { /* a broken ambient file need not hide the mission Dodos */
    dodo_error absent;
    count = world_aircraft(sky, DODO_DRUG_RUN, 1, poses, &absent);
    count += world_aircraft(sky, DODO_DROP_OFF, 1, poses + count, &absent);
  }
  if (game_options(self->game)->game == DODO_GTA3)
    printf("drug_run is %s, drop_off is %s\n", flight_state_names[world_flight(sky, DODO_DRUG_RUN)],
           flight_state_names[world_flight(sky, DODO_DROP_OFF)]);
  for (const dodo_pose *pose = poses; pose < poses + count; pose++) {
    buffer line = {0};
    trace_aircraft(&line, pose->kind, pose->index);
    say_at(&line, pose->position, pose->hit ? ", hit" : "");
  }
  dodo_point rockets[MAX_ROCKETS];
  count = world_rockets(sky, rockets);
  for (size_t i = 0; i < count; i++) {
    buffer line = {0};
    buffer_text(&line, "rocket");
    say_at(&line, rockets[i], "");
  }
  return ok;
}

/* With no words, the mission Dodo that is flying. */
static bool find_target(debugger *self, char *words, dodo_pose *target, dodo_error *error) {
  int kind = dodo_flight(self->game, DODO_DRUG_RUN) == DODO_FLYING ? DODO_DRUG_RUN : DODO_DROP_OFF;
  if (!*words && dodo_flight(self->game, kind) != DODO_FLYING)
    return FAIL(error, DODO_ABSENT,
                "no mission Dodo is flying; name a target, as in: fire at dodo 1");
  int64_t index = 1;
  if (*words && !name_choose(kind_names, take_word(&words), "aircraft", &kind, error)) return false;
  if (*words && !parse_whole(words, 1, MAX_AIRCRAFT, &index, error)) return false;
  return dodo_aircraft(self->game, kind, (int)index, target, error);
}

static bool fire_at_point(debugger *self, dodo_point from, const char *typed, dodo_error *error) {
  dodo_point at;
  return parse_point(typed, &at, error) &&
         dodo_fire_rocket(self->game, from,
                          (dodo_point){at.x - from.x, at.y - from.y, at.z - from.z}, error);
}

bool do_fire(debugger *self, char *words, dodo_error *error) {
  if (strncmp(words, "from ", 5) == 0) take_word(&words);
  bool has_spot = *words && strchr("+-.0123456789", *words);
  dodo_point from, direction;
  if (has_spot && !parse_point(take_word(&words), &from, error)) return false;
  if (strncmp(words, "at ", 3) == 0) take_word(&words);
  if (strchr(words, ',')) {
    if (has_spot) return fire_at_point(self, from, words, error);
    return FAIL(error, DODO_MISUSE, "say where from too, as in: fire 0,0,10 at 0,50,40");
  }
  dodo_pose target;
  if (!find_target(self, words, &target, error)) return false;
  dodo_point at = target.position;
  if (!has_spot) from = (dodo_point){at.x, at.y, at.z - BELOW_TARGET};
  int64_t ms;
  return aim_at(game_sky(self->game), target.kind, target.index, from, &direction, &ms, error) &&
         dodo_fire_rocket(self->game, from, direction, error);
}

static void abandon(lua_State *L, lua_Debug *where) {
  (void)where;
  if (take_interrupt()) luaL_error(L, "interrupted");
}

/* On a Lua thread of its own: the prompt may be inside a hook, where no other hook is called. */
static int evaluate(lua_State *L) {
  const dodo_file *file = cli_files;
  while (strcmp(file->name, "evaluate.lua") != 0) file++;
  lua_State *apart = lua_newthread(L);
  if (luaL_loadbufferx(L, file->bytes, file->size, "=dodo debug", "t") != LUA_OK)
    return lua_error(L);
  lua_pushstring(L, lua_touserdata(L, 2));
  host_push_game(L, lua_touserdata(L, 1));
  lua_xmove(L, apart, 3);
  await_interrupt(apart, abandon);
  int status = lua_pcall(apart, 2, 1, 0);
  await_interrupt(NULL, NULL);
  lua_xmove(apart, L, 1);
  if (status != LUA_OK) return lua_error(L);
  size_t size;
  const char *text = luaL_checklstring(L, -1, &size);
  print_text(stdout, text, size);
  return 0;
}

bool do_lua(debugger *self, char *words, dodo_error *error) {
  lua_State *L = self->observer.L;
  if (!lua_checkstack(L, LUA_MINSTACK)) return FAIL_MEMORY(error);
  lua_pushcfunction(L, evaluate);
  lua_pushlightuserdata(L, self->game);
  lua_pushlightuserdata(L, words);
  if (lua_pcall(L, 2, 0, 0) == LUA_OK) return true;
  error_set(error, DODO_MISUSE, "%s",
            lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "the error is not a string");
  lua_pop(L, 1);
  return false;
}
