/* What a mission says and shows: texts, the on-screen timer and floating packages. */
#include "opcodes/families.h"

/* Print opcodes take one or two keys, then any numbers, then a duration and one more integer. */
static bool show(dodo_game *game, const opcode_call *call, const char *style) {
  event shown = {.kind = EVENT_TEXT, .text = {style}};
  int keys = (int)strspn(call->op->kinds, "t");
  memcpy(shown.text.key, call->values[0].text, TEXT_SIZE);
  if (keys == 2) memcpy(shown.text.inner, call->values[1].text, TEXT_SIZE);
  for (int i = keys; i < call->count - 2; i++)
    shown.text.numbers[shown.text.number_count++] = call->values[i].i;
  if (call->count > keys) shown.text.duration = call->values[call->count - 2].i;
  world_emit(game->world, &shown);
  return true;
}

#define STYLE(name, style) \
  static bool name(dodo_game *game, opcode_call *call, dodo_error *error) { \
    (void)error; \
    return show(game, call, style); \
  }

STYLE(big, "big")
STYLE(small, "small")
STYLE(help, "help")
STYLE(passed, "passed")

#define PRINT_TRAPS \
  "A key names a text in the game's .gxt file, which dodo does not read: the text event carries " \
  "the key. dodo reports each text at once, where the game may queue it."

/* Both lists go by how many numbers the text has. */
// clang-format off
static const opcode_doc subtitle_docs[] = {
  {"key duration flag", "Shows a subtitle for some milliseconds.", PRINT_TRAPS, "PRINT_BIG",
   "game.op.print_now(\"GO\", 3000, 1)", "PRINT_NOW 'GO' 3000 1"},
  {"key number duration flag", "Shows a subtitle with a number in it for some milliseconds.", PRINT_TRAPS, "PRINT_BIG",
   "game.op.print_with_number_now(\"GO\", 7, 3000, 1)", "PRINT_WITH_NUMBER_NOW 'GO' 7 3000 1"},
  {"key n1 n2 duration flag", "Shows a subtitle with two numbers in it for some milliseconds.", PRINT_TRAPS, "PRINT_BIG",
   "game.op.print_with_2_numbers_now(\"GO\", 1, 2, 3000, 1)", "PRINT_WITH_2_NUMBERS_NOW 'GO' 1 2 3000 1"},
  {"key n1 n2 n3 duration flag", "Shows a subtitle with three numbers in it for some milliseconds.", PRINT_TRAPS, "PRINT_BIG",
   "game.op.print_with_3_numbers_now(\"GO\", 1, 2, 3, 3000, 1)", "PRINT_WITH_3_NUMBERS_NOW 'GO' 1 2 3 3000 1"},
  {"key n1 n2 n3 n4 duration flag", "Shows a subtitle with four numbers in it for some milliseconds.", PRINT_TRAPS, "PRINT_BIG",
   "game.op.print_with_4_numbers_now(\"GO\", 1, 2, 3, 4, 3000, 1)", "PRINT_WITH_4_NUMBERS_NOW 'GO' 1 2 3 4 3000 1"},
  {"key n1 n2 n3 n4 n5 duration flag", "Shows a subtitle with five numbers in it for some milliseconds.", PRINT_TRAPS, "PRINT_BIG",
   "game.op.print_with_5_numbers_now(\"GO\", 1, 2, 3, 4, 5, 3000, 1)", "PRINT_WITH_5_NUMBERS_NOW 'GO' 1 2 3 4 5 3000 1"},
  {"key n1 n2 n3 n4 n5 n6 duration flag", "Shows a subtitle with six numbers in it for some milliseconds.", PRINT_TRAPS, "PRINT_BIG",
   "game.op.print_with_6_numbers_now(\"GO\", 1, 2, 3, 4, 5, 6, 3000, 1)", "PRINT_WITH_6_NUMBERS_NOW 'GO' 1 2 3 4 5 6 3000 1"},
};

