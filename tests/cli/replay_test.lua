-- What can be told of a replay without a browser. tests/extra/page has the rest.
local dodo = require "dodo"
local shell = require "tests.shell"

-- Runs a script with and without --replay, which must make no difference, and returns the page.
local function record(name, source, ...)
  local folder <close> = shell.folder { [name] = source }
  local plain = shell.dodo { cwd = folder.path, "run", name, ... }
  local recorded = shell.dodo { cwd = folder.path, "run", name, "--replay", "page.html", ... }
  dodo.assert_equal(recorded, plain)
  return shell.read(folder.path .. "/page.html"), plain
end

local function fly(options)
  return ([[require("dodo").mission("m", %s, function(game)
    game.op.start_drug_run()
    game:wait(5000)
    print(#game:diagnostics(), game.op.find_drug_plane_coordinates())
  end)]]):format(options)
end

dodo.mission("fleets that the mission never asks for are drawn", function()
  local page = record("m.lua", fly "{}")
  for _, kind in ipairs { "airtrain", "dodo", "drug_run" } do shell.has(page, '{"name":"' .. kind) end
end)

dodo.mission("a broken or doubtful file that the mission never asks for goes unnoticed", function()
  for _, options in ipairs {
    [[{ files = { ["flight.dat"] = "rubbish" } }]],
    [[{ strict = true, files = { ["flight.dat"] = "2\n\n0,0,5\n9000,0,50\n" } }]],
    [[{ ground = function() error "asked" end }]],
  } do
    local page, run = record("m.lua", fly(options))
    dodo.assert_equal(shell.exits(0, run).err, "")
    shell.lacks(page, '{"name":"airtrain"')
    shell.has(page, '{"name":"dodo"')
  end
end)

dodo.mission("a Vice City script is still told from its bytes", function()
  local page = record("v.scm", shell.read "tests/conformance/vm/missions.vc.scm", "--for", "5s")
  shell.has(page, '"edition":"Vice City"')
end)

dodo.mission("a name cannot close the script element", function()
  local page = record("m.lua", 'require("dodo").mission("</script><img src=x onerror=alert(1)>", error)')
  shell.has(page, "onerror=alert(1)")
  shell.lacks(page, "<img")
  dodo.assert_equal(select(2, page:gsub("</script>", "")), 2)
end)

dodo.mission("a nine-minute flight, polled in every frame, is under 2 MB", function()
  local source = "0358:\n:again\nWAIT 0\n035A: $x $y $z\n0359:\nGOTO_IF_FALSE @again"
  local page = record("p.sasm", source, "--for", "520s", "--frame-ms", "16")
  shell.has(page, '"cut":false')
  assert(#page < 2e6, #page)
end)

dodo.mission("past the limit, recording stops and the run goes on", function()
  local page, run = record("m.lua", [[local dodo = require "dodo"
    local path = "9000\n" .. ("-1000000 1000000 50\n1000000 -1000000 50\n"):rep(4500)
    for _ = 1, 100 do
      dodo.mission("m", { files = { ["flight3.dat"] = path } }, function(game) game.op.start_drug_run() end)
    end
    print "done"]])
  dodo.assert_equal(shell.exits(0, run).out, "done\n")
  assert(tonumber(page:match '"leftOut":(%d+)') > 0 and #page < 18e6)
end)

dodo.mission("a Sanny Builder trailer names the globals", function()
  local page = record("n.scm", shell.read "tests/fuzz/seeds/scripts/named.scm")
  shell.has(page, '"name":"$PLAYER"')
  shell.has(page, "SET_VAR_INT $PLAYER 1")
end)

dodo.mission("a crash is recorded with its bare cause, its source and its entity's name", function()
  local source = "VAR_INT van\nCREATE_CAR CAR_PONY 1.0 2.0 3.0 van\nDELETE_CAR van\nSET_CAR_HEADING van 9.0 // late\n"
  local page, run = record("m.sc", source)
  shell.exits(1, run)
  for _, part in ipairs { '"crash":"van, ', '"variable":"van"', '"model":"PONY"', "// late" } do
    shell.has(page, part)
  end
end)
