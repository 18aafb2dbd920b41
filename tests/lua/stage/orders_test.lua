-- Orders to drive, flee, walk a route and get in or out, and how they wait for each other.
local dodo = require "dodo"
local h = require "tests.lua.stage.helpers"
local equal = dodo.assert_equal

h.both("a car wanders along its heading, and turns left every 100", function(s, op, _, game)
  local car = s.car(50, 0)
  op.create_char_inside_car(car.handle, 4, 7)
  op.set_car_cruise_speed(car.handle, 12)
  game:wait(15000)
  h.near({ car.x, car.y, car.heading }, { 0, 100, 90 }, 0.3)
  local boat = s.car(9, 9, s.BOAT)
  op.create_char_inside_car(boat.handle, 4, 7)
  game:wait(100)
  h.at(boat, 9, 9)
end)

h.both("a released driver wanders off, and a released passenger gets out", function(s, op, _, game)
  local car, driver = s.driven(10)
  local rider = s.char(10)
  rider:enter(car)
  op.mark_char_as_no_longer_needed(driver.handle)
  op.mark_char_as_no_longer_needed(rider.handle)
  game:wait(1000)
  h.near(car.y, 7.5)
  equal(rider.car, nil)
end)

h.both("each car mission stops, wanders, chases the player or resumes", function(s, op, _, game)
  local moves = { [0] = { 50, 0 }, { 50, 7.5 }, [7] = { 50, 0 }, [10] = { 50, 0 }, [11] = { 50, 0 } }
  for task = 0, 13 do
    local car = s.car(50)
    op.car_goto_coordinates(car.handle, 90, 0, 0)
    op.car_set_idle(car.handle)
    op.set_car_mission(car.handle, task)
    game:wait(1000)
    h.near({ car.x, car.y }, moves[task] or { task <= 6 and 42.5 or 57.5, 0 })
  end
end)

h.both("a chaser halts 4 short, and follows until its target has gone", function(s, op, _, game)
  local car, prey = s.car(50, 50), s.car(20, 50)
  op.set_car_ram_car(car.handle, prey.handle)
  game:wait(9000)
  h.at(car, 24, 50)
  prey:place { 0, 50, 0 }
  game:wait(9000)
  h.at(car, 4, 50)
  equal(prey.health, 1000)
  prey:place { 99, 50, 0 }
  op.delete_car(prey.handle)
  game:wait(1000)
  h.at(car, 4, 50)
end)

for _, name in ipairs { "set_player_control", "set_everyone_ignore_player" } do
  h.both("after " .. name .. ", one that chases the player wanders for good", function(s, op, _, game)
    local car, on = s.car(50), name == "set_player_control" and 0 or 1
    op.set_car_mission(car.handle, 2)
    op[name](0, on)
    game:step()
    op[name](0, 1 - on)
    game:wait(1000)
    h.at(car, 50, 7.5)
  end)
end

h.vc("a temporary action overrides the order for its time", function(s, op, _, game)
  for action, y in pairs { [0] = 0, 0, -5, 0, 0, 0, 0, 0, 7.5 } do
    local car = s.car(50)
    op.car_goto_coordinates(car.handle, 90, y, 0)
    op.set_car_temp_action(car.handle, action, 1000)
    game:wait(1000)
    h.at(car, action == 0 and 57.5 or 50, y)
    game:wait(1000)
    h.at(car, action == 0 and 65 or 57.5, y)
  end
end)

h.vc("a push gives 5/6 of its speed, which falls to 0 over 3 s", function(s, op, _, game)
  local car = s.car(50)
  op.set_car_forward_speed(car.handle, 24)
  equal(op.get_car_speed(car.handle), 20)
  game:wait(1520)
  h.near(op.get_car_speed(car.handle), 10)
  game:wait(9000)
  h.near({ car.y, op.get_car_speed(car.handle) }, { 30.2, 0 })
end)

h.vc("what is frozen stays until it is freed", function(s, op, player, game)
  local man = s.char(10)
  op.freeze_char_position(man.handle, 1)
  op.set_char_obj_run_to_coord(man.handle, 90, 0)
  game:wait(1000)
  op.freeze_char_position(man.handle, 0)
  game:wait(1000)
  h.at(man, 14.5, 0)
  op.freeze_car_position(player:take_car().handle, 1)
  h.refused("is frozen", player:go_to { 9, 9, 0 })
end)

