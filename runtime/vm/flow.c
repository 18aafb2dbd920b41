/* The primitives that steer a thread: conditions, jumps, subroutines and waiting. */
#include "runtime/vm/state.h"

enum { LONGEST_CHAIN = 8, FIRST_OR = 20 };

bool flow_chain(int32_t operand_value, chain_mode *mode, int *conditions) {
  bool is_or = operand_value > FIRST_OR;
  int32_t more = is_or ? operand_value - FIRST_OR : operand_value;
  if (more < 0 || more > LONGEST_CHAIN) return false;
  *conditions = more + 1;
  *mode = more == 0 ? CHAIN_CLOSED : is_or ? CHAIN_OR : CHAIN_AND;
  if (more == LONGEST_CHAIN) *mode = CHAIN_STUCK;
  return true;
}

static bool open_chain(script_thread *thread, int32_t value, dodo_error *error) {
  chain_mode mode;
  int conditions;
  if (!flow_chain(value, &mode, &conditions))
    return FAIL(error, DODO_FAULT, "its operand is %d, but must be 0 to 8 (and) or 21 to 28 (or)",
                (int)value);
  thread->chain = (uint8_t)mode;
  thread->chain_left = (uint8_t)conditions;
  thread->flag = value > 0 && value < FIRST_OR;
  return true;
}

void flow_condition(script_thread *thread, bool result) {
  switch (thread->chain) {
  case CHAIN_CLOSED: thread->flag = result; return;
  case CHAIN_AND: thread->flag = thread->flag && result; break;
  case CHAIN_OR: thread->flag = thread->flag || result; break;
  default: return;
  }
  if (--thread->chain_left == 0) thread->chain = CHAIN_CLOSED;
}

static bool jump(dodo_game *game, const opcode_call *call, dodo_error *error) {
  return program_resolve(game, game->address, call->values[0].i, call->count == 1,
                         &call->thread->pc.address, error);
}

static bool gosub(dodo_game *game, const opcode_call *call, dodo_error *error) {
  script_thread *thread = call->thread;
  if (thread->depth == STACK_SIZE)
    return FAIL(error, DODO_FAULT,
                "the return stack is full: subroutines nest at most %d deep, and the real game "
                "corrupts its memory here",
                STACK_SIZE);
  code_pointer back = thread->pc;
  if (!jump(game, call, error)) return false;
  thread->stack[thread->depth++] = back;
  return true;
}

bool flow_run(dodo_game *game, const opcode_call *call, dodo_error *error) {
  script_thread *thread = call->thread;
  switch (call->op->primitive) {
  case PRIM_ANDOR: return open_chain(thread, call->values[0].i, error);
  case PRIM_NOTHING: return true;
  case PRIM_JUMP: return jump(game, call, error);
  case PRIM_JUMP_IF_FALSE: return thread->flag || jump(game, call, error);
  case PRIM_JUMP_IF_TRUE: return !thread->flag || jump(game, call, error);
  case PRIM_GOSUB: return gosub(game, call, error);
  case PRIM_RETURN:
    if (!thread->depth)
      return FAIL(error, DODO_FAULT,
                  "the return stack is empty: no GOSUB led here, and the real game crashes");
    thread->pc = thread->stack[--thread->depth];
    return true;
  default: /* PRIM_WAIT */
    thread->wake = game_clock(game) + (uint32_t)call->values[0].i;
    game->turn_over = true;
    return true;
  }
}
