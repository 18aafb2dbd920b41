-- A solution to exercise 6.
local marks = require "marks"

marks.shooting(function(game)
  local x, y, z = game.op.find_drug_plane_coordinates()
  game:fire_rocket { from = { x, y, z - 20 }, direction = { 0, 0, -1 } }
  game:step(63)
end)
