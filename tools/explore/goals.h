/* Goals: the moves that a player makes in answer to what the script tests. */
#ifndef DODO_EXPLORE_GOALS_H
#define DODO_EXPLORE_GOALS_H

#include "tools/explore/play.h"

/* Call it once, first. It puts the player in a vehicle if the mission starts with him in one. */
void goals_prepare(play *self);

/* How promising it is to aim for a branch's other edge: 0 if no move can lead there. Call
 * goals_find_blips first. */
int goal_weight(const play *self, const decision *it);
void goals_find_blips(play *self);
/* Whether the explorer has a move for everything that could change the result of an instruction. */
bool goal_is_understood(const site *at);

/* Each of these makes moves, which may or may not have the effect. */
void goal_reverse(play *self, const decision *it); /* aims for the branch's other edge */
void goal_anticipate(play *self); /* prepares for a condition that has yet to run */
/* While the script watches his speed, he may drive on rather than stand; true if he has. */
bool goal_keep_driving(play *self);
void goal_follow_blip(play *self); /* or goes for a pickup, if there is no blip */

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
void goal_unasked(play *self, unasked_move kind);

#endif
