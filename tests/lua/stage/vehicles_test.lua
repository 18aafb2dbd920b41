-- Seats, the stored car, orders and groups.
local dodo = require "dodo"
local h = require "tests.lua.stage.helpers"
local equal, fails = dodo.assert_equal, dodo.assert_fails

dodo.mission("a driver and passengers take their seats", function(game)
  local op, car = game.op, h.car(game)
  equal(op.get_driver_of_car(car), -1)
  local driver, second = op.create_char_inside_car(car, 4, 7), op.create_char_as_passenger(car, 4, 7, 1)
  local first = op.create_char_as_passenger(car, 4, 7, -1)
  equal({ op.get_driver_of_car(car), op.get_char_in_car_passenger_seat(car, 0),
    op.get_char_in_car_passenger_seat(car, 1) },
    { driver, first, second })
  equal({ op.get_number_of_passengers(car), op.get_maximum_number_of_passengers(car) }, { 2, 3 })
  assert(op.is_car_passenger_seat_free(car, 2) and not op.is_car_passenger_seat_free(car, 1))
  assert(not op.is_car_passenger_seat_free(car, 3) and not op.is_car_passenger_seat_free(car, -1))
  assert(op.is_char_in_car(first, car) and op.is_char_sitting_in_any_car(first) and op.is_char_in_model(first, 135))
  assert(not op.is_player_in_car(0, car) and not op.is_player_in_car(0, -1) and not op.is_player_in_model(0, 135))
  fails(op.get_char_in_car_passenger_seat, "nobody is in seat 2", car, 2)
  h.warned(game, "")
  op.warp_player_into_car(0, car)
  op.create_char_as_passenger(car, 4, 7, 3)
  h.warned(game, "seat-taken seat-taken")
end)

dodo.mission("vehicles have kinds", h.VC, function(game)
  local op = game.op
  local kinds = { is_player_in_any_boat = 136, is_player_on_any_bike = 166, is_player_in_any_heli = 165,
    is_player_in_any_plane = 180, is_player_in_taxi = 216 }
  for name in pairs(kinds) do assert(not op[name](0)) end
  for name, model in pairs(kinds) do
    op.warp_player_into_car(0, h.car(game, model, 0, 0, model))
    for asked in pairs(kinds) do equal(op[asked](0), asked == name, asked) end
    equal(op.is_player_in_flying_vehicle(0), model == 165 or model == 180)
  end
end)

dodo.mission("a passenger moves to a free wheel, and everybody can be told to leave", h.VC, function(game)
  local op, car = game.op, h.car(game)
  local first, second = op.create_random_char_as_passenger(car, 0), op.create_random_char_as_passenger(car, 1)
  op.set_char_shuffle_into_drivers_seat(first)
  op.set_char_shuffle_into_drivers_seat(second)
  equal(op.get_driver_of_car(car), first)
  op.set_all_occupants_of_car_leave_car(car)
  game:step()
  assert(op.is_char_on_foot(first) and op.is_char_on_foot(second))
  local driver = op.create_random_char_as_driver(car)
  equal(op.get_driver_of_car(car), driver)
end)

dodo.mission("a locked car keeps the player out", h.VC, function(game)
  local car = game:entity("car", h.car(game, 20))
  game.op.lock_car_doors(car.handle, 2)
  assert(not game:player():enter(car))
  game.op.unlock_all_car_doors_in_area(0, -5, 10, 5)
  assert(not game:player():enter(car))
  game.op.unlock_all_car_doors_in_area(0, -5, 30, 5)
  game:player():enter(car)
  equal(game:player().car, car)
end)

dodo.mission("asking for the car of somebody on foot is a fault", function(game)
  local op, man = game.op, h.char(game)
  for _, name in ipairs { "store_car_player_is_in", "store_car_player_is_in_no_save" } do
    fails(op[name], "the player is on foot", 0)
  end
  for _, name in ipairs { "store_car_char_is_in", "store_car_char_is_in_no_save" } do
    fails(op[name], "char 513 is on foot", man)
  end
  local car = game:player():take_car()
  equal({ op.store_car_player_is_in_no_save(0), op.store_car_player_is_in(0) }, { car.handle, -1 })
  h.warned(game, "stored-car")
end)

dodo.mission("a mission owns the stored car until it stores another", function(game)
  local player = game:player()
  local first = player:take_car()
  h.mission(game, "NOP\n:again\nWAIT 0\nSTORE_CAR_PLAYER_IS_IN 0 $car\nWAIT 1000\nGOTO @again")
  game:step()
  equal(game:global "car", first.handle)
  player:leave()
  player:place { 500, 0, 0 }
  local second = player:take_car()
  game:wait(900)
  assert(first.exists)
  game:wait(300)
  equal({ game:global "car", first.exists, game.op.store_car_player_is_in(0) }, { second.handle, false, second.handle })
end)

