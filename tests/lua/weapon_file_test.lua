local dodo = require "dodo"
local data = require "tests.data_files"
local shell = require "tests.shell"

local row = data.row

local function game_with(game, text, config)
  return dodo.new { game = game, files = { ["weapon.dat"] = text, ["gtasa_weapon_config.dat"] = config } }
end

local function absence(game, ...)
  local found, message = game:weapon(...)
  assert(found == nil, "there is such a row")
  return message
end

local function conformance(game, name)
  return dodo.new { game = game, data = "tests/conformance/checks/" .. name }
end

dodo.mission("a row has the fields of its kind, and no others", function()
  local game <close> = conformance("sa", "melee-columns")
  data.equal(game:weapon "katana", {
    name = "KATANA", type = 8, fire_type = "MELEE", target_range = 9.0, range = 2.2, model = 339, model2 = -1,
    slot = 1, slot_name = "melee", base_combo = "SWORD", num_combos = 2, flags = 513, anim_group = "stealth_kn",
    flag_names = { "CANAIM", "HEAVY" },
  })
  data.equal(game:weapon(8, 3), game:weapon "KATANA")
end)

dodo.mission("Vice City works out the firing rate from the loop, in floats", function()
  local game <close> = conformance("vc", "firing-rate")
  assert(game:weapon "Ruger".firing_rate == 2000 and game:weapon "Ruger".effective_firing_rate == 450)
  assert(game:weapon "Shotgun".effective_firing_rate == 2000)
  for loop, rate in pairs { ["11 18"] = 210, ["12 14"] = 59, ["5 35"] = 899, ["0 98"] = 700 } do
    local other <close> = game_with("vc", row("vc", { [16] = loop, [17] = "" }))
    data.equal(other:weapon "Ruger".effective_firing_rate, rate, loop)
  end
end)

dodo.mission("a type out of range is no weapon", function()
  local game <close> = conformance("sa", "type-out-of-range")
  assert(game:weapon(22, 0).model == 346)
  shell.has(absence(game, 47), "no such weapon")
  shell.has(absence(game, -1), "no such weapon")
  shell.has(absence(game, 22), "PISTOL has no row for skill 1")
  shell.has(absence(game, "MP5"), "MP5 has no row")
  shell.has(absence(game, "pistle"), "did you mean 'PISTOL'")
end)

dodo.mission("the wiki's columns and spelling are read as meant", function()
  local game <close> = conformance("sa", "wiki-columns")
  local gun = game:weapon "AK47"
  assert(gun.slot == 5 and gun.clip == 30 and gun.damage == 28)
  assert(game:weapon "SPRAYCAN".fire_type == "AREA_EFFECT" and game:weapon "SPRAYCAN".spread == 0.01)
  data.equal(data.brief(game:diagnostics()), "wiki-reload-columns:1! wiki-fire-type:2!")
  local melee <close> = game_with("sa", row("melee", { [7] = "-1 1000 1000" }))
  assert(melee:weapon "KATANA".slot == 1)
end)

dodo.mission("a limit adjuster's file gives added weapons their types", function()
  local game <close> = conformance("sa", "added-weapon")
  assert(game:weapon "railgun".type == 300 and game:weapon(300).name == "RAILGUN")
  absence(game, 44)
  shell.has(game:diagnostics()[1].message, "needs a limit adjuster")
end)

dodo.mission("an added weapon never takes another's type", function()
  local text = row "gun" .. row("gun", { [2] = "A" }) .. row("gun", { [2] = "B" }) .. row("gun", { [2] = "C" })
  local game <close> = game_with("sa", text, "30 A -1\n! NOTE\n90 B -1\n90 C -1\nnonsense\n")
  assert(game:weapon(30).name == "AK47" and game:weapon(90).name == "B")
  assert(game:weapon "A".type == nil and game:weapon "C".type == nil)
  shell.has(data.brief(game:diagnostics()), "type-taken:1! type-taken:4! bad-adjuster-row:5")
end)

dodo.mission("an unknown weapon keeps its name, and is not stored over Unarmed", function()
  local game <close> = game_with("gta3", row("gta3", { "Laser" }))
  assert(game:weapon "LASER".damage == 18 and game:weapon "Laser".type == nil)
  absence(game, 0)
  absence(game, -1)
  data.equal(data.brief(game:diagnostics()), "unknown-weapon:1!")
end)

