/* The Lua module under a host, and with a Lua state that runs out of memory. */
#include "bindings/lua/host.h"
#include "tests/c/suite.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>

typedef struct {
  mission_host host;
  int opened, closed, passed, failed;
  long allocations_left; /* negative for no limit */
} tally;

static bool count_opened(mission_host *host, dodo_game *game, const char *name, dodo_error *error) {
  (void)game;
  if (name && strcmp(name, "refused") == 0) return FAIL(error, DODO_MISUSE, "no room");
  ((tally *)host)->opened++;
  return true;
}

static void count_closed(mission_host *host, dodo_game *game) {
  (void)game;
  ((tally *)host)->closed++;
}

static void count_finished(mission_host *host, const mission_result *result) {
  tally *seen = (tally *)host;
  ++*(result->failure ? &seen->failed : &seen->passed);
}

static void *allocate(void *user, void *block, size_t old_size, size_t size) {
  tally *seen = user;
  if (size == 0) {
    free(block);
    return NULL;
  }
  bool grows = !block || size > old_size;
  if (grows && seen->allocations_left == 0) return NULL;
  seen->allocations_left -= grows;
  return realloc(block, size);
}

/* Whether the source ran to its end, when only so many allocations succeed once it starts. */
static bool run(tally *seen, const char *source, long allocations) {
  *seen = (tally){.host = {.defaults = default_settings(),
                           .finished = count_finished,
                           .opened = count_opened,
                           .closing = count_closed},
                  .allocations_left = -1};
  lua_State *L = lua_newstate(allocate, seen);
  luaL_openlibs(L);
  host_install(L, &seen->host);
  ck_assert_int_eq(luaL_loadstring(L, source), LUA_OK);
  seen->allocations_left = allocations;
  bool ok = lua_pcall(L, 0, 0, 0) == LUA_OK;
  lua_close(L);
  ck_assert_int_eq(seen->closed, seen->opened);
  return ok;
}

START_TEST(the_host_hears_of_each_test_and_game) {
  tally seen;
  ck_assert(run(&seen,
                "local dodo = require 'dodo'\n"
                "dodo.mission('outer', function() dodo.mission('inner', type) end)\n"
                "dodo.mission('fails', error)\n"
                "dodo.mission('refused', type)\n"
                "kept = dodo.new()",
                -1));
  ck_assert_int_eq(seen.passed, 1);
  ck_assert_int_eq(seen.failed, 2);
  ck_assert_int_eq(seen.opened, 4);
}
END_TEST

START_TEST(every_lua_allocation_can_fail) {
  static const char source[] =
      "local dodo = require 'dodo'\n"
      "dodo.read_path 'scripts/data/vc/paths/flight3.dat'\n"
      "dodo.read_weapons 'tests/conformance/checks/firing-rate/weapon.dat'\n"
      "dodo.mission('a', {data = {'scripts', '@sample'}, ground = math.min}, function(game)\n"
      "  game:on('opcode', type) game:on('spawn', type) game:define('shake_cam', type)\n"
      "  game:load {source = 'SHAKE_CAM 1\\nSTART_DRUG_RUN\\nWAIT 9999'}\n"
      "  game:start(function() game:wait(0) game.op.print_help 'A' end)\n"
      "  game:wait(100) game:threads() game:aircraft() game:weapon(2)\n"
      "  game:firing_windows('drug_run', {1900, 900, 100})\n"
      "end)\n"
      "dodo.mission('b', function(game) game:start(game.op.sqrt) game:step() end)";
  tally seen;
  long allocations = 0;
  ck_assert(run(&seen, source, -1) && seen.passed);
  while (!run(&seen, source, allocations) || !seen.passed) allocations++;
  ck_assert_int_eq(seen.failed, 1);
  ck_assert_int_gt(allocations, 100);
}
END_TEST

SUITE(the_host_hears_of_each_test_and_game, every_lua_allocation_can_fail)
