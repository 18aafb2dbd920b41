-- A prototype: the drop-off plane drops six packages, and a boat must fetch them all before the
-- countdown ends. Is the boat fast enough? `dodo run` prints each text and package with its time.
local dodo = require "dodo"

local PACKAGES, TIME_LIMIT, BOAT_SPEED = 6, 120000, 20

dodo.mission("the boat collects six packages in time", function(game)
  local op = game.op
  local afloat, collected = {}, 0
  game:on("package", function(package) table.insert(afloat, package) end)

  local function plane()
    for _ = 1, PACKAGES do
      game:wait(7000)
      local x, y = op.find_drop_off_plane_coordinates()
      op.create_floating_package(x, y, 0)
    end
  end

  ---@param x number
  ---@param y number
  local function boat(x, y)
    while game:wait_until(function() return afloat[1] end, TIME_LIMIT) do
      local package = table.remove(afloat, 1)
      game:wait(1000 * math.sqrt((package.x - x) ^ 2 + (package.y - y) ^ 2) / BOAT_SPEED)
      x, y, collected = package.x, package.y, collected + 1
      op.print_with_2_numbers_now("FETCHED", collected, PACKAGES, 3000, 1)
    end
  end

  local function referee()
    op.print_now("BRIEF", 5000, 1)
    game:set_global("countdown", TIME_LIMIT)
    op.display_onscreen_timer "countdown"
    op.start_drug_drop_off()
    game:wait(1000) -- a new Dodo takes a moment to reach its path
    local x, y = op.find_drop_off_plane_coordinates()
    local dropping, sailing = game:start(plane), game:start(boat, x + 500, y - 300)

    while collected < PACKAGES and game:global "countdown" > 0 do game:wait(0) end
    op.clear_onscreen_timer "countdown"
    dropping:stop()
    sailing:stop()
    if collected < PACKAGES then return op.print_big("M_FAIL", 5000, 1) end
    op.print_with_number_big("M_PASS", game:global "countdown" // 1000, 5000, 1)
    op.register_mission_passed "PACKAGE"
  end

  game:start(referee)
  assert(game:join(TIME_LIMIT + 2000))
  dodo.assert_equal(collected, PACKAGES, "packages collected")
end)
