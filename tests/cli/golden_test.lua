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

local function count_lines(text) return select(2, text:gsub("\n", "")) end

-- A whole flight, polled in every frame by two threads, one of which remakes a blip.
local flight = [[
  local op = game.op
  op.start_drug_run()
  game:start(function() while true do op.is_player_dead(0) op.find_drug_plane_coordinates() game:wait(250) end end)
  for n = 1, 6000 do
    local x, y, z = op.find_drug_plane_coordinates()
    op.remove_blip(op.add_blip_for_coord(x, y, z)) --blip
    op.set_player_health(0, 80) --health
    op.force_weather(1)
    game:step()
  end]]

dodo.mission("loops take a few lines, and one change in the middle of them is shown", function()
  local golden = record(flight)
  assert(count_lines(golden) < 25, golden)
  has(golden, "0222 SET_PLAYER_HEALTH 0 80  (6000 times until 120000 ms) #")
  for _, case in ipairs {
    { "0, 80", "0, n == 2500 and 79 or 80", "then:     50000 ms  0222 SET_PLAYER_HEALTH 0 79" },
    { "y, z%)%)", "y, n == 2500 and 7 or z))", "is now\n +50000 ms  018A ADD_BLIP_FOR_COORD [^\n]* 7 %-> " },
    { "y, z%)%)", "y, n // 10 == 250 and z + 0.001 or z))", "several calls between the first and the last" },
    { "(op.set_player_health%b()) %-%-health\n *(op.force_weather%b())",
      "if n == 9 then %2 %1 else %1 %2 end", "is now\n +180 ms  0222" },
    { "wait%(250%)", "wait(game.time == 5220 and 230 or game.time == 5460 and 270 or 250)", "is now\n +5460 ms" },
  } do
    local out = exits(1, against(flight:gsub(case[1], case[2]), golden)).out
    assert(out:find(case[3]), out)
  end
end)

dodo.mission("a result, a reward, a move or what a handler does is a difference", function()
  for _, case in ipairs {
    { "game:define('get_weapon_int', function() return %d end) game.op.get_weapon_int(3, 1, 'damage')",
      "GET_WEAPON_INT 3 1 damage -> 2" },
    { "game.op.add_score(0, %d)", "ADD_SCORE 0 2" },
    { "game.op.create_floating_package(1.000%d, 0, 0)", "PACKAGE 1.0002 0 0" },
    { "game:player():place { %d, 0, 0 } game:player():place { 5, 0, 0 }", "move char 257 at 2, 0, 0" },
    { "game:on('spawn', function() game.op.force_weather(%d) end) game.op.start_drug_run()", "FORCE_WEATHER 2" },
    { "game:step(%d) game.op.force_weather(0)", "60 ms  01B5" },
  } do
    has(exits(1, against(case[1]:format(2), record(case[1]:format(1)))).out, case[2])
  end
end)

dodo.mission("harm that no opcode asks about shows in the state at the end", function()
  local folder <close> = shell.folder { ["a_test.lua"] = [[
    require("dodo").mission("m", { golden = "a.trace" }, function(game)
      game.op.request_model(10) game.op.load_all_models_now()
      game.op.give_weapon_to_player(0, 3, 10)
      game:player():shoot(game:entity("char", game.op.create_char(7, 10, 5, 0, 0)))
    end)]] }
  exits(0, shell.dodo { "test", folder.path, "--update" })
  has(exits(1, shell.dodo { "test", folder.path, "--data", "scripts/weak_uzi", "--data", "@sample" }).out, "end char")
end)

dodo.mission("names and places of variables are no part of a golden", function()
  local body = "game:load { source = [=[%s\nSTORE_SCORE 0 $%s\nIS_SCORE_GREATER 0 $%s\n"
    .. "DISPLAY_ONSCREEN_TIMER $%s\n004E:]=] } game:step()"
  local renamed = body:format("0004: $first 1\n", "cash", "cash", "cash")
  exits(0, against(renamed, record(body:format("", "a", "a", "a"))))
  local old = "dodo trace 2\n20 ms  010A IS_SCORE_GREATER 0 %s -> false\n"
  for operand, status in pairs { ["$a=0"] = 0, ["3@=0"] = 0, ["&9=0"] = 0, ["$a=1"] = 1, ["$a"] = 1 } do
    exits(status, against(renamed, old:format(operand)))
  end
end)

dodo.mission("a script and its source have one golden", function()
  local body = "game:load %q game:step() game:player():place { 820, -930, 35 } game:wait(20000)"
  local stem = shell.root .. "/tests/conformance/source/air_freight"
  local golden = record(body:format(stem .. ".gta3.scm"))
  has(golden, "created car")
  exits(0, against(body:format(stem .. ".sc"), golden))
end)

dodo.mission("a text in frame after frame is one line, in an old golden and from dodo run", function()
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
  local lines = "dodo trace 1\n20 ms  text big a for 1 ms\n20 ms  text big A for 1 ms\n"
  exits(0, against([[game.op.print_big("a", 1, 1); game.op.print_big("A", 1, 1)]], lines))
end)

