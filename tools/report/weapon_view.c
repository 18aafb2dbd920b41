#include "tools/report/weapon_view.h"

#include "bindings/text/escape.h"
#include "bindings/text/json.h"
#include "runtime/base/edition.h"
#include "runtime/base/number.h"

#include <stdio.h>
#include <string.h>

/* ---- One row ---- */

enum { MAX_FIELDS = 64, FLAG_BITS = 32 };

typedef struct {
  dodo_field fields[MAX_FIELDS];
  size_t count;
  uint32_t flags;
} row_fields;

static const dodo_field *find_field(const row_fields *row, const char *name) {
  for (size_t i = 0; i < row->count; i++)
    if (!strcmp(row->fields[i].name, name)) return &row->fields[i];
  return NULL;
}

static const char *const balance_names[] = {
    "interval_ms",       "loop_ms",    "clip",    "reload_ms",
    "damage_per_second", "char_shots", "char_ms", "armoured_shots",
    "armoured_ms",       "car_shots",  "car_ms",  NULL};

static void read_fields(row_fields *row, const weapon_list *list, size_t index) {
  static const char *const keys[] = {"type", "name", "skill"};
  const dodo_row *source = list->rows[index];
  row->count = 0;
  for (size_t i = 0; list->is_balance && i < COUNT(keys); i++)
    row->count += dodo_row_field(source, keys[i], &row->fields[row->count]);
  bool (*field_at)(const dodo_row *, size_t, dodo_field *) =
      list->is_balance ? dodo_row_balance_at : dodo_row_field_at;
  for (size_t i = 0; row->count < MAX_FIELDS && field_at(source, i, &row->fields[row->count]); i++)
    row->count++;
  const dodo_field *flags = find_field(row, "flags");
  row->flags = flags ? (uint32_t)(int64_t)flags->number : 0;
}

static bool is_weapon(const row_fields *row) {
  return find_field(row, "name") != NULL;
}

/* Takes the lowest bit that has a meaning out of `flags`, and gives its flag; NULL after the last.
 */
static const dodo_flag *take_flag(const weapon_list *list, uint32_t *flags) {
  const dodo_flag *flag = NULL;
  for (int bit = 0; !flag && *flags; *flags &= ~(1U << bit++))
    if (*flags >> bit & 1) flag = dodo_weapon_flag(list->edition, bit);
  return flag;
}

static void add_flag_names(buffer *out, const weapon_list *list, uint32_t flags, const char *first,
                           const char *between) {
  for (const dodo_flag *flag; (flag = take_flag(list, &flags)); first = between)
    buffer_printf(out, "%s%s", first, flag->name);
}

phrase view_key(const dodo_row *row) {
  dodo_field name = {.text = ""}, skill = {0};
  bool is_aim = !dodo_row_field(row, "name", &name) && dodo_row_field(row, "anim_group", &name);
  bool has_skill = dodo_row_has_skills(row) && dodo_row_field(row, "skill", &skill);
  phrase key;
  snprintf(key.text, sizeof key.text, has_skill ? "%s%.240s/%d" : "%s%.240s", is_aim ? "%" : "",
           name.text, (int)skill.number);
  return key;
}

static void add_text(buffer *out, const char *text, view_format format) {
  (format == VIEW_CSV ? escape_csv : escape_line)(out, text, strlen(text));
}

/* As text or CSV. `absent` stands in if the field is NULL. */
static void add_value(buffer *out, const dodo_field *field, view_format format,
                      const char *absent) {
  if (!field)
    buffer_text(out, absent);
  else if (field->text)
    add_text(out, field->text, format);
  else if (field->is_integer)
    buffer_printf(out, "%" PRId64, (int64_t)field->number);
  else
    buffer_text(out, number_shortest((float)field->number).text);
}

static void add_json_value(json_writer *json, const char *key, const dodo_field *field) {
  if (!field || field->text)
    json_text(json, key, field ? field->text : NULL);
  else if (field->is_integer)
    json_integer(json, key, (int64_t)field->number);
  else
    json_float(json, key, (float)field->number);
}

/* ---- For people ---- */

enum { WIDEST_COLUMN = 32 };

typedef struct {
  const char *field, *title;
  size_t width; /* 0 while no weapon has the field */
  bool is_number;
} table_column;

/* In characters, not bytes. */
static size_t width_of(const char *text) {
  size_t width = 0;
  for (; *text; text++) width += (*text & 0xC0) != 0x80;
  return width;
}

