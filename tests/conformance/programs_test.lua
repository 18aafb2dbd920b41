-- Every compiled program here leaves the variables that its .expect file records. The format is in
-- docs/reference/flight.md.
local dodo = require "dodo"
local shell = require "tests.shell"

local function check(path, slowly)
  local text = shell.read(path)
  local base, edition = path:match "^(.*%.(%w+))%.expect$"
  local is_cleo = shell.exists(base .. ".cs")
  local game <close> = dodo.new { frame_ms = tonumber(text:match "frame_ms (%d+)") }
  game:load(base .. (is_cleo and ".cs" or ".scm"))
  -- Hearing every opcode takes the plain interpreter, and single steps leave no time to skip.
  local frames = tonumber(text:match "frames (%d+)")
  if slowly then game:on("opcode", function() end) end
  for _ = 1, slowly and frames or 1 do game:step(slowly and 1 or frames) end
  if not is_cleo then shell.has(tostring(game), "(" .. edition .. ",") end

  local checked = 0
  for place, bits in text:gmatch "\n(%d+) (%x+)" do
    place = tonumber(place)
    local value = is_cleo and game:threads()[1].locals[place + 1] or game:global(place)
    dodo.assert_equal(("%08X"):format(value & 0xFFFFFFFF), bits, (is_cleo and "local " or "global ") .. place)
    checked = checked + 1
  end
  assert(checked > 0)
end

local count = 0
for path in shell.run("find tests/conformance -name '*.expect' | sort").out:gmatch "[^\n]+" do
  dodo.mission(path .. " (fast)", function() check(path, false) end)
  dodo.mission(path .. " (plain)", function() check(path, true) end)
  count = count + 1
end
assert(count >= 36, "programs are missing")
