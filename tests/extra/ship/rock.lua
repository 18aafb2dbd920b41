-- The three ways to install the rock. Each time the source is gone before the module is used.
local dodo = require "dodo"
local shell = require "tests.shell"
local ship = require "tests.extra.ship.common"

local ways = {
  { "from the checkout", [[
    luarocks make --tree ../tree
  ]] },
  { "from a packed rock", [[
    make rock
    mv build/dodo-*.src.rock .. && cd .. && rm -rf source
    luarocks install --tree tree dodo-*.src.rock
  ]] },
  { "from a git URL", [[
    git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm all
    make rockspec SOURCE_URL="git+file://$PWD"
    rm build/*.tar.gz
    luarocks install --tree ../tree build/dodo-*.rockspec
  ]] },
}

for _, way in ipairs(ways) do
  dodo.mission("the rock installs " .. way[1], function()
    local folder <close> = ship.unpacked()
    ship.run('luarocks() { command luarocks --lua-version 5.4 "$@"; }; export MAKEFLAGS=-j2\n' .. way[2],
      folder.path .. "/source")
    local out = ship.run([[
      rm -rf source && mkdir elsewhere && cd elsewhere
      eval "$(luarocks --lua-version 5.4 path --tree ../tree)"
      luarocks --lua-version 5.4 list --tree ../tree
      lua5.4 -e 'print(package.searchpath("dodo", package.cpath))' ]] .. ship.example, folder.path)
    shell.has(out, ship.version .. "-1")
    shell.has(out, "tree/lib/lua/5.4/dodo.so")
    shell.has(out, ship.flown)
  end)
end
