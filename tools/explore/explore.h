/* Plays a mission by search, with only the moves that a player has. docs/explore.md says how. From
 * the bottom up:
 *
 *   map.c        the mission's branches, and how far each is from a pass
 *   play.c       a game, the moves made in it, and what the script did meanwhile
 *   tactics.c    travelling, boarding and fighting, each in several moves
 *   solvers.c    the moves that make a condition true or false
 *   goals.c      the moves that take a branch's other edge, and unprompted moves
 *   search.c     which state to go on from, and which jump to try
 *   stuck.c      states that lead to no ending
 *   ambush.c     spoils things while the script waits
 *   shrink.c     takes out the moves that do not matter
 *   test_file.c  writes moves as a Lua test
 *   explore.c    runs those in turn, for one mission
 *   summary.c    writes the report as text or JSON */
#ifndef DODO_EXPLORE_EXPLORE_H
#define DODO_EXPLORE_EXPLORE_H

#include "bindings/text/json.h"
#include "runtime/dodo_tools.h"

/* Long frames make game time cheap, and a loop that never waits must not use up the budget. */
enum { EXPLORE_FRAME_MS = 50, EXPLORE_MAX_INSTRUCTIONS = 1000000 };
#define EXPLORE_BUDGET 16

typedef struct {
  dodo_file file;
  const dodo_script *script; /* that file, read, and with its instructions built */
  dodo_options options;      /* its seed is the search's too */
  int64_t budget;            /* for each mission, in units of work: see play.c */
  /* How tests name the script; NULL if none are wanted. */
  const char *test_path;
  bool (*should_stop)(void);     /* or NULL */
  const char *const *signatures; /* of plug-ins' opcodes, as for dodo_declare */
  size_t signature_count;
} explore_plan;

/* An ending, whose rule is "passed" or "failed", or a finding. */
typedef struct {
  char rule[32];
  bool is_ending, is_fault;
  bool assumed; /* it took an assumption about something outside the stage */
  int64_t offset;
  int line;
  char message[512];
  buffer test; /* one call of dodo.mission */
} explore_result;

typedef struct {
  uint32_t offset;
  bool jumps; /* the edge that was never taken is the jump, not the fall-through */

} untaken_branch;

enum { MAX_RESULTS = 32 };

typedef struct {
  int mission;
  dodo_name name;
  bool passed, failed;
  size_t branches, branches_taken; /* a conditional jump has two */
  untaken_branch *untaken;
  explore_result results[MAX_RESULTS];
  size_t result_count;
} explore_report;

/* Fills a report that is all zero but for `mission`. Free it even after a failure. Calls for
 * different reports may run at the same time. */
bool explore_mission(const explore_plan *plan, explore_report *report, dodo_error *error);
void explore_report_free(explore_report *report);

/* With `in_full`, the branches that were never taken are listed. */
void explore_report_text(buffer *out, const explore_plan *plan, const explore_report *report,
                         bool in_full);
void explore_report_json(json_writer *json, const explore_plan *plan, const explore_report *report);

/* Where tests are written. All zero at first; free it even after a failure. */
typedef struct {
  const char *path;
  buffer script;  /* the script's path from there */
  buffer opening; /* the lines that every file starts with */
} test_folder;

/* Makes the folder, and sets the plan's `test_path`, so call it before exploring. */
bool test_folder_open(test_folder *folder, const char *path, explore_plan *plan, dodo_error *error);
bool test_folder_write(const test_folder *folder, const explore_report *report, dodo_error *error);
void test_folder_free(test_folder *folder);

#endif