static const opcode_doc headline_docs[] = {
  {"key duration style", "Shows a headline for some milliseconds.", PRINT_TRAPS, "PRINT_NOW",
   "game.op.print_big(\"M_PASS\", 5000, 1)", "PRINT_BIG 'M_PASS' 5000 1"},
  {"key number duration style", "Shows a headline with a number in it for some milliseconds.", PRINT_TRAPS, "PRINT_NOW",
   "game.op.print_with_number_big(\"M_PASS\", 7, 5000, 1)", "PRINT_WITH_NUMBER_BIG 'M_PASS' 7 5000 1"},
  {"key n1 n2 duration style", "Shows a headline with two numbers in it for some milliseconds.", PRINT_TRAPS, "PRINT_NOW",
   "game.op.print_with_2_numbers_big(\"M_PASS\", 1, 2, 5000, 1)", "PRINT_WITH_2_NUMBERS_BIG 'M_PASS' 1 2 5000 1"},
  {"key n1 n2 n3 duration style", "Shows a headline with three numbers in it for some milliseconds.", PRINT_TRAPS, "PRINT_NOW",
   "game.op.print_with_3_numbers_big(\"M_PASS\", 1, 2, 3, 5000, 1)", "PRINT_WITH_3_NUMBERS_BIG 'M_PASS' 1 2 3 5000 1"},
  {"key n1 n2 n3 n4 duration style", "Shows a headline with four numbers in it for some milliseconds.", PRINT_TRAPS, "PRINT_NOW",
   "game.op.print_with_4_numbers_big(\"M_PASS\", 1, 2, 3, 4, 5000, 1)", "PRINT_WITH_4_NUMBERS_BIG 'M_PASS' 1 2 3 4 5000 1"},
  {"key n1 n2 n3 n4 n5 duration style", "Shows a headline with five numbers in it for some milliseconds.", PRINT_TRAPS, "PRINT_NOW",
   "game.op.print_with_5_numbers_big(\"M_PASS\", 1, 2, 3, 4, 5, 5000, 1)", "PRINT_WITH_5_NUMBERS_BIG 'M_PASS' 1 2 3 4 5 5000 1"},
  {"key n1 n2 n3 n4 n5 n6 duration style", "Shows a headline with six numbers in it for some milliseconds.", PRINT_TRAPS, "PRINT_NOW",
   "game.op.print_with_6_numbers_big(\"M_PASS\", 1, 2, 3, 4, 5, 6, 5000, 1)", "PRINT_WITH_6_NUMBERS_BIG 'M_PASS' 1 2 3 4 5 6 5000 1"},
};
// clang-format on

static const opcode_doc nested_doc = {
    "key inner duration flag",
    "Shows a subtitle with a second text inside it.",
    PRINT_TRAPS,
    "PRINT_NOW",
    "game.op.print_string_in_string_now(\"GOTO\", \"PIER\", 3000, 1)",
    "PRINT_STRING_IN_STRING_NOW 'GOTO' 'PIER' 3000 1"};

static const opcode_doc help_doc = {
    "key",       "Shows a text in the help box.", PRINT_TRAPS,
    "PRINT_NOW", "game.op.print_help(\"AIM\")",   "PRINT_HELP 'AIM'"};

static const opcode_doc passed_doc = {
    "key",
    "Records that the mission with this title has been passed.",
    "It shows nothing in the game: the headline and the money come from other opcodes.",
    "PRINT_WITH_NUMBER_BIG MISSION_HAS_FINISHED",
    "game.op.register_mission_passed(\"AS3\")",
    "REGISTER_MISSION_PASSED 'AS3'"};

static bool do_nothing(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)game, (void)call, (void)error;
  return true;
}

#define NOTHING_SHOWN "dodo keeps no text on a screen, so here it does nothing."

static const opcode_doc clear_doc = {NULL,
                                     "Takes every text of its kind off the screen.",
                                     NOTHING_SHOWN,
                                     "PRINT_NOW CLEAR_THIS_PRINT",
                                     "game.op.clear_prints()",
                                     "CLEAR_PRINTS"};

static const opcode_doc clear_one_doc = {"key",
                                         "Takes the text with this key off the screen.",
                                         NOTHING_SHOWN,
                                         "PRINT_NOW CLEAR_PRINTS",
                                         "game.op.clear_this_print(\"GO\")",
                                         "CLEAR_THIS_PRINT 'GO'"};

static bool start_timer(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)error;
  onscreen_timer *timer = &game->state.timer;
  if (!timer->global) timer->global = (uint32_t)call->values[0].i;
  return true;
}

static const opcode_doc start_timer_doc = {
    "timer",
    "Makes a global count down: after each frame's scripts it loses that frame's milliseconds.",
    "When it would go below 0 it becomes 0 and stops counting, even if it is set again. Nothing "
    "else happens then: the script has to look.",
    "CLEAR_ONSCREEN_TIMER FREEZE_ONSCREEN_TIMER",
    "game:set_global(\"left\", 5000)\ngame.op.display_onscreen_timer(\"left\")\ngame:wait(6000)\n"
    "assert(game:global(\"left\") == 0)",
    "SET_VAR_INT $left 5000\nDISPLAY_ONSCREEN_TIMER $left\nWAIT 1000"};

