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

static bool run_primitive(dodo_game *game, opcode_call *call, dodo_error *error) {
  const char *kinds = call->op->kinds;
  primitive which = call->op->primitive;
  if (which >= PRIM_ANDOR) return flow_run(game, call, error);
  cell a = {0}, b = {0}, result;
  if (call->count) {
    a.i = call->values[!kind_is_read(kinds[0])].i;
    b.i = call->values[call->count - 1].i;
  }
  if (is_comparison(which)) {
    call->result = primitive_compare(which, a, b);
    return true;
  }
  switch (which) {
#define COMPUTE(name, member, value) \
  case PRIM_##name: result.member = (value); break;
    UNARY(COMPUTE)
    BINARY(COMPUTE)
  default:
    if (!can_divide(a, b)) return refuse_division(b, error);
    result.i = a.i / b.i;
  }
  call->values[!kind_is_written(kinds[0])].i = result.i;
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
