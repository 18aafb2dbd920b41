-- dodo explain, and the files made from the same declarations.
local dodo = require "dodo"
local shell = require "tests.shell"

local function explain(...) return shell.exits(0, shell.dodo { "explain", ... }).out end

local function has_all(text, parts)
  for _, part in ipairs(parts) do shell.has(text, part) end
end

dodo.mission("an opcode is found by any spelling of its number or name", function()
  local text = explain "033A"
  has_all(text, { "033A START_DRUG_RUN", "flight3.dat", "3A 03", "Traps:", "03A6 FIND_DRUG_PLANE_COORDINATES",
    "game.op.start_drug_run()", "Example in .sasm:" })
  for _, spelling in ipairs { "33a", "0x033A", "033A:", "Start_Drug_Run" } do assert(explain(spelling) == text) end
end)

dodo.mission("an opcode that one game gets from CLEO is told for both", function()
  local function flat(...) return (explain(...):gsub("%s+", " ")) end
  shell.has(flat "jt", "of GTA III. Vice City has it only with the CLEO add-on.")
  shell.lacks(flat("jt", "--game", "vc"), "does not have it")
  for _, id in ipairs { "04C4", "0485", "04DD" } do
    shell.has(flat(id), "of Vice City. GTA III has it only with the CLEO add-on.")
    shell.has(flat(id, "--game", "gta3"), "only with the CLEO add-on. Vice City has it without")
  end
end)

dodo.mission("the NOT bit shows in the bytes", function()
  has_all(explain "833C", { "833C NOT HAS_DRUG_PLANE_BEEN_SHOT_DOWN", "3C 83", "inverts" })
  assert(explain("not", "has_drug_plane_been_shot_down") == explain "833C")
  shell.has(explain "033C", "3C 03")
end)

dodo.mission("a negated condition is described as it then behaves", function()
  local text = explain "833B"
  has_all(text, { "False once the drug-run Dodo has landed", ".sasm  NOT HAS_DRUG", "flag = not game.op.has_drug" })
  shell.lacks(text, "True once")
  shell.has(explain "80C5", "With NOT, it reports the opposite")
  shell.has(explain "8001", "matters only to a condition")
  has_all(explain "NOT", { "top bit", "3B 83" })
end)

dodo.mission("bytes are explained as the instructions that they are", function()
  assert(explain "3A 03" == explain "033A" and explain("3a", "03") == explain "033A")
  assert(explain "3B 83" == explain "833B" and explain "A5 00" == explain "00A5")
  has_all(explain "01 00 04 05 3B 83 01", { "0001 WAIT", "ms: 5", "NOT HAS_DRUG_RUN", "first 6 are no whole" })
  shell.has(shell.exits(2, shell.dodo { "explain", "FF 7F" }).err, "low byte comes first")
end)

dodo.mission("a number or bytes in the wrong order get the opcode that was meant", function()
  local function refusal(word) return shell.exits(2, shell.dodo { "explain", word }).err end
  for _, word in ipairs { "3A03", "0x3a03", "03 3A" } do
    shell.has(refusal(word), "did you mean 033A START_DRUG_RUN, whose bytes are 3A 03?")
  end
  shell.has(refusal "3B83", "833B NOT HAS_DRUG_RUN_BEEN_COMPLETED, whose bytes are 3B 83?")
  shell.has(refusal "A500", "00A5 CREATE_CAR")
  shell.lacks(refusal "7F7F", "did you mean")
end)

dodo.mission("a line that is pasted from a listing is explained by its number", function()
  assert(explain "0001: wait 0 ms" == explain "0001" and explain("833B:", "not", "landed") == explain "833B")
end)

dodo.mission("operands have their names and roles", function()
  has_all(explain "00A5", { "create_car(model, x, y, z)", "model: a model", "car: a variable for a car's handle" })
  shell.has(explain "GET_CHAR_HEALTH", "a char's handle; the game crashes")
  has_all(explain "0ACA", { 'PRINT_HELP_STRING "text"', "its length: 4" })
end)

dodo.mission("Sanny Builder's names lead to the opcodes that work", function()
  assert(explain "if" == explain "00D6" and explain "jf" == explain "004D")
  shell.has(explain("set_zone_car_info", "--game", "gta3"), "An opcode of GTA III.")
end)

dodo.mission("an opcode shows its class, and a class or CLEO lists its opcodes", function()
  local classes = { ["0001"] = "language", ["033A"] = "simulated", ["0AB0"] = "outside", ["0A8C"] = "memory" }
  for number, class in pairs(classes) do
    shell.has(explain(number), "Class: " .. class)
    shell.has(explain(class), "  " .. number .. " ")
  end
  local count = 0
  for line in explain("cleo"):gmatch "\n  %x%x%x%x [^\n]*" do
    shell.has(line, "CLEO)")
    count = count + 1
  end
  assert(count > 190, count)
end)

