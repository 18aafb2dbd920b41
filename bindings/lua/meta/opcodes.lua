---@meta
-- Made by `make reference` from the declarations in opcodes/.

---@alias dodo.OpcodeField
---| "type"
---| "fire_type"
---| "range"
---| "firing_rate"
---| "reload_ms"
---| "clip"
---| "damage"
---| "speed"
---| "radius"
---| "lifespan"
---| "spread"
---| "offset_x"
---| "offset_y"
---| "offset_z"
---| "anim_loop_start"
---| "anim_loop_end"
---| "anim_fire"
---| "anim2_loop_start"
---| "anim2_loop_end"
---| "anim2_fire"
---| "anim_breakout"
---| "model"
---| "model2"
---| "flags"
---| "slot"
---| "effective_firing_rate"
---| "target_range"
---| "num_combos"
---| "skill"
---| "required_skill"
---| "accuracy"
---| "move_speed"
---| "aim_x"
---| "aim_z"
---| "duck_x"
---| "duck_z"
---| "reload_a"
---| "reload_b"
---| "crouch_reload_a"
---| "crouch_reload_b"

---@class dodo.Opcodes
---@field [integer] fun(...: any): ...: any An opcode by its number.
local op = {}

---033A, GTA III.
---Starts the drug run: a Dodo that flies flight3.dat, and counts as landed after 128072 ms.
function op.start_drug_run() end

---0358, GTA III.
---Starts the drop-off: a Dodo that flies flight4.dat, and counts as landed after 521288 ms.
function op.start_drug_drop_off() end

---033B, GTA III.
---True once the drug-run Dodo has landed, until the next start.
---@return boolean
function op.has_drug_run_been_completed() end

---033C, GTA III.
---True once the drug-run Dodo has been shot down, until the next start.
---@return boolean
function op.has_drug_plane_been_shot_down() end

---0359, GTA III.
---True once the drop-off Dodo has been shot down, until the next start.
---@return boolean
function op.has_drop_off_plane_been_shot_down() end

---03A6, GTA III.
---Gives the position of the drug-run Dodo (flight3.dat), as the last frame left it.
---@return number x
---@return number y
---@return number z
function op.find_drug_plane_coordinates() end

---035A, GTA III.
---Gives the position of the drop-off Dodo (flight4.dat), as the last frame left it.
---@return number x
---@return number y
---@return number z
function op.find_drop_off_plane_coordinates() end

---01B1, GTA III.
---Gives the player a weapon, or more rounds for it, up to 99999; fills its clip; and selects it.
---@param player integer
---@param type integer
---@param rounds integer
function op.give_weapon_to_player(player, type, rounds) end

---0113, GTA III.
---Adds rounds to a weapon, with no cap and without filling its clip.
---@param player integer
---@param type integer
---@param rounds integer
function op.add_ammo_to_player(player, type, rounds) end

---017A, GTA III.
---Sets the total rounds of a weapon, with no cap.
---@param player integer
---@param type integer
---@param rounds integer
function op.set_player_ammo(player, type, rounds) end

---01B8, GTA III.
---Selects a weapon, if the player has it. It becomes current after this frame's scripts.
---@param player integer
---@param type integer
function op.set_current_player_weapon(player, type) end

---03B8, GTA III.
---Takes all of the player's weapons; the current one becomes type 0 at once.
---@param player integer
function op.remove_all_player_weapons(player) end

---0419, GTA III.
---Gives the total rounds of a weapon, its clip included, or 0 if the player lacks it.
---@param player integer
---@param type integer
---@return integer rounds
function op.get_ammo_in_player_weapon(player, type) end

---046F, GTA III.
---Gives the type of the weapon in the player's hand.
---@param player integer
---@return integer type
function op.get_current_player_weapon(player) end

---02D7, GTA III.
---True if this type of weapon is in the player's hand.
---@param player integer
---@param type integer
---@return boolean
function op.is_current_player_weapon(player, type) end

---00BB, GTA III and Vice City.
---Shows a subtitle for some milliseconds.
---@param key string
---@param duration integer
---@param flag integer
function op.print(key, duration, flag) end

---00BC, GTA III and Vice City.
---Shows a subtitle for some milliseconds.
---@param key string
---@param duration integer
---@param flag integer
function op.print_now(key, duration, flag) end

---00BD, GTA III.
---Shows a subtitle for some milliseconds.
---@param key string
---@param duration integer
---@param flag integer
function op.print_soon(key, duration, flag) end

---01E4, GTA III and Vice City.
---Shows a subtitle with a number in it for some milliseconds.
---@param key string
---@param number integer
---@param duration integer
---@param flag integer
function op.print_with_number(key, number, duration, flag) end

---01E5, GTA III and Vice City.
---Shows a subtitle with a number in it for some milliseconds.
---@param key string
---@param number integer
---@param duration integer
---@param flag integer
function op.print_with_number_now(key, number, duration, flag) end

