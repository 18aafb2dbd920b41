local dodo = require "dodo"
local data = require "tests.data_files"
local shell = require "tests.shell"

local row = data.row

local function weapons(arguments)
  return shell.exits(0, shell.dodo { "weapons", cwd = arguments.cwd, table.unpack(arguments) }).out
end

dodo.mission("the table comes from a file, a folder, --data or the sample", function()
  local expected = weapons { "--game", "vc" }
  assert(select(2, expected:gsub("\n", "")) == 38 and expected:find "\n +27  Ruger +INSTANT_HIT .- toy_ruger\n")
  data.equal(weapons { "scripts/data/vc/weapon.dat" }, expected)
  data.equal(weapons { "scripts/data/vc" }, expected)
  data.equal(weapons { "--data", "scripts/data/vc" }, expected)
end)

dodo.mission("one weapon in full, with its flags and its model's name", function()
  local folder <close> = shell.folder {
    ["mod/weapon.dat"] = row "gun" .. row("gun", { [15] = "2", [26] = "1" }) .. row "aim",
    ["guns.ide"] = "weap\n355, kalash, t, null, 1, 50, 0\nend\n",
  }
  local standard = weapons { "mod", "guns.ide", "ak47/1", cwd = folder.path }:gsub(" +", " ")
  shell.has(standard, "flags 28689 (0x7011) CANAIM MOVEAIM RELOAD CROUCHFIRE RELOAD2START\n")
  shell.has(standard, "model_name kalash\n")
  shell.has(standard, "(one firing loop) 102 ms\n (a reload) 1000 ms\n")
  shell.lacks(standard, "AK47/2")
  shell.has(weapons { "mod", "30", cwd = folder.path }:gsub(" +", " "), "(a reload) 800 ms")
  shell.has(weapons { "mod", "%rifle", cwd = folder.path }, "crouch_reload_b")
end)

dodo.mission("a skill may follow a type, or a weapon that has no levels", function()
  data.equal(weapons { "--game", "sa", "22/0" }, weapons { "--game", "sa", "pistol/0" })
  data.equal(weapons { "--game", "sa", "minigun/1" }, weapons { "--game", "sa", "minigun" })
end)

dodo.mission("a mod's folder takes its model names from --data", function()
  local folder <close> = shell.folder { ["weapon.dat"] = row "vc" }
  assert(weapons { folder.path, "--data", "scripts/data/vc" }:find " 55.5 .* toy_ruger\n$")
end)

dodo.mission("a wrong name or file says what is wrong", function()
  shell.has(shell.exits(2, shell.dodo { "weapons", "Colt54" }).err, "did you mean 'Colt45'")
  shell.has(shell.exits(2, shell.dodo { "weapons", "--game", "sa", "MP5/3" }).err, "no row for skill 3")
  shell.has(shell.exits(2, shell.dodo { "weapons", "wepon.dat" }).err, "wepon.dat: error: ")
  shell.has(shell.exits(2, shell.dodo { "weapons", "--diff", "scripts/data/sa" }).err, "cannot be compared")
end)

dodo.mission("odd names stay text in CSV and JSON", function()
  local folder <close> = shell.folder {
    ["weapon.dat"] = row("vc", { "=1+1" }) .. row("vc", { "<b>" }) .. row("vc", { 'a"b' }),
  }
  local csv, json = weapons { folder.path, "--format", "csv" }, weapons { folder.path, "--format", "json" }
  for _, start in ipairs { "'=1+1", "<b>", '"a""b"' } do shell.has(csv, "\n" .. start .. ",,INSTANT_HIT,55.5,") end
  shell.has(csv, ",-1,-1,-1,-1,")
  for _, name in ipairs { "=1+1", "\\u003cb>", 'a\\"b' } do shell.has(json, '{"name": "' .. name .. '", ') end
end)

dodo.mission("--diff lists what changed, was removed and was added", function()
  local folder <close> = shell.folder {
    old = row "gta3" .. row("gta3", { "M16" }),
    new = row("gta3", { [3] = "28.50", [7] = "25", [22] = "576" }) .. row("gta3", { "AK47" }),
    typo = row "gta3" .. row("gta3", { "M16", [7] = "1O" }),
  }
  local function diff(...) return weapons { cwd = folder.path, "old", "--diff", ... } end
  data.equal(diff "new",
    "Uzi: damage 18 -> 25\nUzi: flags 192 -> 576 +HEAVY -CANAIM_WITHARM\nM16: removed\nAK47: added\n")
  data.equal(diff("new", "AK47"), "AK47: added\n")
  data.equal(diff "typo", "M16: broken\n")
  data.equal(weapons { cwd = folder.path, "typo", "--diff", "old" }, "M16: mended\n")
  data.equal(diff "old", "no differences\n")
  shell.has(diff("new", "--format", "csv"), "row,change,from,to\nUzi,damage,18,25\n")
  shell.has(diff("new", "--format", "json"), '[\n  {"row": "Uzi", "change": "damage", "from": 18, "to": 25},\n')
end)

