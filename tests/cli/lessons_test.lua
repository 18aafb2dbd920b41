-- The lessons, in a folder from `dodo init --lessons`. tests/docs runs the commands of their pages.
local dodo = require "dodo"
local shell = require "tests.shell"
local has, exits = shell.has, shell.exits

-- For each lesson: the hint for the exercise as it is given, and then answers made from the solution
-- by replacing a pattern. A wrong one has part of its hint; one without must pass.
local lessons = {
  [0] = {
    "flown for 33 ms, not 30 seconds",
    { "30000", "3000", "flown for 3003 ms" },
    { "wait", "step", "game:step frames of 33 ms" },
    { "run%(%)", "run", "0-exercise.lua:6: " },
    { "game.op.start_drug_run%(%)", "", "never starts" },
    { "30000", "30 * 1000" },
  },
  {
    "flies at 7.6 units",
    { "2621 0 50", "1000 0 2471", "length on the map" },
    { "2621", "2560", "19.5 units a second. Its speed is the path's length on the map, divided by 131.072" },
    { "2621 0 50", "1000 0 50\n2621 0 50", "number of points, and 3 follow" },
    { "2\n0 0 50", "3\n0 0 50\n1000 0 50" },
    { "2621 0 50", "2621 zero 50", "1-exercise.lua:7: " },
    { "2621 0", "0 2620" },
  },
  {
    "no frame has passed",
    { "10000", "10", "flown for 33 ms, not 10 seconds" },
    { "wait", "step", "until it landed" },
    { "return ", "", "nothing is returned" },
    { "(game.op.start_drug_run%(%))(.-)(game:wait%(10000%))", "%3%2%1", "After the start, game:wait" },
    { "(game:wait%(10000%)).-return ([^\n]*)", "local x, y, z = %2 %1 return x, y, z", "after the wait" },
    { "return ([^\n]*)", "return { %1 }", "three numbers" },
    { "wait%(10000%)", "step(303)" },
  },
  {
    "low byte, 58, comes first",
    { "F4 01", "01 F4", "3-exercise.lua:6: it waits -3071 ms" },
    { "58 03", "0x58 0x03", "without 0x" },
    { "58 03", "58 O3", "the letter O" },
    { "F4 01", "500", "two hex digits" },
    { "F4 01", "?? ??", "two hex digits" },
    { "F4 01", "00 05", "waits 1280 ms" },
    { "05 F4 01", "04 F4", "waits -12 ms" },
    { "01 00", "00 01", "as 01 00" },
    { "05 F4 01", "05 F4", "the tag 05 needs 2 bytes" },
    { "05 F4 01", "F4 01", "comes a tag" },
    { "93 0A", "93", "end with 93 0A" },
    { "93 0A", "", "end with 93 0A" },
    { "05 F4 01", "01 f4 01 00 00" },
  },
  {
    "NOT turns a condition's answer over",
    { "ANDOR 1", "ANDOR 7", "4-exercise.lua:11: ANDOR 7 does not fit the 2 conditions" },
    { "ANDOR 1", "ANDOR 2", "ANDOR 2 does not fit" },
    { "ANDOR 1", "ANDOR 0", "ANDOR 0 does not fit" },
    { "ANDOR 1", "", "only the last" },
    { "ANDOR 1", "ANDOR 21", "goes on after the Dodo has landed" },
    { "NOT HAS", "NOT_HAS", "as in NOT HAS_DRUG_RUN_BEEN_COMPLETED" },
    { "ANDOR 1", "AND 1", "4-exercise.lua:8: " },
    { "NOT (HAS_DRUG_PLANE)", "%1", "with the Dodo in the air" },
    { "HAS_DRUG_PLANE", "HAS_DROP_OFF_PLANE", "goes on after the Dodo has been shot down" },
    { "WAIT 0", "", "never waits" },
    { "START_DRUG_RUN", "", "not in the air" },
    { "ANDOR.*:over", "ANDOR 21\n033B:\n033C:\nGOTO_IF_FALSE @again" },
    { "ANDOR.*@over", "833B:\nGOTO_IF_FALSE @over\n833C:\nGOTO_IF_FALSE @over" },
  },
  {
    "the loop from ADD_VAL_TO_INT_VAR to GOTO never waits",
    { ":clock\nWAIT 1000", "WAIT 1000\n:clock", "below its label" },
    { "WAIT 1000", "WAIT 0", "should wait 1000 ms" },
    { "WAIT 1000", "WAIT 10000", "should wait 1000 ms" },
    { "WAIT 1000", "WAIT 960", "104 after 100.5 s" },
    { "(WAIT 1000)\n([^\n]*)", "%2\n%1", "Wait first" },
    { "GOTO @clock", "TERMINATE_THIS_SCRIPT", "must go round" },
    { "%$seconds", "$s", "no variable $seconds" },
    { "WAIT 0", "", "from HAS_DRUG_RUN_BEEN_COMPLETED to GOTO_IF_FALSE never waits" },
    { "WAIT 1000", "WAIT 500\nWAIT 500" },
  },
  {
    "the rocket misses",
    { "66", "1", "hits in frame 308, but you stop in frame 306" },
    { "66", "63", "stop in frame 368, when 033C is still false" },
    { "game:step%(66%)", "game.step(66)", "game.step needs a colon" },
    { "66", "67", "6-exercise.lua:8: the rocket hits in frame 308, and you stop in frame 372" },
    { "game:fire[^\n]*", "", "no rocket" },
    { "step%(66%)", "wait_until(game.op.has_drug_plane_been_shot_down, 9000)", "game:wait_until would" },
    { "step%(66%)", "assert_within(9000, game.op.has_drug_plane_been_shot_down)", "game:assert_within would" },
    { "game:step%(66%)", "repeat game:step() until game.op.has_drug_plane_been_shot_down()" },
  },
  {
    "7-exercise.lua:10: 035A finds the drop-off",
    { "WAIT 0", "WAIT 0\n03A6: $x $y $z", "7-exercise.lua:8: 03A6 runs after the Dodo has landed" },
    { "03A6:", "WAIT 0\n03A6:", "with no WAIT in between" },
    { "033A:(.*)03A6", "033A:\n0358:%1035A", "035A finds the drop-off" },
    { "ANDOR 1\n833B:\n833C:", "833B:", "after the Dodo has been shot down" },
    { "03A6[^\n]*", "0005: $x 0", "not the Dodo's X" },
    { "%$y %$z", "$z $y", "not the Dodo's Y" },
    { "03A6:", "FIND_DRUG_PLANE_COORDINATES" },
  },
  {
    "4 shots do only 88",
    { "math.ceil%(.-%)", "100 // damage + 1", "6 shots are too many: 5 already do 100" },
    { "math.ceil", "", "4.55 shots" },
    { "100 /", "100 //", "// rounds down" },
    { "int%(weapon_type", "int(2", "8-exercise.lua:5: the weapon is type 3, but you look up type 2" },
    { "return ", "", "return a number" },
    { "math.ceil%(.-%)", "(99 + damage) // damage" },
  },
  {
    "9-exercise.lua:12: 00AA GET_CAR_COORDINATES",
    { "(:again\nWAIT 0)\n(NOT.-@over)", "%2\n%1", "ask IS_CAR_DEAD first" },
    { "(NOT.-@over)\n(GET[^\n]*)", "%2\n%1", "ask IS_CAR_DEAD first" },
    { "(WAIT 0)\n(NOT.-@over)", "%2\n%1", "after every WAIT" },
    { "NOT ", "", "with the car in one piece" },
    { "DEAD %$car", "DEAD $cars", "asked about 0, which is not the handle in $car" },
    { "DEAD %$car", "DEAD car", "did you mean $car?" },
    { "IS_CAR_DEAD", "IS_CHAR_DEAD", "is for people" },
    { "GOTO_IF_FALSE @over", "", "ask IS_CAR_DEAD first" },
    { "GOTO_IF_FALSE @over", "GOTO_IF_FALSE @again", "goes on after the car is blown up" },
    { "GET[^\n]*", "0005: $x 0\n0005: $y 0", "do not follow the car" },
    { "NOT.-@over", "IS_CAR_DEAD $car\nGOTO_IF_FALSE @alive\nGOTO @over\n:alive" },
  },
  {
    "goes on after the Dodo has been shot down. Inside it, ask IF HAS_DRUG_PLANE_BEEN_SHOT_DOWN",
    { "outcome = 2", "outcome = 3", "10-exercise.lua:13: outcome is 3 after the Dodo has been shot down" },
    { "outcome = 2", "outcom = 2", "10-exercise.lua:13: unknown variable" },
    { "IF HAS_DRUG_PLANE", "IF NOT HAS_DRUG_PLANE", "Keep outcome at 0" },
    { "START_DRUG_RUN", "", "not in the air" },
    { "WAIT 0", "", "never waits" },
    { "ENDIF\n    (IF HAS_DRUG_PLANE.-ENDIF)", "ELSE\n%1\nENDIF" },
  },
}

