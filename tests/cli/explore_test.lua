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
      if not is_ending then shell.has(test.out, word == "no-plane" and "no such plane" or word == "stale-handle"
        and "was a wreck" or word == "left-behind" and "[left-behind]" or "stuck: an ending") end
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
