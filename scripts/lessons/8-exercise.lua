-- Exercise 8. Return how many shots of a weapon it takes to do 100 points of damage, whatever
-- weapon.dat the player has.
local marks = require "marks"

marks.weapons(function(game, weapon_type)
  local damage = game.op.get_weapon_int(2, 1, "damage")
  return 100 // damage
end)
