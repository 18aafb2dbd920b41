-- SARIF and coverage, as other programs read them.
local dodo = require "dodo"
local shell = require "tests.shell"
local has, exits = shell.has, shell.exits

local function copy_of_van()
  local source = shell.read("docs/reference/explore.md"):match "file=van.sasm\n(.-)```"
  return shell.folder { ["my mod/van.sasm"] = assert(source) }
end

dodo.mission("genhtml reads the coverage of source and of bytecode", function()
  local folder <close> = copy_of_van()
  exits(0, shell.dodo { "asm", "my mod/van.sasm", "-o", "van.scm", cwd = folder.path })
  shell.dodo { "explore", "my mod/van.sasm", "-o", "tests", "--coverage", "source.info", cwd = folder.path }
  shell.dodo { "explore", "van.scm", "--coverage", "bytes.info", cwd = folder.path }
  exits(0, shell.dodo { "test", "--filter", "passed", "--coverage", "test.info", cwd = folder.path })
  for _, name in ipairs { "source", "bytes", "test" } do
    local run = exits(0, shell.run(("genhtml --branch-coverage %s.info -o html"):format(name), { cwd = folder.path }))
    has(run.out, "(2 of 2 branches)")
    dodo.assert_equal(run.err, "")
  end
end)

-- The schema is not ours to ship: DODO_SARIF_SCHEMA names a copy of sarif-schema-2.1.0.json.
local schema = os.getenv "DODO_SARIF_SCHEMA"

dodo.mission(schema and "SARIF fits its schema" or "a JSON parser reads the SARIF", function()
  local folder <close> = copy_of_van()
  shell.write(folder.path .. "/known.txt", "dodo baseline 1\nexplore GONE: can be passed\n")
  local validate = schema and "/usr/bin/python3 -m jsonschema -i out.sarif " .. shell.quote(schema)
    or "perl -MJSON::PP -0777 -ne 'decode_json($_)' out.sarif"
  for _, words in ipairs {
    { "check", shell.root .. "/tests/conformance" },
    { "check", "missing.scm" },
    { "explore", "my mod/van.sasm", "--baseline", "known.txt" },
  } do
    local sarif = shell.run(shell.command(words) .. " --format sarif", { cwd = folder.path }).out
    has(sarif, '"version": "2.1.0"')
    shell.write(folder.path .. "/out.sarif", sarif)
    exits(0, shell.run(validate, { cwd = folder.path }))
  end
end)
