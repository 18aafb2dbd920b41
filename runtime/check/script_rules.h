/* What the files of the script checker share. Each calls only those before it:
 *
 *   script_findings.c  collects what the rules find
 *   script_paths.c     follows every path of a thread
 *   the others         hold the rules that are listed at the end of this file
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

/* Where a path has got to, and what a rule remembers about it. */
typedef struct {
  const dodo_instruction *in;
  int state;
} path_end;

typedef struct {
  const dodo_script *source;
  dodo_edition edition; /* never DODO_AUTO */
  dodo_code code;
  script_findings found;
  long walked;             /* the instructions that all walks together have followed */
  uint32_t *visits, visit; /* for each instruction, the number of the last walk that came there */
  bool *in_reported_loop;  /* for each instruction */
  const dodo_instruction **starts; /* those that start a thread at a label */
  struct path_note *notes;         /* for each instruction */
  path_end *pending;
  size_t start_count, pending_count, pending_capacity;
} script_checker;

static inline size_t index_of(const script_checker *job, const dodo_instruction *in) {
  return (size_t)(in - job->code.first);
}

static inline bool calls(const dodo_instruction *in) {
  return in->op->flow == DODO_FLOW_GOSUB || in->op->flow == DODO_FLOW_CALL;
}

static inline bool is_number(const dodo_argument *it, int32_t value) {
  return it->form == DODO_FORM_INT && it->value.i == value;
}

#define EACH_REACHED(in, code) \
  for (const dodo_instruction *in = (code).first; in != (code).end; in++) \
    if (in->is_reached)

#define EACH_ARGUMENT(it, in) \
  for (const dodo_argument *it = (in)->arguments; it < (in)->arguments + (in)->count; it++)

/* ---- script_findings.c ---- */

/* A finding that is the same as one before it is left out. */
PRINTF(5)
void script_report(script_checker *job, uint32_t at, bool is_error, const char *rule,
                   const char *format, ...);
/* Gives the reporter all that was found, in the order of the file. */
void script_findings_send(script_checker *job, const dodo_reporter *to);
void script_findings_free(script_findings *list);

/* "smuggle.sc:87", "line 4" or "+0x8F2"; and "smug_van", "$fuel" or "3@". */
dodo_name script_place(const script_checker *job, uint32_t at);
dodo_name script_variable(const dodo_instruction *in, const dodo_argument *it);

/* So that no file takes long to check, one loop or chain of conditions is followed for at most
 * MAX_WALK instructions, and all walks together for at most MAX_WALK_TOTAL. Past either limit this
 * reports that the code was not checked, and gives false. */
enum { MAX_WALK = 1000, MAX_WALK_TOTAL = 20000000 };
bool may_walk(script_checker *job, const dodo_instruction *from, size_t so_far);

/* ---- script_paths.c ---- */

/* A rule keeps a small number, its state, for each path. */
enum { PATH_ENDS = -1, PATH_STATES = 8 };

typedef struct path_walk {
  script_checker *job;
  /* Gives the state after an instruction, or PATH_ENDS. A jump is asked about twice: for going on,
   * and with `jumps` for going to its label. */
  int (*step)(struct path_walk *walk, const dodo_instruction *in, int state, bool jumps);
  const dodo_instruction *subject; /* what the rule is asking about */
  int variable; /* the one that it follows; if that is a local, CLEO's calls are not entered */
  const dodo_instruction *found; /* this and the next are for the rule's results */
  int states;
  int depth; /* how many calls are open */
  uint32_t number;
} path_walk;

bool paths_prepare(script_checker *job, dodo_error *error);
/* Walks from the start of one thread; or from that of a mission, or for -1 of every other thread.
 */
void walk_paths(path_walk *walk, const dodo_instruction *start, int state);
void walk_threads(path_walk *walk, int mission, int state);

/* ---- The rules that have a file each ---- */

void check_sizes(script_checker *job); /* script-size */
void check_loop(script_checker *job,
                const dodo_instruction *jump); /* no-wait, for a jump backwards */
void check_chain(script_checker *job, const dodo_instruction *andor); /* condition-count */
bool check_types(script_checker *job, dodo_error *error);   /* int-float, for the whole file */
bool check_random(script_checker *job, dodo_error *error);  /* random-range */
bool check_handles(script_checker *job, dodo_error *error); /* unchecked-handle, wrong-variable */
void check_missions(script_checker *job); /* the death check, counted-twice, unchecked-plane */
void check_format(script_checker *job, const dodo_instruction *in); /* bad-format */

#endif
