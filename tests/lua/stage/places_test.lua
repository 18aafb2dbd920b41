-- The LOCATE_ and area families, touching, zones and plain geometry.
local dodo = require "dodo"
local h = require "tests.lua.stage.helpers"
local equal, fails = dodo.assert_equal, dodo.assert_fails

dodo.mission("LOCATE is a box of half-sizes, bounds included", function(game)
  local op = game.op
  game:player():place { 13, 24, 35 }
  assert(op.locate_player_any_means_2d(0, 10, 20, 3, 4, 0), "a corner is inside")
  assert(op.locate_player_any_means_2d(0, 16, 28, 3, 4, 1))
  assert(not op.locate_player_any_means_2d(0, 10, 20, 2.9, 4, 0)
    and not op.locate_player_any_means_2d(0, 10, 20, 3, 3.9, 0))
  assert(op.locate_player_any_means_3d(0, 10, 20, 30, 3, 4, 5, 0)
    and not op.locate_player_any_means_3d(0, 10, 20, 30, 3, 4, 4, 0))
  assert(not op.locate_player_any_means_2d(0, 13, 24, -3, -4, 0))
end)

dodo.mission("an area's corners come in any order", function(game)
  local op, man = game.op, h.char(game, 5, 6, 7)
  assert(op.is_char_in_area_2d(man, 5, 9, 0, 6, 0) and not op.is_char_in_area_2d(man, 4, 9, 0, 6, 0))
  assert(op.is_char_in_area_3d(man, 9, 0, 9, 0, 9, 7, 0) and not op.is_char_in_area_3d(man, 9, 0, 9, 0, 9, 8, 0))
end)

dodo.mission("an angled area lies to the left of its side", function(game)
  local function inside(x, y, ...)
    game:player():place { x, y, 5 }
    return game.op.is_player_in_angled_area_2d(0, ...)
  end
  for _, point in ipairs { { 0, 0 }, { 10, 4 }, { 5, 2 } } do assert(inside(point[1], point[2], 0, 0, 10, 0, 4, 0)) end
  for _, point in ipairs { { -0.1, 0 }, { 10.1, 4 }, { 5, -0.1 }, { 5, 4.1 } } do
    assert(not inside(point[1], point[2], 0, 0, 10, 0, 4, 0))
  end
  assert(inside(5, -2, 0, 0, 10, 0, -4, 0) and inside(4, 6, 0, 0, 10, 10, 2, 0)
    and not inside(6, 4, 0, 0, 10, 10, 2, 0))
  assert(not inside(0, 0, 0, 0, 0, 0, 4, 0) and not inside(5, 0, 0, 0, 10, 0, 0, 0))
  assert(game.op.is_player_in_angled_area_3d(0, 0, 0, 9, 10, 0, 5, 4, 0))
  assert(not game.op.is_player_in_angled_area_3d(0, 0, 0, 9, 10, 0, 6, 4, 0))
end)

