-- The player, pickups, blips, and the things that take time.
local dodo = require "dodo"
local h = require "tests.lua.stage.helpers"
local equal, fails = dodo.assert_equal, dodo.assert_fails

dodo.mission("money can go below 0 only in GTA III", function()
  for edition, left in pairs { gta3 = -50, vc = 0 } do
    local game <close> = dodo.new { game = edition }
    game.op.add_score(0, 100)
    assert(game.op.is_score_greater(0, 99) and not game.op.is_score_greater(0, 100))
    game.op.add_score(0, -150)
    equal(game.op.store_score(0), left)
  end
end)

dodo.mission("the wanted level keeps under its maximum", function(game)
  local op = game.op
  op.alter_wanted_level(0, 9)
  equal(op.store_wanted_level(0), 6)
  op.set_max_wanted_level(4)
  op.alter_wanted_level_no_drop(0, 2)
  assert(op.is_wanted_level_greater(0, 3) and not op.is_wanted_level_greater(0, 4))
  op.alter_wanted_level(0, 1)
  op.alter_wanted_level_no_drop(0, 2)
  equal(op.store_wanted_level(0), 2)
  op.clear_wanted_level(0)
  equal(op.store_wanted_level(0), 0)
end)

dodo.mission("the player restarts at the nearest hospital, or where he was told to", h.GTA3, function(game)
  local op, player = game.op, game:player()
  local function die()
    player:kill()
    game:step()
    assert(op.is_player_dead(0) and not op.is_player_playing(0) and not op.has_player_been_arrested(0))
    game:assert_within(5000, function() return op.can_player_start_mission(0) end)
    return player.x
  end
  op.add_hospital_restart(300, 0, 0, 0)
  op.add_hospital_restart(100, 0, 0, 0)
  op.add_police_restart(10, 0, 0, 0)
  op.add_score(0, 1500)
  op.set_free_health_care(0, 1)
  equal({ die(), player.money }, { 100, 1500 })
  op.override_next_restart(250, 0, 0, 0)
  equal({ die(), player.money }, { 250, 500 })
  op.override_next_restart(7, 0, 0, 0)
  op.cancel_override_restart()
  equal(die(), 300)
  op.restart_critical_mission(55, 0, 0, 0)
  assert(not op.is_player_playing(0) and not op.is_player_dead(0))
  game:wait(4200)
  equal(player.x, 55)
  for _ = 3, 8 do op.add_hospital_restart(0, 0, 0, 0) end
  fails(op.add_hospital_restart, "room for 8", 0, 0, 0, 0)
end)

dodo.mission("kill_player wastes him for one turn", function(game)
  game:kill_player()
  assert(game.op.is_player_dead(0))
  game:step()
  assert(game.op.is_player_playing(0))
end)

dodo.mission("the player's kills are counted by model", function(game)
  local op = game.op
  game:entity("char", h.char(game)):kill()
  op.explode_char_head(h.char(game))
  equal({ op.get_num_of_models_killed_by_player(7), op.get_num_of_models_killed_by_player(-1) }, { 1, 0 })
  op.reset_num_of_models_killed_by_player()
  equal(op.get_num_of_models_killed_by_player(7), 0)
end)

dodo.mission("the player wears what he was last dressed in", h.VC, function(game)
  local op = game.op
  op.undress_char(h.char(game), "PLAYER6")
  assert(op.is_player_wearing(0, "PLAYER"))
  op.undress_char(op.get_player_char(0), "player6")
  assert(op.is_player_wearing(0, "PLAYER6") and not op.is_player_wearing(0, "PLAYER"))
end)

dodo.mission("pickups give what they were made with, and say so once", function(game)
  local op = game.op
  local gun, cash = op.create_pickup_with_ammo(173, 3, 7, 0, 0, 0), op.create_money_pickup(0, 0, 0, 25)
  op.create_collectable1(0, 0, 0)
  op.drop_mine(0, 0, 0)
  assert(not op.has_pickup_been_collected(gun))
  game:step()
  equal({ op.get_ammo_in_player_weapon(0, 2), op.store_score(0), op.get_collectable1s_collected() }, { 7, 1025, 1 })
  assert(op.has_pickup_been_collected(cash) and op.has_pickup_been_collected(gun)
    and not op.has_pickup_been_collected(gun))
  h.warned(game, "")
  assert(op.has_pickup_been_collected(0))
  h.warned(game, "pickup-zero")
end)

dodo.mission("a property is bought only when it is for sale", h.VC, function(game)
  local op = game.op
  op.add_score(0, 500)
  local locked, on_sale = op.create_locked_property_pickup(0, 0, 0, "HOUSE"),
    op.create_forsale_property_pickup(0, 0, 0, 300, "FLAT")
  game:step()
  equal({ op.has_pickup_been_collected(locked), op.has_pickup_been_collected(on_sale), op.store_score(0) },
    { false, true, 200 })
  assert(op.is_any_pickup_at_coords(0.4, 0, 0) and not op.is_any_pickup_at_coords(0.6, 0, 0))
  op.remove_pickup(locked)
  assert(not op.is_any_pickup_at_coords(0, 0, 0))
end)

