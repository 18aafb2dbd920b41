-- Invented inputs of any size.
local inputs = {}

-- A wavy ring, with nodes 40 units apart.
function inputs.path(nodes)
  local lines, radius = { nodes }, nodes * 40 / (2 * math.pi)
  for i = 1, nodes do
    local angle = 2 * math.pi * i / nodes
    lines[i + 1] = ("%.2f %.2f %.2f"):format(radius * math.cos(angle), radius * math.sin(angle), 80 + i % 7)
  end
  return table.concat(lines, "\n") .. "\n"
end

-- The sample's pistol, again and again under new names.
function inputs.weapons(sample, rows)
  local lines, row = {}, assert(sample:match "\nColt45([^\n]*\n)")
  for i = 1, rows do lines[i] = "Gun" .. i .. row end
  return table.concat(lines) .. "ENDWEAPONDATA\n"
end

function inputs.missions(count)
  local lines = { 'local dodo = require "dodo"' }
  for i = 1, count do
    lines[i + 1] = ('dodo.mission("m%d", function(game) game.op.start_drug_run() game:wait(%d) end)'):format(i, i)
  end
  return table.concat(lines, "\n")
end

local GLOBALS, STEP_SIZE = 4000, 35

local function jump(to)
  return string.pack("<I2Bi4", 0x0002, 1, to)
end

-- An endless loop of at most `size` bytes, all of which runs in each frame: WAIT 0, then steps of
-- ANDOR, a comparison, GOTO_IF_FALSE and two sums. Its labels count from `base` and have this sign.
local function loop(size, base, sign)
  local wait = string.pack("<I2Bb", 0x0001, 4, 0)
  local parts = { wait, wait }
  for i = 1, (size - 15) // STEP_SIZE do
    local global, after = 8 + 4 * (i % GLOBALS), sign * (base + 8 + i * STEP_SIZE)
    parts[i + 2] = string.pack("<I2Bb I2BI2Bi2 I2Bi4 I2BI2Bi2 I2BI2Bi2", 0x00D6, 4, 0,
      0x0018, 2, global, 5, -i, 0x004D, 1, after, 0x0008, 2, global, 5, 300, 0x000C, 2, global, 5, 299)
  end
  return table.concat(parts) .. jump(sign * (base + 4))
end

-- A GTA III main.scm, whose main thread starts the first mission.
function inputs.script(main_size, mission_size, missions)
  local models_at = 8 + 4 * GLOBALS
  local missions_at = models_at + 12 + 24
  local code_at = missions_at + 20 + 4 * missions
  local main = string.pack("<I2Bb", 0x0417, 4, 0) .. loop(main_size, code_at + 4, 1)
  local mission, offsets = loop(mission_size, 0, -1), {}
  for i = 1, missions do offsets[i] = string.pack("<I4", code_at + #main + (i - 1) * #mission) end
  return jump(models_at) .. ("\0"):rep(1 + 4 * GLOBALS)
    .. jump(missions_at) .. string.pack("<xI4c24", 1, "")
    .. jump(code_at) .. string.pack("<xI4I4I2I2", code_at + #main, #mission, missions, 0)
    .. table.concat(offsets) .. main .. mission:rep(missions)
end

-- The .sasm of a main script whose threads poll the player in every frame, as the games' do.
function inputs.city(threads)
  return "CREATE_PLAYER 0 0.0 0.0 0.0 $player\n" .. ("START_NEW_SCRIPT @poll\n"):rep(threads) .. [[
    :poll
    CREATE_PICKUP 172 2 50.0 50.0 0.0 0@
    :again
    WAIT 0
    IS_PLAYER_PLAYING $player
    LOCATE_PLAYER_ON_FOOT_3D $player 90.0 90.0 0.0 2.0 2.0 2.0 0
    IS_PLAYER_IN_ZONE $player 'DOCKS'
    HAS_PICKUP_BEEN_COLLECTED 0@
    GOTO @again
  ]]
end

-- The files of a GTA3script tree, main.sc and its missions, each of which has 1,400 lines.
function inputs.tree(missions)
  local files, main = {}, { "VAR_INT player" }
  local part = [[
    // The van has to reach the next stop in time.
    IF NOT IS_CAR_DEAD van_@
    AND stage_@ < 300
      GET_CAR_COORDINATES van_@ x y z
      x = y + 12.5
      PRINT_NOW STOP 3000 1
    ELSE
      CREATE_CAR PONY 811.875 -939.9375 35.75 van_@
    ENDIF
    WHILE NOT LOCATE_PLAYER_ON_FOOT_2D player x y 2.0 2.0 FALSE
      WAIT 0
      ++stage_@
    ENDWHILE

  ]]
  for i = 1, missions do
    main[i + 1] = ("LOAD_AND_LAUNCH_MISSION job%d.sc"):format(i)
    files[("main/job%d.sc"):format(i)] = ("MISSION_START\nVAR_INT van_@ stage_@\n{\nLVAR_FLOAT x y z\n"
      .. part:rep(100) .. "}\nMISSION_END\n"):gsub("@", i)
  end
  files["main.sc"] = table.concat(main, "\n") .. "\nTERMINATE_THIS_SCRIPT\n"
  return files
end

return inputs
