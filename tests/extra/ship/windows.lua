-- What only Windows does, tried under Wine. twin.lua compares the rest with this machine's build.
-- Wine can exit 0 without running anything, so every check is on what was printed or written.
local dodo = require "dodo"
local shell = require "tests.shell"
local ship = require "tests.extra.ship.common"

local function wine(folder, arguments, status)
  local result = shell.run(("LC_ALL=C.UTF-8 timeout 120 wine %s/dodo.exe %s"):format(
    shell.quote(shell.build), arguments), { cwd = folder.path })
  shell.exits(status or 0, result)
  return result.out .. result.err
end

dodo.mission("dodo.exe needs only the DLLs of Windows itself", function()
  local imports = ship.run("objdump -p dodo.exe", shell.build)
  shell.has(imports, "DLL Name: KERNEL32.dll")
  for name in imports:gmatch "DLL Name: (%S+)" do shell.has("KERNEL32.dll msvcrt.dll SHELL32.dll", name) end
end)

dodo.mission("names may have backslashes, drive letters and any script", function()
  local folder <close> = shell.folder {
    ["мод é/DATA/Paths/Flight3.dat"] = "3\r\n0 0 50\r\n900 0 50\r\n900 900 50\r\n",
    ["мод é/飛行.lua"] = "return 'helped'",
    ["мод é/полёт_test.lua"] = [[
      require("dodo").mission("полёт", { data = ".", golden = "след.trace" }, function(game)
        game.op.start_drug_run()
        game:wait(1000)
        local helper = "мод é" .. package.config:sub(1, 1) .. "飛行.lua"
        print(dofile(helper), select(3, game.op.find_drug_plane_coordinates()) // 1 | 0)
      end)]],
  }
  shell.has(wine(folder, [[test --update 'мод é\']]), "1 passed, 0 failed")
  local golden = shell.read(folder.path .. "/мод é/след.trace")
  shell.exits(0, shell.dodo { "test", "мод é", cwd = folder.path })
  shell.lacks(golden, "\r")
  local drive_path = shell.quote("Z:" .. (folder.path .. "/мод é/полёт_test.lua"):gsub("/", "\\"))
  shell.has(wine(folder, "run " .. drive_path), "helped\t51\n")
  shell.has(wine(folder, [[run 'мод é\нет.lua']], 2), "нет.lua")
end)

dodo.mission("init makes a folder whose mission passes", function()
  local folder <close> = shell.folder()
  wine(folder, [[init 'новый\проект']])
  shell.has(wine(folder, [[test 'новый\проект']]), " passed, 0 failed")
end)

dodo.mission("files are replaced whole and byte for byte, and NUL is written in place", function()
  local original = shell.read "tests/conformance/flight-scripts/drop_off.gta3.scm"
  local folder <close> = shell.folder { ["ü/a.scm"] = original, ["ü/b.scm"] = "old\0" }
  wine(folder, [[disasm 'ü\a.scm' -o 'ü\a.sasm']])
  wine(folder, [[asm 'ü\a.sasm' -o 'ü\b.scm']])
  assert(shell.read(folder.path .. "/ü/b.scm") == original)
  assert(wine(folder, [[asm 'ü\a.sasm' -o -]]) == original)
  wine(folder, [[asm 'ü\a.sasm' -o NUL]])
  shell.has(wine(folder, [[asm 'ü\a.sasm' -o 'ü\a.scm\b.scm']], 2), "cannot")
  assert(ship.run("find . -type f | sort", folder.path) == "./ü/a.sasm\n./ü/a.scm\n./ü/b.scm\n")
end)

dodo.mission("a file is known as the input through a hard link", function()
  local folder <close> = shell.folder { ["a.sasm"] = "WAIT 0" }
  ship.run("ln a.sasm linked.scm", folder.path)
  shell.has(wine(folder, "asm a.sasm -o linked.scm --force", 2), "this is the input")
end)

dodo.mission("source is compiled and explored", function()
  local folder <close> = shell.folder()
  wine(folder, "init mod --source")
  shell.has(wine(folder, "test mod"), " passed, 0 failed")
  ship.run(("cp -R %s/tests/conformance/source/air_freight* ."):format(shell.quote(shell.root)), folder.path)
  shell.has(wine(folder, "explore air_freight.sc", 1), "smug_van")
end)
