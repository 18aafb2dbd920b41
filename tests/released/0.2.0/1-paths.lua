-- Lesson 1: the flight takes the same time on any path.
local dodo = require "dodo"

local path = [[
2
0 0 50
1000 0 50
]]
local options = { files = { ["flight3.dat"] = path } }

dodo.mission("a straight path", options, function(game)
  game.op.start_drug_run()
  game:wait_until(game.op.has_drug_run_been_completed)
  print("Landed after", game.time // 1000, "seconds")
end)
