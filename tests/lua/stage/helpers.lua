-- What the tests of the stage's opcodes share.
local dodo = require "dodo"

local helpers = { GTA3 = { frame_ms = 20 }, VC = { game = "vc", frame_ms = 20 } }

function helpers.load_models(game, ...)
  for _, model in ipairs { ... } do game.op.request_model(model) end
  game.op.load_all_models_now()
end

-- A char whose centre is at the point.
function helpers.char(game, x, y, z) return game.op.create_char(4, 7, x or 50, y or 0, (z or 0) - 1) end

-- A vehicle whose centre is at the point. Model 135 is a car in both games.
function helpers.car(game, x, y, z, model)
  helpers.load_models(game, model or 135)
  return game.op.create_car(model or 135, x or 20, y or 0, (z or 0) - 0.5)
end

-- Asserts the rules of the warnings so far, separated by spaces. Returns the last one's message.
function helpers.warned(game, expected)
  local rules, message = {}, nil
  for index, it in ipairs(game:diagnostics()) do rules[index], message = it.rule, it.message end
  dodo.assert_equal(table.concat(rules, " "), expected)
  return message
end

-- Starts these lines as mission 0 of a script, and runs its first turn.
function helpers.mission(game, lines)
  game:load({ source = "DECLARE_MISSION_FLAG $on_mission\nTERMINATE_THIS_SCRIPT\n.mission 0\n" .. lines },
    { mission = 0 })
  game:step(2)
end

function helpers.near(actual, expected)
  for index, value in ipairs(expected) do dodo.assert_near(actual[index], value, 1e-3) end
end

return helpers
