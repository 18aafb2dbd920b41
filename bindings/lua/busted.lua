-- Makes a mission one of busted's tests. Returns false where no test can be declared.

---@type fun(...): string?, string
local run, name = ...
local mission = table.pack(select(2, ...))

---The globals of the nearest caller that sees busted's.
---@return table?
local function spec_environment()
  for level = 3, math.huge do
    local frame = debug.getinfo(level, "fu")
    if not frame then return nil end
    for index = 1, frame.nups do
      local upvalue, value = debug.getupvalue(frame.func, index)
      if upvalue == "_ENV" and value ~= _G and type(value) == "table" and value.it then
        return value
      end
    end
  end
end

local spec = spec_environment()
-- Only the inside of a test has `finally`.
if not spec or spec.finally then return false end

spec.it(name, function()
  local report = run(table.unpack(mission, 1, mission.n))
  if report then require("busted").fail(report, 0) end
end)
return true
