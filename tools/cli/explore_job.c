#include "tools/cli/explore_job.h"
#include "bindings/lua/game.h"
#include "bindings/lua/raise.h"
#include "tools/runner/bytecode_file.h"

#include <lualib.h>

typedef struct {
  const explore_job *job;
  mission_host host;
} lua_job;

static bool load(const explore_job *job, dodo_game *game, dodo_error *error) {
  return coverage_attach(job->covered, game, error) &&
         explore_load(job->plan, game, job->report->mission, error);
}

static bool play(const explore_job *job, dodo_game *game, dodo_error *error) {
  bool ok = explore_mission(job->plan, game, job->report, error);
  coverage_detach(job->covered, game);
  return ok;
}

static int play_in_lua(lua_State *L) {
  lua_job *self = lua_touserdata(L, 1);
  const explore_job *job = self->job;
  dodo_error error;
  luaL_openlibs(L);
  host_install(L, &self->host);
  host_limit_lua(L);
  dodo_game *game = host_new_game(L);
  lua_game *object = lua_touserdata(L, -1);
  if (!load(job, game, &error)) raise_error(L, &error);
  bytecode_run_with(L, job->with, (program_arguments){0}, &(int){0});
  check_open(L, object);
  object->callbacks++; /* so that a handler cannot close the game */
  bool ok = play(job, game, &error);
  object->callbacks--;
  if (!ok || object->raised) raise_failure(L, object, &error);
  return 0;
}

bool explore_job_run(const explore_job *job, dodo_error *error) {
  if (!job->with) {
    dodo_game *game = settings_new_game(job->chosen, error);
    bool ok = game && load(job, game, error) && play(job, game, error);
    dodo_close(game);
    return ok;
  }
  lua_State *L = luaL_newstate();
  if (!L) return FAIL_MEMORY(error);
  lua_job self = {job, {.defaults = *job->chosen}};
  lua_pushcfunction(L, play_in_lua);
  lua_pushlightuserdata(L, &self);
  bool ok = lua_pcall(L, 1, 0, 0) == LUA_OK ||
            FAIL(error, DODO_MISUSE, "%s",
                 lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1)
                                                : "the --with file raised an error");
  lua_close(L);
  return ok;
}