h.both("BOAT_STOP, and warping the driver out, set the cruise speed to 0", function(s, op, _, game)
  local boat, car, driver = s.car(0, 50, s.BOAT), s.driven(0, 90)
  op.boat_stop(boat.handle)
  op.warp_char_from_car_to_coord(driver.handle, 5, 5, 0)
  op.boat_goto_coords(boat.handle, 90, 50, 0)
  op.car_goto_coordinates(car.handle, 90, 90, 0)
  game:wait(1200)
  h.near({ boat.x, car.x }, s.vc and { 1, 1 } or { 6, 6 })
end)

-- ---- On foot ----

h.both("he flees for good, or for 6 s and until he is 30 away", function(s, op, _, game)
  local always, near, far, anyhow, stays = s.char(1), s.char(-1), s.char(0, 20), s.char(50, 0), s.char(0, -1)
  op.set_char_obj_flee_player_on_foot_always(always.handle, 0)
  op.set_char_obj_flee_player_on_foot_till_safe(near.handle, 0)
  op.set_char_obj_flee_on_foot_till_safe(anyhow.handle)
  op.set_char_stay_in_same_place(stays.handle, 1)
  op.set_char_obj_flee_player_on_foot_always(stays.handle, 0)
  for _ = 1, 5 do -- an order that is repeated does not start afresh
    op.set_char_obj_flee_player_on_foot_till_safe(far.handle, 0)
    game:wait(1000)
  end
  game:wait(15000)
  h.near({ always.x, near.x, far.y, anyhow.y, stays.y }, { 91, -30, 47, 30, -1 }, 0.1)
end)

h.both("he gets out and flees a car for 6 s", function(s, op, _, game)
  local car, driver = s.driven(50)
  op.set_char_obj_flee_car(driver.handle, car.handle)
  game:wait(9000)
  h.near(driver.x, 21, 0.1)
end)

for mode, expected in pairs { "abc", "abcbab", "abcabc" } do
  h.both("a route in mode " .. mode .. " goes " .. expected, function(s, op, _, game)
    local man, points, seen = s.char(50), { a = { 60, 0 }, b = { 60, 10 }, c = { 70, 10 } }, ""
    op.add_route_point(1, 0, 0, 0)
    for name in ("abc"):gmatch "." do op.add_route_point(4, points[name][1], points[name][2], 0) end
    op.remove_route(1)
    op.set_char_obj_follow_route(man.handle, 4, mode)
    for _ = 1, 2400 do
      game:step()
      for name, at in pairs(points) do
        local distance = math.sqrt((man.x - at[1]) ^ 2 + (man.y - at[2]) ^ 2)
        assert(distance > 0.9)
        if distance <= 1 and seen:sub(-1) ~= name then seen = seen .. name end
      end
    end
    equal(seen:sub(1, 6), expected)
    op.remove_route(4)
    local x, y = man.x, man.y
    game:wait(1000)
    h.at(man, x, y)
  end)
end

h.gta3("the routes have room for 200 points", function(_, op)
  for _ = 1, 200 do op.add_route_point(0, 0, 0, 0) end
  h.raises("room for 200", op.add_route_point, 1, 0, 0, 0)
end)

h.vc("going to a char never ends", function(s, op, player, game)
  local man = s.char(10)
  op.set_char_obj_goto_player_on_foot(man.handle, 0)
  game:wait(3000)
  assert(op.is_char_objective_passed(man.handle) and not op.is_char_obj_no_obj(man.handle))
  player:place { -20, 0, 0 }
  op.set_char_running(man.handle, 0)
  game:wait(2000)
  h.at(man, -1, 0)
end)

-- ---- Getting in and out ----

h.both("he waits for a driven car that is over 30 away", function(s, op, _, game)
  local car, man, other = s.driven(31, 50), s.char(0, 50), s.char(0, 90)
  op.set_char_obj_enter_car_as_passenger(man.handle, car.handle)
  op.set_char_obj_enter_car_as_passenger(other.handle, s.car(90, 90).handle)
  game:wait(1000)
  h.near({ man.x, other.x }, { 0, 4.5 })
  op.set_enter_car_range_multiplier(1.1)
  s.time_until(function() return man.car end)
end)