---02FC, GTA III.
---Shows a subtitle with two numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param duration integer
---@param flag integer
function op.print_with_2_numbers(key, n1, n2, duration, flag) end

---02FD, GTA III and Vice City.
---Shows a subtitle with two numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param duration integer
---@param flag integer
function op.print_with_2_numbers_now(key, n1, n2, duration, flag) end

---02FE, GTA III.
---Shows a subtitle with two numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param duration integer
---@param flag integer
function op.print_with_2_numbers_soon(key, n1, n2, duration, flag) end

---02FF, GTA III and Vice City.
---Shows a subtitle with three numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param n3 integer
---@param duration integer
---@param flag integer
function op.print_with_3_numbers(key, n1, n2, n3, duration, flag) end

---0300, GTA III.
---Shows a subtitle with three numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param n3 integer
---@param duration integer
---@param flag integer
function op.print_with_3_numbers_now(key, n1, n2, n3, duration, flag) end

---0301, GTA III.
---Shows a subtitle with three numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param n3 integer
---@param duration integer
---@param flag integer
function op.print_with_3_numbers_soon(key, n1, n2, n3, duration, flag) end

---0302, GTA III and Vice City.
---Shows a subtitle with four numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param n3 integer
---@param n4 integer
---@param duration integer
---@param flag integer
function op.print_with_4_numbers(key, n1, n2, n3, n4, duration, flag) end

---0303, GTA III.
---Shows a subtitle with four numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param n3 integer
---@param n4 integer
---@param duration integer
---@param flag integer
function op.print_with_4_numbers_now(key, n1, n2, n3, n4, duration, flag) end

---0304, GTA III.
---Shows a subtitle with four numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param n3 integer
---@param n4 integer
---@param duration integer
---@param flag integer
function op.print_with_4_numbers_soon(key, n1, n2, n3, n4, duration, flag) end

---0305, GTA III.
---Shows a subtitle with five numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param n3 integer
---@param n4 integer
---@param n5 integer
---@param duration integer
---@param flag integer
function op.print_with_5_numbers(key, n1, n2, n3, n4, n5, duration, flag) end

---0306, GTA III.
---Shows a subtitle with five numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param n3 integer
---@param n4 integer
---@param n5 integer
---@param duration integer
---@param flag integer
function op.print_with_5_numbers_now(key, n1, n2, n3, n4, n5, duration, flag) end

---0307, GTA III.
---Shows a subtitle with five numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param n3 integer
---@param n4 integer
---@param n5 integer
---@param duration integer
---@param flag integer
function op.print_with_5_numbers_soon(key, n1, n2, n3, n4, n5, duration, flag) end

---0308, GTA III and Vice City.
---Shows a subtitle with six numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param n3 integer
---@param n4 integer
---@param n5 integer
---@param n6 integer
---@param duration integer
---@param flag integer
function op.print_with_6_numbers(key, n1, n2, n3, n4, n5, n6, duration, flag) end

---0309, GTA III.
---Shows a subtitle with six numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param n3 integer
---@param n4 integer
---@param n5 integer
---@param n6 integer
---@param duration integer
---@param flag integer
function op.print_with_6_numbers_now(key, n1, n2, n3, n4, n5, n6, duration, flag) end

---030A, GTA III.
---Shows a subtitle with six numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param n3 integer
---@param n4 integer
---@param n5 integer
---@param n6 integer
---@param duration integer
---@param flag integer
function op.print_with_6_numbers_soon(key, n1, n2, n3, n4, n5, n6, duration, flag) end

---00BA, GTA III and Vice City.
---Shows a headline for some milliseconds.
---@param key string
---@param duration integer
---@param style integer
function op.print_big(key, duration, style) end

---0217, GTA III and Vice City.
---Shows a headline for some milliseconds.
---@param key string
---@param duration integer
---@param style integer
function op.print_big_q(key, duration, style) end

---01E3, GTA III and Vice City.
---Shows a headline with a number in it for some milliseconds.
---@param key string
---@param number integer
---@param duration integer
---@param style integer
function op.print_with_number_big(key, number, duration, style) end

---0218, GTA III.
---Shows a headline with a number in it for some milliseconds.
---@param key string
---@param number integer
---@param duration integer
---@param style integer
function op.print_with_number_big_q(key, number, duration, style) end

---036D, GTA III and Vice City.
---Shows a headline with two numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param duration integer
---@param style integer
function op.print_with_2_numbers_big(key, n1, n2, duration, style) end

---036E, GTA III.
---Shows a headline with three numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param n3 integer
---@param duration integer
---@param style integer
function op.print_with_3_numbers_big(key, n1, n2, n3, duration, style) end

---036F, GTA III.
---Shows a headline with four numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param n3 integer
---@param n4 integer
---@param duration integer
---@param style integer
function op.print_with_4_numbers_big(key, n1, n2, n3, n4, duration, style) end

---0370, GTA III.
---Shows a headline with five numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param n3 integer
---@param n4 integer
---@param n5 integer
---@param duration integer
---@param style integer
function op.print_with_5_numbers_big(key, n1, n2, n3, n4, n5, duration, style) end

