/* The weapons that the player and other chars carry. */
#include "opcodes/world/shared.h"

static bool change_ammo(stage_call *c) {
  return stage_change_ammo(c->stage, c->it, (ammo_change)c->variant, c->v[1].i, c->v[2].i,
                           c->error);
}

OPCODE(GIVE_WEAPON_TO_PLAYER, change_ammo, AMMO_GIVE,
       "Gives the player a weapon, or more rounds for it, up to 99999; fills its "
       "clip; and selects it.",
       .traps = "The selection becomes the current weapon only after this frame's scripts.",
       .related = "ADD_AMMO_TO_PLAYER SET_PLAYER_AMMO GET_AMMO_IN_PLAYER_WEAPON",
       .lua = "game.op.give_weapon_to_player(0, 8, 5)\n"
              "assert(game.op.get_ammo_in_player_weapon(0, 8) == 5)",
       .sasm = "GIVE_WEAPON_TO_PLAYER 0 8 5");
OPCODE(ADD_AMMO_TO_PLAYER, change_ammo, AMMO_ADD,
       "Adds rounds to a weapon, with no cap and without filling its clip.",
       .traps = "A weapon that the player lacks is given, but not selected.",
       .related = "GIVE_WEAPON_TO_PLAYER SET_PLAYER_AMMO",
       .lua = "game.op.add_ammo_to_player(0, 2, 10)\ngame.op.add_ammo_to_player(0, 2, 10)\n"
              "assert(game.op.get_ammo_in_player_weapon(0, 2) == 20)",
       .sasm = "ADD_AMMO_TO_PLAYER 0 2 10");
OPCODE_IN(GTA3, SET_PLAYER_AMMO, change_ammo, AMMO_SET,
          "Sets the total rounds of a weapon, with no cap.",
          .traps = "The clip stays as it is, even above the total. A weapon that the player "
                   "lacks is given, but not selected.",
          .related = "GIVE_WEAPON_TO_PLAYER ADD_AMMO_TO_PLAYER",
          .lua = "game.op.set_player_ammo(0, 2, 7)\n"
                 "assert(game.op.get_ammo_in_player_weapon(0, 2) == 7)",
          .sasm = "SET_PLAYER_AMMO 0 2 7");
OPCODE(GIVE_WEAPON_TO_CHAR, change_ammo, AMMO_GIVE,
       "Gives a char a weapon, or more rounds for it, and puts it in his hand at once.");
OPCODE(ADD_AMMO_TO_CHAR, change_ammo, AMMO_ADD,
       "Adds rounds to a char's weapon; in Vice City, to whatever is in that weapon's slot.");
OPCODE(SET_CHAR_AMMO, change_ammo, AMMO_SET, "Sets the total rounds of a char's weapon.");
OPCODE_IN(VC, SET_PLAYER_AMMO, change_ammo, AMMO_SET,
          "Sets the rounds of whatever is in this weapon's slot, up to 99999.");

enum { DETONATOR = 12 };

TRIES(GIVE_PLAYER_DETONATOR,
      stage_change_ammo(stage, stage_player(stage), AMMO_GIVE, DETONATOR, 1, c->error),
      "Gives the player the detonator, and selects it.");

STAGE_OPCODE(ENSURE_PLAYER_HAS_DRIVE_BY_WEAPON,
             "Gives a seated player an Uzi with so many rounds, or tops his submachine gun up.") {
  if (it->car == NO_HANDLE) return true;
  const weapon_stats *uzi = stage_weapon(stage, FACT(stage, uzi), c->error);
  if (!uzi) return false;
  const inventory_slot *slot = &stage_inventory(stage, it)->slots[uzi->slot];
  return (slot->owned && slot->total >= v[1].i) ||
         stage_change_ammo(stage, it, slot->owned ? AMMO_SET : AMMO_GIVE, uzi->type, v[1].i,
                           c->error);
}

static bool select_weapon(stage_call *c) {
  if (!stage_check_weapon_type(c->stage, c->it, c->v[1].i, c->error)) return false;
  int slot = stage_slot_of(c->stage, c->it, c->v[1].i);
  /* GTA III takes the player's last slot that holds this type, and an empty slot holds type 0. */
  if (c->v[1].i == 0 && is_player(c->stage, c->it) && !is_vc(c->stage))
    for (int i = 0; i < INVENTORY_SLOTS; i++)
      if (!inventory_owns(stage_inventory(c->stage, c->it), i)) slot = i;
  if (slot >= 0) stage_select_slot(c->stage, c->it, slot);
  return true;
}

