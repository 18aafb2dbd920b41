local dodo = require "dodo"
local shell = require "tests.shell"

local CASES = "tests/conformance/explore/"

local function explore(folder, ...)
  return shell.dodo { cwd = folder.path, "explore", "case.sasm", "--budget", "4", ... }
end

local function sorted_words(text)
  local words = {}
  for word in text:gmatch "%S+" do words[#words + 1] = word end
  table.sort(words)
  return table.concat(words, " ")
end

-- The endings and the rules in a JSON report.
local function found(json)
  local words = { json:find '"passed": true' and "passed" or "", json:find '"failed": true' and "failed" or "" }
  for rule in json:gmatch '"rule": "(.-)"' do words[#words + 1] = rule end
  return sorted_words(table.concat(words, " "))
end

-- Each case, and for one with a fault the text to replace and its mend.
for _, case in ipairs {
  { "courier" },
  { "late", "FIND_DROP_OFF_PLANE_COORDINATES $x $y $z", "" },
  { "marker", ":over", ":over\nREMOVE_BLIP $blip" },
  { "once", "ANDOR 1\nHAS_PICKUP_BEEN_COLLECTED $case",
    "HAS_PICKUP_BEEN_COLLECTED $case\nGOTO_IF_FALSE @carry\n:home\nWAIT 0", "@carry\nGOTO @won", "@home\nGOTO @won" },
  { "taxi", "ANDOR 1", "NOT IS_CAR_DEAD $taxi\nGOTO_IF_FALSE @lost\nANDOR 1" },
  { "wreck", "WAIT 100", "WAIT 100\nNOT IS_CAR_DEAD $van\nGOTO_IF_FALSE @lost" },
} do
  dodo.mission("explore " .. case[1] .. ", replay its tests, and mend it", function()
    local source = shell.read(CASES .. case[1] .. "/case.sasm")
    local wanted = sorted_words(shell.read(CASES .. case[1] .. "/want.txt"):match "[^\n]*")
    local folder <close> = shell.folder { ["case.sasm"] = source }
    local result = explore(folder, "--format", "json", "-o", "tests")
    dodo.assert_equal(found(result.out), wanted)
    shell.exits(result.out:find '"error"' and 1 or 0, result)
    shell.lacks(result.out, '"assumed": true')
    for word in wanted:gmatch "%S+" do
      local is_ending = word == "passed" or word == "failed"
      local test = shell.dodo { cwd = folder.path, "test", "tests/0_" .. word .. "_test.lua" }
      shell.exits(is_ending and 0 or 1, test)
      if not is_ending then shell.has(test.out, word == "stuck" and "stuck: an ending" or "[" .. word .. "]") end
    end
    if not case[2] then return end
    for i = 2, #case, 2 do
      local first, last = assert(source:find(case[i], 1, true))
      source = source:sub(1, first - 1) .. case[i + 1] .. source:sub(last + 1)
    end
    shell.write(folder.path .. "/case.sasm", source)
    shell.exits(0, shell.dodo { cwd = folder.path, "test", "tests" })
    dodo.assert_equal(found(explore(folder, "--format", "json").out), "failed passed")
  end)
end

-- A script whose main code is `main`, with a mission for each further text. | is a new line.
local function script(main, ...)
  local text = main .. "|TERMINATE_THIS_SCRIPT"
  for i, body in ipairs { ... } do
    text = ("%s|.mission %d|NOP|%s|MISSION_HAS_FINISHED|TERMINATE_THIS_SCRIPT"):format(text, i - 1, body)
  end
  return shell.folder { ["case.sasm"] = text:gsub("|", "\n") }
end

local function until_true(label, conditions)
  return (":%s|WAIT 0|%s|GOTO_IF_FALSE @%s|"):format(label, conditions, label)
end

local WIN = "REGISTER_MISSION_PASSED 'WON'"
local VAN = "REQUEST_MODEL 103|LOAD_ALL_MODELS_NOW|CREATE_CAR 103 200.0 0.0 10.0 $van|"

-- What it takes to win, the mission, and a line of the test that does.
for _, case in ipairs {
  { "a button", until_true("a", "IS_BUTTON_PRESSED 0 16"), 'game:assume("is_button_pressed"' },
  { "a zone", until_true("a", "IS_PLAYER_IN_ZONE 0 'A\"B'"), 'game:assume("is_player_in_zone"' },
  { "an answer that is asked for once",
    "READ_KILL_FRENZY_STATUS $n|IS_INT_VAR_EQUAL_TO_NUMBER $n 2|GOTO_IF_FALSE @end|" .. WIN .. "|:end|GOTO @out",
    'game:assume("read_kill_frenzy_status", nil, 2)' },
  { "a model of car", until_true("a", "IS_PLAYER_IN_MODEL 0 110"), "player:take_car(110)" },
  { "a damaged car", VAN .. until_true("a", "NOT IS_CAR_DEAD $van|GOTO_IF_FALSE @out|GET_CAR_HEALTH $van $n|"
    .. "IS_NUMBER_GREATER_THAN_INT_VAR 600 $n"), ":damage(" },
  { "a car brought somewhere",
    VAN .. until_true("a", "NOT IS_CAR_DEAD $van|GOTO_IF_FALSE @out|LOCATE_CAR_2D $van 500.0 9.0 2.0 2.0 0"),
    "player:enter(" },
  { "a coordinate", until_true("a", "GET_PLAYER_COORDINATES 0 $x $y $z|IS_NUMBER_GREATER_THAN_FLOAT_VAR -400.0 $x"),
    "{ -402, 0, 0 }" },
  { "a car's coordinate", VAN .. until_true("a", "NOT IS_CAR_DEAD $van|GOTO_IF_FALSE @out|"
    .. "GET_CAR_COORDINATES $van $x $y $z|IS_FLOAT_VAR_GREATER_THAN_NUMBER $y 400.0"), ", 402, " },
  { "a distance", until_true("a", "GET_PLAYER_COORDINATES 0 $x $y $z|"
    .. "GET_DISTANCE_BETWEEN_COORDS_2D $x $y 500.0 300.0 $d|IS_NUMBER_GREATER_THAN_FLOAT_VAR 10.0 $d"),
    "{ 500, 300, 0 }", ".game vc|" },
  { "tailing a car", VAN .. "LOCK_CAR_DOORS $van 2|CAR_GOTO_COORDINATES $van 200.0 900.0 10.0|"
    .. until_true("a", "NOT IS_CAR_DEAD $van|GOTO_IF_FALSE @out|LOCATE_PLAYER_ANY_MEANS_CAR_2D 0 $van 250.0 250.0 0|"
    .. "GOTO_IF_FALSE @out|LOCATE_CAR_2D $van 200.0 900.0 2.0 2.0 0"), "to make LOCATE_CAR_2D true" },
  { "a speed", VAN .. until_true("a", "NOT IS_CAR_DEAD $van|GOTO_IF_FALSE @out|GET_CAR_SPEED $van $v|"
    .. "IS_FLOAT_VAR_GREATER_THAN_NUMBER $v 30.0"), "player:enter(" },
  { "money that lies about", "CREATE_MONEY_PICKUP 30.0 9.0 0.0 500 $p|" .. until_true("a", "IS_SCORE_GREATER 0 100"),
    "to collect a pickup" },
  { "an angled area", until_true("a", "IS_PLAYER_IN_ANGLED_AREA_2D 0 50.0 20.0 60.0 20.0 4.0 0"), "{ 55, 22, 0 }" },
  { "a pickup that comes back", "CREATE_PICKUP 173 2 30.0 9.0 0.0 $p|"
    .. until_true("a", "HAS_PICKUP_BEEN_COLLECTED $p") .. until_true("b", "HAS_PICKUP_BEEN_COLLECTED $p"),
    "{ 30, 9, " },
  { "health that only the hurt can take", "CREATE_PICKUP #HEALTH 3 30.0 9.0 0.0 $p|"
    .. until_true("a", "HAS_PICKUP_BEEN_COLLECTED $p"), ":damage(10)" },
  { "two areas at once", until_true("a", "ANDOR 1|IS_PLAYER_IN_AREA_2D 0 100.0 100.0 200.0 200.0 0|"
    .. "IS_PLAYER_IN_AREA_2D 0 190.0 190.0 300.0 300.0 0|GOTO_IF_FALSE @a|LOCATE_STOPPED_PLAYER_ANY_MEANS_2D 0 "
    .. "195.0 195.0 50.0 50.0 0"), "to make IS_PLAYER_IN_AREA_2D true" },
  { "a car left behind", VAN .. until_true("a", "NOT IS_CAR_DEAD $van|GOTO_IF_FALSE @out|ANDOR 1|"
    .. "LOCATE_PLAYER_ON_FOOT_2D 0 500.0 90.0 2.0 2.0 0|LOCATE_CAR_2D $van 500.0 9.0 2.0 2.0 0"), "player:leave()" },
  { "three kills in the city", until_true("a",
    "GET_NUM_OF_MODELS_KILLED_BY_PLAYER 10 $n|IS_INT_VAR_GREATER_THAN_NUMBER $n 2"),
    "player:summon(10)" },
  { "a toy", "GIVE_REMOTE_CONTROLLED_CAR_TO_PLAYER 0 9.0 9.0 0.0 0.0|GET_REMOTE_CONTROLLED_CAR 0 $toy|"
    .. until_true("a", "NOT IS_CAR_DEAD $toy|GOTO_IF_FALSE @out|LOCATE_CAR_2D $toy 500.0 9.0 2.0 2.0 0"), " }, 15)",
    ".game vc|" },
  { "a car that a cutscene leaves him in", VAN .. "REQUEST_MODEL 10|LOAD_ALL_MODELS_NOW|"
    .. "CREATE_CHAR 4 10 50.0 0.0 10.0 $man|GET_PLAYER_CHAR 0 $me|SET_CHAR_OBJ_GOTO_CHAR_ON_FOOT $me $man|"
    .. "WARP_PLAYER_INTO_CAR 0 $van|" .. until_true("a", "NOT IS_CAR_DEAD $van|GOTO_IF_FALSE @out|"
    .. "IS_PLAYER_IN_CAR 0 $van|GOTO_IF_FALSE @out|LOCATE_CAR_2D $van 500.0 9.0 2.0 2.0 0"), "player:go_to(" },
  { "a char whom a cutscene leaves in a car", VAN .. "REQUEST_MODEL 10|LOAD_ALL_MODELS_NOW|"
    .. "CREATE_CHAR 4 10 50.0 0.0 10.0 $man|GET_PLAYER_CHAR 0 $me|SET_CHAR_OBJ_GOTO_CHAR_ON_FOOT $man $me|"
    .. "WARP_CHAR_INTO_CAR $man $van|WAIT 400|IS_CHAR_IN_CAR $man $van|GOTO_IF_FALSE @out",
    'game:outcome(), "passed"' },
  { "a policeman from the street", until_true("a", "GET_RANDOM_COP_IN_AREA 0.0 0.0 9.0 9.0 $cop|"
    .. "NOT IS_INT_VAR_EQUAL_TO_NUMBER $cop -1|GOTO_IF_FALSE @a|NOT IS_CHAR_DEAD $cop|GOTO_IF_FALSE @a|"
    .. "IS_CHAR_MODEL $cop 1"), 'game:assume("get_random_cop_in_area"' },
  { "being elsewhere when time is up", "WAIT 1000|SET_LVAR_INT 16@ 0|"
    .. until_true("a", "IS_INT_LVAR_GREATER_THAN_NUMBER 16@ 180000")
    .. "NOT LOCATE_PLAYER_ANY_MEANS_2D 0 0.0 0.0 160.0 160.0 0|GOTO_IF_FALSE @out", "player:go_to(" },
  { "keeping a speed up", VAN .. "WARP_PLAYER_INTO_CAR 0 $van|SET_VAR_FLOAT $bar 2000.0|SET_LVAR_INT 16@ 0|"
    .. until_true("a", "NOT IS_CAR_DEAD $van|GOTO_IF_FALSE @out|GET_CAR_SPEED $van $v|SUB_VAL_FROM_FLOAT_VAR $v 26.0|"
    .. "ADD_FLOAT_VAR_TO_FLOAT_VAR $bar $v|IS_FLOAT_VAR_GREATER_THAN_NUMBER $bar 0.0|GOTO_IF_FALSE @out|"
    .. "IS_INT_LVAR_GREATER_THAN_NUMBER 16@ 30000"), "to keep his speed up" },
  { "three laps", ":lap|" .. until_true("a", "LOCATE_PLAYER_ANY_MEANS_2D 0 90.0 0.0 2.0 2.0 0")
    .. until_true("b", "LOCATE_PLAYER_ANY_MEANS_2D 0 0.0 90.0 2.0 2.0 0")
    .. "ADD_VAL_TO_INT_VAR $n 1|IS_INT_VAR_EQUAL_TO_NUMBER $n 3|GOTO_IF_FALSE @lap|", "{ 0, 90, 0 }" },
} do
  dodo.mission("explore wins a mission that takes " .. case[1], function()
    local folder <close> = script((case[4] or "") .. "WAIT 0", case[2] .. "|" .. WIN .. "|:out")
    local report = shell.exits(0, explore(folder, "-o", "a/")).out
    shell.has(report, case[3]:find "assume" and "passed (with an assumption)" or "passed,")
    shell.has(shell.read(folder.path .. "/a/0_passed_test.lua"), case[3])
    shell.exits(0, shell.dodo { cwd = folder.path, "test", "a/0_passed_test.lua" })
  end)
end

dodo.mission("a plug-in's opcodes are explored, and the tests declare them", function()
  local folder <close> = script("WAIT 0", until_true("a", "IS_PAD_IN_HAND")
    .. until_true("b", "GET_FOG $fog|IS_FLOAT_VAR_GREATER_THAN_NUMBER $fog 2.0") .. WIN)
  shell.exits(2, explore(folder))
  local result = explore(folder, "-o", "a", "--data", "@sample",
    "--opcode", "0124 IS_PAD_IN_HAND condition", "--opcode", "0C50 GET_FOG >metres:float")
  shell.has(shell.exits(0, result).out, "passed (with an assumption)")
  local test = shell.read(folder.path .. "/a/0_passed_test.lua")
  shell.has(test, 'game:assume("is_pad_in_hand"')
  shell.has(test, 'game:assume("get_fog", nil, 3)')
  shell.has(shell.exits(0, shell.dodo { cwd = folder.path, "test", "a" }).out, "1 passed")
end)

dodo.mission("a declared opcode is not taken for the one whose id it has", function()
  local folder <close> = script("WAIT 0", until_true("a", "IS_FOGGY") .. WIN)
  shell.has(shell.exits(0, explore(folder, "--opcode", "0595 IS_FOGGY condition")).out, "passed (with an assumption)")
end)

dodo.mission("a crash that takes an assumption says so", function()
  local folder <close> = script("WAIT 0", until_true("a", "IS_BUTTON_PRESSED 0 16") .. "GET_CAR_HEALTH $none $n")
  shell.has(shell.exits(1, explore(folder)).out, "(found with an assumption) [stale-handle]")
  shell.has(explore(folder, "--format", "json").out, '"assumed": true')
end)

dodo.mission("a mission that the main script starts in a vehicle is explored in one", function()
  local body = "WAIT 0|STORE_CAR_PLAYER_IS_IN 0 $car|" .. WIN
  local launch = "LOAD_AND_LAUNCH_MISSION_INTERNAL 0"
  local in_car <close> = script(until_true("a", "IS_PLAYER_IN_MODEL 0 96") .. launch, body)
  shell.has(shell.exits(0, explore(in_car)).out, "passed")
  local on_foot <close> = script("WAIT 0|" .. launch, body)
  shell.has(shell.exits(1, explore(on_foot)).out, "[not-in-car]")
end)

dodo.mission("a loop that only the city could end is no fault, but any other is", function()
  local draw = ":a|%s|IS_FLOAT_VAR_GREATER_THAN_NUMBER $x 1.0|GOTO_IF_FALSE @a"
  local folder <close> = script("WAIT 0", draw:format "GET_CLOSEST_CAR_NODE 5.0 5.0 5.0 $x $y $z")
  shell.exits(0, explore(folder))
  local other <close> = script("WAIT 0", draw:format "NOP")
  shell.has(shell.exits(1, explore(other)).out, "[no-wait]")
end)

dodo.mission("a cutscene that waits for a grenade to fly past is not blamed for what follows", function()
  local body = VAN .. "EXPLODE_CAR $van|SET_PLAYER_CONTROL 0 0|"
    .. ":a|WAIT 0|GET_CAR_HEALTH $van $n|%s|GOTO_IF_FALSE @a"
  local folder <close> = script("WAIT 0", body:format "IS_PROJECTILE_IN_AREA 0.0 0.0 0.0 9.0 9.0 9.0")
  shell.exits(0, explore(folder))
  local other <close> = script("WAIT 0", body:format "IS_INT_VAR_EQUAL_TO_NUMBER $n 7")
  shell.has(shell.exits(1, explore(other)).out, "[stale-handle]")
end)

dodo.mission("pickups that were never made are one finding", function()
  local folder <close> = script("CREATE_PICKUP 173 2 90.0 9.0 0.0 $gun|WAIT 0",
    "REMOVE_PICKUP $a|REMOVE_PICKUP $b|" .. WIN)
  dodo.assert_equal(found(explore(folder, "--format", "json").out), "passed pickup-zero")
end)

dodo.mission("a mission starts in the vehicle that its launcher asks for, though that has loops", function()
  local main = ":a|WAIT 0|IS_PLAYER_IN_MODEL 0 110|GOTO_IF_FALSE @next|IS_BUTTON_PRESSED 0 16|GOTO_IF_FALSE @go|"
    .. "GOTO @a|:go|LOAD_AND_LAUNCH_MISSION_INTERNAL 0|:next|GOTO @a"
  local folder <close> = script(main, until_true("b", "NOP|IS_PLAYER_PLAYING 0") .. WIN)
  explore(folder, "-o", "out")
  shell.has(shell.read(folder.path .. "/out/0_passed_test.lua"), "take_car(110)")
end)

dodo.mission("no crash is blamed on an assumption about a car that has gone", function()
  local folder <close> = script("WAIT 0", VAN .. "WAIT 90000|IS_CAR_IN_WATER $van|GOTO_IF_FALSE @out|"
    .. "GET_CAR_HEALTH $van $n|:out")
  shell.has(shell.exits(0, explore(folder)).out, "2 of 2 branches")
end)

dodo.mission("in GTA III a driver dies only with his car", function()
  local body = VAN .. "CREATE_CHAR_INSIDE_CAR $van 4 7 $man|"
    .. until_true("a", "IS_CAR_DEAD $van|GOTO_IF_FALSE @b|GOTO @out|:b|GET_CHAR_HEALTH $man $n") .. ":out"
  local folder <close> = script("WAIT 0", body)
  shell.exits(0, explore(folder))
end)

for _, case in ipairs {
  { "a coordinate", until_true("a", "GET_PLAYER_COORDINATES 0 $x $y $z|IS_FLOAT_VAR_GREATER_THAN_NUMBER $x 1000.0") },
  { "a wanted level", until_true("a", "IS_WANTED_LEVEL_GREATER 0 2") },
  { "a long sleep", "WAIT 100000000|" },
  { "a long timer", until_true("a", "IS_INT_LVAR_GREATER_THAN_NUMBER 16@ 3000000") },
} do
  dodo.mission("a mission that waits for " .. case[1] .. " is not stuck", function()
    local folder <close> = script("WAIT 0", case[2] .. WIN)
    shell.lacks(shell.exits(0, shell.dodo { cwd = folder.path, "explore", "case.sasm" }).out, "[stuck]")
  end)
end

dodo.mission("explore collects a pickup that nothing asks for", function()
  local folder <close> = script("WAIT 0", VAN .. "CREATE_PICKUP 173 3 20.0 50.0 10.0 $gun|"
    .. until_true("a", "IS_CAR_DEAD $van") .. "ADD_BLIP_FOR_PICKUP $gun $blip|REMOVE_BLIP $blip|" .. WIN)
  dodo.assert_equal(found(shell.exits(1, explore(folder, "--format", "json")).out), "passed stale-handle")
end)

dodo.mission("explore lets a car burn out, whose driver is then gone before the script looks", function()
  local driver = "REQUEST_MODEL 10|LOAD_ALL_MODELS_NOW|CREATE_CHAR_INSIDE_CAR $van 4 10 $d|"
  local folder <close> = script("WAIT 0", VAN .. driver
    .. until_true("a", "IS_CAR_DEAD $van") .. "GET_CHAR_COORDINATES $d $x $y $z|" .. WIN)
  dodo.assert_equal(found(shell.exits(1, explore(folder, "--format", "json")).out), "passed stale-handle")
end)

-- What the player spoils, the mission, and the finding.
for _, case in ipairs {
  { "kills a driver between the test and the use", VAN .. "CREATE_CHAR_INSIDE_CAR $van 4 7 $man|"
    .. until_true("a", "NOT IS_CHAR_DEAD $man|GOTO_IF_FALSE @out|LOCATE_PLAYER_ANY_MEANS_CHAR_2D 0 $man 15.0 15.0 0")
    .. "WAIT 500|GET_CHAR_HEADING $man $h|", "stale-handle" },
  { "steps out between the test and the use",
    "WAIT 900|" .. until_true("a", "IS_PLAYER_IN_ANY_CAR 0") .. "WAIT 250|STORE_CAR_PLAYER_IS_IN 0 $car|",
    "not-in-car" },
  { "arrives in a car that the script deletes",
    VAN .. until_true("a", "LOCATE_PLAYER_ANY_MEANS_2D 0 500.0 9.0 2.0 2.0 0") .. "DELETE_CAR $van|",
    "player-car-deleted" },
  { "is never given control back",
    "SET_PLAYER_CONTROL 0 0|" .. until_true("a", "LOCATE_PLAYER_ANY_MEANS_2D 0 500.0 9.0 2.0 2.0 0"), "stuck" },
} do
  dodo.mission("explore finds what happens to a player who " .. case[1], function()
    local folder <close> = script("WAIT 0", case[2] .. WIN .. "|:out")
    shell.has(explore(folder, "-o", "a").out, "[" .. case[3] .. "]")
    shell.has(shell.exits(1, shell.dodo { cwd = folder.path, "test", "a/0_" .. case[3] .. "_test.lua" }).out, case[3])
  end)
end

dodo.mission("explore assumes no heading that the city cannot give", function()
  for heading, status in pairs { ["90.0"] = 1, ["920.0"] = 0 } do
    local folder <close> = script("WAIT 0", until_true("a", "GET_CLOSEST_CAR_NODE_WITH_HEADING 0.0 0.0 0.0 $x $y $z $h|"
      .. "IS_FLOAT_VAR_EQUAL_TO_NUMBER $h " .. heading) .. "GET_CAR_HEALTH 999 $n")
    shell.exits(status, explore(folder))
  end
end)

for _, name in ipairs { "NOP|", "SCRIPT_NAME 'A\"B'|" } do
  dodo.mission("the test of a stuck mission passes once that simply ends: " .. name, function()
    local main = "WAIT 0|GOTO @end|:idle|SCRIPT_NAME 'IDLE'|:on|WAIT 999|GOTO @on|:end"
    local start, enter = name .. "START_NEW_SCRIPT @idle|" .. VAN, "IS_PLAYER_IN_CAR 0 $van"
    local folder <close> = script(main, start .. until_true("a", enter) .. WIN)
    explore(folder, "-o", "out")
    shell.has(shell.exits(1, shell.dodo { cwd = folder.path, "test", "out/0_stuck_test.lua" }).out, "stuck: an ending")
    local mended <close> =
      script(main, start .. until_true("a", "NOT IS_CAR_DEAD $van|GOTO_IF_FALSE @out|" .. enter) .. WIN .. "|:out")
    shell.write(folder.path .. "/case.sasm", shell.read(mended.path .. "/case.sasm"))
    shell.exits(0, shell.dodo { cwd = folder.path, "test", "out/0_stuck_test.lua" })
  end)
end

dodo.mission("a branch that was never taken is listed with its conditions", function()
  local one, other = "IS_INT_VAR_EQUAL_TO_NUMBER $a 1", "NOT IS_INT_VAR_EQUAL_TO_NUMBER $b 0"
  for andor, word in pairs { [1] = " and ", [21] = " or " } do
    local mission = ("ANDOR %d|%s|%s|GOTO_IF_FALSE @a|WAIT 0|:a|"):format(andor, one, other)
    local folder <close> = script("WAIT 0", mission .. WIN)
    local conditions = one .. word .. other
    shell.has(explore(folder, "--mission", "0").out, "the way past the jump at line 8, after " .. conditions)
    shell.has(explore(folder, "--format", "json").out, '"conditions": "' .. conditions .. '"')
  end
end)

dodo.mission("the result does not depend on the number of jobs", function()
  local folder <close> = script("WAIT 0", VAN .. until_true("a", "IS_CAR_DEAD $van") .. WIN,
    until_true("b", "IS_BUTTON_PRESSED 0 16") .. WIN, VAN .. "WAIT 90000|GET_CAR_HEALTH $van $n")
  local one, three = explore(folder, "-j", "1", "-o", "one"), explore(folder, "-j", "3", "-o", "three")
  shell.has(one.err, "2 of 3 missions won; 1 fault")
  dodo.assert_equal(three.out, one.out)
  shell.exits(0, shell.run("diff -r one three", { cwd = folder.path }))
end)

dodo.mission("after Ctrl-C it reports what it has", function()
  local folder <close> = script("WAIT 0", until_true("a", "IS_INT_VAR_EQUAL_TO_NUMBER $n 1") .. WIN)
  local command = shell.command { "explore", "case.sasm", "--budget", "1000000", "-o", "out" }
  local result = shell.run(command .. " & until [ -d out ]; do sleep 0.1; done; sleep 0.3; kill -INT $!; wait $!",
    { cwd = folder.path })
  shell.has(shell.exits(130, result).out, "mission 0: no pass found")
  shell.has(result.err, "interrupted")
end)

dodo.mission("what cannot be explored is refused", function()
  local none <close> = script "WAIT 0"
  shell.has(shell.exits(2, explore(none)).err, "has no missions")
  local one <close> = script("WAIT 0", WIN)
  shell.has(shell.exits(2, explore(one, "--mission", "1")).err, "from 0 to 0")
  shell.exits(2, explore(one, "-o", "case.sasm"))
  shell.exits(2, shell.dodo { "explore", "no-such.scm" })
end)

dodo.mission("a mission that is not won, or never ends, says so", function()
  local never = until_true("a", "IS_INT_VAR_EQUAL_TO_NUMBER $n 1")
  local folder <close> = script("WAIT 0", never .. WIN, ":b|WAIT 100000|GOTO @b", "GOTO @c|" .. WIN .. "|:c")
  local report = shell.exits(0, explore(folder)).out
  shell.has(report, "case.sasm:7: warning: the mission has a pass, but no run reached it; the best run was waiting for "
    .. "IS_INT_VAR_EQUAL_TO_NUMBER $n 1 to be true [not-won]")
  shell.has(report, "mission 1: no pass found, no failure found; no branches\n")
  shell.has(report, "no move but the player's death was found to end the mission from here [stuck]")
  local asks <close> = script("WAIT 0", ":b|WAIT 0|GET_CONTROLLER_MODE $n|GOTO @b")
  shell.has(explore(asks).out, "no run ended the mission, except by the player's death [stuck]")
  shell.has(shell.exits(1, explore(folder, "--mission", "2", "--fail-on-warning")).out, "[not-won]")
end)

dodo.mission("two causes at one instruction are two findings", function()
  local folder <close> = script("WAIT 0", "START_DRUG_DROP_OFF|:a|WAIT 250|FIND_DROP_OFF_PLANE_COORDINATES $x $y $z|"
    .. "HAS_DROP_OFF_PLANE_BEEN_SHOT_DOWN|GOTO_IF_FALSE @a|GOTO @a")
  local report = shell.exits(1, explore(folder, "--format", "json")).out
  shell.has(report, '"reason": "landed"')
  dodo.assert_equal(select(2, report:gsub('"rule": "no%-plane"', "")), 2)
end)

local FRAMED = "DECLARE_MISSION_FLAG $on|WAIT 0"

dodo.mission("the player cannot die in a moment of control between two scenes", function()
  for ms, status in pairs { [1500] = 0, [4000] = 1 } do
    local folder <close> = script(FRAMED,
      "SET_VAR_INT $on 1|SET_PLAYER_CONTROL 0 0|WAIT 3000|SET_PLAYER_CONTROL 0 1|WAIT "
      .. ms .. "|SET_PLAYER_CONTROL 0 0|WAIT 3000|SET_PLAYER_CONTROL 0 1|SET_VAR_INT $on 0")
    shell.exits(status, explore(folder))
  end
end)

for _, case in ipairs {
  { "SET_FREE_HEALTH_CARE 0 1", "SET_FREE_HEALTH_CARE 0 0", true },
  { "SWITCH_ROADS_OFF 1.5 2.0 3.0 4.0 5.0 6.0", "SWITCH_ROADS_ON 1.5 2.0 3.0 4.0 5.0 6.0", true },
  { "SET_ZONE_GROUP 'DOCK' 1 5", "SET_ZONE_GROUP 'DOCK' 1 0", true },
  { "SET_ZONE_GROUP 'PORT_W' 1 5", "SET_ZONE_GROUP 'PORT_E' 1 0", false },
  { "SET_CAR_DENSITY_MULTIPLIER 0.0", "SET_CAR_DENSITY_MULTIPLIER 1.0", false },
} do
  dodo.mission("a setting that only a pass puts back: " .. case[1], function()
    local start = case[1] .. "|" .. until_true("a", "IS_NUMBER_GREATER_THAN_INT_LVAR 30000 16@|GOTO_IF_FALSE @out|"
      .. "LOCATE_PLAYER_ANY_MEANS_2D 0 90.0 0.0 2.0 2.0 0") .. WIN
    local folder <close> = script("WAIT 0", start .. "|" .. case[2] .. "|:out")
    dodo.assert_equal(found(explore(folder, "--format", "json", "-o", "a").out), case[3] and "left-behind passed"
      or "passed")
    if not case[3] then return end
    shell.has(shell.exits(1, shell.dodo { cwd = folder.path, "test", "a" }).out, "not been put back [left-behind]")
    local mended <close> = script("WAIT 0", start .. "|:out|" .. case[2])
    shell.write(folder.path .. "/case.sasm", shell.read(mended.path .. "/case.sasm"))
    shell.exits(0, shell.dodo { cwd = folder.path, "test", "a" })
    dodo.assert_equal(found(explore(folder, "--format", "json").out), "passed")
  end)
end

dodo.mission("explore -o keeps a test that was edited, is another script's, or is better than a cut search's",
  function()
  local body = until_true("a", "LOCATE_PLAYER_ANY_MEANS_2D 0 90.0 0.0 2.0 2.0 0") .. WIN
  local folder <close> = script("WAIT 0", body)
  local path = folder.path .. "/a/0_passed_test.lua"
  shell.exits(0, explore(folder, "-o", "a"))
  shell.exits(0, explore(folder, "-o", "a", "--seed", "2"))
  local written = shell.read(path)
  shell.write(folder.path .. "/other.sasm", shell.read(folder.path .. "/case.sasm"))
  shell.has(shell.exits(2, shell.dodo { cwd = folder.path, "explore", "other.sasm", "-o", "a" }).err, "--force")
  local command = shell.command { "explore", "case.sasm", "--budget", "1000000", "-o", "a", "--progress" }
  shell.exits(130, shell.run(command
    .. " 2>log & until [ -s log ]; do sleep 0.05; done; sleep 0.1; kill -INT $!; wait $!",
    { cwd = folder.path }))
  dodo.assert_equal(shell.read(path), written)
  shell.write(path, "-- mine\n" .. written)
  shell.exits(2, explore(folder, "-o", "a"))
  shell.has(shell.read(path), "-- mine")
  shell.exits(0, explore(folder, "-o", "a", "--force"))
  shell.lacks(shell.read(path), "-- mine")
end)

dodo.mission("a test can hold the largest float", function()
  local folder <close> = script(".game vc|WAIT 0", until_true("a", "IS_POINT_ON_SCREEN 3.4028235e38 0.0 0.0 1.0")
    .. WIN)
  shell.exits(0, explore(folder, "-o", "a"))
  shell.exits(0, shell.dodo { cwd = folder.path, "test", "a" })
  dodo.new { game = "vc" }:assume("is_point_on_screen", { 3.4028235e+38, 0, 0, 1 }, true)
end)

dodo.mission("tests fight with weapons, and follow dodo test --data", function()
  local folder <close> = script("WAIT 0", VAN .. until_true("a", "IS_CAR_DEAD $van") .. WIN)
  shell.exits(0, explore(folder, "-o", "a", "--data", "@sample"))
  shell.has(shell.read(folder.path .. "/a/0_passed_test.lua"), "player:attack(target)")
  shell.exits(0, shell.dodo { cwd = folder.path, "test", "a" })
  local weak, rows = shell.read("scripts/data/gta3/weapon.dat"):gsub("(\nUzi%s+%S+%s+%S+%s+%S+%s+%S+%s+%S+%s+)%d+",
    "%10")
  dodo.assert_equal(rows, 1)
  shell.write(folder.path .. "/weapon.dat", weak)
  shell.exits(1, shell.dodo { cwd = folder.path, "test", "a", "--data", ".", "--data", "@sample" })
end)

dodo.mission("a CLEO script is explored, beside --main and in the world of --with", function()
  local folder <close> = shell.folder {
    ["main.sasm"] = "SET_VAR_INT $ready 1\n:a\nWAIT 1000\nGOTO @a\n",
    ["mod.sasm"] = (".cleo|" .. VAN:gsub("$van", "0@") .. until_true("a", "IS_BUTTON_PRESSED 0 16")
      .. until_true("b", "LOCATE_CAR_2D 0@ 500.0 9.0 2.0 2.0 0") .. WIN .. "|TERMINATE_THIS_CUSTOM_SCRIPT"):gsub("|",
        "\n"),
    ["world.lua"] = "return function(game) game:define('is_button_pressed', function() return true end) end",
    ["broken.lua"] = "return function(game) game:define('is_button_pressed', function() error 'no pad' end) end",
  }
  local function run(...) return shell.dodo { cwd = folder.path, ... } end
  for _, name in ipairs { "mod.cs", "mod.cm" } do
    shell.exits(0, run("asm", "mod.sasm", "-o", name))
    local out = name .. "_tests"
    local report = run("explore", name, "--budget", "4", "--main", "main.sasm", "--with", "world.lua", "-o", out)
    shell.has(shell.exits(1, report).out, name .. ": passed, ")
    shell.exits(0, run("test", out .. "/0_passed_test.lua"))
    shell.has(shell.exits(1, run("test", out .. "/0_stale-handle_test.lua")).out, "[stale-handle]")
  end
  shell.has(run("explore", "mod.cs", "--budget", "4").out, "passed (with an assumption)")
  shell.has(shell.exits(2, run("explore", "mod.cs", "--with", "broken.lua")).err,
    "no pad\n  while exploring mission 0\n")
end)

dodo.mission("a test names its target also if the handle is 0", function()
  -- A car's handle counts the uses of its slot, modulo 128.
  local folder <close> = script("NOP", ":again|" .. VAN .. "IS_INT_VAR_EQUAL_TO_NUMBER $van 0|GOTO_IF_FALSE @next|"
    .. until_true("a", "IS_CAR_DEAD $van") .. WIN .. "|GOTO @out|:next|DELETE_CAR $van|GOTO @again|:out")
  shell.has(explore(folder, "-o", "tests").out, ": passed")
  shell.has(shell.read(folder.path .. "/tests/0_passed_test.lua"), 'target = assert(game:entity "van")')
  shell.exits(0, shell.dodo { cwd = folder.path, "test", "tests/0_passed_test.lua" })
end)

dodo.mission("a fault in the set-up is told alike with and without --with", function()
  local folder <close> = script("RETURN", WIN)
  shell.write(folder.path .. "/world.lua", "return function() end")
  local plain = shell.exits(1, explore(folder)).err
  assert(plain:find "^case%.sasm:1: error: ", plain)
  dodo.assert_equal(shell.exits(1, explore(folder, "--with", "world.lua")).err, plain)
end)

dodo.mission("findings and tests speak in the source's names", function()
  local folder <close> = shell.folder()
  local result = shell.dodo { "explore", "tests/conformance/source/air_freight.sc", "--budget", "4", "-o", folder.path }
  assert(shell.exits(1, result).out:find "smuggle%.sc:%d+: error: [^\n]*smug_van", result.out)
  shell.has(result.out, "smuggle.sc:95, after smug_timer = 0\n")
  local test = shell.run("cat *stale-handle_test.lua", { cwd = folder.path }).out
  shell.has(test, 'game:entity "smug_van"')
  assert(test:find 'mission = "%a+"', test)
end)
