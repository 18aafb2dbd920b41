/* The rule condition-count: an ANDOR must announce as many conditions as follow it. */
#include "runtime/check/script_rules.h"

enum { MAX_DEPTH = 16 };

/* ANDOR's operand, its `code`, is one less than the number of conditions, plus OR_BASE for OR. */
enum { OR_BASE = 20, MAX_CONDITIONS = 8 };

static phrase advice_on_count(int code, int count) {
  if (!count) return (phrase){"take it out"};
  if (count > MAX_CONDITIONS) return (phrase){"split them, since a chain holds at most 8"};
  if (count > 1 && !code)
    return phrase_of("write ANDOR %d for all of them, or %d for any", count - 1,
                     count - 1 + OR_BASE);
  return phrase_of("write ANDOR %d", count - 1 + (code > OR_BASE && count > 1 ? OR_BASE : 0));
}

static const char *effect_of_count(int code, bool has_too_many) {
  if (has_too_many) return "the game heeds only the last";
  if (!code) return "the flag is always false";
  return "the chain stays open, and takes in the next condition that has no ANDOR of its own";
}

/* Counts the conditions up to the first instruction that uses the flag or starts another chain. */
void check_chain(script_checker *job, const dodo_instruction *andor) {
  if (andor->arguments->variable >= 0) return;
  int code = andor->arguments->value.i, count = 0, depth = 0;
  if (code < 0 || code == OR_BASE || code >= OR_BASE + MAX_CONDITIONS ||
      (code >= MAX_CONDITIONS && code < OR_BASE)) {
    WARN_AT(job, andor, "condition-count",
            "ANDOR %d announces no chain that the game knows, so it would not heed the "
            "conditions; write 0, 1 to 7 for AND, or 21 to 27 for OR",
            code);
    return;
  }
  const dodo_instruction *returns[MAX_DEPTH], *in = andor->next;
  for (size_t walked = 0;; walked++) {
    if (!in || !may_walk(job, andor, walked)) return;
    if (in->op->effect == DODO_DOES_CHAIN || (in->op->flags & (OP_IF_TRUE | OP_IF_FALSE))) break;
    count += (in->op->flags & OP_CONDITION) != 0;
    if (calls(in)) {
      /* A lone condition may be a subroutine's result, however that comes by it. */
      if (!code || depth == MAX_DEPTH) return;
      returns[depth++] = in->next;
      in = in->target;
    } else if (in->op->flow == DODO_FLOW_RETURN) {
      if (!depth) break;
      in = returns[--depth];
    } else {
      in = in->op->flow == DODO_FLOW_JUMP ? in->target : in->next;
    }
  }
  int wanted = code % OR_BASE + 1;
  bool replaced = in->op->effect == DODO_DOES_CHAIN; /* by another, before it is tested */
  if (depth && replaced && count < wanted)
    WARN_AT(job, andor, "condition-count",
            "ANDOR %d announces %d conditions, but a subroutine starts another chain at %s, "
            "so the game forgets this one; call it first, and keep its result in a variable",
            code, wanted, script_place(in).text);
  else if (depth || (replaced && !code) || (in->op->flow == DODO_FLOW_RETURN && count < wanted))
    return; /* the chain may go on where this walk cannot see, or no harm is done */
  else if (replaced && count != wanted)
    WARN_AT(job, andor, "condition-count",
            "ANDOR %d announces %d conditions, but %d follow, and the ANDOR at %s discards "
            "their result; mend the count, and test the chain with GOTO_IF_FALSE",
            code, wanted, count, script_place(in).text);
  else if (count != wanted)
    WARN_AT(job, andor, "condition-count",
            "ANDOR %d announces %d condition%s, but %d follow%s, so %s; %s", code, wanted,
            wanted == 1 ? "" : "s", count, count == 1 ? "s" : "",
            effect_of_count(code, count > wanted), advice_on_count(code, count).text);
}