dodo.mission("blips and spheres take the lowest free slot", function(game)
  local op, man = game.op, h.char(game, 50)
  local first, second = op.add_blip_for_coord(1, 2, 3), op.add_blip_for_char(man)
  equal({ first, second, game:entity("blip", second).x, op.add_sphere(0, 0, 0, 2) }, { 131072, 131073, 50, 131072 })
  op.remove_blip(first)
  op.remove_blip(first)
  equal(op.add_sprite_blip_for_contact_point(0, 0, 0, 1), 196608)
  for _ = 3, 32 do op.add_blip_for_coord(0, 0, 0) end
  fails(op.add_blip_for_coord, "only 32 blips", 0, 0, 0)
end)

dodo.mission("garages and phones are numbered apart", function(game)
  equal({ game.op.grab_phone(0, 0), game.op.grab_phone(0, 0), game.op.set_garage(0, 0, 0, 1, 1, 1, 1) }, { 0, 1, 0 })
end)

dodo.mission("a fade lasts through the first frame in which its time has passed", h.GTA3, function(game)
  assert(not game.op.get_fading_status())
  game.op.do_fade(100, 0)
  game:step(5)
  assert(game.op.get_fading_status())
  game:step()
  assert(not game.op.get_fading_status())
end)

dodo.mission("a cutscene is skipped, and takes its objects and safe mode with it", function(game)
  local op, car = game.op, h.car(game, 100)
  op.load_cutscene "INTRO"
  local prop, box = op.create_cutscene_object(185), op.create_object(1300, 0, 0, 0)
  local head = op.create_cutscene_head(prop, 186)
  equal({ op.get_cutscene_time(), op.has_cutscene_finished() }, { 0, false })
  op.start_cutscene()
  equal({ op.get_cutscene_time(), op.has_cutscene_finished() }, { 1000000, true })
  op.explode_car(car)
  assert(not op.is_car_dead(car))
  op.clear_cutscene()
  op.explode_car(car)
  equal({ op.does_object_exist(prop), op.does_object_exist(head), op.does_object_exist(box), op.is_car_dead(car) },
    { false, false, true, true })
end)

dodo.mission("a cutscene that is played takes its time", { cutscenes = "play", frame_ms = 20 }, function(game)
  game.op.load_cutscene "INTRO"
  game:wait(500)
  game.op.start_cutscene()
  equal(game.op.get_cutscene_time(), 0)
  game:wait(3000)
  equal(game.op.get_cutscene_time(), 3000)
end)

dodo.mission("a sample loads by the next frame, and lasts 2000 ms", h.GTA3, function(game)
  local op = game.op
  op.load_mission_audio "RING"
  assert(not op.has_mission_audio_loaded())
  op.play_mission_audio()
  game:wait(3000)
  h.warned(game, "audio-not-loaded")
  assert(op.has_mission_audio_loaded() and not op.has_mission_audio_finished())
  op.play_mission_audio()
  game:wait(1980)
  assert(not op.has_mission_audio_finished())
  game:step()
  assert(op.has_mission_audio_finished())
  op.clear_mission_audio()
  game:step()
  assert(not op.has_mission_audio_finished() and not op.has_mission_audio_loaded())
end)

dodo.mission("Vice City has the audio slots 1 and 2", h.VC, function(game)
  for _, slot in ipairs { 0, 2, 3 } do game.op.load_mission_audio(slot, "RING") end
  game:step()
  for slot = 0, 3 do equal(game.op.has_mission_audio_loaded(slot), slot == 2) end
end)

dodo.mission("the clock gains a minute a second, from noon", h.GTA3, function(game)
  local op = game.op
  game:wait(61500)
  equal({ op.get_time_of_day() }, { 13, 1 })
  op.store_clock()
  op.set_time_of_day(23, 59)
  equal({ op.get_minutes_to_time_of_day(0, 9), op.get_minutes_to_time_of_day(23, 59) }, { 10, 0 })
  game:wait(980)
  equal({ op.get_time_of_day() }, { 23, 59 })
  game:step()
  equal({ op.get_time_of_day() }, { 0, 0 })
  op.restore_clock()
  equal({ op.get_time_of_day() }, { 13, 1 })
end)

dodo.mission("Vice City's timer counts up or down, and a second is ignored", h.VC, function(game)
  game:set_global("up", 0)
  game:set_global("down", 5000)
  game.op.display_onscreen_timer("up", 0)
  game.op.display_onscreen_timer("down", 1)
  game:wait(1000)
  equal({ game:global "up", game:global "down" }, { 1000, 5000 })
  h.warned(game, "second-timer")
  game.op.clear_onscreen_timer "up"
  game.op.display_onscreen_timer_with_string("down", 1, "LEFT")
  game:wait(1000)
  equal({ game:global "up", game:global "down" }, { 1000, 4000 })
end)
