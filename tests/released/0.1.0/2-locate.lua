-- Lesson 2: one opcode starts the plane, and another says where it is.
local dodo = require "dodo"

dodo.mission("spawn and locate", function(game)
  local function report()
    local x, y, z = game.op.find_drug_plane_coordinates() -- 03A6
    print(("frame %4d, %5d ms: %7.1f %7.1f %7.1f"):format(game.frame, game.time, x, y, z))
  end

  game.op.start_drug_run() -- 033A
  report()
  game:step()
  report()
  game:wait(1000)
  report()
  game:wait(30000)
  report()
end)
