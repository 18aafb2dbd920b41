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

local fixture = { GTA3_WEAPONS = GTA3_WEAPONS }

local function props(game, vc)
  local op, s = game.op, { game = game, op = game.op, player = game:player(), vc = vc }
  s.CAR, s.BOAT = vc and 130 or 90, vc and 182 or 142

  local function load(model)
    op.request_model(model)
    op.load_all_models_now()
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

  -- The game time that passes until the condition holds.
  function s.time_until(condition, limit)
    local start = game.time
    game:assert_within(limit or 100000, condition)
    return game.time - start
  end

  return s
end

local function declare(edition)
  return function(name, body)
    local options = { game = edition, frame_ms = 20 }
    if edition == "gta3" then options.files = { ["weapon.dat"] = GTA3_WEAPONS } end
    dodo.mission(edition .. ": " .. name, options, function(game)
      local s = props(game, edition == "vc")
      body(s, game.op, s.player, game)
    end)
  end
end

fixture.gta3, fixture.vc = declare "gta3", declare "vc"

function fixture.both(name, body)
  fixture.gta3(name, body)
  fixture.vc(name, body)
end

function fixture.near(got, want)
  if math.abs(got - want) > 1e-3 then error(("expected about %s, got %s"):format(want, got), 2) end
end

function fixture.at(it, x, y, z)
  if math.abs(it.x - x) + math.abs(it.y - y) + math.abs(it.z - (z or it.z)) < 1e-4 then return end
  error(("%s is at %s, %s, %s"):format(it, it.x, it.y, it.z), 2)
end

local function says(message, text)
  if not tostring(message):find(text, 1, true) then error(("expected '%s' in: %s"):format(text, message), 3) end
end

function fixture.refused(text, result, reason)
  if result ~= nil then error("it was not refused", 2) end
  says(reason, text)
end

function fixture.raises(text, ...)
  local ok, message = pcall(...)
  if ok then error("it raised no error", 2) end
  says(message, text)
end

return fixture
