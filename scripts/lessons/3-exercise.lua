-- Exercise 3. Mend the first two lines of bytes. They should be
--   0358, which starts the drop-off, and
--   0001, a WAIT, of 500 ms. In hex, 500 is 01F4.
-- The last line is right: 0A93 ends a script that stands alone.
local marks = require "marks"

marks.bytes [[
  03 58
  01 00  05 ?? ??
  93 0A
]]
