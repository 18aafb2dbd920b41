/* Lua functions as script threads. */
#include "bindings/lua/game.h"

#define HANDLE "dodo.Thread"

enum { HANDLE_GAME = 1, HANDLE_COROUTINE };

typedef struct {
  lua_game *owner;
  dodo_thread_id thread; /* 0 once the game has let go of it */
  lua_State *coroutine;
  int32_t wait_ms;
  int line; /* at which it was started */
  bool started, done;
} lua_thread;

/* Yielded before the time, to tell a wait from a bare coroutine.yield. */
static const char wait_mark = 0;

int yield_thread(lua_State *L, int32_t ms, lua_KContext context, lua_KFunction then) {
  if (!lua_isyieldable(L))
    raise_text(L, "a thread cannot wait inside a function that C calls, such as a sort order");
  lua_pushlightuserdata(L, (void *)&wait_mark);
  lua_pushinteger(L, ms);
  return lua_yieldk(L, 2, context, then);
}

/* Lua has changed the function that closes a coroutine's <close> variables twice. */
#if LUA_VERSION_RELEASE_NUM == 50405
#define lua_closethread lua_resetthread
#elif LUA_VERSION_RELEASE_NUM < 50405
#define lua_closethread(coroutine, from) lua_resetthread(coroutine)
#endif

static _Noreturn void raise_thread_error(lua_State *L, lua_State *coroutine) {
  lua_xmove(coroutine, L, 1);
  if (lua_type(L, -1) == LUA_TSTRING) locate_error(L, coroutine);
  lua_pushvalue(L, -1);
  lua_xmove(L, coroutine, 1);
  lua_closethread(coroutine, L);
  raise_value(L);
}

/* Closes the <close> variables of a thread that has been stopped at a wait. */
static void unwind(lua_State *L, lua_State *coroutine) {
  if (lua_status(coroutine) != LUA_YIELD || lua_closethread(coroutine, L) == LUA_OK) return;
  lua_xmove(coroutine, L, 1);
  raise_value(L);
}

static void take_turn(lua_State *L, void *context) {
  lua_thread *self = context;
  lua_State *coroutine = self->coroutine;
  if (self->started && lua_status(coroutine) != LUA_YIELD)
    raise_text(L, "a thread's coroutine was resumed or closed by other code");
  int count = self->started ? 0 : lua_gettop(coroutine) - 1;
  self->started = true;
  self->owner->running = coroutine;
  int status = lua_resume(coroutine, L, count, &count);
  self->owner->running = NULL;
  self->done |= status != LUA_YIELD;
  if (status != LUA_OK && status != LUA_YIELD) raise_thread_error(L, coroutine);
  bool waits = count == 2 && lua_touserdata(coroutine, -2) == &wait_mark;
  self->wait_ms = status == LUA_OK ? -1 : waits ? (int32_t)lua_tointeger(coroutine, -1) : 0;
  lua_pop(coroutine, count);
  if (self->done) unwind(L, coroutine);
}

static bool resume(void *user, int32_t *wait_ms, dodo_error *error) {
  lua_thread *self = user;
  if (!call_back(self->owner, "a Lua thread", take_turn, self, error)) return false;
  *wait_ms = self->wait_ms;
  return true;
}

static void release(void *user) {
  lua_thread *self = user;
  self->thread = 0;
}

static int handle_stop(lua_State *L) {
  lua_thread *self = luaL_testudata(L, 1, HANDLE);
  if (!self) raise_text(L, "expected a thread: call its method with a colon, as in thread:stop()");
  check_count(L, 2, 0);
  check_no_finalizer(L, "stop");
  self->done = true;
  if (!self->thread) return 0;
  check_open(L, self->owner);
  dodo_stop_thread(self->owner->game, self->thread);
  unwind(L, self->coroutine);
  return 0;
}

static int refuse_assignment(lua_State *L) {
  raise_text(L, "a thread's fields are read-only: end it with thread:stop()");
}

