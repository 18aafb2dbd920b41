-- Weapons in use. The first missions are worked examples with the numbers of GTA III's own weapons.
local dodo = require "dodo"
local h = require "tests.lua.stage.helpers"
local equal = dodo.assert_equal

local BAT, PISTOL, UZI, SHOTGUN, AK47, M16, SNIPER, ROCKET, FLAME, MOLOTOV, GRENADE, DETONATOR =
  1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12

local function armed(s, weapon, x, y, ped_type)
  local char = s.char(x or 0, y or 5, ped_type or 7)
  s.op.give_weapon_to_char(char.handle, weapon, 1000)
  return char
end

local function shoot(who, target, times)
  for _ = 1, times do assert(who:shoot(target)) end
end

local function hits_to_kill(who, target)
  local hits = 0
  repeat
    hits = hits + 1
    assert(who:shoot(target))
  until target.dead
  return hits
end

dodo.mission("example 1: intervals", { frame_ms = 1, files = { ["weapon.dat"] = h.GTA3_WEAPONS } }, function(game)
  local player = game:player()
  -- Each is rounded up to a frame, and a reload is over once more than its time has passed.
  local intervals = { [PISTOL] = 234, [UZI] = 100, [SHOTGUN] = 1200, [AK47] = 67, [M16] = 34, [SNIPER] = 1402,
    [ROCKET] = 1201, [BAT] = 500, [0] = 34 }
  for weapon, ms in pairs(intervals) do
    game.op.give_weapon_to_player(0, weapon, 10)
    local target = { weapon == ROCKET and 50 or 1, 0, 0 }
    assert(player:shoot(target))
    local first = game.time
    assert(player:shoot(target))
    equal({ weapon, game.time - first }, { weapon, ms })
  end
end)

h.gta3("example 2: a pistol with 20 rounds", function(_, op, player, game)
  op.give_weapon_to_player(0, PISTOL, 20)
  shoot(player, { 5, 0, 0 }, 12)
  game:wait(340)
  equal(game:inventory()[2], { type = PISTOL, total = 8, clip = 0, current = true })
  game:step()
  equal(game:inventory()[2].clip, 8)
  shoot(player, { 5, 0, 0 }, 8)
  local time = game.time
  h.refused("no ammunition", player:shoot { 5, 0, 0 })
  equal(game.time, time)
end)

h.gta3("example 3: hits to kill a char", function(s)
  for weapon, hits in pairs { [PISTOL] = 4, [UZI] = 5, [AK47] = 6, [M16] = 2, [SHOTGUN] = 1, [SNIPER] = 1 } do
    equal({ weapon, hits_to_kill(armed(s, weapon), s.char(10)) }, { weapon, hits })
  end
end)

h.gta3("example 4: an AK-47 against armour", function(s, op)
  local who, target = armed(s, AK47), s.char(10)
  op.add_armour_to_char(target.handle, 50)
  shoot(who, target, 3)
  equal({ target.armour, target.health, hits_to_kill(who, target) }, { 0, 93, 5 })
end)

h.gta3("example 5: a pistol at the player", function(s, _, player, game)
  local who = armed(s, PISTOL)
  shoot(who, player, 11)
  equal(player.health, 9.25)
  shoot(who, player, 1)
  equal({ player.health, player.dead }, { 1, false })
  game:step()
  assert(player.dead)
end)

h.gta3("example 6: a pistol at a car", function(s)
  local who, car = armed(s, PISTOL), s.car(20)
  shoot(who, car, 30)
  equal({ car.health, car.burning }, { 250, false })
  shoot(who, car, 1)
  equal({ car.burning, hits_to_kill(who, car) }, { true, 9 })
end)

h.gta3("example 7: an M16 at a car", function(s)
  local who, car = armed(s, M16), s.car(20)
  shoot(who, car, 15)
  equal({ car.health, car.burning, hits_to_kill(who, car) }, { 220, true, 5 })
end)

h.gta3("example 8: a shotgun at a car", function(s, op)
  local who, car, giant = armed(s, SHOTGUN), s.car(12), s.char(0, 10)
  op.set_char_health(giant.handle, 500)
  shoot(who, giant, 1)
  equal(giant.health, 400) -- a char takes only the first pellet
  shoot(who, car, 1)
  equal({ car.health, hits_to_kill(who, car) }, { 500, 1 })
end)

-- A char, a car and the player, each this far from where a shot goes off. Returns once it has.
local function blast(s, weapon, distance)
  local who, char, car = armed(s, weapon, 0, 25), s.char(distance), s.car(-distance)
  s.player:place { 0, -distance, 0 }
  assert(who:shoot { 0, 0, 0 })
  local kind = weapon == ROCKET and 2 or 0
  return char, car, s.time_until(function() return s.op.is_explosion_in_area(kind, 0, 0, 0, 0, 0, 0) end)
end

