-- What was written against a release keeps working. Each folder here has a release's
-- C program, its examples and its golden traces, and in NAME.out what that release printed. They change
-- only where CHANGELOG.md says that a result was corrected.
local dodo = require "dodo"
local shell = require "tests.shell"

for release in shell.run("ls tests/released/*/program.c").out:gmatch "([^\n]+)/program.c\n" do
  local here = { cwd = release }

  dodo.mission(release .. ": its C program compiles unchanged, and prints what it did", function()
    local folder <close> = shell.folder()
    local program, build = shell.quote(folder.path .. "/program"), shell.quote(shell.build)
    local result = shell.run(("%s program.c -I%s/runtime -L%s -ldodo -o %s && LD_LIBRARY_PATH=%s %s"):format(
      os.getenv "DODO_CC" or "cc", shell.quote(shell.root), build, program, build, program), here)
    assert(shell.exits(0, result).out == shell.read(release .. "/program.out"), result.out)
  end)

  dodo.mission(release .. ": its golden traces pass", function()
    shell.has(shell.exits(0, shell.dodo { "test", "pier.lua", cwd = release }).out, "2 passed, 0 failed")
  end)

  for file, name in shell.run("ls *.lua *.sasm | grep -v pier", here).out:gmatch "(([^\n]+)%.%a+)\n" do
    dodo.mission(("%s: %s prints what it did"):format(release, file), function()
      local printed = shell.exits(0, shell.dodo { "run", file, cwd = release }).out
      assert(printed == shell.read(("%s/%s.out"):format(release, name)), printed)
    end)
  end
end
