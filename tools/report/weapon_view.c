#include "tools/report/weapon_view.h"
#include "bindings/text/json.h"

/* ---- One row ---- */

enum { MAX_FIELDS = 64, FLAG_BITS = 32 };

typedef struct {
  dodo_field fields[MAX_FIELDS];
  size_t count;
  uint32_t flags;
  bool is_weapon; /* and not an aim row */
} row_fields;

static const dodo_field *find_field(const row_fields *row, const char *name) {
  for (size_t i = 0; i < row->count; i++)
    if (!strcmp(row->fields[i].name, name)) return &row->fields[i];
  return NULL;
}

static row_fields read_fields(const dodo_row *source, bool is_balance) {
  static const char *const keys[] = {"type", "name", "skill"};
  row_fields row = {0};
  for (size_t i = 0; is_balance && i < COUNT(keys); i++)
    row.count += dodo_row_field(source, keys[i], &row.fields[row.count]);
  bool (*field_at)(const dodo_row *, size_t, dodo_field *) =
      is_balance ? dodo_row_balance_at : dodo_row_field_at;
  for (size_t i = 0; row.count < MAX_FIELDS && field_at(source, i, &row.fields[row.count]); i++)
    row.count++;
  if (find_field(&row, "flags")) row.flags = (uint32_t)(int64_t)find_field(&row, "flags")->number;
  row.is_weapon = find_field(&row, "name");
  return row;
}

static row_fields fields_at(const weapon_list *list, size_t index) {
  return read_fields(list->rows.items[index], list->is_balance);
}

/* Takes the lowest bit that has a meaning out of `flags`, and gives its flag; or NULL. */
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
  return phrase_of(has_skill ? "%s%.240s/%d" : "%s%.240s", is_aim ? "%" : "", name.text,
                   (int)skill.number);
}

