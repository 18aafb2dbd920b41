-- Seats, groups, orders, and the travel of a test's own entities.
local dodo = require "dodo"
local h = require "tests.lua.stage.helpers"
local equal = dodo.assert_equal

h.both("an occupant is at his vehicle's centre, and moves it when placed", function(s, op)
  local car, char = s.car(20), s.char(5)
  op.set_car_heading(car.handle, 90)
  char:enter(car)
  op.set_char_heading(char.handle, 10)
  equal({ char.x, char.heading, char.car }, { 20, 90, car })
  char:place { 1.1, 2.2, 3.3 }
  equal({ car.x, car.y, car.z }, { 1.1, 2.2, 3.3 })
  char:leave()
  h.at(char, 1.1, 0.2, 3.3) -- the car faces west, so its left is south
end)

h.both("a car has four seats, and the player takes the wheel", function(s, op, player)
  local car, first = s.car(20), s.char(5)
  assert(first:enter(car))
  for i = 1, 3 do assert(s.char(5, 5 * i):enter(car)) end
  h.refused("no free seat", s.char(5, 50):enter(car))
  equal(op.get_driver_of_car(car.handle), first.handle)
  assert(player:enter(car))
  equal({ op.get_driver_of_car(car.handle), first.car == nil }, { player.handle, true })
end)

h.both("go_to runs or drives, and ends when the frame of arrival is over", function(s, op, player, game)
  local function trip(to, speed)
    local start = game.time
    assert(player:go_to(to, speed))
    equal({ player.x, player.y, player.z }, to)
    return game.time - start
  end
  equal({ trip { 9, 0, 0 }, player.heading }, { 2000, s.vc and 270 or -90 })
  assert(not op.is_player_stopped(0))
  equal({ trip { 9, 0, 0 }, op.is_player_stopped(0) }, { 20, true })
  equal(trip({ 9, 3, 4.01 }, 1), 5020)
  local car = player:take_car()
  equal({ trip { 9, 103, 4.01 }, car.y }, { 5000, 103 })
end)

h.gta3("a mover faces its way, all round the compass", function(s)
  local char = s.char(0)
  for degrees = -175, 175, 25 do
    char:go_to({ char.x - math.sin(math.rad(degrees)), char.y + math.cos(math.rad(degrees)), 0 }, 100)
    h.near(char.heading, degrees)
  end
  local car = s.car(0, 50)
  for degrees = -175, 175, 25 do
    s.op.set_car_heading(car.handle, degrees)
    char:enter(car)
    char:leave()
    h.at(char, -2 * math.cos(math.rad(degrees)), 50 - 2 * math.sin(math.rad(degrees)))
  end
end)

h.both("a trip ends early if the traveller dies, goes or is put elsewhere", function(s, op, _, game)
  local upsets = {
    ["is dead"] = function(it) it:kill() end,
    ["was deleted"] = function(it) op.delete_char(it.handle) end,
    ["put elsewhere"] = function(it) it:place { 0, 50, 0 } end,
    ["stopped"] = function(it) it:enter(s.car(0, -50)) end,
  }
  for reason, upset in pairs(upsets) do
    local char, start = s.char(5), game.time
    game:start(function() game:wait(100) upset(char) end)
    h.refused(reason, char:go_to { 500, 0, 0 })
    equal(game.time - start, 120)
  end
end)

h.both("a vehicle goes by the latest order, a script's or a traveller's", function(s, op, player, game)
  local car = player:take_car()
  op.car_goto_coordinates(car.handle, -500, 0, 0)
  assert(player:go_to { 20, 0, 0 })
  game:start(function() game:wait(100) op.car_goto_coordinates(car.handle, -500, 0, 0) end)
  h.refused("stopped", player:go_to { 500, 0, 0 })
  local passenger = s.char(0, 50)
  passenger:enter(car)
  game:start(function() assert(passenger:go_to { 0, 0, 0 }) end)
  h.refused("stopped", player:go_to { 500, 0, 0 })
  game:join()
  h.at(car, 0, 0)
end)

