#include "bindings/lua/game.h"
#include "tools/runner/session.h"

/* ---- What each thread is waiting for, at the end of a run that leaves some ---- */

enum { QUESTIONS_KEPT = 3, QUESTION_SIZE = 120 };
/* Listening slows a script down, so a watch gives up after this many opcodes. */
enum { MAX_HEARD = 200000 };

/* The conditions of a thread's latest turn that had any: the last few, and how many in all. */
typedef struct {
  dodo_thread_id thread;
  int64_t frame, count;
  bool repeated; /* it has asked in an earlier turn too */
  char texts[QUESTIONS_KEPT][QUESTION_SIZE];
  dodo_place places[QUESTIONS_KEPT];
} thread_questions;

/* All zero is a watch that has heard nothing. */
typedef struct {
  thread_questions threads[DODO_MAX_THREADS];
  int64_t heard; /* opcodes since it was last started */
} question_watch;

/* The thread's own slot, or else the one that has been unused for longest. */
static thread_questions *slot_of(question_watch *watch, dodo_thread_id id) {
  thread_questions *oldest = watch->threads;
  for (thread_questions *slot = oldest; slot < watch->threads + DODO_MAX_THREADS; slot++) {
    if (slot->thread == id) return slot;
    if (slot->frame < oldest->frame) oldest = slot;
    if (!slot->thread) break;
  }
  *oldest = (thread_questions){id};
  return oldest;
}

static bool hear(void *user, const dodo_event *happened, dodo_error *error) {
  question_watch *watch = user;
  if (++watch->heard > MAX_HEARD) return dodo_listen(happened->game, 0, hear, watch, error);
  if (!happened->call->thread_id || !(happened->call->op->flags & DODO_OP_CONDITION)) return true;
  thread_questions *slot = slot_of(watch, happened->call->thread_id);
  if (slot->frame != happened->frame) {
    slot->repeated = slot->count > 0;
    slot->count = 0;
  }
  slot->frame = happened->frame;
  int64_t at = slot->count++ % QUESTIONS_KEPT;
  slot->places[at] = dodo_call_place(happened->call);
  trace_describe(BUFFER_OVER(slot->texts[at]), happened);
  return true;
}

static void add_questions(const thread_questions *asked, bool is_recent, buffer *out) {
  int64_t first = asked->count > QUESTIONS_KEPT ? asked->count - QUESTIONS_KEPT : 0;
  buffer_text(out, asked->repeated && is_recent ? ", and keeps asking " : ", and last asked ");
  if (first) buffer_printf(out, "%" PRId64 " conditions, the last being ", asked->count);
  for (int64_t i = first; i < asked->count; i++)
    buffer_printf(out, "%s%s", i > first ? "; " : "", asked->texts[i % QUESTIONS_KEPT]);
  for (int64_t i = first; i < asked->count; i++) {
    const dodo_place *place = &asked->places[i % QUESTIONS_KEPT];
    const char *text = dodo_script_origin(place->script, place->offset).text;
    if (!text) continue;
    buffer_printf(out, "\n%6d | ", place->line);
    escape_text(out, FOR_LINE, text);
  }
}

/* Adds a line for each thread: its name, its place, its wait and the conditions that it asks. */
static void add_threads(const question_watch *watch, const dodo_game *game, buffer *out) {
  dodo_thread_id ids[DODO_MAX_THREADS];
  size_t count = dodo_threads(game, ids);
  enum { RECENT_MS = 3000 };
  int frame_ms = dodo_game_options(game).frame_ms;
  dodo_thread thread;
  for (size_t i = 0; i < count && dodo_get_thread(game, ids[i], &thread, NULL); i++) {
    escape_word(out, "  ", thread.name);
    if (!thread.is_host) {
      escape_word(out, " at ", file_base_name(thread.place.file));
      buffer_text(out, place_phrase(thread.place.line, thread.place.offset).text);
    }
    int32_t left = (int32_t)(thread.wake - (uint32_t)dodo_time(game));
    if (left > 0)
      buffer_printf(out, " waits until %" PRId64 " ms", dodo_time(game) + left);
    else
      buffer_text(out, " waits for the next frame");
    for (const thread_questions *asked = watch->threads; asked < watch->threads + DODO_MAX_THREADS;
         asked++)
      if (asked->thread == ids[i])
        add_questions(asked, left > 0 || (dodo_frame(game) - asked->frame) * frame_ms < RECENT_MS,
                      out);
    buffer_char(out, '\n');
  }
}

