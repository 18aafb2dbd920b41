-- Lesson 8: looking a weapon up.
local dodo = require "dodo"

dodo.mission("weapon lookups", function(game)
  local op, player = game.op, game:player()
  op.give_weapon_to_player(player, "uzi", 100)
  print("rounds", op.get_ammo_in_player_weapon(player, "uzi"))
  print("model", op.get_weapontype_model("uzi"))
  print("damage", op.get_weapon_int("uzi", 1, "damage"))
end)
