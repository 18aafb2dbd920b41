-- Real weapon.dat files, against the values recorded from reconstructions of the games' loaders.
local dodo = require "dodo"
local data = require "tests.data_files"
local shell = require "tests.shell"

local REAL = assert(os.getenv "DODO_REAL", "set DODO_REAL to the folder of real files") .. "/"

local function read_table(path)
  local records = {}
  for key, field, value in shell.read(path):gmatch "([^\t\n]+)\t([^\t]+)\t([^\n]+)" do
    records[key] = records[key] or {}
    records[key][field] = tonumber(value) or value
  end
  return records
end

local function key_of(row)
  if not row.name then return "%" .. row.anim_group end
  return row.skill and row.name .. "/" .. row.skill or row.name
end

local function compare(row, expected, key)
  for field, value in pairs(expected) do
    assert(row[field] == value, ("%s: %s is %s, not %s"):format(key, field, row[field], value))
  end
  for field in pairs(row) do
    assert(expected[field] or field:find "_names?$", key .. " has a stray " .. field)
  end
end

for folder, case in pairs {
  ["gta3/gta3-resources"] = { "expected.tsv" },
  ["vc/hill-valley"] = { "expected.tsv" },
  ["sa/arresxd-pr"] = { "expected.tsv" },
  ["sa/cfgstudio-2025"] = { "expected.tsv" },
  ["sa/vehicle-mod-editor"] = { "repaired.tsv" },
  ["sa/newyork-modpack"] = { "extended.tsv", unlisted = 4 },
} do
  dodo.mission(folder .. " gives " .. case[1], function()
    local records = read_table(REAL .. folder .. "/" .. case[1])
    local rows = dodo.read_weapons(REAL .. folder .. "/weapon.dat")
    local by_key, unlisted = {}, 0
    for _, list in ipairs { rows, rows.aim } do
      for _, row in ipairs(list) do
        by_key[key_of(row)] = row
        if not records[key_of(row)] then unlisted = unlisted + 1 end
      end
    end
    data.equal(unlisted, case.unlisted or 0, "rows that the table lacks")
    local real <close> = dodo.new { game = rows.game, data = REAL .. folder }
    for key, expected in pairs(records) do
      compare(assert(by_key[key], key), expected, key)
      if expected.type then
        compare(assert(real:weapon(expected.name, expected.skill)), expected, key)
        compare(assert(real:weapon(expected.type, expected.skill)), expected, key)
      end
    end
  end)
end

local function lines_with(findings, ...)
  local lines = {}
  for _, it in ipairs(findings) do
    for _, rule in ipairs { ... } do
      if it.rule == rule and lines[#lines] ~= it.line then lines[#lines + 1] = it.line end
    end
  end
  return table.concat(lines, " ")
end

local function faults_of(folder)
  local findings, result = data.check { REAL .. folder }
  shell.exits(1, result)
  return findings
end

dodo.mission("check names the faulty lines", function()
  data.equal(lines_with(faults_of "sa/cfgstudio-short-rows", "short-row"), "67 68 71 72 75 76 77")
  data.equal(lines_with(faults_of "sa/vehicle-mod-editor", "utf8-pound"),
    "45 46 47 48 49 50 51 52 53 55 57 58 59 60 61 62 64")
  local private = faults_of "sa/stars-and-stripes"
  data.equal(lines_with(private, "no-weapon-rows"), "0")
  assert(lines_with(private, "no-marker"):find "^5 6 7 8 9 10 42 ")
  local added = faults_of "sa/newyork-modpack"
  assert(lines_with(added, "needs-limit-adjuster"):find "^148 ")
  data.equal(lines_with(added, "bad-number"), "584")
  data.equal(lines_with(added, "skill-ignored", "duplicate-row"), "408 409 410 412 413 414 416 417 418 420 421 422")
  data.equal(lines_with(added, "model-missing"), "")
  data.equal(lines_with(data.check { REAL .. "gta3/upstate-liberty-a" }, "count-too-small"), "1")
end)

dodo.mission("the stock-looking files give no errors", function()
  for _, folder in ipairs { "gta3/gta3-resources", "gta3/hez-gta-re3", "vc/hill-valley", "sa/arresxd-pr" } do
    shell.exits(0, shell.dodo { "check", REAL .. folder })
  end
end)

dodo.mission("fix does what the authors did", function()
  local function fixed(file) return shell.exits(0, shell.dodo { "fix", REAL .. file, "-o", "-" }).out end
  assert(fixed "gta3/upstate-liberty-a/paths/flight.dat" ==
    shell.read(REAL .. "gta3/upstate-liberty-b/paths/flight.dat") .. "\n")
  local broken = "sa/vehicle-mod-editor/weapon.dat"
  assert(fixed(broken) == shell.read(REAL .. broken):gsub("\n\xC2\xA3", "\n\xA3"))
end)
