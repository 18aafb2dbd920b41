-- Handles and pools, creation, owners, and what the game removes by itself.
local dodo = require "dodo"
local h = require "tests.lua.stage.helpers"
local equal = dodo.assert_equal

h.both("a handle is its slot times 256 plus the slot's uses", function(s, _, player)
  local first = s.vc and 1 or 257
  equal({ player.handle, s.char(5).handle, s.car(10).handle, s.car(20).handle, s.object(30).handle },
    { first, first + 256, first, first + 256, first })
end)

h.gta3("the cursor goes back to a freed slot, and the search starts after it", function(s, op)
  local a, b, c = s.car(10), s.car(20), s.car(30)
  op.delete_car(b.handle)
  op.delete_car(a.handle)
  equal({ s.car(40).handle, s.car(50).handle, c.handle }, { 514, 1025, 769 })
end)

h.gta3("a slot's uses wrap at 128, and an old value does not come back to life", function(s, op)
  local anchor, first = s.object(0), s.object(0)
  local handles = {}
  op.delete_object(first.handle)
  op.delete_object(anchor.handle)
  for i = 1, 128 do
    local it = s.object(0)
    handles[i] = it.handle
    if i < 128 then
      op.delete_object(it.handle)
      -- Going round the pool puts the cursor before the same slot again.
      repeat
        local other = op.create_object(1000, 0, 0, 0)
        op.delete_object(other)
      until other // 256 == 1
    end
  end
  equal({ handles[1], handles[126], handles[127], handles[128] }, { 514, 639, 512, 513 })
  equal({ first.handle, first.exists }, { 513, false })
end)

h.both("pickups and blips take the lowest slot, and count from 2", function(s, op)
  local a, b = op.add_blip_for_coord(0, 0, 0), op.add_blip_for_coord(0, 0, 0)
  op.remove_blip(a)
  equal({ a, b, op.add_blip_for_coord(0, 0, 0) }, { 131072, 131073, 196608 })
  equal(s.pickup(1000, 3, 50).handle, 131072)
  equal(s.object(0).handle, s.vc and 257 or 513) -- the pickup has the first object slot
end)

h.gta3("floating packages take the highest slots", function(_, op)
  equal({ op.create_floating_package(0, 0, 9), op.create_floating_package(0, 0, 9) }, { 131072 + 335, 131072 + 334 })
end)

