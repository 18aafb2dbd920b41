/* The entry points of dodo_tools.h that read data files. */
#include "runtime/check/check.h"
#include "runtime/data/route.h"
#include "runtime/vm/state.h"

/* Passes on the findings of a file that was read, unless `strict` refuses it, and frees them. */
static bool admit(bool was_read, diagnostics *found, const dodo_options *options,
                  const dodo_reporter *reporter, dodo_error *error) {
  bool ok = was_read && strict_allows(options, found, error) &&
            diagnostics_report(found, reporter, error);
  diagnostics_free(found);
  return ok;
}

void dodo_free_file(dodo_file *file) {
  free(file);
}

/* ---- Weapons ---- */

dodo_weapons *dodo_read_weapons(const char *path, const dodo_options *options,
                                const dodo_reporter *reporter, dodo_error *error) {
  CHECK_GIVEN(error, true);
  dodo_options where;
  if (!search_take_options(options, &where, error)) return NULL;
  const char **folders = (const char **)calloc(where.data_count + 1, sizeof *folders);
  if (!folders) return AS_NULL(FAIL_MEMORY(error));
  if (!path && !where.data_count) path = DODO_SAMPLE;
  if (path && (!strcmp(path, DODO_SAMPLE) || platform_kind(path) == ENTRY_FOLDER)) {
    folders[0] = path;
    for (size_t i = 0; i < where.data_count; i++) folders[i + 1] = where.data[i];
    where.data = folders;
    where.data_count++;
    path = NULL;
  }
  diagnostics found = {0};
  weapon_table *table = NULL;
  if (search_warn_of_folders(&where, reporter, error))
    table = weapons_load(path, &where, &(reading){where.game, &found}, error);
  free((void *)folders);
  if (admit(table != NULL, &found, &where, reporter, error)) return table;
  dodo_free_weapons(table);
  return NULL;
}

/* ---- Paths ---- */

typedef struct {
  dodo_path shown; /* first, so that a pointer to it is one to the whole */
  dodo_file *file;
  flight_path path;
  flight_route route;
} path_block;

static dodo_path *make_path(const dodo_file *file, const dodo_options *options,
                            const dodo_reporter *reporter, dodo_error *error) {
  path_block *block = calloc(1, sizeof *block);
  if (!block) return AS_NULL(FAIL_MEMORY(error));
  flight_path *path = &block->path;
  diagnostics found = {0};
  block->file = file_copy(file->name, file->bytes, file->size, error);
  bool ok = block->file && path_read(block->file, &(reading){options->game, &found}, path, error);
  if (!admit(ok, &found, options, reporter, error)) {
    dodo_free_path(&block->shown);
    return NULL;
  }
  block->shown = (dodo_path){*block->file, options->game, path->nodes.items, path->nodes.count};
  return &block->shown;
}

static bool find_path(const char *path, dodo_options *options, found_file *file,
                      dodo_error *error) {
  bool ok = search_named(options, path, file, error) &&
            (file->origin != FROM_DISK || path_edition(path, &options->game, error));
  if (options->game == DODO_AUTO) options->game = DODO_GTA3;
  return ok;
}

dodo_path *dodo_read_path(const char *path, const dodo_options *options,
                          const dodo_reporter *reporter, dodo_error *error) {
  CHECK_GIVEN(error, path);
  dodo_options chosen;
  found_file file = {0};
  bool ok = search_take_options(options, &chosen, error) && find_path(path, &chosen, &file, error);
  dodo_path *result = ok ? make_path(&file.file, &chosen, reporter, error) : NULL;
  found_file_free(&file);
  return result;
}

void dodo_free_path(dodo_path *path) {
  path_block *block = (path_block *)path;
  if (!block) return;
  route_free(&block->route);
  path_free(&block->path);
  free((void *)path->waypoints);
  free(block->file);
  free(block);
}

static bool choose_fleet(dodo_edition game, const char *name, const flight_fleet **fleet,
                         dodo_error *error) {
  int number = path_number(name);
  *fleet = fleet_of_file(game, number);
  return !number || *fleet ||
         FAIL_RULE(error, "unused-path", DODO_MISUSE,
                   "%s does not read %s; it is a file of GTA III", edition_title(game),
                   data_names[number - 1]);
}

dodo_path *dodo_smooth_path(const char *path, const char *as, const dodo_options *options,
                            dodo_error *error) {
  CHECK_GIVEN(error, path && as);
  dodo_options chosen;
  found_file file = {0};
  flight_path waypoints = {0};
  const flight_fleet *fleet;
  buffer text = {0};
  bool ok = search_take_options(options, &chosen, error) && path_edition(as, &chosen.game, error) &&
            find_path(path, &chosen, &file, error) &&
            choose_fleet(chosen.game, as, &fleet, error) &&
            path_read_waypoints(&file.file, &waypoints, error);
  size_t *nodes = ok ? calloc(waypoints.nodes.count + 1, sizeof *nodes) : NULL;
  ok = ok && (nodes || FAIL_MEMORY(error)) && path_smooth(&waypoints, fleet, &text, nodes, error);
  dodo_path *result =
      ok ? make_path(&(dodo_file){as, text.bytes, text.size}, &chosen, NULL, error) : NULL;
  if (result) {
    result->waypoints = nodes;
    result->waypoint_count = waypoints.nodes.count;
  } else {
    free(nodes);
  }
  buffer_free(&text);
  path_free(&waypoints);
  found_file_free(&file);
  return result;
}

const dodo_route *dodo_path_route(dodo_path *path, const char *as, const dodo_options *options,
                                  const dodo_reporter *reporter, dodo_error *error) {
  CHECK_GIVEN(error, path);
  path_block *block = (path_block *)path;
  dodo_options chosen;
  const flight_fleet *fleet;
  flight_route route = {0};
  diagnostics found = {0};
  bool ok = search_take_options(options, &chosen, error) &&
            choose_fleet(path->game, as ? as : path->file.name, &fleet, error) &&
            route_make(&block->path, fleet, &chosen, &route, &found, error);
  if (!admit(ok, &found, &chosen, reporter, error)) {
    route_free(&route);
    return NULL;
  }
  route_free(&block->route);
  block->route = route;
  return &block->route;
}

unsigned dodo_samples_read(const dodo_game *game) {
  return game ? data_samples(game->data) : 0;
}
