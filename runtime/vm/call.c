/* Giving an opcode its effect. Bytecode, Lua and C all come through call_run. */
#include "runtime/vm/dispatch.h"

static bool run_handler(dodo_game *game, opcode_call *call, dodo_error *error) {
  const opcode *op = call->op;
  opcode_entry *hook = game->hooks.count ? entries_find(&game->hooks, op) : NULL;
  if (hook && hook->handler && !hook->running) {
    if (game->looking_ahead)
      return FAIL(error, DODO_ABSENT, "the host is not asked while a turn is only tried");
    hook->running = true;
    game->handling++;
    error_clear(error);
    bool ok = hook->handler(hook->user, call, error);
    game->handling--;
    entries_find(&game->hooks, op)->running = false; /* it moves if the handler defines others */
    return ok;
  }
  if (!op->does->handler) return call_dispatch(call, error);
  return (op->opcode_class == DODO_CLASS_MEMORY && call_assumed(call)) ||
         op->does->handler(game, call, error);
}

/* The sine of an angle plus some quarter turns, from its series, because the last bits of libm's
 * differ by platform. Within an eighth of a turn, these terms are far finer than a float. */
float sine_of(float degrees, unsigned quarters) {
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

/* The game takes four draws, and keeps the last. */
float game_random_float(dodo_game *game) {
  for (int i = 0; i < 3; i++) game_random(game);
  return game_fraction(game) / 2;
}

static bool run_primitive(dodo_game *game, opcode_call *call, dodo_error *error) {
  primitive which = call->op->primitive;
  if (which >= PRIM_ANDOR) return flow_run(game, call, error);
  /* An opcode such as SET_VAR_INT has its output first, and its one input second. */
  cell b = {call->count > 1 ? call->values[1].i : 0}, result;
  cell a = call->count && kind_is_read(call->op->kinds[0]) ? (cell){call->values[0].i} : b;
  if (is_comparison(which)) {
    call->result = primitive_compare(which, a, b);
    return true;
  }
  switch (which) {
#define COMPUTE(name, member, value) \
  case PRIM_##name: result.member = (value); break;
    RANDOM(COMPUTE)
    UNARY(COMPUTE)
    BINARY(COMPUTE)
  default:
    if (!can_divide(a, b))
      return FAULT(error, "bad-division", "%s; the real game crashes here",
                   b.i ? "the division of -2147483648 by -1 overflows" : "division by zero");
    result.i = which == PRIM_DIV_INT ? a.i / b.i : a.i % b.i;
  }
  call->values[kind_is_written(call->op->kinds[0]) ? 0 : call->count - 1].i = result.i;
  return true;
}

bool call_run(dodo_game *game, opcode_call *call, dodo_error *error) {
  call->result = false;
  if (!(call->op->primitive ? run_primitive : run_handler)(game, call, error)) return false;
  if (!(call->op->flags & OP_CONDITION)) return true;
  call->result = call->result != call->negated;
  /* What a handler or a listener asks in the middle of a turn is not the thread's own condition. */
  if (call->thread && !game->handling && !game->listening)
    flow_condition(call->thread, call->result);
  return true;
}
