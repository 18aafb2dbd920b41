/* Looking weapons up, and finding rockets. */
#include "opcodes/families.h"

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

static bool model_of_type(dodo_game *game, opcode_call *call, dodo_error *error) {
  int32_t model;
  if (!cleo_model(game, call->values[0].i, &model, error)) return false;
  call->values[1].i = model ? model : -1;
  return true;
}

OPCODE(GET_WEAPONTYPE_MODEL, model_of_type, 0,
       "Gives the model of a weapon type, or -1 if it has none.",
       .traps = "In Vice City the model comes from weapon.dat. In GTA III it comes from a "
                "fixed table, whatever weapon.dat says.",
       .related = "GET_WEAPONTYPE_FOR_MODEL GET_WEAPON_INT",
       .lua = "assert(game.op.get_weapontype_model(8) == 175)",
       .sasm = "GET_WEAPONTYPE_MODEL 8 $model");

/* Turns a negative model into the id of the name that it stands for, or leaves it negative. */
static bool resolve_model(dodo_game *game, int32_t *model, dodo_error *error) {
  const script *layout = game->state.main_script ? &dodo_main_script(game)->layout : NULL;
  char name[MODEL_NAME_SIZE + 1];
  if (*model >= 0 || !layout || !script_model_name(layout, 0 - (uint32_t)*model, name)) return true;
  const weapon_table *table = data_weapons(game->data, error);
  if (!table) return false;
  const weapon *row;
  dodo_field value;
  for (size_t i = 0; (row = weapons_row(table, i)); i++)
    if (weapon_get(row, FIELD_MODEL_NAME, &value) && name_equal(value.text, name) &&
        weapon_get(row, FIELD_MODEL, &value))
      *model = (int32_t)value.number;
  return true;
}

static bool type_of_model(dodo_game *game, opcode_call *call, dodo_error *error) {
  int32_t wanted = call->values[0].i, found = -1, model;
  if (!resolve_model(game, &wanted, error)) return false;
  for (int32_t type = 0; wanted >= 0 && found < 0 && type <= LAST_CLEO_TYPE; type++) {
    if (!cleo_model(game, type, &model, error)) return false;
    if (model == wanted) found = type;
  }
  call->values[1].i = found;
  return true;
}

OPCODE(GET_WEAPONTYPE_FOR_MODEL, type_of_model, 0,
       "Gives the lowest weapon type that has a model, or -1 if none has.",
       .traps = "A negative model stands for one of the main script's model names, which "
                "dodo looks up in the .ide files. In GTA III, model 0 gives type 0.",
       .related = "GET_WEAPONTYPE_MODEL",
       .lua = "assert(game.op.get_weapontype_for_model(175) == 8)",
       .sasm = "GET_WEAPONTYPE_FOR_MODEL 175 $type");

/* Fills the last operand, which is the output. */
static bool read_field(dodo_game *game, opcode_call *call, int skill, int field,
                       dodo_error *error) {
  double number;
  if (!game_weapon_number(game, call->values[0].i, skill, field, &number, error)) return false;
  dodo_value *out = &call->values[call->count - 1];
  if (kind_is_float(call->op->kinds[call->count - 1]))
    out->f = (float)number;
  else /* flags use all 32 bits */
    out->i = fabs(number) <= UINT32_MAX ? (int32_t)(uint32_t)(int64_t)number : INT32_MIN;
  return true;
}

static bool sa_field(dodo_game *game, opcode_call *call, dodo_error *error) {
  return read_field(game, call, STANDARD_SKILL, variant_of(call), error);
}

#define SA_TRAPS \
  "dodo runs no San Andreas bytecode, so this is for Lua and C only. A type with no row is refused."

OPCODE_IN(SA, GET_WEAPONTYPE_MODEL, sa_field, FIELD_MODEL,
          "Gives the model of a San Andreas weapon type, from weapon.dat.", .traps = SA_TRAPS,
          .related = "GET_WEAPONTYPE_SLOT GET_WEAPON_INT",
          .lua = "assert(game.op.get_weapontype_model(22) == game:weapon(\"PISTOL\").model)");

OPCODE_IN(SA, GET_WEAPONTYPE_SLOT, sa_field, FIELD_SLOT,
          "Gives the slot of a San Andreas weapon type, from weapon.dat.", .traps = SA_TRAPS,
          .related = "GET_WEAPONTYPE_MODEL GET_WEAPON_INT",
          .lua = "assert(game.op.get_weapontype_slot(22) == game:weapon(\"PISTOL\").slot)");

static bool any_field(dodo_game *game, opcode_call *call, dodo_error *error) {
  return read_field(game, call, call->values[1].i, call->values[2].i, error);
}

#define FIELD_TRAPS \
  "No game has this opcode, so a script that uses it runs only in dodo. The skill is 1 except for " \
  "San Andreas's guns. A weapon with no row, or without that field, is refused."

OPCODE(GET_WEAPON_INT, any_field, 0,
       "Reads a numeric field of a weapon as an integer, cutting off any fraction.",
       .traps = FIELD_TRAPS, .related = "GET_WEAPON_FLOAT",
       .lua = "assert(game.op.get_weapon_int(8, 1, \"damage\") == game:weapon(8).damage)",
       .sasm = "GET_WEAPON_INT 8 1 damage $damage");

OPCODE(GET_WEAPON_FLOAT, any_field, 0, "Reads a numeric field of a weapon as a float.",
       .traps = FIELD_TRAPS, .related = "GET_WEAPON_INT",
       .lua = "assert(game.op.get_weapon_float(8, 1, \"range\") == game:weapon(8).range)",
       .sasm = "GET_WEAPON_FLOAT 8 1 range $range");

enum { FIND, DESTROY };

static bool search_box(dodo_game *game, opcode_call *call, dodo_error *error) {
  (void)error;
  bool remove = variant_of(call) == DESTROY;
  const dodo_value *v = call->values;
  dodo_point a = {v[0].f, v[1].f, v[2].f}, b = {v[3].f, v[4].f, v[5].f};
  call->result = game->stage ? stage_projectiles_in_box(game->stage, a, b, remove)
                             : world_rockets_in_box(game->world, a, b, remove);
  return true;
}

OPCODE(IS_PROJECTILE_IN_AREA, search_box, FIND,
       "True if a rocket is inside the box with these two opposite corners, bounds "
       "included.",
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
