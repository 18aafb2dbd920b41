/* The stages of exploring a mission, from the player's tactics up to the tests. The moves that they
 * make may or may not have the intended effect. */
#ifndef DODO_EXPLORE_SEARCH_H
#define DODO_EXPLORE_SEARCH_H

#include "tools/explore/play.h"

enum { ANY_MODEL = -1, MAX_SHOTS = 25 };
enum { PATIENCE = 8 };         /* a run ends after this many steps in a row that gain nothing */
enum { BURNING_HEALTH = 240 }; /* a car that is damaged to this catches fire */

/* ---- tactics.c: what the player does in several moves. Each gives false if he could not. ---- */

/* A place that may move: an entity, or else a point. */
typedef struct {
  dodo_entity_id entity;
  dodo_point at;
} waypoint;

typedef enum { AS_HE_IS, ON_FOOT, BY_CAR } travel_mode;

/* Waits until the mission makes progress, for at most that time and work. */
void await_progress(explorer *self, int64_t most_ms, int64_t most_work);
bool locate(const explorer *self, waypoint *it); /* sets `at`; false if gone, or off the map */
dodo_point part_way(dodo_point from, dodo_point to, double most); /* as a test can write it */
bool approach(explorer *self, waypoint to, double within);        /* on foot or by car, as he is */
bool travel(explorer *self, waypoint to, travel_mode how, double within);
bool go_away(explorer *self, dodo_point from, double distance);
bool board(explorer *self, dodo_entity car);
/* Keeps near an entity until the mission makes progress; false if it stops or escapes first. */
bool tail(explorer *self, dodo_entity_id id);
bool shoot(explorer *self, dodo_entity it, int most);     /* until it dies, or `most` times */
bool harm(explorer *self, dodo_entity it, double amount); /* an amount of 0 kills */
void shoot_down(explorer *self, dodo_kind kind);

typedef enum {
  PICK_BLIP,
  PICK_CAR,          /* wrecks too */
  PICK_CAR_TO_DRIVE, /* of the given model, or else one that a script owns */
  PICK_CAR_TO_BURN,
  PICK_VICTIM,
  PICK_PASSER_BY,
  PICK_PICKUP, /* but no bribe */
  PICK_BRIBE
} entity_sort;

/* Of what the main script has set up, only bribes are of any sort. */
bool is_of_sort(const explorer *self, const dodo_entity *it, entity_sort sort, int model);
bool pick_entity(explorer *self, entity_sort sort, int model, dodo_entity *picked); /* at random */

/* ---- solvers.c: a solver tries to give one kind of condition the answer that is wanted ---- */

/* A condition as it was asked, and what is wanted of it. */
typedef struct {
  const dodo_opcode *op;
  const observation *asked;
  bool wanted;
  travel_mode how;           /* what the chain's other conditions ask of the player */
  dodo_entity first, second; /* those that its operands name; an id of 0 if there is none */
  int detail;                /* the solver's */
} request;

/* A solver's traits. */
enum {
  MAKES_TRUE = 1,
  MAKES_FALSE = 2,
  MAKES_EITHER = MAKES_TRUE | MAKES_FALSE,
  OPPOSITE = 4,   /* the condition is the negation of what `apply` solves */
  GOES_FIRST = 8, /* it is applied before the others of an ANDOR chain, whose work it could undo */
  INCOMPLETE = 16 /* a player has moves that it lacks, so its failure proves nothing */
};

typedef void solver_function(explorer *self, const request *it);
typedef struct {
  solver_function *apply; /* NULL if there is no solver */
  int traits;
  int detail; /* a health, a model or an aircraft, for `apply` */
} solver;

solver solver_for(const site *at);
solver_function solve_place, solve_in_car, assume_answer;
request request_for(const explorer *self, const observation *asked, bool wanted);
/* The middle of a LOCATE's box or of an area, and how far from there is surely outside. */
waypoint place_of(const explorer *self, const request *it, double *size);

/* ---- goals.c ---- */

/* The moves from now on belong together, and these words say what they are for. */
void begin_goal(explorer *self, const char *words);
/* How promising it is to aim for a branch's other edge: 0 if no move can lead there. Call
 * goals_find_blips first. */
int goal_weight(const explorer *self, const decision *it);
void goals_find_blips(explorer *self);
/* Whether the explorer has a move for everything that could change the result of an instruction. */
bool goal_is_understood(const site *at);

void goal_reverse(explorer *self, decision it); /* aims for the branch's other edge */
void goal_anticipate(explorer *self);           /* prepares for a condition that has yet to run */
/* While the script watches his speed, he may drive on rather than stand; true if he has. */
bool goal_keep_driving(explorer *self);
void goal_follow_blip(explorer *self); /* or goes for a pickup, if there is no blip */

/* Moves that no condition has asked for, which is how crashes are found. Every number below
 * UNASKED_KINDS that has no name here destroys something, so that is the commonest. */
typedef enum {
  UNASKED_DIE,
  UNASKED_GO_AWAY,
  UNASKED_LEAVE_OR_TAKE_CAR,
  UNASKED_SHOOT_PLANE,
  UNASKED_LONG_WAIT,
  UNASKED_COLLECT,
  UNASKED_BURN,
  UNASKED_BOARD,
  UNASKED_KINDS = 16
} unasked_move;
void goal_unasked(explorer *self, unasked_move kind);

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
void report_no_win(explorer *self); /* if the mission was never won, or never ended */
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
