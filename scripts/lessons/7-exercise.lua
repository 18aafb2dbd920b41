-- Exercise 7. This script should keep the drug run's position
-- in $x, $y and $z until the flight is over, and then end.
-- It crashes the game in two ways.
local marks = require "marks"

marks.crash [[
033A:
:again
WAIT 0
035A: $x $y $z
ANDOR 1
833B:
833C:
GOTO_IF_FALSE @over
GOTO @again
:over
TERMINATE_THIS_SCRIPT
]]
