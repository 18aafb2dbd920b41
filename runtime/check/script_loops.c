/* The rule no-wait: a loop that freezes the game. Control is followed into subroutines too. */
#include "runtime/check/script_rules.h"

#include <string.h>

enum { MAX_VARIABLES = 32, DEATH_CHECK_RAN = 0x0112, PICKUP_COLLECTED = 0x0214 };

typedef struct {
  uint32_t keys[MAX_VARIABLES];
  size_t count; /* past MAX_VARIABLES, it stands for all of them */
} variable_set;

static uint32_t key_of(const operand *it) {
  return it->value.u << 8 | it->tag;
}

static void set_add(variable_set *set, const operand *it) {
  if (set->count < MAX_VARIABLES) set->keys[set->count] = key_of(it);
  set->count++;
}

static bool sets_overlap(const variable_set *a, const variable_set *b) {
  if (a->count > MAX_VARIABLES || b->count > MAX_VARIABLES) return true;
  for (size_t i = 0; i < a->count; i++)
    for (size_t j = 0; j < b->count; j++)
      if (a->keys[i] == b->keys[j]) return true;
  return false;
}

/* What can happen from the head of a loop until the thread next waits. */
typedef struct {
  struct {
    uint32_t at;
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

/* Such an opcode gives the same answer to the same question all through a turn. */
static bool is_getter(const opcode *op) {
  return (!strncmp(op->name, "GET_", 4) || !strncmp(op->name, "FIND_", 5)) &&
         !strstr(op->name, "RANDOM");
}

/* These only show something, or act once the turn is over, so no condition in the loop can tell. */
static bool acts_later(const opcode *op) {
  static const char *const parts[] = {"PRINT",         "_BLIP",         "ONSCREEN_COUNTER",
                                      "REQUEST_",      "LOAD_SPECIAL_", "LOAD_MISSION_AUDIO",
                                      "SET_CHAR_OBJ_", "CAR_GOTO_"};
  for (size_t i = 0; i < COUNT(parts); i++)
    if (strstr(op->name, parts[i])) return true;
  return false;
}

static void note_effects(loop *it, const instruction *in) {
  const opcode *op = in->op;
  bool condition = op->flags & OP_CONDITION, only_reads = condition || is_getter(op);
  if (condition && !it->conditions++) it->condition = op;
  it->changes_world |= op->id == PICKUP_COLLECTED; /* asking it uses up its answer */
  bool uses_world =
      op->opcode_class != DODO_CLASS_LANGUAGE && op->opcode_class != DODO_CLASS_SCENERY;
  if (uses_world && only_reads) it->reads_world = true;
  if (uses_world && !only_reads && !acts_later(op)) it->changes_world = true;
  /* CLEO's opcodes reach files, memory and the keyboard, which do not wait for the frame to end. */
  if ((op->flags & OP_CLEO) && (only_reads || uses_world))
    it->reads_world = it->changes_world = true;
  for (const operand *each = in->operands; each < in->operands + in->count; each++) {
    if (!is_variable(each)) continue;
    if (only_reads && kind_is_read(each->kind)) set_add(&it->tested, each);
    if (is_getter(op) && kind_is_read(each->kind)) set_add(&it->asked, each);
    /* An answer that feeds its own getter, or an earlier one, may differ the next time round. */
    if ((kind_is_written(each->kind) || each->kind == KIND_REST) &&
        (!only_reads || sets_overlap(&it->asked, &(variable_set){{key_of(each)}, 1})))
      set_add(&it->changed, each);
  }
}

static void visit(script_checker *job, loop *it, uint32_t at, bool called) {
  if (at == NOWHERE) {
    it->unknown = true;
  } else if (job->visits[at] != job->visit) {
    job->visits[at] = job->visit;
    it->seen[it->count].at = at;
    it->seen[it->count++].called = called;
  }
}

/* With `body_only`, whatever lies before the loop's head or after its jump counts as a way out. */
static void walk_loop(script_checker *job, const flow_step *jump, bool body_only, loop *it) {
  memset(&it->count, 0, sizeof *it - offsetof(loop, count));
  job->visit++;
  visit(job, it, jump->target, false);
  for (size_t i = 0; i < it->count && !it->unknown && (body_only || !it->leaves); i++) {
    flow_step step;
    uint32_t at = it->seen[i].at;
    bool called = it->seen[i].called;
    if (body_only && !called && (at < jump->target || at > jump->at)) continue;
    if (!may_walk(job, it->count) || !flow_read(&job->map, at, &step)) {
      it->unknown = true;
      break;
    }
    bool stops = step.kind == FLOW_WAIT || step.kind == FLOW_END;
    bool returns = step.kind == FLOW_RETURN || step.kind == FLOW_MAY_RETURN;
    bool calls = step.kind == FLOW_GOSUB || step.kind == FLOW_CALL;
    it->comes_round |= at == jump->at;
    it->leaves |= stops || (returns && !called);
    it->unknown |= stops && called; /* the subroutine may or may not always stop */
    /* The death check passes CLEO threads by, so they never go the way that it would send them. */
    it->unknown |= body_only && job->map.file.cleo && step.in.op->id == DEATH_CHECK_RAN;
    it->waits |= step.kind == FLOW_WAIT;
    if (stops) continue;
    note_effects(it, &step.in);
    if (calls || step.kind == FLOW_BRANCH || step.kind == FLOW_JUMP)
      visit(job, it, step.target, called || calls);
    if (step.kind < FLOW_JUMP && (step.next != NOWHERE || !body_only))
      visit(job, it, step.next, called);
  }
}

/* Nothing else in the game moves during a thread's turn. So a loop without a WAIT never ends if it
 * has no way out, and also if it changes nothing that its conditions ask about. */
void check_loop(script_checker *job, const flow_step *jump) {
  if (job->map.marks[jump->at] & MARK_REPORTED) return;
  loop it;
  walk_loop(job, jump, false, &it);
  if (it.comes_round && !it.unknown && !it.leaves) {
    script_report(job, jump->at, true, "no-wait",
                  "the loop back to %s can neither wait nor end, so the game freezes; put a WAIT 0 "
                  "in it",
                  script_place(job, jump->target).text);
  } else {
    walk_loop(job, jump, true, &it);
    /* If several conditions guard the way that avoids the WAIT, they may contradict each other, so
     * that the way is never taken. */
    if (it.waits && it.conditions > 1) return;
    if (!it.comes_round || it.unknown || !it.condition || (it.reads_world && it.changes_world) ||
        sets_overlap(&it.tested, &it.changed))
      return;
    script_report(job, jump->at, true, "no-wait",
                  "the loop back to %s can go round without a WAIT, and until it waits the answer "
                  "of %s cannot change, so the game freezes; put a WAIT 0 in it",
                  script_place(job, jump->target).text, it.condition->name);
  }
  /* A loop may have several jumps back, and one finding will do for them all. */
  for (size_t i = 0; i < it.count; i++) {
    uint32_t at = it.seen[i].at;
    if (!it.leaves || (at >= jump->target && at <= jump->at)) job->map.marks[at] |= MARK_REPORTED;
  }
}