static const char *cell_text(buffer *cell, const dodo_field *field) {
  buffer_clear(cell);
  add_value(cell, field, VIEW_TEXT, "-");
  return buffer_string(cell);
}

static void widen(table_column *column, const row_fields *row, buffer *cell) {
  const dodo_field *field = find_field(row, column->field);
  if (!field) return;
  if (!column->title) column->title = column->field;
  if (!column->width) column->width = strlen(column->title);
  size_t width = width_of(cell_text(cell, field));
  if (width > column->width && width <= WIDEST_COLUMN) column->width = width;
  column->is_number = !field->text;
}

/* The titles, if `row` is NULL. */
static void add_table_line(buffer *out, const table_column *columns, const row_fields *row,
                           buffer *cell) {
  int pending_spaces = 0; /* the spaces that the last cell left for the next to write */
  for (const table_column *column = columns; column->field; column++) {
    if (!column->width) continue;
    const char *text = row ? cell_text(cell, find_field(row, column->field)) : column->title;
    size_t width = width_of(text);
    int gap = width < column->width ? (int)(column->width - width) : 0;
    buffer_printf(out, "%*s%s", pending_spaces + (column->is_number ? gap : 0), "", text);
    pending_spaces = column->is_number ? 2 : gap + 2;
  }
  buffer_char(out, '\n');
}

static void add_table(buffer *out, const weapon_list *list, table_column *columns) {
  buffer cell = {0};
  row_fields row;
  for (size_t i = 0; i < list->count; i++) {
    read_fields(&row, list, i);
    for (table_column *column = columns; column->field; column++) widen(column, &row, &cell);
  }
  add_table_line(out, columns, NULL, &cell);
  for (size_t i = 0; i < list->count; i++) {
    read_fields(&row, list, i);
    if (is_weapon(&row)) add_table_line(out, columns, &row, &cell);
  }
  out->failed |= cell.failed;
  buffer_free(&cell);
}

void view_table(buffer *out, const weapon_list *list) {
  table_column overview[] = {
      {"type"},       {"name"},     {"skill"},  {"fire_type"},
      {"range"},      {"clip"},     {"damage"}, {"effective_firing_rate", "shot_ms"},
      {"reload_ms"},  {"accuracy"}, {"slot"},   {"model"},
      {"model_name"}, {NULL}};
  table_column balance[] = {{"type"},
                            {"name"},
                            {"skill"},
                            {"interval_ms"},
                            {"damage_per_second", "damage/s"},
                            {"char_shots"},
                            {"char_ms"},
                            {"armoured_shots"},
                            {"armoured_ms"},
                            {"car_shots"},
                            {"car_ms"},
                            {NULL}};
  add_table(out, list, list->is_balance ? balance : overview);
}

#define LABEL "  %-22s "

static void add_flags_in_full(buffer *out, const weapon_list *list, uint32_t flags) {
  buffer_printf(out, " (0x%" PRIX32 ")", flags);
  add_flag_names(out, list, flags, " ", " ");
  for (const dodo_flag *flag; (flag = take_flag(list, &flags));) {
    buffer_printf(out, "\n%*s%-20s %s", list->edition == DODO_SA ? 4 : 7, "", flag->name,
                  flag->effect ? flag->effect : "(no source says what it does)");
    if (flag->caveat) buffer_printf(out, "; %s", flag->caveat);
  }
}

/* San Andreas has no columns for these. */
static void add_timing(buffer *out, const dodo_row *row) {
  dodo_field field;
  for (size_t i = 0; dodo_row_balance_at(row, i, &field); i++) {
    bool is_loop = !strcmp(field.name, "loop_ms");
    if (is_loop || !strcmp(field.name, "reload_ms"))
      buffer_printf(out, LABEL "%d ms\n", is_loop ? "(one firing loop)" : "(a reload)",
                    (int)field.number);
  }
}

/* The wiki's letter for a field's column, or a space. */
static char letter_of(const dodo_row *row, const dodo_field *field) {
  dodo_field column;
  for (char letter[] = "A"; dodo_row_field(row, letter, &column); ++*letter)
    if (!strcmp(column.name, field->name)) return *letter;
  return ' ';
}

