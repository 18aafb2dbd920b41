/* dodo weapons: a weapon.dat as a table, in full, or against another. */
#include "runtime/base/diagnostics.h"
#include "runtime/base/edition.h"
#include "runtime/base/file.h"
#include "runtime/base/platform.h"
#include "runtime/base/words.h"
#include "tools/cli/command.h"
#include "tools/report/weapon_view.h"

#include <stdlib.h>
#include <string.h>

static const char *const formats[] = {"text", "json", "csv", NULL};

typedef struct {
  const invocation *call;
  const char *file;
  const char **names;
  dodo_file *ides; /* each owns its bytes */
  size_t name_count, ide_count;
} query;

/* The first argument is a file if it exists or is spelt like one; "PISTOL/2" is a weapon. */
static bool is_file_name(const char *argument) {
  const char *slash = strchr(argument, '/');
  return platform_kind(argument) != ENTRY_MISSING || !strcmp(argument, DODO_SAMPLE) ||
         strpbrk(argument, ".\\") ||
         (slash && !word_is_number(word_of(slash + 1)) && name_find(skill_names, slash + 1) < 0);
}

static bool sort_arguments(query *asked, dodo_error *error) {
  for (int i = 0; i < asked->call->argument_count; i++) {
    const char *argument = asked->call->arguments[i];
    if (name_ends_with(argument, ".ide")) {
      buffer text = {0};
      if (!file_read(argument, &text, error)) return false;
      asked->ides[asked->ide_count++] = (dodo_file){argument, text.bytes, text.size};
    } else if (!asked->file && !asked->name_count && is_file_name(argument)) {
      asked->file = argument;
    } else {
      asked->names[asked->name_count++] = argument;
    }
  }
  return true;
}

static dodo_weapons *read_table(const query *asked, const char *file, dodo_edition edition,
                                dodo_error *error) {
  dodo_options options = asked->call->options;
  options.game = edition;
  options.files = asked->ides;
  options.file_count = asked->ide_count;
  diagnostics found = {0};
  dodo_reporter reporter = diagnostics_reporter(&found);
  dodo_weapons *table = dodo_read_weapons(file, &options, &reporter, error);
  report_diagnostics(stderr, found.items, found.count);
  diagnostics_free(&found);
  return table;
}

/* The row of NAME or TYPE, at skill 1 unless /SKILL follows. */
static const dodo_row *look_up(const dodo_weapons *table, const char *name, dodo_error *error) {
  char bare[100];
  int32_t type, skill = 1;
  const char *slash = strchr(name, '/');
  if (slash && !word_integer(word_of(slash + 1), &skill)) skill = name_find(skill_names, slash + 1);
  if (skill < 0 && !word_is_number(word_of(slash + 1))) slash = NULL, skill = 1;
  snprintf(bare, sizeof bare, "%.*s", slash ? (int)(slash - name) : (int)sizeof bare - 1, name);
  return word_integer(word_of(bare), &type) ? dodo_row_by_type(table, type, skill, error)
                                            : dodo_row_by_name(table, bare, skill, error);
}

/* A row answers to its key, to its name without the skill, and to its type. */
static bool answers_to(const dodo_row *row, const char *name) {
  dodo_field field;
  int32_t type;
  if (name_equal(view_key(row).text, name)) return true;
  if (word_integer(word_of(name), &type))
    return dodo_row_field(row, "type", &field) && field.number == type;
  return dodo_row_field(row, "name", &field) && name_equal(field.text, name);
}

/* Adds the rows of that name, or all if it is NULL. */
static bool add_rows(weapon_list *list, const dodo_weapons *table, const char *name,
                     dodo_error *error) {
  const dodo_row *row, *named = name ? look_up(table, name, error) : NULL;
  list->table = table;
  list->edition = dodo_weapons_game(table);
  for (size_t i = 0; (row = dodo_row_at(table, i)); i++) {
    if (list->is_balance && !dodo_row_field(row, "name", &(dodo_field){0})) continue;
    if (name && row != named && !answers_to(row, name)) continue;
    if (!array_grow((void *)&list->rows, &list->capacity, list->count, sizeof(void *)))
      return FAIL_MEMORY(error);
    list->rows[list->count++] = row;
  }
  return true;
}

