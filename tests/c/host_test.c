/* What a host gets through dodo.h: errors with fields, threads by id, events, and refusals. */
#include "tests/c/script_fixture.h"

START_TEST(an_error_has_fields) {
  static const struct {
    const char *source, *rule;
    int opcode, line;
  } cases[] = {{"NOP\nRETURN", "stack-empty", 0x51, 2},
               {"0014: $a 0", "bad-division", 0x14, 1},
               {"NOP\nNOP\nSET_WEATHER_NOW_OR_NEVER 1", "bad-script", -1, 3},
               {"003D: $a 1", "not-in-game", 0x3D, 1},
               {"ADD_SCORE 1 5", "stale-handle", 0x109, 1}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    dodo_game *game = game_of(NULL);
    bool loaded = load_text(game, "a: b.sasm", cases[i].source, -1);
    ck_assert(!loaded || !dodo_step(game, 1, &error));
    ck_assert_str_eq(error.rule, cases[i].rule);
    ck_assert_str_eq(error.file, "a: b.sasm");
    ck_assert_int_eq(error.opcode, cases[i].opcode);
    ck_assert_int_eq(error.offset >= 0, loaded);
    if (cases[i].line) ck_assert_int_eq(error.line, cases[i].line);
    ck_assert_mem_eq(error.message + error.cause_at - 2, ": ", 2);
    ck_assert_msg(!strstr(error.message, "Lua") && !strstr(error.message, "--"), "%s",
                  error.message);
    dodo_close(game);
  }
}

static bool fail_in_own_words(void *user, dodo_opcode_call *call, dodo_error *problem) {
  (void)user, (void)call;
  problem->status = DODO_MISUSE;
  snprintf(problem->message, sizeof problem->message, "the host's own words");
  return false;
}

START_TEST(a_handler_need_only_set_the_status_and_the_message) {
  dodo_game *game = game_of(NULL);
  ASSERT_OK(dodo_define(game, 0x033A, fail_in_own_words, NULL, &error), error);
  memset(&error, 'x', sizeof error);
  ck_assert(!dodo_call(game, 0x033A, NULL, 0, NULL, &error));
  ASSERT_HAS(error_cause(&error), "the host's own words");
  ck_assert(!*error.rule && !*error.file && !error.line && error.offset == -1);
  dodo_close(game);
}

static bool sleep_for_ever(void *user, int32_t *wait_ms, dodo_error *problem) {
  (void)user, (void)problem;
  *wait_ms = INT32_MAX;
  return true;
}

START_TEST(a_thread_id_is_never_used_again) {
  dodo_game *game = game_of(NULL);
  dodo_thread thread;
  dodo_thread_id old = dodo_start_thread(game, "Old", sleep_for_ever, NULL, NULL, &error);
  ck_assert(dodo_stop_thread(game, old));
  dodo_thread_id new = dodo_start_thread(game, "New", sleep_for_ever, NULL, NULL, &error);
  ck_assert(!dodo_stop_thread(game, old) && !dodo_get_thread(game, old, &thread, &error));
  ck_assert_int_eq(error.status, DODO_ABSENT);
  ASSERT_OK(dodo_set_local(game, new, 3, (dodo_value){9}, &error) &&
                dodo_set_flag(game, new, true, &error) &&
                dodo_get_thread(game, new, &thread, &error),
            error);
  ck_assert(thread.is_host && thread.flag && thread.locals[3].i == 9 && !thread.place.script);
  ck_assert_str_eq(thread.name, "new");
  ck_assert(!dodo_set_local(game, new, DODO_LOCALS, (dodo_value){0}, &error));
  dodo_close(game);
}

static bool keep_event(void *user, const dodo_event *heard, dodo_error *problem) {
  (void)problem;
  char *log = user;
  snprintf(log + strlen(log), 200, "%s %d %d %s;", dodo_event_name(heard->kind), (int)heard->thread,
           dodo_call_place(heard->call).line, heard->error ? heard->error->rule : "");
  return true;
}

START_TEST(an_event_names_its_cause) {
  char log[1000] = "";
  dodo_game *game = game_of("NOP\nSTART_DRUG_RUN\nRETURN");
  ASSERT_OK(
      dodo_listen(game, DODO_HEAR_WORLD | DODO_HEAR(DODO_EVENT_REFUSED), keep_event, log, &error),
      error);
  ck_assert(!dodo_step(game, 1, &error));
  ck_assert_str_eq(log, "spawn 1 2 ;refused 1 3 stack-empty;");
  dodo_close(game);
}

START_TEST(a_game_keeps_its_options) {
  dodo_options options = dodo_defaults();
  options.time_limit = -1;
  ck_assert_ptr_null(dodo_new(NULL, &options, &error));
  ASSERT_HAS(error.message, "time_limit");
  options.time_limit = 100;
  dodo_game *game = game_with(options, NULL);
  ck_assert_int_eq(dodo_game_options(game).time_limit, 100);
  ck_assert(!dodo_step(game, 9, &error));
  ck_assert_str_eq(error.rule, "time-limit");
  ck_assert(dodo_game_options(game).game == DODO_GTA3 && !dodo_game_options(game).user);
  ck_assert_str_eq(dodo_version(), DODO_VERSION);
  dodo_close(game);
}

