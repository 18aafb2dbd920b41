-- The seven flight opcodes. Each path is a straight line with one unit for each 100 ms of its
-- period, so the expected positions can be worked out by eye.
local dodo = require "dodo"
local both_ways = require "tests.lua.both_ways"
local equal, near = dodo.assert_equal, dodo.assert_near

local files = {
  ["flight3.dat"] = "2\n0 100 50\n1310.72 100 50\n",
  ["flight4.dat"] = "2\n0 -300 80\n5242.88 -300 80\n",
}

local function options(extra)
  extra = extra or {}
  extra.files, extra.frame_ms = files, extra.frame_ms or 20
  return extra
end

local flights = {
  {
    kind = "drug_run", y = 100, z = 51, length = 1310.72, limit = 128072,
    start = 0x033A, down = 0x033C, find = 0x03A6,
  },
  {
    kind = "drop_off", y = -300, z = 81, length = 5242.88, limit = 521288,
    start = 0x0358, down = 0x0359, find = 0x035A,
  },
}

-- A rocket is first tested where it appears, and this one then flies away.
local function shoot(game, flight, below)
  local x, y, z = game.op[flight.find]()
  assert(game:fire_rocket { from = { x, y, z - (below or 0) }, direction = { 0, 0, -1 } })
end

-- How many frames after the start a script first sees that the plane has landed.
local function frames_to_land(flight, frame_ms)
  return math.ceil(flight.limit / frame_ms) + 1
end

