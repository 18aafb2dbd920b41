/* The weapons of GTA III's player. The first operand is the player, of whom there is only one. */
#include "opcodes/families.h"

static bool check_type(const opcode_call *call, dodo_error *error) {
  int type = call->values[1].i;
  if (type >= 0 && type < INVENTORY_SLOTS) return true;
  return FAIL(error, DODO_FAULT, "the player has no slot for weapon type %d: the types are 0 to %d",
              type, INVENTORY_SLOTS - 1);
}

static bool change_ammo(dodo_game *game, const opcode_call *call, ammo_change change,
                        dodo_error *error) {
  game_stage *stage = stage_of(game, error);
  return stage && stage_change_ammo(stage, stage_player(stage), change, call->values[1].i,
                                    call->values[2].i, error);
}

static bool give_weapon(dodo_game *game, opcode_call *call, dodo_error *error) {
  return change_ammo(game, call, AMMO_GIVE, error);
}

OPCODE_IN(GTA3, GIVE_WEAPON_TO_PLAYER, give_weapon, 0,
          "Gives the player a weapon, or more rounds for it, up to 99999; fills its "
          "clip; and selects it.",
          .traps = "The selection becomes the current weapon only after this frame's scripts.",
          .related = "ADD_AMMO_TO_PLAYER SET_PLAYER_AMMO GET_AMMO_IN_PLAYER_WEAPON",
          .lua = "game.op.give_weapon_to_player(0, 8, 5)\n"
                 "assert(game.op.get_ammo_in_player_weapon(0, 8) == 5)",
          .sasm = "GIVE_WEAPON_TO_PLAYER 0 8 5");

static bool add_ammo(dodo_game *game, opcode_call *call, dodo_error *error) {
  return change_ammo(game, call, AMMO_ADD, error);
}

OPCODE_IN(GTA3, ADD_AMMO_TO_PLAYER, add_ammo, 0,
          "Adds rounds to a weapon, with no cap and without filling its clip.",
          .traps = "A weapon that the player lacks is given, but not selected.",
          .related = "GIVE_WEAPON_TO_PLAYER SET_PLAYER_AMMO",
          .lua = "game.op.add_ammo_to_player(0, 2, 10)\ngame.op.add_ammo_to_player(0, 2, 10)\n"
                 "assert(game.op.get_ammo_in_player_weapon(0, 2) == 20)",
          .sasm = "ADD_AMMO_TO_PLAYER 0 2 10");

static bool set_ammo(dodo_game *game, opcode_call *call, dodo_error *error) {
  return change_ammo(game, call, AMMO_SET, error);
}

OPCODE_IN(GTA3, SET_PLAYER_AMMO, set_ammo, 0, "Sets the total rounds of a weapon, with no cap.",
          .traps = "The clip stays as it is, even above the total. A weapon that the player "
                   "lacks is given, but not selected.",
          .related = "GIVE_WEAPON_TO_PLAYER ADD_AMMO_TO_PLAYER",
          .lua = "game.op.set_player_ammo(0, 2, 7)\n"
                 "assert(game.op.get_ammo_in_player_weapon(0, 2) == 7)",
          .sasm = "SET_PLAYER_AMMO 0 2 7");

static bool select_weapon(dodo_game *game, opcode_call *call, dodo_error *error) {
  game_stage *stage = stage_of(game, error);
  return stage && stage_select_weapon(stage, stage_player(stage), call->values[1].i, error);
}

OPCODE_IN(GTA3, SET_CURRENT_PLAYER_WEAPON, select_weapon, 0,
          "Selects a weapon, if the player has it. It becomes current after this "
          "frame's scripts.",
          .traps = "Type 0 selects the highest empty slot, which leaves the current weapon in "
                   "the player's hand.",
          .related = "GET_CURRENT_PLAYER_WEAPON IS_CURRENT_PLAYER_WEAPON",
          .lua = "game.op.set_player_ammo(0, 2, 7)\ngame.op.set_current_player_weapon(0, 2)\n"
                 "game:step()\nassert(game.op.get_current_player_weapon(0) == 2)",
          .sasm = "SET_PLAYER_AMMO 0 2 7\nSET_CURRENT_PLAYER_WEAPON 0 2");

static bool remove_weapons(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)call;
  game_stage *stage = stage_of(game, error);
  if (stage) stage_disarm(stage, stage_player(stage));
  return stage != NULL;
}

OPCODE_IN(GTA3, REMOVE_ALL_PLAYER_WEAPONS, remove_weapons, 0,
          "Takes all of the player's weapons; the current one becomes type 0 at once.",
          .traps = "The selection stays, so that weapon comes back into the player's hand if it "
                   "is given again.",
          .related = "GIVE_WEAPON_TO_PLAYER",
          .lua = "game.op.give_weapon_to_player(0, 8, 5)\n"
                 "game.op.remove_all_player_weapons(0)\n"
                 "assert(game.op.get_ammo_in_player_weapon(0, 8) == 0)",
          .sasm = "REMOVE_ALL_PLAYER_WEAPONS 0");

static bool get_ammo(dodo_game *game, opcode_call *call, dodo_error *error) {
  game_stage *stage = stage_of(game, error);
  if (!stage || !check_type(call, error)) return false;
  call->values[2].i = stage_ammo(stage, stage_player(stage), call->values[1].i);
  return true;
}

OPCODE_IN(GTA3, GET_AMMO_IN_PLAYER_WEAPON, get_ammo, 0,
          "Gives the total rounds of a weapon, its clip included, or 0 if the player "
          "lacks it.",
          .related = "GIVE_WEAPON_TO_PLAYER SET_PLAYER_AMMO",
          .lua = "assert(game.op.get_ammo_in_player_weapon(0, 8) == 0)",
          .sasm = "GET_AMMO_IN_PLAYER_WEAPON 0 8 $rockets");

static bool get_current(dodo_game *game, opcode_call *call, dodo_error *error) {
  game_stage *stage = stage_of(game, error);
  if (stage) call->values[1].i = stage_weapon_in_hand(stage, stage_player(stage));
  return stage != NULL;
}

#define CURRENT_TRAPS \
  "In the frame in which a weapon is given or selected, the old one is still current."

OPCODE_IN(GTA3, GET_CURRENT_PLAYER_WEAPON, get_current, 0,
          "Gives the type of the weapon in the player's hand.", .traps = CURRENT_TRAPS,
          .related = "IS_CURRENT_PLAYER_WEAPON SET_CURRENT_PLAYER_WEAPON",
          .lua = "game.op.give_weapon_to_player(0, 8, 5)\n"
                 "assert(game.op.get_current_player_weapon(0) == 0)\ngame:step()\n"
                 "assert(game.op.get_current_player_weapon(0) == 8)",
          .sasm = "GET_CURRENT_PLAYER_WEAPON 0 $type");

static bool is_current(dodo_game *game, opcode_call *call, dodo_error *error) {
  game_stage *stage = stage_of(game, error);
  if (!stage || !check_type(call, error)) return false;
  call->result = stage_weapon_in_hand(stage, stage_player(stage)) == call->values[1].i;
  return true;
}

OPCODE_IN(GTA3, IS_CURRENT_PLAYER_WEAPON, is_current, 0,
          "True if this type of weapon is in the player's hand.", .traps = CURRENT_TRAPS,
          .related = "GET_CURRENT_PLAYER_WEAPON SET_CURRENT_PLAYER_WEAPON",
          .lua = "assert(game.op.is_current_player_weapon(0, 0))",
          .sasm = "IS_CURRENT_PLAYER_WEAPON 0 8");
