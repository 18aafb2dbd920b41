/* What the files of the script checker share. Each calls only those before it:
 *
 *   script_flow.c      maps where control can go
 *   script_findings.c  collects what the rules find
 *   script_size.c, script_loops.c, script_chains.c, script_types.c  hold one rule each
 *   script_check.c     has the small rules, and runs them all on the code that control can reach */
#ifndef DODO_CHECK_SCRIPT_RULES_H
#define DODO_CHECK_SCRIPT_RULES_H

#include "runtime/check/script_flow.h"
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
  flow_map map;
  const struct dodo_script *source;
  script_findings found;
  long walked;             /* the instructions that all walks together have followed */
  uint32_t *visits, visit; /* for each byte, the number of the last walk that came there */
} script_checker;

/* So that no file takes long to check, one loop or chain of conditions is followed for at most
 * MAX_WALK instructions, and all of them together for at most MAX_WALK_TOTAL. */
enum { MAX_WALK = 1000, MAX_WALK_TOTAL = 20000000 };

static inline bool may_walk(script_checker *job, size_t so_far) {
  return so_far < MAX_WALK && job->walked++ < MAX_WALK_TOTAL;
}

static inline bool is_variable(const operand *it) {
  return it->tag == TAG_GLOBAL || it->tag == TAG_LOCAL;
}

/* ---- script_findings.c ---- */

PRINTF(5)
void script_report(script_checker *job, uint32_t at, bool is_error, const char *rule,
                   const char *format, ...);
/* Gives the reporter all that was found, in the order of the file. */
void script_findings_send(script_checker *job, const dodo_reporter *to);
void script_findings_free(script_findings *list);

/* Returned by value, to be an argument of printf. */
typedef struct {
  char text[64];
} short_text;

short_text script_place(const script_checker *job, uint32_t at);          /* "line 4" or "+0x8F2" */
short_text script_variable(const script_checker *job, const operand *it); /* "$fuel" or "3@" */

/* ---- The rules that have a file each ---- */

void check_sizes(script_checker *job);                         /* script-size */
void check_loop(script_checker *job, const flow_step *jump);   /* no-wait, for a jump backwards */
void check_chain(script_checker *job, const flow_step *andor); /* condition-count */
bool check_types(script_checker *job, dodo_error *error);      /* int-float, for the whole file */

#endif
