/* The player: his state, money and wanted level, and where he restarts. */
#include "opcodes/world/shared.h"

OPCODE(GET_PLAYER_CHAR, get_member, MEMBER(entity, handle), "Gives the player's handle as a char.");

static bool is_in_state(stage_call *c) {
  bool killed_by_host = stage_frame(c->stage) <= c->game->state.dead_until;
  return give_truth(c, (killed_by_host ? PLAYER_WASTED : c->stage->player.state) ==
                           (player_state)c->variant);
}

OPCODE(IS_PLAYER_PLAYING, is_in_state, PLAYER_PLAYING,
       "True unless the player is wasted, busted, or about to restart.");
ALSO(CAN_PLAYER_START_MISSION);
OPCODE(IS_PLAYER_DEAD, is_in_state, PLAYER_WASTED,
       "True while the player is wasted: for the 4096 ms before he restarts.");
OPCODE(HAS_PLAYER_BEEN_ARRESTED, is_in_state, PLAYER_BUSTED, "True while the player is busted.");

enum { BY_OPERAND, ALWAYS_OFF };

static bool set_control(stage_call *c) {
  stage_set_safe_mode(c->stage, c->variant == ALWAYS_OFF || !c->v[1].i);
  return true;
}

#define SAFE_TRAPS \
  "In safe mode nothing can harm the player or a vehicle that exists, and fires and rockets vanish."

OPCODE(SET_PLAYER_CONTROL, set_control, BY_OPERAND,
       "With 0, starts safe mode, and otherwise ends it.", .traps = SAFE_TRAPS);
OPCODE(MAKE_PLAYER_SAFE_FOR_CUTSCENE, set_control, ALWAYS_OFF, "Starts safe mode.",
       .traps = SAFE_TRAPS, .related = "SET_PLAYER_CONTROL CLEAR_CUTSCENE");

/* ---- Numbers ---- */

OPCODE(STORE_SCORE, get_member, MEMBER(game_stage, player.money), "Gives the player's money.");
OPCODE(STORE_WANTED_LEVEL, get_member, MEMBER(game_stage, player.wanted),
       "Gives the wanted level, from 0 to 6.");
OPCODE(GET_COLLECTABLE1S_COLLECTED, get_member, MEMBER(game_stage, player.packages),
       "Gives how many hidden packages the player has found.");

OPCODE(IS_SCORE_GREATER, member_exceeds, MEMBER(game_stage, player.money),
       "True if the player has more money than this.");
OPCODE(IS_WANTED_LEVEL_GREATER, member_exceeds, MEMBER(game_stage, player.wanted),
       "True if the wanted level is above this.");

static bool add_money(stage_call *c) {
  int32_t *money = &c->stage->player.money;
  *money = (int32_t)((uint32_t)*money + (uint32_t)c->v[1].i);
  if (*money < 0 && is_vice_city(c)) *money = 0;
  return true;
}

OPCODE(ADD_SCORE, add_money, 0,
       "Adds to the player's money. It can go below 0, though not in Vice City.");

static int32_t clamp(int32_t value, int32_t low, int32_t high) {
  return value > high ? high : value < low ? low : value;
}

enum { EXACTLY, AT_LEAST, AS_MAXIMUM };

static bool set_wanted(stage_call *c) {
  player_status *player = &c->stage->player;
  int32_t level = clamp(c->v[c->call->count - 1].i, 0, 6);
  if (c->variant == AS_MAXIMUM)
    player->max_wanted = level;
  else if (c->variant != AT_LEAST || level > player->wanted)
    player->wanted = level;
  player->wanted = clamp(player->wanted, 0, player->max_wanted);
  return true;
}

OPCODE(ALTER_WANTED_LEVEL, set_wanted, EXACTLY, "Sets the wanted level, up to its maximum.");
OPCODE(ALTER_WANTED_LEVEL_NO_DROP, set_wanted, AT_LEAST,
       "Raises the wanted level to this, if it is lower.");
OPCODE(CLEAR_WANTED_LEVEL, clear_member, MEMBER(game_stage, player.wanted),
       "Sets the wanted level to 0.");
OPCODE(SET_MAX_WANTED_LEVEL, set_wanted, AS_MAXIMUM,
       "Sets the highest wanted level, which is 6 at first.");

enum { HEALTH, ARMOUR };

