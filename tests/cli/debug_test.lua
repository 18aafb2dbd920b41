-- dodo debug, through a pipe.
local dodo = require "dodo"
local shell = require "tests.shell"
local has, lacks = shell.has, shell.lacks

local PATROL = [[
SCRIPT_NAME 'MAIN'
START_DRUG_RUN
START_NEW_SCRIPT @counter 7 2.5
:poll
WAIT 0
ANDOR 1
NOT HAS_DRUG_RUN_BEEN_COMPLETED
NOT HAS_DRUG_PLANE_BEEN_SHOT_DOWN
GOTO_IF_FALSE @over
GOSUB @look
GOTO @poll
:over
TERMINATE_ALL_SCRIPTS_WITH_THIS_NAME 'COUNT'
TERMINATE_THIS_SCRIPT

:look
GOSUB @inner
RETURN
:inner
FIND_DRUG_PLANE_COORDINATES $x $y $z
RETURN

:counter
SCRIPT_NAME 'COUNT'
:again
WAIT 1000
ADD_VAL_TO_INT_VAR $seconds 1
ADD_VAL_TO_INT_LVAR 0@ 1
GOTO @again
]]

-- Returns what each command printed, with the opening at 0, and all of it as `out`.
local function debug_file(name, content, commands, status)
  local folder <close> = shell.folder { [name] = content }
  local result = shell.exits(status or 0, shell.run(shell.command { "debug", name } .. " 2>&1",
    { cwd = folder.path, stdin = table.concat(commands, "\n") }))
  local answers, number = { out = result.out }, -1
  for answer in ("\n" .. result.out):gsub("%(dodo%)", "\0"):gmatch "[^\0]+" do
    number = number + 1
    answers[number] = answer:match "\n(.*)"
  end
  return answers
end

local function patrol(commands, status) return debug_file("p.sasm", PATROL, commands, status) end

local function mission(body, commands, status)
  return debug_file("m.lua", 'local dodo = require "dodo"\n' .. body, commands, status)
end

dodo.mission("a stop shows the instruction, its bytes and what changed", function()
  local said = patrol { "step", "", "break inner", "continue", "stepi" }
  has(said[0], "frame 1, 33 ms, thread noname, p.sasm:1\n")
  assert(said[1]:find "=> 0x%x+  3A 03 +START_DRUG_RUN\n")
  has(said[2], "spawn drug_run")
  has(said[2], "START_NEW_SCRIPT @counter 7 2.5")
  has(said[5], "  $z: 0.0 -> 85.")
  lacks(said[5], "$seconds")
end)

dodo.mission("step enters other threads and GOSUBs, and next does not", function()
  local said = patrol { "step 4", "delete", "break 10", "c", "next", "c", "s 2", "bt", "finish", "finish", "finish" }
  has(said[1], "p.sasm:24\n")
  has(said[5], "p.sasm:11\n")
  dodo.assert_equal(said[8],
    "#0  p.sasm:20, after :inner\n#1  p.sasm:18, after :look\n#2  p.sasm:11, after :poll\n")
  has(said[9], "p.sasm:18\n")
  has(said[10], "p.sasm:11\n")
  has(said[11], "not inside a GOSUB")
  has(patrol { "next 4" }[1], "frame 2, 66 ms, thread main, p.sasm:6\n")
end)

dodo.mission("finish leaves a CLEO_CALL, and next goes over one", function()
  local source = ".cleo\nCLEO_CALL @double 1 21 0@\nTERMINATE_THIS_CUSTOM_SCRIPT\n"
    .. ":double\nGOSUB @multiply\nCLEO_RETURN 1 1@\n:multiply\nINT_MUL 0@ 2 1@\nRETURN"
  local said = debug_file("c.sasm", source, { "step 2", "bt", "finish", "finish", "finish" })
  has(said[2], "CLEO_CALLs, which are not listed: 1")
  has(said[3], "c.sasm:6\n")
  has(said[4], "c.sasm:3\n")
  has(said[5], "not inside")
  has(debug_file("c.sasm", source, { "next" })[1], "0@: 0 -> 42\n")
end)

dodo.mission("frame runs frames or a time, also from an event", function()
  local said = patrol { "frame", "frame 8", "frame 1s", "fire", "break hit", "c", "frame" }
  has(said[1], "frame 2, ")
  has(said[2], "frame 10, ")
  has(said[3], "frame 41, ")
  local hit = said[6]:match "\nframe (%d+)"
  has(said[7], ("frame %d, "):format(hit + 1))
end)

