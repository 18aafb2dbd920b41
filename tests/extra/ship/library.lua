-- The library stands apart from the tools, and comes as one file.
local dodo = require "dodo"
local shell = require "tests.shell"
local ship = require "tests.extra.ship.common"

dodo.mission("the library builds and passes its tests with only build/ in tools/", function()
  local folder <close> = ship.unpacked()
  local source = folder.path .. "/source"
  ship.run("find tools -mindepth 1 -maxdepth 1 ! -name build -exec rm -r {} +", source)
  assert(ship.run("make -j2 CFLAGS=-O1 test", source):find "\n%d+ passed, 0 failed\n$")
end)

local function flight(compiler, folder)
  local program = shell.quote(shell.root .. "/tests/extra/ship/fly.c")
  local include = "-I" .. shell.quote(shell.build .. "/amalgamation")
  return ship.run(("%s %s %s -lm -o fly && ./fly"):format(compiler, include, program), folder.path)
end

dodo.mission("the amalgamation needs no flags, gives the library's floats, and links small", function()
  ship.make "all amalgamation"
  local folder <close> = shell.folder()
  local one_file = shell.quote(shell.build .. "/amalgamation/dodo.c")
  local expected = flight("cc -Wl,--whole-archive " .. shell.quote(shell.build .. "/libdodo.a")
    .. " -Wl,--no-whole-archive", folder)
  shell.has(expected, "0x1.")
  -- With these flags both compilers would fuse a multiplication and an addition, if dodo.c let them.
  for _, compiler in ipairs { "gcc -O2 -march=native", "clang -O1 -march=native" } do
    dodo.assert_equal(flight(compiler .. " -Wall -Wextra -Werror " .. one_file, folder), expected)
  end
  ship.run("gcc -Os -ffunction-sections -fdata-sections -c " .. one_file, folder.path)
  dodo.assert_equal(ship.run("nm -g --defined-only dodo.o | grep -v ' dodo_' || true", folder.path), "")
  dodo.assert_equal(flight("gcc -Os -Wl,--gc-sections dodo.o", folder), expected)
  local size = #shell.read(folder.path .. "/fly")
  assert(size <= 250000, size .. " bytes")
  shell.has(ship.run(("cc -I%s/amalgamation %s/scripts/embed.c dodo.o -lm && ./a.out"):format(
    shell.quote(shell.build), shell.quote(shell.root)), folder.path), "shot down")
end)
