-- The old mock world, and scripts/plane_player.lua, on invented missions.
local dodo = require "dodo"
local scripts = require "tests.lua.stage.scripts"
local shell = require "tests.shell"

local function play(rocket) return scripts.play("tests/lua/stage/ferry.sasm", 0, "@sample", rocket) end

dodo.mission("left alone in the plane missions' world, the plane lands", function()
  shell.has(play(), "M_FAIL 128100")
end)

dodo.mission("the world's rocket hits at the time given, and the flag follows 63 frames later", function()
  for _, time in ipairs { "30s", "30000", "30000ms", "0.5m" } do
    local story = play(time)
    assert(story == "package 31260, M_PASS 31260", story)
  end
end)

dodo.mission("a late rocket changes nothing, and a time that is none is an error", function()
  shell.has(play "5m", "M_FAIL")
  local result = shell.dodo { "run", "tests/lua/stage/ferry.sasm", "--with", "tests/lua/stage/mock_world.lua", "--", "soon" }
  assert(result.status ~= 0)
  shell.has(result.err, "must be like 30s or 30000, not 'soon'")
end)

dodo.mission("the player fetches a package by boat and walks to the marker, unless he shoots the Dodo", function()
  local folder <close> = shell.folder {
    ["flight4.dat"] = "3\n720 -3000 20\n720 -1110 20\n720 2500 20\n",
    ["drop.sasm"] = [[
      CREATE_PLAYER 0 700.0 -1000.0 5.0 $player
      TERMINATE_THIS_SCRIPT
      .mission 0
      START_DRUG_DROP_OFF
      WAIT 200000
      NOT HAS_DROP_OFF_PLANE_BEEN_SHOT_DOWN
      GOTO_IF_FALSE @failed
      CREATE_FLOATING_PACKAGE 720.0 -1100.0 20.0 $package
      :fetch
      WAIT 0
      HAS_PICKUP_BEEN_COLLECTED $package
      GOTO_IF_FALSE @fetch
      ADD_BLIP_FOR_COORD 600.0 -900.0 10.0 $blip
      :deliver
      WAIT 0
      LOCATE_STOPPED_PLAYER_ON_FOOT_3D $player 600.0 -900.0 10.0 1.0 1.0 1.0 1
      GOTO_IF_FALSE @deliver
      PRINT_BIG 'M_PASS' 5000 1
      TERMINATE_THIS_SCRIPT
      :failed
      PRINT_BIG 'M_FAIL' 5000 1
    ]],
  }
  shell.write(folder.path .. "/weapon.dat", shell.read "scripts/data/gta3/weapon.dat")
  dodo.assert_equal((scripts.play_honestly(folder.path .. "/drop.sasm", 0, folder.path)), "M_PASS")
  dodo.assert_equal((scripts.play_honestly(folder.path .. "/drop.sasm", 0, folder.path, "shoot")), "M_FAIL")
end)
