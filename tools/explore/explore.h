/* Plays a mission by search, with only the moves that a player has. docs/reference/explore.md says
 * how. From the bottom up:
 *
 *   map.c          the mission's branches, and how far each is from a pass
 *   play.c         a game, and what its script does
 *   moves.c        the moves that a player can make in it
 *   observe.c      what the script is asking
 *   tactics.c      travelling, boarding and fighting, each in several moves
 *   solvers.c      the moves that make a condition true or false
 *   goals.c        the moves that take a branch's other edge, and unprompted moves
 *   results.c      the endings and findings so far
 *   search.c       which state to go on from, and which edge to aim for
 *   stuck.c        missions that do not end, or are not won
 *   ambush.c       spoils things while the script waits
 *   settings.c     settings that only some endings put back
 *   shrink.c       takes out the moves that do not matter
 *   cues.c         makes the moves wait for the script, and not for a time
 *   test_text.c    writes moves as a Lua test
 *   explore.c      runs those in turn, for one mission
 *   test_folder.c  saves the tests
 *   summary.c      writes the report as text or JSON */
#ifndef DODO_EXPLORE_EXPLORE_H
#define DODO_EXPLORE_EXPLORE_H

#include "bindings/text/json.h"
#include "runtime/dodo_tools.h"

/* Long frames make game time cheap, and a loop that never waits must not use up the budget. */
enum { EXPLORE_FRAME_MS = 60, EXPLORE_MAX_INSTRUCTIONS = 1000000 };
#define EXPLORE_BUDGET 16

typedef struct {
  dodo_file file;
  const dodo_script *script; /* that file, read, and with its instructions built */
  dodo_options options;      /* its seed is the search's too */
  int64_t budget;            /* for each mission, in units of work: see play.h */
  const char *test_path;     /* how tests name the script; NULL if none are wanted */
  const char *main_path;     /* the main script beside which a CLEO script runs, or NULL */
  bool has_with;             /* a Lua file is given each game after loading */
  bool (*should_stop)(void); /* or NULL */
} explore_plan;

/* A finding; or an ending, whose rule is "passed" or "failed". */
typedef struct {
  dodo_diagnostic finding;
  bool is_ending;
  bool assumed; /* it took an assumption about something outside the stage */
  buffer test;  /* one call of dodo.mission, or empty */
} explore_result;

typedef struct {
  uint32_t offset;
  bool jumps; /* the edge that was never taken is the jump, not the fall-through */
} untaken_branch;

typedef struct {
  int mission; /* 0 for a CLEO script */
  dodo_name name;
  bool passed, failed;
  bool is_complete;                /* the search was not stopped early */
  unsigned samples;                /* as dodo_samples_read gives them */
  size_t branches, branches_taken; /* a conditional jump has two */
  untaken_branch *untaken;
  explore_result *results;
  size_t result_count;
} explore_report;

/* Loads and boots a mission in a new game, which has the plan's options. */
bool explore_load(const explore_plan *plan, dodo_game *game, int mission, dodo_error *error);
/* Then plays it, and fills a report that is all zero but for `mission`. Free that even after a
 * failure. Calls for different games may run at the same time. */
bool explore_mission(const explore_plan *plan, dodo_game *game, explore_report *report,
                     dodo_error *error);
void explore_report_free(explore_report *report);

/* Where tests are written. Set `path` and `force`; free it even after a failure. */
typedef struct {
  const char *path;
  bool force;
  buffer script;  /* the script's path from there */
  buffer opening; /* the lines that every file starts with */
} test_folder;

/* Makes the folder, and sets the plan's `test_path`, so call it before exploring. `with` is the
 * path of that Lua file, or NULL. `signatures` are those of plug-ins' opcodes. */
bool test_folder_open(test_folder *folder, explore_plan *plan, const char *with,
                      const char *const *signatures, size_t signature_count, dodo_error *error);
/* Adds the path of the file that holds a result's test. */
void test_folder_path(const test_folder *folder, const explore_report *report,
                      const explore_result *it, buffer *out);
/* Saves all that it may, and reports each file that it may not. Returns the exit status. */
int test_folder_write(const test_folder *folder, const explore_report *report);
void test_folder_free(test_folder *folder);

/* With `in_full`, the branches that were never taken are listed. */
void explore_report_text(buffer *out, const explore_plan *plan, const explore_report *report,
                         bool in_full);
void explore_report_json(json_writer *json, const explore_plan *plan, const test_folder *folder,
                         const explore_report *report);

#endif
