/* CLEO's arithmetic: integers, bits, powers and logarithms. */
#include "opcodes/families.h"

#define SHIFT_TRAP "The count is taken modulo 32, and a shift to the right copies the sign."
#define IN_PLACE_TRAP \
  "CLEO 2.1.1 takes a stale value for the second operand. dodo does as its later versions do."

PRIMITIVE(INT_ADD, ADD_INT, "Adds two integers.", .lua = "assert(game.op.int_add(2, 3) == 5)");
PRIMITIVE(INT_SUB, SUB_INT, "Takes the second integer from the first.");
PRIMITIVE(INT_MUL, MUL_INT, "Multiplies two integers.");
PRIMITIVE(INT_DIV, DIV_INT, "Divides the first integer by the second, rounding toward 0.");
PRIMITIVE(BIT_AND, BIT_AND, "Gives the bits that are set in both integers.");
PRIMITIVE(BIT_OR, BIT_OR, "Gives the bits that are set in either integer.");
PRIMITIVE(BIT_XOR, BIT_XOR, "Gives the bits that are set in just one of the integers.");
PRIMITIVE(BIT_NOT, BIT_NOT, "Turns over every bit of an integer.");
PRIMITIVE(MOD, MOD_INT, "Gives the remainder of a division, which has the sign of the first.",
          .lua = "assert(game.op.mod(-7, 2) == -1)");
ALSO(BIT_MOD);
PRIMITIVE(BIT_SHR, BIT_SHR, "Shifts an integer's bits to the right.", .traps = SHIFT_TRAP);
PRIMITIVE(BIT_SHL, BIT_SHL, "Shifts an integer's bits to the left.", .traps = SHIFT_TRAP);
PRIMITIVE(BIT_AND_COMPOUND, BIT_AND, "Is BIT_AND, with the result in its first operand.");
PRIMITIVE(BIT_OR_COMPOUND, BIT_OR, "Is BIT_OR, in place.", .traps = IN_PLACE_TRAP);
PRIMITIVE(BIT_XOR_COMPOUND, BIT_XOR, "Is BIT_XOR, in place.", .traps = IN_PLACE_TRAP);
PRIMITIVE(BIT_NOT_COMPOUND, BIT_NOT, "Is BIT_NOT, in place.");
PRIMITIVE(MOD_COMPOUND, MOD_INT, "Is MOD, in place.", .traps = IN_PLACE_TRAP);
PRIMITIVE(BIT_SHR_COMPOUND, BIT_SHR, "Is BIT_SHR, in place.", .traps = IN_PLACE_TRAP);
PRIMITIVE(BIT_SHL_COMPOUND, BIT_SHL, "Is BIT_SHL, in place.", .traps = IN_PLACE_TRAP);

/* The C libraries differ in the last bit of log and exp, so these are series in doubles. They give
 * the same on every platform, and are far more exact than the single that is kept. */

#define LN_2 0.6931471805599453

static double logarithm(double x) {
  if (!(x > 0) || isinf(x)) return x == 0 ? -INFINITY : x > 0 ? x : NAN;
  int exponent;
  double fraction = frexp(x, &exponent), sum = 0;
  if (fraction < 0.7) {
    fraction *= 2;
    exponent--;
  }
  double ratio = (fraction - 1) / (fraction + 1);
  for (int odd = 25; odd > 0; odd -= 2) sum = sum * ratio * ratio + 1.0 / odd;
  return 2 * ratio * sum + exponent * LN_2;
}

static double exponential(double x) {
  if (!(fabs(x) < 200)) return x > 0 ? INFINITY : x < 0 ? 0 : NAN;
  double twos = floor(x / LN_2 + 0.5), rest = x - twos * LN_2, sum = 1;
  for (int term = 16; term > 0; term--) sum = 1 + sum * rest / term;
  return ldexp(sum, (int)twos);
}

static double power(double base, double exponent) {
  if (exponent == 0 || base == 1 || (base == -1 && isinf(exponent))) return 1;
  if (base < 0 && !isinf(base) && exponent != floor(exponent)) return NAN;
  double size = exponential(exponent * logarithm(fabs(base)));
  return signbit(base) && fabs(fmod(exponent, 2)) == 1 ? -size : size;
}

static bool real_function(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)game, (void)error;
  double a = call->values[0].f, b = call->values[1].f;
  double result = variant_of(call) ? power(a, b) : logarithm(a) / logarithm(b);
  call->values[2].f = isnan(result) ? NAN : (float)result;
  return true;
}

OPCODE(POW, real_function, true, "Raises a number to a power.",
       .lua = "assert(game.op.pow(2, 10) == 1024)");
OPCODE(LOG, real_function, false, "Gives the logarithm of a number to a base.",
       .lua = "assert(game.op.log(81, 3) == 4)");
