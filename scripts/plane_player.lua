-- A player for GTA III's two plane missions, S.A.M. and A Drop in the Ocean. It defines no opcode:
--
--   dodo run main.scm --mission 73 --boot --with scripts/plane_player.lua --for 15m -- shoot
--
-- He fetches whatever packages the radar shows, and walks to the marker that appears after them.
-- With "shoot" after the --, he first brings the Dodo down.

local TOP_SPEED = 40

-- Water over which each Dodo comes low, on the stock paths.
local LOW_PASS = { drug_run = { -730, -1330, 0 }, drop_off = { 720, -1110, 0 } }

local shoots = arg[1] == "shoot"
assert(shoots or not arg[1], "the only word that this player takes after the -- is 'shoot'")

---@param game dodo.Game
---@param point dodo.Point
local function sail(game, point)
  local player = game:player()
  if not player.car then player:take_car "speeder" end
  player:go_to(point, TOP_SPEED)
end

--- S.A.M. leaves a launcher for him. Otherwise he has brought his own.
---@param game dodo.Game
---@param launcher dodo.Entity?
local function arm(game, launcher)
  local player = game:player()
  if launcher then
    sail(game, launcher)
    player:leave()
    player:go_to(launcher)
  else
    game.op.give_weapon_to_player(player, "RocketLauncher", 1)
  end
  game.op.set_current_player_weapon(player, "RocketLauncher")
end

---@param game dodo.Game
---@param kind "drug_run"|"drop_off"
local function ambush(game, kind)
  local player = game:player()
  sail(game, LOW_PASS[kind])
  if game:wait_until(function() return game:aim(kind, player) end, 150000) then
    assert(player:shoot(assert(game:aircraft(kind))))
  end
end

---@param game dodo.Game
---@param news { launcher: dodo.Entity?, flight: "drug_run"|"drop_off"|nil, packages: dodo.Entity[] }
local function play(game, news)
  local player = game:player()
  game:wait(20000) -- the briefing
  if shoots then arm(game, news.launcher) end
  game:wait_until(function() return news.flight end, 300000)
  if shoots then ambush(game, assert(news.flight)) end
  game:wait_until(function() return news.packages[1] end, 300000)
  game:wait(6000) -- a burning wreck may lie among them
  while game:wait_until(function() return news.packages[1] end, 15000) do
    local package = table.remove(news.packages, 1)
    if package.exists and package.kind == "pickup" then sail(game, { package.x, package.y, 0 }) end
    if package.exists and package.kind == "object" then sail(game, package) end
  end
  local blips = game:entities "blip"
  if #blips == 0 then return end
  local marker = { blips[#blips].x, blips[#blips].y, blips[#blips].z }
  sail(game, marker)
  player:leave()
  player:go_to(marker)
end

---@param game dodo.Game
return function(game)
  local news = { packages = {} }
  game:on("spawn", function(event) news.flight = event.kind end)
  game:on("created", function(event)
    local it = event.entity
    if it.kind == "pickup" and it.model == game.op.get_weapontype_model "RocketLauncher" then
      news.launcher = it
    elseif news.flight and (it.kind == "pickup" or it.kind == "object") then
      table.insert(news.packages, it)
    end
  end)
  game:start(play, game, news)
end
