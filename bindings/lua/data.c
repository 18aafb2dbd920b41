/* Paths, weapons and diagnostics as Lua tables. */
#include "bindings/lua/game.h"
#include "runtime/base/file.h"

static void push_diagnostic(lua_State *L, const dodo_diagnostic *found) {
  push_record(L, 5);
  set_text(L, "file", found->file);
  set_integer(L, "line", found->line);
  set_text(L, "severity", found->is_error ? "error" : "warning");
  set_text(L, "rule", found->rule);
  set_text(L, "message", found->message);
}

static int method_diagnostics(lua_State *L) {
  const dodo_game *game = check_game(L, 0)->game;
  lua_newtable(L);
  const dodo_diagnostic *found;
  for (size_t i = 0; (found = dodo_diagnostic_at(game, i)); i++) {
    push_diagnostic(L, found);
    list_append(L);
  }
  return 1;
}

static void push_flag_names(lua_State *L, const weapon *row) {
  const char *names[32];
  size_t count = weapon_flag_names(row, names);
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    lua_pushstring(L, names[i]);
    list_append(L);
  }
}

static void push_weapon(lua_State *L, const weapon *row) {
  weapon_value value;
  push_record(L, 32);
  for (weapon_field field = 0; field < FIELD_COUNT; field++) {
    if (!weapon_get(row, field, &value)) continue;
    const char *name = weapon_field_names[field];
    if (value.word)
      set_text(L, name, value.word);
    else if (value.is_integer)
      set_integer(L, name, (int64_t)value.number);
    else
      set_number(L, name, value.number);
  }
  if (!weapon_get(row, FIELD_FLAGS, &value)) return;
  push_flag_names(L, row);
  lua_setfield(L, -2, "flag_names");
}

static int method_weapon(lua_State *L) {
  lua_game *self = check_game(L, 2);
  const char *name = to_text(L, 2);
  int64_t type = 0;
  if (!name && !to_integer(L, 2, INT32_MIN, INT32_MAX, &type))
    raise_expected(L, 2, "weapon", "a name or a type number");
  int skill = lua_isnoneornil(L, 3) ? 1 : (int)check_integer(L, 3, 0, 3, "skill");
  dodo_error error;
  const weapon_table *table = data_weapons(game_files(self->game), &error);
  if (!table) raise_failure(L, self, &error);
  const weapon *row = name ? weapons_by_name(table, name, skill, &error)
                           : weapons_by_type(table, (int)type, skill, &error);
  if (!row) return absent_or_raise(L, self, &error);
  push_weapon(L, row);
  return 1;
}

static int method_inventory(lua_State *L) {
  const inventory *player = game_inventory(check_game(L, 0)->game);
  lua_newtable(L);
  for (int type = 0; type < INVENTORY_SLOTS; type++) {
    if (!inventory_owns(player, type)) continue;
    push_record(L, 4);
    set_integer(L, "type", type);
    set_integer(L, "total", player->slots[type].total);
    set_integer(L, "clip", player->slots[type].clip);
    set_boolean(L, "current", type == player->current);
    list_append(L);
  }
  return 1;
}

const luaL_Reg data_methods[] = {{"inventory", method_inventory},
                                 {"weapon", method_weapon},
                                 {"diagnostics", method_diagnostics},
                                 {0}};

/* ---- Files read without a game ---- */

typedef struct {
  buffer text;
  flight_path path;
  weapon_table *weapons;
  diagnostics found;
} file_contents;

static void release_contents(void *memory) {
  file_contents *held = memory;
  buffer_free(&held->text);
  path_free(&held->path);
  weapons_free(held->weapons);
  diagnostics_free(&held->found);
}

static void push_diagnostics(lua_State *L, const diagnostics *found) {
  if (found->failed) raise_text(L, "out of memory");
  lua_newtable(L);
  for (size_t i = 0; i < found->count; i++) {
    push_diagnostic(L, &found->items[i]);
    list_append(L);
  }
}

int module_read_path(lua_State *L) {
  check_count(L, 1, 1);
  const char *name = check_text(L, 1, "file name");
  file_contents *held = push_guard(L, sizeof *held, release_contents);
  dodo_error error;
  if (!file_read(name, &held->text, &error)) raise_text(L, "%s", error.message);
  dodo_file file = {name, buffer_string(&held->text), held->text.size};
  if (!path_read(&file, DODO_AUTO, &held->path, &held->found, &error))
    raise_text(L, "%s", error.message);
  lua_newtable(L);
  for (size_t i = 0; i < held->path.count; i++) {
    push_point(L, held->path.nodes[i].at);
    list_append(L);
  }
  push_diagnostics(L, &held->found);
  return 2;
}

static void push_rows(lua_State *L, const weapon_table *table,
                      const weapon *row_at(const weapon_table *, size_t)) {
  lua_newtable(L);
  const weapon *row;
  for (size_t i = 0; (row = row_at(table, i)); i++) {
    push_weapon(L, row);
    list_append(L);
  }
}

int module_read_weapons(lua_State *L) {
  check_count(L, 1, 2);
  const char *name = check_text(L, 1, "file name");
  dodo_edition edition = lua_isnoneornil(L, 2) ? DODO_AUTO : check_edition(L, 2);
  file_contents *held = push_guard(L, sizeof *held, release_contents);
  dodo_error error;
  held->weapons = data_read_weapons(name, edition, &held->found, &error);
  if (!held->weapons) raise_text(L, "%s", error.message);
  push_rows(L, held->weapons, weapons_row);
  set_text(L, "game", edition_name(weapons_edition(held->weapons)));
  push_rows(L, held->weapons, weapons_aim_row);
  lua_setfield(L, -2, "aim");
  push_diagnostics(L, &held->found);
  return 2;
}
