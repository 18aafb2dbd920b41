/* The files of a script: finding them, putting them in order, and the game's lists of models. */
#include "runtime/base/file.h"
#include "runtime/base/text.h"
#include "runtime/compile/compiler.h"
#include "runtime/data/ide.h"
#include "runtime/data/search.h"

#include <stdlib.h>
#include <string.h>

void add_file(compiler *c, const dodo_file *file, file_role role) {
  dodo_error error;
  buffer text = {0};
  int number = (int)c->files.count;
  c->source_size += file->size;
  bool ok = (number < MAX_SOURCE_FILES && c->source_size <= (size_t)MAX_SOURCE_MB << 20) ||
            FAIL_AT(&error, file->name, 0, DODO_BAD_DATA,
                    "dodo's limit for a script is %d files, of %d MB together", MAX_SOURCE_FILES,
                    MAX_SOURCE_MB);
  ok = ok && text_decode(file, &text, &error) &&
       symbols_add_source(&c->out->names, &(dodo_file){file->name, buffer_string(&text), text.size},
                          &error);
  buffer_free(&text);
  if (!succeeded(c, ok, &error)) return;
  int owner = role == REQUIRED_FILE ? c->in.file : number;
  source_file it = {role, owner, role == MISSION_FILE ? c->mission_count++ : -1, new_label(c)};
  if (APPEND(c, c->files, it) && !c->has_stopped) c->labels.items[it.start].at.file = number;
}

/* ---- The script's folder ---- */

/* A link could lead out of the folder. Of two files with one name, the first stays. */
static bool note_path(void *user, const char *path, entry_kind kind, dodo_error *error) {
  compiler *c = user;
  const char *name = file_base_name(path);
  if (kind != ENTRY_FILE || !name_ends_with(name, ".sc") || platform_is_link(path) ||
      name_map_find(&c->folder, name))
    return true;
  char *copy = copy_text(path);
  if (copy && APPEND(c, c->paths, copy))
    return name_map_set(&c->folder, name, (uint32_t)c->paths.count - 1, error);
  free(copy);
  return FAIL_MEMORY(error);
}

/* The other files of main.sc lie in and below the folder "main" beside it, in any letter case. */
static void list_folder(compiler *c) {
  const char *path = c->request->file->name, *name = file_base_name(path);
  const char *dot = strrchr(name, '.');
  word stem = {name, dot ? (size_t)(dot - name) : 0};
  buffer folder = {0};
  folder_list beside = {0};
  dodo_error error;
  file_beside(&folder, path, "");
  bool ok = buffer_ok(&folder, &error) &&
            platform_list(folder.size ? folder.bytes : ".", &beside, &error);
  for (size_t i = 0; ok && i < beside.count; i++) {
    if (!word_is(stem, beside.names[i])) continue;
    buffer_clear(&folder);
    file_beside(&folder, path, beside.names[i]);
    ok = buffer_ok(&folder, &error) &&
         (platform_kind(folder.bytes) != ENTRY_FOLDER || platform_is_link(folder.bytes) ||
          folder_walk(folder.bytes, &(folder_visitor){note_path, c}, &error));
  }
  succeeded(c, ok, &error);
  folder_list_free(&beside);
  buffer_free(&folder);
}

static void read_file(compiler *c, const char *name, file_role role) {
  const dodo_options *options = c->request->options;
  for (size_t i = 0; i < options->file_count; i++) {
    const dodo_file *file = &options->files[i];
    if (!name_equal(file_base_name(file->name), name) ||
        !strcmp(file->name, c->request->file->name))
      continue;
    add_file(c, file, role);
    return;
  }
  if (c->request->is_on_disk && !c->has_listed_folder) list_folder(c);
  c->has_listed_folder = true;
  const name_entry *entry = name_map_find(&c->folder, name);
  if (!entry) return;
  found_file found = {0};
  dodo_error error;
  if (succeeded(c, found_file_read(&found, c->paths.items[entry->value], &error), &error))
    add_file(c, &found.file, role);
  found_file_free(&found);
}

