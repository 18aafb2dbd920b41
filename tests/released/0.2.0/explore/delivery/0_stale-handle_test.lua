-- Written by dodo explore. To watch it: dodo run FILE --replay replay.html
local dodo = require "dodo"

local options = { frame_ms = 50, max_instructions = 1000000 }

-- This fails until the script is mended:
-- 01AD LOCATE_CAR_2D on line 15 in thread 'deliver', frame 1304: car 257, made at +0x5E on line 8, was a wreck that the game removed at 65.1 s. The game uses the handle without testing it, and crashes; ask IS_CAR_DEAD first, after every WAIT
dodo.mission("mission 0 (DELIVER) has no finding stale-handle at line 15", options, function(game)
  game:load("../delivery.sasm", { mission = 0, boot = true })
  local player = game:player()
  game:wait(1000)
  player:take_car()                                  -- a player may do this unasked
  player:go_to({ 159.75, 0, 8.375 }, 40)
  game:entity("car", 257):kill()
  game:assume("is_button_pressed", { 0, 16 }, true)  -- to make IS_BUTTON_PRESSED true, at line 11
  game:wait(60200)
end)