OPCODE(SET_CURRENT_PLAYER_WEAPON, select_weapon, 0,
       "Selects a weapon, if the player has it. It becomes current after this frame's scripts.",
       .traps = "In GTA III, type 0 selects the highest empty slot, which leaves the current "
                "weapon in the player's hand.",
       .related = "GET_CURRENT_PLAYER_WEAPON IS_CURRENT_PLAYER_WEAPON",
       .lua = "game.op.set_player_ammo(0, 2, 7)\ngame.op.set_current_player_weapon(0, 2)\n"
              "game:step()\nassert(game.op.get_current_player_weapon(0) == 2)",
       .sasm = "SET_PLAYER_AMMO 0 2 7\nSET_CURRENT_PLAYER_WEAPON 0 2");
OPCODE(SET_CURRENT_CHAR_WEAPON, select_weapon, 0,
       "Puts a weapon in a char's hand at once, if he has it.");

DOES(REMOVE_ALL_PLAYER_WEAPONS, stage_disarm(stage, it),
     "Takes all of the player's weapons; the current one becomes type 0 at once.",
     .traps = "The selection stays, so that weapon comes back into the player's hand if it "
              "is given again.",
     .related = "GIVE_WEAPON_TO_PLAYER",
     .lua = "game.op.give_weapon_to_player(0, 8, 5)\n"
            "game.op.remove_all_player_weapons(0)\n"
            "assert(game.op.get_ammo_in_player_weapon(0, 8) == 0)",
     .sasm = "REMOVE_ALL_PLAYER_WEAPONS 0");
DOES(REMOVE_ALL_CHAR_WEAPONS, stage_disarm(stage, it), "Takes all of a char's weapons.");

/* GTA III finds a weapon's slot by its type, which it does not check. Vice City searches. */
static bool check_type(stage_call *c) {
  return is_vc(c->stage) || stage_check_weapon_type(c->stage, c->it, c->v[1].i, c->error);
}

TRIES(GET_AMMO_IN_PLAYER_WEAPON, check_type(c) && give_int(c, stage_ammo(stage, it, v[1].i)),
      "Gives the total rounds of a weapon, its clip included, or 0 if the player lacks it.",
      .related = "GIVE_WEAPON_TO_PLAYER SET_PLAYER_AMMO",
      .lua = "assert(game.op.get_ammo_in_player_weapon(0, 8) == 0)",
      .sasm = "GET_AMMO_IN_PLAYER_WEAPON 0 8 $rockets");
TRIES(GET_AMMO_IN_CHAR_WEAPON, check_type(c) && give_int(c, stage_ammo(stage, it, v[1].i)),
      "Gives the total rounds of a char's weapon, or 0 if he lacks it.");

ASKS(HAS_PLAYER_GOT_WEAPON, stage_slot_of(stage, it, v[1].i) >= 0,
     "True if the player carries this type of weapon.");

#define CURRENT_TRAPS \
  "In the frame in which a weapon is given or selected, the old one is still current."

GIVES(GET_CURRENT_PLAYER_WEAPON, stage_weapon_in_hand(stage, it),
      "Gives the type of the weapon in the player's hand.", .traps = CURRENT_TRAPS,
      .related = "IS_CURRENT_PLAYER_WEAPON SET_CURRENT_PLAYER_WEAPON",
      .lua = "game.op.give_weapon_to_player(0, 8, 5)\n"
             "assert(game.op.get_current_player_weapon(0) == 0)\ngame:step()\n"
             "assert(game.op.get_current_player_weapon(0) == 8)",
      .sasm = "GET_CURRENT_PLAYER_WEAPON 0 $type");
GIVES(GET_CURRENT_CHAR_WEAPON, stage_weapon_in_hand(stage, it),
      "Gives the type of the weapon in a char's hand.");

TRIES(IS_CURRENT_PLAYER_WEAPON,
      check_type(c) && give_truth(c, stage_weapon_in_hand(stage, it) == v[1].i),
      "True if this type of weapon is in the player's hand.", .traps = CURRENT_TRAPS,
      .related = "GET_CURRENT_PLAYER_WEAPON SET_CURRENT_PLAYER_WEAPON",
      .lua = "assert(game.op.is_current_player_weapon(0, 0))",
      .sasm = "IS_CURRENT_PLAYER_WEAPON 0 8");
TRIES(IS_CURRENT_CHAR_WEAPON,
      check_type(c) && give_truth(c, stage_weapon_in_hand(stage, it) == v[1].i),
      "True if this type of weapon is in a char's hand.");

STAGE_OPCODE(GET_CHAR_WEAPON_IN_SLOT,
             "Gives the type, rounds and model of what a char has in a slot, from 1 to 10.") {
  int32_t number = v[1].i;
  if (number < 1 || number > VC_SLOTS)
    return FAULT(c->error, "bad-weapon", "the slots are 1 to %d, not %d", VC_SLOTS, (int)number);
  const inventory_slot *slot = &stage_inventory(stage, it)->slots[number - 1];
  double model = -1;
  if (slot->type && !game_weapon_number(c->game, slot->type, 1, FIELD_MODEL, &model, c->error))
    return false;
  v[2].i = slot->type;
  v[3].i = slot->total;
  return give_int(c, (int32_t)model);
}
