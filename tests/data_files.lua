-- Rows and files for the tests of the data readers, and the ways in which people save them.
local shell = require "tests.shell"

local data = {}

data.rows = {
  gta3 = "Uzi INSTANT_HIT 28.5 200 400 20 18 -1.0 -1.0 -1.0 -1.0 0.3 0.0 0.1 WEAPON_pump null 4 9 5 5 178 192",
  vc = "Ruger INSTANT_HIT 55.5 700 800 20 33 -1.0 -1.0 -1.0 -1.0 0.5 0.0 0.1 rifle 0 15 3 0 15 3 40 276 -1 8040 6",
  gun = "$ AK47 INSTANT_HIT 45.5 65.0 355 -1 5 rifle 30 28 0.7 0.0 0.1 1 200 0.6 1.0 6 10 7 6 10 7 99 7011",
  melee = "\xA3 KATANA MELEE 9.0 2.2 339 -1 1 SWORD 2 201 stealth_kn",
  aim = "% rifle 0.2 0.5 0.1 0.0 300 700 300 700",
}

-- One of those rows with other words in some places; in San Andreas the marker is place 1.
function data.row(kind, changes)
  local words = {}
  for word in data.rows[kind]:gmatch "[^ ]+" do words[#words + 1] = word end
  for place, word in pairs(changes or {}) do words[place] = word end
  return table.concat(words, " ") .. "\n"
end

data.path = "3\n0.5 0.25 50.5\n900.5 -20.25 60.5\n2900.5 300.75 70.5\n"

function data.sample(game, name)
  return shell.read(("scripts/data/%s/%s"):format(game, name))
end

local function utf8_pound(text)
  return (text:gsub("\xC2?\xA3", "\xC2\xA3"))
end

local function utf16(order)
  return function(text)
    local units = text:gsub("\xC2\xA3", "\xA3"):gsub(".", function(c) return (order .. "I2"):pack(c:byte()) end)
    return (order .. "I2"):pack(0xFEFF) .. units
  end
end

-- Changes each line that holds values.
local function each_row(change)
  return function(text)
    return (text:gsub("[^\r\n]+", function(line)
      if line:find "^[#;/]" or not line:find "%d" then return line end
      return (change(line))
    end))
  end
end

local function separator(between)
  return each_row(function(line) return line:gsub(",? +", between) end)
end

local function comments(mark)
  return function(text) return (text:gsub("\n", " " .. mark .. " a note, v1.5\n" .. mark .. " 1 2 3\n")) end
end

-- Each is a list of variants that exclude one another, in the order in which they can be applied.
data.variants = {
  { upper_case = string.upper, lower_case = string.lower },
  {
    tabs = separator "\t",
    commas = separator ",",
    spaced_commas = separator ", ",
    semicolons = separator ";",
    spaced_semicolons = separator " ; ",
    decimal_commas = each_row(function(line) return line:gsub("%.", ",") end),
    spreadsheet = each_row(function(line) return line:gsub(",? +", ";"):gsub("%.", ",") end),
  },
  { hash_comments = comments "#", slash_comments = comments "//",
    semicolon_comments = function(text) return (text:gsub("\n", "\n; a note\n")) end },
  { blank_lines = function(text) return "\n" .. text:gsub("\n", "\n \t\n") end },
  { title = function(text) return "My own file, take 2\n" .. text end },
  { no_final_newline = function(text) return (text:gsub("\n$", "")) end },
  {
    crlf = function(text) return (text:gsub("\n", "\r\n")) end,
    cr = function(text) return (text:gsub("\n", "\r")) end,
  },
  {
    utf8 = utf8_pound,
    bom = function(text) return "\xEF\xBB\xBF" .. utf8_pound(text) end,
    utf16le = utf16 "<",
    utf16be = utf16 ">",
  },
}

local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do keys[#keys + 1] = key end
  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
  return keys
end

function data.each_variant(text, visit)
  for _, group in ipairs(data.variants) do
    for _, name in ipairs(sorted_keys(group)) do visit(group[name](text), name) end
  end
end

-- Several variants at once, drawn with math.random; the second result names them.
function data.random_variant(text)
  local names = {}
  for _, group in ipairs(data.variants) do
    local choices = sorted_keys(group)
    if math.random(2) == 1 then
      names[#names + 1] = choices[math.random(#choices)]
      text = group[names[#names]](text)
    end
  end
  return text, table.concat(names, " + ")
end

-- A value as text, so that two can be compared.
function data.dump(value)
  if type(value) ~= "table" then return ("%q"):format(value) end
  local parts = {}
  for i, key in ipairs(sorted_keys(value)) do parts[i] = key .. "=" .. data.dump(value[key]) end
  return "{" .. table.concat(parts, " ") .. "}"
end

function data.equal(actual, expected, what)
  actual, expected = data.dump(actual), data.dump(expected)
  if actual ~= expected then error(("%s: got %s, not %s"):format(what or "value", actual, expected), 2) end
end

-- Findings as "rule:line", with "!" after an error.
function data.brief(findings)
  local parts = {}
  for i, it in ipairs(findings) do
    parts[i] = ("%s:%d%s"):format(it.rule, it.line, it.severity == "error" and "!" or "")
  end
  return table.concat(parts, " ")
end

-- The findings of dodo check with these arguments, and its result.
function data.check(arguments)
  local result = shell.dodo { "check", "--format", "json", cwd = arguments.cwd, table.unpack(arguments) }
  local findings = {}
  local pattern = '"file": "(.-)", "line": (%d+), "severity": "(%a+)", "rule": "(.-)", "message": "(.-)"}'
  for file, line, severity, rule, message in result.out:gmatch(pattern) do
    findings[#findings + 1] =
      { file = file, line = tonumber(line), severity = severity, rule = rule, message = message }
  end
  return findings, result
end

-- The message of a call that must raise an error.
function data.raised(...)
  local ok, message = pcall(...)
  if ok then error("the call did not fail", 2) end
  return tostring(message)
end

return data
