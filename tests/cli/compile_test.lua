-- dodo compile, and .sc files in the other commands and in Lua.
local dodo = require "dodo"
local shell = require "tests.shell"
local has, lacks, exits, equal = shell.has, shell.lacks, shell.exits, dodo.assert_equal

local function lines(text) return (text:gsub(" *| *", "\n")) .. "\n" end

-- The listing of main.sc among these files, without its comments and indentation.
local function listing(files, ...)
  for name, text in pairs(files) do files[name] = lines(text) end
  local folder <close> = shell.folder(files)
  local text = exits(0, shell.dodo { cwd = folder.path, "disasm", "main.sc", ... }).out
  return (text:gsub(" *;[^\n]*", ""):gsub(" *//[^\n]*", ""):gsub("\n%s*%x+: ", "\n"))
end

local function bytes(text, ...)
  local folder <close> = shell.folder { ["main.sc"] = text }
  return exits(0, shell.dodo { cwd = folder.path, "compile", "main.sc", "-o", "-", ... }).out
end

local function failure(text, options)
  local game <close> = dodo.new(options)
  local ok, raised = pcall(game.load, game, { source = lines(text), name = "main.sc" })
  assert(not ok, "this compiles: " .. text)
  return tostring(raised)
end

local CLEO = "SCRIPT_START | { | LVAR_INT n | LVAR_FLOAT f | %s | } | SCRIPT_END"
local PART = { files = { ["part.sc"] = lines "MISSION_START | WAIT 0 | inner: | MISSION_END" } }

