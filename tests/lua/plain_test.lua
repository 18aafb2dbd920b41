-- The module under the stand-alone interpreter.
local dodo = require "dodo"
local shell = require "tests.shell"

local LUA = ("LUA_CPATH=%s lua5.4 "):format(shell.quote(shell.build .. "/?.so"))

dodo.mission("the module's tests and the examples pass under plain lua5.4", function()
  local files = shell.run("ls scripts/*.lua tests/lua/*_test.lua | grep -v plain_test").out
  shell.has(files, "threads_test")
  for file in files:gmatch "[^\n]+" do shell.exits(0, shell.run(LUA .. file)) end
end)

dodo.mission("under plain lua5.4 the first failure ends the file", function()
  local result = shell.exits(1, shell.run(LUA .. "-", {
    stdin = 'require("dodo").mission("first", function() assert(false) end) print "too far"',
  }))
  shell.has(result.err, "stdin:1: assertion failed!")
  shell.has(result.err, "mission 'first' failed")
  dodo.assert_equal(result.out, "")
end)

dodo.mission("Ctrl-C ends a very long step", function()
  local result = shell.exits(1, shell.run(LUA .. "-", {
    stdin = [[
      local game = require("dodo").new()
      game:load { source = ":again\nWAIT 0\nGOTO @again" }
      local interrupter = io.popen "sleep 0.1; kill -INT $PPID"
      game:step(1e12)]],
  }))
  shell.has(result.err, "interrupted")
end)
