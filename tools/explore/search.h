/* The state of one mission's search. */
#ifndef DODO_EXPLORE_SEARCH_H
#define DODO_EXPLORE_SEARCH_H

#include "tools/explore/goals.h"
#include "tools/explore/repro.h"

enum { MAX_STARTS = 200, MAX_PROGRESS = 4096, MAX_STALLED = 4, MAX_ENDINGS = 8 };
enum { PATIENCE = 8 }; /* a run ends after this many steps in a row that gain nothing */

/* A state that runs can start from. */
typedef struct {
  checkpoint at;
  int tries;
} start_point;

/* A run that has ended the mission, for find_left_settings. */
typedef struct {
  uint32_t kind;
  int progress;
  move_list moves;
  setting_log log;
} ending;

typedef struct {
  play play;
  explore_report *report;
  size_t old_diagnostics; /* those of the set-up */
  int64_t budget;         /* the work at which to stop */
  int64_t give_up_at;     /* the work at which to stop unless something new is found first */
  int64_t discoveries;    /* those of the play that have put that off */
  uint16_t *failures;     /* for each edge, how often aiming for it has failed */
  start_point starts[MAX_STARTS];
  size_t start_count;
  int64_t quickest[MAX_PROGRESS]; /* for each amount of progress, the earliest frame that had it */
  checkpoint here, stalled[MAX_STALLED]; /* where a run stands, and where runs have stalled */
  uint32_t stalled_places[MAX_STALLED];
  size_t stalled_count;
  repro *repros;
  size_t repro_count, repro_capacity;
  ending endings[MAX_ENDINGS];
  size_t ending_count;
  bool has_ended_alive; /* some run has ended the mission without the player's death */
} search;

/* ---- search.c ---- */

void keep_start(search *job); /* the game's state, as one to go on from */
void search_mission(search *job);
bool search_on(search *job, bool to_win, int patience, bool is_probe);
uint32_t branch_weight(const search *job, const decision *it, bool to_win);

/* ---- results.c ---- */

bool search_is_stopped(const search *job);
const checkpoint *furthest_start(const search *job);

/* A warning at an offset, whose message is still to be set. */
dodo_diagnostic new_warning(const search *job, const char *rule, int64_t offset);
/* Gives each ending and finding that the game shows now, from index 0; NULL past the last. */
const dodo_diagnostic *result_at(const search *job, size_t index);
dodo_diagnostic as_finding(const search *job, const dodo_diagnostic *shown); /* of a fault, too */
bool is_same_result(const dodo_diagnostic *a, const dodo_diagnostic *b, bool loosely);
/* Gives the repro, or NULL if the result has one with better moves already. */
repro *keep_result(search *job, const dodo_diagnostic *result, const move_list *moves);
void keep_results(search *job);            /* all that the game shows now */
const repro *find_pass(const search *job); /* NULL until the mission has been won */

/* ---- stuck.c ---- */

void find_stuck(search *job);
bool is_stuck(search *job);
void add_attempt(search *job, repro *it);
/* Whether the report needs a finding for a mission that was never won, or never ended. */
bool find_no_win(search *job, dodo_diagnostic *finding);

/* ---- ambush.c ---- */

void ambush_waits(search *job);

/* ---- settings.c ---- */

void find_left_settings(search *job);
/* Whether the mission has ended with the setting as the instruction at this offset made it. */
bool is_setting_left(const play *self, int offset);

#endif
