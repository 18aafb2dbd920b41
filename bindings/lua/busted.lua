-- Returns a function that makes a mission one of busted's tests.

---The globals that busted gives its spec files, from the nearest caller that has them.
---@return table?
local function find_environment()
  for level = 2, math.huge do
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

---The kind of block that busted is running, such as "describe", "it" or "before_each". It offers no
---way to ask, so this reads the argument of the call that runs the block.
---@return string?
local function running_block()
  for level = 2, math.huge do
    local frame = debug.getinfo(level, "S")
    if not frame then return nil end
    local name, value = debug.getlocal(level, 1)
    if name == "descriptor" and frame.source:find "busted[/\\]core%.lua$" then return value end
  end
end

-- Looked for when the module is required too, since a `describe` block that uses no global has none.
local spec = find_environment()

---@param run fun(...): string? gives the report of a failure
---@param name string
---@param options table?
---@param body function
---@param file string
---@param line integer
---@return boolean declared false where no test can be declared
return function(run, name, options, body, file, line)
  spec = spec or find_environment()
  -- Inside a test or a hook, busted swaps `it` for a function that raises, but only if that block
  -- uses a global. Otherwise it would take the test, and never run it.
  local busted, block = require "busted", running_block() or "file"
  if not spec or spec.it ~= busted.it or (block ~= "file" and block ~= "describe") then return false end

  if options and options.skip then
    busted.pending(name)
    return true
  end

  -- Busted places a test by the code that declares and fails it, so that code is given the
  -- mission's own file and line.
  local source = ("\n"):rep(line - 1) .. "local it, name, run, fail = ... "
    .. "it(name, function() local report = run() if report then fail(report, 0) end end)"
  local function play() return run(name, options, body, file, line) end
  assert(load(source, "@" .. file))(spec.it, name, play, busted.fail)
  return true
end
