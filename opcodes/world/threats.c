/* How a char fights, and whom he takes for a threat. runtime/world/stage/attack.c has the rules. */
#include "opcodes/world/shared.h"

OPCODE(SET_CHAR_STAY_IN_SAME_PLACE, set_flags, STAYS_PUT,
       "Says whether a char fights from where he stands, and never flees.");
OPCODE(SET_CHAR_HEED_THREATS, set_flags, HEEDS_THREATS,
       "Says whether a char reacts to threats even while he has an order.");

enum { PAUSE, THREATS };

static bool change_attacker(stage_call *c) {
  char_state *state = stage_char(c->stage, c->it);
  if (c->variant == PAUSE) state->pause_ends = frame_after(c->stage, c->v[1].i);
  if (c->variant == THREATS) state->threats |= (uint32_t)c->v[1].i;
  stage_wake(c->stage);
  return true;
}

OPCODE(SET_CHAR_ACCURACY, set_member, MEMBER(char_state, accuracy),
       "Sets how well a char aims under orders: 60 at first, and at 100 every bullet hits.");
OPCODE(SET_CHAR_CEASE_ATTACK_TIMER, change_attacker, PAUSE,
       "Has an attacker hold his fire for some milliseconds.");
OPCODE(SET_CHAR_THREAT_SEARCH, change_attacker, THREATS,
       "Adds to a char's threats: bit n is ped type n, so 1 is the player; bit 20 is gunfire.",
       .traps =
           "He notices a threat that is ahead of him and within 30, and only if he has no order. "
           "In dodo he then attacks if he is armed, and otherwise flees for 10 s.",
       .related = "SET_CHAR_HEED_THREATS");
OPCODE(CLEAR_CHAR_THREAT_SEARCH, clear_member, MEMBER(char_state, threats),
       "Has a char react to no threat.");

static bool has_spotted(stage_call *c) {
  return give_truth(c, stage_sees(c->it, c->other));
}

OPCODE(HAS_CHAR_SPOTTED_PLAYER, has_spotted, 0,
       "True if the other is ahead of a char, and under 40 away.",
       .traps = "dodo has no buildings to hide behind.");
ALSO(HAS_CHAR_SPOTTED_CHAR);

OPCODE(SET_EVERYONE_IGNORE_PLAYER, set_member, MEMBER(game_stage, city.ignores_player),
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
