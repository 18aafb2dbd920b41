-- A solution to exercise 9.
local marks = require "marks"

marks.handles [[
REQUEST_MODEL 90
LOAD_ALL_MODELS_NOW
CREATE_CAR 90 800.0 -170.0 40.0 $car
:again
WAIT 0
NOT IS_CAR_DEAD $car
GOTO_IF_FALSE @over
GET_CAR_COORDINATES $car $x $y $z
GOTO @again
:over
TERMINATE_THIS_SCRIPT
]]
