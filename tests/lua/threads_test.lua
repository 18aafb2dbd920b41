local dodo = require "dodo"
local equal, fails = dodo.assert_equal, dodo.assert_fails

local function on_close(action) return setmetatable({}, { __close = action }) end

-- The error of a game whose one thread is `body`.
local function thread_fails(text, body)
  local game <close> = dodo.new()
  game:start(body, game)
  return fails(game.step, text, game, 5)
end

dodo.mission("a thread gets its arguments, and runs in this frame", function(game)
  local seen
  local thread = game:start(function(...) seen = table.pack(game.frame, ...) end, "a", nil, 3)
  equal({ seen, thread.done }, { nil, false })
  game:step()
  equal({ seen, thread.done }, { { 1, "a", nil, 3, n = 4 }, true })
end)

dodo.mission("the newest thread runs first, and a thread's thread in the next frame", function(game)
  local log = {}
  local function note(name) table.insert(log, name .. game.frame) end
  game:start(note, "old")
  game:start(function()
    game:start(note, "child")
    note "new"
  end)
  equal(game:join(1000), true)
  equal({ log, game.frame }, { { "new1", "old1", "child2" }, 3 })
end)

dodo.mission("Lua and bytecode threads share one order", function(game)
  local seen = {}
  local function note() table.insert(seen, game:global "a") end
  game:start(note)
  game:load { source = "SCRIPT_NAME \"COUNT\"\nSET_VAR_INT $a 5\nSET_LVAR_INT 0@ 9\nWAIT 1000" }
  game:start(note)
  equal({ game:threads()[1].name, game:threads()[1].offset }, { "lua" })
  game:step()
  equal(seen, { 0, 5 })
  local thread = game:threads()[1]
  equal({ thread.name, thread.flag, thread.wake, thread.locals[1], #thread.locals }, { "count", false, 1033, 9, 18 })
end)

dodo.mission("wait and wait_until yield for as long as they would step", { frame_ms = 20 }, function(game)
  local log = {}
  game:start(function()
    for _, ms in ipairs { 0, 20, 21 } do
      game:wait(ms)
      table.insert(log, game.frame)
    end
    table.insert(log, game:wait_until(function() return game.frame == 7 end, 1000))
    table.insert(log, game:wait_until(function() end, 50))
    table.insert(log, game.frame)
    table.insert(log, game:assert_within(1000, function() return game:wait(100) or true end))
    assert(pcall(game.wait, game, 0))
    coroutine.yield("anything", 5000)
    table.insert(log, game.frame)
  end)
  assert(game:join(1000))
  equal(log, { 2, 3, 5, true, false, 10, 100, 17 })
end)

dodo.mission("join is false at its timeout, and takes no time with no threads", { frame_ms = 20 }, function(game)
  equal({ game:join(1000), game.frame }, { true, 1 })
  game:start(game.wait, game, 1000000)
  equal({ game:join(0), game:join(50), game.frame }, { false, false, 4 })
  equal({ game:join(math.huge), game.frame }, { true, 50002 })
end)

dodo.mission("stop ends a thread and closes its variables", function(game)
  local turns, closed = 0, false
  local thread = game:start(function()
    local _ <close> = on_close(function() closed = true end)
    while true do
      turns = turns + 1
      game:wait(0)
    end
  end)
  game:start(error):stop()
  game:step(2)
  thread:stop()
  thread:stop()
  game:step(2)
  equal({ turns, closed, thread.done, game:threads() }, { 2, true, true, {} })
  fails(thread.stop, "with a colon")
  fails(function() return thread.dnoe end, "'done'")
end)

dodo.mission("a thread may stop the next one, and itself", function(game)
  local log, first = {}, nil
  local second = game:start(table.insert, log, "second")
  first = game:start(function()
    local _ <close> = on_close(function() table.insert(log, "closed") end)
    second:stop()
    first:stop()
    game:start(collectgarbage)
    collectgarbage()
    table.insert(log, "on to its wait")
    game:wait(0)
    table.insert(log, "too far")
  end)
  assert(game:join(1000))
  equal(log, { "on to its wait", "closed" })
end)

dodo.mission("threads are limited, and ended ones are collected", function(game)
  local handles = setmetatable({}, { __mode = "k" })
  for _ = 1, 3 do
    for _ = 1, 128 do handles[game:start(os.clock)] = true end
    fails(game.start, "128", game, os.clock)
    collectgarbage()
    game:step()
  end
  game:start(os.clock)
  game:step()
  collectgarbage()
  equal(next(handles), nil)
end)

dodo.mission("a thread's error reaches the step, with the thread's own line", function()
  local closed = false
  local line = debug.getinfo(1, "l").currentline + 3
  thread_fails(("threads_test.lua:%d: broken"):format(line), function()
    local _ <close> = on_close(function() closed = true end)
    assert(false, "broken")
  end)
  assert(closed)

  local game <close>, object = dodo.new(), {}
  game:start(error, object)
  assert(select(2, pcall(game.step, game)) == object)
end)

dodo.mission("a thread cannot step, join, load or close", function()
  thread_fails("its threads; a thread lets time pass with game:wait", function(game) game:step() end)
  thread_fails("cannot join", function(game) game:join(5) end)
  thread_fails("cannot load", function(game) game:load { source = "WAIT 0" } end)
  thread_fails("cannot close", function(game) game:close() end)
  thread_fails("at most 2147483647", function(game) game:wait(2 ^ 31) end)
end)

dodo.mission("a thread waits only where it can yield", function()
  thread_fails("in a coroutine", function(game) coroutine.wrap(game.wait)(game, 0) end)
  thread_fails("cannot wait inside", function(game) ("a"):gsub(".", function() game:wait(0) end) end)
end)

dodo.mission("a thread may use coroutines and other games", function(game)
  local other <close> = dodo.new()
  game:start(function()
    coroutine.wrap(function() coroutine.yield(game.op.start_drug_run()) end)()
    other:wait(330)
  end)
  coroutine.wrap(game.step)(game)
  equal({ game:flight "drug_run", other.frame }, { "flying", 11 })
end)

dodo.mission("a thread's coroutine is not for others to resume", function()
  for _, meddle in ipairs { coroutine.resume, coroutine.close } do
    local game <close>, stolen = dodo.new(), nil
    game:start(function()
      stolen = coroutine.running()
      game:wait(0)
    end)
    game:step()
    meddle(stolen)
    fails(game.step, "other code", game)
  end
end)

dodo.mission("a wait with no timeout ends when it is met, or else in an error", function()
  local game <close> = dodo.new { frame_ms = 60 }
  local thread = game:start(function() assert(game:wait_until(function() return game.frame == 9 end)) end)
  equal({ game:join(), game.frame, thread.done }, { true, 10, true })
  game:start(game.wait, game, 13 * 3600000)
  dodo.assert_fails(game.join, "still waiting after 12 hours", game)
  dodo.assert_fails(game.wait_until, "give a timeout_ms", game, function() end)
end)

dodo.mission("a finalizer, which may run inside any method, frees no thread", function(game)
  local thread, refusals = game:start(function() end), {}
  setmetatable({}, { __gc = function()
    refusals = { select(2, pcall(game.step, game)), (select(2, pcall(thread.stop, thread))) }
  end })
  collectgarbage()
  assert(refusals[1]:find "a finalizer cannot step" and refusals[2]:find "a finalizer cannot stop")
  equal(#game:threads(), 1)
  game:step()
end)
