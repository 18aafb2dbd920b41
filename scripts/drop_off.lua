-- In the manner of A Drop in the Ocean: follow the second mission Dodo from start to landing.
local dodo = require "dodo"

dodo.mission("the drop-off plane crosses the bay, and lands", function(game)
  ---@return boolean
  local function over_the_bay()
    local x, y = game.op.find_drop_off_plane_coordinates() -- 035A
    return x > 600 and y > -500 and y < 500
  end

  game.op.start_drug_drop_off() -- 0358
  game:wait(1000) -- a new Dodo is at 0, 0, 0 until it has moved

  game:assert_within(300000, over_the_bay)
  print(("It reaches the bay after %d s."):format(game.time // 1000))
  game:assert_within(200000, function() return not over_the_bay() end)
  print(("It leaves the bay after %d s."):format(game.time // 1000))

  -- No opcode tells a script that this plane has landed, and 035A then crashes the game.
  game:assert_within(600000, function() return game:flight "drop_off" == "landed" end)
  print(("It lands after %d s."):format(game.time // 1000))
  assert(not game.op.has_drop_off_plane_been_shot_down()) -- 0359
  dodo.assert_fails(game.op.find_drop_off_plane_coordinates, "landed")
end)