static void add_text(buffer *out, const char *text, view_format format) {
  escape_text(out, format == VIEW_CSV ? FOR_CSV : FOR_LINE, text);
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

/* The titles, if `row` is NULL. */
static void add_table_line(buffer *out, const table_column *columns, const row_fields *row,
                           buffer *cell) {
  int pending_spaces = 0; /* the spaces that the last cell left for the next to write */
  for (const table_column *column = columns; column->field; column++) {
    if (!column->width) continue;
    const char *text = row ? cell_text(cell, find_field(row, column->field)) : column->title;
    int gap = width_of(text) < column->width ? (int)(column->width - width_of(text)) : 0;
    buffer_printf(out, "%*s%s", pending_spaces + (column->is_number ? gap : 0), "", text);
    pending_spaces = column->is_number ? 2 : gap + 2;
  }
  buffer_char(out, '\n');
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
  table_column *columns = list->is_balance ? balance : overview;
  buffer cell = {0};
  for (size_t i = 0; i < list->rows.count; i++) {
    row_fields row = fields_at(list, i);
    for (table_column *column = columns; column->field; column++) {
      const dodo_field *field = find_field(&row, column->field);
      if (!field) continue;
      if (!column->title) column->title = column->field;
      if (!column->width) column->width = strlen(column->title);
      size_t width = width_of(cell_text(&cell, field));
      if (width > column->width && width <= WIDEST_COLUMN) column->width = width;
      column->is_number = !field->text;
    }
  }
  add_table_line(out, columns, NULL, &cell);
  for (size_t i = 0; i < list->rows.count; i++) {
    row_fields row = fields_at(list, i);
    if (row.is_weapon) add_table_line(out, columns, &row, &cell);
  }
  out->failed |= cell.failed;
  buffer_free(&cell);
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

/* The wiki's letter for a field's column, or a space. */
static char letter_of(const dodo_row *row, const dodo_field *field) {
  dodo_field column;
  for (char letter[] = "A"; dodo_row_field(row, letter, &column); ++*letter)
    if (!strcmp(column.name, field->name)) return *letter;
  return ' ';
}

void view_in_full(buffer *out, const weapon_list *list) {
  for (size_t i = 0; i < list->rows.count; i++) {
    const dodo_row *source = list->rows.items[i];
    row_fields row = read_fields(source, false), balance = read_fields(source, true);
    if (i) buffer_char(out, '\n');
    add_text(out, view_key(source).text, VIEW_TEXT);
    buffer_char(out, '\n');
    for (const dodo_field *field = row.fields; field < row.fields + row.count; field++) {
      if (!strcmp(field->name, "name")) continue;
      if (list->edition != DODO_SA) buffer_printf(out, "  %c", letter_of(source, field));
      buffer_printf(out, LABEL, field->name);
      add_value(out, field, VIEW_TEXT, "");
      if (row.flags && !strcmp(field->name, "flags")) add_flags_in_full(out, list, row.flags);
      buffer_char(out, '\n');
    }
    if (list->edition != DODO_SA) continue; /* the others have columns for these */
    const dodo_field *loop = find_field(&balance, "loop_ms"),
                     *load = find_field(&balance, "reload_ms");
    if (loop) buffer_printf(out, LABEL "%d ms\n", "(one firing loop)", (int)loop->number);
    if (load) buffer_printf(out, LABEL "%d ms\n", "(a reload)", (int)load->number);
  }
}

bool view_flag(buffer *out, const char *name, dodo_edition game) {
  for (dodo_edition each = DODO_GTA3; each <= DODO_SA; each++) {
    for (int bit = 0; bit < FLAG_BITS && (game == DODO_AUTO || game == each); bit++) {
      const dodo_flag *flag = dodo_weapon_flag(each, bit);
      if (!flag || !name_equal(flag->name, name)) continue;
      if (!out->size) buffer_printf(out, "%s: a bit of the flags in weapon.dat\n", flag->name);
      buffer_printf(out, "\n%s: 0x%lX", edition_title(each), 1UL << bit);
      if (each == DODO_GTA3) buffer_printf(out, ", which its file writes as %lu", 1UL << bit);
      buffer_printf(out, flag->effect ? "\n  It %s.\n" : "\n  No source says what it does.\n",
                    flag->effect);
      if (flag->caveat) buffer_printf(out, "  The catch: %s.\n", flag->caveat);
    }
  }
  return out->size || out->failed;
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

void view_json(buffer *out, const weapon_list *list) {
  json_writer json = {out, .spaced = true};
  json_object(&json, NULL);
  json_text(&json, "game", edition_name(list->edition));
  for (int is_aim = 0; is_aim <= !list->is_balance; is_aim++) {
    json_lines(&json, is_aim ? "aim" : "weapons");
    for (size_t i = 0; i < list->rows.count; i++) {
      row_fields row = fields_at(list, i);
      if (row.is_weapon != is_aim) add_json_row(&json, list, &row);
    }
    json_end(&json);
  }
  json_end(&json);
  buffer_char(out, '\n');
}

void view_csv(buffer *out, const weapon_list *list) {
  const char *columns[MAX_FIELDS + 1] = {"name", "type"};
  size_t count = 2;
  for (size_t i = 0; i < list->rows.count; i++) {
    row_fields row = fields_at(list, i);
    for (size_t j = 0; j < row.count && count < MAX_FIELDS; j++)
      if (name_index(columns, row.fields[j].name) < 0) columns[count++] = row.fields[j].name;
  }
  for (size_t j = 0; j < count; j++) buffer_printf(out, j ? ",%s" : "%s", columns[j]);
  buffer_text(out, list->is_balance ? "\n" : ",flag_names\n");
  for (size_t i = 0; i < list->rows.count; i++) {
    row_fields row = fields_at(list, i);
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
  size_t changes;
} comparison;

/* `states` is the row before and after, or NULL if it was added or removed as a whole. */
static void add_change(comparison *diff, const dodo_row *row, const char *change,
                       const row_fields states[2]) {
  buffer *out = diff->json.out;
  bool is_csv = diff->format == VIEW_CSV;
  diff->changes++;
  if (diff->format == VIEW_JSON) {
    json_object(&diff->json, NULL);
    json_text(&diff->json, "row", view_key(row).text);
    json_text(&diff->json, "change", change);
    for (int i = 0; states && i < 2; i++)
      add_json_value(&diff->json, i ? "to" : "from", find_field(&states[i], change));
    json_end(&diff->json);
    return;
  }
  add_text(out, view_key(row).text, diff->format);
  buffer_printf(out, is_csv ? ",%s" : ": %s", change);
  for (int i = 0; states && i < 2; i++) {
    buffer_text(out, is_csv ? "," : i ? " -> " : " ");
    add_value(out, find_field(&states[i], change), diff->format, is_csv ? "" : "none");
  }
  if (states && !is_csv && !strcmp(change, "flags")) {
    add_flag_names(out, diff->list, states[1].flags & ~states[0].flags, " +", " +");
    add_flag_names(out, diff->list, states[0].flags & ~states[1].flags, " -", " -");
  }
  buffer_text(out, is_csv && !states ? ",,\n" : "\n");
}

static bool differs(const dodo_field *old, const dodo_field *new) {
  if (!old || !new) return old != new;
  return old->text ? !name_equal(old->text, new->text) : old->number != new->number;
}

/* A model's name is not the weapon.dat's own, and a slot's follows from its number. */
static void compare_rows(comparison *diff, const dodo_row *from, const dodo_row *to) {
  static const char *const figures[] = {
      "interval_ms",       "loop_ms",    "clip",    "reload_ms",
      "damage_per_second", "char_shots", "char_ms", "armoured_shots",
      "armoured_ms",       "car_shots",  "car_ms",  NULL};
  bool is_balance = diff->list->is_balance;
  row_fields states[] = {read_fields(from, is_balance), read_fields(to, is_balance)};
  const char *name;
  for (int i = 0; (name = is_balance ? figures[i] : dodo_field_name(i)); i++)
    if (!name_ends_with(name, "_name") &&
        differs(find_field(&states[0], name), find_field(&states[1], name)))
      add_change(diff, from, name, states);
}

/* Whether a list lacks this row of another only because its own cannot be read. */
static bool is_broken_in(const weapon_list *list, const dodo_row *row) {
  dodo_field name, skill = {.number = 1};
  dodo_row_field(row, "skill", &skill);
  return dodo_row_field(row, "name", &name) &&
         dodo_row_is_left_out(list->table, name.text, (int)skill.number);
}

void view_diff(buffer *out, const weapon_list *from, const weapon_list *to, view_format format) {
  comparison diff = {{out, .spaced = true}, format, from};
  if (format == VIEW_JSON) json_lines(&diff.json, NULL);
  if (format == VIEW_CSV) buffer_text(out, "row,change,from,to\n");
  const uint32_t matched = UINT32_MAX;
  name_map places = {0}; /* of the rows in `to`, by their keys */
  for (uint32_t i = 0; i < to->rows.count; i++)
    out->failed |= !name_map_set(&places, view_key(to->rows.items[i]).text, i, &(dodo_error){0});
  for (size_t i = 0; i < from->rows.count; i++) {
    const dodo_row *row = from->rows.items[i];
    name_entry *place = name_map_find(&places, view_key(row).text);
    if (!place) add_change(&diff, row, is_broken_in(to, row) ? "broken" : "removed", NULL);
    if (!place || place->value == matched) continue;
    compare_rows(&diff, row, to->rows.items[place->value]);
    place->value = matched;
  }
  for (size_t i = 0; i < places.count; i++) {
    if (places.entries[i].value == matched) continue;
    const dodo_row *row = to->rows.items[places.entries[i].value];
    add_change(&diff, row, is_broken_in(from, row) ? "mended" : "added", NULL);
  }
  name_map_free(&places);
  json_end(&diff.json);
  if (format == VIEW_JSON) buffer_char(out, '\n');
  if (format == VIEW_TEXT && !diff.changes) buffer_text(out, "no differences\n");
}
