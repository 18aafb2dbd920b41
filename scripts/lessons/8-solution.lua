-- A solution to exercise 8.
local marks = require "marks"

marks.weapons(function(game, weapon_type)
  local damage = game.op.get_weapon_int(weapon_type, 1, "damage")
  return math.ceil(100 / damage)
end)
