-- Running CLEO scripts. tests/conformance/cleo has the recorded programs.
local dodo = require "dodo"
local shell = require "tests.shell"

local function cleo(source, game_name)
  return { source = (".game %s\n.cleo\n%s"):format(game_name or "vc", source) }
end

local function fault_of(source)
  local game <close> = dodo.new()
  game:load(cleo(source))
  local ok, message = pcall(game.step, game, 2)
  assert(not ok, "no fault in " .. source)
  return tostring(message)
end

local function rules_of(game)
  local rules = {}
  for i, finding in ipairs(game:diagnostics()) do rules[i] = finding.rule end
  return table.concat(rules, " ")
end

-- Assembles each source into a file of a scratch folder.
local function folder_of(sources)
  local files = {}
  for name, source in pairs(sources) do files[name .. ".sasm"] = cleo(source).source end
  local folder = shell.folder(files)
  for name in pairs(sources) do shell.exits(0, shell.dodo { "asm", name .. ".sasm", "-o", name, cwd = folder.path }) end
  return folder
end

dodo.mission("what CLEO leaves undefined is a fault that says why", function()
  for source, cause in pairs {
    ["NOP\nCLEO_RETURN 0"] = "no CLEO_CALL is open",
    ["NOP\nCLEO_CALL @f 0 0@\n:f\nCLEO_RETURN 0"] = "gives 0, and the call at +0x2 takes 1",
    ["NOP\nCLEO_CALL @f 0 0@\n:f\nCLEO_RETURN 2 1"] = "announces 2 results and gives 1",
    ["NOP\nCLEO_CALL @f 2 1\n:f\nNOP"] = "announces 2 arguments",
    ["NOP\nCLEO_CALL @f 0 5\n:f\nNOP"] = "must be a variable",
    ["NOP\n:f\nCLEO_CALL @f 0"] = "65536 calls are open",
    ["SET_CLEO_SHARED_VAR 65535 1"] = "must be 0 to 65534",
    ["GET_CLEO_ARRAY -1 0@"] = "must be 0 to 254",
    ["MOD 1 0 0@"] = "division by zero",
    ["INT_DIV -2147483648 -1 0@"] = "overflows",
    ["RETURN_IF_FALSE"] = "return stack is empty",
    ["NOP\n0039: 0@ 0\n:again\nGOSUB_IF_FALSE @again\nGOTO @again"] = "return stack is full",
    ["0006: 0@ 123456\nSTREAM_CUSTOM_SCRIPT 0@"] = "not the address of a string",
  } do
    shell.has(fault_of(source), cause)
  end
end)

dodo.mission("functions of two threads may wait at once, and each has its own array", function(game)
  for _, ms in ipairs { 100, 40 } do
    game:load(cleo(("NOP\nSET_CLEO_ARRAY 9 %d\nCLEO_CALL @f 1 %d 0@\nWAIT 9000\n"
      .. ":f\nWAIT 0@\nGET_CLEO_ARRAY 9 1@\nINT_ADD 0@ 1@ 2@\nCLEO_RETURN 1 2@"):format(ms, ms)))
  end
  game:wait(200)
  local threads = game:threads()
  assert(threads[1].locals[1] == 80 and threads[2].locals[1] == 200)
end)

dodo.mission("powers and logarithms agree with Lua's to a single's precision", function(game)
  local op = game.op
  for base = 0.125, 40, 1.375 do
    for exponent = -9, 9, 0.75 do
      assert(math.abs(op.pow(base, exponent) / base ^ exponent - 1) < 1.2e-7)
    end
    assert(math.abs(op.log(base, 7) / math.log(base, 7) - 1) < 1.2e-7)
  end
  assert(op.pow(0, 0) == 1 and op.pow(0, 2) == 0 and op.pow(0, -1) == math.huge and op.pow(-2, -3) == -0.125)
  assert(op.pow(10, 60) == math.huge and op.log(0, 2) == -math.huge)
  for _, nan in ipairs { op.pow(-2, 0.5), op.log(-1, 2), op.log(1, 1) } do assert(nan ~= nan) end
end)

dodo.mission("alone, a script has the stock globals, with the player's char", function()
  for name, stock in pairs { gta3 = { 44, 17276 }, vc = { 12, 34332 } } do
    local game <close> = dodo.new()
    game:load(cleo(("0004: &%d 7"):format(stock[2]), name))
    game:step()
    assert(game:global(stock[2]) == 7 and game:global(stock[1]) == game:player().handle)
    assert(not pcall(game.global, game, stock[2] + 4))
  end
end)

