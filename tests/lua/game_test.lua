-- Games, their options, time, the sky and data.
local dodo = require "dodo"
local shell = require "tests.shell"
local weapons = require "tests.lua.weapons"
local equal, near, fails = dodo.assert_equal, dodo.assert_near, dodo.assert_fails

local LINE = "2\n0 100 50\n1310.72 100 50\n"
local SQUARE = "4\n0 0 5\n2000 0 5\n2000 1000 90\n0 1000 90\n"

dodo.mission("a new game stands in frame 1", function(game)
  equal({ game.frame, game.time }, { 1, 33 })
  game:step(0)
  game:step()
  game:step(8.0)
  equal({ game.frame, game.time, tostring(game) }, { 10, 330, "dodo.Game (gta3, frame 10)" })
end)

dodo.mission("wait lasts at least one frame, and rounds up", { frame_ms = 20 }, function(game)
  for ms, frames in pairs { [0] = 1, [1] = 1, [20] = 1, [20.5] = 2, [21] = 2, [40] = 2, [3600000] = 180000 } do
    local before = game.frame
    game:wait(ms)
    equal(game.frame - before, frames, ms .. " ms")
  end
end)

dodo.mission("wait_until polls now, and then once a frame", { frame_ms = 20 }, function(game)
  local polled = {}
  local function never() table.insert(polled, game.frame) end
  equal(game:wait_until(function() return 0 end, 1000), true)
  equal(game:wait_until(never, 0), false)
  equal(game:wait_until(never, 50), false)
  equal(polled, { 1, 1, 2, 3, 4 })
  equal(game:wait_until(function() return game.frame == 6 end, 40), true)
  equal(game:wait_until(function() return game.frame == 9 end, math.huge), true)
end)

dodo.mission("a very long step is exact", function()
  local game <close> = dodo.new()
  game:step(123456789)
  equal(game.frame, 123456790)
end)

dodo.mission("a game closes once, by any means", function()
  local kept
  do
    local game <close> = dodo.new()
    kept = game
  end
  equal(tostring(kept), "dodo.Game (closed)")
  kept:close()
end)

dodo.mission("a finalizer cannot close a game that is in use", function(game)
  local ran
  setmetatable({}, { __gc = function() ran = pcall(game.close, game) end })
  while ran == nil do game:aircraft() end
  equal({ ran, game.frame }, { true, 1 })
end)

dodo.mission("callbacks do not keep their game alive, and an opcode does", function()
  local games = setmetatable({}, { __mode = "v" })
  local function make()
    local game
    game = dodo.new { ground = function() return game.time end }
    game:on("hit", function() game:step() end)
    game:define("shake_cam", function() game:step() end)
    game:start(function() while true do game:wait(0) end end)
    game:step()
    games[1] = game
    return game.op.get_game_timer
  end
  local opcodes = { make() }
  collectgarbage()
  equal(opcodes[1](), 66)
  opcodes[1] = nil
  collectgarbage()
  equal(games[1], nil)
end)

