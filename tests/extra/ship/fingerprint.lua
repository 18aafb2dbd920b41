-- Prints the exact bits of much that dodo computes, for two builds to be compared.
-- The arguments are the .expect files of bytecode programs, which say how to run them.
local dodo = require "dodo"

local function show(name, ...)
  local words = { name }
  for i, number in ipairs { ... } do
    words[i + 1] = ("%016x"):format(string.unpack("<i8", string.pack("<d", number)))
  end
  print(table.concat(words, " "))
end

for _, edition in ipairs { "gta3", "vc" } do
  local game <close> = dodo.new { game = edition, frame_ms = 17 }
  if edition == "vc" then
    game:set_player_flying(true)
  else
    game.op.start_drug_run()
    game.op.start_drug_drop_off()
  end
  for _ = 1, 100 do
    game:wait(4999)
    for _, rocket in ipairs(game:rockets()) do show("rocket", rocket.x, rocket.y, rocket.z) end
    for _, plane in ipairs(game:aircraft()) do
      show(plane.kind, plane.x, plane.y, plane.z, plane.forward.x, plane.forward.y, plane.forward.z)
      local direction, ms = game:aim(plane.kind, { plane.x + 30, plane.y - 20, plane.z - 40 }, plane.index)
      if direction then show("aim", direction.x, direction.y, direction.z, ms) end
    end
  end
end

for _, path in ipairs(arg) do
  local file <close> = assert(io.open(path, "rb"))
  local expect = file:read "a"
  local game <close> = dodo.new {
    game = path:match "(%w+)%.expect$",
    frame_ms = tonumber(expect:match "frame_ms (%d+)"),
  }
  game:load((path:gsub("expect$", "scm")))
  game:step(tonumber(expect:match "frames (%d+)"))
  for offset in expect:gmatch "\n(%d+) " do print(path, offset, game:global(tonumber(offset))) end
end
