/* dodo check: what the real game would misread or crash on. */
#include "bindings/cli/command.h"
#include "bindings/report/escape.h"
#include "bindings/report/output.h"
#include "runtime/base/file.h"
#include "runtime/base/names.h"
#include "runtime/base/platform.h"
#include "runtime/check/check.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  check_setting setting;
  diagnostics found;
  size_t checked;
  bool unreadable;
} checkup;

/* A file that cannot be read is reported at once, and the others are still checked. */
static void complain(checkup *job, const dodo_error *error) {
  report_error(error);
  job->unreadable = true;
}

static void check_one(checkup *job, const char *path, const char *folder) {
  found_file file = {0};
  dodo_error error;
  job->setting.folder = folder;
  if (found_file_read(&file, path, &error) && check_file(&file, &job->setting, &job->found, &error))
    job->checked++;
  else
    complain(job, &error);
  found_file_free(&file);
}

static bool collect(void *files, const char *path, entry_kind kind, dodo_error *error) {
  folder_list *list = files;
  if (kind != ENTRY_FILE || file_kind_by_name(path) == OTHER_FILE) return true;
  char *copy = ARRAY_GROW(list->names, list->capacity, list->count) ? copy_text(path) : NULL;
  if (!copy) return FAIL_MEMORY(error);
  list->names[list->count++] = copy;
  return true;
}

/* Where a folder holds several games or mods, each weapon.dat is judged by its own: the folder
 * that it is in, or the one above "data". */
static void check_apart(checkup *job, const char *path) {
  buffer own = {0};
  dodo_error error;
  file_beside(&own, path, "");
  if (own.size > 1) own.bytes[--own.size] = 0;
  if (name_equal(file_base_name(buffer_string(&own)), "data")) own.bytes[own.size - 4] = 0;
  if (buffer_ok(&own, &error))
    check_one(job, path, buffer_string(&own));
  else
    complain(job, &error);
  buffer_free(&own);
}

static void check_folder(checkup *job, const char *folder) {
  folder_list files = {0};
  dodo_error error;
  bool ok = folder_walk(folder, &(folder_visitor){collect, &files}, &error);
  if (ok && !files.count)
    ok = FAIL(&error, DODO_NO_FILE, "%s: holds no flight*.dat, weapon.dat or .ide file", folder);
  if (!ok) complain(job, &error);
  size_t weapon_files = 0;
  for (size_t i = 0; i < files.count; i++)
    weapon_files += file_kind_by_name(files.names[i]) == WEAPONS_FILE;
  for (size_t i = 0; ok && i < files.count; i++) {
    if (weapon_files > 1 && file_kind_by_name(files.names[i]) == WEAPONS_FILE)
      check_apart(job, files.names[i]);
    else
      check_one(job, files.names[i], folder);
  }
  folder_list_free(&files);
}

static void add_member(buffer *out, const char *name, const char *text) {
  buffer_printf(out, ", \"%s\": ", name);
  escape_json(out, text, strlen(text));
}

static int print_json(const diagnostics *found) {
  buffer out = {0};
  buffer_char(&out, '[');
  for (size_t i = 0; i < found->count; i++) {
    const dodo_diagnostic *finding = &found->items[i];
    buffer_text(&out, i ? ",\n  {\"file\": " : "\n  {\"file\": ");
    escape_json(&out, finding->file, strlen(finding->file));
    buffer_printf(&out, ", \"line\": %d", finding->line);
    add_member(&out, "severity", finding->is_error ? "error" : "warning");
    add_member(&out, "rule", finding->rule);
    add_member(&out, "message", finding->message);
    buffer_char(&out, '}');
  }
  buffer_text(&out, found->count ? "\n]\n" : "]\n");
  return deliver(&out, NULL);
}

static void print_count(size_t count, const char *what, const char *after) {
  if (count) fprintf(stderr, "%zu %s%s%s", count, what, count == 1 ? "" : "s", after);
}

static void print_findings(const checkup *job, size_t errors) {
  report_diagnostics(stdout, job->found.items, job->found.count);
  if (!job->checked) return;
  size_t warnings = job->found.count - errors;
  fflush(stdout);
  print_count(job->checked, "file", job->found.count ? " checked: " : " checked: no faults\n");
  print_count(errors, "error", warnings ? ", " : "\n");
  print_count(warnings, "warning", "\n");
}

static int conclude(const checkup *job, const char *format) {
  size_t errors = 0;
  for (size_t i = 0; i < job->found.count; i++) errors += job->found.items[i].is_error;
  int status = EXIT_FINE;
  if (format && !strcmp(format, "json"))
    status = print_json(&job->found);
  else
    print_findings(job, errors);
  if (status != EXIT_FINE || job->unreadable) return EXIT_USAGE;
  return errors ? EXIT_FAILED : EXIT_FINE;
}

static int run(const invocation *call) {
  dodo_error error;
  if (!search_check_folders(&call->options, &error)) return report_error(&error);
  const char **ides = (const char **)calloc((size_t)call->argument_count, sizeof *ides);
  if (!ides) return report_message(DODO_NO_MEMORY, "out of memory");
  checkup job = {{call->options, ides}};
  for (int i = 0; i < call->argument_count; i++) {
    const char *path = call->arguments[i];
    if (file_kind_by_name(path) == IDE_FILE && platform_kind(path) == ENTRY_FILE)
      ides[job.setting.ide_count++] = path;
  }
  for (int i = 0; i < call->argument_count; i++) {
    if (platform_kind(call->arguments[i]) == ENTRY_FOLDER)
      check_folder(&job, call->arguments[i]);
    else
      check_one(&job, call->arguments[i], NULL);
  }
  int status = conclude(&job, flag_value(call, "format"));
  diagnostics_free(&job.found);
  free((void *)ides);
  return status;
}

static const char *const formats[] = {"text", "json", NULL};

static const command_flag flags[] = {
    {"format", 0, "NAME", "text (default), or json with every finding in full", formats}, {0}};

const command check_command = {
    .name = "check",
    .usage = "PATH...",
    .summary = "Find what the real game would misread or crash on",
    .details = "Each PATH is a flight*.dat, weapon.dat or .ide file, or a game or mod folder. The "
               "game is told from the nearest weapon.dat. Models are looked up in the .ide files "
               "named or nearby, and in those of --data. Exits 1 if there is an error, and 0 for "
               "warnings alone.",
    .example = "dodo check mymod\ndodo check data/paths/flight.dat --game vc",
    .flags = flags,
    .game_flags = "game data ground",
    .min_arguments = 1,
    .max_arguments = -1,
    .run = run};
