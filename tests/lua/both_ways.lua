-- Makes two missions of one scenario. The first runs it through game.op. The second records what
-- it does and sees, turns the record into bytecode, and demands the same of that.
--
-- A scenario gets a stand-in for its game, `fails(text, opcode, ...)` for an opcode that must
-- raise, and the list of events so far. Since a fault ends a script, each failing opcode gets a
-- run of its own.
local dodo = require "dodo"

local MARKER = "SHAKE_CAM" -- borrowed: the bytecode calls it to have each step checked

local function listen(game)
  local events = {}
  for _, name in ipairs { "spawn", "hit", "shot_down", "landed", "text", "package" } do
    game:on(name, function(event) table.insert(events, event) end)
  end
  return events
end

local function record(game, options, scenario)
  local steps = {}
  local function note(step, ...)
    step.time, step.results = game.time, table.pack(...)
    table.insert(steps, step)
    return ...
  end
  local op = setmetatable({}, {
    __index = function(_, key)
      return function(...) return note({ opcode = key, arguments = { ... } }, game.op[key](...)) end
    end,
  })
  local stand_in = setmetatable({ op = op }, {
    __index = function(_, key)
      local field = game[key]
      if type(field) ~= "function" then return field end
      return function(_, ...)
        if key == "step" or key == "wait" then return field(game, ...) end
        return note({ method = key, arguments = { ... } }, field(game, ...))
      end
    end,
  })
  local function fails(text, key, ...)
    dodo.assert_fails(game.op[key], text, ...)
    -- A handler that returns nothing shows what results the opcode has.
    local scratch <close> = dodo.new(options)
    scratch:define(key, function() end)
    note({ opcode = key, arguments = { ... }, error = text }, scratch.op[key](...))
  end
  local events = listen(game)
  scenario(stand_in, fails, events)
  return steps, events
end

local function spell(step, value)
  if math.type(value) == "float" then return ("%.9e:i32"):format(value) end
  if type(value) == "number" then return tostring(value) end
  local name = tostring(step.opcode)
  if name:find "timer" then return "$" .. value end
  return name:find "^get_weapon" and value or ('"%s"'):format(value)
end

local function add_opcode(lines, step, number)
  local words = { math.type(step.opcode) and ("%04X:"):format(step.opcode) or step.opcode }
  for _, value in ipairs(step.arguments) do table.insert(words, spell(step, value)) end
  for index, value in ipairs(step.results) do
    if type(value) ~= "boolean" then table.insert(words, "$result" .. index) end
  end
  table.insert(lines, table.concat(words, " "))
  if type(step.results[1]) ~= "boolean" then return end
  table.insert(lines, ("SET_VAR_INT $result1 0\nGOTO_IF_FALSE @no%d\nSET_VAR_INT $result1 1\n:no%d")
    :format(number, number))
end

-- Leaves out the opcodes that fail, but for number `last`, at which it ends.
local function compile(steps, time, last)
  local lines = {}
  for number = 1, math.min(last, #steps) do
    local step = steps[number]
    if step.time > time then table.insert(lines, "WAIT " .. step.time - time) end
    time = step.time
    if step.opcode and (not step.error or number == last) then add_opcode(lines, step, number) end
    if not step.error then table.insert(lines, MARKER .. " " .. number) end
  end
  return table.concat(lines, "\n") .. "\nTERMINATE_THIS_SCRIPT\n"
end

local function check(game, step, number)
  local what = ("step %d, %s"):format(number, step.opcode or step.method)
  dodo.assert_equal(game.time, step.time, what)
  if step.method then
    local results = table.pack(game[step.method](game, table.unpack(step.arguments)))
    return dodo.assert_equal(results, step.results, what)
  end
  for index, value in ipairs(step.results) do
    if type(value) == "boolean" then value = value and 1 or 0 end
    local is_float = math.type(value) == "float"
    if is_float then value = string.unpack("f", string.pack("f", value)) end
    dodo.assert_equal(game:global("result" .. index, is_float and "float" or "int"), value, what)
  end
end

local function load(game, steps, last)
  game:load { source = compile(steps, game.time, last) }
  game:define(MARKER, function(number) check(game, steps[number], number) end)
end

return function(name, options, scenario)
  dodo.mission(name .. " (game.op)", options, function(game) record(game, options, scenario) end)

  dodo.mission(name .. " (bytecode)", options, function(game)
    local model <close> = dodo.new(options)
    local steps, expected_events = record(model, options, scenario)
    local events = listen(game)
    load(game, steps, #steps + 1)
    game:step(model.frame - 1)
    dodo.assert_equal(events, { table.unpack(expected_events, 1, #events) })
    assert(game:join(1), "the script did not reach its end")
    dodo.assert_equal({ table.unpack(events, 1, #expected_events) }, expected_events)

    for number, step in ipairs(steps) do
      if step.error then
        local doomed <close> = dodo.new(options)
        load(doomed, steps, number)
        dodo.assert_fails(doomed.step, step.error, doomed, model.frame)
        dodo.assert_equal(doomed.time, step.time, "time of the fault")
      end
    end
  end)
end
