-- game:save and game:restore.
local dodo = require "dodo"
local equal, fails = dodo.assert_equal, dodo.assert_fails

local COUNTER = "START_DRUG_RUN\n:again\n0008: $n 1\nGENERATE_RANDOM_INT $random\nWAIT 100\nGOTO @again"

local function state(game)
  return { game.time, game:global "n", game:global "random", game:threads(), game:aircraft(), game:rockets() }
end

dodo.mission("a restored game runs the same again, any number of times", function(game)
  game:load { source = COUNTER }
  game:wait(5000)
  local before, saved = state(game), game:save()
  local function play()
    game:fire_rocket { from = game:aircraft "drug_run", direction = { 0, 0, 1 } }
    game:wait(5000)
    equal(game:flight "drug_run", "shot_down")
    return state(game)
  end
  local after = play()
  for _ = 1, 3 do
    game:restore(saved)
    equal(state(game), before)
    equal(play(), after)
  end
end)

dodo.mission("a snapshot is for its own game, at rest and with no Lua thread", function(game)
  local saved = game:save()
  local other <close> = dodo.new()
  fails(other.restore, "another game", other, saved)
  fails(game.restore, "expected a result of game:save, got a table", game, {})
  game:on("spawn", function() fails(game.save, "cannot save the game from inside", game) end)
  game.op.start_drug_run()
  local thread = game:start(function() game:wait(1000) end)
  fails(game.save, "game:start", game)
  fails(game.restore, "game:start", game, saved)
  thread:stop()
  game:restore(saved)
  equal(game:flight "drug_run", "idle")
  do local _ <close> = saved end
  fails(game.restore, "the snapshot is closed", game, saved)
end)

dodo.mission("going back to before a fault forgives it", function(game)
  game:load { source = "WAIT 100\nFIND_DRUG_PLANE_COORDINATES $x $y $z\nTERMINATE_THIS_SCRIPT" }
  local saved = game:save()
  fails(game.join, "03A6", game)
  game:restore(saved)
  game.op.start_drug_run()
  assert(game:join())
end)

dodo.mission("a snapshot may outlive its game", function()
  local game = dodo.new()
  local saved = game:save()
  game:close()
  fails(game.restore, "closed", game, saved)
end)
