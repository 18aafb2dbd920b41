-- Puts a script through the dodo command, as its owner would.
local shell = require "tests.shell"

local scripts = {}

-- Fails unless disasm and asm give the file back. Returns the text between them.
function scripts.round_trip(path)
  local folder <close> = shell.folder()
  local text, copy = folder.path .. "/listing.sasm", folder.path .. "/copy.bin"
  shell.exits(0, shell.dodo { "disasm", path, "-o", text })
  shell.exits(0, shell.dodo { "asm", text, "-o", copy })
  assert(shell.read(copy) == shell.read(path), path .. " comes back with other bytes")
  return shell.read(text)
end

-- Has the shipped player play a booted mission. Returns its ending and the game time of that.
function scripts.play_honestly(path, mission, data, shoot)
  local result = shell.exits(0, shell.dodo { "run", path, "--mission", mission, "--boot", "--data", data, "--frame-ms",
    20, "--with", "scripts/plane_player.lua", "--for", "15m", "--", shoot })
  shell.has(result.out, ("mission %s ended"):format(mission))
  local time, ending = result.out:match "(%d+) ms  text big (M_%u+)"
  return ending, tonumber(time)
end

return scripts
