#include "tools/runner/session.h"

#include <lualib.h>

/* ---- The host ---- */

static bool select_mission(mission_host *host, const mission_result *mission) {
  session_observer *observer = ((session *)host)->observer;
  return !observer->select || observer->select(observer, mission);
}

/* Adds a text to a set, and says whether it is new there. Without memory it stays new. */
static bool is_first(name_map *seen, const char *text) {
  bool is_new = !name_map_find(seen, text);
  name_map_set(seen, text, 0, &(dodo_error){0});
  return is_new;
}

/* Two missions with different traces would overwrite each other's, and both pass. */
static bool may_update(mission_host *host, const char *golden) {
  if (is_first(&((session *)host)->goldens, golden)) return true;
  report_warning(golden, "an earlier mission has this golden file too, so it is only compared");
  return false;
}

static void finish_mission(mission_host *host, const mission_result *result) {
  session *run = (session *)host;
  if (result->failure) run->failed = true;
  if (result->failure) run->told_samples |= run->last_samples;
  /* A pass is reported only on a terminal, since a program can read the exit status. */
  if (!run->observer->quiet &&
      (result->failure || result->skipped || platform_is_terminal(stderr))) {
    if (result->failure) report_placed(result->failure, result->place_size);
    fflush(stdout); /* the verdict goes to stderr, since stdout is the mission's own */
    const char *unless_failed = result->skipped ? "skipped" : "passed";
    fprintf(stderr, "mission %s: ", result->failure ? "failed" : unless_failed);
    print_text(stderr, result->name, result->name_size);
    fputc('\n', stderr);
  }
  if (run->observer->finished) run->observer->finished(run->observer, result);
}

static bool begin_game(mission_host *host, dodo_game *game, const char *mission,
                       dodo_error *error) {
  session *run = (session *)host;
  session_observer *observer = run->observer;
  traced_game *it = malloc(sizeof *it);
  if (!it) return FAIL_MEMORY(error);
  *it = (traced_game){&run->printer, game, run->games};
  bool ok = tracer_begin(it, mission, error) &&
            (!observer->opened || observer->opened(observer, game, mission, error));
  if (ok)
    run->games = it;
  else
    free(it);
  return ok;
}

static void report_findings(session *run, const dodo_game *game) {
  diagnostics news = {0};
  const dodo_diagnostic *it;
  for (size_t i = 0; (it = dodo_diagnostic_at(game, i)); i++) {
    char key[sizeof *it];
    snprintf(key, sizeof key, "%s:%d:%d:%s", it->file, it->line, it->line ? 0 : it->offset,
             it->message);
    if (is_first(&run->reported, key)) diagnostics_add(&news, it);
  }
  report_diagnostics(stderr, news.items, news.count);
  diagnostics_free(&news);
}

static void report_asked(const dodo_game *game) {
  int64_t times;
  const dodo_opcode *op;
  for (size_t i = 0; (op = dodo_asked_at(game, i, &times)); i++) {
    if (!i)
      fputs("Outside opcodes, which dodo does not simulate, were asked (see game:assume):\n",
            stderr);
    fprintf(stderr, "  %04X %s, %lld time%s\n", (unsigned)op->id, op->name, (long long)times,
            times == 1 ? "" : "s");
  }
}

static void close_game(mission_host *host, dodo_game *game) {
  session *run = (session *)host;
  if (run->observer->closing) run->observer->closing(run->observer, game);
  report_findings(run, game);
  run->samples |= run->last_samples = dodo_samples_read(game);
  if (dodo_diagnostic_at(game, 0)) run->doubted_samples |= run->last_samples;
  if (!run->observer->testing && !run->observer->quiet) report_asked(game);
  traced_game **link = &run->games;
  while ((*link)->game != game) link = &(*link)->older;
  traced_game *it = *link;
  *link = it->older;
  name_map_free(&it->texts);
  free(it);
}

