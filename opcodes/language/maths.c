/* Moves and arithmetic. An operation has one opcode for each mix of global (VAR), local (LVAR) and
 * literal (VAL), but the game goes by each operand's tag, so they all share one primitive. */
#include "opcodes/families.h"

#define WRAPS "Integers have 32 bits, and wrap."
#define SINGLES "Floats have 32 bits. An integer literal is not converted: the game takes its bits."
#define TIMED "The time step is frame_ms / 20, so the operand is the change in 20 ms."

PRIMITIVE(SET_VAR_INT, MOVE, "Copies an integer into a variable.",
          .related = "CSET_VAR_INT_TO_VAR_FLOAT", .lua = "assert(game.op.set_var_int(5) == 5)",
          .sasm = "SET_VAR_INT $n 5");
ALSO(SET_LVAR_INT, SET_VAR_INT_TO_VAR_INT, SET_LVAR_INT_TO_LVAR_INT, SET_VAR_INT_TO_LVAR_INT,
     SET_LVAR_INT_TO_VAR_INT, SET_VAR_INT_TO_CONSTANT, SET_LVAR_INT_TO_CONSTANT);

PRIMITIVE(SET_VAR_FLOAT, MOVE, "Copies a float into a variable.",
          .traps = "A float literal of GTA III is a multiple of 1/16, from -2048 to 2047.9375.",
          .related = "CSET_VAR_FLOAT_TO_VAR_INT",
          .lua = "assert(game.op.set_var_float(2.5) == 2.5)", .sasm = "SET_VAR_FLOAT $x 2.5");
ALSO(SET_LVAR_FLOAT, SET_VAR_FLOAT_TO_VAR_FLOAT, SET_LVAR_FLOAT_TO_LVAR_FLOAT,
     SET_VAR_FLOAT_TO_LVAR_FLOAT, SET_LVAR_FLOAT_TO_VAR_FLOAT);

PRIMITIVE(ADD_VAL_TO_INT_VAR, ADD_INT, "Adds to an integer variable.", .traps = WRAPS,
          .related = "SUB_VAL_FROM_INT_VAR", .lua = "assert(game.op.add_val_to_int_var(2, 3) == 5)",
          .sasm = "ADD_VAL_TO_INT_VAR $n 3");
ALSO(ADD_VAL_TO_INT_LVAR, ADD_INT_VAR_TO_INT_VAR, ADD_INT_LVAR_TO_INT_LVAR, ADD_INT_VAR_TO_INT_LVAR,
     ADD_INT_LVAR_TO_INT_VAR);

PRIMITIVE(SUB_VAL_FROM_INT_VAR, SUB_INT, "Subtracts from an integer variable.", .traps = WRAPS,
          .related = "ADD_VAL_TO_INT_VAR",
          .lua = "assert(game.op.sub_val_from_int_var(2, 3) == -1)",
          .sasm = "SUB_VAL_FROM_INT_VAR $n 3");
ALSO(SUB_VAL_FROM_INT_LVAR, SUB_INT_VAR_FROM_INT_VAR, SUB_INT_LVAR_FROM_INT_LVAR,
     SUB_INT_VAR_FROM_INT_LVAR, SUB_INT_LVAR_FROM_INT_VAR);

PRIMITIVE(MULT_INT_VAR_BY_VAL, MUL_INT, "Multiplies an integer variable.", .traps = WRAPS,
          .related = "DIV_INT_VAR_BY_VAL", .lua = "assert(game.op.mult_int_var_by_val(2, 3) == 6)",
          .sasm = "MULT_INT_VAR_BY_VAL $n 3");
ALSO(MULT_INT_LVAR_BY_VAL, MULT_INT_VAR_BY_INT_VAR, MULT_INT_LVAR_BY_INT_LVAR,
     MULT_INT_VAR_BY_INT_LVAR, MULT_INT_LVAR_BY_INT_VAR);

PRIMITIVE(DIV_INT_VAR_BY_VAL, DIV_INT,
          "Divides an integer variable, and cuts the result toward zero.",
          .traps = "Dividing by zero, or -2147483648 by -1, crashes the game. There is no "
                   "remainder opcode.",
          .related = "MULT_INT_VAR_BY_VAL",
          .lua = "assert(game.op.div_int_var_by_val(-7, 2) == -3)",
          .sasm = "DIV_INT_VAR_BY_VAL $n 2");
