/* Checks the files that are named, and those that it finds in folders. */
#include "runtime/check/check.h"
#include "runtime/compile/compile.h"
#include "runtime/scm/script.h"

typedef struct {
  check_setting setting;
  const dodo_reporter *reporter;
  const dodo_opcode_table *opcodes; /* or NULL */
  size_t checked;
} check_job;

/* A file that cannot be read is a finding, and the others are still checked. */
static bool report_failure(const check_job *job, const char *path, const char *rule, bool is_error,
                           dodo_error *error) {
  if (error->status == DODO_NO_MEMORY) return false;
  dodo_diagnostic finding = finding_of_error(error, path, rule);
  finding.is_error = is_error;
  return diagnostics_report(&(diagnostics){&finding, 1}, job->reporter, error);
}

static bool is_script_name(const char *path) {
  return name_ends_with(path, ".scm") || name_ends_with(path, ".sasm") ||
         name_ends_with(path, ".sc") || has_cleo_extension(path);
}

/* A script that may be sound, but that dodo cannot read, is not counted as checked. A CLEO script
 * has no header to be damaged, so one that does not read may just be for another game. */
static bool report_unread(check_job *job, const char *name, dodo_error *error) {
  if (error->status != DODO_BAD_DATA) return false;
  bool is_damaged = strcmp(error->rule, "san-andreas") != 0 && !has_cleo_extension(name);
  job->checked += is_damaged;
  return report_failure(job, name, is_damaged ? "bad-script" : "not-checked", is_damaged, error);
}

/* With no `data`, a script's texts are those in the folders around it. */
static bool check_read_script(check_job *job, const dodo_script *read, const found_file *found,
                              dodo_error *error) {
  dodo_options where = job->setting.options;
  script_folders folders = {0};
  bool ok = where.data_count || found->origin != FROM_DISK ||
            search_script_folders(found->file.name, &folders, &where, error);
  game_texts texts = {0};
  ok = ok && texts_load(&where, &texts, error) &&
       diagnostics_report(&texts.refused, job->reporter, error) &&
       check_with_texts(read, &texts, job->reporter, error);
  texts_free(&texts);
  buffer_free(&folders.names);
  return ok;
}

static bool check_script(check_job *job, const found_file *found, dodo_error *error) {
  const dodo_options *options = &job->setting.options;
  const dodo_file *file = &found->file;
  /* In a folder, a file with CLEO's extension and no zero byte is source code: C#, or assembly. */
  if (job->setting.ides.folder && has_cleo_extension(file->name) &&
      !memchr(file->bytes, 0, file->size))
    return true;
  uint32_t traits = options->game;
  if (!traits && !folder_traits(&job->setting, job->setting.ides.folder, &traits, error))
    return false;
  dodo_edition game = (dodo_edition)(traits & EDITION_BITS);
  if (game == DODO_SA && !name_ends_with(file->name, ".sasm")) {
    (void)FAIL_RULE(error, "san-andreas", DODO_BAD_DATA, NO_SAN_ANDREAS);
    return report_unread(job, file->name, error);
  }
  opcode_set set = {job->opcodes, game == DODO_SA ? DODO_AUTO : options->game,
                    options->wiki_coordinates};
  dodo_script *read = read_script(
      (compile_request){set, file, found->origin == FROM_DISK, options, job->reporter}, 0, error);
  bool is_gta3script = name_ends_with(file->name, ".sc") || is_sanny_builder_file(file);
  if (!read && !is_gta3script) return report_unread(job, file->name, error);
  /* The compiler has told the reporter of each mistake that is in a line. */
  bool ok = read ? check_read_script(job, read, found, error) : error->column > 0;
  job->checked += ok;
  dodo_free_script(read);
  return ok;
}

/* Whether a .sc file lies below the folder of another, as main/jobs/taxi.sc does for main.sc. It
 * is then checked as a part of that one. */
static bool is_part_of_script(const name_map *files, const char *path) {
  for (size_t i = 0; i < files->count && name_ends_with(path, ".sc"); i++) {
    if (!name_ends_with(files->entries[i].name, ".sc")) continue;
    size_t size = strlen(files->entries[i].name) - strlen(".sc");
    if (size < strlen(path) && platform_is_separator(path[size]) &&
        words_equal((word){path, size}, (word){files->entries[i].name, size}))
      return true;
  }
  return false;
}

