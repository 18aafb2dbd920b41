-- Help, flags, and how the command complains.
local dodo = require "dodo"
local shell = require "tests.shell"
local has, exits = shell.has, shell.exits

dodo.mission("every command has help with an example, within 80 columns", function()
  local commands = shell.commands()
  dodo.assert_equal(table.concat(commands, " "),
    "run test weapons path check compile fix merge disasm asm explain debug init explore")
  for _, name in ipairs(commands) do
    local help = exits(0, shell.dodo { name, "--help" }).out
    has(help, "Usage: dodo " .. name)
    has(help:match "Examples:(.*)", "dodo " .. name)
    dodo.assert_equal(shell.dodo({ "help", name }).out, help)
    dodo.assert_equal(shell.dodo({ name, "-h" }).out, help)
    for line in help:match("^(.*)Examples:"):gmatch "[^\n]+" do assert(#line <= 80, line) end
  end
end)

dodo.mission("--version names the version", function()
  dodo.assert_equal(exits(0, shell.dodo { "--version" }).out, "dodo " .. dodo.version .. "\n")
end)

for _, case in ipairs {
  { {}, "Usage: dodo COMMAND" },
  { { "tset" }, "unknown command 'tset'; did you mean 'test'?" },
  { { "help", "rn" }, "did you mean 'run'?" },
  { { "--verison" }, "did you mean '--version'?" },
  { { "--trace", "run" }, "flags go after its name" },
  { { "lessons" }, "did you mean 'dodo init --lessons'?" },
  { { "decompile", "a.cs" }, "did you mean 'dodo disasm'?" },
  { { "Makefile" }, "did you mean 'dodo run Makefile'?" },
  { { "run" }, "Usage: dodo run FILE" },
  { { "run", "a.lua", "b" }, "unexpected argument 'b'; a script's own arguments go after --" },
  { { "run", "a.lua", "--tarce" }, "did you mean '--trace'?" },
  { { "run", "a.lua", "-trace" }, "did you mean '--trace'?" },
  { { "run", "a.lua", "-150,2" }, "unknown flag '-150,2'" },
  { { "run", "a.lua", "--frame_ms=20" }, "did you mean '--frame-ms'?" },
  { { "run", "a.lua", "--frame-ms" }, "--frame-ms needs a value" },
  { { "run", "a.lua", "--replay", "--trace" }, "--replay needs a value" },
  { { "run", "a.lua", "--strict=no" }, "--strict takes no value" },
  { { "run", "a.lua", "--frame-ms", "61" }, "from 1 to 60, not '61'" },
  { { "run", "a.lua", "--frame-ms", "2x" }, "not '2x'" },
  { { "run", "a.lua", "--seed", "99999999999999999999" }, "--seed takes a whole number" },
  { { "run", "a.lua", "--game", "gat3" }, "did you mean 'gta3'?" },
  { { "run", "a.lua", "--camera", "1,2" }, "X,Y,Z" },
  { { "run", "a.lua", "--camera", "1,2,1e999" }, "X,Y,Z" },
  { { "run", "a.lua", "--ground", "low" }, "--ground takes a height" },
  { { "run", "a.lua", "--unknown-opcodes", "skpi" }, "did you mean 'skip'?" },
  { { "run", "a.lua", "--data", "no-such-folder" }, "no-such-folder" },
  { { "run", "a.scm", "--for", "5 years" }, "such as 500ms, 90s or 2m30s" },
  { { "run", "a.scm", "--for", "1m30" }, "--for takes a time" },
  { { "run", "a.scm", "--for=-1s" }, "--for takes a time" },
  { { "run", "--replay", "a.lua", "b.lua" }, "ends in .html" },
  { { "run", "tests/shell.lua", "--for", "1s" }, "--for is for a .scm" },
  { { "run", "absent.lua" }, "absent.lua: error: " },
  { { "test", "--format", "juint" }, "did you mean 'junit'?" },
  { { "test", "absent" }, "absent: error: there is no such file" },
} do
  dodo.mission("refused: dodo " .. table.concat(case[1], " "), function()
    local result = exits(2, shell.dodo(case[1]))
    has(result.err, case[2])
    dodo.assert_equal(result.out, "")
  end)
end

dodo.mission("game options are flags, with or without =", function()
  local folder <close> = shell.folder { ["a.lua"] = [[
    local game = require("dodo").new()
    print(game.time, game.op.generate_random_int())
    game.op.start_drug_run()
    game.op[0x035A]()]] }
  local result = shell.dodo {
    "run", "--frame-ms=20", "a.lua", "--seed", "0", "--wiki-coordinates", "--ground", "-5",
    "--camera", "-1, 2.5,3", cwd = folder.path,
  }
  dodo.assert_equal(exits(0, result).out, "20\t0\n")
end)

dodo.mission("like diagnostics fold into one line that names their lines", function()
  local nodes = ("1,5 2 3\n"):rep(6) .. "1 2 3\n900,5 9 9\n"
  local folder <close> = shell.folder {
    ["flight3.dat"] = "8\n" .. nodes,
    ["a.lua"] = [[for _ = 1, 2 do require("dodo").new().op.start_drug_run() end]],
  }
  local err = exits(0, shell.dodo { "run", "a.lua", "--data", ".", cwd = folder.path }).err
  has(err, "flight3.dat:2: error: ")
  has(err, "flight3.dat:5: error: 4 more like this, on lines 5-7, 9 [decimal-comma]")
  dodo.assert_equal(select(2, err:gsub("%[decimal%-comma%]", "")), 4, "told once, for two games")
end)

dodo.mission("control characters in a message do not reach the terminal", function()
  local result = exits(1, shell.dodo { "run", "/dev/stdin", stdin = [[error "\27[2J\255"]] })
  has(result.err, "\\x1B[2J\u{FFFD}")
end)

dodo.mission("no command writes its output over its input", function()
  local files = { mission = "print 'hello'", ["way.txt"] = "0 0 50\n500 0 50\n500 500 50\n" }
  local folder <close> = shell.folder(files)
  for reason, arguments in pairs {
    ["give --replay another file"] = { "run", "mission", "--replay", "./mission" },
    ["give --svg another file"] = { "path", "way.txt", "--smooth", "--svg", "./way.txt" },
    ["give -o another file"] = { "path", "way.txt", "--smooth", "-o", "./way.txt" },
  } do
    arguments.cwd = folder.path
    shell.has(shell.exits(2, shell.dodo(arguments)).err, reason)
  end
  for name, content in pairs(files) do dodo.assert_equal(shell.read(folder.path .. "/" .. name), content) end
end)