dodo.mission("aircraft are listed and found", { files = { ["flight3.dat"] = LINE } }, function(game)
  local plane, reason = game:aircraft "drug_run"
  equal({ plane, type(reason) }, { nil, "string" })
  game.op.start_drug_run()
  equal(game:aircraft "drug_run",
    { kind = "drug_run", index = 1, x = 0, y = 0, z = 0, forward = { x = 0, y = 1, z = 0 }, hit = false })
  game:wait(5000)
  near(game:aircraft("drug_run").forward, { 1, 0, 0 })
  local all = game:aircraft()
  equal(#all, 7)
  for _, aircraft in ipairs(all) do equal(game:aircraft(aircraft.kind, aircraft.index), aircraft) end
end)

dodo.mission("Vice City's light aircraft follow the player", { game = "vc" }, function(game)
  game:set_player_flying(true)
  equal(#game:aircraft(), 3)
  game:wait(10100)
  equal(#game:aircraft(), 12)
  game:set_player_flying(false)
  game:wait(10100)
  equal((game:aircraft "maverick"), nil)
end)

dodo.mission("rockets take points in both forms, and 32 slots", { frame_ms = 20 }, function(game)
  game:step() -- until then, every ambient Dodo is at the origin
  equal(game:fire_rocket { from = { x = 1, y = 2, z = 3 }, at = { 1, 2, 900 } }, true)
  for _ = 2, 32 do assert(game:fire_rocket { from = { 1, 2, 3 }, direction = { x = 0, y = -70, z = 0 } }) end
  local fired, reason = game:fire_rocket { from = { 0, 0, 0 }, direction = { 1, 0, 0 } }
  equal(fired, nil)
  shell.has(reason, "32")
  game:step()
  near(game:rockets()[1], { 1, 2, 4.25 }, 0.001)
  near(game:rockets()[32], { 1, 0.75, 3 }, 0.001)
end)

dodo.mission("aim hits when it says, inside a firing window", { files = { ["flight3.dat"] = LINE } }, function(game)
  local spot, hit = { 500, 60, 10 }, nil
  game:on("hit", function(event) hit = event.time end)
  local windows = game:firing_windows("drug_run", spot)
  equal(#windows, 1)
  game.op.start_drug_run()
  game:wait(windows[1].first - 1000)
  local direction, ms = game:aim("drug_run", spot)
  equal({ direction, type(ms) }, { nil, "string" })
  game:wait(1000)
  direction, ms = game:aim("drug_run", spot)
  game:fire_rocket { from = spot, direction = direction }
  local fired = game.time
  game:assert_within(5000, game.op.has_drug_plane_been_shot_down)
  equal(hit, fired + ms)
end)

dodo.mission("ground is a number, a function or false", function()
  local function height(ground)
    local game <close> = dodo.new { files = { ["flight.dat"] = SQUARE }, ground = ground }
    game:wait(60000)
    return game:aircraft("airtrain").z
  end
  near(height(20), 24.3)
  near(height(function(_, y) return y == 0 and 20 or nil end), 24.3)
  equal(height(function() end), height(false))
  assert(height(false) ~= height(20))
end)

dodo.mission("the seed is the random generator's first state", function(game)
  equal({ game.op.generate_random_int(), game.op.generate_random_int() }, { 16838, 5758 })
  local other <close> = dodo.new { seed = 2 }
  equal(other.op.generate_random_int(), (2 * 1103515245 + 12345) >> 16 & 0x7FFF)
end)

dodo.mission("the first folder that has a file wins", function()
  local folder <close> = shell.folder { ["mod/flight3.dat"] = LINE }
  local game <close> = dodo.new { data = { folder.path .. "/mod", "@sample" } }
  game.op.start_drug_run()
  game:wait(5000)
  near(game:aircraft("drug_run").y, 100)
  assert(game:weapon "uzi")
  local alone <close> = dodo.new { data = folder.path .. "/mod" }
  fails(alone.weapon, "weapon.dat", alone, "uzi")
end)

dodo.mission("a weapon has the file's own numbers", { files = { ["weapon.dat"] = weapons.gta3 } }, function(game)
  local colt = assert(game:weapon "COLT45")
  equal(game:weapon(2), colt)
  equal({ colt.name, colt.type, colt.fire_type }, { "Colt45", 2, "INSTANT_HIT" })
  equal({ colt.range, colt.offset_x }, { 30.5, 0.075 })
  equal({ math.type(colt.clip), colt.flags, colt.flag_names }, { "integer", 192, { "CANAIM", "CANAIM_WITHARM" } })
  local missing, reason = game:weapon "colt46"
  equal(missing, nil)
  shell.has(reason, "Colt45")
  equal((game:weapon(99)), nil)
end)

dodo.mission("files are read without a game", function()
  local folder <close> = shell.folder { ["path.dat"] = "2\n\n1 2 3\n400 5 6\n", ["weapon.dat"] = weapons.sa }
  local nodes, found = dodo.read_path(folder.path .. "/path.dat")
  equal(nodes, { { x = 1, y = 2, z = 3 }, { x = 400, y = 5, z = 6 } })
  equal({ found[1].file, found[1].line, found[1].severity }, { folder.path .. "/path.dat", 2, "error" })
  assert(#found[1].rule > 0 and #found[1].message > 0)

  local rows = dodo.read_weapons(folder.path .. "/weapon.dat")
  equal({ rows.game, #rows, rows[3].skill, rows[3].damage }, { "sa", 3, 2, 30 })
  equal({ #rows.aim, rows.aim[1].anim_group, rows.aim[1].reload_b }, { 1, "colt45", 600 })
  equal(dodo.read_weapons(folder.path .. "/weapon.dat", "sa"), rows)
end)

dodo.mission("diagnostics gather as files are read, and strict refuses them", function()
  local files = { ["flight3.dat"] = "2\n\n1 2 3\n900 5 6\n" }
  local game <close> = dodo.new { files = files }
  equal(game:diagnostics(), {})
  game.op.start_drug_run()
  equal(game:diagnostics()[1].line, 2)
  local strict <close> = dodo.new { files = files, strict = true }
  fails(strict.op.start_drug_run, "flight3.dat:2")
end)

dodo.mission("globals are found by name and by offset", function(game)
  game:load { source = "SET_VAR_INT $count -7\nSET_VAR_FLOAT $height 1.5\nTERMINATE_THIS_SCRIPT" }
  game:step()
  equal({ game:global "count", game:global "$count", game:global(8) }, { -7, -7, -7 })
  equal({ game:global("height", "float"), game:global "height" }, { 1.5, 0x3FC00000 })
  game:set_global("fresh", 0.1)
  game:set_global(8, 2.0)
  equal({ game:global "fresh", game:global("count", "float") }, { 0x3DCCCCCD, 2 })
end)

dodo.mission("a script loads from a file or from its bytes", function(game)
  local path = "conformance/flight-scripts/drug_run.gta3.scm"
  local other <close> = dodo.new()
  game:load("../" .. path)
  other:load { bytes = shell.read("tests/" .. path) }
  game:step(10)
  other:step(10)
  equal(game:threads(), other:threads())
  equal(game:flight "drug_run", "flying")
end)

dodo.mission("a mission is loaded alone, and first runs in the next frame", function(game)
  game:load("../conformance/vm/missions.gta3.scm", { mission = 1 })
  local before = game:threads()
  equal(#before, 1)
  game:step()
  equal(game:threads()[1].offset, before[1].offset)
  game:step()
  assert(#game:threads() == 0 or game:threads()[1].offset ~= before[1].offset)
end)

dodo.mission("opcodes found before a Vice City script loads follow the game", function(game)
  local timer, start = game.op.get_game_timer, game.op.start_drug_run
  game:load "../conformance/vm/vc_only.vc.scm"
  equal(timer(), 33)
  fails(start, "GTA III")
  game:step()
end)

dodo.mission("the annotations name every function and method", function(game)
  local meta = shell.read "bindings/lua/meta/dodo.lua"
  local declared = { version = true, data_given = true }
  for name in meta:gmatch "\nfunction dodo%.([%w_]+)" do declared[name] = true end
  for name in pairs(dodo) do
    assert(declared[name], name)
    declared[name] = nil
  end
  equal(declared, {})

  local methods
  for _, value in pairs(debug.getregistry()) do
    if type(value) == "table" and rawget(value, "step") == game.step then methods = value end
  end
  for name in meta:gmatch "\nfunction Game:([%w_]+)" do declared[name] = game[name] end
  equal(declared, methods)

  for _, edition in ipairs { "gta3", "vc", "sa" } do
    local rows = dodo.read_weapons(("scripts/data/%s/weapon.dat"):format(edition))
    for _, row in ipairs { rows[1], rows[#rows - 1], rows.aim[1] } do
      for field in pairs(row) do assert(meta:find("@field " .. field .. "%?? "), field) end
    end
  end
end)

dodo.mission("32 bits may be written without a sign", function(game)
  game:set_global("mask", 0xFFFFFFFF)
  equal(game:global "mask", -1)
  equal(game.op.add_val_to_int_var(0x80000000, 1), -0x7FFFFFFF)
end)

dodo.mission("options and points may inherit their fields", function()
  local game <close> = dodo.new(setmetatable({}, { __index = { frame_ms = 20 } }))
  equal(game.time, 20)
  local ground_level = { __index = { z = 3 } }
  game:fire_rocket { from = setmetatable({ x = 1, y = 2 }, ground_level), direction = { 0, 0, 1 } }
  equal(game:rockets(), { { x = 1, y = 2, z = 3 } })
  local circle = {}
  dodo.assert_fails(game.aim, "for x, got nil", game, "dodo", setmetatable(circle, { __index = circle }))
end)

dodo.mission("a script settles the game, unless that was chosen", function()
  local game <close> = dodo.new()
  game:load { source = ".game vc\n0004: $x 7\nWAIT 100" }
  game:step()
  dodo.assert_equal(game:global "x", 7)
  dodo.assert_equal(game:player().health, 100)

  local other <close> = dodo.new { game = "gta3" }
  local _, why = pcall(other.load, other, { source = ".game vc\nWAIT 0" })
  dodo.assert_equal(why:match "game option.*", 'game option to "vc" (on the command line, with --game)')
end)
