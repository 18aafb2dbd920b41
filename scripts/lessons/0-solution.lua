-- A solution to exercise 0.
local marks = require "marks"

marks.first(function(game)
  game.op.start_drug_run()
  game:wait(30000)
end)