---0371, GTA III.
---Shows a headline with six numbers in it for some milliseconds.
---@param key string
---@param n1 integer
---@param n2 integer
---@param n3 integer
---@param n4 integer
---@param n5 integer
---@param n6 integer
---@param duration integer
---@param style integer
function op.print_with_6_numbers_big(key, n1, n2, n3, n4, n5, n6, duration, style) end

---0375, GTA III.
---Shows a subtitle with a second text inside it.
---@param key string
---@param inner string
---@param duration integer
---@param flag integer
function op.print_string_in_string(key, inner, duration, flag) end

---0384, GTA III and Vice City.
---Shows a subtitle with a second text inside it.
---@param key string
---@param inner string
---@param duration integer
---@param flag integer
function op.print_string_in_string_now(key, inner, duration, flag) end

---03E5, GTA III and Vice City.
---Shows a text in the help box.
---@param key string
function op.print_help(key) end

---0512, Vice City.
---Shows a text in the help box.
---@param key string
function op.print_help_forever(key) end

---0318, GTA III and Vice City.
---Records that the mission with this title has been passed.
---@param key string
function op.register_mission_passed(key) end

---00BE, GTA III and Vice City.
---Takes every text of its kind off the screen.
function op.clear_prints() end

---03E6, GTA III and Vice City.
---Takes every text of its kind off the screen.
function op.clear_help() end

---03EB, GTA III and Vice City.
---Takes every text of its kind off the screen.
function op.clear_small_prints() end

---03D5, GTA III and Vice City.
---Takes the text with this key off the screen.
---@param key string
function op.clear_this_print(key) end

---03D6, GTA III and Vice City.
---Takes the text with this key off the screen.
---@param key string
function op.clear_this_big_print(key) end

---014E, GTA III.
---Makes a global count down: after each frame's scripts it loses that frame's milliseconds.
---@param timer string|integer
function op.display_onscreen_timer(timer) end

---014F, GTA III.
---Stops a global from counting down, and leaves its value.
---@param timer string|integer
function op.clear_onscreen_timer(timer) end

---0396, GTA III.
---Holds the countdown if the operand is not 0, and lets it go on if it is.
---@param timer integer
function op.freeze_onscreen_timer(timer) end

---035B, GTA III.
---Drops a package, and gives a handle for it.
---@param x number
---@param y number
---@param z number
---@return integer pickup
function op.create_floating_package(x, y, z) end

---0604, GTA III and Vice City; CLEO.
---Gives the model of a weapon type, or -1 if it has none.
---@param type integer
---@return integer model
function op.get_weapontype_model(type) end

---0605, GTA III and Vice City; CLEO.
---Gives the lowest weapon type that has a model, or -1 if none has.
---@param model integer
---@return integer type
function op.get_weapontype_for_model(model) end

---0781, San Andreas.
---Gives the model of a San Andreas weapon type, from weapon.dat.
---@param type integer
---@return integer model
function op.get_weapontype_model(type) end

---0782, San Andreas.
---Gives the slot of a San Andreas weapon type, from weapon.dat.
---@param type integer
---@return integer slot
function op.get_weapontype_slot(type) end

---7D00, GTA III, Vice City and San Andreas; dodo extension.
---Reads a numeric field of a weapon as an integer, cutting off any fraction.
---@param type integer
---@param skill integer
---@param field dodo.OpcodeField|integer
---@return integer value
function op.get_weapon_int(type, skill, field) end

---7D01, GTA III, Vice City and San Andreas; dodo extension.
---Reads a numeric field of a weapon as a float.
---@param type integer
---@param skill integer
---@param field dodo.OpcodeField|integer
---@return number value
function op.get_weapon_float(type, skill, field) end

---02EE, GTA III.
---True if a rocket is inside the box with these two opposite corners, bounds included.
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@return boolean
function op.is_projectile_in_area(x1, y1, z1, x2, y2, z2) end

---02EF, GTA III.
---Removes every rocket inside a box, unexploded, and is true if there was one.
---@param x1 number
---@param y1 number
---@param z1 number
---@param x2 number
---@param y2 number
---@param z2 number
---@return boolean
function op.destroy_projectiles_in_area(x1, y1, z1, x2, y2, z2) end

---0018, GTA III and Vice City.
---True if the first integer is greater than the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_var_greater_than_number(first, second) end

---0019, GTA III and Vice City.
---True if the first integer is greater than the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_lvar_greater_than_number(first, second) end

---001A, GTA III and Vice City.
---True if the first integer is greater than the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_number_greater_than_int_var(first, second) end

---001B, GTA III and Vice City.
---True if the first integer is greater than the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_number_greater_than_int_lvar(first, second) end

---001C, GTA III and Vice City.
---True if the first integer is greater than the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_var_greater_than_int_var(first, second) end

---001D, GTA III and Vice City.
---True if the first integer is greater than the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_lvar_greater_than_int_lvar(first, second) end