static bool clear_timer(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)error;
  onscreen_timer *timer = &game->state.timer;
  if (timer->global == (uint32_t)call->values[0].i) timer->global = 0;
  return true;
}

static const opcode_doc clear_timer_doc = {
    "timer",
    "Stops a global from counting down, and leaves its value.",
    NULL,
    "DISPLAY_ONSCREEN_TIMER",
    "game:set_global(\"left\", 5000)\ngame.op.display_onscreen_timer(\"left\")\n"
    "game.op.clear_onscreen_timer(\"left\")\ngame:wait(1000)\nassert(game:global(\"left\") == 5000)",
    "DISPLAY_ONSCREEN_TIMER $left\nCLEAR_ONSCREEN_TIMER $left"};

static bool freeze_timer(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)error;
  game->state.timer.frozen = call->values[0].i != 0;
  return true;
}

static const opcode_doc freeze_timer_doc = {
    "frozen",
    "Holds the countdown if the operand is not 0, and lets it go on if it is.",
    NULL,
    "DISPLAY_ONSCREEN_TIMER",
    "game:set_global(\"left\", 5000)\ngame.op.display_onscreen_timer(\"left\")\n"
    "game.op.freeze_onscreen_timer(1)\ngame:wait(1000)\nassert(game:global(\"left\") == 5000)",
    "FREEZE_ONSCREEN_TIMER 1\nWAIT 1000\nFREEZE_ONSCREEN_TIMER 0"};

static bool drop_package(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)error;
  dodo_value *v = call->values;
  v[3].i = game->state.packages = game->state.packages % INT32_MAX + 1;
  world_emit(game->world,
             &(event){.kind = EVENT_PACKAGE, .index = v[3].i, .at = {v[0].f, v[1].f, v[2].f}});
  return true;
}

static const opcode_doc package_doc = {
    "x y z handle",
    "Drops a package, and gives a handle for it.",
    "dodo reports a package event, and numbers the handles from 1. The package neither falls nor "
    "floats: define HAS_PICKUP_BEEN_COLLECTED to say when the player has it.",
    "FIND_DROP_OFF_PLANE_COORDINATES",
    "game.op.start_drug_drop_off()\ngame:wait(30000)\n"
    "local handle = game.op.create_floating_package(game.op.find_drop_off_plane_coordinates())\n"
    "assert(handle == 1)",
    "CREATE_FLOATING_PACKAGE 700.0 -400.0 80.0 $package"};

