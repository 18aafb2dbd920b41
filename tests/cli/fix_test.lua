local dodo = require "dodo"
local data = require "tests.data_files"
local shell = require "tests.shell"

local row = data.row

local function fix(name, text)
  local folder <close> = shell.folder { [name] = text }
  local result = shell.dodo { "fix", name, "-o", "out", cwd = folder.path }
  assert(shell.read(folder.path .. "/" .. name) == text)
  return shell.exists(folder.path .. "/out") and shell.read(folder.path .. "/out"), result
end

local NODES = "0.0 0.0 50.0\r\n900.0 0.0 50.0\r\n"
local WEAPONS = "# caf\xE9\r\n\t" .. row "gun":gsub("\n", "  # note\r\n")

for title, case in pairs {
  ["a count too small"] = { "flight3.dat", "1 nodes\r\n" .. NODES, "2 nodes\r\n" .. NODES },
  ["a count too large"] = { "flight3.dat", "30\r\n" .. NODES, "2\r\n" .. NODES },
  ["a count of zero"] = { "flight3.dat", "0\r\n" .. NODES, "2\r\n" .. NODES },
  ["a missing count"] = { "flight3.dat", NODES, "2\r\n" .. NODES },
  ["blank lines past a small count"] = { "flight3.dat", "1\r\n" .. NODES:gsub("\n", "\n\r\n", 1), "2\r\n" .. NODES },
  ["separators"] = { "flight3.dat", "2\n0,0,50\n900,5; 0;\t50 # a,b", "2\n0 0 50\n900.5 0\t50 # a,b\n" },
  ["commas before a spare number"] = { "flight3.dat", "2\n0.5,0,50,7\n900 0 50.5\n", "2\n0.5 0 50 7\n900 0 50.5\n" },
  ["no-break spaces"] = { "weapon.dat", row "gun":gsub(" ", "\u{A0}"), row "gun" },
  ["no-break spaces in Windows-1252"] = { "weapon.dat", row "melee":gsub(" ", "\xA0"), row "melee" },
  ["the pound byte"] = { "weapon.dat", WEAPONS .. "\xC2" .. row "melee", WEAPONS .. row "melee" },
  ["a pound sign converted twice"] = { "weapon.dat", "\xC3\x82\xC2" .. row "melee", row "melee" },
  ["two files joined"] = { "weapon.dat", row "gun" .. "\xEF\xBB\xBF" .. row "melee", row "gun" .. row "melee" },
  ["a spreadsheet's padding"] = { "weapon.dat", row "melee":gsub(" ", ";"):gsub("\n", ";;\n"),
    (row "melee":gsub("\n", " ;;\n")) },
  ["a heading between rows"] = { "weapon.dat", row "vc" .. "-- Heavy --\n", row "vc" .. "# -- Heavy --\n" },
  ["a section left open"] = { "guns.ide", "weap\r\nobjs\r\nend\r\n", "weap\r\nend\r\nobjs\r\nend\r\n" },
  ["a joined marker"] = { "weapon.dat", "\xEF\xBB\xBF" .. row "gun":gsub(" ", "", 1), row "gun" },
  ["the wiki's mistakes"] = { "weapon.dat", row("gun", { [3] = "AFFECT_AREA", [7] = "-1 10 10" }),
    row("gun", { [3] = "AREA_EFFECT" }) },
  ["letter case and numbers"] = { "weapon.dat", row("gta3", { "UZI", "instant_hit", [7] = "18.0", [22] = "0xC0" }),
    row "gta3" },
  ["letter case among decimal commas"] = { "weapon.dat", row("gun", { [9] = "RIFLE" }):gsub("%.", ","), row "gun" },
  ["comments"] = { "weapon.dat", "Title\n  ; note\n" .. row "vc", "# Title\n  # ; note\n" .. row "vc" },
  ["nothing for a harmless mark"] = { "weapon.dat", "\xEF\xBB\xBF" .. row "vc", "\xEF\xBB\xBF" .. row "vc" },
  ["a section"] = { "guns.ide", "WEAP\n1;a;b;null;1;2,5;0\nEnd\n", "weap\n1 a b null 1 2.5 0\nend\n" },
} do
  dodo.mission("fix mends " .. title, function()
    local name, broken, expected = table.unpack(case)
    local mended, result = fix(name, broken)
    data.equal(mended, expected)
    shell.has(shell.exits(0, result).out, broken == expected and "nothing was changed" or "mended ")
    data.equal(fix(name, mended), mended)
  end)
end

for title, case in pairs {
  ["a short row"] = { "weapon.dat", row "melee" .. row("gun", { [26] = "" }) },
  ["flags that may be hexadecimal"] = { "weapon.dat", row "gta3" .. row("gta3", { [22] = "2C" }) },
  ["a lone comma in a short row"] = { "weapon.dat", row "gta3" .. row("gta3", { [12] = "0,3", [13] = "" }) },
  ["commas in both ranges"] = { "weapon.dat", row "melee" .. row("gun", { [4] = "45,5", [5] = "65,0" }) },
  ["a mistyped name"] = { "weapon.dat", row "vc" .. row("vc", { "Pyton" }) },
  ["an ambiguous comma"] = { "flight3.dat", "1\n1,5,2,5,3,5\n" },
  ["the count of a path with a broken node"] = { "flight3.dat", "5\n1 2\n1 2 3\n" },
} do
  dodo.mission("fix does not guess at " .. title, function()
    local mended, result = fix(case[1], case[2])
    data.equal(mended, case[2])
    shell.has(shell.exits(1, result).err, "out:2: error: not mended: ")
  end)
end

dodo.mission("fix keeps a broken first node where the count is missing", function()
  local mended, result = fix("flight3.dat", "n/a 5 50\r\n" .. NODES)
  data.equal(mended, "n/a 5 50\r\n" .. NODES)
  shell.has(shell.exits(1, result).err, "out:1: error: not mended: X is 'n/a'")
end)

dodo.mission("fix writes nothing for a file with no data, or without -o", function()
  local mended, result = fix("weapon.dat", "\1\2\0\3\4")
  assert(not mended)
  shell.has(shell.exits(2, result).err, "not a text file")
  for name, text in pairs { ["flight.dat"] = "A letter\n", ["weapon.dat"] = "", ["default.ide"] = "" } do
    mended, result = fix(name, text)
    assert(not mended)
    shell.has(shell.exits(2, result).err, name)
  end
  shell.has(shell.exits(2, shell.dodo { "fix", "scripts/data/vc/weapon.dat" }).err, "-o OUT")
end)
