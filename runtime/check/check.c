#include "runtime/check/check.h"

#include "runtime/base/file.h"
#include "runtime/base/platform.h"
#include "runtime/data/adjuster.h"
#include "runtime/data/ide.h"
#include "runtime/data/route.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each pass makes at least one kind of mend on every line that still needs any. */
enum { MAX_MENDING_PASSES = 32 };

/* The file that is being checked or mended. */
typedef struct {
  check_setting *setting;
  file_kind kind;
  dodo_edition edition;
  bool has_adjuster;
} checked_file;

/* What is wrong with a file is among the findings, so only a lack of memory stops the work. */
static bool can_go_on(bool ok, const dodo_error *error) {
  return ok || error->status != DODO_NO_MEMORY;
}

/* Adds the folder of a file, or for a file in "paths" the folder above that. The current folder
 * does not show its name, but is taken for "paths" if the file is there by that name too. */
static void add_data_folder(buffer *out, const char *file) {
  file_beside(out, file, "");
  const char *folder = buffer_string(out);
  int number = path_number(file);
  char again[32];
  snprintf(again, sizeof again, "../paths/%s", number ? path_file_name(number) : "");
  bool is_current = !*folder || !strcmp(folder, "./") || !strcmp(folder, ".\\");
  if (name_ends_with(folder, "paths/") || name_ends_with(folder, "paths\\") ||
      (is_current && platform_kind(again) == ENTRY_FILE))
    buffer_text(out, "..");
  if (!out->size) buffer_char(out, '.');
}

/* What is known of a folder: the game of its weapon.dat in the low bits, and these flags. */
enum { EDITION_BITS = 3, HAS_WEAPONS = 4, HAS_ADJUSTER = 8 };

/* Finding a file in any letter case means listing its folder, which would take quadratic time if
 * it were done for each file there. */
static bool inspect_folder(check_setting *setting, const char *folder, uint32_t *traits,
                           dodo_error *error) {
  setting->folders.keeps_case = true;
  const name_entry *known = name_map_find(&setting->folders, folder);
  if (known) {
    *traits = known->value;
    return true;
  }
  found_file weapons = {0}, config = {0};
  dodo_edition detected = DODO_AUTO;
  dodo_options where = {.data = &folder, .data_count = 1};
  bool ok = search_file(&where, WEAPON_DAT, &weapons, error) &&
            weapons_detect(&weapons.file, &detected, error) &&
            search_beside(&where, &weapons, ADJUSTER_DAT, &config, error);
  *traits =
      detected | (weapons.file.name ? HAS_WEAPONS : 0U) | (config.file.name ? HAS_ADJUSTER : 0U);
  found_file_free(&weapons);
  found_file_free(&config);
  return can_go_on(ok, error) && name_map_set(&setting->folders, folder, *traits, error);
}

/* A path or .ide file belongs to the game of the weapon.dat nearest to it. */
static bool infer_edition(checked_file *it, const char *path, dodo_error *error) {
  buffer folder = {0};
  uint32_t traits = 0;
  add_data_folder(&folder, path);
  bool ok = buffer_ok(&folder, error) && inspect_folder(it->setting, folder.bytes, &traits, error);
  if (ok && !(traits & HAS_WEAPONS) && it->setting->folder)
    ok = inspect_folder(it->setting, it->setting->folder, &traits, error);
  dodo_edition detected = (dodo_edition)(traits & EDITION_BITS);
  it->has_adjuster = traits & HAS_ADJUSTER;
  if (it->edition == DODO_AUTO && !(it->kind == PATH_FILE && detected == DODO_SA))
    it->edition = detected;
  buffer_free(&folder);
  return ok;
}

void check_setting_free(check_setting *setting) {
  name_map_free(&setting->folders);
}

bool folder_edition(check_setting *setting, dodo_edition *edition, dodo_error *error) {
  uint32_t traits = 0;
  bool ok = !setting->folder || inspect_folder(setting, setting->folder, &traits, error);
  *edition = (dodo_edition)(traits & EDITION_BITS);
  return ok;
}

bool path_edition(const char *path, dodo_edition *edition, dodo_error *error) {
  check_setting none = {0};
  checked_file it = {&none, PATH_FILE, *edition};
  bool ok = *edition != DODO_AUTO || infer_edition(&it, path, error);
  *edition = it.edition;
  check_setting_free(&none);
  return ok;
}

/* Tells a path from an .ide file, once weapon rows are ruled out. A path has a line that starts
 * with three numbers. */
static bool kind_by_lines(const dodo_file *file, file_kind *kind, dodo_error *error) {
  text_reader in;
  const word *words = in.line.words;
  bool is_text = text_open(&in, file, &(reading){0}, error);
  if (!is_text && error->status == DODO_BAD_DATA)
    error_append(error, "; to check a compiled script, end its name in .scm or .cs");
  while (is_text && *kind == OTHER_FILE && text_next(&in)) {
    if (ide_opens_section(&in.line)) *kind = IDE_FILE;
    if (in.line.count >= 3 && word_is_number(words[0]) && word_is_number(words[1]) &&
        word_is_number(words[2]))
      *kind = PATH_FILE;
  }
  return text_close(&in) &&
         (*kind != OTHER_FILE ||
          FAIL_AT(error, file->name, 0, DODO_BAD_DATA,
                  "holds no path nodes, weapon rows or .ide sections; name a flight*.dat, "
                  "weapon.dat or .ide file (check also takes .scm, .cs and .sasm)"));
}

