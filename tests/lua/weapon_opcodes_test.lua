-- The player's inventory, rockets in a box, and weapon lookups.
local dodo = require "dodo"
local both_ways = require "tests.lua.both_ways"
local weapons = require "tests.lua.weapons"
local equal = dodo.assert_equal

local PLAYER, FISTS, PISTOL, UZI, SHOTGUN = 0, 0, 2, 3, 4

local function options(game)
  return { game = game, frame_ms = 20, files = { ["weapon.dat"] = weapons[game] } }
end

local function scenario(name, body)
  both_ways(name, options "gta3", function(game, fails) body(game.op, game, fails) end)
end

local function ammo(op, type) return op.get_ammo_in_player_weapon(PLAYER, type) end
local function current(op) return op.get_current_player_weapon(PLAYER) end

scenario("the player starts with fists and no ammo", function(op)
  equal(current(op), FISTS)
  equal(op.is_current_player_weapon(PLAYER, FISTS), true)
  for type = 1, 12 do equal({ ammo(op, type), op.is_current_player_weapon(PLAYER, type) }, { 0, false }) end
end)

scenario("01B1 gives ammo at once, and the weapon in the next frame", function(op, game)
  op.give_weapon_to_player(PLAYER, UZI, 60)
  equal({ ammo(op, UZI), current(op), op.is_current_player_weapon(PLAYER, UZI) }, { 60, FISTS, false })
  game:step()
  equal({ ammo(op, UZI), current(op), op.is_current_player_weapon(PLAYER, UZI) }, { 60, UZI, true })
  equal(op[0x82D7](PLAYER, UZI), false)
end)

scenario("01B1 adds up to 99999, and the last selection wins", function(op, game)
  op.give_weapon_to_player(PLAYER, PISTOL, 10)
  op.give_weapon_to_player(PLAYER, UZI, 100000)
  op.give_weapon_to_player(PLAYER, PISTOL, 5)
  equal({ ammo(op, PISTOL), ammo(op, UZI) }, { 15, 99999 })
  op.give_weapon_to_player(PLAYER, PISTOL, 99990)
  equal(ammo(op, PISTOL), 99999)
  game:wait(10000)
  equal(current(op), PISTOL)
end)

for name, total in pairs { add_ammo_to_player = 299999, set_player_ammo = 200000 } do
  scenario(name .. " has a cap only for a new weapon, and selects nothing", function(op, game)
    op[name](PLAYER, UZI, 200000)
    equal(ammo(op, UZI), 99999)
    op[name](PLAYER, UZI, 200000)
    equal(ammo(op, UZI), total)
    game:step()
    equal(current(op), FISTS)
    op.set_current_player_weapon(PLAYER, UZI)
    game:step()
    equal(current(op), UZI)
  end)
end

scenario("01B1 caps a total that 017A set higher", function(op)
  op.give_weapon_to_player(PLAYER, UZI, 1)
  op.set_player_ammo(PLAYER, UZI, 200000)
  op.give_weapon_to_player(PLAYER, UZI, 0)
  equal(ammo(op, UZI), 99999)
end)

local function clip(game, type)
  for _, weapon in ipairs(game:inventory()) do
    if weapon.type == type then return weapon.clip end
  end
end

scenario("a new weapon's clip is filled to the size in weapon.dat", function(op, game)
  op.give_weapon_to_player(PLAYER, PISTOL, 100)
  op.add_ammo_to_player(PLAYER, UZI, 100)
  op.set_player_ammo(PLAYER, SHOTGUN, 0)
  game:step()
  equal(game:inventory(), {
    { type = FISTS, total = 0, clip = 0, current = false },
    { type = PISTOL, total = 100, clip = 12, current = true },
    { type = UZI, total = 100, clip = 25, current = false },
    { type = SHOTGUN, total = 0, clip = 0, current = false },
  })
end)

