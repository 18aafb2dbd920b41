-- Lesson 6: from the rocket to the flag.
local dodo = require "dodo"

dodo.mission("shooting it down", function(game)
  local function report(event)
    print("frame", event.frame, event.event)
  end
  game:on("rocket", report)
  game:on("hit", report)
  game:on("shot_down", report)

  game.op.start_drug_run()
  game:wait(10000)
  local x, y, z = game.op.find_drug_plane_coordinates()
  local spot = { x - 60, y - 20, z - 30 }
  local direction = assert(game:aim("drug_run", spot))
  game:fire_rocket { from = spot, direction = direction }

  game:wait_until(game.op.has_drug_plane_been_shot_down, 10000)
  print("frame", game.frame, "033C is true")
end)
