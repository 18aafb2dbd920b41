-- Exercise 9. This script keeps a car's position in $x, $y and
-- $z. The player may destroy the car at any time. Make the
-- script end as soon as that happens, and never crash.
local marks = require "marks"

marks.handles [[
REQUEST_MODEL 90
LOAD_ALL_MODELS_NOW
CREATE_CAR 90 800.0 -170.0 40.0 $car
:again
WAIT 0
GET_CAR_COORDINATES $car $x $y $z
GOTO @again
:over
TERMINATE_THIS_SCRIPT
]]
