/* The fast interpreter, skipping time, equals the plain one, stepping, on random programs. */
#include "runtime/vm/state.h"
#include "tests/c/script_fixture.h"

enum { PROGRAMS = 1500, LABELS = 8 };

static uint32_t seed;

static int below(int limit) {
  seed = seed * 1664525U + 1013904223U;
  return (int)(seed >> 8) % limit;
}

#define ANY(...) ((const char *[]){__VA_ARGS__}[below(COUNT(((const char *[]){__VA_ARGS__})))])

/* Floats have variables of their own: which NaN two NaNs make is the compiler's choice. */
static const char *variable(bool is_float) {
  if (is_float) return ANY("$f0", "$f1", "2@", "3@");
  return below(40) ? ANY("$i0", "$i1", "$i2", "0@", "1@", "16@") : "&9";
}

static const char *value(bool is_float) {
  if (below(2)) return variable(is_float);
  if (is_float) return ANY("0.0", "1.0", "-2.5", "0.0625", "100.0");
  return below(60) ? ANY("1", "2", "3", "-1", "-7", "64", "100000", "-2147483648") : "0";
}

static void add_arithmetic(buffer *out, bool is_float, const char *result) {
  const char *name = is_float ? ANY("0009:", "000D:", "0011:", "0015:", "0078:", "007E:")
                              : ANY("0008:", "0008:", "000C:", "0010:", "0014:");
  buffer_printf(out, "%s %s %s\n", name, result, value(is_float));
}

static void add_condition(buffer *out) {
  bool is_float = below(2);
  buffer_text(out, below(3) ? "" : "NOT ");
  if (!below(8)) {
    buffer_text(out, ANY("RETURN_TRUE\n", "RETURN_FALSE\n", "HAS_DRUG_RUN_BEEN_COMPLETED\n"));
    return;
  }
  buffer_printf(out, "IS_%s_VAR_%s_NUMBER ", is_float ? "FLOAT" : "INT",
                ANY("GREATER_THAN", "GREATER_OR_EQUAL_TO", "EQUAL_TO"));
  buffer_printf(out, "%s ", variable(is_float));
  buffer_printf(out, "%s\n", value(is_float));
}

static void add_test(buffer *out) {
  int more = below(3) ? below(3) : below(9), count = below(10) ? more + 1 : below(4);
  if (below(8)) buffer_printf(out, "ANDOR %d\n", more && below(2) ? more + 20 : more);
  while (count--) add_condition(out);
  if (!below(6)) return;
  buffer_text(out, ANY("GOTO_IF_FALSE", "GOTO_IF_TRUE"));
  buffer_printf(out, " @l%d\n", below(LABELS));
}

static void add_cleo(buffer *out) {
  buffer_text(out,
              ANY("CLEO_CALL @function 2 $i0 1@ 0@\n", "CLEO_CALL @function 1 \"text\" $i1\n",
                  "CLEO_CALL @test 1 $i2\n", "ANDOR 1\nCLEO_CALL @test 1 1@\nRETURN_TRUE\n",
                  "GOSUB @maybe\n", "RETURN_FALSE\nGOSUB_IF_FALSE @leaf\n", "BIT_XOR $i0 1@ $i1\n",
                  "BIT_SHL_COMPOUND 0@ $i2\n", "MOD $i1 7 $i2\n", "INT_MUL $i0 3 0@\n",
                  "POW 2.0 0.5 $f1\n", "INT_ADD $i0 \"text\" $i0\n", "SET_CLEO_SHARED_VAR 4 $i0\n",
                  "GET_CLEO_SHARED_VAR 4 1@\n", "0004: $i0 $i1\nINT_SUB $i0 1@ $i2\n",
                  "0004: $i0 1@\nMOD_COMPOUND $i0 $i2\n", "BIT_NOT $i1 0@\n",
                  "GENERATE_RANDOM_INT_IN_RANGE $i0 9 $i1\n"));
}

