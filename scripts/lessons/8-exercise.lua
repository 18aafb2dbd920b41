-- Exercise 8. Return the fewest shots of the given weapon that
-- do at least 100 points of damage.
local marks = require "marks"

marks.weapons(function(game, weapon_type)
  local damage = game.op.get_weapon_int(2, 1, "damage")
  return 100 // damage
end)
