-- Two missions, whose golden traces of version 2 were written by dodo 0.2.0.
local dodo = require "dodo"

dodo.mission("a package", { golden = "pier_package.trace" }, function(game)
  game.op.start_drug_drop_off()
  game:wait(5000)
  game.op.create_floating_package(game.op.find_drop_off_plane_coordinates())
  game.op.print_with_number_big("M_PASS", 6, 5000, 1)
end)

dodo.mission("a van and a guard", { golden = "pier_van.trace" }, function(game)
  game:load { source = [[
    REQUEST_MODEL 103
    REQUEST_MODEL 10
    LOAD_ALL_MODELS_NOW
    CREATE_CAR 103 20.0 0.0 10.0 $van
    CREATE_CHAR 7 10 5.0 0.0 10.0 0@
    CREATE_FLOATING_PACKAGE 40.0 0.0 0.0 $package
    :again
    WAIT 250
    IS_CAR_DEAD $van
    HAS_PICKUP_BEEN_COLLECTED $package
    IS_CHAR_DEAD 0@
    GOTO_IF_FALSE @again
    DELETE_CAR $van
    REGISTER_MISSION_PASSED 'PIER'
    TERMINATE_THIS_SCRIPT
  ]] }
  game:wait(1000)
  game:player():place { 40, 0, 0 }
  game:wait(1000)
  game:entities("char")[2]:kill()
  game:join()
end)
