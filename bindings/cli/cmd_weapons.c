/* dodo weapons: a weapon.dat as a table, in full, or against another. */
#include "bindings/cli/command.h"
#include "bindings/report/output.h"
#include "bindings/report/weapon_view.h"
#include "runtime/base/edition.h"
#include "runtime/base/names.h"
#include "runtime/base/platform.h"
#include "runtime/data/armoury.h"

#include <stdlib.h>
#include <string.h>

static const char *const formats[] = {"text", "json", "csv", NULL};

typedef struct {
  const invocation *call;
  const char *file;
  const char **names, **ides;
  const char **folders; /* a free place, then those of --data */
  size_t name_count, ide_count;
} query;

/* The first argument is a file if it exists or is spelt like one; "PISTOL/2" is a weapon. */
static bool is_file_name(const char *argument) {
  const char *slash = strchr(argument, '/');
  return platform_kind(argument) != ENTRY_MISSING || !strcmp(argument, SAMPLE_FOLDER) ||
         strpbrk(argument, ".\\") || (slash && !word_is_number(word_of(slash + 1)));
}

static void sort_arguments(query *asked) {
  for (int i = 0; i < asked->call->argument_count; i++) {
    const char *argument = asked->call->arguments[i];
    if (name_ends_with(argument, ".ide"))
      asked->ides[asked->ide_count++] = argument;
    else if (!asked->file && !asked->name_count && is_file_name(argument))
      asked->file = argument;
    else
      asked->names[asked->name_count++] = argument;
  }
}

/* `file` is a weapon.dat, a folder that lies over those of --data, or NULL for those alone. */
static weapon_table *read_table(const query *asked, const char *file, dodo_edition edition,
                                dodo_error *error) {
  dodo_options where = asked->call->options;
  if (!search_check_folders(&where, error)) return NULL;
  if (!file && !where.data_count) file = SAMPLE_FOLDER;
  armoury files = {file, &where, asked->ides, asked->ide_count};
  if (file && (!strcmp(file, SAMPLE_FOLDER) || platform_kind(file) == ENTRY_FOLDER)) {
    asked->folders[0] = file;
    where.game = edition;
    where.data = asked->folders;
    where.data_count++;
    files.path = NULL;
  }
  diagnostics found = {0};
  weapon_table *table = armoury_read(&files, &(reading){edition, &found}, error);
  if (table && where.strict && !diagnostics_clean(&found, 0, error)) {
    weapons_free(table);
    table = NULL;
  }
  if (table) report_diagnostics(stderr, found.items, found.count);
  diagnostics_free(&found);
  return table;
}

/* The row of NAME or TYPE, at skill 1 unless /SKILL follows. */
static const weapon *look_up(const weapon_table *table, const char *name, dodo_error *error) {
  char bare[100];
  int32_t type, skill = 1;
  const char *slash = strchr(name, '/');
  if (slash && !word_integer(word_of(slash + 1), &skill)) slash = NULL;
  snprintf(bare, sizeof bare, "%.*s", slash ? (int)(slash - name) : (int)sizeof bare - 1, name);
  return word_integer(word_of(bare), &type) ? weapons_by_type(table, type, skill, error)
                                            : weapons_by_name(table, bare, skill, error);
}

/* A row answers to its key, to its name without the skill, and to its type. */
static bool answers_to(const weapon *row, const char *key, const char *name) {
  weapon_value value;
  int32_t type;
  if (name_equal(key, name)) return true;
  if (word_integer(word_of(name), &type))
    return weapon_get(row, FIELD_TYPE, &value) && value.number == type;
  return weapon_get(row, FIELD_NAME, &value) && name_equal(value.word, name);
}

/* Adds the rows of that name, or all if it is NULL. */
static bool add_rows(weapon_list *list, const weapon_table *table, const char *name,
                     dodo_error *error) {
  static const weapon *(*const kinds[])(const weapon_table *, size_t) = {weapons_row,
                                                                         weapons_aim_row};
  buffer key = {0};
  const weapon *row, *named = name ? look_up(table, name, error) : NULL;
  for (size_t kind = 0; kind < COUNT(kinds); kind++) {
    for (size_t i = 0; !key.failed && (row = kinds[kind](table, i)); i++) {
      buffer_clear(&key);
      view_key(&key, row);
      if (name && row != named && !answers_to(row, buffer_string(&key), name)) continue;
      key.failed |= !array_grow((void *)&list->rows, &list->capacity, list->count, sizeof(void *));
      if (!key.failed) list->rows[list->count++] = row;
    }
  }
  bool ok = buffer_ok(&key, error);
  buffer_free(&key);
  return ok;
}