scenario("01B1 refills the clip of an owned weapon, and 0113 does not", function(op, game)
  op.give_weapon_to_player(PLAYER, UZI, 5)
  op.add_ammo_to_player(PLAYER, UZI, 10)
  equal(clip(game, UZI), 5)
  op.give_weapon_to_player(PLAYER, UZI, 1)
  equal(clip(game, UZI), 16)
end)

scenario("017A leaves the clip above the total, until the weapon is next taken in hand", function(op, game)
  op.give_weapon_to_player(PLAYER, UZI, 100)
  game:step()
  op.set_player_ammo(PLAYER, UZI, 0)
  op.give_weapon_to_player(PLAYER, UZI, 0) -- no refill while the total is 0
  game:step()
  equal({ ammo(op, UZI), clip(game, UZI) }, { 0, 25 })
  op.set_player_ammo(PLAYER, UZI, 3)
  op.give_weapon_to_player(PLAYER, PISTOL, 1)
  game:step()
  op.set_current_player_weapon(PLAYER, UZI)
  equal(clip(game, UZI), 25)
  game:step()
  equal(clip(game, UZI), 3)
end)

scenario("01B8 selects only a weapon that is owned", function(op, game)
  op.add_ammo_to_player(PLAYER, PISTOL, 5)
  op.set_current_player_weapon(PLAYER, PISTOL)
  op.set_current_player_weapon(PLAYER, SHOTGUN)
  equal(current(op), FISTS)
  game:step()
  equal(current(op), PISTOL)
end)

scenario("01B8 with type 0 leaves the current weapon in hand", function(op, game)
  op.give_weapon_to_player(PLAYER, PISTOL, 5)
  game:step()
  op.set_current_player_weapon(PLAYER, FISTS)
  game:step(2)
  equal(current(op), PISTOL)
end)

scenario("03B8 empties every slot at once, and keeps the selection", function(op, game)
  op.give_weapon_to_player(PLAYER, PISTOL, 5)
  op.give_weapon_to_player(PLAYER, UZI, 5)
  game:step()
  op.remove_all_player_weapons(PLAYER)
  equal({ current(op), ammo(op, PISTOL), ammo(op, UZI) }, { FISTS, 0, 0 })
  game:step()
  equal(current(op), FISTS)
  op.add_ammo_to_player(PLAYER, UZI, 7)
  game:step()
  equal({ current(op), ammo(op, UZI) }, { UZI, 7 })
end)

scenario("a type that has no slot is an error", function(_, _, fails)
  for _, type in ipairs { -1, 13 } do
    for _, name in ipairs { "give_weapon_to_player", "add_ammo_to_player", "set_player_ammo" } do
      fails("type", name, PLAYER, type, 1)
    end
    fails("type", "get_ammo_in_player_weapon", PLAYER, type)
  end
end)

scenario("02EE takes its corners in any order, and includes its bounds", function(op, game)
  equal(op.is_projectile_in_area(0, 0, 0, 20, 30, 40), false)
  game:fire_rocket { from = { 10, 20, 30 }, direction = { 1, 0, 0 } }
  equal(op.is_projectile_in_area(0, 0, 0, 20, 30, 40), true)
  equal(op.is_projectile_in_area(20, 0, 40, 0, 30, 0), true)
  equal(op.is_projectile_in_area(10, 20, 30, 10, 20, 30), true)
  for axis = 1, 3 do
    local box = { 0, 0, 0, 20, 30, 40 }
    box[axis] = axis * 10 + 0.0625
    equal(op.is_projectile_in_area(table.unpack(box)), false)
    box[axis], box[axis + 3] = 0, axis * 10 - 0.0625
    equal(op.is_projectile_in_area(table.unpack(box)), false)
  end
  game:step(8) -- 1.25 units a frame
  equal(op.is_projectile_in_area(19.9, 20, 30, 20.1, 20, 30), true)
  game:wait(1400)
  equal(op.is_projectile_in_area(-999, -999, -999, 999, 999, 999), false)
end)