for _, case in ipairs { { h.GTA3, "upsidedown", 6 }, { h.GTA3, "stuck", 6 }, { h.VC, "upsidedown", 6 },
  { h.VC, "stuck", 16 } } do
  local options, kind, room = table.unpack(case)
  dodo.mission(("%s has room for %d %s checks"):format(options.game or "gta3", room, kind), options, function(game)
    local function add(car)
      game.op["add_" .. kind .. "_car_check"](table.unpack(kind == "stuck" and { car, 1, 1 } or { car }))
    end
    local cars = {}
    for index = 1, room + 1 do cars[index] = h.car(game, 10 * index) end
    for index = 1, room do add(cars[index]) end
    fails(add, "at most " .. room, cars[room + 1])
    game.op["remove_" .. kind .. "_car_check"](cars[1])
    add(cars[room + 1])
    add(cars[room + 1]) -- a second check on a car takes no more room
    fails(add, "at most " .. room, cars[1])
    game.op.delete_car(cars[2])
    add(cars[1])
    local spare = h.car(game, -10)
    fails(add, "at most " .. room, spare)
    game:start(game.op.mission_has_finished)
    game:step()
    add(spare)
  end)
end

dodo.mission("a remote-controlled vehicle lasts until it is blown up or removed", h.VC, function(game)
  local op = game.op
  h.load_models(game, 171, 194)
  equal({ op.is_player_in_remote_mode(0), op.get_remote_controlled_car(0) }, { false, -1 })
  op.give_remote_controlled_car_to_player(0, 50, 0, 0, 90)
  local toy = game:entity("car", op.get_remote_controlled_car(0))
  equal({ op.is_player_in_remote_mode(0), toy.model, toy.heading }, { true, 171, 90 })
  op.blow_up_rc_buggy()
  game:wait(1980)
  assert(toy.dead and op.is_player_in_remote_mode(0))
  game:wait(40)
  assert(not op.is_player_in_remote_mode(0))
  op.give_remote_controlled_model_to_player(0, 90, 0, 0, 0, 194)
  toy = game:entity("car", op.get_remote_controlled_car(0))
  equal(toy.model, 194)
  op.remove_rc_buggy()
  game:wait(2020)
  assert(not toy.exists)
end)

dodo.mission("the car whose handle is 0 is not taken for a remote-controlled one", h.VC, function(game)
  local op = game.op
  -- Slot 0 gives that handle on its 128th use.
  for _ = 1, 128 * 110 do
    local car = h.car(game)
    if car == 0 then break end
    op.delete_car(car)
  end
  local car = assert(game:entity("car", 0))
  equal({ op.is_player_in_remote_mode(0), op.get_remote_controlled_car(0) }, { false, -1 })
  op.blow_up_rc_buggy()
  op.remove_rc_buggy()
  assert(car.exists and not car.dead)
end)

dodo.mission("chars walk at 1.5, run at 4.5 and sprint at 7", h.VC, function(game)
  local op = game.op
  local function covers(give, ...)
    local man = h.char(game, 0, 0)
    give(man, ...)
    game:wait(1000)
    local x = op.get_char_coordinates(man)
    op.delete_char(man)
    return x
  end
  local far = h.char(game, 90)
  h.near({ covers(op.set_char_obj_goto_coord_on_foot, 90, 0), covers(op.set_char_obj_run_to_coord, 90, 0),
    covers(op.set_char_obj_sprint_to_coord, 90, 0), covers(op.char_follow_path, 90, 0, 0, 1, 0),
    covers(op.char_follow_path, 90, 0, 0, 1, 1), covers(op.set_char_obj_goto_char_on_foot, far),
    covers(op.set_char_obj_walk_to_char, far), covers(op.set_char_obj_kill_char_on_foot, far) },
    { 1.5, 4.5, 7, 1.5, 4.5, 4.5, 1.5, 4.5 })
  h.near({ covers(function(man)
    op.set_char_obj_goto_coord_on_foot(man, 90, 0)
    op.set_char_running(man, 1)
  end) }, { 4.5 })
end)

dodo.mission("arrival passes the objective, and the next order clears it", h.GTA3, function(game)
  local op, man = game.op, h.char(game, 0, 0)
  op.set_char_obj_run_to_area(man, 8, -2, 10, 2)
  game:wait(1800)
  assert(not op.is_char_objective_passed(man) and not op.is_char_stopped(man))
  game:wait(300)
  assert(op.is_char_objective_passed(man) and op.is_char_stopped(man))
  equal({ op.get_char_coordinates(man) }, { 9, 0, 0 })
  op.set_char_obj_wait_on_foot(man)
  game:wait(1000)
  assert(not op.is_char_objective_passed(man))
end)