dodo.mission("an old golden does not list the conditions that a listener asks", function()
  exits(0, against('game:on("spawn", function() game.op[0x033B]() end) game.op.start_drug_run()',
    "dodo trace 1\n20 ms  spawn drug_run\n"))
end)

dodo.mission("an old golden tells conditions apart by their inputs, unless those move", function()
  exits(0, against([[
    for n = 1, 3000 do
      game.op.is_current_player_weapon(0, 0)
      game.op.is_current_player_weapon(0, 1)
    end
    for n = 1, 9000 do game.op.is_projectile_in_area(n, 0, 0, n, 1, 1) end]], [[
dodo trace 1
20 ms  02D7 IS_CURRENT_PLAYER_WEAPON 0 0 -> true
20 ms  02D7 IS_CURRENT_PLAYER_WEAPON 0 1 -> false
20 ms  02EE IS_PROJECTILE_IN_AREA 1.00 0.00 0.00 1.00 1.00 1.00 -> false
]]))
end)

dodo.mission("the first difference is shown in context", function()
  local golden = record(texts)
  local out = exits(1, against(texts, (golden:gsub("big K5", "big XX")))).out
  has(out, [[
a.trace:11: the trace differs from this golden file
              80 ms  00BA PRINT_BIG 'K4' 1 1
              80 ms  text big K4 for 1 ms
              100 ms  00BA PRINT_BIG 'K5' 1 1
    expected: 100 ms  text big XX for 1 ms
    actual:   100 ms  text big K5 for 1 ms
  if the change is meant]])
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
    ["a_test.lua"] = [[require("dodo").mission("m", { golden = "pins/new/a.trace" },
      function(game) game.op.do_fade(0, 1) end)]],
  }
  local passed = "ok    a_test.lua: m\n\n1 passed, 0 failed\n"
  equal(shell.dodo({ "test", "--update", cwd = folder.path }).out, "wrote pins/new/a.trace\n" .. passed)
  equal(shell.dodo({ "test", "--update", cwd = folder.path }).out, passed)
end)

dodo.mission("--update replaces nothing but a blank file or a trace of this version", function()
  for _, content in ipairs { "my notes\n", "dodo trace 4\n", "\0\1\2" } do
    local folder <close> = project(texts, content)
    exits(1, shell.dodo { "test", folder.path, "--update" })
    equal(pinned(folder), content)
  end
  local folder <close> = project("game.op.force_weather(1)", "\n")
  exits(0, shell.dodo { "test", folder.path, "--update" })
  equal(pinned(folder), "dodo trace 3\n      20 ms  01B5 FORCE_WEATHER 1\n")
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

dodo.mission("--update leaves a shared golden to the first mission, even if that fails", function()
  local folder <close> = shell.folder { ["a.trace"] = "dodo trace 3\nold\n", ["a_test.lua"] = [[
    require("dodo").mission("first", { golden = "a.trace" }, function() error "broken" end)
    require("dodo").mission("second", { golden = "a.trace" }, function(game) game.op.print_help "B" end)]] }
  has(exits(1, shell.dodo { "test", folder.path, "--update" }).out, "0 passed, 2 failed")
  equal(shell.read(folder.path .. "/a.trace"), "dodo trace 3\nold\n")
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
  local folder <close> = project "for n = 1, 60000 do game.op.print_big('K' .. n, n, 1) end"
  has(exits(1, shell.dodo { "test", folder.path, "--update" }).out, "limit of 4 MiB")
end)

dodo.mission("--update makes no file with a backslash in its name", function()
  local source = [[require("dodo").mission("m", { golden = %q }, function(game) game.op.force_weather(1) end)]]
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
  local second = "dodo trace 2\n80 ms  death_check noname\n80 ms  text help DEAD\n"
  local old = "dodo trace 1\n80 ms  text help DEAD\n"
  for text, status in pairs { [new] = 0, [second] = 0, [old] = 0, [old:gsub("trace 1", "trace 2")] = 1,
    [old:gsub("DEAD", "ALIVE")] = 1 } do
    local folder <close> = project(body, text)
    local _, notes = exits(status, shell.dodo { "test", folder.path }).err:gsub("cannot see", "")
    equal(notes, status == 0 and text ~= new and 1 or 0)
    exits(0, shell.dodo { "test", folder.path, "--update" })
    equal(pinned(folder), new)
  end
end)

dodo.mission("an empty trace is neither written nor passed, unless a release wrote it", function()
  local looks = "assert(game:weapon 'Uzi')"
  local folder <close> = project(looks)
  has(exits(1, shell.dodo { "test", folder.path, "--update" }).out, "the trace is empty")
  assert(not io.open(folder.path .. "/pins/a.trace"))
  has(exits(1, against(looks, "dodo trace 3\n")).out, "the trace is empty")
  has(exits(0, against(looks, "dodo trace 1\n")).err, "is of version 1")
end)
