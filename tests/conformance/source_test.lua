-- Each recorded program compiles to its recorded bytes, and each faulty one gives its error.
local dodo = require "dodo"
local shell = require "tests.shell"

local listed = shell.run("ls tests/conformance/*/*.sc tests/extra/bench/*.sc").out
assert(listed:find "source/layout.sc")
for source in listed:gmatch "[^\n]+" do
  dodo.mission(source .. " compiles to its recorded bytes", function()
    local compared = 0
    for _, ending in ipairs { "gta3.scm", "vc.scm", "gta3.cs", "vc.cs", "gta3.cm", "vc.cm" } do
      local recorded = source:sub(1, -3) .. ending
      if shell.exists(recorded) then
        local made = shell.dodo { "compile", source, "--game", ending:match "^%w+", "-DEXTRA", "-o", "-" }
        assert(shell.exits(0, made).out == shell.read(recorded), recorded .. " differs")
        compared = compared + 1
      end
    end
    assert(compared > 0)
  end)
end

for source in shell.exits(0, shell.run "ls tests/conformance/source/errors/*.sc").out:gmatch "[^\n]+" do
  dodo.mission(source .. " gives its one error", function()
    local line, word = shell.read(source):match "^// want: (%d+) (%S+)"
    for _, name in ipairs { "gta3", "vc" } do
      local game <close> = dodo.new { game = name }
      local _, failure = pcall(game.load, game, source)
      local message = tostring(failure)
      shell.has(message, ("%s:%d:"):format(source:match "[^/]*$", line))
      shell.has(message:match("%.sc:%d+:%d+: ([^\n]*)"):lower(), word:lower())
      dodo.assert_equal(select(2, message:gsub("%.sc:%d+:%d+: ", "")), 1)
    end
  end)
end
