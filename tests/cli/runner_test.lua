-- dodo test: what it finds, what it survives, and how it reports.
local dodo = require "dodo"
local shell = require "tests.shell"
local has, lacks, exits, equal = shell.has, shell.lacks, shell.exits, dodo.assert_equal

local function mission(name, body)
  return ('require("dodo").mission(%q, function(game) %s end)\n'):format(name, body or "")
end

local function test(files, ...)
  local folder <close> = shell.folder(files)
  return shell.run(shell.command { "test", ... }, { cwd = folder.path })
end

dodo.mission("a folder gives its test files in order, and no others", function()
  local folder <close> = shell.folder {
    ["b_test.lua"] = mission "b", ["a/z_spec.lua"] = mission "z", ["helper.lua"] = "error()",
    [".hidden/a_test.lua"] = "error()",
  }
  exits(0, shell.run("ln -s .. a/up && ln -s . a/same && mkfifo pipe_test.lua", { cwd = folder.path }))
  equal(exits(0, shell.dodo { "test", cwd = folder.path }).out,
    "ok    a/z_spec.lua: z\nok    b_test.lua: b\n\n2 passed, 0 failed\n")
end)

dodo.mission("a vector is one test", function()
  local out = exits(0, shell.dodo { "test", "tests/conformance/flight", "--filter", "late-hit" }).out
  equal(out, "ok    tests/conformance/flight/mission-late-hit.vec\n\n1 passed, 0 failed\n")
  has(exits(1, test { ["a.vec"] = "nonsense\n" }).out, "a.vec:1: ")
end)

dodo.mission("it goes on after every kind of failure, each file in a fresh state", function()
  local result = exits(1, test({
    ["a_test.lua"] = "leaked = true\n" .. mission("fails", "error 'no'") .. mission "passes",
    ["b_test.lua"] = "this is not Lua",
    ["c_test.lua"] = mission("exits", "os.exit(0)") .. "os.exit(0)",
    ["d_test.lua"] = mission("spins", "while true do pcall(error) end") .. "while true do end",
    ["e_test.lua"] = mission("waits", "while true do game:wait(1000) end"),
    ["f_test.lua"] = "error(setmetatable({}, {}))",
    ["g_test.lua"] = mission("is fresh", "assert(not leaked)"),
  }, "--max-lua-steps", 100000, "--timeout", "5s"))
  for _, part in ipairs { "a_test.lua:2: no", "b_test.lua:1: ", "os.exit would end", "5000 ms",
    "100000 Lua instructions" } do
    has(result.out, part)
  end
  assert(result.out:find "\n2 passed, 8 failed\n$", result.out)
end)

dodo.mission("a failure is told once, and a long run names it again at the end", function()
  local failing = mission("bad", "error 'no'")
  local told = "FAIL  a_test.lua: bad\n  a_test.lua:1: no\n  game time: 33 ms, frame 1\n"
  equal(test({ ["a_test.lua"] = failing }).out, told .. "\n0 passed, 1 failed\n")
  equal(test({ ["a_test.lua"] = failing .. mission("good"):rep(20) }).out,
    told .. ("ok    a_test.lua: good\n"):rep(20) .. "\nFailed:\n  a_test.lua: bad\n\n20 passed, 1 failed\n")
end)

dodo.mission("finding no test is a failure", function()
  has(exits(1, test {}).err, "no tests found")
  has(exits(1, test { ["a_test.lua"] = "local _" }).err, "a_test.lua: warning: the file has no test")
  has(exits(1, test({ ["a_test.lua"] = mission "a" }, "--filter", "b")).err, "'b', out of 1")
  has(exits(1, test({}, "--format", "tap")).out, "Bail out!")
  has(exits(1, test({ ["a.txt"] = "words" }, "a.txt")).out, "a test is a .lua or .vec file")
end)

dodo.mission("--filter is plain text in any letter case, and repeats", function()
  local files = { ["a_test.lua"] = mission "One (1)" .. mission "two" .. mission("three", "error()") }
  has(exits(0, test(files, "--filter", "one (")).out, "1 passed, 0 failed")
  has(exits(0, test(files, "--filter", "one", "--filter", "two")).out, "2 passed, 0 failed")
end)

dodo.mission("a failure shows the time, the last opcodes with polls folded, and the planes", function()
  local out = exits(1, test({ ["a_test.lua"] = mission("misses", [[
    game.op.start_drug_run()
    for _ = 1, 100 do
      game:step()
      game.op.has_drug_plane_been_shot_down()
      game.op.find_drug_plane_coordinates()
    end
    for _ = 1, 5 do game:fire_rocket { from = { 1, 2, 3 }, direction = { 0, 0, 1 } } end
    game:aircraft()
    assert(false, "missed")]]) }, "--frame-ms", 20)).out
  for _, part in ipairs {
    "a_test.lua:9: missed", "game time: 2020 ms, frame 101", "20 ms  033A START_DRUG_RUN\n",
    "033C HAS_DRUG_PLANE_BEEN_SHOT_DOWN -> false  (100 times since 40 ms)", "drug_run: flying at ",
    "drop_off: idle", "airtrain 1: flying at ", "rocket at 1.00, 2.00, 3.00", "rockets in all: 5",
  } do
    has(out, part)
  end
end)

