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

local watched_world = [[
local world = dofile "tests/lua/stage/mock_world.lua"
return function(game)
  local start
  local function tell(what, event) print(("<%s %d>"):format(what, event.time - start)) end
  game:on("spawn", function(event) start = event.time end)
  game:on("package", function(event) tell("package", event) end)
  game:on("text", function(event) if event.key == "M_PASS" or event.key == "M_FAIL" then tell(event.key, event) end end)
  world(game)
end
]]

-- Plays a mission to its end in the mock world. Returns its packages and its ending, each with
-- the ms since the plane started: "package 7000, M_PASS 9000".
function scripts.play(path, mission, data, rocket)
  local folder <close> = shell.folder { ["world.lua"] = watched_world }
  local result = shell.exits(0, shell.dodo { "run", path, "--mission", mission, "--data", data, "--frame-ms", 20,
    "--with", folder.path .. "/world.lua", "--for", "10m", "--", rocket })
  shell.has(result.out, ("mission %s ended"):format(mission))
  local story = {}
  for told in result.out:gmatch "<([%w_]+ %d+)>" do story[#story + 1] = told end
  return table.concat(story, ", ")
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
