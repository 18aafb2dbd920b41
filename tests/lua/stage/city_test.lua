-- Garages, road nodes, frenzies, and what else the city gives to a script.
local dodo = require "dodo"
local h = require "tests.lua.stage.helpers"
local equal = dodo.assert_equal

-- A garage from 100, 0 to 110, 10.
local function garage(s, kind)
  if s.vc then return s.op.set_garage(100, 0, -1, 110, 0, 100, 10, 5, kind) end
  return s.op.set_garage(110, 0, 5, 100, 10, -1, kind)
end

h.both("a door takes 1500 ms, and is open or closed only at the ends", function(s, op, _, game)
  local it = garage(s, 19)
  local function door() return { op.is_garage_open(it), op.is_garage_closed(it) } end
  equal(door(), { false, true })
  op.open_garage(it)
  equal(door(), { false, false })
  equal(s.time_until(function() return op.is_garage_open(it) end), 1500)
  op.close_garage(it)
  game:wait(500)
  op.open_garage(it)
  equal(s.time_until(function() return op.is_garage_open(it) end), 500)
  equal({ op.is_garage_open(7), op.is_garage_closed(7) }, { false, true })
end)

h.both("kind 1 opens for its car, and takes it once he has walked out", function(s, op, player, game)
  local it, car, rider = garage(s, 1), s.car(91.9, 5), s.char(5)
  op.set_target_car_for_mission_garage(it, car.handle)
  player:enter(car)
  game:wait(2000)
  assert(op.is_garage_closed(it))
  rider:enter(car)
  player:go_to { 92, 5, 0 }
  game:wait(1500)
  assert(op.is_garage_open(it))
  player:go_to { 105, 5, 0 }
  player:leave()
  player:go_to { 98.1, 5, 0 }
  game:wait(3000)
  assert(op.is_garage_open(it))
  player:place { 98, 5, 0 }
  equal(s.time_until(function() return op.is_car_in_mission_garage(it) end), 1520)
  assert(not car.exists and not rider.exists and op.is_garage_closed(it))
  h.raises("was taken by a garage", op.get_car_health, car.handle)
  game:wait(9000)
  assert(op.is_car_in_mission_garage(it))
  op.set_target_car_for_mission_garage(it, -1)
  assert(not op.is_car_in_mission_garage(it))
end)

for _, kind in ipairs { 14, 21 } do
  h.gta3("kind " .. kind .. " opens within 17, and shuts on him in the stopped car", function(s, op, player, game)
    local it, car = garage(s, 19), s.car(82.9, 5)
    op.change_garage_type(it, kind)
    op.set_target_car_for_mission_garage(it, car.handle)
    player:enter(car)
    game:wait(2000)
    assert(op.is_garage_closed(it))
    player:go_to { 83, 5, 0 }
    game:wait(1500)
    player:go_to({ 109, 5, 0 }, 2)
    assert(op.is_garage_open(it) and op.does_garage_contain_car(it, car.handle))
    s.time_until(function() return op.is_car_in_mission_garage(it) end, 1600)
    game:wait(1960)
    assert(op.is_car_in_mission_garage(it))
    game:wait(9000)
    equal({ op.is_car_in_mission_garage(it), op.is_garage_open(it), car.exists }, { kind == 21, kind == 14, true })
  end)
end

h.both("kind 5 resprays his stopped car once, if he can pay", function(s, op, player, game)
  local it, car, fee = garage(s, 5), player:take_car(), s.vc and 100 or 1000
  op.add_score(0, fee - 1)
  op.alter_wanted_level(0, 3)
  car:damage(500)
  player:go_to { 105, 5, 0 }
  game:wait(9000)
  assert(op.is_garage_open(it))
  op.add_score(0, 1)
  equal(s.time_until(function() return op.has_respray_happened(it) end), 3520)
  equal({ car.health, player.wanted, player.money, op.get_car_colours(car.handle) }, { 1000, 0, 0, 1, 1 })
  op.set_free_resprays(1)
  op.set_can_respray_car(car.handle, 0)
  game:wait(9000)
  assert(op.is_garage_open(it) and not op.has_respray_happened(it))
  player:go_to { 90, 5, 0 }
  player:go_to { 105, 5, 0 }
  s.time_until(function() return op.has_respray_happened(it) end)
  equal({ op.get_car_colours(car.handle) }, { 1, 1 })
end)

