-- A solution to exercise 7.
local marks = require "marks"

marks.crash [[
033A:
:again
WAIT 0
ANDOR 1
833B:
833C:
GOTO_IF_FALSE @over
03A6: $x $y $z
GOTO @again
:over
TERMINATE_THIS_SCRIPT
]]
