-- Data files that have been through a spreadsheet: quotes, grouped thousands and empty cells.
local dodo = require "dodo"
local data = require "tests.data_files"
local shell = require "tests.shell"

local row = data.row

local function nodes_of(text)
  local folder <close> = shell.folder { ["flight3.dat"] = text }
  local parts = {}
  for i, at in ipairs(dodo.read_path(folder.path .. "/flight3.dat")) do
    parts[i] = ("%g %g %g"):format(at.x, at.y, at.z)
  end
  return table.concat(parts, "; ")
end

local function fix(name, text)
  local folder <close> = shell.folder { [name] = text }
  return shell.dodo { "fix", name, "-o", "-", cwd = folder.path }
end

for name, findings in pairs {
  ["thousands-comma"] = "ambiguous-comma:2! ambiguous-comma:4!",
  ["thousands-space"] = "thousands-space:2! decimal-comma:3!",
  ["quoted-cells"] = "quoted-cells:1! separator:2! quoted-cells:2! separator:3! quoted-cells:3!",
  ["empty-cell"] = "empty-cell:1! no-usable-rows:0!",
  ["clip-zero"] = "clip-zero:10",
} do
  dodo.mission("the conformance case " .. name, function()
    data.equal(data.brief((data.check { "tests/conformance/checks/" .. name })), findings)
  end)
end

for text, nodes in pairs {
  ['"1"\n"1","2","3"\n'] = "1 2 3",
  ['1,,\n"1,5",2,30\n'] = "1.5 2 30",
  ['1,,\n1,2,"30,25"\n'] = "1 2 30.25",
  ['"1";"";""\n"1,5";"2";"3"\n'] = "1.5 2 3",
  ['1\n"1.5 2 3"\n'] = "1.5 2 3",
  ["2\n1,250 0 50\n900,5 0 50\n"] = "1.25 0 50; 900.5 0 50",
  ["2\n1.250 0 50.000\n900,5 0 50\n"] = "1.25 0 50; 900.5 0 50",
  ["1\n1,250 0,000 5,000\n"] = "1.25 0 5",
  ["1\n1,250 100,125 50,000\n"] = "1.25 100.125 50",
  ["1\n5 100\t200\n"] = "5 100 200",
  ["1\n5\u{A0}100\u{A0}200\n"] = "5 100 200",
  ["1\n5\t\t100\t200\n"] = "5 100 200",
  ["1\n1.250 300 50\n"] = "1.25 300 50",
  ["1\n1.250\t300\t50\n"] = "1.25 300 50",
  ["1\n1.250;300.000;50.000\n"] = "1.25 300 50",
  ["2\n1.250;300;50\n900.5;0;50\n"] = "1.25 300 50; 900.5 0 50",
  ["1\n900 100 60 7\n"] = "900 100 60",
  ["2\n5 100 60 7\n900 0 60 7\n"] = "5 100 60; 900 0 60",
  ["2;;\n1;2;3\n;4;5;6\n;;4;5;6\n#4;5;6\n#OLD;4;5;6\n#NOTE;;\n;;\n;; 2 laps\n7;8;9\n"] = "1 2 3; 7 8 9",
  ["2\n1 2 3\n;4 5\n;4 5 ; old\n;4;5;6\n# 4 5\n7 8 9\n"] = "1 2 3; 7 8 9",
} do
  dodo.mission(("%q reads as meant, before and after fix"):format(text), function()
    data.equal(nodes_of(text), nodes)
    local mended = shell.exits(0, fix("flight3.dat", text:gsub("^[^\n]*", "9") .. "9000 0 50\n")).out
    data.equal(nodes_of(mended), nodes .. "; 9000 0 50")
  end)
end

