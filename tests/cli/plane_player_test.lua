-- scripts/plane_player.lua, on an invented mission.
local dodo = require "dodo"
local scripts = require "tests.scripts"
local shell = require "tests.shell"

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
