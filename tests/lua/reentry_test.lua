-- What a handler or a listener does in the middle of a thread's turn.
local dodo = require "dodo"
local equal = dodo.assert_equal

-- Hearing every opcode takes the plain interpreter.
local function with_each_interpreter(name, fn)
  dodo.mission(name .. " (fast)", fn)
  dodo.mission(name .. " (plain)", function(game)
    game:on("opcode", function() end)
    fn(game)
  end)
end

with_each_interpreter("a condition that a handler asks stays out of the thread's chain", function(game)
  game:define("is_char_dead", function() return not game.op.has_drug_run_been_completed() end)
  game:load { source = "ANDOR 1\n0118: 1\nRETURN_TRUE\nWAIT 0\nANDOR 21\n0118: 1\nRETURN_FALSE\nWAIT 0" }
  for _ = 1, 2 do
    game:step()
    equal(game:threads()[1].flag, true)
  end
end)

with_each_interpreter("a condition that a listener asks leaves the thread's flag alone", function(game)
  game:on("text", function() game.op.has_drug_run_been_completed() end)
  game:load { source = "RETURN_TRUE\nPRINT_HELP 'A'\nWAIT 0" }
  game:start(function()
    game.op.return_true()
    game.op.print_help "A"
    game:wait(0)
  end)
  game:step()
  equal({ game:threads()[1].flag, game:threads()[2].flag }, { true, true })
end)

with_each_interpreter("a handler may end its own thread and the next", function(game)
  game:define("shake_cam", function() game.op.terminate_all_scripts_with_this_name "noname" end)
  game:load { source = "004F: @a\n004F: @a\nWAIT 500\n:a SHAKE_CAM 1\n0008: $n 1\nWAIT 0\n0008: $n 100" }
  game:step(50)
  equal({ game:global "n", #game:threads() }, { 1, 0 })
end)

with_each_interpreter("a handler may make globals and define opcodes", function(game)
  game:define("get_player_coordinates", function()
    for i = 1, 100 do game:set_global("made" .. i, i) end
    for id = 0x00A0, 0x00AF do game:define(id, function() end) end
    return 1, 2, 3
  end)
  game:load { source = "GET_PLAYER_COORDINATES 0 $x $y $z\nGET_PLAYER_COORDINATES 0 $y $z $x" }
  game:step()
  equal({ game:global("x", "float"), game:global "made100" }, { 3, 100 })
end)

with_each_interpreter("a handler may load a mission over the one that is running", function(game)
  game:define("shake_cam", function() game.op.load_and_launch_mission_internal(1) end)
  game:load({ source = "004E:\n.mission\nSHAKE_CAM 1\n0008: $old 1\n.mission\nWAIT 0\n0008: $new 1" }, { mission = 0 })
  game:step(5)
  equal({ game:global "old", game:global "new" }, { 0, 2 })
end)

dodo.mission("a Lua thread waits in full when the 32-bit clock wraps", function()
  local game <close> = dodo.new { frame_ms = 20 }
  game:wait(2 ^ 32 - 1000)
  local start, woken = game.time, nil
  game:start(function()
    game:wait(5000)
    woken = game.time
  end)
  game:wait(6000)
  equal(woken - start, 5000)
end)

dodo.mission("a finalizer may change a list that is being read", function(game)
  local source = ("004F: @idle\n"):rep(100) .. ":idle WAIT 1000\nGOTO @idle"
  local meddler = { __gc = function() pcall(game.op.terminate_all_scripts_with_this_name, "noname") end }
  local cut_short = 0
  for _ = 1, 50 do
    game = dodo.new()
    game:load { source = source }
    game:step(2)
    repeat
      setmetatable({}, meddler)
      local count = #game:threads()
      if count > 0 and count < 101 then cut_short = cut_short + 1 end
    until count == 0
  end
  assert(cut_short > 0)
end)

-- A mission's history hears each 00E1, so the rest of this turn is first tried unheard, in case it
-- never ends. Nothing of that may show. With a handler for every opcode there is no such trial.
for _, ending in ipairs { "WAIT 0", "004E:", "004F: @b\nWAIT 0", "0459: 'other'\nWAIT 0", "SHAKE_CAM 1\nWAIT 0" } do
  dodo.mission("a long turn is heard whole, and once: " .. ending:gsub("\n", " "), function(game)
    game:load { source = [[
      004F: @b
      WAIT 100
      :a 0008: $n 1
      000A: 0@ 2
      0208: 0.0 1.0 $random
      00E1: 0 1
      0038: $n 12000
      GOTO_IF_FALSE @a
      START_DRUG_RUN
      008A: $local 0@
      ]] .. ending .. "\n004E:\n:b SCRIPT_NAME 'OTHER'\nWAIT 9999" }
    local function play()
      game:wait(200)
      return { game:global "n", game:global "local", game:global "random", game:threads(), game:aircraft() }
    end
    local saved, heard, shakes = game:save(), {}, 0
    game:define("shake_cam", function() shakes = shakes + 1 end)
    local tried = play()
    game:restore(saved)
    game:on("opcode", function(call) heard[call.id] = (heard[call.id] or 0) + 1 end)
    equal(play(), tried)
    equal({ tried[1], tried[2], heard[0x0008], heard[0x033A] }, { 12000, 24000, 12000, 1 })
    equal(shakes, ending:find "SHAKE" and 2 or 0)
  end)
end

for _, event in ipairs { "opcode", "text" } do
  dodo.mission("a handler can end a long loop that never waits: " .. event, function(game)
    game:load { source = ":a PRINT_WITH_NUMBER_NOW 'A' $n 1 1\n0008: $n 1\n0038: $done 1\nGOTO_IF_FALSE @a" }
    game:on(event, function()
      if game:global "n" == 15000 then game:set_global("done", 1) end
    end)
    assert(game:join(100))
    assert(game:global "n" >= 15000)
  end)
end
