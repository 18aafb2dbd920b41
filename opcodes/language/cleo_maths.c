/* CLEO's arithmetic: integers, bits, powers and logarithms. */
#include "opcodes/families.h"

typedef enum { ADD, SUBTRACT, MULTIPLY, DIVIDE, AND, OR, XOR, NOT, MOD, RIGHT, LEFT } operation;

static uint32_t operate(operation which, cell a, cell b) {
  switch (which) {
  case ADD: return a.u + b.u;
  case SUBTRACT: return a.u - b.u;
  case MULTIPLY: return a.u * b.u;
  case DIVIDE: return (uint32_t)(a.i / b.i);
  case AND: return a.u & b.u;
  case OR: return a.u | b.u;
  case XOR: return a.u ^ b.u;
  case NOT: return ~a.u;
  case MOD: return (uint32_t)(a.i % b.i);
  case RIGHT: return a.i < 0 ? ~(~a.u >> b.u % 32) : a.u >> b.u % 32;
  default: return a.u << b.u % 32;
  }
}

/* The result goes to the first operand if that is written, and otherwise to the last. */
static bool compute(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)game;
  operation which = (operation)variant_of(call);
  cell a = {call->values[0].i}, b = {which == NOT ? 0 : call->values[1].i};
  if ((which == DIVIDE || which == MOD) && !can_divide(a, b)) return refuse_division(b, error);
  int result = call->op->operands[0].is_written ? 0 : call->count - 1;
  call->values[result].i = (cell){.u = operate(which, a, b)}.i;
  return true;
}

#define SHIFT_TRAP "The count is taken modulo 32, and a shift to the right copies the sign."
#define IN_PLACE_TRAP \
  "CLEO 2.1.1 takes a stale value for the second operand. dodo does as its later versions do."

OPCODE(INT_ADD, compute, ADD, "Adds two integers.", .lua = "assert(game.op.int_add(2, 3) == 5)");
OPCODE(INT_SUB, compute, SUBTRACT, "Takes the second integer from the first.");
OPCODE(INT_MUL, compute, MULTIPLY, "Multiplies two integers.");
OPCODE(INT_DIV, compute, DIVIDE, "Divides the first integer by the second, rounding toward 0.");
OPCODE(BIT_AND, compute, AND, "Gives the bits that are set in both integers.");
OPCODE(BIT_OR, compute, OR, "Gives the bits that are set in either integer.");
OPCODE(BIT_XOR, compute, XOR, "Gives the bits that are set in just one of the integers.");
OPCODE(BIT_NOT, compute, NOT, "Turns over every bit of an integer.");
OPCODE(MOD, compute, MOD, "Gives the remainder of a division, which has the sign of the first.",
       .lua = "assert(game.op.mod(-7, 2) == -1)");
ALSO(BIT_MOD);
OPCODE(BIT_SHR, compute, RIGHT, "Shifts an integer's bits to the right.", .traps = SHIFT_TRAP);
OPCODE(BIT_SHL, compute, LEFT, "Shifts an integer's bits to the left.", .traps = SHIFT_TRAP);
OPCODE(BIT_AND_COMPOUND, compute, AND, "Is BIT_AND, with the result in its first operand.");
OPCODE(BIT_OR_COMPOUND, compute, OR, "Is BIT_OR, in place.", .traps = IN_PLACE_TRAP);
OPCODE(BIT_XOR_COMPOUND, compute, XOR, "Is BIT_XOR, in place.", .traps = IN_PLACE_TRAP);
OPCODE(BIT_NOT_COMPOUND, compute, NOT, "Is BIT_NOT, in place.");
OPCODE(MOD_COMPOUND, compute, MOD, "Is MOD, in place.", .traps = IN_PLACE_TRAP);
OPCODE(BIT_SHR_COMPOUND, compute, RIGHT, "Is BIT_SHR, in place.", .traps = IN_PLACE_TRAP);
OPCODE(BIT_SHL_COMPOUND, compute, LEFT, "Is BIT_SHL, in place.", .traps = IN_PLACE_TRAP);

/* The C libraries differ in the last bit of log and exp, so these are series in doubles. They give
 * the same on every platform, and are far more exact than the single that is kept. */

#define LN_2 0.6931471805599453

static double logarithm(double x) {
  if (!(x > 0) || isinf(x)) return x == 0 ? -INFINITY : x > 0 ? x : NAN;
  int exponent;
  double fraction = frexp(x, &exponent), sum = 0;
  if (fraction < 0.7) fraction *= 2, exponent--;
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
