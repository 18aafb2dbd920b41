#include "runtime/data/weapon_table.h"

// clang-format off
const char *const weapon_field_names[FIELD_COUNT + 1] = {
    "type", "fire_type", "range", "firing_rate", "reload_ms", "clip", "damage", "speed", "radius",
    "lifespan", "spread", "offset_x", "offset_y", "offset_z", "anim_loop_start", "anim_loop_end",
    "anim_fire", "anim2_loop_start", "anim2_loop_end", "anim2_fire", "anim_breakout", "model",
    "model2", "flags", "slot", "effective_firing_rate", "target_range", "num_combos", "skill",
    "required_skill", "accuracy", "move_speed", "aim_x", "aim_z", "duck_x", "duck_z", "reload_a",
    "reload_b", "crouch_reload_a", "crouch_reload_b", "name", "anim", "anim2", "anim_group",
    "base_combo", "model_name", "slot_name", NULL};

/* ---- Columns ---- */

static const weapon_column gta3_columns[] = {
    {FIELD_NAME, 's'}, {FIELD_FIRE_TYPE, 's'}, {FIELD_RANGE, 'f'}, {FIELD_FIRING_RATE, 'i'},
    {FIELD_RELOAD_MS, 'i'}, {FIELD_CLIP, 'i'}, {FIELD_DAMAGE, 'i'}, {FIELD_SPEED, 'f'},
    {FIELD_RADIUS, 'f'}, {FIELD_LIFESPAN, 'f'}, {FIELD_SPREAD, 'f'}, {FIELD_OFFSET_X, 'f'},
    {FIELD_OFFSET_Y, 'f'}, {FIELD_OFFSET_Z, 'f'}, {FIELD_ANIM, 's'}, {FIELD_ANIM2, 's'},
    {FIELD_ANIM_LOOP_START, 'f'}, {FIELD_ANIM_LOOP_END, 'f'}, {FIELD_ANIM_FIRE, 'f'},
    {FIELD_ANIM2_FIRE, 'f'}, {FIELD_MODEL, 'i'}, {FIELD_FLAGS, 'i'}};

static const weapon_column vc_columns[] = {
    {FIELD_NAME, 's'}, {FIELD_FIRE_TYPE, 's'}, {FIELD_RANGE, 'f'}, {FIELD_FIRING_RATE, 'i'},
    {FIELD_RELOAD_MS, 'i'}, {FIELD_CLIP, 'i'}, {FIELD_DAMAGE, 'i'}, {FIELD_SPEED, 'f'},
    {FIELD_RADIUS, 'f'}, {FIELD_LIFESPAN, 'f'}, {FIELD_SPREAD, 'f'}, {FIELD_OFFSET_X, 'f'},
    {FIELD_OFFSET_Y, 'f'}, {FIELD_OFFSET_Z, 'f'}, {FIELD_ANIM_GROUP, 's'},
    {FIELD_ANIM_LOOP_START, 'f'}, {FIELD_ANIM_LOOP_END, 'f'}, {FIELD_ANIM_FIRE, 'f'},
    {FIELD_ANIM2_LOOP_START, 'f'}, {FIELD_ANIM2_LOOP_END, 'f'}, {FIELD_ANIM2_FIRE, 'f'},
    {FIELD_ANIM_BREAKOUT, 'f'}, {FIELD_MODEL, 'i'}, {FIELD_MODEL2, 'i'}, {FIELD_FLAGS, 'x'},
    {FIELD_SLOT, 'i'}};

static const weapon_column gun_columns[] = {
    {FIELD_NAME, 's'}, {FIELD_FIRE_TYPE, 's'}, {FIELD_TARGET_RANGE, 'f'}, {FIELD_RANGE, 'f'},
    {FIELD_MODEL, 'i'}, {FIELD_MODEL2, 'i'}, {FIELD_SLOT, 'i'}, {FIELD_ANIM_GROUP, 's'},
    {FIELD_CLIP, 'i', 16}, {FIELD_DAMAGE, 'i', 16}, {FIELD_OFFSET_X, 'f'}, {FIELD_OFFSET_Y, 'f'},
    {FIELD_OFFSET_Z, 'f'}, {FIELD_SKILL, 'i'}, {FIELD_REQUIRED_SKILL, 'i'}, {FIELD_ACCURACY, 'f'},
    {FIELD_MOVE_SPEED, 'f'}, {FIELD_ANIM_LOOP_START, 'i'}, {FIELD_ANIM_LOOP_END, 'i'},
    {FIELD_ANIM_FIRE, 'i'}, {FIELD_ANIM2_LOOP_START, 'i'}, {FIELD_ANIM2_LOOP_END, 'i'},
    {FIELD_ANIM2_FIRE, 'i'}, {FIELD_ANIM_BREAKOUT, 'i'}, {FIELD_FLAGS, 'x'}, {FIELD_SPEED, 'f'},
    {FIELD_RADIUS, 'f'}, {FIELD_LIFESPAN, 'f'}, {FIELD_SPREAD, 'f'}};

