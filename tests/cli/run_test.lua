-- dodo run, for Lua and for bytecode.
local dodo = require "dodo"
local shell = require "tests.shell"
local has, exits, equal = shell.has, shell.exits, dodo.assert_equal

local function run(files, ...)
  local folder <close> = shell.folder(files)
  return shell.run(shell.command { "run", ... }, { cwd = folder.path })
end

dodo.mission("a Lua file gets its arguments, and modules from beside it", function()
  local result = run({
    ["é;?/a.lua"] = [[print(arg[0], #arg, require "near", (require "lib.far"), ...)]],
    ["é;?/near.lua"] = "\u{FEFF}return 'near'",
    ["lib/far.lua"] = "return 'far'",
  }, "é;?/a.lua", "--", "--help", "b c")
  equal(exits(0, result).out, "é;?/a.lua\t2\tnear\tfar\t--help\tb c\n")
end)

dodo.mission("a missing module names the places tried", function()
  has(exits(1, run({ ["a.lua"] = "require 'gone'" }, "a.lua")).err, "no file './gone.lua'")
end)

dodo.mission("a Lua file reads the same however it was saved", function()
  local source = "#!/usr/bin/env lua5.4\nprint 'one'\nerror 'two'\n"
  for _, saved in ipairs {
    source, "\u{FEFF}" .. source, (source:gsub("\n", "\r\n")), (source:gsub("\n", "\r")),
    "\255\254" .. source:gsub(".", "%0\0"), "\254\255" .. source:gsub(".", "\0%0"),
  } do
    equal(run({ ["a.lua"] = saved }, "a.lua"),
      { status = 1, out = "one\n", err = "a.lua:3: error: two\n" })
  end
end)

dodo.mission("Lua that cannot be read exits 2, with its place in full", function()
  local long = ("folder/"):rep(12) .. "a.lua"
  has(exits(2, run({ [long] = "\nlocal = 1" }, long)).err, long .. ":2: error: <name> expected")
  has(exits(2, run({ ["a.lua"] = string.dump(load "") }, "a.lua")).err, "compiled Lua")
  has(exits(2, run({ ["a.lua"] = "\27[32mprint(1)" }, "a.lua")).err, "a.lua:1: error: an escape character")
end)

dodo.mission("a failed mission exits 1, and the next still runs", function()
  local result = exits(1, run({ ["a.lua"] = [[
    local dodo = require "dodo"
    dodo.mission("first", function() assert(false, "no luck") end)
    dodo.mission("second", function() print "ran" end)
    os.exit(true)]] }, "a.lua"))
  has(result.err, "a.lua:2: error: no luck")
  has(result.err, "mission failed: first\n")
  shell.lacks(result.err, "second")
  equal(result.out, "ran\n")
end)

dodo.mission("os.exit gives its status, and still writes the replay", function()
  local folder <close> = shell.folder { ["a.lua"] = [[
    require("dodo").mission("leaves early", function(game) game:step() os.exit(7) end)
    print "not reached"]] }
  equal(exits(7, shell.dodo { "run", "a.lua", "--replay", "a.html", cwd = folder.path }).out, "")
  has(shell.read(folder.path .. "/a.html"), "leaves early")
end)

dodo.mission("the replay is written when the run fails, and when it cannot even begin", function()
  local folder <close> = shell.folder {
    ["a.lua"] = [[require("dodo").mission("m", function() error "went wrong" end)]],
    ["b.lua"] = "(",
  }
  exits(1, shell.dodo { "run", "a.lua", "--replay", "a.html", cwd = folder.path })
  has(shell.read(folder.path .. "/a.html"), "went wrong")
  exits(2, shell.dodo { "run", "b.lua", "--replay", "a.html", cwd = folder.path })
  has(shell.read(folder.path .. "/a.html"), "b.lua:1: unexpected symbol")
  shell.lacks(shell.read(folder.path .. "/a.html"), "went wrong")
end)

dodo.mission("--max-lua-steps ends a loop outside any mission", function()
  local result = run({ ["a.lua"] = "while true do end" }, "a.lua", "--max-lua-steps", "5000")
  has(exits(1, result).err, "after 5000 Lua instructions")
end)

local greeting = "WAIT 1000\nPRINT_BIG 'HELLO' 5000 1\nTERMINATE_THIS_SCRIPT\n"
local endless = "NOP\n:again\nWAIT 500\nGOTO @again\n"

dodo.mission("texts are printed with their time, from bytecode and from Lua", function()
  local text = "    1020 ms  text big HELLO for 5000 ms\n"
  equal(run({ ["a.sasm"] = greeting }, "a.sasm", "--frame-ms", 20),
    { status = 0, out = text .. "    1020 ms  all threads ended\n", err = "" })
  local lua = [[local game = require("dodo").new() game:wait(1000) game.op.print_big("HELLO", 5000, 1)]]
  equal(run({ ["a.lua"] = lua }, "a.lua", "--frame-ms", 20).out, text)
end)

dodo.mission("--for stops a script, in any unit", function()
  for time, ms in pairs { ["90s"] = 90000, ["1m30s"] = 90000, ["1.5m"] = 90000, ["41ms"] = 60,
    ["500"] = 500, ["2h"] = 7200000 } do
    local result = run({ ["a.sasm"] = endless }, "a.sasm", "--frame-ms", 20, "--for", time)
    result.out = result.out:gsub("  noname at a.sasm:4 waits [^\n]*\n$", "")
    equal(result, { status = 0, out = ("%8d ms  stopped with 1 thread still running\n"):format(ms), err = "" })
  end
end)

dodo.mission("without --for, an endless script stops after an hour and says so", function()
  local result = exits(0, run({ ["a.sasm"] = endless }, "a.sasm", "--frame-ms", 20))
  has(result.out, "3600000 ms  stopped")
  has(result.err, "--for")
end)

dodo.mission("--with gets the loaded game before its first step", function()
  local result = run({
    ["a.sasm"] = "SET_VAR_INT $n 1\nWAIT $delay\nTERMINATE_THIS_SCRIPT\n",
    ["w.lua"] = [[return function(game)
      print(game.frame, game:global "n")
      game:set_global("delay", tonumber(arg[1]))
    end]],
  }, "a.sasm", "--with", "w.lua", "--frame-ms", 20, "--", 400)
  equal(exits(0, result).out, "1\t0\n     420 ms  all threads ended\n")
end)

for _, case in ipairs {
  { "return 1", 2, "w.lua: error: a --with file must return a function" },
  { "return (", 2, "w.lua:1: error: " },
  { "return function() error 'oops' end", 1, "w.lua:1: error: oops" },
  { "return function(game) game:close() end", 1, "the game is closed" },
  { "return function(game) game:on('text', function() error 'late' end) end", 1, "late" },
  { "return function(game) game:on('text', error) pcall(game.wait, game, 2000) end", 1, "error" },
} do
  dodo.mission("a faulty --with file: " .. case[1], function()
    local result = run({ ["a.sasm"] = greeting, ["w.lua"] = case[1] }, "a.sasm", "--with", "w.lua")
    has(exits(case[2], result).err, case[3])
  end)
end

dodo.mission("--mission ends with that mission, though other threads live on", function()
  local script = shell.root .. "/tests/conformance/vm/fail_and_kill.gta3.scm"
  local files = { ["w.lua"] = [[return function(game)
    game:start(function() game:wait(1000) game.op.fail_current_mission() game:wait(1e6) end)
  end]] }
  has(exits(0, run(files, script, "--mission", 0, "--with", "w.lua")).out, "mission 0 ended")
  has(exits(2, run({}, script, "--mission", 99)).err, "99")
end)

dodo.mission("a crash is explained: opcode, offset, thread, frame, cause and cure", function()
  local script = "tests/conformance/flight-scripts/drug_run_crash.gta3.scm"
  local err = exits(1, shell.dodo { "run", script, "--frame-ms", 20 }).err
  assert(err:find "drug_run_crash.gta3.scm%+0x%x+: error: ", err)
  for _, part in ipairs { "03A6", "thread", "frame 6406", "landed", "real game crashes", "033B", "033C" } do
    has(err, part)
  end
end)

dodo.mission("a script whose data is missing exits 2", function()
  local result = run({ ["a.sasm"] = "START_DRUG_RUN\nTERMINATE_THIS_SCRIPT\n" }, "a.sasm", "--data", ".")
  has(exits(2, result).err, "flight3.dat")
end)

dodo.mission("a character that was pasted into Lua is named", function()
  for source, name in pairs {
    ["\nlocal dodo = require \u{201C}dodo\u{201D}"] = 'a curly quote; type a straight "',
    ["\nprint('\u{201C}fine\u{201D}', \u{2018}x\u{2019})"] = "a curly quote; type a straight '",
    ['\nprint("half\u{201D})\n'] = "a curly quote",
    ["\nprint(\x93x\x94)"] = "a curly quote",
    ["-- it\u{2019}s fine\nlocal\u{A0}x = 1"] = "a no-break space",
    ["\nreturn { a\u{A0}= 1 }"] = "a no-break space",
    ["\nreturn \u{2013}1"] = "a typographic dash",
  } do
    local err = exits(2, run({ ["a.lua"] = source }, "a.lua")).err
    has(err, "a.lua:2: error: ")
    has(err, name)
  end
  shell.lacks(exits(2, run({ ["a.lua"] = "print('it\u{2019}s' 1)" }, "a.lua")).err, "curly")
end)

dodo.mission("a loop that prints and never waits is stopped after a few megabytes", function()
  for _, case in ipairs {
    { "print(('x'):rep(999))" }, { "io.write(('x'):rep(99))" }, { "io.stdout:write(('x'):rep(99))" },
    { "n = n + 1 game.op.print_with_number_now('A', n, 1, 1)" }, { "game.op.return_true()", "--trace" },
  } do
    local source = "require('dodo').mission('m', function(game) local n = 0 while true do " .. case[1] .. " end end)"
    local result = exits(1, run({ ["a.lua"] = source }, "a.lua", case[2]))
    has(result.err, "a.lua:1: error: still printing")
    assert(#result.out < 10 << 20, #result.out)
  end
end)

dodo.mission("a run that leaves threads says what each keeps asking", function()
  local out = exits(0, run({ ["a.sasm"] = [[
    SCRIPT_NAME 'ESCORT'
    START_NEW_SCRIPT @busy
    :poll WAIT 7000
    HAS_DRUG_RUN_BEEN_COMPLETED
    GOTO_IF_FALSE @poll
    :busy SCRIPT_NAME 'BUSY'
    :again WAIT 0
    0038: $a 1
    0038: $a 2
    0038: $a 3
    0038: $a 0
    GOTO @again]] }, "a.sasm", "--for", "100s")).out
  assert(out:find "\n  escort at a.sasm:4 waits until 105%d+ ms, and keeps asking 033B HAS_", out)
  assert(out:find("\n  busy at [^\n]* 4 conditions, the last being [^\n]*=0 2 %-> false; [^\n]*=0 0 %-> true\n"
    .. " +9 | 0038: %$a 2\n"), out)
end)

dodo.mission("run takes a script under any name, and beside a main script", function()
  local folder <close> = shell.folder {
    ["main.sasm"] = "0004: $40 7\nWAIT 500\nPRINT_WITH_NUMBER_NOW 'MAIN' $40 1 1\nTERMINATE_THIS_SCRIPT",
    ["mod.sasm"] = ".cleo\nWAIT 100\n0008: $40 1\nPRINT_HELP 'MOD'\n0A93:",
  }
  local function dodo_in(...) return shell.dodo { cwd = folder.path, ... } end
  exits(0, dodo_in("asm", "main.sasm", "-o", "main.scm"))
  exits(0, dodo_in("asm", "mod.sasm", "-o", "mod.cs"))
  for _, name in ipairs { "a.cs", "a.CM", "a.s", "a.cs.bak", "a" } do
    shell.write(folder.path .. "/" .. name, shell.read(folder.path .. "/mod.cs"))
    exits(0, dodo_in("disasm", name))
    assert(exits(0, dodo_in("run", name, "--main", "main.scm")).out:find "MOD.*MAIN with 8.*all threads ended")
  end
  shell.write(folder.path .. "/main.bin", shell.read(folder.path .. "/main.scm"))
  has(exits(0, dodo_in("run", "main.bin")).out, "MAIN with 7")
  has(exits(2, dodo_in("run", "mod.cs", "--main", "a.cs")).err, "a.cs: error: --main takes a main script")
  has(exits(2, dodo_in("run", "mod.cs", "--main", "none.scm")).err, "none.scm: error: ")
  exits(2, dodo_in("run", "main.bin", "--main", "main.scm"))
end)

dodo.mission("an error is blamed on a file only if it is about that file", function()
  local folder <close> = shell.folder { ["no such weapon"] = "" }
  has(exits(2, shell.dodo { "weapons", "Foo", cwd = folder.path }).err, "dodo: error: no such weapon")
end)

dodo.mission("a loop that never waits is reported briefly, whoever listens", function()
  local loops = {
    ":a GOTO @a", ":a 0008: $i 1\nPRINT_WITH_NUMBER_NOW 'A' $i 1 1\n033C:\nGOTO_IF_FALSE @a",
  }
  for _, loop in ipairs(loops) do
    local folder <close> = shell.folder { ["a.sasm"] = loop }
    for _, how in ipairs { "run", "run --trace", "run --trace-filter hit", "debug" } do
      local line = ("%s %s a.sasm --max-instructions 1000000"):format(shell.command {}, how)
      local result = exits(1, shell.run(line, { cwd = folder.path, stdin = "continue\n" }))
      has(result.err, "without a WAIT")
      has(result.err, "(--max-instructions)")
      assert(select(2, result.out:gsub("\n", "")) <= 10010)
    end
  end
end)

dodo.mission("a script's warning is shown with its place, and fails the run if asked to", function()
  local folder <close> = shell.folder { ["a.sasm"] = ".cleo\nWAIT 0\nCREATE_CAR 90 0.0 0.0 10.0 0@\n0A93:" }
  local function dodo_in(...) return shell.dodo { cwd = folder.path, ... } end
  exits(0, dodo_in("asm", "a.sasm", "-o", "a.cs"))
  has(exits(0, dodo_in("run", "a.sasm")).err, "a.sasm:3: warning: model LANDSTAL is not loaded")
  has(exits(1, dodo_in("run", "a.cs", "--fail-on-warning")).err, "a.cs+0x4: warning: model LANDSTAL is not loaded")
  local game <close> = dodo.new()
  game:load(folder.path .. "/a.cs")
  game:join()
  equal({ game:diagnostics()[1].rule, game:diagnostics()[1].offset }, { "model-not-loaded", 4 })
end)

dodo.mission("a run that starts none of the script's missions points to --mission", function()
  local missions = "TERMINATE_THIS_SCRIPT\n.mission 0\nMISSION_HAS_FINISHED\nTERMINATE_THIS_SCRIPT\n"
  local files = {
    ["idle.sasm"] = missions,
    ["endless.sasm"] = endless .. missions,
    ["late.sasm"] = "WAIT 5000\nLOAD_AND_LAUNCH_MISSION_INTERNAL 0\nWAIT 5000\n" .. missions,
    ["mod.sasm"] = ".cleo\n0A93:",
    ["w.lua"] = "return function(game) game:wait(7000) end",
  }
  equal(run(files, "idle.sasm", "--fail-on-warning"), {
    status = 0, out = "      33 ms  all threads ended\n",
    err = "dodo: warning: the script has missions, but started none; "
      .. "--mission runs one, by its name or its number from 0\n",
  })
  has(run(files, "endless.sasm", "--for", "1s").err, "--mission runs")
  has(run(files, "late.sasm", "--for", "1s").err, "--mission runs")
  for _, words in ipairs {
    { "idle.sasm", "--mission", 0 }, { "late.sasm" }, { "late.sasm", "--with", "w.lua" }, { "mod.sasm" },
    { "mod.sasm", "--main", "idle.sasm" },
  } do
    equal(exits(0, run(files, table.unpack(words))).err, "")
  end
end)

dodo.mission("a fault's message ends with its rule", function()
  for rule, source in pairs { ["stack-empty"] = "RETURN", ["stale-handle"] = "GET_CAR_HEALTH 0 $health" } do
    local err = exits(1, run({ ["a.sasm"] = source }, "a.sasm")).err
    equal(err:match "error: [^\n]* %[([%a-]+)%]\n", rule)
  end
end)

dodo.mission("a fault after a jump into an instruction is the jump's", function()
  local function fails(source, ...) return exits(1, run({ ["a.sasm"] = source }, "a.sasm", ...)).err end
  local case = shell.read "tests/conformance/scripts/jump-into-instruction/case.sasm"
  local err = fails(case)
  has(err, "a.sasm:15: error: 004D GOTO_IF_FALSE in thread 'second'")
  has(err, "middle of an instruction")
  shell.lacks(err, "handler")
  has(fails ".cleo\nNOP\nSET_LVAR_INT 0@ 100000\nWAIT 0\nGOSUB -4:i32\n0A93:", "a.sasm:5: error: 0050 GOSUB")
  -- From a mission into the main code, where the bytes 51 00 spell RETURN.
  local across = "WAIT 81:i32\n0417: 1\n004E:\n.mission 0\nGOTO %d\n.mission 1\nNOP\nGOTO %d"
  local folder <close> = shell.folder { ["a.sasm"] = across:format(0, 0):gsub("GOTO 0", "GOTO 0:i32") }
  exits(0, shell.dodo { "asm", "a.sasm", "-o", "a.scm", cwd = folder.path })
  local inside = shell.read(folder.path .. "/a.scm"):find("\1\0\1\81\0", 1, true) + 2
  has(fails(across:gsub("%%d", "%%d:i32"):format(inside, inside)), "a.sasm:8: error: 0002 GOTO")
  -- A jump that has not been taken is not blamed.
  has(fails ".cleo\nNOP\nSET_LVAR_INT 0@ 100000\nRETURN_TRUE\nGOTO_IF_FALSE -4:i32\nRETURN",
    "a.sasm:6: error: 0051 RETURN")
end)

dodo.mission("a main script of the other game is named, as no --game suits both", function()
  local folder <close> = shell.folder { ["main.sasm"] = ".game gta3\nWAIT 0", ["a.sasm"] = ".game vc\n.cleo\nWAIT 0" }
  has(exits(2, shell.dodo { "run", "a.sasm", "--main", "main.sasm", cwd = folder.path }).err,
    "it cannot run beside 'main.sasm', so replace one of them")
end)
