local dodo = require "dodo"
local data = require "tests.data_files"
local shell = require "tests.shell"

local function read(text)
  local folder <close> = shell.folder { ["flight3.dat"] = text }
  return dodo.read_path(folder.path .. "/flight3.dat")
end

-- The node on line 2, what it means, and the findings.
for _, case in ipairs {
  { " +1.5e1\t-.5 3.", { 15, -0.5, 3 }, "" },
  { "1 2 3 # note", { 1, 2, 3 }, "" },
  { "1 2 3; 4.5", { 1, 2, 3 }, "" },
  { "1 2 3,", { 1, 2, 3 }, "" },
  { "1 2 3 over the bay", { 1, 2, 3 }, "extra-columns:2" },
  { "1 2 3.5f", { 1, 2, 3.5 }, "extra-columns:2" },
  { "1,2,3", { 1, 2, 3 }, "separator:2!" },
  { "10,20,-5", { 10, 20, -5 }, "separator:2!" },
  { "1.5,2,3.5,7", { 1.5, 2, 3.5 }, "separator:2! extra-columns:2" },
  { "1;2;3 ; note", { 1, 2, 3 }, "separator:2!" },
  { "1\u{A0}2\u{A0} 3", { 1, 2, 3 }, "separator:2!" },
  { "1,5 2 -3,25", { 1.5, 2, -3.25 }, "decimal-comma:2!" },
  { "1,5, 2,5, 3,5", { 1.5, 2.5, 3.5 }, "separator:2! decimal-comma:2!" },
} do
  dodo.mission("a node written as " .. case[1], function()
    local nodes, findings = read("1\n" .. case[1] .. "\n")
    assert(#nodes == 1 and nodes[1].x == case[2][1] and nodes[1].y == case[2][2] and nodes[1].z == case[2][3])
    data.equal(data.brief(findings), case[3])
  end)
end

for _, case in ipairs {
  { "", ":1: no node count" },
  { "0\n1 2 3\n", ":1: the node count '0'" },
  { "-2\n1 2 3\n", ":1: the node count '-2'" },
  { "99999999999\n1 2 3\n", ":1: the node count" },
  { "1 2 3\n4 5 6\n7 8 9\n", ":1: the node count is missing" },
  { "2000000000\n1 2 3\n", ":1: the count is 2000000000 but only 1 node follows" },
  { "2\n1 2 3\n4 5\n", ":3: the node has 2 of its 3 numbers" },
  { "1\n1 two 3\n", ":2: Y is 'two'" },
  { "1\nnan 2 3\n", ":2: X is 'nan'" },
  { "1\n1 2 1e39\n", ":2: Z is '1e39'" },
  { "1\n1 2 5l.25\n", ":2: Z is '5l.25'" },
  { "1\n1 2 5O\n", ":2: Z is '5O'" },
  { "1\n1,5,2,5,3,5\n", ":2: '1,5' may be one number or two" },
  { "1\n1.5 2,5 3.5\n", ":2: '2,5' may be one number or two" },
  { "1\n1,234.5 2,345.5 1,000.0\n", ":2: '1,234.5' may be one number or two" },
  { "1\n1 2 3\0\n", ": not a text file" },
} do
  dodo.mission(("a path is refused: %q"):format(case[1]), function()
    shell.has(data.raised(read, case[1]), "flight3.dat" .. case[2])
  end)
end

dodo.mission("a title may start with a number, or follow the count", function()
  for text, findings in pairs {
    ["3 laps of the bay\n1\n"] = "count-not-first:1!",
    ["Take 2 3\n1 node\n"] = "count-not-first:1!",
    ["3D path\n1\n"] = "count-not-first:1!",
    ["1\neast north up\n"] = "comment-line:2!",
    ["1node\n"] = "",
  } do
    local nodes, found = read(text .. "4 5 6\n")
    data.equal(nodes, { { x = 4.0, y = 5.0, z = 6.0 } }, text)
    data.equal(data.brief(found), findings, text)
  end
  shell.has(data.raised(read, "2\nnan nan nan\n4 5 6\n"), ":2: X is 'nan'")
end)

dodo.mission("nodes past the count are ignored, as in the game", function()
  local nodes, findings = read "1\n1 2 3\n4 5 6\n"
  assert(#nodes == 1)
  data.equal(data.brief(findings), "count-too-small:1")
  shell.has(findings[1].message, "from line 3 on")
end)

dodo.mission("the game ignores what follows the count and the last node, and so do the findings", function()
  local nodes, findings = read "1 node\n1 2 3\n\n# note\nthe end\n"
  assert(#nodes == 1 and #findings == 0)
end)

dodo.mission("the findings of one file are bounded", function()
  local nodes, findings = read("1\n" .. ("\n"):rep(20000) .. "1 2 3\n")
  assert(#nodes == 1 and #findings == 5001 and findings[5001].rule == "too-many-findings")
end)
