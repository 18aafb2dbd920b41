rockspec_format = "3.0"
package = "dodo"
version = "0.3.0-1"

-- `luarocks make` builds the folder that it is run in. For `luarocks pack` and `luarocks install`,
-- `make rockspec` writes a copy of this file with the source's whole address.
source = { url = "file://dodo-0.3.0.tar.gz" }

description = {
  summary = "Run GTA mission scripts without the game",
  detailed = [[
    Reads the games' flight paths and weapon data, flies the aircraft frame for frame, and runs the
    flight and weapon opcodes from Lua or from SCM bytecode. Needs Lua 5.4.4 or a later 5.4.]],
  license = "MIT",
}

supported_platforms = { "linux" }
-- Lua 5.4.4 or a later 5.4. LuaRocks knows only "5.4", so the build itself refuses an earlier one.
dependencies = { "lua >= 5.4, < 5.5" }

build = {
  type = "make",
  build_target = "build/rock/dodo.so",
  build_variables = { B = "build/rock", CFLAGS = "$(CFLAGS)", LUA_CFLAGS = "-I$(LUA_INCDIR)" },
  install_pass = false,
  install = { lib = { dodo = "build/rock/dodo.so" } },
}
