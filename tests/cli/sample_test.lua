-- Invented data is never passed off as real, and a script finds the data that lies beside it.
local dodo = require "dodo"
local shell = require "tests.shell"

local function notes(result) return select(2, (result.out .. result.err):gsub("invented sample", "")) end

local LATE = "START_DRUG_RUN\nWAIT 600000\nFIND_DRUG_PLANE_COORDINATES $x $y $z\n"

for _, case in ipairs {
  { 1, 0, "weapons", "Uzi" },
  { 1, 0, "weapons", "--format", "json" },
  { 1, 0, "weapons", "mine.dat", "--diff", "@sample" },
  { 0, 0, "weapons", "mine.dat" },
  { 1, 1, "run", "late.sasm" },
  { 0, 1, "run", "return.sasm" },
  { 1, 1, "run", "plain.lua" },
  { 1, 1, "run", "fails_test.lua" },
  { 1, 1, "test", "fails_test.lua" },
  { 0, 0, "test", "passes_test.lua" },
} do
  dodo.mission(("dodo %s names the sample %d times"):format(table.concat(case, " ", 3), case[1]), function()
    local mission = 'require("dodo").mission("m", function(game) assert(game:weapon("Uzi").damage %s 20) end)'
    local folder <close> = shell.folder {
      ["mine.dat"] = shell.read "scripts/data/gta3/weapon.dat", ["late.sasm"] = LATE, ["return.sasm"] = "RETURN",
      ["plain.lua"] = 'assert(require("dodo").new():weapon("Uzi").damage == 20)',
      ["fails_test.lua"] = mission:format "==", ["passes_test.lua"] = mission:format "~=",
    }
    local result = shell.exits(case[2], shell.dodo { cwd = folder.path, table.unpack(case, 3) })
    dodo.assert_equal(notes(result), case[1])
  end)
end

local HIGH = "2\n0 0 777\n9000 0 777\n"

for _, case in ipairs {
  { "game/data/main.sasm", "game/data/paths/flight3.dat", true },
  { "game/CLEO/mine/a.sasm", "game/DATA/Paths/flight3.dat", true },
  { "mod/a.sasm", "mod/flight3.dat", true },
  { "downloads/mod/a.sasm", "downloads/flight3.dat", false },
} do
  local script, path, is_used = table.unpack(case)
  dodo.mission(("%s %s %s"):format(script, is_used and "uses" or "ignores", path), function()
    local folder <close> = shell.folder { [script] = "START_DRUG_RUN", [path] = HIGH }
    local function flies_high(options)
      local game <close> = dodo.new(options)
      game:load(folder.path .. "/" .. script)
      game:wait(5000)
      assert(game:weapon "Uzi", "the sample stands in for what the folder lacks")
      return game:aircraft("drug_run").z > 700
    end
    dodo.assert_equal(flies_high {}, is_used)
    assert(not flies_high { data = "@sample" }, "the data that is given is all that is used")
  end)
end
