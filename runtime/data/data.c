#include "runtime/data/data.h"

struct game_data {
  dodo_options where; /* its lists point past this struct */
  diagnostics *found;
  weapon_table *weapons;
  game_texts texts;
  bool has_read, has_read_texts;
  bool takes_script_folders; /* no folders were given, and no script has brought its own yet */
  script_folders folders;
  unsigned samples; /* a bit for each of data_names that was read from the sample */
};

static const void *copy_into(char **store, const void *bytes, size_t size) {
  char *copy = *store;
  if (size) memcpy(copy, bytes, size);
  *store += size;
  return copy;
}

/* The size of the one block that holds the struct, its three lists, and all that they point to. */
static size_t block_size(const dodo_options *options) {
  size_t size = sizeof(game_data);
  for (size_t i = 0; i < options->data_count; i++)
    size += sizeof(char *) + strlen(options->data[i]) + 1;
  for (size_t i = 0; i < options->define_count; i++)
    size += sizeof(char *) + strlen(options->defines[i]) + 1;
  for (size_t i = 0; i < options->file_count; i++)
    size += sizeof(dodo_file) + strlen(options->files[i].name) + 1 + options->files[i].size;
  return size;
}

game_data *data_new(const dodo_options *options, diagnostics *found, dodo_error *error) {
  static const char *const sample[] = {DODO_SAMPLE};
  dodo_options where;
  dodo_reporter to_game = diagnostics_reporter(found);
  if (!search_take_options(options, &where, error) ||
      (!options->data_is_checked && !search_warn_of_folders(options, &to_game, error)))
    return NULL;
  game_data *data = found->failed ? NULL : malloc(block_size(options));
  if (!data) return AS_NULL(FAIL_MEMORY(error));
  dodo_file *files = (dodo_file *)(data + 1);
  const char **folders = (const char **)(files + options->file_count);
  const char **defines = folders + options->data_count;
  char *store = (char *)(defines + options->define_count);
  for (size_t i = 0; i < options->define_count; i++)
    defines[i] = copy_into(&store, options->defines[i], strlen(options->defines[i]) + 1);
  for (size_t i = 0; i < options->data_count; i++)
    folders[i] = copy_into(&store, options->data[i], strlen(options->data[i]) + 1);
  for (size_t i = 0; i < options->file_count; i++) {
    files[i] = options->files[i];
    files[i].name = copy_into(&store, files[i].name, strlen(files[i].name) + 1);
    files[i].bytes = copy_into(&store, files[i].bytes, files[i].size);
  }
  *data = (game_data){where, found, .takes_script_folders = !where.data_count};
  data->where.data = where.data_count ? folders : sample;
  data->where.files = files;
  data->where.defines = defines;
  if (!where.data_count) data->where.data_count = 1;
  if (where.game == DODO_AUTO) data->where.game = DODO_GTA3;
  return data;
}

void data_free(game_data *data) {
  if (!data) return;
  dodo_free_weapons(data->weapons);
  texts_free(&data->texts);
  buffer_free(&data->folders.names);
  free(data);
}

bool data_set_edition(game_data *data, dodo_edition edition) {
  if (!data->has_read) data->where.game = edition;
  return !data->has_read;
}

bool data_follow_script(game_data *data, const char *script, dodo_error *error) {
  if (!data->takes_script_folders || platform_kind(script) != ENTRY_FILE) return true;
  if (!search_script_folders(script, &data->folders, &data->where, error)) return false;
  data->folders.list[data->where.data_count++] = DODO_SAMPLE;
  data->takes_script_folders = data->has_read_texts = false;
  return true;
}

unsigned data_samples(const game_data *data) {
  return data->samples | (dodo_weapons_are_sample(data->weapons) ? DODO_SAMPLE_WEAPONS : 0);
}

const dodo_options *data_sources(const game_data *data) {
  return &data->where;
}

/* A file's findings join the game's only if it is accepted: a refused call changes nothing, and
 * the next one meets the same refusal. */
static bool accept_file(game_data *data, bool was_read, diagnostics *findings, dodo_error *error) {
  bool ok = was_read && strict_allows(&data->where, findings, error) &&
            diagnostics_move(data->found, findings, error);
  diagnostics_free(findings);
  data->has_read |= ok;
  return ok;
}

bool data_route(game_data *data, const flight_fleet *fleet, const dodo_options *options,
                flight_route *route, dodo_error *error) {
  found_file source = {0};
  flight_path path = {0};
  diagnostics findings = {0};
  *route = (flight_route){0};
  bool ok = search_file(&data->where, data_names[fleet->number - 1], &source, error) &&
            path_read(&source.file, &(reading){data->where.game, &findings}, &path, error) &&
            route_make(&path, fleet, options, route, &findings, error);
  ok = accept_file(data, ok, &findings, error);
  if (ok && source.origin == FROM_SAMPLE) data->samples |= 1U << (fleet->number - 1);
  if (!ok) route_free(route);
  found_file_free(&source);
  path_free(&path);
  return ok;
}

bool data_preview_route(const game_data *data, const flight_fleet *fleet,
                        const dodo_options *options, flight_route *route, unsigned *samples,
                        dodo_error *error) {
  diagnostics ignored = {0};
  game_data scratch = {data->where, &ignored};
  bool ok = data_route(&scratch, fleet, options, route, error);
  *samples = scratch.samples;
  diagnostics_free(&ignored);
  return ok;
}

const game_texts *data_texts(game_data *data, dodo_error *error) {
  if (data->has_read_texts) return &data->texts;
  texts_free(&data->texts);
  data->has_read_texts = texts_load(&data->where, &data->texts, error) &&
                         diagnostics_move(data->found, &data->texts.refused, error);
  return data->has_read_texts ? &data->texts : NULL;
}

const weapon_table *data_weapons(game_data *data, dodo_error *error) {
  if (data->weapons) return data->weapons;
  diagnostics findings = {0};
  weapon_table *table =
      weapons_load(NULL, &data->where, &(reading){data->where.game, &findings}, error);
  if (accept_file(data, table != NULL, &findings, error))
    data->weapons = table;
  else
    dodo_free_weapons(table);
  return data->weapons;
}
