/* The rule no-wait: a loop that freezes the game. Control is followed into subroutines too. */
#include "runtime/check/script_rules.h"

/* What can happen from the head of a loop until the thread next waits. */
typedef struct {
  path_walk walk; /* its subject is the loop's jump */
  bool body_only; /* whatever lies before the loop's head or after its jump counts as a way out */
  const dodo_instruction *seen[MAX_WALK];
  size_t count;
  bool comes_round;        /* control gets back to the loop's jump */
  bool unknown;            /* it cannot be followed, so nothing is reported */
  bool leaves;             /* it can wait, end or return */
  bool waits;              /* it can wait */
  bool reads_world;        /* a condition or a getter asks about the world */
  bool changes_world;      /* an opcode may change such an answer within the turn */
  bool changes_tested;     /* it sets a variable that it also tests */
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
    variable_note *variable = &it->walk.job->variables[each->variable];
    uint32_t now = it->walk.number;
    bool is_input = each->operand->is_read && !(op->primitive && each->operand->is_written);
    if (asks && is_input) variable->tested_in = now;
    if (only_reads && !condition && is_input) variable->asked_in = now;
    /* An answer that feeds its own getter, or an earlier one, may differ the next time round. */
    if ((each->operand->is_written || each->operand->type == DODO_OPERAND_REST) &&
        (!only_reads || variable->asked_in == now))
      variable->changed_in = now;
    it->changes_tested |= variable->tested_in == now && variable->changed_in == now;
  }
}

static int step_loop(path_walk *walk, const dodo_instruction *in, int state) {
  loop *it = (loop *)walk;
  const dodo_instruction *jump = walk->subject;
  bool is_outside = !walk->depth && (in < jump->target || in > jump);
  if (it->unknown || (it->body_only ? is_outside : it->leaves)) return PATH_ENDS;
  if (walk->jumps) return state;
  it->unknown = it->count == MAX_WALK && !may_walk(walk->job, jump, it->count);
  if (it->unknown) return PATH_ENDS;
  it->seen[it->count++] = in;
  dodo_flow flow = in->op->flow;
  bool stops = flow == DODO_FLOW_WAIT || flow == DODO_FLOW_END;
  bool returns = flow == DODO_FLOW_RETURN || flow == DODO_FLOW_MAY_RETURN;
  it->comes_round |= in == jump;
  it->leaves |= stops || (returns && !walk->depth);
  it->waits |= flow == DODO_FLOW_WAIT;
  it->unknown |= stops && walk->depth; /* the subroutine may or may not always stop */
  /* The death check passes CLEO threads by, so they never go the way that it would send them. */
  it->unknown |= it->body_only && in->script->layout.cleo && in->op->asks == DODO_ASKS_DEATH_CHECK;
  if (stops) return PATH_ENDS;
  note_effects(it, in);
  it->unknown |= (calls(in) || flow == DODO_FLOW_BRANCH || flow == DODO_FLOW_JUMP) &&
                 (!in->target || walk->depth == MAX_CALL_DEPTH);
  it->unknown |= !in->next && !(in->op->flags & OP_ENDS) && !(it->body_only && runs_off_end(in));
  return state;
}

/* Whether the walk has come back to the jump, and has seen all that can happen on the way. */
static bool comes_round(script_checker *job, const dodo_instruction *jump, bool body_only,
                        loop *it) {
  *it = (loop){{job, step_loop, jump}, body_only};
  walk_paths(&it->walk, jump->target);
  return it->comes_round && !it->unknown && job->walked <= MAX_WALK_TOTAL;
}

/* Nothing else in the game moves during a thread's turn. So a loop without a WAIT never ends if it
 * has no way out, and also if it changes nothing that its conditions ask about. */
void check_loop(script_checker *job, const dodo_instruction *jump) {
  if (note_of(job, jump)->is_in_reported_loop) return;
  loop it;
  if (comes_round(job, jump, false, &it) && !it.leaves) {
    script_report(job, jump->offset, true, "no-wait",
                  "the loop back to %s can neither wait nor end, so the game freezes; put a WAIT 0 "
                  "in it",
                  script_place(jump->target).text);
  } else {
    if (!comes_round(job, jump, true, &it) || !it.condition) return;
    /* If several conditions guard the way that avoids the WAIT, they may contradict each other, so
     * that the way is never taken. */
    if (it.waits && it.conditions > 1) return;
    if (it.changes_tested || (it.reads_world && it.changes_world)) return;
    script_report(job, jump->offset, true, "no-wait",
                  "the loop back to %s can go round without a WAIT, and until it waits the answer "
                  "of %s cannot change, so the game freezes; put a WAIT 0 in it",
                  script_place(jump->target).text, it.condition->name);
  }
  /* A loop may have several jumps back, and one finding will do for them all. */
  for (size_t i = 0; i < it.count; i++)
    if (!it.leaves || (it.seen[i] >= jump->target && it.seen[i] <= jump))
      note_of(job, it.seen[i])->is_in_reported_loop = true;
}
