/* The life of a game's Lua object, and the way from the library back into Lua. */
#include "bindings/lua/game.h"

/* The registry's weak table of the Lua object of each game, by the game's address. */
#define GAMES "dodo.games"

static const char game_mark = 0; /* only its address matters */

static lua_game *to_game(lua_State *L, int at) {
  lua_game *self = lua_touserdata(L, at);
  if (self && lua_rawlen(L, at) == sizeof *self && self->mark == &game_mark) return self;
  raise_text(L, "expected a game: call its methods with a colon, as in game:step()");
}

void check_open(lua_State *L, const lua_game *self) {
  if (!self->game) raise_text(L, "the game is closed");
  if (self->in_ground) raise_text(L, "the ground function cannot use its game");
}

void note_time(lua_game *self) {
  int64_t time = dodo_time(self->game);
  if (time > self->time_seen) {
    budget_renew(self->instance, time - self->time_seen);
    self->ms_due -= time - self->time_seen;
  }
  if (time != self->time_seen) *self->instance->why_nil = 0;
  self->time_seen = time;
}

static bool in_finalizer(lua_State *L) {
  return lua_gc(L, LUA_GCISRUNNING) < 0;
}

void check_no_finalizer(lua_State *L, const char *action) {
  if (in_finalizer(L)) raise_text(L, "a finalizer cannot %s a game or its threads", action);
}

void check_idle(lua_State *L, const lua_game *self, const char *action) {
  check_no_finalizer(L, action);
  if (!self->callbacks && !dodo_is_busy(self->game)) return;
  if (!self->running || L == self->instance->main)
    raise_text(L, "cannot %s the game from inside one of its handlers", action);
  raise_text(L, "cannot %s the game from inside one of its threads%s", action,
             strcmp(action, "step") == 0 ? "; a thread lets time pass with game:wait" : "");
}

int run_method(lua_State *L) {
  const game_method *method = lua_touserdata(L, lua_upvalueindex(1));
  lua_game *self = to_game(L, 1);
  check_open(L, self);
  if (lua_gettop(L) - 1 > method->most) check_count(L, 2, method->most);
  if (method->action) check_idle(L, self, method->action);
  method_call call; /* no initialiser, which would clear all of the error */
  call.object = self;
  call.game = self->game;
  int results = method->run(L, &call);
  if (results == FAILED) raise_failure(L, self, &call.error);
  return results == FAILED_OR_ABSENT ? absent_or_raise(L, self, &call.error) : results;
}

void push_slot(lua_State *L, int at, int slot) {
  if (lua_getiuservalue(L, at, slot) == LUA_TTABLE) return;
  lua_pop(L, 1);
  lua_newtable(L);
  lua_pushvalue(L, -1);
  lua_setiuservalue(L, at, slot);
}

void make_weak(lua_State *L) {
  if (luaL_newmetatable(L, "dodo.Weak")) set_text(L, "__mode", "v");
  lua_setmetatable(L, -2);
}

/* ---- Callbacks ---- */

void host_push_game(lua_State *L, const dodo_game *game) {
  if (lua_getfield(L, LUA_REGISTRYINDEX, GAMES) == LUA_TNIL) return;
  lua_rawgetp(L, -1, game);
  lua_remove(L, -2);
}

/* Callbacks run on the main thread: it cannot die or yield, and it is the one that hears Ctrl-C. */
bool call_back(lua_game *self, const char *who, protected_body *body, void *context,
               dodo_error *error) {
  lua_State *L = self->instance->main;
  if (!lua_checkstack(L, LUA_MINSTACK)) return FAIL_MEMORY(error);
  host_push_game(L, self->game);
  if (lua_touserdata(L, -1) != self) {
    lua_pop(L, 1);
    return FAIL(error, DODO_MISUSE, "%s cannot run: its game is being collected", who);
  }
  lua_pushvalue(L, -1);
  note_time(self);
  self->callbacks++;
  bool ok = call_protected(L, 1, body, context, false);
  self->callbacks--;
  if (!ok) {
    lua_setiuservalue(L, -2, SLOT_RAISED);
    self->raised = true;
  }
  lua_pop(L, 1);
  return ok || FAIL(error, DODO_FAULT, "%s raised an error", who);
}

/* Pushes what a callback has raised. If that is text, the library's error follows it. */
static void push_raised(lua_State *L, int game, const dodo_error *error) {
  if (lua_getiuservalue(L, game, SLOT_RAISED) != LUA_TSTRING) return;
  const char *raised = lua_tostring(L, -1);
  size_t place_size = place_size_of(L, -1);
  if (name_ends_with(raised, lua_pushfstring(L, "\n  %s", error->message)))
    lua_pop(L, 1); /* callbacks that set each other off are named once */
  else
    lua_concat(L, 2);
  keep_beside(L, error, place_size);
}

_Noreturn void raise_failure(lua_State *L, lua_game *self, const dodo_error *error) {
  host_push_game(L, self->game);
  int game = lua_gettop(L);
  if (self->raised)
    push_raised(L, game, error);
  else
    push_error(L, error, self->game);
  self->raised = false;
  bool is_fatal = dodo_fault(self->game, NULL) || strcmp(error->rule, "time-limit") == 0;
  if (is_fatal && !self->faulted && lua_isuserdata(L, game)) {
    self->faulted = true;
    self->fault_place_size = place_size_of(L, -1);
    self->ms_due = 0; /* the script has run, though its frame did not end */
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, game, SLOT_FAULT);
  }
  raise_value(L);
}

