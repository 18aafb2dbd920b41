/* What the games leave undefined is an error that names the place, the opcode and the thread. */
#include "tests/c/script_fixture.h"

static const struct {
  const char *source, *opcode, *cause;
} faults[] = {
    {"GOTO 99999", "0002 GOTO", "wild jump to offset 0x1869F of the main script"},
    {"GOTO 9", "0002 GOTO", "in the header"},
    {"GOTO -4", "0002 GOTO", "lies in a mission, but none is loaded"},
    {"0004: $to 70000\nGOSUB $to", "0050 GOSUB", "wild jump"},
    {"START_NEW_SCRIPT -4", "004F START_NEW_SCRIPT", "takes only labels in the main script"},
    {"LAUNCH_MISSION -4", "00D7 LAUNCH_MISSION", "takes only labels in the main script"},
    {"GOSUB_FILE -4 -4", "02CD GOSUB_FILE", "takes only labels in the main script"},
    {":deeper\nGOSUB @deeper", "0050 GOSUB", "return stack is full"},
    {"RETURN", "0051 RETURN", "return stack is empty"},
    {".bytes 04 00 02 00 70 04 01", "0004 SET_VAR_INT", "28672 is outside the globals segment"},
    {"0004: $n 1\n.bytes 04 00 02 04 00 04 01", "0004 SET_VAR_INT", "holds offsets 8 to 8"},
    {"0004: $n 1\n.bytes 04 00 02 09 00 04 01", "0004 SET_VAR_INT", "offset 9 is outside"},
    {".bytes 06 00 03 12 00 04 01", "0006 SET_LVAR_INT", "local 18@, but the last is 17@"},
    {".bytes 04 00 04 01 04 01", "0004 SET_VAR_INT", "operand 1 must be a variable"},
    {".bytes 4E 01 03 00 00", "014E DISPLAY_ONSCREEN_TIMER", "must be a global variable"},
    {".bytes 01 00 09 00", "0001 WAIT", "San Andreas"},
    {".bytes 01 00 01 00", "0001 WAIT", "ends in the middle of this instruction"},
    {".bytes 4F 00 04 00 04 01", "004F START_NEW_SCRIPT", "ends in the middle"},
    {".bytes B2 00", "00B2 SPECIAL_0", "operands are unknown"},
    {".bytes FF 7F", "in thread", "GTA III has no opcode 7FFF"},
    {".bytes A3 04", "in thread", "Vice City has it"},
    {"0014: $n 0", "0014 DIV_INT_VAR_BY_VAL", "division by zero"},
    {"0004: $n -2147483648\n0014: $n -1", "0014 DIV_INT_VAR_BY_VAL", "overflows"},
    {"ANDOR 9", "00D6 ANDOR", "must be 0 to 8"},
    {"ANDOR 20", "00D6 ANDOR", "must be 0 to 8"},
    {"ANDOR 29", "00D6 ANDOR", "must be 0 to 8"},
    {"ANDOR -1", "00D6 ANDOR", "must be 0 to 8"},
    {":more\nSTART_NEW_SCRIPT @more\nGOTO @more", "004F START_NEW_SCRIPT", "thread number 129"},
    {":spin\nGOTO @spin", "0002 GOTO", "budget of 5000 instructions without a WAIT"},
    {"0417: 0", "0417 LOAD_AND_LAUNCH_MISSION_INTERNAL", "the script has no missions"},
    {"0417: 1\n.mission 0\nNOP", "0417 LOAD_AND_LAUNCH_MISSION_INTERNAL", "has missions 0 to 0"},
    {"0417: 0\n.mission\n0417: 1\nNOP\n.mission\nWAIT 900", "in thread",
     "Another mission was loaded"},
    {".cleo\n.bytes B0 0C 04 01", "in thread", "If a plug-in supplies it"},
    {"003D: $n 1", "003D IS_INT_VAR_NOT_EQUAL_TO_NUMBER", "GTA III does not have this opcode"},
    {".game vc\nSTART_DRUG_RUN", "033A START_DRUG_RUN", "GTA III has it"},
    {"01B1: 0 13 1", "01B1 GIVE_WEAPON_TO_PLAYER", "no slot for weapon type 13"},
    {"GET_WEAPON_INT 8 1 999 $n", "7D00 GET_WEAPON_INT", "no weapon field has the number 999"},
    {"START_NEW_SCRIPT @b\nSCRIPT_NAME 'A'\nWAIT 900\n:b\n0459: 'A'", "0459", "whose turn is next"},
};