dodo.mission("each mistake gets one error, with its line and its cause", function()
  for _, case in ipairs {
    { "VAR_INT a | a = 1.5", 2, "never mix" },
    { "VAR_INT a | VAR_FLOAT f | a = f", 3, "=#" },
    { "VAR_INT a | a = CAR_PONY", 2, "write 103" },
    { "VAR_INT a | a = a -1", 2, "space after the minus" },
    { "VAR_INT a | a = 1 + 2 + 3", 2, "one operation" },
    { "VAR_INT a | a = ABS a", 2, "ABS a" },
    { "VAR_INT a | a = 2147483648", 2, "32 bits" },
    { "VAR_INT a | a =", 2, "expected a number" },
    { "VAR_INT a | a +=@ 1", 2, "floats" },
    { "VAR_INT a | 1 = a", 2, "on the left" },
    { "VAR_INT a | IF a == 1 | ENDIF", 2, "comparison" },
    { "VAR_INT a | IF a != 1 | ENDIF", 2, "NOT a = b" },
    { "VAR_INT a | IF a = 1 GOTO x | x:", 2, "IF ... GOTO" },
    { "VAR_INT a | IFNOT a = 1 | ENDIF", 2, "IFNOT" },
    { "VAR_INT a | WHILENOT a = 1 | ENDWHILE", 2, "WHILENOT" },
    { "VAR_INT a | NOT a > 1", 2, "conditions" },
    { "VAR_INT a | IF a = 0" .. (" | OR a = 1"):rep(8) .. " | ENDIF", 10, "at most 8" },
    { "VAR_INT a | IF a = 0 | ENDFI | IF a = 1 | ENDIF", 3, "'ENDIF'" },
    { "VAR_INT a | IF a = 0 | ELSE IF a = 1 | ELSE | ENDIF", 3, "ELSE IF" },
    { "VAR_INT a | WHILE a = 0 | IF a = 1 | ENDWHILE", 3, "no ENDIF" },
    { "VAR_ITN a | a = 1 | WAIT a", 1, "'VAR_INT'" },
    { "WAIT fair | WAIT fair", 1, "fair" },
    { "// nothing", 1, "empty" },
    { "VAR_INT a | IF a = 1 AND a = 2 | ENDIF", 2, "line of its own" },
    { "VAR_INT a | IF a > a + 1 | ENDIF", 2, "cannot hold a sum" },
    { "VAR_INT a | WHILE a = 0 | IF a = 1 | END IF | ENDWHILE", 4, "expected ENDIF" },
    { "VAR_INT a | a = -a", 2, "*= -1" },
    { "VAR_INT day | GET_GAME_TIMER day", 2, "day is a constant" },
    { "WHILE TRUE | ENDWHILE", 1, "endless loop" },
    { "WAIT 0 ; for a frame", 1, "starts with //" },
    { "top:WAIT 0 | GOTO top", 1, "a colon and then a space" },
    { "ENDWHILE", 1, "no WHILE" },
    { "BREAK", 1, "must stand in" },
    { "VAR_INT a | SWITCH a | CASE 1 | WAIT 0 | CASE 2 | BREAK | ENDSWITCH", 3, "BREAK" },
    { "VAR_INT a | SWITCH a | CASE 1 | BREAK | CASE TRUE | BREAK | ENDSWITCH", 5, "CASE 1 already" },
    { "VAR_INT a | SWITCH a | WAIT 0 | ENDSWITCH", 3, "expected CASE" },
    { "VAR_FLOAT f | REPEAT 3 f | ENDREPEAT", 2, "integer variable" },
    { "LVAR_INT a | a = 1", 1, "scope" },
    { "WAIT TIMERA", 1, "between { and }" },
    { "VAR_INT timerb", 1, "timer" },
    { "{ | { | }", 2, "nested" },
    { "VAR_INT a | { | LVAR_INT a | }", 3, "line 1" },
    { "{ | LVAR_INT a b c d e f g h i j k l m n o p q r | }", 2, "q is one too many" },
    { "VAR_TEXT_LABEL t | SET t HELLO", 1, "text variables" },
    { "DUMP | 00 00 | ENDDUMP", 1, "DUMP" },
    { "x: | x:", 2, "line 1" },
    { "SCRIPT_NAME a | SCRIPT_NAME A", 2, "already, on line 1" },
    { "VAR_INT a | PLAYER_MADE_PROGRESS a", 2, "plain integer" },
    { "VAR_INT a | SET_VAR_INT a a", 2, "an integer" },
    { "{ | LVAR_INT a | DISPLAY_ONSCREEN_TIMER a | }", 3, "global" },
    { "START_NEW_SCRIPT x 1.0 | x: | { | LVAR_INT a | }", 1, "goes into a" },
    { "START_NEW_SCRIPT x 1 2 | x: | { | LVAR_INT a | }", 1, "no local variable left" },
    { "DO_FADE 1 WEATHER_SUNNY", 1, "group WEATHER" },
    { 'PRINT_HELP "HELLO"', 1, "without quotes" },
    { "PRINT_HELP 'HELLO'", 1, "without quotes" },
    { "WAIT\u{A0}0", 1, "no-break space" },
    { "GOTO x | /* open | x:", 2, "*/" },
    { "#ifdef A | WAIT 0", 1, "#endif" },
    { "#else", 1, "no #ifdef" },
    { "#define A", 1, "#define" },
    { ("IF IS_PLAYER_PLAYING 0 | "):rep(101), 101, "100 deep" },
    { "WAIT" .. (" 0"):rep(300), 1, "256 words" },
    { "SET_AREA_VISIBLE 0 | SET_AREA_VISIBLE 1", 1, "--game vc" },
    { "VAR_INT a | DISPLAY_ONSCREEN_TIMER a 1", 2, "--game vc" },
    { "GIVE_WEAPON_TO_PLAYER 0 WEAPONTYPE_MINIGUN 1", 1, "--game vc" },
    { "VAR_INT pony", 1, "constant", { game = "vc" } },
    { "GOSUB_FILE x part.sc", 1, "--game gta3", { game = "vc", files = { ["part.sc"] = "x:" } } },
    { "LAUNCH_MISSION gone.sc | GOTO in_it | WAIT its_variable", 1, "gone.sc" },
    { "LOAD_AND_LAUNCH_MISSION part.sc | GOTO inner", 2, "only that mission", PART },
    { "LOAD_AND_LAUNCH_MISSION part.sc | LAUNCH_MISSION part.sc", 2, "one use", PART },
    { "LAUNCH_MISSION part.sc", 1, "MISSION_START", { files = { ["part.sc"] = "WAIT 0\nMISSION_END" } } },
    { "LAUNCH_MISSION part.sc", 1, "no MISSION_END", { files = { ["part.sc"] = "MISSION_START" } } },
    { "REQUIRE part.sc", 1, "not required itself", { files = { ["part.sc"] = "REQUIRE b.sc" } } },
    { "SCRIPT_START | x: | WAIT 0 | GOTO x | SCRIPT_END", 4, "NOP" },
    { CLEO:format "VAR_INT g", 5, "global" },
    { CLEO:format "REQUEST_MODEL crate", 5, "level models" },
    { CLEO:format "TERMINATE_THIS_SCRIPT", 5, "TERMINATE_THIS_CUSTOM_SCRIPT" },
    { CLEO:format "NOP | x: | START_NEW_SCRIPT x", 7, "START_NEW_SCRIPT" },
    { CLEO:format('PRINT_HELP_STRING "' .. ("x"):rep(126) .. '"'), 5, "125" },
    { CLEO:format "CLEO_CALL x 0 1 | x: | CLEO_RETURN 0 n", 5, "returns 1 value" },
    { CLEO:format "CLEO_RETURN 0 n | CLEO_RETURN 0", 6, "first of its scope" },
    { "{$CLEO .cs} | 0000: NOP | :main | wait 0", 1, "Sanny Builder" },
    { "thread 'A' | if Player.Defined($PLAYER_CHAR) | then | wait 0 | end", 1, "Sanny Builder" },
  } do
    local message = failure(case[1], case[4])
    local line, cause = message:match "%.sc:(%d+):%d+: ([^\n]*)"
    assert(tonumber(line) == case[2] and cause:find(case[3], 1, true), case[1] .. "\n" .. message)
    assert(select(2, message:gsub("%.sc:%d+:%d+: ", "")) == 1, "more than one error:\n" .. message)
  end
end)

