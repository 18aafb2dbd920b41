/* The rule condition-count: an ANDOR must announce as many conditions as follow it. */
#include "runtime/check/script_rules.h"

#include <stdio.h>

enum { ANDOR = 0x00D6, GOSUB_IF_FALSE = 0x0AA0, MAX_DEPTH = 16 };

/* ANDOR's operand, its `code`, is one less than the number of conditions, plus OR_BASE for OR. */
enum { OR_BASE = 20, MAX_CONDITIONS = 8 };

static void report_count(script_checker *job, uint32_t at, int code, int count) {
  int wanted = code % OR_BASE + 1;
  short_text advice = {"take it out"};
  if (count > MAX_CONDITIONS)
    advice = (short_text){"split them, since a chain holds at most 8"};
  else if (count)
    snprintf(advice.text, sizeof advice.text, "write ANDOR %d",
             count - 1 + (code > OR_BASE && count > 1 ? OR_BASE : 0));
  if (count > 1 && count <= MAX_CONDITIONS && !code)
    snprintf(advice.text, sizeof advice.text, "write ANDOR %d for all of them, or %d for any",
             count - 1, count - 1 + OR_BASE);
  script_report(job, at, false, "condition-count",
                "ANDOR %d announces %d condition%s, but %d follow%s, so %s; %s", code, wanted,
                wanted == 1 ? "" : "s", count, count == 1 ? "s" : "",
                count > wanted ? "the game heeds only the last"
                : code ? "the chain stays open, and takes in the next condition that has no "
                         "ANDOR of its own"
                       : "the flag is always false",
                advice.text);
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
    if (id == ANDOR || id == GOSUB_IF_FALSE || step.kind == FLOW_BRANCH ||
        step.kind == FLOW_MAY_RETURN)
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
  bool replaced = step.in.op->id == ANDOR; /* another chain starts before this one is tested */
  if (depth && replaced && count < wanted)
    script_report(job, andor->at, false, "condition-count",
                  "ANDOR %d announces %d conditions, but a subroutine starts another chain at %s, "
                  "so the game forgets this one; call it first, and keep its result in a variable",
                  code, wanted, script_place(job, step.at).text);
  else if (depth || (replaced && !code) || (step.kind == FLOW_RETURN && count < wanted))
    return; /* the chain may go on where this walk cannot see, or no harm is done */
  else if (replaced && count != wanted)
    script_report(job, andor->at, false, "condition-count",
                  "ANDOR %d announces %d conditions, but %d follow, and the ANDOR at %s discards "
                  "their result; mend the count, and test the chain with GOTO_IF_FALSE",
                  code, wanted, count, script_place(job, step.at).text);
  else if (count != wanted)
    report_count(job, andor->at, code, count);
}
