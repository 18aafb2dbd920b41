/* Random numbers. One generator, whose first state is the seed option, serves all threads. */
#include "opcodes/families.h"

#define SHARED \
  "In the game the whole world draws from the same generator, so dodo's numbers repeat from run " \
  "to run but are not the ones that a player gets."

static float fraction(dodo_game *game) {
  return (float)game_random(game) / 32768;
}

static bool random_int(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)error;
  call->values[0].i = game_random(game);
  return true;
}

static const opcode_doc int_doc = {"result",
                                   "Gives a random integer from 0 to 32767.",
                                   SHARED,
                                   "GENERATE_RANDOM_INT_IN_RANGE",
                                   "assert(game.op.generate_random_int() == 16838)",
                                   "GENERATE_RANDOM_INT $n"};

static bool random_float(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)error;
  for (int draws = 0; draws < 4; draws++) call->values[0].f = (float)game_random(game) / 65536;
  return true;
}

static const opcode_doc float_doc = {"result",
                                     "Gives a random float from 0 up to 0.5.",
                                     "It never reaches 0.5, and uses four draws. " SHARED,
                                     "GENERATE_RANDOM_FLOAT_IN_RANGE",
                                     "assert(game.op.generate_random_float() < 0.5)",
                                     "GENERATE_RANDOM_FLOAT $x"};

static bool int_in_range(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)error;
  dodo_value *v = call->values;
  int32_t width = (int32_t)((uint32_t)v[1].i - (uint32_t)v[0].i);
  v[2].i = float_to_int((float)v[0].i + (float)width * fraction(game));
  return true;
}

static const opcode_doc int_in_range_doc = {
    "low high result",
    "Gives a random integer from low up to, but not including, high.",
    "It is a float cut toward zero, so below zero the range is one higher, and 0 comes up twice as "
    "often. " SHARED,
    "GENERATE_RANDOM_INT",
    "assert(game.op.generate_random_int_in_range(1, 7) == 4)",
    "GENERATE_RANDOM_INT_IN_RANGE 1 7 $dice"};

static bool float_in_range(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)error;
  dodo_value *v = call->values;
  v[2].f = v[0].f + (v[1].f - v[0].f) * fraction(game);
  return true;
}

static const opcode_doc float_in_range_doc = {
    "low high result",
    "Gives a random float from low up to high.",
    SHARED,
    "GENERATE_RANDOM_FLOAT",
    "assert(game.op.generate_random_float_in_range(0, 360) < 360)",
    "GENERATE_RANDOM_FLOAT_IN_RANGE 0.0 360.0 $heading"};

// clang-format off
static const opcode rows[] = {
  {0x0099, "GENERATE_RANDOM_INT",            IN_BOTH, "I",   OP_LANGUAGE, random_int,     &int_doc},
  {0x0098, "GENERATE_RANDOM_FLOAT",          IN_BOTH, "F",   OP_LANGUAGE, random_float,   &float_doc},
  {0x0209, "GENERATE_RANDOM_INT_IN_RANGE",   IN_BOTH, "iiI", OP_LANGUAGE, int_in_range,   &int_in_range_doc},
  {0x0208, "GENERATE_RANDOM_FLOAT_IN_RANGE", IN_BOTH, "ffF", OP_LANGUAGE, float_in_range, &float_in_range_doc},
};
// clang-format on

const opcode_family random_family = {"random", rows, COUNT(rows)};
