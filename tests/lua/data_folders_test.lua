local dodo = require "dodo"
local data = require "tests.data_files"
local shell = require "tests.shell"

local function uzi(damage)
  return data.row("gta3", { [7] = damage })
end

local function damage(options)
  local game <close> = dodo.new(options)
  return game:weapon "Uzi".damage
end

for _, place in ipairs { "data/paths/flight3.dat", "paths/flight3.dat", "flight3.dat", "DATA/Paths/FLIGHT3.Dat" } do
  dodo.mission("a path is found at " .. place, function()
    local folder <close> = shell.folder { ["Jeu été/" .. place] = "2\n7 0 50\n7 900 50\n" }
    local game <close> = dodo.new { data = folder.path .. "/Jeu été" }
    game.op.start_drug_run()
    game:wait(1000)
    assert(game:aircraft "drug_run".x == 7)
  end)
end

dodo.mission("files come first, then each folder in turn", function()
  local folder <close> = shell.folder { ["mod/WEAPON.DAT"] = uzi(1), ["game/data/weapon.dat"] = uzi(2), ["no/x"] = "" }
  local mod, game, bare = folder.path .. "/mod", folder.path .. "/game", folder.path .. "/no"
  assert(damage { data = { bare, mod, game } } == 1)
  assert(damage { data = { game, mod } } == 2)
  assert(damage { data = game .. "/data" } == 2)
  assert(damage { data = mod, files = { ["Weapon.dat"] = uzi(3) } } == 3)
  assert(damage { data = { bare, "@sample" } } == damage {})
end)

dodo.mission("a missing file names the places tried, and the sample does not step in", function()
  local folder <close> = shell.folder {}
  local game <close> = dodo.new { data = folder.path }
  local message = data.raised(game.op.start_drug_run)
  for _, place in ipairs { "/data/paths/", "/paths/", "/" } do
    shell.has(message, folder.path .. place .. "flight3.dat")
  end
  shell.has(data.raised(dodo.new, { data = folder.path .. "/nowhere" }), "no such folder")
end)

dodo.mission("strict refuses what the game would misread, every time", function()
  local files = { ["flight3.dat"] = data.path:gsub("\n", "\n\n"), ["weapon.dat"] = uzi(5):lower() }
  local game <close> = dodo.new { files = files, strict = true }
  for _ = 1, 2 do
    shell.has(data.raised(game.op.start_drug_run), "flight3.dat:2: ")
    shell.has(data.raised(game.weapon, game, "Uzi"), "weapon.dat:1: ")
  end
  assert(game:flight "drug_run" == "idle" and #game:diagnostics() == 0)
  assert(damage { files = files } == 5)
  assert(damage { files = { ["weapon.dat"] = uzi(5) .. uzi(6) }, strict = true } == 6)
end)

dodo.mission("model names come from every .ide file, a mod's first", function()
  local folder <close> = shell.folder {
    ["mod/default.ide"] = "weap\n355, modded, t, null, 1, 50, 0\nend\n",
    ["game/data/default.ide"] = "weap\n355, stock, t, null, 1, 50, 0\nend\n",
    ["game/data/maps/town/blades.IDE"] = "weap\n339, blade, t, null, 1, 50, 0\nend\n",
    ["game/data/weapon.dat"] = data.row "gun" .. data.row "melee",
  }
  local game <close> = dodo.new { game = "sa", data = { folder.path .. "/mod", folder.path .. "/game" } }
  assert(game:weapon "AK47".model_name == "modded" and game:weapon "KATANA".model_name == "blade")
end)

-- The files of a data folder, and the warning that they get.
for _, case in ipairs {
  { { "My Mod/data/paths/flight3.dat" }, "no-data-files", "the nearest is mod/My Mod/data/paths/flight3.dat" },
  { { "flight3.dat.txt" }, "no-data-files", "no flight3.dat, nor any other data file; rename mod/flight3.dat.txt" },
  { { "paths/weapon.dat" }, "no-data-files", "the nearest is mod/paths/weapon.dat" },
  { { "a/Weapon (1).dat", "a.zip" }, "no-data-files", "the nearest is mod/a/Weapon (1).dat" },
  { { "mod.zip" }, "no-data-files", "mod/mod.zip, so unpack that" },
  { { "readme.txt", "flight.lua" }, "no-data-files", "holds no flight*.dat, weapon.dat or .ide file" },
  { { "data/weapon.dat", "data/paths/flight_3.dat" }, "misnamed-file", "no flight3.dat; rename mod/data/paths" },
  { { "weapon.dat", "My Mod/paths/FLIGHT3.dat" }, "misplaced-file", "mod/My Mod/paths/FLIGHT3.dat is not read" },
  { { "default.ide", "paths/weapon.dat" }, "misplaced-file", "mod/paths/weapon.dat is not read" },
  { { "data/weapon.dat", "backup/weapon.dat" } },
  { { "weapon.dat", "weapon.dat.bak", "flight3.svg" } },
  { { "data/maps/guns/guns.ide" } },
} do
  dodo.mission("a data folder with " .. table.concat(case[1], " and "), function()
    local files = {}
    for _, name in ipairs(case[1]) do files["mod/" .. name] = "" end
    local folder <close> = shell.folder(files)
    local game <close> = dodo.new { data = { folder.path .. "/mod", "@sample" } }
    local found = game:diagnostics()
    data.equal(data.brief(found), case[2] and case[2] .. ":0" or "")
    if case[2] then shell.has(found[1].message:gsub(folder.path:gsub("%p", "%%%0") .. "/", ""), case[3]) end
  end)
end

dodo.mission("a deeper file is not misplaced if its folder is named too", function()
  local folder <close> = shell.folder { ["weapon.dat"] = "", ["mod/flight3.dat"] = "" }
  local game <close> = dodo.new { data = { folder.path .. "/mod", folder.path } }
  data.equal(data.brief(game:diagnostics()), "")
end)

dodo.mission("the commands warn of a data folder that holds nothing", function()
  local folder <close> = shell.folder {
    ["mod/flight3.dat.txt"] = "",
    ["a_test.lua"] = 'require "dodo".mission("flies", function(game) game.op.start_drug_run() end)',
  }
  for _, command in ipairs { { "run", "a_test.lua" }, { "test", "a_test.lua" }, { "weapons", "Uzi" } } do
    local result = shell.dodo { command[1], command[2], "--data", "mod", "--data", "@sample", cwd = folder.path }
    shell.has(shell.exits(0, result).err .. result.out, "rename mod/flight3.dat.txt")
  end
  shell.has(shell.dodo { "weapons", "--data", "mod\\data", cwd = folder.path }.err, "a backslash parts folders")
end)
