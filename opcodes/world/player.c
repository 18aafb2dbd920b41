/* The player: his state, money and wanted level, and where he restarts. */
#include "opcodes/world/shared.h"

GIVES(GET_PLAYER_CHAR, it, "Gives the player's handle as a char.");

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

#define SAFE_TRAPS \
  "In safe mode nothing can harm the player or a vehicle that exists, and fires and rockets vanish."

DOES(SET_PLAYER_CONTROL, stage_set_safe_mode(stage, !v[1].i),
     "With 0, starts safe mode, and otherwise ends it.", .traps = SAFE_TRAPS);
DOES(MAKE_PLAYER_SAFE_FOR_CUTSCENE, stage_set_safe_mode(stage, true), "Starts safe mode.",
     .traps = SAFE_TRAPS, .related = "SET_PLAYER_CONTROL CLEAR_CUTSCENE");

/* ---- Numbers ---- */

GIVES(STORE_SCORE, stage->player.money, "Gives the player's money.");
GIVES(STORE_WANTED_LEVEL, stage->player.wanted, "Gives the wanted level, from 0 to 6.");
GIVES(GET_COLLECTABLE1S_COLLECTED, stage->player.packages,
      "Gives how many hidden packages the player has found.");

ASKS(IS_SCORE_GREATER, stage->player.money > v[1].i,
     "True if the player has more money than this.");
ASKS(IS_WANTED_LEVEL_GREATER, stage->player.wanted > v[1].i,
     "True if the wanted level is above this.");

STAGE_COMMAND(ADD_SCORE,
              "Adds to the player's money. It can go below 0, though not in Vice City.") {
  int32_t *money = &stage->player.money;
  *money = (int32_t)((uint32_t)*money + (uint32_t)v[1].i);
  if (*money < 0 && is_vc(stage)) *money = 0;
}

static int32_t clamp(int32_t value, int32_t low, int32_t high) {
  return value > high ? high : value < low ? low : value;
}

DOES(ALTER_WANTED_LEVEL, stage->player.wanted = clamp(v[1].i, 0, stage->player.max_wanted),
     "Sets the wanted level, up to its maximum.");
DOES(ALTER_WANTED_LEVEL_NO_DROP,
     stage->player.wanted = clamp(v[1].i, stage->player.wanted, stage->player.max_wanted),
     "Raises the wanted level to this, if it is lower.");
DOES(CLEAR_WANTED_LEVEL, stage->player.wanted = 0, "Sets the wanted level to 0.");

STAGE_COMMAND(SET_MAX_WANTED_LEVEL, "Sets the highest wanted level, which is 6 at first.") {
  stage->player.max_wanted = clamp(v[0].i, 0, 6);
  stage->player.wanted = clamp(stage->player.wanted, 0, stage->player.max_wanted);
}

DOES(INCREASE_PLAYER_MAX_HEALTH,
     stage_set_health(stage, it, stage->player.max_health += (float)v[1].i),
     "Raises the most health that the player can have, and fills him up to that.");
DOES(INCREASE_PLAYER_MAX_ARMOUR, it->armour = stage->player.max_armour += (float)v[1].i,
     "Raises the most armour that the player can have, and fills him up to that.");

DOES(SET_PLAYER_FAST_RELOAD, stage->player.fast_reload = v[1].i,
     "Says whether the player reloads quickly.");
DOES(SET_FREE_HEALTH_CARE, stage->player.restarts[HOSPITAL].is_free = v[1].i,
     "Says whether the player's next death is free.");
DOES(SET_GET_OUT_OF_JAIL_FREE, stage->player.restarts[POLICE_STATION].is_free = v[1].i,
     "Says whether the player's next arrest is free.");

GIVES(GET_NUM_OF_MODELS_KILLED_BY_PLAYER,
      (uint32_t)v[0].i < MAX_VICTIM_MODELS ? stage->player.kills[v[0].i] : 0,
      "Gives how many of a model the player has killed or wrecked.");

DOES(RESET_NUM_OF_MODELS_KILLED_BY_PLAYER,
     memset(stage->player.kills, 0, sizeof stage->player.kills),
     "Sets the player's count of kills to 0 for every model.");

STAGE_COMMAND(UNDRESS_CHAR, "Names the outfit that a char puts on.") {
  if (is_player(stage, it)) memcpy(stage->opcodes.outfit, v[1].text, TEXT_SIZE);
}

ASKS(IS_PLAYER_WEARING,
     name_equal(*stage->opcodes.outfit ? stage->opcodes.outfit : "player", v[1].text),
     "True if this is the player's outfit, which is PLAYER at first.");

/* ---- Restarts ---- */

static bool add_restart(stage_call *c) {
  restart_places *places = &c->stage->player.restarts[c->variant];
  if (places->count == MAX_RESTARTS)
    return FAULT(c->error, "pool-full",
                 "the game has room for %d such restart points, and one more corrupts its memory",
                 MAX_RESTARTS);
  places->points[places->count++] = (restart_point){point_at(c->v), c->v[3].f};
  return true;
}

OPCODE(ADD_HOSPITAL_RESTART, add_restart, HOSPITAL,
       "Adds a point where the player can restart after his death.");
OPCODE(ADD_POLICE_RESTART, add_restart, POLICE_STATION,
       "Adds a point where the player can restart after an arrest.");

DOES(SET_FADE_IN_AFTER_NEXT_DEATH, stage->player.restarts[HOSPITAL].stays_dark = !v[0].i,
     "With 0, the screen does not fade in after the player's next death.");
DOES(SET_FADE_IN_AFTER_NEXT_ARREST, stage->player.restarts[POLICE_STATION].stays_dark = !v[0].i,
     "With 0, the screen does not fade in after the player's next arrest.");

static void override_restart(player_status *player, const dodo_value *v) {
  player->has_next_restart = true;
  player->next_restart = (restart_point){point_at(v), v[3].f};
}

DOES(OVERRIDE_NEXT_RESTART, override_restart(&stage->player, v),
     "Says where the player restarts the next time.");
DOES(CANCEL_OVERRIDE_RESTART, stage->player.has_next_restart = false,
     "Undoes OVERRIDE_NEXT_RESTART.");
DOES(RESTART_CRITICAL_MISSION,
     (override_restart(&stage->player, v), stage_stop_player(stage, PLAYER_FAILED)),
     "Stops the player from playing, and restarts him at a point.");