---001E, GTA III and Vice City.
---True if the first integer is greater than the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_var_greater_than_int_lvar(first, second) end

---001F, GTA III and Vice City.
---True if the first integer is greater than the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_lvar_greater_than_int_var(first, second) end

---04B0, Vice City.
---True if the first integer is greater than the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_var_greater_than_constant(first, second) end

---04B1, Vice City.
---True if the first integer is greater than the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_lvar_greater_than_constant(first, second) end

---04B2, Vice City.
---True if the first integer is greater than the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_constant_greater_than_int_var(first, second) end

---04B3, Vice City.
---True if the first integer is greater than the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_constant_greater_than_int_lvar(first, second) end

---0028, GTA III and Vice City.
---True if the first integer is at least the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_var_greater_or_equal_to_number(first, second) end

---0029, GTA III and Vice City.
---True if the first integer is at least the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_lvar_greater_or_equal_to_number(first, second) end

---002A, GTA III and Vice City.
---True if the first integer is at least the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_number_greater_or_equal_to_int_var(first, second) end

---002B, GTA III and Vice City.
---True if the first integer is at least the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_number_greater_or_equal_to_int_lvar(first, second) end

---002C, GTA III and Vice City.
---True if the first integer is at least the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_var_greater_or_equal_to_int_var(first, second) end

---002D, GTA III and Vice City.
---True if the first integer is at least the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_lvar_greater_or_equal_to_int_lvar(first, second) end

---002E, GTA III and Vice City.
---True if the first integer is at least the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_var_greater_or_equal_to_int_lvar(first, second) end

---002F, GTA III and Vice City.
---True if the first integer is at least the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_lvar_greater_or_equal_to_int_var(first, second) end

---04B4, Vice City.
---True if the first integer is at least the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_var_greater_or_equal_to_constant(first, second) end

---04B5, Vice City.
---True if the first integer is at least the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_lvar_greater_or_equal_to_constant(first, second) end

---04B6, Vice City.
---True if the first integer is at least the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_constant_greater_or_equal_to_int_var(first, second) end

---04B7, Vice City.
---True if the first integer is at least the second.
---@param first integer
---@param second integer
---@return boolean
function op.is_constant_greater_or_equal_to_int_lvar(first, second) end

---0038, GTA III and Vice City.
---True if two integers are equal.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_var_equal_to_number(first, second) end

---0039, GTA III and Vice City.
---True if two integers are equal.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_lvar_equal_to_number(first, second) end

---003A, GTA III and Vice City.
---True if two integers are equal.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_var_equal_to_int_var(first, second) end

---003B, GTA III and Vice City.
---True if two integers are equal.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_lvar_equal_to_int_lvar(first, second) end

---003C, GTA III and Vice City.
---True if two integers are equal.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_var_equal_to_int_lvar(first, second) end

---04A3, Vice City.
---True if two integers are equal.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_var_equal_to_constant(first, second) end

---04A4, Vice City.
---True if two integers are equal.
---@param first integer
---@param second integer
---@return boolean
function op.is_int_lvar_equal_to_constant(first, second) end

---0020, GTA III and Vice City.
---True if the first float is greater than the second.
---@param first number
---@param second number
---@return boolean
function op.is_float_var_greater_than_number(first, second) end

---0021, GTA III and Vice City.
---True if the first float is greater than the second.
---@param first number
---@param second number
---@return boolean
function op.is_float_lvar_greater_than_number(first, second) end

---0022, GTA III and Vice City.
---True if the first float is greater than the second.
---@param first number
---@param second number
---@return boolean
function op.is_number_greater_than_float_var(first, second) end

---0023, GTA III and Vice City.
---True if the first float is greater than the second.
---@param first number
---@param second number
---@return boolean
function op.is_number_greater_than_float_lvar(first, second) end

---0024, GTA III and Vice City.
---True if the first float is greater than the second.
---@param first number
---@param second number
---@return boolean
function op.is_float_var_greater_than_float_var(first, second) end

---0025, GTA III and Vice City.
---True if the first float is greater than the second.
---@param first number
---@param second number
---@return boolean
function op.is_float_lvar_greater_than_float_lvar(first, second) end

---0026, GTA III and Vice City.
---True if the first float is greater than the second.
---@param first number
---@param second number
---@return boolean
function op.is_float_var_greater_than_float_lvar(first, second) end

---0027, GTA III and Vice City.
---True if the first float is greater than the second.
---@param first number
---@param second number
---@return boolean
function op.is_float_lvar_greater_than_float_var(first, second) end

---0030, GTA III and Vice City.
---True if the first float is at least the second.
---@param first number
---@param second number
---@return boolean
function op.is_float_var_greater_or_equal_to_number(first, second) end

---0031, GTA III and Vice City.
---True if the first float is at least the second.
---@param first number
---@param second number
---@return boolean
function op.is_float_lvar_greater_or_equal_to_number(first, second) end

