/* The state of one mission's search. */
#ifndef DODO_EXPLORE_SEARCH_H
#define DODO_EXPLORE_SEARCH_H

#include "bindings/explore/goals.h"
#include "bindings/explore/result.h"

enum { MAX_MOMENTS = 200, MAX_PROGRESS = 4096, MAX_SUSPECTS = 4, PATIENCE = 8 };

typedef struct {
  moment at;
  int tries;
} start_point;

typedef struct {
  play play;
  explore_report *report;
  size_t old_diagnostics; /* those of the set-up */
  int64_t budget, last_discovery;
  uint16_t *failures; /* for each way of a branch, how often aiming for it came to nothing */
  start_point starts[MAX_MOMENTS];
  size_t start_count;
  int64_t quickest[MAX_PROGRESS];      /* the earliest frame in which a run had come so far */
  moment here, suspects[MAX_SUSPECTS]; /* where a run stands, and where runs have stalled */
  uint32_t suspect_places[MAX_SUSPECTS];
  size_t suspect_count;
  outcome outcomes[MAX_RESULTS];
  size_t outcome_count;
} search;

/* ---- search.c ---- */

void keep_start(search *job); /* the game's state, as one to go on from */
void search_mission(search *job);
bool search_on(search *job, bool to_win, int patience, bool is_probe);
bool search_is_stopped(const search *job);
uint32_t appeal(const search *job, const decision *it, bool to_win);
uint32_t thread_place(const play *self);

explore_result new_finding(const char *rule, int64_t offset, const char *message);
bool result_at(const search *job, size_t index, explore_result *it);
bool is_same_result(const explore_result *a, const explore_result *b);
void keep_result(search *job, const explore_result *result);
bool has_passed(const search *job);

/* ---- stuck.c ---- */

void find_stuck(search *job);
bool is_stuck(search *job);
void add_attempt(search *job, outcome *it);

#endif
