-- Exercise 4. Make the loop go round for as long as the Dodo
-- has neither landed nor been shot down.
local marks = require "marks"

marks.conditions [[
START_DRUG_RUN
:again
WAIT 0
ANDOR 1
HAS_DRUG_RUN_BEEN_COMPLETED
HAS_DRUG_PLANE_BEEN_SHOT_DOWN
GOTO_IF_FALSE @over
GOTO @again
:over
TERMINATE_THIS_SCRIPT
]]
