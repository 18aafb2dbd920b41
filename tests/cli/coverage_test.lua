-- --coverage, for dodo test and dodo explore.
local dodo = require "dodo"
local shell = require "tests.shell"
local has, lacks, exits = shell.has, shell.lacks, shell.exits

local COUNT <const> = [[
:again
ADD_VAL_TO_INT_VAR $n 1
IS_INT_VAR_GREATER_THAN_NUMBER $n 2
GOTO_IF_FALSE @again
WAIT 5000
IS_INT_VAR_EQUAL_TO_NUMBER $n 7
GOTO_IF_FALSE @again
]]

local function test_of(path)
  return ([[require("dodo").mission("m", function(game)
    game:load %q
    game:step()
    game.op.start_drug_run()
  end)]]):format(path)
end

dodo.mission("the counts of every test are added up, whatever path they take to the script", function()
  local folder <close> = shell.folder {
    ["a.sasm"] = COUNT, ["a_test.lua"] = test_of "a.sasm", ["more/b_test.lua"] = test_of "../a.sasm" }
  for _ = 1, 2 do
    local run = exits(0, shell.dodo { "test", "--coverage", "out.info", cwd = folder.path })
    has(run.err, "a.sasm: 4 of 6 lines (66%), 2 of 4 branches (50%)\n")
    has(run.err, "START_DRUG_RUN, WAIT\n  1 opcode in the scripts never ran: IS_INT_VAR_EQUAL_TO_NUMBER\n")
  end
  dodo.assert_equal(shell.read(folder.path .. "/out.info"):match "^TN:\nSF:/[^\n]*/a.sasm\n(.*)",
    "DA:2,6\nDA:3,6\nBRDA:4,0,0,2\nBRDA:4,0,1,4\nDA:4,6\nDA:5,2\nDA:6,0\nBRDA:7,0,0,-\nBRDA:7,0,1,-\nDA:7,0\n"
    .. "BRF:4\nBRH:2\nLF:6\nLH:4\nend_of_record\n")
end)

dodo.mission("a script with no source is covered by its listing, and no one's file is replaced", function()
  local folder <close> = shell.folder { ["a.sasm"] = COUNT, ["a_test.lua"] = test_of "a.scm" }
  exits(0, shell.dodo { "asm", "a.sasm", "-o", "a.scm", cwd = folder.path })
  has(exits(0, shell.dodo { "test", "--coverage", "out.info", cwd = folder.path }).err, "4 of 6 lines")
  local report = shell.read(folder.path .. "/out.info")
  local lines = {}
  for line in io.lines(report:match "SF:([^\n]*)") do lines[#lines + 1] = line end
  has(lines[tonumber(report:match "\nDA:(%d+),1\n")], "WAIT 5000")
  lacks(exits(2, shell.dodo { "test", "--coverage", "a.sasm", cwd = folder.path }).out, "passed")
  dodo.assert_equal(shell.read(folder.path .. "/a.sasm"), COUNT)
end)

dodo.mission("explore covers each source file, the set-up too, and counts the same with any number of jobs", function()
  local function mission(name)
    return ("MISSION_START\nGOSUB %s\nMISSION_END\n%s:\nWAIT 0\nIF done = 7\n  done = 1\nENDIF\nRETURN\n")
      :format(name, name)
  end
  local folder <close> = shell.folder {
    ["main.sc"] = "VAR_INT done\ndone = 0\nWAIT 0\nLOAD_AND_LAUNCH_MISSION a.sc\nLOAD_AND_LAUNCH_MISSION b.sc\n",
    ["main/a.sc"] = mission "a", ["main/b.sc"] = mission "b" }
  local function report(jobs)
    local run = exits(0,
      shell.dodo { "explore", "main.sc", "--budget", 1, "-j", jobs, "--coverage", "out.info", cwd = folder.path })
    has(run.err, "b.sc: 5 of 6 lines (83%), 1 of 2 branches (50%)\n")
    return shell.read(folder.path .. "/out.info")
  end
  local alone = report(1)
  has(alone, "/main.sc\nDA:2,2\n")
  dodo.assert_equal(report(2), alone)
end)
