-- Exercise 0. Let the plane fly for 30 seconds.
local marks = require "marks"

marks.first(function(game)
  game.op.start_drug_run()
  game:wait(30)
end)