int find_file(compiler *c, const char *name, file_role role) {
  const name_entry *known = name_map_find(&c->file_numbers, name);
  if (known) return (int)known->value;
  size_t number = c->files.count;
  if (c->is_scanning && name_ends_with(name, ".sc")) read_file(c, name, role);
  if (c->files.count > number && remember(c, &c->file_numbers, name, number)) return (int)number;
  c->lacks_names = true;
  return -1;
}

void refuse_missing_file(compiler *c, const token *name) {
  suggestion nearest = {name->text};
  for (size_t i = 0; i < c->folder.count; i++)
    suggestion_offer(&nearest, c->folder.entries[i].name);
  const char *main_name = file_base_name(c->request->file->name);
  if (!name_ends_with(name->text, ".sc") || strpbrk(name->text, "/\\"))
    refuse(c, name->at, "expected the name of a file, with .sc and without its folder%s",
           advice_for(c, &nearest).text);
  else if (!c->request->is_on_disk)
    refuse(c, name->at, "there is no %s in the option 'files'", name->text);
  else if (c->paths.count || !c->error_count) /* a folder that is missing gets one error */
    refuse(c, name->at,
           "there is no %s in or below the folder '%.*s' beside %s (links are not followed)%s",
           name->text, (int)strlen(main_name) - 3, main_name, main_name,
           advice_for(c, &nearest).text);
}

/* Each file is followed by those that it requires, which belong to the same mission. */
void order_files(compiler *c) {
  source_file *files = c->files.items;
  for (file_role role = MAIN_FILE; role <= MISSION_FILE; role++)
    for (int owner = 0; owner < (int)c->files.count; owner++) {
      if (files[owner].role != role || !APPEND(c, c->order, owner)) continue;
      for (int i = 0; i < (int)c->files.count; i++)
        if (i != owner && files[i].owner == owner && APPEND(c, c->order, i))
          files[i].mission = files[owner].mission;
    }
}

/* ---- The game's models ---- */

/* Reads the .ide file that a line of default.dat or gta3.dat names, from the game's top folder. */
static bool read_ide(const dodo_options *where, const found_file *list, word path,
                     model_list *models, dodo_error *error) {
  buffer name = {0}, top = {0};
  found_file ide = {0};
  for (size_t i = 0; i < path.size; i++)
    buffer_char(&name, path.text[i] == '\\' ? '/' : path.text[i]);
  file_beside(&top, list->file.name, "../");
  bool ok =
      buffer_ok(&name, error) && buffer_ok(&top, error) &&
      search_below(where, list->origin == FROM_DISK ? top.bytes : NULL, name.bytes, &ide, error) &&
      (ide.file.name || search_beside(where, list, file_base_name(name.bytes), &ide, error)) &&
      (ide.file.name || FAIL_AT(error, list->file.name, 0, DODO_NO_FILE,
                                "it names %s, which is not there", name.bytes)) &&
      ide_read(&ide.file, &(reading){0}, models, error);
  found_file_free(&ide);
  buffer_free(&name);
  buffer_free(&top);
  return ok;
}

static bool read_model_list(const dodo_options *where, const char *name, bool only_objects,
                            name_map *out, dodo_error *error) {
  found_file list = {0};
  if (!search_file(where, name, &list, error)) {
    found_file_free(&list);
    return error->status == DODO_NO_FILE;
  }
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

void read_model_lists(compiler *c) {
  dodo_options where = *c->request->options;
  const char *sample = DODO_SAMPLE;
  if (!where.data_count) {
    where.data = &sample;
    where.data_count = 1;
  }
  const char *level_list = c->set.edition == DODO_VC ? "gta_vc.dat" : "gta3.dat";
  dodo_error error;
  succeeded(c,
            read_model_list(&where, "default.dat", false, &c->default_models, &error) &&
                read_model_list(&where, level_list, true, &c->known_level_models, &error),
            &error);
}