static bool check_one(check_job *job, const char *path, const char *folder, dodo_error *error) {
  found_file file = {0};
  diagnostics found = {0};
  job->setting.ides.folder = folder;
  bool ok = search_named(&job->setting.options, path, &file, error);
  if (ok && (is_script_name(path) || is_sanny_builder_file(&file.file))) {
    ok = check_script(job, &file, error);
  } else if (ok) {
    ok = check_file(&file, &job->setting, &found, error) &&
         diagnostics_report(&found, job->reporter, error);
    job->checked += ok;
  }
  diagnostics_free(&found);
  found_file_free(&file);
  return ok || report_failure(job, path, "unreadable", true, error);
}

static bool collect(void *files, const char *path, entry_kind kind, dodo_error *error) {
  bool is_wanted = file_kind_by_name(path) != OTHER_FILE || is_script_name(path);
  return kind != ENTRY_FILE || !is_wanted ||
         name_map_set(files, path, file_kind_by_name(path), error);
}

/* Where a folder holds several games or mods, each weapon.dat is judged by its own: the folder
 * that it is in, or the one above "data". */
static disk_path own_folder(const char *path) {
  disk_path own = path_beside(path, "");
  size_t size = strlen(own.text);
  if (size > 1) own.text[--size] = 0;
  if (name_equal(file_base_name(own.text), "data")) own.text[size - strlen("data")] = 0;
  return own;
}

static bool check_folder(check_job *job, const char *folder, dodo_error *error) {
  name_map files = {.keeps_case = true}; /* from each path to its kind */
  bool is_listed =
      folder_walk(folder, &(folder_visitor){collect, &files}, error) &&
      (files.count || FAIL_AT(error, folder, 0, DODO_NO_FILE,
                              "holds no flight*.dat, weapon.dat or .ide file, and no script"));
  bool ok = is_listed || report_failure(job, folder, "unreadable", true, error);
  size_t weapon_files = 0;
  for (size_t i = 0; i < files.count; i++) weapon_files += files.entries[i].value == WEAPONS_FILE;
  for (size_t i = 0; is_listed && ok && i < files.count; i++) {
    const char *path = files.entries[i].name;
    if (weapon_files > 1 && files.entries[i].value == WEAPONS_FILE)
      ok = check_one(job, path, own_folder(path).text, error);
    else if (!is_part_of_script(&files, path))
      ok = check_one(job, path, folder, error);
  }
  name_map_free(&files);
  return ok;
}

/* Lists the .ide files that are named, which serve every weapon.dat. Where several of those are
 * named, an .ide file beside one of them belongs to that mod alone, and is found from there. */
static bool list_ides(const char *const *paths, size_t count, ide_sources *ides,
                      dodo_error *error) {
  name_map mods = {.keeps_case = true};
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++)
    if (file_kind_by_name(paths[i]) == WEAPONS_FILE)
      ok = name_map_set(&mods, path_beside(paths[i], "").text, 0, error);
  for (size_t i = 0; ok && i < count; i++)
    if (file_kind_by_name(paths[i]) == IDE_FILE && platform_kind(paths[i]) == ENTRY_FILE &&
        (mods.count < 2 || !name_map_find(&mods, path_beside(paths[i], "").text)))
      ok = APPEND(ides->paths, paths[i]) || FAIL_MEMORY(error);
  name_map_free(&mods);
  return ok;
}

bool dodo_check(const dodo_opcode_table *opcodes, const char *const *paths, size_t count,
                const dodo_options *options, const dodo_reporter *reporter, size_t *checked,
                dodo_error *error) {
  CHECK_GIVEN(error, are_all_given(paths, count));
  check_job job = {.reporter = reporter, .opcodes = opcodes};
  bool ok = search_take_options(options, &job.setting.options, error) &&
            search_warn_of_folders(&job.setting.options, reporter, error) &&
            list_ides(paths, count, &job.setting.ides, error);
  for (size_t i = 0; ok && i < count; i++)
    ok = platform_kind(paths[i]) == ENTRY_FOLDER ? check_folder(&job, paths[i], error)
                                                 : check_one(&job, paths[i], NULL, error);
  if (checked) *checked = job.checked;
  name_map_free(&job.setting.folders);
  free((void *)job.setting.ides.paths.items);
  return ok;
}