/* Works out the kind of a file whose name no game uses, such as weapon_old.dat or mine.txt. */
static bool guess_kind(const dodo_file *file, file_kind *kind, dodo_error *error) {
  static const struct {
    const char *start;
    file_kind kind;
  } names[] = {{"weapon", WEAPONS_FILE}, {"flight", PATH_FILE}, {"gtasa_weapon", ADJUSTER_FILE}};
  dodo_edition detected;
  if (!weapons_detect(file, &detected, error)) return false;
  const char *name = file_base_name(file->name);
  for (size_t i = 0; i < COUNT(names); i++) {
    size_t size = strlen(names[i].start);
    if (strlen(name) >= size && word_is((word){name, size}, names[i].start)) *kind = names[i].kind;
  }
  if (detected != DODO_AUTO) *kind = WEAPONS_FILE;
  return *kind != OTHER_FILE || kind_by_lines(file, kind, error);
}

static bool identify(const found_file *file, check_setting *setting, checked_file *it,
                     dodo_error *error) {
  *it = (checked_file){setting, file_kind_by_name(file->file.name), setting->options.game};
  if (it->kind == OTHER_FILE && !guess_kind(&file->file, &it->kind, error)) return false;
  if (file->origin != FROM_DISK || (it->kind != PATH_FILE && it->kind != IDE_FILE)) return true;
  return infer_edition(it, file->file.name, error);
}

static bool scan_path(const checked_file *it, const dodo_file *file, const reading *how,
                      dodo_error *error) {
  flight_path path;
  if (!path_read(file, how, &path, error)) return can_go_on(false, error);
  dodo_options options = it->setting->options;
  options.game = it->edition == DODO_AUTO ? DODO_GTA3 : it->edition;
  if (how->found) route_check(&path, path_number(file->name), &options, how->found);
  path_free(&path);
  return true;
}

static bool scan_weapons(const checked_file *it, const found_file *file, const reading *how,
                         dodo_error *error) {
  check_setting *setting = it->setting;
  weapon_sources around = {file->file.name,    &setting->options, setting->ide_paths,
                           setting->ide_count, setting->folder,   .only_own_findings = true};
  weapon_table *table = weapons_load_file(&around, file, how, error);
  bool ok = table || error->status == DODO_BAD_DATA;
  dodo_free_weapons(table);
  return ok;
}

static bool scan(const checked_file *it, const found_file *file, reading how, dodo_error *error) {
  how.edition = it->edition;
  if (it->kind == PATH_FILE) return scan_path(it, &file->file, &how, error);
  if (it->kind == WEAPONS_FILE) return scan_weapons(it, file, &how, error);
  model_list models = {.has_adjuster = it->has_adjuster};
  adjuster added = {0};
  bool ok = it->kind == IDE_FILE ? ide_read(&file->file, &how, &models, error)
                                 : adjuster_read(&file->file, &how, &added, error);
  models_free(&models);
  adjuster_free(&added);
  return can_go_on(ok, error);
}

/* Findings about the whole file come last. */
static int compare_findings(const void *left, const void *right) {
  const dodo_diagnostic *a = left, *b = right;
  unsigned first = (unsigned)a->line - 1, second = (unsigned)b->line - 1;
  if (first != second) return first < second ? -1 : 1;
  return strcmp(a->message, b->message);
}

bool check_file(const found_file *file, check_setting *setting, diagnostics *found,
                dodo_error *error) {
  checked_file it;
  size_t first = found->count;
  if (!identify(file, setting, &it, error) ||
      !scan(&it, file, (reading){.found = found, .thorough = true}, error))
    return false;
  if (found->count > first)
    qsort(found->items + first, found->count - first, sizeof *found->items, compare_findings);
  return !found->failed || FAIL_MEMORY(error);
}

bool fix_file(const found_file *file, check_setting *setting, buffer *out, dodo_error *error) {
  checked_file it;
  buffer next = {0};
  found_file copy = {file->file, file->origin};
  bool ok = text_decode(&file->file, &next, error) && identify(file, setting, &it, error);
  for (int pass = 0; ok && pass < MAX_MENDING_PASSES; pass++) {
    buffer_clear(&next);
    ok = scan(&it, &copy, (reading){.mended = &next}, error) && buffer_ok(&next, error);
    bool is_same = next.size == copy.file.size &&
                   (!next.size || !memcmp(next.bytes, copy.file.bytes, next.size));
    buffer spare = *out;
    *out = next;
    next = spare;
    copy.file = (dodo_file){file->file.name, buffer_string(out), out->size};
    if (is_same) break;
  }
  buffer_free(&next);
  return ok;
}
