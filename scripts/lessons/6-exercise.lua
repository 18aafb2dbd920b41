-- Exercise 6. The drug run is in the air. Shoot it down, and
-- stop in the first frame in which 033C is true.
-- Use game:step, not game:wait_until.
local marks = require "marks"

marks.shooting(function(game)
  local x, y, z = game.op.find_drug_plane_coordinates()
  local below = { x, y, z - 30 }
  game:fire_rocket { from = below, direction = { 0, 0, -1 } }
  game:step(1)
end)
