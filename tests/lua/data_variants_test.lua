-- A file as people save it reads like the clean one, and dodo fix makes the game agree.
local dodo = require "dodo"
local data = require "tests.data_files"
local shell = require "tests.shell"

local FOLDER = "mód für Zoë/"

local subjects = {
  { "gta3", "paths/flight3.dat" },
  { "gta3", "weapon.dat" }, { "vc", "weapon.dat" }, { "sa", "weapon.dat" },
  { "gta3", "default.ide" }, { "vc", "default.ide" }, { "sa", "default.ide" },
}

-- Calls `test` with a copy of the game's sample, the path of one of its files, and a reader.
local function with_sample(game, name, test)
  local folder <close> = shell.folder {
    [FOLDER .. "weapon.dat"] = data.sample(game, "weapon.dat"),
    [FOLDER .. "default.ide"] = data.sample(game, "default.ide"),
    [FOLDER .. name] = data.sample(game, name),
  }
  local root = folder.path .. "/" .. FOLDER
  test(root .. name, function()
    if name:find "flight" then return data.dump((dodo.read_path(root .. name))) end
    local rows = dodo.read_weapons(root .. "weapon.dat")
    assert(rows.game == game, rows.game)
    for _, row in ipairs(rows) do row.model_name = row.model_name and row.model_name:lower() end
    return data.dump(rows)
  end)
end

for _, subject in ipairs(subjects) do
  local game, name = table.unpack(subject)
  local clean = data.sample(game, name)

  dodo.mission(("each variant of %s's %s reads the same"):format(game, name), function()
    with_sample(game, name, function(path, read)
      local expected = read()
      data.each_variant(clean, function(text, variant)
        shell.write(path, text)
        assert(read() == expected, variant)
      end)
    end)
  end)

  dodo.mission(("random mixed variants of %s's %s read the same, and fix mends them"):format(game, name), function()
    math.randomseed(20)
    with_sample(game, name, function(path, read)
      local expected = read()
      for _ = 1, 12 do
        local text, variant = data.random_variant(clean)
        shell.write(path, text)
        assert(read() == expected, variant)
        local result = shell.dodo { "fix", path, "-o", path }
        assert(result.status == 0, variant .. "\n" .. result.err)
        assert(read() == expected, variant)
        assert(shell.dodo { "fix", path, "-o", "-" }.out == shell.read(path), variant)
      end
    end)
  end)
end
