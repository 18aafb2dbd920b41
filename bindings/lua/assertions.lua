-- The assertions that flight needs. `fail` raises at the user's line.

---@type fun(message: string)
local fail = ...
local assertions = {}

local DEFAULT_TOLERANCE <const> = 0.05
local MAX_SHOWN <const> = 12

---@param value any
---@param depth? integer
---@return string
local function show(value, depth)
  if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  if math.type(value) == "float" and tonumber(tostring(value)) ~= value then
    return ("%.17g"):format(value)
  end
  if type(value) ~= "table" then return tostring(value) end
  depth = (depth or 0) + 1
  if depth > 3 then return "{...}" end
  local items, fields = {}, {}
  for key, item in pairs(value) do
    if math.type(key) ~= "integer" or key < 1 or key > #value then
      fields[#fields + 1] = tostring(key) .. " = " .. show(item, depth)
    end
  end
  for index = 1, #value do items[index] = show(value[index], depth) end
  table.sort(fields)
  table.move(fields, 1, #fields, #items + 1, items)
  local more = #items > MAX_SHOWN and ", ..." or ""
  return "{" .. table.concat(items, ", ", 1, math.min(#items, MAX_SHOWN)) .. more .. "}"
end

---Where two values first differ, and what each has there; nil if they are equal.
---@param actual any
---@param expected any
---@param seen table<table, table<table, boolean>> pairs of tables met so far
---@return string? path, any actual, any expected
local function difference(actual, expected, seen)
  if actual == expected then return nil end
  if type(actual) ~= "table" or type(expected) ~= "table" then return "", actual, expected end
  seen[actual] = seen[actual] or {}
  if seen[actual][expected] then return nil end
  seen[actual][expected] = true
  for _, side in ipairs { expected, actual } do
    for key in pairs(side) do
      local path, found, wanted = difference(actual[key], expected[key], seen)
      if path then return ("[%s]%s"):format(show(key), path), found, wanted end
    end
  end
end

---@param what any
---@return string
local function label(what) return what == nil and "" or tostring(what) .. ": " end

---@param actual any
---@param expected any
---@param what? string
function assertions.assert_equal(actual, expected, what)
  local path, found, wanted = difference(actual, expected, {})
  if not path then return end
  local message = ("%sexpected %s, got %s"):format(label(what), show(expected), show(actual))
  if path == "" then fail(message) end
  fail(("%s\n  at %s: expected %s, got %s"):format(message, path, show(wanted), show(found)))
end

---@param value any
---@return number[]? coordinates one for a number, three for a point
local function coordinates(value)
  if type(value) == "number" then return { value } end
  local is_entity = type(value) == "userdata" and (getmetatable(value) or {}).__name == "dodo.Entity"
  if type(value) ~= "table" and not is_entity then return nil end
  local x, y, z = value[1] or value.x, value[2] or value.y, value[3] or value.z
  return math.type(x) and math.type(y) and math.type(z) and { x, y, z } or nil
end

---@param values number[]
---@return string
local function show_coordinates(values)
  return (#values == 1 and "%.7g" or "(%.7g, %.7g, %.7g)"):format(table.unpack(values))
end

---@param actual any
---@param expected any
---@param tolerance? number
---@param what? string
function assertions.assert_near(actual, expected, tolerance, what)
  tolerance = tolerance or DEFAULT_TOLERANCE
  if type(tolerance) ~= "number" or tolerance < 0 or tolerance ~= tolerance then
    fail("bad tolerance: expected a number, 0 or more, got " .. show(tolerance))
  end
  local found, wanted = coordinates(actual), coordinates(expected)
  if not wanted then
    return fail("bad expected value: expected a number or a point, got " .. show(expected))
  end
  local goal = ("%sexpected within %g of %s"):format(label(what), tolerance, show_coordinates(wanted))
  if not found or #found ~= #wanted then return fail(goal .. ", got " .. show(actual)) end
  local sum = 0
  for axis = 1, #wanted do sum = sum + (found[axis] + 0.0 - wanted[axis]) ^ 2 end
  local distance = math.sqrt(sum)
  if distance <= tolerance then return end
  fail(("%s, got %s, which is %.4g away"):format(goal, show_coordinates(found), distance))
end

---@param fn function
---@param text string
---@param ... any
---@return string
function assertions.assert_fails(fn, text, ...)
  if type(fn) ~= "function" then fail("bad call: expected a function, got " .. show(fn)) end
  if type(text) ~= "string" then fail("bad text: expected a string, got " .. show(text)) end
  local ok, problem = pcall(fn, ...)
  if ok then fail(("expected an error with %s, got none"):format(show(text))) end
  local message = tostring(problem)
  if not message:find(text, 1, true) then
    fail(("expected an error with %s, got: %s"):format(show(text), message))
  end
  return message
end

---@param game dodo.Game
---@param ms number
---@param condition fun(): any
---@param what? string
---@return integer
function assertions.assert_within(game, ms, condition, what)
  if type(game) ~= "userdata" then
    fail("expected a game: write game:assert_within, with a colon")
  end
  ---@cast game dodo.Game
  local start = game.time
  if type(ms) ~= "number" or ms < 0 or ms ~= ms then
    fail("bad time: expected a number of milliseconds, 0 or more, got " .. show(ms))
  end
  if not game:wait_until(condition, ms) then
    fail(("%sexpected the condition to hold within %s ms, but it was false from %d to %d ms"):format(
      label(what), ms, start, game.time))
  end
  return game.time - start
end

return assertions
