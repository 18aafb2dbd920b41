local dodo = require "dodo"
local shell = require "tests.shell"

local LINE = "2\n0 0 50\n4096 0 90\n"

dodo.mission("path measures a mission flight", function()
  local folder <close> = shell.folder { ["FLIGHT3.DAT"] = LINE }
  local result = shell.exits(0, shell.dodo { "path", "FLIGHT3.DAT", cwd = folder.path })
  assert(result.err == "" and result.out == [[
FLIGHT3.DAT: the drug-run Dodo of GTA III
nodes      2
length     4096.0 units, first node to last
heights    50.0 to 90.0
duration   128.072 s
speed      31.2 units/s
landing    93.8 units short of the last node, at 4002.2, 0.0, 89.1
]], result.out)
end)

dodo.mission("path finds the runway by each game's ground rule", function()
  local folder <close> = shell.folder { ["flight.dat"] = "4\n0 0 12\n700 0 50\n1500 0 50\n900 0 12\n" }
  local function path(...)
    return shell.exits(0, shell.dodo { cwd = folder.path, "path", "flight.dat", ... })
  end
  shell.has(path().out, "take-off   none")
  shell.has(path().err, "[no-ground-node]")
  shell.has(path("--ground", "12").out, "take-off   node 2, 700.0 units along, at 700.0, 0.0, 50.0")
  shell.has(path("--game", "vc").out, "landing    node 4, 2100.0 units along, at 900.0, 0.0, 14.0")
end)

dodo.mission("path tells the game from the nearest weapon.dat", function()
  local file = "scripts/data/vc/paths/flight3.dat"
  shell.has(shell.exits(0, shell.dodo { "path", file }).out, "the 4 Mavericks of Vice City")
  shell.has(shell.exits(0, shell.dodo { "path", file, "--game", "gta3" }).out, "the drug-run Dodo of GTA III")
  shell.has(shell.exits(2, shell.dodo { "path", file, "--from", "0,0,0" }).err, "--game gta3")
end)

dodo.mission("path prints the windows that Lua gets", { files = { ["flight4.dat"] = LINE } }, function(game)
  local folder <close> = shell.folder { ["mine.txt"] = LINE }
  local function path(spot)
    return shell.exits(0, shell.dodo {
      "path", "mine.txt", "--as", "flight4.dat", "--from", spot, "--svg", "out.svg", cwd = folder.path,
    }).out
  end
  local window = game:firing_windows("drop_off", { 2000, 30, 10 })[2]
  shell.has(path "2000,30,10", ("%.3f s to %.3f s"):format(window.first / 1000, window.last / 1000))
  shell.has(path "2000,30,10", "0.231 s (a new Dodo is at")
  shell.has(shell.read(folder.path .. "/out.svg"), "when to fire")
  shell.has(path "2000,900,10", ": none\n  the flight comes nearest, 902.0 units away, at 1999.5, 0.0, 69.5\n")
  shell.lacks(shell.read(folder.path .. "/out.svg"), 'class="window"')
end)

dodo.mission("path draws every sample with finite numbers", function()
  for game, files in pairs { gta3 = { "", 2, 3, 4 }, vc = { "", 2, 3 } } do
    for _, number in ipairs(files) do
      local file = ("scripts/data/%s/paths/flight%s.dat"):format(game, number)
      local svg = shell.exits(0, shell.dodo { "path", file, "--game", game, "--svg", "-" }).out
      assert(svg:match "^<svg .*</svg>\n$" and not svg:find "nan" and not svg:find "inf", file)
    end
  end
end)

dodo.mission("a file's name stays text in the SVG", function()
  local folder <close> = shell.folder { ['<b>&"x.dat'] = LINE }
  local svg = shell.exits(0, shell.dodo { "path", '<b>&"x.dat', "--svg", "-", cwd = folder.path }).out
  shell.has(svg, "&lt;b&gt;&amp;")
  shell.lacks(svg, "<b>")
end)

dodo.mission("path refuses what it cannot fly, and writes nothing", function()
  local folder <close> = shell.folder { ["flight2.dat"] = LINE, ["flight4.dat"] = LINE, ["dot.dat"] = "1\n0 0 0\n" }
  for message, arguments in pairs {
    ["dot.dat:2: error: the path is 0.0 units long"] = { "dot.dat" },
    ["--from needs a mission Dodo's path"] = { "flight2.dat", "--from", "0,0,0" },
    ["X,Y,Z"] = { "flight4.dat", "--from", "1,2" },
    ["Vice City does not read flight4.dat"] = { "flight4.dat", "--game", "vc" },
    ["absent.dat"] = { "absent.dat" },
  } do
    local result = shell.dodo { cwd = folder.path, "path", "--svg", "out.svg", table.unpack(arguments) }
    shell.has(shell.exits(2, result).err, message)
    assert(result.out == "" and not shell.exists(folder.path .. "/out.svg"))
  end
end)

dodo.mission("the picture never replaces a path", function()
  local folder <close> = shell.folder { ["mine"] = LINE, ["flight3.dat"] = LINE }
  for file, out in pairs { ["mine"] = "mine", ["flight3.dat"] = "./flight3.dat" } do
    shell.has(shell.exits(2, shell.dodo { "path", file, "--svg", out, cwd = folder.path }).err, "would replace")
    assert(shell.read(folder.path .. "/" .. file) == LINE)
  end
end)

dodo.mission("the manual's picture is what path draws", function()
  local result = shell.dodo { "path", "scripts/data/gta3/paths/flight3.dat", "--from", "150,-400,12", "--svg", "-" }
  assert(result.out == shell.read "docs/reference/flight3.svg",
    "draw docs/reference/flight3.svg again, as docs/reference/flight.md shows")
end)
