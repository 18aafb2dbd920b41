/* How a char fights, and whom he takes for a threat. runtime/world/stage/actors.c has the rules. */
#include "opcodes/world/shared.h"

OPCODE(SET_CHAR_STAY_IN_SAME_PLACE, set_flags, STAYS_PUT,
       "Says whether a char fights from where he stands, and never flees.");
OPCODE(SET_CHAR_HEED_THREATS, set_flags, HEEDS_THREATS,
       "Says whether a char reacts to threats even while he has an order.");

DOES(SET_CHAR_ACCURACY, stage_char(stage, it)->accuracy = v[1].i,
     "Sets how well a char aims under orders: 60 at first, and at 100 every bullet hits.");
SETS(SET_CHAR_CEASE_ATTACK_TIMER, stage_char(stage, it)->pause_ends = frame_after(stage, v[1].i),
     "Has an attacker hold his fire for some milliseconds.");
SETS(SET_CHAR_THREAT_SEARCH, stage_char(stage, it)->threats |= (uint32_t)v[1].i,
     "Adds to a char's threats: bit n is ped type n, so 1 is the player; bit 20 is gunfire.",
     .traps =
         "He notices a threat that is ahead of him and within 30, and only if he has no order. "
         "In dodo he then attacks if he is armed, and otherwise flees for 10 s.",
     .related = "SET_CHAR_HEED_THREATS");
DOES(CLEAR_CHAR_THREAT_SEARCH, stage_char(stage, it)->threats = 0,
     "Has a char react to no threat.");

OPCODE(SET_CHAR_PERSONALITY, NULL, 0,
       "In the game, decides whether a char attacks a threat or flees.",
       .traps = "dodo ignores it: an armed char attacks, and any other flees.");

ASKS(HAS_CHAR_SPOTTED_PLAYER, stage_sees(it, other),
     "True if the other is ahead of a char, and under 40 away.",
     .traps = "dodo has no buildings to hide behind.");
ALSO(HAS_CHAR_SPOTTED_CHAR);

SETS(SET_EVERYONE_IGNORE_PLAYER, stage->city.ignores_player = v[1].i,
     "Says whether nobody attacks or chases the player. The end of a mission switches it off.");

enum { ADD, CLEAR, TEST };

static bool use_type_threats(stage_call *c) {
  if ((uint32_t)c->v[0].i >= PED_TYPES) return true;
  uint32_t *threats = &c->stage->opcodes.threats_by_type[c->v[0].i], given = (uint32_t)c->v[1].i;
  if (c->variant == TEST) return give_truth(c, *threats & given);
  *threats = c->variant == ADD ? *threats | given : *threats & ~given;
  return true;
}

#define FOR_THE_CITY "That is for the city's people. A script's char has threats of his own."

OPCODE(SET_THREAT_FOR_PED_TYPE, use_type_threats, ADD, "Adds to the threats of a ped type.",
       .traps = FOR_THE_CITY);
OPCODE(CLEAR_THREAT_FOR_PED_TYPE, use_type_threats, CLEAR, "Takes from the threats of a ped type.",
       .traps = FOR_THE_CITY);
OPCODE(IS_THREAT_FOR_PED_TYPE, use_type_threats, TEST,
       "True if a ped type has any of these threats. In dodo it has none at first.");
