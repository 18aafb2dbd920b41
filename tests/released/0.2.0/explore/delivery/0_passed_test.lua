-- Written by dodo explore. To watch it: dodo run FILE --replay replay.html
local dodo = require "dodo"

local options = { frame_ms = 50, max_instructions = 1000000 }

dodo.mission("mission 0 (DELIVER) can be passed", options, function(game)
  game:load("../delivery.sasm", { mission = 0, boot = true })
  local player = game:player()
  game:assume("is_button_pressed", { 0, 16 }, true)  -- to make IS_BUTTON_PRESSED true, at line 11
  player:go_to({ 200, 0, 10.5 }, 7)                  -- to make LOCATE_CAR_2D true, at line 15
  player:enter(game:entity("car", 257))
  player:go_to({ 500, 9, 0 }, 40)
  game:assert_within(2000, function() return game:outcome() == "passed" end)
end)
