-- The texts of .gxt and .fxt files. All of them are invented.
local dodo = require "dodo"
local shell = require "tests.shell"
local equal = dodo.assert_equal

local function gxt_table(texts)
  local keys, data = "", ""
  for key, text in pairs(texts) do
    keys = keys .. string.pack("<I4c8", #data, key .. "\0?")
    data = data .. text:gsub(".", "%0\0") .. "\0\0"
  end
  return string.pack("<c4s4c4s4", "TKEY", keys, "TDAT", data)
end

local function vc_gxt(...)
  local tables, list, body = { ... }, "", ""
  for i, it in ipairs(tables) do
    list = list .. string.pack("<c8I4", it[1], 8 + 12 * #tables + #body)
    body = body .. (i > 1 and string.pack("c8", it[1]) or "") .. gxt_table(it[2])
  end
  return string.pack("<c4s4", "TABL", list) .. body
end

local function shown(game, opcode, ...)
  local text
  game:on("text", function(event) text = event.text end)
  game.op[opcode](...)
  return text
end

local GXT = gxt_table {
  TWO = "Done.~n~Press ~>~",
  GO = "Go to the ~g~caf\158~w~.", PAY = "~1~ of ~1~", TO = "Find ~a~!", KEY = "~k~~FIRE~",
}

dodo.mission("an event has the text as a player reads it", { files = { ["american.gxt"] = GXT } }, function(game)
  equal(shown(game, "print_help", "GO"), "Go to the café.")
  equal(shown(game, "print_with_2_numbers_now", "PAY", 3, -7, 1000, 1), "3 of -7")
  equal(shown(game, "print_string_in_string_now", "TO", "GO", 1000, 1), "Find Go to the café.!")
  equal(shown(game, "print_help", "KEY"), "[FIRE]")
  equal(shown(game, "print_help", "TWO"), "Done. Press [>]")
  equal(shown(game, "print_help", "NONE"), nil)
end)

dodo.mission("Vice City searches the main table, and then the one that is loaded", function()
  local file = vc_gxt({ "MAIN", { A = "main" } }, { "ONE", { A = "no", B = "one", C = "c" } }, { "TWO", { B = "two" } })
  local game <close> = dodo.new { game = "vc", files = { ["american.gxt"] = file } }
  game.op.load_mission_text "ONE"
  equal(shown(game, "print_help", "A") .. shown(game, "print_help", "B"), "mainone")
  game.op.load_mission_text "TWO"
  equal(shown(game, "print_help", "B"), "two")
  equal(shown(game, "print_help", "C"), nil)
end)

dodo.mission("a .fxt file wins, however it was saved", function()
  local text = "# a note\r\ngo old\r\n;GO no\r\nGo\t new\r\nGO\r\nLONGER_KEY \\$  caf\158"
  local utf16 = "\xFF\xFE" .. text:gsub("\158", "\xE9"):gsub(".", "%0\0")
  for _, saved in ipairs { text, "\u{FEFF}" .. text:gsub("\158", "é"), utf16 } do
    local folder <close> = shell.folder { ["Text/AMERICAN.GXT"] = GXT, ["CLEO/cleo_text/a.fxt"] = saved }
    local game <close> = dodo.new { data = folder.path }
    equal(shown(game, "print_help", "GO"), "new")
    equal(shown(game, "print_help", "LONGER_"), "  café")
    equal(shown(game, "print_help", "KEY"), "[FIRE]")
    equal(#game:diagnostics(), 0)
  end
end)

dodo.mission("a damaged .gxt file is a warning", { files = { ["american.gxt"] = GXT:sub(1, -9) } }, function(game)
  equal(shown(game, "print_help", "GO"), nil)
  equal(game:diagnostics()[1].rule, "bad-text-file")
end)

dodo.mission("a no-break space ends a key", { files = { ["a.fxt"] = "A\u{A0}one\nB\xA0 two\n" } }, function(game)
  equal({ shown(game, "print_help", "A"), shown(game, "print_help", "B") }, { "one", "two" })
end)
