-- Each exercise fails as given, with a hint, and its solution passes.
local dodo = require "dodo"
local shell = require "tests.shell"

-- For each lesson: its hint, and the hints for likely wrong answers, made by editing the solution.
local lessons = {
  { "the path's length divided by 131.072", { "2621 0 50", "1000 0 2471", "7.6 units" } },
  { "no frame has passed", { "10000", "10", "33 ms have passed" }, { "return ", "", "nothing is returned" } },
  { "low byte comes first", { "F4 01", "01 F4", "not 500" }, { "F4 01", "500", "two hex digits" },
    { "05 F4 01", "04 F4", "waits -12 ms" } },
  { "see NOT", { "ANDOR 1", "ANDOR 21", "the loop goes on" }, { "ANDOR 1", "AND 1", "answer.lua:8:1: " } },
  { "Put a WAIT in the loop", { "WAIT 1000", "WAIT 0", "Wait 1000 ms" },
    { "WAIT 1000", "", "answer.lua:15: 0008" }, { "%$seconds", "$s", "answer.lua:4: " } },
  { "within 25 units", { "63", "62", "still false" }, { "63", "70", "true for 7 frames" } },
  { "its opcode is 03A6", { "WAIT 0", "WAIT 0\n03A6: $x $y $z", "has landed" },
    { "03A6[^\n]*", "0005: $x 0", "not the Dodo's X" } },
  { "do 88 points", { "int%(weapon_type", "int(2", "Uzi" } },
}

local function file(number, kind) return ("scripts/lessons/%d-%s.lua"):format(number, kind) end

for number, lesson in ipairs(lessons) do
  dodo.mission("lesson " .. number, function()
    shell.has(shell.exits(1, shell.dodo { "test", file(number, "exercise") }).out, lesson[1])
    shell.has(shell.exits(0, shell.dodo { "test", file(number, "solution") }).out, " 0 failed")
    for _, slip in ipairs { table.unpack(lesson, 2) } do
      local folder <close> = shell.folder {
        ["marks.lua"] = shell.read "scripts/lessons/marks.lua",
        ["answer.lua"] = shell.read(file(number, "solution")):gsub(slip[1], slip[2]),
      }
      shell.has(shell.exits(1, shell.dodo { "test", folder.path .. "/answer.lua" }).out, slip[3])
    end
  end)
end

dodo.mission("no lesson is left out", function()
  assert(not shell.exists(file(#lessons + 1, "exercise")))
end)