void view_in_full(buffer *out, const weapon_list *list) {
  row_fields row;
  for (size_t i = 0; i < list->count; i++) {
    read_fields(&row, list, i);
    if (i) buffer_char(out, '\n');
    add_text(out, view_key(list->rows[i]).text, VIEW_TEXT);
    buffer_char(out, '\n');
    for (const dodo_field *field = row.fields; field < row.fields + row.count; field++) {
      if (!strcmp(field->name, "name")) continue;
      if (list->edition != DODO_SA) buffer_printf(out, "  %c", letter_of(list->rows[i], field));
      buffer_printf(out, LABEL, field->name);
      add_value(out, field, VIEW_TEXT, "");
      if (row.flags && !strcmp(field->name, "flags")) add_flags_in_full(out, list, row.flags);
      buffer_char(out, '\n');
    }
    if (list->edition == DODO_SA) add_timing(out, list->rows[i]);
  }
}

static void add_flag_meaning(buffer *out, const dodo_flag *flag, dodo_edition game, int bit) {
  buffer_printf(out, "\n%s: 0x%lX", edition_title(game), 1UL << bit);
  if (game == DODO_GTA3) buffer_printf(out, ", which its file writes as %lu", 1UL << bit);
  if (flag->effect)
    buffer_printf(out, "\n  It %s.\n", flag->effect);
  else
    buffer_text(out, "\n  No source says what it does.\n");
  if (flag->caveat) buffer_printf(out, "  The catch: %s.\n", flag->caveat);
}

bool view_flag(buffer *out, const char *name, dodo_edition game) {
  bool found = false;
  for (dodo_edition each = DODO_GTA3; each <= DODO_SA; each++) {
    for (int bit = 0; bit < FLAG_BITS && (game == DODO_AUTO || game == each); bit++) {
      const dodo_flag *flag = dodo_weapon_flag(each, bit);
      if (!flag || !name_equal(flag->name, name)) continue;
      if (!found) buffer_printf(out, "%s: a bit of the flags in weapon.dat\n", flag->name);
      add_flag_meaning(out, flag, each, bit);
      found = true;
    }
  }
  return found;
}

/* ---- For programs ---- */

static void add_json_row(json_writer *json, const weapon_list *list, row_fields *row) {
  json_object(json, NULL);
  for (size_t i = 0; i < row->count; i++)
    add_json_value(json, row->fields[i].name, &row->fields[i]);
  if (find_field(row, "flags")) {
    json_array(json, "flag_names");
    for (const dodo_flag *flag; (flag = take_flag(list, &row->flags));)
      json_text(json, NULL, flag->name);
    json_end(json);
  }
  json_end(json);
}

static void add_json_rows(json_writer *json, const weapon_list *list, bool wants_weapons) {
  row_fields row;
  json_lines(json, wants_weapons ? "weapons" : "aim");
  for (size_t i = 0; i < list->count; i++) {
    read_fields(&row, list, i);
    if (is_weapon(&row) == wants_weapons) add_json_row(json, list, &row);
  }
  json_end(json);
}

void view_json(buffer *out, const weapon_list *list) {
  json_writer json = {out, .spaced = true};
  json_object(&json, NULL);
  json_text(&json, "game", edition_name(list->edition));
  add_json_rows(&json, list, true);
  if (!list->is_balance) add_json_rows(&json, list, false);
  json_end(&json);
  buffer_char(out, '\n');
}

void view_csv(buffer *out, const weapon_list *list) {
  const char *columns[MAX_FIELDS + 1] = {"name", "type"};
  size_t count = 2;
  row_fields row;
  for (size_t i = 0; i < list->count; i++) {
    read_fields(&row, list, i);
    for (size_t j = 0; j < row.count && count < MAX_FIELDS; j++)
      if (name_index(columns, row.fields[j].name) < 0) columns[count++] = row.fields[j].name;
  }
  for (size_t j = 0; j < count; j++) buffer_printf(out, j ? ",%s" : "%s", columns[j]);
  buffer_text(out, list->is_balance ? "\n" : ",flag_names\n");
  for (size_t i = 0; i < list->count; i++) {
    read_fields(&row, list, i);
    for (size_t j = 0; j < count; j++) {
      if (j) buffer_char(out, ',');
      add_value(out, find_field(&row, columns[j]), VIEW_CSV, "");
    }
    if (!list->is_balance) buffer_char(out, ',');
    add_flag_names(out, list, row.flags, "", " ");
    buffer_char(out, '\n');
  }
}

/* ---- Differences ---- */

typedef struct {
  json_writer json; /* its `out` serves all three formats */
  view_format format;
  const weapon_list *list;
  phrase key; /* of the row that is being compared */
  size_t changes;
} comparison;