for text, cause in pairs {
  ["1\n1,250\t0\t50\n"] = ":2: '1,250' is ambiguous",
  ["Version 1,5\n1\n0;-2,000;50\n"] = ":3: '-2,000' is ambiguous",
  ['1\n"1,250",0,50\n'] = ":2: '1,250' is ambiguous",
  ['1\n"1,250.5",0.5,50.5\n'] = ":2: '1,250.5' may be one number or two",
  ["1\n1.250,5;900;50\n"] = ":2: '1.250,5' may be one number or two",
  ["2\n1.250;0;50\n900,5;0;50\n"] = ":2: '1.250' is ambiguous",
  ["2\n900,5;0;50\n0;-1.000;50\n"] = ":3: '-1.000' is ambiguous",
  ["1\n1 250\t0\t50\n"] = ":2: '1 250' seems to group thousands",
  ["1\n1 250,5;0;50\n"] = ":2: '1 250' seems to group thousands",
  ["1\n0 -1\u{A0}250 50\n"] = ":2: '-1\u{A0}250' seems to group thousands",
  ["1\n0;1\xA0250;50\n"] = "seems to group thousands",
  ["1\n1\u{202F}250,5;0;50\n"] = "seems to group thousands",
  ["2\n900,0,50\n#N/A,0,50\n"] = ":3: X is '#N/A'",
  ["X;Z;Y\n1\n0;50;0\n"] = ":1: the heading gives the columns as X Z Y",
  ["3;;\n1.250;300;50\n0;0;70\n900;-1.100;60\n"] = ":2: '1.250' is ambiguous",
  ["2\n1 250.0 300.0 50.0\n900.0 100.0 60.0\n"] = ":2: '1 250.0' seems to group thousands",
  ["2\n0.0 0.0 70.0\n900.0 -1 250.0 50.0\n"] = ":3: '-1 250.0' seems to group thousands",
  ["2\n1 250 300 50\n1 900 1 100 60\n"] = ":2: '1 250' seems to group thousands",
  ["1\n\u{2212}900 0 50\n"] = "it starts with a typographic dash",
  ["2;;\n100;300;50\n;100;60\n"] = ":3: the cell for X is empty",
  ["2;;\n100;300;50\n;;60\n"] = ":3: the cell for X is empty",
  ["2;;\n100;300;50\n;100;\n"] = ":3: the cell for X is empty",
  ["2\n100;300;50;7\n;100;60;7\n"] = ":3: the cell for X is empty",
  ["2\n0.5,300,50,7\n,100,60,7\n"] = ":3: the cell for X is empty",
  ['2\n"100";"300";"50"\n"";"100,5";"60"\n'] = ":3: the cell for X is empty",
  [";100;60\n100;300;50\n"] = ":1: the cell for X is empty",
  ["2;;\n100;300;50\n#NV;100;60\n"] = ":3: X is '#NV'",
  ["2\n100\t300\t50\n#WERT!\t#WERT!\t#WERT!\n"] = ":3: X is '#WERT!'",
  ["2\n100 300 50\n#\u{A1}VALOR! 100 60\n"] = ":3: X is '#\u{A1}VALOR!'",
  ["2\n100 300 50\n#NV 100,5 60\n"] = ":3: X is '#NV'",
  ["1\n0;;50\n"] = ":2: the cell for Y is empty",
  ["2\n0,0,,7\n900,0,50,7\n"] = ":2: the cell for Z is empty",
  ["2\n0\t0\t50\t7\n900\t\t50\t7\n"] = ":3: the cell for Y is empty",
} do
  dodo.mission(("%q is refused, and fix does not guess"):format(text), function()
    shell.has(data.raised(nodes_of, text), cause)
    shell.has(shell.exits(1, fix("flight3.dat", text)).out, text:match "[^\n]*\n$")
  end)
end

local function cells(text, between, quote)
  return (text:gsub("[^\n]+", function(line)
    return quote .. line:gsub(" ", quote .. between .. quote) .. quote
  end))
end

for _, kind in ipairs { "gta3", "vc", "gun", "melee" } do
  dodo.mission("quotes are taken off a row of " .. kind, function()
    local clean = row(kind) .. "ENDWEAPONDATA\n"
    for _, between in ipairs { " ", "\t", ",", ";" } do
      data.equal(fix("weapon.dat", cells(clean, between, '"')).out:gsub("[\t,]", " "), clean, between)
    end
  end)
