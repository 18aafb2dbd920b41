-- A solution to exercise 4.
local marks = require "marks"

marks.conditions [[
START_DRUG_RUN
:again
WAIT 0
ANDOR 1
NOT HAS_DRUG_RUN_BEEN_COMPLETED
NOT HAS_DRUG_PLANE_BEEN_SHOT_DOWN
GOTO_IF_FALSE @over
GOTO @again
:over
TERMINATE_THIS_SCRIPT
]]
