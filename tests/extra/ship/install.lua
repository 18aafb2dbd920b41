local dodo = require "dodo"
local shell = require "tests.shell"
local ship = require "tests.extra.ship.common"

local program = [[
#include <dodo.h>
#include <stdio.h>

/* The library has a function of this name too, which must stay its own. */
int file_read(void) { return 0; }

int main(void) {
  dodo_error error;
  dodo_game *game = dodo_new(dodo_opcodes(), NULL, &error);
  if (!game || !dodo_start_flight(game, DODO_DRUG_RUN, &error) || !dodo_step(game, 9, &error))
    return 1;
  printf("frame %d\n", (int)dodo_frame(game));
  dodo_close(game);
  return file_read();
}
]]

local function installed()
  local folder = shell.folder { ["fly.c"] = program }
  ship.make("install PREFIX=" .. shell.quote(folder.path .. "/usr"))
  return folder
end

dodo.mission("the installed command and module work from another folder", function()
  local folder <close> = installed()
  shell.has(ship.run("usr/bin/dodo run " .. ship.example, folder.path), ship.flown)
  shell.has(ship.run("LUA_CPATH='usr/lib/lua/5.4/?.so' lua5.4 " .. ship.example, folder.path), ship.flown)
  shell.lacks(ship.run("readelf -d usr/lib/lua/5.4/dodo.so usr/lib/libdodo.so", folder.path), "liblua")
  shell.has(ship.run("cat usr/share/dodo/meta/*.lua", folder.path), "start_drug_run")
end)

dodo.mission("C and C++ programs link through pkg-config, shared or static", function()
  local folder <close> = installed()
  local function run(command)
    return ship.run('export PKG_CONFIG_PATH="$PWD/usr/lib/pkgconfig"; ' .. command, folder.path)
  end
  shell.has(run "pkg-config --modversion dodo", ship.version)
  shell.has(run "cc fly.c $(pkg-config --cflags --libs dodo); LD_LIBRARY_PATH=usr/lib ./a.out", "frame 10")
  shell.has(run "readelf -d a.out", "[libdodo.so.1]")
  shell.has(run "cc -static fly.c $(pkg-config --static --cflags --libs dodo); ./a.out", "frame 10")
  shell.has(run "c++ -xc++ fly.c $(pkg-config --cflags --libs dodo); LD_LIBRARY_PATH=usr/lib ./a.out", "frame 10")
end)

dodo.mission("the libraries export what the headers declare, and nothing else", function()
  local folder <close> = installed()
  local declared = {}
  for name in ship.run("cat usr/include/*.h", folder.path):gmatch "\nDODO_API [^(]-([%w_]+)%(" do
    declared[#declared + 1] = name .. "\n"
  end
  table.sort(declared)
  for _, library in ipairs { "-D usr/lib/libdodo.so", "usr/lib/libdodo.a" } do
    local names = ship.run("nm -g --defined-only " .. library .. " | awk 'NF == 3 { print $3 }' | LC_ALL=C sort",
      folder.path)
    assert(names == table.concat(declared), library .. " exports:\n" .. names)
  end
end)

dodo.mission("an engine is tested with the installed header, library and vectors alone", function()
  local folder <close> = installed()
  local function run(name)
    return shell.run(([[export PKG_CONFIG_PATH="$PWD/usr/lib/pkgconfig" LD_LIBRARY_PATH=usr/lib
      cc %s $(pkg-config --cflags --libs dodo) -lm && ./a.out usr/share/dodo/vectors/mission-*.vec]])
      :format(shell.quote(shell.root .. "/scripts/engine/" .. name)), { cwd = folder.path })
  end
  shell.has(shell.exits(0, run "engine.c").out, "26 passed, 0 failed, 0 skipped")
  shell.has(shell.exits(1, run "broken.c").out, "033C: expected false, got true")
end)

dodo.mission("the man page has every command and flag, and formats without a warning", function()
  local folder <close> = installed()
  local page = shell.exits(0, shell.run("groff -man -ww -Tascii -P-cbou usr/share/man/man1/dodo.1",
    { cwd = folder.path }))
  assert(page.err == "", page.err)
  local commands = shell.dodo { "--help" }.out:match "Commands:(\n  run .-)\n\n"
  for command in commands:gmatch "\n  (%w+)" do
    shell.has(page.out, "DODO " .. command:upper())
    for flag in shell.dodo { command, "--help" }.out:gmatch "%-%-[%w-]+" do shell.has(page.out, flag) end
  end
end)

dodo.mission("DESTDIR stages under the prefix, and uninstall leaves no file", function()
  local folder <close> = shell.folder()
  local places = " PREFIX=/opt/dodo DESTDIR=" .. shell.quote(folder.path .. "/a stage")
  ship.make("install" .. places)
  local pc = shell.read(folder.path .. "/a stage/opt/dodo/lib/pkgconfig/dodo.pc")
  shell.has(pc, "libdir=/opt/dodo/lib\n")
  shell.lacks(pc, "stage")
  ship.make("uninstall" .. places)
  local left = ship.run("find . ! -type d", folder.path)
  assert(left == "", left)
end)

for _, cc in ipairs { "gcc", "clang" } do
  dodo.mission("with -flto, " .. cc .. "'s libdodo.a links into a program built without it", function()
    local folder <close> = shell.folder { ["fly.c"] = program }
    local build = shell.quote(folder.path)
    ship.run(("make -j2 B=%s CC=%s CFLAGS='-O2 -flto' %s/libdodo.a"):format(build, cc, build))
    shell.has(ship.run(("gcc -I%s/runtime fly.c libdodo.a -lm; ./a.out"):format(shell.quote(shell.root)), folder.path),
      "frame 10")
  end)
end

dodo.mission("Python drives the installed library through ctypes", function()
  local folder <close> = installed()
  local printed = ship.run(("python3 %s/scripts/embed.py usr/lib/libdodo.so.1"):format(shell.quote(shell.root)),
    folder.path)
  local from_c = ship.run(("cc -Iusr/include %s/scripts/embed.c usr/lib/libdodo.a -lm; ./a.out"):format(
    shell.quote(shell.root)), folder.path)
  shell.has(from_c, "shot down")
  assert(printed == from_c, printed)
end)
