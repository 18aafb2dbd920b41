-- What a mission says and shows: the timer, texts and packages.
local dodo = require "dodo"
local both_ways = require "tests.lua.both_ways"
local equal = dodo.assert_equal

local options = { frame_ms = 20 }

local function start_timer(game, ms)
  game:set_global("left", ms)
  game.op.display_onscreen_timer "left"
end

both_ways("the timer loses each frame's time, after the scripts", options, function(game)
  start_timer(game, 100000)
  equal(game:global "left", 100000)
  game:step()
  equal(game:global "left", 99980)
  game:wait(60000)
  equal(game:global "left", 39980)
end)

both_ways("the timer lets go of its global when it would turn negative", options, function(game)
  start_timer(game, 50)
  game:step(2)
  equal(game:global "left", 10)
  game:step()
  equal(game:global "left", 0)
  game:set_global("left", 500)
  game:step(3)
  equal(game:global "left", 500)
end)

both_ways("a timer at exactly 0 is still running", options, function(game)
  start_timer(game, 40)
  game:step(2)
  equal(game:global "left", 0)
  game:set_global("left", 500)
  game:step()
  equal(game:global "left", 480)
end)

both_ways("014F stops the timer", options, function(game)
  start_timer(game, 1000)
  game:step(5)
  game.op.clear_onscreen_timer "left"
  game:step(5)
  equal(game:global "left", 900)
end)

both_ways("0396 freezes the timer with any value but 0", options, function(game)
  start_timer(game, 1000)
  game.op.freeze_onscreen_timer(2)
  game:step(5)
  equal(game:global "left", 1000)
  game.op.freeze_onscreen_timer(0)
  game:step(5)
  equal(game:global "left", 900)
end)

local function text(style, duration, ...)
  return { event = "text", frame = 3, time = 60, key = "KEY", style = style, duration = duration, numbers = { ... } }
end

local prints = {
  { "print", { 500, 1 }, text("small", 500) },
  { "print_now", { 500, 1 }, text("small", 500) },
  { "print_soon", { 500, 1 }, text("small", 500) },
  { "print_big", { 500, 2 }, text("big", 500) },
  { "print_big_q", { 500, 2 }, text("big", 500) },
  { "print_with_number_big_q", { 7, 500, 2 }, text("big", 500, 7) },
  { "print_with_number", { -7, 500, 1 }, text("small", 500, -7) },
  { "print_with_number_now", { 7, 500, 1 }, text("small", 500, 7) },
  { "print_with_number_big", { 7, 500, 1 }, text("big", 500, 7) },
  { "print_help", {}, text("help", 0) },
  { "register_mission_passed", {}, text("passed", 0) },
}
for count = 2, 6 do
  local numbers = { table.unpack({ 11, 22, 33, 44, 55, 66 }, 1, count) }
  local arguments = table.move({ 500, 1 }, 1, 2, count + 1, { table.unpack(numbers) })
  for _, suffix in ipairs { "", "_now", "_soon", "_big" } do
    local expected = text(suffix == "_big" and "big" or "small", 500, table.unpack(numbers))
    table.insert(prints, { ("print_with_%d_numbers%s"):format(count, suffix), arguments, expected })
  end
end

for _, case in ipairs(prints) do
  local name, arguments, expected = table.unpack(case)
  both_ways(name .. " is a text event", options, function(game, _, events)
    game:step(2)
    game.op[name]("KEY", table.unpack(arguments))
    equal(events, { expected })
  end)
end

both_ways("a text can hold another", options, function(game, _, events)
  game.op.print_string_in_string("OUTSIDE", "INSIDE", 500, 1)
  game.op.print_string_in_string_now("OUTSIDE", "INSIDE", 500, 1)
  equal(events[1], events[2])
  equal({ events[1].key, events[1].inner, events[1].duration }, { "OUTSIDE", "INSIDE", 500 })
end)

both_ways("clearing texts is no event", options, function(game, _, events)
  game.op.clear_prints()
  game.op.clear_small_prints()
  game.op.clear_help()
  game.op.clear_this_print "KEY"
  game.op.clear_this_big_print "KEY"
  equal(events, {})
end)

both_ways("035B drops a package with a handle of its own", options, function(game, _, events)
  local first = game.op.create_floating_package(1.5, -2.25, 3.0)
  local second = game.op.create_floating_package(1.5, -2.25, 3.0)
  assert(first ~= second)
  equal(events[2], { event = "package", frame = 1, time = 20, x = 1.5, y = -2.25, z = 3, handle = second })
end)

both_ways("the timer loses the threads' truncated step", { frame_ms = 14 }, function(game)
  start_timer(game, 1000)
  game:step(10)
  assert(game:global "left" == 1000 - 10 * 13)
end)

both_ways("a second timer is ignored", options, function(game)
  start_timer(game, 1000)
  game:set_global("second", 500)
  game.op.display_onscreen_timer "second"
  game.op.clear_onscreen_timer "second"
  game:step(10)
  assert(game:global "second" == 500 and game:global "left" < 1000)
end)
