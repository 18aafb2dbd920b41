/* Paths, weapons and diagnostics as Lua tables, and the names that stand for their numbers. */
#include "bindings/lua/game.h"

/* Any allocation can run a finalizer that adds a diagnostic, and so moves the others. Each is
 * therefore copied before its table is made. */
static int method_diagnostics(lua_State *L, method_call *call) {
  lua_newtable(L);
  const dodo_diagnostic *found;
  for (size_t i = 0; (found = dodo_diagnostic_at(call->game, i)); i++) {
    push_finding(L, *found);
    list_append(L);
  }
  return 1;
}

static void push_flag_names(lua_State *L, dodo_edition game, uint32_t flags) {
  lua_createtable(L, 4, 0);
  for (int bit = 0; flags; bit++, flags >>= 1) {
    const dodo_flag *flag = flags & 1 ? dodo_weapon_flag(game, bit) : NULL;
    if (!flag) continue;
    lua_pushstring(L, flag->name);
    list_append(L);
  }
}

/* Makes the wiki's column letters other names for the fields of the record on top of the stack. */
static void add_letters(lua_State *L, const dodo_row *row) {
  dodo_field field;
  lua_getmetatable(L, -1);
  bool has_them = lua_getfield(L, -1, "A") != LUA_TNIL;
  lua_pop(L, 1);
  for (char letter[] = "A"; !has_them && dodo_row_field(row, letter, &field); ++*letter)
    set_text(L, letter, field.name);
  lua_pop(L, 1);
}

/* Returns false for an aim row. */
static bool push_weapon(lua_State *L, const dodo_weapons *table, const dodo_row *row) {
  static const char *const optional[] = {"flag_names", NULL};
  /* Each game has its own letters, and so its own kind of record. */
  static const record_kind records[] = {[DODO_GTA3] = {"a weapon", 32, optional, dodo_field_name},
                                        [DODO_VC] = {"a weapon", 32, optional, dodo_field_name},
                                        [DODO_SA] = {"a weapon", 32, optional, dodo_field_name}};
  dodo_field field;
  push_record(L, &records[dodo_weapons_game(table)]);
  add_letters(L, row);
  for (size_t i = 0; dodo_row_field_at(row, i, &field); i++) {
    if (field.text)
      set_text(L, field.name, field.text);
    else if (field.is_integer)
      set_integer(L, field.name, (int64_t)field.number);
    else
      set_number(L, field.name, field.number);
  }
  if (!dodo_row_field(row, "flags", &field)) return false;
  push_flag_names(L, dodo_weapons_game(table), (uint32_t)(int64_t)field.number);
  lua_setfield(L, -2, "flag_names");
  return true;
}

static int check_skill(lua_State *L, int at) {
  return to_text(L, at) ? check_choice(L, at, skill_names, "skill")
                        : (int)check_integer(L, at, 0, 3, "skill");
}

static int method_weapon(lua_State *L, method_call *call) {
  const char *name = to_text(L, 2);
  int64_t type = 0;
  if (!name && !to_integer(L, 2, INT32_MIN, INT32_MAX, &type))
    raise_expected(L, 2, "weapon", "a name or a type number");
  int skill = lua_isnoneornil(L, 3) ? 1 : check_skill(L, 3);
  const dodo_weapons *table = dodo_game_weapons(call->game, &call->error);
  if (!table) return FAILED;
  const dodo_row *row = name ? dodo_row_by_name(table, name, skill, &call->error)
                             : dodo_row_by_type(table, (int)type, skill, &call->error);
  const dodo_constant *it = NULL; /* such as WEAPONTYPE_UZI */
  if (!row && name)
    it = dodo_constant_by_name(dodo_game_opcodes(call->game),
                               opcode_that_takes(call->game, DODO_OPERAND_WEAPON), 1, name, NULL);
  if (it && !strcmp(it->group, "WEAPONTYPE"))
    row = dodo_row_by_type(table, it->value, skill, &call->error);
  if (!row) return FAILED_OR_ABSENT;
  push_weapon(L, table, row);
  return 1;
}

/* The __index of a list of weapons. Its upvalue has each weapon's row at skill 1, by name. */
static int find_weapon(lua_State *L) {
  const char *name = to_text(L, 2);
  if (!name) return 0;
  suggestion nearest = {name};
  for (lua_pushnil(L); lua_next(L, lua_upvalueindex(1)); lua_pop(L, 1)) {
    if (name_equal(name, lua_tostring(L, -2))) return 1;
    suggestion_offer(&nearest, lua_tostring(L, -2));
  }
  raise_no_field(L, "the list of weapons", name,
                 (const char *[]){"aim", "game", nearest.best, NULL});
}

static void push_rows(lua_State *L, const dodo_weapons *table) {
  int by_name = lua_gettop(L) + 1, weapons = by_name + 1, aim = by_name + 2;
  for (int i = by_name; i <= aim; i++) lua_newtable(L);
  const dodo_row *row;
  for (size_t i = 0; (row = dodo_row_at(table, i)); i++) {
    int list = push_weapon(L, table, row) ? weapons : aim;
    dodo_field name, skill = {.number = 1};
    if (dodo_row_has_skills(row)) dodo_row_field(row, "skill", &skill);
    if (dodo_row_field(row, "name", &name) && skill.number == 1) {
      lua_pushvalue(L, -1);
      lua_setfield(L, by_name, name.text);
    }
    lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1);
  }
  lua_setfield(L, weapons, "aim");
  set_text(L, "game", edition_name(dodo_weapons_game(table)));
  set_lookup(L, find_weapon, by_name);
}

