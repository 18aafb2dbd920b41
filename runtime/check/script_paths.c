/* The rules that follow control for a while, into subroutines too: no-wait and condition-count. */
#include "runtime/check/script_rules.h"

#include <stdio.h>
#include <string.h>

static bool may_walk(script_checker *job, size_t so_far) {
  return so_far < MAX_WALK && job->walked++ < MAX_WALKING;
}

/* ---- Loops ---- */

enum { MAX_VARIABLES = 32, DEATH_CHECK_RAN = 0x0112, PICKUP_COLLECTED = 0x0214 };

typedef struct {
  uint32_t keys[MAX_VARIABLES];
  size_t count; /* past MAX_VARIABLES, it stands for all of them */
} variable_set;

static void set_add(variable_set *set, const operand *it) {
  if (set->count < MAX_VARIABLES) set->keys[set->count] = it->value.u << 8 | it->tag;
  set->count++;
}

static bool sets_meet(const variable_set *a, const variable_set *b) {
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
    bool called;
  } seen[MAX_WALK + 2];
  size_t count;
  bool closes, unknown; /* it comes round; or it cannot be followed */
  bool leaves;          /* it can wait, end or return */
  bool asks, acts;      /* a condition is about the world; an opcode changes the world */
  variable_set tested, changed;
  const opcode *condition; /* the first */
  int conditions;
  bool waits; /* on some way round */
} loop;

/* Such an opcode gives the same answer all through a turn. */
static bool only_looks(const opcode *op) {
  return (!strncmp(op->name, "GET_", 4) || !strncmp(op->name, "FIND_", 5)) &&
         !strstr(op->name, "RANDOM");
}

/* What these do is only seen, or starts once the turn is over, so no condition can tell. */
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
  bool condition = op->flags & OP_CONDITION, looks = condition || only_looks(op);
  if (condition && !it->conditions++) it->condition = op;
  it->acts |= op->id == PICKUP_COLLECTED; /* which is true only once */
  bool worldly = op->opcode_class != DODO_CLASS_LANGUAGE && op->opcode_class != DODO_CLASS_SCENERY;
  if (worldly && (looks || !acts_later(op))) *(looks ? &it->asks : &it->acts) = true;
  /* CLEO's reach files, memory and the keyboard, which do not wait for the frame to end. */
  if ((op->flags & OP_CLEO) && (looks || worldly)) it->asks = it->acts = true;
  for (const operand *each = in->operands; each < in->operands + in->count; each++) {
    if (!is_variable(each)) continue;
    if (looks && kind_is_read(each->kind)) set_add(&it->tested, each);
    if (!looks && (kind_is_written(each->kind) || each->kind == KIND_REST))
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
    it->closes |= at == jump->at;
    it->leaves |= stops || (returns && !called);
    it->unknown |= stops && called; /* nothing says whether the subroutine always does */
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
  if (it.closes && !it.unknown && !it.leaves) {
    script_report(job, jump->at, true, "no-wait",
                  "the loop back to %s can neither wait nor end, so the game freezes; put a WAIT 0 "
                  "in it",
                  script_place(job, jump->target).text);
  } else {
    walk_loop(job, jump, true, &it);
    /* A way round the WAIT that takes several conditions may need answers that cannot go together.
     */
    if (it.waits && it.conditions > 1) return;
    if (!it.closes || it.unknown || !it.condition || (it.asks && it.acts) ||
        sets_meet(&it.tested, &it.changed))
      return;
    script_report(job, jump->at, true, "no-wait",
                  "the loop back to %s can go round without a WAIT, and until it waits the answer "
                  "of %s cannot change, so the game freezes; put a WAIT 0 in it",
                  script_place(job, jump->target).text, it.condition->name);
  }
  for (size_t i = 0; i < it.count; i++) {
    uint32_t at = it.seen[i].at;
    if (!it.leaves || (at >= jump->target && at <= jump->at)) job->map.marks[at] |= MARK_REPORTED;
  }
}

