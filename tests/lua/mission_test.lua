-- dodo.mission and the assertions. A mission inside another runs at once and raises, which lets
-- these tests see how one fails under any runner.
local dodo = require "dodo"
local shell = require "tests.shell"
local equal, near, fails = dodo.assert_equal, dodo.assert_near, dodo.assert_fails

-- The report of a mission whose body is this text, on line 2 of its file.
local function report(text, body, options)
  local source = "local dodo, options = ... dodo.mission('inner', options, function(game)\n" .. body .. "\nend)"
  return fails(assert(load(source, "@inner.lua")), text, dodo, options)
end

dodo.mission("each mission has a game of its own, closed at its end", function(outer)
  local kept
  dodo.mission("inner", { frame_ms = 10 }, function(game)
    game:step(5)
    kept = game
  end)
  dodo.mission("closes early", function(game) game:close() end)
  equal({ tostring(kept), outer.frame }, { "dodo.Game (closed)", 1 })
end)

dodo.mission("a report has the place, the cause, the time and the last opcodes", function()
  local text = report("inner.lua:2: expected 2, got 1", "game.op[0x033A]() game:step(9) dodo.assert_equal(1, 2)")
  for _, part in ipairs { "330", "START_DRUG_RUN", "drug_run", "mission 'inner' failed" } do shell.has(text, part) end
end)

dodo.mission("any error gets a place", function()
  report("inner.lua:2: assertion failed!", "local ok = _G.assert(false)")
  report("inner.lua:2: 5", "error(5)")
  report("inner.lua:2: (error object is a table value)", "error {}")
  report("inner.lua:2: spelled", "error(setmetatable({}, { __tostring = function() return 'spelled' end }))")
  report("inner.lua:2: deep\n  called from inner.lua:3", "local function f() error 'deep' end\nf()")
end)

dodo.mission("a report does not repeat itself", function()
  local text = report("stack overflow", "local function f() return 1 + f() end f()")
  equal(select(2, text:gsub("called from", "")), 1)
  text = report("each other off", "game:on('spawn', function() game.op[0x033A]() end) game.op[0x033A]()")
  equal(select(2, text:gsub("handler raised an error", "")), 1)
end)

dodo.mission("an error in a thread fails its mission, even if it is caught", function()
  report("inner.lua:2: broken", "game:start(function() assert(false, 'broken') end)\ngame:step()")
  report("inner.lua:2: broken", "game:start(function() error 'broken' end)\npcall(game.step, game) game:close()")
  report("03A6", "game:load { source = '03A6: $x $y $z' } pcall(game.step, game)")
end)

dodo.mission("a fault keeps its place while other errors come and go", function()
  local text = report("03A6",
    "game:load { source = '03A6: $x $y $z' } pcall(game.step, game)\npcall(game.on, game, '')")
  equal(text:match "^.-: .-: ", "inner.lua:2: source:1: ")
end)

dodo.mission("an error that names a place of its own keeps that one", function()
  local text = report("why", "error('other.lua:7: why', 0)")
  equal(text:match "^.-\n.-\n", "other.lua:7: why\n  called from inner.lua:2\n")
end)

dodo.mission("a thread that never ran fails its mission", function()
  report("inner.lua:2: the thread started here never ran", "game:start(print)")
  report("inner.lua:3: the thread started here never ran", "game:start(function()\ngame:start(print) end) game:step()")
  report("never ran", "game:start(print) game:close()")
end)

dodo.mission("timeout_ms ends a mission that waits for ever", function()
  report("timeout_ms", "while true do game:step() end", { timeout_ms = 1000 })
  report("timeout_ms", "pcall(game.wait, game, 2000)", { timeout_ms = 1000 })
  report("timeout_ms", "game:load { source = 'WAIT 5000\\nSHAKE_CAM 1' } pcall(game.wait_for, game, 'SHAKE_CAM')",
    { timeout_ms = 1000 })
  report("timeout_ms", "game:wait(13 * 3600000)")
end)

for _, loop in ipairs {
  "while true do end",
  "while true do pcall(function() while true do end end) end",
  "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
  "coroutine.resume(coroutine.create(function() while true do end end))",
  "game:start(function() while true do pcall(function() repeat until false end) end end) game:step()",
  "xpcall(error, function() while true do end end)",
  "while true do xpcall(function() while true do end end, function() while true do end end) end",
  "game:start(xpcall, error, function() while true do end end) game:step()",
  "local _ <close> = setmetatable({}, { __close = function() while true do end end }) while true do end",
  "coroutine.wrap(function() while true do end end)()",
  "game:on('spawn', function() while true do end end) game.op.start_drug_run()",
  "while not game:aim('drug_run', { 0, 0, 0 }) do end",
} do
  dodo.mission("max_lua_steps ends: " .. loop, function()
    local text = report("inner.lua:2: still running after 50000", loop, { max_lua_steps = 50000 })
    shell.has(text, "--max-lua-steps")
  end)
