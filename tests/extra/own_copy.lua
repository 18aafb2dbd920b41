-- What `make check-game` runs, on scripts that cannot be shipped.
local dodo = require "dodo"
local scripts = require "tests.scripts"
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
local sources = setting "DODO_SOURCES"
assert(script or vc_script or sources, "name your copy of a game: make check-game GTA3=FOLDER VC_SCRIPT=FILE")

-- Public source trees, each with its commit, its main file, its game, and the SHA-256 of what it compiles to.
local trees = {
  { "UpstateLiberty", "fe2dc63", "_dev/script/main.sc", "gta3",
    "63f7a3efc41656e7c5b11b4e5c1d57a12226d19a9211f87de487f0c723debbe8" },
  { "UndefinifiedLiberty", "01d4b40", "main.sc", "gta3",
    "f56d0a1991757c0e590bd1f41feabb6b5e129ac0909ec5ebfbc1ee2d8597c82e" },
  { "UndefinifiedMiami", "798ef6b", "main.sc", "vc",
    "9d3fade47492aa2447e9b3ec40d335f7d667273cd4c3d7bd0467b1d691c3c82f" },
}
local trees_found = 0
for _, tree in ipairs(sources and trees or {}) do
  local name, commit, main, game, hash = table.unpack(tree)
  local path = ("%s/%s/%s"):format(sources, name, main)
  if shell.exists(path) then
    trees_found = trees_found + 1
    dodo.mission(("%s at %s compiles to its recorded bytes"):format(name, commit), function()
      local bytes = shell.exits(0, shell.dodo { "compile", path, "--game", game, "-D", "NDEBUG", "-o", "-" }).out
      shell.has(shell.run("sha256sum", { stdin = bytes }).out, hash)
    end)
  end
end
assert(not sources or trees_found > 0, "SOURCES has no UpstateLiberty, UndefinifiedLiberty or UndefinifiedMiami")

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
  { "A Drop in the Ocean, left alone", "LOVE3", "M_PASS" },
  { "A Drop in the Ocean, shot down", "LOVE3", "M_FAIL", "shoot" },
  { "S.A.M., left alone", "AS3", "M_FAIL" },
  { "S.A.M., shot down", "AS3", "M_PASS", "shoot" },
} do
  local name, key, expected, shoot = table.unpack(case)
  dodo.mission(name, function()
    assert(folder, "the missions need the game's flight paths: name its folder with GTA3")
    dodo.assert_equal((scripts.play_honestly(script, mission_with_key(key), folder, shoot)), expected)
  end)
end