h.both("he steals the nearest stopped, unlocked car within 15 that no script owns", function(s, op, _, game)
  local man, cars = s.char(0, 20), {}
  for index, x in ipairs { 3, 6, 9, 12, 14, -16 } do
    cars[index] = s.car(x, 20)
    if index > 1 then op.mark_car_as_no_longer_needed(cars[index].handle) end
  end
  op.lock_car_doors(cars[2].handle, 2)
  op.car_goto_coordinates(cars[3].handle, 9, 60, 0)
  game:step()
  op.set_char_obj_steal_any_car(man.handle)
  s.time_until(function() return op.is_char_objective_passed(man.handle) end)
  equal(man.car, cars[4])
  local other = s.char(-32, 20)
  op.set_char_obj_steal_any_car(other.handle)
  game:wait(1000)
  h.at(other, -32, 20)
end)

h.both("the last later order waits until he is in, but NO_OBJ does not", function(s, op, _, game)
  local car, man, other = s.car(9, 20), s.char(0, 20), s.char(18, 20)
  op.set_char_obj_enter_car_as_driver(man.handle, car.handle)
  op.set_char_obj_run_to_coord(man.handle, -50, 20)
  op.set_char_obj_run_to_coord(man.handle, 7, 30)
  op.set_char_obj_enter_car_as_passenger(other.handle, car.handle)
  op.set_char_obj_no_obj(other.handle)
  equal(s.time_until(function() return man.car end), 2000)
  assert(not op.is_char_objective_passed(man.handle))
  game:wait(9000)
  h.at(man, 7, 30)
  h.at(other, 18, 20)
end)

h.vc("SITTING is false once he is told to leave, and he has no order once he is out", function(s, op, _, game)
  local car, man = s.driven(10)
  op.set_char_obj_leave_car(man.handle, car.handle)
  equal({ op.is_char_in_car(man.handle, car.handle), op.is_char_sitting_in_car(man.handle, car.handle),
    op.is_char_sitting_in_any_car(man.handle), op.is_char_obj_no_obj(man.handle) }, { true, false, false, false })
  game:step()
  assert(op.is_char_obj_no_obj(man.handle))
end)

h.both("locks 2, 4, 5 and Vice City's 7 stop everybody, and 3 the player", function(s, op, player, game)
  for lock = 1, 7 do
    local car, man = s.car(5, 20), s.char(4, 20)
    local stops = lock == 2 or lock == 4 or lock == 5 or lock == 7 and s.vc
    op.lock_car_doors(car.handle, lock)
    op.set_char_obj_enter_car_as_passenger(man.handle, car.handle)
    game:wait(500)
    equal({ lock, not man.car, not player:enter(car) }, { lock, stops, stops or lock == 3 })
  end
end)

h.both("a driver who cannot be dragged out keeps the wheel", function(s, op, player, game)
  local car, driver = s.driven(5, 20)
  op.set_char_cant_be_dragged_out(driver.handle, 1)
  op.set_char_obj_enter_car_as_driver(s.char(4, 20, 7).handle, car.handle)
  game:wait(500)
  h.refused("cannot be pulled out", player:enter(car))
  equal(op.get_driver_of_car(car.handle), driver.handle)
end)

h.both("LEAVE_GROUP cancels a follower's order, which stands while his leader has one", function(s, op, _, game)
  local leader, man = s.char(0, 20), s.char(1, 20)
  op.set_char_as_leader(man.handle, leader.handle)
  op.set_char_obj_goto_coord_on_foot(leader.handle, 0, 90)
  op.set_char_obj_run_to_coord(man.handle, 90, 20)
  game:wait(1000)
  op.leave_group(man.handle)
  game:wait(1000)
  h.at(man, 5.5, 20)
end)

-- ---- Harm ----

h.both("the indestructible flag puts a vehicle out, and so does CLEAR_AREA", function(s, op, _, game)
  local first, second, third = s.car(20), s.car(40), s.car(60)
  for _, car in ipairs { first, second, third } do op.set_car_health(car.handle, 100) end
  op.add_explosion(40, 0, 50, 0)
  op.set_car_can_be_damaged(first.handle, 0)
  op.clear_area(40, 0, 0, 5, 0)
  assert(s.vc or not op.is_explosion_in_area(-1, 0, -9, 0, 99, 9, 99))
  game:wait(6000)
  equal({ first.health, second.health, third.dead }, { 300, 300, true })
end)

