-- Run this with `dodo test` in this folder. It compiles main.sc afresh each time.
local dodo = require "dodo"

local function score(game)
  return game.op.store_score(game:global "player")
end

dodo.mission("a rocket earns the reward", { data = "data" }, function(game)
  game:load "main.sc"
  game:wait(30000)
  local x, y, z = game.op.find_drug_plane_coordinates()
  game:fire_rocket { from = { x, y, z - 30 }, at = { x, y, z } }
  game:wait(5000)
  dodo.assert_equal(score(game), 5000)
end)

dodo.mission("the mission fails if the Dodo lands", { data = "data" }, function(game)
  local shown
  game:on("text", function(event) shown = event.text end)
  game:load "main.sc"
  game:wait(200000)
  dodo.assert_equal(shown, "Mission failed!")
  dodo.assert_equal(score(game), 0)
end)