dodo.mission("errors show their lines and carets, up to a limit, and write nothing", function()
  local folder <close> = shell.folder {
    ["main.sc"] = "VAR_INT fare\n\tfare = fair\nWAIT 1.5\n", ["many.sc"] = ("WAIT\n"):rep(50), ["out.scm"] = "kept",
  }
  local result = exits(1, shell.dodo { "compile", "main.sc", "-o", "out.scm", "--force", cwd = folder.path })
  has(result.err, "main.sc:2:9: error: unknown variable 'fair'; did you mean 'fare'?")
  has(result.err, "2 | \tfare = fair\n       | \t       ^\n")
  has(result.err, "main.sc:3:6: error: WAIT takes an integer")
  equal(shell.read(folder.path .. "/out.scm"), "kept")
  result = exits(1, shell.dodo { "compile", "many.sc", "-o", "new.scm", cwd = folder.path })
  equal(select(2, result.err:gsub("%^", "")), 20)
  has(result.err, "stops after 20")
  assert(not shell.exists(folder.path .. "/new.scm"))
end)

dodo.mission("the ending of the output says what is made, and a source is never replaced", function()
  local folder <close> = shell.folder { ["a.sc"] = lines(CLEO:format "WAIT 0"), ["b.sc"] = "WAIT 0\n" }
  local function compile(...) return shell.dodo { cwd = folder.path, "compile", ... } end
  exits(0, compile("a.sc", "-o", "a.cs"))
  equal(shell.read(folder.path .. "/a.cs"), "\1\0\4\0\x93\x0A")
  has(exits(1, compile("a.sc", "-o", "a.scm")).err, ".cs file")
  has(exits(1, compile("b.sc", "-o", "b.cs")).err, "SCRIPT_START")
  exits(2, compile("b.sc", "-o", "b.sc"))
  exits(2, compile "b.sc")
  exits(2, compile("b.sc", "-o", "b.scm", "--game", "sa"))
  equal(shell.read(folder.path .. "/b.sc"), "WAIT 0\n")
end)

dodo.mission("a file reads alike however it was saved", function()
  local clean = "VAR_INT a // caf\xE9\nIF a = 1\n  PRINT_HELP HI\nENDIF\n"
  local expected = bytes(clean)
  for _, saved in ipairs {
    clean:gsub("\n", "\r\n"), clean:gsub("\n", "\r"), "\u{FEFF}" .. clean, clean:sub(1, -2) .. "\26",
    "\xFF\xFE" .. clean:gsub(".", "%0\0"), clean:lower(), (clean:gsub(" ", "\t")),
  } do
    equal(bytes(saved), expected)
  end
end)