#define REFUSED(call) \
  (error.status = DODO_OK, ck_assert_msg(!(call) && error.status == DODO_MISUSE, #call))

/* Every call that takes a game and an error, with all else in order. */
static void refuses_all(dodo_game *game) {
  dodo_pose poses[DODO_MAX_AIRCRAFT];
  dodo_point up = {0, 0, 1};
  dodo_value value = {0};
  dodo_thread thread;
  dodo_window *windows;
  size_t count;
  int64_t ms;
  uint32_t offset;
  double number;
  REFUSED(dodo_step(game, 1, &error));
  REFUSED(dodo_join(game, 1, &error));
  REFUSED(dodo_save(game, &error));
  REFUSED(dodo_load(game, "a.scm", -1, &error));
  REFUSED(dodo_load_bytes(game, &(dodo_file){"a.sasm", "NOP", 3}, -1, 0, &error));
  REFUSED(dodo_global(game, 8, &value, &error));
  REFUSED(dodo_set_global(game, 8, value, &error));
  REFUSED(dodo_find_global(game, "a", true, &offset, &error));
  REFUSED(dodo_get_thread(game, 1, &thread, &error));
  REFUSED(dodo_set_local(game, 1, 0, value, &error));
  REFUSED(dodo_set_flag(game, 1, true, &error));
  REFUSED(dodo_start_thread(game, "a", sleep_for_ever, NULL, NULL, &error));
  REFUSED(dodo_call(game, 0x033A, NULL, 0, NULL, &error));
  REFUSED(dodo_define(game, 0x033A, NULL, NULL, &error));
  REFUSED(dodo_listen(game, 1, keep_event, NULL, &error));
  REFUSED(dodo_start_flight(game, DODO_DRUG_RUN, &error));
  REFUSED(dodo_aircraft(game, DODO_AIRTRAIN, 1, poses, &error));
  REFUSED(dodo_all_aircraft(game, poses, &count, &error));
  REFUSED(dodo_fire_rocket(game, up, up, &error));
  REFUSED(dodo_aim(game, DODO_DODO, 1, up, &up, &ms, &error));
  REFUSED(dodo_firing_windows(game, DODO_DRUG_RUN, up, &windows, &count, &error));
  REFUSED(dodo_kill_player(game, &error));
  REFUSED(dodo_set_player_flying(game, true, &error));
  REFUSED(dodo_weapon(game, 8, 1, "range", &number, &error));
  dodo_close(game);
}

START_TEST(a_key_gives_its_text_with_the_codes) {
  dodo_options options = dodo_defaults();
  options.files = &(dodo_file){"mod.fxt", "GO ~g~Go!", 9};
  options.file_count = 1;
  dodo_game *game = game_with(options, NULL);
  ck_assert_str_eq(dodo_game_text(game, "GO", &error), "~g~Go!");
  ck_assert(!dodo_game_text(game, "STOP", &error) && error.status == DODO_ABSENT);
  dodo_close(game);
}

START_TEST(null_is_a_misuse) {
  refuses_all(NULL);
  ck_assert(!dodo_frame(NULL) && !dodo_time(NULL) && !dodo_is_busy(NULL) &&
            !dodo_diagnostic_at(NULL, 0) && !dodo_flight(NULL, DODO_DRUG_RUN) &&
            !dodo_threads(NULL, NULL) && !dodo_rockets(NULL, NULL) && !dodo_fault(NULL, NULL) &&
            !dodo_main_script(NULL) && !dodo_global_name(NULL, 8) &&
            !dodo_global_at(NULL, 0, NULL) && !dodo_game_options(NULL).frame_ms);
  dodo_game *game = game_of("0004: $a 1");
  REFUSED(dodo_load(game, NULL, -1, &error));
  REFUSED(dodo_load_bytes(game, &(dodo_file){"a.cs", NULL, 3}, -1, 0, &error));
  REFUSED(dodo_global(game, 8, NULL, &error));
  REFUSED(dodo_aircraft(game, DODO_AIRTRAIN, 1, NULL, &error));
  REFUSED(dodo_weapon(game, 8, 1, NULL, NULL, &error));
  REFUSED(dodo_restore(game, NULL, &error));
  REFUSED(dodo_new(NULL, &(dodo_options){.data_count = 1}, &error));
  REFUSED(dodo_new(NULL, &(dodo_options){.file_count = 1}, &error));
  ck_assert(dodo_step(game, 1, NULL) && !dodo_step(game, -1, NULL));
  dodo_close(game);
}

static bool meddle(void *user, double x, double y, double *z, dodo_error *problem) {
  (void)x, (void)y, (void)problem;
  refuses_all(*(dodo_game **)user);
  *z = 10;
  return true;
}

START_TEST(a_call_from_ground_at_is_a_misuse) {
  dodo_game *game;
  dodo_pose pose;
  dodo_options options = dodo_defaults();
  options.ground_at = meddle;
  options.user = &game;
  game = game_with(options, NULL);
  error.status = DODO_OK;
  dodo_error outer;
  ASSERT_OK(dodo_aircraft(game, DODO_AIRTRAIN, 1, &pose, &outer), outer);
  ASSERT_HAS(error.message, "from inside ground_at");
  dodo_close(game);
}

SUITE(a_key_gives_its_text_with_the_codes, an_error_has_fields,
      a_handler_need_only_set_the_status_and_the_message, a_thread_id_is_never_used_again,
      an_event_names_its_cause, a_game_keeps_its_options, null_is_a_misuse,
      a_call_from_ground_at_is_a_misuse)