ALSO(DIV_INT_LVAR_BY_VAL, DIV_INT_VAR_BY_INT_VAR, DIV_INT_LVAR_BY_INT_LVAR, DIV_INT_VAR_BY_INT_LVAR,
     DIV_INT_LVAR_BY_INT_VAR);

PRIMITIVE(ADD_VAL_TO_FLOAT_VAR, ADD_FLOAT, "Adds to a float variable.", .traps = SINGLES,
          .related = "ADD_TIMED_VAL_TO_FLOAT_VAR",
          .lua = "assert(game.op.add_val_to_float_var(2, 0.5) == 2.5)",
          .sasm = "ADD_VAL_TO_FLOAT_VAR $x 0.5");
ALSO(ADD_VAL_TO_FLOAT_LVAR, ADD_FLOAT_VAR_TO_FLOAT_VAR, ADD_FLOAT_LVAR_TO_FLOAT_LVAR,
     ADD_FLOAT_VAR_TO_FLOAT_LVAR, ADD_FLOAT_LVAR_TO_FLOAT_VAR);

PRIMITIVE(SUB_VAL_FROM_FLOAT_VAR, SUB_FLOAT, "Subtracts from a float variable.", .traps = SINGLES,
          .related = "SUB_TIMED_VAL_FROM_FLOAT_VAR",
          .lua = "assert(game.op.sub_val_from_float_var(2, 0.5) == 1.5)",
          .sasm = "SUB_VAL_FROM_FLOAT_VAR $x 0.5");
ALSO(SUB_VAL_FROM_FLOAT_LVAR, SUB_FLOAT_VAR_FROM_FLOAT_VAR, SUB_FLOAT_LVAR_FROM_FLOAT_LVAR,
     SUB_FLOAT_VAR_FROM_FLOAT_LVAR, SUB_FLOAT_LVAR_FROM_FLOAT_VAR);

PRIMITIVE(MULT_FLOAT_VAR_BY_VAL, MUL_FLOAT, "Multiplies a float variable.", .traps = SINGLES,
          .related = "DIV_FLOAT_VAR_BY_VAL",
          .lua = "assert(game.op.mult_float_var_by_val(3, 0.5) == 1.5)",
          .sasm = "MULT_FLOAT_VAR_BY_VAL $x 0.5");
ALSO(MULT_FLOAT_LVAR_BY_VAL, MULT_FLOAT_VAR_BY_FLOAT_VAR, MULT_FLOAT_LVAR_BY_FLOAT_LVAR,
     MULT_FLOAT_VAR_BY_FLOAT_LVAR, MULT_FLOAT_LVAR_BY_FLOAT_VAR);

PRIMITIVE(DIV_FLOAT_VAR_BY_VAL, DIV_FLOAT, "Divides a float variable.",
          .traps = "Dividing by zero gives an infinity or NaN.", .related = "MULT_FLOAT_VAR_BY_VAL",
          .lua = "assert(game.op.div_float_var_by_val(3, 2) == 1.5)",
          .sasm = "DIV_FLOAT_VAR_BY_VAL $x 2.0");
ALSO(DIV_FLOAT_LVAR_BY_VAL, DIV_FLOAT_VAR_BY_FLOAT_VAR, DIV_FLOAT_LVAR_BY_FLOAT_LVAR,
     DIV_FLOAT_VAR_BY_FLOAT_LVAR, DIV_FLOAT_LVAR_BY_FLOAT_VAR);

PRIMITIVE(ADD_TIMED_VAL_TO_FLOAT_VAR, ADD_TIMED,
          "Adds a rate times the time step to a float variable.", .traps = TIMED,
          .related = "ADD_VAL_TO_FLOAT_VAR",
          .lua = "assert(game.op.add_timed_val_to_float_var(0, 20) == 33)",
          .sasm = "ADD_TIMED_VAL_TO_FLOAT_VAR $x 2.0");
