/* The script checker's rules. Each is asked about every instruction that control can reach. */
#ifndef DODO_CHECK_SCRIPT_RULES_H
#define DODO_CHECK_SCRIPT_RULES_H

#include "runtime/check/script_flow.h"
#include "runtime/scm/script_file.h"

/* How far one loop or one chain of conditions is followed, and all of them in one file. */
enum { MAX_WALK = 1000, MAX_WALKING = 20000000 };

typedef struct {
  flow_map map;
  const struct dodo_script *source;
  struct script_findings *found;
  long walked;
  uint32_t *visits, visit; /* for each byte, the last walk that came there */
} script_checker;

/* ---- script_check.c ---- */

PRINTF(5)
void script_report(script_checker *job, uint32_t at, bool is_error, const char *rule,
                   const char *format, ...);

/* Returned by value, to be an argument of printf. */
typedef struct {
  char text[64];
} short_text;

short_text script_place(const script_checker *job, uint32_t at);          /* "line 4" or "+0x8F2" */
short_text script_variable(const script_checker *job, const operand *it); /* "$fuel" or "3@" */

/* ---- script_paths.c ---- */

void check_loop(script_checker *job, const flow_step *jump);
void check_chain(script_checker *job, const flow_step *andor);

/* ---- script_types.c ---- */

bool check_types(script_checker *job, dodo_error *error); /* of the whole file at once */

static inline bool is_variable(const operand *it) {
  return it->tag == TAG_GLOBAL || it->tag == TAG_LOCAL;
}

#endif
