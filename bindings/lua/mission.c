/* dodo.mission: a function, a fresh game, its limits, and a report if it fails. */
#include "bindings/lua/game.h"
#include "bindings/text/advice.h"
#include "bindings/text/golden.h"
#include "bindings/text/history.h"

#include <stdlib.h>
#include <string.h>

/* The stack of a mission. FILE_NAME and LINE are those of the call to dodo.mission. */
enum { NAME = 1, OPTIONS, BODY, FILE_NAME, LINE, GAME };

typedef struct {
  lua_game *object;
  history past;
  int64_t max_lua_steps, timeout_ms;
  char *golden; /* its path, or NULL */
  golden_trace trace;
  buffer warnings; /* under fail_on_warning */
  bool wrote_golden;
  size_t place_size; /* how much of the report is "place: " */
  dodo_error error;  /* why it has failed */
} mission;

static void release_mission(void *memory) {
  mission *self = memory;
  if (self->object) close_game(self->object);
  golden_free(&self->trace);
  free(self->golden);
  buffer_free(&self->warnings);
}

static void prepare(lua_State *L, void *context) {
  mission *self = context;
  lua_pushvalue(L, FILE_NAME);
  lua_setiuservalue(L, GAME, SLOT_FILE);
  settings chosen = read_options(L, OPTIONS, GAME, true);
  self->max_lua_steps = chosen.max_lua_steps;
  self->timeout_ms = chosen.timeout_ms;
  if (chosen.golden) {
    self->golden = copy_text(chosen.golden);
    if (!self->golden) raise_text(L, "out of memory");
  }
  chosen.options.time_limit = chosen.timeout_ms;
  open_game(L, GAME, &chosen, lua_tostring(L, NAME));
  if (chosen.fail_on_warning) self->object->warnings = &self->warnings;
  dodo_error error;
  if (!dodo_listen(self->object->game, DODO_HEAR_CALLS, history_hear, &self->past, &error) ||
      (self->golden && !golden_listen(&self->trace, self->object->game, &error)))
    raise_error(L, &error);
  if (self->golden) self->object->trace = &self->trace;
}

static void check_script_ran(lua_State *L, const lua_game *object) {
  if (object->ms_due <= 0 || lua_getiuservalue(L, GAME, SLOT_LOADED) == LUA_TNIL) return;
  lua_pushliteral(L, "the script loaded here" NEVER_RAN);
  lua_concat(L, 2);
  raise_value(L);
}

static void play(lua_State *L, void *context) {
  mission *self = context;
  lua_game *object = self->object;
  lua_pushvalue(L, BODY);
  lua_pushvalue(L, GAME);
  lua_call(L, 1, 0);
  budget_check(L);
  if (object->faulted) {
    lua_getiuservalue(L, GAME, SLOT_FAULT);
    raise_value(L);
  }
  check_threads_ran(L, GAME);
  check_script_ran(L, object);
  note_warnings(object);
  if (!self->warnings.size && !self->warnings.failed) return;
  lua_pushfstring(L, "fail_on_warning is set, and the mission has warnings:%s",
                  buffer_string(&self->warnings));
  raise_value(L);
}

/* On failure, leaves the error on the stack. */
static bool attempt(lua_State *L, protected_body *stage, mission *self) {
  for (int at = NAME; at <= GAME; at++) lua_pushvalue(L, at);
  return call_protected(L, GAME, stage, self, KEEP_PENDING);
}

static bool play_within_budget(lua_State *L, mission *self) {
  module_instance *instance = self->object->instance;
  outer_budget outer = budget_begin(L, self->max_lua_steps, self->timeout_ms);
  instance->missions++;
  bool ok = attempt(L, play, self);
  instance->missions--;
  budget_restore(L, &outer);
  return ok;
}

static void add_place(lua_State *L, mission *self, buffer *report) {
  buffer_printf(report, "%s:%d: ", lua_tostring(L, FILE_NAME), (int)lua_tointeger(L, LINE));
  self->place_size = report->size;
}

static void add_error(lua_State *L, mission *self, buffer *report) {
  size_t size;
  const char *text = lua_tolstring(L, -1, &size);
  const dodo_error *kept = error_beside(L, -1);
  if (kept)
    self->error = *kept;
  else
    error_set(&self->error, DODO_FAULT, "%s", text);
  self->place_size = place_size_of(L, -1);
  if (!self->place_size) add_place(L, self, report);
  buffer_add(report, text, size);
  buffer_char(report, '\n');
  lua_pop(L, 1);
}

static void check_golden(lua_State *L, mission *self, buffer *report) {
  mission_host *host = self->object->instance->host;
  bool update = host->may_update && host->may_update(host, self->golden);
  add_place(L, self, report);
  golden_outcome outcome = golden_check(&self->trace, self->golden, update, report);
  if (outcome == GOLDEN_SAME_BUT_OLD) fputs(buffer_string(report), stderr);
  if (outcome >= GOLDEN_SAME) buffer_clear(report);
  self->wrote_golden = outcome == GOLDEN_WRITTEN;
}

/* Pushes the report, which is empty if the mission passed. */
static void run(lua_State *L, mission *self) {
  buffer *report = push_buffer(L);
  bool ok = attempt(L, prepare, self) && play_within_budget(L, self);
  if (!ok && !lua_isstring(L, -1)) raise_value(L); /* for busted, which counts it as pending */
  if (!ok) add_error(L, self, report);
  self->object->instance->host->last_place_size = self->place_size;
  if (!ok && self->object->game) history_report(&self->past, self->object->game, report);
  unsigned samples = dodo_samples_read(self->object->game);
  self->object->failure = report->bytes;
  close_game(self->object);
  if (ok && self->golden) check_golden(L, self, report);
  if (report->size && report->bytes[report->size - 1] != '\n') buffer_char(report, '\n');
  if (report->size) advice_add_sample(report, samples);
  while (report->size && report->bytes[report->size - 1] == '\n') report->size--;
  if (ok && report->size)
    error_set(&self->error, DODO_FAULT, "%s", report->bytes + self->place_size);
  bool has_failed = report->size;
  replace_buffer(L);
  if (has_failed) keep_beside(L, &self->error, self->place_size);
}

/* Returns the report, or nil if the mission passed; and the golden file, if it was written. */
static int run_mission(lua_State *L) {
  lua_game *object = push_closed_game(L);
  mission *self = push_guard(L, sizeof *self, release_mission);
  self->object = object;
  run(L, self);
  if (lua_rawlen(L, -1) == 0) lua_pushnil(L);
  lua_pushstring(L, self->wrote_golden ? self->golden : NULL);
  return 2;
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
  lua_Debug caller;
  int level = 0;
  bool known = next_user_frame(L, &level, &caller);
  lua_pushstring(L, known ? frame_file(&caller) : "?");
  lua_pushinteger(L, known ? caller.currentline : 0);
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
  if (result.skipped) {
    if (is_test && host->finished)
      host->finished(host, &result);
    else
      fprintf(stderr, "mission skipped: %s\n", result.name);
    return 0;
  }
  lua_settop(L, LINE);
  push_run(L);
  lua_call(L, LINE, 2);
  result.error = error_beside(L, -2);
  if (result.error) result.place_size = place_size_of(L, -2);
  result.failure = lua_tolstring(L, -2, &result.failure_size);
  result.written = lua_tostring(L, -1);
  if (is_test && host->finished) {
    host->finished(host, &result);
  } else if (result.failure) {
    lua_pop(L, 1);
    lua_pushfstring(L, "\nmission '%s' failed", result.name);
    lua_concat(L, 2);
    raise_value(L);
  }
  return 0;
}
