-- scripts/plane_missions.lua, on an invented mission.
local dodo = require "dodo"
local scripts = require "tests.game.scripts"
local shell = require "tests.shell"

local function play(rocket) return scripts.play("tests/game/ferry.sasm", 0, "@sample", rocket) end

dodo.mission("left alone in the plane missions' world, the plane lands", function()
  shell.has(play(), "M_FAIL 128100")
end)

dodo.mission("the world's rocket hits at the time given, and the flag follows 63 frames later", function()
  for _, time in ipairs { "30s", "30000", "30000ms", "0.5m" } do
    local story = play(time)
    assert(story == "package 31260, M_PASS 31260", story)
  end
end)

dodo.mission("a late rocket changes nothing, and a time that is none is an error", function()
  shell.has(play "5m", "M_FAIL")
  local result = shell.dodo { "run", "tests/game/ferry.sasm", "--with", "scripts/plane_missions.lua", "--", "soon" }
  assert(result.status ~= 0)
  shell.has(result.err, "must be like 30s or 30000, not 'soon'")
end)
