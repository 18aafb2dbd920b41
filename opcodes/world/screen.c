/* What a mission says and shows: texts, the on-screen timer and counters. */
#include "opcodes/world/shared.h"

enum { BIG, SMALL, HELP, PASSED };

/* Print opcodes take one or two keys, then any numbers, then a duration and one more integer. */
static void emit_text(dodo_game *game, const opcode_call *call) {
  static const char *const styles[] = {"big", "small", "help", "passed"};
  int style = variant_of(call), keys = (int)strspn(call->op->kinds, "t");
  dodo_event shown = {.kind = DODO_EVENT_TEXT, .text = {styles[style]}};
  memcpy(shown.text.key, call->values[0].text, TEXT_SIZE);
  if (keys == 2) memcpy(shown.text.inner, call->values[1].text, TEXT_SIZE);
  for (int i = keys; i < call->count - 2; i++)
    shown.text.numbers[shown.text.number_count++] = call->values[i].i;
  if (call->count > keys) shown.text.duration = call->values[call->count - 2].i;
  world_emit(game->world, &shown);
}

/* No opcode says that a mission has failed, so the headline M_FAIL is taken for the sign. */
static bool show(dodo_game *game, opcode_call *call, dodo_error *error) {
  int style = variant_of(call);
  if (game->heard & DODO_HEAR(DODO_EVENT_TEXT)) emit_text(game, call);
  if (style == PASSED) return mission_decide(game, DODO_PASSED, error);
  if (style == BIG && name_equal(call->values[0].text, "M_PASS")) mission_adopt(game);
  return style != BIG || !name_equal(call->values[0].text, "M_FAIL") ||
         mission_decide(game, DODO_FAILED, error);
}

#define PRINT_TRAPS \
  "A key names a text in the game's .gxt file. The text event carries the key, and the text if " \
  "the data has it. dodo reports each text at once, where the game may queue it."

OPCODE(PRINT, show, SMALL, "Shows a subtitle for some milliseconds.", .traps = PRINT_TRAPS,
       .related = "PRINT_BIG", .lua = "game.op.print_now(\"GO\", 3000, 1)",
       .sasm = "PRINT_NOW 'GO' 3000 1");
ALSO(PRINT_NOW, PRINT_SOON);

OPCODE(PRINT_WITH_NUMBER, show, SMALL,
       "Shows a subtitle with a number in it for some milliseconds.", .traps = PRINT_TRAPS,
       .related = "PRINT_BIG", .lua = "game.op.print_with_number_now(\"GO\", 7, 3000, 1)",
       .sasm = "PRINT_WITH_NUMBER_NOW 'GO' 7 3000 1");
ALSO(PRINT_WITH_NUMBER_NOW);

OPCODE(PRINT_WITH_2_NUMBERS, show, SMALL,
       "Shows a subtitle with several numbers in it for some milliseconds.", .traps = PRINT_TRAPS,
       .related = "PRINT_BIG", .lua = "game.op.print_with_2_numbers_now(\"GO\", 1, 2, 3000, 1)",
       .sasm = "PRINT_WITH_2_NUMBERS_NOW 'GO' 1 2 3000 1");
ALSO(PRINT_WITH_2_NUMBERS_NOW, PRINT_WITH_2_NUMBERS_SOON, PRINT_WITH_3_NUMBERS,
     PRINT_WITH_3_NUMBERS_NOW, PRINT_WITH_3_NUMBERS_SOON, PRINT_WITH_4_NUMBERS,
     PRINT_WITH_4_NUMBERS_NOW, PRINT_WITH_4_NUMBERS_SOON, PRINT_WITH_5_NUMBERS,
     PRINT_WITH_5_NUMBERS_NOW, PRINT_WITH_5_NUMBERS_SOON, PRINT_WITH_6_NUMBERS,
     PRINT_WITH_6_NUMBERS_NOW, PRINT_WITH_6_NUMBERS_SOON);

OPCODE(PRINT_BIG, show, BIG, "Shows a headline for some milliseconds.", .traps = PRINT_TRAPS,
       .related = "PRINT_NOW", .lua = "game.op.print_big(\"M_PASS\", 5000, 1)",
       .sasm = "PRINT_BIG 'M_PASS' 5000 1");
