-- Lesson 0. Two dashes start a comment, which is only for people.
local dodo = require "dodo"

dodo.mission("my first flight", function(game)
  print("Hello from the tower")
  game.op.start_drug_run()

  local seconds = 20
  game:wait(seconds * 1000)
  print("The plane is", game:flight("drug_run"))

  game:wait(120000)
  print("Now it has", game:flight("drug_run"))
end)
