-- Missions under busted.
local dodo = require "dodo"
local shell = require "tests.shell"

local BUSTED = ('LUA_CPATH=%s lua5.4 "$(command -v busted)" -o TAP '):format(shell.quote(shell.build .. "/?.so;;"))

dodo.mission("busted counts as many tests as dodo test does", function()
  local count = shell.exits(0, shell.dodo { "test", "tests/lua" }).out:match "(%d+) passed, 0 failed"
  shell.has(shell.exits(0, shell.run(BUSTED .. "-p _test tests/lua")).out, "\n1.." .. count .. "\n")
end)

dodo.mission("busted goes on after a failed mission, and names its line", function()
  local folder <close> = shell.folder { ["a_spec.lua"] = [[
    local dodo = require "dodo"
    dodo.mission("fails", function(game)
      assert.are.equal(2, game.frame)
    end)
    describe("group", function() dodo.mission("passes", function() end) end)
    it("holds a mission", function() dodo.mission("inner", function() error "at once" end) end)
  ]] }
  local out = shell.exits(1, shell.run(BUSTED .. "a_spec.lua", { cwd = folder.path })).out
  for _, part in ipairs {
    "not ok 1 - fails", "a_spec.lua @ 2", "a_spec.lua:3: Expected", "game time", "\nok 2 - group passes",
    "not ok 3 - holds a mission", "at once", "1..3",
  } do shell.has(out, part) end
end)

dodo.mission("in busted's hooks a mission runs at once, and pending() is no failure", function()
  local folder <close> = shell.folder { ["a_spec.lua"] = [[
    local dodo = require "dodo"
    local runs = 0
    local function count() dodo.mission("hook", function() runs = runs + 1 end) end
    describe("group", function()
      setup(count)
      lazy_setup(count)
      before_each(count)
      after_each(count)
      teardown(count)
      it("has run three", function() assert.are.equal(3, runs) end)
      dodo.mission("later", function() pending "not yet" end)
      dodo.mission("in a thread", function(game) game:start(function() pending "not yet" end) game:step() end)
      it("inside", function() dodo.mission("inner", function() pending "not yet" end) end)
    end)
  ]] }
  local out = shell.exits(0, shell.run(BUSTED .. "a_spec.lua", { cwd = folder.path })).out
  for _, part in ipairs { "ok 1 - group has", "ok 2 - # SKIP", "ok 3 - # SKIP", "ok 4 - # SKIP", "1..4" } do
    shell.has(out, part)
  end
  shell.lacks(out, "not ok")
end)
