-- Every example in the README and the manual does what its page says.
local dodo = require "dodo"
local page = require "tests.docs.page"
local shell = require "tests.shell"

for path in shell.run("find README.md docs -name '*.md' | sort").out:gmatch "[^\n]+" do
  dodo.mission(path, function()
    assert(page.check(path))
  end)
end

dodo.mission("the README leads to every page of the manual", function()
  local readme = shell.read "README.md"
  for path in shell.exits(0, shell.run "find docs -name '*.md' ! -path 'docs/lessons/*'").out:gmatch "[^\n]+" do
    shell.has(readme, "](" .. path .. ")")
  end
end)

dodo.mission("every page that the source names exists", function()
  local named = shell.run "grep -rIoE 'docs/[a-z0-9/-]+[.]md' Makefile bindings opcodes runtime scripts tests tools"
  for file, path in shell.exits(0, named).out:gmatch "([^\n:]+):([^\n]+)" do
    assert(shell.exists(path), ("%s names %s"):format(file, path))
  end
end)

dodo.mission("the table of weapon fields gives the numbers that 7D00 takes", function()
  local numbers, count = shell.dodo { "explain", "7D00" }.out, 0
  local fields = shell.read("docs/reference/weapons.md"):match "## Fields(.-)\n## "
  for ids, names in fields:gmatch "\n| ([%d, ]+) | (`.-`) |" do
    local next_id = ids:gmatch "%d+"
    for name in names:gmatch "`(.-)`" do
      assert(numbers:find(("%%f[%%w_]%s=%s%%f[%%D]"):format(name, next_id())), name)
      count = count + 1
    end
  end
  assert(count == select(2, numbers:gsub("[%w_]=%d", "")), count)
end)
