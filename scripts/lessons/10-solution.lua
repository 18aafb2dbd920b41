-- A solution to exercise 10.
local marks = require "marks"

marks.source [[
VAR_INT outcome
START_DRUG_RUN
WHILE outcome = 0
    WAIT 0
    IF HAS_DRUG_RUN_BEEN_COMPLETED
        outcome = 1
    ENDIF
    IF HAS_DRUG_PLANE_BEEN_SHOT_DOWN
        outcome = 2
    ENDIF
ENDWHILE
TERMINATE_THIS_SCRIPT
]]