dodo.mission("a step runs the instruction that is shown, also from a stop between turns", function()
  for _, command in ipairs { "step", "next" } do
    local said = patrol { "frame 10s", "thread main", command }
    has(said[2], "p.sasm:6\n")
    has(said[3], "p.sasm:7\n")
    said = patrol { "break landed", "continue", command }
    has(said[2], "p.sasm:6\n")
    has(said[3], "p.sasm:7\n")
  end
  has(patrol { "frame 2", "thread count", "next" }[3], "p.sasm:28\n")
end)

dodo.mission("a breakpoint can be temporary, conditional, disabled or passed over", function()
  local said = patrol { "tbreak inner", "c", "until 27", "info b", "b 27 if 0@ >= 10", "c", "p $seconds", "c 3",
    "p $seconds", "disable", "watch $z if $z<80", "c", "enable 3", "delete 4", "c" }
  has(said[2], "p.sasm:20\n")
  has(said[3], "p.sasm:27\n")
  has(said[4], "No breakpoints")
  has(said[7], "$seconds = 3 ")
  has(said[9], "$seconds = 6 ")
  assert(said[12]:find "^Watchpoint 4, %$z: 80%.%d+ %-> 79%.", said[12])
  has(said[15], "Breakpoint 3, ")
  for test, seconds in pairs { ["== 2"] = 2, ["!= 0"] = 1, ["> 2"] = 3, ["<= 0"] = 0, ["> 0.5"] = 1 } do
    has(patrol { "b 27 if $seconds " .. test, "c", "p $seconds" }[3], ("= %d "):format(seconds))
  end
  has(patrol { "b 9 if flag == false", "c" }[2], "frame 3883, ")
end)

local LOOK <const> = { "info threads", "info globals", "info locals", "info flag", "info planes", "bt" }