static const weapon_column melee_columns[] = {
    {FIELD_NAME, 's'}, {FIELD_FIRE_TYPE, 's'}, {FIELD_TARGET_RANGE, 'f'}, {FIELD_RANGE, 'f'},
    {FIELD_MODEL, 'i'}, {FIELD_MODEL2, 'i'}, {FIELD_SLOT, 'i'}, {FIELD_BASE_COMBO, 's'},
    {FIELD_NUM_COMBOS, 'i', 8}, {FIELD_FLAGS, 'x'}, {FIELD_ANIM_GROUP, 's'}};

static const weapon_column aim_columns[] = {
    {FIELD_ANIM_GROUP, 's'}, {FIELD_AIM_X, 'f'}, {FIELD_AIM_Z, 'f'}, {FIELD_DUCK_X, 'f'},
    {FIELD_DUCK_Z, 'f'}, {FIELD_RELOAD_A, 'i', 16}, {FIELD_RELOAD_B, 'i', 16},
    {FIELD_CROUCH_RELOAD_A, 'i', 16}, {FIELD_CROUCH_RELOAD_B, 'i', 16}};

static const row_format gta3_format = {"row", gta3_columns, COUNT(gta3_columns), 22};
static const row_format vc_format = {"row", vc_columns, COUNT(vc_columns), 26};
const row_format gun_format = {"gun row", gun_columns, COUNT(gun_columns), 25};
const row_format melee_format = {"melee row", melee_columns, COUNT(melee_columns), 11};
const row_format aim_format = {"aim row", aim_columns, COUNT(aim_columns), 9};

/* ---- Names ---- */

const char *const fire_types[] = {
    "MELEE", "INSTANT_HIT", "PROJECTILE", "AREA_EFFECT", "CAMERA", "USE", NULL};

const char *const base_combos[] = {
    "UNARMED", "BBALLBAT", "KNIFE", "GOLFCLUB", "SWORD", "CHAINSAW", "DILDO", "FLOWERS", NULL};

static const char *const gta3_types[] = {
    "Unarmed", "BaseballBat", "Colt45", "Uzi", "Shotgun", "AK47", "M16", "SniperRifle",
    "RocketLauncher", "FlameThrower", "Molotov", "Grenade", "Detonator", "HeliCannon", NULL};

/* Those that suit weapons; the game knows about 150 more. */
static const char *const gta3_animations[] = {
    "FIGHTppunch", "punchR", "KICK_floor", "WEAPON_bat_h", "WEAPON_bat_v", "WEAPON_hgun_body",
    "WEAPON_AK_body", "WEAPON_pump", "WEAPON_sniper", "WEAPON_throw", "WEAPON_throwu",
    "WEAPON_start_throw", "WEAPON_hgun_rload", "WEAPON_AK_rload", "bomber", "RBLOCK_Cshoot",
    "FPS_PUNCH", "FPS_BAT", "FPS_UZI", "FPS_PUMP", "FPS_AK", "FPS_M16", "FPS_ROCKET", NULL};

static const char *const vc_types[] = {
    "Unarmed", "BrassKnuckle", "ScrewDriver", "GolfClub", "NightStick", "Knife", "BaseballBat",
    "Hammer", "Cleaver", "Machete", "Katana", "Chainsaw", "Grenade", "DetonateGrenade", "TearGas",
    "Molotov", "Rocket", "Colt45", "Python", "Shotgun", "Spas12Shotgun", "StubbyShotgun", "Tec9",
    "Uzi", "SilencedIngram", "Mp5", "m4", "Ruger", "SniperRifle", "LaserScope", "RocketLauncher",
    "FlameThrower", "M60", "Minigun", "Detonator", "HeliCannon", "Camera", NULL};

static const char *const vc_slots[] = {
    "fist", "melee", "thrown", "pistol", "shotgun", "submachine gun", "assault rifle", "heavy",
    "sniper rifle", "special", NULL};

static const char *const vc_groups[] = {
    "man", "unarmed", "screwdrv", "knife", "baseball", "golfclub", "chainsaw", "python", "colt45",
    "shotgun", "buddy", "tec", "uzi", "rifle", "m60", "sniper", "grenade", "flame", NULL};

static const char *const sa_types[SA_TYPES + 1] = {
    "UNARMED", "BRASSKNUCKLE", "GOLFCLUB", "NIGHTSTICK", "KNIFE", "BASEBALLBAT", "SHOVEL",
    "POOLCUE", "KATANA", "CHAINSAW", "DILDO1", "DILDO2", "VIBE1", "VIBE2", "FLOWERS", "CANE",
    "GRENADE", "TEARGAS", "MOLOTOV", "ROCKET", "ROCKET_HS", "FREEFALL_BOMB", "PISTOL",
    "PISTOL_SILENCED", "DESERT_EAGLE", "SHOTGUN", "SAWNOFF", "SPAS12", "MICRO_UZI", "MP5", "AK47",
    "M4", "TEC9", "COUNTRYRIFLE", "SNIPERRIFLE", "RLAUNCHER", "RLAUNCHER_HS", "FTHROWER",
    "MINIGUN", "SATCHEL_CHARGE", "DETONATOR", "SPRAYCAN", "EXTINGUISHER", "CAMERA", "NIGHTVISION",
    "INFRARED", "PARACHUTE", NULL};

