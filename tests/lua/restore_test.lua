-- What a restore gives back, and what it does not.
local dodo = require "dodo"

dodo.mission("a restore frees the slots of the scripts that were loaded since", function(game)
  local empty, kept = game:save(), nil
  for number = 1, 300 do
    game:restore(empty)
    game:load { source = (".cleo\nWAIT 100\nSET_VAR_INT $100 %d"):format(number) }
    game:step()
    if number == 7 then kept = game:save() end
    game:join()
    dodo.assert_equal(game:global "$100", number)
  end
  game:restore(kept)
  game:join()
  dodo.assert_equal(game:global "$100", 7)
end)

dodo.mission("time that was played counts towards timeout_ms", function()
  local rounds = 0
  dodo.assert_fails(dodo.mission, "has not ended after 10000 ms", "loop", { timeout_ms = 10000 }, function(game)
    local saved = game:save()
    while true do
      game:wait(1000)
      game:restore(saved)
      rounds = rounds + 1
    end
  end)
  dodo.assert_equal(rounds, 9)
end)

dodo.mission("a restore takes back the skips", { unknown_opcodes = "skip" }, function(game)
  game:load { source = ":again\nWAIT 0\n0A8C: 1 1 1 0\nGOTO @again" }
  local before = game:save()
  game:step(3)
  local saved = game:save()
  game:step(10)
  game:restore(saved)
  assert(game:diagnostics()[1].message:find "skipped 2 times")
  game:restore(before)
  dodo.assert_equal(game:diagnostics(), {})
end)

dodo.mission("thousands of assumptions each keep their answer, and a restore takes them back", function(game)
  local before = game:save()
  for button = 1, 5000 do game:assume("is_button_pressed", { 0, button }, button % 3 == 0) end
  for button = 1, 5000 do dodo.assert_equal(game.op.is_button_pressed(0, button), button % 3 == 0) end
  game:restore(before)
  dodo.assert_equal(game.op.is_button_pressed(0, 3), false)
end)

dodo.mission("a caught error has its fields", function(game)
  game:load { source = "NOP\nRETURN", name = "a.sasm" }
  local saved = game:save()
  local fields = dodo.error_fields(select(2, pcall(game.step, game)))
  dodo.assert_equal({ fields.rule, fields.file, fields.line, fields.source }, { "stack-empty", "a.sasm", 2, "RETURN" })
  dodo.assert_equal(dodo.error_fields "a.sasm:2: not from dodo", nil)
  game:restore(saved)
end)

dodo.mission("an entity is one table key, also after another has had its id", function(game)
  local player = game:player()
  local before = game:save()
  local first = player:summon "landstal"
  local with_first, seen = game:save(), { [first] = true }
  game:restore(before)
  assert(not seen[player:summon "landstal"])
  game:restore(with_first)
  assert(seen[game:entity("car", first.handle)])
end)