for _, flight in ipairs(flights) do
  local function scenario(name, body, extra)
    both_ways(flight.kind .. ": " .. name, options(extra), body)
  end
  local start, down, find, kind = flight.start, flight.down, flight.find, flight.kind

  scenario("before the start nothing is shot down, and there are no coordinates", function(game, fails)
    equal(game.op[down](), false)
    equal(game.op[down | 0x8000](), true)
    equal(game:flight(kind), "idle")
    fails("crash", find)
  end)

  scenario("a new Dodo is at the origin, then halfway along, then on its way", function(game, _, events)
    game.op[start]()
    equal(game:flight(kind), "flying")
    equal(events, { { event = "spawn", kind = kind, index = 1, frame = 1, time = 20 } })
    equal({ game.op[find]() }, { 0, 0, 0 })
    game:step()
    near({ game.op[find]() }, { flight.length / 2, flight.y, flight.z })
    game:wait(980) -- 9.8 units along: its tail still wraps round to the path's end
    near({ game.op[find]() }, { flight.length / 2 + 9.8, flight.y, flight.z })
    game:wait(40)
    near({ game.op[find]() }, { 10.2, flight.y, flight.z })
  end)

  scenario("the coordinates are those of the frame before, timed from the start", function(game)
    game:wait(7000)
    game.op[start]()
    game:wait(30000)
    near({ game.op[find]() }, { 299.8, flight.y, flight.z }, 0.01)
    near({ game.op[find]() }, game:aircraft(kind), 0.001)
  end)

  for _, frame_ms in ipairs { 1, 8, 33, 60 } do
    scenario(("it lands at its time limit, at %d ms a frame"):format(frame_ms), function(game, fails)
      game.op[start]()
      game:step(frames_to_land(flight, frame_ms) - 1)
      equal(game:flight(kind), "flying")
      equal(game.op.has_drug_run_been_completed(), false)
      near({ game.op[find]() }, { flight.limit / 100, flight.y, flight.z }, 0.7)
      game:step()
      equal(game:flight(kind), "landed")
      equal(game.op.has_drug_run_been_completed(), kind == "drug_run")
      equal(game.op[down](), false)
      fails("landed", find)
    end, { frame_ms = frame_ms })

    scenario(("it is shot down 63 frames after a hit, at %d ms a frame"):format(frame_ms), function(game, fails)
      game.op[start]()
      game:wait(5000)
      shoot(game, flight)
      game:step(62)
      equal(game.op[down](), false)
      near({ game.op[find]() }, { (game.time - 2 * frame_ms) / 100, flight.y, flight.z })
      game:step()
      equal(game.op[down](), true)
      equal(game.op[down | 0x8000](), false)
      fails("shot down", find)
    end, { frame_ms = frame_ms })
  end

  scenario("shot down lasts past the time limit, however often it is read", function(game)
    game.op[start]()
    game:wait(5000)
    shoot(game, flight)
    game:wait(flight.limit)
    equal({ game.op[down](), game.op[down](), game.op.has_drug_run_been_completed() }, { true, true, false })
  end)

  for below, hits in pairs { [24.9] = true, [25.1] = false } do
    scenario(("a rocket %g units away %s"):format(below, hits and "hits" or "misses"), function(game)
      game.op[start]()
      game:wait(5000)
      shoot(game, flight, below)
      game:step(200)
      equal(game.op[down](), hits)
    end)
  end

  scenario("a rocket at the origin hits a Dodo that has not moved yet", function(game)
    game.op[start]()
    shoot(game, flight)
    game:step(63)
    equal(game.op[down](), true)
  end)

  scenario("a second rocket passes through, and the countdown runs on", function(game)
    game.op[start]()
    game:wait(5000)
    shoot(game, flight)
    game:step(30)
    shoot(game, flight)
    game:step()
    equal(#game:rockets(), 1)
    game:step(32)
    equal(game.op[down](), true)
  end)

  for early, state in pairs { [63] = "shot_down", [62] = "landed" } do
    scenario(("a hit %d frames before it would read as landed ends as %s"):format(early, state), function(game)
      game.op[start]()
      game:step(frames_to_land(flight, 20) - early)
      shoot(game, flight)
      game:step(100)
      equal(game:flight(kind), state)
      equal(game.op[down](), state == "shot_down")
      equal(game.op.has_drug_run_been_completed(), state == "landed" and kind == "drug_run")
    end)
  end

  scenario("a new start replaces a Dodo that was hit, and its countdown", function(game)
    game.op[start]()
    game:wait(5000)
    shoot(game, flight)
    game:step(62)
    game.op[start]()
    equal({ game.op[find]() }, { 0, 0, 0 })
    game:wait(3000)
    equal(game.op[down](), false)
    near({ game.op[find]() }, { 29.8, flight.y, flight.z })
  end)

  scenario("a new start clears shot down and landed at once", function(game)
    game.op[start]()
    shoot(game, flight)
    game:step(63)
    game.op[start]()
    equal(game.op[down](), false)
    game:step(frames_to_land(flight, 20))
    equal(game:flight(kind), "landed")
    game.op[start]()
    equal({ game:flight(kind), game.op.has_drug_run_been_completed() }, { "flying", false })
  end)

  scenario("far from the camera, the coordinates change every 8th frame", function(game)
    game.op[start]()
    game:step(400)
    for _ = 401, 408 do
      near({ game.op[find]() }, { 79.8, flight.y, flight.z })
      game:step()
    end
    near({ game.op[find]() }, { 81.4, flight.y, flight.z })
  end, { camera = { 0, 2000, 0 } })
end

both_ways("the two flights are independent", options(), function(game)
  game.op.start_drug_run()
  game:wait(1000)
  game.op.start_drug_drop_off()
  game:wait(4000)
  shoot(game, flights[1])
  game:wait(2000)
  equal(game.op.has_drug_plane_been_shot_down(), true)
  equal(game.op.has_drop_off_plane_been_shot_down(), false)
  near({ game.op.find_drop_off_plane_coordinates() }, { 59.8, -300, 81 })
end)

both_ways("one rocket hits only the newer of two Dodos", options(), function(game)
  game.op.start_drug_drop_off()
  game.op.start_drug_run()
  shoot(game, flights[1])
  game:step(63)
  equal({ game.op[0x033C](), game.op[0x0359]() }, { true, false })
end)

both_ways("asking for the wrong plane names the other opcode", options(), function(game, fails)
  game.op.start_drug_run()
  fails("03A6", 0x035A)
  fails("wiki_coordinates", 0x035A)
end)

both_ways("wiki_coordinates swaps the numbers and not the names", options { wiki_coordinates = true }, function(game)
  game.op.start_drug_run()
  game.op.start_drug_drop_off()
  game:wait(5000)
  near({ game.op[0x035A]() }, { 49.8, 100, 51 })
  near({ game.op[0x03A6]() }, { 49.8, -300, 81 })
  near({ game.op.find_drug_plane_coordinates() }, { 49.8, 100, 51 })
  near({ game.op.find_drop_off_plane_coordinates() }, { 49.8, -300, 81 })
end)

both_ways("a start with a broken path fails", { files = { ["flight3.dat"] = "2\n0 0\n" } }, function(game, fails)
  fails("flight3.dat", "start_drug_run")
  equal(game:flight "drug_run", "idle")
end)

dodo.mission("Vice City has none of the flight opcodes", { game = "vc" }, function(game)
  for _, id in ipairs { 0x033A, 0x033B, 0x033C, 0x0358, 0x0359, 0x035A, 0x03A6 } do
    dodo.assert_fails(function() game.op[id]() end, "GTA III")
  end
end)
