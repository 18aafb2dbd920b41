-- dodo asm and dodo disasm.
local dodo = require "dodo"
local scripts = require "tests.scripts"
local shell = require "tests.shell"

local missions = shell.root .. "/tests/conformance/vm/missions.vc.scm"

dodo.mission("every compiled program comes back byte for byte, all of it read as code", function()
  local count = 0
  for path in shell.run("find tests/conformance tests/extra/bench -name '*.scm'").out:gmatch "[^\n]+" do
    local text = scripts.round_trip(path)
    shell.has(text, ".game " .. path:match "(%w+)%.scm$")
    shell.lacks(text, ".bytes")
    count = count + 1
  end
  assert(count >= 41, count)
end)

dodo.mission("an output named .cs is a CLEO script, whose game is told from its floats", function()
  local folder <close> = shell.folder { ["a.sasm"] = "NOP\n:a SQRT 0.3 0@\nGOTO @a\n" }
  shell.exits(0, shell.dodo { "asm", "a.sasm", "-o", "a.cs", "--game", "vc", cwd = folder.path })
  assert(#shell.read(folder.path .. "/a.cs") == 19)
  shell.has(scripts.round_trip(folder.path .. "/a.cs"), ".game vc\n.cleo\n")
  shell.write(folder.path .. "/a.bin", shell.read(folder.path .. "/a.cs"))
  shell.has(scripts.round_trip(folder.path .. "/a.bin"), ".cleo\n")
  shell.has(shell.dodo { "disasm", "a.cs", "--game", "gta3", cwd = folder.path }.out, ".game gta3\n")
end)

dodo.mission("disasm shows one mission on request", function()
  local text = shell.exits(0, shell.dodo { "disasm", missions, "--mission", 1 }).out
  assert(text:find "^%.mission 1 ; mission1", text)
  shell.lacks(text, "FIRST")
  shell.has(shell.exits(2, shell.dodo { "disasm", missions, "--mission", 2 }).err, "has missions 0 to 1")
  local plain = missions:gsub("missions", "andor")
  shell.has(shell.exits(2, shell.dodo { "disasm", plain, "--mission", 0 }).err, "has no missions")
end)

dodo.mission("with wiki_coordinates a name keeps its meaning and changes its number", function()
  local folder <close> = shell.folder { ["a.sasm"] = "FIND_DRUG_PLANE_COORDINATES 0@ 1@ 2@" }
  local function run(...) return shell.exits(0, shell.dodo { cwd = folder.path, ... }).out end
  run("asm", "a.sasm", "-o", "a.cs", "--wiki-coordinates")
  shell.has(run("disasm", "a.cs", "--wiki-coordinates"), "035A: FIND_DRUG_PLANE_COORDINATES")
  shell.has(run("disasm", "a.cs"), "035A: FIND_DROP_OFF_PLANE_COORDINATES")
end)

dodo.mission("a refusal says why and changes no file", function()
  local files = { ["bad.sasm"] = "NOP\nWAIT", ["vc.sasm"] = ".game vc\nNOP", ["out.scm"] = "old", ["empty.cs"] = "" }
  files["a.txt"], files["a.bin"] = "NOP", "\x93\x0A"
  local folder <close> = shell.folder(files)
  for reason, arguments in pairs {
    ["bad.sasm:2:5: error: too few operands"] = { "asm", "bad.sasm", "-o", "out.scm" },
    ["the text says .game vc"] = { "asm", "vc.sasm", "-o", "out.scm", "--game", "gta3" },
    ["no San Andreas bytecode"] = { "asm", "vc.sasm", "-o", "out.scm", "--game", "sa" },
    ["with -o"] = { "asm", "vc.sasm" },
    ["replace a source"] = { "asm", "vc.sasm", "-o", "./vc.sasm" },
    ["./a.txt: error: this is the input"] = { "asm", "a.txt", "-o", "./a.txt" },
    ["./a.bin: error: this is the input"] = { "disasm", "a.bin", "-o", "./a.bin" },
    ["absent.sasm"] = { "asm", "absent.sasm", "-o", "out.scm" },
    ["replace a script"] = { "disasm", "out.scm", "-o", "./out.scm" },
    ["not a compiled script"] = { "disasm", shell.root .. "/tests/conformance/vm/andor.vc.expect" },
    ["text already"] = { "disasm", "vc.sasm" },
    ["the file is empty"] = { "disasm", "empty.cs", "-o", "vc.sasm" },
    ["San Andreas bytecode"] = { "disasm", missions, "--game", "sa" },
  } do
    arguments.cwd = folder.path
    shell.has(shell.exits(2, shell.dodo(arguments)).err, reason)
  end
  for name, content in pairs(files) do assert(shell.read(folder.path .. "/" .. name) == content, name) end
end)

dodo.mission("a trailer follows the code when the code is edited", function()
  local folder <close> = shell.folder { ["a.cs"] = "\0\0\x93\x0Anotes" .. string.pack("<I4z", 4, "__SBFTR") }
  shell.write(folder.path .. "/b.sasm", (scripts.round_trip(folder.path .. "/a.cs"):gsub("0000: NOP", "NOP\nNOP")))
  shell.exits(0, shell.dodo { "asm", "b.sasm", "-o", "b.cs", cwd = folder.path })
  assert(shell.read(folder.path .. "/b.cs") == "\0\0\0\0\x93\x0Anotes" .. string.pack("<I4z", 6, "__SBFTR"))
end)