end

dodo.mission("fail_on_warning fails a mission with a warning, even one that closes its game", function()
  for _, ending in ipairs { "", "game:close()" } do
    report("[model-not-loaded]", "game.op.create_car(90, 0, 0, 10) " .. ending, { fail_on_warning = true })
  end
  dodo.mission("clean", { fail_on_warning = true }, function(game) game.op.start_drug_run() end)
  dodo.mission("not asked to", function(game) game.op.create_car(90, 0, 0, 10) end)
end)

dodo.mission("the budget starts again whenever game time passes", function()
  local function busy() for _ = 1, 1000 do end end
  for _, play in ipairs {
    function(game) for _ = 1, 1000 do busy() game:step() end end,
    function(game) game:wait_until(busy, 30000) end,
    function(game) game:start(function() while true do busy() game:wait(0) end end) game:wait(30000) end,
    function(game)
      game:define("shake_cam", busy)
      game:load { source = ":again SHAKE_CAM 1\nWAIT 0\nGOTO @again" }
      game:wait(30000)
    end,
    function() local other = dodo.new() for _ = 1, 1000 do busy() other:step() end end,
  } do
    dodo.mission("inner", { max_lua_steps = 50000 }, play)
  end
  report("in which no game time passed", "while true do require('dodo').new():step() end",
    { max_lua_steps = 50000, timeout_ms = 10000 })
end)

dodo.mission("a debugger's hook goes on working inside a mission", function()
  local lines = 0
  local function count() lines = lines + 1 end
  coroutine.wrap(function()
    debug.sethook(count, "l")
    dodo.mission("inner", function()
      local before = lines
      assert(lines > before)
    end)
    equal(debug.gethook(), count)
  end)()
end)

dodo.mission("relative paths start at the mission's own file", function()
  local folder <close> = shell.folder {
    ["mod/flight3.dat"] = "2\n0 77 50\n900 77 50\n",
    ["code/start.sasm"] = "START_DRUG_RUN\nTERMINATE_THIS_SCRIPT\n",
    ["code/near.lua"] = [[
      local dodo = require "dodo"
      dodo.mission("inner", { data = { "../mod", "@sample" }, golden = ... }, function(game)
        game:load "start.sasm"
        game:wait(5000)
        dodo.assert_near(game:aircraft("drug_run").y, 77)
      end)]],
  }
  local chunk = assert(loadfile(folder.path .. "/code/near.lua"))
  chunk()
  fails(chunk, folder.path .. "/code/near.golden", "near.golden")
end)

dodo.mission("assert_equal compares contents, and shows the first difference", function()
  local a, b = { 1 }, { 1 }
  a.self, b.self = a, b
  equal(a, b)
  fails(equal, 'name: expected "b", got "a\\n"', "a\n", "b", "name")
  fails(equal, "expected 0.3, got 0.30000000000000004", 0.1 + 0.2, 0.3)
  fails(equal, 'at [2]["x"]: expected 2, got 1', { 0, { x = 1 } }, { 0, { x = 2 } })
  fails(equal, "expected {1}, got {1, y = 2}", { 1, y = 2 }, { 1 })
  fails(equal, "expected false, got nil", nil, false)
end)

dodo.mission("assert_near measures distance", function()
  near({ 3, 4, 0 }, { x = 0, y = 0, z = 0 }, 5)
  fails(near, "expected within 4.9 of (0, 0, 0), got (3, 4, 0), which is 5 away", { 3, 4, 0 }, { 0, 0, 0 }, 4.9)
  fails(near, "height: expected within 0.05 of 1, got 1.06", 1.06, 1, nil, "height")
  fails(near, "nan", 0 / 0, 1)
  fails(near, "got nil", nil, { 0, 0, 0 })
  fails(near, "got 0", 0, { 0, 0, 0 })
end)

dodo.mission("assert_fails wants an error with its text", function()
  equal(select(2, pcall(fails, os.clock, "a")):match "got none", "got none")
  equal(select(2, pcall(fails, error, "a.", "ab", 0)):match "got: ab", "got: ab")
  equal(fails(error, "a.", "a.b", 0), "a.b")
end)

dodo.mission("assert_within gives the time taken", { frame_ms = 20 }, function(game)
  equal(game:assert_within(100, function() return game.frame == 6 end), 100)
  fails(game.assert_within, "sunrise: expected the condition to hold within 40 ms", game, 40, function() end, "sunrise")
end)

dodo.mission("a script has run if wait_for let the time pass", function(game)
  game:load { source = "WAIT 0\nADD_SCORE 0 5\nWAIT 1000\nTERMINATE_THIS_SCRIPT" }
  game:wait_for "ADD_SCORE"
  assert(game.frame > 1)
end)

dodo.mission("an option of game:load is checked even if the script's table has it too", function(game)
  dodo.assert_fails(game.load, "bad boot", game, { source = "WAIT 0", boot = false }, { boot = 3 })
end)
