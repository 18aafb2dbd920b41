/* Moves and arithmetic. An operation has one opcode for each mix of global (VAR), local (LVAR) and
 * literal (VAL), but the game goes by each operand's tag, so they all share one primitive. */
#include "opcodes/families.h"

#define WRAPS "Integers have 32 bits, and wrap."
#define SINGLES "Floats have 32 bits. An integer literal is not converted: the game takes its bits."
#define TIMED "The time step is frame_ms / 20, so the operand is the change in 20 ms."

// clang-format off
#define DOC(name, operands, summary, traps, related, lua, sasm) \
  static const opcode_doc name##_doc = {operands, summary, traps, related, "assert(game.op." lua ")", sasm}

DOC(SET_INT, "variable value", "Copies an integer into a variable.", NULL,
    "CSET_VAR_INT_TO_VAR_FLOAT", "set_var_int(5) == 5", "SET_VAR_INT $n 5");
DOC(SET_FLOAT, "variable value", "Copies a float into a variable.",
    "A float literal of GTA III is a multiple of 1/16, from -2048 to 2047.9375.",
    "CSET_VAR_FLOAT_TO_VAR_INT", "set_var_float(2.5) == 2.5", "SET_VAR_FLOAT $x 2.5");
DOC(ADD_INT, "variable amount", "Adds to an integer variable.", WRAPS,
    "SUB_VAL_FROM_INT_VAR", "add_val_to_int_var(2, 3) == 5", "ADD_VAL_TO_INT_VAR $n 3");
DOC(SUB_INT, "variable amount", "Subtracts from an integer variable.", WRAPS,
    "ADD_VAL_TO_INT_VAR", "sub_val_from_int_var(2, 3) == -1", "SUB_VAL_FROM_INT_VAR $n 3");
DOC(MUL_INT, "variable factor", "Multiplies an integer variable.", WRAPS,
    "DIV_INT_VAR_BY_VAL", "mult_int_var_by_val(2, 3) == 6", "MULT_INT_VAR_BY_VAL $n 3");
DOC(DIV_INT, "variable divisor", "Divides an integer variable, and cuts the result toward zero.",
    "Dividing by zero, or -2147483648 by -1, crashes the game. There is no remainder opcode.",
    "MULT_INT_VAR_BY_VAL", "div_int_var_by_val(-7, 2) == -3", "DIV_INT_VAR_BY_VAL $n 2");
DOC(ADD_FLOAT, "variable amount", "Adds to a float variable.", SINGLES,
    "ADD_TIMED_VAL_TO_FLOAT_VAR", "add_val_to_float_var(2, 0.5) == 2.5", "ADD_VAL_TO_FLOAT_VAR $x 0.5");
DOC(SUB_FLOAT, "variable amount", "Subtracts from a float variable.", SINGLES,
    "SUB_TIMED_VAL_FROM_FLOAT_VAR", "sub_val_from_float_var(2, 0.5) == 1.5", "SUB_VAL_FROM_FLOAT_VAR $x 0.5");
DOC(MUL_FLOAT, "variable factor", "Multiplies a float variable.", SINGLES,
    "DIV_FLOAT_VAR_BY_VAL", "mult_float_var_by_val(3, 0.5) == 1.5", "MULT_FLOAT_VAR_BY_VAL $x 0.5");
DOC(DIV_FLOAT, "variable divisor", "Divides a float variable.", "Dividing by zero gives an infinity or NaN.",
    "MULT_FLOAT_VAR_BY_VAL", "div_float_var_by_val(3, 2) == 1.5", "DIV_FLOAT_VAR_BY_VAL $x 2.0");
DOC(ADD_TIMED, "variable rate", "Adds a rate times the time step to a float variable.", TIMED,
    "ADD_VAL_TO_FLOAT_VAR", "add_timed_val_to_float_var(0, 20) == 33", "ADD_TIMED_VAL_TO_FLOAT_VAR $x 2.0");
