-- Lesson 8: scripts know weapons by number, and weapon.dat says what each one does.
local dodo = require "dodo"

local PLAYER, UZI = 0, 3

dodo.mission("weapon lookups", function(game)
  local row = assert(game:weapon(UZI))
  print(("type %d is %s: range %g, damage %d, clip %d"):format(UZI, row.name, row.range, row.damage, row.clip))

  game.op.give_weapon_to_player(PLAYER, UZI, 100) -- 01B1
  print("rounds", game.op.get_ammo_in_player_weapon(PLAYER, UZI)) -- 0419
  print("model", game.op.get_weapontype_model(UZI)) -- 0604, from CLEO
  print("damage", game.op.get_weapon_int(UZI, 1, "damage")) -- 7D00, dodo's own
end)
