-- Attacks under orders, threats and guards, and char:attack. The pistol has range 30 and damage 25.
local dodo = require "dodo"
local h = require "tests.lua.stage.helpers"
local equal = dodo.assert_equal

local HIT = { enemy_fire = "hit" }
local UZI, LAUNCHER, GRENADE = 3, 8, 11

-- The gaps of over 260 ms between shots, which only a pause or a reload makes.
local function pauses(times)
  local found = {}
  for index = 2, #times do
    if times[index] - times[index - 1] > 260 then found[#found + 1] = times[index] end
  end
  return found
end

local function sturdy(s, x, y)
  local it = s.char(x, y)
  s.op.set_char_proofs(it.handle, 1, 1, 1, 1, 1)
  return it
end

h.vc("an order to destroy an object replaces one to destroy a car with the same handle", function(s, op, _, game)
  local car, man = s.car(-100, 50), s.gunman(0, 50)
  local crate = op.create_object(1300, 100, 50, 0)
  equal(crate, car.handle)
  op.set_char_obj_destroy_car(man.handle, car.handle)
  op.set_char_obj_destroy_object(man.handle, crate)
  game:wait(2000)
  assert(man.x > 5)
end)

h.gta3("an attacker runs to a third of his range, or to 1.3 unarmed, unless he stays put", function(s, op, _, game)
  local target, gunman, boxer, sentry = sturdy(s, 0, 50), s.gunman(40, 50), s.char(-20, 50), s.gunman(0, 75)
  op.set_char_stay_in_same_place(sentry.handle, 1)
  for _, it in ipairs { gunman, boxer, sentry } do op.set_char_obj_kill_char_on_foot(it.handle, target.handle) end
  game:wait(1000)
  h.at(gunman, 35.5, 50)
  equal({ op.get_ammo_in_char_weapon(gunman.handle, 2), op.get_ammo_in_char_weapon(sentry.handle, 2) }, { 9999, 9994 })
  game:wait(9000)
  h.at(gunman, 10, 50)
  h.at(boxer, -1.3, 50)
  h.at(sentry, 0, 75)
  h.near(math.abs(sentry.heading), 180)
end)

-- The distance, what he is told to attack, and the pause. A burst lasts 1260 ms in frames of 20.
for _, case in ipairs { { 10, "char", 300 }, { 11, "char", 2260 }, { 10, "driver", 3500 }, { 20, "car", 300 } } do
  local distance, what, pause = table.unpack(case)
  h.gta3(("%s away from a %s, he pauses for %d ms"):format(distance, what, pause), function(s, op, _, game)
    local gunman, target, car = s.gunman(distance, 50), sturdy(s, 0, 50), s.car(0, 50)
    op.set_char_stay_in_same_place(gunman.handle, 1)
    if what == "driver" then target:enter(car) end
    local times = s.shots()
    if what == "car" then op.set_char_obj_destroy_car(gunman.handle, car.handle) end
    if what ~= "car" then op.set_char_obj_kill_char_on_foot(gunman.handle, target.handle) end
    game:wait(5000)
    equal({ times[1], times[2], times[6], times[7] }, { 0, 240, 1200, 1260 + pause })
  end)
end

h.gta3("he closes to a quarter of his range from a car, pauses longer beyond 10, and passes", function(s, op, _, game)
  local near, far, car = s.gunman(20, 50), s.gunman(-18.75, 90, 5), s.car(0, 90)
  local times = s.shots()
  op.set_char_obj_destroy_car(far.handle, car.handle)
  game:wait(5000)
  equal(pauses(times)[1], 4760)
  car = s.car(0, 50)
  op.set_char_accuracy(near.handle, 100)
  op.set_char_obj_destroy_car(near.handle, car.handle)
  s.time_until(function() return op.is_char_objective_passed(near.handle) end)
  h.at(near, 7.5, 50)
  equal(car.health, 0)
end)

h.gta3("accuracy adds up to hits", function(s, op, _, game)
  -- At 60 and a third of the range, a shot adds 0.13125 at a char and 0.5625 at a vehicle.
  local function shots_to_hit(accuracy, seated)
    local gunman, target, car = s.gunman(10, 50), s.char(0, 50), s.car(0, 50)
    if accuracy then op.set_char_accuracy(gunman.handle, accuracy) end
    if seated then target:enter(car) end
    op.set_char_obj_kill_char_on_foot(gunman.handle, target.handle)
    s.time_until(function() return target.health + car.health < 1100 end)
    local count = 9999 - op.get_ammo_in_char_weapon(gunman.handle, 2)
    equal(target.health, seated and 100 or 75)
    op.delete_char(gunman.handle)
    op.delete_char(target.handle)
    op.delete_car(car.handle)
    game:step()
    return count
  end
  equal({ shots_to_hit(), shots_to_hit(80), shots_to_hit(100), shots_to_hit(60, true) }, { 8, 4, 1, 2 })
end)

h.gta3("he does not fire at a vehicle from 3 or nearer", function(s, op, _, game)
  local _, target = s.driven(0, 50)
  local gunman, times = s.gunman(3, 50), s.shots()
  op.set_char_obj_kill_char_on_foot(gunman.handle, target.handle)
  game:wait(2000)
  equal(#times, 0)
end)

h.gta3("with no rounds left he uses his fists", function(s, op)
  local gunman, target = s.gunman(10, 50), s.char(0, 50)
  op.set_char_ammo(gunman.handle, 2, 1)
  op.set_char_obj_kill_char_on_foot(gunman.handle, target.handle)
  s.time_until(function() return target.dead end)
  assert(op.has_char_been_damaged_by_weapon(target.handle, 0))
end)

for mode, is_hurt in pairs { miss = false, hit = true } do
  h.gta3("with enemy_fire " .. mode .. ", bullets and blasts", function(s, op, player, game)
    local gunman, bomber, times = s.gunman(10), s.gunman(0, 20, GRENADE), s.shots()
    op.set_char_accuracy(gunman.handle, 100)
    op.set_char_obj_kill_player_on_foot(gunman.handle, 0)
    game:wait(500)
    equal({ #times, player.health < 100 }, { 3, is_hurt })
    local car = player:take_car()
    game:wait(500)
    equal(car.health < 1000, is_hurt)
    op.delete_char(gunman.handle)
    op.set_car_health(car.handle, 1000)
    op.set_char_obj_kill_player_on_foot(bomber.handle, 0)
    game:wait(2100)
    equal(car.health < 1000, is_hurt)
  end, { enemy_fire = mode })
end

h.gta3("a shot from Lua lands whatever enemy_fire is", function(s, _, player)
  assert(s.gunman(10):shoot(player))
  h.near(player.health, 91.75)
end)

h.both("nobody attacks the player in safe mode, or while everyone ignores him", function(s, op, player, game)
  local gunman, times = s.gunman(20), s.shots()
  op.set_char_obj_kill_player_on_foot(gunman.handle, 0)
  op.set_player_control(0, 0)
  game:wait(1000)
  op.set_everyone_ignore_player(0, 1)
  op.set_player_control(0, 1)
  game:wait(1000)
  equal({ #times, gunman.x }, { 0, 20 })
  op.set_everyone_ignore_player(0, 0)
  s.time_until(function() return player.dead end, 300000)
end, HIT)

h.gta3("by any means, he takes a car, drives at 30, gets out and fights", function(s, op, _, game)
  local gunman, car, target = s.gunman(300, 50), s.car(291, 50), sturdy(s, 0, 50)
  op.set_char_obj_kill_char_any_means(gunman.handle, target.handle)
  equal(s.time_until(function() return gunman.car end), 2000)
  game:wait(1000)
  h.near({ op.get_car_speed(car.handle), car.x }, { 30, 261 })
  s.time_until(function() return not gunman.car end)
  h.at(car, 4, 50)
  s.time_until(function() return op.is_char_shooting(gunman.handle) end, 100)
  -- His own car is preferred to a nearer one, and one over 25 away is not taken.
  gunman:place { 50, 50, 0 }
  target:place { 200, 50, 0 }
  local near = s.car(55, 50)
  s.time_until(function() return gunman.car end)
  equal(gunman.car, car)
  local walker = s.gunman(81, 50)
  op.set_char_obj_kill_char_any_means(walker.handle, target.handle)
  game:wait(1000)
  assert(walker.x > 85 and near.x == 55)
end)

-- ---- Threats. A char faces north at first. ----

h.gta3("a char notices a threat that is ahead and within 30", function(s, op, _, game)
  local function reacts(y, factor)
    local it, times = s.gunman(0, y, 5), s.shots()
    op.set_threat_reaction_range_multiplier(factor or 1)
    op.set_char_threat_search(it.handle, 1)
    op.set_char_threat_search(it.handle, 64)
    game:wait(100)
    op.delete_char(it.handle)
    return #times > 0
  end
  equal({ reacts(-30), reacts(-31), reacts(5), reacts(-39, 2), reacts(-40, 2) }, { true, false, false, true, false })
  local it = s.char(0, -39)
  assert(op.has_char_spotted_player(it.handle, 0))
  op.set_char_heading(it.handle, 180)
  assert(not op.has_char_spotted_player(it.handle, 0))
end)

h.gta3("the unarmed flee for 10 s, and a cleared mask notices nothing", function(s, op, _, game)
  local coward, calm = s.char(0, -5), s.char(1, -5)
  op.set_char_threat_search(coward.handle, 1)
  op.set_char_threat_search(calm.handle, 1)
  op.clear_char_threat_search(calm.handle)
  game:wait(20000)
  h.near({ coward.y, calm.y }, { -50, -5 }, 0.1)
end)

h.gta3("gunfire is a threat from any side", function(s, op, player, game)
  local it = s.char(0, 10)
  op.set_char_threat_search(it.handle, 1 << 20)
  player:arm(UZI)
  game:wait(100)
  equal(it.y, 10)
  player:shoot { 5, 0, 0 }
  game:wait(100)
  assert(it.y > 10)
end)

h.gta3("one with an order reacts only if he heeds threats, and then goes on", function(s, op, _, game)
  local gunman, enemy = s.gunman(50, 0), s.char(55, 20, 8)
  op.set_char_accuracy(gunman.handle, 100)
  op.set_char_threat_search(gunman.handle, 1 << 8)
  op.set_char_obj_goto_coord_on_foot(gunman.handle, 50, 60)
  game:wait(2000)
  equal(enemy.health, 100)
  op.set_char_heed_threats(gunman.handle, 1)
  s.time_until(function() return op.is_char_objective_passed(gunman.handle) end)
  assert(enemy.dead and gunman.y > 59)
end)

h.gta3("a guard attacks a threat, and returns when he is over 10 away", function(s, op, _, game)
  local guard = s.gunman(0, -29)
  op.set_char_threat_search(guard.handle, 1)
  op.set_char_obj_guard_spot(guard.handle, 0, -29, 0)
  local furthest = -29
  for _ = 1, 300 do
    game:step()
    furthest = math.max(furthest, guard.y)
  end
  h.near({ furthest, guard.y }, { -19, -29 }, 0.1)
  assert(op.get_ammo_in_char_weapon(guard.handle, 2) < 9999)
end)

h.gta3("a ped type's threats can be read back", function(_, op)
  op.set_threat_for_ped_type(7, 5)
  op.clear_threat_for_ped_type(7, 4)
  equal({ op.is_threat_for_ped_type(7, 1), op.is_threat_for_ped_type(7, 4), op.is_threat_for_ped_type(8, 1) },
    { true, false, false })
end)

-- ---- From Lua ----

h.gta3("arm gives a weapon in hand, by number or name, with a shop's rounds unless told", function(s, op, player)
  assert(player:arm "uzi")
  assert(player:arm(LAUNCHER, 2))
  equal({ op.get_current_player_weapon(0), op.get_ammo_in_player_weapon(0, UZI), op.get_ammo_in_player_weapon(0, 8) },
    { LAUNCHER, 125, 2 })
  h.raises("0 to 12, not 13", player.arm, player, 13)
  h.raises("UZI", player.arm, player, "uzy")
  h.raises("only the player", player.arm, s.char(5), UZI)
end)

h.gta3("attack closes in and shoots until the target is dead", function(s, op, player, game)
  local target = s.char(100)
  player:arm(UZI, 100)
  assert(player:attack(target))
  assert(target.dead and player:attack(target))
  h.near({ player.x, op.get_ammo_in_player_weapon(0, UZI) }, { 70, 95 }, 0.2)
  local car, driver = s.driven(90, 20)
  game:start(function() assert(player:attack(driver)) end)
  game:join()
  assert(car.dead and driver.dead)
  player:arm(LAUNCHER, 2)
  assert(player:attack(s.car(70, 50)))
  equal(op.get_ammo_in_player_weapon(0, LAUNCHER), 1)
end)

h.gta3("an attack that cannot succeed says why", function(s, op, player)
  player:arm(UZI, 2)
  h.refused("no ammunition", player:attack(s.char(10)))
  player:arm(UZI, 9999)
  h.refused("takes no harm", player:attack(sturdy(s, 10)))
  local car = s.car(40)
  op.set_car_cruise_speed(car.handle, 40)
  op.car_goto_coordinates(car.handle, 9000, 0, 0)
  h.refused("cannot be reached", player:attack(car))
  op.set_car_can_be_damaged(car.handle, 0)
  h.refused("cannot be hurt", player:attack(car))
  h.raises("another char or a car", player.attack, player, player)
  h.raises("a char or a car", player.attack, player, { 1, 2, 3 })
end)

-- ---- Attachments ----

h.vc("an attached char rides along at his offset, and cannot walk", function(s, op, player, game)
  local car, man = s.car(0, 50), s.char(5)
  op.set_car_heading(car.handle, 90)
  op.attach_char_to_car(man.handle, car.handle, 1, 2, 3, 1, 45, 17)
  op.set_char_obj_run_to_coord(man.handle, 99, 99)
  op.car_goto_coordinates(car.handle, -20, 50, 0)
  game:wait(5000)
  h.at(man, -22, 51, 3)
  equal({ man.heading, op.is_char_on_foot(man.handle), op.is_char_obj_no_obj(man.handle) }, { 180, true, true })
  op.set_char_heading(man.handle, 300)
  equal(man.heading, 225)
  op.attach_char_to_car(player.handle, car.handle, 0, 0, 1, 0, 360, 17)
  h.refused("is attached", player:go_to { 9, 9, 0 })
  h.refused("is attached", player:enter(car))
  h.refused("is attached", player:take_car())
  op.delete_car(car.handle)
  assert(player:go_to { 9, 9, 0 })
end)

h.vc("an attached char fires only within his arc, and a seated one is not attached", function(s, op, _, game)
  local post, man, target, times = s.object(0, 50), s.char(5), sturdy(s, 0, 35), s.shots()
  op.attach_char_to_object(man.handle, post.handle, 0, 0, 0, 0, 90, 17)
  op.set_char_obj_kill_char_on_foot(man.handle, target.handle)
  game:wait(1000)
  equal(#times, 0)
  target:place { 0, 65, 0 }
  game:wait(1000)
  assert(#times > 0)
  h.at(man, 0, 50)
  local _, driver = s.driven(30)
  op.attach_char_to_object(driver.handle, post.handle, 0, 0, 0, 0, 90, 17)
  equal({ driver.x, op.get_current_char_weapon(driver.handle) }, { 30, 0 })
end)

h.vc("detaching empties the lent weapon, and gives back his own", function(s, op, player, game)
  local car = s.car(0, 50)
  for _, lent in ipairs { 27, 23, 22 } do
    op.remove_all_player_weapons(0)
    player:arm(23, 77)
    op.attach_char_to_car(player.handle, car.handle, 0, 0, 1, 0, 360, lent)
    equal({ op.get_current_player_weapon(0), op.get_ammo_in_player_weapon(0, lent) }, { lent, 30000 })
    op.detach_char_from_car(player.handle)
    game:step()
    equal({ op.get_current_player_weapon(0), op.get_ammo_in_player_weapon(0, 23) }, { 23, 77 })
    equal({ op.get_ammo_in_player_weapon(0, 27), player.y }, { 0, 50 })
  end
end)
