-- A solution to exercise 2.
local marks = require "marks"

marks.locate(function(game)
  game.op.start_drug_run()
  game:wait(10000)
  return game.op.find_drug_plane_coordinates()
end)
