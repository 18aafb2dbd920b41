-- Golden traces.
local dodo = require "dodo"
local shell = require "tests.shell"
local has, exits, equal = shell.has, shell.exits, dodo.assert_equal

local function project(body, golden)
  return shell.folder {
    ["a_test.lua"] = ([[require("dodo").mission("m", { golden = "pins/a.trace", frame_ms = 20 },
      function(game) %s end)]]):format(body),
    ["pins/a.trace"] = golden,
  }
end

local function pinned(folder)
  return shell.read(folder.path .. "/pins/a.trace")
end

local function record(body)
  local folder <close> = project(body)
  exits(0, shell.dodo { "test", folder.path, "--update" })
  exits(0, shell.dodo { "test", folder.path })
  return pinned(folder)
end

local function against(body, golden)
  local folder <close> = project(body, golden)
  return shell.dodo { "test", folder.path }
end

local texts = "for n = 1, 9 do game.op.print_big('K' .. n, 1, 1) game:step() end"

dodo.mission("a golden holds events and changes of a condition, not polls", function()
  local golden = record [[
    game.op.start_drug_run()
    game:wait_until(function()
      game.op.find_drug_plane_coordinates()
      return not game.op[0x833B]() or game.op.has_drug_run_been_completed() or game.time > 100
    end, 1000)
    game:wait(200000)
    game.op.has_drug_run_been_completed()]]
  equal(golden:gsub(" +%d+ ms  ", ""):gsub(" at [^\n]*", ""), [[
dodo trace 1
spawn drug_run
833B NOT HAS_DRUG_RUN_BEEN_COMPLETED -> true
landed drug_run
033B HAS_DRUG_RUN_BEEN_COMPLETED -> true
]])
end)

