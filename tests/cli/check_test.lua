local dodo = require "dodo"
local data = require "tests.data_files"
local shell = require "tests.shell"

local row = data.row
local END = "ENDWEAPONDATA\n"

local function ide(section, rows)
  return section .. "\n" .. rows .. "end\n"
end

local NO_MODELS = ide("objs", "")
local RIFLE = "355, rifle, t, null, 1, 50, 0\n"

-- Files of one or two rows lack most weapons, which is beside the point here.
local function check(files, ...)
  local folder <close> = shell.folder(files)
  local findings, result = data.check { folder.path, ... }
  local kept = {}
  for _, it in ipairs(findings) do
    if not it.rule:find "^missing" then kept[#kept + 1] = it end
  end
  local brief = data.brief(kept)
  shell.exits(brief:find "!" and 1 or 0, result)
  return brief
end

-- The findings, a weapon.dat without its last line, and other files.
for _, case in ipairs {
  { "unknown-weapon:1!", row("vc", { "Rugger" }) },
  { "clip-zero:1", row("gun", { [10] = "0" }) },
  { "", row("gun", { [2] = "INFRARED", [3] = "USE", [10] = "0" }) },
  { "flag-catch:1", row("vc", { [25] = "4000" }) },
  { "flag-catch:1 flag-catch:1 flag-catch:1", row("vc", { [25] = "115000" }) },
  { "", row("vc", { [2] = "MELEE", [25] = "115000" }) },
  { "flag-catch:1", row("vc", { [25] = "40000" }) },
  { "", row("vc", { [15] = "colt45", [25] = "60000" }) },
  { "flag-catch:1", row("vc", { [20] = "0", [21] = "0", [25] = "20000" }) },
  { "letter-case:1!", row("vc", { "M4" }) },
  { "", row("gun", { [2] = "ak47" }) },
  { "", "\xEF\xBB\xBF" .. row "gta3" },
  { "", "\xA0" .. row "gta3" },
  { "", "\u{2022} " .. row "gta3" .. "\u{A0}\n\xA7\xA7 # note\n" },
  { "unknown-weapon:1!", row("gta3", { "\u{E0}\u{5A0}" }) },
  { "comment-line:1!", "// note\n" .. row "gta3" },
  { "stray-text:1!", "My weapons\n" .. row "gta3" },
  { "short-row:2! bad-number:3! fraction:4!",
    row "vc" .. "Uzi INSTANT_HIT\n" .. row("vc", { [3] = "far" }) .. row("vc", { [6] = "2.5" }) },
  { "shifted-columns:2!", row "vc" .. row("vc", { [3] = "1 2" }) },
  { "decimal-comma:1!", (row "gun":gsub("%.", ",")) },
  { "ambiguous-comma:2!", row "melee" .. row("gun", { [18] = "1,5" }) },
  { "ambiguous-comma:2!", row "melee" .. row("gun", { [27] = "0.5 0,5 900.0" }) },
  { "ambiguous-comma:2!", row "melee" .. row("gun", { [4] = "45,5", [5] = "65,0" }) },
  { "", row("gun", { [10] = "30,28", [11] = "" }) },
  { "", row("gun", { [10] = "30,28", [11] = "", [27] = "0.5 0.1 900.0 2.0" }) },
  { "", row("gun", { [4] = "45.5,65", [5] = "" }) },
  { "byte-order-mark:2!", row "gun" .. "\xEF\xBB\xBF" .. row "melee" },
  { "", row "gta3" .. "\xEF\xBB\xBF# note\n" },
  { "stray-text:1!", "% of the old damage\n" .. row "gta3" },
  { "stray-text:1!", "Uzi mod, take 2\n" .. row "gta3" },
  { "short-row:1! no-usable-rows:0!", "Ruger INSTANT_HIT 55.5\n" },
  { "unclosed-section:2!", row "gun", ["default.ide"] = "cars and guns\n" .. ide("weap", RIFLE) },
  { "separator:1!", (row "gta3":gsub(" ", ", ")) },
  { "", (row "gun":gsub(" ", ",")) },
  { "unknown-fire-type:2!", row "vc" .. row("vc", { [2] = "USE" }) },
  { "word-too-long:1! unknown-group:1", row("vc", { [15] = ("x"):rep(32) }) },
  { "line-too-long:1!", ("#"):rep(256) .. "\n" .. ("#"):rep(255) .. "\n" .. row "vc" },
  { "line-too-long:1", ("#"):rep(512) .. "\n" .. ("#"):rep(511) .. "\n" .. row "gun" },
  { "file-too-large:0!", row "gta3" .. ("#\n"):rep(27500) },
  { "no-animation:1!", row("gta3", { [15] = "null" }) },
  { "unknown-animation:1", row("gta3", { [15] = "WEAPON_wand" }) },
  { "hex-flags:1!", row("gta3", { [22] = "0xC0" }) },
  { "model-out-of-range:1!", row("vc", { [23] = "6500" }) },
  { "model-missing:1!", row "gun", ["default.ide"] = ide("weap", ""), ["maps/a.ide"] = NO_MODELS },
  { "", row "gun", ["default.ide"] = ide("weap", ""), ["guns/a.ide"] = ide("weap", RIFLE) },
  { "", row "gun", ["mine.ide"] = NO_MODELS },
  { "model-wrong-section:1!", row "gun", ["default.ide"] = ide("objs", RIFLE) },
  { "model-missing:1", row "gta3", ["default.ide"] = ide("objs", ""), ["maps/a.ide"] = NO_MODELS },
  { "bad-slot:1!", row("vc", { [26] = "10" }) },
  { "", row("gun", { [8] = "12" }) },
  { "byte-order-mark:1!", "\xEF\xBB\xBF" .. row "gun" },
  { "", "\xEF\xBB\xBF# note\n" .. row "gun" },
  { "joined-marker:1!", (row "gun":gsub(" ", "", 1)) },
  { "bad-skill:2! unknown-aim-group:3! armour-row:4!",
    row "gun" .. row("gun", { [15] = "4" }) .. row("aim", { [2] = "goggles" }) .. row("gun", { [2] = "ARMOUR" }) },
  { "duplicate-row:3 duplicate-row:5", row "gun" .. row("gun", { [15] = "0" }) .. row "gun" .. row "aim" .. row "aim" },
  { "skill-ignored:1 needs-limit-adjuster:1", row("gun", { [2] = "zapper", [15] = "2" }),
    ["gtasa_weapon_config.dat"] = "70 zapper -1\n" },
  { "backward-loop:1", row("vc", { [19] = "16" }) },
  { "row-after-end:3", row "vc" .. END .. row "vc" },
  { "unknown-flags:1", row("gun", { [26] = "40" }) },
  { "extra-columns:1", row("vc", { [27] = "7" }) },
  { "", row("vc", { [27] = "// note" }) },
  { "unknown-combo:1", row("melee", { [9] = "AXE" }) },
  { "value-wraps:1", row("gun", { [10] = "65536", [11] = "65535" }) },
  { "no-marker:1", "AK47 INSTANT_HIT\n" .. row "gun" },
  { "word-in-optional-column:1", row("gun", { [27] = "0.5 fast" }) },
  { "word-in-optional-column:1", row("gun", { [27] = "2nd try" }) },
  { "not-text:0!", "\1\2\0\3\4" },
  { "bad-model-row:3! word-too-long:4! model-out-of-range:5! comment-line:6!", row "gun",
    ["default.ide"] = ide("weap", RIFLE .. "oops\n1, " .. ("x"):rep(24) .. "\n20000, far\n// note\n") },
  { "no-sections:0! no-sections:0", row("gun", { [6] = "-1" }), ["default.ide"] = "", ["mine.ide"] = "A letter\n" },
  { "too-many-models:53", row "gun", ["default.ide"] = ide("weap", RIFLE:rep(53)) },
} do
  local expected, text = case[1], case[2]
  dodo.mission(("weapons: %s in %q"):format(expected == "" and "nothing" or expected, text:sub(1, 24)), function()
    local files = { ["weapon.dat"] = text .. END }
    for name, content in pairs(case) do
      if type(name) == "string" then files[name] = content end
    end
    data.equal(check(files), expected)
  end)
end

for expected, text in pairs {
  [""] = data.path,
  ["byte-order-mark:1!"] = "\xEF\xBB\xBF" .. data.path,
  ["cr-line-ends:1!"] = data.path:gsub("\n", "\r"),
  ["count-not-first:1!"] = "\n" .. data.path,
  ["comment-line:2!"] = data.path:gsub("\n", "\n# note\n", 1),
  ["count-too-large:1! bad-node:2! bad-node:3!"] = "4\n1 2\nx y 3\n1 2 3\n",
  ["no-final-newline:4"] = data.path:sub(1, -2),
  ["leftover-digits:3"] = "2\n900 0 50\n0 0 50\n",
  ["line-too-long:1!"] = data.path:gsub("3", "3" .. (" "):rep(255), 1),
  ["file-too-large:0!"] = data.path .. ("\n"):rep(55000),
  ["path-too-short:2!"] = "1\n0 0 50\n",
} do
  dodo.mission("paths: " .. (expected == "" and "nothing" or expected), function()
    data.equal(check { ["flight3.dat"] = text }, expected)
  end)
end

-- For each conformance case: the line of a finding, and what its message must say.
for name, want in pairs {
  ["added-weapon"] = { 1, "needs a limit adjuster", "UNARMED" },
  ["flight-blank-line"] = { 3, "undefined coordinates", "line 5 is never read" },
  ["model-not-in-ide"] = { 1, "399 is not in default.ide", "crashes while loading unless another .ide" },
  ["short-row"] = { 2, "24 of 25 columns (flags missing)", "0x238, left over from line 1" },
  ["utf8-pound"] = { 1, "UTF-8 pound sign", "skips", "Windows-1252" },
  ["zero-length-loop"] = { 2, "fire frame 20 is outside the loop 4..9" },
} do
  dodo.mission("conformance: " .. name, function()
    local placed = {}
    for _, it in ipairs((data.check { "tests/conformance/checks/" .. name })) do
      if it.line > 0 then placed[#placed + 1] = it end
    end
    assert(#placed == 1 and placed[1].line == want[1], data.brief(placed))
    for i = 2, #want do shell.has(placed[1].message, want[i]) end
  end)
end

dodo.mission("the nodes off the map are listed only up to the limit", function()
  local folder <close> = shell.folder { ["flight.dat"] = "6000\n" .. ("2001 0 50\n2900 0 50\n"):rep(3000) }
  assert(select(2, data.brief((data.check { folder.path })):gsub("outside%-map", "")) == 5000)
end)

dodo.mission("the samples check clean", function()
  local result = shell.exits(0, shell.dodo { "check", "scripts/data" })
  data.equal(result.out, "")
  shell.has(result.err, "13 files checked: no faults")
end)

dodo.mission("missing weapons, skills and last line are warnings", function()
  local folder <close> = shell.folder { ["my guns.txt"] = row "gun" }
  local findings, result = data.check { folder.path .. "/my guns.txt" }
  shell.exits(0, result)
  assert(data.brief(findings):find "^no%-end%-word:1 .*missing%-skill:0 missing%-skill:0 missing%-weapon:0")
  local text = shell.dodo { "check", folder.path .. "/my guns.txt" }.out
  shell.has(text, "no row for AK47 at skill 0")
  shell.has(text, "no row for AK47 at skill 2")
  assert(text:find "more like this: [^\n]*MINIGUN, [^\n]*%[missing%-weapon%]", text)
end)

dodo.mission("a path belongs to the game of its weapon.dat, or of --game", function()
  local files = { ["data/paths/flight3.dat"] = data.path:sub(1, -2) }
  data.equal(check(files, "--game", "vc"), "")
  files["data/weapon.dat"] = row "vc" .. END
  data.equal(check(files), "")
  data.equal(check(files, "--game", "gta3"), "no-final-newline:4 wrong-game:0!")
  local folder <close> = shell.folder(files)
  for _, name in ipairs { ".", "flight3.dat" } do
    data.equal(data.brief((data.check { name, cwd = folder.path .. "/data/paths" })), "")
  end
end)

dodo.mission("each of several mods is judged by its own models", function()
  data.equal(check {
    ["a/data/weapon.dat"] = row "gun" .. END, ["a/data/default.ide"] = NO_MODELS, ["a/guns.ide"] = ide("weap", RIFLE),
    ["b/weapon.dat"] = row "gun" .. END, ["b/default.ide"] = NO_MODELS,
  }, "model-missing:1")
end)

dodo.mission("an .ide file that is named adds to a folder's own, and hides none", function()
  local files = { ["weapon.dat"] = row "gun" .. END, ["default.ide"] = ide("weap", RIFLE) }
  data.equal(check(files, "scripts/data/gta3/default.ide"), "")
  files["default.ide"] = nil
  data.equal(check(files, "scripts/data/gta3/default.ide"), "model-missing:1")
end)

dodo.mission("what cannot be read is exit 2, and the rest is still checked", function()
  local folder <close> = shell.folder {}
  shell.has(shell.exits(2, shell.dodo { "check", folder.path }).err, "holds no flight*.dat")
  local result = shell.dodo { "check", "nowhere.dat", "tests/conformance/checks/utf8-pound" }
  shell.has(shell.exits(2, result).out, "weapon.dat:1: error: ")
end)

dodo.mission("a file of another name is known by its content, or refused", function()
  local folder <close> = shell.folder {
    route = "\n" .. data.path, models = ide("WEAP", RIFLE), guns = row("vc", { "M4" }), letter = "Dear 8-Ball,\n",
  }
  for name, rule in pairs { route = "count-not-first", models = "letter-case", guns = "letter-case" } do
    data.equal(data.check { name, cwd = folder.path }[1].rule, rule)
  end
  local refusal = shell.exits(2, shell.dodo { "check", "letter", cwd = folder.path }).err
  shell.has(refusal, "letter: error: holds no path")
  shell.has(refusal, ".scm, .cs and .sasm")
end)

dodo.mission("a folder is searched to its depth, and not in circles", function()
  data.equal(check { [("a/"):rep(64) .. "flight3.dat"] = "\n" .. data.path }, "count-not-first:1!")
  local deep <close> = shell.folder { ["flight3.dat"] = data.path, [("a/"):rep(65) .. "flight3.dat"] = "" }
  shell.has(shell.exits(2, shell.dodo { "check", deep.path }).err, "more than 64 folders deep")
  local looped <close> = shell.folder { ["paths/flight3.dat"] = data.path }
  shell.exits(0, shell.run("ln -s .. paths/up", { cwd = looped.path }))
  shell.has(shell.exits(0, shell.dodo { "check", looped.path }).err, "1 file checked")
end)

dodo.mission("of several mods that are named file by file, each has its own models", function()
  local folder <close> = shell.folder {
    ["a/weapon.dat"] = row "gun" .. END, ["a/default.ide"] = ide("weap", RIFLE),
    ["b/weapon.dat"] = row "gun" .. END, ["b/default.ide"] = NO_MODELS, ["guns.ide"] = ide("weap", RIFLE),
  }
  local function check_with(extra)
    return shell.dodo { cwd = folder.path, "check", "a/weapon.dat", "b/weapon.dat", extra }.out
  end
  shell.has(check_with "a/default.ide", "b/weapon.dat:1: warning: AK47: model 355 is not in default.ide")
  shell.lacks(check_with "guns.ide", "model-missing")
end)

dodo.mission("a compiled script of another extension is told what to be called", function()
  local folder <close> = shell.folder { ["main.bak"] = shell.read "tests/extra/bench/int_loop.gta3.scm" }
  shell.has(shell.exits(2, shell.dodo { "check", "main.bak", cwd = folder.path }).err, "end its name in .scm or .cs")
end)
