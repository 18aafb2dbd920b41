/* dodo.mission: a function, a fresh game, its limits, and a report if it fails. */
#include "bindings/lua/game.h"
#include "bindings/text/advice.h"
#include "bindings/text/history.h"

/* The stack of a mission. FILE_NAME and LINE are those of the call to dodo.mission. */
enum { NAME = 1, OPTIONS, BODY, FILE_NAME, LINE, GAME };

typedef struct {
  lua_game *object;
  history past;
  golden_file golden;
  buffer warnings; /* under fail_on_warning */
  buffer report;
  unsigned samples; /* as dodo_samples_read gives them */
} mission;

static void release_mission(void *memory) {
  mission *self = memory;
  if (self->object) close_game(self->object);
  golden_free(&self->golden);
  buffer_free(&self->warnings);
  buffer_free(&self->report);
}

static _Noreturn void raise_buffer(lua_State *L, const char *before, const buffer *text) {
  lua_pushfstring(L, "%s%s", before, text->failed ? "out of memory" : buffer_string(text));
  keep_beside(L, NULL, 0); /* its place is the mission's own */
  raise_value(L);
}

/* Leaves on the stack what the options point into, such as the golden file's path. */
static void prepare(lua_State *L, mission *self) {
  lua_game *object = self->object;
  mission_host *host = object->instance->host;
  golden_file *golden = &self->golden;
  lua_pushvalue(L, FILE_NAME);
  lua_setiuservalue(L, GAME, SLOT_FILE);
  settings chosen = read_options(L, OPTIONS, GAME, true);
  chosen.options.time_limit = chosen.timeout_ms;
  golden->path = chosen.golden;
  golden->updates = golden->path && host->may_update && host->may_update(host, golden->path);
  if (golden->path && !golden_read(golden, &self->report)) raise_buffer(L, "", &self->report);
  open_game(L, GAME, chosen, lua_tostring(L, NAME));
  dodo_error error;
  if (!dodo_listen(object->game, DODO_HEAR_CALLS, history_hear, &self->past, &error) ||
      (golden->path && !golden_listen(golden, object->game, &error)))
    raise_error(L, &error);
  if (golden->path) object->golden = golden;
  if (chosen.fail_on_warning) object->warnings = &self->warnings;
  budget_begin(L, &chosen);
}

/* The fault of a step fails a mission even if it was caught. */
static void check_no_fault(lua_State *L, const lua_game *object) {
  if (!object->faulted) return;
  const dodo_error *fault = dodo_fault(object->game, NULL);
  if (lua_getiuservalue(L, GAME, SLOT_FAULT) == LUA_TSTRING && !error_beside(L, -1))
    keep_beside(L, fault, object->fault_place_size);
  raise_value(L);
}

/* The trace is whole only once the game is closed. */
static void check_golden(lua_State *L, mission *self) {
  self->samples = dodo_samples_read(self->object->game);
  close_game(self->object);
  if (!golden_check(&self->golden, &self->report)) raise_buffer(L, "", &self->report);
  fputs(buffer_string(&self->report), self->golden.updates ? stdout : stderr);
}

static void play(lua_State *L, void *context) {
  mission *self = context;
  lua_game *object = self->object;
  prepare(L, self);
  lua_pushvalue(L, BODY);
  lua_pushvalue(L, GAME);
  lua_call(L, 1, 0);
  budget_check(L);
  check_no_fault(L, object);
  check_threads_ran(L, GAME);
  if (object->ms_due > 0 && lua_getiuservalue(L, GAME, SLOT_LOADED) != LUA_TNIL)
    raise_at(L, lua_tostring(L, -1), object->load_line, "the script loaded here" NEVER_RAN);
  note_warnings(object);
  if (self->warnings.size || self->warnings.failed)
    raise_buffer(L, "fail_on_warning is set, and the mission has warnings:", &self->warnings);
  if (self->golden.path) check_golden(L, self);
}

/* Pushes the report of the error on top of the stack, and closes the game. */
static void push_report(lua_State *L, mission *self) {
  mission_host *host = self->object->instance->host;
  dodo_game *game = self->object->game;
  size_t size, place_size = place_size_of(L, -1);
  const char *text = lua_tolstring(L, -1, &size);
  if (!error_beside(L, -1)) keep_beside(L, NULL, 0); /* Lua has run out of memory */
  dodo_error error = host->last_error;
  buffer *report = &self->report;
  buffer_clear(report);
  if (!place_size) {
    buffer_printf(report, "%s:%d: ", lua_tostring(L, FILE_NAME), (int)lua_tointeger(L, LINE));
    place_size = report->size;
  }
  buffer_add(report, text, size);
  if (!size || text[size - 1] != '\n') buffer_char(report, '\n');
  if (game) history_report(&self->past, game, report);
  advice_add_sample(report, game ? dodo_samples_read(game) : self->samples);
  while (report->size && report->bytes[report->size - 1] == '\n') report->size--;
  host->last_place_size = place_size;
  host->failure = report->bytes;
  close_game(self->object);
  host->failure = NULL;
  if (report->failed) raise_text(L, "out of memory");
  lua_pushlstring(L, report->bytes, report->size);
  keep_beside(L, &error, place_size);
}

