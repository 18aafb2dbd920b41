-- Marks the exercises. Each function takes an answer and tries it in a game. A wrong answer fails
-- with a hint, at the line of the learner's file that needs mending.
local dodo = require "dodo"

local marks = {}

---Runs one trial of an answer. progress_test.lua replaces this, to make one test of a whole exercise.
---@type fun(name: string, options: dodo.MissionOptions, trial: fun(game: dodo.Game))
marks.try = dodo.mission

---The learner's file, its lines, and the one on which the call of `marks` opens.
local file, lines, opening = "", {}, 0

---The line that a hint is about, unless an instruction has caused it.
local to_mend = 0

---The hint that ended the trial, which the game may have wrapped in a message of its own.
---@type string?
local given

---@param right any
---@param hint string a format
---@param ... any
local function expect(right, hint, ...)
  if right then return end
  given = hint:format(...)
  error(given)
end

---Says that the next hints are about the first line of the answer that has the first of these
---patterns; failing that, the next pattern; and failing all, about the answer's first line.
---@param ... string
local function about(...)
  for _, pattern in ipairs { ... } do
    for number = opening + 1, #lines do
      to_mend = number
      if lines[number]:find(pattern) and not lines[number]:find "^%s*%-%-" then return end
    end
  end
  to_mend = opening + 1
end

---Whether a function of the learner's is running.
---@return boolean
local function is_in_answer()
  for level = 2, math.huge do
    local frame = debug.getinfo(level, "S")
    if not frame then break end
    if frame.source == "@" .. file and frame.what ~= "main" then return true end
  end
  return false
end

---Gives an error its place in the learner's file.
---@param problem any
---@return any
local function relocate(problem)
  local fields = dodo.error_fields(problem)
  local number = fields and fields.line > 0 and fields.line
  if given then return ("%s:%d: %s"):format(file, fields and fields.offset and number or to_mend, given) end
  if is_in_answer() then return problem end
  if not fields then return ("%s:%d: %s"):format(file, to_mend, problem) end
  if number and fields.file:find "%.dat$" then number = opening + number end
  return ("%s:%d: %s"):format(file, number or to_mend, fields.message)
end