---0032, GTA III and Vice City.
---True if the first float is at least the second.
---@param first number
---@param second number
---@return boolean
function op.is_number_greater_or_equal_to_float_var(first, second) end

---0033, GTA III and Vice City.
---True if the first float is at least the second.
---@param first number
---@param second number
---@return boolean
function op.is_number_greater_or_equal_to_float_lvar(first, second) end

---0034, GTA III and Vice City.
---True if the first float is at least the second.
---@param first number
---@param second number
---@return boolean
function op.is_float_var_greater_or_equal_to_float_var(first, second) end

---0035, GTA III and Vice City.
---True if the first float is at least the second.
---@param first number
---@param second number
---@return boolean
function op.is_float_lvar_greater_or_equal_to_float_lvar(first, second) end

---0036, GTA III and Vice City.
---True if the first float is at least the second.
---@param first number
---@param second number
---@return boolean
function op.is_float_var_greater_or_equal_to_float_lvar(first, second) end

---0037, GTA III and Vice City.
---True if the first float is at least the second.
---@param first number
---@param second number
---@return boolean
function op.is_float_lvar_greater_or_equal_to_float_var(first, second) end

---0042, GTA III and Vice City.
---True if two floats are equal.
---@param first number
---@param second number
---@return boolean
function op.is_float_var_equal_to_number(first, second) end

---0043, GTA III and Vice City.
---True if two floats are equal.
---@param first number
---@param second number
---@return boolean
function op.is_float_lvar_equal_to_number(first, second) end

---0044, GTA III and Vice City.
---True if two floats are equal.
---@param first number
---@param second number
---@return boolean
function op.is_float_var_equal_to_float_var(first, second) end

---0045, GTA III and Vice City.
---True if two floats are equal.
---@param first number
---@param second number
---@return boolean
function op.is_float_lvar_equal_to_float_lvar(first, second) end

---0046, GTA III and Vice City.
---True if two floats are equal.
---@param first number
---@param second number
---@return boolean
function op.is_float_var_equal_to_float_lvar(first, second) end

---0000, GTA III and Vice City.
---Does nothing.
function op.nop() end

---00C5, GTA III.
---A condition that is always true.
---@return boolean
function op.return_true() end

---00C6, GTA III.
---A condition that is always false.
---@return boolean
function op.return_false() end

---0004, GTA III and Vice City.
---Copies an integer into a variable.
---@param value integer
---@return integer variable
function op.set_var_int(value) end

---0006, GTA III and Vice City.
---Copies an integer into a variable.
---@param value integer
---@return integer variable
function op.set_lvar_int(value) end

---0084, GTA III and Vice City.
---Copies an integer into a variable.
---@param value integer
---@return integer variable
function op.set_var_int_to_var_int(value) end

---0085, GTA III and Vice City.
---Copies an integer into a variable.
---@param value integer
---@return integer variable
function op.set_lvar_int_to_lvar_int(value) end

---008A, GTA III and Vice City.
---Copies an integer into a variable.
---@param value integer
---@return integer variable
function op.set_var_int_to_lvar_int(value) end

---008B, GTA III and Vice City.
---Copies an integer into a variable.
---@param value integer
---@return integer variable
function op.set_lvar_int_to_var_int(value) end

---04AE, Vice City.
---Copies an integer into a variable.
---@param value integer
---@return integer variable
function op.set_var_int_to_constant(value) end

---04AF, Vice City.
---Copies an integer into a variable.
---@param value integer
---@return integer variable
function op.set_lvar_int_to_constant(value) end

---0005, GTA III and Vice City.
---Copies a float into a variable.
---@param value number
---@return number variable
function op.set_var_float(value) end

---0007, GTA III and Vice City.
---Copies a float into a variable.
---@param value number
---@return number variable
function op.set_lvar_float(value) end

---0086, GTA III and Vice City.
---Copies a float into a variable.
---@param value number
---@return number variable
function op.set_var_float_to_var_float(value) end

---0087, GTA III and Vice City.
---Copies a float into a variable.
---@param value number
---@return number variable
function op.set_lvar_float_to_lvar_float(value) end

---0088, GTA III and Vice City.
---Copies a float into a variable.
---@param value number
---@return number variable
function op.set_var_float_to_lvar_float(value) end

---0089, GTA III and Vice City.
---Copies a float into a variable.
---@param value number
---@return number variable
function op.set_lvar_float_to_var_float(value) end

---0008, GTA III and Vice City.
---Adds to an integer variable.
---@param variable integer
---@param amount integer
---@return integer variable
function op.add_val_to_int_var(variable, amount) end

---000A, GTA III and Vice City.
---Adds to an integer variable.
---@param variable integer
---@param amount integer
---@return integer variable
function op.add_val_to_int_lvar(variable, amount) end

---0058, GTA III and Vice City.
---Adds to an integer variable.
---@param variable integer
---@param amount integer
---@return integer variable
function op.add_int_var_to_int_var(variable, amount) end

