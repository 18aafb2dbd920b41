/* The primitives that steer a thread: conditions, jumps, subroutines and waiting. */
#include "runtime/vm/state.h"

enum { LONGEST_CHAIN = 8, FIRST_OR = 20 };

bool flow_chain(script_thread *thread, int32_t value) {
  bool is_or = value > FIRST_OR;
  int32_t more = is_or ? value - FIRST_OR : value;
  if (more < 0 || more > LONGEST_CHAIN) return false;
  thread->flag = value > 0 && value < FIRST_OR;
  thread->chain_left = (uint8_t)(more + 1);
  thread->chain = more == 0 ? DODO_CHAIN_CLOSED : is_or ? DODO_CHAIN_OR : DODO_CHAIN_AND;
  if (more == LONGEST_CHAIN) thread->chain = DODO_CHAIN_STUCK;
  return true;
}

void flow_condition(script_thread *thread, bool result) {
  switch (thread->chain) {
  case DODO_CHAIN_CLOSED: thread->flag = result; return;
  case DODO_CHAIN_AND: thread->flag = thread->flag && result; break;
  case DODO_CHAIN_OR: thread->flag = thread->flag || result; break;
  default: return;
  }
  if (--thread->chain_left == 0) thread->chain = DODO_CHAIN_CLOSED;
}

bool flow_jump(dodo_game *game, const opcode_call *call, dodo_error *error) {
  return program_resolve(game, game->address, call->op, call->values[0].i, &call->thread->pc,
                         error);
}

bool flow_gosub(dodo_game *game, const opcode_call *call, bool jumps, dodo_error *error) {
  script_thread *thread = call->thread;
  uint32_t back = thread->pc;
  if (jumps && !flow_jump(game, call, error)) return false;
  if (thread->depth == STACK_SIZE)
    return FAULT(error, "stack-full",
                 "the return stack is full: subroutines nest at most %d deep, and the real game "
                 "corrupts its memory here",
                 STACK_SIZE);
  thread_slot_of(thread)->shortcuts.returns[thread->depth] = NULL;
  thread->stack[thread->depth++] = back;
  return true;
}

bool flow_return(script_thread *thread, dodo_error *error) {
  if (!thread->depth)
    return FAULT(error, "stack-empty",
                 "the return stack is empty: no GOSUB led here, and the real game crashes");
  thread->pc = thread->stack[--thread->depth];
  return true;
}

bool dodo_count_branches(dodo_game *game, const dodo_script *file, uint8_t *counts, size_t size,
                         dodo_error *error) {
  CHECK_GAME(game, error, true);
  if (game->busy)
    return FAIL(error, DODO_MISUSE, "counting cannot start or stop while the game is running");
  game->counted_script = file;
  game->branch_counts = counts;
  game->branch_count_size = size;
  game->cache.stale = true;
  return true;
}

uint8_t *branch_counts_at(const dodo_game *game, uint32_t address) {
  if (!game->branch_counts) return NULL;
  dodo_place place = program_place(game, address);
  bool counts = place.script == game->counted_script && place.offset + 1 < game->branch_count_size;
  return counts ? game->branch_counts + place.offset : NULL;
}

static bool counted_flag(const dodo_game *game, const script_thread *thread) {
  uint8_t *counts = branch_counts_at(game, game->address);
  if (counts) counts[thread->flag] += counts[thread->flag] < UINT8_MAX;
  return thread->flag;
}

bool flow_run(dodo_game *game, const opcode_call *call, dodo_error *error) {
  script_thread *thread = call->thread;
  switch (call->op->primitive) {
  case PRIM_ANDOR:
    return flow_chain(thread, call->values[0].i) ||
           FAULT(error, "bad-andor", "its operand is %d, but must be 0 to 8 (and) or 21 to 28 (or)",
                 (int)call->values[0].i);
  case PRIM_NOTHING: return true;
  case PRIM_JUMP: return flow_jump(game, call, error);
  case PRIM_JUMP_IF_FALSE: return counted_flag(game, thread) || flow_jump(game, call, error);
  case PRIM_JUMP_IF_TRUE: return !counted_flag(game, thread) || flow_jump(game, call, error);
  case PRIM_GOSUB: return flow_gosub(game, call, true, error);
  case PRIM_RETURN: return flow_return(thread, error);
  default: /* PRIM_WAIT */
    thread->wake = game->clock + (uint32_t)call->values[0].i;
    game->turn_over = true;
    return true;
  }
}