/* ---- Lua's own library, as a session changes it ---- */

static int conclude(session_observer *observer, int status) {
  return observer->ended ? observer->ended(observer, status) : status;
}

_Noreturn void session_exit(session *run, int status) {
  while (run->games) close_game(&run->host, run->games->game);
  exit(finish_output(conclude(run->observer, status ? status : run->failed)));
}

/* Lua's own os.exit would lose the diagnostics and the replay, and could hide a failure. */
static int exit_program(lua_State *L) {
  session *run = lua_touserdata(L, lua_upvalueindex(1));
  if (run->observer->testing)
    raise_text(L, "os.exit would end the whole test run; use error or return");
  int status = lua_isboolean(L, 1) ? !lua_toboolean(L, 1) : (int)luaL_optinteger(L, 1, EXIT_FINE);
  session_exit(run, status);
}

/* Wraps print, io.write or a file's write, and counts what goes to stdout and stderr, so that a
 * loop that prints for ever can be stopped. The upvalues are the session, the function that is
 * wrapped, and for io.write also io.output, which says where it writes. */
static int count_output(lua_State *L) {
  session *run = lua_touserdata(L, lua_upvalueindex(1));
  int count = lua_gettop(L), file = 1;
  if (lua_isfunction(L, lua_upvalueindex(3))) {
    lua_pushvalue(L, lua_upvalueindex(3));
    lua_call(L, 0, 1);
    file = -1;
  }
  const luaL_Stream *stream = luaL_testudata(L, file, LUA_FILEHANDLE);
  if (!stream || stream->f == stdout || stream->f == stderr) {
    run->host.printed += COST_OF_A_WRITE;
    for (int at = 1; at <= count; at++)
      run->host.printed += lua_type(L, at) == LUA_TSTRING ? (int64_t)lua_rawlen(L, at) : 1;
  }
  lua_settop(L, count);
  return lua_tocfunction(L, lua_upvalueindex(2))(L);
}

/* Replaces a function of the table on top of the stack, and gives the new one those upvalues. */
static void replace(lua_State *L, session *run, const char *name, lua_CFunction with) {
  lua_pushlightuserdata(L, run);
  lua_getfield(L, -2, name);
  lua_getfield(L, -3, "output");
  lua_pushcclosure(L, with, 3);
  lua_setfield(L, -2, name);
}

/* ---- A file ---- */

static void run_file(lua_State *L, void *context) {
  session *run = context;
  luaL_openlibs(L);
  lua_getglobal(L, "os");
  replace(L, run, "exit", exit_program);
  lua_pushglobaltable(L);
  replace(L, run, "print", count_output);
  lua_getglobal(L, "io");
  replace(L, run, "write", count_output);
  luaL_getmetatable(L, LUA_FILEHANDLE);
  lua_getfield(L, -1, "__index");
  replace(L, run, "write", count_output);
  host_install(L, &run->host);
  bool is_bytecode = is_bytecode_file(run->path);
  /* If it is no file, reading it will say what is wrong. */
  if (platform_kind(run->path) == ENTRY_FILE && !session_is_lua(run->path)) {
    if (run->observer->testing) raise_at(L, run->path, 0, "a test is a .lua or .vec file");
    if (!is_bytecode) raise_at(L, run->path, 0, "expected a .lua, .sc, .scm, .cs or .sasm file");
  }
  if (run->observer->prepare) run->observer->prepare(run->observer);
  if (run->observer->testing || run->limits_all_lua) host_limit_lua(L);
  if (is_bytecode)
    bytecode_file_run(L, &run->bytecode, run->path, run->arguments, &run->error_status);
  else
    lua_file_run(L, run->path, run->arguments, &run->error_status);
}

bool session_is_lua(const char *path) {
  return name_ends_with(path, ".lua") ||
         (!strchr(file_base_name(path), '.') && !is_bytecode_file(path));
}