---005A, GTA III and Vice City.
---Adds to an integer variable.
---@param variable integer
---@param amount integer
---@return integer variable
function op.add_int_lvar_to_int_lvar(variable, amount) end

---005C, GTA III and Vice City.
---Adds to an integer variable.
---@param variable integer
---@param amount integer
---@return integer variable
function op.add_int_var_to_int_lvar(variable, amount) end

---005E, GTA III and Vice City.
---Adds to an integer variable.
---@param variable integer
---@param amount integer
---@return integer variable
function op.add_int_lvar_to_int_var(variable, amount) end

---000C, GTA III and Vice City.
---Subtracts from an integer variable.
---@param variable integer
---@param amount integer
---@return integer variable
function op.sub_val_from_int_var(variable, amount) end

---000E, GTA III and Vice City.
---Subtracts from an integer variable.
---@param variable integer
---@param amount integer
---@return integer variable
function op.sub_val_from_int_lvar(variable, amount) end

---0060, GTA III and Vice City.
---Subtracts from an integer variable.
---@param variable integer
---@param amount integer
---@return integer variable
function op.sub_int_var_from_int_var(variable, amount) end

---0062, GTA III and Vice City.
---Subtracts from an integer variable.
---@param variable integer
---@param amount integer
---@return integer variable
function op.sub_int_lvar_from_int_lvar(variable, amount) end

---0064, GTA III and Vice City.
---Subtracts from an integer variable.
---@param variable integer
---@param amount integer
---@return integer variable
function op.sub_int_var_from_int_lvar(variable, amount) end

---0066, GTA III and Vice City.
---Subtracts from an integer variable.
---@param variable integer
---@param amount integer
---@return integer variable
function op.sub_int_lvar_from_int_var(variable, amount) end

---0010, GTA III and Vice City.
---Multiplies an integer variable.
---@param variable integer
---@param factor integer
---@return integer variable
function op.mult_int_var_by_val(variable, factor) end

---0012, GTA III and Vice City.
---Multiplies an integer variable.
---@param variable integer
---@param factor integer
---@return integer variable
function op.mult_int_lvar_by_val(variable, factor) end

---0068, GTA III and Vice City.
---Multiplies an integer variable.
---@param variable integer
---@param factor integer
---@return integer variable
function op.mult_int_var_by_int_var(variable, factor) end

---006A, GTA III and Vice City.
---Multiplies an integer variable.
---@param variable integer
---@param factor integer
---@return integer variable
function op.mult_int_lvar_by_int_lvar(variable, factor) end

---006C, GTA III and Vice City.
---Multiplies an integer variable.
---@param variable integer
---@param factor integer
---@return integer variable
function op.mult_int_var_by_int_lvar(variable, factor) end

---006E, GTA III and Vice City.
---Multiplies an integer variable.
---@param variable integer
---@param factor integer
---@return integer variable
function op.mult_int_lvar_by_int_var(variable, factor) end

---0014, GTA III and Vice City.
---Divides an integer variable, and cuts the result toward zero.
---@param variable integer
---@param divisor integer
---@return integer variable
function op.div_int_var_by_val(variable, divisor) end

---0016, GTA III and Vice City.
---Divides an integer variable, and cuts the result toward zero.
---@param variable integer
---@param divisor integer
---@return integer variable
function op.div_int_lvar_by_val(variable, divisor) end

---0070, GTA III and Vice City.
---Divides an integer variable, and cuts the result toward zero.
---@param variable integer
---@param divisor integer
---@return integer variable
function op.div_int_var_by_int_var(variable, divisor) end

---0072, GTA III and Vice City.
---Divides an integer variable, and cuts the result toward zero.
---@param variable integer
---@param divisor integer
---@return integer variable
function op.div_int_lvar_by_int_lvar(variable, divisor) end

---0074, GTA III and Vice City.
---Divides an integer variable, and cuts the result toward zero.
---@param variable integer
---@param divisor integer
---@return integer variable
function op.div_int_var_by_int_lvar(variable, divisor) end

---0076, GTA III and Vice City.
---Divides an integer variable, and cuts the result toward zero.
---@param variable integer
---@param divisor integer
---@return integer variable
function op.div_int_lvar_by_int_var(variable, divisor) end

---0009, GTA III and Vice City.
---Adds to a float variable.
---@param variable number
---@param amount number
---@return number variable
function op.add_val_to_float_var(variable, amount) end

---000B, GTA III and Vice City.
---Adds to a float variable.
---@param variable number
---@param amount number
---@return number variable
function op.add_val_to_float_lvar(variable, amount) end

---0059, GTA III and Vice City.
---Adds to a float variable.
---@param variable number
---@param amount number
---@return number variable
function op.add_float_var_to_float_var(variable, amount) end

---005B, GTA III and Vice City.
---Adds to a float variable.
---@param variable number
---@param amount number
---@return number variable
function op.add_float_lvar_to_float_lvar(variable, amount) end

---005D, GTA III and Vice City.
---Adds to a float variable.
---@param variable number
---@param amount number
---@return number variable
function op.add_float_var_to_float_lvar(variable, amount) end

