-- Lesson 8: scripts know weapons by number.
local dodo = require "dodo"

local PLAYER = 0
local UZI = 3

dodo.mission("weapon lookups", function(game)
  local op = game.op
  op.give_weapon_to_player(PLAYER, UZI, 100)
  print("rounds", op.get_ammo_in_player_weapon(PLAYER, UZI))
  print("model", op.get_weapontype_model(UZI))
  print("damage", op.get_weapon_int(UZI, 1, "damage"))
end)
