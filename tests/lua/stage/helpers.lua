-- What the stage's tests share: a scenario at 20 ms a frame, and short ways to fill the stage.
local dodo = require "dodo"

-- Invented rows, with the numbers of the worked examples in weapons_test.lua.
local function row(name, fire, range, reload, clip, damage, loop_start, loop_end)
  return ("%s %s %s 9999 %d %d %d -1 -1 -1 -1 0 0 0 WEAPON_pump null %d %d %d 0 -1 0\n")
    :format(name, fire, range, reload, clip, damage, loop_start, loop_end, loop_start + 1)
end

local GTA3_WEAPONS = row("Unarmed", "MELEE", 2, 300, 1000, 8, 0, 99)
  .. row("BaseballBat", "MELEE", 2, 300, 1000, 21, 5, 20)
  .. row("Colt45", "INSTANT_HIT", 30, 350, 12, 25, 8, 15)
  .. row("Uzi", "INSTANT_HIT", 30, 500, 25, 20, 8, 11)
  .. row("Shotgun", "INSTANT_HIT", 15, 750, 1000, 100, 7, 43)
  .. row("AK47", "INSTANT_HIT", 75, 1000, 30, 19, 12, 14)
  .. row("M16", "INSTANT_HIT", 75, 1000, 60, 52, 12, 13)
  .. row("SniperRifle", "INSTANT_HIT", 100, 1401, 1, 125, 0, 10)
  .. row("RocketLauncher", "PROJECTILE", 15, 1200, 1, 75, 0, 99)
  .. row("FlameThrower", "AREA_EFFECT", 5, 100, 500, 25, 6, 7)
  .. row("Molotov", "PROJECTILE", 25, 1, 1, 75, 0, 99)
  .. row("Grenade", "PROJECTILE", 30, 1, 1, 75, 0, 99)
  .. row("Detonator", "PROJECTILE", 25, 1, 1, 0, 0, 10)

local helpers = { GTA3_WEAPONS = GTA3_WEAPONS, GTA3 = { frame_ms = 20 }, VC = { game = "vc", frame_ms = 20 } }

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

-- ---- Scenarios, whose bodies get a table of short cuts, the opcodes, the player and the game ----

local function props(game, vc)
  local op, s = game.op, { game = game, op = game.op, player = game:player(), vc = vc }
  s.CAR, s.BOAT = vc and 130 or 90, vc and 182 or 142

  local function load(model)
    helpers.load_models(game, model)
    return model
  end

  -- Each is put exactly at x, y, 0.
  local function put(kind, handle, x, y)
    local it = assert(game:entity(kind, handle))
    it:place { x, y or 0, 0 }
    return it
  end

  function s.char(x, y, ped_type, model)
    return put("char", op.create_char(ped_type or 4, load(model or 10), x, y or 0, 0), x, y)
  end

  function s.car(x, y, model) return put("car", op.create_car(load(model or s.CAR), x, y or 0, 0), x, y) end
  function s.object(x, y) return put("object", op.create_object(1000, x, y or 0, 0), x, y) end

  function s.pickup(model, type, x, amount)
    return assert(game:entity("pickup", op.create_pickup_with_ammo(model, type, amount or 0, x, 0, 0)))
  end

  -- A car with a driver, and no order.
  function s.driven(x, y)
    local car, driver = s.car(x, y), s.char(x, y)
    driver:enter(car)
    return car, driver
  end

  -- A char of a gang with a weapon: the pistol, unless another is given.
  function s.gunman(x, y, weapon)
    local it = s.char(x, y, 7)
    op.give_weapon_to_char(it.handle, weapon or (vc and 17 or 2), 9999)
    return it
  end

  -- A list that gets the ms from now to each later shot.
  function s.shots()
    local times, start = {}, game.time
    game:on("shot", function(event) times[#times + 1] = event.time - start end)
    return times
  end

  -- The game time that passes until the condition holds.
  function s.time_until(condition, limit)
    local start = game.time
    game:assert_within(limit or 100000, condition)
    return game.time - start
  end

  return s
end

local function declare(edition)
  return function(name, body, more)
    local options = { game = edition, frame_ms = 20 }
    if edition == "gta3" then options.files = { ["weapon.dat"] = GTA3_WEAPONS } end
    for key, value in pairs(more or {}) do options[key] = value end
    dodo.mission(edition .. ": " .. name, options, function(game)
      local s = props(game, edition == "vc")
      body(s, game.op, s.player, game)
    end)
  end
end

helpers.gta3, helpers.vc = declare "gta3", declare "vc"

function helpers.both(...)
  helpers.gta3(...)
  helpers.vc(...)
end

-- For two numbers, or two lists of them.
function helpers.near(got, want, within)
  if type(want) ~= "table" then got, want = { got }, { want } end
  for index, value in ipairs(want) do
    local is_near = math.abs(got[index] - value) <= (within or 1e-3)
    if not is_near then
      error(("expected about %s, got %s"):format(value, got[index]), 2)
    end
  end
end

function helpers.at(it, x, y, z)
  if math.abs(it.x - x) + math.abs(it.y - y) + math.abs(it.z - (z or it.z)) < 1e-4 then return end
  error(("%s is at %s, %s, %s"):format(it, it.x, it.y, it.z), 2)
end

local function says(message, text)
  if not tostring(message):find(text, 1, true) then error(("expected '%s' in: %s"):format(text, message), 3) end
end

function helpers.refused(text, result, reason)
  if result ~= nil then error("it was not refused", 2) end
  says(reason, text)
end

function helpers.raises(text, ...)
  local ok, message = pcall(...)
  if ok then error("it raised no error", 2) end
  says(message, text)
end

return helpers