/* Returns the report, or nothing if the mission has passed. */
static int run_mission(lua_State *L) {
  lua_game *object = push_closed_game(L);
  mission *self = push_guard(L, sizeof *self, release_mission);
  self->object = object;
  for (int at = NAME; at <= GAME; at++) lua_pushvalue(L, at);
  object->instance->missions++;
  bool ok = budget_call(L, GAME, play, self);
  object->instance->missions--;
  if (ok) return 0;
  if (!lua_isstring(L, -1)) raise_value(L); /* for busted, which counts it as pending */
  push_report(L, self);
  return 1;
}

static void push_run(lua_State *L) {
  lua_pushcfunction(L, run_mission);
  for (int at = NAME; at <= LINE; at++) lua_pushvalue(L, at);
}

extern const dodo_file lua_files[];

void push_own_chunk(lua_State *L, const char *name) {
  const dodo_file *file = lua_files;
  while (strcmp(file->name, name) != 0) file++;
  if (luaL_loadbufferx(L, file->bytes, file->size, OWN_CHUNK, "t") != LUA_OK) raise_value(L);
}

bool push_busted(lua_State *L) {
  static const char key = 0;
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &key) != LUA_TNIL) return true;
  lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  if (!push_field(L, -1, "busted")) return false;
  push_own_chunk(L, "busted.lua");
  lua_call(L, 0, 1);
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &key);
  return true;
}

static void read_arguments(lua_State *L) {
  check_count(L, 1, 3);
  check_type(L, NAME, LUA_TSTRING, "name of a mission");
  if (lua_gettop(L) == 2 && !lua_istable(L, 2)) {
    lua_pushnil(L);
    lua_insert(L, OPTIONS);
  }
  if (!lua_isnoneornil(L, OPTIONS)) check_type(L, OPTIONS, LUA_TTABLE, "options");
  check_type(L, BODY, LUA_TFUNCTION, "body of a mission");
  lua_pushinteger(L, push_caller(L));
}

/* The reason stays on the stack. */
static const char *read_skip(lua_State *L) {
  if (!push_field(L, OPTIONS, "skip") || !lua_toboolean(L, -1)) return NULL;
  if (!lua_isboolean(L, -1) && !to_text(L, -1))
    raise_expected(L, -1, "option skip", "a boolean or a reason");
  return lua_isboolean(L, -1) ? "" : lua_tostring(L, -1);
}

static int last_line_of_body(lua_State *L, int call_line) {
  lua_Debug body;
  lua_pushvalue(L, BODY);
  lua_getinfo(L, ">S", &body);
  bool follows =
      body.linedefined >= call_line && !strcmp(frame_file(&body), lua_tostring(L, FILE_NAME));
  return follows ? body.lastlinedefined : call_line;
}

int module_mission(lua_State *L) {
  read_arguments(L);
  module_instance *instance = instance_of(L);
  mission_host *host = instance->host;
  /* A mission inside another is part of that one, and no test of its own. */
  bool is_test = instance->missions == 0;
  mission_result result = {.file = lua_tostring(L, FILE_NAME), .line = (int)lua_tointeger(L, LINE)};
  result.name = lua_tolstring(L, NAME, &result.name_size);
  result.last_line = last_line_of_body(L, result.line);
  result.skipped = read_skip(L);
  if (is_test && host->select && !host->select(host, &result)) return 0;
  if (is_test && !host->finished && push_busted(L)) {
    push_run(L);
    lua_call(L, 1 + LINE, 1);
    if (lua_toboolean(L, -1)) return 0;
  }
  lua_pushnil(L);
  if (!result.skipped) {
    push_run(L);
    lua_call(L, LINE, 1);
  }
  result.failure = lua_tolstring(L, -1, &result.failure_size);
  result.error = error_beside(L, -1);
  result.place_size = place_size_of(L, -1);
  if (is_test && host->finished) {
    host->finished(host, &result);
  } else if (result.skipped) {
    fprintf(stderr, "mission skipped: %s\n", result.name);
  } else if (result.failure) {
    lua_pushfstring(L, "\nmission '%s' failed", result.name);
    lua_concat(L, 2);
    keep_beside(L, result.error, result.place_size);
    raise_value(L);
  }
  return 0;
}