dodo.mission("only the most recent opcodes are shown", function()
  local body = "for n = 1, 20 do game.op.print_big('K' .. n, 1, 1) end error()"
  local out = exits(1, test { ["a_test.lua"] = mission("many", body) }).out
  assert(out:find "'K13'.*'K20'", out)
  lacks(out, "'K12'")
end)

local noisy = {
  ["a_test.lua"] = mission("a # TODO <b> \"c\"\nok 9\255", "error('\\nok 8 </failure>', 0)")
    .. mission("prints", "print 'not ok' io.write '<x' io.stdout:write '1..9' os.execute 'echo ok'"),
}

dodo.mission("TAP holds nothing but results, whatever missions print or are called", function()
  local result = exits(1, test(noisy, "--format", "tap"))
  equal(result.out:gsub("\n#[^\n]*", ""),
    'TAP version 13\nnot ok 1 - a \\# TODO <b> "c"\\\\nok 9\u{FFFD}\nok 2 - prints\n1..2\n')
  has(result.out, "\n# 1 passed, 1 failed\n")
  has(result.err, "not ok\n")
end)

dodo.mission("JUnit keeps names and messages as text", function()
  local out = exits(1, test(noisy, "--format", "junit")).out
  has(out, '<testsuite name="a_test.lua" tests="2" failures="1"')
  has(out, 'name="a # TODO &lt;b&gt; &quot;c&quot;&#10;ok 9\u{FFFD}"')
  has(out, "ok 8 &lt;/failure&gt;")
  lacks(out, "<x")
end)

dodo.mission("JUnit gives each test a time, and a name of its own", function()
  local source = mission "a" .. mission("a", "os.execute 'sleep 0.05'") .. mission "a (2)" .. mission "A" .. mission "a"
  local out = exits(0, test({ ["a_test.lua"] = source, ["b_test.lua"] = mission "a" }, "--format", "junit")).out
  local names, times = {}, {}
  for name, time in out:gmatch '<testcase name="(.-)".- time="([%d.]+)"' do
    names[#names + 1], times[#times + 1] = name, tonumber(time)
  end
  equal(names, { "a", "a (2)", "a (2) (2)", "A", "a (3)", "a" })
  assert(times[2] >= 0.05 and tonumber(out:match '<testsuites [^>]* time="([%d.]+)"') >= times[2], out)
end)

local four = [[
local dodo = require "dodo"
dodo.mission("first", function()
  assert(1 + 1 == 2)
end)
dodo.mission("later", { skip = "needs <a> boat" }, error)
dodo.mission("wrong", { skip = false }, function(game)
  assert(game.frame == 7)
end)
dodo.mission("last", type)
]]

dodo.mission("tests can be skipped, listed, chosen by line and cut short", function()
  local folder <close> = shell.folder { ["a_test.lua"] = four, ["b_test.lua"] = four }
  local function says(status, ...) return shell.exits(status, shell.dodo { "test", cwd = folder.path, ... }).out end
  shell.has(says(1), "skip  a_test.lua: later: needs <a> boat\n")
  shell.has(says(1), "4 passed, 2 failed, 2 skipped")
  shell.has(says(1, "--format=tap"), "ok 2 - later # SKIP needs <a> boat\n")
  shell.has(says(1, "--format=junit"), '<skipped message="needs &lt;a&gt; boat"/>')
  shell.has(says(1, "--fail-fast"), "1 passed, 1 failed, 1 skipped")
  dodo.assert_equal(says(0, "--list", "--filter=st", "a_test.lua"), "a_test.lua:2: first\na_test.lua:9: last\n")
  shell.has(says(0, "a_test.lua:3", "b_test.lua:9"), "2 passed, 0 failed")
  shell.has(says(1, "a_test.lua:2", "a_test.lua:1"), "a_test.lua:1: no mission is at this line")
  shell.has(says(1, "a_test.lua:6"), "assertion failed!\n       7 | assert(game.frame == 7)\n")
end)

dodo.mission("a busted spec is told to run under busted", function()
  local folder <close> = shell.folder { ["a_spec.lua"] = "describe('a')", ["b_spec.lua"] = "context('b')" }
  shell.has(shell.dodo { "test", cwd = folder.path }.out, "busted --lua=lua5.4 b_spec.lua")
  shell.has(shell.exits(1, shell.dodo { "test", cwd = folder.path }).out, "busted --lua=lua5.4 a_spec.lua")
end)
