-- Exercise 1. Make the Dodo fly at 20 units a second.
local marks = require "marks"

marks.paths [[
2
0 0 50
1000 0 50
]]
