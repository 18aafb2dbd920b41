local dodo = require "dodo"
local data = require "tests.data_files"
local shell = require "tests.shell"

local row = data.row
local END = "ENDWEAPONDATA\n"

-- The merged text, or false, and the command's result. The mods are named 1.dat, 2.dat and so on.
local function merge(base, ...)
  local files, arguments = { ["base.dat"] = base }, { "merge", "-o", "out.dat", "base.dat" }
  for i, mod in ipairs { ... } do
    files[i .. ".dat"] = mod
    table.insert(arguments, i .. ".dat")
  end
  local folder <close> = shell.folder(files)
  arguments.cwd = folder.path
  local result = shell.dodo(arguments)
  return shell.exists(folder.path .. "/out.dat") and shell.read(folder.path .. "/out.dat"), result
end

local function uzi(changes)
  return row("gta3", changes)
end

local M16, AK47 = uzi { "M16" }, uzi { "AK47" }

dodo.mission("two mods change one row, and every other byte of the base stays", function()
  local function file(clip, damage)
    local line = uzi { [6] = "  " .. clip, [7] = damage .. "\t" }:gsub("\n", " # caf\xE9\n")
    return (("\xEF\xBB\xBF# mine\n\n" .. line .. M16 .. END .. "notes"):gsub("\n", "\r\n"))
  end
  local louder = "// louder\n" .. uzi { "UZI", [3] = "28.50", [7] = "25.0" }:gsub(" ", ";") .. M16
  local merged, result = merge(file(20, 18), louder, M16 .. uzi { [6] = 64 })
  data.equal(merged, file(64, 25))
  data.equal(shell.exits(0, result).err,
    "1.dat: 1 change to the base, base.dat\n2.dat: 1 change to the base, base.dat\n")
end)

dodo.mission("each mod's fields and rows are counted, and a lone mod suggests a forgotten base", function()
  local base = uzi() .. M16 .. AK47
  local err = select(2, merge(base, uzi { [6] = 1, [7] = 2 } .. M16 .. uzi { "Colt45" }, base)).err
  shell.has(err, "[row-removed]\n1.dat: 4 changes to the base, base.dat\n2.dat: 0 changes")
  shell.has(select(2, merge(uzi { [6] = 1 }, uzi { [7] = 2 })).err, "2 changes to the base, base.dat\nThat is one mod.")
  shell.lacks(select(2, merge(uzi(), uzi { [7] = 1 }, uzi { [7] = 2 })).err, "to the base,")
end)

dodo.mission("files of two games are both named, whatever --game says", function()
  for _, game in ipairs { "", " --game gta3", " --game vc", " --game sa" } do
    local result = shell.run(shell.command { "merge", "scripts/data/gta3", "scripts/data/vc", "-o", "-" } .. game)
    data.equal(shell.exits(2, result).err, "scripts/data/vc/weapon.dat: error: this is a weapon.dat of Vice City, but "
      .. "scripts/data/gta3/weapon.dat is one of GTA III; files of different games cannot be merged\n")
  end
end)

dodo.mission("a conflict names both files and lines, and nothing is written", function()
  local merged, result = merge(uzi() .. M16, uzi { [7] = 25 } .. M16, M16 .. uzi { [6] = 5, [7] = 30 })
  assert(not merged)
  shell.has(shell.exits(1, result).err, "2.dat:2: error: Uzi: damage is 30 here, but 25 in 1.dat:1 [merge-conflict]")
  data.equal(merge(uzi(), uzi { [3] = "9" }, uzi { [3] = "9.0" }), uzi { [3] = "9" })
end)