---005F, GTA III and Vice City.
---Adds to a float variable.
---@param variable number
---@param amount number
---@return number variable
function op.add_float_lvar_to_float_var(variable, amount) end

---000D, GTA III and Vice City.
---Subtracts from a float variable.
---@param variable number
---@param amount number
---@return number variable
function op.sub_val_from_float_var(variable, amount) end

---000F, GTA III and Vice City.
---Subtracts from a float variable.
---@param variable number
---@param amount number
---@return number variable
function op.sub_val_from_float_lvar(variable, amount) end

---0061, GTA III and Vice City.
---Subtracts from a float variable.
---@param variable number
---@param amount number
---@return number variable
function op.sub_float_var_from_float_var(variable, amount) end

---0063, GTA III and Vice City.
---Subtracts from a float variable.
---@param variable number
---@param amount number
---@return number variable
function op.sub_float_lvar_from_float_lvar(variable, amount) end

---0065, GTA III and Vice City.
---Subtracts from a float variable.
---@param variable number
---@param amount number
---@return number variable
function op.sub_float_var_from_float_lvar(variable, amount) end

---0067, GTA III and Vice City.
---Subtracts from a float variable.
---@param variable number
---@param amount number
---@return number variable
function op.sub_float_lvar_from_float_var(variable, amount) end

---0011, GTA III and Vice City.
---Multiplies a float variable.
---@param variable number
---@param factor number
---@return number variable
function op.mult_float_var_by_val(variable, factor) end

---0013, GTA III and Vice City.
---Multiplies a float variable.
---@param variable number
---@param factor number
---@return number variable
function op.mult_float_lvar_by_val(variable, factor) end

---0069, GTA III and Vice City.
---Multiplies a float variable.
---@param variable number
---@param factor number
---@return number variable
function op.mult_float_var_by_float_var(variable, factor) end

---006B, GTA III and Vice City.
---Multiplies a float variable.
---@param variable number
---@param factor number
---@return number variable
function op.mult_float_lvar_by_float_lvar(variable, factor) end

---006D, GTA III and Vice City.
---Multiplies a float variable.
---@param variable number
---@param factor number
---@return number variable
function op.mult_float_var_by_float_lvar(variable, factor) end

---006F, GTA III and Vice City.
---Multiplies a float variable.
---@param variable number
---@param factor number
---@return number variable
function op.mult_float_lvar_by_float_var(variable, factor) end

---0015, GTA III and Vice City.
---Divides a float variable.
---@param variable number
---@param divisor number
---@return number variable
function op.div_float_var_by_val(variable, divisor) end

---0017, GTA III and Vice City.
---Divides a float variable.
---@param variable number
---@param divisor number
---@return number variable
function op.div_float_lvar_by_val(variable, divisor) end

---0071, GTA III and Vice City.
---Divides a float variable.
---@param variable number
---@param divisor number
---@return number variable
function op.div_float_var_by_float_var(variable, divisor) end

---0073, GTA III and Vice City.
---Divides a float variable.
---@param variable number
---@param divisor number
---@return number variable
function op.div_float_lvar_by_float_lvar(variable, divisor) end

---0075, GTA III and Vice City.
---Divides a float variable.
---@param variable number
---@param divisor number
---@return number variable
function op.div_float_var_by_float_lvar(variable, divisor) end

---0077, GTA III and Vice City.
---Divides a float variable.
---@param variable number
---@param divisor number
---@return number variable
function op.div_float_lvar_by_float_var(variable, divisor) end

---0078, GTA III and Vice City.
---Adds a rate times the time step to a float variable.
---@param variable number
---@param rate number
---@return number variable
function op.add_timed_val_to_float_var(variable, rate) end

---0079, GTA III and Vice City.
---Adds a rate times the time step to a float variable.
---@param variable number
---@param rate number
---@return number variable
function op.add_timed_val_to_float_lvar(variable, rate) end

---007A, GTA III and Vice City.
---Adds a rate times the time step to a float variable.
---@param variable number
---@param rate number
---@return number variable
function op.add_timed_float_var_to_float_var(variable, rate) end

---007B, GTA III and Vice City.
---Adds a rate times the time step to a float variable.
---@param variable number
---@param rate number
---@return number variable
function op.add_timed_float_lvar_to_float_lvar(variable, rate) end

---007C, GTA III and Vice City.
---Adds a rate times the time step to a float variable.
---@param variable number
---@param rate number
---@return number variable
function op.add_timed_float_lvar_to_float_var(variable, rate) end

---007D, GTA III and Vice City.
---Adds a rate times the time step to a float variable.
---@param variable number
---@param rate number
---@return number variable
function op.add_timed_float_var_to_float_lvar(variable, rate) end

---007E, GTA III and Vice City.
---Subtracts a rate times the time step from a float variable.
---@param variable number
---@param rate number
---@return number variable
function op.sub_timed_val_from_float_var(variable, rate) end

