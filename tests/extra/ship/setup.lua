-- `make` and `make setup` on a machine that lacks packages, played by a folder of stand-ins.
local dodo = require "dodo"
local shell = require "tests.shell"

-- pkg-config knows Lua only once apt-get has been asked for it.
local function machine(user)
  local pkg_config = shell.run("command -v pkg-config").out:sub(1, -2)
  local folder = shell.folder {
    ["log"] = "",
    ["bin/id"] = "#!/bin/sh\necho " .. user,
    ["bin/sudo"] = '#!/bin/sh\necho sudo >>"$MACHINE/log"; exec "$@"',
    ["bin/apt-get"] = '#!/bin/sh\necho "apt-get $*" >>"$MACHINE/log"',
    ["bin/pkg-config"] = '#!/bin/sh\ncase $* in *lua*) grep -q liblua "$MACHINE/log" || exit; esac\nexec '
      .. pkg_config .. ' "$@"',
  }
  shell.exits(0, shell.run("chmod +x bin/*", { cwd = folder.path }))
  return folder
end

local function make(folder, goals)
  local result = shell.run(('export MACHINE=%s; PATH=$MACHINE/bin:$PATH MAKEFLAGS= make B="$MACHINE/build" %s'):format(
    shell.quote(folder.path), goals))
  return result, shell.read(folder.path .. "/log")
end

dodo.mission("plain make names what it lacks, and installs nothing", function()
  local folder <close> = machine(0)
  local result, log = make(folder, "")
  shell.has(shell.exits(2, result).err, "Missing packages: liblua5.4-dev\n")
  assert(log == "", log)
end)

dodo.mission("setup installs only what is missing, in time for the same run's other goals", function()
  local folder <close> = machine(0)
  local result, log = make(folder, '-j4 setup "$MACHINE/build/obj/tools/cli/cmd_run.o"')
  shell.exits(0, result)
  shell.has(log, "--no-install-recommends liblua5.4-dev")
  shell.lacks(log, "check")
  shell.lacks(log, "sudo")
  assert(select(2, make(folder, "setup")) == log, "the second setup called apt-get")
end)

dodo.mission("setup uses sudo for a user who is not root", function()
  local folder <close> = machine(1000)
  shell.has(select(2, make(folder, "setup")), "sudo\napt-get install")
end)

dodo.mission("Lua 5.4 is found under each system's name for it, and no other version is taken", function()
  local function name_among(versions)
    local files = {}
    for name, version in pairs(versions) do
      files[name .. ".pc"] = ("Name: Lua\nDescription: Lua\nVersion: %s\n"):format(version)
    end
    local folder <close> = shell.folder(files)
    return shell.run("PKG_CONFIG_LIBDIR=" .. shell.quote(folder.path) .. " sh tools/build/packages.sh lua-name").out
  end
  for _, name in ipairs { "lua5.4", "lua-5.4", "lua54" } do
    assert(name_among { [name] = "5.4.6", lua = "5.1.5" } == name .. "\n")
  end
  assert(name_among { lua = "5.4.8" } == "lua\n")
  assert(name_among { lua = "5.5.0" } == "")
end)

dodo.mission("a toolchain that refuses GNU's flags builds the shared library", function()
  local folder <close> = shell.folder {
    cc = '#!/bin/sh\ncase $* in *-Bsymbolic* | *-soname* | *-fno-semantic*) exit 1; esac\nexec gcc "$@"',
  }
  shell.exits(0, shell.run("chmod +x cc", { cwd = folder.path }))
  shell.exits(0, shell.run(('B=%s; MAKEFLAGS= make -j2 B="$B" CC="$B/cc" CFLAGS=-O0 "$B/libdodo.so"'):format(
    shell.quote(folder.path))))
end)
