-- Makes each change of changes.lua in a scratch copy of the tree, and requires a suite to fail.
local shell = require "tests.shell"
local changes = require "tests.extra.mutants.changes"

-- Cheapest first, as the first failure settles it. Each is built just before it runs.
local suites = {
  { "build/dodo", "test tests/conformance/flight" },
  { "build/dodo", "test tests/lua/stage tests/conformance/stage" },
  { "build/tests/stage_test" },
  { "build/tests/world_test" },
  { "build/tests/route_test" },
  { "build/tests/chain_test" },
  { "build/dodo", "test tests/conformance/programs_test.lua" },
  { "build/tests/interpreter_test" },
  { "build/tests/skipping_test" },
  { "build/tests/aim_test" },
}

local copy <close> = shell.folder()

local function stop(message)
  io.stderr:write(message, "\n")
  os.exit(1, true)
end

local function run(command)
  return shell.run(command, { cwd = copy.path })
end

---@return string? suite the first that fails
---@return string? output
local function failing_suite(change)
  for _, suite in ipairs(suites) do
    local built = run(("MAKEFLAGS= %s B=build CFLAGS=-O1 %s"):format(os.getenv "MAKE" or "make", suite[1]))
    if built.status ~= 0 then stop(("%s does not compile:\n%s"):format(change, built.err)) end
    local command = table.concat(suite, " ")
    local result = run("timeout 120 " .. command)
    if result.status == 124 then stop(("%s makes %s hang"):format(change, command)) end
    if result.status ~= 0 then return command, result.out .. result.err end
  end
end

local function mutate(source, file, what, old, new)
  local first, last = source:find(old, 1, true)
  if not first or source:find(old, last + 1, true) then
    stop(("%s: the change '%s' needs this text exactly once:\n%s"):format(file, what, old))
  end
  return source:sub(1, first - 1) .. new .. source:sub(last + 1)
end

local mutants = {}
for _, group in ipairs(changes) do
  local source = shell.read(group.file)
  for _, change in ipairs(group) do
    local name = group.file .. ": " .. change[1]
    local text = mutate(source, group.file, table.unpack(change))
    if name:find(arg[1] or "", 1, true) then
      mutants[#mutants + 1] = { name = name, path = copy.path .. "/" .. group.file, text = text, source = source }
    end
  end
end
if #mutants == 0 then stop "no mutant has that name" end

shell.exits(0, shell.run("cp -R Makefile tools runtime opcodes bindings scripts tests " .. shell.quote(copy.path)))
local broken, output = failing_suite "the unchanged code"
if broken then stop(("%s fails on the unchanged code:\n%s"):format(broken, output)) end

local survivors = 0
for _, mutant in ipairs(mutants) do
  shell.write(mutant.path, mutant.text)
  local suite = failing_suite(mutant.name)
  shell.write(mutant.path, mutant.source)
  print(suite and ("caught    %s (%s)"):format(mutant.name, suite:match "[^/]*$") or "SURVIVED  " .. mutant.name)
  io.stdout:flush()
  if not suite then survivors = survivors + 1 end
end
print(("%d caught, %d survived"):format(#mutants - survivors, survivors))
os.exit(survivors == 0, true)