h.gta3("example 9: a rocket at 5", function(s, _, player, game)
  local char, car, flight = blast(s, ROCKET, 5)
  equal({ char.dead, player.health, car.health, car.dead, flight, #game:rockets() }, { true, 17.5, 0, false, 440, 0 })
  equal(s.time_until(function() return car.dead end), 200)
end)

for weapon, distance in pairs { [ROCKET] = 7.5, [GRENADE] = 6.75 } do
  h.gta3("example 10: a blast at " .. distance, function(s, _, player)
    local char, car = blast(s, weapon, distance)
    equal({ char.dead, player.health, car.health }, { true, 58.75, 450 })
  end)
end

h.gta3("example 11: a rocket at 9", function(s)
  local char, car = blast(s, ROCKET, 9)
  equal({ char.health, car.health }, { 50, 780 })
end)

h.gta3("example 11: a grenade at 9", function(s)
  local char, car, fuse = blast(s, GRENADE, 9)
  equal({ char.health, car.health, fuse }, { 100, 1000, 2020 })
end)

h.gta3("a grenade gives a car a long fuse, and a barrel reaches 7", function(s, op)
  local _, car = blast(s, GRENADE, 4)
  equal(s.time_until(function() return car.dead end), 2000)
  local char = s.char(100, 6.3)
  op.add_explosion(100, 0, 0, 7)
  h.near(char.health, 50)
end)

h.gta3("a shot out of range spends nothing, and the player's sniper rifle reaches 400", function(s, op, player)
  op.give_weapon_to_player(0, PISTOL, 5)
  h.refused("out of range", player:shoot(s.char(30.1)))
  equal(op.get_ammo_in_player_weapon(0, PISTOL), 5)
  assert(player:shoot(s.char(0, 30)))
  op.give_weapon_to_player(0, SNIPER, 5)
  assert(player:shoot { 400, 0, 0 })
  h.refused("out of range", player:shoot { 401, 0, 0 })
  h.refused("out of range", armed(s, SNIPER):shoot { 101, 0, 0 })
  h.refused("out of range", armed(s, ROCKET):shoot(s.car(95)))
  h.refused("does not simulate", armed(s, DETONATOR):shoot(player))
end)

h.gta3("a rocket at a far point explodes at its deadline", function(s, op, player, game)
  local char = s.char(88)
  op.give_weapon_to_player(0, ROCKET, 1)
  assert(player:shoot { 500, 0, 0 })
  equal({ s.time_until(function() return char.dead end), #game:rockets() }, { 1440, 0 })
end)

h.gta3("projectiles that are destroyed do not explode", function(s, op, _, game)
  local target = s.char(20)
  assert(armed(s, ROCKET):shoot(target) and armed(s, GRENADE):shoot(target))
  assert(op.is_projectile_in_area(19, -1, -1, 21, 1, 1))
  assert(op.destroy_projectiles_in_area(-50, -50, -50, 50, 50, 50))
  game:wait(3000)
  equal(target.health, 100)
end)

h.gta3("a launcher with 3 rounds fires 3 rockets, and one downs the Dodo", function(_, op, player, game)
  op.give_weapon_to_player(0, ROCKET, 3)
  op.start_drug_run()
  player:place { 790, -170, 40 }
  game:step()
  h.refused("out of range", player:shoot(game:aircraft "drug_run"))
  shoot(player, { 790, -170, 500 }, 2)
  game:assert_within(120000, function() return game:aim("drug_run", player) end)
  assert(player:shoot(game:aircraft "drug_run"))
  h.refused("no ammunition", player:shoot(game:aircraft "drug_run"))
  game:assert_within(2000, function() return game:aircraft("drug_run").hit end)
  assert(op.is_explosion_in_area(2, -2000, -2000, 0, 2000, 2000, 500))
  game:assert_within(2000, op.has_drug_plane_been_shot_down)
end)

h.gta3("25000 rounds never run out, except the player's", function(s, op, player)
  for _, case in ipairs { { s.char(5), 25000, 25000 }, { s.char(9), 24999, 24998 }, { player, 25000, 24999 } } do
    op.give_weapon_to_char(case[1].handle, PISTOL, case[2])
    shoot(case[1], { 0, 5, 0 }, 1)
    equal(op.get_ammo_in_char_weapon(case[1].handle, PISTOL), case[3])
  end
end)

h.gta3("rounds are added as an unsigned number", function(_, op)
  op.give_weapon_to_player(0, PISTOL, 10)
  op.give_weapon_to_player(0, PISTOL, -4)
  equal(op.get_ammo_in_player_weapon(0, PISTOL), 6)
  op.give_weapon_to_player(0, PISTOL, -20)
  equal(op.get_ammo_in_player_weapon(0, PISTOL), 99999)
end)

h.gta3("each proof stops its own kind of harm", function(s, op, _, game)
  local weapons = { PISTOL, FLAME, GRENADE, [5] = BAT }
  for proof, weapon in pairs(weapons) do
    for _, matches in ipairs { true, false } do
      local y = 100 * proof + (matches and 50 or 0)
      local target, proofs = s.char(1, y), {}
      for i = 1, 5 do proofs[i] = (i == proof) == matches and 1 or 0 end
      op.set_char_proofs(target.handle, table.unpack(proofs))
      shoot(armed(s, weapon, 0, y), target, 1)
      game:wait(2100)
      equal({ weapon, target.health == 100 }, { weapon, matches })
    end
  end
end)

h.gta3("what only the player can hurt is still hurt by blasts", function(s, op, player)
  local target = s.char(20)
  op.set_char_only_damaged_by_player(target.handle, 1)
  shoot(armed(s, PISTOL), target, 1)
  op.give_weapon_to_player(0, PISTOL, 1)
  shoot(player, target, 1)
  equal(target.health, 75)
  op.add_explosion(20, 0, 0, 0)
  assert(target.dead)
end)

h.gta3("a pistol spares his own ped type, a shotgun does not, and neither reaches an occupant", function(s)
  local friend, car = s.char(10, 0, 4), s.car(20)
  shoot(armed(s, PISTOL, 0, 5, 4), friend, 1)
  equal(friend.health, 100)
  friend:enter(car)
  shoot(armed(s, PISTOL), friend, 1)
  equal({ friend.health, car.health }, { 100, 975 })
  friend:leave()
  shoot(armed(s, SHOTGUN, 10, 5, 4), friend, 1)
  assert(friend.dead)
end)

h.gta3("flames and Molotovs burn for 60 a second", function(s, _, player, game)
  local car, outside = s.car(4, 5), s.char(6.1, -15)
  shoot(armed(s, FLAME), car, 1)
  player:place { 5.9, -15, 0 }
  shoot(armed(s, MOLOTOV), { 0, -15, 0 }, 1)
  game:wait(2000)
  h.near(player.health, 100 - 0.33 * 60)
  assert(car.burning)
  game:wait(5000)
  assert(math.abs(car.health - 760) < 0.01 and not car.burning and outside.health == 100)
end)

h.gta3("a burning car takes harm again once its proof against fire is lifted", function(s, op, _, game)
  local car = s.car(4, 5)
  shoot(armed(s, FLAME), car, 1)
  game:wait(500)
  op.set_car_proofs(car, false, true, false, false, false)
  local health = car.health
  game:wait(1500)
  assert(car.burning and car.health == health)
  op.set_car_proofs(car, false, false, false, false, false)
  game:wait(1000)
  h.near(car.health, health - 60)
end)

h.gta3("a char burns on while nothing else happens", function(s, op, _, game)
  local victim = s.char(40, 0)
  op.start_char_fire(victim)
  game:wait(1000)
  h.near(victim.health, 40)
end)

h.both("a wreck takes no order", function(s, op, _, game)
  local car = s.car(40, 0)
  op.set_car_cruise_speed(car, 10)
  car:kill()
  op.car_goto_coordinates(car, 200, 0, 0)
  game:wait(2000)
  h.near(car.x, 40)
end)

h.vc("a slot holds one weapon, and rounds carry over only in slots 4 to 6", function(_, op, player, game)
  local function after(first, second)
    op.give_weapon_to_player(0, first, 30)
    op.give_weapon_to_player(0, second, 5)
    return { op.get_ammo_in_player_weapon(0, first), op.get_ammo_in_player_weapon(0, second) }
  end
  equal({ after(17, 18), after(19, 21), after(26, 27), after(32, 33) }, { { 0, 5 }, { 0, 35 }, { 0, 35 }, { 0, 5 } })
  op.add_ammo_to_char(player.handle, 17, 200000)
  op.add_ammo_to_char(player.handle, 28, 5)
  op.set_player_ammo(0, 26, 2)
  equal({ op.get_ammo_in_player_weapon(0, 18), op.get_ammo_in_player_weapon(0, 28) }, { 99999, 0 })
  equal(game:inventory()[4], { type = 27, total = 2, clip = 2, current = false })
end)

h.vc("the rate is the effective one, all pellets hit, and the Python ignores bullet proof", function(s, op, _, game)
  local who, target = armed(s, 17), s.char(10)
  shoot(who, { 1, 0, 0 }, 1)
  local first = game.time
  shoot(who, { 1, 0, 0 }, 1)
  equal(game.time - first, math.ceil(game:weapon(17).effective_firing_rate / 20) * 20)
  for weapon, pellets in pairs { [19] = 3, [20] = 3, [21] = 5 } do
    op.set_char_health(target.handle, 1000)
    shoot(armed(s, weapon), target, 1)
    equal(target.health, 1000 - pellets * game:weapon(weapon).damage)
  end
  op.set_char_health(target.handle, 100)
  op.set_char_proofs(target.handle, 1, 0, 0, 0, 0)
  shoot(who, target, 1)
  shoot(armed(s, 18), target, 1)
  equal(target.health, 100 - game:weapon(18).damage)
end)

h.vc("only gangs and police spare their own, and a bullet reaches an occupant", function(s)
  local gangster, civilian = s.char(10, 0, 7), s.char(15, 0, 4)
  civilian:enter(s.car(20))
  shoot(armed(s, 17, 0, 5, 7), gangster, 1)
  shoot(armed(s, 17, 0, 5, 4), civilian, 1)
  equal({ gangster.health, civilian.health < 100, civilian.car.health }, { 100, true, 1000 })
end)
