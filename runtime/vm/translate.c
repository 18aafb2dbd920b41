/* Bytecode to a block of steps. Each rule below takes one or more instructions, or declines. */
#include "runtime/vm/state.h"

/* A block follows unconditional jumps while it is shorter than this, which unrolls small loops. */
enum { FOLLOW_LIMIT = 48, LONGEST_RULE = 10 };

typedef struct {
  dodo_game *game;
  draft_block *block;
  uint32_t address; /* of the next instruction to translate */
  bool thrifty;     /* the program is large, so blocks must not repeat each other's code */
  int total;        /* instructions so far */
  int unpaid;       /* of those, how many since the budget was last charged */
  int chain_left;   /* conditions until a chain that was not fused closes */
  bool ended;
} translator;

static bool fetch(const translator *t, uint32_t address, instruction *in) {
  dodo_error ignored;
  in->operands[0] = in->operands[1] = (operand){0}; /* one that it lacks reads as a literal 0 */
  return program_fetch(t->game, address, in, &ignored);
}

/* Where a variable lives; NULL for a literal. */
static void *place_of(const translator *t, const operand *it) {
  if (!is_variable(it)) return NULL;
  if (it->tag == TAG_LOCAL) return &t->game->locals[it->value.u];
  return globals_find(t->game, it->value.u);
}

/* Whether its globals exist, and are aligned, so that two are either the same or apart. */
static bool is_regular(const translator *t, const instruction *in) {
  for (const operand *it = in->operands; it < in->operands + in->count; it++)
    if (it->tag == TAG_GLOBAL && (it->value.u % sizeof(cell) || !place_of(t, it))) return false;
  return true;
}

static bool target_of(const translator *t, const instruction *in, uint32_t *target) {
  dodo_error ignored;
  return !is_variable(&in->operands[0]) &&
         program_resolve(t->game, t->address, in->op, in->operands[0].value.i, target, &ignored);
}

/* Adds a step that starts at the next instruction, and stands for `count` of them. */
static step *add(translator *t, int kind, int count, uint32_t next) {
  step *it = &t->block->steps[t->block->step_count++];
  *it = (step){.kind = (uint8_t)kind,
               .before = (uint8_t)t->unpaid,
               .after = (uint8_t)(t->unpaid + count),
               .address = t->address,
               .next = next};
  return it;
}

static void pass(translator *t, int count, uint32_t next) {
  t->total += count;
  t->unpaid += count;
  t->address = next;
}

static step *take(translator *t, int kind, int count, uint32_t next) {
  step *it = add(t, kind, count, next);
  pass(t, count, next);
  return it;
}

static void set_inputs(const translator *t, step *it, const operand *a, const operand *b) {
  it->a = place_of(t, a);
  it->b = place_of(t, b);
  it->literals[0] = a->value;
  it->literals[1] = b->value;
}

/* Compilers turn result = a OP b into a move and an operation, which become one step again. */
static bool translate_arithmetic(translator *t, const instruction *in) {
  primitive which = in->op->primitive;
  if (which == PRIM_NONE || which >= PRIM_GREATER_INT) return false;
  const operand *a = &in->operands[!kind_is_read(in->op->kinds[0])], *b = &in->operands[1];
  void *result = place_of(t, &in->operands[kind_is_written(in->op->kinds[0]) ? 0 : in->count - 1]);
  uint32_t next = t->address + in->size;
  instruction second;
  bool fused = which == PRIM_MOVE && fetch(t, next, &second) && is_binary(second.op->primitive) &&
               second.count == 2 && is_regular(t, &second) &&
               place_of(t, &second.operands[0]) == result;
  if (fused) {
    which = second.op->primitive;
    b = place_of(t, &second.operands[1]) == result ? a : &second.operands[1];
    next += second.size;
  }
  step *it = take(t, (int)which, 1 + fused, next);
  set_inputs(t, it, a, b);
  it->result = result;
  int32_t divisor = which == PRIM_DIV_INT && !is_variable(b) ? b->value.i : 0;
  if (divisor > 0 && !(divisor & (divisor - 1))) {
    it->kind = STEP_SHIFT;
    it->literals[1].i = divisor - 1;
    while (divisor >>= 1) it->shift++;
  }
  return true;
}

/* Whether it is an ordinary ANDOR. If so, `after` shows what it makes of a thread. */
static bool opens_chain(const instruction *in, script_thread *after) {
  return in->op->primitive == PRIM_ANDOR && !is_variable(&in->operands[0]) &&
         flow_chain(after, in->operands[0].value.i) && after->chain != DODO_CHAIN_STUCK;
}

/* An optional ANDOR, its comparisons and any conditional jump become one branch a comparison. They
 * have no effects, so nobody can tell that those after the deciding one were passed over. */
