-- What the debugger does in Lua. The script stands at `file` and `line`, if it is in Lua at all.

---@type string, string, dodo.Game, thread, string?, integer
local task, words, game, thread, file, line = ...

local MAX_DEPTH <const> = 3
local LISTED <const> = 10

---@param value any
---@param depth integer
---@return string
local function show(value, depth)
  if type(value) == "string" and depth > 0 then return ("%q"):format(value) end
  if type(value) ~= "table" or (getmetatable(value) or {}).__tostring then return tostring(value) end
  if depth == MAX_DEPTH then return "{...}" end
  local items, fields = {}, {}
  for index, item in ipairs(value) do items[index] = show(item, depth + 1) end
  for key, item in pairs(value) do
    if not items[key] then fields[#fields + 1] = tostring(key) .. " = " .. show(item, depth + 1) end
  end
  table.sort(fields)
  return "{" .. table.concat(table.move(fields, 1, #fields, #items + 1, items), ", ") .. "}"
end

---The variables that the stopped function can see, by name; and its locals' names, in order.
---@return table<string, {value: any, set: fun(value: any)}>, string[]
local function variables()
  local visible, names, level = {}, {}, 0
  local frame = debug.getinfo(thread, level, "Slf")
  while frame and not (frame.source:sub(2) == file and frame.currentline == line) do
    level = level + 1
    frame = debug.getinfo(thread, level, "Slf")
  end
  if not frame then return visible, names end

  for index = 1, math.maxinteger do
    local name, value = debug.getupvalue(frame.func, index)
    if not name then break end
    visible[name] = { value = value, set = function(new) debug.setupvalue(frame.func, index, new) end }
  end
  for index = 1, math.maxinteger do
    local name, value = debug.getlocal(thread, level, index)
    if not name then break end
    visible[name] = { value = value, set = function(new) debug.setlocal(thread, level, index, new) end }
    if not name:find "^%(" then names[#names + 1] = name end
  end
  return visible, names
end

---Each returns the lines to print.
---@type table<string, fun(): string[]>
local tasks = {}

---The names that code at the prompt has besides the script's own.
---@type table<string, any>
local given = { game = game, dodo = require "dodo" }

function tasks.run()
  local visible = variables()
  local scope = setmetatable({}, {
    __index = function(_, name)
      if visible[name] then return visible[name].value end
      return given[name] or _G[name]
    end,
    __newindex = function(_, name, value)
      if visible[name] then
        visible[name].value = value
        visible[name].set(value)
      else
        rawset(_G, name, value)
      end
    end,
  })
  -- As at Lua's own prompt, an expression is tried first.
  local chunk, problem = load("return " .. words, "=lua", "t", scope)
  if not chunk then chunk, problem = load(words, "=lua", "t", scope) end
  if not chunk then error(problem, 0) end

  local results = table.pack(chunk())
  for index = 1, results.n do results[index] = show(results[index], 0) end
  return { results.n > 0 and table.concat(results, "\t") or nil }
end

---The functions that act outside the program, and so must not be repeated in order to go back. Each
---has a test of whether a call does.
---@type table<string, true|fun(...): any>
local OUTSIDE <const> = {
  ["io.open"] = function(_, mode) return type(mode) == "string" and mode:find "[wa+]" end,
  ["io.output"] = function(name) return type(name) == "string" end,
  ["io.lines"] = function(name) return name == nil end,
  ["io.read"] = function() return io.input() == io.stdin end,
  ["io.popen"] = true, ["os.execute"] = true, ["os.remove"] = true, ["os.rename"] = true,
}

function tasks.prepare()
  local registry = debug.getregistry()
  for name, acts in pairs(OUTSIDE) do
    local library, key = name:match "(%a+)%.(%a+)"
    local original = _G[library][key]
    _G[library][key] = function(...)
      if acts == true or acts(...) then registry["dodo.outside_action"] = registry["dodo.outside_action"] or name end
      return original(...)
    end
  end
  math.randomseed(0)
  return {}
end

function tasks.locals()
  local visible, names = variables()
  for index, name in ipairs(names) do names[index] = name .. " = " .. show(visible[name].value, 1) end
  return #names > 0 and names or { "No locals can be seen from here." }
end

---`words` is the number of the first line.
function tasks.list()
  local source <close>, problem = io.open(file or "")
  if not source then error(problem, 0) end
  local first, number, lines = tonumber(words), 0, {}
  for text in source:lines() do
    number = number + 1
    if number >= first and number < first + LISTED then
      lines[#lines + 1] = ("%s %4d  %s"):format(number == line and "=>" or "  ", number, text:match "[^\r]*")
    end
  end
  if #lines == 0 then error(("%s has only %d lines"):format(file, number), 0) end
  return lines
end

local lines = tasks[task]()
lines[#lines + 1] = ""
return table.concat(lines, "\n")
