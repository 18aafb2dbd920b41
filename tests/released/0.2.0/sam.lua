-- In the manner of S.A.M.: a Dodo flies in, and the player waits below with a rocket launcher.
local dodo = require "dodo"

dodo.mission("a rocket downs the drug plane", function(game)
  ---@param format string
  ---@param ... any
  local function say(format, ...)
    print(("%6.2f s  " .. format):format(game.time / 1000, ...))
  end

  game.op.start_drug_run() -- 033A
  say("A Dodo starts its run.")

  game:wait(30000)
  local x, y, z = game.op.find_drug_plane_coordinates() -- 03A6
  say("It is at %.1f, %.1f, %.1f.", x, y, z)

  local rooftop = { x, y, z - 60 }
  local direction, ms = assert(game:aim("drug_run", rooftop))
  game:fire_rocket { from = rooftop, direction = direction }
  say("A rocket fired from 60 units below will hit it in %d ms.", ms)

  game:assert_within(10000, game.op.has_drug_plane_been_shot_down) -- 033C
  say("The Dodo is shot down.")
end)
