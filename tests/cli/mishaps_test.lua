-- Input that is no input, output that goes nowhere, and Ctrl-C.
local dodo = require "dodo"
local shell = require "tests.shell"
local has, exits = shell.has, shell.exits

-- The sanitizers reserve far more address space than the cap allows.
local capped = os.getenv "DODO_SANITIZED" and "" or "ulimit -v 524288; "

local function noise(size)
  local bytes, state = {}, 1
  for i = 1, size do
    state = (state * 1103515245 + 12345) % (1 << 32)
    bytes[i] = string.char(state >> 24)
  end
  return table.concat(bytes)
end

-- Each command line, with @ for the input, and the names under which that is tried.
for _, case in ipairs {
  { "run @", "a.lua", "a.scm", "a.cs", "a.sasm" },
  { "run fine.sasm --with @", "a.lua" },
  { "test @", "a.lua", "a.vec" },
  { "debug @", "a.lua", "a.scm" },
  { "weapons @", "weapon.dat" },
  { "weapons --diff @", "weapon.dat" },
  { "path @", "flight3.dat" },
  { "check @", "flight3.dat", "weapon.dat" },
  { "fix @ -o out", "flight3.dat", "weapon.dat" },
  { "asm @ -o out", "a.sasm" },
  { "disasm @", "a.scm" },
} do
  dodo.mission("a folder, nothing, no end or noise as input to dodo " .. case[1], function()
    for i = 2, #case do
      local name = case[i]
      local folder <close> = shell.folder {
        ["fine.sasm"] = "TERMINATE_THIS_SCRIPT", ["empty/" .. name] = "", ["noise/" .. name] = noise(4096),
      }
      local prepare = ("mkdir -p folder/%s endless && ln -s /dev/zero endless"):format(name)
      exits(0, shell.run(prepare .. "/" .. name, { cwd = folder.path }))
      for _, kind in ipairs { "folder", "empty", "endless", "noise" } do
        local line = case[1]:gsub("@", kind .. "/" .. name)
        local result = shell.run(capped .. shell.command {} .. " " .. line, { cwd = folder.path })
        local said = result.out .. result.err
        assert(result.status == 1 or result.status == 2, line .. ": " .. result.status .. "\n" .. said)
        assert(said:find(name, 1, true) or said:find "no tests found", line .. ": " .. said)
        assert(#said < 4096 and not said:find "out of memory", line .. ": " .. said)
        assert(not shell.exists(folder.path .. "/out"), line)
      end
    end
  end)
end

local programs = {
  ["prints.lua"] = "while true do io.write 'more\\n' end",
  ["spins.sasm"] = "NOP\n:again\nWAIT 0\nGOTO @again\n",
  ["a_test.lua"] = "require('dodo').mission('m', function() end)",
  ["stops.lua"] = "io.popen 'kill -INT $PPID' while true do pcall(function() while true do end end) end",
}

dodo.mission("a full disk is an error", function()
  local folder <close> = shell.folder(programs)
  for _, arguments in ipairs {
    { "--help" }, { "test" }, { "test", "--format", "junit" },
    { "run", "spins.sasm", "--trace", "--for", "1000h" },
    { "run", "a_test.lua", "--replay", "/dev/full" },
  } do
    local result = shell.run(shell.command(arguments) .. " >/dev/full", { cwd = folder.path })
    has(exits(2, result).err, "cannot write")
  end
end)

dodo.mission("a closed pipe ends even an endless script, and quietly", function()
  local folder <close> = shell.folder(programs)
  local line = ("{ %s; echo status $? >&2; } | head -n 1"):format(shell.command { "run", "prints.lua" })
  dodo.assert_equal(shell.run(line, { cwd = folder.path }).err, "status 141\n")
end)

dodo.mission("Ctrl-C ends a run, whatever the script catches", function()
  local folder <close> = shell.folder(programs)
  for _, name in ipairs { "run", "test" } do
    local line = shell.command { name, "stops.lua", "--max-lua-steps", "2000000000" }
    exits(130, shell.run("env --default-signal=INT " .. line, { cwd = folder.path }))
  end
end)

dodo.mission("help explains an opcode whose name is one word", function()
  shell.has(shell.exits(0, shell.dodo { "help", "WAIT" }).out, "0001 WAIT")
end)