DOC(SUB_TIMED, "variable rate", "Subtracts a rate times the time step from a float variable.", TIMED,
    "SUB_VAL_FROM_FLOAT_VAR", "sub_timed_val_from_float_var(0, 20) == -33", "SUB_TIMED_VAL_FROM_FLOAT_VAR $x 2.0");
DOC(TO_INT, "variable float", "Converts a float to an integer, cutting toward zero.",
    "NaN, or a float out of range, gives -2147483648 in dodo; the game promises nothing.",
    "CSET_VAR_FLOAT_TO_VAR_INT", "cset_var_int_to_var_float(-2.75) == -2", "CSET_VAR_INT_TO_VAR_FLOAT $n $x");
DOC(TO_FLOAT, "variable integer", "Converts an integer to the nearest float.", NULL,
    "CSET_VAR_INT_TO_VAR_FLOAT", "cset_var_float_to_var_int(3) == 3.0", "CSET_VAR_FLOAT_TO_VAR_INT $x $n");
DOC(ABS_INT, "variable", "Makes an integer variable positive.", "-2147483648 stays as it is.",
    "ABS_VAR_FLOAT", "abs_var_int(-3) == 3", "ABS_VAR_INT $n");
DOC(ABS_FLOAT, "variable", "Makes a float variable positive.", "-0.0 stays as it is.",
    "ABS_VAR_INT", "abs_var_float(-1.5) == 1.5", "ABS_VAR_FLOAT $x");
DOC(SQRT, "value root", "Gives a square root.", "The result is the last operand.",
    "SIN", "sqrt(2.25) == 1.5", "SQRT 2.25 $x");
DOC(SIN, "degrees sine", "Gives the sine of an angle in degrees.", "The last bit may differ from the game's.",
    "COS", "sin(90) == 1", "SIN 90.0 $y");
DOC(COS, "degrees cosine", "Gives the cosine of an angle in degrees.", "The last bit may differ from the game's.",
    "SIN", "cos(180) == -1", "COS 180.0 $x");
// clang-format on

/* The sine of an angle plus some quarter turns, from its series, because the last bits of libm's
 * differ by platform. Within an eighth of a turn, these terms are far finer than a float. */
static float sine_of(float degrees, unsigned quarters) {
  static const double quarter = 1.5707963267948966;
  static const double terms[2][6] = {
      {1. / (12 * 13), 1. / (10 * 11), 1. / (8 * 9), 1. / (6 * 7), 1. / (4 * 5), 1. / (2 * 3)},
      {1. / (11 * 12), 1. / (9 * 10), 1. / (7 * 8), 1. / (5 * 6), 1. / (3 * 4), 1. / (1 * 2)}};
  double x = degrees * 3.14159265F / 180;
  if (!isfinite(x)) return NAN;
  if (fabs(x) > 1e6) x = fmod(x, 4 * quarter);
  int32_t whole = (int32_t)(x / quarter + (x < 0 ? -0.5 : 0.5));
  x -= whole * quarter;
  quarters += (unsigned)whole;
  double sum = 1;
  for (size_t i = 0; i < COUNT(terms[0]); i++) sum = 1 - sum * (x * x * terms[quarters & 1][i]);
  if (!(quarters & 1)) sum *= x;
  return (float)(quarters & 2 ? -sum : sum);
}

static bool sine(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)game, (void)error;
  call->values[1].f = sine_of(call->values[0].f, 0);
  return true;
}

static bool cosine(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)game, (void)error;
  call->values[1].f = sine_of(call->values[0].f, 1);
  return true;
}

