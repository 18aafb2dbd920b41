-- Misuse is an error at the caller's line, which says what was expected.
local dodo = require "dodo"
local shell = require "tests.shell"
local equal, fails = dodo.assert_equal, dodo.assert_fails

-- Each is a line of Lua, and then parts of its error.
local mistakes = {
  { "dodo.new(1)", "expected a table, got 1" },
  { "dodo.new({}, {})", "too many arguments" },
  { "dodo.new { 'vc' }", "named fields" },
  { "dodo.new { frame_sm = 20 }", "did you mean 'frame_ms'" },
  { "dodo.new { Frame_ms = 20 }", "did you mean 'frame_ms'" },
  { "dodo.new { golden = 'a' }", "unknown option 'golden'" },
  { "dodo.new { frame_ms = 0 }", "frame_ms", "1 to 60" },
  { "dodo.new { frame_ms = 61 }", "1 to 60" },
  { "dodo.new { frame_ms = 16.5 }", "got 16.5" },
  { "dodo.new { frame_ms = '20' }", "the string '20'" },
  { "dodo.new { game = 'gta4' }", "gta3" },
  { "dodo.new { strict = 1 }", "strict", "a boolean" },
  { "dodo.new { data = 5 }", "a folder" },
  { "dodo.new { data = {} }", "a folder" },
  { "dodo.new { data = { true } }", "a string" },
  { "dodo.new { data = 'no-such-folder' }", "no-such-folder" },
  { "dodo.new { data = 'scripts\\0' }", "zero byte" },
  { "dodo.new { files = { 'text' } }", "name in option files" },
  { "dodo.new { files = { ['flight3.dat'] = 3 } }", "contents" },
  { "dodo.new { files = { ['weapons.dat'] = '' } }", "did you mean 'weapon.dat'" },
  { "dodo.new { files = { ['paths/flight3.txt'] = '' } }", "did you mean 'flight3.dat'" },
  { "dodo.new { files = { flight4 = '' } }", "did you mean 'flight4.dat'" },
  { "dodo.new { ground = true }", "a number, a function(x, y) or false" },
  { "dodo.new { ground = 0/0 }", "NaN" },
  { "dodo.new { camera = { 1, 2 } }", "camera", "for z" },
  { "dodo.new { unknown_opcodes = 'skipp' }", "did you mean 'skip'" },
  { "dodo.new { max_instructions = 0 }", "1 or more" },
  { "dodo.new { seed = -1 }", "seed" },
  { "dodo.mission(function() end)", "name of a mission" },
  { "dodo.mission('a')", "expected a function" },
  { "dodo.mission('a', {})", "expected a function" },
  { "dodo.mission('a', 1, print)", "expected a table" },
  { "dodo.mission('a', { timeout = 5 }, print)", "did you mean 'timeout_ms'" },
  { "dodo.mission('a', { timeout_ms = 0 }, print)", "timeout_ms" },
  { "dodo.read_path()", "expected a string, got nothing" },
  { "dodo.read_path 'no-such.dat'", "no-such.dat" },
  { "dodo.read_path 'LICENSE'", "LICENSE" },
  { "dodo.read_weapons 'scripts'", "scripts" },
  { "dodo.read_weapons('LICENSE', 'iv')", "iv" },
  { "game.step()", "with a colon" },
  { "game.step(io.stdout)", "with a colon" },
  { "game.assert_within(5, print)", "with a colon" },
  { "game:stpe()", "did you mean 'step'" },
  { "game.frame = 5", "read-only" },
  { "game:step(-1)", "got -1" },
  { "game:step(1.5)", "whole number" },
  { "game:step(math.maxinteger)", "from 0 to" },
  { "game:step(1, 2)", "too many arguments" },
  { "game:wait()", "milliseconds", "got nothing" },
  { "game:wait(-1)", "0 or more" },
  { "game:wait(0/0)", "NaN" },
  { "game:wait(math.huge)", "at most" },
  { "game:wait_until(true, 5)", "expected a function, got true" },
  { "game:wait_until(print, '5s')", "timeout_ms" },
  { "game:assert_within(-1, print)", "bad time" },
  { "game:assert_within(nil, print)", "bad time" },
  { "game:join(-1)", "timeout_ms" },
  { "game:start()", "expected a function" },
  { "game:flight 'drugrun'", "did you mean 'drug_run'" },
  { "game:flight 'dodo'", "drop_off" },
  { "game:aircraft 'airtrian'", "did you mean 'airtrain'" },
  { "game:aircraft(nil, 1)", "got nil" },
  { "game:aircraft('dodo', 0)", "index" },
  { "game:fire_rocket()", "expected a table" },
  { "game:fire_rocket { form = { 0, 0, 0 } }", "did you mean 'from'" },
  { "game:fire_rocket { at = { 0, 0, 0 } }", "'from'", "a point" },
  { "game:fire_rocket { from = { 0, 0, 0 } }", "neither" },
  { "game:fire_rocket { from = { 0, 0, 0 }, at = { 1, 1, 1 }, direction = { 1, 1, 1 } }", "both" },
  { "game:fire_rocket { from = { 1, 2, 3 }, at = { 1, 2, 3 } }", "zero" },
  { "game:fire_rocket { from = { 1, 2, 3 }, direction = { 0, 0, 0 } }", "direction" },
  { "game:fire_rocket { from = { 1, 0/0, 3 }, at = { 0, 0, 0 } }", "for y, got NaN" },
  { "game:fire_rocket { from = { 1, 2, 3, 4 }, at = { 0, 0, 0 } }", "3 coordinates" },
  { "game:aim 'drug_run'", "'from'" },
  { "game:firing_windows('dodo', { 0, 0, 0 })", "drug_run" },
  { "game:set_player_flying()", "a boolean" },
  { "game:weapon {}", "a name or a type" },
  { "game:weapon('uzi', 4)", "skill", "0 to 3" },
  { "game:load()", "a file name" },
  { "game:load 'no-such.scm'", "no-such.scm" },
  { "game:load {}", "neither" },
  { "game:load { sorce = '' }", "did you mean 'source'" },
  { "game:load { bytes = 5 }", "a string" },
  { "game:load { source = 'WIAT 0' }", "source:1:1", "WAIT" },
  { "game:load({ source = 'WAIT 0' }, { mission = -1 })", "mission" },
  { "game:global 'nothing'", "nothing" },
  { "game:global(1.5)", "a name or a byte offset" },
  { "game:global(8, 'flaot')", "did you mean 'float'" },
  { "game:set_global('a', 1 << 32)", "32 bits" },
  { "game:set_global('a', 0/0)", "NaN" },
  { "game:set_global('a', '1')", "the string '1'" },
  { "game:on('shotdown', print)", "did you mean 'shot_down'" },
  { "game:on 'hit'", "expected a function" },
  { "game:define('wait', print)", "WAIT" },
  { "game:define(0x833C, print)", "plain number" },
  { "game:define('shake_cam')", "expected a function" },
  { "game.op.start_drug_rum()", "did you mean" },
  { "game.op[0x7ABC]()", "7ABC" },
  { "game.op[0x10000]()", "0xFFFF" },
  { "game.op.shake_cam = print", "game:define" },
  { "game.op.read_memory(1, 4, 0)", "cannot run outside the game" },
  { "game.op.wait(0)", "WAIT" },
  { "game.op:start_drug_run()", "with a dot" },
  { "game.op.start_drug_run(1)", "expected 0 arguments, got 1" },
  { "game.op.give_weapon_to_player(0, 2)", "expected 3 arguments (player, " },
  { "game.op.give_weapon_to_player(0, {}, 1)", "GIVE_WEAPON_TO_PLAYER", "an integer" },
  { "game.op.give_weapon_to_player(0, 2, 1.5)", "an integer" },
  { "game.op.give_weapon_to_player(0, 2, 1 << 32)", "32 bits" },
  { "game.op.give_weapon_to_player(0, 2, 2 ^ 31)", "32 bits" },
  { "game.op['033A']()", "without quotes, as 0x033A" },
  { "dodo.mission('a', { golden = '' }, print)", "expected a file name" },
  { "game.op.create_floating_package(0, 0/0, 0)", "NaN" },
  { "game.op.create_floating_package(0, 1e39, 0)", "32-bit float" },
  { "game.op.print_help 'TOO_LONG'", "at most 7 characters" },
  { "game.op.print_help(5)", "a string" },
  { "game.op.display_onscreen_timer 'nothing'", "nothing" },
  { "game.op[0x7D01](2, 1, 'rnage')", "did you mean 'range'" },
  { "dodo.assert_near(1, 'a')", "a number or a point" },
  { "dodo.assert_near(1, 1, 0/0)", "tolerance" },
  { "dodo.assert_fails(nil, 'a')", "a function" },
  { "dodo.assert_fails(error)", "a string" },
}