static int method_weapons(lua_State *L, method_call *call) {
  const dodo_weapons *table = dodo_game_weapons(call->game, &call->error);
  if (!table) return FAILED;
  push_rows(L, table);
  return 1;
}

static int method_inventory(lua_State *L, method_call *call) {
  static const record_kind record = {"a held weapon", 4};
  dodo_held_weapon held[DODO_MAX_WEAPONS];
  size_t count = dodo_inventory(call->game, 0, held);
  lua_newtable(L);
  for (size_t i = 0; i < count; i++) {
    push_record(L, &record);
    set_integer(L, "type", held[i].type);
    set_integer(L, "total", held[i].total);
    set_integer(L, "clip", held[i].clip);
    set_boolean(L, "current", held[i].current);
    list_append(L);
  }
  return 1;
}

const game_method data_methods[] = {
    METHOD(inventory, 0), METHOD(weapon, 2), METHOD(weapons, 0), METHOD(diagnostics, 0), {0}};

/* ---- Names for numbers ---- */

static int check_field(lua_State *L, int at, dodo_game *game) {
  const char *names[MAX_FIELD_NAMES] = {0};
  for (int i = 0; dodo_field_name(i); i++) names[i] = dodo_field_name(i);
  dodo_field column = {.name = lua_tostring(L, at)};
  if (strlen(column.name) == 1) /* one of the wiki's letters */
    dodo_row_field(dodo_row_at(dodo_game_weapons(game, NULL), 0), column.name, &column);
  int found = name_find(names, column.name); /* for a text, the opcode says why not */
  names[DODO_NUMBER_FIELDS] = NULL;
  return found >= 0 ? found : check_choice(L, at, names, "weapon field");
}

/* A weapon may also have its name in weapon.dat, and a weapon's model its name in an .ide file. */
static bool find_in_weapons(dodo_game *game, bool is_model, const char *name, int32_t *value) {
  const dodo_weapons *table = dodo_game_weapons(game, NULL);
  const dodo_row *row;
  dodo_field word, number;
  for (size_t i = 0; (row = dodo_row_at(table, i)); i++) {
    if (!dodo_row_field(row, is_model ? "model_name" : "name", &word) ||
        !name_equal(word.text, name) || !dodo_row_field(row, is_model ? "model" : "type", &number))
      continue;
    *value = (int32_t)number.number;
    return true;
  }
  return false;
}

int32_t check_constant(lua_State *L, int at, lua_game *self, const dodo_opcode *op, int index) {
  const dodo_operand *operand = declared_operand(op, index);
  if (operand->type == DODO_OPERAND_FIELD) return check_field(L, at, self->game);
  if (strcmp(operand->name, "skill") == 0) return check_skill(L, at);
  const char *name = lua_tostring(L, at);
  dodo_error error;
  const dodo_constant *found =
      dodo_constant_by_name(dodo_game_opcodes(self->game), op, index, name, &error);
  int32_t value = found ? found->value : 0;
  bool is_model = operand->type == DODO_OPERAND_MODEL;
  if (!found && !((is_model || operand->type == DODO_OPERAND_WEAPON) &&
                  find_in_weapons(self->game, is_model, name, &value)))
    raise_error(L, &error);
  return value;
}

int32_t check_named(lua_State *L, int at, lua_game *self, dodo_operand_type type) {
  bool is_model = type == DODO_OPERAND_MODEL;
  const dodo_opcode *op = opcode_that_takes(self->game, type);
  if (op && to_text(L, at)) return check_constant(L, at, self, op, !is_model);
  return (int32_t)check_integer(L, at, 0, INT32_MAX, is_model ? "model" : "weapon");
}

/* ---- Files read without a game ---- */

typedef struct {
  dodo_path *path;
  dodo_weapons *weapons;
  diagnostics found;
} file_contents;

static void release_contents(void *memory) {
  file_contents *held = memory;
  dodo_free_path(held->path);
  dodo_free_weapons(held->weapons);
  diagnostics_free(&held->found);
}

static void push_diagnostics(lua_State *L, const diagnostics *found) {
  if (found->failed) raise_text(L, "out of memory");
  lua_newtable(L);
  for (size_t i = 0; i < found->count; i++) {
    push_finding(L, found->items[i]);
    list_append(L);
  }
}

int module_read_path(lua_State *L) {
  check_count(L, 1, 1);
  const char *name = check_text(L, 1, "file name");
  file_contents *held = push_guard(L, sizeof *held, release_contents);
  dodo_error error;
  dodo_reporter reporter = diagnostics_reporter(&held->found);
  held->path = dodo_read_path(name, &(dodo_options){DODO_GTA3}, &reporter, &error);
  if (!held->path) raise_error(L, &error);
  lua_newtable(L);
  for (size_t i = 0; i < held->path->count; i++) {
    push_point(L, held->path->nodes[i]);
    list_append(L);
  }
  push_diagnostics(L, &held->found);
  return 2;
}

int module_read_weapons(lua_State *L) {
  check_count(L, 1, 2);
  const char *name = check_text(L, 1, "file name");
  dodo_edition edition = DODO_AUTO;
  dodo_error error;
  if (!lua_isnoneornil(L, 2) && !edition_parse(check_text(L, 2, "game"), &edition, &error))
    raise_error(L, &error);
  file_contents *held = push_guard(L, sizeof *held, release_contents);
  dodo_reporter reporter = diagnostics_reporter(&held->found);
  held->weapons = dodo_read_weapons(name, &(dodo_options){edition}, &reporter, &error);
  if (!held->weapons) raise_error(L, &error);
  push_rows(L, held->weapons);
  push_diagnostics(L, &held->found);
  return 2;
}