mission_result whole_file_result(const char *path, const char *failure) {
  return (mission_result){.name = path,
                          .name_size = strlen(path),
                          .file = path,
                          .failure = failure,
                          .failure_size = failure ? strlen(failure) : 0};
}

static void add_busted_hint(buffer *failure, const char *path) {
  /* Lua's own errors have no fields, so only the text can tell this. */
  static const char *const of_busted[] = {
      "(global 'describe')", "(global 'context')", "(global 'insulate')",    "(global 'expose')",
      "(global 'it')",       "(global 'setup')",   "(global 'before_each')", "module 'busted"};
  for (size_t i = 0; i < COUNT(of_busted); i++)
    if (strstr(buffer_string(failure), of_busted[i]))
      buffer_printf(failure, "\nthis is a spec for busted, so run it with: busted --lua=lua5.4 %s",
                    path);
}

void session_tell_samples(session *run, unsigned samples) {
  report_sample(stderr, samples & ~run->told_samples);
  run->told_samples |= samples;
}

/* The state is closed first, so that every game has ended when a failure is told. */
static int run_once(session *run) {
  session_observer *observer = run->observer;
  run->error_status = EXIT_USAGE;
  run->failed = false;
  run->samples = run->doubted_samples = 0;
  lua_State *L = observer->L = luaL_newstate();
  if (!L) session_exit(run, report_message(DODO_NO_MEMORY, "out of memory"));
  bool ok = call_protected(L, 0, run_file, run, true), has_record = !ok && error_beside(L, -1);
  dodo_error error = run->host.last_error;
  size_t place_size = has_record ? run->host.last_place_size : 0;
  buffer failure = {0};
  if (!ok) buffer_text(&failure, lua_tostring(L, -1));
  lua_close(L);
  observer->L = NULL;
  if (ok) return run->failed ? EXIT_FAILED : EXIT_FINE;
  add_busted_hint(&failure, run->path);
  mission_result result =
      whole_file_result(run->path, failure.failed ? "out of memory" : buffer_string(&failure));
  result.error = has_record ? &error : NULL;
  if (!observer->quiet) report_placed(result.failure, failure.failed ? 0 : place_size);
  if (observer->finished) observer->finished(observer, &result);
  buffer_free(&failure);
  run->doubted_samples |= run->samples;
  return run->error_status;
}

int session_run(session *run, const char *path) {
  session_observer *observer = run->observer;
  if (!run->bytecode.with) run->bytecode.hooks = observer->hooks;
  run->path = path;
  int status = run_once(run);
  while (observer->runs_again && observer->runs_again(observer)) status = run_once(run);
  session_tell_samples(run, run->doubted_samples);
  return status;
}

/* ---- The whole ---- */

bool session_open(session *run, dodo_error *error) {
  /* A wrong --data is wrong usage, to be told once rather than by every mission. */
  dodo_game *trial = settings_new_game(&run->host.defaults, error);
  dodo_close(trial);
  run->host = (mission_host){.defaults = run->host.defaults,
                             .may_update = run->updates_goldens ? may_update : NULL,
                             .select = select_mission,
                             .finished = finish_mission,
                             .opened = begin_game,
                             .closing = close_game};
  if (run->observer->unlimited && !run->limits_all_lua)
    run->host.defaults.max_lua_steps = INT64_MAX;
  run->observer->run = run;
  run->printer.shows_screen = !run->observer->quiet;
  run->printer.printed = &run->host.printed;
  if (trial && tracer_open(&run->printer, error)) return true;
  tracer_free(&run->printer);
  return false;
}

int session_finish(session *run, int status) {
  if (run->printer.terms.size && !run->printer.matched)
    report_warning("dodo", "nothing that happened matches --trace-filter");
  tracer_free(&run->printer);
  name_map_free(&run->reported);
  name_map_free(&run->goldens);
  return conclude(run->observer, status);
}
