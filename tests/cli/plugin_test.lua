-- Scripts as people have them: with a plug-in's opcodes, and with the names of a Sanny Builder trailer.
local dodo = require "dodo"
local shell = require "tests.shell"

local GINPUT = "0124 IS_PAD_IN_HAND condition"
local PAD = ".game vc\n.cleo\n0007: 0@ 1.5\nif 0\nNOT 0124:\njf @pad\nPRINT_NOW 'KEYS' 1000 1\n:pad\n0A93:\n"

local function in_folder(folder, status, arguments)
  arguments.cwd = folder.path
  return shell.exits(status, shell.dodo(arguments))
end

dodo.mission("a declared opcode is assembled, listed, explained, checked and run", function()
  local folder <close> = shell.folder { ["pad.sasm"] = PAD }
  in_folder(folder, 0, { "asm", "pad.sasm", "-o", "pad.cs", "--opcode", GINPUT, "--opcode", "0C50 OTHER" })
  local listing = in_folder(folder, 0, { "disasm", "pad.cs", "--opcode", GINPUT }).out
  shell.has(listing, ".game vc\n")
  shell.has(listing, "8124: NOT IS_PAD_IN_HAND\n")
  shell.has(in_folder(folder, 0, { "explain", "0124", "--opcode", GINPUT }).out, "only with a plug-in")
  shell.has(in_folder(folder, 2, { "check", "pad.cs", "--format", "json" }).out, "not-checked")
  shell.lacks(in_folder(folder, 0, { "check", "pad.cs", "--format", "json", "--opcode", GINPUT }).out, "not-checked")
  shell.has(in_folder(folder, 0, { "run", "pad.cs", "--opcode", GINPUT }).out, "KEYS")
end)

dodo.mission("the error at an undeclared opcode says how to declare it", function()
  local folder <close> = shell.folder { ["pad.sasm"] = PAD, ["new.sasm"] = "0C50: 1", ["raw.sasm"] = ".bytes 50 0C" }
  in_folder(folder, 0, { "asm", "pad.sasm", "-o", "pad.cs", "--opcode", GINPUT })
  for _, command in ipairs { "run", "disasm" } do
    local message = in_folder(folder, 2, { command, "pad.cs" }).err
    for _, part in ipairs { "pad.cs+0xE", "0124", "--opcode" } do shell.has(message, part) end
  end
  shell.has(in_folder(folder, 1, { "run", "pad.cs", "--game", "vc" }).err, "--opcode")
  shell.has(in_folder(folder, 2, { "asm", "pad.sasm", "-o", "x.cs" }).err, "--opcode")
  shell.has(in_folder(folder, 2, { "asm", "new.sasm", "-o", "x.cs" }).err, "--opcode")
  shell.has(in_folder(folder, 1, { "run", "raw.sasm" }).err, "game:declare")
  shell.has(in_folder(folder, 2, { "run", "pad.cs", "--opcode", "0124 A x:flaot" }).err, "did you mean 'float'")
end)

dodo.mission("Lua declares an opcode by an option or a method", { game = "vc", opcodes = { GINPUT } }, function(game)
  game:declare "0C50 SAY string rest"
  local heard
  game:define("is_pad_in_hand", function() return true end)
  game:define("say", function(...) heard = { ... } end)
  game:load { source = '0124:\njf @end\nSAY "%d of %s" 3 "a long string"\n:end' }
  game:step()
  assert(table.concat(heard, "|") == "%d of %s|3|a long string")
  assert(dodo.new { opcodes = GINPUT }.op[0x0124]() == false)
  for reason, options in pairs {
    ["a list of signatures"] = { opcodes = { [0x0124] = "IS_PAD_IN_HAND" } },
    ["signature in option opcodes"] = { opcodes = { true } },
    ["start with an id"] = { opcodes = "IS_PAD_IN_HAND" },
  } do
    shell.has(select(2, pcall(dodo.new, options)), reason)
  end
  shell.has(select(2, pcall(game.declare, game, "0C51 LATE")), "before any script is loaded")
end)

dodo.mission("a trailer's names are shown wherever a global is", { unknown_opcodes = "skip" }, function(game)
  local path = shell.root .. "/tests/fuzz/seeds/scripts/named.scm"
  shell.has(shell.exits(0, shell.dodo { "disasm", path }).out, "SET_VAR_INT $PLAYER 1")
  shell.has(shell.exits(0, shell.dodo { "run", path, "--trace", "--unknown-opcodes", "skip" }).out, "$PLAYER")
  game:load(path)
  game:step()
  assert(game:global "player" == 1)
end)