ALSO(PRINT_BIG_Q);

OPCODE(PRINT_WITH_NUMBER_BIG, show, BIG,
       "Shows a headline with a number in it for some milliseconds.", .traps = PRINT_TRAPS,
       .related = "PRINT_NOW", .lua = "game.op.print_with_number_big(\"M_PASS\", 7, 5000, 1)",
       .sasm = "PRINT_WITH_NUMBER_BIG 'M_PASS' 7 5000 1");
ALSO(PRINT_WITH_NUMBER_BIG_Q);

OPCODE(PRINT_WITH_2_NUMBERS_BIG, show, BIG,
       "Shows a headline with several numbers in it for some milliseconds.", .traps = PRINT_TRAPS,
       .related = "PRINT_NOW", .lua = "game.op.print_with_2_numbers_big(\"M_PASS\", 1, 2, 5000, 1)",
       .sasm = "PRINT_WITH_2_NUMBERS_BIG 'M_PASS' 1 2 5000 1");
ALSO(PRINT_WITH_3_NUMBERS_BIG, PRINT_WITH_4_NUMBERS_BIG, PRINT_WITH_5_NUMBERS_BIG,
     PRINT_WITH_6_NUMBERS_BIG);

OPCODE(PRINT_STRING_IN_STRING, show, SMALL, "Shows a subtitle with a second text inside it.",
       .traps = PRINT_TRAPS, .related = "PRINT_NOW",
       .lua = "game.op.print_string_in_string_now(\"GOTO\", \"PIER\", 3000, 1)",
       .sasm = "PRINT_STRING_IN_STRING_NOW 'GOTO' 'PIER' 3000 1");
ALSO(PRINT_STRING_IN_STRING_NOW);

OPCODE(PRINT_HELP, show, HELP, "Shows a text in the help box.", .traps = PRINT_TRAPS,
       .related = "PRINT_NOW", .lua = "game.op.print_help(\"AIM\")", .sasm = "PRINT_HELP 'AIM'");
ALSO(PRINT_HELP_FOREVER);

OPCODE(REGISTER_MISSION_PASSED, show, PASSED,
       "Records that the mission with this title has been passed.",
       .traps = "It shows nothing in the game: the headline and the money come from other opcodes.",
       .related = "PRINT_WITH_NUMBER_BIG MISSION_HAS_FINISHED",
       .lua = "game.op.register_mission_passed(\"AS3\")", .sasm = "REGISTER_MISSION_PASSED 'AS3'");

GAME_OPCODE(LOAD_MISSION_TEXT,
            "Chooses the table of the .gxt file that is searched after the main one.",
            .related = "PRINT_NOW", .lua = "game.op.load_mission_text(\"TAXI\")",
            .sasm = "LOAD_MISSION_TEXT 'TAXI'") {
  memcpy(game->state.text_table, call->values[0].text, TEXT_SIZE);
  return true;
}

#define NOTHING_SHOWN "dodo keeps no text on a screen, so here it does nothing."

OPCODE(CLEAR_PRINTS, NULL, 0, "Takes every text of its kind off the screen.",
       .traps = NOTHING_SHOWN, .related = "PRINT_NOW CLEAR_THIS_PRINT",
       .lua = "game.op.clear_prints()", .sasm = "CLEAR_PRINTS");
ALSO(CLEAR_HELP, CLEAR_SMALL_PRINTS);

OPCODE(CLEAR_THIS_PRINT, NULL, 0, "Takes the text with this key off the screen.",
       .traps = NOTHING_SHOWN, .related = "PRINT_NOW CLEAR_PRINTS",
       .lua = "game.op.clear_this_print(\"GO\")", .sasm = "CLEAR_THIS_PRINT 'GO'");
ALSO(CLEAR_THIS_BIG_PRINT);

/* ---- The timer and the counters ---- */

/* In Vice City the second operand says which way the timer counts. */
static bool start_timer(dodo_game *game, opcode_call *call, UNUSED dodo_error *error) {
  onscreen_timer *timer = &game->state.timer;
  uint32_t global = (uint32_t)call->values[0].i;
  if (timer->global && timer->global != global)
    game_warn(game, "second-timer",
              "the game has one on-screen timer, which is in use, so it ignores this one; clear "
              "the first with CLEAR_ONSCREEN_TIMER");
  if (timer->global) return true;
  timer->global = global;
  timer->counts_up = game->options.game == DODO_VC && !call->values[1].i;
  timer->mission = running_mission(call);
  return true;
}

