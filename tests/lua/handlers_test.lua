-- game.op, game:define and game:on.
local dodo = require "dodo"
local shell = require "tests.shell"
local equal, fails = dodo.assert_equal, dodo.assert_fails

dodo.mission("opcodes go by name in any case, and by number", function(game)
  equal(select("#", game.op.START_drug_RUN()), 0)
  equal({ game.op.has_drug_plane_been_shot_down(), game.op[0x033C](), game.op[0x833C]() }, { false, false, true })
end)

dodo.mission("language opcodes work on values", function(game)
  equal(game.op.add_val_to_int_var(0x7FFFFFFF, 1), -0x80000000)
  equal(game.op.sqrt(6.25), 2.5)
  equal(game.op.is_int_var_greater_than_number(2, 1), true)
  fails(game.op.div_int_var_by_val, "zero", 1, 0)
end)

dodo.mission("a handler takes and returns what game.op does", function(game)
  local given
  game:define("create_car", function(...)
    given = { ... }
    return 77
  end)
  game:define(0x0118, function(ped) return ped == 3 end) -- IS_CHAR_DEAD
  game:define("print_help", function(key) table.insert(given, key) end)
  equal(game.op.create_car(90, 1, 2.5, 3), 77)
  equal({ game.op.is_char_dead(3), game.op[0x8118](3), game.op.is_char_dead(4) }, { true, false, false })
  given = nil
  game:load { source = 'CREATE_CAR 91 1.0 2.5 3.0 $car\nPRINT_HELP "HELLO"\nTERMINATE_THIS_SCRIPT' }
  game:step()
  equal({ given, game:global "car" }, { { 91, 1, 2.5, 3, "HELLO" }, 77 })
end)

dodo.mission("a wrong result names the handler's line", function(game)
  game:define("get_cutscene_time", assert(load("\nreturn function() return 1.5 end", "@world.lua"))())
  local message = fails(game.op.get_cutscene_time, "expected an integer that fits in 32 bits, got 1.5")
  equal(message:match "^[^']*", "world.lua:2: bad result ")
end)

dodo.mission("a result left nil is false or 0", function(game)
  game:define("get_player_coordinates", function() return nil, 5 end)
  game:define("is_char_dead", function() end)
  equal({ game.op.get_player_coordinates(0) }, { 0, 5, 0 })
  equal(game.op.is_char_dead(1), false)
  game:define("get_player_coordinates", function() return "far" end)
  fails(game.op.get_player_coordinates, "the string 'far'", 0)
end)

dodo.mission("an override reaches the built-in opcode", function(game)
  local find = game.op.find_drug_plane_coordinates
  game:define("find_drug_plane_coordinates", function()
    local x, y, z = find()
    return x, y, z + 100
  end)
  game.op.start_drug_run()
  equal({ find() }, { 0, 0, 100 })
end)

dodo.mission("skipped opcodes return nothing, and are reported", function()
  local game <close> = dodo.new { unknown_opcodes = "skip" }
  equal({ game.op.read_memory(1, 4, 0), game.op.is_char_dead(1) }, { 0, true })
  shell.has(game:diagnostics()[1].message, "READ_MEMORY")
end)

dodo.mission("world events arrive in order, with their own time", { frame_ms = 20 }, function(game)
  local log = {}
  for _, name in ipairs { "spawn", "rocket", "hit", "shot_down", "landed" } do
    game:on(name, function(event) table.insert(log, { event.event, event.frame, event.time, event.kind }) end)
  end
  game:on("hit", function() game.op.start_drug_drop_off() end)
  game.op.start_drug_run()
  game:fire_rocket { from = { 0, 0, 0 }, direction = { 0, 0, 1 } }
  game:wait(600000)
  equal(log, {
    { "spawn", 1, 20, "drug_run" },
    { "rocket", 1, 20 },
    { "hit", 1, 20, "drug_run" },
    { "spawn", 2, 40, "drop_off" },
    { "shot_down", 63, 1260, "drug_run" },
    { "landed", 26067, 521340, "drop_off" },
  })
end)

dodo.mission("opcode events tell of Lua and bytecode alike", function(game)
  local log = {}
  game:on("opcode", function(event)
    table.insert(log, event)
    game.op.get_game_timer()
  end)
  game.op[0x82D7](0, 2)
  game:load { source = 'SCRIPT_NAME "ONE"\nSQRT 6.25 $root\nTERMINATE_THIS_SCRIPT' }
  local start = game:threads()[1].offset
  game:step()
  equal(#log, 4)
  equal(log[1], {
    event = "opcode", frame = 1, time = 33, name = "IS_CURRENT_PLAYER_WEAPON", id = 0x02D7, negated = true,
    operands = { 0, 2 }, result = true,
  })
  equal(log[3], {
    event = "opcode", frame = 1, time = 33, name = "SQRT", id = 0x01FB, negated = false,
    operands = { 6.25, 2.5 }, thread = "one", offset = start + 10, file = "source", line = 2,
  })
end)

local misdeeds = {
  ["broken"] = function() error "broken" end,
  ["yield"] = function() coroutine.yield() end,
  ["cannot close"] = function(game) game:close() end,
  ["cannot step"] = function(game) game:step() end,
  ["cannot wait for the game from inside one of its handlers"] = function(game) game:wait(0) end,
  ["stack overflow"] = function()
    local function recurse() return (("a"):gsub(".", recurse)) end
    recurse()
  end,
}

local installers = {
  define = function(game, handler) game:define("print_help", handler) end,
  text = function(game, handler) game:on("text", handler) end,
  opcode = function(game, handler) game:on("opcode", handler) end,
}

local callers = {
  ["game.op"] = function(game) game.op.print_help "A" end,
  ["a coroutine"] = function(game) coroutine.wrap(game.op.print_help) "A" end,
  ["a thread"] = function(game) game:start(game.op.print_help, "A") end,
  ["bytecode"] = function(game) game:load { source = 'PRINT_HELP "A"\nWAIT 1000' } end,
}

for text, misdeed in pairs(misdeeds) do
  dodo.mission("a handler's misdeed is a clean error: " .. text, function()
    for _, install in pairs(installers) do
      for name, call in pairs(callers) do
        local game <close> = dodo.new()
        install(game, function() misdeed(game) end)
        local message = fails(function() return call(game), game:step() end, text)
        if name == "bytecode" then shell.has(message, "source") end
        equal(game.frame, 1)
      end
    end
  end)
end

dodo.mission("a handler's error leaves the game usable outside a step", function(game)
  game:define("shake_cam", error)
  equal({ pcall(game.op.shake_cam, 7) }, { false, 7 })
  game:step()
end)

dodo.mission("the ground function may fail, and may not use its game", function()
  for text, ground in pairs {
    ["broken"] = function() error "broken" end,
    ["the string 'high'"] = function() return "high" end,
    ["cannot use its game"] = function(game) game:aircraft() end,
    ["cannot close"] = function(game) game:close() end,
  } do
    local game
    game = dodo.new { ground = function() return ground(game) end }
    fails(game.aircraft, text, game, "airtrain")
    game:close()
  end
end)