dodo.mission("San Andreas's rows are told apart by skill, and added in the game's encoding", function()
  local function ak(skill, changes)
    changes[15] = skill
    return row("gun", changes)
  end
  local base = ak(1, {}) .. ak(2, {}) .. row "aim"
  local one = "\xC2" .. row "melee" .. ak(1, {}) .. ak(2, { [11] = 50 }) .. row("aim", { [3] = "0.9" })
  local two = ak(0, {}) .. ak(1, { [11] = 40, [27] = "0 2.5" }) .. ak(2, {}) .. row "aim" .. row "melee"
  data.equal(merge(base .. END, one, two), ak(1, { [11] = 40, [27] = "0.0 2.5" }) .. ak(2, { [11] = 50 })
    .. row("aim", { [3] = "0.9" }) .. row "melee" .. ak(0, {}) .. END)
  data.equal(merge(ak(1, { [27] = "1.5 2.5" }), ak(1, {})), ak(1, { [27] = "0.0 0.0" }))
end)

dodo.mission("rows that two mods add must agree", function()
  data.equal(merge(uzi():sub(1, -2), M16, M16), uzi() .. M16:sub(1, -2))
  shell.has(select(2, merge(uzi(), M16, uzi { "M16", [7] = 1 })).err, "M16: damage is 1 here, but 18 in 1.dat:1")
  local as_gun = row("gun", { [2] = "KATANA" })
  data.equal(merge(row "melee", as_gun), "# " .. row "melee" .. as_gun)
  shell.has(select(2, merge(row "melee", as_gun, row("melee", { [4] = "1.0" }))).err,
    "KATANA is a melee row here, but a gun row in 1.dat:1")
end)

dodo.mission("a whole file removes the rows that it lacks, and a few rows alone do not", function()
  local base = uzi() .. M16 .. AK47 .. M16
  local merged, result = merge(base, uzi() .. AK47)
  data.equal(merged, uzi() .. "# " .. M16 .. AK47 .. "# " .. M16)
  shell.has(result.err, "base.dat:4: warning: 1.dat has no row for M16")
  data.equal(merge(base, uzi { "M16", [7] = 1 }), uzi() .. M16 .. AK47 .. uzi { "M16", [7] = 1 })
  shell.has(shell.exits(1, select(2, merge(base, uzi() .. AK47, uzi { "M16", [7] = 1 }))).err,
    "2.dat:1: error: M16 is changed here, but 1.dat removes it from base.dat:4")
end)

dodo.mission("a later row's null keeps the earlier animation, as in the game", function()
  local base = uzi { [16] = "bomber" }
  data.equal(merge(base, base .. uzi { [7] = 1 }), uzi { [7] = 1, [16] = "bomber" })
end)

dodo.mission("a mod's broken row is refused, unless it is the base's own", function()
  local broken = uzi { [7] = "lots" }
  local merged, result = merge(uzi() .. M16, M16 .. broken)
  assert(not merged)
  shell.has(shell.exits(2, result).err, "1.dat:2: error: cannot merge this row: Uzi: damage (column 7) is 'lots'")
  merged, result = merge(broken .. M16, broken .. uzi { "M16", [7] = 1 })
  data.equal(merged, broken .. uzi { "M16", [7] = 1 })
  shell.has(shell.exits(0, result).err, "the merge is written, but has these faults")
  data.equal(merge(broken .. M16, uzi() .. M16), "# " .. broken .. M16 .. uzi())
end)

dodo.mission("a broken aim row stops the merge, with its cause", function()
  local merged, result = merge(row "gun" .. row "aim", row "gun" .. row("aim", { [3] = "far" }))
  assert(not merged)
  shell.has(shell.exits(2, result).err, "1.dat:2: error: cannot merge this row: rifle: aim_x (column 2) is 'far'")
end)

