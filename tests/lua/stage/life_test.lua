-- Health, death, burning, safe mode, the player's restart, and fades.
local dodo = require "dodo"
local h = require "tests.lua.stage.helpers"
local equal = dodo.assert_equal

h.both("health 0 kills at once, and health 1 in the update", function(s, op, _, game)
  local zero, one, two = s.char(5), s.char(10), s.char(15)
  for i, it in ipairs { zero, one, two } do op.set_char_health(it.handle, i - 1) end
  equal({ zero.dead, one.dead, two.dead }, { true, false, false })
  game:step()
  equal({ zero.exists, one.dead, two.dead }, { true, true, false })
end)

h.both("a char who dies in a vehicle is removed, but one with 1 health lives there", function(s, op, _, game)
  local car, driver, passenger = s.car(20), s.char(5), s.char(10)
  driver:enter(car)
  passenger:enter(car)
  op.set_char_health(driver.handle, 0)
  op.set_char_health(passenger.handle, 1)
  assert(driver.exists)
  game:step()
  h.refused("died in a vehicle", game:entity("char", driver.handle))
  assert(not passenger.dead)
end)

h.both("damage takes armour first", function(s, op)
  local char = s.char(5)
  op.add_armour_to_char(char.handle, 30)
  char:damage(20)
  equal({ char.armour, char.health }, { 10, 100 })
  char:damage(109)
  equal({ char.armour, char.health, char.dead }, { 0, 1, false })
  char:damage(0.5)
  equal({ char.health, char.dead }, { 0, true })
end)

h.both("a car burns below 250, and explodes after more than 5 s", function(s, op, _, game)
  local car = s.car(50)
  car:damage(750)
  game:wait(6000)
  equal({ car.burning, car.dead }, { false, false })
  car:damage(1)
  game:wait(4000)
  assert(car.burning)
  op.set_car_health(car.handle, 250)
  game:step()
  op.set_car_health(car.handle, 0)
  game:wait(1000)
  car:damage(1)
  equal(s.time_until(function() return op.is_car_dead(car.handle) end), 4020)
  equal({ car.health, car.burning }, { 0, false })
end)

h.both("GTA III's boats burn only below 150", function(s)
  local boat = s.car(50, 0, s.BOAT)
  boat:damage(850)
  equal(boat.burning, s.vc)
  boat:damage(1)
  assert(boat.burning)
end)

h.gta3("an exploding car kills its occupants whatever their proofs, and makes a blast", function(s, op, player, game)
  local car, char, bystander = s.car(50), s.char(5), s.char(50, 8.1)
  op.set_char_proofs(char.handle, 1, 1, 1, 1, 1)
  player:enter(car)
  char:enter(car)
  op.explode_car(car.handle)
  equal({ car.dead, char.dead, player.dead }, { true, true, true })
  h.near(bystander.health, 50)
  assert(op.is_explosion_in_area(3, 49, -1, -1, 51, 1, 1) and not op.is_explosion_in_area(2, 49, -1, -1, 51, 1, 1))
  game:wait(1000)
  equal({ char.exists, player.car }, { false, car })
end)

