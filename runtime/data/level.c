#include "runtime/data/data.h"
#include "runtime/data/ide.h"

/* Reads the .ide file that a line of default.dat or gta3.dat names, from the game's top folder. */
static bool read_ide(const dodo_options *where, const found_file *list, word path,
                     model_list *models, dodo_error *error) {
  char name[sizeof(disk_path)];
  snprintf(name, sizeof name, "%.*s", (int)path.size, path.text);
  for (char *slash = name; (slash = strchr(slash, '\\'));) *slash = '/';
  const char *beside = neighbour_of(list);
  found_file ide = {0};
  bool ok =
      search_below(where, beside ? path_beside(beside, "../").text : NULL, name, &ide, error) &&
      (ide.file.name || search_below(where, beside, file_base_name(name), &ide, error)) &&
      (ide.file.name ||
       FAIL_AT(error, list->file.name, 0, DODO_NO_FILE, "it names %s, which is not there", name)) &&
      ide_read(&ide.file, &(reading){0}, models, error);
  found_file_free(&ide);
  return ok;
}

static bool read_model_list(const dodo_options *where, const char *name, bool only_objects,
                            name_map *out, dodo_error *error) {
  found_file list = {0};
  if (!search_file(where, name, &list, error)) return error->status == DODO_NO_FILE;
  model_list models = {0};
  text_reader in;
  bool ok = text_open(&in, &list.file, &(reading){0}, error);
  while (ok && text_next(&in))
    if (in.line.count > 1 && word_is(in.line.words[0], "IDE"))
      ok = read_ide(where, &list, in.line.words[1], &models, error);
  ok = text_close(&in) && ok;
  for (const ide_model *it = models.items; ok && it && it < models.items + models.count; it++)
    if (it->is_object || !only_objects)
      ok = name_map_set(out, models_name(&models, it), (uint32_t)it->id, error);
  models_free(&models);
  found_file_free(&list);
  return ok;
}

bool level_read_models(const dodo_options *where, dodo_edition game, name_map *defaults,
                       name_map *objects, dodo_error *error) {
  return read_model_list(where, "default.dat", false, defaults, error) &&
         read_model_list(where, game == DODO_VC ? "gta_vc.dat" : "gta3.dat", true, objects, error);
}