dodo.mission("a base that the game cannot read still gives the right values", function()
  data.equal(merge(uzi():gsub("%.", ","), uzi { [3] = "7.5" }), uzi { [3] = "7.5" })
  local merged, result = merge(data.variants[#data.variants].utf16le(uzi()), uzi { [7] = 1 })
  data.equal(merged, uzi { [7] = 1 })
  shell.has(result.err, "cannot read UTF-16")
end)

dodo.mission("folders are taken, and another game's file or a missing -o is refused", function()
  data.equal(shell.dodo { "merge", "@sample", "scripts/data/gta3", "-o", "-" }.out, data.sample("gta3", "weapon.dat"))
  shell.has(shell.exits(2, select(2, merge(uzi(), row "vc"))).err, "1.dat: error: this is a weapon.dat of Vice City")
  shell.has(shell.dodo { "merge", "scripts/data/vc", "scripts/data/vc", "--game", "sa", "-o", "-" }.err, "--game")
  shell.has(shell.exits(2, shell.dodo { "merge", "a", "b" }).err, "-o OUT")
end)

local function table_of(text)
  local folder <close> = shell.folder { ["weapon.dat"] = text }
  return (dodo.read_weapons(folder.path .. "/weapon.dat"))
end

-- The text with those of the edits that belong to one mod, or with all. Columns count from 1.
local function edited(text, edits, mod)
  local number = 0
  return (text:gsub("[^\n]*\n", function(line)
    number = number + 1
    local column = 0
    return (line:gsub("[^ \t\r\n]+", function()
      column = column + 1
      local edit = edits[number .. ":" .. column]
      return edit and (not mod or edit.mod == mod) and edit.value or nil
    end))
  end))
end

for game, skill_column in pairs { gta3 = 0, vc = 0, sa = 15 } do
  dodo.mission("random disjoint edits to " .. game .. " merge to the same table in any order", function()
    math.randomseed(15)
    local base, places = data.sample(game, "weapon.dat"), {}
    local number = 0
    for line in base:gmatch "[^\n]*\n" do
      local column = 0
      number = number + 1
      for word in line:gsub("#.*", ""):gmatch "[^ \t\r\n]+" do
        column = column + 1
        if tonumber(word) and column ~= skill_column then places[#places + 1] = number .. ":" .. column end
      end
    end
    for _ = 1, 6 do
      local edits, mods, how = {}, {}, {}
      for _ = 1, 60 do edits[places[math.random(#places)]] = { mod = math.random(3), value = math.random(999) } end
      for i = 1, 3 do mods[i], how[i] = data.random_variant(edited(base, edits, i)) end
      local wanted = table_of(edited(base, edits))
      for _, order in ipairs { { 1, 2, 3 }, { 3, 1, 2 }, { 2, 3, 1 }, { 3, 2, 1 } } do
        local merged, result = merge(base, mods[order[1]], mods[order[2]], mods[order[3]])
        data.equal(table_of(assert(merged, result.err)), wanted, table.concat(how, " | "))
      end
    end
  end)
end

dodo.mission("a number with grouped thousands is refused", function()
  local function grenade(lifespan) return (row "gun":gsub("\n", " 0.25 -1.0 " .. lifespan .. " 1.0\n")) end
  for _, case in ipairs {
    { grenade "800.0", grenade "1 800.0", "'1 800.0' seems to group thousands" },
    { uzi() .. M16, (uzi() .. M16):gsub("%.", ","):gsub(" 400 ", " 1.000 ", 1), "'1.000' is ambiguous" },
  } do
    local merged, result = merge(case[1], case[2])
    assert(not merged)
    shell.has(shell.exits(2, result).err, case[3])
  end
end)

dodo.mission("a mod's row after the end word is left out, with a warning", function()
  local merged, result = merge(uzi() .. END, uzi() .. END .. M16)
  data.equal(merged, uzi() .. END)
  shell.has(shell.exits(0, result).err, "1.dat:3: warning: not merged: ")
  shell.has(result.err, "[row-after-end]")
end)

dodo.mission("a limit adjuster's list that a mod changes is named as not merged", function()
  local added = "tests/conformance/checks/added-weapon"
  local result = shell.exits(0, shell.dodo { "merge", "scripts/data/sa", added, "-o", "-" })
  shell.has(result.out, "RAILGUN")
  shell.has(result.err, added .. "/gtasa_weapon_config.dat: warning: only weapon.dat is merged")
  shell.lacks(shell.exits(0, shell.dodo { "merge", added, added, "-o", "-" }).err, "adjuster-not-merged")
end)
