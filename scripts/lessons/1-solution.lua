-- A solution to exercise 1.
local marks = require "marks"

marks.paths [[
2
0 0 50
2621 0 50
]]
