-- In the manner of A Drop in the Ocean: follow the second mission Dodo from start to landing.
local dodo = require "dodo"

dodo.mission("the drop-off plane flies its path, and lands", function(game)
  game.op.start_drug_drop_off() -- 0358

  -- No opcode tells a script that this plane has landed, so a script must go by the clock.
  for minute = 1, 8 do
    game:wait(60000)
    assert(not game.op.has_drop_off_plane_been_shot_down()) -- 0359
    local x, y, z = game.op.find_drop_off_plane_coordinates() -- 035A
    print(("Minute %d: %7.1f %7.1f %5.1f"):format(minute, x, y, z))
  end

  game:assert_within(60000, function() return game:flight "drop_off" == "landed" end)
  print(("It lands after %d s."):format(game.time // 1000))

  -- From now on, 035A crashes the real game.
  dodo.assert_fails(game.op.find_drop_off_plane_coordinates, "landed")
end)