-- All that the debugger shows of the game after these commands.
local function state_after(...)
  local commands = table.move(LOOK, 1, #LOOK, select("#", ...) + 1, { ... })
  local said = patrol(commands)
  -- Going back does not make it forget which variables hold floats.
  return (table.concat(said, "", #commands - #LOOK + 1, #commands):gsub("= 0.0\n", "= 0\n"):gsub("note: [^\n]*\n", ""))
end

dodo.mission("going back leaves the game as it was, however long it has run", function()
  for _, steps in ipairs { { 9, 1 }, { 9, 8 }, { 1500, 700 }, { 30000, 1 }, { 40000, 39000 } } do
    local on, back = table.unpack(steps)
    dodo.assert_equal(state_after("step " .. on, "back " .. back), state_after("step " .. on - back))
  end
  dodo.assert_equal(state_after("step 20", "back 500"), state_after())
  dodo.assert_equal(state_after("step 50", "back", "", "rs", "step 13"), state_after "step 60")
  local counter = ":again\nADD_VAL_TO_INT_VAR $n 1\nWAIT 0\nGOTO @again"
  local said = debug_file("c.sasm", counter, { "step 300000", "back 150000", "back 3" })
  has(said[2], "$n: 100000 -> 50000\n")
  has(said[3], "$n: 50000 -> 49999\n")
end)

dodo.mission("going back keeps what was set and fired before that moment, and undoes the rest", function()
  local changes = { "step 3000", "set $seconds = 100", "fire at dodo 2", "lua print 'once' game:set_global('y', 5.5)" }
  local function after_changes(...) return state_after(table.unpack(table.move({ ... }, 1, 9, 5, changes))) end
  dodo.assert_equal(after_changes("step 1500", "back 1499"), after_changes "step")
  dodo.assert_equal(after_changes("step 5", "back 6", "step 1001"), state_after "step 4000")
  after_changes("step 100", "back")
  local said = patrol(changes)
  has(said[4], "once")
  has(said[5], "hit dodo 2")
  for _, told in ipairs { "once", "rocket at", "hit dodo", "$seconds =" } do lacks(said[6], told) end
end)

dodo.mission("reverse-continue goes to the last breakpoint or change, or else to the start", function()
  local said = patrol { "frame 10s", "watch $seconds", "rc", "", "d", "b spawn", "rc", "rc", "c" }
  has(said[3], "Watchpoint 1, $seconds: 8 -> 9, by ADD_VAL_TO_INT_VAR $seconds 1\n")
  lacks(said[3], "7 -> 8")
  has(said[4], "Watchpoint 1, $seconds: 7 -> 8, by")
  has(said[7], "Breakpoint 2, event spawn\n")
  has(said[7], "p.sasm:3\n")
  has(said[8], "frame 1, 33 ms, thread noname, p.sasm:1\n")
  has(said[9], "spawn drug_run\n")
end)

dodo.mission("a crash can be gone back from, and mended", function()
  local crash = "START_DRUG_RUN\n:again\nWAIT 0\nHAS_DRUG_RUN_BEEN_COMPLETED\nGOTO_IF_FALSE @again\n"
    .. "FIND_DRUG_PLANE_COORDINATES $x $y $z"
  local said = debug_file("c.sasm", crash, { "c", "back", "set flag = false", "step", "quit" })
  has(said[1], "the real game crashes here")
  has(said[2], "frame 3883, 128139 ms, thread noname, c.sasm:5\n")
  has(said[4], "c.sasm:3\n")
  said = debug_file("c.sasm", crash, { "c", "watch flag", "rc", "c" }, 1)
  has(said[3], "Watchpoint 1, flag: false -> true, by HAS_DRUG_RUN_BEEN_COMPLETED")
  has(said[4], "the real game crashes here")
  has(debug_file("c.sasm", crash, { "step 5", "back", "c" }, 1)[3], "the real game crashes here")
  has(patrol { "c", "back" }[2], "TERMINATE_THIS_SCRIPT")
end)

dodo.mission("going back is true to what lua commands did, and does not do it twice", function()
  local define = "lua game:define('has_drug_run_been_completed', function() return true end)"
  local said = patrol { "frame 10", define, "step", "back" }
  has(said[4], "frame 11, ")
  has(said[4], "p.sasm:6\n")
  dodo.assert_equal(state_after("step 90", define, "step 3", "back 20", "step 50"), state_after "step 123")
  dodo.assert_equal(state_after("step 90", define, "step 5", "back 2"), state_after("step 90", define, "step 3"))
  said = patrol { "step 9", "lua n = (n or 0) + 1 io.stderr:write 'once\\n' error 'late'", "step 5", "back", "back",
    "lua n", "back 4", "lua n" }
  lacks(said[4] .. said[5], "once")
  dodo.assert_equal(said[6] .. said[8], "1\nnil\n")
  has(patrol { "step", "lua game:start(function() game:wait(9999) end)", "step 2", "back" }[4], "frame 1, ")
end)

dodo.mission("Lua, --with and --boot go back too, in silence", function()
  local folder <close> = shell.folder {
    ["a.sasm"] = "PRINT_NOW 'HELLO' 10 1\nNOP\nNOP\nNOP\nWAIT 0\n.mission 0\nWAIT 0",
    ["a.lua"] = "print 'HELLO' require('dodo').mission('a', function(game) game:load 'a.sasm' game:step() end)",
    ["w.lua"] = "return function() print 'HELLO' end",
  }
  for _, words in ipairs { "a.sasm", "a.lua", "a.sasm --with w.lua", "a.sasm --mission 0 --boot" } do
    local run = shell.run(shell.command { "debug" } .. " " .. words, { cwd = folder.path, stdin = "step 3\nback\n" })
    dodo.assert_equal(run.err, "")
    assert(run.out:find "back\nframe 1, 33 ms, thread noname, a.sasm:3\n", run.out)
  end
  local said = mission([[for _, name in ipairs { "a", "b" } do dodo.mission(name, function(game)
      game:set_global("dice", math.random(1 << 30))
      game.op.start_drug_run()
      game:wait(500)
    end) end]], { "p dice", "b spawn", "c", "c", "c", "rc", "back", "p dice" })
  has(said[5], "Mission: b")
  has(said[6], "Breakpoint 1, event spawn\n")
  dodo.assert_equal(said[8], said[1])
end)

dodo.mission("back says why, when a run cannot be repeated", function()
  local said = patrol { "step 5", "lua io.open('log', 'a'):write('x'):close()", "step", "back",
    "lua io.open('log'):read()" }
  has(said[4], "cannot go back: Lua has called io.open")
  dodo.assert_equal(said[5], "x\n")
  said = mission([[local game = dodo.new()
    for _ = 1, 9 do game.op.add_score(0, os.clock() * 1e6 // 1) end]], { "step 8", "back", "quit" })
  has(said[2], "the run turned out differently")
  has(debug_file("bad.sasm", ".bytes FF 7F", { "back" }, 1)[1], "this is the start")
end)

dodo.mission("run and start read the file again, and keep the breakpoints", function()
  local edit = [[lua local f <close> = io.open("p.sasm", "w") f:write "WAIT 7\n:inner\nWAIT 8"]]
  local said = patrol { "b inner", "run", "c 3", "run", "info b", "start", edit, "d 9", "start", "c", "c", "run" }
  lacks(said[2], "Starting again")
  has(said[3], "frame 5, ")
  has(said[4], "Starting again.\n")
  has(said[4], "frame 2, 66 ms, thread main, p.sasm:20\n")
  has(said[5], "hit 1 time\n")
  has(said[6], "frame 1, 33 ms, thread noname, p.sasm:1\n")
  has(said[9], "WAIT 7")
  has(said[10], "WAIT 8")
  has(said[11], "The game has ended")
  has(said[12], "WAIT 8")
  lacks(said.out, "left this run")
end)

dodo.mission("run also leaves Lua that catches errors, and forgets its failure", function()
  for _, body in ipairs {
    "local game = dodo.new() while true do pcall(game.step, game) end",
    "dodo.mission('a', function(game) while true do pcall(game.step, game) end end) print 'not reached'",
    "dodo.mission('a', function(g) g:start(function() while true do pcall(g.wait, g, 0) end end) g:join(99999) end)",
  } do
    local said = mission(body, { "frame 5", "start", "quit" })
    assert(said[2]:find "^Starting again.\n", said[2])
    has(said[2], "frame 2, ")
    lacks(said.out, "not reached")
    lacks(said.out, "error")
  end
  local said = mission("dodo.mission('a', function(g) g:step() error 'no good' end)", { "c", "start", "quit" })
  has(said[1], "no good")
  lacks(said[2], "no good")
end)

dodo.mission("explain tells of the next opcode, or of any other", function()
  local said = patrol { "b 7", "c", "explain", "explain 03A6", "explain drug run" }
  dodo.assert_equal(said[3], shell.dodo { "explain", "833B", "--game", "gta3" }.out)
  has(said[4], "FIND_DRUG_PLANE_COORDINATES")
  has(said[5], "START_DRUG_RUN")
  has(mission("dodo.new().op.start_drug_run()", { "explain" })[1], "033A START_DRUG_RUN")
end)

dodo.mission("the stage's entities, events and handles are shown", function()
  local said = debug_file("s.sasm", [[
    REQUEST_MODEL 90
    LOAD_ALL_MODELS_NOW
    CREATE_CAR 90 10.0 20.0 30.0 $car
    CREATE_CHAR_INSIDE_CAR $car 4 0 $guard
    ADD_BLIP_FOR_CHAR $guard $blip
    EXPLODE_CHAR_HEAD $guard
    WAIT 0
    REMOVE_BLIP $blip
    WAIT 0]], { "info entities", "until 6", "info entities", "entities car", "break died", "c", "p $guard", "until 9",
    "p $blip", "back 4", "p $guard" })
  dodo.assert_equal(said[1], "No entities.\n")
  has(said[2], "created $car ")
  assert(said[3]:find "the player, at 0.*\nchar [^\n]* at 10.00, 20.00, .*: health 100, in %$car\nblip .*, on %$guard")
  assert(said[4]:find "^car %d+, %$car, model LANDSTAL, at 10.00, 20.00, [%d.]+: health 1000\n$", said[4])
  has(said[6], "Breakpoint 2, event died")
  assert(said[7]:find "^%$guard = %d+ %(0x%x+%): char %d+, .*: dead", said[7])
  has(said[9], "went with the thing that it marked")
  has(said[11], "health 100")
end)

dodo.mission("an exercise opens in the learner's file", function()
  local folder <close> = shell.folder {}
  shell.exits(0, shell.dodo { "init", "--lessons", "class", cwd = folder.path })
  for number = 0, 8 do
    local name = number .. "-exercise.lua"
    local out = shell.dodo { "debug", name, cwd = folder.path .. "/class", stdin = "list\nstep\nstep" }.out
    lacks(out, "marks.lua")
    for place in out:gmatch "\nframe %d+, %d+ ms[^\n]*, (%S+:%d+)\n" do has(place, name) end
    if number % 2 == 0 and number > 0 and number < 8 then has(out, "=> ") end
  end
end)

dodo.mission("a Sanny Builder trailer names the globals", function()
  local said = debug_file("n.scm", shell.read "tests/fuzz/seeds/scripts/named.scm", { "step", "print $player" })
  has(said[0], "SET_VAR_INT $PLAYER 1\n")
  has(said[1], "  $PLAYER: 0 -> 1\n")
  has(said[2], "$PLAYER = 1 ")
end)

dodo.mission("gdb's other spellings work", function()
  local same = {
    ["show threads"] = "info threads", threads = "info threads", thread = "info threads", disas = "list",
    ["x/4i inner"] = "list inner", ["info var"] = "info globals", ["p/x $x"] = "print $x", ["break"] = "break 1",
    ["p 6 * 7"] = "lua 42", ["eval game.frame"] = "lua 1",
  }
  for typed, meant in pairs(same) do
    local said = patrol { typed }[1]
    lacks(said, "error")
    dodo.assert_equal(said, patrol { meant }[1])
  end
  assert(patrol { "list", "list" }[2]:find "^:over\n")
end)

dodo.mission("random commands never crash it", function()
  local verbs = { "s", "n", "finish", "frame", "until", "b", "tbreak", "watch", "d", "disable", "enable", "p", "set",
    "list", "disas", "bt", "thread", "fire", "lua", "info", "help", "", "back", "rc", "run", "start", "explain" }
  local words = { "1", "2", "27", "0", "-1", "99999999999999999999", "1e99", "0x50", "0x", "*", "@", ":", "inner",
    "@poll", "p.sasm:", "p.sasm:9", "m.lua:3", "03A6", "hit", "opcode", "if", "==", "<", "=", "$x", "$", "&9", "0@",
    "17@", "flag", "true", "at", "1,2,3", ",", "dodo", "locals", "bytes", "planes", "entities", "var",
    "/", "%s", "\255" }
  local in_lua = ('local game = require("dodo").new()\ngame:load { source = %q }\n'):format(PATROL)
    .. "for _ = 1, 1500 do game.op.has_drug_run_been_completed() game:step() end"
  for seed = 1, 12 do
    math.randomseed(seed)
    local commands = {}
    for number = 1, 300 do
      local line = { verbs[math.random(#verbs)] }
      for index = 2, math.random(1, 5) do line[index] = words[math.random(#words)] end
      commands[number] = table.concat(line, " ")
    end
    local name = seed % 2 == 0 and "p.sasm" or "m.lua"
    local folder <close> = shell.folder { ["p.sasm"] = PATROL, ["m.lua"] = in_lua }
    local run = shell.dodo { "debug", name, cwd = folder.path, stdin = table.concat(commands, "\n") }
    has(run.out, "(dodo) " .. commands[1]:match "%w*")
    lacks(run.err, "Sanitizer")
    assert(run.status == 0 or run.status == 1, ("seed %d: status %s"):format(seed, run.status))
  end
end)

dodo.mission("every way to name a place stops there", function()
  local offset = patrol { "break inner" }[1]:match "0x%x+"
  for _, place in ipairs { "inner", "@INNER", ":inner", "19", "20", "p.sasm:20", offset, "*" .. offset,
    "03A6", "03a6:", "0x03A6", "opcode 03A6", "find_drug_plane_coordinates" } do
    has(patrol { "break " .. place, "continue" }[2], "frame 2, 66 ms, thread main, p.sasm:20\n")
  end
  has(patrol { "break spawn", "c" }[2], "p.sasm:3\n")
  has(patrol { "break event landed", "c" }[2], "frame 3883, ")
end)

dodo.mission("breakpoints are counted, listed and deleted", function()
  local said = patrol { "b inner", "b 833B", "c", "c", "c", "info b", "delete 2", "i b", "d", "i b", "c" }
  has(said[6], "hit 1 time\n2  break opcode 033B HAS_DRUG_RUN_BEEN_COMPLETED, hit 2 times")
  lacks(said[8], "033B")
  has(said[10], "No breakpoints")
  has(said[11], "The game has ended")
end)

dodo.mission("a watch names the instruction that made the change", function()
  local said = patrol { "watch $seconds", "c", "watch 0@", "c", "info locals", "d", "thread main", "watch flag", "c" }
  has(said[2], "Watchpoint 1, $seconds: 0 -> 1, by ADD_VAL_TO_INT_VAR $seconds 1\n")
  has(said[4], "Watchpoint 2, 0@: 7 -> 8, by")
  has(said[5], "0@ = 8\n1@ = 2.5\n16@ = 1056 (a timer)")
  has(said[9], "Watchpoint 3, flag: true -> false, by NOT HAS_DRUG_RUN_BEEN_COMPLETED")
end)

dodo.mission("set changes what the script does", function()
  local said = patrol { "b 27", "c", "set var $seconds = 40", "set 0@=-2", "s 2", "set $x = 3", "p $2", "p &20",
    "d", "b 9", "c", "set flag = false", "s" }
  has(said[5], "  0@: -2 -> -1\n  $seconds: 40 -> 41\n")
  dodo.assert_equal(said[7], "$x = 3.0 (0x40400000)\n")
  dodo.assert_equal(said[8], "$seconds = 41 (0x00000029)\n")
  has(said[13], "p.sasm:13\n")
end)

dodo.mission("info and list show the game", function()
  local said = patrol { "b 8", "c", "info threads", "info flag", "info globals", "info planes", "info bytes",
    "list look", "disassemble", "help", "help fire" }
  dodo.assert_equal(said[3],
    "  1  count    flag false  p.sasm:27, waits until 1066 ms\n* 2  main     flag true   p.sasm:8\n")
  has(said[4], "flag = true; conditions still to be ANDed into it: 1")
  has(said[5], "$z = 0\n$seconds = 0\n")
  has(said[6], "drug_run is flying, drop_off is idle\nairtrain 1 at ")
  has(said[6], "invented sample of flight.dat")
  has(said[7], "opcode 033C plus 8000 for NOT")
  assert(said[8]:find "^:look\n.*GOSUB @inner\n.*RETURN\n:inner\n")
  assert(said[9]:find "^=> 0x%x+  3C 83 ")
  has(said[10], "info planes")
  lacks(said[11], "step")
end)

dodo.mission("fire aims at an aircraft or a point", function()
  local said = patrol { "fire", "frame 10s", "fire 0,0,0", "fire from 0,0,0 at 0, 5, 0", "info planes",
    "fire at dodo 2", "fire", "break shot_down", "c", "c" }
  has(said[1], "no mission Dodo is flying")
  has(said[3], "error: ")
  has(said[4], "rocket at 0.00, 0.00, 0.00 heading 0.00, 1.00, 0.00")
  has(said[5], "\nrocket at 0.00, 0.00, 0.00\n")
  has(said[9] .. said[10], "shot_down dodo 2")
  has(said[9] .. said[10], "shot_down drug_run")
end)

dodo.mission("lua sees the game, and cannot pull it from under the debugger", function()
  local said = patrol { "frame 2", "lua game.frame, { 1, a = { 'b' } }", "lua n = 6 * 7", "lua n",
    "lua game:step()", "lua game:close()", "lua error {}", "lua (", "c", "lua game:close()", "lua game.frame" }
  dodo.assert_equal(said[2], '3\t{1, a = {"b"}}\n')
  dodo.assert_equal(said[4], "42\n")
  for _, refused in ipairs { 5, 6, 7, 8, 10 } do has(said[refused], "error: ") end
  dodo.assert_equal(said[11], "3884\n")
end)

dodo.mission("a wrong command says what was expected, and changes nothing", function()
  local wrong = {
    stpe = "did you mean 'step'?", fi = "ambiguous", ["step 0"] = "from 1 to", ["finish 2"] = "takes nothing",
    ["frame soon"] = "such as 500ms", watch = "takes VARIABLE", ["b pol"] = "did you mean 'poll'?",
    ["b hitt"] = "did you mean 'hit'?", ["b start_drug_rn"] = "'start_drug_run'", ["b 0x51"] = "no instruction starts",
    ["b 99"] = "from 1 to 29", ["d 1"] = "no breakpoint 1", ["p second"] = "'seconds'", ["p 18@"] = "0@ to 17@",
    ["p $x+1"] = "lua takes expressions", ["set $x"] = "expected", ["set $x = 1e99"] = "too large",
    ["set flag = 2"] = "true", info = "help info", ["info plains"] = "'planes'", ["thread 9"] = "no thread",
    ["fire at 1,2,3"] = "where from", ["fire at ufo"] = "ufo", ["\27[2J"] = "\\x1B",
    record = "need no record", back = "this is the start", rc = "this is the start", ["back 0"] = "from 1 to",
    ["explain zzzz"] = "zzzz", ["info entities boats"] = "boats",
    ["b 9 if $x"] = "one comparison", ["b q.sasm:9"] = "no line of",
    ["until nowhere"] = "no label", ["disable 4"] = "no breakpoint 4",
  }
  for command, hint in pairs(wrong) do
    local said = patrol { command, "", "step" }
    has(said[1], "error: ")
    has(said[1], hint)
    has(said[3], "p.sasm:2\n")
  end
end)

dodo.mission("commands may come from a Windows file, and never from a binary one", function()
  has(patrol { "\239\187\191step\r", "# a comment\r  STEP  \r" }[3], "p.sasm:3\n")
  has(patrol({ "s\0t\0" }, 2).out, "UTF-8 text")
  has(patrol({ ("s"):rep(70000) }, 2).out, "at most 65536 bytes")
end)

dodo.mission("a fault in compiled code stops for inspection, and is told once", function()
  local crash = shell.read "tests/conformance/flight-scripts/drug_run_crash.gta3.scm"
  local said = debug_file("c.scm", crash, { "break 0x52", "c", "delete", "c", "print $4", "step", "continue" }, 1)
  has(said[2], "frame 2, 66 ms, thread noname, c.scm+0x52\n")
  has(debug_file("c.scm", crash, { "break main_1", "c", "quit" })[2], "thread noname, c.scm+0x4E\n")
  has(said[4], "the real game crashes here")
  has(said[4], "FIND_DRUG_PLANE_COORDINATES $2 $3 $4")
  has(said[5], "$4 = 11.0")
  has(said[6], "this game is over")
  lacks(said[7], "crashes")
  has(said[4], "invented sample of flight3.dat")
  lacks(said[7], "invented sample")
end)

dodo.mission("a Lua mission stops at its opcodes, and at its failure", function()
  local said = mission([[dodo.mission("one", function(game)
    game.op.start_drug_run()
    game:start(function() game.op.find_drug_plane_coordinates() end)
    game:step()
    error "no good"
  end)
  dodo.mission("two", function(game) game.op.start_drug_drop_off() end)]], { "s", "s", "info planes", "c" }, 1)
  has(said[0], "Mission: one\nframe 1, 33 ms, m.lua:3\n=> 033A START_DRUG_RUN  (from Lua; as bytes, 3A 03)")
  has(said[1], "thread lua, m.lua:4\n")
  has(said[2], "  ran 03A6 FIND_DRUG_PLANE_COORDINATES -> 0.00, 0.00, 0.00\n")
  has(said[2], "no good")
  has(said[3], "drug_run is flying")
  has(said[4], "Mission: two\nframe 1, 33 ms, m.lua:8\n")
end)

dodo.mission("at a stop in Lua, its lines and locals can be seen and changed", function()
  local said = mission([[local outer = { 7 }
    dodo.mission("m", function(game)
      for turn = 1, 3 do
        game.op.has_drug_run_been_completed()
        local twice = turn * 2 + #outer
        game.op.has_drug_plane_been_shot_down()
        print("twice", twice)
      end
    end)]], { "break 7", "c 2", "info locals", "p outer", "lua twice = twice + turn", "list", "d", "until m.lua:5" })
  has(said[2], "m.lua:7\n")
  has(said[3], "\nturn = 2\ntwice = 5\n")
  dodo.assert_equal(said[4], "{7}\n")
  has(said[6], "\n=>    7          game.op.has_drug_plane_been_shot_down()\n")
  has(said[8], "twice\t7\n")
  has(said[8], "m.lua:5\n")
end)

dodo.mission("a global that Lua has made can be listed and watched", function()
  local said = mission([[local game = dodo.new()
    for left = 3, 0, -1 do game:set_global("left", left) game:step(5) end]], { "info globals", "watch left", "c" })
  dodo.assert_equal(said[1], "$left = 3\n")
  has(said[3], "Watchpoint 1, $left: 3 -> 2\n  $left: 3 -> 2\nframe 7, ")
end)

dodo.mission("a label can wait for the bytecode that Lua will load", function()
  local said = mission([[local game = dodo.new()
    game:step()
    game:load { source = "WAIT 0\n:late\nWAIT 5" }
    game:join(1000)]], { "break @late", "continue" })
  has(said[2], "WAIT 5")
end)

dodo.mission("the end of the commands ends even a script that catches errors", function()
  local said = mission("local game = dodo.new() while true do pcall(game.step, game) end", { "frame 5" })
  has(said[1], "frame 7, ")
  has(mission("dodo.new():step() error 'outside a mission'", { "continue" }, 1).out, "outside a mission")
  lacks(mission("dodo.mission('a', function(g) g:step() end) dodo.mission('b', print)", { "c", "quit" }).out, "Game")
end)

dodo.mission("a file that cannot be loaded is refused without a prompt", function()
  local said = debug_file("bad.sasm", "WAIT", { "step" }, 2)
  has(said.out, "bad.sasm:1:")
  lacks(said.out, "(dodo)")
end)

dodo.mission("Ctrl-C returns to the prompt, from a game or from a loop in Lua", function()
  for _, turn in ipairs { "game:step()", "" } do
    local said = mission(([[local game = dodo.new()
      game:step()
      local signal <close> = io.popen "kill -INT $PPID"
      while true do %s end]]):format(turn), { "continue", "lua 6 * 7" })
    has(said[1], "Interrupted.")
    has(said[2], "42")
  end
end)

dodo.mission("where Ctrl-C has stopped Lua, only a command that may have changed the game bars going back", function()
  -- The signal comes from a shell that the debugger has not seen Lua start.
  local source = [[local game = dodo.new()
    game:set_global("n", 1)
    game.op.start_drug_run()
    local popen
    for i = 1, 9 do
      local name, value = debug.getupvalue(io.popen, i)
      if name == "original" then popen = value end
    end
    local signal <close> = popen "kill -INT $PPID"
    while true do end]]
  local said = mission(source, { "continue", "set n = many", "fire at blimp", "back" })
  has(said[1], "Interrupted.")
  has(said[4], "START_DRUG_RUN")
  for _, command in ipairs { "set n = 2", "lua error 'late'" } do
    has(mission(source, { "continue", command, "back" })[3], "while Ctrl-C had stopped Lua")
  end
end)

local SMUGGLE <const> = "tests/conformance/source/air_freight/smuggle.sc"

dodo.mission("GTA3script is stepped by line, and shown in its own words", function()
  local said = debug_file("a.sc", [[
VAR_INT flag model
VAR_FLOAT height
{
LVAR_INT turn
model = 103
REQUEST_MODEL model
again:
turn += 1
IF turn > 1
AND flag = 0
  flag = turn
ENDIF
WAIT 0
GOTO again
}]], { "step 3", "step", "back", "stepi", "back", "p model", "p height", "info locals", "set model = CAR_TAXI",
    "watch flag", "c", "list", "d", "b again if turn == 4", "c", "p turn", "p weapontype_uzi" })
  has(said[1], "  turn: 0 -> 1\n")
  assert(said[1]:find "a.sc:9\n +9  IF turn > 1\n=> 0x%x+ [%x ]+ANDOR 1\n", said[1])
  has(said[2], "  the condition is false\n")
  has(said[2], "a.sc:10\n")
  has(said[3], "ANDOR 1")
  assert(said[4]:find "a.sc:9\n.*IS_INT_LVAR_GREATER_THAN_NUMBER", said[4])
  has(said[5], "ANDOR 1")
  has(said[6], "model = 103 (0x00000067): PONY\n")
  has(said[7], "height = 0.0 ")
  has(said[8], "turn = 1\n")
  has(said[9], "model = 110\n")
  has(said[11], "Watchpoint 1, flag: 0 -> 2, by a.sc:11: flag = turn\n")
  has(said[12], "     12  ENDIF\n=>   13  WAIT 0\n")
  has(said[16], "turn = 4 ")
  has(said[17], "WEAPONTYPE_UZI = 3\n")
end)

dodo.mission("a watch follows its variable's name through an edit", function()
  local edit = [[lua io.open("p.sasm", "w"):write("SET_VAR_INT $a 1\nSET_VAR_INT $seconds 5\nWAIT 0"):close()]]
  has(patrol { "watch $seconds", edit, "start", "c" }[4], "Watchpoint 1, $seconds: 0 -> 5")
end)

dodo.mission("a test that explore wrote stops at a line of a sub-file, and goes back", function()
  local folder <close> = shell.folder {
    ["air_freight.sc"] = shell.read "tests/conformance/source/air_freight.sc",
    ["air_freight/smuggle.sc"] = shell.read(SMUGGLE) }
  shell.dodo { "explore", "air_freight.sc", "--budget", 2, "-o", ".", cwd = folder.path }
  local out = shell.dodo { "debug", "0_passed_test.lua", cwd = folder.path, stdin = [[
break smuggle.sc:87
continue
print smug_timer
next
back 2
watch smug_van
reverse-continue
backtrace]] }.out
  has(out, "air_freight/smuggle.sc:87\n     87  IF HAS_DRUG_RUN_BEEN_COMPLETED\n")
  assert(out:find "smug_timer = 179%d%d%d ", out)
  assert(out:find "back 2\n.-smuggle.sc:86\n", out)
  has(out, "air_freight/smuggle.sc:32: CREATE_CAR CAR_PONY")
  assert(out:find "smuggle.sc:33, after :mission_start_smuggle\n#1  %S*smuggle.sc:5\n", out)
end)

dodo.mission("the sample is named once, and not for going back; a record prints as its fields", function()
  local said = debug_file("a.sasm", PATROL,
    { "frame 3", "lua game:weapon 'Uzi'", "step", "back", "info planes", "back", "info planes" })
  has(said[2], "damage = 16")
  lacks(said[4], "invented sample")
  dodo.assert_equal(select(2, said.out:gsub("invented sample", "")), 1)
end)
