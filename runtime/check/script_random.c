/* The rule random-range: a random value is tested against a number that it cannot reach. */
#include "runtime/check/script_rules.h"

enum { HIGHEST_RANDOM_INT = 32767 };

static double number_of(const dodo_argument *it) {
  return it->operand->type == DODO_OPERAND_FLOAT ? (double)it->value.f : it->value.i;
}

/* What an instruction can leave in its result. A random integer is cut toward zero, so it reaches
 * the top of its range only if that is not above zero. */
static value_range range_of(const dodo_instruction *in) {
  const dodo_argument *operands = in->arguments;
  if (in->op->primitive == PRIM_MOVE && operands[1].variable < 0)
    return (value_range){number_of(&operands[1]), number_of(&operands[1])};
  bool is_float = operands->operand->type == DODO_OPERAND_FLOAT;
  bool is_random = in->op->effect == DODO_DOES_RANDOM;
  if (is_random && in->count == 1) return (value_range){0, is_float ? 0.5 : HIGHEST_RANDOM_INT};
  if (!is_random || operands[0].variable >= 0 || operands[1].variable >= 0)
    return (value_range){-INFINITY, INFINITY};
  double low = number_of(&operands[0]), high = number_of(&operands[1]);
  return (value_range){fmin(low, high), fmax(low, !is_float && high > 0 ? high - 1 : high)};
}

/* Whether a comparison of a variable with a number is true for any value in the range. */
static bool can_hold(const dodo_instruction *test, value_range values) {
  bool is_first = test->arguments->variable >= 0;
  double number = number_of(&test->arguments[is_first]);
  if (test->op->asks == DODO_ASKS_EQUAL) return number >= values.least && number <= values.most;
  double lead = is_first ? values.most - number : number - values.least;
  return test->op->asks == DODO_ASKS_GREATER ? lead > 0 : lead >= 0;
}

/* What the variable holds, as far as the test is concerned. */
enum { FAILS, RANDOM_THAT_FAILS, MAY_HOLD };

static int step_value(path_walk *walk, const dodo_instruction *in, int state) {
  const dodo_instruction *test = walk->subject, *old = walk->found;
  if (in == test) walk->states |= 1 << state;
  EACH_ARGUMENT(it, in) {
    if (it->variable != walk->variable || !may_write(in, it)) continue;
    if (can_hold(test, range_of(in))) return MAY_HOLD;
    if (in->op->effect != DODO_DOES_RANDOM) return FAILS;
    if (!old || (in < test && (in > old || old > test))) walk->found = in; /* the nearest */
    return RANDOM_THAT_FAILS;
  }
  return state;
}

/* In a longer OR chain, such as a list of models to avoid, one more number does no harm. */
static bool is_in_list(const script_checker *job, const dodo_instruction *in) {
  enum { OR_OF_THREE = 22, LONGEST_CHAIN = 8 };
  for (int i = 0; i < LONGEST_CHAIN && in > job->code.first && (in->op->flags & OP_CONDITION); i++)
    in--;
  return in->op->effect == DODO_DOES_CHAIN && in->arguments->value.i >= OR_OF_THREE;
}

/* The test is reported only if no other value that can come to it would pass. */
static void check_test(script_checker *job, const dodo_instruction *test, const dodo_argument *it) {
  path_walk walk = {job, step_value, test, it->variable};
  walk_threads(&walk, test->mission);
  if ((walk.states & ~(1 << FAILS)) != 1 << RANDOM_THAT_FAILS) return;
  value_range values = range_of(walk.found);
  WARN_AT(job, test, "random-range",
          "%s gives %s a random value from %s to %s, so this test is %s true, and the player "
          "never sees one of its outcomes; widen the range, whose top is left out, or change "
          "the test",
          script_place(walk.found).text, script_variable(test, it).text,
          number_shortest((float)values.least).text, number_shortest((float)values.most).text,
          test->id & NOT_BIT ? "always" : "never");
}

/* A test that can hold for both the highest least and the lowest most of a variable's random ranges
 * can hold for each of them, and needs no walk. */
void check_random(script_checker *job) {
  variable_note *variables = job->variables;
  EACH_REACHED(in, job->code) {
    if (in->op->effect != DODO_DOES_RANDOM) continue;
    variable_note *it = &variables[in->arguments[in->count - 1].variable];
    value_range own = range_of(in), old = it->is_random ? it->random : own;
    it->is_random = true;
    it->random = (value_range){fmax(own.least, old.least), fmin(own.most, old.most)};
  }
  EACH_REACHED(in, job->code) {
    if (!is_comparison(in->op->primitive) || in->count != 2) continue;
    const dodo_argument *it = &in->arguments[in->arguments->variable < 0];
    bool has_number = in->arguments[0].variable < 0 || in->arguments[1].variable < 0;
    if (has_number && it->variable >= 0 && variables[it->variable].is_random &&
        !can_hold(in, variables[it->variable].random) && !is_in_list(job, in))
      check_test(job, in, it);
  }
}
