-- Who collects what, what it gives, and what becomes of it.
local dodo = require "dodo"
local h = require "tests.lua.stage.helpers"
local equal = dodo.assert_equal

local THING, SHOP, STREET, ONCE, TIMED = 1000, 1, 2, 3, 4

local function models(s)
  if s.vc then return { health = 366, armour = 368, bribe = 375, pistol = 274, bat = 264 } end
  return { health = 1362, armour = 1364, bribe = 1383, pistol = 173, bat = 172 }
end

-- Whether the player takes a new pickup from where he stands.
local function takes(s, model, type, amount)
  local it = s.pickup(model, type or ONCE, 0, amount)
  s.game:step()
  local taken = s.op.has_pickup_been_collected(it.handle)
  s.op.remove_pickup(it.handle)
  return taken
end

h.both("on foot he reaches under the square root of 1.8, and under 2 in height", function(s, _, player)
  for at, reaches in pairs { [{ 1.34, 0, 1.99 }] = true, [{ 1, 0.9, 0 }] = false, [{ 0, 0, -2 }] = false } do
    player:place(at)
    equal(takes(s, THING), reaches)
  end
end)

h.both("a vehicle takes only bribes, within 4", function(s, op, player)
  op.alter_wanted_level(0, 2)
  player:take_car():place { 4, -4, 4 }
  equal({ takes(s, THING), takes(s, models(s).bribe), player.wanted }, { false, true, 1 })
  player:place { 0, 4.1, 0 }
  assert(not takes(s, models(s).bribe))
end)

h.gta3("a floating package falls, and only then can a vehicle take it", function(s, op, player, game)
  local package = game:entity("pickup", op.create_floating_package(0, 0, 50))
  game:wait(1000)
  h.near(package.z, 37.5)
  equal(s.time_until(function() return package.z == 0 end), 1000)
  game:step(5)
  assert(package.exists)
  player:take_car(s.BOAT)
  game:step()
  assert(op.has_pickup_been_collected(package.handle))
  package = game:entity("pickup", op.create_floating_package(0, 0, 2))
  equal(s.time_until(function() return not package.exists end), 420)
end)

h.both("health, armour and bribes are refused if he has no use for them", function(s, op, player, game)
  local m = models(s)
  player:damage(s.vc and 0.19 or 0.49)
  equal({ takes(s, m.health), takes(s, m.bribe), takes(s, m.armour), takes(s, m.armour) },
    { false, false, true, false })
  player:damage(100.02)
  equal({ takes(s, m.health), player.health }, { true, 100 })
  local bribe = s.pickup(m.bribe, ONCE, 0)
  game:wait(1000)
  op.alter_wanted_level(0, 1)
  game:step()
  equal({ bribe.exists, player.wanted }, { false, 0 })
end)

h.both("a weapon gives its amount, or the usual rounds, or a share on the street", function(s, op)
  local m, pistol, full = models(s), s.vc and 17 or 2, s.vc and 68 or 45
  local function rounds(model, weapon, type, amount)
    op.remove_all_player_weapons(0)
    assert(takes(s, model, type, amount))
    return op.get_ammo_in_player_weapon(0, weapon)
  end
  equal({ rounds(m.pistol, pistol, ONCE, 7), rounds(m.pistol, pistol, ONCE), rounds(m.pistol, pistol, SHOP, 7) },
    { 7, full, full })
  equal({ rounds(m.pistol, pistol, STREET), rounds(m.bat, s.vc and 6 or 1, STREET) }, { s.vc and 34 or 9, 1 })
  takes(s, m.pistol)
  equal(op.get_current_player_weapon(0), s.vc and 6 or 1) -- he keeps what he holds
end)

h.vc("another weapon in the slot is not swapped", function(s, op)
  op.give_weapon_to_player(0, 18, 5)
  assert(not takes(s, models(s).pistol))
end)

h.both("money and hidden packages pay", function(s, op, player, game)
  op.create_money_pickup(0, 0, 0, 25)
  op.create_collectable1(0, 0, 0)
  game:step()
  equal({ player.money, op.get_collectable1s_collected() }, { s.vc and 125 or 1025, 1 })
end)

h.both("timed pickups and money expire, and do not count as collected", function(s, op)
  local lives = s.vc and { [TIMED] = 20000, [5] = 120000, [8] = 30000 } or { [TIMED] = 20000, [7] = 30000 }
  for type, ms in pairs(lives) do
    local it = s.pickup(THING, type, 50)
    equal(s.time_until(function() return not it.exists end, 200000), ms + 20)
    assert(not op.has_pickup_been_collected(it.handle))
  end
end)

h.both("street pickups come back under the same handle, once he is away", function(s, op, player, game)
  local slow = s.vc and 15 or 14
  op.alter_wanted_level(0, 1)
  for _, case in ipairs { { THING, STREET, 30000 }, { THING, slow, 720000 }, { models(s).bribe, slow, 300000 } } do
    player:place { 0, 0, 0 }
    local it = s.pickup(case[1], case[2], 0)
    local blip = game:entity("blip", op.add_blip_for_pickup(it.handle))
    game:step()
    equal({ it.exists, it.dead, blip.exists }, { true, true, false })
    player:place { 10.1, 0, 0 }
    game:wait(case[3] - 20)
    assert(it.dead)
    game:step()
    assert(not it.dead)
    op.remove_pickup(it.handle)
  end
  local it = s.pickup(THING, STREET, 10.1)
  game:step()
  player:place { 0.2, 0, 0 }
  game:wait(40000)
  assert(it.dead)
end)

h.both("a shop's pickup is back in 5 s in GTA III, and gone in Vice City", function(s, _, player, game)
  local it = s.pickup(models(s).pistol, SHOP, 0)
  game:step()
  player:place { 1.6, 0, 0 }
  equal(it.exists, not s.vc)
  if it.exists then equal(s.time_until(function() return not it.dead end), 5000) end
end)

h.vc("a property is bought only with enough money", function(s, op, player)
  op.add_score(0, 99)
  equal({ takes(s, THING, 18, 100), takes(s, THING, 18, 90), player.money, takes(s, THING, 17) },
    { false, true, 9, false })
end)

h.both("0214 is true once, remembers 20, and is true for 0 while it has a gap", function(s, op, _, game)
  assert(op.has_pickup_been_collected(0))
  local handles = {}
  for i = 1, 21 do
    handles[i] = s.pickup(THING, ONCE, 0).handle
    game:step()
  end
  local asked = op.has_pickup_been_collected
  equal({ asked(0), asked(handles[1]), asked(handles[2]), asked(handles[2]), asked(0) },
    { false, false, true, false, true })
end)
