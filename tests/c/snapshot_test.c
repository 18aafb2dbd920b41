/* Saving and restoring: a restored game goes on exactly as the saved one did. */
#include "runtime/base/buffer.h"
#include "tests/c/script_fixture.h"

static uint32_t seed;

static int below(int limit) {
  seed = seed * 1664525U + 1013904223U;
  return (int)(seed >> 8) % limit;
}

static void add_statements(buffer *out, int count) {
  static const char *const statements[] = {"WAIT 0",
                                           "WAIT 70",
                                           "WAIT 900",
                                           "GENERATE_RANDOM_INT_IN_RANGE 0 200 $a",
                                           "WAIT $a",
                                           "0008: $b 3",
                                           "0008: 0@ 1",
                                           "005C: 1@ $a",
                                           "0084: $c 16@",
                                           "GOSUB @leaf",
                                           "START_DRUG_RUN",
                                           "START_NEW_SCRIPT @worker $a",
                                           "START_DRUG_DROP_OFF",
                                           "DISPLAY_ONSCREEN_TIMER $left",
                                           "0004: $left 800",
                                           "GIVE_WEAPON_TO_PLAYER 0 3 5",
                                           "GET_AMMO_IN_PLAYER_WEAPON 0 3 $c",
                                           "SET_CLEO_SHARED_VAR $a $b",
                                           "GET_CLEO_SHARED_VAR $a $c",
                                           "SET_CLEO_ARRAY 2 $b",
                                           "GET_CLEO_ARRAY 2 $c",
                                           "CLEO_CALL @function 1 $b 2@",
                                           "HAS_DRUG_PLANE_BEEN_SHOT_DOWN"};
  while (count--) buffer_printf(out, "%s\n", statements[below(COUNT(statements))]);
}

/* Its main thread loads one of three missions each time the last has ended. */
static void make_program(buffer *out) {
  buffer_text(out, "DECLARE_MISSION_FLAG $busy\n0004: $b 1\n:again\n");
  add_statements(out, below(6));
  buffer_text(out,
              "WAIT 100\n0038: $busy 0\nGOTO_IF_FALSE @again\n0004: $busy 1\n"
              "GENERATE_RANDOM_INT_IN_RANGE 0 3 $next\nLOAD_AND_LAUNCH_MISSION_INTERNAL $next\n"
              "GOTO @again\n:worker\nWAIT 0@\n0008: $b 1\nTERMINATE_THIS_SCRIPT\n"
              ":leaf\nWAIT 30\n0008: $b 7\nRETURN\n"
              ":function\nWAIT 40\nINT_MUL 0@ 3 1@\nCLEO_RETURN 1 1@\n");
  for (int i = 0; i < 3; i++) {
    buffer_printf(out, ".mission %d\nNOP\nGOSUB @body%d\n0004: $busy 0\nTERMINATE_THIS_SCRIPT\n", i,
                  i);
    buffer_printf(out, ":body%d\n", i);
    add_statements(out, 1 + below(8));
    buffer_text(out, "RETURN\n");
  }
}

static bool note(void *user, const dodo_event *heard, dodo_error *problem) {
  (void)problem;
  buffer_printf(user, "%d at %d by %d: %a", heard->kind, (int)heard->time, (int)heard->thread,
                heard->at.x);
  for (int i = 0; heard->call && i < heard->call->count; i++)
    buffer_printf(user, " %d", heard->call->values[i].i);
  buffer_printf(user, " +%u\n", dodo_call_place(heard->call).offset);
  return true;
}

static void note_state(buffer *out, dodo_game *game) {
  dodo_thread_id ids[DODO_MAX_THREADS];
  for (size_t i = 0, count = dodo_threads(game, ids); i < count; i++) {
    dodo_thread it;
    ck_assert(dodo_get_thread(game, ids[i], &it, &error));
    buffer_printf(out, "%d +%u %d %u:", (int)it.id, it.place.offset, it.depth, it.wake);
    for (int local = 0; local < DODO_LOCALS; local++) buffer_printf(out, " %d", it.locals[local].i);
  }
  const char *name;
  uint32_t offset;
  for (size_t i = 0; (name = dodo_global_at(game, i, &offset)); i++)
    buffer_printf(out, " %s=%d", name, global(game, name).i);
}

/* The same `plan` makes the same moves. */
static void play(dodo_game *game, uint32_t plan, uint32_t hears, buffer *trace) {
  dodo_pose plane;
  ASSERT_OK(dodo_listen(game, hears, note, trace, &error), error);
  seed = plan;
  for (int round = 0; round < 4; round++) {
    step_ok(game, below(90));
    if (!below(3) && dodo_aircraft(game, DODO_DRUG_RUN, 1, &plane, &error))
      dodo_fire_rocket(game, plane.position, plane.forward, &error);
    note_state(trace, game);
  }
  ASSERT_OK(dodo_listen(game, 0, note, trace, &error), error);
}

static uint32_t mission_base(const dodo_game *game) {
  dodo_thread main_thread;
  ASSERT_OK(dodo_get_thread(game, 1, &main_thread, &error), error);
  return main_thread.place.base;
}