/* ---- The run ---- */

typedef struct {
  const bytecode_plan *plan;
  lua_game *object;
  bool awaits_mission; /* the script has missions, and none has been seen to start */
  question_watch watch;
} loaded_script;

bool is_bytecode_file(const char *path) {
  static const char *const endings[] = {".scm", ".cs", ".cm", ".s", ".sasm", ".sc"};
  for (size_t i = 0; i < COUNT(endings); i++)
    if (name_ends_with(path, endings[i])) return true;
  if (name_ends_with(path, ".lua") || platform_kind(path) != ENTRY_FILE) return false;
  dodo_error error;
  dodo_script *read = dodo_open_script(NULL, path, 0, NULL, NULL, &error);
  bool is_script = read || !strcmp(error.rule, "sanny-builder"); /* loading it will say so */
  dodo_free_script(read);
  return is_script;
}

void bytecode_run_with(lua_State *L, const char *path, program_arguments arguments, int *status) {
  int game = lua_gettop(L);
  lua_file_run(L, path, arguments, status);
  if (!lua_isfunction(L, -1)) {
    *status = EXIT_USAGE;
    raise_at(L, path, 0,
             "a --with file must return a function, as in 'return function(game) ... end'");
  }
  lua_pushvalue(L, game);
  lua_call(L, 1, 0);
}

/* The thread of a loaded mission: `known` while that lives, and then one that it has launched. */
static dodo_thread_id find_mission(const dodo_game *game, dodo_thread_id known) {
  dodo_thread thread;
  if (dodo_get_thread(game, known, &thread, NULL)) return known;
  dodo_thread_id ids[DODO_MAX_THREADS];
  size_t count = dodo_threads(game, ids);
  for (size_t i = 0; i < count && dodo_get_thread(game, ids[i], &thread, NULL); i++) {
    dodo_place outermost = thread.depth ? thread.returns[0] : thread.place;
    if (thread.is_mission && outermost.base && outermost.offset >= outermost.base) return thread.id;
  }
  return 0;
}

/* The time up to which the frames are complete. */
static int64_t elapsed(const dodo_game *game) {
  return dodo_time(game) - dodo_game_options(game).frame_ms;
}

static void print_ending(const loaded_script *loaded, bool ended) {
  const dodo_game *game = loaded->object->game;
  size_t left = count_threads(game);
  buffer waiting = {0};
  printf(TRACE_TIME, elapsed(game));
  if (!ended) {
    add_threads(&loaded->watch, game, &waiting);
    printf("stopped with %zu thread%s still running\n%s", left, left == 1 ? "" : "s",
           buffer_string(&waiting));
    buffer_free(&waiting);
  } else if (loaded->plan->mission) {
    printf("mission %s ended\n", loaded->plan->mission);
  } else {
    puts("all threads ended");
  }
  static const char endless[] = "the script has not ended after " TEXT_OF(
      DEFAULT_RUN_HOURS) "h of game time; --for sets how long it runs";
  if (!ended && !loaded->plan->duration) report_warning("dodo", endless);
}

static void load(lua_State *L, dodo_game *game, const bytecode_plan *plan, const char *path,
                 int *status) {
  dodo_error error;
  const char *main_script = plan->main_script;
  if (!dodo_load_script(game, &(dodo_file){main_script ? main_script : path}, plan->mission,
                        plan->boots ? DODO_LOAD_BOOT : 0, &error)) {
    if (error.status == DODO_FAULT) *status = EXIT_FAILED;
    raise_failure(L, lua_touserdata(L, -1), &error);
  }
  if (main_script && !dodo_main_script(game))
    raise_at(L, main_script, 0, "--main takes a main script, and this is a CLEO script");
  if (main_script && !dodo_load(game, path, -1, &error)) raise_error(L, &error);
}

/* Runs up to a game time, and says whether the script, or the one mission, has ended. It goes frame
 * by frame only while there is something to look for between frames. */
