-- Checks one page of the manual: runs its examples from top to bottom, and follows its links.
-- docs/reference/development.md describes the kinds of fence.
local shell = require "tests.shell"

local page = {}

local function refuse(line, message)
  error({ line = line, message = message })
end

-- Returns the fenced blocks, and the lines outside them by number.
local function parse(text)
  local blocks, prose, block, number = {}, {}, nil, 0
  for line in text:gsub("\n$", ""):gmatch "[^\n]*" do
    number = number + 1
    local indent, fence, info = line:match "^( *)(```+) *([^`]*)$"
    if not block and fence then
      block = { line = number, indent = #indent, fence = fence, info = info, lines = {} }
    elseif not block then
      prose[number] = line
    elseif fence == block.fence and info == "" then
      block.text = table.concat(block.lines, "\n") .. "\n"
      blocks[#blocks + 1], block = block, nil
    else
      table.insert(block.lines, line:sub(block.indent + 1))
    end
  end
  if block then refuse(block.line, "this fence is never closed") end
  return blocks, prose
end

-- Spaces at the end of a line and blank lines at the end of the text cannot be seen on a page.
local function visible(text)
  return "\n" .. (text .. "\n"):gsub(" +\n", "\n"):gsub("\n+$", "\n"):gsub("^\n$", "")
end

-- In `expected`, ... stands for any text, and on a line of its own for any lines, or none.
function page.matches(expected, actual)
  local parts = {}
  expected, actual = visible(expected):gsub("\n *%.%.%.\n", "\n..."), visible(actual)
  for part in expected:gsub("%.%.%.", "\0"):gmatch "[^\0]*" do parts[#parts + 1] = part end
  if #parts == 1 then return expected == actual end
  local first, last = table.remove(parts, 1), table.remove(parts)
  if actual:sub(1, #first) ~= first then return false end
  local at = #first
  for _, part in ipairs(parts) do
    at = select(2, actual:find(part, at + 1, true))
    if not at then return false end
  end
  return #actual - #last >= at and actual:sub(#actual - #last + 1) == last
end

-- What a reader has after `make`: the scripts, the header, the build folder, and a cc whose flags
-- suit that build.
local function open_terminal()
  local folder = shell.folder {
    ["bin/cc"] = ("#!/bin/sh\nPATH=%s exec %s \"$@\"\n"):format(
      shell.quote(os.getenv "PATH"), os.getenv "DODO_CC" or "cc"),
  }
  shell.exits(0, shell.run(([[
    root=%s
    chmod +x bin/cc && mkdir -p home/tests && cd home &&
    cp -R "$root/scripts" . && cp -R "$root/tests/conformance" tests &&
    ln -s "$root/runtime" runtime && ln -s %s build
  ]]):format(shell.quote(shell.root), shell.quote(shell.build)), { cwd = folder.path }))
  return { folder = folder, cwd = folder.path .. "/home", status = 0 }
end

-- As in one shell, the folder and $? carry over to the next command.
local function type_in(terminal, command)
  local top = terminal.folder.path
  local result = shell.run(("exec 2>&1; PATH=%s:$PATH; trap %s EXIT; (exit %d); %s"):format(
    shell.quote(top .. "/bin:" .. shell.build), shell.quote("pwd >" .. shell.quote(top .. "/cwd")),
    terminal.status, command), { cwd = terminal.cwd })
  terminal.cwd = shell.exists(top .. "/cwd") and shell.read(top .. "/cwd"):sub(1, -2) or terminal.cwd
  terminal.status = result.status
  return result.out .. result.err
end

local function run_console(terminal, block)
  local lines, i = block.lines, 1
  while lines[i] do
    local line, command, expected = block.line + i, lines[i]:match "^%$ (.*)", {}
    if not command then refuse(line, "a console block starts with '$ '") end
    i = i + 1
    while command:find "\\$" and lines[i] do command, i = command .. "\n" .. lines[i], i + 1 end
    while lines[i] and not lines[i]:find "^%$ " do expected[#expected + 1], i = lines[i], i + 1 end
    local actual = type_in(terminal, command)
    -- From 126 up, the program was not found or it crashed, which ... must not hide.
    if terminal.status >= 126 or not page.matches(table.concat(expected, "\n"), actual) then
      refuse(line, ("$ %s\nthe page says:\n%s\nbut with status %d it prints:\n%s"):format(
        command, table.concat(expected, "\n"), terminal.status, actual))
    end
  end
end

local function run_script(terminal, block)
  local name = "example." .. block.info
  shell.write(terminal.cwd .. "/" .. name, block.text)
  local output = type_in(terminal, "dodo run " .. name)
  os.remove(terminal.cwd .. "/" .. name)
  if terminal.status ~= 0 then refuse(block.line, "this example fails:\n" .. output) end
end

local function write_file(terminal, block, name)
  shell.exits(0, shell.run(('mkdir -p "$(dirname %s)"'):format(shell.quote(name)), { cwd = terminal.cwd }))
  shell.write(terminal.cwd .. "/" .. name, block.text)
end

local function check_excerpt(block, path)
  if not (shell.exists(path) and shell.read(path):find(block.text, 1, true)) then
    refuse(block.line, "this is no excerpt of " .. path)
  end
end

local runners = { console = run_console, lua = run_script, sasm = run_script }

local function check_examples(path, blocks)
  local terminal = open_terminal()
  local _ <close> = terminal.folder
  if path:find "^docs/lessons/%d" then type_in(terminal, "dodo init --lessons lessons && cd lessons") end
  local unused
  for _, block in ipairs(blocks) do
    local key, value = block.info:match "^%w+ (%a+)=(%S+)$"
    if key == "file" then
      write_file(terminal, block, value)
      unused = block
    elseif key == "from" then
      check_excerpt(block, value)
    elseif runners[block.info] then
      runners[block.info](terminal, block)
      unused = nil
    elseif block.info ~= "sh" and block.info ~= "text" then
      refuse(block.line, ("no way to check a fence of kind '%s'"):format(block.info))
    end
  end
  if unused then refuse(unused.line, "nothing is run after this file is written") end
end

local function has_heading(text, anchor)
  for _, line in pairs(select(2, parse(text))) do
    local title = line:match "^#+ (.*)"
    if title and title:lower():gsub("[^%w _-]", ""):gsub(" ", "-") == anchor then return true end
  end
end

local function check_links(path, prose)
  for number, line in pairs(prose) do
    for link in line:gsub("`[^`]*`", ""):gsub('src="(.-)"', "](%1)"):gmatch "%]%(([^%s)]+)" do
      local name, anchor = link:match "^([^#]*)#?(.*)"
      local target = name == "" and path or path:gsub("[^/]*$", "") .. name
      if not link:find "^%a+:"
        and not (shell.exists(target) and (anchor == "" or has_heading(shell.read(target), anchor))) then
        refuse(number, "the link " .. link .. " leads nowhere")
      end
    end
  end
end

-- Returns true, or nil and the first fault with its line.
function page.check(path)
  local ok, fault = pcall(function()
    local blocks, prose = parse(shell.read(path))
    check_examples(path, blocks)
    check_links(path, prose)
  end)
  if ok then return true end
  return nil, type(fault) == "table" and ("%s:%d: %s"):format(path, fault.line, fault.message) or fault
end

return page
