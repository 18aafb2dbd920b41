/* From what a script asks to what a player does about it. */
#ifndef DODO_EXPLORE_GOALS_H
#define DODO_EXPLORE_GOALS_H

#include "bindings/explore/play.h"

/* Call it once, first. It puts the player in a vehicle if the mission starts with him in one. */
void goals_prepare(play *self);

/* How promising it is to send a jump the other way: 0 if no move can. See the blips first. */
enum { FAIR_PROSPECT = 8 };
void goals_see_blips(play *self);
int goal_prospect(const play *self, const decision *it);
/* Whether the explorer knows all that could change what an instruction does. */
bool goal_is_understood(const site *at);

/* Each of these makes moves, which may or may not have the effect. */
void goal_reverse(play *self, const decision *it);
void goal_anticipate(play *self); /* assumes an answer before it is asked for */
void goal_follow_blip(play *self);

/* What no condition has asked for. The rest of the kinds destroy something. */
typedef enum {
  MISCHIEF_DIE,
  MISCHIEF_STRAY,
  MISCHIEF_SWAP,
  MISCHIEF_PLANE,
  MISCHIEF_DAWDLE,
  MISCHIEF_KINDS = 16
} mischief;
void goal_mischief(play *self, mischief kind);

#endif
