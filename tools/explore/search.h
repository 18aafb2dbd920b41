/* The state of one mission's search. */
#ifndef DODO_EXPLORE_SEARCH_H
#define DODO_EXPLORE_SEARCH_H

#include "tools/explore/goals.h"
#include "tools/explore/repro.h"

enum { MAX_STARTS = 200, MAX_PROGRESS = 4096, MAX_STALLED = 4 };
enum { PATIENCE = 8 }; /* a run ends after this many steps in a row that gain nothing */

/* A state that runs can start from. */
typedef struct {
  checkpoint at;
  int tries;
} start_point;

typedef struct {
  play play;
  explore_report *report;
  size_t old_diagnostics; /* those of the set-up */
  int64_t budget;         /* the work at which to stop */
  int64_t last_discovery; /* the work at the latest new result or hit */
  uint16_t *failures;     /* for each edge, how often aiming for it has failed */
  start_point starts[MAX_STARTS];
  size_t start_count;
  int64_t quickest[MAX_PROGRESS]; /* for each amount of progress, the earliest frame that had it */
  checkpoint here, stalled[MAX_STALLED]; /* where a run stands, and where runs have stalled */
  uint32_t stalled_places[MAX_STALLED];
  size_t stalled_count;
  repro repros[MAX_RESULTS];
  size_t repro_count;
} search;

/* ---- search.c ---- */

void keep_start(search *job); /* the game's state, as one to go on from */
void search_mission(search *job);
bool search_on(search *job, bool to_win, int patience, bool is_probe);
bool search_is_stopped(const search *job);
uint32_t branch_weight(const search *job, const decision *it, bool to_win);
uint32_t thread_place(const play *self);

explore_result new_finding(const char *rule, int64_t offset, const char *message);
bool result_at(const search *job, size_t index, explore_result *it);
bool is_same_result(const explore_result *a, const explore_result *b);
void keep_result(search *job, const explore_result *result);
void keep_results(search *job);            /* all that the game shows now */
const repro *find_pass(const search *job); /* NULL until the mission has been won */

/* ---- stuck.c ---- */

void find_stuck(search *job);
bool is_stuck(search *job);
void add_attempt(search *job, repro *it);

/* ---- ambush.c ---- */

void ambush_waits(search *job);

#endif
