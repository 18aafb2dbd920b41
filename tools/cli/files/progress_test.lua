-- Marks every exercise in this folder, each as one test. Run it with `dodo test`.
local dodo = require "dodo"
local marks = require "marks"

local titles = {
  [0] = "First steps", "Paths", "Spawn and locate", "Bytes", "Conditions and NOT", "Threads and WAIT",
  "Shooting it down", "The crash", "Weapon lookups", "Handles", "From source to a Dodo",
}

-- An exercise may be tried in several games, which here are all part of its one test.
local trials = 0
function marks.try(_, options, trial)
  local game <close> = dodo.new(options)
  trials = trials + 1
  trial(game)
end

local marked, solved, next_number = 0, 0, nil
for number = 0, #titles do
  dodo.mission(("%d. %s"):format(number, titles[number]), function()
    marked, trials = marked + 1, 0
    local ok, hint = pcall(require, number .. "-exercise")
    if ok and trials == 0 then
      ok, hint = false, number .. "-exercise.lua:1: nothing is marked. Keep the line that starts with marks"
    end
    if ok then
      solved = solved + 1
    else
      next_number = next_number or number
      error(hint, 0)
    end
  end)
end

-- After --filter, the count would say nothing about the whole course.
if marked == #titles + 1 then
  -- A teacher marks many folders in one run, so the count says whose it is.
  local folder = arg[0]:match "^(.+)[/\\]"
  print(("\n%s%d of %d exercises are solved."):format(folder and folder .. ": " or "", solved, marked))
  if next_number then
    print(("Next is lesson %d, %s: mend %d-exercise.lua."):format(next_number, titles[next_number], next_number))
  end
end
