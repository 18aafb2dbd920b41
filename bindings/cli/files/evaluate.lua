-- The debugger's lua command. Returns what to print.

---@type string, dodo.Game
local code, game = ...

local MAX_DEPTH <const> = 3

---@param value any
---@param depth integer
---@return string
local function show(value, depth)
  if type(value) == "string" and depth > 0 then return ("%q"):format(value) end
  if type(value) ~= "table" or getmetatable(value) then return tostring(value) end
  if depth == MAX_DEPTH then return "{...}" end
  local items, fields = {}, {}
  for index, item in ipairs(value) do items[index] = show(item, depth + 1) end
  for key, item in pairs(value) do
    if not items[key] then fields[#fields + 1] = tostring(key) .. " = " .. show(item, depth + 1) end
  end
  table.sort(fields)
  return "{" .. table.concat(table.move(fields, 1, #fields, #items + 1, items), ", ") .. "}"
end

-- As at Lua's own prompt, an expression is tried first. The two locals leave the script's globals
-- alone.
local opening = "local game, dodo = ...; "
local chunk, problem = load(opening .. "return " .. code, "=lua")
if not chunk then chunk, problem = load(opening .. code, "=lua") end
if not chunk then error(problem, 0) end

local results = table.pack(chunk(game, require "dodo"))
for index = 1, results.n do results[index] = show(results[index], 0) end
return table.concat(results, "\t") .. (results.n > 0 and "\n" or "")