START_TEST(each_fault_is_explained) {
  dodo_options options = dodo_defaults();
  options.max_instructions = 5000;
  for (size_t i = 0; i < COUNT(faults) * 2; i++) {
    dodo_game *game = game_with(options, faults[i / 2].source);
    if (i % 2) go_slowly(game);
    ck_assert_msg(!dodo_step(game, 5, &error), "no fault in: %s", faults[i / 2].source);
    ck_assert_int_eq(error.status, DODO_FAULT);
    ck_assert_str_eq(error.file, "test.sasm");
    ck_assert_int_ge(error.offset, 0);
    ASSERT_HAS(error.message, strstr(faults[i / 2].source, ".cleo") ? "in thread 'test.sa', frame "
                                                                    : "in thread 'noname', frame ");
    ASSERT_HAS(error.message, faults[i / 2].opcode);
    ASSERT_HAS(error.message, faults[i / 2].cause);
    dodo_close(game);
  }
}

START_TEST(a_faulted_game_can_be_inspected_but_not_stepped) {
  dodo_game *game = game_of("0004: $n 7\n0006: 1@ 5\nWAIT 0\n0014: $n 0");
  ck_assert(!dodo_step(game, 9, &error));
  ASSERT_HAS(error.message, "test.sasm:4: ");
  ck_assert_int_eq(dodo_frame(game), 2);
  ck_assert_int_eq(global(game, "n").i, 7);
  const script_thread *thread = thread_find(game, game->state.faulted);
  ck_assert_int_eq(thread->locals[1].i, 5);
  ck_assert_int_eq(program_place(game, thread->pc).line, 4);
  ck_assert(!dodo_step(game, 1, &error));
  ASSERT_HAS(error.message, "after a fault");
  ASSERT_HAS(error.message, "division by zero");
  dodo_close(game);
}

START_TEST(the_budget_is_exact) {
  const char *source = ":again\n0008: $n 1\n0038: $n 1000\nGOTO_IF_FALSE @again\nWAIT 0";
  for (int budget = 3000; budget <= 3001; budget++) {
    dodo_options options = dodo_defaults();
    options.max_instructions = budget;
    dodo_game *game = game_with(options, source);
    ck_assert_int_eq(dodo_step(game, 1, &error), budget == 3001);
    dodo_close(game);
  }
}

static dodo_script *assembled(const char *source) {
  dodo_file file = {"a.sasm", source, strlen(source)};
  dodo_script *code = dodo_read_script(NULL, &file, DODO_READ_SOURCE, &error);
  ASSERT_OK(code, error);
  return code;
}

static bool load_bytes(dodo_game *game, const char *name, const buffer *bytes, size_t size) {
  return dodo_load_bytes(game, &(dodo_file){name, bytes->bytes, size}, -1, 0, &error);
}

START_TEST(a_file_cut_anywhere_is_an_error) {
  dodo_script *code =
      assembled("0417: 0\nTERMINATE_THIS_SCRIPT\n.mission 0\n0004: $n 70000\n004E:");
  for (size_t size = 0; size <= code->bytes.size; size++) {
    dodo_game *game = game_of(NULL);
    bool ran = load_bytes(game, "cut.scm", &code->bytes, size) && dodo_step(game, 3, &error);
    ck_assert_int_eq(ran, size == code->bytes.size);
    if (!ran) ASSERT_HAS(error.message, "cut.scm");
    dodo_close(game);
  }
  dodo_free_script(code);
}

