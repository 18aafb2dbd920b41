-- A whole mission, prototyped: take a launcher from two guards, down the Dodo, and fetch its cargo.
local dodo = require "dodo"

local X, Y, Z = 790, -170, 40 -- the rooftop

---The mission, as its script would have it. Returns true if it is passed.
---@param game dodo.Game
---@return boolean
local function ambush(game)
  local op = game.op
  op.register_mission_given()
  ---Waits for a goal, unless the mission is lost first.
  ---@param goal fun(): boolean
  ---@return boolean
  local function reach(goal)
    local function lost() return op.is_player_dead(0) or op.has_drug_run_been_completed() end
    game:wait_until(function() return lost() or goal() end)
    return not lost()
  end

  op.request_model "gang01"
  local marker = op.add_blip_for_coord(X, Y, Z)
  local arrived = reach(function() return op.locate_player_any_means_2d(0, X, Y, 25, 25, 0) end)
  op.remove_blip(marker)
  if not arrived then return false end

  for side = -3, 3, 6 do
    local guard = op.create_char("gang_mafia", "gang01", X, Y + side, Z - 1)
    op.give_weapon_to_char(guard, "pistol", 100)
    op.add_armour_to_char(guard, 50)
    op.set_char_accuracy(guard, 100)
    op.set_char_obj_kill_player_on_foot(guard, 0)
  end
  op.create_pickup_with_ammo(op.get_weapontype_model "rocket", "once", 2, X, Y, Z)
  op.start_drug_run()
  local x, y, z
  local downed = reach(function()
    if op.has_drug_plane_been_shot_down() then return true end
    x, y, z = op.find_drug_plane_coordinates() -- the game crashes if this is asked any later
    return false
  end)
  if not downed then return false end

  local package = op.create_floating_package(x, y, z)
  op.add_blip_for_pickup(package)
  return reach(function() return op.has_pickup_been_collected(package) end)
end

---Starts the mission, walks up to the guards and fights them. Returns true if the player lives.
---@param game dodo.Game
---@return boolean
local function fight(game)
  game:start(function()
    if ambush(game) then
      game.op.add_score(0, 5000)
      game.op.register_mission_passed("AMBUSH")
    else
      game.op.print_big("M_FAIL", 5000, 1)
    end
    game.op.mission_has_finished()
  end)
  local player = game:player()
  player:arm("uzi", 60)
  player:place { X - 60, Y, Z }
  player:go_to { X - 25, Y, Z }
  game:step()
  for _, guard in ipairs(game:entities "char") do
    if guard ~= player and not player:attack(guard) then return false end
  end
  return true
end

---Plays as well as he can.
---@param game dodo.Game
local function play(game)
  local player = game:player()
  if not fight(game) then return end
  player:go_to(game:entities("pickup")[1])
  game.op.set_current_player_weapon(0, "rocket")
  game:assert_within(60000, function() return game:aim("drug_run", player) end)
  assert(player:shoot(assert(game:aircraft "drug_run")))
  game:assert_within(10000, game.op.has_drug_plane_been_shot_down)
  game:step()
  local pickups = game:entities "pickup"
  local package = pickups[#pickups]
  player:take_car("speeder"):go_to { package.x, package.y, 0 }
end

local HIT = { enemy_fire = "hit" } -- by default, ordered attacks miss the player

dodo.mission("the player wins", HIT, function(game)
  play(game)
  game:join()
  dodo.assert_equal({ game:outcome(), game:player().money }, { "passed", 5000 })
end)

dodo.mission("the Dodo lands if nobody shoots at it", HIT, function(game)
  assert(fight(game))
  game:join()
  dodo.assert_equal({ game:outcome(), game:flight "drug_run" }, { "failed", "landed" })
end)

local WEAK_UZI = { enemy_fire = "hit", data = { "weak_uzi", "@sample" } }

dodo.mission("with half the Uzi's damage, the same play loses", WEAK_UZI, function(game)
  play(game)
  game:join()
  dodo.assert_equal({ game:outcome(), game:player().dead }, { "failed", true })
end)
