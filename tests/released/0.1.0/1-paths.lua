-- Lesson 1: a path is a list of points, and the flight takes the same time on any path.
local dodo = require "dodo"

for _, length in ipairs { 1000, 4000 } do
  local path = ("2\n0 0 50\n%d 0 50\n"):format(length)

  dodo.mission("a straight path", { files = { ["flight3.dat"] = path } }, function(game)
    game.op.start_drug_run()
    game:wait(60000)
    local x = game.op.find_drug_plane_coordinates()
    game:wait_until(game.op.has_drug_run_been_completed, 200000)
    print(("%d units: at x = %.0f after a minute, landed after %d s"):format(length, x, game.time // 1000))
  end)
end
