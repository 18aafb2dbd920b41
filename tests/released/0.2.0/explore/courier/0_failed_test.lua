-- Written by dodo explore. To watch it: dodo run FILE --replay replay.html
local dodo = require "dodo"

local options = { frame_ms = 50, max_instructions = 1000000 }

dodo.mission("mission 0 (COURIER) can be failed", options, function(game)
  game:load("../courier.sasm", { mission = 0, boot = true })
  local player = game:player()
  game:wait(3200)
  player:take_car()                                  -- a player may do this unasked
  player:go_to({ 62.5, 0, 11 }, 40)                  -- to make IS_CHAR_DEAD true, at line 38
  game:entity("char", 513):kill()
  player:leave()                                     -- to collect a pickup
  player:go_to({ 110, 0, 10 }, 7)
  game:assert_within(130000, function() return game:outcome() == "failed" end)
end)