dodo.mission("a required file follows its one user, or else the main file", function()
  local text = listing {
    ["main.sc"] = "WAIT 1 | LOAD_AND_LAUNCH_MISSION one.sc | LAUNCH_MISSION two-b.sc | REQUIRE own.sc",
    ["main/own.sc"] = "WAIT 2",
    ["main/shared.sc"] = "WAIT 3",
    ["main/two-b.sc"] = "MISSION_START | REQUIRE shared.sc | WAIT 4 | MISSION_END",
    ["main/one.sc"] = "MISSION_START | REQUIRE shared.sc | REQUIRE help.sc | WAIT 5 | GOSUB aid | MISSION_END",
    ["main/help.sc"] = "aid: | WAIT 6 | RETURN",
  }
  local order = {}
  for number in text:gsub("%.mission 0", "WAIT 0"):gmatch "WAIT (%d)" do order[#order + 1] = number end
  equal(table.concat(order), "1234056")
end)

dodo.mission("totals count the lines of every file", function()
  local text = listing({
    ["main.sc"] = "SET_PROGRESS_TOTAL 0 | SET_TOTAL_NUMBER_OF_MISSIONS 0 | SET_COLLECTABLE1_TOTAL 0 | REQUIRE a.sc",
    ["main/a.sc"] = "PLAYER_MADE_PROGRESS BIG | PLAYER_MADE_PROGRESS BIG | PLAYER_MADE_PROGRESS 1 | CONST_INT BIG 100"
      .. " | REGISTER_MISSION_PASSED A | REGISTER_ODDJOB_MISSION_PASSED | CREATE_COLLECTABLE1 0.0 0.0 0.0",
  }, "--game", "vc")
  has(text, "SET_PROGRESS_TOTAL 201\nSET_TOTAL_NUMBER_OF_MISSIONS 2\nSET_COLLECTABLE1_TOTAL 1\n")
end)

dodo.mission("a DEFAULT that moves to the end takes its jumps and its lines along", function()
  local source = lines [[VAR_INT n a got | REPEAT 3 n | SWITCH n | DEFAULT | WHILE a < 5 | ++a | ENDWHILE |
    SWITCH a | DEFAULT | got += 1000 | BREAK | CASE 5 | got += 100 | BREAK | ENDSWITCH | BREAK |
    CASE 1 | got += 10 | BREAK | ENDSWITCH | got += 1 | ENDREPEAT | TERMINATE_THIS_SCRIPT]]
  local game <close> = dodo.new()
  game:load { source = source, name = "main.sc" }
  game:step(2)
  equal(game:global "got", 213)
end)

dodo.mission("a weapon's field is written by name, as in .sasm", function()
  local source = "VAR_INT a\nGET_WEAPON_INT WEAPONTYPE_UZI 1 %s a\n"
  has(listing { ["main.sc"] = source:format "damage" }, "damage")
  has(failure(source:format "damge"), "did you mean 'damage'?")
end)

dodo.mission("a data folder's models replace the stock ones", function()
  local files = {
    ["main.sc"] = "VAR_INT gate backdoor | REQUEST_MODEL pony | REQUEST_MODEL CAR_PONY | REQUEST_MODEL gate"
      .. " | REQUEST_MODEL backdoor | REQUEST_MODEL taxi",
    ["game/data/default.dat"] = "# models | IDE DATA\\DEFAULT.IDE",
    ["game/data/default.ide"] = "cars | 99, pony, pony, car | end",
    ["game/data/gta3.dat"] = "IDE data\\maps\\Town.ide",
    ["game/data/maps/town.ide"] = "objs | 700, gate, gate, 1, 50, 0 | end",
  }
  local text = listing(files, "--data", "game")
  has(text, "REQUEST_MODEL 99\nREQUEST_MODEL 103\nREQUEST_MODEL #GATE\nREQUEST_MODEL $backdoor\nREQUEST_MODEL #TAXI")
end)

dodo.mission("a likely slip in a model is a warning", function()
  local folder <close> = shell.folder {
    ["main.sc"] = lines "VAR_INT gate | REQUEST_MODEL PONNY | CREATE_OBJECT gate 0.0 0.0 0.0 gate | REQUEST_MODEL box",
  }
  local err = exits(0, shell.dodo { "compile", "main.sc", "-o", "main.scm", cwd = folder.path }).err
  has(err, "did you mean 'PONY'?")
  has(err, "[model-variable]")
  lacks(err, "box")
end)

dodo.mission("other files come only from the script's own folder", function()
  local folder <close> = shell.folder { ["secret.sc"] = "WAIT secret\n", ["main/other.sc"] = "" }
  exits(0, shell.run("ln -s ../secret.sc main/link.sc && mkdir deep && ln -s .. deep/main", { cwd = folder.path }))
  for _, case in ipairs {
    { "main.sc", "secret.sc" }, { "main.sc", "../secret.sc" }, { "main.sc", "link.sc" },
    { "deep/main.sc", "secret.sc" },
  } do
    shell.write(folder.path .. "/" .. case[1], "REQUIRE " .. case[2])
    lacks(exits(1, shell.dodo { "compile", case[1], "-o", "-", cwd = folder.path }).err, "WAIT secret")
  end
  local game <close> = dodo.new()
  local _, raised = pcall(game.load, game, { source = "REQUIRE other.sc", name = folder.path .. "/main.sc" })
  has(tostring(raised), "option 'files'")
end)

local TREE = {
  ["main.sc"] = lines "VAR_INT fare | LOAD_AND_LAUNCH_MISSION job.sc | TERMINATE_THIS_SCRIPT",
  ["Main/job.sc"] = lines "MISSION_START | #ifdef RICH | fare = 9 | #else | fare = oops | #endif | MISSION_END",
}

dodo.mission("the other commands take a .sc file and -D", function()
  local folder <close> = shell.folder(TREE)
  for _, command in ipairs { "run", "check", "disasm", "debug", "explore" } do
    local refused = shell.dodo { command, "main.sc", cwd = folder.path }
    assert(refused.status ~= 0, command)
    has(refused.out .. refused.err, "job.sc:5:8: error: unknown variable 'oops'")
    local taken = shell.dodo { command, "main.sc", "-D", "RICH", cwd = folder.path, stdin = "quit\n" }
    lacks(exits(0, taken).err, "oops")
  end
  has(exits(0, shell.dodo { "check", ".", "--define=RICH", cwd = folder.path }).err, "1 file checked")
end)

dodo.mission("Lua loads a tree from the disk or from memory", function()
  local folder <close> = shell.folder(TREE)
  for _, options in ipairs { { defines = "RICH" }, { defines = { "A", "RICH=1" }, files = TREE } } do
    local game <close> = dodo.new(options)
    game:load(options.files and { source = TREE["main.sc"], name = "main.sc" } or folder.path .. "/main.sc")
    game:step(3)
    equal(game:global "fare", 9)
  end
end)

dodo.mission("Lua waits for a line, and calls entities, in the source's words", function(game)
  game:load { name = "main.sc", source = lines [[VAR_INT van vans | REQUEST_MODEL CAR_PONY | LOAD_ALL_MODELS_NOW |
    WAIT 500 | CREATE_CAR CAR_PONY 1.0 2.0 3.0 van | top: | WAIT 500 | IF NOT IS_CAR_DEAD (van)// alive | ENDIF |
    GOTO top]] }
  assert(game:wait_for "create_car CAR_PONY 1.0")
  equal(tostring(game:entity "van"), "van")
  assert(game:wait_for("IS_CAR_DEAD van", 1000))
  assert(not pcall(game.wait_for, game, "IS_CAR_DEAD vans", 1000))
  assert(not pcall(game.wait_for, game, "IS_CAR_DEAD va", 1000))
end)

dodo.mission("a run names the timers, and the last line of a script that runs past its end", function()
  local folder <close> = shell.folder { ["main.sc"] = lines "{ | WAIT 0 | TIMERB = 7 | }" }
  local result = exits(1, shell.dodo { "run", "main.sc", "--trace", cwd = folder.path })
  has(result.out, "SET_LVAR_INT TIMERB 7")
  has(result.err, "main.sc:3: error: ")
  has(result.err, "[past-the-end]\n     3 | TIMERB = 7")
end)

dodo.mission("Sanny Builder's text is sent to Sanny Builder", function()
  local folder <close> = shell.folder { ["taxi.txt"] = "\u{FEFF}{$CLEO .cs}\r\n:main\r\n0001: wait 0\r\n" }
  for _, command in ipairs { { "run" }, { "check" }, { "disasm" }, { "compile", "-o", "taxi.cs" } } do
    table.move({ "taxi.txt" }, 1, 1, #command + 1, command).cwd = folder.path
    local result = shell.dodo(command)
    assert(result.status ~= 0)
    has(result.out .. result.err, "compile it in Sanny Builder first")
  end
end)
