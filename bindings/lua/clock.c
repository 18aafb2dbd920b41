/* Letting time pass, and going back in it. */
#include "bindings/lua/game.h"

/* A long step is cut into stretches, so that Ctrl-C is noticed between two of them. */
enum { BUSY_STRETCH = 1 << 14, QUIET_STRETCH = 1 << 20 };

/* About 30 years. */
static const int64_t max_wait_ms = 1000000000000;

/* The stand-alone interpreter answers Ctrl-C with a hook that raises at the next call. */
static void allow_interrupt(lua_State *L) {
  lua_pushcfunction(L, lua_gettop); /* any function that does nothing will serve */
  lua_call(L, 0, 0);
}

size_t count_threads(const dodo_game *game) {
  dodo_thread_id ids[DODO_MAX_THREADS];
  return dodo_threads(game, ids);
}

static void pass_frames(lua_State *L, lua_game *self, int64_t frames, bool joining) {
  dodo_error error;
  for (;;) {
    int64_t stretch = frames;
    if (stretch > BUSY_STRETCH && count_threads(self->game)) stretch = BUSY_STRETCH;
    if (stretch > QUIET_STRETCH) stretch = QUIET_STRETCH;
    if (!(joining ? dodo_join : dodo_step)(self->game, stretch, &error))
      raise_failure(L, self, &error);
    note_time(self);
    frames -= stretch;
    if (frames == 0 || (joining && !count_threads(self->game))) return;
    allow_interrupt(L);
    check_open(L, self);
  }
}

void step_frame(lua_State *L, lua_game *self) {
  pass_frames(L, self, 1, false);
  allow_interrupt(L);
}

static int64_t check_ms(lua_State *L, int at, int64_t most, const char *what) {
  double ms = lua_tonumber(L, at);
  if (lua_type(L, at) != LUA_TNUMBER || !(ms >= 0))
    raise_expected(L, at, what, "a number of milliseconds, 0 or more");
  return ms < (double)most ? (int64_t)ceil(ms) : most;
}

void pass_time(lua_State *L, lua_game *self, int64_t ms, bool joining) {
  pass_frames(L, self, (ms + self->frame_ms - 1) / self->frame_ms, joining);
}

bool must_yield(lua_State *L, const lua_game *self) {
  if (self->running == L) return true;
  if (self->running && L != self->instance->main)
    raise_text(L, "cannot wait in a coroutine inside a thread: wait in the thread's own function, "
                  "or make the coroutine a thread with game:start");
  check_idle(L, self, "wait for");
  return false;
}

static int method_step(lua_State *L, method_call *call) {
  int64_t frames =
      lua_isnoneornil(L, 2) ? 1 : check_integer(L, 2, 0, max_wait_ms, "number of frames");
  pass_frames(L, call->object, frames, false);
  return 0;
}

static int method_wait(lua_State *L, method_call *call) {
  bool yields = must_yield(L, call->object);
  int64_t most = yields ? INT32_MAX : max_wait_ms;
  int64_t ms = check_ms(L, 2, most + 1, "time to wait");
  if (ms > most)
    raise_text(L, "bad time to wait: expected at most %lld milliseconds", (long long)most);
  if (yields) return yield_thread(L, (int32_t)ms, 0, NULL);
  pass_time(L, call->object, ms ? ms : 1, false);
  return 0;
}

/* A wait with no timeout never gives false, and never hangs either. */
static int64_t check_timeout(lua_State *L, int at) {
  return lua_isnoneornil(L, at) ? DEFAULT_TIMEOUT_MS : check_ms(L, at, max_wait_ms, "timeout_ms");
}

static int push_outcome(lua_State *L, int timeout, bool met) {
  if (!met && lua_isnil(L, timeout))
    raise_text(L, "still waiting after %d hours of game time; to wait longer, give a timeout_ms",
               DEFAULT_TIMEOUT_HOURS);
  lua_pushboolean(L, met);
  return 1;
}