for _, mistake in ipairs(mistakes) do
  dodo.mission("refused: " .. mistake[1], function(game)
    local chunk = assert(load("local dodo, game = ...\n" .. mistake[1], "@caller.lua"))
    local message = fails(chunk, mistake[2], dodo, game)
    shell.has(message, mistake[3] or "")
    equal(message:match "^caller.lua:2: ", "caller.lua:2: ", message)
    equal({ game.frame, game:threads(), game:rockets() }, { 1, {}, {} })
    game:step()
  end)
end

dodo.mission("an aircraft that the game lacks is merely absent", function(game)
  shell.has(select(2, game:aircraft("dodo", 4)), "from 1 to 3")
  shell.has(select(2, game:aircraft "maverick"), "Vice City")
end)

dodo.mission("a refused value makes no global", function(game)
  fails(game.set_global, "NaN", game, "fresh", 0 / 0)
  fails(game.global, "fresh", game, "fresh")
end)

dodo.mission("nothing works on a closed game", function()
  local game = dodo.new()
  local op, start, thread = game.op, game.op.start_drug_run, game:start(print)
  game:close()
  for name in shell.read("bindings/lua/meta/dodo.lua"):gmatch "\nfunction Game:([%w_]+)" do
    if name ~= "close" then fails(game[name], "the game is closed", game) end
  end
  fails(start, "the game is closed")
  fails(function() return op.sqrt end, "the game is closed")
  fails(function() return game.time end, "the game is closed")
  equal(thread.done, true)
  thread:stop()
end)

dodo.mission("a condition may close its game", function()
  local game = dodo.new()
  fails(game.wait_until, "the game is closed", game, function() game:close() end, 100)
end)

dodo.mission("after a fault a game can be inspected but not stepped", function()
  local game <close> = dodo.new()
  game:load { source = "SET_VAR_INT $a 5\nWAIT 0\nDIV_INT_VAR_BY_VAL $a 0" }
  fails(game.step, "zero", game, 10)
  equal({ game.frame, game:global "a", #game:threads() }, { 2, 5, 1 })
  fails(game.step, "zero", game)
end)
