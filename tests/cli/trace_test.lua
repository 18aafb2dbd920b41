-- --trace, in both formats, and its filter.
local dodo = require "dodo"
local shell = require "tests.shell"
local has, exits, equal = shell.has, shell.exits, dodo.assert_equal

local files = {
  ["flight3.dat"] = "2\n0 0 50\n900 0 50\n",
  ["a_test.lua"] = [[
    require("dodo").mission('a "shot"', function(game)
      print "hello"
      game.op.start_drug_run()
      game:wait(1000)
      local x, y, z = game.op.find_drug_plane_coordinates()
      game:fire_rocket { from = { x, y, z - 10 }, at = { x, y, z } }
      game:wait(2000)
      game.op[0x833C]()
    end)]],
  ["a.sasm"] = [[
    SCRIPT_NAME 'MAIN'
    SET_VAR_INT $n 2
    ADD_VAL_TO_INT_VAR $n 3
    SET_LVAR_FLOAT 1@ 0.0625
    DIV_FLOAT_LVAR_BY_VAL 1@ 0.0
    NOT IS_INT_VAR_GREATER_THAN_NUMBER $n 4
    TERMINATE_THIS_SCRIPT]],
}

local function traced(...)
  local folder <close> = shell.folder(files)
  local arguments = { cwd = folder.path, ... }
  table.move({ "--frame-ms", 20, "--data", ".", "--data", "@sample" }, 1, 6, #arguments + 1, arguments)
  return exits(0, shell.dodo(arguments))
end

local function words(text)
  local found = {}
  for word in text:gmatch " ms  %S+ +(%S+)" do found[#found + 1] = word end
  return table.concat(found, " ")
end

dodo.mission("a trace has each opcode and each event, in order", function()
  local out = traced("run", "a_test.lua", "--trace").out
  has(out, 'mission: a "shot"\nhello\n')
  has(out, "    3020 ms  -               833C NOT HAS_DRUG_PLANE_BEEN_SHOT_DOWN -> false\n")
  equal(words(out), "033A spawn 03A6 rocket hit shot_down 833C")
end)

dodo.mission("a trace of bytecode has the thread, the offset and the variables", function()
  local out = traced("run", "a.sasm", "--trace").out
  assert(out:find "20 ms  main%+0x%x+ +0008 ADD_VAL_TO_INT_VAR %$n 3 %-> 5  ; a.sasm:3\n", out)
  has(out, "03A4 SCRIPT_NAME 'MAIN'  ;")
  has(out, "0007 SET_LVAR_FLOAT 1@ 0.0625 -> 0.0625  ;")
  has(out, "8018 NOT IS_INT_VAR_GREATER_THAN_NUMBER $n=5 4 -> false  ;")
end)

dodo.mission("JSON Lines are all that reaches stdout", function()
  for _, name in ipairs { "run", "test" } do
    local result = traced(name, "a_test.lua", "--trace-format", "json")
    for line in result.out:gmatch "(.-)\n" do assert(line:find '^{"time":%d+,.*}$', line) end
    has(result.out, '"event":"mission","name":"a \\"shot\\""}')
    has(result.out, '{"time":3020,"frame":151,"event":"opcode","opcode":"833C",'
      .. '"name":"HAS_DRUG_PLANE_BEEN_SHOT_DOWN","operands":[],"result":false}')
    has(result.err, "hello")
  end
  has(traced("run", "a.sasm", "--trace-format", "json").out, '"operands":["inf",0]')
end)

dodo.mission("the filter takes events, aircraft, numbers, names and threads", function()
  for filter, wanted in pairs {
    ["hit,033c"] = "hit 833C", shot_down = "shot_down", opcode = "033A 03A6 833C",
    coordinates = "03A6", drug_run = "033A spawn hit shot_down",
  } do
    equal(words(traced("run", "a_test.lua", "--trace-filter", filter).out), wanted)
  end
  has(traced("run", "a.sasm", "--trace-filter", "main").out, "SET_VAR_INT")
  has(traced("run", "a.sasm", "--trace-filter", "hti").err, "nothing that happened matches")
end)

dodo.mission("a jump in a mission names the offset at which the trace goes on", function()
  local script = shell.root .. "/tests/conformance/vm/fail_and_kill.gta3.scm"
  local out = traced("run", script, "--trace", "--mission", 0, "--for", "40ms").out
  assert(out:find "GOSUB (0x%x+)\n +40 ms  %w+%+%1 ", out)
end)
