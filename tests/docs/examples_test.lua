-- Every example in the README and the manual does what its page says.
local dodo = require "dodo"
local page = require "tests.docs.page"
local shell = require "tests.shell"

for path in shell.run("find README.md docs -name '*.md' | sort").out:gmatch "[^\n]+" do
  dodo.mission(path, function()
    assert(page.check(path))
  end)
end
