/* The fast interpreter: see step.h. */
#include "runtime/vm/state.h"

/* With computed goto every step has its own indirect jump, which processors predict much better
 * than the one jump of a switch. The empty asm differs at each use, which stops the compiler
 * from merging those jumps again. Define DODO_PORTABLE to use the switch anyway. */
#if defined(__GNUC__) && !defined(DODO_PORTABLE)
#pragma GCC diagnostic ignored "-Wpedantic"
#define THREADED
#define STEP(label, kind) \
  label:
#define DISPATCH \
  do { \
    const void *label = at->label; \
    __asm__ volatile("" : "+r"(label) : "i"(__COUNTER__)); \
    goto *label; \
  } while (0)
#else
#define STEP(label, kind) case kind:
#define DISPATCH goto dispatch
#endif

/* `spare` is the budget less BLOCK_LIMIT, so while it is not negative a whole block is paid for. */
#define BRANCH \
  do { \
    spare -= at->after; \
    if (spare < 0 || !at->to) goto branch_slowly; \
    at = at->to; \
    DISPATCH; \
  } while (0)

#define NEXT \
  do { \
    at++; \
    DISPATCH; \
  } while (0)

#define COMPUTE(name, member, value) \
  STEP(do_##name, PRIM_##name) { \
    cell a = cell_load(at->a), b = cell_load(at->b); \
    (void)a, (void)b; \
    cell_store(at->result, (cell){.member = (value)}); \
    NEXT; \
  }

#define TEST(label, kind, condition) \
  STEP(label, kind) { \
    cell a = cell_load(at->a), b = cell_load(at->b); \
    flag = at->flag; \
    if (condition) BRANCH; \
    flag = !flag; \
    NEXT; \
  }

