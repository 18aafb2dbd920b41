/* What the script checker's rules share: the list of their findings, the words with which they name
 * things, and the walk along a thread's paths. */
#include "runtime/check/script_rules.h"

/* What a baseline knows a finding by: its mission, its opcode, and the first operand that has a
 * name, other than the player. A variable's number will not do, since an edit can change it. */
static void identify(dodo_diagnostic *finding, const dodo_instruction *in) {
  finding->opcode = (int)(in->id & ~(unsigned)NOT_BIT);
  if (in->mission >= 0) SET_TEXT(finding->script, dodo_mission_name(in->script, in->mission).text);
  EACH_ARGUMENT(it, in) {
    if (*finding->subject || it->operand->type == DODO_OPERAND_PLAYER) continue;
    if (it->text)
      snprintf(finding->subject, sizeof finding->subject, "%.*s", (int)it->text_size, it->text);
    else
      SET_TEXT(finding->subject, argument_name(in->script, in->offset, *it).text);
  }
}

void script_report(script_checker *job, uint32_t at, bool is_error, const char *rule,
                   const char *format, ...) {
  if (job->reported[is_error] > MAX_FINDINGS) return;
  dodo_origin origin = dodo_script_origin(job->source, at);
  dodo_diagnostic new;
  va_list values;
  va_start(values, format);
  finding_set(&new, origin.line ? origin.file : job->source->name, origin.line, is_error, rule,
              format, values);
  va_end(values);
  if (job->reported[is_error]++ == MAX_FINDINGS)
    snprintf(new.message, sizeof new.message, "there are more than %d %s; the rest are left out",
             MAX_FINDINGS, is_error ? "errors" : "warnings");
  new.offset = (int)at;
  if (origin.line) SET_TEXT(new.source, origin.text);
  const dodo_instruction *in = dodo_instruction_at(job->source, at, NULL);
  if (in) identify(&new, in);
  diagnostics_add(&job->found, &new);
}

bool may_walk(script_checker *job, const dodo_instruction *from, size_t so_far) {
  if (so_far >= MAX_WALK)
    WARN_AT(job, from, "not-checked",
            "this loop or chain of conditions leads through more than %d instructions "
            "without a WAIT, which is further than dodo follows one",
            MAX_WALK);
  else if (job->walked++ == MAX_WALK_TOTAL)
    WARN_AT(job, from, "not-checked",
            "the script has too many paths, so dodo has stopped following them here");
  return so_far < MAX_WALK && job->walked <= MAX_WALK_TOTAL;
}

phrase script_place(const dodo_instruction *in) {
  dodo_origin origin = dodo_script_origin(in->script, in->offset);
  if (!origin.line) return phrase_of("+0x%X", (unsigned)in->offset);
  if (in->script->is_sasm) return phrase_of("line %d", origin.line);
  return phrase_of("%.50s:%d", file_base_name(origin.file), origin.line);
}

dodo_name script_variable(const dodo_instruction *in, const dodo_argument *it) {
  return dodo_variable_name(in->script, in->offset, it->form == DODO_FORM_LOCAL,
                            (uint32_t)it->value.i);
}

/* ---- Paths. A subroutine is walked once for each state in which it is called. ---- */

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