OPCODE_IN(GTA3, DISPLAY_ONSCREEN_TIMER, start_timer, 0,
          "Makes a global count down: after each frame's scripts it loses that frame's "
          "milliseconds.",
          .traps = "When it would go below 0 it becomes 0 and stops counting, even if it is set "
                   "again. Nothing else happens then: the script has to look. There is one timer, "
                   "and a second is ignored.",
          .related = "CLEAR_ONSCREEN_TIMER FREEZE_ONSCREEN_TIMER",
          .lua = "game:set_global(\"left\", 5000)\ngame.op.display_onscreen_timer(\"left\")\n"
                 "game:wait(6000)\nassert(game:global(\"left\") == 0)",
          .sasm = "SET_VAR_INT $left 5000\nDISPLAY_ONSCREEN_TIMER $left\nWAIT 1000");

OPCODE_IN(VC, DISPLAY_ONSCREEN_TIMER, start_timer, 0,
          "Makes a global count milliseconds: up, without end, if the second operand is 0, and "
          "otherwise down to 0.",
          .related = "CLEAR_ONSCREEN_TIMER FREEZE_ONSCREEN_TIMER");

TRIES(DISPLAY_ONSCREEN_TIMER_WITH_STRING, start_timer(c->game, c->call, c->error),
      "As DISPLAY_ONSCREEN_TIMER, with a label.");

GAME_OPCODE(CLEAR_ONSCREEN_TIMER, "Stops a global from counting down, and leaves its value.",
            .related = "DISPLAY_ONSCREEN_TIMER",
            .lua = "game:set_global(\"left\", 5000)\ngame.op.display_onscreen_timer(\"left\")\n"
                   "game.op.clear_onscreen_timer(\"left\")\ngame:wait(1000)\n"
                   "assert(game:global(\"left\") == 5000)",
            .sasm = "DISPLAY_ONSCREEN_TIMER $left\nCLEAR_ONSCREEN_TIMER $left") {
  onscreen_timer *timer = &game->state.timer;
  if (timer->global == (uint32_t)call->values[0].i) timer->global = 0;
  return true;
}

GAME_OPCODE(FREEZE_ONSCREEN_TIMER,
            "Holds the countdown if the operand is not 0, and lets it go on if it is.",
            .related = "DISPLAY_ONSCREEN_TIMER",
            .lua = "game:set_global(\"left\", 5000)\ngame.op.display_onscreen_timer(\"left\")\n"
                   "game.op.freeze_onscreen_timer(1)\ngame:wait(1000)\n"
                   "assert(game:global(\"left\") == 5000)",
            .sasm = "FREEZE_ONSCREEN_TIMER 1\nWAIT 1000\nFREEZE_ONSCREEN_TIMER 0") {
  game->state.timer.frozen = call->values[0].i != 0;
  return true;
}

/* Only Vice City has more than one line, and the line is the third of four operands. */
STAGE_COMMAND(DISPLAY_ONSCREEN_COUNTER, "Shows a global on the screen, unless its line is in use.",
              .traps = "The end of the mission leaves it there.",
              .related = "CLEAR_ONSCREEN_COUNTER") {
  uint32_t line = c->call->count == 4 ? (uint32_t)v[2].i - 1 : 0;
  shown_counter *counters = stage->opcodes.counters;
  if (line < MAX_COUNTERS && !counters[line].global)
    counters[line] = (shown_counter){(uint32_t)v[0].i, running_mission(c->call)};
}
ALSO(DISPLAY_ONSCREEN_COUNTER_WITH_STRING, DISPLAY_NTH_ONSCREEN_COUNTER_WITH_STRING);

STAGE_COMMAND(CLEAR_ONSCREEN_COUNTER, "Takes a global's counter off the screen.") {
  shown_counter *counters = stage->opcodes.counters;
  for (int line = 0; line < MAX_COUNTERS; line++)
    if (counters[line].global == (uint32_t)v[0].i) counters[line].global = 0;
}
