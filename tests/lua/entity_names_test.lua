-- Entities and missions go by the names that a script gives them.
local dodo = require "dodo"

local SCRIPT = [[
CREATE_PLAYER 0 0.0 0.0 10.0 $player
GET_PLAYER_CHAR $player $me
TERMINATE_THIS_SCRIPT
.mission 0
SCRIPT_NAME 'IDLE'
WAIT 5000
.mission 1
SCRIPT_NAME 'DELIVER'
REQUEST_MODEL 90
LOAD_ALL_MODELS_NOW
WAIT 100
CREATE_CAR 90 50.0 0.0 10.0 $van
SET_VAR_INT_TO_VAR_INT $copy $van
SET_CAR_HEAVY $copy 1
WAIT 1000
DELETE_CAR $van
WAIT 1000
SET_CAR_HEAVY $copy 1
]]

dodo.mission("game:entity follows a variable, though a car and the player share a handle", function(game)
  game:load { source = SCRIPT, mission = "deliver", boot = true }
  dodo.assert_equal({ game:entity "van" }, { nil, "van holds 0, which is the handle of no entity" })
  game:wait(500)
  local van = game:entity "van"
  dodo.assert_equal({ van.kind, van.handle }, { "car", game:player().handle })
  assert(game:entity "$copy" == van and game:entity "me" == game:player() and game:entity "player" == game:player())
  game:wait(1000)
  for _, name in ipairs { "van", "copy" } do
    local gone, reason = game:entity(name)
    assert(not gone and reason:find "^$van was deleted at 1.2", reason)
  end
  dodo.assert_fails(game.entity, "'van'", game, "vann")
end)

dodo.mission("a stale handle is called after the variable that first held it", function()
  local game <close> = dodo.new()
  game:load { source = SCRIPT, mission = 1 }
  local fault = dodo.error_fields(select(2, pcall(game.wait, game, 5000)))
  assert(fault.message:find("$van, made on line 12, was deleted", 1, true), fault.message)
  dodo.assert_equal({ fault.line, fault.script, fault.subject, fault.reason }, { 18, "deliver", "$copy", "deleted" })
end)

dodo.mission("a mission's name is checked, and a second mission is warned of", function(game)
  dodo.assert_fails(game.load, "DELIVER", game, { source = SCRIPT, mission = "delivr" })
  game:load { source = SCRIPT, mission = "Idle" }
  game:step(3)
  dodo.assert_equal(game:diagnostics(), {})
  game:load { source = SCRIPT, mission = "deliver" }
  game:step(2)
  dodo.assert_equal(game:diagnostics()[1].rule, "two-missions")
end)

dodo.mission("an entity that a restore has taken back stays gone", function(game)
  local player, before = game:player(), game:save()
  game.op.request_model(90)
  game.op.load_all_models_now()
  local ready = game:save()
  local old = game:entity("car", game.op.create_car(90, 50, 0, 10))
  local with_old = game:save()
  game:restore(ready)
  local new = game:entity("car", game.op.create_car(90, 50, 0, 10))
  assert(new.handle == old.handle and new ~= old and not old.exists and player.exists)
  dodo.assert_fails(old.kill, "no longer exists", old)
  assert(not new.dead)
  game:restore(with_old)
  assert(old.exists and not new.exists)
  game:restore(before)
  assert(player.exists and not old.exists)
end)