static bool run_until(lua_State *L, loaded_script *loaded, int64_t end) {
  const bytecode_plan *plan = loaded->plan;
  dodo_game *game = loaded->object->game;
  for (dodo_thread_id mission = 0;;) {
    if (loaded->awaits_mission && (elapsed(game) > HOUR_MS || find_mission(game, 0)))
      loaded->awaits_mission = false; /* after an hour, skipping time matters more than the hint */
    if (plan->mission) mission = find_mission(game, mission);
    if (plan->mission ? !mission : !count_threads(game)) return true;
    if (elapsed(game) >= end) return false;
    if (plan->hooks) plan->hooks->before_frame(game);
    bool looks = mission || plan->hooks || loaded->awaits_mission;
    pass_time(L, loaded->object, looks ? 1 : end - elapsed(game), true);
  }
}

static void run_to_end(lua_State *L, void *context) {
  loaded_script *loaded = context;
  const bytecode_plan *plan = loaded->plan;
  dodo_game *game = loaded->object->game;
  memset(&loaded->watch, 0, sizeof loaded->watch);
  dodo_error error;
  int64_t end = plan->duration ? plan->duration : (int64_t)DEFAULT_RUN_HOURS * HOUR_MS;
  /* Hearing every opcode is slow, so only the end is watched. The first watch catches threads that
   * seldom wake, and the second is sure to reach the end. */
  static const int watched_ms[] = {60000, 3000};
  for (size_t i = 0; i < COUNT(watched_ms); i++) {
    run_until(L, loaded, end - watched_ms[i]);
    loaded->watch.heard = 0;
    if (!dodo_listen(game, DODO_HEAR(DODO_EVENT_OPCODE), hear, &loaded->watch, &error))
      raise_error(L, &error);
  }
  bool ended = run_until(L, loaded, end);
  const dodo_error *caught = dodo_fault(game, NULL); /* by the --with file */
  if (caught) raise_failure(L, loaded->object, caught);
  print_ending(loaded, ended);
  if (loaded->awaits_mission)
    report_warning(
        "dodo",
        "the script has missions, but started none; --mission runs one, by its name or its number from 0");
  if (plan->fails_on_warning && dodo_diagnostic_at(game, 0))
    raise_text(L, "--fail-on-warning is given, and the script has warnings");
}

void bytecode_file_run(lua_State *L, const bytecode_plan *plan, const char *path,
                       program_arguments arguments, int *status) {
  *status = EXIT_USAGE;
  /* The game points at the watch, so Lua holds that until the game is closed. */
  loaded_script *loaded = lua_newuserdatauv(L, sizeof *loaded, 0);
  dodo_game *game = host_new_game(L);
  int at = lua_gettop(L);
  lua_game *object = lua_touserdata(L, at);
  lua_toclose(L, at);
  load(L, game, plan, path, status);
  *status = EXIT_FAILED;
  if (plan->with) bytecode_run_with(L, plan->with, arguments, status);
  check_open(L, object);
  *loaded = (loaded_script){plan, object};
  /* A --with file that has let time pass may have run a whole mission unseen. */
  if (!plan->mission && !plan->main_script && dodo_frame(game) == 1)
    loaded->awaits_mission = dodo_script_layout(dodo_main_script(game)).mission_count > 0;
  /* A debugger sees the ending or the failure first, and may go back and run on from earlier. */
  bool ok, rewinds;
  size_t place_size;
  do {
    lua_settop(L, at);
    ok = call_protected(L, 0, run_to_end, loaded, true);
    place_size = place_size_of(L, -1);
    object->callbacks++; /* so that Lua which the hook runs cannot step or close the game */
    rewinds = plan->hooks && plan->hooks->rewinds(game, ok ? NULL : lua_tostring(L, -1));
    object->callbacks--;
  } while (rewinds);
  if (ok) return;
  const dodo_error *fault = dodo_fault(game, NULL);
  if (fault && (fault->status == DODO_NO_FILE || fault->status == DODO_BAD_DATA))
    *status = EXIT_USAGE;
  if (!error_beside(L, -1)) keep_beside(L, fault, place_size);
  raise_value(L);
}
