-- The module under the stand-alone interpreter.
local dodo = require "dodo"
local shell = require "tests.shell"

local LUA = ("LUA_CPATH=%s lua5.4 "):format(shell.quote(shell.build .. "/?.so"))

dodo.mission("the module's tests and the examples pass under plain lua5.4", function()
  for _, name in ipairs { "errors", "game", "handlers", "mission", "threads", "flight_opcodes", "weapon_opcodes" } do
    shell.exits(0, shell.run(("%s tests/lua/%s_test.lua"):format(LUA, name)))
  end
  for name, ending in pairs { sam = "shot down", drop_off = "It lands", weapons = "PISTOL" } do
    shell.has(shell.exits(0, shell.run(("%s scripts/%s.lua"):format(LUA, name))).out, ending)
  end
  -- This one prints nothing of its own, so its game is given a listener.
  local listen = shell.quote [[
    local dodo = require "dodo"
    local mission = dodo.mission
    function dodo.mission(name, ...)
      local arguments = { ... }
      local body = table.remove(arguments)
      mission(name, arguments[1], function(game)
        game:on("text", function(text) print(text.key) end)
        body(game)
      end)
    end]]
  shell.has(shell.exits(0, shell.run(("%s -e %s scripts/packages.lua"):format(LUA, listen))).out, "M_PASS")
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
