-- A solution to exercise 6.
local marks = require "marks"

marks.shooting(function(game)
  local x, y, z = game.op.find_drug_plane_coordinates()
  local below = { x, y, z - 30 }
  game:fire_rocket { from = below, direction = { 0, 0, 1 } }
  game:step(66)
end)
