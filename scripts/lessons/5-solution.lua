-- A solution to exercise 5.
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
WAIT 1000
ADD_VAL_TO_INT_VAR $seconds 1
GOTO @clock
]]
