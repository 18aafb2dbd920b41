-- Exercise 2. Start the drug run, and return where the Dodo is
-- 10 seconds later.
local marks = require "marks"

marks.locate(function(game)
  game.op.start_drug_run()
  return game.op.find_drug_plane_coordinates()
end)
