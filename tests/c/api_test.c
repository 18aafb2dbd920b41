/* dodo.h as a C program meets it, and the table of opcodes behind it. */
#include "tests/c/script_fixture.h"

START_TEST(an_engine_uses_the_world_without_opcodes) {
  dodo_game *game = dodo_new(NULL, NULL, &error);
  dodo_pose pose;
  ck_assert(!dodo_aircraft(game, DODO_DRUG_RUN, 1, &pose, &error));
  ck_assert_int_eq(error.status, DODO_ABSENT);
  ASSERT_OK(dodo_start_flight(game, DODO_DRUG_RUN, &error), error);
  step_ok(game, 900);
  ASSERT_OK(dodo_aircraft(game, DODO_DRUG_RUN, 1, &pose, &error), error);
  ASSERT_OK(dodo_fire_rocket(game, pose.position, pose.forward, &error), error);
  step_ok(game, 62);
  ck_assert_int_eq(dodo_flight(game, DODO_DRUG_RUN), DODO_FLYING);
  step_ok(game, 1);
  ck_assert_int_eq(dodo_flight(game, DODO_DRUG_RUN), DODO_SHOT_DOWN);
  ck_assert_int_eq(dodo_time(game), 964 * 33);
  double type = 0;
  ASSERT_OK(dodo_weapon(game, 8, 1, "type", &type, &error), error);
  ck_assert_double_eq(type, 8);
  ck_assert(!dodo_weapon(game, 8, 1, "rnage", &type, &error));
  ASSERT_HAS(error.message, "did you mean 'range'?");
  ck_assert(!dodo_call(game, 0x033A, NULL, 0, NULL, &error));
  ASSERT_HAS(error.message, "pass dodo_opcodes()");
  ck_assert(!load_text(game, "a.sasm", "NOP", -1));
  ASSERT_HAS(error.message, "pass dodo_opcodes()");
  dodo_close(game);
}

START_TEST(a_wrong_call_is_refused_and_harms_nothing) {
  static const struct {
    unsigned id;
    size_t count;
    const char *cause;
  } calls[] = {{0x03A6, 2, "has 3 operands, not 2"}, {0x03A6, 3, "has not been started"},
               {0x0001, 1, "flow opcode"},           {0x0781, 2, "San Andreas has it"},
               {0x03E5, 1, "up to 7 characters"},    {0x014E, 1, "none is loaded"},
               {0x00B2, 0, "does not have this"},    {0x10000, 0, "no opcode 10000"}};
  dodo_game *game = game_of(NULL);
  for (size_t i = 0; i < COUNT(calls); i++) {
    dodo_value values[3] = {{.text = "TOO_LONG"}};
    ck_assert(!dodo_call(game, calls[i].id, values, calls[i].count, NULL, &error));
    ASSERT_HAS(error.message, calls[i].cause);
  }
  ck_assert(!dodo_call(game, 0x0099, NULL, 1, NULL, &error));
  ASSERT_HAS(error.message, "has 1 operand, not 0");
  bool result = false;
  ASSERT_OK(dodo_call(game, 0x833C, NULL, 0, &result, &error), error);
  ck_assert(result);
  ck_assert(!dodo_step(game, -1, &error));
  step_ok(game, 1);
  dodo_close(game);
}

START_TEST(wrong_options_are_refused) {
  dodo_options options[6];
  for (size_t i = 0; i < COUNT(options); i++) options[i] = dodo_defaults();
  options[0].frame_ms = 0;
  options[1].frame_ms = 61;
  options[2].game = DODO_SA + 1;
  options[3].max_instructions = 0;
  options[4].ground = NAN;
  options[5].has_camera = true;
  options[5].camera.y = INFINITY;
  for (size_t i = 0; i < COUNT(options); i++) {
    ck_assert_ptr_null(dodo_new(dodo_opcodes(), &options[i], &error));
    ck_assert_int_eq(error.status, DODO_MISUSE);
  }
}

START_TEST(sine_and_cosine_are_within_a_bit_of_libm) {
  dodo_game *game = game_of(NULL);
  for (int i = -4000; i <= 4000; i++) {
    dodo_value sine[2] = {{.f = (float)i * 0.37F}}, cosine[2] = {sine[0]};
    double radians = sine[0].f * 3.14159265F / 180;
    ck_assert(dodo_call(game, 0x02F6, sine, 2, NULL, &error) &&
              dodo_call(game, 0x02F7, cosine, 2, NULL, &error));
    ck_assert(fabs(sine[1].f - sin(radians)) <= fabs(sin(radians)) * 1.2e-7 &&
              fabs(cosine[1].f - cos(radians)) <= fabs(cos(radians)) * 1.2e-7);
  }
  dodo_close(game);
}

START_TEST(both_indexes_find_every_row) {
  for (dodo_edition edition = DODO_GTA3; edition <= DODO_VC; edition++) {
    opcode_set set = {dodo_opcodes(), edition};
    int language = 0;
    const opcode *op;
    for (size_t i = 0; (op = dodo_opcode_at(set.table, i)); i++) {
      if (!(op->games & 1 << edition)) continue;
      ck_assert_ptr_eq(opcodes_find(&set, op->id), op);
      const opcode *named = dodo_opcode_by_name(&set, op->name, &error);
      ASSERT_OK(named, error);
      ck_assert_str_eq(named->name, op->id == 0x00CF ? "ANDOR" : op->name);
      language += (op->flags & (OP_LANGUAGE | OP_CLEO)) == OP_LANGUAGE;
    }
    ck_assert_int_eq(language, edition == DODO_GTA3 ? 157 : 164);
  }
}

SUITE(an_engine_uses_the_world_without_opcodes, a_wrong_call_is_refused_and_harms_nothing,
      wrong_options_are_refused, sine_and_cosine_are_within_a_bit_of_libm,
      both_indexes_find_every_row)