dodo.mission("a text in frame after frame is one line, in a golden and from dodo run", function()
  local body = [[
    for frame = 1, 6 do
      if frame ~= 4 then game.op.print_big("A", 1, 1) end
      game.op.print_with_number_big("B", frame // 6, 1, 1)
      game:step()
    end]]
  local lines = [[
      20 ms  text big A for 1 ms
      20 ms  text big B with 0 for 1 ms
     100 ms  text big A for 1 ms
     120 ms  text big B with 1 for 1 ms
]]
  local folder <close> = project(body, "dodo trace 1\n" .. lines)
  equal(exits(0, shell.dodo { "run", "a_test.lua", cwd = folder.path }).out, lines)
  local trace = shell.dodo { "run", "a_test.lua", "--trace-filter", "text", cwd = folder.path }.out
  equal(select(2, trace:gsub("\n", "")), 11)
end)

dodo.mission("texts that differ in letter case are two lines", function()
  local lines = record [[game.op.print_big("a", 1, 1); game.op.print_big("A", 1, 1)]]
  equal(lines, "dodo trace 1\n      20 ms  text big a for 1 ms\n      20 ms  text big A for 1 ms\n")
end)

dodo.mission("conditions are told apart by their inputs, and moving inputs are no news", function()
  local _, lines = record([[
    for n = 1, 3000 do
      game.op.is_current_player_weapon(0, 0)
      game.op.is_current_player_weapon(0, 1)
    end
    for n = 1, 9000 do game.op.is_projectile_in_area(n, 0, 0, n, 1, 1) end]]):gsub("\n", "")
  equal(lines, 4)
end)

dodo.mission("the first difference is shown in context", function()
  local golden = record(texts)
  local out = exits(1, against(texts, (golden:gsub("K5", "XX")))).out
  has(out, [[
a.trace:6: the trace differs from this golden file
              40 ms  text big K2 for 1 ms
              60 ms  text big K3 for 1 ms
              80 ms  text big K4 for 1 ms
    expected: 100 ms  text big XX for 1 ms
    actual:   100 ms  text big K5 for 1 ms
    then:     120 ms  text big K6 for 1 ms
]])
  has(exits(1, against(texts, golden .. "more\n")).out, "actual:   (the end of the trace)")
  has(exits(1, against(texts, "dodo trace 1\n")).out, "expected: (the end of the trace)")
end)

dodo.mission("a golden compares equal however it was saved", function()
  local golden = record(texts)
  for _, saved in ipairs {
    "\u{FEFF}" .. golden:gsub("\n", "\r\n"), (golden:gsub("\n", " \r\r")), golden:sub(1, -2),
    "\255\254" .. golden:gsub(".", "%0\0"),
  } do
    exits(0, against(texts, saved))
  end
end)

dodo.mission("a golden that is missing, foreign or of another version fails", function()
  has(exits(1, against("", nil)).out, "the golden file is missing; dodo test --update")
  has(exits(1, against("", "")).out, "the golden file is empty; dodo test --update")
  has(exits(1, against("", "notes")).out, "not a golden trace")
  has(exits(1, against("", "\0\1\2")).out, "a.trace")
  has(exits(1, against("", "dodo trace 12\n")).out, "format version")
end)

dodo.mission("--update says what it writes, and makes the folders for it", function()
  local folder <close> = shell.folder {
    ["a_test.lua"] = [[require("dodo").mission("m", { golden = "pins/new/a.trace" }, type)]],
  }
  local passed = "ok    a_test.lua: m\n\n1 passed, 0 failed\n"
  equal(shell.dodo({ "test", "--update", cwd = folder.path }).out, "wrote pins/new/a.trace\n" .. passed)
  equal(shell.dodo({ "test", "--update", cwd = folder.path }).out, passed)
end)

dodo.mission("--update replaces nothing but a blank file or a trace of this version", function()
  for _, content in ipairs { "my notes\n", "dodo trace 3\n", "\0\1\2" } do
    local folder <close> = project(texts, content)
    exits(1, shell.dodo { "test", folder.path, "--update" })
    equal(pinned(folder), content)
  end
  local folder <close> = project("", "\n")
  exits(0, shell.dodo { "test", folder.path, "--update" })
  equal(pinned(folder), "dodo trace 1\n")
end)

dodo.mission("--update lets no mission overwrite another's golden", function()
  local folder <close> = shell.folder { ["a_test.lua"] = [[
    for _, key in ipairs { "A", "A", "B" } do
      require("dodo").mission(key, { golden = "a.trace" }, function(game) game.op.print_help(key) end)
    end]] }
  local result = exits(1, shell.dodo { "test", folder.path, "--update" })
  has(result.out, "2 passed, 1 failed")
  has(result.err, "an earlier mission has this golden file too")
  has(shell.read(folder.path .. "/a.trace"), "help A")
end)

dodo.mission("--update keeps the golden of a mission that fails", function()
  local folder <close> = project(texts .. " error()", "dodo trace 1\nold\n")
  exits(1, shell.dodo { "test", folder.path, "--update" })
  equal(pinned(folder), "dodo trace 1\nold\n")
end)

dodo.mission("--update that cannot write leaves the old golden whole", function()
  local folder <close> = project("for n = 1, 500 do game.op.print_big('K', n, 1) end", "dodo trace 1\n")
  local result = shell.run("ulimit -f 4; " .. shell.command { "test", folder.path, "--update" })
  has(exits(1, result).out, "cannot write")
  equal(pinned(folder), "dodo trace 1\n")
  equal(shell.run("ls -A pins", { cwd = folder.path }).out, "a.trace\n")
end)

dodo.mission("a trace past the size limit is refused", function()
  local folder <close> = project "for n = 1, 120000 do game.op.print_big('LONGKEY', n, 1) end"
  has(exits(1, shell.dodo { "test", folder.path, "--update" }).out, "limit of 4 MiB")
end)

dodo.mission("--update makes no file with a backslash in its name", function()
  local source = [[require("dodo").mission("m", { golden = %q }, function() end)]]
  local folder <close> = shell.folder {
    ["a_test.lua"] = source:format "gold\\a.trace", ["odd\\folder/b_test.lua"] = source:format "b.trace",
    ["c_test.lua"] = source:format "gold\a.trace",
  }
  local out = exits(1, shell.dodo { "test", "--update", cwd = folder.path }).out
  has(out, "only on Windows; write / instead")
  has(out, "a control character, which a backslash in a string may have made")
  has(out, "1 passed, 2 failed")
  assert(not shell.exists(folder.path .. "/gold\\a.trace") and not shell.exists(folder.path .. "/gold\a.trace"))
  has(exits(2, shell.dodo { "test", "tests\\lua" }).err, "write / instead")
end)

dodo.mission("a difference that cannot be seen is named", function()
  local body = "game.op.print_help '\u{E9}'"
  for from, to in pairs { ["text help"] = "text\u{A0}help", ["\u{E9}"] = "e\u{301}" } do
    local folder <close> = project(body, (record(body):gsub(from, to)))
    has(exits(1, shell.dodo { "test", folder.path }).out, from == "\u{E9}" and "another encoding" or "a no-break space")
  end
end)

dodo.mission("a file of version 1 is compared with the events of that version alone", function()
  local body = [[
    game:load({ source = "DECLARE_MISSION_FLAG $on\n0004: $on 1\nLAUNCH_MISSION @mission\n004E:\n"
      .. ":mission GOSUB @body\nPRINT_HELP 'DEAD'\n004E:\n:body WAIT 0\nGOTO @body" })
    game:step(3) game:kill_player() game:join()]]
  local new = record(body)
  assert(new:find "^dodo trace 2\n.*death_check noname\n.*text help DEAD", new)
  local old = new:gsub("trace 2", "trace 1"):gsub("[^\n]*death_check[^\n]*\n", "")
  for text, status in pairs { [new] = 0, [old] = 0, [old:gsub("trace 1", "trace 2")] = 1,
    [old:gsub("DEAD", "ALIVE")] = 1 } do
    local folder <close> = project(body, text)
    exits(status, shell.dodo { "test", folder.path })
    exits(0, shell.dodo { "test", folder.path, "--update" })
    equal(pinned(folder), new)
  end
end)
