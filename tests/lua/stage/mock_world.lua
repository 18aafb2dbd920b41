-- The mock world that dodo 0.1.0 shipped, of which users have copies. It has to keep working.
--
-- Just enough of Liberty City for GTA III's two plane missions, S.A.M. and A Drop in the Ocean:
--
--   dodo run main.scm --mission 73 --with mock_world.lua --for 5m -- 30s
--
-- The planes, the countdown and the texts are dodo's own. The rest is a player to whom everything
-- comes at once. A time after the -- has a rocket hit the plane so long after it starts.

---@param names string separated by white space
---@param fn function
---@return { names: string, fn: function }
local function each(names, fn) return { names = names, fn = fn } end

local last_handle = 0

local world = {
  -- Whatever the mission waits for has happened.
  each([[
    has_model_loaded has_special_character_loaded has_cutscene_finished is_collision_in_memory
    has_pickup_been_collected is_player_touching_object
    locate_player_on_foot_3d locate_stopped_player_on_foot_3d
  ]], function() return true end),

  each("get_cutscene_time", function() return 100000 end),

  -- Nothing gets in the player's way.
  each([[
    does_object_exist get_fading_status has_player_been_arrested is_car_dead is_char_dead is_player_dead
    is_player_in_car is_player_in_model is_point_on_screen locate_car_2d
    locate_player_any_means_2d locate_player_any_means_3d locate_player_on_foot_2d
  ]], function() return false end),

  each("get_object_coordinates", function() return 0, 0, 0 end),

  -- What a mission makes needs only a number to be known by.
  each([[
    add_blip_for_car add_blip_for_coord add_blip_for_coord_old add_blip_for_object
    add_sprite_blip_for_contact_point create_car create_char create_char_inside_car create_cutscene_head
    create_cutscene_object create_object create_object_no_offset create_pickup get_player_char
  ]], function()
    last_handle = last_handle + 1
    return last_handle
  end),

  -- People, cars, the camera and the score have no bearing on the ending.
  each([[
    add_armour_to_char add_moving_particle_effect add_one_off_sound add_score add_to_object_velocity
    alter_wanted_level_no_drop boat_goto_coords change_blip_scale char_set_idle clear_area clear_cutscene
    clear_onscreen_counter clear_prints clear_wanted_level commercial_passed delete_object
    display_onscreen_counter_with_string do_fade flash_object give_weapon_to_char load_all_models_now
    load_collision_with_screen load_cutscene load_special_character load_special_model
    make_player_safe_for_cutscene mark_model_as_no_longer_needed override_hospital_level
    override_police_station_level play_mission_passed_tune player_made_progress point_camera_at_point
    register_mission_given remove_blip remove_pickup request_model restore_camera_jumpcut
    set_all_cars_can_be_damaged set_boat_cruise_speed set_camera_behind_player set_camera_in_front_of_player
    set_car_heading set_car_health set_char_heading set_char_obj_kill_player_any_means set_char_obj_no_obj
    set_char_obj_run_to_coord set_char_stay_in_same_place set_char_threat_search set_cutscene_anim
    set_cutscene_head_anim set_cutscene_offset set_everyone_ignore_player set_fading_colour
    set_fixed_camera_position set_object_collision set_object_dynamic set_player_control
    set_player_coordinates set_player_heading start_cutscene switch_roads_on switch_rubbish switch_streaming
    switch_widescreen unload_special_character
  ]], function() end),
}

---@param text string "30000", "30000ms", "30s" or "1.5m"
---@return integer ms
local function duration(text)
  local number, unit = text:match "^([%d.]+)(%a*)$"
  local scale = ({ [""] = 1, ms = 1, s = 1000, m = 60000 })[unit]
  local amount = scale and tonumber(number)
  if not amount then error(("the time of the rocket must be like 30s or 30000, not '%s'"):format(text), 0) end
  return math.floor(amount * scale + 0.5)
end

--- A rocket that appears within 25 units of the plane hits it in the same frame.
---@param game dodo.Game
---@param kind "drug_run"|"drop_off"
---@param time integer
local function shoot(game, kind, time)
  if time > game.time then game:wait(time - game.time) end
  local plane = game:aircraft(kind)
  if plane then assert(game:fire_rocket { from = { plane.x, plane.y, plane.z - 10 }, at = plane }) end
end

local rocket_after = arg and arg[1] and duration(arg[1])

---@param game dodo.Game
return function(game)
  for _, group in ipairs(world) do
    for name in group.names:gmatch "%S+" do game:define(name, group.fn) end
  end
  if not rocket_after then return end
  game:on("spawn", function(event) game:start(shoot, game, event.kind, event.time + rocket_after) end)
end
