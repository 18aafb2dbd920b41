/* The stages of exploring a mission, from the search to the tests. */
#ifndef DODO_EXPLORE_SEARCH_H
#define DODO_EXPLORE_SEARCH_H

#include "tools/explore/goals.h"

enum { PATIENCE = 8 }; /* a run ends after this many steps in a row that gain nothing */

/* ---- results.c ---- */

/* A warning at an offset, whose message is still empty. */
dodo_diagnostic new_warning(const explorer *self, const char *rule, int64_t offset);
/* Gives the repro, or NULL if the result has one with better moves already. */
repro *keep_result(explorer *self, const dodo_diagnostic *result, const move_list *moves);
void keep_results(explorer *self); /* all that the game shows now */
/* Whether the game shows this ending or finding now. If so, it takes its wording from this run. */
bool game_shows(const explorer *self, dodo_diagnostic *wanted);
const repro *find_pass(const explorer *self); /* NULL until the mission has been won */

/* ---- search.c ---- */

void search_mission(explorer *self);
bool search_on(explorer *self, bool to_win, int patience, bool is_probe);
bool search_is_stopped(const explorer *self);
bool search_has_work(const explorer *self); /* it is not stopped, and is within its budget */
uint32_t branch_weight(const explorer *self, const decision *it, bool to_win);
const checkpoint *furthest_start(const explorer *self);

/* ---- stuck.c, ambush.c and settings.c ---- */

void find_stuck(explorer *self);
bool is_stuck(explorer *self);
void report_no_win(
    explorer *self); /* adds a finding if the mission was never won, or never ended */
void ambush_waits(explorer *self);
void find_left_settings(explorer *self);
/* Whether the mission has ended with the setting as the instruction at this offset made it. */
bool is_setting_left(const explorer *self, int offset);
dodo_listener settings_hear;                 /* its user is the explorer */
int setting_operands(const dodo_opcode *op); /* how many of them say which setting it is */

/* ---- cues.c, shrink.c and test_text.c ---- */

/* Makes the repro's moves from the mission's start, with cues before the first `count` of them. For
 * the first `delayable` moves, a cue may come a little later than the move did. */
bool play_with_cues(explorer *self, const repro *it, size_t count, size_t delayable);
/* Whether the repro's moves lead to its result again. If so, it makes them fit for a test. */
bool repro_confirm(explorer *self, repro *it);
void repro_write(explorer *self, const repro *it, buffer *out);
/* Adds a text as a Lua string, between two pieces of Lua. */
void write_quoted(buffer *out, const char *before, const char *text, const char *after);

#endif
