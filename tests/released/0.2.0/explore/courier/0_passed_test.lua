-- Written by dodo explore. To watch it: dodo run FILE --replay replay.html
local dodo = require "dodo"

local options = { frame_ms = 50, max_instructions = 1000000 }

dodo.mission("mission 0 (COURIER) can be passed", options, function(game)
  game:load("../courier.sasm", { mission = 0, boot = true })
  local player = game:player()
  player:go_to({ 28, 0, 11 }, 7)                     -- to make IS_CHAR_DEAD true, at line 38
  game:entity("char", 513):kill()
  player:take_car()                                  -- to collect a pickup
  player:go_to({ 108, 0, 10 }, 40)
  player:leave()
  player:go_to({ 110, 0, 10 }, 7)
  game:wait(60650)
  player:take_car()                                  -- to make HAS_DRUG_PLANE_BEEN_SHOT_DOWN true, at line 51
  player:go_to({ -65.375, -421, 10 }, 40)
  game:fire_rocket { from = player, direction = game:aim("drug_run", player) }
  game:assert_within(5000, function() return game:outcome() == "passed" end)
end)