// clang-format off
static const opcode rows[] = {
  {0x014E, "DISPLAY_ONSCREEN_TIMER",     IN_GTA3, "k",         0, start_timer,  &start_timer_doc},
  {0x014F, "CLEAR_ONSCREEN_TIMER",       IN_GTA3, "k",         0, clear_timer,  &clear_timer_doc},
  {0x0396, "FREEZE_ONSCREEN_TIMER",      IN_GTA3, "i",         0, freeze_timer, &freeze_timer_doc},
  {0x035B, "CREATE_FLOATING_PACKAGE",    IN_GTA3, "fffI",      0, drop_package, &package_doc},
  {0x0318, "REGISTER_MISSION_PASSED",    IN_BOTH, "t",         0, passed,       &passed_doc},
  {0x00BA, "PRINT_BIG",                  IN_BOTH, "tii",       0, big,          &headline_docs[0]},
  {0x0217, "PRINT_BIG_Q",                IN_BOTH, "tii",       0, big,          &headline_docs[0]},
  {0x00BB, "PRINT",                      IN_BOTH, "tii",       0, small,        &subtitle_docs[0]},
  {0x00BC, "PRINT_NOW",                  IN_BOTH, "tii",       0, small,        &subtitle_docs[0]},
  {0x00BD, "PRINT_SOON",                 IN_GTA3, "tii",       0, small,        &subtitle_docs[0]},
  {0x00BE, "CLEAR_PRINTS",               IN_BOTH, "",          0, do_nothing,   &clear_doc},
  {0x03D5, "CLEAR_THIS_PRINT",           IN_BOTH, "t",         0, do_nothing,   &clear_one_doc},
  {0x03D6, "CLEAR_THIS_BIG_PRINT",       IN_BOTH, "t",         0, do_nothing,   &clear_one_doc},
  {0x03E6, "CLEAR_HELP",                 IN_BOTH, "",          0, do_nothing,   &clear_doc},
  {0x03EB, "CLEAR_SMALL_PRINTS",         IN_BOTH, "",          0, do_nothing,   &clear_doc},
  {0x01E3, "PRINT_WITH_NUMBER_BIG",      IN_BOTH, "tiii",      0, big,          &headline_docs[1]},
  {0x0218, "PRINT_WITH_NUMBER_BIG_Q",    IN_GTA3, "tiii",      0, big,          &headline_docs[1]},
  {0x01E4, "PRINT_WITH_NUMBER",          IN_BOTH, "tiii",      0, small,        &subtitle_docs[1]},
  {0x01E5, "PRINT_WITH_NUMBER_NOW",      IN_BOTH, "tiii",      0, small,        &subtitle_docs[1]},
  {0x02FC, "PRINT_WITH_2_NUMBERS",       IN_GTA3, "tiiii",     0, small,        &subtitle_docs[2]},
  {0x02FD, "PRINT_WITH_2_NUMBERS_NOW",   IN_BOTH, "tiiii",     0, small,        &subtitle_docs[2]},
  {0x02FE, "PRINT_WITH_2_NUMBERS_SOON",  IN_GTA3, "tiiii",     0, small,        &subtitle_docs[2]},
  {0x02FF, "PRINT_WITH_3_NUMBERS",       IN_BOTH, "tiiiii",    0, small,        &subtitle_docs[3]},
  {0x0300, "PRINT_WITH_3_NUMBERS_NOW",   IN_GTA3, "tiiiii",    0, small,        &subtitle_docs[3]},
  {0x0301, "PRINT_WITH_3_NUMBERS_SOON",  IN_GTA3, "tiiiii",    0, small,        &subtitle_docs[3]},
  {0x0302, "PRINT_WITH_4_NUMBERS",       IN_BOTH, "tiiiiii",   0, small,        &subtitle_docs[4]},
  {0x0303, "PRINT_WITH_4_NUMBERS_NOW",   IN_GTA3, "tiiiiii",   0, small,        &subtitle_docs[4]},
  {0x0304, "PRINT_WITH_4_NUMBERS_SOON",  IN_GTA3, "tiiiiii",   0, small,        &subtitle_docs[4]},
  {0x0305, "PRINT_WITH_5_NUMBERS",       IN_GTA3, "tiiiiiii",  0, small,        &subtitle_docs[5]},
  {0x0306, "PRINT_WITH_5_NUMBERS_NOW",   IN_GTA3, "tiiiiiii",  0, small,        &subtitle_docs[5]},
  {0x0307, "PRINT_WITH_5_NUMBERS_SOON",  IN_GTA3, "tiiiiiii",  0, small,        &subtitle_docs[5]},
  {0x0308, "PRINT_WITH_6_NUMBERS",       IN_BOTH, "tiiiiiiii", 0, small,        &subtitle_docs[6]},
  {0x0309, "PRINT_WITH_6_NUMBERS_NOW",   IN_GTA3, "tiiiiiiii", 0, small,        &subtitle_docs[6]},
  {0x030A, "PRINT_WITH_6_NUMBERS_SOON",  IN_GTA3, "tiiiiiiii", 0, small,        &subtitle_docs[6]},
  {0x036D, "PRINT_WITH_2_NUMBERS_BIG",   IN_BOTH, "tiiii",     0, big,          &headline_docs[2]},
  {0x036E, "PRINT_WITH_3_NUMBERS_BIG",   IN_GTA3, "tiiiii",    0, big,          &headline_docs[3]},
  {0x036F, "PRINT_WITH_4_NUMBERS_BIG",   IN_GTA3, "tiiiiii",   0, big,          &headline_docs[4]},
  {0x0370, "PRINT_WITH_5_NUMBERS_BIG",   IN_GTA3, "tiiiiiii",  0, big,          &headline_docs[5]},
  {0x0371, "PRINT_WITH_6_NUMBERS_BIG",   IN_GTA3, "tiiiiiiii", 0, big,          &headline_docs[6]},
  {0x0375, "PRINT_STRING_IN_STRING",     IN_GTA3, "ttii",      0, small,        &nested_doc},
  {0x0384, "PRINT_STRING_IN_STRING_NOW", IN_BOTH, "ttii",      0, small,        &nested_doc},
  {0x03E5, "PRINT_HELP",                 IN_BOTH, "t",         0, help,         &help_doc},
  {0x0512, "PRINT_HELP_FOREVER",         IN_VC,   "t",         0, help,         &help_doc},
};
// clang-format on

const opcode_family screen_family = {"screen", rows, COUNT(rows)};