START_TEST(an_area_holds_what_follows_its_part_in_the_file) {
  static const struct {
    const char *source, *fault;
  } cases[] = {{"NOP\n.mission\n0004: $n 7\n004E:", NULL},
               {"0417: 0\n004E:\n.mission\nNOP\n.mission\n0004: $n 7\n004E:", NULL},
               {"0417: 0\n004E:\n.mission\nGOTO -6\n.mission\n004E:\n0004: $n 7\n004E:", NULL},
               {"0417: 0\n004E:\n.mission\nGOTO -6\n.mission\n004E:", "which ends at 0x6"},
               {".globals 131072\nNOP\n.mission\n004E:", "past the end of its code"}};
  for (size_t i = 0; i < COUNT(cases); i++) {
    dodo_script *code = assembled(cases[i].source);
    dodo_game *game = game_of(NULL);
    ASSERT_OK(load_bytes(game, "main.scm", &code->bytes, code->bytes.size), error);
    ck_assert_int_eq(dodo_step(game, 2, &error), !cases[i].fault);
    if (cases[i].fault) ASSERT_HAS(error.message, cases[i].fault);
    if (!cases[i].fault) ck_assert_int_eq(global(game, "&8").i, 7);
    dodo_close(game);
    dodo_free_script(code);
  }
}

START_TEST(a_damaged_header_is_refused) {
  static const struct {
    size_t at;
    char byte;
    const char *cause;
  } damage[] = {{0, 9, "not a GTA III or Vice City script"}, {3, 2, "ends too soon"},
                {20, 9, "no room for its 9 model"},          {57, 9, "cut off"},
                {64, 9, "no room for its 9 missions"},       {68, 9, "inside earlier code"}};
  for (size_t i = 0; i < COUNT(damage); i++) {
    dodo_script *code = assembled("0004: $n 1\n.mission 0\nNOP");
    code->bytes.bytes[damage[i].at] = damage[i].byte;
    dodo_game *game = game_of(NULL);
    ck_assert(!load_bytes(game, "bad.scm", &code->bytes, code->bytes.size));
    ck_assert_int_eq(error.status, DODO_BAD_DATA);
    ASSERT_HAS(error.message, damage[i].cause);
    ck_assert_ptr_null(thread_next(game, NULL));
    dodo_close(game);
    dodo_free_script(code);
  }
}

START_TEST(the_game_is_detected_without_its_mark) {
  dodo_script *code = assembled(".game vc\n0005: $x 0.1\n004E:");
  code->bytes.bytes[7] = 0;
  dodo_game *game = game_of(NULL);
  ASSERT_OK(load_bytes(game, "vc.scm", &code->bytes, code->bytes.size), error);
  step_ok(game, 1);
  ck_assert_float_eq(global(game, "&8").f, 0.1F);
  dodo_close(game);

  dodo_options options = dodo_defaults();
  options.game = DODO_GTA3;
  game = game_with(options, NULL);
  ck_assert(!load_bytes(game, "vc.scm", &code->bytes, code->bytes.size));
  ASSERT_HAS(error.message, "set the game option to \"vc\"");
  ck_assert_ptr_null(thread_next(game, NULL));
  dodo_close(game);
  dodo_free_script(code);
}

START_TEST(the_main_part_runs_whatever_its_stated_size) {
  dodo_script *code = assembled("0004: $n 7\n004E:\n.patch 56 00");
  dodo_game *game = game_of(NULL);
  ASSERT_OK(load_bytes(game, "main.scm", &code->bytes, code->bytes.size), error);
  step_ok(game, 1);
  ck_assert_int_eq(global(game, "&8").i, 7);
  dodo_close(game);
  dodo_free_script(code);
}

SUITE(each_fault_is_explained, a_faulted_game_can_be_inspected_but_not_stepped, the_budget_is_exact,
      a_file_cut_anywhere_is_an_error, an_area_holds_what_follows_its_part_in_the_file,
      a_damaged_header_is_refused, the_game_is_detected_without_its_mark,
      the_main_part_runs_whatever_its_stated_size)