static bool translate_test(translator *t, const instruction *in) {
  if (t->chain_left) return false;
  script_thread after;
  bool opened = opens_chain(in, &after);
  int count = opened ? after.chain_left : 1;
  instruction tests[LONGEST_RULE], jump;
  uint32_t at = t->address + (opened ? in->size : 0);
  for (int i = 0; i < count; at += tests[i++].size)
    if (!fetch(t, at, &tests[i]) || !is_comparison(tests[i].op->primitive) ||
        !is_regular(t, &tests[i]))
      return false;
  primitive then = !t->game->branch_counts && fetch(t, at, &jump) ? jump.op->primitive : PRIM_NONE;
  bool jumps_on = then == PRIM_JUMP_IF_TRUE, jumps = jumps_on || then == PRIM_JUMP_IF_FALSE;
  uint32_t next = at + (jumps ? jump.size : 0), target = next;
  if (jumps && !target_of(t, &jump, &target)) return false;
  for (int i = 0; i < count; i++) {
    bool decisive = i == count - 1 ? jumps_on : after.chain == DODO_CHAIN_OR;
    int kind = (int)tests[i].op->primitive + (decisive == tests[i].negated ? BRANCH_UNLESS : 0);
    step *it = add(t, kind, opened + count + jumps, next);
    set_inputs(t, it, &tests[i].operands[0], &tests[i].operands[1]);
    it->flag = decisive;
    it->target = decisive == jumps_on ? target : next;
  }
  pass(t, opened + count + jumps, next);
  return true;
}

static bool translate_flow(translator *t, const instruction *in) {
  primitive which = in->op->primitive;
  uint32_t next = t->address + in->size, target = 0;
  bool jumps = which >= PRIM_JUMP && which <= PRIM_GOSUB;
  if (which < PRIM_NOTHING || t->chain_left || (jumps && !target_of(t, in, &target))) return false;
  if (which == PRIM_NOTHING || (which == PRIM_JUMP && t->total < FOLLOW_LIMIT && !t->thrifty)) {
    pass(t, 1, jumps ? target : next);
    return true;
  }
  step *it = take(t, (int)which, 1, next);
  it->target = target;
  if (which == PRIM_JUMP_IF_FALSE || which == PRIM_JUMP_IF_TRUE) {
    it->counts = branch_counts_at(t->game, it->address);
    it->flag = which == PRIM_JUMP_IF_TRUE;
    it->kind = it->counts ? STEP_COUNTED : PRIM_JUMP_IF_TRUE;
  }
  if (which == PRIM_WAIT) set_inputs(t, it, &in->operands[0], &in->operands[0]);
  if (which == PRIM_WAIT || which == PRIM_GOSUB) t->unpaid = 0; /* the thread comes back here */
  t->ended = which == PRIM_JUMP || which == PRIM_RETURN;
  return true;
}

static bool translate_chain(translator *t, const instruction *in) {
  script_thread after;
  if (!opens_chain(in, &after)) return false;
  step *it = take(t, PRIM_ANDOR, 1, t->address + in->size);
  it->flag = after.flag;
  it->literals[0].i = after.chain;
  it->literals[1].i = after.chain_left;
  t->chain_left = after.chain == DODO_CHAIN_CLOSED ? 0 : after.chain_left;
  return true;
}

/* Whatever else goes on to the next instruction can be run in place. */
static bool translate_call(translator *t, const instruction *in) {
  if (in->op->primitive >= PRIM_ANDOR) return false;
  if (t->chain_left && (in->op->flags & OP_CONDITION)) t->chain_left--;
  if (!is_comparison(in->op->primitive) || !is_regular(t, in)) {
    instruction *kept = &t->block->calls[t->block->call_count++];
    *kept = *in;
    take(t, STEP_CALL, 1, t->address + in->size)->call = kept;
    return true;
  }
  step *it = take(t, STEP_CONDITION, 1, t->address + in->size);
  set_inputs(t, it, &in->operands[0], &in->operands[1]);
  it->comparison = in->op->primitive;
  it->flag = in->negated;
  return true;
}

static bool translate_next(translator *t) {
  instruction in;
  if (!fetch(t, t->address, &in)) return false;
  bool quick = is_regular(t, &in) &&
               (translate_arithmetic(t, &in) || translate_test(t, &in) || translate_flow(t, &in));
  return quick || translate_chain(t, &in) || translate_call(t, &in);
}

/* Whether one of the block's own branches leads here, so that another block will start here. */
static bool rejoins(const translator *t) {
  for (int i = 0; i < t->block->step_count; i++)
    if (t->block->steps[i].target == t->address) return true;
  return false;
}

void translate(dodo_game *game, uint32_t address, draft_block *out) {
  translator t = {game, out, address, game->cache.bytes > CACHE_THRIFT};
  out->step_count = out->call_count = 0;
  while (!t.ended) {
    bool full = t.total + LONGEST_RULE > BLOCK_LIMIT || (t.thrifty && rejoins(&t));
    if (!full && translate_next(&t)) continue;
    add(&t, full && !t.chain_left ? PRIM_JUMP : STEP_LEAVE, 0, t.address)->target = t.address;
    return;
  }
}