h.both("chars walk and run to a point, and the flag is set within 0.5", function(s, op, _, game)
  local walker, runner = s.char(0, 10), s.char(0, 20)
  op.set_char_obj_goto_coord_on_foot(walker.handle, 9, 10)
  op.set_char_obj_run_to_coord(runner.handle, 9, 20)
  equal(s.time_until(function() return op.is_char_objective_passed(runner.handle) end), 1900)
  h.at(walker, 2.85, 10)
  game:wait(5000)
  equal({ walker.x, runner.x }, { 9, 9 })
  assert(op.locate_char_on_foot_3d(walker.handle, 9, 10, 500, 1, 1, 1, 0), "moved by an order, so at any height")
  op.set_char_obj_run_to_coord(runner.handle, 0, 20)
  assert(not op.is_char_objective_passed(runner.handle))
  runner:kill()
  op.set_char_obj_run_to_coord(runner.handle, 0, 20)
  game:step(5)
  equal(runner.x, 9)
end)

h.both("a char goes to within 2 of another, or 3 of one in a vehicle", function(s, op, player)
  for _, gap in ipairs { 2, 3 } do
    local char = s.char(20)
    op.set_char_obj_goto_char_on_foot(char.handle, player.handle)
    s.time_until(function() return op.is_char_objective_passed(char.handle) end)
    h.at(char, gap, 0)
    player:take_car()
  end
end)

h.both("a char runs to a car and is seated; leaving takes a frame", function(s, op, _, game)
  local car, old, new, passenger = s.car(9, 20), s.char(5, 0, 5), s.char(0, 20), s.char(18, 20)
  old:enter(car)
  op.set_char_obj_enter_car_as_driver(new.handle, car.handle)
  op.set_char_obj_enter_car_as_passenger(passenger.handle, car.handle)
  equal(s.time_until(function() return new.car end), 2000)
  equal({ op.get_driver_of_car(car.handle), passenger.car, old.car == nil }, { new.handle, car, true })
  assert(op.is_char_objective_passed(new.handle))
  op.set_char_obj_leave_car(new.handle, car.handle)
  op.set_char_obj_run_to_coord(passenger.handle, 7, 50)
  assert(new.car)
  game:step()
  equal({ new.car == nil, passenger.car == nil, op.is_char_objective_passed(new.handle) }, { true, true, false })
  h.at(new, 7, 20)
end)

h.both("a car goes at 5/6 of its cruise speed, and at most 40", function(s, op, _, game)
  local function speed(model, cruise)
    local car = s.car(0, 50, model)
    if cruise then op.set_car_cruise_speed(car.handle, cruise) end
    op.car_goto_coordinates(car.handle, 1000, 50, 0)
    game:wait(1000)
    return car.x
  end
  h.near(speed(s.CAR), 7.5)
  h.near(speed(s.CAR, 30.9), 25)
  h.near(speed(s.CAR, 100), 40)
  h.near(speed(s.CAR, 0), s.vc and 5 / 6 or 5)
  h.near(speed(s.BOAT), 20 * 5 / 6)
end)

h.both("a follower keeps within 2, and gets in and out with his leader", function(s, op, player, game)
  local char = s.char(11)
  op.set_player_as_leader(char.handle, 0)
  game:wait(3000)
  h.at(char, 2, 0)
  player:go_to({ -200, 0, 0 }, 7)
  h.at(char, -198, 0)
  local car = s.car(-210)
  op.warp_player_into_car(0, car.handle)
  s.time_until(function() return char.car == car end, 3000)
  op.warp_player_from_car_to_coord(0, -215, 0, 0)
  game:step()
  assert(not char.car)
  player:enter(car)
  equal(char.car, car)
  player:leave()
  assert(not char.car)
end)

h.both("over 30 away a follower leaves the group, or in Vice City waits", function(s, op, player, game)
  local near, far = s.char(30), s.char(-30.1)
  op.set_player_as_leader(near.handle, 0)
  op.set_player_as_leader(far.handle, 0)
  game:step()
  equal({ op.is_char_in_players_group(near.handle, 0), op.is_char_in_players_group(far.handle, 0) }, { true, false })
  player:place { -1, 0, 0 }
  game:step()
  equal(op.is_char_in_players_group(far.handle, 0), s.vc)
end)

h.both("a group ends with its leader's death or removal", function(s, op, _, game)
  local leader, char = s.char(20), s.char(25)
  op.set_char_as_leader(char.handle, leader.handle)
  leader:kill()
  game:step()
  assert(not op.is_char_in_chars_group(char.handle, leader.handle))
  leader = s.char(40)
  op.set_char_as_leader(char.handle, leader.handle)
  op.mark_char_as_no_longer_needed(char.handle)
  assert(not op.is_char_in_chars_group(char.handle, leader.handle))
end)
