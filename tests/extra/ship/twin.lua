-- Another build of the command, named by $DODO_TWIN, gives the very same output as this one.
local dodo = require "dodo"
local shell = require "tests.shell"

local twin = assert(os.getenv "DODO_TWIN", "set DODO_TWIN to the other build's command")

-- `proof` is part of the output, so that two builds that print nothing do not pass.
local function same(arguments, proof)
  dodo.mission(twin .. " " .. arguments, function()
    local ours = shell.run(shell.command {} .. " " .. arguments)
    local theirs = shell.run(("timeout 120 %s %s"):format(twin, arguments))
    shell.has(ours.out .. ours.err, proof)
    for _, stream in ipairs { "out", "err" } do
      local lines = theirs[stream]:gmatch "[^\n]*"
      for line in ours[stream]:gmatch "[^\n]*" do
        local other = lines()
        assert(line == other, ("this build: %q\nthe other:  %q\n%s"):format(line, other, theirs.err))
      end
      assert(not lines(), "the other build prints more")
    end
    shell.exits(ours.status, theirs)
  end)
end

same("test tests/conformance/flight", "47 passed, 0 failed")
same("run tests/extra/ship/fingerprint.lua -- tests/conformance/vm/*.expect", "maverick")
same("run tests/conformance/flight-scripts/drug_run_crash.gta3.scm --frame-ms 20 --trace", "6406")
same("disasm tests/conformance/flight-scripts/drop_off.gta3.scm", "0358")
same("path scripts/data/gta3/paths/flight3.dat --svg -", "<svg")
same("weapons --game sa --format json", '"range"')
same("check tests/conformance/checks/*/*.dat", "error:")
-- The example missions, some of which compare their traces with golden files.
same("test scripts", " passed, 0 failed")
for script in shell.run("ls scripts/*.lua").out:gmatch "[^\n]+" do same("run --trace " .. script, "") end
