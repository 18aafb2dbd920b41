/* Comparisons. As in maths.c, the opcodes of one comparison differ only in name. */
#include "opcodes/families.h"

#define NO_LESS "There is no less-than: swap the operands."
#define NAN_FALSE "Any comparison with NaN is false, before NOT."

// clang-format off
#define DOC(name, summary, traps, lua, sasm) \
  static const opcode_doc name##_doc = \
      {"first second", summary, traps, "ANDOR GOTO_IF_FALSE", "assert(game.op." lua ")", sasm}

DOC(GREATER_INT, "True if the first integer is greater than the second.", NO_LESS,
    "is_int_var_greater_than_number(3, 2)", "IS_INT_VAR_GREATER_THAN_NUMBER $n 2");
DOC(AT_LEAST_INT, "True if the first integer is at least the second.", NO_LESS,
    "is_int_var_greater_or_equal_to_number(2, 2)", "IS_INT_VAR_GREATER_OR_EQUAL_TO_NUMBER $n 2");
DOC(EQUAL_INT, "True if two integers are equal.", "The games have no working not-equal: use NOT.",
    "is_int_var_equal_to_number(2, 2)", "NOT IS_INT_VAR_EQUAL_TO_NUMBER $n 2");
DOC(GREATER_FLOAT, "True if the first float is greater than the second.", NO_LESS " " NAN_FALSE,
    "is_float_var_greater_than_number(2.5, 2)", "IS_FLOAT_VAR_GREATER_THAN_NUMBER $x 2.0");
DOC(AT_LEAST_FLOAT, "True if the first float is at least the second.", NO_LESS " " NAN_FALSE,
    "is_float_var_greater_or_equal_to_number(2, 2)", "IS_FLOAT_VAR_GREATER_OR_EQUAL_TO_NUMBER $x 2.0");
DOC(EQUAL_FLOAT, "True if two floats are equal.", "0.0 equals -0.0. " NAN_FALSE,
    "is_float_var_equal_to_number(2.5, 2.5)", "IS_FLOAT_VAR_EQUAL_TO_NUMBER $x 2.5");