/* ---- Chains of conditions ---- */

enum { ANDOR = 0x00D6, OR_BASE = 20, MAX_CONDITIONS = 8, MAX_DEPTH = 16 };

static void report_count(script_checker *job, uint32_t at, int code, int count) {
  int wanted = code % OR_BASE + 1;
  short_text mend = {"take it out"};
  if (count > MAX_CONDITIONS)
    mend = (short_text){"split them, since a chain holds at most 8"};
  else if (count)
    snprintf(mend.text, sizeof mend.text, "write ANDOR %d",
             count - 1 + (code > OR_BASE && count > 1 ? OR_BASE : 0));
  if (count > 1 && count <= MAX_CONDITIONS && !code)
    snprintf(mend.text, sizeof mend.text, "write ANDOR %d for all of them, or %d for any",
             count - 1, count - 1 + OR_BASE);
  script_report(job, at, false, "condition-count",
                "ANDOR %d announces %d condition%s, but %d follow%s, so %s; %s", code, wanted,
                wanted == 1 ? "" : "s", count, count == 1 ? "s" : "",
                count > wanted ? "the game heeds only the last"
                : code ? "the chain stays open, and takes in the next condition that has no "
                         "ANDOR of its own"
                       : "the flag is always false",
                mend.text);
}

/* Counts the conditions up to the first instruction that uses the flag or starts another chain. */
void check_chain(script_checker *job, const flow_step *andor) {
  if (is_variable(andor->in.operands)) return;
  int code = andor->in.operands[0].value.i, count = 0, depth = 0;
  if (code < 0 || code == OR_BASE || code >= OR_BASE + MAX_CONDITIONS ||
      (code >= MAX_CONDITIONS && code < OR_BASE)) {
    script_report(job, andor->at, false, "condition-count",
                  "ANDOR %d announces no chain that the game knows, so it would not heed the "
                  "conditions; write 0, 1 to 7 for AND, or 21 to 27 for OR",
                  code);
    return;
  }
  uint32_t returns[MAX_DEPTH], at = andor->next;
  flow_step step;
  for (size_t walked = 0;; walked++) {
    if (at == NOWHERE || !may_walk(job, walked) || !flow_read(&job->map, at, &step)) return;
    unsigned id = step.in.op->id;
    if (id == ANDOR || id == 0x0AA0 || step.kind == FLOW_BRANCH || step.kind == FLOW_MAY_RETURN)
      break;
    count += (step.in.op->flags & OP_CONDITION) != 0;
    at = step.kind == FLOW_JUMP ? step.target : step.next;
    if (step.kind == FLOW_GOSUB || step.kind == FLOW_CALL) {
      /* A lone condition may be a subroutine's result, however that comes by it. */
      if (!code || depth == MAX_DEPTH) return;
      returns[depth++] = step.next;
      at = step.target;
    } else if (step.kind == FLOW_RETURN) {
      if (!depth) break;
      at = returns[--depth];
    }
  }
  int wanted = code % OR_BASE + 1;
  bool replaced = step.in.op->id == ANDOR;
  if (depth && replaced && count < wanted)
    script_report(job, andor->at, false, "condition-count",
                  "ANDOR %d announces %d conditions, but a subroutine starts another chain at %s, "
                  "so the game forgets this one; call it first, and keep its result in a variable",
                  code, wanted, script_place(job, step.at).text);
  else if (depth || (replaced && !code) || (step.kind == FLOW_RETURN && count < wanted))
    return;
  else if (replaced && count != wanted)
    script_report(job, andor->at, false, "condition-count",
                  "ANDOR %d announces %d conditions, but %d follow, and the ANDOR at %s discards "
                  "their result; mend the count, and test the chain with GOTO_IF_FALSE",
                  code, wanted, count, script_place(job, step.at).text);
  else if (count != wanted)
    report_count(job, andor->at, code, count);
}
