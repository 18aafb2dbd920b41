/* Comparisons. As in maths.c, the opcodes of one comparison differ only in name. */
#include "opcodes/families.h"

#define NO_LESS "There is no less-than: swap the operands."
#define NAN_FALSE "Any comparison with NaN is false, before NOT."

PRIMITIVE(IS_INT_VAR_GREATER_THAN_NUMBER, GREATER_INT,
          "True if the first integer is greater than the second.", .traps = NO_LESS,
          .related = "ANDOR GOTO_IF_FALSE",
          .lua = "assert(game.op.is_int_var_greater_than_number(3, 2))",
          .sasm = "IS_INT_VAR_GREATER_THAN_NUMBER $n 2");
ALSO(IS_INT_LVAR_GREATER_THAN_NUMBER, IS_NUMBER_GREATER_THAN_INT_VAR,
     IS_NUMBER_GREATER_THAN_INT_LVAR, IS_INT_VAR_GREATER_THAN_INT_VAR,
     IS_INT_LVAR_GREATER_THAN_INT_LVAR, IS_INT_VAR_GREATER_THAN_INT_LVAR,
     IS_INT_LVAR_GREATER_THAN_INT_VAR, IS_INT_VAR_GREATER_THAN_CONSTANT,
     IS_INT_LVAR_GREATER_THAN_CONSTANT, IS_CONSTANT_GREATER_THAN_INT_VAR,
     IS_CONSTANT_GREATER_THAN_INT_LVAR);

PRIMITIVE(IS_INT_VAR_GREATER_OR_EQUAL_TO_NUMBER, AT_LEAST_INT,
          "True if the first integer is at least the second.", .traps = NO_LESS,
          .related = "ANDOR GOTO_IF_FALSE",
          .lua = "assert(game.op.is_int_var_greater_or_equal_to_number(2, 2))",
          .sasm = "IS_INT_VAR_GREATER_OR_EQUAL_TO_NUMBER $n 2");
ALSO(IS_INT_LVAR_GREATER_OR_EQUAL_TO_NUMBER, IS_NUMBER_GREATER_OR_EQUAL_TO_INT_VAR,
     IS_NUMBER_GREATER_OR_EQUAL_TO_INT_LVAR, IS_INT_VAR_GREATER_OR_EQUAL_TO_INT_VAR,
     IS_INT_LVAR_GREATER_OR_EQUAL_TO_INT_LVAR, IS_INT_VAR_GREATER_OR_EQUAL_TO_INT_LVAR,
     IS_INT_LVAR_GREATER_OR_EQUAL_TO_INT_VAR, IS_INT_VAR_GREATER_OR_EQUAL_TO_CONSTANT,
     IS_INT_LVAR_GREATER_OR_EQUAL_TO_CONSTANT, IS_CONSTANT_GREATER_OR_EQUAL_TO_INT_VAR,
     IS_CONSTANT_GREATER_OR_EQUAL_TO_INT_LVAR);

PRIMITIVE(IS_INT_VAR_EQUAL_TO_NUMBER, EQUAL_INT, "True if two integers are equal.",
          .traps = "The games have no working not-equal: use NOT.",
          .related = "ANDOR GOTO_IF_FALSE",
          .lua = "assert(game.op.is_int_var_equal_to_number(2, 2))",
          .sasm = "NOT IS_INT_VAR_EQUAL_TO_NUMBER $n 2");
ALSO(IS_INT_LVAR_EQUAL_TO_NUMBER, IS_INT_VAR_EQUAL_TO_INT_VAR, IS_INT_LVAR_EQUAL_TO_INT_LVAR,
     IS_INT_VAR_EQUAL_TO_INT_LVAR, IS_INT_VAR_EQUAL_TO_CONSTANT, IS_INT_LVAR_EQUAL_TO_CONSTANT);

PRIMITIVE(IS_FLOAT_VAR_GREATER_THAN_NUMBER, GREATER_FLOAT,
          "True if the first float is greater than the second.", .traps = NO_LESS " " NAN_FALSE,
          .related = "ANDOR GOTO_IF_FALSE",
          .lua = "assert(game.op.is_float_var_greater_than_number(2.5, 2))",
          .sasm = "IS_FLOAT_VAR_GREATER_THAN_NUMBER $x 2.0");
ALSO(IS_FLOAT_LVAR_GREATER_THAN_NUMBER, IS_NUMBER_GREATER_THAN_FLOAT_VAR,
     IS_NUMBER_GREATER_THAN_FLOAT_LVAR, IS_FLOAT_VAR_GREATER_THAN_FLOAT_VAR,
     IS_FLOAT_LVAR_GREATER_THAN_FLOAT_LVAR, IS_FLOAT_VAR_GREATER_THAN_FLOAT_LVAR,
     IS_FLOAT_LVAR_GREATER_THAN_FLOAT_VAR);

PRIMITIVE(IS_FLOAT_VAR_GREATER_OR_EQUAL_TO_NUMBER, AT_LEAST_FLOAT,
          "True if the first float is at least the second.", .traps = NO_LESS " " NAN_FALSE,
          .related = "ANDOR GOTO_IF_FALSE",
          .lua = "assert(game.op.is_float_var_greater_or_equal_to_number(2, 2))",
          .sasm = "IS_FLOAT_VAR_GREATER_OR_EQUAL_TO_NUMBER $x 2.0");
ALSO(IS_FLOAT_LVAR_GREATER_OR_EQUAL_TO_NUMBER, IS_NUMBER_GREATER_OR_EQUAL_TO_FLOAT_VAR,
     IS_NUMBER_GREATER_OR_EQUAL_TO_FLOAT_LVAR, IS_FLOAT_VAR_GREATER_OR_EQUAL_TO_FLOAT_VAR,
     IS_FLOAT_LVAR_GREATER_OR_EQUAL_TO_FLOAT_LVAR, IS_FLOAT_VAR_GREATER_OR_EQUAL_TO_FLOAT_LVAR,
     IS_FLOAT_LVAR_GREATER_OR_EQUAL_TO_FLOAT_VAR);

PRIMITIVE(IS_FLOAT_VAR_EQUAL_TO_NUMBER, EQUAL_FLOAT, "True if two floats are equal.",
          .traps = "0.0 equals -0.0. " NAN_FALSE, .related = "ANDOR GOTO_IF_FALSE",
          .lua = "assert(game.op.is_float_var_equal_to_number(2.5, 2.5))",
          .sasm = "IS_FLOAT_VAR_EQUAL_TO_NUMBER $x 2.5");
ALSO(IS_FLOAT_LVAR_EQUAL_TO_NUMBER, IS_FLOAT_VAR_EQUAL_TO_FLOAT_VAR,
     IS_FLOAT_LVAR_EQUAL_TO_FLOAT_LVAR, IS_FLOAT_VAR_EQUAL_TO_FLOAT_LVAR);
