-- Runs commands and makes scratch folders, for the tests of the dodo command.
local shell = {}

function shell.quote(text)
  return "'" .. tostring(text):gsub("'", [['\'']]) .. "'"
end

function shell.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return (assert(file:read "a"))
end

function shell.write(path, content)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(content))
end

function shell.exists(path)
  local file <close> = io.open(path, "rb")
  return file ~= nil
end

local function line_from(command)
  local pipe <close> = assert(io.popen(command))
  return assert(pipe:read "l", command)
end

shell.root = line_from "pwd"
shell.build = os.getenv "DODO_BUILD" or "build"
if shell.build:sub(1, 1) ~= "/" then shell.build = shell.root .. "/" .. shell.build end

local function take(path)
  local content = shell.read(path)
  os.remove(path)
  return content
end

-- Options: stdin (text) and cwd. A command that a signal ends has status 128 + its number.
function shell.run(command, options)
  options = options or {}
  local input, out, err = os.tmpname(), os.tmpname(), os.tmpname()
  shell.write(input, options.stdin or "")
  local _, how, code = os.execute(("(cd %s || exit 126\n%s\n) <%s >%s 2>%s"):format(
    shell.quote(options.cwd or "."), command, input, out, err))
  os.remove(input)
  return { status = how == "signal" and 128 + code or code, out = take(out), err = take(err) }
end

-- The command line that runs dodo with these arguments.
function shell.command(arguments)
  local words = { shell.quote(shell.build .. "/dodo") }
  for i, argument in ipairs(arguments) do words[i + 1] = shell.quote(argument) end
  return table.concat(words, " ")
end

function shell.dodo(arguments)
  return shell.run(shell.command(arguments), arguments)
end

function shell.installed(program)
  return shell.run("command -v " .. shell.quote(program)).status == 0
end

-- The names of dodo's subcommands.
function shell.commands()
  local names = {}
  for name in shell.dodo({ "--help" }).out:match("Commands:(.-)\n\n"):gmatch "\n  (%a+)" do
    names[#names + 1] = name
  end
  return names
end

local scratch = {
  __close = function(folder) os.execute("rm -rf " .. shell.quote(folder.path)) end,
}

-- A temporary folder with these files, whose names may have folders in them.
function shell.folder(files)
  local folder = setmetatable({ path = line_from "mktemp -d" }, scratch)
  for name, content in pairs(files or {}) do
    local parent = name:match "^(.*)/"
    if parent then assert(os.execute("mkdir -p " .. shell.quote(folder.path .. "/" .. parent))) end
    shell.write(folder.path .. "/" .. name, content)
  end
  return folder
end

function shell.has(text, part)
  if not text:find(part, 1, true) then error(("no %q in:\n%s"):format(part, text), 2) end
end

function shell.lacks(text, part)
  if text:find(part, 1, true) then error(("unwanted %q in:\n%s"):format(part, text), 2) end
end

-- Returns the result, having checked its exit status.
function shell.exits(status, result)
  if result.status ~= status then
    error(("exit status %d, not %d:\n%s%s"):format(result.status, status, result.out, result.err), 2)
  end
  return result
end

return shell
