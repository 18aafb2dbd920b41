-- The one rule for the files that commands write: nothing that a person wrote or edited is lost.
local dodo = require "dodo"
local shell = require "tests.shell"

local WEAPONS = shell.read "scripts/data/gta3/weapon.dat"

local function scene()
  local folder = shell.folder {
    ["a.sasm"] = "WAIT 1\n", ["b.sasm"] = "WAIT 2\n",
    ["flight3.dat"] = "2\n0 0 80\n\n900 300 85\n", ["way.txt"] = "0 0 80\n400 50 90\n900 300 85\n",
    ["weapon.dat"] = WEAPONS, ["mod.dat"] = WEAPONS:gsub("(\nUzi%s+%S+%s+)%S+", "%177"),
  }
  local function run(status, line) return shell.exits(status, shell.run(shell.command {} .. " " .. line,
    { cwd = folder.path })) end
  run(0, "asm a.sasm -o a.scm")
  run(0, "asm b.sasm -o b.scm")
  return folder, run, function(name) return folder.path .. "/" .. name end
end

for _, case in ipairs {
  { "disasm a.scm -o", "mine.sasm" }, { "asm a.sasm -o", "Program.cs" }, { "asm a.sasm -o", "notes.txt" },
  { "fix flight3.dat -o", "other.dat" }, { "merge weapon.dat mod.dat -o", "other.dat" },
  { "path way.txt --smooth -o", "flight4.dat" }, { "path flight3.dat --svg", "logo.svg" },
  { "run a.sasm --replay", "index.html" },
} do
  local line, name = case[1] .. " " .. case[2], case[2]
  dodo.mission(line .. " keeps a person's file, unless it is forced", function()
    local folder <close>, run, path = scene()
    for _, text in ipairs { "my own work\n", "\xFF\xFEm\0y\0" } do
      shell.write(folder.path .. "/" .. name, text)
      shell.has(run(2, line).err, "--force")
      dodo.assert_equal(shell.read(path(name)), text)
    end
    run(0, line .. " --force")
    shell.lacks(shell.read(path(name)), "m\0y")
    run(0, line)
  end)
end

dodo.mission("an earlier result is replaced until someone edits it, whatever its line ends", function()
  local _ <close>, run, path = scene()
  run(0, "disasm a.scm -o out/list.sasm")
  local listing = shell.read(path "out/list.sasm")
  shell.write(path "out/list.sasm", (listing:gsub("\n", "\r\n")))
  run(0, "disasm b.scm -o out/list.sasm")
  run(0, "asm out/list.sasm -o a.scm")
  dodo.assert_equal(shell.read(path "a.scm"), shell.read(path "b.scm"))
  for _, edited in ipairs { listing:gsub("WAIT 1", "WAIT 3"), listing .. "NOP\n", "; mine\n" .. listing } do
    shell.write(path "out/list.sasm", edited)
    run(2, "disasm b.scm -o out/list.sasm")
    dodo.assert_equal(shell.read(path "out/list.sasm"), edited)
  end
end)

dodo.mission("fix may mend a file in place, but merge replaces none of its inputs", function()
  local _ <close>, run, path = scene()
  run(2, "fix flight3.dat -o weapon.dat")
  run(2, "merge weapon.dat mod.dat -o weapon.dat")
  dodo.assert_equal(shell.read(path "weapon.dat"), WEAPONS)
  shell.has(run(0, "fix flight3.dat -o ./flight3.dat").out, "mended blank-line")
end)