#define COMPARE(name, condition) \
  TEST(if_##name, PRIM_##name, condition) \
  TEST(unless_##name, PRIM_##name + BRANCH_UNLESS, !(condition))

#define COMPUTE_LABEL(name, ...) [PRIM_##name] = &&do_##name,
#define COMPARE_LABELS(name, ...) \
  [PRIM_##name] = &&if_##name, [PRIM_##name + BRANCH_UNLESS] = &&unless_##name,

/* After this many events in one turn, the rest of it is tried before more are told. */
enum { LONG_TURN = 10000 };

static bool may_run(const dodo_game *game) {
  return !(game->heard & (DODO_HEAR(DODO_EVENT_OPCODE) | DODO_HEAR(DODO_EVENT_BEFORE))) &&
         !game->cache.stale && game->told < LONG_TURN;
}

static bool run_turn(dodo_game *game, script_thread *thread, int64_t budget, dodo_error *error);

/* Listeners would take many seconds, and print gigabytes, to hear a loop use up its budget. So the
 * rest of the turn is run unheard. If it does use up the budget, that is the result. If it ends in
 * any other way, or needs the host or another thread, it is undone, and then runs and is heard. */
static bool look_ahead(dodo_game *game, script_thread *thread, int64_t budget, dodo_error *error) {
  memcpy(thread->locals, game->locals, sizeof game->locals);
  dodo_snapshot *saved = snapshot_take(game, error);
  if (!saved) return false;
  uint32_t heard = game->heard;
  bool threads_over = game->threads_over;
  game->told = INT64_MIN;
  game->heard = 0; /* but for the events whose listeners could end the loop: those end the trial */
  for (const listener *it = game->listeners; it < game->listeners + MAX_LISTENERS; it++)
    if (it->hears & DODO_HEAR_ENDLESS) game->heard |= it->hears;
  game->looking_ahead = true;
  bool ok = run_turn(game, thread, budget, error) ||
            (error->status != DODO_NO_MEMORY && strcmp(error->rule, "no-wait") != 0);
  game->looking_ahead = game->turn_over = false;
  game->threads_over = threads_over;
  game->heard = heard;
  if (ok) snapshot_rewind(game, saved);
  memcpy(game->locals, thread->locals, sizeof game->locals);
  dodo_free_snapshot(saved);
  return ok;
}

/* Runs steps wherever it can, and the plain interpreter between them, until the turn is over. */
static bool run_turn(dodo_game *game, script_thread *thread, int64_t budget, dodo_error *error) {
  // clang-format off
#ifdef THREADED
  static const void *const labels[STEP_KINDS] = {
      RANDOM(COMPUTE_LABEL) UNARY(COMPUTE_LABEL) BINARY(COMPUTE_LABEL) COMPARISONS(COMPARE_LABELS)
      [PRIM_DIV_INT] = &&divide, [PRIM_MOD_INT] = &&modulo, [STEP_SHIFT] = &&shift,
      [PRIM_ANDOR] = &&chain, [PRIM_JUMP] = &&jump, [PRIM_JUMP_IF_TRUE] = &&if_flag,
      [PRIM_GOSUB] = &&gosub, [PRIM_RETURN] = &&go_back, [PRIM_WAIT] = &&wait,
      [STEP_CONDITION] = &&condition, [STEP_COUNTED] = &&counted, [STEP_CALL] = &&call,
      [STEP_LEAVE] = &&leave};
#else
  const void *const *labels = NULL;
#endif
  thread_shortcuts *known = &thread_slot_of(thread)->shortcuts;
  int64_t spare = budget - BLOCK_LIMIT;
  bool ok;
  memcpy(game->locals, thread->locals, sizeof game->locals);
  game->turn_over = false;

resume:
  if (game->cache.stale) cache_clear(game);
  if (thread->chain != DODO_CHAIN_CLOSED || !may_run(game)) goto plain;
  bool flag = thread->flag;
  step *at = known->wait_address == thread->pc ? known->after_wait : NULL;

enter: /* at thread->pc, whose step is `at` if that is known */
  thread->flag = flag;
  if (spare < 0 || game->cache.stale) goto plain;
  if (!at) at = cache_block(game, thread->pc, labels);
  if (!at) {
    ok = FAIL_MEMORY(error);
    goto ran_plainly;
  }
#ifdef THREADED
  DISPATCH;
#else
dispatch:
  switch (at->kind)
#endif
  {
    RANDOM(COMPUTE)
    UNARY(COMPUTE)
    BINARY(COMPUTE)
    COMPARISONS(COMPARE)
    STEP(modulo, PRIM_MOD_INT)
    STEP(divide, PRIM_DIV_INT) {
      cell a = cell_load(at->a), b = cell_load(at->b);
      if (!can_divide(a, b)) goto hand_over;
      cell_store(at->result, (cell){at->kind == PRIM_DIV_INT ? a.i / b.i : a.i % b.i});
      NEXT;
    }
    STEP(shift, STEP_SHIFT) {
      int32_t a = cell_load(at->a).i;
      cell_store(at->result, (cell){.i = (a + (a < 0 ? at->literals[1].i : 0)) >> at->shift});
      NEXT;
    }
    STEP(chain, PRIM_ANDOR) { /* the literals are the chain's mode and length */
      thread->chain = (uint8_t)at->literals[0].i;
      thread->chain_left = (uint8_t)at->literals[1].i;
      flag = at->flag;
      NEXT;
    }
    STEP(condition, STEP_CONDITION) { /* the step's flag is the condition's NOT */
      cell a = cell_load(at->a), b = cell_load(at->b);
      thread->flag = flag;
      flow_condition(thread, primitive_compare((primitive)at->comparison, a, b) != at->flag);
      flag = thread->flag;
      NEXT;
    }
    STEP(jump, PRIM_JUMP) {
      BRANCH;
    }
    STEP(if_flag, PRIM_JUMP_IF_TRUE) {
      if (flag == at->flag) BRANCH;
      NEXT;
    }
    STEP(counted, STEP_COUNTED) {
      at->counts[flag] += at->counts[flag] < UINT8_MAX;
      if (flag == at->flag) BRANCH;
      NEXT;
    }
    STEP(gosub, PRIM_GOSUB) {
      if (thread->depth == STACK_SIZE) goto hand_over;
      int depth = thread->depth++;
      thread->stack[depth] = at->next;
      known->returns[depth] = at + 1;
      BRANCH;
    }
    STEP(go_back, PRIM_RETURN) {
      if (!thread->depth) goto hand_over;
      int depth = --thread->depth;
      spare -= at->after;
      at = known->returns[depth];
      if (at && spare >= 0) DISPATCH;
      thread->pc = thread->stack[depth];
      goto enter;
    }
    STEP(wait, PRIM_WAIT) {
      thread->wake = game->clock + cell_load(at->a).u;
      thread->pc = known->wait_address = at->next;
      known->after_wait = at + 1;
      thread->flag = flag;
      memcpy(thread->locals, game->locals, sizeof game->locals);
      return true;
    }
    STEP(call, STEP_CALL) {
      thread->flag = flag;
      ok = interpret_one(game, at->call, at->address, error);
      flag = thread->flag;
      if (ok && !game->turn_over && thread->pc == at->next && may_run(game)) NEXT;
      spare -= at->after;
      goto ran_plainly;
    }
    STEP(leave, STEP_LEAVE) {
      goto hand_over;
    }
  }
  // clang-format on

branch_slowly:
  if (!at->to) at->to = cache_block(game, at->target, labels);
  thread->pc = at->target;
  at = at->to;
  goto enter;

hand_over:
  spare -= at->before;
  thread->pc = at->address;
  thread->flag = flag;
plain:
  budget = BLOCK_LIMIT + spare--;
  ok = (game->told < LONG_TURN || look_ahead(game, thread, budget, error)) &&
       interpret_next(game, budget, error);
ran_plainly:
  if (ok && !game->turn_over) goto resume;
  if (!ok && !game->looking_ahead) blame_stray_jump(game, thread, error);
  memcpy(thread->locals, game->locals, sizeof game->locals);
  return ok;
}

bool bytecode_turn(dodo_game *game, script_thread *thread, dodo_error *error) {
  if (thread->mission && !mission_interrupt(game, thread, error)) return false;
  if (thread->wake > game->clock || thread->ended) return true;
  game->told = 0;
  return run_turn(game, thread, game->options.max_instructions, error);
}
