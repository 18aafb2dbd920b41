-- A solution to exercise 3.
local marks = require "marks"

marks.bytes [[
  58 03
  01 00  05 F4 01
  93 0A
]]
