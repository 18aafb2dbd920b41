/* Jumps, conditions, subroutines and waiting. The interpreter runs all of these itself. */
#include "opcodes/families.h"

PRIMITIVE(NOP, NOTHING, "Does nothing.",
          .traps = "A CLEO script or a mission often starts with it, because no label can lead "
                   "to their first byte.",
          .lua = "game.op.nop()", .sasm = "NOP");

PRIMITIVE(WAIT, WAIT,
          "Ends the thread's turn. It goes on in the first later frame whose time is "
          "at least this much later.",
          .traps = "WAIT 0 waits for one frame. Nothing else in the game moves while a thread "
                   "runs, so a loop without a WAIT freezes it.",
          .related = "GET_GAME_TIMER START_NEW_SCRIPT", .sasm = "WAIT 500\nGET_GAME_TIMER $now");

PRIMITIVE(MESSAGE_WAIT, WAIT, "As WAIT, but the player may cut it short with a button.",
          .traps = "dodo has no buttons, so it always waits in full.", .related = "WAIT",
          .sasm = "MESSAGE_WAIT 500 1");

PRIMITIVE(GOTO, JUMP, "Jumps to a label.",
          .traps = "A label of zero or more is an offset in the main script. A negative one is "
                   "an offset in the loaded mission, or in the same CLEO script.",
          .related = "GOTO_IF_FALSE GOSUB",
          .sasm = "GOTO @end\nSET_VAR_INT $skipped 1\n:end\nTERMINATE_THIS_SCRIPT");

PRIMITIVE(GOTO_IF_FALSE, JUMP_IF_FALSE, "Jumps to a label if the thread's condition flag is false.",
          .traps = "The flag keeps its value until the next condition or ANDOR, even across a "
                   "WAIT or a GOSUB.",
          .related = "ANDOR GOTO",
          .sasm = ":again\nADD_VAL_TO_INT_VAR $n 1\nIS_INT_VAR_EQUAL_TO_NUMBER $n 3\n"
                  "GOTO_IF_FALSE @again");

PRIMITIVE(GOTO_IF_TRUE, JUMP_IF_TRUE, "Jumps to a label if the thread's condition flag is true.",
          .traps = "In Vice City without CLEO, use NOT and GOTO_IF_FALSE instead.",
          .related = "GOTO_IF_FALSE",
          .sasm = ":again\nADD_VAL_TO_INT_VAR $n 1\nIS_NUMBER_GREATER_THAN_INT_VAR 3 $n\n"
                  "GOTO_IF_TRUE @again");

#define GOSUB_EXAMPLE "\nTERMINATE_THIS_SCRIPT\n:count\nADD_VAL_TO_INT_VAR $n 1\nRETURN"

PRIMITIVE(GOSUB, GOSUB, "Calls a subroutine: remembers the next instruction, and jumps to a label.",
          .traps = "Subroutines nest at most six deep, and share the caller's locals and flag.",
          .related = "RETURN", .sasm = "GOSUB @count" GOSUB_EXAMPLE);

PRIMITIVE(GOSUB_FILE, GOSUB,
          "As GOSUB, to a label in the main script. The second label is ignored.",
          .related = "GOSUB RETURN", .sasm = "GOSUB_FILE @count @count" GOSUB_EXAMPLE);

PRIMITIVE(RETURN, RETURN, "Goes back to the instruction after the latest GOSUB.",
          .traps = "With no GOSUB to go back to, the game crashes.", .related = "GOSUB",
          .sasm = "GOSUB @count" GOSUB_EXAMPLE);

PRIMITIVE(ANDOR, ANDOR,
          "Says how the next conditions make the flag: 0 for a single one, 1 to 7 for "
          "two to eight that must all be true, 21 to 27 for two to eight of which one "
          "must be.",
          .traps = "Every condition runs, even once the answer is known, so an earlier one "
                   "cannot guard a later one. 8 sets the flag and 28 clears it, and both leave "
                   "it so until the next ANDOR.",
          .related = "GOTO_IF_FALSE",
          .sasm = "ANDOR 21\nIS_INT_VAR_EQUAL_TO_NUMBER $n 0\n"
                  "IS_INT_VAR_GREATER_THAN_NUMBER $n 9\nGOTO_IF_FALSE @end\nSET_VAR_INT $n 1\n"
                  ":end\nTERMINATE_THIS_SCRIPT");

#define NO_RETURN \
  "Despite its name it does not return. A subroutine uses it to leave the flag for its caller."

PRIMITIVE(RETURN_TRUE, EQUAL_INT, "A condition that is always true.", .traps = NO_RETURN,
          .related = "RETURN_FALSE RETURN", .lua = "assert(game.op.return_true())",
          .sasm = "RETURN_TRUE");

PRIMITIVE(RETURN_FALSE, GREATER_INT, "A condition that is always false.", .traps = NO_RETURN,
          .related = "RETURN_TRUE RETURN", .lua = "assert(not game.op.return_false())",
          .sasm = "RETURN_FALSE");