dodo.mission("a broken row is left out, and its lookup says why", function()
  for _, change in ipairs {
    { [22] = "" }, { [7] = "25.5" }, { [7] = "lots" }, { [7] = "9999999999" }, { [3] = "1e39" }, { [2] = "CAMERA" },
    { [3] = "28,5" }, { [19] = "5,5" }, { [22] = "C0" }, { [22] = "1e2" },
  } do
    local game <close> = game_with("gta3", row("gta3", { "AK47" }) .. row("gta3", change))
    assert(game:weapon "AK47".clip == 20)
    local message = "weapon.dat:2: " .. game:diagnostics()[1].message
    data.equal(absence(game, "uzi"), message)
    data.equal(absence(game, 3), message)
  end
end)

dodo.mission("a row with commas for any of its points is read as meant, or left out", function()
  math.randomseed(1)
  local floats = { [27] = "0.5 0.1 900.0 2.0" }
  for _, case in ipairs { { "gta3", "gta3" }, { "vc", "vc" }, { "sa", "gun" }, { "sa", "gun", floats } } do
    local name, clean = data.rows[case[2]]:match "%a%w+", row(case[2], case[3])
    local other = clean:gsub(name, "Minigun")
    local reference <close> = game_with(case[1], clean)
    for _ = 1, 200 do
      local odds = math.random(2, 6)
      local text = clean:gsub("%.", function() return math.random(odds) == 1 and "," or "." end)
      local game <close> = game_with(case[1], other .. text)
      local found = game:weapon(name)
      if found then data.equal(found, reference:weapon(name), text) end
    end
  end
end)

dodo.mission("what is certain is read as meant", function()
  local game <close> = game_with("gta3", row("gta3", { [7] = "25.0", [22] = "0xC0 words" }))
  assert(game:weapon "Uzi".damage == 25 and game:weapon "Uzi".flags == 192)
  data.equal(data.brief(game:diagnostics()), "fraction:1! hex-flags:1! extra-columns:1")
end)

dodo.mission("the later of two rows wins, but null keeps the earlier animation", function()
  local game <close> = game_with("gta3", row("gta3", { [16] = "bomber" }) .. row("gta3", { [7] = "77" }))
  assert(game:weapon "Uzi".damage == 77 and game:weapon "Uzi".anim2 == "bomber")
  local sa <close> = game_with("sa", row("gun", { [2] = "MINIGUN" }) ..
    row("gun", { [2] = "minigun", [9] = "null", [11] = "77", [15] = "2" }))
  local gun = sa:weapon "MINIGUN"
  assert(gun.damage == 77 and gun.anim_group == "rifle" and gun.skill == 1)
end)

dodo.mission("another game's weapon.dat is refused, naming the option", function()
  for game, kind in pairs { gta3 = "vc", vc = "gun", sa = "gta3" } do
    local wrong <close> = game_with(game, row(kind))
    shell.has(data.raised(wrong.weapon, wrong, 1), "set the option game to")
  end
end)

dodo.mission("rows count towards the limit even if they are broken", function()
  local game <close> = game_with("sa", row "gun" .. ("%\n"):rep(100000))
  shell.has(data.raised(game.weapon, game, 30), "weapon.dat:100001: more than 100000 rows")
end)

dodo.mission("a file with no weapon rows is refused", function()
  for _, text in ipairs { "", "# nothing\n", row "aim", "ENDWEAPONDATA\n" .. row "gun" } do
    local game <close> = game_with("sa", text)
    shell.has(data.raised(game.weapon, game, 1), "weapon.dat: no weapon rows")
  end
  local game <close> = game_with("vc", row("vc", { [7] = "x" }))
  shell.has(data.raised(game.weapon, game, 1), "weapon.dat:1: Ruger: damage")
end)

dodo.mission("the wiki's letters name the columns of GTA III and Vice City", function(game)
  local vc <close>, sa = dodo.new { game = "vc" }, dodo.new { game = "sa" }
  local uzi = game:weapon "Uzi"
  dodo.assert_equal({ uzi.A, uzi.G, uzi.V }, { "Uzi", uzi.damage, uzi.flags })
  dodo.assert_equal(game.op.get_weapon_int("uzi", 1, "G"), uzi.damage)
  dodo.assert_equal({ vc:weapon "Uzi".V, vc:weapons().Uzi.Z }, { vc:weapon "Uzi".anim_breakout, 5 })
  dodo.assert_fails(function() return uzi.W end, "no field or method 'W'")
  dodo.assert_fails(function() return sa:weapon "AK47".G end, "no field or method 'G'")
end)