/* The stack of wait_until. The condition's answer follows, if `answered`. */
enum { CONDITION = 2, TIMEOUT, DEADLINE };

static int poll(lua_State *L, UNUSED int status, lua_KContext answered) {
  lua_game *self = lua_touserdata(L, 1);
  for (;; answered = false) {
    if (!answered) {
      lua_settop(L, DEADLINE);
      lua_pushvalue(L, CONDITION);
      lua_callk(L, 0, 1, true, poll);
    }
    bool met = lua_toboolean(L, -1);
    if (!met) check_open(L, self);
    if (met || dodo_time(self->game) >= lua_tointeger(L, DEADLINE))
      return push_outcome(L, TIMEOUT, met);
    if (must_yield(L, self)) return yield_thread(L, 0, false, poll);
    pass_frames(L, self, 1, false);
  }
}

static int method_wait_until(lua_State *L, method_call *call) {
  check_type(L, CONDITION, LUA_TFUNCTION, "condition");
  int64_t timeout = check_timeout(L, TIMEOUT);
  must_yield(L, call->object);
  lua_settop(L, TIMEOUT);
  lua_pushinteger(L, dodo_time(call->game) + timeout);
  return poll(L, LUA_OK, false);
}

static int method_wait_for(lua_State *L, method_call *call) {
  const char *words = check_text(L, 2, "instruction");
  int64_t timeout = lua_isnoneornil(L, 3) ? HOUR_MS : check_ms(L, 3, max_wait_ms, "timeout_ms");
  bool has_run = dodo_wait_for(call->game, words, timeout, &call->error);
  note_time(call->object);
  lua_pushboolean(L, true);
  if (!has_run && dodo_fault(call->game, NULL)) return FAILED;
  return has_run ? 1 : FAILED_OR_ABSENT;
}

static int method_join(lua_State *L, method_call *call) {
  int64_t timeout = check_timeout(L, 2);
  lua_settop(L, 2);
  pass_time(L, call->object, timeout, true);
  return push_outcome(L, 2, !count_threads(call->game));
}

/* ---- Snapshots ---- */

#define SNAPSHOT "dodo.Snapshot"

static int free_snapshot(lua_State *L) {
  dodo_snapshot **saved = (dodo_snapshot **)luaL_checkudata(L, 1, SNAPSHOT);
  dodo_free_snapshot(*saved);
  *saved = NULL;
  return 0;
}

static int method_save(lua_State *L, method_call *call) {
  enum { SNAPSHOT_KIB = 16 };
  static const luaL_Reg events[] = {{"__gc", free_snapshot}, {"__close", free_snapshot}, {0}};
  weigh_on_collector(L, SNAPSHOT_KIB);
  dodo_snapshot **saved = push_object(L, sizeof(dodo_snapshot *), 0, SNAPSHOT, events);
  budget_charge(L, COST_SNAPSHOT);
  *saved = dodo_save(call->game, &call->error);
  return *saved ? 1 : FAILED;
}

static int method_restore(lua_State *L, method_call *call) {
  dodo_snapshot **saved = (dodo_snapshot **)luaL_testudata(L, 2, SNAPSHOT);
  if (!saved) raise_expected(L, 2, "snapshot", "a result of game:save");
  if (!*saved) raise_text(L, "the snapshot is closed");
  budget_charge(L, COST_SNAPSHOT);
  if (!dodo_restore(call->game, *saved, &call->error)) return FAILED;
  /* To go back to before a fault is to say that it was expected. */
  if (!dodo_fault(call->game, NULL)) call->object->faulted = false;
  note_time(call->object);
  return 0;
}

const game_method clock_methods[] = {METHOD(step, 1, "step"),       METHOD(wait, 1),
                                     METHOD(wait_until, 2),         METHOD(wait_for, 2, "step"),
                                     METHOD(join, 1, "join"),       METHOD(save, 0, "save"),
                                     METHOD(restore, 1, "restore"), {0}};
