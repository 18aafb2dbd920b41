-- Weapon vectors and recorded programs can fail, and say where.
local dodo = require "dodo"
local shell = require "tests.shell"

local function fails(files, message)
  local folder <close> = shell.folder(files)
  shell.has(shell.exits(1, shell.dodo { "test", cwd = folder.path }).out, message)
end

dodo.mission("a weapon vector names a wrong value, a missing row and a misspelt field", function()
  local head = "game gta3\ndata @sample\nframe_ms 33\n1 weapon "
  fails({ ["a.vec"] = head .. "3 1 damage 16.01" }, "a.vec:4: frame 1: 3 1 damage: expected 16.0100, got 16.0000")
  fails({ ["a.vec"] = head .. "3 1 damage none" }, "expected none, got 16")
  fails({ ["a.vec"] = head .. "77 1 damage 1" }, "got none")
  fails({ ["a.vec"] = head .. "3 1 damge 1" }, "did you mean 'damage'")
end)

dodo.mission("a recorded program names a wrong variable, and needs its bytecode and an expectation", function()
  local program = shell.read "tests/conformance/vm/timers.gta3.scm"
  fails({ ["a.gta3.scm"] = program, ["a.gta3.expect"] = "frames 30\n8 00000022\n" },
    "a.gta3.expect:2: variable 8: expected 00000022, got 00000021")
  fails({ ["a.gta3.scm"] = program, ["a.gta3.expect"] = "frames 30\n" }, "expects nothing")
  fails({ ["a.gta3.scm"] = program, ["a.gta3.expect"] = "8 00000021\n" }, "expected 'frames N'")
  fails({ ["a.gta3.expect"] = "frames 30\n8 0\n" }, "a.gta3.scm")
  fails({ ["login.expect"] = "spawn ssh\n" }, "0 passed, 0 failed")
end)