START_TEST(a_restored_game_repeats_its_run) {
  enum { PROGRAMS = 200 };
  int reloaded = 0;
  for (uint32_t program = 1; program <= PROGRAMS; program++) {
    seed = program * 7919;
    buffer source = {0}, first = {0}, again = {0}, other = {0};
    make_program(&source);
    dodo_game *game = game_of(source.bytes);
    /* Half of the programs keep the fast interpreter. */
    uint32_t hears =
        DODO_HEAR_WORLD | (program % 2 ? DODO_HEAR_CALLS : DODO_HEAR(DODO_EVENT_OPCODE));
    play(game, program, hears, &other);
    dodo_snapshot *early = dodo_save(game, &error);
    uint32_t base = mission_base(game);
    play(game, program + 1, hears, &first);
    dodo_snapshot *late = dodo_save(game, &error);
    play(game, program + 2, hears, &first);
    reloaded += mission_base(game) != base;

    ASSERT_OK(dodo_restore(game, early, &error), error);
    play(game, program + 3, hears, &other);
    ASSERT_OK(dodo_restore(game, early, &error), error);
    play(game, program + 1, hears, &again);
    ASSERT_OK(dodo_restore(game, early, &error) && dodo_restore(game, late, &error), error);
    play(game, program + 2, hears, &again);
    ck_assert_msg(!strcmp(first.bytes, again.bytes), "program %u:\n%.3000s", program, source.bytes);
    dodo_free_snapshot(early);
    dodo_close(game);
    dodo_free_snapshot(late);
    buffer *used[] = {&source, &first, &again, &other};
    for (size_t i = 0; i < COUNT(used); i++) buffer_free(used[i]);
  }
  ck_assert_int_gt(reloaded, PROGRAMS / 3);
}

START_TEST(a_restore_undoes_a_load_a_made_global_and_a_fault) {
  dodo_game *game = game_of(NULL);
  dodo_snapshot *empty = dodo_save(game, &error);
  uint32_t offset;
  ASSERT_OK(dodo_find_global(game, "mine", true, &offset, &error), error);
  ASSERT_OK(load_text(game, "a.sasm", "0004: $a 1\nRETURN", -1), error);
  ck_assert(!dodo_step(game, 1, &error));
  dodo_snapshot *broken = dodo_save(game, &error);

  ASSERT_OK(dodo_restore(game, empty, &error), error);
  ck_assert(!dodo_main_script(game) && !dodo_fault(game, NULL));
  ck_assert(!dodo_find_global(game, "mine", false, &offset, &error));
  ASSERT_OK(load_text(game, "b.sasm", "0004: $b 5\n0004: $c 6\n0004: $a 2", -1), error);
  step_ok(game, 1);
  ck_assert_int_eq(global(game, "a").i, 2);

  ASSERT_OK(dodo_restore(game, broken, &error), error);
  dodo_thread_id thread;
  ck_assert_str_eq(dodo_fault(game, &thread)->file, "a.sasm");
  ck_assert(thread == 1 && global(game, "a").i == 1 && global(game, "mine").i == 0);
  dodo_free_snapshot(empty);
  dodo_free_snapshot(broken);
  dodo_close(game);
}

START_TEST(a_script_can_be_loaded_after_each_of_many_restores) {
  dodo_game *game = game_of(NULL);
  dodo_snapshot *empty = dodo_save(game, &error);
  for (int i = 0; i < 2 * MAX_SCRIPTS; i++) {
    ASSERT_OK(load_text(game, "a.sasm", i % 2 ? "0008: $odd 1" : "0008: $even 1", -1), error);
    step_ok(game, 1);
    ck_assert_int_eq(global(game, i % 2 ? "odd" : "even").i, 1);
    ASSERT_OK(dodo_restore(game, empty, &error), error);
  }
  dodo_free_snapshot(empty);
  dodo_close(game);
}

static bool try_to_save(void *game, int32_t *wait_ms, dodo_error *problem) {
  (void)wait_ms;
  ck_assert_ptr_null(dodo_save(game, problem));
  ASSERT_HAS(problem->message, "from one of its threads");
  return true;
}

START_TEST(a_snapshot_is_for_its_own_game_at_rest) {
  dodo_game *game = game_of(NULL);
  dodo_snapshot *saved = dodo_save(game, &error);
  ASSERT_OK(dodo_start_thread(game, "host", try_to_save, NULL, game, &error), error);
  ck_assert(!dodo_save(game, &error) && !dodo_restore(game, saved, &error));
  ck_assert_str_eq(error.rule, "host-thread");
  step_ok(game, 1);
  ASSERT_OK(dodo_restore(game, saved, &error), error);
  dodo_close(game);
  game = game_of(NULL); /* very likely at the same address */
  ck_assert(!dodo_restore(game, saved, &error));
  ASSERT_HAS(error.message, "another game");
  dodo_free_snapshot(saved);
  dodo_close(game);
}

SUITE(a_restored_game_repeats_its_run, a_restore_undoes_a_load_a_made_global_and_a_fault,
      a_script_can_be_loaded_after_each_of_many_restores, a_snapshot_is_for_its_own_game_at_rest)