/* A name must be in one of the two tables, of which the second may be NULL. */
static bool select_rows(const query *asked, weapon_table *const tables[2], weapon_list lists[2],
                        dodo_error *error) {
  for (size_t i = 0; i == 0 || i < asked->name_count; i++) {
    size_t before = lists[0].count + lists[1].count;
    for (int side = 0; side < 2 && tables[side]; side++)
      if (!add_rows(&lists[side], tables[side], asked->names[i], error)) return false;
    if (lists[0].count + lists[1].count > before) continue;
    look_up(tables[0], asked->names[i], error); /* It says why there is none. */
    return false;
  }
  return true;
}

static bool read_tables(const query *asked, weapon_table *tables[2], dodo_error *error) {
  const char *other = flag_value(asked->call, "diff");
  tables[0] = read_table(asked, asked->file, asked->call->options.game, error);
  if (!tables[0] || !other) return tables[0] != NULL;
  dodo_edition edition = weapons_edition(tables[0]);
  tables[1] = read_table(asked, other, strcmp(other, SAMPLE_FOLDER) ? DODO_AUTO : edition, error);
  if (!tables[1] || weapons_edition(tables[1]) == edition) return tables[1] != NULL;
  return FAIL(error, DODO_MISUSE, "%s: its weapons are of %s, and cannot be compared with %s's",
              other, edition_title(weapons_edition(tables[1])), edition_title(edition));
}

static int show(const query *asked, const weapon_list lists[2]) {
  const char *chosen = flag_value(asked->call, "format");
  view_format format = chosen ? (view_format)name_index(formats, chosen) : VIEW_TEXT;
  buffer out = {0};
  if (flag_value(asked->call, "diff"))
    view_diff(&out, &lists[0], &lists[1], format);
  else if (format == VIEW_JSON)
    view_json(&out, lists);
  else if (format == VIEW_CSV)
    view_csv(&out, lists);
  else if (asked->name_count)
    view_in_full(&out, lists);
  else
    view_table(&out, lists);
  return deliver(&out, NULL);
}

static int run(const invocation *call) {
  size_t room = (size_t)call->argument_count + 1;
  size_t data_count = call->options.data_count;
  const char **storage = (const char **)calloc(2 * room + 1 + data_count, sizeof *storage);
  if (!storage) return report_message(DODO_NO_MEMORY, "out of memory");
  query asked = {.call = call, .names = storage, .ides = storage + room};
  asked.folders = storage + 2 * room;
  for (size_t i = 0; i < data_count; i++) asked.folders[i + 1] = call->options.data[i];
  weapon_table *tables[2] = {0};
  weapon_list lists[2] = {0};
  dodo_error error;
  sort_arguments(&asked);
  bool ok = read_tables(&asked, tables, &error) && select_rows(&asked, tables, lists, &error);
  if (ok) lists[0].edition = weapons_edition(tables[0]);
  int status = ok ? show(&asked, lists) : report_error(&error);
  for (int side = 0; side < 2; side++) {
    weapons_free(tables[side]);
    free((void *)lists[side].rows);
  }
  free((void *)storage);
  return status;
}

static const command_flag flags[] = {
    {"format", 0, "NAME", "text (default), json or csv", formats},
    {"diff", 0, "OTHER", "list what changes from FILE to this file or folder"},
    {0}};

const command weapons_command = {
    .name = "weapons",
    .usage = "[FILE] [NAME...]",
    .summary = "Show a weapon.dat, or what a mod changed in it",
    .details = "FILE is a weapon.dat or a folder; without one, --data is used, or else the sample. "
               "Each NAME is shown in full: a name, a type number, NAME/SKILL, or %GROUP for an "
               "aim row. Model names come from the .ide files nearby, and from any that you add.",
    .example = "dodo weapons --game vc\ndodo weapons data/weapon.dat Colt45\n"
               "dodo weapons stock/weapon.dat --diff mymod",
    .flags = flags,
    .game_flags = "game data strict",
    .max_arguments = -1,
    .run = run};
