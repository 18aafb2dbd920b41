-- Makes a mission one of busted's tests. Returns false where no test can be declared.

---@type fun(...): string?, string, table?, function, string, integer
local run, name, options, body, file, line = ...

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

-- Busted places a test by the code that declares and fails it, so that code is given the mission's
-- own file and line.
local declare = assert(load(("\n"):rep(line - 1) .. "local it, name, run, fail = ... "
  .. "it(name, function() local report = run() if report then fail(report, 0) end end)", "@" .. file))
declare(spec.it, name, function() return run(name, options, body, file, line) end, require("busted").fail)
return true