ALSO(ADD_TIMED_VAL_TO_FLOAT_LVAR, ADD_TIMED_FLOAT_VAR_TO_FLOAT_VAR,
     ADD_TIMED_FLOAT_LVAR_TO_FLOAT_LVAR, ADD_TIMED_FLOAT_LVAR_TO_FLOAT_VAR,
     ADD_TIMED_FLOAT_VAR_TO_FLOAT_LVAR);

PRIMITIVE(SUB_TIMED_VAL_FROM_FLOAT_VAR, SUB_TIMED,
          "Subtracts a rate times the time step from a float variable.", .traps = TIMED,
          .related = "SUB_VAL_FROM_FLOAT_VAR",
          .lua = "assert(game.op.sub_timed_val_from_float_var(0, 20) == -33)",
          .sasm = "SUB_TIMED_VAL_FROM_FLOAT_VAR $x 2.0");
ALSO(SUB_TIMED_VAL_FROM_FLOAT_LVAR, SUB_TIMED_FLOAT_VAR_FROM_FLOAT_VAR,
     SUB_TIMED_FLOAT_LVAR_FROM_FLOAT_LVAR, SUB_TIMED_FLOAT_LVAR_FROM_FLOAT_VAR,
     SUB_TIMED_FLOAT_VAR_FROM_FLOAT_LVAR);

PRIMITIVE(CSET_VAR_INT_TO_VAR_FLOAT, TO_INT, "Converts a float to an integer, cutting toward zero.",
          .traps = "NaN, or a float out of range, gives -2147483648 in dodo; the game promises "
                   "nothing.",
          .related = "CSET_VAR_FLOAT_TO_VAR_INT",
          .lua = "assert(game.op.cset_var_int_to_var_float(-2.75) == -2)",
          .sasm = "CSET_VAR_INT_TO_VAR_FLOAT $n $x");
ALSO(CSET_LVAR_INT_TO_VAR_FLOAT, CSET_VAR_INT_TO_LVAR_FLOAT, CSET_LVAR_INT_TO_LVAR_FLOAT);

PRIMITIVE(CSET_VAR_FLOAT_TO_VAR_INT, TO_FLOAT, "Converts an integer to the nearest float.",
          .related = "CSET_VAR_INT_TO_VAR_FLOAT",
          .lua = "assert(game.op.cset_var_float_to_var_int(3) == 3.0)",
          .sasm = "CSET_VAR_FLOAT_TO_VAR_INT $x $n");
ALSO(CSET_LVAR_FLOAT_TO_VAR_INT, CSET_VAR_FLOAT_TO_LVAR_INT, CSET_LVAR_FLOAT_TO_LVAR_INT);

PRIMITIVE(ABS_VAR_INT, ABS_INT, "Makes an integer variable positive.",
          .traps = "-2147483648 stays as it is.", .related = "ABS_VAR_FLOAT",
          .lua = "assert(game.op.abs_var_int(-3) == 3)", .sasm = "ABS_VAR_INT $n");
ALSO(ABS_LVAR_INT);

PRIMITIVE(ABS_VAR_FLOAT, ABS_FLOAT, "Makes a float variable positive.",
          .traps = "-0.0 stays as it is.", .related = "ABS_VAR_INT",
          .lua = "assert(game.op.abs_var_float(-1.5) == 1.5)", .sasm = "ABS_VAR_FLOAT $x");
ALSO(ABS_LVAR_FLOAT);

PRIMITIVE(SQRT, SQRT, "Gives a square root.", .traps = "The result is the last operand.",
          .related = "SIN", .lua = "assert(game.op.sqrt(2.25) == 1.5)", .sasm = "SQRT 2.25 $x");

PRIMITIVE(SIN, SIN, "Gives the sine of an angle in degrees.",
          .traps = "The last bit may differ from the game's.", .related = "COS",
          .lua = "assert(game.op.sin(90) == 1)", .sasm = "SIN 90.0 $y");

PRIMITIVE(COS, COS, "Gives the cosine of an angle in degrees.",
          .traps = "The last bit may differ from the game's.", .related = "SIN",
          .lua = "assert(game.op.cos(180) == -1)", .sasm = "COS 180.0 $x");
