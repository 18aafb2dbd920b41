-- `make bench`: run.lua ROUNDS [MAIN.SCM]. docs/reference/speed.md gives the method. A wrong result is an
-- error; a missed target is only marked, since times depend on what else the machine is doing.
local dodo = require "dodo"
local inputs = require "tests.extra.bench.inputs"
local probe = require "probe"
local shell = require "tests.shell"

local rounds, own_script = assert(math.tointeger(tonumber(arg[1]))), arg[2]
local scratch <close> = shell.folder()

local function saved(name, content)
  shell.write(scratch.path .. "/" .. name, content)
  return scratch.path .. "/" .. name
end

-- Runs the jobs in turn, round after round, and returns the least seconds that each took. A job
-- that must prepare calls its argument to start the clock, and again to stop it early.
local function race(times, ...)
  local best = {}
  for _ = 1, times do
    for i, job in ipairs { ... } do
      local marks = {}
      collectgarbage()
      local before = probe.seconds()
      job(function() marks[#marks + 1] = probe.seconds() end)
      best[i] = math.min(best[i] or math.huge, (marks[2] or probe.seconds()) - (marks[1] or before))
    end
  end
  return table.unpack(best)
end

local function duration(seconds)
  if seconds >= 1e-3 then return ("%.1f ms"):format(seconds * 1e3) end
  return seconds >= 1e-6 and ("%.1f us"):format(seconds * 1e6) or ("%.1f ns"):format(seconds * 1e9)
end

local function heading(title)
  print(("\n%-42s %9s %8s"):format(title, "measured", "at most"))
end

local function report(name, value, target, detail)
  print(("  %-40s %9.2f %8g  %s%s"):format(name, value, target, value > target and "MISSED  " or "", detail or ""))
end

local function compare(name, ours, theirs, target)
  report(name, ours / theirs, target, duration(ours) .. " against " .. duration(theirs))
  return ours / theirs
end

local function command(status, ...)
  local words = { ... }
  return function()
    assert(probe.run(table.unpack(words)) == status, table.concat(words, " ") .. " failed")
  end
end

local function dodo_command(...)
  return command(0, shell.build .. "/dodo", ...)
end

local function bytecode_against_lua(name)
  local base = "tests/extra/bench/" .. name
  local expect = shell.read(base .. ".gta3.expect")
  local function check(value_of)
    local count = 0
    for offset, hex in expect:gmatch "\n(%d+) (%x+)" do
      count = count + 1
      local value = value_of(count, tonumber(offset))
      local bits = string.unpack("<I4", string.pack(math.type(value) == "float" and "<f" or "<i4", value))
      assert(bits == tonumber(hex, 16), ("%s leaves %08X at %s, not %s"):format(name, bits, offset, hex))
    end
    assert(count > 0)
  end
  local ours, theirs = race(rounds, function()
    local game <close> = dodo.new { frame_ms = tonumber(expect:match "frame_ms (%d+)") }
    game:load(base .. ".gta3.scm")
    game:step(tonumber(expect:match "frames (%d+)"))
    check(function(_, offset) return game:global(offset) end)
  end, function()
    local printed
    assert(loadfile(base .. ".lua", "t", setmetatable({ print = function(...) printed = { ... } end },
      { __index = _G })))()
    check(function(index) return printed[index] end)
  end)
  return compare(name, ours, theirs, 1)
end

local function programs()
  heading "Bytecode, in times Lua's time"
  local names, product = { "int_loop", "float_logic", "gosub_calls", "threads100" }, 1
  for _, name in ipairs(names) do product = product * bytecode_against_lua(name) end
  report("geometric mean", product ^ (1 / #names), 0.5)
end

local function waiting()
  local count = 200
  local function on_drop_offs(action)
    return function(mark)
      local games = {}
      for i = 1, count do
        games[i] = dodo.new()
        games[i].op.start_drug_drop_off()
        games[i]:step()
      end
      mark()
      for _, game in ipairs(games) do action(game) end
      mark()
      action(games[1], true)
      for _, game in ipairs(games) do game:close() end
    end
  end
  local whole, steps = race(4 * rounds, on_drop_offs(function(game, verify)
    if verify then assert(game:flight "drop_off" == "landed") else game:wait(600000) end
  end), on_drop_offs(function(game)
    for _ = 1, 20 do game:step() end
  end))
  heading "Waiting, in single steps"
  compare("a whole drop-off", whole / count, steps / count / 20, 20)
end

-- The main script that was given, or else one that fills GTA III's main and mission areas.
local main_script = own_script or saved("main.scm", inputs.script(114000, 32768, 16))

local function calls()
  local frames, flights, saves, sums = 3000, 200, 500, 100000
  local running <close> = dodo.new()
  running:load(main_script)
  running:step(3000)
  local polled, fresh, restored, absolute = race(4 * rounds, function(mark)
    local game <close> = dodo.new()
    game.op.start_drug_run()
    mark()
    for _ = 1, frames do
      game:step()
      local x = game.op.find_drug_plane_coordinates()
      if game.op.has_drug_plane_been_shot_down() or not x then error "the plane is gone" end
    end
    mark()
  end, function()
    for _ = 1, flights do
      local game = dodo.new()
      game.op.start_drug_run()
      game:wait(130000)
      assert(game:flight "drug_run" == "landed")
      game:close()
    end
  end, function()
    for _ = 1, saves do running:restore(running:save()) end
    collectgarbage()
    assert(running.frame == 3001)
  end, function()
    for i = 1, sums do math.abs(i) end
  end)
  heading "From Lua, in calls of math.abs"
  compare("a polled frame", polled / frames, absolute / sums, 15)
  compare("a new game, a whole flight, its close", fresh / flights, absolute / sums, 2000)
  compare("saving and restoring a main.scm", restored / saves, absolute / sums, 1000)
end

local function stage()
  local script = own_script or saved("city.sasm", inputs.city(40))
  local frames, sums = 3600000 // 33, 100000
  local hour, absolute = race(rounds, function()
    local game <close> = dodo.new()
    game:load(script)
    game:step(frames)
  end, function()
    for i = 1, sums do math.abs(i) end
  end)
  heading "An hour on the stage, in calls of math.abs"
  compare("a frame of " .. (own_script and "your" or "a busy") .. " main script", hour / frames, absolute / sums, 1000)
end

local function start_up()
  local mission = saved("one.lua", 'require("dodo").mission("one", function(game) game:step() end)')
  local lua = shell.run("command -v lua5.4").out:sub(1, -2)
  local ours, theirs = race(40 * rounds, dodo_command("run", mission), command(0, lua, "-e", ""))
  heading "Start-up, in times lua5.4 -e ''"
  compare("dodo run of a one-line mission", ours, theirs, 2)
end

-- Writes a generated tree, and returns the job that compiles it and the file that this makes.
local function compiling(missions)
  local folder = "tree" .. missions .. "/"
  assert(os.execute("mkdir -p " .. shell.quote(scratch.path .. "/" .. folder .. "main")))
  for name, text in pairs(inputs.tree(missions)) do saved(folder .. name, text) end
  local main = scratch.path .. "/" .. folder .. "main.sc"
  return dodo_command("compile", main, "-o", main .. "m", "--force"), main .. "m"
end

local function compiler()
  local compile, made = compiling(100)
  local ours, theirs = race(rounds, compile, dodo_command("disasm", made))
  heading "Compiling, in times dodo disasm of the result"
  compare("a tree of 140,000 lines", ours, theirs, 2)
end

-- Over several games, since the allocator's caches hide a little of the first.
local function kib_held(options, play)
  local games = {}
  collectgarbage()
  local before = probe.heap()
  for i = 1, 16 do
    games[i] = dodo.new(options)
    play(games[i])
  end
  collectgarbage()
  local held = probe.heap() - before
  for _, game in ipairs(games) do game:close() end
  return held / #games / 1024
end

local function memory()
  heading "Memory of a game, in KiB"
  report("new", kib_held({}, function() end), 32)
  report("both Dodos flying, every data file read", kib_held({}, function(game)
    game:aircraft()
    game:weapon "Uzi"
    game.op.start_drug_run()
    game.op.start_drug_drop_off()
    game:wait(30000)
    game.op.find_drug_plane_coordinates()
  end), 32)
  report((own_script and "your" or "a full-size") .. " main.scm running", kib_held({ unknown_opcodes = "skip" },
    function(game)
      game:load(main_script)
      game:step(300)
      assert(#game:threads() > 1)
    end), 4096, ("the file is %d KiB"):format(#shell.read(main_script) // 1024))
end

-- `job_for(size)` makes the input and returns the job.
local function grows(name, usual, target, job_for)
  local one, ten, hundred = race(rounds, job_for(usual), job_for(10 * usual), job_for(100 * usual))
  report(name:format(usual), hundred / ten, target,
    ("%s, %s, %s"):format(duration(one), duration(ten), duration(hundred)))
end

local function growth()
  local function path(nodes) return saved(("flight-%d.dat"):format(nodes), inputs.path(nodes)) end
  local sample = shell.read "scripts/data/gta3/weapon.dat"
  heading "Growth, 100 times against 10 times"
  grows("reading a path of %d nodes", 100, 15, function(nodes)
    local file = path(nodes)
    return function() assert(#dodo.read_path(file) == nodes) end
  end)
  grows("reading %d weapons", 40, 15, function(rows)
    local file = saved(("weapon-%d.dat"):format(rows), inputs.weapons(sample, rows))
    return function() assert(#dodo.read_weapons(file) == rows) end
  end)
  grows("dodo check of %d nodes", 100, 15, function(nodes)
    -- The largest is more than the game's own buffer holds, which is an error.
    return command(nodes < 10000 and 0 or 1, shell.build .. "/dodo", "check", path(nodes))
  end)
  grows("dodo disasm of %d KB", 30, 15, function(kb)
    return dodo_command("disasm", saved(kb .. ".scm", inputs.script(30 * kb, 10 * kb, 97)))
  end)
  grows("dodo compile of %d missions", 3, 15, function(count) return (compiling(count)) end)
  grows("dodo test of %d missions", 50, 15, function(count)
    return dodo_command("test", saved(count .. ".lua", inputs.missions(count)))
  end)
  grows("1,000 positions on %d nodes", 100, 2, function(nodes)
    local options = { files = { ["flight3.dat"] = inputs.path(nodes) } }
    return function(mark)
      local game <close> = dodo.new(options)
      game.op.start_drug_run()
      mark()
      for _ = 1, 1000 do
        game:step(3)
        game.op.find_drug_plane_coordinates()
      end
      mark()
    end
  end)
end

for _, part in ipairs { programs, waiting, calls, stage, start_up, compiler, memory, growth } do part() end