/* False also for one that has been stopped, and is only finishing its turn. */
static bool is_listed(const lua_thread *self) {
  dodo_thread_id ids[DODO_MAX_THREADS];
  for (size_t i = self->thread ? dodo_threads(self->owner->game, ids) : 0; i-- > 0;)
    if (ids[i] == self->thread) return true;
  return false;
}

static int handle_index(lua_State *L) {
  const lua_thread *self = luaL_checkudata(L, 1, HANDLE);
  const char *name = check_text(L, 2, "field of a thread");
  if (strcmp(name, "done") == 0)
    lua_pushboolean(L, self->done || !is_listed(self));
  else if (strcmp(name, "stop") == 0)
    lua_pushcfunction(L, handle_stop);
  else
    raise_text(L, "a thread has no '%s': it has 'done' and 'stop'", name);
  return 1;
}

/* The game's table keeps a handle alive for as long as the library points at it, and has the file
 * in which it was started. */
static void keep_handle(lua_State *L, int game, int handle, lua_thread *self) {
  push_slot(L, game, SLOT_THREADS);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    const lua_thread *other = lua_touserdata(L, -2);
    if (other->thread) continue;
    lua_pushvalue(L, -2);
    lua_pushnil(L);
    lua_rawset(L, -5);
  }
  lua_pushvalue(L, handle);
  self->line = push_caller(L);
  lua_rawset(L, -3);
  lua_pop(L, 1);
}

static int method_start(lua_State *L, method_call *call) {
  static const luaL_Reg events[] = {
      {"__index", handle_index}, {"__newindex", refuse_assignment}, {0}};
  check_type(L, 2, LUA_TFUNCTION, "thread");
  int count = lua_gettop(L) - 1;
  lua_thread *self = push_object(L, sizeof *self, HANDLE_COROUTINE, HANDLE, events);
  *self = (lua_thread){.owner = call->object, .coroutine = lua_newthread(L)};
  lua_setiuservalue(L, -2, HANDLE_COROUTINE);
  lua_pushvalue(L, 1);
  lua_setiuservalue(L, -2, HANDLE_GAME);
  lua_insert(L, 2);
  if (!lua_checkstack(self->coroutine, count)) raise_text(L, "too many arguments for a thread");
  lua_xmove(L, self->coroutine, count);
  keep_handle(L, 1, 2, self);
  self->thread = dodo_start_thread(call->game, "lua", resume, release, self, &call->error);
  self->done = !self->thread;
  return self->thread ? 1 : FAILED;
}

void check_threads_ran(lua_State *L, int game) {
  push_slot(L, game, SLOT_THREADS);
  for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
    const lua_thread *self = lua_touserdata(L, -2);
    if (!self->started && !self->done)
      raise_at(L, lua_tostring(L, -1), self->line, "the thread started here" NEVER_RAN);
  }
  lua_pop(L, 1);
}

static void push_thread(lua_State *L, const dodo_thread *thread) {
  static const char *const optional[] = {"offset", "file", "line", NULL};
  static const record_kind record = {"a thread", 5, optional};
  push_record(L, &record);
  set_text(L, "name", thread->name);
  if (!thread->is_host) set_place(L, thread->place);
  set_boolean(L, "flag", thread->flag);
  set_integer(L, "wake", thread->wake);
  lua_createtable(L, DODO_LOCALS, 0);
  for (int i = 0; i < DODO_LOCALS; i++) {
    lua_pushinteger(L, thread->locals[i].i);
    list_append(L);
  }
  lua_setfield(L, -2, "locals");
}

/* Any allocation can run a finalizer that ends threads, so each is looked up afresh by its id. */
static int method_threads(lua_State *L, method_call *call) {
  dodo_thread_id ids[DODO_MAX_THREADS];
  size_t count = dodo_threads(call->game, ids);
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    dodo_thread thread;
    if (!dodo_get_thread(call->game, ids[i], &thread, NULL)) continue;
    push_thread(L, &thread);
    list_append(L);
  }
  return 1;
}

const game_method thread_methods[] = {METHOD(start, LUAI_MAXSTACK), METHOD(threads, 0), {0}};