h.gta3("a garage that is switched off, or at another height, does nothing", function(s, op, player, game)
  local it = garage(s, 5)
  op.set_free_resprays(1)
  player:take_car():place { 105, 5, 6 }
  game:wait(5000)
  op.deactivate_garage(it)
  player:place { 105, 5, 0 }
  game:wait(5000)
  assert(not op.has_respray_happened(it))
  op.activate_garage(it)
  s.time_until(function() return op.has_respray_happened(it) end)
end)

h.both("what a garage answers can still be assumed", function(s, op, _, game)
  local it = garage(s, 1)
  game:assume("is_car_in_mission_garage", { it }, true)
  assert(op.is_car_in_mission_garage(it))
  equal(game:asked(), { is_car_in_mission_garage = 1 })
end)

h.vc("road nodes are a grid of 20 on the ground", function(_, op)
  equal({ op.get_closest_char_node(29, -11, 99) }, { 20, -20, 10 })
  equal({ op.get_closest_car_node_with_heading(31, 9, 0) }, { 40, 0, 10, 0 })
  local found = {}
  for nth = 1, 4 do found[nth] = { op.get_nth_closest_car_node(6, 2, 0, nth) } end
  equal(found, { { 0, 0, 10 }, { 20, 0, 10 }, { 0, 20, 10 }, { 0, -20, 10 } })
end)

h.gta3("a frenzy counts the player's kills of its models with its weapon or a blast", function(s, op, player, game)
  equal(op.read_kill_frenzy_status(), 0)
  player:arm(3, 7)
  op.alter_wanted_level(0, 2)
  op.start_kill_frenzy("KEY", 3, 60000, 2, 11, 10, -1, -1, 0)
  equal({ op.read_kill_frenzy_status(), op.get_ammo_in_player_weapon(0, 3) }, { 1, 30000 })
  assert(player:attack(s.char(10)))
  assert(player:attack(s.char(10, 0, 4, 12)))
  assert(s.gunman(15):attack(s.char(10)))
  player:arm(2)
  assert(player:attack(s.char(10)))
  game:step()
  equal(op.read_kill_frenzy_status(), 1)
  player:arm(8)
  assert(player:attack(s.char(0, 40)))
  game:step()
  equal({ op.read_kill_frenzy_status(), op.get_ammo_in_player_weapon(0, 3), player.wanted }, { 2, 7, 0 })
end)

h.gta3("a frenzy can be of any char or any vehicle, and runs out of time", function(s, op, player, game)
  for model, status in pairs { [-1] = 1, [-2] = 2 } do
    op.start_kill_frenzy("KEY", 8, 5000, 1, model, -1, -1, -1, 0)
    assert(player:attack(s.car(0, 40 * -model)))
    game:step()
    equal(op.read_kill_frenzy_status(), status)
  end
  op.start_kill_frenzy("KEY", 8, 5000, 1, -1, -1, -1, -1, 0)
  equal(s.time_until(function() return op.read_kill_frenzy_status() == 3 end), 5020)
  equal(op.get_ammo_in_player_weapon(0, 8), 0)
end)

-- ---- Passers-by ----

