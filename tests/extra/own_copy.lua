-- What `make check-game` runs, on scripts that cannot be shipped.
local dodo = require "dodo"
local scripts = require "tests.lua.stage.scripts"
local shell = require "tests.shell"

-- A shell leaves the ~ in GTA3=~/games alone, unless it is bash.
local function setting(name)
  local value = os.getenv(name) or ""
  return value ~= "" and value:gsub("^~/", function() return os.getenv "HOME" .. "/" end) or nil
end

local function main_script_in(folder)
  local find = "find %s/ -maxdepth 2 -iname main.scm | sort"
  return shell.run(find:format(shell.quote(folder))).out:match "[^\n]+"
    or error(("no data/main.scm in %s; name the script with GTA3_SCRIPT"):format(folder), 0)
end

local folder, vc_script = setting "DODO_GTA3", setting "DODO_VC_SCRIPT"
local script = setting "DODO_GTA3_SCRIPT" or folder and main_script_in(folder)
assert(script or vc_script, "name your copy of a game: make check-game GTA3=FOLDER VC_SCRIPT=FILE")

if vc_script then
  dodo.mission("Vice City's script comes back byte for byte", function() scripts.round_trip(vc_script) end)
end
if not script then return end

local listing = ""
dodo.mission("GTA III's script comes back byte for byte", function() listing = scripts.round_trip(script) end)

local function mission_with_key(key)
  listing = listing ~= "" and listing or shell.exits(0, shell.dodo { "disasm", script }).out
  local at = assert(listing:find("REGISTER_MISSION_PASSED '" .. key .. "'", 1, true), "no mission passes " .. key)
  return listing:sub(1, at):match ".*\n%.mission (%d+)"
end

for _, case in ipairs {
  { "A Drop in the Ocean, left alone", "LOVE3", "package 125800, package 132820, package 139840, "
    .. "package 146860, package 153880, package 160900, M_PASS 164180" },
  { "A Drop in the Ocean, shot down", "LOVE3", "M_FAIL 31260", rocket = "30s" },
  { "S.A.M., left alone", "AS3", "M_FAIL 93460" },
  { "S.A.M., shot down", "AS3", "M_PASS 31780", rocket = "30s" },
} do
  local name, key, expected = table.unpack(case)
  dodo.mission(name .. ", by the player", function()
    assert(folder, "the missions need the game's flight paths: name its folder with GTA3")
    local ending = scripts.play_honestly(script, mission_with_key(key), folder, case.rocket and "shoot")
    dodo.assert_equal(ending, expected:match "M_%u+")
  end)
  dodo.mission(name .. ", in the mock world", function()
    assert(folder, "the missions need the game's flight paths: name its folder with GTA3")
    local story = scripts.play(script, mission_with_key(key), folder, case.rocket)
    assert(story == expected, ("expected %s\nbut got %s"):format(expected, story))
  end)
end
