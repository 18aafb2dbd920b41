/* Finds and reads the files of a script. */
#include "runtime/base/words.h"
#include "runtime/compile/compiler.h"
#include "runtime/data/search.h"

void add_file(compiler *c, const dodo_file *file, file_role role) {
  int number = c->file_count;
  c->source_size += file->size;
  bool ok = (number < MAX_SOURCE_FILES && c->source_size <= (size_t)MAX_SOURCE_MB << 20) ||
            FAIL_AT(&c->cause, file->name, 0, DODO_BAD_DATA,
                    "dodo's limit for a script is %d files, of %d MB together", MAX_SOURCE_FILES,
                    MAX_SOURCE_MB);
  ok = ok && symbols_add_source(&c->out->names, file, &c->cause);
  if (!succeeded(c, ok) || !KEEP(c, c->symbols, (symbol){.at = {number, 1}})) return;
  c->files[c->file_count++] = (source_file){role, role == REQUIRED_FILE ? c->in.at.file : number,
                                            c->mission_count, (int)c->symbols.count - 1};
  c->mission_count += role == MISSION_FILE;
}

/* A link could lead out of the folder. Of two files with one name, the first stays. */
static bool note_path(void *user, const char *path, entry_kind kind, dodo_error *error) {
  compiler *c = user;
  const char *name = file_base_name(path);
  if (kind != ENTRY_FILE || !name_ends_with(name, ".sc") || platform_is_link(path) ||
      name_map_find(&c->folder, name))
    return true;
  uint32_t place = (uint32_t)c->paths.size;
  buffer_add(&c->paths, path, strlen(path) + 1);
  return buffer_ok(&c->paths, error) && name_map_set(&c->folder, name, place, error);
}

static word folder_name(const compiler *c) {
  const char *name = file_base_name(c->request->file->name), *dot = strrchr(name, '.');
  return (word){name, dot ? (size_t)(dot - name) : 0};
}

/* The other files of main.sc lie in and below the folder "main" beside it, in any letter case. */
static void list_folder(compiler *c) {
  name_map beside = {0};
  bool ok = platform_list(path_beside(c->request->file->name, ".").text, &beside, &c->cause);
  for (size_t i = 0; ok && i < beside.count; i++) {
    if (!word_is(folder_name(c), beside.entries[i].name)) continue;
    disk_path folder = path_beside(c->request->file->name, beside.entries[i].name);
    if (platform_kind(folder.text) == ENTRY_FOLDER && !platform_is_link(folder.text))
      ok = folder_walk(folder.text, &(folder_visitor){note_path, c}, &c->cause);
  }
  succeeded(c, ok);
  name_map_free(&beside);
}

static void read_file(compiler *c, const char *name, file_role role) {
  const dodo_options *options = c->request->options;
  for (size_t i = 0; i < options->file_count; i++) {
    const char *path = options->files[i].name;
    if (!name_equal(file_base_name(path), name) || !strcmp(path, c->request->file->name)) continue;
    add_file(c, &options->files[i], role);
    return;
  }
  if (c->request->is_on_disk && !c->has_listed_folder) list_folder(c);
  c->has_listed_folder = true;
  const name_entry *entry = name_map_find(&c->folder, name);
  found_file found = {0};
  if (entry && succeeded(c, found_file_read(&found, c->paths.bytes + entry->value, &c->cause)))
    add_file(c, &found.file, role);
  found_file_free(&found);
}

static void refuse_missing_file(compiler *c, const token *name) {
  suggestion nearest = {name->text};
  offer_names(&nearest, &c->folder);
  word folder = folder_name(c);
  if (!name_ends_with(name->text, ".sc") || strpbrk(name->text, "/\\"))
    REFUSE(c, name->at, "expected the name of a file, with .sc and without its folder%s",
           advice_for(c, &nearest).text);
  else if (!c->request->is_on_disk)
    REFUSE(c, name->at, "there is no %s in the option 'files'", name->text);
  else if (c->folder.count || !c->error_count) /* a folder that is missing gets one error */
    REFUSE(c, name->at,
           "there is no %s in or below the folder '%.*s' beside %s (links are not followed)%s",
           name->text, SHOW(folder), folder.text, advice_for(c, &nearest).text);
}

source_file *find_file(compiler *c, const token *name, file_role role) {
  const name_entry *known = name_map_find(&c->file_numbers, name->text);
  if (known) return &c->files[known->value];
  int number = c->file_count;
  if (c->is_scanning && name_ends_with(name->text, ".sc")) read_file(c, name->text, role);
  if (c->file_count > number && remember(c, &c->file_numbers, name->text, (size_t)number))
    return &c->files[number];
  c->lacks_names = true;
  if (!c->is_scanning) refuse_missing_file(c, name);
  return NULL;
}
