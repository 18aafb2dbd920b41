-- Exercise 3. Mend the bytes of 0358, which starts the drop-off, and of 0001, a WAIT of 500 ms
-- (01F4 in hex). The last line is right: it is 0A93, which ends a script that stands alone.
local marks = require "marks"

marks.bytes [[
  03 58
  01 00  05 ?? ??
  93 0A
]]