static void add_statement(buffer *out) {
  bool is_float = below(2);
  const char *result = variable(is_float);
  switch (below(18)) {
  case 0:
  case 1:
  case 2:
    buffer_printf(out, "%s %s %s\n", is_float ? "0005:" : "0004:", result, value(is_float));
    if (below(3)) add_arithmetic(out, is_float, result);
    break;
  case 3:
  case 4:
  case 5: add_arithmetic(out, is_float, result); break;
  case 6:
    buffer_text(out, ANY("SQRT $f0 $f1\n", "ABS_VAR_INT $i0\n", "ABS_VAR_FLOAT 2@\n",
                         "008C: $i1 $f0\n", "008D: 3@ $i2\n", "GENERATE_RANDOM_INT 1@\n",
                         "0209: $i0 9 $i0\n", "SIN 2@ $f1\n"));
    break;
  case 7: buffer_printf(out, "WAIT %s\n", ANY("0", "0", "45", "300", "$i2")); break;
  case 8: buffer_printf(out, "GOSUB @%s\n", ANY("leaf", "leaf", "outer", "l1")); break;
  case 9:
    if (below(2))
      buffer_printf(out, "GOTO @l%d\n", below(LABELS));
    else
      buffer_text(out, ANY("START_NEW_SCRIPT @l2 5\n", "RETURN\n", "ANDOR $i0\n", "NOP\n",
                           "DISPLAY_ONSCREEN_TIMER $i1\n", "GET_GAME_TIMER $i2\n"));
    break;
  case 10: add_condition(out); break;
  case 11:
  case 12: add_cleo(out); break;
  default: add_test(out);
  }
}

static void make_program(buffer *out) {
  buffer_text(out, "0004: $i0 3\n0004: $i1 900\n0004: $i2 7\n0005: $f0 1.5\n0005: $f1 -2.0\n");
  for (int label = 0; label < LABELS; label++) {
    buffer_printf(out, ":l%d\n", label);
    for (int count = below(label ? 6 : 60); count > 0; count--) add_statement(out);
  }
  buffer_text(out, "WAIT 100\nGOTO @l0\n:outer\nGOSUB @leaf\n");
  add_statement(out);
  buffer_text(out, ":leaf\n");
  add_arithmetic(out, false, "$i0");
  buffer_text(out, "RETURN\n:maybe\nRETURN_IF_FALSE\n0008: $i1 1\nRETURN\n:function\n");
  add_arithmetic(out, false, "0@");
  buffer_printf(out, "%sCLEO_RETURN 1 0@\n:test\n", ANY("", "", "WAIT 0\n", "GOSUB @leaf\n"));
  add_condition(out);
  buffer_text(out, "CLEO_RETURN 0\n");
}

static void describe(buffer *out, dodo_game *game) {
  const dodo_error *fault = dodo_fault(game, NULL);
  buffer_printf(out, "frame %d: %s\n", (int)dodo_frame(game), fault ? fault->message : "fine");
  buffer_printf(out, "%d %d %d ", global(game, "i0").i, global(game, "i1").i, global(game, "i2").i);
  buffer_printf(out, "%a %a\n", fabsf(global(game, "f0").f), fabsf(global(game, "f1").f));
  for (script_thread *it = thread_next(game, NULL); it; it = thread_next(game, it)) {
    buffer_printf(out,
                  "at %X flag %d chain %d wake %u depth %d:", program_place(game, it->pc).offset,
                  it->flag, it->chain, it->wake, it->depth);
    for (int i = 0; i < it->depth; i++) buffer_printf(out, " <%X>", it->stack[i]);
    for (int i = 0; i < LOCAL_COUNT; i++)
      buffer_printf(out, " %d", i == 2 || i == 3 ? float_to_int(it->locals[i].f) : it->locals[i].i);
    buffer_char(out, '\n');
  }
}