#define ROW(id, name, games, kinds, primitive, places) \
  {id, name, games, kinds, TEST, NULL, &primitive##_doc, PRIM_##primitive, places}

static const opcode rows[] = {
  ROW(0x0018, "IS_INT_VAR_GREATER_THAN_NUMBER",               IN_BOTH, "ii", GREATER_INT,    "g-"),
  ROW(0x0019, "IS_INT_LVAR_GREATER_THAN_NUMBER",              IN_BOTH, "ii", GREATER_INT,    "l-"),
  ROW(0x001A, "IS_NUMBER_GREATER_THAN_INT_VAR",               IN_BOTH, "ii", GREATER_INT,    "-g"),
  ROW(0x001B, "IS_NUMBER_GREATER_THAN_INT_LVAR",              IN_BOTH, "ii", GREATER_INT,    "-l"),
  ROW(0x001C, "IS_INT_VAR_GREATER_THAN_INT_VAR",              IN_BOTH, "ii", GREATER_INT,    "gg"),
  ROW(0x001D, "IS_INT_LVAR_GREATER_THAN_INT_LVAR",            IN_BOTH, "ii", GREATER_INT,    "ll"),
  ROW(0x001E, "IS_INT_VAR_GREATER_THAN_INT_LVAR",             IN_BOTH, "ii", GREATER_INT,    "gl"),
  ROW(0x001F, "IS_INT_LVAR_GREATER_THAN_INT_VAR",             IN_BOTH, "ii", GREATER_INT,    "lg"),
  ROW(0x04B0, "IS_INT_VAR_GREATER_THAN_CONSTANT",             IN_VC,   "ii", GREATER_INT,    "g-"),
  ROW(0x04B1, "IS_INT_LVAR_GREATER_THAN_CONSTANT",            IN_VC,   "ii", GREATER_INT,    "l-"),
  ROW(0x04B2, "IS_CONSTANT_GREATER_THAN_INT_VAR",             IN_VC,   "ii", GREATER_INT,    "-g"),
  ROW(0x04B3, "IS_CONSTANT_GREATER_THAN_INT_LVAR",            IN_VC,   "ii", GREATER_INT,    "-l"),
  ROW(0x0020, "IS_FLOAT_VAR_GREATER_THAN_NUMBER",             IN_BOTH, "ff", GREATER_FLOAT,  "g-"),
  ROW(0x0021, "IS_FLOAT_LVAR_GREATER_THAN_NUMBER",            IN_BOTH, "ff", GREATER_FLOAT,  "l-"),
  ROW(0x0022, "IS_NUMBER_GREATER_THAN_FLOAT_VAR",             IN_BOTH, "ff", GREATER_FLOAT,  "-g"),
  ROW(0x0023, "IS_NUMBER_GREATER_THAN_FLOAT_LVAR",            IN_BOTH, "ff", GREATER_FLOAT,  "-l"),
  ROW(0x0024, "IS_FLOAT_VAR_GREATER_THAN_FLOAT_VAR",          IN_BOTH, "ff", GREATER_FLOAT,  "gg"),
  ROW(0x0025, "IS_FLOAT_LVAR_GREATER_THAN_FLOAT_LVAR",        IN_BOTH, "ff", GREATER_FLOAT,  "ll"),
  ROW(0x0026, "IS_FLOAT_VAR_GREATER_THAN_FLOAT_LVAR",         IN_BOTH, "ff", GREATER_FLOAT,  "gl"),
  ROW(0x0027, "IS_FLOAT_LVAR_GREATER_THAN_FLOAT_VAR",         IN_BOTH, "ff", GREATER_FLOAT,  "lg"),
  ROW(0x0028, "IS_INT_VAR_GREATER_OR_EQUAL_TO_NUMBER",        IN_BOTH, "ii", AT_LEAST_INT,   "g-"),
  ROW(0x0029, "IS_INT_LVAR_GREATER_OR_EQUAL_TO_NUMBER",       IN_BOTH, "ii", AT_LEAST_INT,   "l-"),
  ROW(0x002A, "IS_NUMBER_GREATER_OR_EQUAL_TO_INT_VAR",        IN_BOTH, "ii", AT_LEAST_INT,   "-g"),
  ROW(0x002B, "IS_NUMBER_GREATER_OR_EQUAL_TO_INT_LVAR",       IN_BOTH, "ii", AT_LEAST_INT,   "-l"),
  ROW(0x002C, "IS_INT_VAR_GREATER_OR_EQUAL_TO_INT_VAR",       IN_BOTH, "ii", AT_LEAST_INT,   "gg"),
  ROW(0x002D, "IS_INT_LVAR_GREATER_OR_EQUAL_TO_INT_LVAR",     IN_BOTH, "ii", AT_LEAST_INT,   "ll"),
  ROW(0x002E, "IS_INT_VAR_GREATER_OR_EQUAL_TO_INT_LVAR",      IN_BOTH, "ii", AT_LEAST_INT,   "gl"),
  ROW(0x002F, "IS_INT_LVAR_GREATER_OR_EQUAL_TO_INT_VAR",      IN_BOTH, "ii", AT_LEAST_INT,   "lg"),
  ROW(0x04B4, "IS_INT_VAR_GREATER_OR_EQUAL_TO_CONSTANT",      IN_VC,   "ii", AT_LEAST_INT,   "g-"),
  ROW(0x04B5, "IS_INT_LVAR_GREATER_OR_EQUAL_TO_CONSTANT",     IN_VC,   "ii", AT_LEAST_INT,   "l-"),
  ROW(0x04B6, "IS_CONSTANT_GREATER_OR_EQUAL_TO_INT_VAR",      IN_VC,   "ii", AT_LEAST_INT,   "-g"),
  ROW(0x04B7, "IS_CONSTANT_GREATER_OR_EQUAL_TO_INT_LVAR",     IN_VC,   "ii", AT_LEAST_INT,   "-l"),
  ROW(0x0030, "IS_FLOAT_VAR_GREATER_OR_EQUAL_TO_NUMBER",      IN_BOTH, "ff", AT_LEAST_FLOAT, "g-"),
  ROW(0x0031, "IS_FLOAT_LVAR_GREATER_OR_EQUAL_TO_NUMBER",     IN_BOTH, "ff", AT_LEAST_FLOAT, "l-"),
  ROW(0x0032, "IS_NUMBER_GREATER_OR_EQUAL_TO_FLOAT_VAR",      IN_BOTH, "ff", AT_LEAST_FLOAT, "-g"),
  ROW(0x0033, "IS_NUMBER_GREATER_OR_EQUAL_TO_FLOAT_LVAR",     IN_BOTH, "ff", AT_LEAST_FLOAT, "-l"),
  ROW(0x0034, "IS_FLOAT_VAR_GREATER_OR_EQUAL_TO_FLOAT_VAR",   IN_BOTH, "ff", AT_LEAST_FLOAT, "gg"),
  ROW(0x0035, "IS_FLOAT_LVAR_GREATER_OR_EQUAL_TO_FLOAT_LVAR", IN_BOTH, "ff", AT_LEAST_FLOAT, "ll"),
  ROW(0x0036, "IS_FLOAT_VAR_GREATER_OR_EQUAL_TO_FLOAT_LVAR",  IN_BOTH, "ff", AT_LEAST_FLOAT, "gl"),
  ROW(0x0037, "IS_FLOAT_LVAR_GREATER_OR_EQUAL_TO_FLOAT_VAR",  IN_BOTH, "ff", AT_LEAST_FLOAT, "lg"),
  ROW(0x0038, "IS_INT_VAR_EQUAL_TO_NUMBER",                   IN_BOTH, "ii", EQUAL_INT,      "g-"),
  ROW(0x0039, "IS_INT_LVAR_EQUAL_TO_NUMBER",                  IN_BOTH, "ii", EQUAL_INT,      "l-"),
  ROW(0x003A, "IS_INT_VAR_EQUAL_TO_INT_VAR",                  IN_BOTH, "ii", EQUAL_INT,      "gg"),
  ROW(0x003B, "IS_INT_LVAR_EQUAL_TO_INT_LVAR",                IN_BOTH, "ii", EQUAL_INT,      "ll"),
  ROW(0x003C, "IS_INT_VAR_EQUAL_TO_INT_LVAR",                 IN_BOTH, "ii", EQUAL_INT,      "gl"),
  ROW(0x04A3, "IS_INT_VAR_EQUAL_TO_CONSTANT",                 IN_VC,   "ii", EQUAL_INT,      "g-"),
  ROW(0x04A4, "IS_INT_LVAR_EQUAL_TO_CONSTANT",                IN_VC,   "ii", EQUAL_INT,      "l-"),
  ROW(0x0042, "IS_FLOAT_VAR_EQUAL_TO_NUMBER",                 IN_BOTH, "ff", EQUAL_FLOAT,    "g-"),
  ROW(0x0043, "IS_FLOAT_LVAR_EQUAL_TO_NUMBER",                IN_BOTH, "ff", EQUAL_FLOAT,    "l-"),
  ROW(0x0044, "IS_FLOAT_VAR_EQUAL_TO_FLOAT_VAR",              IN_BOTH, "ff", EQUAL_FLOAT,    "gg"),
  ROW(0x0045, "IS_FLOAT_LVAR_EQUAL_TO_FLOAT_LVAR",            IN_BOTH, "ff", EQUAL_FLOAT,    "ll"),
  ROW(0x0046, "IS_FLOAT_VAR_EQUAL_TO_FLOAT_LVAR",             IN_BOTH, "ff", EQUAL_FLOAT,    "gl"),
};
// clang-format on

const opcode_family compare_family = {"compare", rows, COUNT(rows)};
