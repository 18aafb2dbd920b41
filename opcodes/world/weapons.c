/* Looking weapons up, and finding rockets. */
#include "opcodes/world/shared.h"

enum { LAST_CLEO_TYPE = 36, STANDARD_SKILL = 1 };

/* The model of a weapon type as CLEO sees it; -1 if there is no such type. */
static bool cleo_model(dodo_game *game, int32_t type, int32_t *model, dodo_error *error) {
  *model = -1;
  if (game->options.game == DODO_GTA3) {
    if (type >= 0 && type < GTA3_ARMED_TYPES) *model = gta3_weapon_models[type];
    return true;
  }
  double number = 0;
  if (!game_weapon_number(game, type, STANDARD_SKILL, FIELD_MODEL, &number, error))
    return error->status == DODO_ABSENT;
  *model = (int32_t)number;
  return true;
}

GAME_OPCODE(GET_WEAPONTYPE_MODEL, "Gives the model of a weapon type, or -1 if it has none.",
            .traps = "In Vice City the model comes from weapon.dat. In GTA III it comes from a "
                     "fixed table, whatever weapon.dat says.",
            .related = "GET_WEAPONTYPE_FOR_MODEL GET_WEAPON_INT",
            .lua = "assert(game.op.get_weapontype_model(8) == 175)",
            .sasm = "GET_WEAPONTYPE_MODEL 8 $model") {
  int32_t model;
  if (!cleo_model(game, call->values[0].i, &model, error)) return false;
  call->values[1].i = model ? model : -1;
  return true;
}

/* Turns a negative model into the id of the name that it stands for, or leaves it negative. */
static bool resolve_model(dodo_game *game, int32_t *model, dodo_error *error) {
  char name[MODEL_NAME_SIZE + 1];
  if (!model_name(game, *model, name)) return true;
  const weapon_table *table = data_weapons(game->data, error);
  if (!table) return false;
  const weapon *row;
  dodo_field value;
  for (size_t i = 0; (row = dodo_row_at(table, i)); i++)
    if (weapon_get(row, FIELD_MODEL_NAME, &value) && name_equal(value.text, name) &&
        weapon_get(row, FIELD_MODEL, &value))
      *model = (int32_t)value.number;
  return true;
}

GAME_OPCODE(GET_WEAPONTYPE_FOR_MODEL,
            "Gives the lowest weapon type that has a model, or -1 if none has.",
            .traps = "A negative model stands for one of the main script's model names, which "
                     "dodo looks up in the .ide files. In GTA III, model 0 gives type 0.",
            .related = "GET_WEAPONTYPE_MODEL",
            .lua = "assert(game.op.get_weapontype_for_model(175) == 8)",
            .sasm = "GET_WEAPONTYPE_FOR_MODEL 175 $type") {
  int32_t wanted = call->values[0].i, found = -1, model;
  if (!resolve_model(game, &wanted, error)) return false;
  for (int32_t type = 0; wanted >= 0 && found < 0 && type <= LAST_CLEO_TYPE; type++) {
    if (!cleo_model(game, type, &model, error)) return false;
    if (model == wanted) found = type;
  }
  call->values[1].i = found;
  return true;
}

/* The skill and the field are operands, or else the variant is the field. */
static bool read_field(dodo_game *game, opcode_call *call, dodo_error *error) {
  int skill = call->count == 4 ? call->values[1].i : STANDARD_SKILL;
  int field = call->count == 4 ? call->values[2].i : variant_of(call);
  double number;
  if (!game_weapon_number(game, call->values[0].i, skill, field, &number, error)) return false;
  dodo_value *out = &call->values[call->count - 1];
  if (kind_is_float(call->op->kinds[call->count - 1]))
    out->f = (float)number;
  else /* flags use all 32 bits */
    out->i = fabs(number) <= UINT32_MAX ? (int32_t)(uint32_t)(int64_t)number : INT32_MIN;
  return true;
}

#define SA_TRAPS \
  "dodo runs no San Andreas bytecode, so this is for Lua and C only. A type with no row is refused."

OPCODE_IN(SA, GET_WEAPONTYPE_MODEL, read_field, FIELD_MODEL,
          "Gives the model of a San Andreas weapon type, from weapon.dat.", .traps = SA_TRAPS,
          .related = "GET_WEAPONTYPE_SLOT GET_WEAPON_INT",
          .lua = "assert(game.op.get_weapontype_model(22) == game:weapon(\"PISTOL\").model)");

OPCODE_IN(SA, GET_WEAPONTYPE_SLOT, read_field, FIELD_SLOT,
          "Gives the slot of a San Andreas weapon type, from weapon.dat.", .traps = SA_TRAPS,
          .related = "GET_WEAPONTYPE_MODEL GET_WEAPON_INT",
          .lua = "assert(game.op.get_weapontype_slot(22) == game:weapon(\"PISTOL\").slot)");

#define FIELD_TRAPS \
  "No game has this opcode, so a script that uses it runs only in dodo. The skill is 1 except for " \
  "San Andreas's guns. A weapon with no row, or without that field, is refused."

OPCODE(GET_WEAPON_INT, read_field, 0,
       "Reads a numeric field of a weapon as an integer, cutting off any fraction.",
       .traps = FIELD_TRAPS, .related = "GET_WEAPON_FLOAT",
       .lua = "assert(game.op.get_weapon_int(8, 1, \"damage\") == game:weapon(8).damage)",
       .sasm = "GET_WEAPON_INT 8 1 damage $damage");

OPCODE(GET_WEAPON_FLOAT, read_field, 0, "Reads a numeric field of a weapon as a float.",
       .traps = FIELD_TRAPS, .related = "GET_WEAPON_INT",
       .lua = "assert(game.op.get_weapon_float(8, 1, \"range\") == game:weapon(8).range)",
       .sasm = "GET_WEAPON_FLOAT 8 1 range $range");

enum { FIND, DESTROY };

static bool search_box(dodo_game *game, opcode_call *call, UNUSED dodo_error *error) {
  bool remove = variant_of(call) == DESTROY;
  dodo_point a = point_at(call->values), b = point_at(call->values + 3);
  call->result = game->stage ? stage_projectiles_in_box(game->stage, a, b, remove)
                             : world_rockets_in_box(game->world, a, b, remove);
  return true;
}

OPCODE(IS_PROJECTILE_IN_AREA, search_box, FIND,
       "True if a rocket is inside the box with these two opposite corners, bounds included.",
       .traps = "Molotovs and grenades count too, and in dodo they lie at their target.",
       .related = "DESTROY_PROJECTILES_IN_AREA",
       .lua = "game:fire_rocket { from = { 0, 0, 50 }, direction = { 0, 0, 1 } }\n"
              "assert(game.op.is_projectile_in_area(-5, -5, 0, 5, 5, 100))",
       .sasm = "IS_PROJECTILE_IN_AREA -5.0 -5.0 0.0 5.0 5.0 100.0");

OPCODE(DESTROY_PROJECTILES_IN_AREA, search_box, DESTROY,
       "Removes every rocket inside a box, unexploded, and is true if there was one.",
       .traps = "Despite its name it is a condition, and changes the flag.",
       .related = "IS_PROJECTILE_IN_AREA",
       .lua = "game:fire_rocket { from = { 0, 0, 50 }, direction = { 0, 0, 1 } }\n"
              "assert(game.op.destroy_projectiles_in_area(-5, -5, 0, 5, 5, 100))\n"
              "assert(#game:rockets() == 0)",
       .sasm = "DESTROY_PROJECTILES_IN_AREA -5.0 -5.0 0.0 5.0 5.0 100.0");