h.both("a full pool is a fault", function(s, op, _, game)
  for kind, room in pairs { char = 139, car = 110, object = s.vc and 460 or 450 } do
    for i = 1, room do s[kind](10 * i, 1000) end
    h.raises("has room for only", s[kind], 0)
    equal(#game:entities(kind), room + (kind == "char" and 1 or 0))
  end
  h.raises("each pickup uses one", s.pickup, 1000, 3, 0)
  for _ = 1, s.vc and 75 or 32 do op.add_blip_for_coord(0, 0, 0) end
  h.raises("blips", op.add_blip_for_coord, 0, 0, 0)
end)

h.gta3("with no pickup slot left, money goes first, then a timed pickup, and then there is none", function(s, op)
  local timed, money = s.pickup(1000, 4, 50), s.pickup(1000, 7, 50)
  for _ = 1, 318 do s.pickup(1000, 3, 50) end
  equal({ s.pickup(1000, 3, 50).handle, money.exists, timed.exists }, { 196609, false, true })
  equal({ s.pickup(1000, 3, 50).handle, timed.exists }, { 196608, false })
  equal(op.create_pickup(1000, 3, 0, 0, 0), -1)
end)

h.both("chars and cars start whole, and police are armed", function(s, op)
  local char, car = s.char(5), s.car(10)
  equal({ char.health, char.armour, char.heading, char.dead, car.health }, { 100, 0, 0, false, 1000 })
  for model, armour in ipairs { 0, 50, 100, 100 } do
    local cop = s.char(5, 5 * model, 6, model)
    equal({ cop.armour, op.get_current_char_weapon(cop.handle) }, { armour, s.vc and 17 or 2 })
    assert(cop:shoot(car))
  end
  equal(s.char(5, 30, 4, 2).armour, 0)
end)

h.both("headings read back in the game's own range", function(s, op)
  local char = s.char(5)
  for set, read in pairs { [-90] = { -90, 270 }, [180] = { -180, 180 }, [720] = { 0, 0 }, [359] = { -1, 359 } } do
    op.set_char_heading(char.handle, set)
    equal(char.heading, read[s.vc and 2 or 1])
  end
end)

h.both("a request completes by the next frame, and four peds are always loaded", function(s, op, _, game)
  for _, model in ipairs { 0, 1, 7, s.vc and 28 or 8 } do assert(op.has_model_loaded(model)) end
  op.request_model(20)
  assert(not op.has_model_loaded(20))
  game:step()
  assert(op.has_model_loaded(20) and not op.has_model_loaded(21))
end)

h.both("a deleted vehicle's occupants die, and go in that frame", function(s, op, player, game)
  local car, char = s.car(10), s.char(5)
  char:enter(car)
  op.delete_car(car.handle)
  equal({ car.exists, char.exists, char.dead }, { false, true, true })
  game:step()
  h.refused("went with his vehicle", game:entity("char", char.handle))
  op.delete_car(player:take_car().handle)
  game:step()
  equal({ player.exists, op.is_player_dead(0) }, { true, true })
end)

h.both("the game removes released things that are far away, and no owned ones", function(s, op, player, game)
  local limits = { char = 51, car = s.vc and 120 or 130, object = s.vc and 51 or 80 }
  for kind, limit in pairs(limits) do
    player:place { 0, 0, 0 }
    local it, owned = s[kind](limit), s[kind](1000)
    op["mark_" .. kind .. "_as_no_longer_needed"](it.handle)
    game:step(2)
    assert(it.exists, kind)
    player:place { -0.01, 0, 0 }
    game:step()
    equal({ kind, it.exists, owned.exists }, { kind, false, true })
  end
end)

h.both("a released vehicle stays while an owned char sits in it", function(s, op, _, game)
  local car, char = s.car(500), s.char(5)
  char:enter(car)
  op.mark_car_as_no_longer_needed(car.handle)
  game:step()
  assert(car.exists)
  op.mark_char_as_no_longer_needed(char.handle)
  game:step()
  equal({ car.exists, char.exists }, { false, false })
end)

h.both("a released corpse lasts a while, and an owned one for good", function(s, op)
  local released, owned = s.char(5), s.char(10)
  released:kill()
  owned:kill()
  op.mark_char_as_no_longer_needed(released.handle)
  equal(s.time_until(function() return not released.exists end), (s.vc and 30000 or 60000) + 20)
  assert(owned.exists)
end)

h.both("a released object lasts 20 s in GTA III", function(s, op, _, game)
  local it = s.object(5)
  op.mark_object_as_no_longer_needed(it.handle)
  game:wait(20000)
  assert(it.exists)
  game:step()
  equal(it.exists, s.vc)
end)

h.both("any wreck goes after 60 s, once the player is not beside it", function(s, _, player, game)
  local far, near = s.car(0, 50), s.car(0, 100)
  far:kill()
  near:kill()
  player:place { s.vc and 6.5 or 7.5, 100, 0 }
  equal(s.time_until(function() return not far.exists end), 60020)
  h.refused("was a wreck that the game removed at 60", game:entity("car", far.handle))
  game:wait(5000)
  assert(near.exists)
  player:place { player.x + 0.01, 100, 0 }
  game:step()
  assert(not near.exists)
end)

h.both("released things go from a cleared area, and from under a new car", function(s, op)
  local inside, outside, owned, under = s.car(19), s.car(0, 21), s.car(10), s.car(-40)
  for _, it in ipairs { inside, outside, under } do op.mark_car_as_no_longer_needed(it.handle) end
  op.clear_area(0, 0, 0, 20, 1)
  s.car(-41)
  equal({ inside.exists, outside.exists, owned.exists, under.exists }, { false, true, true, false })
end)

h.gta3("the clean-up list holds 50, and 00D8 releases them", function(_, _, _, game)
  game:load({ source = [[
    LOAD_AND_LAUNCH_MISSION_INTERNAL 0
    TERMINATE_THIS_SCRIPT
    .mission
    NOP
    :again
    CREATE_OBJECT 1000 500.0 0.0 0.0 $object
    ADD_VAL_TO_INT_VAR $made 1
    IS_INT_VAR_GREATER_THAN_NUMBER $made 50
    GOTO_IF_FALSE @again
    WAIT 100
    MISSION_HAS_FINISHED
    TERMINATE_THIS_SCRIPT
  ]] })
  game:wait(80)
  equal(#game:entities "object", 51)
  game:join()
  equal(game:entities "object", { game:entity("object", game:global "object") })
end)

h.both("a blip follows its entity, outlives its death, and goes with it", function(s, op, _, game)
  local char = s.char(5)
  local blip = game:entity("blip", op.add_blip_for_char(char.handle))
  char:go_to { 8, 0, 0 }
  h.at(blip, 8, 0, 0)
  char:kill()
  game:step()
  assert(blip.exists)
  op.delete_char(char.handle)
  assert(not blip.exists)
end)