h.gta3("a claim makes a passer-by or a car near the player, as far as the density allows", function(_, op, _, game)
  local man = game:entity("char", op.get_random_char_in_zone "ANY")
  op.mark_char_as_no_longer_needed(man.handle)
  assert(op.get_random_char_in_zone "ANY" ~= man.handle)
  equal(op.get_random_char_in_zone "ANY", man.handle)
  op.set_ped_density_multiplier(0)
  equal(op.get_random_char_in_zone "ANY", -1)
  local car = game:entity("car", op.get_random_car_of_type_in_area(20, 20, 30, 30, 110))
  equal({ car.model, car.x, car.y }, { 110, 20, 20 })
  equal(op.get_random_car_of_type_in_area(500, 20, 530, 30, -1), -1)
  for _ = 1, 20 do op.get_random_car_of_type_in_area(20, 20, 30, 30, -1) end
  equal(#game:entities "car", 12)
end)

h.vc("the player can summon any model, which a script may then find", function(_, op, player)
  local man, car = player:summon(83), player:summon "taxi"
  equal({ man.kind, man.model, man.y, car.kind }, { "char", 83, 5, "car" })
  equal({ op.get_random_car_of_type_in_area_no_save(-9, -9, 9, 9, -1), op.get_random_char_in_zone("ANY", 1, 1, 1) },
    { car.handle, man.handle })
  equal(op.get_random_car_of_type_in_area_no_save(-9, -9, 9, 9, 130), -1)
  h.raises("not a person or a vehicle", player.summon, player, 1000)
end)

h.gta3("a released wreck makes way in a full pool", function(s, op)
  local wreck = s.car(50, 50)
  op.explode_car(wreck.handle)
  for index = 2, 110 do s.car(index * 3, 90) end
  h.raises("room for only 110", s.car, 0, 20)
  op.mark_car_as_no_longer_needed(wreck.handle)
  assert(s.car(0, 20) and not wreck.exists)
end)

-- ---- Toys ----

local function toy(s)
  h.load_models(s.game, s.vc and 171 or 131)
  s.op.give_remote_controlled_car_to_player(0, 30, 0, 77, 0)
  local cars = s.game:entities "car"
  return cars[#cars]
end

h.both("go_to steers a toy at 15, and a buggy explodes within 2 of a car", function(s, op, player, game)
  local car, buggy, start = s.car(30, 40), toy(s), game.time
  equal(buggy.z, 10.5)
  buggy:place { 30, 0, 0 }
  assert(player:go_to { 30, 30, 0 })
  equal({ game.time - start, player.y, buggy.y }, { 2000, 0, 30 })
  assert(not player:go_to(car))
  h.near(buggy.y, 38, 0.3)
  assert(buggy.dead and car.health == 0 and not op.is_player_in_remote_mode(0))
  equal(player.y, 0)
end)

h.vc("the fire button blows up a toy, unless a script has switched that off", function(s, op, player, game)
  local buggy = toy(s)
  op.set_enable_rc_detonate(0)
  op.set_enable_rc_detonate_on_contact(0)
  buggy:place(s.car(60))
  game:step()
  h.refused("is steering a toy", player:shoot(buggy))
  op.set_enable_rc_detonate(1)
  assert(not buggy.dead and player:shoot(buggy) and buggy.dead)
end)

-- ---- A Lua thread as a mission ----

h.gta3("a Lua thread that passes is a mission, and is warned of what it leaves", function(_, op, _, game)
  game:set_global("time", 9000)
  game:start(function()
    op.add_blip_for_coord(0, 0, 0)
    op.display_onscreen_timer "time"
    op.register_mission_passed "JOB"
    op.mission_has_finished()
  end)
  game:start(op.add_blip_for_coord, 0, 0, 0)
  game:join()
  assert(h.warned(game, "left-behind"):find "its timer, the blip %d+$")
end)

for _, case in ipairs {
  { "leaves its timer running", function(game, start) game:start(start) end },
  { "prints M_PASS", function(game, start)
    game:start(function()
      start()
      game.op.clear_onscreen_timer "time"
      game.op.print_with_number_big("M_PASS", 100, 5000, 1)
    end)
  end },
  { "finishes outside any thread", function(game, start)
    start()
    game.op.mission_has_finished()
  end },
} do
  local name, play = table.unpack(case)
  h.gta3("a prototype is warned of its blip if it " .. name, function(_, op, _, game)
    game:set_global("time", 9000)
    play(game, function()
      op.add_blip_for_coord(0, 0, 0)
      op.display_onscreen_timer "time"
    end)
    game:join()
    assert(h.warned(game, "left-behind"):find "blip 131072$")
  end)
end

h.gta3("a Lua mission has a clean-up list, also of what it made before it showed itself", function(s, op, _, game)
  local gone, kept
  game:start(function()
    gone, kept = s.char(90), s.char(95)
    op.dont_remove_char(kept.handle)
    op.mission_has_finished()
  end)
  game:join()
  game:step()
  equal({ gone.exists, kept.exists }, { false, true })
  game:start(function()
    op.register_mission_given()
    s.player:take_car()
    equal(op.store_car_player_is_in(0), s.player.car.handle)
  end)
  game:join()
  h.warned(game, "mission-not-finished")
end)