---007F, GTA III and Vice City.
---Subtracts a rate times the time step from a float variable.
---@param variable number
---@param rate number
---@return number variable
function op.sub_timed_val_from_float_lvar(variable, rate) end

---0080, GTA III and Vice City.
---Subtracts a rate times the time step from a float variable.
---@param variable number
---@param rate number
---@return number variable
function op.sub_timed_float_var_from_float_var(variable, rate) end

---0081, GTA III and Vice City.
---Subtracts a rate times the time step from a float variable.
---@param variable number
---@param rate number
---@return number variable
function op.sub_timed_float_lvar_from_float_lvar(variable, rate) end

---0082, GTA III and Vice City.
---Subtracts a rate times the time step from a float variable.
---@param variable number
---@param rate number
---@return number variable
function op.sub_timed_float_lvar_from_float_var(variable, rate) end

---0083, GTA III and Vice City.
---Subtracts a rate times the time step from a float variable.
---@param variable number
---@param rate number
---@return number variable
function op.sub_timed_float_var_from_float_lvar(variable, rate) end

---008C, GTA III and Vice City.
---Converts a float to an integer, cutting toward zero.
---@param float number
---@return integer variable
function op.cset_var_int_to_var_float(float) end

---008E, GTA III and Vice City.
---Converts a float to an integer, cutting toward zero.
---@param float number
---@return integer variable
function op.cset_lvar_int_to_var_float(float) end

---0090, GTA III and Vice City.
---Converts a float to an integer, cutting toward zero.
---@param float number
---@return integer variable
function op.cset_var_int_to_lvar_float(float) end

---0092, GTA III and Vice City.
---Converts a float to an integer, cutting toward zero.
---@param float number
---@return integer variable
function op.cset_lvar_int_to_lvar_float(float) end

---008D, GTA III and Vice City.
---Converts an integer to the nearest float.
---@param integer integer
---@return number variable
function op.cset_var_float_to_var_int(integer) end

---008F, GTA III and Vice City.
---Converts an integer to the nearest float.
---@param integer integer
---@return number variable
function op.cset_lvar_float_to_var_int(integer) end

---0091, GTA III and Vice City.
---Converts an integer to the nearest float.
---@param integer integer
---@return number variable
function op.cset_var_float_to_lvar_int(integer) end

---0093, GTA III and Vice City.
---Converts an integer to the nearest float.
---@param integer integer
---@return number variable
function op.cset_lvar_float_to_lvar_int(integer) end

---0094, GTA III and Vice City.
---Makes an integer variable positive.
---@param variable integer
---@return integer variable
function op.abs_var_int(variable) end

---0095, GTA III and Vice City.
---Makes an integer variable positive.
---@param variable integer
---@return integer variable
function op.abs_lvar_int(variable) end

---0096, GTA III and Vice City.
---Makes a float variable positive.
---@param variable number
---@return number variable
function op.abs_var_float(variable) end

---0097, GTA III and Vice City.
---Makes a float variable positive.
---@param variable number
---@return number variable
function op.abs_lvar_float(variable) end

---01FB, GTA III and Vice City.
---Gives a square root.
---@param value number
---@return number root
function op.sqrt(value) end

---02F6, GTA III and Vice City.
---Gives the sine of an angle in degrees.
---@param degrees number
---@return number sine
function op.sin(degrees) end

---02F7, GTA III and Vice City.
---Gives the cosine of an angle in degrees.
---@param degrees number
---@return number cosine
function op.cos(degrees) end

---0099, GTA III and Vice City.
---Gives a random integer from 0 to 32767.
---@return integer result
function op.generate_random_int() end

---0098, GTA III and Vice City.
---Gives a random float from 0 up to 0.5.
---@return number result
function op.generate_random_float() end

---0209, GTA III and Vice City.
---Gives a random integer from low up to, but not including, high.
---@param low integer
---@param high integer
---@return integer result
function op.generate_random_int_in_range(low, high) end

---0208, GTA III and Vice City.
---Gives a random float from low up to high.
---@param low number
---@param high number
---@return number result
function op.generate_random_float_in_range(low, high) end

---0459, GTA III and Vice City.
---Ends every thread with this name.
---@param name string
function op.terminate_all_scripts_with_this_name(name) end

---0417, GTA III and Vice City.
---Loads one of the script's missions, and starts a mission thread at its first byte.
---@param number integer
function op.load_and_launch_mission_internal(number) end

---00D8, GTA III and Vice City.
---Asks the world to release what the mission created. In dodo there is nothing to release.
function op.mission_has_finished() end

---0180, GTA III and Vice City.
---Names the global that is 1 while the player is on a mission.
---@param flag string|integer
function op.declare_mission_flag(flag) end

---045C, GTA III and Vice City.
---In the next frame, makes the loaded mission's thread RETURN from its body.
function op.fail_current_mission() end

---01BD, GTA III and Vice City.
---Gives the game time in milliseconds.
---@return integer ms
function op.get_game_timer() end
