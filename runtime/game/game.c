/* Making and closing a game, its options, and the way in to its data. */
#include "runtime/game/game.h"

const char *dodo_version(void) {
  return DODO_VERSION;
}

dodo_options dodo_defaults(void) {
  return (dodo_options){
      .frame_ms = 33, .ground = DEFAULT_GROUND, .max_instructions = 100000000, .seed = 1};
}

static bool check_options(const dodo_options *options, dodo_error *error) {
  const dodo_point *camera = &options->camera;
  if (options->frame_ms < 1 || options->frame_ms > 60)
    return FAIL(error, DODO_MISUSE, "frame_ms must be from 1 to 60, not %d", options->frame_ms);
  if (options->max_instructions < 1)
    return FAIL(error, DODO_MISUSE, "max_instructions must be at least 1");
  if (options->time_limit < 0) return FAIL(error, DODO_MISUSE, "time_limit must not be negative");
  if (!isfinite(options->ground)) return FAIL(error, DODO_MISUSE, "ground must be a finite number");
  if (options->has_camera && !isfinite(camera->x + camera->y + camera->z))
    return FAIL(error, DODO_MISUSE, "camera must be three finite numbers");
  return true;
}

/* A route is half made while the host is asked for its ground, so the game refuses all calls. */
static bool ask_ground(void *user, double x, double y, double *z, dodo_error *error) {
  dodo_game *game = user;
  game->asking_ground = true;
  error_clear(error);
  bool ok = game->given.ground_at(game->given.user, x, y, z, error);
  game->asking_ground = false;
  return ok;
}

static void open_world(dodo_game *game) {
  world_open(game->world, &game->options, game->data);
  game->world->events.muted = !game->heard;
}

dodo_game *dodo_new(const dodo_opcode_table *opcodes, const dodo_options *options,
                    dodo_error *error) {
  CHECK_GIVEN(error, true);
  dodo_options chosen = options ? *options : dodo_defaults();
  if (!check_options(&chosen, error)) return NULL;
  dodo_game *game = calloc(1, sizeof *game + sizeof *game->world);
  if (!game) return AS_NULL(FAIL_MEMORY(error));
  game->world = (game_world *)(game + 1);
  game->data = data_new(&chosen, &game->found, error);
  if (!game->data) {
    dodo_close(game);
    return NULL;
  }
  game->edition_open = chosen.game == DODO_AUTO;
  if (game->edition_open) chosen.game = DODO_GTA3;
  chosen.data = chosen.defines = NULL; /* the caller's, and copied by now */
  chosen.files = NULL;
  chosen.data_count = chosen.file_count = chosen.define_count = 0;
  game->options = game->given = chosen;
  if (chosen.ground_at) game->options.ground_at = ask_ground;
  game->options.user = game;
  game->given_opcodes = opcodes;
  game->opcodes = (opcode_set){opcodes, chosen.game, chosen.wiki_coordinates};
  game->clock = (uint32_t)chosen.frame_ms;
  game->state.random = chosen.seed;
  /* The game takes the gain back out of the time step, which loses 1 at some frame lengths. */
  game->time_step = (float)chosen.frame_ms / 20;
  game->timer_gain = (int32_t)(game->time_step / 50 * 1000);
  open_world(game);
  return game;
}

void dodo_close(dodo_game *game) {
  if (!game || dodo_is_busy(game)) return;
  while (game->threads) thread_stop(game, &game->threads->thread);
  for (thread_slot *slot = game->spare_slots, *next; slot; slot = next) {
    next = slot->next_spare;
    free(slot);
  }
  cache_clear(game);
  for (size_t i = 0; i < game->scripts.count; i++) dodo_free_script(game->scripts.items[i]);
  opcodes_undeclare(game->opcodes.table, game->given_opcodes);
  free(game->scripts.items);
  for (int i = 0; i < BLOCK_COUNT; i++) free(game->blocks[i].bytes);
  name_map_free(&game->made_names);
  name_map_free(&game->entity_names);
  name_map_free(&game->started_files);
  identity_release(game->identity);
  free(game->hooks.items);
  free(game->asked.items);
  for (size_t i = 0; i < COUNT(game->zones); i++) free(game->zones[i].items);
  free(game->stage_memory);
  world_close(game->world);
  data_free(game->data);
  diagnostics_free(&game->found);
  free(game);
}

/* If a script is loaded already, changing the option would get that one refused instead, so the
 * message says to replace one of them. */
static bool refuse_edition(const dodo_game *game, dodo_edition edition, dodo_error *error) {
  const dodo_script *loaded = dodo_main_script(game);
  if (!loaded && game->scripts.count) loaded = game->scripts.items[0];
  error_set(error, DODO_MISUSE, "this script is for %s, but the game is %s; ",
            edition_title(edition), edition_title(game->options.game));
  if (loaded)
    error_append(error,
                 "it cannot run beside '%s', so replace one of them, or if that too is for %s, ",
                 loaded->name, edition_title(edition));
  error_append(error, "set the game option to \"%s\"", edition_name(edition));
  error_set_rule(error, "wrong-game");
  return false;
}

bool game_settle_edition(dodo_game *game, dodo_edition edition, dodo_error *error) {
  if (edition == DODO_AUTO || edition == game->options.game) return true;
  if (!game->edition_open || world_frame(game->world) > 1 || !data_set_edition(game->data, edition))
    return refuse_edition(game, edition, error);
  game->options.game = game->given.game = game->opcodes.edition = edition;
  world_close(game->world);
  open_world(game);
  return true;
}

dodo_options dodo_game_options(const dodo_game *game) {
  return game ? game->given : (dodo_options){0};
}

bool game_weapon_number(dodo_game *game, int type, int skill, int field, double *number,
                        dodo_error *error) {
  if (field < 0 || field >= FIELD_COUNT)
    return FAIL(error, DODO_MISUSE, "no weapon field has the number %d", field);
  const weapon_table *table = data_weapons(game->data, error);
  const weapon *row = table ? dodo_row_by_type(table, type, skill, error) : NULL;
  if (!row) return false;
  dodo_field value;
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
  CHECK_GAME(game, error, field && value);
  int number;
  return name_choose(weapon_field_names, field, "weapon field", &number, error) &&
         game_weapon_number(game, type, skill, number, value, error);
}
