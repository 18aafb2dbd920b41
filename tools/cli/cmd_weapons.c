/* dodo weapons: a weapon.dat as a table, in full, or against another. */
#include "runtime/base/words.h"
#include "tools/cli/command.h"
#include "tools/report/weapon_view.h"

static const char *const formats[] = {"text", "json", "csv", NULL};

typedef struct {
  const invocation *call;
  const char *file;
  LIST(const char *) names;
  LIST(dodo_file) ides; /* each owns its bytes */
  weapon_list lists[2]; /* the second is for --diff */
} query;

/* The first argument is a file if it exists or is spelt like one; "PISTOL/2" is a weapon. */
static bool is_file_name(const char *argument) {
  const char *slash = strchr(argument, '/');
  return platform_kind(argument) != ENTRY_MISSING || !strcmp(argument, DODO_SAMPLE) ||
         strpbrk(argument, ".\\") ||
         (slash && !word_is_number(word_of(slash + 1)) && name_find(skill_names, slash + 1) < 0);
}

static bool sort_argument(query *asked, const char *argument, dodo_error *error) {
  if (name_ends_with(argument, ".ide")) {
    buffer text = {0};
    if (!file_read(argument, &text, error)) return false;
    if (APPEND(asked->ides, (dodo_file){argument, text.bytes, text.size})) return true;
    buffer_free(&text);
    return FAIL_MEMORY(error);
  }
  if (asked->file || asked->names.count || !is_file_name(argument))
    return APPEND(asked->names, argument) || FAIL_MEMORY(error);
  asked->file = argument;
  return true;
}

static bool read_table(const query *asked, weapon_list *list, const char *file,
                       dodo_edition edition, dodo_error *error) {
  dodo_options options = asked->call->options;
  options.game = edition;
  options.files = asked->ides.items;
  options.file_count = asked->ides.count;
  diagnostics found = {0};
  dodo_reporter reporter = diagnostics_reporter(&found);
  list->table = dodo_read_weapons(file, &options, &reporter, error);
  list->edition = dodo_weapons_game(list->table);
  list->is_balance = flag_value(asked->call, "balance");
  report_diagnostics(stderr, found.items, found.count);
  diagnostics_free(&found);
  return list->table;
}

static bool read_other(query *asked, const char *other, dodo_error *error) {
  dodo_edition edition = asked->lists[0].edition;
  weapon_list *list = &asked->lists[1];
  if (!read_table(asked, list, other, strcmp(other, DODO_SAMPLE) ? DODO_AUTO : edition, error))
    return false;
  return list->edition == edition ||
         FAIL_AT(error, other, 0, DODO_MISUSE,
                 "its weapons are of %s, and cannot be compared with %s's",
                 edition_title(list->edition), edition_title(edition));
}

/* The row of NAME or TYPE, at skill 1 unless /SKILL follows. */
static const dodo_row *look_up(const dodo_weapons *table, const char *name, dodo_error *error) {
  int32_t type, skill = 1;
  const char *slash = strchr(name, '/');
  if (slash && !word_integer(word_of(slash + 1), &skill)) skill = name_find(skill_names, slash + 1);
  if (skill < 0 && !word_is_number(word_of(slash + 1)))
    return dodo_row_by_name(table, name, 1, error);
  phrase bare = phrase_of("%.*s", (int)strcspn(name, "/"), name);
  return word_integer(word_of(bare.text), &type) ? dodo_row_by_type(table, type, skill, error)
                                                 : dodo_row_by_name(table, bare.text, skill, error);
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

/* Adds the rows of that name, which one of the two tables must have; or all if it is NULL. */
static bool select_rows(query *asked, const char *name, dodo_error *error) {
  bool is_found = !name;
  /* The first table comes last, so that the error says why that one has no such row. */
  for (int side = asked->lists[1].table ? 1 : 0; side >= 0; side--) {
    weapon_list *list = &asked->lists[side];
    const dodo_row *row, *named = name ? look_up(list->table, name, error) : NULL;
    for (size_t i = 0; (row = dodo_row_at(list->table, i)); i++) {
      if (list->is_balance && !dodo_row_field(row, "name", &(dodo_field){0})) continue;
      if (name && row != named && !answers_to(row, name)) continue;
      if (!APPEND(list->rows, row)) return FAIL_MEMORY(error);
      is_found = true;
    }
  }
  return is_found;
}

static int show(const query *asked) {
  const weapon_list *list = &asked->lists[0];
  const char *chosen = flag_value(asked->call, "format");
  view_format format = chosen ? (view_format)name_index(formats, chosen) : VIEW_TEXT;
  buffer out = {0};
  if (asked->lists[1].table)
    view_diff(&out, list, &asked->lists[1], format);
  else if (format == VIEW_TEXT)
    (asked->names.count && !list->is_balance ? view_in_full : view_table)(&out, list);
  else
    (format == VIEW_JSON ? view_json : view_csv)(&out, list);
  return write_result(&out);
}

static int run(const invocation *call) {
  const char *other = flag_value(call, "diff");
  query asked = {call};
  weapon_list *lists = asked.lists;
  dodo_error error;
  bool ok = true;
  for (int i = 0; ok && i < call->argument_count; i++)
    ok = sort_argument(&asked, call->arguments[i], &error);
  ok = ok && read_table(&asked, &lists[0], asked.file, call->options.game, &error) &&
       (!other || read_other(&asked, other, &error)) &&
       (asked.names.count || select_rows(&asked, NULL, &error));
  for (size_t i = 0; ok && i < asked.names.count; i++)
    ok = select_rows(&asked, asked.names.items[i], &error);
  int status = ok ? show(&asked) : report_error(&error);
  if (dodo_weapons_are_sample(lists[0].table) || dodo_weapons_are_sample(lists[1].table))
    report_sample(stderr, DODO_SAMPLE_WEAPONS);
  for (int side = 0; side < 2; side++) {
    dodo_free_weapons(lists[side].table);
    free((void *)lists[side].rows.items);
  }
  for (size_t i = 0; i < asked.ides.count; i++) free((void *)asked.ides.items[i].bytes);
  free(asked.ides.items);
  free((void *)asked.names.items);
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
