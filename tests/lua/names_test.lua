-- Lua takes the words that scripts and the wiki use, and refuses those that nobody does.
local dodo = require "dodo"
local equal, fails = dodo.assert_equal, dodo.assert_fails

dodo.mission("operands may be constants, entities and booleans", function(game)
  local op, player = game.op, game:player()
  op.request_model "CAR_PONY"
  op.load_all_models_now()
  assert(op.has_model_loaded "pony" and op.has_model_loaded(103))
  local van = game:entity("car", op.create_car("pony", 5, 0, 0))
  assert(op.is_car_model(van, "PONY") and not op.is_car_dead(van))
  op.give_weapon_to_player(0, "uzi", 10)
  op.give_weapon_to_char(player, "Colt45", 7)
  equal({ op.get_ammo_in_player_weapon(player, "WEAPONTYPE_UZI"), op.get_ammo_in_player_weapon(0, 2) }, { 10, 7 })
  assert(op.locate_player_any_means_2d(player, 0, 0, 1, 1, false))
  local flags = {}
  game:define("set_player_control", function(_, flag) flags[#flags + 1] = flag end)
  op.set_player_control(0, false)
  op.set_player_control(0, true)
  equal(flags, { 0, 1 })
  equal(player:take_car("taxi").model, 110)
  equal(game:weapon("WEAPONTYPE_PISTOL").name, "Colt45")
  game:define("get_random_car_of_type_in_area", function() return van end)
  equal(op.get_random_car_of_type_in_area(0, 0, 1, 1, "pony"), van.handle)
  game:set_global("van", van)
  equal(game:global "van", van.handle)
  op.delete_car(van)
  assert(op.is_car_dead(van))

  fails(op.request_model, "did you mean 'PONY'", "ponny")
  fails(op.request_model, "expected an integer", "103")
  fails(op.request_model, "expected an integer", true)
  fails(op.is_char_dead, "expected a char's handle, got ", van)
  fails(op.is_player_dead, "bad operand 'player'", van)
  fails(op.is_char_dead, "another game", dodo.new():player())
end)

dodo.mission("CLEO's long strings reach assumptions and definitions", function(game)
  local op = game.op
  game:assume("does_file_exist", { "cleo/a long name.ini" }, true)
  assert(op.does_file_exist "CLEO/a long name.ini" and not op.does_file_exist "cleo/other.ini")
  game:assume("is_button_pressed", { "pad1", "cross" }, true)
  assert(op.is_button_pressed(0, 16))
  local given
  game:define("print_help_formatted", function(...) given = { ... } end)
  op.print_help_formatted("%d of %s at %f", 3, "the packages", 1.5)
  equal(given, { "%d of %s at %f", 3, "the packages", 1.5 })
  op.print_help_formatted "nothing more"
  equal(given, { "nothing more" })
  fails(op.print_help_formatted, "expected")
end)

dodo.mission("a field that no game has raises, with the nearest name", function(game)
  local spawned
  game:on("spawn", function(event) spawned = event end)
  game.op.start_drug_run()
  game:step()
  for _, case in ipairs {
    { game:weapon "Uzi", "damge", "damage" }, { game:aircraft "drug_run", "froward", "forward" },
    { game:player(), "helth", "health" }, { game:player(), "kil", "kill" }, { spawned, "knid", "kind" },
    { game:inventory()[1], "totl", "total" }, { game:route "drug_run", "lenght", "length" },
    { game:route("drug_run")[1], "distnace", "distance" }, { game:weapons(), "Uzzi", "Uzi" },
    { game:asked(), "is_buton_pressed", "is_button_pressed" }, { dodo, "mision", "mission" },
    { dodo, "load_weapons", "dodo.read_weapons" }, { game.op, "spawn_dodo", "start_drug_run" },
  } do
    local message = fails(function() return case[1][case[2]] end, case[2])
    assert(message:lower():find(case[3]:lower(), 1, true), message)
  end
  assert(game:weapon("Uzi").slot == nil and spawned.by == nil and game:asked().is_button_pressed == nil)
end)

dodo.mission("a misspelt global of the script is not made anew", function(game)
  game:load { source = "0004: $countdown 5\n004E:" }
  game:step()
  fails(game.set_global, "did you mean 'countdown'", game, "countdwn", 1)
end)

dodo.mission("a script that never has a turn fails its mission", function()
  local source = "004E:\n.mission 0\n004E:"
  local function play(mission, frames)
    dodo.mission("inner", function(game)
      game:load({ source = source }, { mission = mission })
      game:step(frames)
    end)
  end
  fails(play, "the script loaded here never ran", nil, 0)
  fails(play, "the script loaded here never ran", 0, 1)
  play(nil, 1)
  play(0, 2)
end)

dodo.mission("the wiki's words name games, flights, skills and columns", { game = "III" }, function(game)
  game.op.start_drug_drop_off()
  equal({ game:flight "flight3", game:flight "flight4.dat" }, { "idle", "flying" })
  local uzi = game:weapons().uzi
  equal({ uzi["Firing Rate"], uzi.Reload, uzi["Amount of Ammunition"] }, { uzi.firing_rate, uzi.reload_ms, uzi.clip })
  equal(game.op.get_weapon_int("uzi", "Gangster", "Firing Rate"), uzi.firing_rate)
  equal(dodo.read_weapons("scripts/data/gta3/weapon.dat").Uzi, uzi)
  local sa, vc = dodo.new { game = "San Andreas" }, dodo.new { game = "Vice City" }
  for level, skill in ipairs { "Poor", "Gangster", "Hitman", "Cop" } do
    equal(sa:weapon("pistol", skill).skill, level - 1)
  end
  equal(sa:weapons().AK47.skill, 1)
  equal(vc:route "flight3.dat", vc:route "Police Maverick")
end)

local two_nodes = { files = { ["flight2.dat"] = "2\n0 0 50\n300 400 60\n" } }

dodo.mission("a route is the path as it is flown", two_nodes, function(game)
  local route = game:route "dodo"
  equal({ #route, route.length, route.closed, route[2] },
    { 2, 1000, true, { x = 300, y = 400, z = 60, distance = 500 } })
  equal(game:route "maverick", nil)
end)

dodo.mission("a nil that is passed on shows its reason", function(game)
  local player = game:player()
  local _, no_car = game:entity("car", 513)
  fails(function() player:enter(game:entity("car", 513)) end, no_car)
  fails(function() game.op.delete_car(game:entity("car", 513)) end, no_car)
  local _, no_plane = game:aim("drug_run", player)
  fails(function() game:fire_rocket { from = player, direction = game:aim("drug_run", player) } end, no_plane)
  fails(function() player:go_to(game:aircraft "drug_run") end, select(2, game:aircraft "drug_run"))
end)

dodo.mission("a global has the type that its source declares", function(game)
  game:load { bytes = "VAR_FLOAT height\nheight = 2.5\nTERMINATE_THIS_SCRIPT\n", name = "main.sc" }
  game:step()
  equal(game:global "height", 2.5)
  game:set_global("height", 3)
  equal(game:global("height", "float"), 3)
end)
