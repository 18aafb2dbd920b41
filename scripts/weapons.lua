-- Looks weapons up in weapon.dat, as rows and through opcodes.
local dodo = require "dodo"

dodo.mission("the player gets a rocket launcher", function(game)
  for _, name in ipairs { "Colt45", "M16", "RocketLauncher" } do
    local weapon = assert(game:weapon(name))
    print(("%-15s type %d, range %g, damage %d, clip %d"):format(
      weapon.name, weapon.type, weapon.range, weapon.damage, weapon.clip))
  end

  local player = game:player()
  game.op.give_weapon_to_player(player, "RocketLauncher", 5) -- 01B1
  dodo.assert_equal(game.op.get_ammo_in_player_weapon(player, "RocketLauncher"), 5) -- 0419

  -- The player takes it in hand after this frame's scripts.
  assert(not game.op.is_current_player_weapon(player, "RocketLauncher")) -- 02D7
  game:step()
  assert(game.op.is_current_player_weapon(player, "RocketLauncher"))
end)

local san_andreas = { game = "sa", data = "@sample" }

dodo.mission("a San Andreas gun has a row for each skill", san_andreas, function(game)
  for skill = 0, 2 do
    local pistol = assert(game:weapon("pistol", skill))
    print(("%s at skill %d: accuracy %g, flags %s"):format(
      pistol.name, skill, pistol.accuracy, table.concat(pistol.flag_names, " ")))
  end
end)