---@param name string
---@param options dodo.MissionOptions
---@param trial fun(game: dodo.Game)
local function mark(name, options, trial)
  local caller = debug.getinfo(3, "Sl")
  file, lines, opening = caller.source:sub(2), {}, caller.currentline
  local text <close> = io.open(file)
  while text do
    local line = text:read()
    if not line then break end
    lines[#lines + 1] = line
    -- For `marks.bytes [[...]]`, Lua from 5.4.7 on names the line on which the call closes.
    if #lines <= caller.currentline and line:find "^%s*marks%.%l+" then opening = #lines end
  end
  marks.try(name, options, function(game)
    given = nil
    about()
    local ok, problem = xpcall(trial, relocate, game)
    if not ok then error(problem, 0) end
  end)
end

---- Answers that are scripts ----

---Fails a loop that has no WAIT, and names its opcodes.
---@param game dodo.Game
local function watch_waits(game)
  local frame, names = 0, {}
  game:on("opcode", function(event)
    if event.frame ~= frame then frame, names = event.frame, {} end
    names[#names + 1] = event.offset and { event.offset, event.name } or nil
    if #names < 500 then return end
    local first = #names
    while first > 1 and names[first - 1][1] ~= event.offset do first = first - 1 end
    local loop = { table.unpack(names, first) }
    table.sort(loop, function(a, b) return a[1] < b[1] end)
    expect(false, "the loop from %s to %s never waits, so the game would freeze. %s", loop[1][2], loop[#loop][2],
      "It needs a WAIT of its own, below its label and above the jump back")
  end)
end

---Fails an ANDOR that announces more or fewer conditions than follow it.
---@param game dodo.Game
local function watch_conditions(game)
  local andor, count = nil, 0
  game:on("opcode", function(event)
    if not event.offset then return end -- It is the marking's own, not the answer's.
    if event.name == "ANDOR" then
      andor, count = event.operands[1], 0
    elseif event.result ~= nil then
      count = count + 1
    elseif event.name == "GOTO_IF_FALSE" then
      expect(andor or count < 2, "without an ANDOR before them, only the last of these conditions counts")
      expect(not andor or andor == count - 1 or (count > 1 and andor == count + 19),
        "ANDOR %s does not fit the %d %s. ANDOR 0 is for one condition, ANDOR 1 ANDs two, and ANDOR 21 ORs two",
        andor, count, count == 1 and "condition after it" or "conditions after it")
      andor, count = nil, 0
    end
  end)
end

---Blank lines go first, so that its lines have the numbers that they have in the exercise.
---@param game dodo.Game
---@param source string
---@param ending? string of the name that it gets, which says its language
local function load_answer(game, source, ending)
  watch_waits(game)
  watch_conditions(game)
  game:load { source = ("\n"):rep(opening) .. source, name = file .. (ending or "") }
end

---@param game dodo.Game
---@param name string
---@param kind? "float"
---@return number
local function global(game, name, kind)
  local exists, value = pcall(game.global, game, name, kind)
  expect(exists, "the script has no variable $%s", name)
  return value
end

local endings = { "landed", "been shot down" }

---Plays a script to one ending of the drug run. Its thread must last as long as the flight.
---@param game dodo.Game
---@param ending string one of `endings`
---@param check? fun(plane: dodo.Aircraft) called in mid-flight
local function follow_flight(game, ending, check)
  local ended = game:join(20000)
  local plane = game:aircraft "drug_run"
  about("START_DRUG_RUN", "033A")
  expect(plane, "the drug run is not in the air. 033A START_DRUG_RUN starts it, once, before the loop")
  ---@cast plane dodo.Aircraft
  about("^%s*HAS_", "^%s*033[BC]", "GOTO_IF_FALSE")
  expect(not ended, "the script ended after %d ms, with the Dodo in the air. %s", game.time,
    "GOTO_IF_FALSE jumps when the flag is false, and NOT turns a condition's answer over")
  if check then check(plane) end
  about("DROP_OFF", "ANDOR", "GOTO_IF_FALSE")
  if ending ~= "landed" then game:fire_rocket { from = plane, direction = { 0, 0, 1 } } end
  game:wait_until(function()
    expect(#game:threads() > 0, "the script ended after %d ms, before the flight did", game.time)
    return game:flight "drug_run" ~= "flying"
  end, 130000)
  expect(game:join(1100), "the loop goes on after the Dodo has %s. It should go round only while %s", ending,
    "NOT 033B (landed) AND NOT 033C (shot down)")
end

---- The exercises, in order ----

---Runs an answer that should start the drug run, and checks for how long it lets it fly.
---@param game dodo.Game
---@param ms integer
---@param answer fun(game: dodo.Game): any, any, any
---@return any, any, any
local function fly_for(game, ms, answer)
  local start
  about("game.wait", "game.step", "return")
  game:on("spawn", function(event) start = start or event.kind == "drug_run" and event.time end)
  game:on("landed", function()
    expect(false, "it flew until it landed. game:wait counts milliseconds, and game:step frames of 33 ms")
  end)
  local x, y, z = answer(game)
  if not start then about "start_drug_run" end
  expect(start, "the plane never starts. game.op.start_drug_run() starts it, with its brackets")
  expect(game.time > start, "no frame has passed since the start, so the Dodo is at 0, 0, 0. %s",
    "After the start, game:wait lets time pass")
  expect(math.abs(game.time - start - ms) < 70, "the Dodo has flown for %d ms, not %d seconds. A second is 1000 ms",
    game.time - start, ms // 1000)
  return x, y, z
end

---@param answer fun(game: dodo.Game)
function marks.first(answer)
  mark("the plane flies for 30 seconds", {}, function(game) fly_for(game, 30000, answer) end)
end

---@param path string the text of a flight3.dat
function marks.paths(path)
  mark("the Dodo flies at 20 units a second", { files = { ["flight3.dat"] = path } }, function(game)
    local points = select(2, path:gsub("%S[^\n]*", "")) - 1
    expect(tonumber(path:match "%S+") == points, "the first line must be the number of points, and %d follow it",
      math.max(points, 0))
    about("^%s*%-?[1-9]%S*%s+%S", "%S%s+%S")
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
    expect(math.abs(speed - 20) < 0.25,
      "it flies at %.1f units a second. Its speed is the path's length on the map, divided by 131.072 s", speed)
  end)
end

---@param answer fun(game: dodo.Game): number, number, number
function marks.locate(answer)
  mark("the Dodo is found after 10 seconds", {}, function(game)
    local x, y, z = fly_for(game, 10000, answer)
    about("return", "find_drug_plane")
    expect(x, "nothing is returned. End with: return game.op.find_drug_plane_coordinates()")
    expect(type(x) == "number" and type(y) == "number" and type(z) == "number", "return three numbers: x, y and z")
    local plane = assert(game:aircraft "drug_run")
    expect(math.abs(x - plane.x) + math.abs(y - plane.y) + math.abs(z - plane.z) < 0.1,
      "that is not where the Dodo is now. Ask for its coordinates after the wait, and return those")
  end)
end

---@param hex string
function marks.bytes(hex)
  mark("the bytes start the drop-off and wait 500 ms", {}, function(game)
    local digits = hex:gsub("%s", "")
    about("0[xX]", "[oO]")
    expect(not digits:find "0[xX]", "write each byte as two digits alone, without 0x")
    expect(not digits:find "[oO]", "the letter O stands where the digit 0 is meant")
    expect(digits:find "^5803", "the opcode 0358 does not start like that. Its low byte, 58, comes first")
    about("%S%s+%S+%s+%S", "01")
    expect(digits:find "^58030100", "the second instruction should start with the opcode 0001, as 01 00")
    expect(#digits % 2 == 0 and not digits:find "%X", "each byte is two hex digits, and 500 is 01F4 in hex")
    local tag, rest = digits:upper():match "^58030100(.?.?)(.*)"
    local size = ({ ["01"] = 4, ["04"] = 1, ["05"] = 2 })[tag]
    expect(size, "after 01 00 comes a tag that says what kind of number follows. 05 is for one of two bytes")
    expect(#rest:gsub("930A$", "") >= size * 2, "the number is cut short: the tag %s needs %d %s after it", tag, size,
      size == 1 and "byte" or "bytes")
    if rest:sub(-4) ~= "930A" then about("93", "]]") end
    expect(rest:sub(size * 2 + 1) == "930A", "the script should end with 93 0A, straight after the WAIT")
    local wait
    game:on("opcode", function(event) wait = wait or event.name == "WAIT" and event.operands[1] end)
    local bytes = digits:gsub("..", function(byte) return string.char(tonumber(byte, 16)) end)
    game:load { bytes = bytes, name = file }
    game:step()
    expect(wait == 500, "it waits %s ms, not 500. After the tag 05 come the two bytes of 01F4, low byte first", wait)
  end)
end

---@param source string
function marks.conditions(source)
  for _, ending in ipairs(endings) do
    mark("the loop ends once the Dodo has " .. ending, {}, function(game)
      load_answer(game, source)
      follow_flight(game, ending)
    end)
  end
end

---@param source string
function marks.threads(source)
  -- Frames of 20 ms divide a second, so that a right count does not drift.
  mark("a second thread counts the seconds", { frame_ms = 20 }, function(game)
    load_answer(game, source)
    about("%$seconds", "ADD_VAL")
    for _, second in ipairs { 10, 100 } do
      game:wait(second * 1000 + 500 - game.time)
      local count = global(game, "seconds")
      expect(count ~= second + 1, "$seconds is %d after %d.5 s: one ahead. Wait first, and count afterwards",
        count, second)
      expect(count > 1 or #game:threads() > 1,
        "$seconds stays at %d. The thread must go round: wait, add 1, and jump back", count)
      if count ~= second then about("WAIT%s+[1-9]", "%$seconds") end
      expect(count == second, "$seconds is %d after %d.5 s. Each round should wait 1000 ms and add 1", count, second)
      expect(#game:threads() == 2, "there should be two threads, not %d: one to count, one to wait for the landing",
        #game:threads())
    end
  end)
end

---The game, less the two calls that would find the frame for the learner.
---@param game dodo.Game
---@return dodo.Game
local function without_polling(game)
  return setmetatable({}, {
    __index = function(proxy, key)
      expect(key ~= "wait_until" and key ~= "assert_within",
        "game:%s would do the counting for you. Work out the frames, and use game:step", key)
      if type(game[key]) ~= "function" then return game[key] end
      return function(self, ...)
        expect(self == proxy, "game.%s needs a colon, not a dot: write game:%s(...)", key, key)
        return game[key](game, ...)
      end
    end,
  })
end

---@param answer fun(game: dodo.Game)
function marks.shooting(answer)
  mark("the answer ends as 033C turns true", {}, function(game)
    local fired, hit
    game:on("rocket", function() fired = true end)
    game:on("hit", function(event) hit = event.frame end)
    game.op.start_drug_run()
    game:wait(10000)
    about("wait_until", "assert_within", "game%.%l+%(")
    answer(without_polling(game))
    about("direction", "fire_rocket")
    local last = game.frame
    expect(fired, "no rocket is fired. game:fire_rocket fires one")
    -- A rocket that is still on its way is no miss.
    expect(game:wait_until(function() return hit end, 5000),
      "the rocket misses. It must come within 25 units of the Dodo, and Z grows upwards")
    about("game:step", "game:wait")
    expect(last >= hit + 63, "the rocket hits in frame %d, but you stop in frame %d, when 033C is still false. %s",
      hit, last, "The Dodo flies on for a while after the hit")
    expect(last == hit + 63, "the rocket hits in frame %d, and you stop in frame %d, but 033C was true before that",
      hit, last)
  end)
end

---@param source string
function marks.crash(source)
  for _, ending in ipairs(endings) do
    mark("the script survives a Dodo that has " .. ending, {}, function(game)
      game:define("find_drop_off_plane_coordinates", function()
        expect(false, "035A finds the drop-off, which is not there: the game crashes. The drug run has another number")
      end)
      game:define("find_drug_plane_coordinates", function()
        local flight = game:flight "drug_run"
        expect(flight ~= "idle", "03A6 comes before 033A has started the drug run, and the game crashes")
        expect(flight == "flying", "03A6 runs after the Dodo has %s, and the game crashes. %s", ending,
          "Ask 033B and 033C just before it, with no WAIT in between")
        return game.op.find_drug_plane_coordinates()
      end)
      load_answer(game, source)
      follow_flight(game, ending, function(plane)
        about("03A6", "FIND_DRUG_PLANE")
        for _, axis in ipairs { "x", "y", "z" } do
          expect(math.abs(global(game, axis, "float") - plane[axis]) < 5,
            "$%s is not the Dodo's %s. Ask 03A6 for $x $y $z in every round of the loop", axis, axis:upper())
        end
      end)
    end)
  end
end

---@param answer fun(game: dodo.Game, weapon_type: integer): integer
function marks.weapons(answer)
  mark("the shots that do 100 points of damage", { data = "@sample" }, function(game)
    local asked
    game:on("opcode", function(event) asked = event.name:find "^GET_WEAPON_" and event.operands[1] end)
    -- The damage of one of these, the flamethrower, divides 100.
    for weapon_type = 2, 11 do
      local weapon = assert(game:weapon(weapon_type))
      asked = nil
      local shots = answer(game, weapon_type)
      about "get_weapon_"
      expect(not asked or asked == weapon_type, "the weapon is type %d, but you look up type %s. Use weapon_type",
        weapon_type, asked)
      about "return"
      expect(type(shots) == "number", "return a number, not %s", tostring(shots))
      expect(shots % 1 == 0, "nobody can fire %.2f shots. Round up with math.ceil", shots)
      local facts = ("the %s does %d points a shot, so %g shots"):format(weapon.name, weapon.damage, shots)
      expect(shots * weapon.damage >= 100, "%s do only %g. // rounds down; divide with /, and round up with math.ceil",
        facts, shots * weapon.damage)
      expect((shots - 1) * weapon.damage < 100,
        "%s are too many: %g already do %g. math.ceil leaves whole numbers alone",
        facts, shots - 1, (shots - 1) * weapon.damage)
    end
  end)
end

---@param source string
function marks.handles(source)
  for _, fate in ipairs { "blown up", "deleted" } do
    mark("the script ends once the car is " .. fate, {}, function(game)
      local op = game.op
      game:on("opcode", function(event)
        if not event.offset then return end
        expect(event.name ~= "IS_CHAR_DEAD", "IS_CHAR_DEAD is for people. A car has IS_CAR_DEAD")
        expect(event.name ~= "IS_CAR_DEAD" or event.operands[1] == global(game, "car"),
          "IS_CAR_DEAD is asked about %s, which is not the handle in $car. Check the spelling", event.operands[1])
      end)
      load_answer(game, source)
      about("IS_CAR_DEAD", "GET_CAR_COORDINATES")
      expect(not game:join(5000), "the script ended after %d ms, with the car in one piece. %s", game.time,
        "GOTO_IF_FALSE should leave the loop only when the car is dead: see NOT")
      local car = global(game, "car") --[[@as integer]]
      expect(not op.is_car_dead(car), "$car should be the handle of a car that is in one piece")
      op.set_car_coordinates(car, 900, -100, 40)
      game:wait(200)
      expect(global(game, "x", "float") == 900 and global(game, "y", "float") == -100,
        "$x and $y do not follow the car. Ask for its coordinates in every round of the loop")
      if fate == "deleted" then op.delete_car(car) else op.explode_car(car) end
      local destroyed = game.time
      -- Long enough for the game to clear the wreck away.
      expect(game:join(90000) and game.time - destroyed < 1100,
        "the loop goes on after the car is %s. Ask IS_CAR_DEAD in every round, and leave when it is true", fate)
    end)
  end
end

---@param source string
function marks.source(source)
  for outcome, ending in ipairs(endings) do
    mark(("outcome is %d once the Dodo has %s"):format(outcome, ending), {}, function(game)
      load_answer(game, source, ".sc")
      about "WHILE"
      expect(not game:join(20000), "the script ended after %d ms. Keep outcome at 0 during the flight", game.time)
      local plane = game:aircraft "drug_run"
      expect(plane, "the drug run is not in the air. START_DRUG_RUN starts it, once, before the loop")
      ---@cast plane dodo.Aircraft
      if ending ~= "landed" then game:fire_rocket { from = plane, direction = { 0, 0, 1 } } end
      about("ENDIF", "ENDWHILE")
      expect(game:join(130000), "the loop goes on after the Dodo has %s. Inside it, ask IF %s", ending,
        ending == "landed" and "HAS_DRUG_RUN_BEEN_COMPLETED" or "HAS_DRUG_PLANE_BEEN_SHOT_DOWN")
      about("^%s*outcome%s*=%s*" .. global(game, "outcome"))
      expect(global(game, "outcome") == outcome, "outcome is %d after the Dodo has %s, and should be %d",
        global(game, "outcome"), ending, outcome)
    end)
  end
end

return marks
