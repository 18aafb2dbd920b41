local dodo = require "dodo"
local shell = require "tests.shell"

-- The findings of `dodo check` as "rule:line", with "!" after an error, and its JSON.
local function findings(folder, ...)
  local result = shell.dodo { cwd = folder.path, "check", "--format", "json", ... }
  local list = {}
  for line, severity, rule in result.out:gmatch '"line": (%d+),.-"severity": "(%a+)", "rule": "([%a-]+)"' do
    list[#list + 1] = rule .. ":" .. line .. (severity == "error" and "!" or "")
  end
  local brief = table.concat(list, " ")
  shell.exits(brief:find "!" and 1 or 0, result)
  return brief, result.out
end

local END = "|TERMINATE_THIS_SCRIPT"
local BLIP = "ADD_BLIP_FOR_COORD 0.0 0.0 0.0 "
local A, B = "IS_INT_VAR_EQUAL_TO_NUMBER $a 1|", "IS_INT_VAR_EQUAL_TO_NUMBER $b 1|"
local USE = "GOTO_IF_FALSE @done|:done" .. END
local CLEO, CLEO_END = ".game vc|.cleo|NOP|", "|TERMINATE_THIS_CUSTOM_SCRIPT"

-- The lines of a mission start at 4, and those of its BODY at 12.
local MISSION = "DECLARE_MISSION_FLAG $on" .. END .. "|.mission 0|"
local DIED = "HAS_DEATHARREST_BEEN_EXECUTED|GOTO_IF_FALSE @over|"
local BODY = MISSION .. "GOSUB @body|" .. DIED .. "NOP|:over" .. END .. "|:body|NOP|"
local CAR, MAN = "CREATE_CAR 90 0.0 0.0 0.0 ", "CREATE_CHAR 4 7 0.0 0.0 0.0 "
local FIND, DOWN = "FIND_DRUG_PLANE_COORDINATES $x $y $z", "HAS_DRUG_PLANE_BEEN_SHOT_DOWN|"
local DICE, PROGRESS = "GENERATE_RANDOM_INT_IN_RANGE 1 7 $a|", "PLAYER_MADE_PROGRESS 1|"

-- A name, the findings, the script with | for a new line, and words of the message.
for _, case in ipairs {
  { "into an instruction", "bad-jump:4!", "WAIT 0|.mission 0|WAIT 500|GOTO -3", "middle of an instruction" },
  { "into one that nothing reaches", "bad-jump:3!", "WAIT 0|.mission 0|GOTO -10:i32|WAIT 0:i32" .. END },
  { "into one, beside data", "bad-jump:4!", "WAIT 0|.mission 0|WAIT 500|GOTO -3|.bytes FF 7F" },
  { "over data", "", "GOTO @on|.bytes 01 00 01|:on|WAIT 0" .. END .. "|.bytes FF 7F" },
  { "past the end", "bad-jump:1!", "GOSUB 70000" .. END, "outside the code" },
  { "into the globals", "bad-jump:2!", "SET_VAR_INT $a 1|GOTO 9" },
  { "into the next mission", "bad-jump:3!", "WAIT 0|.mission 0|GOTO -7:i32|.mission 1|NOP" .. END },
  { "from a mission to 0", "bad-jump:4!", "WAIT 0|.mission 0|WAIT 0|GOTO 0", "put a NOP" },
  { "from the main code to 0", "", "WAIT 0|GOTO 0" },
  { "a negative label in the main code", "bad-jump:2!", "WAIT 0|GOTO -2" },
  { "a thread at a mission's label", "bad-jump:3!", "WAIT 0|.mission 0|START_NEW_SCRIPT @it|:it" .. END },
  { "from a CLEO script to 0", "bad-jump:5!", CLEO .. "WAIT 0|GOTO 0" },
  { "from a CLEO script into the main one", "bad-jump:5!", CLEO .. "WAIT 0|GOTO 2", "as a CLEO script" },
  { "a mission that is not there", "bad-jump:1!", "LOAD_AND_LAUNCH_MISSION_INTERNAL 1" .. END .. "|.mission 0" .. END },
  { "a negative mission", "bad-jump:1!", "LOAD_AND_LAUNCH_MISSION_INTERNAL -1" .. END .. "|.mission 0" .. END },
  { "GOSUB_FILE to a mission's label", "bad-jump:3!", "WAIT 0|.mission 0|GOSUB_FILE @s @s" .. END .. "|:s|RETURN" },
  { "GOSUB_FILE from a mission", "", "WAIT 0" .. END .. "|:s|RETURN|.mission 0|GOSUB_FILE @s @s" .. END },
  { "an unknown opcode", "unreadable-code:0", "WAIT 0|.bytes FF 7F", "plug-in" },

  { "a bare loop", "no-wait:2!", ":again|GOTO @again", "neither wait nor end" },
  { "two ways round, told once", "no-wait:3!", ":a|" .. A .. "GOTO_IF_FALSE @a|ADD_VAL_TO_INT_VAR $a 1|GOTO @a" },
  { "a subroutine that does not wait", "no-wait:3!", ":a|GOSUB @s|GOTO @a|:s|RETURN" },
  { "a subroutine that waits", "", ":a|GOSUB @s|GOTO @a|:s|GOSUB @t|RETURN|:t|WAIT 0|RETURN" },
  { "a CLEO function that waits", "", CLEO .. ":a|CLEO_CALL @f 0|GOTO @a|:f|WAIT 0|CLEO_RETURN 0" },
  { "a loop that counts", "", ":a|ADD_VAL_TO_INT_VAR $a 1|" .. A .. "GOTO_IF_FALSE @a" .. END },
  { "one that counts in a subroutine", "",
    ":a|GOSUB @s|" .. A .. "GOTO_IF_FALSE @a" .. END .. "|:s|ADD_VAL_TO_INT_VAR $a 1|RETURN" },
  { "one that ends by falling into its own subroutine", "",
    ":a|GOSUB @s|" .. A .. "GOTO_IF_FALSE @b|:s|ADD_VAL_TO_INT_VAR $a 1|RETURN|:b|GOTO @a" },
  { "one that counts the wrong thing", "no-wait:4!", ":a|ADD_VAL_TO_INT_VAR $b 1|" .. A .. "GOTO_IF_FALSE @a" .. END },
  { "polling the world", "no-wait:3!", ":a|HAS_MODEL_LOADED 90|GOTO_IF_FALSE @a" .. END, "HAS_MODEL_LOADED" },
  { "polling, and changing it", "", ":a|LOAD_ALL_MODELS_NOW|HAS_MODEL_LOADED 90|GOTO_IF_FALSE @a" .. END },
  { "polling, and requesting", "no-wait:4!", ":a|REQUEST_MODEL 91|HAS_MODEL_LOADED 91|GOTO_IF_FALSE @a" .. END },
  { "polling, and printing", "no-wait:4!", ":a|PRINT_NOW 'A' 100 1|IS_PLAYER_IN_ANY_CAR 0|GOTO_IF_FALSE @a" .. END },
  { "a WAIT under a condition", "no-wait:6!", ":a|IS_PLAYER_PLAYING 0|GOTO_IF_FALSE @b|WAIT 0|:b|GOTO @a" },
  { "one of two WAITs, whatever the answer", "",
    ":a|" .. A .. "GOTO_IF_FALSE @b|WAIT 0|:b|NOT " .. A .. "GOTO_IF_FALSE @a|WAIT 0|GOTO @a" },
  { "an answer that is true once", "", ":a|NOT HAS_PICKUP_BEEN_COLLECTED 0@|GOTO_IF_FALSE @a" .. END },
  { "polling the clock", "no-wait:4!", ":a|GET_GAME_TIMER $a|" .. A .. "GOTO_IF_FALSE @a" .. END },
  { "a getter that feeds itself", "", ":a|GET_CHAR_HEALTH $a $a|" .. A .. "GOTO_IF_FALSE @a" .. END },
  { "two that feed each other", "",
    ":a|GET_CHAR_HEALTH $b $a|GET_CAR_HEALTH $a $b|" .. A .. "GOTO_IF_FALSE @a" .. END },
  { "one that only feeds the next", "no-wait:5!",
    ":a|GET_PLAYER_CHAR 0 $b|GET_CHAR_HEALTH $b $a|" .. A .. "GOTO_IF_FALSE @a" .. END },
  { "drawing lots", "", ":a|GENERATE_RANDOM_INT_IN_RANGE 0 5 $a|" .. A .. "GOTO_IF_FALSE @a" .. END },
  { "a way round the WAIT", "no-wait:3!", ":a|IS_PLAYER_PLAYING 0|GOTO_IF_FALSE @a|WAIT 0|GOTO @a" },
  { "one that a CLEO script never takes", "",
    CLEO .. ":a|NOT HAS_DEATHARREST_BEEN_EXECUTED|GOTO_IF_FALSE @a|WAIT 0|GOTO @a" },
  { "a jump back that is no loop", "", "GOTO @b|:a" .. END .. "|:b|GOTO @a" },

  { "too few conditions", "condition-count:1", "ANDOR 22|" .. A .. B .. USE, "write ANDOR 21" },
  { "two under ANDOR 0", "condition-count:1", "ANDOR 0|" .. A .. B .. USE, "write ANDOR 1 for all" },
  { "none", "condition-count:1", "ANDOR 0|" .. USE, "always false" },
  { "nine", "condition-count:1", "ANDOR 7|" .. A:rep(9) .. USE, "at most 8" },
  { "no such chain", "condition-count:1", "ANDOR 8|" .. A:rep(9) .. USE, "no chain that the game knows" },
  { "one in a subroutine", "", "ANDOR 1|" .. A .. "GOSUB @s|" .. USE .. "|:s|" .. B .. "RETURN" },
  { "one too many in it", "condition-count:1", "ANDOR 1|" .. A .. "GOSUB @s|" .. USE .. "|:s|" .. A .. B .. "RETURN" },
  { "a chain as a result", "", "ANDOR 0|GOSUB @s|" .. USE .. "|:s|ANDOR 1|" .. A .. B .. "RETURN" },
  { "a chain within a chain", "condition-count:1",
    "ANDOR 1|" .. A .. "GOSUB @s|" .. USE .. "|:s|ANDOR 0|" .. B .. "RETURN", "another chain at line 8" },
  { "a chain that nothing tests", "condition-count:1", "ANDOR 1|" .. A .. "ANDOR 0|" .. B .. USE, "discards" },
  { "other opcodes between", "", "ANDOR 1|" .. A .. "WAIT 0|" .. B .. USE },

  { "an integer as a float", "int-float:3", "SET_VAR_INT $x 5|WAIT 0|ADD_VAL_TO_FLOAT_VAR $x 1.0" .. END, "line 1" },
  { "a coordinate as an integer", "int-float:2", "GOSUB @s|WAIT 1@" .. END .. "|:s|GET_PLAYER_HEADING 0 1@|RETURN" },
  { "through a copy", "int-float:3", "SET_VAR_FLOAT $x 1.5|SET_VAR_INT_TO_VAR_INT $y $x|WAIT $y" .. END },
  { "through copies made elsewhere", "int-float:2", "GOSUB @s|WAIT $z" .. END
    .. "|:s|SET_VAR_FLOAT $x 1.5|SET_VAR_INT_TO_VAR_INT $y $x|SET_VAR_INT_TO_VAR_INT $z $y|RETURN", "line 7" },
  { "a copy keeps its bits", "",
    "SET_VAR_FLOAT $x 1.5|SET_VAR_INT_TO_VAR_INT $y $x|WAIT 0|ADD_VAL_TO_FLOAT_VAR $y 1.0" .. END },
  { "a copy of what is not known", "",
    "SET_VAR_INT $y 1|SET_VAR_INT_TO_VAR_INT $y $x|WAIT 0|ADD_VAL_TO_FLOAT_VAR $y 1.0" .. END },
  { "zero, and then a sum", "int-float:3",
    "SET_VAR_FLOAT $x 0.0|ADD_VAL_TO_FLOAT_VAR $x 0.5|WAIT $x" .. END, "line 2" },
  { "an integer literal", "int-float:1", "SET_PLAYER_HEADING 0 90:i8" .. END, "with a decimal point" },
  { "a float literal", "int-float:1", "WAIT 2.0:f" .. END, "without a decimal point" },
  { "a timer", "int-float:1", "ADD_VAL_TO_FLOAT_LVAR 16@ 1.0" .. END },
  { "a thread's argument", "int-float:4", "START_NEW_SCRIPT @t 1.5" .. END .. "|:t|WAIT 0@" .. END },
  { "zero, and exact bits", "", "SET_VAR_INT $x 0|SET_PLAYER_HEADING 0 $x|SET_PLAYER_HEADING 0 0.1:i32" .. END },
  { "a local put to two uses", "", "SET_LVAR_FLOAT 0@ 1.5|SET_PLAYER_HEADING 0 0@|SET_LVAR_INT 0@ 2|WAIT 0@" .. END },
  { "and to the wrong one", "int-float:3", "SET_LVAR_INT 0@ 2|SET_LVAR_FLOAT 0@ 1.5|WAIT 0@" .. END },
  { "each thread has its locals", "int-float:7",
    "START_NEW_SCRIPT @t|SET_LVAR_INT 0@ 2" .. END .. "|:t|SET_LVAR_FLOAT 0@ 1.5|WAIT 0|WAIT 0@" .. END },
  { "a float compared with 0", "", "SET_VAR_FLOAT $a 1.5|IS_INT_VAR_GREATER_THAN_NUMBER $a 0|" .. USE },

  { "no sixteenth", "float-precision:1", "SET_VAR_FLOAT $x 0.1" .. END, "0.1 as 0.125" },
  { "sixteenths", "", "SET_VAR_FLOAT $x 0.0625" .. END },
  { "Vice City's floats", "", ".game vc|SET_VAR_FLOAT $x 0.1" .. END },

  { "004E in a CLEO script", "cleo-terminate:4", CLEO:sub(1, -2) .. END },
  { "a global, told once", "cleo-global:4", CLEO .. "SET_VAR_INT $500 1|SET_VAR_INT $500 2" .. CLEO_END, "$500" },
  { "a function's result", "cleo-global:4", CLEO .. "CLEO_CALL @f 1 $2 $9" .. CLEO_END .. "|:f|CLEO_RETURN 1 5", "$9" },
  { "the on-mission flag, and reading", "", CLEO .. "SET_VAR_INT $313 1|WAIT $500" .. CLEO_END },

  { "a mission too large", "script-size:3!", "WAIT 0|.mission 0|" .. ("NOP|"):rep(16384) .. END, "32768" },
  { "one that just fits", "", "WAIT 0|.mission 0|" .. ("NOP|"):rep(16383) .. END },
  { "one that fits Vice City", "", ".game vc|WAIT 0|.mission 0|" .. ("NOP|"):rep(16384) .. END },
  { "a main part too large", "script-size:1!", ("WAIT 0:i32|"):rep(19000) .. END, "131072" },

  { "a WAIT with no GOSUB", "no-death-return:4", MISSION .. "WAIT 0|WAIT 0" .. END },
  { "one with the check off", "", MISSION .. "SET_DEATHARREST_STATE 0|WAIT 0" .. END },
  { "one with the check on again", "no-death-return:6",
    MISSION .. "SET_DEATHARREST_STATE 0|SET_DEATHARREST_STATE 1|WAIT 0" .. END },
  { "one with no on-mission flag", "", "NOP" .. END .. "|.mission 0|WAIT 0" .. END },
  { "one in a launched thread", "no-death-return:5",
    "DECLARE_MISSION_FLAG $on|LAUNCH_MISSION @m" .. END .. "|:m|WAIT 0" },
  { "a set-up before the body", "",
    MISSION .. "GOSUB @s|GOSUB @w|" .. DIED .. ":over" .. END .. "|:w|WAIT 0|:s|RETURN" },
  { "a WAIT after the body", "wait-in-cleanup:5", MISSION .. "GOSUB @s|WAIT 0" .. END .. "|:s|RETURN", "crashes" },
  { "one two subroutines down", "wait-in-cleanup:10",
    MISSION .. "GOSUB @s|GOSUB @t" .. END .. "|:t|GOSUB @u|:u|WAIT 0|:s|RETURN", "throws it out" },
  { "one once the mission is over", "", MISSION .. "GOSUB @s|SET_VAR_INT $on 0|WAIT 0" .. END .. "|:s|RETURN" },
  { "one that only a death leads to", "", MISSION .. "GOSUB @s|" .. DIED .. "WAIT 0|:over" .. END .. "|:s|RETURN" },
  { "one after a body that turns the check off", "",
    MISSION .. "GOSUB @s|WAIT 0" .. END .. "|:s|SET_DEATHARREST_STATE 0|RETURN" },

  { "a Dodo that is not asked about", "unchecked-plane:4", "START_DRUG_RUN|:a|WAIT 0|" .. FIND .. "|GOTO @a" },
  { "one that is asked about in a subroutine", "",
    ":a|WAIT 0|GOSUB @s|" .. FIND .. "|GOTO @a|:s|" .. DOWN .. "HAS_DRUG_RUN_BEEN_COMPLETED|RETURN" },
  { "a subroutine that waits after the asking", "unchecked-plane:4",
    DOWN .. "HAS_DRUG_RUN_BEEN_COMPLETED|GOSUB @s|" .. FIND .. END .. "|:s|WAIT 0|RETURN" },
  { "a Dodo that has just started", "", "START_DRUG_RUN|WAIT 0|" .. FIND },
  { "the other Dodo's condition", "unchecked-plane:3",
    "WAIT 0|" .. DOWN .. "FIND_DROP_OFF_PLANE_COORDINATES $x $y $z" },

  { "a char who is never asked after", "unchecked-handle:14",
    BODY .. MAN .. "0@|WAIT 0|SET_CHAR_HEADING 0@ 1.0|RETURN" },
  { "one who is", "", BODY .. MAN .. "$a|WAIT 0|SET_CHAR_HEADING $a 1.0|IS_CHAR_DEAD $a|RETURN" },
  { "one who is only deleted", "", BODY .. MAN .. "$a|SET_CHAR_HEADING $a 1.0|WAIT 0|DELETE_CHAR $a|RETURN" },
  { "a car that is asked after by another name", "",
    BODY .. CAR .. "$a|WAIT 0|SET_VAR_INT_TO_VAR_INT $b $a|IS_CAR_DEAD $b|EXPLODE_CAR $a|RETURN" },

  { "a pasted line with a new number", "wrong-variable:4",
    CAR .. "$a|SET_CAR_HEADING $a 1.0|" .. CAR .. "$b|SET_CAR_HEADING $a 2.0", "write $b" },
  { "a line for each of the two", "",
    CAR .. "$a|SET_CAR_HEADING $a 1.0|" .. CAR .. "$b|SET_CAR_HEADING $a 2.0|SET_CAR_HEADING $b 2.0" },
  { "a line from two set-ups before", "wrong-variable:5",
    CAR .. "$a|SET_CAR_HEADING $a 1.0|" .. CAR .. "$c|" .. CAR .. "$b|SET_CAR_HEADING $a 1.0" },
  { "a line after the car's driver", "wrong-variable:5",
    CAR .. "$a|SET_CAR_HEADING $a 1.0|" .. CAR .. "$b|CREATE_CHAR_INSIDE_CAR $b 4 7 $c|SET_CAR_HEADING $a 1.0" },
  { "the second of two like lines", "wrong-variable:6", MAN .. "$a|SET_CHAR_THREAT_SEARCH $a 1|" ..
    "SET_CHAR_THREAT_SEARCH $a 2|" .. MAN .. "$b|SET_CHAR_THREAT_SEARCH $b 1|SET_CHAR_THREAT_SEARCH $a 2" },
  { "a blip's set-up", "wrong-variable:4",
    BLIP .. "$a|CHANGE_BLIP_SCALE $a 2|" .. BLIP .. "$b|CHANGE_BLIP_SCALE $a 2" },
  { "a blip in place of the last", "", BLIP .. "$a|REMOVE_BLIP $a|" .. BLIP .. "$b|REMOVE_BLIP $a" },
  { "a change to an older car", "",
    CAR .. "$a|SET_CAR_HEADING $a 1.0|" .. CAR .. "$c|WAIT 0|" .. CAR .. "$b|SET_CAR_HEADING $a 2.0" },
  { "a set-up that comes late", "", CAR .. "$a|" .. CAR .. "$b|SET_CAR_HEADING $a 2.0" },
  { "another mission's car", "wrong-variable:12", BODY .. "DELETE_CAR $a|RETURN|.mission 1|" .. CAR .. "$a" .. END },
  { "the blip of its car", "wrong-variable:12", BODY .. "REMOVE_BLIP $a|RETURN|.mission 1|ADD_BLIP_FOR_CAR 0@ $a" },
  { "the blip of a place", "", BODY .. "REMOVE_BLIP $a|RETURN|.mission 1|ADD_BLIP_FOR_COORD 0.0 0.0 0.0 $a" },
  { "a blip that its own mission removes", "wrong-variable:12",
    BODY .. "REMOVE_BLIP $a|RETURN|.mission 1|" .. BLIP .. "$a|REMOVE_BLIP $a" },
  { "a car that it keeps", "", BODY .. "DELETE_CAR $a|RETURN|.mission 1|" .. CAR .. "$a|DONT_REMOVE_CAR $a" .. END },

  { "a pass in the body and in a subroutine", "counted-twice:5",
    "REGISTER_MISSION_PASSED 'A'|GOSUB @s" .. END .. "|:s|REGISTER_MISSION_PASSED 'A'|RETURN", "missions passed" },
  { "progress on either side of a test", "counted-twice:6", PROGRESS .. A .. "GOTO_IF_FALSE @a|NOP|:a|" .. PROGRESS },
  { "a subroutine that is called twice", "counted-twice:5",
    "GOSUB @s|GOSUB @s" .. END .. "|:s|" .. PROGRESS .. "RETURN" },
  { "one that a loop calls", "", ":a|GOSUB @s|WAIT 0|GOTO @a|:s|" .. PROGRESS .. "RETURN" },
  { "more progress for more work", "", PROGRESS .. A .. "GOTO_IF_FALSE @a|" .. PROGRESS .. ":a" .. END },
  { "progress after each of two loops", "",
    PROGRESS .. ":a|" .. A .. "GOTO_IF_FALSE @b|WAIT 0|GOTO @a|:b|" .. PROGRESS },
  { "progress in a loop", "", ":a|" .. PROGRESS .. "WAIT 0|GOTO @a" },

  { "more than the dice can show", "random-range:2", DICE .. "IS_INT_VAR_GREATER_THAN_NUMBER $a 6", "from 1 to 6" },
  { "less than it can", "random-range:3", DICE .. "WAIT 0|IS_NUMBER_GREATER_THAN_INT_VAR 1 $a" },
  { "the most that it can", "", DICE .. "IS_INT_VAR_GREATER_OR_EQUAL_TO_NUMBER $a 6" },
  { "a value that is added to", "", DICE .. "ADD_VAL_TO_INT_VAR $a 1|IS_INT_VAR_EQUAL_TO_NUMBER $a 7" },
  { "one that is sometimes replaced", "",
    DICE .. B .. "GOTO_IF_FALSE @a|SET_VAR_INT $a 7|:a|IS_INT_VAR_EQUAL_TO_NUMBER $a 7" },
  { "a variable with two ranges", "random-range:4",
    "GENERATE_RANDOM_INT $a|IS_INT_VAR_EQUAL_TO_NUMBER $a 7|" .. DICE .. "IS_INT_VAR_EQUAL_TO_NUMBER $a 7", "line 3" },
  { "a list of numbers", "", DICE .. "ANDOR 22|" .. A .. A .. "IS_INT_VAR_EQUAL_TO_NUMBER $a 7|" .. USE },
  { "a random float", "random-range:2", "GENERATE_RANDOM_FLOAT $x|IS_FLOAT_VAR_GREATER_THAN_NUMBER $x 0.5" },

  { "a format with too few operands", "bad-format:4", CLEO .. 'PRINT_FORMATTED "%d %*d" 1 2 3' .. CLEO_END, "wants 3" },
  { "a percent sign", "", CLEO .. 'PRINT_FORMATTED "%5.1f%%" 1 0@' .. CLEO_END },
  { "a lone one", "bad-format:4", CLEO .. 'PRINT_FORMATTED "100%" 1' .. CLEO_END },
  { "a scan that drops a field", "", CLEO .. 'SCAN_STRING 0@ "%*d %[a-z]" 1@ 2@' .. CLEO_END },

  { "a wait for the clock, with a sum", "no-wait:6!", ":a|GET_GAME_TIMER $b|SET_VAR_INT_TO_VAR_INT $a $b|" ..
    "SUB_INT_VAR_FROM_INT_VAR $a $c|" .. A .. "GOTO_IF_FALSE @a" },
  { "a sum that grows", "", ":a|GET_GAME_TIMER $b|ADD_INT_VAR_TO_INT_VAR $a $b|" .. A .. "GOTO_IF_FALSE @a" },
  { "a sum with a counter", "", ":a|GET_GAME_TIMER $a|ADD_INT_VAR_TO_INT_VAR $a $b|ADD_VAL_TO_INT_VAR $b 1|" ..
    A .. "GOTO_IF_FALSE @a" },
  { "a loop that is too long to follow", "not-checked:1202", ":a|" .. ("NOP|"):rep(1200) .. "GOTO @a" },
} do
  dodo.mission("check of a script: " .. case[1], function()
    local folder <close> = shell.folder { ["case.sasm"] = case[3]:gsub("|", "\n") }
    local brief, json = findings(folder, "case.sasm")
    dodo.assert_equal(brief, case[2])
    shell.has(json, case[4] or "[")
  end)
end

dodo.mission("a script that is too large still runs, with one warning for its largest mission", function()
  local function mission(number, nops) return (".mission %d\n"):format(number) .. ("NOP\n"):rep(nops) end
  local folder <close> = shell.folder {
    ["big.sasm"] = "TERMINATE_THIS_SCRIPT\n" .. mission(0, 16385) .. mission(1, 16386),
  }
  dodo.assert_equal(findings(folder, "big.sasm"), "script-size:3! script-size:16389!")
  local err = shell.exits(0, shell.dodo { cwd = folder.path, "run", "big.sasm" }).err
  shell.has(err, "the script has 32772 bytes in its largest mission, but the unmodified game has room for 32768")
  shell.lacks(err, "32770")
end)

for _, name in ipairs {
  "cleo-terminate", "condition-count", "float-precision", "int-float", "jump-into-instruction", "format-cut-short",
  "other-missions-handle", "pasted-set-up", "plane-not-asked", "polls-a-store", "progress-twice", "random-top-value",
  "result-into-literal", "van-never-asked", "waits-before-gosub", "waits-in-cleanup",
} do
  dodo.mission("the faulty script " .. name, function()
    local case = "tests/conformance/scripts/" .. name
    local command, status, word = shell.read(case .. "/want.txt"):match "^(%a+) (%d) (%S+)"
    local folder <close> = shell.folder()
    local out = folder.path .. (shell.read(case .. "/case.sasm"):find "\n%.cleo" and "/case.cs" or "/case.scm")
    local result = shell.exits(0, shell.dodo { "asm", case .. "/case.sasm", "-o", out })
    word = word:gsub("%.", " ")
    shell.has(result.err, word)
    if command == "asm" then return end
    shell.has(shell.exits(tonumber(status), shell.dodo { "check", out }).out, word)
  end)
end

for _, name in ipairs { "cleo-plain-return", "pickup-never-made", "sanny-header-mark", "second-timer",
  "two-missions-at-once", "waiting" } do
  dodo.mission("running the script " .. name, function()
    local case = "tests/conformance/scripts/" .. name
    local status, pattern = shell.read(case .. "/want.txt"):match "^run (%d) (%S+)"
    local folder <close> = shell.folder()
    local out = folder.path .. (name:find "cleo" and "/case.cs" or "/case.scm")
    shell.exits(0, shell.dodo { "asm", case .. "/case.sasm", "-o", out })
    local result = shell.exits(tonumber(status), shell.dodo { "run", out, "--for", "10s" })
    local printed = result.out .. result.err
    assert(printed:find((pattern:gsub("%-", "%%-"))), printed)
    shell.lacks(printed, "TIMEUP")
  end)
end

dodo.mission("check finds the scripts in a mod's folder, and gives their offsets", function()
  local folder <close> = shell.folder {
    ["mod/CLEO/a.CS"] = "\1\0\4\0\x4E\0",
    ["mod/src/b.sasm"] = ":a\nGOTO @a\n",
    ["mod/tools/Program.cs"] = "using System;\nclass Program {}\n",
  }
  local brief, json = findings(folder, "mod")
  dodo.assert_equal(brief, "cleo-terminate:0 no-wait:2!")
  shell.has(json, '"offset": 4')
  shell.has(shell.dodo({ cwd = folder.path, "check", "mod" }).out, "mod/CLEO/a.CS+0x4: warning:")
end)

dodo.mission("like findings in a compiled script are folded, with their offsets", function()
  local source = CLEO .. ("SET_VAR_INT $50%d 1|"):rep(7):format(1, 2, 3, 4, 4, 5, 6) .. CLEO_END
  local folder <close> = shell.folder { ["a.sasm"] = source:gsub("|", "\n") }
  shell.exits(0, shell.dodo { cwd = folder.path, "asm", "a.sasm", "-o", "a.cs" })
  local result = shell.exits(0, shell.dodo { cwd = folder.path, "check", "a.cs" })
  dodo.assert_equal(select(2, result.out:gsub("\n", "")), 4)
  shell.has(result.out, "\na.cs+0x17: warning: 3 more like this, at +0x17, +0x25, +0x2C [cleo-global]\n")
  dodo.assert_equal(findings(folder, "a.cs"), ("cleo-global:0"):rep(6, " "))
end)

dodo.mission("a thread that can run past the end of its code is found, but not in .sasm", function()
  local folder <close> = shell.folder {
    ["a.sc"] = "VAR_INT n\nn = 1\n", ["ends.sc"] = "WAIT 0\nTERMINATE_THIS_SCRIPT\nWAIT 0\n",
    ["a.cs"] = "\1\0\4\0", ["a.sasm"] = "WAIT 0\n",
    ["b.sasm"] = "NOP\n.mission 0\nWAIT 0\n.mission 1\nNOP\n:loop WAIT 0\nGOSUB @loop\n",
  }
  dodo.assert_equal(findings(folder, "a.sc", "ends.sc", "a.sasm"), "past-the-end:2")
  shell.has(select(2, findings(folder, "a.cs")), "end it with TERMINATE_THIS_CUSTOM_SCRIPT")
  shell.exits(0, shell.dodo { cwd = folder.path, "asm", "b.sasm", "-o", "b.scm" })
  dodo.assert_equal(findings(folder, "b.scm"), "past-the-end:0 past-the-end:0")
end)

dodo.mission("a loop without a WAIT is found however many variables it sets", function()
  local sets = {}
  for i = 1, 40 do sets[i] = ("SET_VAR_INT $v%d 1\n"):format(i) end
  local folder <close> = shell.folder {
    ["a.sasm"] = ":a\n" .. table.concat(sets) .. (A .. "GOTO_IF_FALSE @a" .. END):gsub("|", "\n"),
  }
  dodo.assert_equal(findings(folder, "a.sasm"), "no-wait:43!")
end)

dodo.mission("a script with exclusive missions may start any number", function()
  local source = ".game vc|LOAD_AND_LAUNCH_MISSION_INTERNAL 1" .. END .. "|.mission 0" .. END
  local folder <close> = shell.folder { ["a.sasm"] = source:gsub("|", "\n") }
  shell.exits(0, shell.dodo { cwd = folder.path, "asm", "a.sasm", "-o", "a.scm" })
  dodo.assert_equal(findings(folder, "--game", "vc", "a.scm"), "bad-jump:0!")
  -- The header has the largest mission's size, the count of missions, and that of exclusive ones.
  local bytes = shell.read(folder.path .. "/a.scm"):gsub("\2\0\0\0\1\0\0\0", "\2\0\0\0\1\0\1\0")
  local exclusive <close> = shell.folder { ["a.scm"] = bytes }
  dodo.assert_equal(findings(exclusive, "--game", "vc", "a.scm"), "")
end)

dodo.mission("a script that cannot be read is a finding", function()
  local folder <close> = shell.folder { ["a.scm"] = "\2\0\1\xFF\0\0\0\0", ["b.sasm"] = "WAIT 0\nWIAT 0\n" }
  dodo.assert_equal(findings(folder, "a.scm", "b.sasm"), "bad-script:0! bad-script:2!")
end)

dodo.mission("a script that was not read is not counted as checked", function()
  local code = "\1\0\4\0\x93\x0A" -- WAIT 0 and the end, which are the same in all three games
  local folder <close> = shell.folder {
    ["a.cs"] = code, ["sa/CLEO/a.cs"] = code, ["sa/data/weapon.dat"] = shell.read "scripts/data/sa/weapon.dat",
  }
  local result = shell.exits(2, shell.dodo { cwd = folder.path, "check", "--game", "sa", "a.cs" })
  shell.has(result.out, "[not-checked]")
  dodo.assert_equal(result.err, "nothing was checked\n")
  result = shell.dodo { cwd = folder.path, "check", "sa" }
  shell.has(result.out, "a.cs: warning: dodo has no San Andreas bytecode")
  shell.has(result.err, "1 file checked")
end)

dodo.mission("a key that the texts lack is found, once, and only if there are texts", function()
  local source = CLEO .. "PRINT_HELP 'HELLO'|PRINT_HELP 'HELO'|PRINT_HELP 'HELO'|PRINT_HELP 'OWN'|"
    .. 'ADD_TEXT_LABEL "OWN" "Mine"' .. CLEO_END
  source = source:gsub("|", "\n")
  local folder <close> = shell.folder {
    ["mod/CLEO/a.sasm"] = source, ["mod/CLEO/CLEO_TEXT/a.fxt"] = "HELLO Good morning\n", ["bare/a/b/c/a.sasm"] = source,
  }
  dodo.assert_equal(findings(folder, "mod"), "missing-text:5")
  dodo.assert_equal(findings(folder, "bare"), "")
  shell.has(findings(folder, "bare", "--data", "mod"), "missing-text:5")
end)

dodo.mission("a finding in GTA3script gives its file, its line and the source's names", function()
  local folder <close> = shell.folder {
    ["main.sc"] = "LOAD_AND_LAUNCH_MISSION job.sc\nTERMINATE_THIS_SCRIPT\n",
    ["main/job.sc"] = "MISSION_START\n{\nLVAR_INT dice\nGENERATE_RANDOM_INT_IN_RANGE 1 6 dice\nIF dice = 6\nENDIF\n}\n"
      .. "MISSION_END\n",
  }
  local out = shell.exits(0, shell.dodo { cwd = folder.path, "check", "main.sc" }).out
  shell.has(out, "main/job.sc:5: warning: job.sc:4 gives dice a random value from 1 to 5")
  shell.has(out, "5 | IF dice = 6")
end)
