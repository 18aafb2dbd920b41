-- Scenarios recorded on the games' own paths.
local dodo = require "dodo"
local shell = require "tests.shell"

local real = assert(os.getenv "DODO_REAL", "set DODO_REAL to the folder of real files")

dodo.mission("the vectors on real paths pass", function()
  shell.has(shell.exits(0, shell.dodo { "test", real .. "/vectors" }).out, " passed, 0 failed")
end)