// clang-format off
#define SET(id, name, games, kinds, type, places) \
  {id, name, games, kinds, OP_LANGUAGE, NULL, &SET_##type##_doc, PRIM_MOVE, places}
#define ROW(id, name, kinds, primitive, places) \
  {id, name, IN_BOTH, kinds, OP_LANGUAGE, NULL, &primitive##_doc, PRIM_##primitive, places}

static const opcode rows[] = {
  SET(0x0004, "SET_VAR_INT",                  IN_BOTH, "Ii", INT,   "g-"),
  SET(0x0006, "SET_LVAR_INT",                 IN_BOTH, "Ii", INT,   "l-"),
  SET(0x0084, "SET_VAR_INT_TO_VAR_INT",       IN_BOTH, "Ii", INT,   "gg"),
  SET(0x0085, "SET_LVAR_INT_TO_LVAR_INT",     IN_BOTH, "Ii", INT,   "ll"),
  SET(0x008A, "SET_VAR_INT_TO_LVAR_INT",      IN_BOTH, "Ii", INT,   "gl"),
  SET(0x008B, "SET_LVAR_INT_TO_VAR_INT",      IN_BOTH, "Ii", INT,   "lg"),
  SET(0x04AE, "SET_VAR_INT_TO_CONSTANT",      IN_VC,   "Ii", INT,   "g-"),
  SET(0x04AF, "SET_LVAR_INT_TO_CONSTANT",     IN_VC,   "Ii", INT,   "l-"),
  SET(0x0005, "SET_VAR_FLOAT",                IN_BOTH, "Ff", FLOAT, "g-"),
  SET(0x0007, "SET_LVAR_FLOAT",               IN_BOTH, "Ff", FLOAT, "l-"),
  SET(0x0086, "SET_VAR_FLOAT_TO_VAR_FLOAT",   IN_BOTH, "Ff", FLOAT, "gg"),
  SET(0x0087, "SET_LVAR_FLOAT_TO_LVAR_FLOAT", IN_BOTH, "Ff", FLOAT, "ll"),
  SET(0x0088, "SET_VAR_FLOAT_TO_LVAR_FLOAT",  IN_BOTH, "Ff", FLOAT, "gl"),
  SET(0x0089, "SET_LVAR_FLOAT_TO_VAR_FLOAT",  IN_BOTH, "Ff", FLOAT, "lg"),
  ROW(0x0008, "ADD_VAL_TO_INT_VAR",                   "ji", ADD_INT,   "g-"),
  ROW(0x000A, "ADD_VAL_TO_INT_LVAR",                  "ji", ADD_INT,   "l-"),
  ROW(0x0058, "ADD_INT_VAR_TO_INT_VAR",               "ji", ADD_INT,   "gg"),
  ROW(0x005A, "ADD_INT_LVAR_TO_INT_LVAR",             "ji", ADD_INT,   "ll"),
  ROW(0x005C, "ADD_INT_VAR_TO_INT_LVAR",              "ji", ADD_INT,   "lg"),
  ROW(0x005E, "ADD_INT_LVAR_TO_INT_VAR",              "ji", ADD_INT,   "gl"),
  ROW(0x0009, "ADD_VAL_TO_FLOAT_VAR",                 "gf", ADD_FLOAT, "g-"),
  ROW(0x000B, "ADD_VAL_TO_FLOAT_LVAR",                "gf", ADD_FLOAT, "l-"),
  ROW(0x0059, "ADD_FLOAT_VAR_TO_FLOAT_VAR",           "gf", ADD_FLOAT, "gg"),
  ROW(0x005B, "ADD_FLOAT_LVAR_TO_FLOAT_LVAR",         "gf", ADD_FLOAT, "ll"),
  ROW(0x005D, "ADD_FLOAT_VAR_TO_FLOAT_LVAR",          "gf", ADD_FLOAT, "lg"),
  ROW(0x005F, "ADD_FLOAT_LVAR_TO_FLOAT_VAR",          "gf", ADD_FLOAT, "gl"),
  ROW(0x000C, "SUB_VAL_FROM_INT_VAR",                 "ji", SUB_INT,   "g-"),
  ROW(0x000E, "SUB_VAL_FROM_INT_LVAR",                "ji", SUB_INT,   "l-"),
  ROW(0x0060, "SUB_INT_VAR_FROM_INT_VAR",             "ji", SUB_INT,   "gg"),
  ROW(0x0062, "SUB_INT_LVAR_FROM_INT_LVAR",           "ji", SUB_INT,   "ll"),
  ROW(0x0064, "SUB_INT_VAR_FROM_INT_LVAR",            "ji", SUB_INT,   "lg"),
  ROW(0x0066, "SUB_INT_LVAR_FROM_INT_VAR",            "ji", SUB_INT,   "gl"),
  ROW(0x000D, "SUB_VAL_FROM_FLOAT_VAR",               "gf", SUB_FLOAT, "g-"),
  ROW(0x000F, "SUB_VAL_FROM_FLOAT_LVAR",              "gf", SUB_FLOAT, "l-"),
  ROW(0x0061, "SUB_FLOAT_VAR_FROM_FLOAT_VAR",         "gf", SUB_FLOAT, "gg"),
  ROW(0x0063, "SUB_FLOAT_LVAR_FROM_FLOAT_LVAR",       "gf", SUB_FLOAT, "ll"),
  ROW(0x0065, "SUB_FLOAT_VAR_FROM_FLOAT_LVAR",        "gf", SUB_FLOAT, "lg"),
  ROW(0x0067, "SUB_FLOAT_LVAR_FROM_FLOAT_VAR",        "gf", SUB_FLOAT, "gl"),
  ROW(0x0010, "MULT_INT_VAR_BY_VAL",                  "ji", MUL_INT,   "g-"),
  ROW(0x0012, "MULT_INT_LVAR_BY_VAL",                 "ji", MUL_INT,   "l-"),
  ROW(0x0068, "MULT_INT_VAR_BY_INT_VAR",              "ji", MUL_INT,   "gg"),
  ROW(0x006A, "MULT_INT_LVAR_BY_INT_LVAR",            "ji", MUL_INT,   "ll"),
  ROW(0x006C, "MULT_INT_VAR_BY_INT_LVAR",             "ji", MUL_INT,   "gl"),
  ROW(0x006E, "MULT_INT_LVAR_BY_INT_VAR",             "ji", MUL_INT,   "lg"),
  ROW(0x0011, "MULT_FLOAT_VAR_BY_VAL",                "gf", MUL_FLOAT, "g-"),
  ROW(0x0013, "MULT_FLOAT_LVAR_BY_VAL",               "gf", MUL_FLOAT, "l-"),
  ROW(0x0069, "MULT_FLOAT_VAR_BY_FLOAT_VAR",          "gf", MUL_FLOAT, "gg"),
  ROW(0x006B, "MULT_FLOAT_LVAR_BY_FLOAT_LVAR",        "gf", MUL_FLOAT, "ll"),
  ROW(0x006D, "MULT_FLOAT_VAR_BY_FLOAT_LVAR",         "gf", MUL_FLOAT, "gl"),
  ROW(0x006F, "MULT_FLOAT_LVAR_BY_FLOAT_VAR",         "gf", MUL_FLOAT, "lg"),
  ROW(0x0014, "DIV_INT_VAR_BY_VAL",                   "ji", DIV_INT,   "g-"),
  ROW(0x0016, "DIV_INT_LVAR_BY_VAL",                  "ji", DIV_INT,   "l-"),
  ROW(0x0070, "DIV_INT_VAR_BY_INT_VAR",               "ji", DIV_INT,   "gg"),
  ROW(0x0072, "DIV_INT_LVAR_BY_INT_LVAR",             "ji", DIV_INT,   "ll"),
  ROW(0x0074, "DIV_INT_VAR_BY_INT_LVAR",              "ji", DIV_INT,   "gl"),
  ROW(0x0076, "DIV_INT_LVAR_BY_INT_VAR",              "ji", DIV_INT,   "lg"),
  ROW(0x0015, "DIV_FLOAT_VAR_BY_VAL",                 "gf", DIV_FLOAT, "g-"),
  ROW(0x0017, "DIV_FLOAT_LVAR_BY_VAL",                "gf", DIV_FLOAT, "l-"),
  ROW(0x0071, "DIV_FLOAT_VAR_BY_FLOAT_VAR",           "gf", DIV_FLOAT, "gg"),
  ROW(0x0073, "DIV_FLOAT_LVAR_BY_FLOAT_LVAR",         "gf", DIV_FLOAT, "ll"),
  ROW(0x0075, "DIV_FLOAT_VAR_BY_FLOAT_LVAR",          "gf", DIV_FLOAT, "gl"),
  ROW(0x0077, "DIV_FLOAT_LVAR_BY_FLOAT_VAR",          "gf", DIV_FLOAT, "lg"),
  ROW(0x0078, "ADD_TIMED_VAL_TO_FLOAT_VAR",           "gf", ADD_TIMED, "g-"),
  ROW(0x0079, "ADD_TIMED_VAL_TO_FLOAT_LVAR",          "gf", ADD_TIMED, "l-"),
  ROW(0x007A, "ADD_TIMED_FLOAT_VAR_TO_FLOAT_VAR",     "gf", ADD_TIMED, "gg"),
  ROW(0x007B, "ADD_TIMED_FLOAT_LVAR_TO_FLOAT_LVAR",   "gf", ADD_TIMED, "ll"),
  ROW(0x007C, "ADD_TIMED_FLOAT_LVAR_TO_FLOAT_VAR",    "gf", ADD_TIMED, "gl"),
  ROW(0x007D, "ADD_TIMED_FLOAT_VAR_TO_FLOAT_LVAR",    "gf", ADD_TIMED, "lg"),
  ROW(0x007E, "SUB_TIMED_VAL_FROM_FLOAT_VAR",         "gf", SUB_TIMED, "g-"),
  ROW(0x007F, "SUB_TIMED_VAL_FROM_FLOAT_LVAR",        "gf", SUB_TIMED, "l-"),
  ROW(0x0080, "SUB_TIMED_FLOAT_VAR_FROM_FLOAT_VAR",   "gf", SUB_TIMED, "gg"),
  ROW(0x0081, "SUB_TIMED_FLOAT_LVAR_FROM_FLOAT_LVAR", "gf", SUB_TIMED, "ll"),
  ROW(0x0082, "SUB_TIMED_FLOAT_LVAR_FROM_FLOAT_VAR",  "gf", SUB_TIMED, "gl"),
  ROW(0x0083, "SUB_TIMED_FLOAT_VAR_FROM_FLOAT_LVAR",  "gf", SUB_TIMED, "lg"),
  ROW(0x008C, "CSET_VAR_INT_TO_VAR_FLOAT",            "If", TO_INT,    "gg"),
  ROW(0x008E, "CSET_LVAR_INT_TO_VAR_FLOAT",           "If", TO_INT,    "lg"),
  ROW(0x0090, "CSET_VAR_INT_TO_LVAR_FLOAT",           "If", TO_INT,    "gl"),
  ROW(0x0092, "CSET_LVAR_INT_TO_LVAR_FLOAT",          "If", TO_INT,    "ll"),
  ROW(0x008D, "CSET_VAR_FLOAT_TO_VAR_INT",            "Fi", TO_FLOAT,  "gg"),
  ROW(0x008F, "CSET_LVAR_FLOAT_TO_VAR_INT",           "Fi", TO_FLOAT,  "lg"),
  ROW(0x0091, "CSET_VAR_FLOAT_TO_LVAR_INT",           "Fi", TO_FLOAT,  "gl"),
  ROW(0x0093, "CSET_LVAR_FLOAT_TO_LVAR_INT",          "Fi", TO_FLOAT,  "ll"),
  ROW(0x0094, "ABS_VAR_INT",                          "j",  ABS_INT,   "g"),
  ROW(0x0095, "ABS_LVAR_INT",                         "j",  ABS_INT,   "l"),
  ROW(0x0096, "ABS_VAR_FLOAT",                        "g",  ABS_FLOAT, "g"),
  ROW(0x0097, "ABS_LVAR_FLOAT",                       "g",  ABS_FLOAT, "l"),
  ROW(0x01FB, "SQRT",                                 "fF", SQRT,      NULL),
  {0x02F6, "SIN", IN_BOTH, "fF", OP_LANGUAGE, sine,   &SIN_doc},
  {0x02F7, "COS", IN_BOTH, "fF", OP_LANGUAGE, cosine, &COS_doc},
};
// clang-format on

const opcode_family maths_family = {"maths", rows, COUNT(rows)};
