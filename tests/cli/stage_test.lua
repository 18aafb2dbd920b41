-- What `dodo run` does and says about the stage.
local dodo = require "dodo"
local shell = require "tests.shell"

local SCRIPT = [[
CREATE_OBJECT 1300 5.0 6.0 7.0 $door
DECLARE_MISSION_FLAG $on_mission
WAIT 0
TERMINATE_THIS_SCRIPT
.mission 0
SET_OBJECT_HEADING $door 90.0
IS_BUTTON_PRESSED 0 16
IS_BUTTON_PRESSED 0 15
IS_GARAGE_OPEN 1
MISSION_HAS_FINISHED
TERMINATE_THIS_SCRIPT
]]

local function run(status, script, ...)
  local folder <close> = shell.folder { ["main.sasm"] = script }
  return shell.exits(status, shell.dodo { "run", folder.path .. "/main.sasm", ... })
end

dodo.mission("a mission that needs the set-up says so, and runs under --boot", function()
  shell.has(run(1, SCRIPT, "--mission", 0).err, "add --boot")
  shell.has(run(0, SCRIPT, "--mission", 0, "--boot").out, "mission 0 ended")
  shell.has(run(2, SCRIPT, "--boot").err, "--mission N")
end)

dodo.mission("a fault in the set-up is the script's, and suggests no booting", function()
  local result = run(1, "GET_CAR_HEALTH 0 $health\n" .. SCRIPT, "--mission", 0, "--boot")
  shell.has(result.err, "car 0 does not exist")
  shell.lacks(result.err, "--boot")
end)

dodo.mission("a run lists the outside opcodes that it asked", function()
  local result = run(0, SCRIPT, "--mission", 0, "--boot")
  shell.has(result.err, "00E1 IS_BUTTON_PRESSED, 2 times\n  03B0 IS_GARAGE_OPEN, 1 time\n")
end)
