/* The rules about the order of things in a mission: no-death-return, wait-in-cleanup, counted-twice
 * and unchecked-plane. */
#include "runtime/check/script_rules.h"

enum { LAUNCH_MISSION = 0x00D7, SET_DEATHARREST_STATE = 0x0111 };

/* ---- The death check ---- */

static bool is_one(const dodo_argument *it) {
  return it->form == DODO_FORM_INT && it->value.i == 1;
}

/* When the player dies on a mission, the game returns from the thread's oldest GOSUB. So a mission
 * may wait only inside its body, which is the subroutine that it is meant to return from. */
enum { AFTER_BODY = 1, CHECK_IS_OFF = 2, MISSION_IS_OVER = 4 };

/* The body is the last GOSUB before the mission asks whether the player died; else the first. */
static const dodo_instruction *find_body(script_checker *job, const dodo_instruction *in) {
  const dodo_instruction *first = NULL, *last = NULL;
  for (int i = 0; in && i < MAX_WALK && may_walk(job, in, 0); i++) {
    if (last && in->op->asks == DODO_ASKS_DEATH_CHECK) return last;
    if (in->op->flow == DODO_FLOW_GOSUB) last = in;
    if (!first) first = last;
    in = in->op->flow == DODO_FLOW_JUMP ? in->target : in->next;
  }
  return first;
}

/* Whether control goes this way only after the death check has run, which ends the mission. */
static bool follows_death(const script_checker *job, const dodo_instruction *in, bool jumps) {
  if (in->op->flow != DODO_FLOW_BRANCH || in == job->code.first) return false;
  const dodo_instruction *test = in - 1;
  bool flag = jumps == !(in->op->flags & OP_IF_FALSE);
  bool is_alone = test == job->code.first || !(test[-1].op->flags & OP_CONDITION);
  return test->op->asks == DODO_ASKS_DEATH_CHECK && is_alone && flag == !(test->id & NOT_BIT);
}

static int step_death_check(path_walk *walk, const dodo_instruction *in, int state) {
  const dodo_instruction *body = walk->subject;
  const dodo_argument *operands = in->arguments;
  if (body && in == body->next && !walk->depth) state |= AFTER_BODY;
  if (in->op->id == SET_DEATHARREST_STATE)
    return is_one(operands) ? state & ~CHECK_IS_OFF : state | CHECK_IS_OFF;
  if (in->op->primitive == PRIM_MOVE && operands->variable == walk->variable)
    return is_one(&operands[1]) ? state & ~MISSION_IS_OVER : state | MISSION_IS_OVER;
  if (follows_death(walk->job, in, walk->jumps)) return state | MISSION_IS_OVER;
  if (in->op->flow != DODO_FLOW_WAIT || (state & ~AFTER_BODY) || (!state && walk->depth))
    return state;
  const char *crash = "a death or an arrest here has no GOSUB to return from, so the game crashes";
  if (state == AFTER_BODY)
    WARN_AT(walk->job, in, "wait-in-cleanup",
            "the mission can wait here after its body has returned, with the death check on: "
            "%s; wait in the body, or put SET_DEATHARREST_STATE 0 before this",
            walk->depth ? "a death or an arrest throws it out of this subroutine, so what "
                          "the rest would tidy up stays for good"
                        : crash);
  else
    WARN_AT(walk->job, in, "no-death-return",
            "the mission waits before its first GOSUB, with the death check on: %s; move the "
            "WAIT into the subroutine, or put SET_DEATHARREST_STATE 0 before it",
            crash);
  return state | CHECK_IS_OFF; /* so that only the first WAIT on a path is reported */
}

/* ---- A pass that counts twice ---- */

enum { HAS_COUNTED = 1, HAS_GONE_BACK };

/* A second count is meant if it stands behind a test of its own, or if a loop comes before it. So
 * the first is remembered only past the body of an IF. */
static bool skips_if(const dodo_instruction *branch) {
  const dodo_instruction *last = branch->target > branch ? branch->target - 1 : NULL;
  return last && !(last->op->flow == DODO_FLOW_JUMP && last->target && last->target <= branch);
}

