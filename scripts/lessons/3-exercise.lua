-- Exercise 3. Write the bytes of three instructions: 0358, which starts the drop-off; 0001, a
-- WAIT, of 500 ms; and 0A93, which ends a CLEO script.
local marks = require "marks"

marks.bytes [[
  03 58
  01 00  05 ?? ??
  93 0A
]]
