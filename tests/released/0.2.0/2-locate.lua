-- Lesson 2: one opcode starts the plane, and another finds it.
local dodo = require "dodo"

dodo.mission("spawn and locate", function(game)
  local function report()
    local x, y, z = game.op.find_drug_plane_coordinates()
    print(game.frame, math.floor(x), math.floor(y), math.floor(z))
  end

  print("frame", "X", "Y", "Z")
  game.op.start_drug_run()
  report()
  game:step(1)
  report()
  game:step(8)
  report()
  game:step(1)
  report()
  game:wait(30000)
  report()
end)