dodo.mission("a weapon in full says what its flags do", function()
  shell.has(weapons { "--game", "vc", "RocketLauncher" }:gsub(" +", " "), "\n HEAVY forbids jumping and sprinting\n")
end)

dodo.mission("the balance has the pace with reloads, and what a kill takes", function()
  local pistol = { "Colt45", [5] = 350, [6] = 12, [7] = 25, [17] = 8, [18] = 15, [19] = 9 }
  local folder <close> = shell.folder {
    ["a/weapon.dat"] = row("gta3", pistol) .. row("gta3", { "SniperRifle", [5] = 1401, [6] = 1, [7] = 125 }),
    ["b/weapon.dat"] = row("gta3", pistol):gsub(" 25 ", " 34 "),
    ["sa/weapon.dat"] = row "gun" .. row "melee" .. row "aim",
  }
  local function balance(...)
    return weapons { cwd = folder.path, "--balance", ... }
  end
  local lines = balance "a":gsub(" +", " ")
  shell.has(lines, " 2 Colt45 233.3 102.9 4 700 8 1633 40 9450\n")
  shell.has(lines, " 7 SniperRifle 1401 89.2 1 0 2 1401 8 9807\n")
  shell.has(balance("a", "colt45", "--diff", "b"), "Colt45: char_shots 4 -> 3\nColt45: char_ms 700 -> 467\n")
  shell.has(balance("a", "2", "--format", "json"), '"damage_per_second": 102.9, "char_shots": 4, "char_ms": 700')
  data.equal(balance("sa", "--format", "csv"), "name,type,skill,interval_ms,loop_ms,clip,reload_ms,damage_per_second\n"
    .. "KATANA,8,,,,,,\nAK47,30,1,102,102,30,1000,212.2\n")
end)

dodo.mission("a throw has a pace only if it has a loop", function()
  local throws = { gta3 = { "Grenade" }, vc = { "Molotov", "TearGas" }, sa = { "Grenade", "Satchel_charge" } }
  for game, names in pairs(throws) do
    local json = weapons { "--balance", "--game", game, "--format", "json", table.unpack(names) }
    shell.lacks(json, "interval_ms")
    shell.lacks(json, "damage_per_second")
  end
  local folder <close> = shell.folder { ["weapon.dat"] = row("vc", { "Grenade", "PROJECTILE", [16] = 11, [17] = 18 }) }
  shell.has(weapons { "--balance", folder.path, "--format", "json" }, '"loop_ms": 210')
  shell.has(weapons { "--balance", "--game", "vc", "RocketLauncher", "--format", "json" }, '"interval_ms": 1400')
end)

dodo.mission("explain knows the flags of each game", function()
  local heavy = shell.exits(0, shell.dodo { "explain", "HEAVY" }).out
  shell.has(heavy, "GTA III: 0x200, which its file writes as 512\n  It forbids jumping and sprinting.")
  shell.has(heavy, "San Andreas: 0x200\n  No source says what it does.")
  shell.has(shell.dodo { "explain", "finish_3rd" }.out, "The catch: needs USE_2ND.")
  shell.lacks(shell.dodo { "explain", "HEAVY", "--game", "vc" }.out, "GTA III")
end)

dodo.mission("an unknown weapon is not blamed on a file that is named like the message", function()
  local folder <close> = shell.folder { ["no such weapon"] = "" }
  assert(shell.exits(2, shell.dodo { "weapons", "Foo", cwd = folder.path }).err:find "^dodo: error: no such weapon")
end)

dodo.mission("the balance counts the shots that the stage takes", function(game)
  local op, player = game.op, game:player()
  op.request_model(10)
  op.load_all_models_now()
  for type = 2, 7 do
    local csv = weapons { "--balance", tostring(type), "--format", "csv" }
    local wanted = { csv:match ",(%d+),%d+,(%d+),%d+,%d+,%d+\n$" }
    op.give_weapon_to_player(0, type, 500)
    op.set_current_player_weapon(0, type)
    for i, armour in ipairs { 0, 100 } do
      local guard, shots = game:entity("char", op.create_char(7, 10, 5, 0, 0)), 0
      op.add_armour_to_char(guard.handle, armour)
      while not guard.dead do shots = shots + (assert(player:shoot(guard)) and 1) end
      data.equal(tostring(shots), wanted[i], csv)
    end
  end
end)

dodo.mission("the wiki's games, skills, letters and melee row are understood", function()
  shell.has(shell.dodo({ "weapons", "--game", "San Andreas", "ak47/Hitman" }).out, "AK47/2\n")
  shell.has(shell.dodo({ "weapons", "--game", "III", "Uzi" }).out, "\n  G  damage ")
  shell.has(shell.dodo({ "weapons", "--game", "Vice City", "Uzi" }).out, "\n  Z  slot ")
  local folder <close> = shell.folder { ["weapon.dat"] = "\xA3 KNIFE MELEE 10.0 1.6 335 -1 0 0 1 null\n" }
  local result = shell.dodo { "check", folder.path, "--game", "sa" }
  shell.has(result.out .. result.err, "a melee row has 11: name, fire_type")
end)
