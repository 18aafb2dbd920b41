#include "bindings/runner/playback.h"
#include "bindings/lua/raise.h"
#include "bindings/report/output.h"
#include "bindings/report/trace.h"

#include <inttypes.h>

enum { GAME = 1 }; /* its place on the stack */

bool playback_is_bytecode(const char *path) {
  return name_ends_with(path, ".scm") || name_ends_with(path, ".cs") ||
         name_ends_with(path, ".sasm");
}

static void apply_world(lua_State *L, const char *path, program_arguments arguments, int *status) {
  lua_file_run(L, path, arguments, status);
  if (!lua_isfunction(L, -1)) {
    *status = EXIT_USAGE;
    raise_text(L, "%s: a --with file must return a function, as in 'return function(game) ... end'",
               path);
  }
  lua_pushvalue(L, GAME);
  lua_call(L, 1, 0);
}

static int count_threads(const dodo_game *game, bool missions_only) {
  int count = 0;
  for (script_thread *thread = thread_next(game, NULL); thread; thread = thread_next(game, thread))
    count += !missions_only || thread->loaded;
  return count;
}

/* Through the game's own method, so that Lua handlers and threads run as they do in a mission. */
static void join(lua_State *L, const dodo_game *game, int64_t ms, int *status) {
  lua_getfield(L, GAME, "join");
  lua_pushvalue(L, GAME);
  lua_pushinteger(L, ms);
  if (lua_pcall(L, 2, 0, 0) == LUA_OK) return;
  const dodo_error *fault = game_fault(game);
  if (fault && (fault->status == DODO_NO_FILE || fault->status == DODO_BAD_DATA))
    *status = EXIT_USAGE;
  raise_value(L);
}

/* The time up to which the frames are complete. */
static int64_t elapsed(const dodo_game *game) {
  return dodo_time(game) - game_options(game)->frame_ms;
}

static void print_ending(lua_State *L, const dodo_game *game, const playback *plan) {
  bool one_mission = plan->mission >= 0, ended = !count_threads(game, one_mission);
  int left = count_threads(game, false);
  buffer *line = push_buffer(L);
  trace_time(line, elapsed(game));
  if (!ended)
    buffer_printf(line, "stopped with %d thread%s still running", left, left == 1 ? "" : "s");
  else if (one_mission)
    buffer_printf(line, "mission %" PRId64 " ended", plan->mission);
  else
    buffer_text(line, "all threads ended");
  puts(replace_buffer(L));
  static const char endless[] = "the script has not ended after " TEXT_OF(
      DEFAULT_PLAYBACK_HOURS) "h of game time; --for sets how long it runs";
  if (!ended && !plan->duration) report_warning("dodo", endless);
}

void playback_run(lua_State *L, const playback *plan, const char *path, program_arguments arguments,
                  int *status) {
  dodo_error error;
  *status = EXIT_USAGE;
  lua_settop(L, 0);
  dodo_game *game = host_new_game(L);
  lua_toclose(L, GAME);
  if (!dodo_load(game, path, (int)plan->mission, &error)) raise_text(L, "%s", error.message);
  *status = EXIT_FAILED;
  if (plan->with) apply_world(L, plan->with, arguments, status);
  lua_getfield(L, GAME, "frame"); /* raises if that has closed the game */

  bool one_mission = plan->mission >= 0;
  int64_t end = plan->duration ? plan->duration : (int64_t)DEFAULT_PLAYBACK_HOURS * HOUR_MS;
  while (elapsed(game) < end && count_threads(game, one_mission))
    join(L, game, one_mission ? 1 : end - elapsed(game), status);
  if (game_fault(game)) raise_text(L, "%s", game_fault(game)->message); /* the world caught it */
  print_ending(L, game, plan);
}