scenario("02EF removes all the rockets in its box, and no others", function(op, game)
  for _, x in ipairs { 1, 2, 50 } do game:fire_rocket { from = { x, 0, 0 }, direction = { 0, 0, 1 } } end
  equal(op.destroy_projectiles_in_area(0, -1, -1, 10, 1, 1), true)
  equal(game:rockets(), { { x = 50, y = 0, z = 0 } })
  equal(op.destroy_projectiles_in_area(0, -1, -1, 10, 1, 1), false)
end)

scenario("a rocket that 02EF removes hits nothing", function(op, game)
  op.start_drug_run()
  game:fire_rocket { from = { 0, 0, 0 }, direction = { 0, 0, 1 } }
  op.destroy_projectiles_in_area(0, 0, 0, 0, 0, 0)
  game:step(100)
  equal(op.has_drug_plane_been_shot_down(), false)
end)

scenario("0604 and 0605 use a fixed table in GTA III, not weapon.dat", function(op)
  for type, model in ipairs { 172, 173, 178, 176, 171, 180, 177, 175, 181, 174, 170 } do
    equal({ op.get_weapontype_model(type), op.get_weapontype_for_model(model) }, { model, type })
  end
  equal({ op.get_weapontype_model(0), op.get_weapontype_model(12) }, { -1, -1 })
  equal({ op.get_weapontype_for_model(0), op.get_weapontype_for_model(999) }, { 0, -1 })
end)

both_ways("0604 and 0605 use weapon.dat in Vice City", options "vc", function(game)
  equal(game.op.get_weapontype_model(17), 274)
  equal(game.op.get_weapontype_model(22), -1, "a model of 0")
  equal(game.op.get_weapontype_for_model(275), 18, "the lower of two types")
  equal(game.op.get_weapontype_for_model(300), -1)
  equal(game.op.get_weapontype_for_model(0), 22, "not a type that has no row")
end)

dodo.mission("0781 and 0782 give a San Andreas weapon's model and slot", options "sa", function(game)
  equal({ game.op[0x0781](22), game.op[0x0782](22) }, { 346, 2 })
  dodo.assert_fails(game.op.get_weapontype_slot, "no row", 23)
end)

scenario("7D00 and 7D01 read any numeric field, by name or by number", function(op)
  equal({ op.get_weapon_int(PISTOL, 1, "damage"), op[0x7D00](PISTOL, 1, 6) }, { 25, 25 })
  equal({ op.get_weapon_float(PISTOL, 1, "RANGE"), op[0x7D01](PISTOL, 1, 2) }, { 30.5, 30.5 })
  equal({ op.get_weapon_int(PISTOL, 1, "range"), op.get_weapon_float(PISTOL, 1, "clip") }, { 30, 12 })
  equal({ op.get_weapon_int(PISTOL, 1, "flags"), op.get_weapon_int(PISTOL, 1, "fire_type") }, { 192, 1 })
  equal(op.get_weapon_float(PISTOL, 1, "offset_x"), 0.075)
end)

scenario("7D00 and 7D01 guess no value", function(_, _, fails)
  for _, name in ipairs { "get_weapon_int", "get_weapon_float" } do
    fails("no row", name, 8, 1, "range")
    fails("no field 'slot'", name, PISTOL, 1, "slot")
    fails("999", name, PISTOL, 1, 999)
  end
end)

both_ways("7D00 gives Vice City's effective firing rate", options "vc", function(game)
  equal(game.op.get_weapon_int(17, 1, "effective_firing_rate"), 210)
  equal(game.op.get_weapon_int(17, 1, "flags"), 0x680C0)
end)

dodo.mission("7D00 reads a San Andreas gun at each skill", options "sa", function(game)
  for skill = 0, 2 do equal(game.op.get_weapon_int(22, skill, "damage"), 10 + 10 * skill) end
end)
