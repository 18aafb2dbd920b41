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
  int type = call->values[1].i;
  double clip_size;
  if (!check_type(call, error) || !game_weapon_number(game, type, 1, FIELD_CLIP, &clip_size, error))
    return false;
  inventory_change(&game->state.player, change, type, call->values[2].i, (int32_t)clip_size);
  return true;
}

static bool give_weapon(dodo_game *game, opcode_call *call, dodo_error *error) {
  return change_ammo(game, call, AMMO_GIVE, error);
}

static const opcode_doc give_weapon_doc = {
    "player type rounds",
    "Gives the player a weapon, or more rounds for it, up to 99999; fills its clip; and selects it.",
    "The selection becomes the current weapon only after this frame's scripts.",
    "ADD_AMMO_TO_PLAYER SET_PLAYER_AMMO GET_AMMO_IN_PLAYER_WEAPON",
    "game.op.give_weapon_to_player(0, 8, 5)\nassert(game.op.get_ammo_in_player_weapon(0, 8) == 5)",
    "GIVE_WEAPON_TO_PLAYER 0 8 5"};

static bool add_ammo(dodo_game *game, opcode_call *call, dodo_error *error) {
  return change_ammo(game, call, AMMO_ADD, error);
}

static const opcode_doc add_ammo_doc = {
    "player type rounds",
    "Adds rounds to a weapon, with no cap and without filling its clip.",
    "A weapon that the player lacks is given, but not selected.",
    "GIVE_WEAPON_TO_PLAYER SET_PLAYER_AMMO",
    "game.op.add_ammo_to_player(0, 2, 10)\ngame.op.add_ammo_to_player(0, 2, 10)\n"
    "assert(game.op.get_ammo_in_player_weapon(0, 2) == 20)",
    "ADD_AMMO_TO_PLAYER 0 2 10"};

static bool set_ammo(dodo_game *game, opcode_call *call, dodo_error *error) {
  return change_ammo(game, call, AMMO_SET, error);
}

static const opcode_doc set_ammo_doc = {
    "player type rounds",
    "Sets the total rounds of a weapon, with no cap.",
    "The clip stays as it is, even above the total. A weapon that the player lacks is given, but "
    "not selected.",
    "GIVE_WEAPON_TO_PLAYER ADD_AMMO_TO_PLAYER",
    "game.op.set_player_ammo(0, 2, 7)\nassert(game.op.get_ammo_in_player_weapon(0, 2) == 7)",
    "SET_PLAYER_AMMO 0 2 7"};

static bool select_weapon(dodo_game *game, opcode_call *call, dodo_error *error) {
  if (!check_type(call, error)) return false;
  inventory_select(&game->state.player, call->values[1].i);
  return true;
}

static const opcode_doc select_weapon_doc = {
    "player type",
    "Selects a weapon, if the player has it. It becomes current after this frame's scripts.",
    "Type 0 selects the highest empty slot, which leaves the current weapon in the player's hand.",
    "GET_CURRENT_PLAYER_WEAPON IS_CURRENT_PLAYER_WEAPON",
    "game.op.set_player_ammo(0, 2, 7)\ngame.op.set_current_player_weapon(0, 2)\ngame:step()\n"
    "assert(game.op.get_current_player_weapon(0) == 2)",
    "SET_PLAYER_AMMO 0 2 7\nSET_CURRENT_PLAYER_WEAPON 0 2"};

static bool remove_weapons(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)call, (void)error;
  inventory_empty(&game->state.player);
  return true;
}

static const opcode_doc remove_weapons_doc = {
    "player",
    "Takes all of the player's weapons; the current one becomes type 0 at once.",
    "The selection stays, so that weapon comes back into the player's hand if it is given again.",
    "GIVE_WEAPON_TO_PLAYER",
    "game.op.give_weapon_to_player(0, 8, 5)\ngame.op.remove_all_player_weapons(0)\n"
    "assert(game.op.get_ammo_in_player_weapon(0, 8) == 0)",
    "REMOVE_ALL_PLAYER_WEAPONS 0"};

static bool get_ammo(dodo_game *game, opcode_call *call, dodo_error *error) {
  if (!check_type(call, error)) return false;
  call->values[2].i = game->state.player.slots[call->values[1].i].total;
  return true;
}

static const opcode_doc get_ammo_doc = {
    "player type rounds",
    "Gives the total rounds of a weapon, its clip included, or 0 if the player lacks it.",
    NULL,
    "GIVE_WEAPON_TO_PLAYER SET_PLAYER_AMMO",
    "assert(game.op.get_ammo_in_player_weapon(0, 8) == 0)",
    "GET_AMMO_IN_PLAYER_WEAPON 0 8 $rockets"};

static bool get_current(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)error;
  call->values[1].i = game->state.player.current;
  return true;
}

#define CURRENT_TRAPS \
  "In the frame in which a weapon is given or selected, the old one is still current."

static const opcode_doc get_current_doc = {
    "player type",
    "Gives the type of the weapon in the player's hand.",
    CURRENT_TRAPS,
    "IS_CURRENT_PLAYER_WEAPON SET_CURRENT_PLAYER_WEAPON",
    "game.op.give_weapon_to_player(0, 8, 5)\nassert(game.op.get_current_player_weapon(0) == 0)\n"
    "game:step()\nassert(game.op.get_current_player_weapon(0) == 8)",
    "GET_CURRENT_PLAYER_WEAPON 0 $type"};

static bool is_current(dodo_game *game, opcode_call *call, dodo_error *error) {
  if (!check_type(call, error)) return false;
  call->result = game->state.player.current == call->values[1].i;
  return true;
}

static const opcode_doc is_current_doc = {"player type",
                                          "True if this type of weapon is in the player's hand.",
                                          CURRENT_TRAPS,
                                          "GET_CURRENT_PLAYER_WEAPON SET_CURRENT_PLAYER_WEAPON",
                                          "assert(game.op.is_current_player_weapon(0, 0))",
                                          "IS_CURRENT_PLAYER_WEAPON 0 8"};

// clang-format off
static const opcode rows[] = {
  {0x01B1, "GIVE_WEAPON_TO_PLAYER",     IN_GTA3, "iii", 0,            give_weapon,    &give_weapon_doc},
  {0x0113, "ADD_AMMO_TO_PLAYER",        IN_GTA3, "iii", 0,            add_ammo,       &add_ammo_doc},
  {0x017A, "SET_PLAYER_AMMO",           IN_GTA3, "iii", 0,            set_ammo,       &set_ammo_doc},
  {0x01B8, "SET_CURRENT_PLAYER_WEAPON", IN_GTA3, "ii",  0,            select_weapon,  &select_weapon_doc},
  {0x03B8, "REMOVE_ALL_PLAYER_WEAPONS", IN_GTA3, "i",   0,            remove_weapons, &remove_weapons_doc},
  {0x0419, "GET_AMMO_IN_PLAYER_WEAPON", IN_GTA3, "iiI", 0,            get_ammo,       &get_ammo_doc},
  {0x046F, "GET_CURRENT_PLAYER_WEAPON", IN_GTA3, "iI",  0,            get_current,    &get_current_doc},
  {0x02D7, "IS_CURRENT_PLAYER_WEAPON",  IN_GTA3, "ii",  OP_CONDITION, is_current,     &is_current_doc},
};
// clang-format on

const opcode_family inventory_family = {"inventory", rows, COUNT(rows)};
