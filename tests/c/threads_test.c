/* Missions, CLEO scripts and globals: what the compiled conformance programs cannot reach. */
#include "tests/c/script_fixture.h"

#define MISSION(setup) \
  "DECLARE_MISSION_FLAG $on\n004E:\n.mission 0\nNOP\n" setup \
  "GOSUB @body\nHAS_DEATHARREST_BEEN_EXECUTED\nGOTO_IF_FALSE @end\nGET_GAME_TIMER $died\n" \
  "GENERATE_RANDOM_INT $draw\n:end\n004E:\n:body\n0004: $on 1\nGOSUB @nap\n:nap\nWAIT 9000\nRETURN"

static dodo_game *after_death(dodo_edition edition, const char *source) {
  dodo_options options = dodo_defaults();
  options.game = edition;
  options.frame_ms = 20;
  dodo_game *game = game_with(options, NULL);
  ASSERT_OK(load_text(game, "m.sasm", source, 0), error);
  step_ok(game, 1);
  ck_assert_int_eq(global(game, "on").i, 0); /* it first runs in the next frame */
  step_ok(game, 9);
  dodo_kill_player(game, &error);
  dodo_step(game, 50, &error);
  return game;
}

START_TEST(death_unwinds_a_mission_at_once) {
  for (dodo_edition edition = DODO_GTA3; edition <= DODO_VC; edition++) {
    dodo_game *game = after_death(edition, MISSION(""));
    ck_assert_int_eq(global(game, "died").i, 220);
    ck_assert_int_eq(global(game, "on").i, 0);
    ck_assert_int_eq(global(game, "draw").i, edition == DODO_GTA3 ? 5758 : 16838);
    dodo_close(game);
  }
}

START_TEST(death_needs_the_check_and_the_flag) {
  const char *sources[] = {MISSION("SET_DEATHARREST_STATE 2\n"),
                           MISSION("0004: $other 2\nDECLARE_MISSION_FLAG $other\n")};
  for (size_t i = 0; i < COUNT(sources); i++) {
    dodo_game *game = after_death(DODO_GTA3, sources[i]);
    ck_assert_ptr_null(dodo_fault(game, NULL));
    ck_assert_int_eq(global(game, "died").i, 0);
    ck_assert_int_eq(global(game, "on").i, 1);
    dodo_close(game);
  }
}

START_TEST(death_with_an_empty_stack_is_a_fault) {
  dodo_game *game = after_death(DODO_GTA3, MISSION("0004: $on 1\nWAIT 9000\n"));
  ASSERT_HAS(error.message, "0050 GOSUB");
  ASSERT_HAS(error.message, "return stack was empty");
  dodo_close(game);
}

START_TEST(an_old_mission_thread_goes_on_in_the_new_code) {
  dodo_game *game = game_of("0417: 0\nWAIT 40\n0417: 1\n004E:\n"
                            ".mission 0\nWAIT 100\n0008: $first 1\n004E:\n"
                            ".mission 1\nWAIT 100\n0008: $second 1\n004E:");
  step_ok(game, 20);
  ck_assert_int_eq(global(game, "first").i, 0);
  ck_assert_int_eq(global(game, "second").i, 2);
  dodo_close(game);
}

START_TEST(a_second_main_script_is_refused_but_its_missions_run) {
  const char *source = "004E:\n.mission 0\n0008: $runs 1";
  dodo_game *game = game_of(source);
  ck_assert(!load_text(game, "other.sasm", "NOP", -1));
  ASSERT_HAS(error.message, "one main script");
  ASSERT_OK(load_text(game, "test.sasm", source, 0), error);
  ASSERT_OK(dodo_join(game, 100, &error), error);
  ck_assert_int_eq(global(game, "runs").i, 1);
  ck_assert_int_eq(dodo_frame(game), 3);
  dodo_close(game);
}

START_TEST(vice_city_loses_the_frame_when_the_next_thread_is_removed) {
  dodo_game *game = game_of(".game vc\nSTART_NEW_SCRIPT @victim\nSTART_NEW_SCRIPT @killer\n"
                            ":count\n0008: $turns 1\nWAIT 0\nGOTO @count\n"
                            ":victim\nSCRIPT_NAME 'V'\nWAIT 9000\n:killer\nWAIT 0\n0459: 'v'");
  step_ok(game, 5);
  ck_assert_int_eq(global(game, "turns").i, 4);
  dodo_close(game);
}

