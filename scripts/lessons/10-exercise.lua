-- Exercise 10. Set outcome to 1 if the Dodo lands, and to 2 if
-- it is shot down.
local marks = require "marks"

marks.source [[
VAR_INT outcome
START_DRUG_RUN
WHILE outcome = 0
    WAIT 0
    IF HAS_DRUG_RUN_BEEN_COMPLETED
        outcome = 1
    ENDIF
ENDWHILE
TERMINATE_THIS_SCRIPT
]]