int absent_or_raise(lua_State *L, lua_game *self, const dodo_error *error) {
  if (error->status != DODO_ABSENT) raise_failure(L, self, error);
  snprintf(self->instance->why_nil, sizeof self->instance->why_nil, "%.199s", error->message);
  lua_pushnil(L);
  lua_pushstring(L, error->message);
  return 2;
}

/* ---- Opening and closing ---- */

void weigh_on_collector(lua_State *L, int kib) {
  if (lua_gc(L, LUA_GCISRUNNING) == 1) lua_gc(L, LUA_GCSTEP, kib);
}

/* A data folder may hold a whole game, so it is not looked through again for each new game. The
 * registry notes each list of folders in which nothing was misplaced, under this key. */
static const char *push_data_key(lua_State *L, const dodo_options *options) {
  lua_pushstring(L, options->file_count ? "dodo.checked with files" : "dodo.checked");
  for (size_t i = 0; i < options->data_count; i++) {
    lua_pushfstring(L, "\n%s", options->data[i]);
    lua_concat(L, 2);
  }
  return lua_tostring(L, -1);
}

void open_game(lua_State *L, int at, settings chosen, const char *mission) {
  lua_game *self = lua_touserdata(L, at);
  mission_host *host = self->instance->host;
  dodo_error error;
  const char *key = chosen.options.data_count ? push_data_key(L, &chosen.options) : NULL;
  chosen.options.data_is_checked = key && lua_getfield(L, LUA_REGISTRYINDEX, key);
  self->game = settings_new_game(&chosen, &error);
  if (self->game && host->opened && !host->opened(host, self->game, mission, &error)) {
    dodo_close(self->game);
    self->game = NULL;
  }
  if (!self->game) raise_error(L, &error);
  lua_pushboolean(L, true);
  if (key && !dodo_diagnostic_at(self->game, 0)) lua_setfield(L, LUA_REGISTRYINDEX, key);
  self->frame_ms = chosen.options.frame_ms;
  self->time_seen = dodo_time(self->game);
  *self->instance->why_nil = 0;
  if (!luaL_getsubtable(L, LUA_REGISTRYINDEX, GAMES)) make_weak(L);
  lua_pushvalue(L, at);
  lua_rawsetp(L, -2, self->game);
}

void note_warnings(lua_game *self) {
  enum { MAX_LISTED = 20 };
  if (!self->warnings || !self->game) return;
  buffer_clear(self->warnings);
  size_t count = 0;
  for (const dodo_diagnostic *it; (it = dodo_diagnostic_at(self->game, count)); count++)
    if (count < MAX_LISTED)
      buffer_printf(self->warnings, "\n  %s%s: %s [%s]", it->file,
                    place_phrase(it->line, it->offset).text, it->message, it->rule);
  if (count > MAX_LISTED) buffer_printf(self->warnings, "\n  and %zu more", count - MAX_LISTED);
}

void close_game(lua_game *self) {
  dodo_game *game = self->game;
  mission_host *host = self->instance->host;
  if (!game) return;
  note_warnings(self);
  if (self->golden) golden_note_end(self->golden, game);
  self->callbacks++;
  if (host->closing) host->closing(host, game);
  self->callbacks--;
  self->game = NULL;
  dodo_close(game);
}

static int collect(lua_State *L) {
  close_game(to_game(L, 1));
  return 0;
}

static int close_variable(lua_State *L) {
  lua_game *self = to_game(L, 1);
  if (in_finalizer(L)) return 0; /* the collector will see to it */
  if (self->game) check_idle(L, self, "close");
  close_game(self);
  return 0;
}

int method_close(lua_State *L) {
  check_count(L, 2, 0);
  return close_variable(L);
}

/* ---- Fields ---- */

lua_game *push_owner(lua_State *L, int at) {
  lua_rawgetp(L, at, &game_mark);
  return to_game(L, -1);
}

static int refuse_assignment(lua_State *L) {
  raise_text(L, "cannot set game.%s: a game's fields are read-only", luaL_tolstring(L, 2, NULL));
}

static int show_game(lua_State *L) {
  const lua_game *self = to_game(L, 1);
  if (self->game)
    lua_pushfstring(L, "dodo.Game (%s, frame %I)", edition_name(dodo_game_options(self->game).game),
                    (lua_Integer)dodo_frame(self->game));
  else
    lua_pushliteral(L, "dodo.Game (closed)");
  return 1;
}

lua_game *push_closed_game(lua_State *L) {
  static const luaL_Reg events[] = {{"__gc", collect},
                                    {"__close", close_variable},
                                    {"__newindex", refuse_assignment},
                                    {"__tostring", show_game},
                                    {0}};
  module_instance *instance = instance_of(L);
  instance->budget.left -= COST_GAME;
  lua_game *self = lua_newuserdatauv(L, sizeof *self, SLOT_COUNT);
  *self = (lua_game){.mark = &game_mark, .instance = instance};
  lua_createtable(L, 0, COUNT(events));
  luaL_setfuncs(L, events, 0);
  lua_createtable(L, 0, 8);
  lua_pushvalue(L, -3);
  lua_rawsetp(L, -2, &game_mark);
  luaL_setmetatable(L, GAME_FIELDS);
  lua_setfield(L, -2, "__index");
  lua_setmetatable(L, -2);
  return self;
}