local function new_course()
  local folder = shell.folder()
  exits(0, shell.dodo { "init", "--lessons", folder.path })
  return folder
end

local function solution(number) return shell.read(("scripts/lessons/%d-solution.lua"):format(number)) end

for number = 0, #lessons do
  local exercise = number .. "-exercise.lua"

  dodo.mission("the hints of exercise " .. number, function()
    local folder <close> = new_course()
    local function try(answer, hint)
      if answer then shell.write(folder.path .. "/" .. exercise, answer) end
      local out = exits(hint and 1 or 0, shell.dodo { "test", exercise, cwd = folder.path }).out
      has(out, hint or " 0 failed")
      if hint then has(out, "\n  " .. exercise .. ":") end
    end
    try(nil, lessons[number][1])
    try(solution(number))
    for _, edit in ipairs { table.unpack(lessons[number], 2) } do
      local answer, changes = solution(number):gsub(edit[1], edit[2], 1)
      assert(changes == 1, edit[1])
      try(answer, edit[3])
    end
  end)

  dodo.mission("the listings of lesson " .. number .. " are whole files", function()
    local listings = 0
    for path, text in shell.run(("cat docs/lessons/%d-*.md"):format(number)).out:gmatch "```%a+ from=(%S+)\n(.-)```" do
      dodo.assert_equal(text, shell.read(path))
      listings = listings + 1
    end
    assert(listings > 0)
  end)