static const char *const sa_slots[] = {
    "hand", "melee", "handgun", "shotgun", "submachine gun", "assault rifle", "rifle", "heavy",
    "thrown", "special", "gift", "parachute and goggles", "detonator", NULL};

static const char *const sa_groups[] = {
    "python", "pythonbad", "colt45", "colt_cop", "colt45pro", "sawnoff", "sawnoffpro", "silenced",
    "shotgun", "shotgunbad", "buddy", "buddybad", "uzi", "uzibad", "rifle", "riflebad", "sniper",
    "grenade", "flame", "rocket", "spraycan", "goggles", "stealth_kn", NULL};

/* ---- Flags ---- */

#define SMALL_GUNS "only with classic controls, and only for small guns"
#define MELEE_ONLY "looks odd unless the weapon is a melee one"

/* GTA III has the first 11. The effects are those that the Grand Theft Wiki gives for Vice City. */
static const dodo_flag vc_flags[] = {
    {"USE_GRAVITY"}, {"SLOWS_DOWN"}, {"DISSIPATES"}, {"RAND_SPEED"}, {"EXPANDS"}, {"EXPLODES"},
    {"CANAIM", "allows auto-aim", SMALL_GUNS},
    {"CANAIM_WITHARM", "allows running while auto-aiming", SMALL_GUNS},
    {"1ST_PERSON"},
    {"HEAVY", "forbids jumping and sprinting"},
    {"THROW"}, {"RELOAD_LOOP2START"},
    {"USE_2ND", "makes a second animation follow the first", MELEE_ONLY},
    {"GROUND_2ND", "uses the second animation on someone who is down"},
    {"FINISH_3RD", "makes a third, finishing animation follow the second", "needs USE_2ND"},
    {"RELOAD", "plays the reload animation"},
    {"FIGHTMODE", "takes a fighting stance after the attack",
     "for melee only, and can crash if the group has no such animation"},
    {"CROUCHFIRE", "allows firing while crouched",
     "with no crouching animation, the shooter stands up to fire"},
    {"COP3_RD", "makes the police start with the third animation", "can crash if there is none"},
    {"GROUND_3RD", "uses the third animation on someone who is down"},
    {"PARTIALATTACK", "allows attacking while running", MELEE_ONLY},
    {"ANIMDETONATE"}};

static const dodo_flag sa_flags[] = {
    {"CANAIM"}, {"AIMWITHARM"}, {"1STPERSON"}, {"ONLYFREEAIM"}, {"MOVEAIM"}, {"MOVEFIRE"}, {NULL},
    {NULL}, {"THROW"}, {"HEAVY"}, {"CONTINUOUSFIRE"},
    {"TWIN_PISTOL", "makes a reload take 2000 ms, together with RELOAD"},
    {"RELOAD", "makes a reload take 1000 ms, or 2000 with TWIN_PISTOL"},
    {"CROUCHFIRE"}, {"RELOAD2START"},
    {"LONG_RELOAD", "makes a reload take 1000 ms"},
    {"SLOWSDWN"}, {"RANDSPEED"}, {"EXPANDS"}};
// clang-format on

const weapon_rules *weapon_rules_of(dodo_edition edition) {
  static const weapon_rules rules[] = {
      {&gta3_format, gta3_types, NULL, gta3_animations, vc_flags, 11, 4, 5500, 170, 183, 0},
      {&vc_format, vc_types, vc_slots, vc_groups, vc_flags, COUNT(vc_flags), 5, 6500, 258, 294, 37},
      {NULL, sa_types, sa_slots, sa_groups, sa_flags, COUNT(sa_flags), 6, 20000, 321, 373, 51}};
  return &rules[edition - DODO_GTA3];
}

const dodo_flag *dodo_weapon_flag(dodo_edition game, int bit) {
  if ((unsigned)game > DODO_SA) return NULL;
  const weapon_rules *rules = weapon_rules_of(game == DODO_AUTO ? DODO_GTA3 : game);
  return bit >= 0 && bit < rules->flag_count && rules->flags[bit].name ? &rules->flags[bit] : NULL;
}

_Static_assert(DODO_NUMBER_FIELDS == FIELD_NAME, "the fields that are texts come last");

const char *dodo_field_name(int number) {
  return number >= 0 && number < FIELD_COUNT ? weapon_field_names[number] : NULL;
}
