-- Marks the exercises. Each function takes an answer, and tries it in a mission.
local dodo = require "dodo"

local marks = {}

---Where the answer that is being marked starts.
local file, line = "", 0

---An error that names "source" or this file is, to the learner, in the exercise's file.
---@param message string
---@return string
local function relocate(message)
  local rest = message:match "marks%.lua:%d+: (.*)"
  if not rest then return message end
  local number = rest:match "^source%+0x%x+: .- on line (%d+)"
  if number then return ("%s:%d: %s"):format(file, number, rest:match ": (.*)") end
  return file .. (rest:match "^source(:%d+:.*)" or (":%d: %s"):format(line, rest))
end

---@param name string
---@param options dodo.MissionOptions
---@param body fun(game: dodo.Game)
local function mark(name, options, body)
  local caller = debug.getinfo(3, "Sl")
  file, line = caller.source:sub(2), caller.currentline
  dodo.mission(name, options, function(game)
    local ok, problem = pcall(body, game)
    if not ok then error(relocate(tostring(problem)), 0) end
  end)
end

---@param right any
---@param hint string a format
---@param ... any
local function expect(right, hint, ...)
  if not right then error(hint:format(...)) end
end

---Blank lines go first, so that its lines have the numbers that they have in the exercise.
---@param game dodo.Game
---@param source string
local function load_answer(game, source)
  game:load { source = ("\n"):rep(line) .. source }
end

---@param game dodo.Game
local function hit_drug_run(game)
  game:fire_rocket { from = assert(game:aircraft "drug_run"), direction = { 0, 0, 1 } }
end

---@param path string the text of a flight3.dat
function marks.paths(path)
  mark("the Dodo flies at 20 units a second", { files = { ["flight3.dat"] = path } }, function(game)
    game.op.start_drug_run()
    game:wait(30000)
    local start, distance = game.time, 0
    for _ = 1, 1000 do
      local from = assert(game:aircraft "drug_run")
      game:step()
      local to = assert(game:aircraft "drug_run")
      distance = distance + math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2)
    end
    local speed = distance / (game.time - start) * 1000
    expect(math.abs(speed - 20) < 0.5,
      "it flies at %.1f units a second. Its speed is the path's length divided by 131.072 s", speed)
  end)
end

---@param answer fun(game: dodo.Game): number, number, number
function marks.locate(answer)
  mark("the Dodo is found after 10 seconds", {}, function(game)
    local start = game.time
    local x, y, z = answer(game)
    local plane = game:aircraft "drug_run"
    expect(plane, "the drug run is not in the air. 033A starts it")
    expect(x, "nothing is returned. End with: return game.op.find_drug_plane_coordinates()")
    expect(x ~= 0 or y ~= 0, "it is at 0, 0, 0, as no frame has passed. game:wait lets time pass")
    expect(math.abs(game.time - start - 10000) < 100, "%d ms have passed, not 10000", game.time - start)
    expect(plane and z and math.abs(x - plane.x) + math.abs(y - plane.y) + math.abs(z - plane.z) < 0.1,
      "that is not where the Dodo is now. Return the three results of 03A6, asked after the wait")
  end)
end

---@param hex string
function marks.bytes(hex)
  mark("the bytes start the drop-off and wait 500 ms", { frame_ms = 1 }, function(game)
    hex = hex:gsub("%s", "")
    expect(hex:find "^5803", "the opcode 0358 does not start like that. The low byte comes first")
    expect(#hex % 2 == 0 and not hex:find "%X", "each byte is two hex digits, and 500 is 01F4 in hex")
    game:load { bytes = hex:gsub("..", function(byte) return string.char(tonumber(byte, 16)) end) }
    game:step()
    local wait = (game:threads()[1] or { wake = 1 }).wake - 1
    if wait >= 1 << 31 then wait = wait - (1 << 32) end
    expect(wait == 500, "it waits %d ms, not 500. The low byte of a number comes first too", wait)
    expect(game:join(1000), "the script does not end")
  end)
end

---Plays a script to one ending of the drug run. Its thread must last as long as the flight.
---@param ending "landed"|"been shot down"
---@param source string
---@param hint string for a thread that ends too soon
---@param check? fun(game: dodo.Game) called in mid-flight
---@return fun(game: dodo.Game)
local function follows_flight(ending, source, hint, check)
  return function(game)
    load_answer(game, source)
    expect(not game:join(20000), "the loop ended after %d ms, with the Dodo in the air. %s", game.time, hint)
    if check then check(game) end
    if ending ~= "landed" then hit_drug_run(game) end
    game:wait_until(function() return game:flight "drug_run" ~= "flying" end, 130000)
    expect(game:join(100), "the loop goes on after the Dodo has %s", ending)
  end
end

---@param source string
function marks.conditions(source)
  for _, ending in ipairs { "landed", "been shot down" } do
    mark("the loop ends once the Dodo has " .. ending, {},
      follows_flight(ending, source, "GOTO_IF_FALSE leaves it unless both conditions give true: see NOT"))
  end
end

---@param source string
function marks.threads(source)
  mark("a second thread counts the seconds", { frame_ms = 20, max_instructions = 1000 }, function(game)
    load_answer(game, source)
    game:wait(10500)
    local seconds = game:global "seconds"
    expect(seconds == 10, "$seconds is %d after 10.5 s. Wait 1000 ms before each count", seconds)
    expect(#game:threads() == 2, "there should be two threads, not %d", #game:threads())
  end)
end

---@param answer fun(game: dodo.Game)
function marks.shooting(answer)
  mark("the answer ends as 033C turns true", {}, function(game)
    local hit
    game:on("hit", function(event) hit = event.frame end)
    game.op.start_drug_run()
    game:wait(10000)
    answer(game)
    expect(hit, "nothing has hit the Dodo. A rocket must come within 25 units of it")
    expect(game.op.has_drug_plane_been_shot_down(),
      "033C is still false in frame %d. The Dodo was hit in frame %d, and flies on for a while", game.frame, hit)
    expect(game.frame == hit + 63, "033C has been true for %d frames already", game.frame - hit - 63)
  end)
end

---@param source string
function marks.crash(source)
  for _, ending in ipairs { "landed", "been shot down" } do
    mark("the script survives a Dodo that has " .. ending, {},
      follows_flight(ending, source, "Leave it only when the flight is over", function(game)
        local plane = game:aircraft "drug_run"
        expect(plane, "the drug run is not in the air. 033A starts it")
        expect(plane and math.abs(game:global("x", "float") - plane.x) < 5, "$x is not the Dodo's X")
      end))
  end
end

---@param answer fun(game: dodo.Game, weapon_type: integer): integer
function marks.weapons(answer)
  mark("the shots that do 100 points of damage", {}, function(game)
    for weapon_type = 2, 7 do
      local weapon = assert(game:weapon(weapon_type))
      local shots = answer(game, weapon_type)
      expect(type(shots) == "number", "return a number, not %s", tostring(shots))
      expect(shots == math.ceil(100 / weapon.damage), "%s shots of the %s (type %d, damage %d) do %s points. %s",
        shots, weapon.name, weapon_type, weapon.damage, shots * weapon.damage,
        "Ask for the damage of weapon_type, and round up with math.ceil")
    end
  end)
end

return marks
