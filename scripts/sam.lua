-- In the manner of S.A.M.: a Dodo flies in from the sea, and the player waits on a pier with a
-- rocket launcher.
local dodo = require "dodo"

local pier = { 790, -170, 40 }

dodo.mission("a rocket from the pier downs the drug plane", function(game)
  ---@param format string
  ---@param ... any
  local function say(format, ...)
    print(("%6.2f s  " .. format):format(game.time / 1000, ...))
  end

  game.op.start_drug_run() -- 033A
  say("A Dodo starts its run.")

  game:wait(30000)
  say("It is at %.1f, %.1f, %.1f.", game.op.find_drug_plane_coordinates()) -- 03A6

  game:assert_within(60000, function() return game:aim("drug_run", pier) end, "a shot")
  local direction, ms = game:aim("drug_run", pier)
  game:fire_rocket { from = pier, direction = direction }
  say("It is in range. The rocket will hit in %d ms.", ms)

  game:assert_within(5000, game.op.has_drug_plane_been_shot_down) -- 033C
  say("The Dodo is shot down.")
end)
