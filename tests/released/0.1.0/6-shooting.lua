-- Lesson 6: from the rocket to the flag.
local dodo = require "dodo"

dodo.mission("shooting it down", function(game)
  local hit
  for _, name in ipairs { "rocket", "hit", "shot_down" } do
    game:on(name, function(event)
      if name == "hit" then hit = event.frame end
      print(("frame %d: %s"):format(event.frame, name))
    end)
  end

  game.op.start_drug_run()
  game:wait(10000)
  local x, y, z = game.op.find_drug_plane_coordinates()
  local spot = { x - 60, y - 20, z - 30 }
  game:fire_rocket { from = spot, direction = assert(game:aim("drug_run", spot)) }

  assert(game:wait_until(game.op.has_drug_plane_been_shot_down, 10000)) -- 033C
  print(("frame %d: 033C is true, %d frames after the hit"):format(game.frame, game.frame - hit))
end)
