/* Random numbers. One generator, whose first state is the seed option, serves all threads. */
#include "opcodes/families.h"

#define SHARED \
  "In the game the whole world draws from the same generator, so dodo's numbers repeat from run " \
  "to run but are not the ones that a player gets."

PRIMITIVE(GENERATE_RANDOM_INT, RANDOM_INT, "Gives a random integer from 0 to 32767.",
          .traps = SHARED, .related = "GENERATE_RANDOM_INT_IN_RANGE",
          .lua = "assert(game.op.generate_random_int() == 16838)",
          .sasm = "GENERATE_RANDOM_INT $n");

PRIMITIVE(GENERATE_RANDOM_FLOAT, RANDOM_FLOAT, "Gives a random float from 0 up to 0.5.",
          .traps = "It never reaches 0.5, and uses four draws. " SHARED,
          .related = "GENERATE_RANDOM_FLOAT_IN_RANGE",
          .lua = "assert(game.op.generate_random_float() < 0.5)",
          .sasm = "GENERATE_RANDOM_FLOAT $x");

PRIMITIVE(GENERATE_RANDOM_INT_IN_RANGE, INT_BETWEEN,
          "Gives a random integer from low up to, but not including, high.",
          .traps = "It is a float cut toward zero, so below zero the range is one higher, "
                   "and 0 comes up twice as often. " SHARED,
          .related = "GENERATE_RANDOM_INT",
          .lua = "assert(game.op.generate_random_int_in_range(1, 7) == 4)",
          .sasm = "GENERATE_RANDOM_INT_IN_RANGE 1 7 $dice");

PRIMITIVE(GENERATE_RANDOM_FLOAT_IN_RANGE, FLOAT_BETWEEN,
          "Gives a random float from low up to high.", .traps = SHARED,
          .related = "GENERATE_RANDOM_FLOAT",
          .lua = "assert(game.op.generate_random_float_in_range(0, 360) < 360)",
          .sasm = "GENERATE_RANDOM_FLOAT_IN_RANGE 0.0 360.0 $heading");
