-- dodo init.
local dodo = require "dodo"
local shell = require "tests.shell"
local has, exits, equal = shell.has, shell.exits, dodo.assert_equal

dodo.mission("a new folder passes its test, on its own copy of the data", function()
  local folder <close> = shell.folder()
  local own = folder.path .. "/my mods/première/"
  exits(0, shell.dodo { "init", own })
  local result = exits(0, shell.dodo { "test", own })
  has(result.out, "1 passed, 0 failed")
  equal(result.err, "")
  has(shell.read(own .. ".luarc.json"), '".dodo"')
  has(shell.run("cat .dodo/*.lua", { cwd = own }).out, "---@meta")
  os.remove(own .. "data/paths/flight3.dat")
  has(exits(1, shell.dodo { "test", own }).out, "flight3.dat")
end)

dodo.mission("a folder with source passes its tests, which notice a change in the mission", function()
  local folder <close> = shell.folder()
  exits(0, shell.dodo { "init", "--source", folder.path })
  has(exits(0, shell.dodo { "test", folder.path }).out, "2 passed, 0 failed")
  has(exits(0, shell.dodo { "check", folder.path }).err, "no faults")
  has(exits(0, shell.dodo { "run", "main.sc", cwd = folder.path }).out, '"Shoot down the Dodo before it lands."')
  local mission = folder.path .. "/main/watch.sc"
  shell.write(mission, (shell.read(mission):gsub("REWARD 5000", "REWARD 50")))
  exits(1, shell.dodo { "test", folder.path })
end)

dodo.mission("it overwrites nothing, not even through a dangling link", function()
  local folder <close> = shell.folder { ["first_test.lua"] = "mine" }
  exits(0, shell.run("ln -s elsewhere .luarc.json", { cwd = folder.path }))
  has(exits(0, shell.dodo { "init", ".", cwd = folder.path }).out, "kept    ./first_test.lua")
  equal(shell.read(folder.path .. "/first_test.lua"), "mine")
  assert(not shell.exists(folder.path .. "/elsewhere"))
  has(exits(2, shell.dodo { "init", "first_test.lua", cwd = folder.path }).err, "first_test.lua")
  has(exits(2, shell.dodo { "init", "", cwd = folder.path }).err, "name is empty")
end)

dodo.mission("a folder's name cannot send commands to the terminal", function()
  local folder <close> = shell.folder()
  for _, flag in ipairs { "--lessons", "--" } do
    local out = exits(0, shell.dodo { "init", flag, "a\27[2J\rb", cwd = folder.path }).out
    has(out:match "Next: .*", "[2J")
    assert(not out:find "[\27\r]", out)
  end
end)
