-- Two endings of the drug run, each pinned in a golden trace. `dodo test --update` rewrites them.
local dodo = require "dodo"

local harbour = { ["flight3.dat"] = [[
4
-1500.0    0.0  120.0
 -200.0    0.0   50.0
  200.0    0.0   50.0
 1500.0  600.0   10.0
]] }
local pier = { 0, -60, 5 }

dodo.mission("a shot from the pier", { files = harbour, golden = "pier_shot.trace" }, function(game)
  game.op.start_drug_run()
  local window = game:firing_windows("drug_run", pier)[1]
  game:wait((window.first + window.last) // 2)
  game:fire_rocket { from = pier, direction = assert(game:aim("drug_run", pier)) }
  game:assert_within(10000, game.op.has_drug_plane_been_shot_down)
end)

dodo.mission("nobody shoots", { files = harbour, golden = "pier_landing.trace" }, function(game)
  game.op.start_drug_run()
  game:assert_within(200000, game.op.has_drug_run_been_completed)
  assert(not game.op.has_drug_plane_been_shot_down())
end)
