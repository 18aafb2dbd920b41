-- --baseline, --fail-on-warning and SARIF, for dodo check and dodo explore.
local dodo = require "dodo"
local shell = require "tests.shell"
local has, lacks, exits = shell.has, shell.lacks, shell.exits

local function within(folder)
  return function(status, ...) return exits(status, shell.dodo { cwd = folder.path, ... }) end
end

local ONE_WARNING <const> = "SCRIPT_NAME 'PIER'\nSET_VAR_FLOAT $speed 1.5\nADD_VAL_TO_INT_VAR $speed 1\nWAIT 0\n"
local ENDS <const> = "TERMINATE_THIS_SCRIPT\n"

dodo.mission("a warning fails a check only on request", function()
  local folder <close> = shell.folder { ["a.sasm"] = ONE_WARNING .. ENDS, ["b.sasm"] = ENDS }
  local run = within(folder)
  has(run(0, "check", "a.sasm").out, "[int-float]")
  run(1, "check", "a.sasm", "--fail-on-warning")
  run(0, "check", "b.sasm", "--fail-on-warning")
end)

dodo.mission("a baseline lets known findings pass wherever they move, and no second one", function()
  local folder <close> = shell.folder { ["a.sasm"] = ONE_WARNING .. ENDS }
  local run, script, known = within(folder), folder.path .. "/a.sasm", folder.path .. "/ci/known.txt"
  has(run(2, "check", "a.sasm", "--baseline", "ci/known.txt").err, "add --update")
  has(run(0, "check", "a.sasm", "--baseline", "ci/known.txt", "--update").err, "1 added, 0 removed")
  local written = shell.read(known)
  assert(written:find "^dodo baseline 1\ncheck [^%d\n]*: int%-float[^%d\n]*\n$", written)

  shell.write(script, "SET_VAR_INT $other 1\nWAIT 5\n" .. ONE_WARNING .. ENDS)
  local same = run(0, "check", script, "--baseline", known, "--fail-on-warning")
  lacks(same.out .. same.err, "[int-float]")
  has(same.err, "baseline: 0 new, 1 known\n")

  shell.write(script, ONE_WARNING .. "SET_VAR_FLOAT $height 1.5\nADD_VAL_TO_INT_VAR $height 1\n" .. ENDS)
  has(run(1, "check", "a.sasm", "--baseline", known).err, "a.sasm:6: warning")
  shell.write(script, ENDS)
  has(run(0, "check", "a.sasm", "--baseline", known).err, "1 no longer found")
  dodo.assert_equal(shell.read(known), written)
end)

dodo.mission("findings that read the same are counted, and a row is known by its name", function()
  local folder <close> = shell.folder { ["flight3.dat"] = "3\n0 0 50\n100,5 0 50\n200 0 50\n" }
  local run = within(folder)
  run(0, "check", "flight3.dat", "--baseline", "known.txt", "--update")
  run(0, "check", "flight3.dat", "--baseline", "known.txt")
  shell.write(folder.path .. "/flight3.dat", "3\n0 0 50\n100,5 0 50\n200,5 0 50\n")
  run(1, "check", "flight3.dat", "--baseline", "known.txt")

  local sample = shell.read "scripts/data/gta3/weapon.dat"
  local function check_with_broken(name, status, ...)
    shell.write(folder.path .. "/weapon.dat", (sample:gsub("(\n" .. name .. "%s+)INSTANT_HIT", "%1instant_hit")))
    return run(status, "check", "weapon.dat", "--baseline", "weapons.txt", ...)
  end
  check_with_broken("Uzi", 0, "--update")
  has(shell.read(folder.path .. "/weapons.txt"), "check weapon.dat: letter-case 'Uzi'\n")
  has(check_with_broken("AK47", 1).err, "1 new, 0 known, 1 no longer found")

  -- These findings are made after the last line has been read, and must not take its name.
  local rows = sample:gsub("\nENDWEAPONDATA.*", "")
  local uzi, ak47 = rows:match "\nUzi[^\n]*", rows:match "\nAK47[^\n]*"
  shell.write(folder.path .. "/weapon.dat", rows .. uzi .. ak47)
  run(0, "check", "weapon.dat", "--baseline", "weapons.txt", "--update")
  local known = shell.read(folder.path .. "/weapons.txt")
  has(known, "duplicate-row 'AK47'\n")
  has(known, "duplicate-row 'Uzi'\n")
  has(known, "no-end-word\n")
end)