end

dodo.mission("quotes are taken off an .ide file", function()
  data.equal(fix("a.ide", '"weap"\n"355","gun","t","null","1","50","0"\n"end"\n').out,
    "weap\n355,gun,t,null,1,50,0\nend\n")
end)

dodo.mission("a weapon row with a grouped number or an empty cell is left out, with the cause", function()
  local whole = row "gta3":gsub("%.%d", "")
  for text, cause in pairs {
    [whole:gsub(" 400 ", " 1,000 ")] = "'1,000' is ambiguous",
    [row("gta3", { [5] = "1.000", [6] = "1.000" })] = "'1.000' is ambiguous",
    [cells(row "gta3", "\t", ""):gsub("400", "1 400")] = "'1 400' seems to group thousands",
    [row("gta3", { [5] = "1\u{A0}400" })] = "seems to group thousands",
    [cells(row("gta3", { [7] = "" }), ";", "")] = "the cell for damage (column 7) is empty",
    [cells(row("gta3", { [6] = "" }), ",", '"')] = "the cell for clip (column 6) is empty",
  } do
    local game <close> = dodo.new { files = { ["weapon.dat"] = row("gta3", { "M16" }) .. text } }
    shell.has(select(2, game:weapon "Uzi"), cause)
  end
end)

dodo.mission("fix keeps a thousands point, and the commas that put it in doubt", function()
  local function german(text) return (cells(text, ";", ""):gsub("%.", ",")) end
  local other = german(row("gta3", { "M16" }))
  for _, uzi in ipairs { german(row "gta3"), (german(row "gta3"):gsub(",%d+", "")) } do
    local text = other .. uzi:gsub(";400;", ";1.000;")
    local result = shell.exits(1, fix("weapon.dat", text))
    data.equal(result.out, text)
    shell.has(result.err, "[thousands-point]")
    assert(not result.err:find "shifted%-columns")
  end
end)

dodo.mission("tabs that only line a row up are no empty cells", function()
  local text = cells(row "gun", "\t", ""):gsub("AK47", "AK47\t"):gsub("rifle", "rifle\t")
  local game <close> = dodo.new { game = "sa", files = { ["weapon.dat"] = text } }
  assert(game:weapon "AK47".damage == 28 and #game:diagnostics() == 0)
end)

dodo.mission("fix keeps a node whose X is lost, and the count", function()
  for _, x in ipairs { "", "#NV" } do
    local result = shell.exits(1, fix("flight3.dat", ("3;;\n100;300;50\n%s;100;60\n0;0;70\n"):format(x)))
    data.equal(result.out, ("3;;\n100 300 50\n%s;100;60\n0 0 70\n"):format(x))
    shell.exits(1, fix("flight3.dat", result.out))
  end
end)

dodo.mission("a comment in capitals stays one if the count has no room for it", function()
  data.equal(nodes_of "2\n1 2 3\n#LAP 1 2\n7 8 9\n", "1 2 3; 7 8 9")
end)

dodo.mission("zeros that pad a whole row or column are no thousands", function()
  local function uzi_of(text)
    local game <close> = dodo.new { files = { ["weapon.dat"] = text } }
    return assert(game:weapon "Uzi")
  end
  local padded = row "gta3":gsub("%f[%S][-%d.]+%f[%s]", function(number) return ("%.3f"):format(number) end)
  data.equal(uzi_of(row("gta3", { "M16" }) .. padded), uzi_of(row "gta3"))
  local column = ""
  for _, name in ipairs { "Uzi", "M16", "AK47", "Colt45", "Shotgun" } do
    column = column .. row("gta3", { name, [7] = "18.000" })
  end
  data.equal(uzi_of(column), uzi_of(row "gta3"))
  assert(uzi_of(row("gta3", { [3] = "1.000" })).range == 1)
end)
