local dodo = require "dodo"
local data = require "tests.data_files"
local shell = require "tests.shell"

local BAY = "x,y,z\n-1500 800 160\n-600 900 120 the bridge\n\n150 -350 2 # low\n-300,-900,2\n-1200 -900 90\n"

-- The result of the command, and the nodes that it wrote, which check must find no fault in.
local function smooth(waypoints, out, ...)
  local folder <close> = shell.folder { ["w.txt"] = waypoints }
  local result = shell.dodo { cwd = folder.path, "path", "w.txt", "--smooth", "-o", out, ... }
  local path = folder.path .. "/" .. out
  if not shell.exists(path) then return result end
  data.equal(data.brief((data.check { path, ... })), "")
  return result, dodo.read_path(path), shell.read(path)
end

local function sharpest_turn(nodes, closed)
  local most = 0
  for i = 1, closed and #nodes or #nodes - 2 do
    local a, b, c = nodes[i], nodes[i % #nodes + 1], nodes[(i + 1) % #nodes + 1]
    local turn = math.atan(c.y - b.y, c.x - b.x) - math.atan(b.y - a.y, b.x - a.x)
    most = math.max(most, math.abs((math.deg(turn) + 180) % 360 - 180))
  end
  return most
end

dodo.mission("the Dodo passes each waypoint, and lands, when and where the report says", function()
  local result, nodes, text = smooth(BAY, "flight3.dat")
  assert(sharpest_turn(nodes) < 10)
  for _, at in ipairs(nodes) do assert(at.z >= 2 and at.z <= 160) end
  shell.has(result.out, "   5      never  -1200.0, -900.0, 90.0")
  local game <close> = dodo.new { files = { ["flight3.dat"] = text }, frame_ms = 1 }
  game.op.start_drug_run()
  local start, passed = game.time, 0
  local function expect(ms, x, y, z)
    game:wait(start + ms - game.time)
    local at = game:aircraft "drug_run"
    assert(math.abs(at.x - x) < 1 and math.abs(at.y - y) < 1 and math.abs(at.z - 1 - z) < 1, ms)
    passed = passed + 1
  end
  for s, ms, x, y, z in result.out:gmatch "\n +[2-4] +(%d+)%.(%d+) s  (%S+), (%S+), (%S+)" do
    expect(s * 1000 + ms, x, y, z)
  end
  expect(128070, result.out:match "landing .- at (%S+), (%S+), (%S+)")
  assert(passed == 4)
end)

dodo.mission("a loop is smooth where it closes, whether or not the start is written twice", function()
  local square = "0 0 50\n900 0 50\n900 900 80\n0 900 50\n"
  local _, nodes, text = smooth(square, "flight2.dat")
  assert(sharpest_turn(nodes, true) < 10)
  local result, _, again = smooth("5\n" .. square .. "0 0 50\n", "flight2.dat")
  data.equal(again, text)
  shell.has(result.out, "   5  524.288 s  0.0, 0.0, 50.0")
end)

dodo.mission("the Airtrains' path stays on the map, and its runway on the ground", function()
  local result = smooth("0 0 10\n900 0 10\n2000 0 150\n2000 2000 150\n-2000 2000 150\n-2000 0 90\n-900 0 10\n",
    "flight.dat")
  shell.has(shell.exits(0, result).out, "cruising")
end)

dodo.mission("a very long path gets as many nodes as the game can hold", function()
  local _, nodes, text = smooth(("-1900 0 50\n0 1900 50\n1900 0 50\n0 -1900 50\n"):rep(40), "flight4.dat")
  assert(#nodes > 1500 and #text < 55000)
end)

for waypoints, message in pairs {
  ["0 0 50\n"] = "w.txt: error: a path needs 2 waypoints",
  ["0 0 50\n0 0 90\n"] = "w.txt:2: error: the waypoint has the X and Y of the one on line 1",
  ["z,y,x\n50,0,0\n50,0,900\n"] = "w.txt:1: error: the heading gives the columns as z y x",
  ["0,0,50\n#REF!,9,50\n900,0,50\n"] = "w.txt:2: error: X is '#REF!'",
  ["0 0 50\n-600.0f 900.0f 120.0f\n900 0 50\n"] = "w.txt:2: error: X is '-600.0f'",
  ["0 0 50\nx=-600 y=900 z=120\n900 0 50\n"] = "w.txt:2: error: X is 'x=-600'",
  ["0;0;50\n;900;120\n900;0;50\n"] = "w.txt:2: error: the cell for X is empty",
  ["0 0 50\n#NV 900 120\n900 0 50\n"] = "w.txt:2: error: X is '#NV'",
  ["0 0 50\n#N/A #N/A #N/A\n900 0 50\n"] = "w.txt:2: error: X is '#N/A'",
  ["(-1500, 800, 160)\n0 0 50\n900 0 50\n"] = "w.txt:1: error: X is '(-1500'",
  ["-1500|800|160\n0 0 50\n900 0 50\n"] = "w.txt:1: error: X is '-1500|800|160'",
  ["\u{2212}1500 \u{2212}800 160\n0 0 50\n900 0 50\n"] = "w.txt:1: error: X is '\u{2212}1500'",
  ["0 0 50\n900 0\n"] = "w.txt:2: error: the node has 2 of its 3 numbers",
  ["1 0 0 50\n2 900 0 50\n"] = "w.txt:1: error: a waypoint is X Y Z",
  ["0 0 50\n1e20 0 50\n"] = "w.txt:2: error: the waypoint is far beyond any map",
  ["0 0 50\n9 0 50\n"] = "w.txt: error: the smoothed path is not written: the path is 9.0 units long",
  [("0 0 50\n900 0 50\n"):rep(2000)] = "4000 waypoints do not fit",
} do
  dodo.mission("nothing is written for " .. message, function()
    local result, nodes = smooth(waypoints, "flight3.dat")
    shell.has(shell.exits(2, result).err, message)
    assert(not nodes)
  end)
end

dodo.mission("titles and comments are no waypoints", function()
  local _, _, plain = smooth("0 0 50\n900 0 50\n", "flight3.dat")
  local _, _, titled = smooth("Bay run 2, of 2024-05-01\n2\n0 0 50\nthe bridge\n#5 5 5\n900 0 50\n", "flight3.dat")
  data.equal(titled, assert(plain))
end)

dodo.mission("the path can go to stdout, but not over its waypoints", function()
  local folder <close> = shell.folder { ["w.txt"] = BAY }
  local function path(...)
    return shell.dodo { cwd = folder.path, "path", "w.txt", ... }
  end
  assert(path("--smooth", "-o", "-").out:find "^%d+\n%-1500.000 800.000 160.000\n.* 90.000\n$")
  shell.has(path("--smooth").out, "waypoints:\n   1  -1500.0")
  shell.has(shell.exits(2, path("--smooth", "-o", "w.txt")).err, "this is the input")
  shell.has(shell.exits(2, path("--smooth", "-o", "./w.txt")).err, "this is the input")
  shell.has(shell.exits(2, path("-o", "flight3.dat")).err, "--smooth")
end)

dodo.mission("check warns of a path below the sea, but not of nodes that the game raises", function()
  local folder <close> = shell.folder {
    ["flight3.dat"] = "4\n0 0 0.0\n900 0 -0.5\n1800 0 -20.0\n2700 0 5.0\n",
    ["flight.dat"] = "4\n0 0 -5.0\n700 0 50.0\n1500 0 50.0\n900 0 -5.0\n",
  }
  local findings = data.check { folder.path }
  data.equal(data.brief(findings), "below-sea:3")
  shell.has(findings[1].message, "2 nodes in all and down to Z = -20")
end)

dodo.mission("waypoints that are given as a path get the advice to smooth them", function()
  for _, text in ipairs { BAY, "x,y,z\n0,0,90\n500,0,90\n0,500,90\n", "# my route\n" .. BAY } do
    local folder <close> = shell.folder { ["w.txt"] = text }
    shell.has(shell.exits(2, shell.dodo { cwd = folder.path, "path", "w.txt" }).err, "--smooth")
  end
end)

dodo.mission("waypoints that the Airtrains skip are never passed", function()
  local folder <close> = shell.folder { w = "-1500 800 160\n-1200 900 120\n150 -350 60\n-300 -900 60\n-1200 -900 90\n" }
  local out = shell.exits(0, shell.dodo { cwd = folder.path, "path", "w", "--smooth", "--as", "flight.dat" }).out
  shell.has(out, "   2      never  -1200.0, 900.0, 120.0 (it skips this part of the path)\n   3  145.503 s")
end)

dodo.mission("a heading picks X, Y and Z out of a spreadsheet's columns", function()
  local _, _, plain = smooth("0 0 80.5\n400 50 90\n900 300 85\n", "flight3.dat")
  for _, text in ipairs {
    "No,X,Y,Z\n1,0,0,80.5\n2,400,50,90\n3,900,300,85\n",
    "Bay run\r\n#;X;Y;Z;Note\r\n1;0;0;80,5;start\r\n;;;;\r\n2;400;50;90;\r\n3;900;300;85;pier 7\r\n",
    'Name,Z,Y,X\n"Bridge, east","80,5",0,0\nb,90,50,400\n\nc,85,300,900\n',
    "No X Y Z\n1 0 0 80.5\n2  400 50 90\n3 900 300 85\n",
    "My X Y Z list\n0 0 80.5\n400 50 90\n900 300 85\n",
  } do
    dodo.assert_equal(select(3, smooth(text, "flight3.dat")), plain)
  end
  shell.has(smooth("No,X,Y,Z\n1,0,0,80,5\n2,400,50,90\n", "flight3.dat").err, "w.txt:2: error: this line has 5 cells")
  shell.has(smooth("No,X,Y,Z\n1,0,0,80\n2,400,,90\n3,9,9,9\n", "flight3.dat").err, "w.txt:3: error: the cell for Y")
end)