dodo.mission("a baseline keeps its comments, reads as Windows saves it, and replaces no other file", function()
  local folder <close> = shell.folder {
    ["a.sasm"] = ONE_WARNING .. ENDS, ["bad.txt"] = "dodo baseline 1\n<<<<<<< ours\n" }
  local run, known = within(folder), folder.path .. "/known.txt"
  run(0, "check", "a.sasm", "--baseline", known, "--update")
  local edited = shell.read(known):gsub("\n", "\n# It is meant.\n", 1) .. "explore VAN: can be passed\n"
  shell.write(known, "\239\187\191" .. edited:gsub("\n", " \r\n") .. "check OLD: int-float")
  run(0, "check", "a.sasm", "--baseline", known)
  has(run(0, "check", "a.sasm", "--baseline", known, "--update").err, "0 added, 1 removed")
  dodo.assert_equal(shell.read(known), edited)
  has(run(2, "check", "missing.sasm", "--baseline", known, "--update").err, "not updated")
  dodo.assert_equal(shell.read(known), edited)
  has(run(2, "check", "a.sasm", "--baseline", "a.sasm", "--update").err, "a.sasm:1: error: a baseline starts with")
  has(run(2, "check", "a.sasm", "--baseline", "bad.txt").err, "bad.txt:2: error: expected")
  has(run(2, "check", "a.sasm", "--update").err, "--baseline FILE")
end)

dodo.mission("SARIF has each finding's rule, place and state", function()
  local folder <close> = shell.folder { ["my mod/a#1.sasm"] = ONE_WARNING .. ENDS, ["none.txt"] = "" }
  local run = within(folder)
  local out = run(0, "check", "./my mod/a#1.sasm", "--format", "sarif").out
  has(out, '"ruleId": "int-float", "level": "warning"')
  has(out, '{"uri": "my%20mod/a%231.sasm"}, "region": {"startLine": 3}')
  lacks(out, "baselineState")
  has(run(1, "check", "my mod", "--format", "sarif", "--baseline", "none.txt").out, '"baselineState": "new"')
  run(0, "asm", "my mod/a#1.sasm", "-o", "a.scm")
  out = run(2, "check", folder.path .. "/a.scm", "missing.scm", "--format", "sarif").out
  assert(out:find '"uri": "file:///.-/a.scm"}, "region": {"byteOffset": %d+}', out)
  has(out, '"executionSuccessful": false')
end)

local function pier(asks, prize)
  return ([[
WAIT 0
.mission 0
SCRIPT_NAME 'PIER'
WAIT 0
%s
REGISTER_MISSION_PASSED 'PIER'
:end
MISSION_HAS_FINISHED
TERMINATE_THIS_SCRIPT
.mission 1
SCRIPT_NAME 'PRIZE'
%s
REGISTER_MISSION_PASSED 'PRIZE'
MISSION_HAS_FINISHED
TERMINATE_THIS_SCRIPT
]]):format(asks, prize)
end

dodo.mission("explore fails when an ending is lost, and one mission says nothing of the others", function()
  local folder <close> = shell.folder { ["a.sasm"] = pier("", "") }
  local run, known = within(folder), folder.path .. "/known.txt"
  local function explore(status, ...)
    return run(status, "explore", "a.sasm", "--budget", 1, "--baseline", known, ...)
  end
  explore(0, "--update")
  local written = "dodo baseline 1\nexplore PIER: can be passed\nexplore PRIZE: can be passed\n"
  dodo.assert_equal(shell.read(known), written)
  shell.write(folder.path .. "/a.sasm", pier("GOTO @end", "WAIT 900"))
  has(explore(1).err, "has 'explore PIER: can be passed', and this run did not reach that ending [lost-ending]")
  has(explore(1, "--format", "sarif").out, '"ruleId": "lost-ending"')
  explore(0, "--mission", "prize")
  explore(0, "--mission", "prize", "--update")
  dodo.assert_equal(shell.read(known), written)
end)

dodo.mission("a finding that is mended makes no room for another of its rule", function()
  local function reads(name) return ("SET_VAR_FLOAT $%s 1.5\nADD_VAL_TO_INT_VAR $%s 1"):format(name, name) end
  local folder <close> = shell.folder { ["a.sasm"] = pier(reads "speed", "") }
  local run = within(folder)
  run(0, "check", "a.sasm", "--baseline", "known.txt", "--update")
  has(shell.read(folder.path .. "/known.txt"), "check PIER: int-float '$speed' in ")
  for _, edited in ipairs { pier(reads "height", ""), pier("", reads "speed") } do
    shell.write(folder.path .. "/a.sasm", edited)
    has(run(1, "check", "a.sasm", "--baseline", "known.txt").err, "1 new")
  end
end)

dodo.mission("a baseline notices a further weapon that goes missing", function()
  local weapons = shell.read "scripts/data/gta3/weapon.dat":gsub("\nUzi", "\n#Uzi")
  local folder <close> = shell.folder { ["weapon.dat"] = weapons }
  local run = within(folder)
  run(0, "check", "weapon.dat", "--baseline", "known.txt", "--update")
  has(shell.read(folder.path .. "/known.txt"), "missing-weapon 'Uzi'")
  shell.write(folder.path .. "/weapon.dat", (weapons:gsub("\nM16", "\n#M16")))
  local err = run(1, "check", "weapon.dat", "--baseline", "known.txt").err
  has(err, "no row for M16")
  has(err, "1 new, 1 known")
  shell.write(folder.path .. "/weapon.dat", weapons:match "\nColt45[^\n]*")
  assert(shell.dodo { "fix", "weapon.dat", "-o", "-", cwd = folder.path }.err:find "more like this: [^\n]*Uzi")
end)
