-- The tests and baselines that explore writes keep their verdicts when a script is edited harmlessly.
local dodo = require "dodo"
local shell = require "tests.shell"

local SEED <const> = 24
local ROUNDS <const> = tonumber(os.getenv "DODO_EDIT_ROUNDS") or 1

local function lines_of(text)
  local lines = {}
  for line in text:gmatch "[^\n]+" do lines[#lines + 1] = line end
  return lines
end

-- The places in a mission's body before which an instruction can stand outside every loop. A running
-- timer or a flying Dodo makes a wait harmful, so none comes after those.
local function places(lines)
  local found, in_body, in_loop = {}, false, false
  for i, line in ipairs(lines) do
    if in_body and not in_loop then found[#found + 1] = i end
    if line:find "^START_DRUG" or line:find "^DISPLAY_ONSCREEN_TIMER" then break end
    in_body = in_body or line == "SET_VAR_INT $on_mission 1"
    if line:find "^:" then in_loop = in_body and line:sub(2) end
    if in_loop and line == "GOTO_IF_FALSE @" .. in_loop then in_loop = false end
  end
  return found
end

local function edited(source)
  local lines = lines_of(source)
  for i = 1, 3 do
    local at = places(lines)
    local car = ("REQUEST_MODEL 110\nLOAD_ALL_MODELS_NOW\nCREATE_CAR 110 -900.0 %d.0 10.0 $extra%d"):format(i * 50, i)
    table.insert(lines, at[math.random(#at)], i == 1 and car or "WAIT " .. math.random(90000))
  end
  local other = ".mission 0\nSCRIPT_NAME 'OTHER'\nMISSION_HAS_FINISHED\nTERMINATE_THIS_SCRIPT\n.mission 1"
  return (table.concat(lines, "\n"):gsub("INTERNAL 0", "INTERNAL 1"):gsub("%.mission 0", other))
end

-- Each test's verdict, with the rule by which it fails.
local function verdicts(folder)
  local out, list = shell.dodo { cwd = folder.path, "test", "tests" }.out, {}
  for verdict, name in out:gmatch "%f[%w](%w+) +tests/0_([%w-]+)_test.lua: mission" do
    list[name] = verdict == "ok" or out:find(name == "stuck" and "stuck: an ending" or "[" .. name .. "]", 1, true)
      and "found"
  end
  return list
end

for _, name in ipairs { "courier", "late", "marker", "once", "taxi", "wreck" } do
  dodo.mission("more cars, waits and missions change no verdict of " .. name, function()
    math.randomseed(SEED, #name)
    local source = shell.read("tests/conformance/explore/" .. name .. "/case.sasm")
    local folder <close> = shell.folder { ["case.sasm"] = source }
    local function explore(...)
      return shell.dodo { cwd = folder.path, "explore", "case.sasm", "--budget", "4", "--baseline", "known.txt", ... }
    end
    shell.exits(0, explore("-o", "tests", "--update"))
    local before = verdicts(folder)
    assert(before.failed)
    for round = 1, ROUNDS do
      local text = edited(source)
      shell.write(folder.path .. "/case.sasm", text)
      dodo.assert_equal(verdicts(folder), before, text)
      if round % 2 == 1 then assert(explore().status == 0, text .. "\n" .. explore().err) end
    end
  end)
end

dodo.mission("a test that cannot reach its situation fails, and says so", function()
  local source = shell.read "tests/conformance/explore/wreck/case.sasm"
  local folder <close> = shell.folder { ["case.sasm"] = source }
  shell.dodo { cwd = folder.path, "explore", "case.sasm", "--budget", "4", "-o", "tests" }
  for old, case in pairs {
    [":seek"] = { "RETURN\n:seek", "the mission ended before it ran LOCATE_PLAYER" },
    ["WAIT 100"] = { "WAIT 100\nGOTO @seek", "no script ran LOCATE_PLAYER" },
    ["%$van"] = { "$lorry", "van" },
    ["NAME 'WRECK'"] = { "NAME 'OTHER'", "WRECK" },
  } do
    shell.write(folder.path .. "/case.sasm", (source:gsub(old, case[1])))
    local out = shell.exits(1, shell.dodo { cwd = folder.path, "test", "tests/0_stale-handle_test.lua" }).out
    shell.has(out, case[2])
    shell.lacks(out, "[stale-handle]")
  end
end)
