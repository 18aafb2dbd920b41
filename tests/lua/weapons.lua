-- Small invented weapon files.
local function gta3(name, range, clip, damage, model)
  return ("%s INSTANT_HIT %s 250 450 %d %d -1 -1 -1 -1 0.075 0.1 0.2 WEAPON_hgun_body null 8 20 14 14 %d 192\n")
    :format(name, range, clip, damage, model)
end

local function vc(name, model)
  return ("%s INSTANT_HIT 30 250 450 17 25 -1 -1 -1 -1 0.1 0.2 0.3 colt45 11 18 14 11 18 12 99 %d -1 680C0 3\n")
    :format(name, model)
end

local function sa(skill, damage)
  return ("$ PISTOL INSTANT_HIT 30 35 346 -1 2 colt45 17 %d 0.25 0.05 0.09 %d 40 0.75 1 6 15 6 6 15 6 99 3033\n")
    :format(damage, skill)
end

return {
  gta3 = gta3("Unarmed", 2, 1, 3, -1) .. gta3("Colt45", "30.5", 12, 25, 999) .. gta3("Uzi", 45, 25, 20, 178)
    .. gta3("Shotgun", 20, 1, 90, 176),
  vc = vc("Unarmed", -1) .. vc("Colt45", 274) .. vc("Python", 275) .. vc("Uzi", 275) .. vc("Tec9", 0),
  sa = sa(0, 10) .. sa(1, 20) .. sa(2, 30) .. "% colt45 0.5 0.1 0.5 0.1 200 600 250 650\n",
}