end

dodo.mission("dodo test shows the progress, from any folder, and init keeps it", function()
  local folder <close> = new_course()
  local count = #lessons + 1
  dodo.assert_equal(tonumber(shell.run("ls *-exercise.lua | wc -l", { cwd = folder.path }).out), count)
  for number = 0, #lessons do
    local title = shell.run(("head -n 1 %d-*.md"):format(number), { cwd = folder.path }).out:match "%. ([^\n]*)"
    local out = exits(1, shell.dodo { "test", cwd = folder.path }).out
    has(out, ("\n%d of %d exercises are solved.\nNext is lesson %d, %s:"):format(number, count, number, title))
    has(out, ("%d passed, %d failed"):format(number, count - number))
    -- As Notepad may save it.
    shell.write(("%s/%d-exercise.lua"):format(folder.path, number), "\u{FEFF}" .. solution(number):gsub("\n", "\r\n"))
  end
  exits(0, shell.dodo { "init", "--lessons", folder.path })
  has(exits(0, shell.dodo { "test", folder.path }).out, ("%s: %d of %d"):format(folder.path, count, count))
end)

dodo.mission("an exercise that is broken, or marks nothing, is not solved", function()
  local folder <close> = new_course()
  shell.write(folder.path .. "/0-exercise.lua", shell.read "scripts/lessons/0-first.lua")
  shell.write(folder.path .. "/1-exercise.lua", "marks.paths [[")
  shell.write(folder.path .. "/2-exercise.lua", solution(2))
  local out = exits(1, shell.dodo { "test", cwd = folder.path }).out
  has(out, "0-exercise.lua:1: nothing is marked")
  has(out, "1-exercise.lua:1: unfinished long string")
  has(out, "1 passed")
end)
