local shell = require "tests.shell"

local ship = {}

ship.version = shell.read("runtime/dodo.h"):match 'DODO_VERSION "(.-)"'
ship.example = shell.quote(shell.root .. "/tests/extra/ship/example.lua")
ship.flown = "the plane is shot_down"

-- Runs a command that must succeed, as a user would: outside any make, and with no Lua path set.
function ship.run(command, folder)
  local clean = "unset MAKEFLAGS MFLAGS MAKELEVEL DODO_BUILD LUA_PATH LUA_CPATH; set -e; "
  return shell.exits(0, shell.run(clean .. command, { cwd = folder })).out
end

-- Runs make on this checkout and its build folder.
function ship.make(arguments)
  local build = shell.build:gsub("^" .. shell.root:gsub("%p", "%%%0") .. "/", "")
  return ship.run(("make B=%s %s"):format(shell.quote(build), arguments))
end

-- A temporary folder with the release tarball unpacked as `source`.
function ship.unpacked()
  ship.make "dist"
  local folder = shell.folder()
  ship.run(("tar xzf %s/dodo-%s.tar.gz; mv dodo-%s source"):format(
    shell.quote(shell.build), ship.version, ship.version), folder.path)
  return folder
end

return ship
