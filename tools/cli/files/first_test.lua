-- Run this with `dodo test` in this folder. Add --trace to see each opcode.
local dodo = require "dodo"

-- The drug plane flies along data/paths/flight3.dat. Edit that file, and run this again.
dodo.mission("a rocket downs the drug plane", { data = "data" }, function(game)
  game.op.start_drug_run()
  game:wait(30000)

  local x, y, z = game.op.find_drug_plane_coordinates()
  print(("after 30 seconds the plane is at %.1f, %.1f, %.1f"):format(x, y, z))

  game:fire_rocket { from = { x, y, z - 30 }, at = { x, y, z } }
  assert(game:wait_until(game.op.has_drug_plane_been_shot_down, 5000), "the rocket missed")
end)