h.vc("bullets miss an occupant who cannot be shot in his vehicle", function(s, op, player)
  local car, man = s.driven(10)
  op.set_char_can_be_shot_in_vehicle(man.handle, 0)
  player:arm(17)
  assert(player:shoot(man))
  h.refused("cannot be shot", man:kill())
  op.set_char_can_be_shot_in_vehicle(man.handle, 1)
  equal(man.health, 100)
  assert(man:kill() and not man.car and car.health < 1000)
end)

h.gta3("only damaged by player shields a vehicle from another char's blast", function(s, op, _, game)
  local car, man = s.car(50), s.char(50, 8)
  op.set_car_only_damaged_by_player(car.handle, 1)
  op.set_char_only_damaged_by_player(man.handle, 1)
  assert(s.gunman(70, 0, 11):shoot(car))
  game:wait(2100)
  assert(car.health == 1000 and man.health < 100)
  op.add_explosion(58, 0, 0, 0)
  assert(car.health < 1000 and op.has_car_been_damaged_by_weapon(car.handle, 18))
end)

h.both("each explosion has its radius and its time", function(s, op)
  local radii = s.vc and { 9, 0, 10, 9, 9, 9, 6, 12, 10, 7, 10, 8 } or { 9, 0, 10, 9, 9, 6, 10, 7, 10, 8 }
  for index, radius in ipairs(radii) do
    local kind, x = index - 1, index * 100
    local inside, outside = s.char(x + radius - 0.1), s.char(x + radius + (radius == 0 and 6 or 0))
    op.add_explosion(x, 0, 0, kind)
    equal({ kind, inside.health < 100, outside.health }, { kind, radius > 0, 100 })
    if not s.vc then -- Vice City has no opcode that finds an explosion
      local live = s.time_until(function() return not op.is_explosion_in_area(kind, x, 0, 0, x, 0, 0) end)
      equal(live, kind == 1 and 3000 or (kind == 3 or kind == 4) and 4260 or 760)
    end
  end
end)

h.both("every vehicle that explodes is counted with its occupants, but for GTA III's boats", function(s, op)
  local car, boat = s.driven(50), s.car(90, 0, s.BOAT)
  op.explode_car(car.handle)
  op.explode_car(boat.handle)
  op.set_char_health(s.char(20).handle, 0)
  local count = op.get_num_of_models_killed_by_player
  equal({ count(s.CAR), count(10), count(s.BOAT) }, { 1, 1, s.vc and 1 or 0 })
  assert(not s.vc or op.is_car_on_fire(car.handle))
end)