START_TEST(fast_equals_plain) {
  int survived = 0, exhausted = 0;
  for (uint32_t program = 1; program <= PROGRAMS; program++) {
    seed = program * 7919;
    buffer source = {0}, seen[2] = {{0}};
    make_program(&source);
    dodo_options options = dodo_defaults();
    options.frame_ms = 1 + below(60);
    options.max_instructions = 50 + below(2000);
    for (int slowly = 0; slowly < 2; slowly++) {
      dodo_game *game = game_with(options, source.bytes);
      if (slowly) go_slowly(game);
      cache_clear(game);
      if (program % 3 == 0) game->cache.bytes = CACHE_THRIFT + 1; /* as in a large program */
      for (int round = 0; round < 4 && !dodo_fault(game, NULL); round++) {
        dodo_step(game, 1 + round * 9, &error);
        describe(&seen[slowly], game);
      }
      dodo_close(game);
    }
    ck_assert_msg(!strcmp(buffer_string(&seen[0]), buffer_string(&seen[1])),
                  "program %u\nfast:\n%.1500s\nplain:\n%.1500s", program, seen[0].bytes,
                  seen[1].bytes);
    survived += strstr(buffer_string(&seen[0]), "frame 59: fine") != NULL;
    exhausted += strstr(buffer_string(&seen[0]), "budget") != NULL;
    buffer_free(&source);
    buffer_free(&seen[0]);
    buffer_free(&seen[1]);
  }
  ck_assert_int_gt(survived, PROGRAMS / 10);
  ck_assert_int_gt(exhausted, PROGRAMS / 10);
}

START_TEST(a_program_larger_than_the_cache_runs_whole) {
  buffer source = {0};
  buffer_text(&source, ":again\n");
  for (int i = 0; i < 30000; i++) buffer_text(&source, "0008: $n 1\nGET_GAME_TIMER $now\n");
  buffer_text(&source, "WAIT 0\nGOTO @again\n");
  dodo_game *game = game_of(source.bytes);
  step_ok(game, 3);
  ck_assert_int_eq(global(game, "n").i, 90000);
  ck_assert_int_eq(global(game, "now").i, 60);
  dodo_close(game);
  buffer_free(&source);
}

START_TEST(a_main_area_full_of_branches_is_translated_once) {
  buffer source = {0};
  buffer_text(&source, ":again\n");
  for (int i = 0; i < 3500; i++)
    buffer_printf(&source,
                  "0019: 0@ %d\n004D: @e%d\n0008: $n 1\nGOTO @f%d\n:e%d 0008: $m 1\n:f%d\n", i % 4,
                  i, i, i, i);
  buffer_text(&source, "000A: 0@ 1\nWAIT 0\nGOTO @again\n");
  dodo_game *game = game_of(source.bytes);
  for (size_t frame = 0, bytes = 0; frame < 6; frame++, bytes = game->cache.bytes) {
    step_ok(game, 1);
    ck_assert(!game->cache.stale && game->cache.bytes >= bytes);
  }
  ck_assert_int_eq(global(game, "n").i, 3500 / 4 * (0 + 1 + 2 + 3 + 4 + 4));
  dodo_close(game);
  buffer_free(&source);
}

static int32_t timer_after(int frame_ms, const char *start, int64_t frames, bool slowly) {
  char source[80];
  snprintf(source, sizeof source, "SET_LVAR_INT 17@ %s\nWAIT 2000000000", start);
  dodo_options options = dodo_defaults();
  options.frame_ms = frame_ms;
  dodo_game *game = game_with(options, source);
  if (slowly) go_slowly(game);
  step_ok(game, 1 + frames);
  int32_t timer = thread_next(game, NULL)->locals[17].i;
  dodo_close(game);
  return timer;
}

START_TEST(timers_round_as_in_the_game) {
  for (int ms = 1; ms <= 60; ms++) {
    bool one_short = memchr((const char[]){7, 13, 14, 26, 28, 41, 52, 56, 57}, ms, 9);
    ck_assert_int_eq(timer_after(ms, "0", 10, false), 10 * (ms - one_short));
  }
  ck_assert_int_eq(timer_after(33, "16777216", 10, false), 16777216 + 320);
  ck_assert_int_eq(timer_after(1, "16777210", 1000000, false), 16777216);
  const char *starts[] = {"16777000", "-16779001", "2147483600", "-2147483648"};
  for (size_t i = 0; i < COUNT(starts); i++)
    ck_assert_int_eq(timer_after(33, starts[i], 500, false), timer_after(33, starts[i], 500, true));
}

SUITE(fast_equals_plain, a_program_larger_than_the_cache_runs_whole,
      a_main_area_full_of_branches_is_translated_once, timers_round_as_in_the_game)
