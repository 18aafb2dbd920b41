/* Making and closing a game, and the way in to its world and data. */
#include "runtime/vm/state.h"

#include <stdlib.h>

dodo_options dodo_defaults(void) {
  return (dodo_options){.frame_ms = 33, .ground = 10, .max_instructions = 100000000, .seed = 1};
}

static bool check_options(const dodo_options *options, dodo_error *error) {
  const dodo_point *camera = &options->camera;
  if ((unsigned)options->game > DODO_SA)
    return FAIL(error, DODO_MISUSE, "game must be gta3, vc or sa");
  if (options->frame_ms < 1 || options->frame_ms > 60)
    return FAIL(error, DODO_MISUSE, "frame_ms must be from 1 to 60, not %d", options->frame_ms);
  if (options->max_instructions < 1)
    return FAIL(error, DODO_MISUSE, "max_instructions must be at least 1");
  if (!isfinite(options->ground)) return FAIL(error, DODO_MISUSE, "ground must be a finite number");
  if (options->has_camera && !isfinite(camera->x + camera->y + camera->z))
    return FAIL(error, DODO_MISUSE, "camera must be three finite numbers");
  return true;
}

dodo_game *dodo_new(const dodo_opcode_table *opcodes, const dodo_options *options,
                    dodo_error *error) {
  dodo_options chosen = options ? *options : dodo_defaults();
  if (!check_options(&chosen, error)) return NULL;
  dodo_game *game = calloc(1, sizeof *game);
  if (!game) {
    (void)FAIL_MEMORY(error);
    return NULL;
  }
  game->data = data_new(&chosen, &game->found, error);
  game->edition_open = chosen.game == DODO_AUTO;
  if (game->edition_open) chosen.game = DODO_GTA3;
  chosen.data = NULL; /* the caller's, and copied by now */
  chosen.files = NULL;
  chosen.data_count = chosen.file_count = 0;
  game->options = chosen;
  game->opcodes = (opcode_set){opcodes, chosen.game, chosen.wiki_coordinates};
  game->frame = 1;
  game->state.random = chosen.seed;
  /* The game takes the gain back out of the time step, which loses 1 at some frame lengths. */
  game->time_step = (float)chosen.frame_ms / 20;
  game->timer_gain = (int32_t)(game->time_step / 50 * 1000);
  if (game->data) game->world = world_new(&game->options, game->data, &game->found, error);
  if (game->world) return game;
  dodo_close(game);
  return NULL;
}

void dodo_close(dodo_game *game) {
  if (!game) return;
  while (game->threads) thread_stop(game, game->threads);
  cache_clear(game);
  program_free(&game->program);
  globals_free(&game->globals);
  free(game->hooks);
  if (game->world) world_free(game->world);
  if (game->data) data_free(game->data);
  diagnostics_free(&game->found);
  free(game);
}

bool game_settle_edition(dodo_game *game, dodo_edition edition, dodo_error *error) {
  dodo_edition was = game->options.game;
  if (edition == DODO_AUTO || edition == was) return true;
  if (!game->edition_open || game->frame > 1 || !data_set_edition(game->data, edition))
    return FAIL(error, DODO_MISUSE,
                "this script is for %s, but the game is %s; set the game option to \"%s\"",
                edition_title(edition), edition_title(was), edition_name(edition));
  game->options.game = edition;
  game_world *world = world_new(&game->options, game->data, &game->found, error);
  if (!world) {
    game->options.game = was;
    data_set_edition(game->data, was);
    return false;
  }
  world_free(game->world);
  game->world = world;
  game->opcodes.edition = edition;
  return true;
}

bool game_has_opcodes(const dodo_game *game, dodo_error *error) {
  return game->opcodes.table ||
         FAIL(error, DODO_MISUSE, "this game has no opcodes: pass dodo_opcodes() to dodo_new");
}

const dodo_options *game_options(const dodo_game *game) {
  return &game->options;
}

const opcode_set *game_opcodes(const dodo_game *game) {
  return &game->opcodes;
}

game_data *game_files(dodo_game *game) {
  return game->data;
}

const inventory *game_inventory(const dodo_game *game) {
  return &game->state.player;
}

game_world *game_sky(dodo_game *game) {
  return game->world;
}

const dodo_diagnostic *dodo_diagnostic_at(const dodo_game *game, size_t index) {
  if (index < game->found.count) return &game->found.items[index];
  return call_skip_report(game, index - game->found.count);
}

bool dodo_start_flight(dodo_game *game, dodo_kind kind, dodo_error *error) {
  return world_start_flight(game->world, kind, error) && announce_world(game, error);
}

dodo_flight_state dodo_flight(const dodo_game *game, dodo_kind kind) {
  return world_flight(game->world, kind);
}

bool dodo_aircraft(dodo_game *game, dodo_kind kind, int index, dodo_pose *pose, dodo_error *error) {
  return world_aircraft(game->world, kind, index, pose, error);
}

bool dodo_fire_rocket(dodo_game *game, dodo_point from, dodo_point direction, dodo_error *error) {
  return world_fire_rocket(game->world, from, direction, error) && announce_world(game, error);
}

bool dodo_set_player_flying(dodo_game *game, bool flying, dodo_error *error) {
  return world_set_player_flying(game->world, flying, error);
}

bool game_weapon_number(dodo_game *game, int type, int skill, int field, double *number,
                        dodo_error *error) {
  if (field < 0 || field >= FIELD_COUNT)
    return FAIL(error, DODO_MISUSE, "no weapon field has the number %d", field);
  const weapon_table *table = data_weapons(game->data, error);
  const weapon *row = table ? weapons_by_type(table, type, skill, error) : NULL;
  if (!row) return false;
  weapon_value value;
  if (!weapon_get(row, (weapon_field)field, &value))
    return FAIL(error, DODO_ABSENT, "weapon type %d of %s has no field '%s'", type,
                edition_title(game->options.game), weapon_field_names[field]);
  if (!value.is_number)
    return FAIL(error, DODO_MISUSE, "the weapon field '%s' is a word, not a number",
                weapon_field_names[field]);
  *number = value.number;
  return true;
}

bool dodo_weapon(dodo_game *game, int type, int skill, const char *field, double *value,
                 dodo_error *error) {
  int number;
  return name_choose(weapon_field_names, field, "weapon field", &number, error) &&
         game_weapon_number(game, type, skill, number, value, error);
}
