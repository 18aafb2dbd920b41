-- The checker of pages notices each kind of fault.
local dodo = require "dodo"
local page = require "tests.docs.page"
local shell = require "tests.shell"

local function check(text)
  local folder <close> = shell.folder { ["a.md"] = text, ["b.md"] = "# The `dodo run` page\n" }
  return page.check(folder.path .. "/a.md")
end

dodo.mission("a true page passes", function()
  assert(check [[
See [that](b.md#the-dodo-run-page), not `[this](c.md)`.

1. In a list:
   ```text file=in/note.txt
   one
   ```

```console
$ cd in
$ cat note.txt; echo two >&2; \
  false
one
two
$ echo $?
1
```
]])
end)

dodo.mission("each fault of a page is found, with its line", function()
  for text, fault in pairs {
    ["\n```console\n$ echo a\nb\n```\n"] = "a.md:3: $ echo a",
    ["```console\n$ no-such-program\n...\n```\n"] = "status 127",
    ["```lua\nerror 'oops'\n```\n"] = "oops",
    ["```sasm\nno_such_opcode\n```\n"] = "this example fails",
    ["```c from=runtime/dodo.h\nint absent;\n```\n"] = "no excerpt",
    ["```c\nint x;\n```\n"] = "kind 'c'",
    ["```\nplain\n```\n"] = "kind ''",
    ["```lua file=x.lua\n```\n"] = "nothing is run",
    ["```text\n"] = "never closed",
    ["[x](c.md)\n"] = "leads nowhere",
    ["[x](b.md#other)\n"] = "leads nowhere",
  } do
    shell.has(select(2, check(text)) or "it passed", fault)
  end
end)

dodo.mission("three dots match any text or lines, and nothing else is loose", function()
  assert(page.matches("a\n...\nd", "a\nb\nc\nd\n") and page.matches("a\n...\nd", "a\nd\n"))
  assert(page.matches("at ... ms...", "at 33 ms.\nmore\n") and page.matches("...", ""))
  assert(not page.matches("a", "a\nb\n") and not page.matches("", "a\n"))
  assert(not page.matches("ab...bc", "abc\n") and not page.matches("a...x...c", "abc\n"))
end)
