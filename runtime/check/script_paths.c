/* Follows every path that a thread can take, for the rules that ask what can come after what. A
 * subroutine is walked once for each state in which it is called. */
#include "runtime/check/script_rules.h"

static void go_to(script_checker *job, uint32_t visit, const dodo_instruction *in, int state) {
  if (!in || state == PATH_ENDS) return;
  note *it = note_of(job, in);
  if (it->visit != visit) it->seen = 0;
  if (it->seen & 1 << state) return;
  it->visit = visit;
  it->seen |= (uint8_t)(1 << state);
  job->found.failed |= !APPEND(job->pending, (path_end){in, state});
}

static uint8_t run_from(path_walk *walk, const dodo_instruction *start, int state);

/* The states in which a call can come back. */
static uint8_t call(path_walk *walk, const dodo_instruction *in, int state) {
  if (state == PATH_ENDS) return 0;
  bool hides_variable = in->op->flow == DODO_FLOW_CALL && walk->variable >= DODO_FIRST_LOCAL;
  if (!in->target || hides_variable || walk->depth == MAX_CALL_DEPTH) return (uint8_t)(1 << state);
  note *it = note_of(walk->job, in->target);
  if (it->call_visit != walk->number) it->called = 0;
  it->call_visit = walk->number;
  if (!(it->called & 1 << state)) {
    it->called |= (uint8_t)(1 << state);
    it->returns[state] = 0; /* for a subroutine that calls itself */
    walk->depth++;
    it->returns[state] = run_from(walk, in->target, state);
    walk->depth--;
  }
  return it->returns[state];
}

/* Walks one thread or subroutine, and gives the states in which it can return. */
static uint8_t run_from(path_walk *walk, const dodo_instruction *start, int first_state) {
  script_checker *job = walk->job;
  uint32_t visit = ++job->visit;
  size_t others = job->pending.count;
  uint8_t returns = 0;
  go_to(job, visit, start, first_state);
  while (job->pending.count > others) {
    path_end at = job->pending.items[--job->pending.count];
    const dodo_instruction *in = at.in;
    dodo_flow flow = in->op->flow;
    if (!may_walk(job, in, 0)) continue;
    walk->jumps = false;
    int state = walk->step(walk, in, at.state);
    if ((flow == DODO_FLOW_RETURN || flow == DODO_FLOW_MAY_RETURN) && state != PATH_ENDS)
      returns |= (uint8_t)(1 << state);
    walk->jumps = flow == DODO_FLOW_JUMP || flow == DODO_FLOW_BRANCH;
    if (walk->jumps) go_to(job, visit, in->target, walk->step(walk, in, at.state));
    if (!calls(in) || (in->op->flags & OP_IF_FALSE)) go_to(job, visit, in->next, state);
    uint8_t after = calls(in) ? call(walk, in, state) : 0;
    for (int each = 0; after >> each; each++)
      if (after >> each & 1) go_to(job, visit, in->next, each);
  }
  return returns;
}

void walk_paths(path_walk *walk, const dodo_instruction *start) {
  if (!walk->number) walk->number = ++walk->job->visit;
  run_from(walk, start, 0);
}

void walk_threads(path_walk *walk, int mission) {
  const script_checker *job = walk->job;
  dodo_code code = dodo_mission_code(job->source, mission);
  if (code.first != code.end) walk_paths(walk, code.first);
  for (size_t i = 0; mission < 0 && i < job->starts.count && job->walked <= MAX_WALK_TOTAL; i++)
    walk_paths(walk, job->starts.items[i]->target);
}
