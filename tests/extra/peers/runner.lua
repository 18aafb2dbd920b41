-- What dodo test and --trace write, as other programs read it.
local dodo = require "dodo"
local shell = require "tests.shell"
local has, exits = shell.has, shell.exits

local function awkward(body)
  return shell.folder { ["a_test.lua"] = ([[
    for _, name in ipairs { "a # SKIP", "b \\# TODO", "<c> & 'd' \"e\"", "f\nok 7", "\255\0\1\u{FFFF}" } do
      require("dodo").mission(name, function(game)
        print("not ok", name)
        game.op.print_big("\255\"\\", 1, 1)
        %s
      end)
    end]]):format(body) }
end

local function within(folder, command)
  return shell.run(command:gsub("DODO", (shell.command({}):gsub("%%", "%%%%"))), { cwd = folder.path })
end

dodo.mission("prove counts each mission", function()
  local passing <close> = awkward ""
  local prove = "DODO test --format tap >out.tap; prove -e cat out.tap"
  has(exits(0, within(passing, prove)).out, "Tests=5")
  local folder <close> = awkward "error(name)"
  has(exits(1, within(folder, prove)).out, "Failed 5/5 subtests")
end)

dodo.mission("xmllint reads the JUnit", function()
  local folder <close> = awkward "error(name .. ']]>')"
  local query = "concat(count(//testcase/failure), //testcase[3]/@name)"
  local result = within(folder, "DODO test --format junit | xmllint --xpath '" .. query .. "' -")
  has(exits(0, result).out, "5<c> & 'd' \"e\"")
end)

dodo.mission("a JSON parser reads each line of a trace", function()
  local folder <close> = awkward "game.op.start_drug_run()"
  local parse = [[perl -MJSON::PP -ne 'decode_json($_); END { print $. }']]
  local result = within(folder, "DODO run a_test.lua --trace-format json | " .. parse)
  dodo.assert_equal(exits(0, result).out, "25")
end)

dodo.mission("colour is for terminals, and never with NO_COLOR", function()
  local folder <close> = awkward ""
  local function coloured(setting)
    local line = ("env -u NO_COLOR TERM=xterm %s %s"):format(setting, shell.command { "test" })
    local result = shell.run("script -qec " .. shell.quote(line) .. " /dev/null", { cwd = folder.path })
    return exits(0, result).out:find "\27%[" ~= nil
  end
  dodo.assert_equal({ coloured "", coloured "NO_COLOR=1", coloured "TERM=dumb" }, { true, false, false })
end)
