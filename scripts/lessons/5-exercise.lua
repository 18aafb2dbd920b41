-- Exercise 5. Make the second thread count seconds in $seconds,
-- while the first waits for the landing.
local marks = require "marks"

marks.threads [[
START_DRUG_RUN
START_NEW_SCRIPT @clock
:flying
WAIT 0
HAS_DRUG_RUN_BEEN_COMPLETED
GOTO_IF_FALSE @flying
TERMINATE_THIS_SCRIPT

:clock
ADD_VAL_TO_INT_VAR $seconds 1
GOTO @clock
]]
