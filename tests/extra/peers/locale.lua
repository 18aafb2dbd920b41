-- A host program may set a locale whose decimal mark is a comma; the readers must not notice.
local dodo = require "dodo"
local shell = require "tests.shell"

local SCRIPT = [[
local dodo = require "dodo"
local data = require "tests.data_files"
local function read()
  local nodes, findings = dodo.read_path "scripts/data/gta3/paths/flight3.dat"
  return { nodes, findings, { dodo.read_weapons "scripts/data/sa/weapon.dat" }, { dodo.read_weapons(arg[1]) } }
end
local expected = read()
assert(os.setlocale("comma", "numeric") and ("%.1f"):format(0.5) == "0,5")
local actual = read()
os.setlocale "C"
data.equal(actual, expected)
]]

dodo.mission("data files read the same under a decimal-comma locale", function()
  local folder <close> = shell.folder {
    source = 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n',
    ["read.lua"] = SCRIPT,
    ["weapon.dat"] = require "tests.data_files".row("gta3", { [19] = "20.5" }):gsub("%.", ","),
  }
  -- It complains of the categories left out, and writes the one that matters.
  shell.run("localedef -c -i ./source ./comma", { cwd = folder.path })
  local command = shell.command { "run", folder.path .. "/read.lua", "--", folder.path .. "/weapon.dat" }
  shell.exits(0, shell.run("LOCPATH=" .. shell.quote(folder.path) .. " " .. command))
end)
