-- Entities as Lua values: their fields, their events, and their misuse.
local dodo = require "dodo"
local shell = require "tests.shell"
local h = require "tests.lua.stage.helpers"
local equal = dodo.assert_equal

h.both("the player exists in a new game, and his fields are live", function(_, op, player, game)
  equal({ player.kind, player.exists, player.model, player.x, player.y, player.z, player.money, player.wanted },
    { "char", true, 0, 0, 0, 0, 0, 0 })
  op.create_player(0, 10, 20, 30)
  op.add_score(0, 5)
  equal({ player.x, player.y, player.z, player.money, game:outcome() }, { 10, 20, 31, 5 })
  assert(player == game:player() and player == game:entity("char", op.get_player_char(0)))
  equal(({ [player] = "key" })[game:entities()[1]], "key")
  equal(tostring(player), "the player")
end)

h.gta3("entities are listed oldest first, whatever their slots", function(s, op, player, game)
  local old, car, char = s.char(5), s.car(10), s.char(15)
  op.delete_char(old.handle)
  local pickup, new = s.pickup(1000, 3, 50), s.char(20)
  local blip = game:entity("blip", op.add_blip_for_car(car.handle))
  equal(game:entities(), { player, car, char, pickup, new, blip })
  equal(game:entities "char", { player, char, new })
  equal({ blip.model == nil, char.money == nil, char ~= new, car ~= player }, { true, true, true, true })
end)

h.gta3("an entity that has gone says so", function(s, op, player, game)
  local car = s.car(10)
  op.delete_car(car.handle)
  equal({ car.kind, car.handle, car.exists, car.dead, car.x, car.health }, { "car", 257, false, true })
  h.refused("car 257 was deleted at 0.02 s", game:entity("car", 257))
  h.refused("there is no car 0", game:entity("car", 0))
  h.refused("there is no blip -1", game:entity("blip", -1))
  h.refused("was deleted", player:shoot(car))
  h.raises("was deleted", car.kill, car)
  h.raises("was deleted", player.go_to, player, car)
  h.raises("was deleted", player.enter, player, car)
end)

h.gta3("misuse is an error that names it", function(s, _, player, game)
  local car, pickup, other = s.car(10), s.pickup(1000, 3, 50), dodo.new()
  h.raises("read-only", function() player.x = 1 end)
  h.raises("health", function() return player.helth end)
  h.raises("with a colon", player.kill)
  h.raises("pickup", game.entity, game, "pikup", 1)
  h.raises("handle", game.entity, game, "car", "1")
  h.raises("car 257 cannot shoot", car.shoot, car, player)
  h.raises("cannot be hurt", pickup.kill, pickup)
  h.raises("cannot travel", pickup.go_to, pickup, player)
  h.raises("cannot be entered", player.enter, player, pickup)
  h.raises("expected an entity", player.enter, player, 257)
  h.raises("another game", player.shoot, player, other:player())
  h.raises("himself", player.shoot, player, player)
  h.raises("an aircraft or a point", player.shoot, player)
  h.raises("only the player", car.take_car, car)
  h.raises("not a vehicle", player.take_car, player, 10)
  h.raises("0 or more", player.damage, player, -1)
  h.raises("above 0", player.go_to, player, car, 0)
  h.raises("24 hours", player.go_to, player, { 1e8, 0, 0 })
  h.raises("within", player.place, player, { 1e10, 0, 0 })
  h.raises("have a stage", function() dodo.new { game = "sa" }:player() end)
  equal({ player.x, player.health, game.frame }, { 0, 100, 1 })
  other:close()
end)

h.gta3("what the game would not allow is refused", function(s, op, player)
  local car, char = s.car(50), s.char(5)
  op.lock_car_doors(car.handle, 2)
  h.refused("is locked", player:enter(car))
  car:kill()
  char:kill()
  h.refused("is a wreck", player:enter(car))
  h.refused("is dead", char:go_to(car))
  h.refused("is dead", char:shoot(car))
  h.refused("is dead", char:damage(1))
end)