dodo.mission("a char enters and leaves a car when he is told to", h.VC, function(game)
  local op, car, driver, rider = game.op, h.car(game, 20), h.char(game, 11), h.char(game, 29)
  assert(op.is_char_obj_no_obj(driver))
  op.set_char_obj_enter_car_as_driver(driver, car)
  op.set_char_obj_enter_car_as_passenger(rider, car)
  assert(not op.is_char_obj_no_obj(driver))
  game:wait(2100)
  equal({ op.get_driver_of_car(car), op.get_number_of_passengers(car), op.is_char_obj_no_obj(driver) },
    { driver, 1, true })
  op.set_char_obj_leave_car(driver, car)
  assert(op.is_char_in_any_car(driver))
  game:step()
  h.near({ op.get_char_coordinates(driver) }, { 18, 0 })
  op.set_char_obj_no_obj(driver)
  assert(op.is_char_obj_no_obj(driver))
end)

dodo.mission("a vehicle goes at 5/6 of its cruise speed, until it is stopped", h.GTA3, function(game)
  local op, car, boat = game.op, h.car(game, 0, 50), h.car(game, 0, 90, 0, 142)
  op.set_car_cruise_speed(car, 12.9)
  op.car_goto_coordinates(car, 500, 50, 0)
  op.set_car_mission(car, 9)
  op.set_boat_cruise_speed(boat, 24)
  op.boat_goto_coords(boat, 500, 90, 0)
  game:wait(1000)
  h.near({ op.get_car_speed(car), op.get_car_coordinates(car), (op.get_car_coordinates(boat)) }, { 10, 10, 20 })
  op.set_car_mission(car, 11)
  op.boat_stop(boat)
  game:wait(1000)
  h.near({ op.get_car_speed(car), op.get_car_coordinates(car), (op.get_car_coordinates(boat)) }, { 0, 10, 20 })
  assert(op.is_car_stopped(car) and op.is_boat(boat) and not op.is_boat(car))
  fails(op.boat_stop, "is not a boat", car)
  fails(op.set_boat_cruise_speed, "is not a boat", car, 9)
end)

dodo.mission("a car stops when its driver dies, and not when a passenger does", h.GTA3, function(game)
  local op, car = game.op, h.car(game, 0, 50)
  local driver, rider = op.create_char_inside_car(car, 4, 7), op.create_char_as_passenger(car, 4, 7, 0)
  op.set_car_cruise_speed(car, 12)
  op.car_goto_coordinates(car, 500, 50, 0)
  op.set_char_health(rider, 0)
  game:wait(1000)
  op.set_char_health(driver, 0)
  game:wait(1000)
  h.near({ op.get_car_speed(car), (op.get_car_coordinates(car)) }, { 0, 10 })
  op.car_goto_coordinates(car, 500, 50, 0)
  game:wait(1000)
  h.near({ op.get_car_coordinates(car) }, { 20 })
end)

dodo.mission("a car that the player drives has his speed", h.GTA3, function(game)
  local car = game:player():take_car()
  game:start(function() game:player():go_to({ 500, 0, 0 }, 30) end)
  game:wait(1000)
  equal(game.op.get_car_speed(car.handle), 30)
end)

dodo.mission("a helicopter climbs to its point", h.VC, function(game)
  local heli = h.car(game, 0, 50, 0, 165)
  game.op.heli_goto_coords(heli, 0, 50, 100, 12)
  game:wait(1000)
  h.near({ game.op.get_car_coordinates(heli) }, { 0, 50, 10 })
end)

dodo.mission("a char is in a group until he leaves it", function(game)
  local op, man, me = game.op, h.char(game, 5), game.op.get_player_char(0)
  assert(not op.is_char_in_players_group(man, 0) and op.is_char_in_chars_group(man, 9999))
  op.set_player_as_leader(man, 0)
  assert(op.is_char_in_players_group(man, 0) and op.is_char_in_chars_group(man, me)
    and not op.is_char_in_chars_group(man, 9999))
  equal({ op.get_number_of_followers(me), op.get_number_of_followers(man), op.get_number_of_followers(9999) },
    { 1, 0, 0 })
  op.leave_group(man)
  assert(not op.is_char_in_players_group(man, 0))
  op.set_char_as_leader(man, me)
  op.set_char_as_leader(man, 9999)
  equal(op.get_number_of_followers(me), 0)
end)

dodo.mission("in Vice City a follower who is left behind waits outside the group", h.VC, function(game)
  local man = h.char(game, 40)
  game.op.set_player_as_leader(man, 0)
  game:step()
  assert(not game.op.is_char_in_players_group(man, 0))
  game:player():place { 20, 0, 0 }
  game:step()
  assert(game.op.is_char_in_players_group(man, 0))
end)
