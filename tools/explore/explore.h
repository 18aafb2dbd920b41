/* Plays a mission by search, with only the moves that a player has. docs/reference/explore.md says
 * how. From the bottom up:
 *
 *   map.c          the mission's branches, and how far each is from a pass
 *   play.c         the game: what it shows, and its checkpoints
 *   moves.c        the moves that a player can make in it, and what the script asks meanwhile
 *   tactics.c      travelling, boarding and fighting, each in several moves
 *   solvers.c      the moves that make a condition true or false
 *   goals.c        the moves that take a branch's other edge, and unprompted moves
 *   results.c      the endings and findings so far
 *   search.c       which state to go on from, and which edge to aim for
 *   stuck.c        missions that do not end, or are not won
 *   ambush.c       spoils things while the script waits
 *   settings.c     settings that only some endings put back
 *   cues.c         makes the moves wait for the script, and not for a time
 *   shrink.c       takes out the moves that do not matter
 *   test_text.c    writes moves as a Lua test
 *   explore.c      runs those in turn, for one mission
 *   test_folder.c  saves the tests
 *   summary.c      writes the report as text or JSON */
#ifndef DODO_EXPLORE_EXPLORE_H
#define DODO_EXPLORE_EXPLORE_H

#include "bindings/text/json.h"
#include "runtime/game/option_table.h"

#include <stdatomic.h>

/* Long frames make game time cheap, and a loop that never waits must not use up the budget. */
enum { EXPLORE_FRAME_MS = 60, EXPLORE_MAX_INSTRUCTIONS = 1000000 };

typedef struct {
  const char *path;
  const dodo_script *script; /* that file, read */
  settings chosen;           /* with EXPLORE_FRAME_MS; its seed is the search's too */
  int64_t budget;            /* for each mission, in units of work: see play.h */
  const char *test_folder;   /* or NULL, if no tests are wanted */
  const char *main_path;     /* the main script beside which a CLEO script runs, or NULL */
  const char *with_path;     /* a Lua file that is given each game after loading, or NULL */
  bool force;                /* a test replaces whatever file has its name */
  atomic_bool *should_stop;  /* or NULL */
  /* test_folder_open fills these. */
  disk_path script_path; /* as seen from the test folder */
  buffer test_opening;   /* the lines that every test file starts with; for the caller to free */
} explore_plan;

/* A finding; or an ending, whose rule is "passed" or "failed". */
typedef struct {
  dodo_diagnostic finding;
  bool is_ending;
  bool assumed; /* it took an assumption about something outside the stage */
  buffer tests; /* the first result of each rule holds the tests of all that have this rule */
} explore_result;

typedef struct {
  uint32_t offset;
  bool jumps; /* the edge that was never taken is the jump, not the fall-through */
} untaken_edge;

typedef struct {
  int mission; /* 0 for a CLEO script */
  dodo_name name;
  bool is_complete; /* the search was not stopped early */
  unsigned samples; /* as dodo_samples_read gives them */
  size_t edges;     /* a conditional jump has two; the report calls them branches */
  LIST(untaken_edge) untaken;
  LIST(explore_result) results;
} explore_report;

/* Loads and boots a mission in a new game, which has the plan's settings. */
bool explore_load(const explore_plan *plan, dodo_game *game, int mission, dodo_error *error);
/* Then plays it, and fills a report that is all zero but for `mission`. Free that even after a
 * failure. Calls for different games may run at the same time. */
bool explore_mission(const explore_plan *plan, dodo_game *game, explore_report *report,
                     dodo_error *error);
void explore_report_free(explore_report *report);
/* The first result that has this rule, or NULL. */
explore_result *explore_find(const explore_report *report, const char *rule);

/* Makes the folder. Call it before exploring. */
bool test_folder_open(explore_plan *plan, dodo_error *error);
/* The file that holds a mission's tests of a rule. */
disk_path test_folder_path(const explore_plan *plan, int mission, const char *rule);
/* Saves all that it may, and reports each file that it may not. False if there is such a file. */
bool test_folder_write(const explore_plan *plan, const explore_report *report);

/* With `in_full`, the edges that were never taken are listed. */
void explore_report_text(buffer *out, const explore_plan *plan, const explore_report *report,
                         bool in_full);
void explore_report_json(json_writer *json, const explore_plan *plan, const explore_report *report);

#endif