local function story(s, op, player)
  local guard, pickup = s.char(20), s.pickup(175, 3, 30)
  op.give_weapon_to_player(0, 7, 5)
  assert(player:shoot(guard) and player:go_to(pickup) and player:shoot { 0, 0, 0 })
end

local STORY = {
  "20 created char 513", "20 created pickup 131072", "40 shot char 257 7 char 513", "40 died char 513 7 the player",
  "6400 collected pickup 131072 8 the player", "6400 removed pickup 131072 was collected",
  "6720 shot char 257 7",
}

for _, in_thread in ipairs { false, true } do
  h.gta3("events are the same in " .. (in_thread and "a thread" or "the body"), function(s, op, player, game)
    local heard = {}
    for _, name in ipairs { "created", "removed", "died", "collected", "shot" } do
      game:on(name, function(e)
        local words = { e.time, e.event, e.kind, e.handle }
        for _, field in ipairs { "weapon", "target", "by", "cause" } do
          words[#words + 1] = e[field] and tostring(e[field])
        end
        heard[#heard + 1] = table.concat(words, " ")
        assert(e.entity.handle == e.handle and e.model and e.x)
      end)
    end
    if in_thread then
      game:start(story, s, op, player)
      game:join()
    else
      story(s, op, player)
    end
    equal(heard, STORY)
  end)
end

h.gta3("a handler may change the stage, but not wait", function(s, op, player, game)
  game:on("created", function(e)
    if e.kind == "car" then op.delete_car(e.handle) end
  end)
  game:on("died", function() h.raises("handlers", player.go_to, player, { 1, 0, 0 }) end)
  s.char(5):kill()
  equal({ player:take_car() == nil, #game:entities "car" }, { true, 0 })
end)

h.gta3("a finalizer cannot change the list that is being read", function(s, op, _, game)
  local handles = {}
  for i = 1, 100 do handles[i] = op.create_object(1000, i, 0, 0) end
  for _ = 1, 200 do
    setmetatable({}, { __gc = function() pcall(function() op.delete_object(table.remove(handles)) end) end })
    for _, it in ipairs(game:entities "object") do assert(it.kind == "object") end
  end
  assert(s.player.exists)
end)

h.gta3("a restore brings entities back, and forgets those made since", function(s, op, player, game)
  local car = s.car(10)
  local saved = game:save()
  op.delete_car(car.handle)
  local later = s.char(5)
  player:go_to(later)
  game:restore(saved)
  local object = s.object(1)
  equal({ car.exists, later.exists, object.exists, later == object, player.x }, { true, false, true, false, 0 })
end)

h.gta3("an entity is a point", function(s, _, player, game)
  local car = s.car(3, 4)
  dodo.assert_near(car, { 3, 4, 0 })
  player:place(car)
  assert(game:fire_rocket { from = player, at = s.car(50) })
  dodo.assert_near(game:rockets()[1], player)
end)

local function report(body)
  return dodo.assert_fails(dodo.mission, "stop", "inner", function(game)
    body(game, game.op, game:player())
    error "stop"
  end)
end

dodo.mission("a failure's report lists the player and the newest entities", function()
  shell.lacks(report(function() end), "stage:")
  local text = report(function(game, op, player)
    for i = 1, 20 do op.create_object(1000, i, 0, 0) end
    local car = player:take_car()
    op.add_blip_for_car(car.handle)
    op.add_score(0, 7)
    car:damage(900)
    game:entity("char", op.create_char(6, 1, 9, 0, 0)):kill()
  end)
  shell.has(text, "stage:\n  char 257, the player, at 0.00, 0.00, 0.00: health 100, in car 257, $7\n  (11 older")
  shell.has(text, "car 257, model LANDSTAL, at 0.00, 0.00, 0.00: health 100, burning, released\n")
  shell.has(text, "blip 131072 at 0.00, 0.00, 0.00, on car 257\n  char 513, model COP, at 9.00, 0.00, 1.00: dead")
end)