/* `from` and `to` are the row's two states, or NULL if it was added or removed as a whole. */
static void add_json_change(comparison *diff, const char *change, const row_fields *from,
                            const row_fields *to) {
  json_object(&diff->json, NULL);
  json_text(&diff->json, "row", diff->key.text);
  json_text(&diff->json, "change", change);
  if (from) {
    add_json_value(&diff->json, "from", find_field(from, change));
    add_json_value(&diff->json, "to", find_field(to, change));
  }
  json_end(&diff->json);
}

static void add_change(comparison *diff, const char *change, const row_fields *from,
                       const row_fields *to) {
  buffer *out = diff->json.out;
  bool is_csv = diff->format == VIEW_CSV;
  diff->changes++;
  if (diff->format == VIEW_JSON) {
    add_json_change(diff, change, from, to);
    return;
  }
  add_text(out, diff->key.text, diff->format);
  buffer_printf(out, is_csv ? ",%s" : ": %s", change);
  if (from) {
    buffer_text(out, is_csv ? "," : " ");
    add_value(out, find_field(from, change), diff->format, is_csv ? "" : "none");
    buffer_text(out, is_csv ? "," : " -> ");
    add_value(out, find_field(to, change), diff->format, is_csv ? "" : "none");
  }
  if (from && !is_csv && !strcmp(change, "flags")) {
    add_flag_names(out, diff->list, to->flags & ~from->flags, " +", " +");
    add_flag_names(out, diff->list, from->flags & ~to->flags, " -", " -");
  }
  buffer_text(out, is_csv && !from ? ",,\n" : "\n");
}

static bool differs(const dodo_field *old, const dodo_field *new) {
  if (!old || !new) return old != new;
  return old->text ? !name_equal(old->text, new->text) : old->number != new->number;
}

/* A model's name is not the weapon.dat's own, and a slot's follows from its number. */
static void compare_rows(comparison *diff, const row_fields *from, const row_fields *to) {
  const char *name;
  for (int i = 0; (name = diff->list->is_balance ? balance_names[i] : dodo_field_name(i)); i++)
    if (!name_ends_with(name, "_name") && differs(find_field(from, name), find_field(to, name)))
      add_change(diff, name, from, to);
}

/* Whether a list lacks this row of another only because its own cannot be read. */
static bool is_broken_in(const weapon_list *list, const dodo_row *row) {
  dodo_field name, skill = {.number = 1};
  dodo_row_field(row, "skill", &skill);
  return dodo_row_field(row, "name", &name) &&
         dodo_row_is_left_out(list->table, name.text, (int)skill.number);
}

static void compare_lists(comparison *diff, const weapon_list *from, const weapon_list *to) {
  const uint32_t matched = UINT32_MAX;
  name_map places = {0};
  dodo_error error;
  row_fields old, new;
  for (size_t i = 0; i < to->count; i++)
    diff->json.out->failed |=
        !name_map_set(&places, view_key(to->rows[i]).text, (uint32_t)i, &error);
  for (size_t i = 0; i < from->count; i++) {
    diff->key = view_key(from->rows[i]);
    name_entry *place = name_map_find(&places, diff->key.text);
    if (!place)
      add_change(diff, is_broken_in(to, from->rows[i]) ? "broken" : "removed", NULL, NULL);
    if (!place || place->value == matched) continue;
    read_fields(&old, from, i);
    read_fields(&new, to, place->value);
    compare_rows(diff, &old, &new);
    place->value = matched;
  }
  for (size_t i = 0; i < places.count; i++) {
    if (places.entries[i].value == matched) continue;
    const dodo_row *row = to->rows[places.entries[i].value];
    diff->key = view_key(row);
    add_change(diff, is_broken_in(from, row) ? "mended" : "added", NULL, NULL);
  }
  name_map_free(&places);
}

void view_diff(buffer *out, const weapon_list *from, const weapon_list *to, view_format format) {
  comparison diff = {{out, .spaced = true}, format, from};
  if (format == VIEW_JSON) json_lines(&diff.json, NULL);
  if (format == VIEW_CSV) buffer_text(out, "row,change,from,to\n");
  compare_lists(&diff, from, to);
  json_end(&diff.json);
  if (format == VIEW_JSON) buffer_char(out, '\n');
  if (format == VIEW_TEXT && !diff.changes) buffer_text(out, "no differences\n");
}