static bool raise_maximum(stage_call *c) {
  player_status *player = &c->stage->player;
  float *most = c->variant == ARMOUR ? &player->max_armour : &player->max_health;
  *most += (float)c->v[1].i;
  if (c->variant == ARMOUR) c->it->armour = *most;
  if (c->variant == HEALTH) stage_set_health(c->stage, c->it, *most);
  return true;
}

OPCODE(INCREASE_PLAYER_MAX_HEALTH, raise_maximum, HEALTH,
       "Raises the most health that the player can have, and fills him up to that.");
OPCODE(INCREASE_PLAYER_MAX_ARMOUR, raise_maximum, ARMOUR,
       "Raises the most armour that the player can have, and fills him up to that.");

OPCODE(SET_PLAYER_FAST_RELOAD, set_member, MEMBER(game_stage, player.fast_reload),
       "Says whether the player reloads quickly.");
OPCODE(SET_FREE_HEALTH_CARE, set_member, MEMBER(game_stage, player.free_care),
       "Says whether the player's next death is free.");
OPCODE(SET_GET_OUT_OF_JAIL_FREE, set_member, MEMBER(game_stage, player.free_bail),
       "Says whether the player's next arrest is free.");

static bool count_kills(stage_call *c) {
  uint32_t model = (uint32_t)c->v[0].i;
  return give_int(c, model < COUNT(c->stage->player.kills) ? c->stage->player.kills[model] : 0);
}

OPCODE(GET_NUM_OF_MODELS_KILLED_BY_PLAYER, count_kills, 0,
       "Gives how many of a model the player has killed or wrecked.");

static bool forget_kills(stage_call *c) {
  memset(c->stage->player.kills, 0, sizeof c->stage->player.kills);
  return true;
}

OPCODE(RESET_NUM_OF_MODELS_KILLED_BY_PLAYER, forget_kills, 0,
       "Sets the player's count of kills to 0 for every model.");

static bool set_outfit(stage_call *c) {
  if (c->it == stage_player(c->stage)) memcpy(c->stage->opcodes.outfit, c->v[1].text, TEXT_SIZE);
  return true;
}

OPCODE(UNDRESS_CHAR, set_outfit, 0, "Names the outfit that a char puts on.");

static bool is_wearing(stage_call *c) {
  const char *outfit = c->stage->opcodes.outfit;
  return give_truth(c, name_equal(*outfit ? outfit : "player", c->v[1].text));
}

OPCODE(IS_PLAYER_WEARING, is_wearing, 0,
       "True if this is the player's outfit, which is PLAYER at first.");

/* ---- Restarts ---- */

enum { HOSPITAL, POLICE_STATION };

static bool add_restart(stage_call *c) {
  player_status *player = &c->stage->player;
  int *count = &player->restart_count[c->variant];
  if (*count == MAX_RESTARTS)
    return FAULT(c->error, "pool-full",
                 "the game has room for %d such restart points, and one more corrupts its memory",
                 MAX_RESTARTS);
  player->restarts[c->variant][(*count)++] = (restart_point){point_at(c->v), c->v[3].f};
  return true;
}

OPCODE(ADD_HOSPITAL_RESTART, add_restart, HOSPITAL,
       "Adds a point where the player can restart after his death.");
OPCODE(ADD_POLICE_RESTART, add_restart, POLICE_STATION,
       "Adds a point where the player can restart after an arrest.");

OPCODE(SET_FADE_IN_AFTER_NEXT_DEATH, deny_member, MEMBER(game_stage, player.stays_dark[HOSPITAL]),
       "With 0, the screen does not fade in after the player's next death.");
OPCODE(SET_FADE_IN_AFTER_NEXT_ARREST, deny_member,
       MEMBER(game_stage, player.stays_dark[POLICE_STATION]),
       "With 0, the screen does not fade in after the player's next arrest.");

enum { NEXT_TIME, AT_ONCE };

static bool override_restart(stage_call *c) {
  player_status *player = &c->stage->player;
  player->has_next_restart = true;
  player->next_restart = (restart_point){point_at(c->v), c->v[3].f};
  if (c->variant == AT_ONCE) stage_stop_player(c->stage, PLAYER_FAILED);
  return true;
}

OPCODE(OVERRIDE_NEXT_RESTART, override_restart, NEXT_TIME,
       "Says where the player restarts the next time.");
OPCODE(CANCEL_OVERRIDE_RESTART, clear_member, MEMBER(game_stage, player.has_next_restart),
       "Undoes OVERRIDE_NEXT_RESTART.");
OPCODE(RESTART_CRITICAL_MISSION, override_restart, AT_ONCE,
       "Stops the player from playing, and restarts him at a point.");