dodo.mission("the main thread runs first, and then the scripts, last loaded first", function()
  for _, main_at in ipairs { 1, 3 } do
    local game <close> = dodo.new { game = "vc" }
    local files = { cleo "SCRIPT_NAME 'A'\nWAIT 900", cleo "SCRIPT_NAME 'B'\nWAIT 900" }
    table.insert(files, main_at, { source = "SCRIPT_NAME 'MAIN'\nWAIT 900" })
    for _, file in ipairs(files) do game:load(file) end
    game:step()
    local threads = game:threads()
    assert(threads[1].name == "main" and threads[2].name == "b" and threads[3].name == "a")
  end
end)

dodo.mission("a script starts files in its folder and below, in any letter case", function(game)
  local folder <close> = folder_of {
    ["cleo/Boss.cs"] = [[0006: 9@ "SUB\\helper.S"
STREAM_CUSTOM_SCRIPT 9@ 5
STREAM_CUSTOM_SCRIPT "sub/Helper.s" 6
STREAM_CUSTOM_SCRIPT "sub"
GOTO_IF_TRUE @wrong
STREAM_CUSTOM_SCRIPT "empty.s"
GOTO_IF_TRUE @wrong
WAIT 9000
:wrong
RETURN]],
    ["cleo/sub/Helper.s"] = "START_CUSTOM_SCRIPT 'leaf.s' 0@\nWAIT 9000",
    ["cleo/leaf.s"] = "WAIT 9000",
  }
  shell.write(folder.path .. "/cleo/empty.s", "")
  game:load(folder.path .. "/cleo/Boss.cs")
  game:step(3)
  local seen = {}
  for i, thread in ipairs(game:threads()) do seen[i] = thread.name .. thread.locals[1] end
  assert(table.concat(seen, " "):find "^leaf.s5 leaf.s6 Helper.6 Helper.5 Boss.cs0$", table.concat(seen, " "))
  assert(game.op.terminate_all_custom_scripts_with_this_name "HELPER." and #game:threads() == 3)
  assert(not game.op.terminate_all_custom_scripts_with_this_name "HELPER.")
end)

dodo.mission("a script cannot start a file outside its folder", function()
  for _, path in ipairs { "../out.s", [[sub\\..\\..\\out.s]], "FOLDER/out.s", "c:out.s" } do
    local folder <close> = folder_of { ["out.s"] = "WAIT 9000", ["cleo/sub/x.s"] = "NOP" }
    shell.write(folder.path .. "/cleo/a.sasm",
      cleo(('STREAM_CUSTOM_SCRIPT "%s"'):format((path:gsub("FOLDER", folder.path)))).source)
    local game <close> = dodo.new()
    game:load(folder.path .. "/cleo/a.sasm")
    game:step(2)
    assert(#game:threads() == 0 and rules_of(game) == "outside-folder", path)
  end
end)

dodo.mission("a path that goes up but stays inside the folder is followed", function()
  for _, path in ipairs { [[sub\\..\\h.s]], "./sub/a/../.././h.s" } do
    local folder <close> = folder_of { ["h.s"] = "WAIT 9000" }
    shell.write(folder.path .. "/a.sasm", cleo(('STREAM_CUSTOM_SCRIPT "%s"'):format(path)).source)
    local game <close> = dodo.new()
    game:load(folder.path .. "/a.sasm")
    game:step(2)
    assert(#game:threads() == 1 and rules_of(game) == "", path)
  end
end)

dodo.mission("a script from memory starts only what the option `files` has", function()
  local options = { files = { ["b.s"] = "\x01\x00\x05\x00\x40" } } -- WAIT 16384
  local game <close> = dodo.new(options)
  game:load(cleo 'STREAM_CUSTOM_SCRIPT "b.s"\nSTREAM_CUSTOM_SCRIPT "tests/conformance/cleo/bits.vc.cs"')
  game:step(2)
  assert(#game:threads() == 1 and game:threads()[1].name == "b.s")
end)

dodo.mission("ending a CLEO thread in the game's way works, with a warning", function()
  for source, rules in pairs {
    TERMINATE_THIS_SCRIPT = "cleo-terminate",
    ["SCRIPT_NAME 'ME'\nTERMINATE_ALL_SCRIPTS_WITH_THIS_NAME 'ME'\nWAIT 0\nRETURN"] = "cleo-terminate",
    ["SCRIPT_NAME 'ME'\nTERMINATE_ALL_CUSTOM_SCRIPTS_WITH_THIS_NAME 'ME'\nRETURN"] = "",
    TERMINATE_THIS_CUSTOM_SCRIPT = "",
  } do
    local game <close> = dodo.new()
    game:load(cleo(source))
    game:step(2)
    assert(#game:threads() == 0 and rules_of(game) == rules, source)
  end
end)