START_TEST(cleo_scripts_have_their_own_labels_and_share_the_globals) {
  dodo_game *game = game_of("0004: $n 100\nWAIT 9000");
  const char *source = ".cleo\nNOP\n:again\nWAIT 0\n0008: $2 1\n000A: 0@ 1\n0039: 0@ 3\n"
                       "GOTO_IF_FALSE @again\nTERMINATE_THIS_CUSTOM_SCRIPT";
  ASSERT_OK(load_text(game, "mods/Counting.sasm", source, -1), error);
  ASSERT_OK(load_text(game, "b.sasm", source, -1), error);
  ck_assert_str_eq(thread_find(game, 2)->name, "Countin");
  step_ok(game, 9);
  ck_assert_int_eq(global(game, "n").i, 106);
  ck_assert_ptr_null(thread_next(game, thread_next(game, NULL)));
  dodo_close(game);
}

static void set_global(dodo_game *game, const char *name, int32_t value, uint32_t *offset) {
  ASSERT_OK(dodo_find_global(game, name, true, offset, &error), error);
  ASSERT_OK(dodo_set_global(game, *offset, (dodo_value){value}, &error), error);
}

START_TEST(globals_made_before_a_script_is_loaded_carry_over) {
  dodo_game *game = game_of(NULL);
  uint32_t offset;
  set_global(game, "mine", 5, &offset);
  set_global(game, "$Left", 1000, &offset);
  ASSERT_OK(dodo_call(game, 0x014E, &(dodo_value){(int32_t)offset}, 1, NULL, &error), error);
  ASSERT_OK(load_text(game, "a.sasm", "WAIT 200\n0084: $seen $left", -1), error);
  step_ok(game, 11);
  ck_assert_int_eq(global(game, "seen").i, 800);
  ck_assert_int_eq(global(game, "$3").i, 780);
  ck_assert_int_eq(global(game, "mine").i, 5);
  ck_assert(!dodo_find_global(game, "mien", false, &offset, &error));
  ASSERT_HAS(error.message, "did you mean 'mine'?");
  dodo_close(game);
}

START_TEST(skipped_opcodes_give_nothing_and_are_counted) {
  dodo_options options = dodo_defaults();
  options.skip_unknown_opcodes = true;
  dodo_game *game = game_with(options, "0004: $car 9\n05E0: 90 4 0 $car\n003D: $car 1\n"
                                       "803D: $car 1\nGOTO_IF_FALSE @end\n0004: $negated 1\n:end");
  step_ok(game, 1);
  ck_assert_int_eq(global(game, "car").i, 0);
  ck_assert_int_eq(global(game, "negated").i, 1);
  ASSERT_HAS(dodo_diagnostic_at(game, 0)->message,
             "READ_MEMORY has no handler, and was skipped 1 time");
  ASSERT_HAS(dodo_diagnostic_at(game, 1)->message, "skipped 2 times");
  ck_assert_int_eq(dodo_diagnostic_at(game, 1)->line, 3);
  ck_assert_ptr_null(dodo_diagnostic_at(game, 2));
  dodo_close(game);
}

START_TEST(a_deadline_stops_a_step_and_leaves_the_game_usable) {
  dodo_game *game = game_of(NULL);
  ck_assert(!dodo_step(game, INT64_MAX, &error));
  ck_assert_int_eq(dodo_frame(game), 1);
  dodo_options options = dodo_game_options(game);
  options.time_limit = 100;
  dodo_close(game);
  game = game_with(options, NULL);
  step_ok(game, 5);
  ck_assert(!dodo_step(game, 1, &error));
  ck_assert_str_eq(error.rule, "time-limit");
  ck_assert_int_eq(dodo_frame(game), 6);
  ck_assert_ptr_null(dodo_fault(game, NULL));
  dodo_close(game);
}

SUITE(death_unwinds_a_mission_at_once, death_needs_the_check_and_the_flag,
      death_with_an_empty_stack_is_a_fault, an_old_mission_thread_goes_on_in_the_new_code,
      a_second_main_script_is_refused_but_its_missions_run,
      vice_city_loses_the_frame_when_the_next_thread_is_removed,
      cleo_scripts_have_their_own_labels_and_share_the_globals,
      globals_made_before_a_script_is_loaded_carry_over,
      skipped_opcodes_give_nothing_and_are_counted,
      a_deadline_stops_a_step_and_leaves_the_game_usable)
