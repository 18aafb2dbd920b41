/* Follows every path that a thread can take, for the rules that ask what can come after what. A
 * subroutine is walked once for each state in which it is called. */
#include "runtime/check/script_rules.h"

#include <stdlib.h>

enum { MAX_CALL_DEPTH = 32 };

/* What is known of one instruction. A set of states has a bit for each. */
typedef struct path_note {
  uint32_t run, walk;           /* `seen` is about this run, and the rest about this walk */
  uint8_t seen;                 /* the states in which control has come here */
  uint8_t called;               /* those in which it has been called as a subroutine */
  uint8_t returns[PATH_STATES]; /* for each of those, the states in which that can return */
} path_note;

static void go_to(script_checker *job, uint32_t run, const dodo_instruction *in, int state) {
  if (!in || state == PATH_ENDS) return;
  path_note *note = &job->notes[index_of(job, in)];
  if (note->run != run) note->seen = 0;
  if (note->seen & 1 << state) return;
  note->run = run;
  note->seen |= (uint8_t)(1 << state);
  if (ARRAY_GROW(job->pending, job->pending_capacity, job->pending_count))
    job->pending[job->pending_count++] = (path_end){in, state};
  else
    job->found.out_of_memory = true;
}

static uint8_t run_from(path_walk *walk, const dodo_instruction *start, int state);

/* The states in which a call can come back. */
static uint8_t call(path_walk *walk, const dodo_instruction *in, int state) {
  if (state == PATH_ENDS) return 0;
  bool hides_variable = in->op->flow == DODO_FLOW_CALL && walk->variable >= DODO_FIRST_LOCAL;
  if (!in->target || hides_variable || walk->depth == MAX_CALL_DEPTH) return (uint8_t)(1 << state);
  path_note *note = &walk->job->notes[index_of(walk->job, in->target)];
  if (note->walk != walk->number) note->called = 0;
  note->walk = walk->number;
  if (!(note->called & 1 << state)) {
    note->called |= (uint8_t)(1 << state);
    note->returns[state] = 0; /* for a subroutine that calls itself */
    walk->depth++;
    note->returns[state] = run_from(walk, in->target, state);
    walk->depth--;
  }
  return note->returns[state];
}

/* Walks one thread or subroutine, and gives the states in which it can return. */
static uint8_t run_from(path_walk *walk, const dodo_instruction *start, int first_state) {
  script_checker *job = walk->job;
  uint32_t run = ++job->visit;
  size_t others = job->pending_count;
  uint8_t returns = 0;
  go_to(job, run, start, first_state);
  while (job->pending_count > others) {
    path_end at = job->pending[--job->pending_count];
    const dodo_instruction *in = at.in;
    dodo_flow flow = in->op->flow;
    if (!may_walk(job, in, 0)) continue;
    int state = walk->step(walk, in, at.state, false);
    if ((flow == DODO_FLOW_RETURN || flow == DODO_FLOW_MAY_RETURN) && state != PATH_ENDS)
      returns |= (uint8_t)(1 << state);
    if (flow == DODO_FLOW_JUMP || flow == DODO_FLOW_BRANCH)
      go_to(job, run, in->target, walk->step(walk, in, at.state, true));
    if (!calls(in) || (in->op->flags & OP_IF_FALSE)) go_to(job, run, in->next, state);
    uint8_t after = calls(in) ? call(walk, in, state) : 0;
    for (int each = 0; after >> each; each++)
      if (after >> each & 1) go_to(job, run, in->next, each);
  }
  return returns;
}

void walk_paths(path_walk *walk, const dodo_instruction *start, int state) {
  walk->number = ++walk->job->visit;
  run_from(walk, start, state);
}

void walk_threads(path_walk *walk, int mission, int state) {
  const script_checker *job = walk->job;
  dodo_code code = dodo_mission_code(job->source, mission);
  walk->number = ++walk->job->visit;
  if (code.first != code.end) run_from(walk, code.first, state);
  for (size_t i = 0; mission < 0 && i < job->start_count; i++)
    run_from(walk, job->starts[i]->target, state);
}

bool paths_prepare(script_checker *job, dodo_error *error) {
  size_t capacity = 0;
  job->notes = calloc(index_of(job, job->code.end) + 1, sizeof *job->notes);
  if (!job->notes) return FAIL_MEMORY(error);
  EACH_REACHED(in, job->code) {
    if (in->op->flow != DODO_FLOW_START || !in->target) continue;
    if (!ARRAY_GROW(job->starts, capacity, job->start_count)) return FAIL_MEMORY(error);
    job->starts[job->start_count++] = in;
  }
  return true;
}