-- Asks every opcode of the families about a place that holds everybody, and about one that is empty.
for _, options in ipairs { h.GTA3, h.VC } do
  dodo.mission("each opcode of the families demands what its name says: " .. (options.game or "gta3"), options,
    function(game)
    local op, player, count = game.op, game:player(), 0
    local man, other, box = h.char(game, 0, 1), h.char(game, 0, -1), op.create_object(1300, 1, 1, 0)
    local car, second = h.car(game, 5), h.car(game, -5)
    local firsts = { player = 0, char = man, car = car, object = box }
    local seconds = { char = other, car = second, object = box }
    local function check(riding, moving)
      for line in io.lines "opcodes/catalogue.tsv" do
        local name, gta3, vc, operands =
          line:match "^%x+\t([%w_]+)[^\t]*\t(%S+)\t(%S+)\t%S+\tsimulated\tcondition[^\t]*\t(.*)"
        local first, target = (operands or ""):match "^(%a+)! ([%a:]*)!?"
        if first and (options.game and vc or gta3) == "yes" and (name:find "^LOCATE" or name:find "AREA") then
          target = seconds[target:match "%a*$"]
          local axes = name:find "3D" and 3 or 2
          local function ask(low, high)
            local values = { firsts[first], target }
            for _ = 1, target and 0 or axes do values[#values + 1] = low end
            if name:find "ANGLED" then
              table.move({ high, low, high }, 1, axes, #values + 1, values)
              values[#values + 1] = high - low
            else
              for _ = 1, axes do values[#values + 1] = high end
            end
            values[#values + 1] = 0
            return op[name:lower()](table.unpack(values))
          end
          local expected = not (name:find(riding and "ON_FOOT" or "IN_CAR") or name:find "DEAD" or name:find "SHOOTING"
            or moving and first ~= "object" and name:find "STOPPED")
          equal(ask(name:find "^LOCATE" and 0 or -50, 50), expected, name)
          equal(ask(name:find "^LOCATE" and 900 or -50, name:find "^LOCATE" and 0.1 or -49), false, name)
          count = count + 1
        end
      end
    end
    check(false, false)
    player:enter(game:entity("car", car))
    game:entity("char", man):enter(game:entity("car", car))
    check(true, false)
    player:go_to { 8, 0, 0 }
    check(true, true)
    assert(count > 3 * 95, count)
  end)
end

dodo.mission("what stands on the ground passes every test of z", function(game)
  local op, man = game.op, game.op.create_char(4, 7, 0, 0, -100)
  game:player():place { 0, 0, 500 }
  assert(op.locate_char_any_means_3d(man, 0, 0, 77, 1, 1, 1, 0) and op.is_char_in_area_3d(man, -1, -1, 70, 1, 1, 80, 0))
  assert(op.locate_player_any_means_char_3d(0, man, 1, 1, 1, 0)
    and not op.locate_char_any_means_3d(man, 0, 0, 77, 1, 1, -1, 0))
end)

dodo.mission("the dead are still somewhere", function(game)
  local op, car = game.op, h.car(game, 100)
  op.explode_car(car)
  assert(op.locate_car_2d(car, 100, 0, 1, 1, 0) and op.is_car_dead_in_area_2d(car, 99, -1, 101, 1, 0))
end)

dodo.mission("touching is within 2 on foot, and 4 in a vehicle", function(game)
  local op, near, far = game.op, game.op.create_object(1300, 2, 2, 2), game.op.create_object(1300, 4, 0, 0)
  assert(op.is_player_touching_object_on_foot(0, near) and not op.is_player_touching_object(0, far))
  assert(not op.is_player_touching_object(0, 9999))
  game:player():take_car()
  assert(op.is_player_touching_object(0, far) and not op.is_player_touching_object_on_foot(0, near))
end)

dodo.mission("only what a script owns obscures a point", function(game)
  local car = h.car(game, 20)
  assert(game.op.is_point_obscured_by_a_mission_entity(21, 0, 0, 1, 1, 1))
  game.op.mark_car_as_no_longer_needed(car)
  assert(not game.op.is_point_obscured_by_a_mission_entity(21, 0, 0, 1, 1, 1))
end)

dodo.mission("distances, angles and feet", h.VC, function(game)
  local op = game.op
  equal({ op.get_distance_between_coords_2d(1, 1, 4, 5), op.get_distance_between_coords_3d(0, 0, 0, 2, 3, 6) },
    { 5, 7 })
  h.near({ op.get_angle_between_2d_vectors(-1, 1, 1, 1), op.convert_metres_to_feet(3.048) }, { 90, 10 })
  equal(op.convert_metres_to_feet_int(100), 328)
  assert(op.do_2d_rectangles_collide(0, 0, 2, 2, 2, 0, 2, 2)
    and not op.do_2d_rectangles_collide(0, 0, 2, 2, 0, 3, 2, 2))
end)

local ZONES = "# invented\nzone\nDOCKS, 0, 10.5, 0, -5, 20, 10, 5, 1\nDOCKS, 0, -9, -9, -9, 9, 9, 9, 1\nend\n"

dodo.mission("the first zone of a name counts, and an unknown name is warned of", { files = { ["gta3.zon"] = ZONES } },
  function(game)
  local op = game.op
  assert(not op.is_player_in_zone(0, "DOCKS") and op.is_char_in_zone(h.char(game, 10.5, 10, 5), "DOCKS"))
  assert(not op.is_char_in_zone(h.char(game, 15, 5, 6), "DOCKS") and not op.is_explosion_in_zone(0, "DOCKS"))
  op.add_explosion(19, 9, 0, 0)
  assert(op.is_explosion_in_zone(0, "DOCKS"))
  equal(game:asked(), {})
  assert(not op.is_player_in_zone(0, "DOCK"))
  h.warned(game, "unknown-zone")
  game:assume("is_player_in_zone", { 0, "DOCKS" }, true)
  assert(op.is_player_in_zone(0, "DOCKS"))
end)

dodo.mission("Vice City has two files, and without one the zone is outside",
  { game = "vc", files = { ["navig.zon"] = ZONES } },
  function(game)
    game:player():place { 15, 5, 0 }
    assert(game.op.is_player_in_zone(0, "DOCKS") and not game.op.is_player_in_info_zone(0, "DOCKS"))
    equal(game:asked(), { is_player_in_info_zone = 1 })
  end)

local function is_in_docks(text)
  local game <close> = dodo.new { files = { ["gta3.zon"] = text } }
  game:player():place { 10.5, 5, 0 }
  return game.op.is_player_in_zone(0, "DOCKS")
end

dodo.mission("a zone file reads the same however it was saved", function()
  assert(is_in_docks("\239\187\191" .. ZONES:gsub("\n", "\r\n")))
  assert(is_in_docks("Zones of 2003\n" .. ZONES:lower():gsub(", ", "\t"):gsub("zone\n", "ZONE\nname type x y z\n\n")))
  assert(is_in_docks((ZONES:gsub(", ", ";"):gsub("%.", ","))))
end)

dodo.mission("a damaged zone file is refused with its line", function()
  fails(is_in_docks, "gta3.zon:3: a zone has 9 fields", (ZONES:gsub("10.5, ", "")))
  fails(is_in_docks, "gta3.zon:3: 'ten' should be a number", (ZONES:gsub("10.5", "ten")))
  fails(is_in_docks, "gta3.zon: there are no zones", "")
  fails(is_in_docks, "gta3.zon:1002: too many zones", "zone\n" .. ("A 0 0 0 0 1 1 1 1\n"):rep(1001))
end)
