-- What each installed copy of dodo must be able to run.
local dodo = require "dodo"

dodo.mission("a rocket downs the drug plane", function(game)
  game.op.start_drug_run()
  game:wait(30000)
  local x, y, z = game.op.find_drug_plane_coordinates()
  game:fire_rocket { from = { x, y, z - 30 }, at = { x, y, z } }
  assert(game:wait_until(game.op.has_drug_plane_been_shot_down, 5000))
  print("the plane is " .. game:flight "drug_run")
end)