dodo.mission("the reference prints no trap twice", function()
  local page = shell.read "docs/reference/opcodes.md"
  for _, trap in ipairs { "There is no less%-than", "Any comparison with NaN", "Integers have 32 bits" } do
    assert(select(2, page:gsub(trap, "")) == 1, trap)
  end
end)

dodo.mission("each operand's bytes are labelled", function()
  has_all(explain "03A6", { "x, y, z = game.op.find_drug_plane_coordinates()", "tag 2", "z: the global at byte" })
  has_all(explain "0007", { "tag 3", "40 sixteenths" })
  shell.has(explain("0007", "--game", "vc"), "00 00 20 40")
  has_all(explain("035A", "--wiki-coordinates"), { "035A FIND_DRUG_PLANE_COORDINATES", "5A 03" })
end)

dodo.mission("an opcode without a handler shows its signature and how to supply it", function()
  has_all(explain "draw_sphere", { "03A1", "x: a float", "A1 03", 'game:define("draw_sphere", function(' })
  shell.has(explain "00E1", 'game:assume("is_button_pressed", nil, true)')
end)

dodo.mission("an opcode that the game lacks is not offered", function()
  local text = explain("033A", "--game", "vc")
  shell.has(text, "crashes the game")
  shell.lacks(text, "game:define")
end)

dodo.mission("an example says when it uses another opcode", function()
  shell.has(explain "0006", "Example in Lua, with a variant:")
  has_all(explain "03D5", { "Example in Lua:", 'clear_this_print("GO")' })
end)

dodo.mission("every listed opcode has its bytes, but for San Andreas's", function()
  local count = 0
  for number, games in explain():gmatch "\n  (%x%x%x%x) [%w_]+ %((.-)%)" do
    local text = explain(number)
    if games == "sa" then shell.lacks(text, "Bytes:") else shell.has(text, "opcode " .. number .. ", low byte") end
    count = count + 1
  end
  assert(count > 190, count)
end)

dodo.mission("extensions and CLEO's opcodes are marked wherever they are listed", function()
  for _, text in ipairs { explain(), explain "weapon" } do
    assert(text:find "7D00 [^\n]*dodo extension" and text:find "0604 [^\n]*CLEO", text)
  end
  has_all(explain "7D01", { "no real game has it", "damage=6" })
  shell.has(shell.read "docs/reference/opcodes.md", "7D00 GET_WEAPON_INT (dodo extension)")
end)

dodo.mission("words search the names and the explanations", function()
  has_all(explain("dodo", "LANDED"), { "033B", "03A6" })
  has_all(explain "dead", { "0118 IS_CHAR_DEAD" })
  shell.lacks(explain "drug", "START_DRUG_RUN (vc")
  shell.has(explain "cleo", "0604")
  shell.lacks(explain("--game", "vc"), "033A")
end)

dodo.mission("what is not found says where to look", function()
  for reason, arguments in pairs {
    ["did you mean 'start_drug_run'"] = { "start_drug_rum" },
    ["no opcode 7ABC"] = { "7ABC" },
    ["all of those words"] = { "drug", "zebra" },
    ["GTA III has it"] = { "033A", "--game", "sa" },
  } do
    shell.has(shell.exits(2, shell.dodo { "explain", table.unpack(arguments) }).err, reason)
  end
end)

dodo.mission("the reference page and the annotations are up to date", function()
  local folder <close> = shell.folder()
  shell.exits(0, shell.run(shell.quote(shell.build .. "/reference") .. " page annotations", { cwd = folder.path }))
  for made, kept in pairs { page = "docs/reference/opcodes.md", annotations = "bindings/lua/meta/opcodes.lua" } do
    assert(shell.read(folder.path .. "/" .. made) == shell.read(kept), kept .. " is stale: run make reference")
  end
end)

dodo.mission("first guesses lead to the right thing", function()
  for _, case in ipairs {
    { { "explain", "flight" }, "0358 START_DRUG_DROP_OFF" }, { { "explain", "Airtrain" }, "No opcode controls" },
    { { "explain", "pony" }, "CAR_PONY = 103 (gta3" }, { { "help", "033A" }, "033A START_DRUG_RUN" },
    { { "explain", "pony", "--game", "Vice City" }, "constants:\n  PONY = 143 (vc" },
  } do
    shell.has(shell.exits(0, shell.dodo(case[1])).out, case[2])
  end
  shell.has(shell.exits(2, shell.dodo { "flight", "flight3.dat" }).err, "did you mean 'dodo path'")
  shell.has(shell.dodo({ "explore", "-j1", "missing.scm" }).err, "missing.scm: error")
end)

dodo.mission("a keyword of GTA3script is explained as one", function()
  shell.has(shell.exits(0, shell.dodo { "explain", "while" }).out, "A keyword of GTA3script")
end)
