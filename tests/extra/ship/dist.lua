local dodo = require "dodo"
local shell = require "tests.shell"
local ship = require "tests.extra.ship.common"

dodo.mission("the tarball builds, flies, passes its tests and packs itself again, without git", function()
  local folder <close> = ship.unpacked()
  -- The reader's folder may well have a space in its name.
  ship.run("mv source 'my dodo'", folder.path)
  local source = folder.path .. "/my dodo"
  local before = ship.run("find . -type f | sort", source)
  shell.has(before, "./amalgamation/dodo.c\n")
  shell.has(ship.run("make -j2 setup demo", source), "shot down")
  assert(ship.run("make -j2 setup test", source):find "\n%d+ passed, 0 failed\n$")
  local packed = ship.run("make dist >&2; tar tzf build/*.tar.gz | sed '/\\/$/d; s|^[^/]*|.|' | sort", source)
  assert(packed == before, packed)
end)
