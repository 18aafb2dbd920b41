/* The rule no-wait: a loop that freezes the game. Control is followed into subroutines too. */
#include "runtime/check/script_rules.h"

#include <string.h>

enum { MAX_VARIABLES = 32 };

typedef struct {
  int16_t variables[MAX_VARIABLES];
  size_t count; /* past MAX_VARIABLES, it stands for all of them */
} variable_set;

static void set_add(variable_set *set, int16_t variable) {
  if (set->count < MAX_VARIABLES) set->variables[set->count] = variable;
  set->count++;
}

static bool sets_overlap(const variable_set *a, const variable_set *b) {
  if (a->count > MAX_VARIABLES || b->count > MAX_VARIABLES) return true;
  for (size_t i = 0; i < a->count; i++)
    for (size_t j = 0; j < b->count; j++)
      if (a->variables[i] == b->variables[j]) return true;
  return false;
}

/* What can happen from the head of a loop until the thread next waits. */
typedef struct {
  struct {
    const dodo_instruction *in;
    bool called; /* it is in a subroutine that the loop calls */
  } seen[MAX_WALK + 2];
  size_t count;
  bool comes_round;   /* control gets back to the loop's jump */
  bool unknown;       /* it cannot be followed, so nothing is reported */
  bool leaves;        /* it can wait, end or return */
  bool waits;         /* it can wait */
  bool reads_world;   /* a condition or a getter asks about the world */
  bool changes_world; /* an opcode may change such an answer within the turn */
  variable_set tested, changed;
  variable_set asked;      /* what the getters so far take as input */
  const opcode *condition; /* the first */
  int conditions;
} loop;

/* Whether it is arithmetic on the answer that a getter has just given, as in `spent = now - start`.
 * Its result is then as steady as that answer. */
static bool works_on_answer(const dodo_instruction *in) {
  enum { LONGEST_SUM = 8 };
  for (int i = 0; i < LONGEST_SUM && !in->is_target; i++, in--) {
    if (!is_unary(in->op->primitive) && !is_binary(in->op->primitive)) break;
    int input = in->arguments[!in->arguments->operand->is_read].variable;
    bool is_fed = false;
    EACH_ARGUMENT(it, in - 1) is_fed |= it->operand->is_written && it->variable == input;
    if (!is_fed) break;
    if (in[-1].op->flags & OP_READS) return true;
  }
  return false;
}

/* An opcode that only reads gives the same answer to the same question all through a turn. */
static void note_effects(loop *it, const dodo_instruction *in) {
  const opcode *op = in->op;
  bool condition = op->flags & OP_CONDITION,
       only_reads = op->flags & OP_READS || works_on_answer(in);
  bool asks = condition || only_reads;
  if (condition && !it->conditions++) it->condition = op;
  bool uses_world =
      op->opcode_class != DODO_CLASS_LANGUAGE && op->opcode_class != DODO_CLASS_SCENERY;
  if (uses_world && asks) it->reads_world = true;
  if (uses_world && !(op->flags & (OP_READS | OP_LATER))) it->changes_world = true;
  /* CLEO's opcodes reach files, memory and the keyboard, which do not wait for the frame to end. */
  if ((op->flags & OP_CLEO) && (asks || uses_world)) it->reads_world = it->changes_world = true;
  EACH_ARGUMENT(each, in) {
    if (each->variable < 0) continue;
    bool is_input = each->operand->is_read && !(op->primitive && each->operand->is_written);
    if (asks && is_input) set_add(&it->tested, each->variable);
    if (only_reads && !condition && is_input) set_add(&it->asked, each->variable);
    /* An answer that feeds its own getter, or an earlier one, may differ the next time round. */
    if ((each->operand->is_written || each->operand->type == DODO_OPERAND_REST) &&
        (!only_reads || sets_overlap(&it->asked, &(variable_set){{each->variable}, 1})))
      set_add(&it->changed, each->variable);
  }
}

static void visit(script_checker *job, loop *it, const dodo_instruction *in, bool called) {
  if (!in) {
    it->unknown = true;
  } else if (note_of(job, in)->visit != job->visit) {
    note_of(job, in)->visit = job->visit;
    it->seen[it->count].in = in;
    it->seen[it->count++].called = called;
  }
}

/* With `body_only`, whatever lies before the loop's head or after its jump counts as a way out. */
static void walk_loop(script_checker *job, const dodo_instruction *jump, bool body_only, loop *it) {
  memset(&it->count, 0, sizeof *it - offsetof(loop, count));
  job->visit++;
  visit(job, it, jump->target, false);
  for (size_t i = 0; i < it->count && !it->unknown && (body_only || !it->leaves); i++) {
    const dodo_instruction *in = it->seen[i].in;
    bool called = it->seen[i].called;
    if (body_only && !called && (in < jump->target || in > jump)) continue;
    if (!may_walk(job, jump, it->count)) {
      it->unknown = true;
      break;
    }
    dodo_flow flow = in->op->flow;
    bool stops = flow == DODO_FLOW_WAIT || flow == DODO_FLOW_END;
    bool returns = flow == DODO_FLOW_RETURN || flow == DODO_FLOW_MAY_RETURN;
    it->comes_round |= in == jump;
    it->leaves |= stops || (returns && !called);
    it->unknown |= stops && called; /* the subroutine may or may not always stop */
    /* The death check passes CLEO threads by, so they never go the way that it would send them. */
    it->unknown |= body_only && job->source->layout.cleo && in->op->asks == DODO_ASKS_DEATH_CHECK;
    it->waits |= flow == DODO_FLOW_WAIT;
    if (stops) continue;
    note_effects(it, in);
    if (calls(in) || flow == DODO_FLOW_BRANCH || flow == DODO_FLOW_JUMP)
      visit(job, it, in->target, called || calls(in));
    bool ends_part = in->offset + in->size == script_part(&job->source->layout, in->mission).end;
    if (!(in->op->flags & OP_ENDS) && !(ends_part && body_only)) visit(job, it, in->next, called);
  }
}

/* Nothing else in the game moves during a thread's turn. So a loop without a WAIT never ends if it
 * has no way out, and also if it changes nothing that its conditions ask about. */
void check_loop(script_checker *job, const dodo_instruction *jump) {
  if (note_of(job, jump)->is_in_reported_loop) return;
  loop it;
  walk_loop(job, jump, false, &it);
  if (it.comes_round && !it.unknown && !it.leaves) {
    script_report(job, jump->offset, true, "no-wait",
                  "the loop back to %s can neither wait nor end, so the game freezes; put a WAIT 0 "
                  "in it",
                  script_place(jump->target).text);
  } else {
    walk_loop(job, jump, true, &it);
    /* If several conditions guard the way that avoids the WAIT, they may contradict each other, so
     * that the way is never taken. */
    if (it.waits && it.conditions > 1) return;
    if (!it.comes_round || it.unknown || !it.condition || (it.reads_world && it.changes_world) ||
        sets_overlap(&it.tested, &it.changed))
      return;
    script_report(job, jump->offset, true, "no-wait",
                  "the loop back to %s can go round without a WAIT, and until it waits the answer "
                  "of %s cannot change, so the game freezes; put a WAIT 0 in it",
                  script_place(jump->target).text, it.condition->name);
  }
  /* A loop may have several jumps back, and one finding will do for them all. */
  for (size_t i = 0; i < it.count; i++) {
    const dodo_instruction *in = it.seen[i].in;
    if (!it.leaves || (in >= jump->target && in <= jump))
      note_of(job, in)->is_in_reported_loop = true;
  }
}
