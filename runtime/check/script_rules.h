/* What the files of the script checker share. script_check.c has the small rules, and runs them all
 * on the code that control can reach. The other rules are listed at the end of this file. */
#ifndef DODO_CHECK_SCRIPT_RULES_H
#define DODO_CHECK_SCRIPT_RULES_H

#include "runtime/check/check.h"
#include "runtime/scm/script_file.h"

/* A rule that follows paths keeps a small number, its state, for each of them. */
enum { PATH_ENDS = -1, PATH_STATES = 8, MAX_CALL_DEPTH = 32 };

typedef struct {
  const dodo_instruction *in;
  int state;
} path_end;

/* What the checker has noted of one instruction. A set of states has a bit for each. */
typedef struct note {
  uint32_t visit;               /* the number of the last walk that came here */
  uint8_t seen;                 /* the states in which it came */
  uint32_t call_visit;          /* the number of the last one that called it as a subroutine */
  uint8_t called;               /* the states in which it did */
  uint8_t returns[PATH_STATES]; /* for each of those, the states in which that can return */
  bool is_in_reported_loop;
  struct note *parent; /* another instruction of its scope; NULL for the one that stands for all */
  uint32_t scope;      /* that one has the scope's number */
} note;

typedef struct {
  double least, most;
} value_range;

/* What the checker has noted of one variable. */
typedef struct {
  bool is_reported_as_global;
  /* The number of the last walk of a loop that has tested it, given it to a getter, or set it. */
  uint32_t tested_in, asked_in, changed_in;
  bool is_random;
  value_range random; /* the values that all its random ranges have in common */

  /* As a handle. */
  const dodo_instruction *maker; /* the first instruction that gives it a value from the world */
  const dodo_instruction *last_maker; /* the last so far that makes an entity in it */
  bool is_shared;   /* the main code sets it, or several missions do, or its entity is kept */
  bool is_removed;  /* the mission that makes its entity also takes that away */
  bool is_watched;  /* the main code asks whether its entity is dead */
  int looked_at_in; /* 1 more than the last mission that has asked that, or has been walked */
  int reported_in;  /* likewise, the last one in which it was the wrong variable */
} variable_note;

typedef struct {
  const dodo_script *source;
  dodo_edition edition; /* never DODO_AUTO */
  dodo_code code;
  diagnostics found;  /* its `failed` stands for any lack of memory */
  size_t reported[2]; /* warnings and errors */
  note *notes;
  variable_note *variables; /* by dodo_argument's number */
  uint32_t visit;           /* the number of the latest walk */
  long walked;              /* the instructions that all walks together have followed */
  LIST(const dodo_instruction *) starts; /* those that start a thread at a label */
  LIST(path_end) pending;
} script_checker;

static inline note *note_of(const script_checker *job, const dodo_instruction *in) {
  return &job->notes[in - job->code.first];
}

static inline bool calls(const dodo_instruction *in) {
  return in->op->flow == DODO_FLOW_GOSUB || in->op->flow == DODO_FLOW_CALL;
}

static inline bool runs_off_end(const dodo_instruction *in) {
  return !in->next && !(in->op->flags & OP_ENDS) &&
         in->offset + in->size == script_part(&in->script->layout, in->mission).end;
}

/* The operands at the end of a CLEO call or a scan may take its results. */
static inline bool may_write(const dodo_instruction *in, const dodo_argument *it) {
  bool is_open = it->operand->type == DODO_OPERAND_REST && in->op->flow != DODO_FLOW_START;
  return it->variable >= 0 && (it->operand->is_written || is_open);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name that is being declared.
#define EACH_REACHED(in, code) \
  for (const dodo_instruction *in = (code).first; in != (code).end; in++) \
    if (in->is_reached)

#define EACH_ARGUMENT(it, in) \
  for (const dodo_argument *it = (in)->arguments; it < (in)->arguments + (in)->count; it++)
// NOLINTEND(bugprone-macro-parentheses)

/* ---- Findings ---- */

PRINTF(5)
void script_report(script_checker *job, uint32_t at, bool is_error, const char *rule,
                   const char *format, ...);
#define WARN_AT(job, in, ...) script_report(job, (in)->offset, false, __VA_ARGS__)

/* "smuggle.sc:87", "line 4" or "+0x8F2"; and "smug_van", "$fuel" or "3@". */
phrase script_place(const dodo_instruction *in);
dodo_name script_variable(const dodo_instruction *in, const dodo_argument *it);

/* So that no file takes long to check, one loop or chain of conditions is followed for at most
 * MAX_WALK instructions, and all walks together for at most MAX_WALK_TOTAL. Past either limit this
 * reports that the code was not checked, and gives false. */
enum { MAX_WALK = 1000, MAX_WALK_TOTAL = 20000000 };
bool may_walk(script_checker *job, const dodo_instruction *from, size_t so_far);

/* ---- Paths, for the rules that ask what can come after what ---- */

typedef struct path_walk {
  script_checker *job;
  /* Gives the state after an instruction, or PATH_ENDS. A jump is asked about twice: for going on,
   * and with `jumps` set for going to its label. */
  int (*step)(struct path_walk *walk, const dodo_instruction *in, int state);
  const dodo_instruction *subject; /* what the rule is asking about */
  int variable; /* the one that it follows; if that is a local, CLEO's calls are not entered */
  const dodo_instruction *found; /* this and the next are for the rule's results */
  int states;
  bool jumps;
  int depth; /* how many calls are open */
  uint32_t number;
} path_walk;

/* Each path starts in state 0: at one instruction; or at the start of a mission, or for -1 at that
 * of every other thread. */
void walk_paths(path_walk *walk, const dodo_instruction *start);
void walk_threads(path_walk *walk, int mission);

/* ---- The rules ---- */

void check_sizes(script_checker *job);                                /* script-size */
void check_loop(script_checker *job, const dodo_instruction *jump);   /* no-wait */
void check_chain(script_checker *job, const dodo_instruction *andor); /* condition-count */
void check_format(script_checker *job, const dodo_instruction *in);   /* bad-format */
void check_text_keys(script_checker *job, const game_texts *texts);   /* missing-text */
void check_types(script_checker *job);                                /* int-float */
void check_random(script_checker *job);                               /* random-range */
void check_handles(script_checker *job);  /* unchecked-handle and wrong-variable */
void check_missions(script_checker *job); /* the death check, counted-twice and unchecked-plane */

#endif
