-- The classes of opcodes, stale handles, assumptions, a mission's end, and booting.
local dodo = require "dodo"
local h = require "tests.lua.stage.helpers"
local equal, fails = dodo.assert_equal, dodo.assert_fails

for column, edition in pairs { [3] = "gta3", [4] = "vc" } do
  dodo.mission("every opcode of " .. edition .. " has a class, and runs or is refused for a reason", function()
    local count = 0
    for line in io.lines "opcodes/catalogue.tsv" do
      local row = {}
      for field in line:gmatch "[^\t]+" do row[#row + 1] = field end
      local class = row[1]:find "^%x+$" and (row[column] == "yes" or row[column] == "cleo") and row[6]:match "%a*"
      assert(class ~= "", line)
      if class == "scenery" then assert(not row[7]:find "condition", line) end
      if class and class ~= "language" and class ~= "memory" and not row[8]:find "string"
        and not row[8]:find "rest" then
        local game <close> = dodo.new { game = edition }
        game:set_global("it", 0)
        local samples = { player = 0, char = h.char(game), car = h.car(game),
          object = game.op.create_object(1300, 0, 0, 0),
          pickup = game.op.create_pickup(1300, 3, 9, 9, 9), text = "KEY", global = "it", field = "range" }
        local values = {}
        for operand in row[8]:gmatch "[^ %-]+" do
          if not operand:find "^>" then values[#values + 1] = samples[operand:match "(%w+)!?$"] or 1 end
        end
        local ok, message = pcall(game.op[tonumber(row[1], 16)], table.unpack(values))
        assert(ok or class == "simulated" and not tostring(message):find "no handler", message)
        count = count + 1
      end
    end
    assert(count > 750, count)
  end)
end

dodo.mission("a stale handle says what it named, and when and why that went", function()
  local game <close> = dodo.new(h.GTA3)
  h.load_models(game, 110)
  h.mission(game, "CREATE_CAR 110 90.0 0.0 0.0 $car\nEXPLODE_CAR $car\n:watch\nWAIT 500\n"
    .. "SET_CAR_HEAVY $car 1\nGOTO @watch")
  local message = tostring(select(2, pcall(game.wait, game, 70000)))
  assert(message:find "$car, made on line 4, was a wreck that the game removed at 60 s", message)
  assert(message:find "ask IS_CAR_DEAD", message)
end)

dodo.mission("other handles that name nothing are explained too", h.GTA3, function(game)
  local op, man = game.op, h.char(game)
  game:wait(1500)
  op.delete_char(man)
  fails(op.get_char_health, "char 513 was deleted at 1.5 s", man)
  fails(op.add_blip_for_char, "char 513", man)
  fails(op.get_car_health, "0 is what a variable holds", 0)
  fails(op.get_car_health, "-1 is what an opcode gives", -1)
  fails(op.is_object_on_screen, "object 777 does not exist", 777)
  fails(op.get_player_health, "there is no player 257", 257)
  fails(op.create_player, "there is no player 1", 1, 0, 0, 0)
end)

dodo.mission("the game does not always get as far as a stale handle", function(game)
  local op, man, gone, car = game.op, h.char(game), h.char(game), h.car(game)
  op.set_char_obj_goto_char_on_foot(man, gone)
  op.char_look_at_char_always(man, gone)
  op.delete_char(gone)
  op.set_char_obj_goto_char_on_foot(man, gone)
  op.char_look_at_char_always(man, gone)
  op.point_camera_at_char(gone, 0, 0)
  op.set_char_obj_leave_car(man, 9999)
  op.add_blip_for_char_old(gone, 0, 2)
  fails(op.add_blip_for_char_old, "was deleted", gone, 0, 3)
  fails(op.set_char_obj_kill_char_on_foot, "was deleted", man, gone)
  op.stop_char_looking(man)
  fails(op.char_look_at_char_always, "was deleted", man, gone)
  op.warp_char_into_car(man, car)
  fails(op.set_char_obj_leave_car, "car 9999", man, 9999)
  op.set_char_health(man, 0)
  op.set_char_obj_kill_char_on_foot(man, gone)
end)

dodo.mission("targeting a stale char crashes only with a gun in hand", h.VC, function(game)
  assert(not game.op.is_player_targetting_char(0, 9999))
  game.op.give_weapon_to_player(0, 17, 9)
  game:step()
  fails(game.op.is_player_targetting_char, "char 9999", 0, 9999)
end)

dodo.mission("an outside opcode gives a quiet default, and is listed", function(game)
  local op = game.op
  equal({ op.is_button_pressed(0, 1), op.is_button_pressed(0, 2), op.is_collision_in_memory(1) },
    { false, false, true })
  equal({ op.get_closest_car_node(5, 5, 5) }, { 0, 0, 10 })
  equal({ op.grab_catalina_heli(), op.get_body_cast_health() }, { -1, 1000 })
  op.shake_cam(1)
  equal(game:asked(), { is_button_pressed = 2, is_collision_in_memory = 1, get_closest_car_node = 1,
    grab_catalina_heli = 1,
    get_body_cast_health = 1 })
  h.warned(game, "")
end)

dodo.mission("the newest assumption that fits wins, and a handler beats them all", function(game)
  local op = game.op
  game:assume("is_button_pressed", { 0, 16 }, true)
  assert(op.is_button_pressed(0, 16) and not op.is_button_pressed(0, 15))
  game:assume("is_button_pressed", nil, true)
  game:assume("is_button_pressed", { 0, 15 }, false)
  assert(op.is_button_pressed(0, 14) and not op.is_button_pressed(0, 15))
  game:assume("is_button_pressed", { 0, 15 }, true)
  assert(op.is_button_pressed(0, 15))
  game:assume("get_closest_car_node", { 0.1, 2, 3 }, 4, 5, 6.5)
  equal({ op.get_closest_car_node(0.1, 2, 3) }, { 4, 5, 6.5 })
  equal({ op.get_closest_car_node(0.1, 2, 4) }, { 0, 0, 10 })
  game:define("is_button_pressed", function() return false end)
  assert(not op.is_button_pressed(0, 15))
end)

dodo.mission("a snapshot keeps the assumptions", function(game)
  game:assume("is_garage_open", { 1 }, true)
  local saved = game:save()
  game:assume("is_garage_open", nil, false)
  game:assume("is_garage_open", { 2 }, true)
  game:restore(saved)
  assert(game.op.is_garage_open(1) and not game.op.is_garage_open(2))
end)

dodo.mission("a wrong assumption is refused", function(game)
  fails(game.assume, "only an outside or a memory opcode", game, "is_car_dead", nil, true)
  fails(game.assume, "2 inputs", game, "is_button_pressed", { 0 }, true)
  fails(game.assume, "too many results", game, "is_button_pressed", nil, true, 5)
end)

dodo.mission("a script owns the car that it is assumed to find", function(game)
  local car = game:player():take_car()
  game:player():leave()
  game:assume("get_random_car_of_type_in_area", nil, car.handle)
  equal(game.op.get_random_car_of_type_in_area(0, 0, 9, 9, -1), car.handle)
  game:player():place { 900, 0, 0 }
  game:step()
  assert(car.exists)
end)

dodo.mission("a memory opcode stops, unless it is assumed or skipped", function(game)
  fails(game.op.read_memory, "cannot run outside the game", 0x1000, 4, 0)
  fails(game.op.read_memory, "game:assume", 0x1000, 4, 0)
  game:assume("read_memory", { 0x1000, 4, 0 }, 77)
  equal(game.op.read_memory(0x1000, 4, 0), 77)
  fails(game.op.read_memory, "cannot run outside the game", 0x1004, 4, 0)
  local skipping <close> = dodo.new { unknown_opcodes = "skip" }
  equal({ skipping.op.read_memory(0x1000, 4, 0), skipping.op.get_player_health(0) }, { 0, 100 })
end)

dodo.mission("a mission's clean-up releases what it made and kept no claim to", function(game)
  h.mission(game, [[
    SCRIPT_NAME 'LOVE3'
    CREATE_CHAR 4 7 90.0 0.0 0.0 $gone
    CREATE_CHAR 4 7 95.0 0.0 0.0 $kept
    DONT_REMOVE_CHAR $kept
    CREATE_FLOATING_PACKAGE 50.0 0.0 0.0 $package
    CREATE_PICKUP 172 3 50.0 0.0 0.0 $bat
    LOAD_SPECIAL_CHARACTER 1 'EIGHT'
    LOAD_MISSION_AUDIO 'RING'
    ADD_SPRITE_BLIP_FOR_CONTACT_POINT 0.0 0.0 0.0 1 $next
    WAIT 1000
    MISSION_HAS_FINISHED
    TERMINATE_THIS_SCRIPT
  ]])
  local op = game.op
  op.mission_has_finished()
  game:wait(500)
  assert(not op.is_char_dead(game:global "gone"), "only a mission thread cleans up")
  assert(game:join(1000))
  h.warned(game, "")
  equal({ op.is_char_dead(game:global "gone"), op.is_char_dead(game:global "kept"), #game:entities "pickup" },
    { true, false, 1 })
  assert(not op.has_mission_audio_loaded() and not op.has_special_character_loaded(1))
end)

dodo.mission("the 51st thing of a mission is left off its list", function(game)
  h.mission(game, ("CREATE_OBJECT 1300 500.0 0.0 0.0 $box\n"):rep(51) .. "MISSION_HAS_FINISHED")
  equal(#game:entities "object", 1)
  h.warned(game, "cleanup-full")
end)

dodo.mission("a mission's end lists what it has left behind", function(game)
  game.op.add_blip_for_coord(0, 0, 0)
  h.mission(game, "SET_VAR_INT $time 9000\nDISPLAY_ONSCREEN_TIMER $time\nDISPLAY_ONSCREEN_COUNTER $score 0\n"
    .. ("ADD_BLIP_FOR_COORD 0.0 0.0 0.0 $blip\n"):rep(5) .. "MISSION_HAS_FINISHED")
  local message = h.warned(game, "left-behind")
  assert(message:find "its timer, a counter, the blip $blip made on line 7, .*, and 2 more$", message)
end)

dodo.mission("a mission that tidies up still has to finish, and to clear its flag", function(game)
  h.mission(game, [[
    SET_VAR_INT $on_mission 1
    DISPLAY_ONSCREEN_TIMER $time
    DISPLAY_ONSCREEN_COUNTER $score 0
    ADD_BLIP_FOR_COORD 0.0 0.0 0.0 $blip
    CLEAR_ONSCREEN_TIMER $time
    CLEAR_ONSCREEN_COUNTER $score
    REMOVE_BLIP $blip
    TERMINATE_THIS_SCRIPT
  ]])
  h.warned(game, "mission-not-finished still-on-mission")
end)

local BOX = "CREATE_OBJECT 1300 0.0 0.0 0.0 $box\n"

-- The lines of a thread, and whether it has to finish if it is loaded, and if it is launched at a label.
for name, case in pairs {
  ["keeps what it makes"] = { BOX .. "DONT_REMOVE_OBJECT $box\n", false, false },
  ["leaves a thing on the list"] = { BOX, true, true },
  ["waits"] = { "WAIT 0\n", true, false },
} do
  dodo.mission("whether a loaded mission has to finish if it " .. name, function(game)
    h.mission(game, case[1] .. "TERMINATE_THIS_SCRIPT")
    game:step()
    h.warned(game, case[2] and "mission-not-finished" or "")
  end)

  dodo.mission("whether a thread beside a mission has to finish if it " .. name, function(game)
    game:load { source = "DECLARE_MISSION_FLAG $on_mission\nSET_VAR_INT $on_mission 1\nLAUNCH_MISSION @job\nWAIT 0\n"
      .. "LAUNCH_MISSION @it\nTERMINATE_THIS_SCRIPT\n:job\n" .. BOX .. "WAIT 9000\n:it\n" .. case[1]
      .. "TERMINATE_THIS_SCRIPT" }
    game:step(5)
    h.warned(game, case[3] and "mission-not-finished" or "")
  end)
end

dodo.mission("the outcome is that of the last mission started", h.VC, function(game)
  equal(game:outcome(), nil)
  game.op.print_big("M_FAIL", 1, 1)
  equal(game:outcome(), "failed")
  game.op.register_mission_passed "JOB"
  equal(game:outcome(), "passed")
  h.mission(game, "SET_VAR_INT $on_mission 1\nGOSUB @body\nHAS_DEATHARREST_BEEN_EXECUTED\n:body\nWAIT 9000")
  equal(game:outcome(), nil)
  game:player():kill()
  game:step(2)
  equal(game:outcome(), "failed")
  game.op.register_oddjob_mission_passed()
  equal(game:outcome(), "passed")
end)

local function script(edition, launch, set_up)
  return { source = ([[
    .game %s
    CREATE_OBJECT 1300 5.0 6.0 7.0 $door
    START_NEW_SCRIPT @other
    %s
    WAIT 0
    :other
    SET_VAR_INT $late 1
    TERMINATE_THIS_SCRIPT
    .mission 0
    %s
    ADD_VAL_TO_INT_VAR $more 1
    START_NEW_SCRIPT @other
    TERMINATE_THIS_SCRIPT
    .mission 1
    GET_OBJECT_COORDINATES $door $x $y $z
    MISSION_HAS_FINISHED
  ]]):format(edition, launch and "LOAD_AND_LAUNCH_MISSION_INTERNAL 0" or "", set_up or "") }
end

local function boot(...)
  local game <close> = dodo.new()
  game:load(script(...), { mission = 1, boot = true })
  equal(#game:threads(), 1)
  assert(game:join(100))
  equal({ game:global("x", "float"), game:global "late" }, { 5, 0 })
  return game:global "more", #game:diagnostics()
end

dodo.mission("booting runs the main thread to its first WAIT, and any mission 0 that is set-up", function()
  equal({ boot "gta3" }, { 0, 0 })
  equal({ boot("gta3", true) }, { 1, 0 })
  equal({ boot("gta3", true, "WAIT 0") }, { 0, 0 })
  equal({ boot "vc" }, { 1, 0 })
  equal({ boot("vc", true, "WAIT 500") }, { 1, 0 })
  equal({ boot("vc", true, "WAIT 60000") }, { 0, 1 })
end)

dodo.mission("a handle of 0 in a mission that started alone suggests booting", function()
  local game <close> = dodo.new()
  game:load(script "gta3", { mission = 1 })
  fails(game.step, "--boot", game, 2)
end)
