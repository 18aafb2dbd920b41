/* From what a script asks to what a player does about it. */
#ifndef DODO_EXPLORE_GOALS_H
#define DODO_EXPLORE_GOALS_H

#include "tools/explore/play.h"

/* Call it once, first. It puts the player in a vehicle if the mission starts with him in one. */
void goals_prepare(play *self);

/* How promising it is to send a jump the other way: 0 if no move can. Find the blips first. */
int goal_weight(const play *self, const decision *it);
void goals_find_blips(play *self);
/* Whether the explorer knows all that could change what an instruction does. */
bool goal_is_understood(const site *at);

/* Each of these makes moves, which may or may not have the effect. */
void goal_reverse(play *self, const decision *it); /* tries to send that jump the other way */
void goal_anticipate(play *self);                  /* assumes an answer before it is asked for */
void goal_follow_blip(play *self);                 /* with no blip, he goes for a pickup */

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