static int step_count(path_walk *walk, const dodo_instruction *in, int state) {
  const dodo_instruction *first = walk->subject;
  if (in->op->flow == DODO_FLOW_BRANCH)
    return walk->jumps && in->target && skips_if(in) ? state : 0;
  if (state && in->op->flow == DODO_FLOW_JUMP && in->target && in->target <= in)
    return HAS_GONE_BACK;
  /* A loop may come to the same count again, but a second GOSUB should not. */
  if (in == first && state != HAS_COUNTED) return HAS_COUNTED;
  if (!state || in->op->effect != first->op->effect) return state;
  bool is_pass = in->op->effect == DODO_DOES_PASS;
  WARN_AT(walk->job, in, "counted-twice",
          "%s has %s already, so one pass counts twice %s; take one of them out",
          script_place(first).text,
          is_pass ? "registered the pass" : "added to the player's progress",
          is_pass ? "among the missions passed" : "towards 100%");
  return 0;
}

/* ---- Asking where a Dodo is ---- */

static const struct {
  uint16_t start, find, shot_down, landed;
  const char *tests;
} flights[] = {{0x033A, 0x03A6, 0x033C, 0x033B,
                "HAS_DRUG_PLANE_BEEN_SHOT_DOWN and HAS_DRUG_RUN_BEEN_COMPLETED"},
               {0x0358, 0x035A, 0x0359, 0, "HAS_DROP_OFF_PLANE_BEEN_SHOT_DOWN"}};

/* A Dodo that is hit flies on for 62 frames, so it outlasts a short WAIT after its start. */
enum { MAY_BE_DOWN = 1, MAY_HAVE_LANDED = 2, JUST_STARTED = 4, SHORT_WAIT_MS = 1000 };

static int step_flight(path_walk *walk, const dodo_instruction *in, int state) {
  size_t which = walk->subject->op->id == flights[1].find;
  unsigned id = in->op->id;
  if (in->op->flow == DODO_FLOW_WAIT) {
    bool is_short = in->arguments->variable < 0 && in->arguments->value.i <= SHORT_WAIT_MS;
    if (state == JUST_STARTED && is_short) return 0;
    return MAY_BE_DOWN | (flights[which].landed ? MAY_HAVE_LANDED : 0);
  }
  if (id == flights[which].start) return JUST_STARTED;
  if (id == flights[which].shot_down) return state & ~MAY_BE_DOWN;
  if (id == flights[which].landed) return state & ~MAY_HAVE_LANDED;
  if (in == walk->subject && (state & ~JUST_STARTED))
    WARN_AT(walk->job, in, "unchecked-plane",
            "%s can come after a WAIT in which the Dodo has %s, and then the game crashes; "
            "test %s between the two",
            in->op->name, state & MAY_BE_DOWN ? "been shot down" : "landed", flights[which].tests);
  return state;
}

/* ---- All of them ---- */

static void check_death_check(script_checker *job, const dodo_instruction *start, int flag) {
  walk_paths(&(path_walk){job, step_death_check, find_body(job, start), flag}, start);
}

void check_missions(script_checker *job) {
  int on_mission = -1;
  EACH_REACHED(in, job->code) {
    const opcode *op = in->op;
    if (op->flags & OP_ON_MISSION) on_mission = in->arguments->variable;
    if (op->effect == DODO_DOES_PROGRESS || op->effect == DODO_DOES_PASS)
      walk_threads(&(path_walk){job, step_count, in}, in->mission);
    if (op->asks == DODO_ASKS_POSITION && (op->id == flights[0].find || op->id == flights[1].find))
      walk_threads(&(path_walk){job, step_flight, in}, in->mission);
  }
  /* The death check needs the on-mission flag, and passes CLEO threads by. */
  if (on_mission < 0 || job->source->layout.cleo) return;
  for (int i = 0; i < (int)job->source->layout.mission_count; i++) {
    dodo_code code = dodo_mission_code(job->source, i);
    if (code.first != code.end) check_death_check(job, code.first, on_mission);
  }
  for (size_t i = 0; i < job->starts.count; i++)
    if (job->starts.items[i]->op->id == LAUNCH_MISSION)
      check_death_check(job, job->starts.items[i]->target, on_mission);
}