/* A name must be in one of the two tables, of which the second may be NULL. */
static bool select_rows(const query *asked, dodo_weapons *const tables[2], weapon_list lists[2],
                        dodo_error *error) {
  for (size_t i = 0; i == 0 || i < asked->name_count; i++) {
    size_t before = lists[0].count + lists[1].count;
    for (int side = 0; side < 2 && tables[side]; side++)
      if (!add_rows(&lists[side], tables[side], asked->names[i], error)) return false;
    if (!asked->names[i] || lists[0].count + lists[1].count > before) continue;
    look_up(tables[0], asked->names[i], error); /* It says why there is none. */
    return false;
  }
  return true;
}

static bool read_tables(const query *asked, dodo_weapons *tables[2], dodo_error *error) {
  const char *other = flag_value(asked->call, "diff");
  tables[0] = read_table(asked, asked->file, asked->call->options.game, error);
  if (!tables[0] || !other) return tables[0] != NULL;
  dodo_edition edition = dodo_weapons_game(tables[0]);
  tables[1] = read_table(asked, other, strcmp(other, DODO_SAMPLE) ? DODO_AUTO : edition, error);
  if (!tables[1] || dodo_weapons_game(tables[1]) == edition) return tables[1] != NULL;
  return FAIL_AT(error, other, 0, DODO_MISUSE,
                 "its weapons are of %s, and cannot be compared with %s's",
                 edition_title(dodo_weapons_game(tables[1])), edition_title(edition));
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
  else if (asked->name_count && !lists->is_balance)
    view_in_full(&out, lists);
  else
    view_table(&out, lists);
  return write_result(&out);
}

static int run(const invocation *call) {
  size_t room = (size_t)call->argument_count + 1;
  query asked = {call, .names = (const char **)calloc(room, sizeof(char *)),
                 .ides = calloc(room, sizeof(dodo_file))};
  dodo_weapons *tables[2] = {0};
  weapon_list lists[2] = {0};
  lists[0].is_balance = lists[1].is_balance = flag_value(call, "balance") != NULL;
  dodo_error error;
  bool ok = ((asked.names && asked.ides) || FAIL_MEMORY(&error)) &&
            sort_arguments(&asked, &error) && read_tables(&asked, tables, &error) &&
            select_rows(&asked, tables, lists, &error);
  int status = ok ? show(&asked, lists) : report_error(&error);
  if (dodo_weapons_are_sample(tables[0]) || dodo_weapons_are_sample(tables[1]))
    report_sample(stderr, DODO_SAMPLE_WEAPONS);
  for (int side = 0; side < 2; side++) {
    dodo_free_weapons(tables[side]);
    free((void *)lists[side].rows);
  }
  for (size_t i = 0; i < asked.ide_count; i++) free((void *)asked.ides[i].bytes);
  free(asked.ides);
  free((void *)asked.names);
  return status;
}

static const command_flag flags[] = {
    {"format", 0, "NAME", "text (default), json or csv", formats},
    {"balance", 0, NULL, "show the pace of fire, and the shots and time that a kill takes"},
    {"diff", 0, "OTHER", "list what changes from FILE to this file or folder"},
    {0}};

const command weapons_command = {
    .name = "weapons",
    .usage = "[FILE] [NAME...]",
    .summary = "Show a weapon.dat, or what a mod changed in it",
    .details =
        "FILE is a weapon.dat or a folder; without one, --data is used, or else the sample. "
        "Each NAME is shown in full: a name, a type number, NAME/SKILL as in AK47/hitman, or %GROUP for an "
        "aim row. Model names come from the .ide files nearby, and from any that you add.",
    .example =
        "dodo weapons --game vc\ndodo weapons data/weapon.dat Colt45\n"
        "dodo weapons stock/weapon.dat --diff mymod\ndodo weapons stock --balance --diff mymod",
    .flags = flags,
    .game_flags = "game data strict",
    .run = run};
