/* Jumps, conditions, subroutines and waiting. The interpreter runs all of these itself. */
#include "opcodes/families.h"

static const opcode_doc nop_doc = {
    NULL,
    "Does nothing.",
    "A CLEO script or a mission often starts with it, because no label can lead to their first byte.",
    NULL,
    "game.op.nop()",
    "NOP"};

static const opcode_doc wait_doc = {
    "ms",
    "Ends the thread's turn. It goes on in the first later frame whose time is at least this much "
    "later.",
    "WAIT 0 waits for one frame. Nothing else in the game moves while a thread runs, so a loop "
    "without a WAIT freezes it.",
    "GET_GAME_TIMER START_NEW_SCRIPT",
    NULL,
    "WAIT 500\nGET_GAME_TIMER $now"};

static const opcode_doc message_wait_doc = {
    "ms skippable",
    "As WAIT, but the player may cut it short with a button.",
    "dodo has no buttons, so it always waits in full.",
    "WAIT",
    NULL,
    "MESSAGE_WAIT 500 1"};

static const opcode_doc jump_doc = {
    "label",
    "Jumps to a label.",
    "A label of zero or more is an offset in the main script. A negative one is an offset in the "
    "loaded mission, or in the same CLEO script.",
    "GOTO_IF_FALSE GOSUB",
    NULL,
    "GOTO @end\nSET_VAR_INT $skipped 1\n:end\nTERMINATE_THIS_SCRIPT"};

static const opcode_doc jump_if_false_doc = {
    "label",
    "Jumps to a label if the thread's condition flag is false.",
    "The flag keeps its value until the next condition or ANDOR, even across a WAIT or a GOSUB.",
    "ANDOR GOTO",
    NULL,
    ":again\nADD_VAL_TO_INT_VAR $n 1\nIS_INT_VAR_EQUAL_TO_NUMBER $n 3\nGOTO_IF_FALSE @again"};

static const opcode_doc jump_if_true_doc = {
    "label",
    "Jumps to a label if the thread's condition flag is true.",
    "Vice City does not have it: use NOT and GOTO_IF_FALSE.",
    "GOTO_IF_FALSE",
    NULL,
    ":again\nADD_VAL_TO_INT_VAR $n 1\nIS_NUMBER_GREATER_THAN_INT_VAR 3 $n\nGOTO_IF_TRUE @again"};

#define GOSUB_EXAMPLE "\nTERMINATE_THIS_SCRIPT\n:count\nADD_VAL_TO_INT_VAR $n 1\nRETURN"

static const opcode_doc gosub_doc = {
    "label",
    "Calls a subroutine: remembers the next instruction, and jumps to a label.",
    "Subroutines nest at most six deep, and share the caller's locals and flag.",
    "RETURN",
    NULL,
    "GOSUB @count" GOSUB_EXAMPLE};

static const opcode_doc gosub_file_doc = {
    "label unused", "As GOSUB, to a label in the main script. The second label is ignored.",
    NULL,           "GOSUB RETURN",
    NULL,           "GOSUB_FILE @count @count" GOSUB_EXAMPLE};

static const opcode_doc return_doc = {NULL,
                                      "Goes back to the instruction after the latest GOSUB.",
                                      "With no GOSUB to go back to, the game crashes.",
                                      "GOSUB",
                                      NULL,
                                      "GOSUB @count" GOSUB_EXAMPLE};

static const opcode_doc andor_doc = {
    "chain",
    "Says how the next conditions make the flag: 0 for a single one, 1 to 7 for two to eight that "
    "must all be true, 21 to 27 for two to eight of which one must be.",
    "Every condition runs, even once the answer is known, so an earlier one cannot guard a later "
    "one. 8 sets the flag and 28 clears it, and both leave it so until the next ANDOR.",
    "GOTO_IF_FALSE",
    NULL,
    "ANDOR 21\nIS_INT_VAR_EQUAL_TO_NUMBER $n 0\nIS_INT_VAR_GREATER_THAN_NUMBER $n 9\n"
    "GOTO_IF_FALSE @end\nSET_VAR_INT $n 1\n:end\nTERMINATE_THIS_SCRIPT"};

#define NO_RETURN \
  "Despite its name it does not return. A subroutine uses it to leave the flag for its caller."

static const opcode_doc true_doc = {NULL,
                                    "A condition that is always true.",
                                    NO_RETURN,
                                    "RETURN_FALSE RETURN",
                                    "assert(game.op.return_true())",
                                    "RETURN_TRUE"};

static const opcode_doc false_doc = {NULL,
                                     "A condition that is always false.",
                                     NO_RETURN,
                                     "RETURN_TRUE RETURN",
                                     "assert(not game.op.return_false())",
                                     "RETURN_FALSE"};

// clang-format off
static const opcode rows[] = {
  {0x0000, "NOP",           IN_BOTH, "",   OP_LANGUAGE, NULL, &nop_doc,           PRIM_NOTHING},
  {0x0001, "WAIT",          IN_BOTH, "i",  FLOW,        NULL, &wait_doc,          PRIM_WAIT},
  {0x02A1, "MESSAGE_WAIT",  IN_GTA3, "ii", FLOW,        NULL, &message_wait_doc,  PRIM_WAIT},
  {0x0002, "GOTO",          IN_BOTH, "p",  FLOW,        NULL, &jump_doc,          PRIM_JUMP},
  {0x004D, "GOTO_IF_FALSE", IN_BOTH, "p",  FLOW,        NULL, &jump_if_false_doc, PRIM_JUMP_IF_FALSE},
  {0x004C, "GOTO_IF_TRUE",  IN_GTA3, "p",  FLOW,        NULL, &jump_if_true_doc,  PRIM_JUMP_IF_TRUE},
  {0x0050, "GOSUB",         IN_BOTH, "p",  FLOW,        NULL, &gosub_doc,         PRIM_GOSUB},
  {0x02CD, "GOSUB_FILE",    IN_GTA3, "pp", FLOW,        NULL, &gosub_file_doc,    PRIM_GOSUB},
  {0x0051, "RETURN",        IN_BOTH, "",   FLOW,        NULL, &return_doc,        PRIM_RETURN},
  {0x00D6, "ANDOR",         IN_BOTH, "i",  FLOW,        NULL, &andor_doc,         PRIM_ANDOR},
  {0x00C5, "RETURN_TRUE",   IN_GTA3, "",   TEST,        NULL, &true_doc,          PRIM_EQUAL_INT},   /* 0 == 0 */
  {0x00C6, "RETURN_FALSE",  IN_GTA3, "",   TEST,        NULL, &false_doc,         PRIM_GREATER_INT}, /* 0 > 0 */
};
// clang-format on

const opcode_family flow_family = {"flow", rows, COUNT(rows)};