h.both("the dead drop each loaded weapon for 20 s, with at most the street's rounds", function(s, op, player, game)
  local pistol, uzi = s.vc and 17 or 2, s.vc and 23 or 3
  local man = s.gunman(20)
  op.give_weapon_to_char(man.handle, uzi, 3)
  op.give_weapon_to_char(man.handle, s.vc and 26 or 5, 0)
  man:kill()
  game:step()
  local drops = game:entities "pickup"
  equal(#drops, 2)
  for _, it in ipairs(drops) do
    h.near(math.sqrt((it.x - 20) ^ 2 + it.y ^ 2), 1.5)
    player:place(it)
    game:step()
  end
  equal({ op.get_ammo_in_player_weapon(0, pistol), op.get_ammo_in_player_weapon(0, uzi) }, { s.vc and 17 or 9, 3 })
  s.gunman(50):kill()
  game:step()
  h.near(s.time_until(function() return #game:entities "pickup" == 0 end), 20000, 60)
end)

h.vc("a seated player's submachine gun is topped up, and one on foot gets none", function(_, op, player)
  op.ensure_player_has_drive_by_weapon(0, 50)
  assert(not op.has_player_got_weapon(0, 23))
  player:take_car()
  player:arm(22, 10)
  op.ensure_player_has_drive_by_weapon(0, 50)
  op.ensure_player_has_drive_by_weapon(0, 20)
  equal({ op.get_ammo_in_player_weapon(0, 22), op.has_player_got_weapon(0, 23) }, { 50, false })
end)

h.both("a vehicle reaches 3 into a box, and anything else 1", function(s, op)
  s.car(50)
  s.char(70)
  local function occupied(x, cars, chars) return op.is_area_occupied(x, -1, -1, x + 1, 1, 1, 1, cars, chars, 1, 1) end
  equal({ occupied(53, 1, 0), occupied(53.1, 1, 0), occupied(53, 0, 1), occupied(71, 0, 1), occupied(71.1, 1, 1) },
    { true, false, false, true, false })
end)

h.vc("a vehicle stops when its driver goes, even under a push or a temporary action", function(s, op, _, game)
  local pushed, first = s.driven(20)
  local steered, second = s.driven(40)
  op.set_car_forward_speed(pushed.handle, 30)
  op.set_car_temp_action(steered.handle, 8, 9000)
  op.delete_char(first.handle)
  op.delete_char(second.handle)
  game:wait(1000)
  h.at(pushed, 20, 0)
  h.at(steered, 40, 0)
end)

h.vc("one who flees from a threat still has the order that he will resume", function(s, op, _, game)
  local man = s.char(0, -20)
  op.set_char_obj_goto_coord_on_foot(man.handle, 0, 90)
  op.set_char_heed_threats(man.handle, 1)
  op.set_char_threat_search(man.handle, 1)
  game:wait(1000)
  assert(man.y < -20 and not op.is_char_obj_no_obj(man.handle))
end)

h.both("a wait state lasts for its time, or until it is cleared or he has a new order", function(s, op, _, game)
  local timed, cleared, ordered = s.char(10), s.char(20), s.char(30)
  for _, man in ipairs { timed, cleared, ordered } do
    op.set_char_obj_goto_coord_on_foot(man.handle, man.x, 90)
    op.set_char_wait_state(man.handle, 14, man == timed and 2000 or 99000)
  end
  game:wait(1000)
  if s.vc then op.clear_char_wait_state(cleared.handle) else op.set_char_wait_state(cleared.handle, 0, 99000) end
  op.set_char_obj_goto_coord_on_foot(ordered.handle, 30, -90)
  game:wait(3000)
  h.near({ timed.y, cleared.y, ordered.y }, { 3, 4.5, -4.5 })
end)

h.both("a wait state ends while nothing else happens", function(s, op, _, game)
  local man = s.char(10)
  op.set_char_obj_goto_coord_on_foot(man, 10, 90)
  op.set_char_wait_state(man, 14, 2000)
  game:wait(4000)
  h.near(man.y, 3)
end)

h.both("the brakes end the player's drive", function(_, op, player, game)
  player:take_car()
  game:start(function()
    op.apply_brakes_to_players_car(0, 0)
    game:wait(1000)
    op.apply_brakes_to_players_car(0, 1)
  end)
  h.refused("was stopped", player:go_to { 500, 0, 0 })
  h.near(player.x, 20, 0.5)
  assert(player:go_to { 50, 0, 0 })
end)

h.vc("a helicopter that is made to crash stops, and explodes 5 s later", function(s, op)
  local heli = s.car(50, 0, 165)
  op.heli_goto_coords(heli.handle, 500, 0, 50, 20)
  op.make_heli_come_crashing_down(heli.handle)
  h.near(s.time_until(function() return heli.dead end), 5000, 40)
  h.at(heli, 50, 0)
end)

h.gta3("SAVE_PLAYER_FROM_FIRES puts him out", function(_, op, player)
  op.add_explosion(0, 0, 0, 1)
  assert(player.burning)
  op.save_player_from_fires(0)
  assert(not player.burning)
end)

h.vc("a frozen object cannot travel", function(s, op)
  local box = s.object(9)
  op.freeze_object_position(box.handle, 1)
  h.refused("is frozen", box:go_to { 50, 0, 0 })
end)

h.both("released cars and drivers make way in full pools, and owned ones do not", function(s, op)
  local kept, driver = s.driven(20)
  for index = 1, 150 do
    local car, man = s.driven(10 + index % 20 * 3, 10 + index // 20 * 3)
    op.mark_car_as_no_longer_needed(car.handle)
    op.mark_char_as_no_longer_needed(man.handle)
  end
  assert(kept.exists and driver.exists)
end)
