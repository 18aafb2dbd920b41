/* What the files of the script checker share. Each calls only those before it:
 *
 *   script_findings.c  collects what the rules find
 *   script_size.c, script_loops.c, script_chains.c, script_types.c  hold one rule each
 *   script_check.c     has the small rules, and runs them all on the code that control can reach */
#ifndef DODO_CHECK_SCRIPT_RULES_H
#define DODO_CHECK_SCRIPT_RULES_H

#include "runtime/scm/script_file.h"

typedef struct {
  uint32_t at;
  uint32_t order; /* in which it was found, so that sorting by place is stable */
  bool is_error;
  const char *rule;
  char *message;
} script_finding;

typedef struct {
  script_finding *items;
  size_t count, capacity;
  size_t reported[2]; /* warnings and errors, counting those that were left out */
  bool out_of_memory;
} script_findings;

typedef struct {
  const dodo_script *source;
  dodo_edition edition; /* never DODO_AUTO */
  dodo_code code;
  script_findings found;
  long walked;             /* the instructions that all walks together have followed */
  uint32_t *visits, visit; /* for each instruction, the number of the last walk that came there */
  bool *in_reported_loop;  /* for each instruction */
} script_checker;

/* So that no file takes long to check, one loop or chain of conditions is followed for at most
 * MAX_WALK instructions, and all of them together for at most MAX_WALK_TOTAL. */
enum { MAX_WALK = 1000, MAX_WALK_TOTAL = 20000000 };

static inline bool may_walk(script_checker *job, size_t so_far) {
  return so_far < MAX_WALK && job->walked++ < MAX_WALK_TOTAL;
}

static inline size_t index_of(const script_checker *job, const dodo_instruction *in) {
  return (size_t)(in - job->code.first);
}

static inline bool calls(const dodo_instruction *in) {
  return in->op->flow == DODO_FLOW_GOSUB || in->op->flow == DODO_FLOW_CALL;
}

#define EACH_REACHED(in, code) \
  for (const dodo_instruction *in = (code).first; in != (code).end; in++) \
    if (in->is_reached)

#define EACH_ARGUMENT(it, in) \
  for (const dodo_argument *it = (in)->arguments; it < (in)->arguments + (in)->count; it++)

/* ---- script_findings.c ---- */

PRINTF(5)
void script_report(script_checker *job, uint32_t at, bool is_error, const char *rule,
                   const char *format, ...);
/* Gives the reporter all that was found, in the order of the file. */
void script_findings_send(script_checker *job, const dodo_reporter *to);
void script_findings_free(script_findings *list);

/* "smuggle.sc:87", "line 4" or "+0x8F2"; and "smug_van", "$fuel" or "3@". */
dodo_name script_place(const script_checker *job, uint32_t at);
dodo_name script_variable(const dodo_instruction *in, const dodo_argument *it);

/* ---- The rules that have a file each ---- */

void check_sizes(script_checker *job); /* script-size */
void check_loop(script_checker *job,
                const dodo_instruction *jump); /* no-wait, for a jump backwards */
void check_chain(script_checker *job, const dodo_instruction *andor); /* condition-count */
bool check_types(script_checker *job, dodo_error *error); /* int-float, for the whole file */

#endif