h.both("safe mode protects the player and the vehicles that exist", function(s, op, player, game)
  local old, char = s.car(50), s.char(20)
  old:damage(900)
  game:fire_rocket { from = { 0, 0, 500 }, direction = { 0, 0, 1 } }
  op.set_player_control(0, 0)
  local new = s.car(100)
  op.explode_car(old.handle)
  op.explode_car(new.handle)
  op.add_explosion(0, 0, 0, 0)
  h.refused("safe mode", player:kill())
  assert(char:kill())
  equal(#game:rockets(), 0)
  game:wait(6000)
  equal({ old.health, old.dead, new.dead, player.health }, { 300, false, true, 100 })
  op.set_player_control(0, 1)
  assert(old:kill() and player:kill())
end)

h.both("a script's fire burns a char to death, and spares a car", function(s, op, _, game)
  local char, car = s.char(5), s.car(20)
  local fire = op.start_char_fire(char.handle)
  equal({ fire, op.start_car_fire(car.handle), char.burning }, { 0, 1, true })
  game:wait(1000)
  h.near(char.health, 40)
  game:wait(1000)
  equal({ char.dead, op.is_script_fire_extinguished(fire), car.health }, { true, true, 1000 })
  equal(op.start_script_fire(0, 50, 0), 2)
end)

h.gta3("a char in a script's fire starts to burn as soon as he loses his proof", function(s, op, _, game)
  local char = s.char(5)
  op.set_char_proofs(char.handle, 0, 1, 0, 0, 0)
  op.start_char_fire(char.handle)
  game:wait(1000)
  op.set_char_proofs(char.handle, 0, 0, 0, 0, 0)
  game:wait(500)
  h.near(char.health, 70)
end)

h.both("the player is wasted for 4096 ms, and restarts at the nearest hospital", function(s, op, player, game)
  op.add_hospital_restart(500, 0, 10, 0)
  op.add_hospital_restart(-30, 0, 10, 90)
  op.add_police_restart(1, 0, 10, 0)
  op.add_score(0, 1500)
  op.alter_wanted_level(0, 3)
  op.add_armour_to_char(player.handle, 50)
  op.give_weapon_to_player(0, s.vc and 17 or 2, 10)
  local litter = s.object(-10)
  op.mark_object_as_no_longer_needed(litter.handle)
  player:take_car()
  player:kill()
  equal({ player.dead, op.is_player_dead(0) }, { true, false })
  game:step()
  equal({ op.is_player_dead(0), op.is_player_playing(0) }, { true, false })
  equal(s.time_until(op.get_fading_status), 2060)
  equal(s.time_until(function() return op.is_player_playing(0) end), 2040)
  h.at(player, -30, 0)
  equal({ player.dead, player.health, player.armour, player.wanted, player.heading, player.money, #game:inventory() },
    { false, 100, 0, 0, 90, s.vc and 1400 or 500, 1 })
  equal({ player.car == nil, litter.exists, op.get_time_of_day() }, { true, false, 0, 4 })
  equal(s.time_until(function() return not op.get_fading_status() end), 4000)
end)

h.both("an arrest costs more at each wanted level, and ends at a police station", function(s, op, player)
  op.add_police_restart(70, 0, 10, 0)
  op.add_hospital_restart(1, 0, 10, 0)
  for level, bail in pairs { [0] = 100, 100, 200, 400, 600, 900, 1500 } do
    op.add_score(0, 2000 - player.money)
    op.alter_wanted_level(0, level)
    assert(player:arrest())
    h.refused("not playing", player:arrest())
    equal({ op.is_player_dead(0), op.is_player_playing(0) }, { false, false })
    s.time_until(function() return op.is_player_playing(0) end)
    equal({ 2000 - player.money, player.x }, { bail, 70 })
  end
end)

h.gta3("death leaves no debt", function(_, op, player, game)
  op.add_score(0, 999)
  player:kill()
  game:wait(5000)
  equal(player.money, 0)
end)

h.gta3("nobody is wasted while a cutscene is loaded", function(_, op, _, game)
  op.load_cutscene "intro"
  op.set_player_health(0, 0)
  game:wait(5000)
  assert(op.is_player_playing(0))
  op.clear_cutscene()
  game:step()
  assert(op.is_player_dead(0))
end)

h.gta3("being wasted sets off the death check, even in a long wait", function(_, _, player, game)
  game:load({ source = [[
    DECLARE_MISSION_FLAG $on_mission
    LOAD_AND_LAUNCH_MISSION_INTERNAL 0
    TERMINATE_THIS_SCRIPT
    .mission
    GOSUB @body
    HAS_DEATHARREST_BEEN_EXECUTED
    MISSION_HAS_FINISHED
    TERMINATE_THIS_SCRIPT
    :body
    SET_VAR_INT $on_mission 1
    WAIT 1000000
    RETURN
  ]] })
  game:wait(1000)
  local frame = game.frame
  player:kill()
  game:join()
  equal({ game.frame - frame, game:outcome() }, { 2, "failed" })
end)

h.both("a fade runs to the end of the frame in which its time has passed", function(s, op, _, game)
  local function length(ms, direction)
    op.do_fade(ms, direction)
    return s.time_until(function() return not op.get_fading_status() end)
  end
  equal({ length(1000, 0), length(1000, 0), length(0, 1) }, { 1020, s.vc and 20 or 1020, 20 })
  op.do_fade(1000, 0)
  game:wait(400)
  equal(length(1000, 1), s.vc and 420 or 1020)
end)
